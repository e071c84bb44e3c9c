#include "stats/fit.h"

#include "stats/student.h"

#include <glib.h>
#include <gsl/gsl_fit.h>
#include <math.h>

static Coefficient coefficient_of(double value, double variance, double df)
{
    double reach = student_critical_95(df) * sqrt(variance);
    return (Coefficient){value, value - reach, value + reach};
}

Line fit_line(const double *x, const double *y, const double *weights, size_t n)
{
    double intercept = NAN;
    double slope = NAN;
    double covariance[3] = {NAN, NAN, NAN};
    double squares = NAN;
    const double one = 1;
    if (n >= 2)
        gsl_fit_wlinear(x, 1, weights ? weights : &one, weights != NULL, y, 1, n, &intercept,
                        &slope, &covariance[0], &covariance[1], &covariance[2], &squares);

    /* GSL takes weights as exact inverse variances, so the residuals must set their scale. */
    double df = (double)n - 2;
    return (Line){coefficient_of(intercept, covariance[0] * squares / df, df),
                  coefficient_of(slope, covariance[2] * squares / df, df)};
}

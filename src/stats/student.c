#include "stats/student.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double student_tail(double t, double df)
{
    if (isnan(t) || !(df > 0))
        return NAN;
    if (isinf(t))
        return t < 0;
    return isinf(df) ? gsl_cdf_ugaussian_Q(t) : gsl_cdf_tdist_Q(t, df);
}

double student_critical(double tail, double df)
{
    if (!(df > 0))
        return NAN;
    return isinf(df) ? gsl_cdf_ugaussian_Qinv(tail) : gsl_cdf_tdist_Qinv(tail, df);
}

Uncertainty uncertainty_add(Uncertainty a, Uncertainty b)
{
    double sum = a.variance + b.variance;
    if (sum == 0)
        return (Uncertainty){0, INFINITY};
    double share = a.variance / sum;
    double rest = b.variance / sum;
    return (Uncertainty){sum, 1 / (share * share / a.df + rest * rest / b.df)};
}

Welch welch_test(Moments a, Moments b)
{
    Uncertainty error = uncertainty_add((Uncertainty){a.variance / a.n, a.n - 1},
                                        (Uncertainty){b.variance / b.n, b.n - 1});
    if (!(error.variance > 0))
        return (Welch){NAN, NAN, NAN};
    double t = (a.mean - b.mean) / sqrt(error.variance);
    return (Welch){t, error.df, 2 * student_tail(fabs(t), error.df)};
}

#include "stats/moments.h"

#include <math.h>

/* GSL's running mean divides at every step, and takes ten times as long. Summing the distances
 * from the first value keeps a large offset from eating the digits that differ. */
double moments_mean(const double *values, size_t n)
{
    double sum = 0;
    for (size_t i = 1; i < n; i++)
        sum += values[i] - values[0];
    return values[0] + sum / (double)n;
}

Moments moments_of(const double *values, size_t n)
{
    double mean = moments_mean(values, n);
    double squares = 0;
    for (size_t i = 0; i < n; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return (Moments){(double)n, mean, n > 1 ? squares / (double)(n - 1) : NAN};
}

double moments_cv(Moments moments)
{
    return sqrt(moments.variance) / fabs(moments.mean);
}

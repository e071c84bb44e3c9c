/* Order statistics, by selection. Every function here reorders its input, and needs n >= 1 values,
 * none of them NaN. */
#pragma once

#include <stddef.h>

enum { ORDER_MAX_QUANTILES = 8 };

/* Interpolated quantiles (NumPy's default) for up to ORDER_MAX_QUANTILES rising probabilities. */
void order_quantiles(double *values, size_t n, const double *probabilities, size_t count,
                     double *quantiles);

double order_quantile(double *values, size_t n, double probability);
double order_median(double *values, size_t n);

/* Two estimates of a normal standard deviation that outliers do not move. The second overwrites
 * the values. */
double order_scaled_iqr(double *values, size_t n);
double order_scaled_mad(double *values, size_t n);

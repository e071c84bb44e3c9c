/* Straight lines through points, by least squares. */
#pragma once

#include <stddef.h>

/* With 95% intervals, which are NaN for two points. */
typedef struct {
    double value, low, high;
} Coefficient;

typedef struct {
    Coefficient intercept, slope;
} Line;

/* `weights` are relative, and may be NULL. All NaN without two different x. */
Line fit_line(const double *x, const double *y, const double *weights, size_t n);

/* Patterns that a median hides. Long inputs are thinned evenly, so each call takes little time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How a sequence moves, as fractions of its later level. Larger is worse if `sign` is 1. */
typedef struct {
    size_t slow_start;   /* leading values far worse than the last third */
    double start_excess; /* of the first value */
    double drift;        /* the last third against the first, or 0 if noise could explain it */
} Trend;

enum { TREND_LEAST_VALUES = 8 };

Trend shape_trend(const double *values, size_t n, double sign);

typedef struct {
    double step; /* the smallest gap, if most values are repeats of others; else 0 */
    bool two_modes;
    double low_mode, high_mode;
    double high_share;
} Clusters;

Clusters shape_clusters(const double *values, size_t n);

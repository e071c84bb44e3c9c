/* The best division of a noisy series into level stretches. */
#pragma once

#include <glib.h>

enum {
    PARTITION_SHORTEST = 3, /* points in a stretch */
    PARTITION_REACH = 3,    /* a point further than this from its level is an outlier */
};

/* Minimises the sum of min((x - level)², reach²) plus `penalty` for each change, for values whose
 * noise is 1. Returns where each stretch starts, as size_t; the first is 0. Needs n >= 1. */
GArray *partition_levels(const double *values, size_t n, double penalty);

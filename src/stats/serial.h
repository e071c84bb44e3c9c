#pragma once

#include <stddef.h>

/* The rank correlation between each value and the next, from at most `max_pairs` neighbours
 * spread evenly through the series. Needs n >= 3. NaN if the values do not vary. */
double serial_rank_correlation(const double *values, size_t n, size_t max_pairs);

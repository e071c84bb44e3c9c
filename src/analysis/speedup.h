/* The one difference, said as "so many times as fast". */
#pragma once

#include "analysis/difference.h"

/* With its 95% interval. */
typedef struct {
    double value, low, high;
} Ratio;

/* How many times better `other` is. NaN unless both have one unit and medians above zero. */
Ratio speedup_over(const Estimate *reference, const Estimate *other);

static inline Ratio ratio_times(Ratio ratio, double factor)
{
    return (Ratio){ratio.value * factor, ratio.low * factor, ratio.high * factor};
}

#include "analysis/speedup.h"

#include <math.h>

Ratio speedup_over(const Estimate *reference, const Estimate *other)
{
    if (!(reference->median > 0 && other->median > 0) ||
        reference->series->unit != other->series->unit)
        return (Ratio){NAN, NAN, NAN};
    Change change = change_between(reference, other);
    if (reference->series->better == BETTER_HIGHER)
        return (Ratio){1 + change.value, 1 + change.low, 1 + change.high};
    return (Ratio){1 / (1 + change.value), 1 / (1 + change.high), 1 / fmax(0, 1 + change.low)};
}

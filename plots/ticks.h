/* Where an axis is marked, and what the marks say. */
#pragma once

#include "plots/axis.h"

typedef struct {
    double value;
    char *label;
} Tick;

/* Ticks that are roughly `spacing` apart or more, the ones most worth keeping first. */
GArray *ticks_new(const Axis *axis, double spacing);

bool ticks_carry_unit(const char *unit);

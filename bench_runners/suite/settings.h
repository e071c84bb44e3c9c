/* What the keys of a suite's section mean, for one size. */
#pragma once

#include "bench_runners/plan.h"

/* Applies one line to a plan that has one step. Names in the plan point into `value`. */
bool setting_apply(Plan *plan, const char *key, const char *value, double n);

/* Once every line is applied: finds what is missing, and completes the twin step. */
bool settings_finish(Plan *plan);

/* Reads a formula whose value is a whole number from 1 to 2^32 - 1. */
bool read_count(const char **text, double n, unsigned *count);

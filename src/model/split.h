#pragma once

#include "model/results.h"

/* If the jobs differ in a fact, and no name has such a parameter, makes it one: each series
 * becomes one for each value, with "/key=value" after its name. Returns whether it did. */
bool results_split_by_fact(Results *results, const char *key);

/* Unless a name has such a parameter, puts "/metric=NAME" after each, and names the metrics after
 * their units: the columns of a wide table then differ in that parameter alone. */
void results_split_by_metric(Results *results);

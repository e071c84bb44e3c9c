#pragma once

#include "model/results.h"

/* Origins first appear in the order of the rows. But in a file that lists one benchmark after
 * another, a commit that the first lacks appears too late: this moves its position to just before
 * the commit that follows it in its own series. The runs must still be in the order of the rows. */
void results_sequence(Results *results);

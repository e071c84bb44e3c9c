#pragma once

#include "model/results.h"

/* Fails if some files, but not all, were read into both: in "compare results/ results/new.csv",
 * a regression would dilute its own baseline. */
bool sides_check_apart(const Results *baseline, const Results *candidate, GError **error);

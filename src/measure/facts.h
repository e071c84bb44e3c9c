/* What a new job says about itself. */
#pragma once

#include <glib.h>

/* Fact, with strings that the array owns: job, date, host, os, cpu and, if `with_checkout` and
 * the working directory is in one, commit and dirty. */
GArray *facts_of_new_job(gboolean with_checkout);

/* Takes over `value`. NULL and "" add nothing. */
void facts_add(GArray *facts, const char *key, char *value);

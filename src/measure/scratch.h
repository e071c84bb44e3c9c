/* A private temporary directory, and the reading of what processes leave in it. */
#pragma once

#include "base/error.h"

/* Returns its absolute path. */
char *scratch_new(GError **error);

/* Removes a file, or a directory with all that is in it. Links are not followed. */
void scratch_remove(const char *path);

/* The last lines of a file, as one short line of UTF-8. "" if it is empty or missing. */
char *scratch_tail(const char *path);

#pragma once

#include "base/error.h"

/* Runs git in a directory (NULL: ours) with the arguments up to NULL, and returns what it printed
 * without the last line ending. The error is git's own message. */
char *git_output(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

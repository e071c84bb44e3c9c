#pragma once

#include "base/error.h"

/* Writes a whole file or leaves the old one as it was. A symbolic link is followed; a device or
 * a pipe is written in place; "-" is standard output. */
bool file_write(const char *path, const GString *contents, GError **error);

/* Finds out before the work is done whether file_write() stands a chance. */
bool file_check_writable(const char *path, GError **error);

/* Whether both paths lead to one existing file. */
bool file_is_same(const char *a, const char *b);

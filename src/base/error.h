/* Every failure travels as a GError holding one line that a user can act on. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets the error and returns false, so that callers can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts "FILE:LINE: " before the error that is already set (line 0: no line). Returns false. */
bool fail_at(GError **error, const char *file, size_t line);

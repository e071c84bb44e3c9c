/* Figures picked out of what a program prints. */
#pragma once

#include "base/error.h"

typedef struct {
    char *pattern; /* as the user wrote it */
    char *metric;  /* NULL: named after the unit */
    char *unit;    /* or NULL */
    GRegex *regex;
} Capture;

/* From "KEY=UNIT", or "REGEX=UNIT" with the number in parentheses. The unit is optional. Returns
 * an array of Capture, which is empty for NULL. */
GPtrArray *captures_parse(char **texts, GError **error);

/* Appends a double, in the base of the capture's unit, for each match. */
bool capture_find(const Capture *capture, const char *text, size_t length, GArray *values,
                  GError **error);

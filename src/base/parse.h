/* Single values, as files and command lines spell them. No locale is involved. */
#pragma once

#include "base/decimal.h"
#include "base/error.h"

/* A finite number that may end in a decimal prefix: "273G", "8.1 T". */
bool parse_prefixed(const char *text, double *number);

/* "5%" or "5" as 0.05. A bare number below 1 could be either form, and is an error. */
bool parse_percentage(const char *text, double *fraction, GError **error);

/* Whether `word` is in the space-separated `list`, whatever its letter case. */
bool is_one_of(const char *word, const char *list);

/* The parameters in a benchmark's name. A name is parts joined by "/", and a parameter is the key
 * of a key=value part, in any letter case, or the position of any part, counted from 1. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* "n" or "3" of "matmul/f16/n=1024" gives "1024". NULL if the name has no such part. */
char *name_value(const char *name, const char *parameter);

/* What the names of a family share: key=value parts are left out, and others become "*".
 * `second` may be NULL. */
char *name_without(const char *name, const char *first, const char *second);

/* The name with another value for the parameter. NULL if it has no such part. */
char *name_with(const char *name, const char *parameter, const char *value);

/* The parameter of the last part that holds a number, apart from `except` (which may be NULL):
 * by custom that is the problem's size. NULL if there is none. */
char *name_size_parameter(const char *name, const char *except);

/* Whether a word of the name is in the space-separated list. Punctuation separates words. */
bool name_has_word(const char *name, const char *list);

/* The keys of its key=value parts. */
GStrv name_keys(const char *name);

/* For a message: "1 (matmul), 2 (f16), n (1024)". */
char *name_list_parameters(const char *name);

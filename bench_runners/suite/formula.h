/* Arithmetic on a suite's size: numbers, n, + - * /, parentheses, ceil() and floor(). */
#pragma once

#include <stdbool.h>

/* Reads one formula from *text and moves past it and the spaces after it. */
bool formula_read(const char **text, double n, double *value);

/* Moves past `word` and the spaces after it, if the text starts with it. */
bool text_take(const char **text, const char *word);

/* Fails with what was expected and what stands there instead. */
bool text_unexpected(const char *text, const char *expected);

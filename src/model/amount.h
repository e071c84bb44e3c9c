/* A number with its unit, as people type one: "1 ms", "8GB", "2.5". */
#pragma once

#include "base/error.h"

typedef struct {
    double value;     /* in the base unit */
    const char *unit; /* the base unit, interned; "" if none was given */
} Amount;

bool amount_parse(const char *text, Amount *amount, GError **error);

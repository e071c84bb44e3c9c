/* Numbers as cells spell them: "1,234.5", "1.234,5", "1 234,5", "12 ms", "1:22.6", "5 ± 1". */
#pragma once

#include "base/error.h"

typedef struct {
    double value;  /* NaN for a blank */
    char unit[24]; /* "" if the cell has none */
    double spread; /* after a "±", in the same unit; NaN if there is none */
} CellNumber;

/* Whether the cell is empty or says that there is no value: NA, null, #DIV/0!... */
bool cell_is_blank(const char *cell);

/* `mark` is the decimal mark, '.' or ','; the other one may separate thousands. */
bool cell_number_parse(const char *cell, char mark, CellNumber *number);

/* Whether the cell is a number, and not a blank, with either mark. */
bool cell_is_number(const char *cell);

/* Whether we know the unit, or it is a ratio or a percentage. */
bool text_is_unit(const char *text);

/* A deviation that may have a unit of its own, or "%", in the unit of its value. */
double deviation_in_unit(double deviation, const char *own_unit, double value, const char *unit);

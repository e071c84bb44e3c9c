/* Rows that sum up others. A benchmark may be called "total" or "sum", so a label is not enough. */
#pragma once

#include "input/table/grid.h"
#include "model/builder.h"

void drop_totals(Grid *grid, Builder *builder);

/* "Total", "Average" or the like. */
bool is_summary_label(const char *cell);
const char *summary_label(const CsvRow *row); /* the first such cell, or NULL */

/* "Subtotal", "sort Total" or the like. */
bool is_subtotal_label(const char *cell);

/* Rows that sum up others. A benchmark may be called "total" or "sum", so a label is not enough. */
#pragma once

#include "input/table/grid.h"
#include "model/builder.h"

void drop_totals(Grid *grid, Builder *builder);
void note_total(const Grid *grid, const CsvRow *row, Builder *builder);

/* Whether a cell is what the label says of `count` values, of which only the sum is known. */
bool sums_up(const char *label, const char *cell, double sum, size_t count);

/* The cell that says "Total", "Average" or the like, or NULL. */
const char *summary_label(const CsvRow *row);
bool is_summary_label(const char *cell);

/* A quick look at two letters, for every row of a long table. */
static inline bool starts_like_summary_label(const char *cell)
{
    static const char second_letters[128][4] = {
        ['a'] = "v", ['g'] = "er", ['m'] = "aei", ['o'] = "v", ['s'] = "tu", ['t'] = "o"};
    const int lower_case = 0x20;
    const char *fitting = second_letters[(cell[0] | lower_case) & 127];
    if (!*fitting)
        return false;
    int second = cell[1] | lower_case;
    return second == fitting[0] || second == fitting[1] || second == fitting[2];
}

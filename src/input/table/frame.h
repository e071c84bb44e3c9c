/* From the rows of a file to titles and rows of data. The steps are a file each. */
#pragma once

#include "input/table/grid.h"
#include "model/builder.h"

enum { MAX_HEADING_ROWS = 50 };

/* frame.c: finds the titles, and leaves only data: no heading, units, repeated header or totals. */
void grid_frame(Grid *grid, Builder *builder);

/* The tables that lie one below another in the grid, which must outlive them; NULL for just one. */
GPtrArray *grid_divide(const Grid *grid);

/* header.c: sets the titles, made up if need be. Returns the heading just above them, or "". */
const char *take_header(Grid *grid, Builder *builder);
void take_units_row(Grid *grid);

/* "name", or "name\size" if the corner of the header says what runs across it. */
char *index_title(const char *index, const char *corner);

/* Whether the numbers in a row are titles: percentiles, or a pivot table's 256, 512, 1024.
 * `below` may be NULL. */
bool numbers_are_titles(const CsvRow *row, const CsvRow *below);

/* Whether a row that follows data is the header of another table. */
bool starts_another_table(const CsvRow *row, const CsvRow *above);

/* Keeps a heading such as "Metal Device: Apple M4" as a fact, if it is about the machine. */
void take_heading(Builder *builder, const char *text);

/* The unit that a heading such as "Unit: microseconds" or "Time (ms)" gives its table, or NULL. */
const char *heading_unit(const char *text);

/* reshape.c: for titles or statistics down the side, and for a setting across the top. */
void turn_side_titles(Grid *grid);
void gather_statistics(Grid *grid);
void unpivot(Grid *grid);

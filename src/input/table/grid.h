/* A table's cells in memory, and where among them its header is. */
#pragma once

#include "input/csv.h"
#include "model/builder.h"

typedef struct {
    const char *file;
    GArray *rows;  /* CsvRow */
    CsvRow titles; /* once framed; line 0 if they are made up */
    GStringChunk *texts;
    GPtrArray *cell_lists;
    char delimiter;
    bool respelt; /* a cell was normalised or filled in */
} Grid;

Grid *grid_new(const char *file);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Copies the row. Unless `verbatim`, text that looks the same is made the same. */
bool grid_add(Grid *grid, const CsvRow *row, bool verbatim, GError **error);

static inline const CsvRow *grid_row(const Grid *grid, size_t row)
{
    return &g_array_index(grid->rows, CsvRow, row);
}

/* "" beyond the end of a short row. */
static inline const char *row_cell(const CsvRow *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}

/* Finds the titles, and leaves only rows of data: no heading, units, repeated header or totals. */
void grid_frame(Grid *grid, Builder *builder);
bool grid_repeats_titles(const Grid *grid, const CsvRow *row);

/* The cell that says "Total", "Average" or the like, or NULL. */
const char *summary_label(const CsvRow *row);

/* Keeps a heading such as "Metal Device: Apple M4" as a fact, if it is about the machine. */
void take_heading(Builder *builder, const char *text);

/* From a table's rows to observations, by its layout. */
#pragma once

#include "input/table/layout.h"

typedef struct TableRows TableRows;

TableRows *table_rows_new(const Layout *layout);
void table_rows_free(TableRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableRows, table_rows_free)

/* Adds the rows of the layout's grid. Errors have the file and line. */
bool table_rows_add_grid(TableRows *rows, GError **error);

/* Adds a row that follows them. Errors give only the cause. */
bool table_rows_add(TableRows *rows, const CsvRow *row, GError **error);

/* The same, but quicker, for a row as csv_read_rows() gives it. */
bool table_rows_add_streamed(TableRows *rows, const CsvRow *row, GError **error);

/* Of the cells so far in the first column of values, as cell_value() gives them. */
typedef struct {
    double sum;
    size_t count;
} Tally;

Tally table_rows_tally(const TableRows *rows);

/* context.c: the facts of a row's job, and of the whole table. */
void set_row_facts(const Layout *layout, const CsvRow *row);
bool is_idle_date(const Layout *layout, const Column *column);
bool set_table_facts(const Layout *layout, GError **error);
const char *usual_cell(const Layout *layout, const Column *column);

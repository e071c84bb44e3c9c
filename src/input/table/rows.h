/* From a table's rows to observations, by its layout. */
#pragma once

#include "input/table/layout.h"

typedef struct TableRows TableRows;

TableRows *table_rows_new(const Layout *layout);
void table_rows_free(TableRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableRows, table_rows_free)

const Layout *table_rows_layout(const TableRows *rows);

/* The benchmark that a row names. Valid until the next call on `rows`. */
const char *table_rows_name(const TableRows *rows, const CsvRow *row);

/* held.c: adds the rows of the layout's grid. Errors have the file and line. */
bool table_rows_add_grid(TableRows *rows, GError **error);

/* For a row as csv_read_rows() gives it, if it is much like the last. Returns how many of its
 * values were added. */
guint table_rows_add_by_shortcut(TableRows *rows, const CsvRow *row);

/* Adds a row's values from `first` on. Errors give only the cause. */
bool table_rows_add(TableRows *rows, const CsvRow *row, guint first, GError **error);

/* Likewise, with this in place of the row's own run label. */
bool table_rows_add_as_run(TableRows *rows, const CsvRow *row, const char *label, guint first,
                           GError **error);

/* Whether the last row's first value is about the sum of those above. */
bool table_rows_may_end_in_sum(const TableRows *rows);

/* context.c: the facts of a row's job, and of the whole table. */
void set_row_facts(const Layout *layout, const CsvRow *row);
bool is_idle_date(const Layout *layout, const Column *column);
bool set_table_facts(const Layout *layout, GError **error);
const char *usual_cell(const Layout *layout, const Column *column);

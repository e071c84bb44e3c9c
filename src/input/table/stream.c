#include "input/table/stream.h"

#include "input/table/rows.h"
#include "input/table/totals.h"

struct TableStream {
    Layout *layout;
    TableRows *rows;

    /* Rows with a label such as "Total" wait to see whether they are the last. */
    Grid *waiting;
    bool is_waiting;
    GHashTable *labels; /* of the rows so far; one that recurs names a benchmark */
    guint64 label_columns;

    guint64 date_column; /* if the layout rests on its last cell */
    GString *last_date;
};

/* A total has its label in one of the first columns. */
enum { LABEL_COLUMNS = 2 };

TableStream *table_stream_new(Layout *layout)
{
    TableStream *stream = g_new(TableStream, 1);
    *stream = (TableStream){
        .layout = layout,
        .rows = table_rows_new(layout),
        .waiting = grid_new(layout->grid->file),
        .labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .last_date = g_string_new(NULL),
    };
    if (layout->rests_on_last_date)
        stream->date_column = csv_column_bit(layout->roles[ROLE_DATE]->index);
    FOR_EACH_COLUMN (column, layout)
        if (!layout->is_ours && column->index < LABEL_COLUMNS && column->use != USE_VALUE)
            stream->label_columns |= csv_column_bit(column->index);
    return stream;
}

void table_stream_free(TableStream *stream)
{
    table_rows_free(stream->rows);
    layout_free(stream->layout);
    grid_free(stream->waiting);
    g_hash_table_unref(stream->labels);
    g_string_free(stream->last_date, TRUE);
    g_free(stream);
}

static bool has_new_label(TableStream *stream, const CsvRow *row)
{
    for (size_t i = 0; i < MIN(row->count, LABEL_COLUMNS); i++) {
        const char *cell = row->cells[i];
        if ((stream->label_columns & csv_column_bit(i)) && starts_like_summary_label(cell) &&
            is_summary_label(cell) && !g_hash_table_contains(stream->labels, cell))
            return g_hash_table_add(stream->labels, g_strdup(cell));
    }
    return false;
}

bool table_stream_start(TableStream *stream, GError **error)
{
    const Grid *grid = stream->layout->grid;
    for (guint i = 0; i < grid->rows->len; i++)
        has_new_label(stream, grid_row(grid, i));
    return table_rows_add_grid(stream->rows, error);
}

/* After a failure, the row at fault is the first. */
static bool add_waiting_rows(TableStream *stream, GError **error)
{
    for (GArray *rows = stream->waiting->rows; rows->len > 0; g_array_remove_index(rows, 0))
        if (!table_rows_add(stream->rows, grid_row(stream->waiting, 0), error))
            return false;
    return true;
}

/* Kept out of line, so that other rows pay for no more than the test below. */
G_GNUC_NO_INLINE static bool add_with_care(TableStream *stream, const CsvRow *row, GError **error)
{
    bool were_waiting = stream->is_waiting;
    stream->is_waiting = has_new_label(stream, row);
    if (stream->date_column) {
        const char *date = row_cell(row, stream->layout->roles[ROLE_DATE]->index);
        if (*date && !is_summary_label(date))
            g_string_assign(stream->last_date, date);
    }
    if (stream->is_waiting)
        return grid_add(stream->waiting, row, true, error);
    return (!were_waiting || add_waiting_rows(stream, error)) &&
           table_rows_add_streamed(stream->rows, row, error);
}

bool table_stream_add(TableStream *stream, const CsvRow *row, GError **error)
{
    return (row->changed & (stream->label_columns | stream->date_column)) || stream->is_waiting
               ? add_with_care(stream, row, error)
               : table_rows_add_streamed(stream->rows, row, error);
}

/* Among names, "sum" may be a benchmark. Among numbers or runs it cannot. */
static bool is_total(const TableStream *stream, const CsvRow *row)
{
    const Layout *layout = stream->layout;
    const Column *labels = layout->columns + !is_summary_label(row->cells[0]);
    const Column *values = layout->values->pdata[0];
    Tally above = table_rows_tally(stream->rows);
    return !column_divides_series(layout, labels) || column_is_numeric(labels) ||
           sums_up(summary_label(row), row_cell(row, values->index), above.sum, above.count);
}

bool table_stream_finish(TableStream *stream, GError **error)
{
    if (stream->last_date->len > 0 &&
        !layout_fits_last_date(stream->layout, stream->last_date->str)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN, "the first rows misled");
        return false;
    }
    const Grid *waiting = stream->waiting;
    for (guint i = 0; i < waiting->rows->len; i++) {
        if (is_total(stream, grid_row(waiting, i))) {
            note_total(waiting, grid_row(waiting, i), stream->layout->builder);
            return true;
        }
    }
    return add_waiting_rows(stream, error) ||
           fail_at(error, waiting->file, grid_row(waiting, 0)->line);
}

#include "input/table/stream.h"

#include "input/table/rows.h"
#include "input/table/totals.h"

struct TableStream {
    Layout *layout;
    TableRows *rows;

    /* Rows with a label such as "Total" wait to see whether they are the last. */
    Grid *waiting;
    GHashTable *labels; /* of the rows so far; one that recurs names a benchmark */
    guint64 label_columns;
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
    };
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

static bool add_waiting_rows(TableStream *stream, GError **error)
{
    const Grid *waiting = stream->waiting;
    for (guint i = 0; i < waiting->rows->len; i++)
        if (!table_rows_add(stream->rows, grid_row(waiting, i), error))
            return false;
    g_array_set_size(waiting->rows, 0);
    return true;
}

/* Kept out of line, so that other rows pay for no more than the test below. */
G_GNUC_NO_INLINE static bool add_with_care(TableStream *stream, const CsvRow *row, GError **error)
{
    if (has_new_label(stream, row))
        return grid_add(stream->waiting, row, true, error);
    return (stream->waiting->rows->len == 0 || add_waiting_rows(stream, error)) &&
           table_rows_add(stream->rows, row, error);
}

bool table_stream_add(TableStream *stream, const CsvRow *row, GError **error)
{
    return (row->changed & stream->label_columns) || stream->waiting->rows->len > 0
               ? add_with_care(stream, row, error)
               : table_rows_add(stream->rows, row, error);
}

void table_stream_finish(TableStream *stream)
{
    for (guint i = 0; i < stream->waiting->rows->len; i++)
        note_total(stream->waiting, grid_row(stream->waiting, i), stream->layout->builder);
}

#include "input/table/stream.h"

#include "input/table/likeness.h"
#include "input/table/rows.h"

struct TableStream {
    Layout *layout;
    TableRows *rows;
    Likeness *likeness; /* NULL for our own format */
    guint value_count;
    size_t last_line;

    /* A row that takes a shortcut has plain values and all else as its series has it, but these. */
    guint64 unproven_columns;
    guint64 counting_columns; /* those of them for which a first digit is proof enough */
};

static bool is_proven_by_shortcut(const Layout *layout, const Column *column)
{
    if (column->use == USE_VALUE)
        return !column_may_group_by_point(layout, column);
    return column->use == USE_NAME || column == layout->roles[ROLE_METRIC] ||
           column == layout->roles[ROLE_FLOPS] || column == layout->roles[ROLE_BYTES];
}

TableStream *table_stream_new(Layout *layout)
{
    TableStream *stream = g_new(TableStream, 1);
    *stream = (TableStream){
        .layout = layout,
        .rows = table_rows_new(layout),
        .likeness = layout->is_ours ? NULL : likeness_new(layout),
        .value_count = layout->values->len,
    };
    FOR_EACH_COLUMN (column, layout) {
        if (layout->is_ours || is_proven_by_shortcut(layout, column))
            continue;
        stream->unproven_columns |= csv_column_bit(column->index);
        if (column->use != USE_VALUE && column != layout->roles[ROLE_DATE] &&
            column->numbers == layout->grid->rows->len)
            stream->counting_columns |= csv_column_bit(column->index);
    }
    return stream;
}

void table_stream_free(TableStream *stream)
{
    table_rows_free(stream->rows);
    g_clear_pointer(&stream->likeness, likeness_free);
    layout_free(stream->layout);
    g_free(stream);
}

bool table_stream_start(TableStream *stream, GError **error)
{
    return table_rows_add_grid(stream->rows, error);
}

/* Kept out of line, so that other rows pay for none of it. */
G_GNUC_NO_INLINE static bool add_with_care(TableStream *stream, const CsvRow *row, guint added,
                                           GError **error)
{
    bool is_done = added == stream->value_count;
    guint64 columns = row->changed & (is_done ? stream->unproven_columns : G_MAXUINT64);
    if (stream->likeness && !likeness_holds(stream->likeness, row, columns))
        return input_ask_to_read_again(error);
    return is_done || table_rows_add(stream->rows, row, added, error);
}

bool table_stream_add(TableStream *stream, const CsvRow *row, GError **error)
{
    stream->last_line = row->line;
    guint added = table_rows_add_by_shortcut(stream->rows, row);
    guint64 unproven = row->changed & stream->unproven_columns;
    if (added < stream->value_count || unproven & ~stream->counting_columns)
        return add_with_care(stream, row, added, error);
    for (; unproven; unproven &= unproven - 1)
        if (!g_ascii_isdigit(*row->cells[__builtin_ctzll(unproven)]))
            return add_with_care(stream, row, added, error);
    return true;
}

bool table_stream_finish(const TableStream *stream, GError **error)
{
    bool is_sure =
        !stream->likeness || (likeness_holds_at_end(stream->likeness, stream->last_line) &&
                              !table_rows_may_end_in_sum(stream->rows));
    return is_sure || input_ask_to_read_again(error);
}

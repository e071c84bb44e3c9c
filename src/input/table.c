/* Our CSV, and tables as people save them.
 *
 * Rows are held in a grid, so that each column can be judged by all its cells. Once a long table
 * proves to explain itself by its titles, the rest of it streams straight into the builder. */
#include "input/format.h"

#include "input/table/aligned.h"
#include "input/table/delimiter.h"
#include "input/table/rows.h"

#include <string.h>

enum { ROWS_BEFORE_STREAMING = 5000 };

typedef struct {
    const InputOptions *options;
    Builder *builder;
    bool is_ours;
    char delimiter;

    Grid *grid;
    Layout *layout;
    TableRows *stream;
    GError *held_failure; /* of a held row, and so with its own line */
} TableReader;

static bool take_fact(TableReader *reader, Bytes line, GError **error)
{
    g_autofree char *text = g_strndup(line.start + 1, line.length - 1);
    /* A spreadsheet pads the line to the width of the table. */
    for (size_t end = strlen(text); end > 0 && strchr(",;\t\r\n", text[end - 1]); end--)
        text[end - 1] = '\0';
    char *colon = strchr(text, ':');
    if (!colon)
        return true;
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, "this is not UTF-8 text; name its --encoding, such as CP1252");
    *colon = '\0';
    g_autofree char *key = g_ascii_strdown(g_strstrip(text), -1);
    const char *value = g_strstrip(colon + 1);
    if (!g_str_equal(key, "format")) {
        builder_set_fact(reader->builder, key, value);
        return true;
    }
    reader->is_ours = true;
    return g_str_equal(value, "1") ||
           fail(error, "the file is in format '%s', and this perfcheck reads format 1", value);
}

/* These lines are not CSV: a quote in one would stop libcsv. "#,name" is a header, though. */
static bool read_preamble(TableReader *reader, Source *source, GError **error)
{
    for (;;) {
        const char *next = source_peek(source).start;
        bool is_fact = *next == '#' && !(next[1] && strchr(",;\t", next[1]));
        if (g_ascii_strncasecmp(next, "sep=", 4) == 0 && next[4])
            reader->delimiter = next[4];
        else if (!is_fact && *next != '\n' && *next != '\r')
            return true;
        Bytes line;
        if (!source_read_line(source, &line, error))
            return false;
        if (is_fact && !take_fact(reader, line, error))
            return fail_at(error, source_name(source), source_line(source));
    }
}

static void frame(TableReader *reader, Grid *grid)
{
    if (grid->titles.cells || grid->rows->len == 0)
        return;
    if (reader->is_ours) {
        grid->titles = *grid_row(grid, 0);
        g_array_remove_index(grid->rows, 0);
    } else {
        grid_frame(grid, reader->builder);
    }
}

static bool read_grid(TableReader *reader, Grid *grid, GError **error)
{
    frame(reader, grid);
    if (grid->rows->len == 0)
        return true;
    g_autoptr(Layout) layout =
        layout_new(grid, reader->options, reader->is_ours, reader->builder, error);
    g_autoptr(TableRows) rows = layout ? table_rows_new(layout) : NULL;
    return rows && table_rows_add_grid(rows, error);
}

static bool try_streaming(TableReader *reader)
{
    frame(reader, reader->grid);
    if (reader->grid->rows->len == 0 || reader->grid->respelt || reader->options->duplicates)
        return true;
    reader->layout =
        layout_new(reader->grid, reader->options, reader->is_ours, reader->builder, NULL);
    if (!reader->layout || !reader->layout->by_titles)
        return true;
    reader->stream = table_rows_new(reader->layout);
    return table_rows_add_grid(reader->stream, &reader->held_failure);
}

static bool take_row(const CsvRow *row, void *data, GError **error)
{
    TableReader *reader = data;
    if (reader->stream)
        return table_rows_add(reader->stream, row, error);
    if (!grid_add(reader->grid, row, reader->is_ours, error))
        return false;
    bool is_time = !reader->grid->titles.cells && reader->grid->rows->len == ROWS_BEFORE_STREAMING;
    return !is_time || try_streaming(reader) || fail(error, "an earlier row is wrong");
}

static bool read_delimited(TableReader *reader, Source *source, GError **error)
{
    g_autoptr(Grid) grid = reader->grid = grid_new(source_name(source));
    grid->delimiter = reader->delimiter;
    bool read = csv_read_rows(source, reader->delimiter, take_row, reader, error) &&
                (reader->stream || read_grid(reader, grid, error));
    if (reader->held_failure) {
        g_clear_error(error);
        g_propagate_error(error, reader->held_failure);
    }
    g_clear_pointer(&reader->stream, table_rows_free);
    g_clear_pointer(&reader->layout, layout_free);
    return read;
}

static bool read_aligned(TableReader *reader, Source *source, GError **error)
{
    g_autoptr(GPtrArray) grids = aligned_read(source, reader->builder, error);
    bool read = grids;
    for (guint i = 0; read && i < grids->len; i++)
        read = read_grid(reader, grids->pdata[i], error);
    return read;
}

static bool read_table(Source *source, const InputOptions *options, Builder *builder,
                       GError **error)
{
    TableReader reader = {.options = options, .builder = builder};
    if (!read_preamble(&reader, source, error))
        return false;
    if (!reader.delimiter)
        reader.delimiter = reader.is_ours ? delimiter_of_our_header(source_peek(source))
                                          : delimiter_detect(source_peek(source));
    return reader.delimiter == DELIMITER_SPACES ? read_aligned(&reader, source, error)
                                                : read_delimited(&reader, source, error);
}

static bool declares_our_format(Bytes head)
{
    return g_str_has_prefix(head.start, "# format:");
}

const Format table_format = {declares_our_format, read_table};

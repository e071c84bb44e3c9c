#include "input/csv.h"

#include <csv.h>
#include <string.h>

typedef struct {
    CsvRowHandler *handler;
    void *data;
    GError *failure;
    bool at_end;
    bool row_ended;
    size_t row_line;

    /* The row so far: cells end to end, each with its NUL. */
    char *text;
    size_t length, text_capacity;
    size_t *offsets;
    const char **cells;
    size_t count, cell_capacity;
} RowReader;

static void take_cell(void *cell, size_t length, void *data)
{
    RowReader *reader = data;
    if (reader->length + length >= reader->text_capacity) {
        reader->text_capacity = 2 * (reader->length + length) + 64;
        reader->text = g_realloc(reader->text, reader->text_capacity);
    }
    if (reader->count == reader->cell_capacity) {
        reader->cell_capacity = 2 * reader->count + 8;
        reader->offsets = g_renew(size_t, reader->offsets, reader->cell_capacity);
        reader->cells = g_renew(const char *, reader->cells, reader->cell_capacity);
    }
    reader->offsets[reader->count++] = reader->length;
    memcpy(reader->text + reader->length, cell, length + 1);
    reader->length += length + 1;
    reader->row_ended = false;
}

static void take_row(int terminator G_GNUC_UNUSED, void *data)
{
    RowReader *reader = data;
    bool has_text = reader->length > reader->count;
    if (has_text && !reader->failure) {
        for (size_t i = 0; i < reader->count; i++)
            reader->cells[i] = reader->text + reader->offsets[i];
        CsvRow row = {reader->cells, reader->count, reader->row_line, reader->at_end};
        reader->handler(&row, reader->data, &reader->failure);
    }
    reader->length = reader->count = 0;
    reader->row_ended = true;
}

static void parse_line(struct csv_parser *parser, RowReader *reader, Bytes line)
{
    reader->row_ended = false;
    if (memchr(line.start, '\0', line.length))
        fail(&reader->failure, "a NUL byte: this is not a text file");
    else if (csv_parse(parser, line.start, line.length, take_cell, take_row, reader) <
                 line.length &&
             !reader->failure)
        fail(&reader->failure,
             "a quote is unclosed, or stands inside a cell without being doubled");
}

static bool parse_lines(Source *source, struct csv_parser *parser, RowReader *reader,
                        GError **error)
{
    /* libcsv counts no lines, so it gets one at a time. */
    while (!reader->failure && !reader->at_end) {
        Bytes line;
        if (!source_read_line(source, &line, error))
            return false;
        if (reader->row_ended)
            reader->row_line = source_line(source);
        reader->at_end = line.length == 0;
        if (!reader->at_end)
            parse_line(parser, reader, line);
        else if (csv_fini(parser, take_cell, take_row, reader) != 0)
            fail(&reader->failure, "a quote is never closed");
    }
    if (!reader->failure)
        return true;
    g_propagate_error(error, reader->failure);
    return fail_at(error, source_name(source), reader->row_line);
}

bool csv_read_rows(Source *source, char delimiter, CsvRowHandler *handler, void *data,
                   GError **error)
{
    struct csv_parser parser;
    /* Without strict mode an unclosed quote swallows the rows after it. */
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    RowReader reader = {.handler = handler, .data = data, .row_ended = true};

    bool parsed = parse_lines(source, &parser, &reader, error);
    csv_free(&parser);
    g_free(reader.text);
    g_free(reader.offsets);
    g_free(reader.cells);
    return parsed;
}

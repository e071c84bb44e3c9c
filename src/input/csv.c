#include "input/csv.h"

#include <csv.h>
#include <string.h>

typedef struct {
    CsvRowHandler *handler;
    void *data;
    GError *failure;
    bool at_end;
    char delimiter;
    size_t row_line;

    size_t line; /* the one being parsed */
    bool in_row;

    /* A buffer for each column, which holds the cell above until it is overwritten. */
    char **cells;
    size_t *capacities;
    size_t count, column_capacity, count_above;
    size_t row_length;
    guint64 changed;
} RowReader;

enum { SHORT_CELL = 16, MAX_COLUMNS = 100000 };

static bool make_room(RowReader *reader, size_t column, size_t length)
{
    if (column == MAX_COLUMNS)
        return reader->failure ? false : fail(&reader->failure, "over %d columns", MAX_COLUMNS);
    if (column == reader->column_capacity) {
        reader->column_capacity = MIN(2 * column + 8, MAX_COLUMNS);
        reader->cells = g_renew(char *, reader->cells, reader->column_capacity);
        reader->capacities = g_renew(size_t, reader->capacities, reader->column_capacity);
        for (size_t i = column; i < reader->column_capacity; i++) {
            reader->cells[i] = NULL;
            reader->capacities[i] = 0;
        }
    }
    g_free(reader->cells[column]);
    reader->capacities[column] = 2 * length + SHORT_CELL;
    reader->cells[column] = g_malloc0(reader->capacities[column]);
    reader->changed |= csv_column_bit(column);
    return true;
}

/* Returns whether that changed anything. libcsv has just written the cell byte by byte, and a
 * wide load would stall on those stores, so short cells are copied byte by byte too. */
static bool overwrite(char *kept, const char *cell, size_t size)
{
    if (size > SHORT_CELL)
        return memcmp(kept, cell, size) != 0 && memcpy(kept, cell, size);
    int difference = 0;
    for (size_t i = 0; i < size; i++) {
        difference |= kept[i] ^ cell[i];
        kept[i] = cell[i];
    }
    return difference;
}

static void take_cell(void *cell, size_t length, void *data)
{
    RowReader *reader = data;
    size_t column = reader->count;
    bool fits = column < reader->column_capacity && length < reader->capacities[column];
    if (!fits && !make_room(reader, column, length))
        return;
    if (overwrite(reader->cells[column], cell, length + 1))
        reader->changed |= csv_column_bit(column);
    reader->row_length += length;
    reader->count++;
}

static void take_row(int terminator, void *data)
{
    RowReader *reader = data;
    if (reader->row_length > 0 && !reader->failure) {
        CsvRow row = {(const char *const *)reader->cells, reader->count, reader->row_line,
                      reader->at_end,
                      reader->count == reader->count_above ? reader->changed : G_MAXUINT64};
        reader->handler(&row, reader->data, &reader->failure);
        reader->count_above = reader->count;
        reader->changed = 0;
    }
    reader->row_length = reader->count = 0;
    reader->in_row = false;
    reader->line += terminator == '\n';
    if (!reader->failure)
        reader->row_line = reader->line;
}

static void feed(struct csv_parser *parser, RowReader *reader, const char *text, size_t length)
{
    if (csv_parse(parser, text, length, take_cell, take_row, reader) < length && !reader->failure)
        fail(&reader->failure,
             "a quote is unclosed, or stands inside a cell without being doubled");
}

/* Most lines start with the name of the line above. If this one does, letter for letter, takes
 * that cell as read and returns the bytes that libcsv need not see. */
static size_t skip_repeated_cell(RowReader *reader, Bytes line, size_t known_length)
{
    bool quoted = line.start[0] == '"';
    size_t length = known_length + (quoted ? 2 : 0) + 1;
    if (reader->in_row || known_length == 0 || length + 2 >= line.length ||
        line.start[length - 1] != reader->delimiter || (guchar)line.start[length] <= ' ' ||
        (quoted && line.start[length - 2] != '"') ||
        memcmp(line.start + quoted, reader->cells[0], known_length) != 0)
        return 0;
    reader->count = 1;
    reader->row_length = known_length;
    return length;
}

/* The first cell's length if it was spelt plainly or in plain quotes in this line, else 0. */
static size_t length_if_repeatable(const RowReader *reader, Bytes line, bool *quoted)
{
    *quoted = line.start[0] == '"';
    const char *cell = reader->count_above > 1 && !reader->in_row ? reader->cells[0] : "";
    size_t length = strlen(cell);
    bool is_plain = length + 2 < line.length && memcmp(line.start + *quoted, cell, length) == 0 &&
                    line.start[*quoted + length] == (*quoted ? '"' : reader->delimiter) &&
                    (!*quoted || !memchr(cell, '"', length));
    return is_plain ? length : 0;
}

static void feed_lines(struct csv_parser *parser, RowReader *reader, Bytes block)
{
    size_t known_length = 0;
    bool quoted = false;
    const char *end = block.start + block.length;
    for (const char *at = block.start; at < end && !reader->failure;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Bytes line = {at, (size_t)((newline ? newline + 1 : end) - at)};
        size_t skipped =
            quoted == (*at == '"') ? skip_repeated_cell(reader, line, known_length) : 0;
        size_t line_before = reader->line;
        reader->in_row = true;
        feed(parser, reader, at + skipped, line.length - skipped);
        reader->in_row |= !newline || reader->line == line_before;
        reader->line = line_before + (newline != NULL);
        if (!skipped || reader->changed)
            known_length = length_if_repeatable(reader, line, &quoted);
        else if (reader->in_row || memchr(at, '\r', line.length - 2))
            known_length = 0;
        at += line.length;
    }
}

static void feed_block(struct csv_parser *parser, RowReader *reader, Bytes block)
{
    const char *nul = memchr(block.start, '\0', block.length);
    if (nul)
        block.length = (size_t)(nul - block.start);
    /* libcsv counts no lines: only without quotes is each line ending the end of a row. */
    if (reader->count_above == 1 && !memchr(block.start, '"', block.length)) {
        feed(parser, reader, block.start, block.length);
        reader->in_row = true;
    } else {
        feed_lines(parser, reader, block);
    }
    if (nul && !reader->failure)
        fail(&reader->failure, "a NUL byte: this is not text, or it needs --encoding");
    if (csv_get_buffer_size(parser) > SOURCE_MAX_LINE && !reader->failure)
        fail(&reader->failure, "a cell is longer than 16 MiB, or a quote is never closed");
}

static bool parse_lines(Source *source, struct csv_parser *parser, RowReader *reader,
                        GError **error)
{
    reader->row_line = reader->line = source_line(source) + 1;
    while (!reader->failure && !reader->at_end) {
        Bytes block;
        if (!source_read_block(source, &block, error))
            return false;
        reader->at_end = block.length == 0;
        if (!reader->at_end)
            feed_block(parser, reader, block);
        else if (csv_fini(parser, take_cell, take_row, reader) != 0)
            fail(&reader->failure, "a quote is never closed");
        source_count_lines(source, reader->line - 1 - source_line(source));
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
    RowReader reader = {.handler = handler, .data = data, .delimiter = delimiter};
    csv_set_blk_size(&parser, 64 * 1024);

    bool parsed = parse_lines(source, &parser, &reader, error);
    csv_free(&parser);
    for (size_t i = 0; i < reader.column_capacity; i++)
        g_free(reader.cells[i]);
    g_free(reader.capacities);
    g_free(reader.cells);
    return parsed;
}

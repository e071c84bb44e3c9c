/* Our CSV, and tables like it: optional "# key: value" lines, a header, then rows. */
#include "input/format.h"

#include "base/parse.h"
#include "input/header.h"

#include <math.h>
#include <string.h>

typedef struct {
    const InputOptions *options;
    Builder *builder;
    bool declares_format;
    Header *header;
} TableReader;

static bool take_fact(TableReader *reader, Bytes line, GError **error)
{
    g_autofree char *text = g_strndup(line.start + 1, line.length - 1);
    char *colon = strchr(text, ':');
    if (!colon)
        return true;
    *colon = '\0';
    g_autofree char *key = g_ascii_strdown(g_strstrip(text), -1);
    const char *value = g_strstrip(colon + 1);
    if (!g_str_equal(key, "format")) {
        builder_set_fact(reader->builder, key, value);
        return true;
    }
    reader->declares_format = true;
    return g_str_equal(value, "1") ||
           fail(error, "the file is in format '%s', and this perfcheck reads format 1", value);
}

/* These lines are not CSV: a quote in one would stop libcsv. */
static bool read_facts(TableReader *reader, Source *source, GError **error)
{
    while (*source_peek(source).start == '#') {
        Bytes line;
        if (!source_read_line(source, &line, error))
            return false;
        if (!take_fact(reader, line, error))
            return fail_at(error, source_name(source), source_line(source));
    }
    return true;
}

static const char *cell_of(const TableReader *reader, const CsvRow *row, ColumnRole role)
{
    int index = reader->header->roles[role];
    return index == NO_COLUMN ? "" : row->cells[index];
}

static bool parse_cell(const char *cell, double *number, GError **error)
{
    if (*cell && parse_number(cell, number))
        return true;
    *number = NAN;
    return !*cell || is_one_of(cell, "NA N/A #N/A null none -") ||
           fail(error, "'%s' is not a number", cell);
}

static bool read_settings(const TableReader *reader, const CsvRow *row, Observation *observation,
                          GError **error)
{
    const char *better = cell_of(reader, row, COLUMN_BETTER);
    if (*better && !direction_parse(better, &observation->better, error))
        return false;
    const char *gate = cell_of(reader, row, COLUMN_GATE);
    if (*gate && !gating_parse(gate, &observation->gate, error))
        return false;
    return parse_cell(cell_of(reader, row, COLUMN_FLOPS), &observation->flops, error) &&
           parse_cell(cell_of(reader, row, COLUMN_BYTES), &observation->bytes, error);
}

static void read_job(const TableReader *reader, const CsvRow *row)
{
    const int *roles = reader->header->roles;
    if (roles[COLUMN_JOB] != NO_COLUMN)
        builder_set_fact(reader->builder, "job", row->cells[roles[COLUMN_JOB]]);
    if (roles[COLUMN_COMMIT] != NO_COLUMN)
        builder_set_fact(reader->builder, "commit", row->cells[roles[COLUMN_COMMIT]]);
    if (roles[COLUMN_DATE] == NO_COLUMN)
        return;
    const char *date = row->cells[roles[COLUMN_DATE]];
    builder_set_fact(reader->builder, "date", date);
    if (roles[COLUMN_JOB] == NO_COLUMN && roles[COLUMN_COMMIT] == NO_COLUMN) {
        /* Only the date tells jobs apart. A time on every sample must not split its run. */
        size_t length = roles[COLUMN_RUN] == NO_COLUMN ? strlen(date) : strcspn(date, "T ");
        g_autofree char *job = g_strndup(date, length);
        builder_set_fact(reader->builder, "job", job);
    }
}

static bool check_shape(const TableReader *reader, const CsvRow *row, GError **error)
{
    if (row->ends_mid_line && reader->declares_format)
        return fail(error, "the file is cut off: its last row has no line ending");
    return row->count == reader->header->width ||
           fail(error, "the row has %zu cell%s, but the header has %zu", row->count,
                row->count == 1 ? "" : "s", reader->header->width);
}

static bool read_measurements(const TableReader *reader, const CsvRow *row, GError **error)
{
    Observation observation = {
        .benchmark = cell_of(reader, row, COLUMN_BENCHMARK),
        .run = cell_of(reader, row, COLUMN_RUN),
        .pair = cell_of(reader, row, COLUMN_PAIR),
        .error = cell_of(reader, row, COLUMN_ERROR),
        .line = row->line,
    };
    Reported reported;
    if (!read_settings(reader, row, &observation, error) ||
        !parse_cell(cell_of(reader, row, COLUMN_STDDEV), &reported.stddev, error))
        return false;
    /* Without a deviation beside it, "n" is more often a problem size. */
    if (reader->header->roles[COLUMN_STDDEV] != NO_COLUMN) {
        if (!parse_cell(cell_of(reader, row, COLUMN_N), &reported.n, error))
            return false;
        observation.reported = isnan(reported.stddev) && isnan(reported.n) ? NULL : &reported;
    }

    const char *metric = cell_of(reader, row, COLUMN_METRIC);
    const char *unit = cell_of(reader, row, COLUMN_UNIT);
    for (guint i = 0; i < reader->header->values->len; i++) {
        const ValueColumn *column = &g_array_index(reader->header->values, ValueColumn, i);
        observation.metric = *metric ? metric : column->metric;
        observation.unit = column->unit ? column->unit : *unit ? unit : reader->options->unit;
        if (!parse_cell(row->cells[column->index], &observation.value, error) ||
            !builder_add(reader->builder, &observation, error))
            return false;
    }
    return true;
}

static bool take_row(const CsvRow *row, void *data, GError **error)
{
    TableReader *reader = data;
    if (!reader->header)
        return (reader->header = header_parse(row, error));
    if (!check_shape(reader, row, error))
        return false;
    read_job(reader, row);
    return read_measurements(reader, row, error);
}

static bool read_table(Source *source, const InputOptions *options, Builder *builder,
                       GError **error)
{
    TableReader reader = {.options = options, .builder = builder};
    bool read =
        read_facts(&reader, source, error) && csv_read_rows(source, ',', take_row, &reader, error);
    g_clear_pointer(&reader.header, header_free);
    return read;
}

static bool declares_our_format(Bytes head)
{
    return g_str_has_prefix(head.start, "# format:");
}

const Format table_format = {declares_our_format, read_table};

#include "input/tools/record.h"

#include "input/csv.h"
#include "input/table/grid.h"

#include <math.h>
#include <string.h>

#define DELIMITERS ",;\t"

enum { HEADER_REACH = 8 * 1024 };

typedef struct {
    ToolReader *reader;
    const CsvLayout *layout;
    GStrv titles;
    size_t width;

    /* To tell a spreadsheet's totals from the tool's rows. */
    size_t taken;
    bool has_more_text; /* than its name, in the first row */
    double sum;         /* of the second column */
} Rows;

/* Whether `title` fills a cell of the line. It may be quoted, or have a unit: "Mean [ns]". */
static bool has_title(const char *line, const char *title)
{
    for (const char *at = line; (at = strstr(at, title)); at++) {
        const char *end = at + strlen(title);
        if ((at == line || strchr(DELIMITERS "\" ", at[-1])) &&
            (strchr(DELIMITERS "\"", end[strspn(end, " ")]) || g_str_has_prefix(end, " [")))
            return true;
    }
    return false;
}

/* Such titles can be restored after a spreadsheet or a script has changed their case. */
static bool has_lower_case_titles(const CsvLayout *layout)
{
    return g_ascii_islower(*layout->titles);
}

/* Where the header's line starts, or NULL. */
static const char *find_header(Bytes head, const CsvLayout *layout)
{
    g_auto(GStrv) titles = g_strsplit(layout->titles, " ", -1);
    g_autofree char *top = g_strndup(head.start, MIN(head.length, HEADER_REACH));
    for (char *at = top; has_lower_case_titles(layout) && *at; at++)
        *at = g_ascii_tolower(*at);
    const char *start = strstr(top, titles[0]);
    if (!start)
        return NULL;
    while (start > top && start[-1] != '\n')
        start--;
    g_autofree char *line = g_strndup(start, strcspn(start, "\r\n"));
    for (char **title = titles; *title; title++)
        if (!has_title(line, *title))
            return NULL;
    return head.start + (start - top);
}

bool head_has_header(Bytes head, const CsvLayout *layout)
{
    return !head_is_json(head) && find_header(head, layout);
}

bool head_has_columns(Bytes head, const char *titles)
{
    g_autofree char *top = g_ascii_strdown(head.start, (gssize)MIN(head.length, HEADER_REACH));
    g_autofree char *lowered = g_ascii_strdown(titles ? titles : "", -1);
    g_auto(GStrv) wanted = g_strsplit(lowered, ",", -1);
    g_strdelimit(top, "\r\n", ',');
    for (char **title = wanted; *title; title++)
        if (!*g_strstrip(*title) || !has_title(top, *title))
            return false;
    return !head_is_json(head);
}

static bool is_header(const Rows *rows, const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (i >= rows->width || !g_str_equal(row->cells[i], rows->titles[i]))
            return false;
    return true;
}

static size_t count_texts(const CsvRow *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += !cell_is_blank(row->cells[i]) && !cell_is_number(row->cells[i]);
    return count;
}

static double second_number(const CsvRow *row)
{
    CellNumber number;
    const char *cell = row_cell(row, 1);
    bool read = cell_number_parse(cell, '.', &number) || cell_number_parse(cell, ',', &number);
    return read ? number.value : NAN;
}

/* A benchmark may be called "Sum" or "Max". So the row must lack the text that the tool writes
 * beside a name or, where it writes none, its number must bear the label out. */
static bool is_total(const Rows *rows, const CsvRow *row)
{
    CsvRow first = {.cells = row->cells, .count = 1};
    if (rows->taken == 0 || !summary_label(&first) || count_texts(row) > 1)
        return false;
    double times = rows->sum / second_number(row);
    return rows->has_more_text ||
           (rows->taken > 1 &&
            (fabs(times - 1) < 1e-4 || fabs(times / (double)rows->taken - 1) < 1e-4));
}

static void take_record(Rows *rows, const CsvRow *row)
{
    size_t least = rows->layout->least_width ? rows->layout->least_width : rows->width;
    bool is_short = row->count < MIN(least, rows->width);
    if (is_short && row->ends_mid_line)
        tool_fail(rows->reader, "the file is cut off in the middle of a row");
    if (row->count > rows->width || is_short)
        tool_fail(rows->reader, "the row has %zu cells, but the header has %zu", row->count,
                  rows->width);
    if (rows->reader->failure)
        return;
    if (rows->taken++ == 0)
        rows->has_more_text = count_texts(row) > 1;
    rows->sum += rows->has_more_text ? 0 : second_number(row);
    g_autoptr(json_object) record =
        record_new((const char *const *)rows->titles, row->cells, row->count);
    rows->layout->take(rows->reader, record);
}

static bool take_row(const CsvRow *row, void *data, GError **error)
{
    Rows *rows = data;
    rows->reader->line = row->line;
    if (!rows->titles) {
        rows->width = row->count;
        rows->titles = g_new0(char *, row->count + 1);
        bool recased = has_lower_case_titles(rows->layout) && g_ascii_isupper(*row->cells[0]);
        for (size_t i = 0; i < row->count; i++)
            rows->titles[i] =
                g_strstrip(recased ? g_ascii_strdown(row->cells[i], -1) : g_strdup(row->cells[i]));
    } else if (is_total(rows, row)) {
        builder_note(rows->reader->builder, "%s:%zu: '%s' sums up the rows above, and is left out.",
                     source_name(rows->reader->source), row->line, summary_label(row));
    } else if (!is_header(rows, row)) { /* appended runs repeat it */
        take_record(rows, row);
    }
    return !rows->reader->failure || fail(error, "stopped");
}

void read_csv_records(ToolReader *reader, const CsvLayout *layout)
{
    Bytes head = source_peek(reader->source);
    const char *header = find_header(head, layout);
    char delimiter = header[strcspn(header, DELIMITERS "\n")];
    Bytes line;
    for (size_t above = (size_t)(header - head.start); above > 0; above -= line.length)
        if (!source_read_line(reader->source, &line, &reader->failure))
            return;

    Rows rows = {.reader = reader, .layout = layout};
    g_autoptr(GError) error = NULL;
    if (!csv_read_rows(reader->source, delimiter, take_row, &rows, &error) && !reader->failure)
        reader->failure = g_steal_pointer(&error);
    g_strfreev(rows.titles);
}

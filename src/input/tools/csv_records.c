#include "input/tools/record.h"

#include "input/csv.h"

#include <string.h>

#define DELIMITERS ",;\t"

enum { HEADER_REACH = 8 * 1024 };

typedef struct {
    ToolReader *reader;
    const CsvLayout *layout;
    GStrv titles;
    size_t width;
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

static bool is_header(const Rows *rows, const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (i >= rows->width || !g_str_equal(row->cells[i], rows->titles[i]))
            return false;
    return true;
}

static void take_record(const Rows *rows, const CsvRow *row)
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
    g_autoptr(json_object) record = json_object_new_object();
    for (size_t i = 0; i < row->count; i++)
        if (*row->cells[i])
            json_object_object_add(record, rows->titles[i], json_object_new_string(row->cells[i]));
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

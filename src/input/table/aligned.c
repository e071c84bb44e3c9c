#include "input/table/aligned.h"

#include "base/text.h"
#include "input/table/number.h"

#include <string.h>

enum { MAX_LINES = 500000 };

typedef struct {
    const char *file;
    Builder *builder;
    GRegex *decoration, *wide_gap;
    GPtrArray *grids;
    Grid *grid;    /* the table last seen */
    size_t width;  /* of that table, without the section */
    bool in_table; /* no empty line since its last row */
    char *above;   /* the last line without numbers: a header, if a row follows */
    size_t above_line;
    char *heading; /* the one before that */
    char *section;
    size_t last_line; /* that has text */
} Scanner;

static GPtrArray *split_at_gaps(const Scanner *scanner, const char *line)
{
    bool ruled = strchr(line, '|');
    g_auto(GStrv) parts = ruled ? g_strsplit(line + (*line == '|'), "|", -1)
                                : g_regex_split(scanner->wide_gap, line, 0);
    GPtrArray *cells = text_list_new();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part) || part[1])
            g_ptr_array_add(cells, g_strdup(*part));
    return cells;
}

/* A unit stays with the number or the title before it. */
static GPtrArray *split_at_spaces(const char *line)
{
    g_auto(GStrv) words = g_strsplit_set(line, " \t", -1);
    GPtrArray *cells = text_list_new();
    for (char **word = words; *word; word++) {
        char *last = cells->len ? cells->pdata[cells->len - 1] : NULL;
        if (last && **word &&
            (strchr("([", **word) || (cell_is_number(last) && text_is_unit(*word)))) {
            cells->pdata[cells->len - 1] = g_strconcat(last, " ", *word, NULL);
            g_free(last);
        } else if (**word) {
            g_ptr_array_add(cells, g_strdup(*word));
        }
    }
    return cells;
}

/* Prefers the division that gives `width` cells. */
static GPtrArray *split(const Scanner *scanner, const char *line, size_t width)
{
    g_autoptr(GPtrArray) wide = split_at_gaps(scanner, line);
    g_autoptr(GPtrArray) narrow = split_at_spaces(line);
    bool use_narrow = wide->len != width && (narrow->len == width || wide->len == 1);
    return g_ptr_array_ref(use_narrow ? narrow : wide);
}

static bool has_number(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (cell_is_number(cells->pdata[i]))
            return true;
    return false;
}

static bool add_row(Scanner *scanner, GPtrArray *cells, const char *section, size_t line,
                    GError **error)
{
    if (section)
        g_ptr_array_add(cells, g_strdup(section));
    CsvRow row = {.cells = (const char *const *)cells->pdata, .count = cells->len, .line = line};
    return grid_add(scanner->grid, &row, false, error);
}

static bool has_titles(const Grid *grid, const GPtrArray *titles)
{
    const CsvRow *first = grid_row(grid, 0);
    bool same = first->count == titles->len + 1;
    for (guint i = 0; same && i < titles->len; i++)
        same = g_str_equal(first->cells[i], titles->pdata[i]);
    return same;
}

/* Each row gets its section's heading as a last cell, in case names recur. */
static bool start_table(Scanner *scanner, GPtrArray *titles, GError **error)
{
    g_free(scanner->section);
    scanner->section = titles ? g_strdup(scanner->heading ? scanner->heading : "") : NULL;
    if (titles && scanner->grid && has_titles(scanner->grid, titles))
        return true;
    scanner->grid = grid_new(scanner->file);
    g_ptr_array_add(scanner->grids, scanner->grid);
    return !titles || add_row(scanner, titles, "section", scanner->above_line, error);
}

static bool take_row(Scanner *scanner, const char *text, size_t line, GError **error)
{
    g_autoptr(GPtrArray) cells = split(scanner, text, scanner->width);
    g_autoptr(GPtrArray) own = split(scanner, text, 0);
    g_autoptr(GPtrArray) titles = scanner->above ? split(scanner, scanner->above, own->len) : NULL;
    bool is_prose = strstr(text, ": ") && !strchr(text, '|');
    if (titles && !is_prose && own->len > 1 && titles->len == own->len) {
        scanner->width = own->len;
        if (!start_table(scanner, titles, error))
            return false;
    } else if (line == 1 && !is_prose) {
        scanner->width = own->len;
        start_table(scanner, NULL, error);
    } else if (scanner->in_table && cells->len != scanner->width && !is_prose) {
        return fail(error, "the row has %u cells, but the header has %zu", cells->len,
                    scanner->width);
    } else if (cells->len != scanner->width || (is_prose && !scanner->in_table)) {
        take_heading(scanner->builder, text);
        return true;
    }
    scanner->in_table = true;
    g_clear_pointer(&scanner->above, g_free);
    g_autoptr(GPtrArray) row = split(scanner, text, scanner->width);
    return add_row(scanner, row, scanner->section, line, error);
}

static bool take_line(Scanner *scanner, Bytes bytes, size_t line, GError **error)
{
    if (line > MAX_LINES)
        return fail(error, "an aligned table may have %d lines; write it as CSV", MAX_LINES);
    if (!g_utf8_validate(bytes.start, (gssize)bytes.length, NULL))
        return fail(error, "this is not UTF-8 text; if it is text, name its --encoding");
    g_autofree char *text = g_regex_replace_literal(scanner->decoration, bytes.start,
                                                    (gssize)bytes.length, 0, "", 0, NULL);
    if (!text || !*g_strstrip(text)) {
        scanner->in_table &= strspn(bytes.start, " \t\r\n") < bytes.length;
        return true;
    }
    scanner->last_line = line;
    g_autoptr(GPtrArray) cells = split(scanner, text, scanner->width);
    /* A row may hold no number: "sort  FAILED". */
    bool continues_table = scanner->in_table && cells->len == scanner->width && cells->len > 1 &&
                           !has_titles(scanner->grid, cells);
    if (has_number(cells) || continues_table)
        return take_row(scanner, text, line, error);

    take_heading(scanner->builder, text);
    scanner->in_table = false;
    g_free(scanner->heading);
    scanner->heading = scanner->above;
    scanner->above = g_steal_pointer(&text);
    scanner->above_line = line;
    return true;
}

GPtrArray *aligned_read(Source *source, Builder *builder, GError **error)
{
    /* Colour codes, lines that are only rules, and the "===" around a heading. */
    g_autoptr(GRegex) decoration = g_regex_new(
        "\\x1b\\[[0-9;]*m|^[-=+|:_ \\x{2500}-\\x{257F}]+\\s*$|^[=#]+ | =+\\s*$|^```.*", 0, 0, NULL);
    g_autoptr(GRegex) wide_gap = g_regex_new("\\s{2,}|\\t", 0, 0, NULL);
    g_autoptr(GPtrArray) grids = g_ptr_array_new_with_free_func((GDestroyNotify)grid_free);
    Scanner scanner = {.file = source_name(source),
                       .builder = builder,
                       .decoration = decoration,
                       .wide_gap = wide_gap,
                       .grids = grids};
    Bytes line;
    bool read;
    do {
        read = source_read_line(source, &line, error) &&
               (line.length == 0 || take_line(&scanner, line, source_line(source), error) ||
                fail_at(error, scanner.file, source_line(source)));
    } while (read && line.length > 0);
    /* A first line such as "running 2 tests", with no rows like it below, is a title. */
    const Grid *first = grids->len > 0 ? grids->pdata[0] : NULL;
    if (first && first->rows->len == 1 && grid_row(first, 0)->count > 1 && scanner.last_line > 1)
        g_ptr_array_remove_index(grids, 0);
    g_free(scanner.above);
    g_free(scanner.heading);
    g_free(scanner.section);
    return read ? g_steal_pointer(&grids) : NULL;
}

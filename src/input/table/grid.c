#include "input/table/grid.h"

#include "base/parse.h"
#include "input/table/number.h"
#include "input/table/title.h"

#include <math.h>
#include <string.h>

enum { MAX_HEADING_ROWS = 50, MAX_ROWS = 20000000 };

Grid *grid_new(const char *file)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){.file = file,
                   .rows = g_array_new(FALSE, FALSE, sizeof(CsvRow)),
                   .texts = g_string_chunk_new(64 * 1024),
                   .cell_lists = g_ptr_array_new_with_free_func(g_free)};
    return grid;
}

void grid_free(Grid *grid)
{
    g_array_unref(grid->rows);
    g_string_chunk_free(grid->texts);
    g_ptr_array_unref(grid->cell_lists);
    g_free(grid);
}

static const char **new_cells(Grid *grid, size_t count)
{
    const char **cells = g_new(const char *, count);
    g_ptr_array_add(grid->cell_lists, cells);
    return cells;
}

/* One spelling for an accent, and plain spaces for no-break ones. */
static const char *keep_normalised(Grid *grid, const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) plain = g_string_new(composed);
    g_string_replace(plain, "\u00A0", " ", 0);
    grid->respelt |= !g_str_equal(g_strstrip(plain->str), text);
    return g_string_chunk_insert(grid->texts, plain->str);
}

bool grid_add(Grid *grid, const CsvRow *row, bool verbatim, GError **error)
{
    if (grid->rows->len == MAX_ROWS)
        return fail(error, "a table with unknown columns may have %d rows", MAX_ROWS);
    const CsvRow *above = grid->rows->len ? grid_row(grid, grid->rows->len - 1) : NULL;
    const char **cells = new_cells(grid, row->count);
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (above && g_str_equal(cell, row_cell(above, i)))
            cells[i] = row_cell(above, i);
        else if (verbatim || g_str_is_ascii(cell))
            cells[i] = g_string_chunk_insert(grid->texts, cell);
        else if (g_utf8_validate(cell, -1, NULL))
            cells[i] = keep_normalised(grid, cell);
        else
            return fail(error, "'%s' is not UTF-8 text; name its --encoding, such as CP1252", cell);
    }
    CsvRow copy = {cells, row->count, row->line, row->ends_mid_line, G_MAXUINT64};
    g_array_append_val(grid->rows, copy);
    return true;
}

static size_t count_cells(const CsvRow *row, bool (*is_counted)(const char *))
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += is_counted(row->cells[i]);
    return count;
}

static bool is_filled(const char *cell)
{
    return !cell_is_blank(cell);
}

static bool is_units_row(const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++) {
        g_autofree char *unit = g_strstrip(g_strdelimit(g_strdup(row->cells[i]), "()[]", ' '));
        if (*unit && !g_str_equal(unit, "-") && !(text_is_unit(unit) && (i > 0 || unit[1])))
            return false;
    }
    return true;
}

/* Of the rows without numbers above the data, the one with the most titles; -1 if none. */
static int find_header(const Grid *grid)
{
    int header = -1;
    size_t best = 0;
    bool after_numbers = false;
    for (guint i = 0; i < MIN(grid->rows->len, MAX_HEADING_ROWS); i++) {
        const CsvRow *row = grid_row(grid, i);
        size_t known = count_cells(row, title_is_known);
        size_t filled = count_cells(row, is_filled);
        size_t numbers = count_cells(row, cell_is_number);
        bool titles_numbered_columns =
            i == 0 && numbers > 1 && is_one_of(row->cells[0], "name benchmark");
        if (numbers > 0 && !titles_numbered_columns) {
            if (best >= MIN(2, filled))
                break;
            after_numbers = true;
        } else if (filled + 2 * known >= MAX(best, 1) && (!after_numbers || known > 1) &&
                   !(header >= 0 && is_units_row(row) && filled <= best)) {
            best = filled + 2 * known;
            header = (int)i;
        }
    }
    return header;
}

void take_heading(Builder *builder, const char *text)
{
    const char *colon = strchr(text, ':');
    g_autofree char *label = g_strchomp(g_ascii_strdown(text, colon ? colon - text : 0));
    const char *key = strrchr(label, ' ') ? strrchr(label, ' ') + 1 : label;
    if (colon && (fact_describes_machine(key) || g_str_equal(key, "commit"))) {
        g_autofree char *value = g_strstrip(g_strdup(colon + 1));
        builder_set_fact(builder, key, value);
    }
}

static void make_up_titles(Grid *grid)
{
    const CsvRow *first = grid_row(grid, 0);
    const char **titles = new_cells(grid, first->count);
    bool one_number = first->count == 1 || count_cells(first, cell_is_number) == 1;
    for (size_t i = 0; i < first->count; i++) {
        g_autofree char *title = g_strdup_printf("column%zu", i + 1);
        if (one_number && (first->count == 1 || cell_is_number(first->cells[i])))
            titles[i] = "value";
        else if (i > 0 && text_is_unit(first->cells[i]))
            titles[i] = "unit";
        else
            titles[i] = g_string_chunk_insert(grid->texts, title);
    }
    grid->titles = (CsvRow){.cells = titles, .count = first->count};
}

static void add_units_to_titles(Grid *grid, const CsvRow *units)
{
    const char **titles = new_cells(grid, grid->titles.count);
    for (size_t i = 0; i < grid->titles.count; i++) {
        g_autofree char *unit = g_strstrip(g_strdelimit(g_strdup(row_cell(units, i)), "()[]", ' '));
        g_auto(Title) known = title_parse(grid->titles.cells[i]);
        g_autofree char *title = g_strdup_printf("%s (%s)", grid->titles.cells[i], unit);
        titles[i] = text_is_unit(unit) && !known.unit ? g_string_chunk_insert(grid->texts, title)
                                                      : grid->titles.cells[i];
    }
    grid->titles.cells = titles;
}

bool grid_repeats_titles(const Grid *grid, const CsvRow *row)
{
    for (size_t i = 0; i < grid->titles.count; i++)
        if (!g_str_equal(row_cell(row, i), grid->titles.cells[i]))
            return false;
    return true;
}

static double number_in(const Grid *grid, size_t row, size_t column)
{
    const char *cell = row_cell(grid_row(grid, row), column);
    CellNumber number;
    bool comma_last = strrchr(cell, ',') && !strchr(strrchr(cell, ','), '.');
    return cell_number_parse(cell, comma_last ? ',' : '.', &number) ? number.value : NAN;
}

/* A benchmark may be called "total" or "sum", so the numbers must bear the label out. */
static bool sums_up(const Grid *grid, size_t last, size_t data_rows, const char *label)
{
    double divisor =
        is_one_of(label, "average average: avg avg: mean mean:") ? (double)data_rows : 1;
    const CsvRow *row = grid_row(grid, last);
    for (size_t column = 0; column < row->count; column++) {
        double value = number_in(grid, last, column);
        double sum = 0;
        for (size_t i = 0; !isnan(value) && i < data_rows; i++)
            sum += isnan(number_in(grid, i, column)) ? 0 : number_in(grid, i, column);
        bool is_last_number = !isnan(value) && !cell_is_number(row_cell(row, column + 1));
        if (is_last_number && fabs(sum / divisor / value - 1) < 1e-3)
            return true;
    }
    return false;
}

const char *summary_label(const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++) {
        g_autofree char *label = g_strchomp(g_strdelimit(g_strdup(row->cells[i]), ":", ' '));
        if (is_one_of(g_strdelimit(label, " ", '_'),
                      "total totals grand_total sum average avg mean median min max stdev stddev"))
            return row->cells[i];
    }
    return NULL;
}

/* A label that recurs is the name of a benchmark. */
static bool is_summary_row(const Grid *grid, size_t row)
{
    const char *label = summary_label(grid_row(grid, row));
    for (size_t i = 0; label && i < row; i++)
        for (size_t column = 0; column < grid_row(grid, i)->count; column++)
            if (g_str_equal(label, grid_row(grid, i)->cells[column]))
                return false;
    return label;
}

static void drop_totals(Grid *grid, Builder *builder)
{
    guint data_rows = grid->rows->len;
    while (data_rows > 0 && is_summary_row(grid, data_rows - 1))
        data_rows--;
    for (guint i = data_rows; data_rows > 1 && i < grid->rows->len; i++) {
        const CsvRow *row = grid_row(grid, i);
        bool among_numbers =
            summary_label(row) == row->cells[0] && cell_is_number(grid_row(grid, 0)->cells[0]);
        if (among_numbers || sums_up(grid, i, data_rows, summary_label(row))) {
            builder_note(builder, "%s:%zu: '%s' sums up the rows above, and is left out.",
                         grid->file, row->line, summary_label(row));
            g_array_set_size(grid->rows, data_rows);
        }
    }
}

static bool is_heading_of_block(const Grid *grid, guint row)
{
    const CsvRow *heading = grid_row(grid, row);
    return row + 1 < grid->rows->len && grid_repeats_titles(grid, grid_row(grid, row + 1)) &&
           count_cells(heading, is_filled) == 1 && is_filled(heading->cells[0]) &&
           !cell_is_number(heading->cells[0]);
}

static void append_cell(Grid *grid, CsvRow *row, size_t column, const char *text)
{
    const char **cells = new_cells(grid, MAX(row->count, column) + 1);
    for (size_t from = 0, to = 0; to <= MAX(row->count, column); to++)
        cells[to] = to == column ? text : row_cell(row, from++);
    row->count = MAX(row->count, column) + 1;
    row->cells = cells;
}

/* Tables one below another, each under a heading: as in aligned text, that is a last column. */
static void take_sections(Grid *grid, const char *section)
{
    guint first = 0;
    while (first < grid->rows->len && !is_heading_of_block(grid, first))
        first++;
    if (first == grid->rows->len)
        return;
    guint kept = 0;
    for (guint i = 0; i < grid->rows->len; i++) {
        CsvRow row = *grid_row(grid, i);
        if (is_heading_of_block(grid, i)) {
            section = row.cells[0];
        } else if (!grid_repeats_titles(grid, &row)) {
            append_cell(grid, &row, grid->titles.count, section);
            g_array_index(grid->rows, CsvRow, kept++) = row;
        }
    }
    g_array_set_size(grid->rows, kept);
    append_cell(grid, &grid->titles, grid->titles.count, "section");
}

/* A spreadsheet saves merged cells, and pandas an index, with the name in the first row only. */
static void fill_merged_names(Grid *grid, Builder *builder)
{
    g_auto(Title) title = title_parse(row_cell(&grid->titles, 0));
    if (title.hint != HINT_NAME && !is_one_of(title.key, "model arch"))
        return;
    bool is_merged = false; /* a last row alone with no name is more likely a total */
    for (guint i = 1; i < grid->rows->len; i++) {
        const char **cells = (const char **)grid_row(grid, i)->cells;
        const char *above = grid_row(grid, i - 1)->cells[0];
        if (!*cells[0] && *above && (is_merged || i + 1 < grid->rows->len)) {
            cells[0] = above;
            is_merged = grid->respelt = true;
        }
    }
    if (is_merged)
        builder_note(builder, "An empty cell under '%s' is taken to repeat the one above.",
                     grid->titles.cells[0]);
}

static bool is_code_fence(const CsvRow *row)
{
    return g_str_has_prefix(row->cells[0], "```");
}

static void drop_rows_without_data(Grid *grid)
{
    guint kept = 0;
    for (guint i = 0; i < grid->rows->len; i++) {
        const CsvRow *row = grid_row(grid, i);
        if (!is_code_fence(row) && !(grid->titles.line && grid_repeats_titles(grid, row)))
            g_array_index(grid->rows, CsvRow, kept++) = *row;
    }
    g_array_set_size(grid->rows, kept);
}

void grid_frame(Grid *grid, Builder *builder)
{
    drop_rows_without_data(grid);
    if (grid->rows->len == 0)
        return;
    int header = find_header(grid);
    if (header < 0) {
        make_up_titles(grid);
    } else {
        for (int i = 0; i < header; i++)
            take_heading(builder, grid_row(grid, i)->cells[0]);
        grid->titles = *grid_row(grid, header);
        const char *section = header > 0 ? grid_row(grid, header - 1)->cells[0] : "";
        g_array_remove_range(grid->rows, 0, header + 1);
        take_sections(grid, section);
        drop_rows_without_data(grid);
    }
    if (header >= 0 && grid->rows->len > 0 && is_units_row(grid_row(grid, 0))) {
        add_units_to_titles(grid, grid_row(grid, 0));
        g_array_remove_index(grid->rows, 0);
    }
    drop_totals(grid, builder);
    fill_merged_names(grid, builder);
}

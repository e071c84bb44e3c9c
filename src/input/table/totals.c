#include "input/table/totals.h"

#include "base/parse.h"
#include "input/table/number.h"
#include "input/table/title.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTES = 5 };

typedef enum { SUMMARY_SUM, SUMMARY_MEAN, SUMMARY_GEOMETRIC_MEAN } Summary;

static bool is_subtotal_label(const char *cell)
{
    const char *space = strrchr(cell, ' ');
    return is_one_of(space ? space + 1 : cell, space ? "total subtotal average" : "subtotal");
}

bool is_summary_label(const char *cell)
{
    static const char labels[] = " total totals grandtotal sum overall average avg mean geomean "
                                 "geometricmean median min max std stdev stddev standarddeviation ";
    if (!starts_like_summary_label(cell))
        return false;
    char word[24] = " ";
    for (size_t length = 1; *cell && length + 2 < sizeof word; cell++)
        if (*cell != ' ' && *cell != '_' && *cell != '.' && *cell != ':')
            word[length++] = g_ascii_tolower(*cell);
    word[strlen(word)] = ' ';
    return strstr(labels, word);
}

const char *summary_label(const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (is_summary_label(row->cells[i]))
            return row->cells[i];
    return NULL;
}

void note_total(const Grid *grid, const CsvRow *row, Builder *builder)
{
    const char *label = is_subtotal_label(row->cells[0]) ? row->cells[0] : summary_label(row);
    if (label)
        builder_note(builder, "%s:%zu: '%s' sums up the rows above, and is left out.", grid->file,
                     row->line, label);
    else
        builder_note(builder, "%s:%zu: this row sums up those above, and is left out.", grid->file,
                     row->line);
}

/* Half the last printed place, as a share of the number. */
static double rounding_of(const char *cell)
{
    g_autofree char *digits = g_strndup(cell, strspn(cell, "0123456789.,"));
    return cell_last_place(cell) / 2 / cell_value(digits);
}

/* By what share of it the cell misses the summary of `count` rows. */
static double misfit(const char *cell, const CsvRow *rows, size_t count, size_t column,
                     Summary summary)
{
    double stated = cell_value(cell);
    double sum = 0;
    double values = 0;
    for (size_t i = 0; i < count && !isnan(stated); i++) {
        double value = cell_value(row_cell(&rows[i], column));
        sum += isnan(value) ? 0 : summary == SUMMARY_GEOMETRIC_MEAN ? log(value) : value;
        values += !isnan(value);
        if (summary == SUMMARY_SUM && sum > 2 * stated)
            break;
    }
    double found = summary == SUMMARY_SUM    ? sum
                   : summary == SUMMARY_MEAN ? sum / values
                                             : exp(sum / values);
    return values > 1 ? fabs(found / stated - 1) : NAN;
}

static bool bears_out(const char *label, const CsvRow *row, const CsvRow *rows, size_t count)
{
    g_autofree char *word = g_ascii_strdown(label, -1);
    if (g_str_equal(word, "grand total")) /* as a pivot table calls its averages too */
        return true;
    Summary summary = strstr(word, "geo")                            ? SUMMARY_GEOMETRIC_MEAN
                      : strstr(word, "total") || strstr(word, "sum") ? SUMMARY_SUM
                                                                     : SUMMARY_MEAN;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        bool is_last_number = !cell_is_number(row_cell(row, i + 1));
        if (is_last_number &&
            misfit(cell, rows, count, i, summary) <= CLAMP(rounding_of(cell), 0.001, 0.02))
            return true;
    }
    return false;
}

/* A row that names no benchmark would be pooled. It goes if it is the sum, to its last digit. */
static bool is_exact_sum(const CsvRow *row, const CsvRow *rows, size_t count)
{
    bool is_no_chance = !cell_is_number(row->cells[0]) && *rows[0].cells[0];
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (*cell && !cell_is_number(cell) && !cell_is_number(row_cell(rows, i)))
            return false;
        if (!cell_is_number(cell))
            continue;
        if (!(misfit(cell, rows, count, i, SUMMARY_SUM) < rounding_of(cell)))
            return false;
        is_no_chance |= count > 2 && rounding_of(cell) < 0.005;
    }
    return is_no_chance && row_count_cells(row, cell_is_number) > 0;
}

/* A label that recurs is the name of a benchmark. */
static bool has_new_label(const Grid *grid, size_t row)
{
    const char *label = summary_label(grid_row(grid, row));
    for (size_t i = 0; label && i < row; i++)
        for (size_t column = 0; column < grid_row(grid, i)->count; column++)
            if (g_str_equal(label, grid_row(grid, i)->cells[column]))
                return false;
    return label;
}

static void drop_last_rows(Grid *grid, Builder *builder)
{
    const CsvRow *rows = grid_row(grid, 0);
    guint count = grid->rows->len;
    while (count > 0 && has_new_label(grid, count - 1))
        count--;
    for (guint i = count; count > 1 && i < grid->rows->len; i++) {
        if (bears_out(summary_label(&rows[i]), &rows[i], rows, count)) {
            note_total(grid, &rows[i], builder);
            g_array_set_size(grid->rows, count);
            return;
        }
    }
    count = grid->rows->len - 1;
    if (count > 1 && is_exact_sum(&rows[count], rows, count)) {
        note_total(grid, &rows[count], builder);
        g_array_set_size(grid->rows, count);
    }
}

/* The first column, or one that numbers runs, if it starts with a number; else -1. */
static int numbering_column(const Grid *grid)
{
    for (size_t i = 0; i < grid->titles.count; i++) {
        g_auto(Title) title = title_parse(grid->titles.cells[i]);
        if ((title.hint == HINT_RUN || title.hint == HINT_INDEX) &&
            strpbrk(grid_cell(grid, 0, i), "0123456789") && *title.key)
            return (int)i;
    }
    return cell_is_number(grid_cell(grid, 0, 0)) ? 0 : -1;
}

/* A "max" on its own may be a number of threads. In a footer, any word is a summary. */
static bool interrupts_numbers(const Grid *grid, guint row, size_t column, bool after_summary)
{
    const char *cell = grid_cell(grid, row, column);
    if (!g_ascii_isalpha(*cell) || strpbrk(cell, "0123456789") || cell_is_blank(cell))
        return false;
    if (!after_summary && is_one_of(cell, "min max"))
        return row + 1 < grid->rows->len && is_summary_label(grid_cell(grid, row + 1, column));
    return is_summary_label(cell) ||
           (after_summary && !cell_is_number(grid_cell(grid, grid->rows->len - 1, column)));
}

void drop_totals(Grid *grid, Builder *builder)
{
    int numbering = numbering_column(grid);
    guint kept = 0;
    guint block = 0; /* where the rows since the last one dropped begin */
    for (guint i = 0; i < grid->rows->len; i++) {
        const CsvRow *row = grid_row(grid, i);
        bool is_total =
            (numbering >= 0 && interrupts_numbers(grid, i, numbering, block && block == kept)) ||
            (is_subtotal_label(row->cells[0]) && kept - block < 1000 &&
             bears_out(row->cells[0], row, grid_row(grid, block), kept - block));
        if (is_total) {
            if (i - kept < MOST_NOTES)
                note_total(grid, row, builder);
            block = kept;
        } else {
            g_array_index(grid->rows, CsvRow, kept++) = *row;
        }
    }
    guint before = grid->rows->len;
    g_array_set_size(grid->rows, kept);
    if (kept > 0)
        drop_last_rows(grid, builder);
    grid->must_be_held |= grid->rows->len < before;
}

#include "input/table/totals.h"

#include "base/parse.h"
#include "input/table/number.h"
#include "input/table/title.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTES = 5 };

typedef enum { SUMMARY_SUM, SUMMARY_MEAN, SUMMARY_GEOMETRIC_MEAN, SUMMARY_UNCHECKED } Summary;

static Summary summary_called(const char *label)
{
    g_autofree char *word = g_ascii_strdown(label, -1);
    if (strstr(word, "geo"))
        return SUMMARY_GEOMETRIC_MEAN;
    if (strstr(word, "total") || strstr(word, "sum"))
        return SUMMARY_SUM;
    bool is_mean = strstr(word, "av") || strstr(word, "mean") || strstr(word, "overall");
    return is_mean ? SUMMARY_MEAN : SUMMARY_UNCHECKED;
}

/* What a pivot table calls its sums and its averages alike. */
static bool is_grand_total(const char *label)
{
    return g_ascii_strcasecmp(label, "grand total") == 0;
}

bool is_subtotal_label(const char *cell)
{
    const char *space = strrchr(cell, ' ');
    return is_one_of(space ? space + 1 : cell, space ? "total subtotal average" : "subtotal");
}

/* A quick look at two letters, which settles most cells. */
static bool starts_like_summary_label(const char *cell)
{
    static const char second_letters[128][4] = {
        ['a'] = "v", ['g'] = "er", ['m'] = "aei", ['o'] = "v", ['s'] = "tu", ['t'] = "o"};
    const int lower_case = 0x20;
    const char *fitting = second_letters[(cell[0] | lower_case) & 127];
    if (!*fitting)
        return false;
    int second = cell[1] | lower_case;
    return second == fitting[0] || second == fitting[1] || second == fitting[2];
}

bool is_summary_label(const char *cell)
{
    if (!starts_like_summary_label(cell))
        return false;
    char word[24] = "";
    for (size_t length = 0; *cell && length + 1 < sizeof word; cell++) {
        if (g_ascii_isalpha(*cell))
            word[length++] = *cell;
        else if (*cell != ' ' && *cell != '_' && *cell != '.' && *cell != ':')
            return false;
    }
    return is_one_of(word, "total totals grandtotal sum overall average avg mean geomean "
                           "geometricmean median min max std stdev stddev standarddeviation");
}

const char *summary_label(const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (is_summary_label(row->cells[i]))
            return row->cells[i];
    return NULL;
}

static void note_total(const Grid *grid, const CsvRow *row, Builder *builder)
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

/* The rounding errors of the rows add up in their sum. */
static double tolerance(const char *cell, Summary summary, size_t count)
{
    return summary == SUMMARY_SUM ? CLAMP(2 * sqrt((double)count) * rounding_of(cell), 0.001, 0.05)
                                  : CLAMP(rounding_of(cell), 0.001, 0.02);
}

/* A size that is the same in every row is its own mean, and proves nothing. */
static bool is_setting(const char *cell, const CsvRow *rows, size_t count, size_t column)
{
    for (size_t i = 0; i < count; i++)
        if (!g_str_equal(row_cell(&rows[i], column), cell))
            return false;
    return cell_is_number(cell) && !cell_is_fraction(cell);
}

/* By the last of each stretch of numbers, since settings come first. */
static bool bears_out(const char *label, const CsvRow *row, const CsvRow *rows, size_t count)
{
    Summary summary = summary_called(label);
    bool is_last = true;
    for (size_t i = row->count; summary != SUMMARY_UNCHECKED && i-- > 0;) {
        const char *cell = row->cells[i];
        if (is_setting(cell, rows, count, i))
            continue;
        if (is_last && misfit(cell, rows, count, i, summary) <= tolerance(cell, summary, count))
            return true;
        is_last = !cell_is_number(cell);
    }
    return is_grand_total(label);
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

/* The row that shows those from `first` on to be a footer, or NULL. Beside a "sum" that is no
 * sum, a "mean" is another reduction, whose time fits by chance. */
static const CsvRow *proof_of_footer(const Grid *grid, guint first)
{
    const CsvRow *proof = NULL;
    for (guint i = first; first > 1 && i < grid->rows->len; i++) {
        const CsvRow *row = grid_row(grid, i);
        const char *label = summary_label(row);
        if (bears_out(label, row, grid_row(grid, 0), first))
            proof = proof ? proof : row;
        else if (is_one_of(label, "sum"))
            return NULL;
    }
    return proof;
}

static void drop_last_rows(Grid *grid, Builder *builder)
{
    const CsvRow *rows = grid_row(grid, 0);
    guint count = grid->rows->len;
    while (count > 0 && has_new_label(grid, count - 1))
        count--;
    const CsvRow *proof = proof_of_footer(grid, count);
    if (proof) {
        note_total(grid, proof, builder);
        g_array_set_size(grid->rows, count);
        return;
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
        const char *cell = grid_cell(grid, 0, i);
        if (title.hint == HINT_RUN ? strpbrk(cell, "0123456789") != NULL
                                   : title.hint == HINT_INDEX && *title.key && cell_is_number(cell))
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

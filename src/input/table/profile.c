#include "input/table/layout.h"

#include "base/parse.h"
#include "input/table/number.h"

#include <math.h>
#include <string.h>

/* What a person would choose as a setting: 3, 50, 250, 1024, 768, 0.01. */
static bool is_round(double value)
{
    if (!(value > 0) || isinf(value))
        return value == 0;
    int exponent;
    double binary = frexp(value, &exponent) * 8;
    double decimal = value / pow(10, floor(log10(value))) * 2;
    return (value >= 1 && binary == floor(binary)) || fabs(decimal - round(decimal)) < 1e-9;
}

static void profile_cell(Column *column, const CsvRow *row, const char *cell)
{
    CellNumber number;
    CellNumber with_comma;
    bool point = cell_number_parse(cell, '.', &number);
    bool has_mark = strpbrk(cell, ".,");
    bool could_differ = has_mark && (!column->mark || !point);
    bool comma = could_differ && cell_number_parse(cell, ',', &with_comma);
    if (!point && !comma)
        return;
    if (has_mark && !column->mark && point != comma)
        column->mark = point ? '.' : ',';
    if (point && comma && !column->unclear && strchr(cell, ','))
        column->unclear = row;
    if (!point)
        number = with_comma;
    column->numbers++;
    column->has_units |= *number.unit != '\0';
    column->fractions += number.value != floor(number.value);
    /* One odd number settles it, and spares the logarithms. */
    column->round_numbers += column->round_numbers + 1 == column->numbers && is_round(number.value);
}

void profile_column(const Layout *layout, Column *column)
{
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        column->varies = column->varies || !g_str_equal(cell, column_cell(layout, column, 0));
        if (cell_is_blank(cell))
            continue;
        column->filled++;
        if (strchr("0123456789+-.,", *cell))
            profile_cell(column, grid_row(layout->grid, row), cell);
    }
}

/* Semicolons come with decimal commas, so there 1.234 beside 987 may well be a thousand. */
static const CsvRow *find_unclear_point(const Layout *layout, const Column *column)
{
    const CsvRow *pointed = NULL;
    bool has_hundreds = false;
    for (guint row = 0; layout->grid->delimiter == ';' && row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        if (strchr(cell, '.'))
            pointed = pointed ? pointed : grid_row(layout->grid, row);
        else
            has_hundreds |= strspn(cell, "0123456789") == 3;
    }
    return has_hundreds ? pointed : NULL;
}

bool settle_decimal_mark(const Layout *layout, Column *column, GError **error)
{
    /* In the files that we write 1.234 is never a thousand, whatever it is in the other input. */
    if (layout->options->decimal && (!layout->is_ours || column->unclear))
        column->mark = is_one_of(layout->options->decimal, "comma") ? ',' : '.';
    FOR_EACH_COLUMN (other, layout)
        if (!column->mark && other->mark && column_is_numeric(other) &&
            other->title.hint != HINT_CONTEXT)
            column->mark = other->mark;
    if (!column->mark && !column->unclear)
        column->unclear = find_unclear_point(layout, column);
    if (column->mark || !column->unclear)
        return true;
    fail(
        error,
        "'%s' could have a decimal mark or a thousands separator; say --decimal comma or --decimal "
        "point",
        row_cell(column->unclear, column->index));
    return fail_at(error, layout->grid->file, column->unclear->line);
}

double column_number(const Layout *layout, const Column *column, size_t row)
{
    CellNumber number;
    char mark = column->mark == ',' ? ',' : '.';
    return cell_number_parse(column_cell(layout, column, row), mark, &number) ? number.value : NAN;
}

bool column_is_numeric(const Column *column)
{
    return column->numbers > 0 && 2 * column->numbers >= column->filled;
}

bool column_is_round(const Column *column)
{
    return column->round_numbers == column->numbers;
}

size_t label_stem_length(const char *cell)
{
    size_t length = strlen(cell);
    size_t end = length;
    while (end > 0 && g_ascii_isdigit(cell[end - 1]))
        end--;
    if (end == length)
        return length;
    end -= end > 0 && strchr("_- ", cell[end - 1]);
    size_t start = end;
    while (start > 0 && g_ascii_isalpha(cell[start - 1]))
        start--;
    g_autofree char *word = g_strndup(cell + start, end - start);
    return is_one_of(word, "r run rep trial") ? start - (start > 0) : length;
}

typedef struct {
    size_t rows, measured;
    const char *first;
    double last;
    double sum, squares; /* of the measurement's logarithm */
} Group;

static Group *group_of(const Layout *layout, const Column *judged, size_t row, GHashTable *groups)
{
    g_autoptr(GString) key = g_string_new(NULL);
    FOR_EACH_COLUMN (column, layout) {
        bool divides = column->use == USE_NAME || column->use == USE_PARAMETER ||
                       column == layout->roles[ROLE_METRIC] || column == layout->roles[ROLE_UNIT] ||
                       column == layout->roles[ROLE_JOB] || column == layout->roles[ROLE_COMMIT];
        if (divides && column != judged)
            g_string_append_c(g_string_append(key, column_cell(layout, column, row)), '\n');
    }
    Group *group = g_hash_table_lookup(groups, key->str);
    if (!group)
        g_hash_table_insert(groups, g_strdup(key->str), group = g_new0(Group, 1));
    return group;
}

static void judge_groups(GHashTable *groups, Behaviour *behaviour)
{
    /* Repeats of one benchmark seldom scatter by more than this. */
    const double most_scatter = 0.25;
    double squares = 0;
    double freedom = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, groups);
    for (Group *group; g_hash_table_iter_next(&iterator, NULL, (void **)&group);) {
        behaviour->largest = MAX(behaviour->largest, group->rows);
        if (group->measured > 1) {
            squares += group->squares - group->sum * group->sum / (double)group->measured;
            freedom += (double)group->measured - 1;
        }
    }
    behaviour->alike = squares <= most_scatter * most_scatter * freedom;
}

static bool is_balanced(GHashTable *tallies)
{
    g_autoptr(GList) counts = g_hash_table_get_values(tallies);
    for (const GList *count = counts; count; count = count->next)
        if (count->data != counts->data || GPOINTER_TO_UINT(count->data) < 2)
            return false;
    return true;
}

Behaviour behaviour_of(const Layout *layout, const Column *column)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
    const Column *measure = layout->values->len ? layout->values->pdata[0] : NULL;
    Behaviour behaviour = {.counts = true, .rises = true};
    bool counts_rows = true;
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        size_t stem = label_stem_length(cell);
        double number = column_is_numeric(column) ? column_number(layout, column, row) : NAN;
        Group *group = group_of(layout, column, row, groups);
        if (group->rows++ == 0) {
            group->first = cell;
            behaviour.counts &= number == 0 || number == 1;
        } else {
            behaviour.differs |= column == layout->label
                                     ? strncmp(cell, group->first, stem + 1) != 0 && stem
                                     : !g_str_equal(cell, group->first);
            behaviour.counts &= number == group->last + 1 || (group->last > 2 && number <= 1);
            behaviour.rises &= number >= group->last;
        }
        group->last = number;
        counts_rows =
            counts_rows && number == column_number(layout, column, 0) + row && number <= row + 1;
        guint tally = GPOINTER_TO_UINT(g_hash_table_lookup(tallies, cell));
        g_hash_table_insert(tallies, (char *)cell, GUINT_TO_POINTER(tally + 1));

        double logarithm = measure ? log(column_number(layout, measure, row)) : NAN;
        if (isfinite(logarithm)) {
            group->measured++;
            group->sum += logarithm;
            group->squares += logarithm * logarithm;
        }
    }
    judge_groups(groups, &behaviour);
    behaviour.counts |= counts_rows;
    behaviour.balanced = is_balanced(tallies);
    return behaviour;
}

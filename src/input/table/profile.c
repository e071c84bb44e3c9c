#include "input/table/layout.h"

#include "base/parse.h"
#include "input/table/number.h"
#include "model/name.h"

#include <math.h>
#include <string.h>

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
    if (*number.unit && !column->has_units && !column->title.unit)
        column->quantity = unit_parse(number.unit).quantity;
    column->has_units |= *number.unit != '\0';
    column->clocks += number.is_clock;
    column->short_numbers += number.is_short;
    column->fractions += number.value != floor(number.value);
    /* One odd number settles it, and spares the logarithms. */
    column->round_numbers +=
        column->round_numbers + 1 == column->numbers && number_is_round(number.value);
}

static void profile_column(const Layout *layout, Column *column)
{
    if (column->title.unit)
        column->quantity = unit_parse(column->title.unit).quantity;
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

/* Whether a column called just "time" says when each row was taken. */
static bool tells_the_time(const Layout *layout, const Column *column)
{
    guint rows = layout->grid->rows->len;
    double first = column_number(layout, column, 0);
    double step = rows > 2 ? column_number(layout, column, 1) - first : NAN;
    return first >= 3600 || (step > 0 && column_number(layout, column, 2) == first + 2 * step);
}

/* A time of day is no duration, and the 7B of a model or the 4K of a film no measurement. */
static bool only_looks_numeric(const Layout *layout, const Column *column, bool is_alone)
{
    const Title *title = &column->title;
    if (title->unit || title->statistic != STATISTIC_NONE || title->ordinal >= 0)
        return false;
    if (column->clocks == 0)
        return column->short_numbers > 0 && !is_alone && title->hint != HINT_MEASURE;
    if (title->hint == HINT_DATE || name_has_word(title->key, "start started end ended finished"))
        return true;
    if (is_alone || name_has_word(title->key, "duration elapsed runtime wall took real"))
        return false;
    return title->hint != HINT_MEASURE ||
           (is_one_of(title->key, "time local_time utc_time time_utc current_time time_of_day") &&
            tells_the_time(layout, column));
}

void profile_columns(const Layout *layout)
{
    size_t measurable = 0;
    FOR_EACH_COLUMN (column, layout) {
        profile_column(layout, column);
        Hint hint = column->title.hint;
        measurable += column_is_numeric(column) && (hint == HINT_NONE || hint == HINT_MEASURE);
    }
    FOR_EACH_COLUMN (column, layout) {
        Hint hint = column->title.hint;
        bool is_alone = measurable == 1 && (hint == HINT_NONE || hint == HINT_MEASURE);
        if (only_looks_numeric(layout, column, is_alone)) {
            column->numbers = column->fractions = column->round_numbers = 0;
            column->has_units = false;
        }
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

/* A benchmark or a run may be called "0,5" in any locale. */
static bool proves_decimal_mark(const Layout *layout, const Column *column)
{
    if (!column->mark || !column_is_numeric(column))
        return false;
    if (layout->is_ours)
        return column->use == USE_VALUE || column->title.statistic == STATISTIC_DEVIATION;
    return column->title.hint != HINT_CONTEXT && column->title.hint != HINT_NAME;
}

/* GPUs "0,1" are a list. That must not make a thousand of the 1.175 beside it. */
static bool may_be_a_list(const Layout *layout, const Column *column)
{
    return column->mark == ',' && column->use != USE_VALUE && layout->grid->delimiter != ';';
}

bool settle_decimal_mark(const Layout *layout, Column *column, GError **error)
{
    /* In the files that we write 1.234 is never a thousand, whatever it is in the other input. */
    if (layout->options->decimal && (!layout->is_ours || column->unclear))
        column->mark = is_one_of(layout->options->decimal, "comma") ? ',' : '.';
    FOR_EACH_COLUMN (other, layout)
        if (!column->mark && proves_decimal_mark(layout, other) &&
            (column->unclear || !may_be_a_list(layout, other)))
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
    char mark = column_mark(column);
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

bool column_divides_series(const Layout *layout, const Column *column)
{
    return column->use == USE_NAME || column->use == USE_PARAMETER ||
           column == layout->roles[ROLE_METRIC] || column == layout->roles[ROLE_UNIT] ||
           column == layout->roles[ROLE_JOB] || column == layout->roles[ROLE_COMMIT];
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

char *series_cells(const Layout *layout, const CsvRow *row, const Column *except)
{
    GString *cells = g_string_new(NULL);
    FOR_EACH_COLUMN (column, layout)
        if (column != except && column_divides_series(layout, column))
            g_string_append_c(g_string_append(cells, cell_of(row, column)), '\n');
    return g_string_free(cells, FALSE);
}

static Group *group_of(const Layout *layout, const Column *judged, size_t row, GHashTable *groups)
{
    g_autofree char *key = series_cells(layout, grid_row(layout->grid, row), judged);
    Group *group = g_hash_table_lookup(groups, key);
    if (!group)
        g_hash_table_insert(groups, g_steal_pointer(&key), group = g_new0(Group, 1));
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

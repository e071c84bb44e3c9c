/* Which of the remaining columns tell benchmarks apart, and which only number or describe rows. */
#include "input/table/layout.h"

#include "base/parse.h"
#include "input/table/number.h"

#include <string.h>

static bool has_name(const Layout *layout)
{
    FOR_EACH_COLUMN (column, layout)
        if (column->use == USE_NAME)
            return true;
    return false;
}

bool is_run_label(const char *cell)
{
    return cell[label_stem_length(cell)];
}

/* A hash, a UUID, a date or a time of day. */
static bool is_stamp(const char *cell)
{
    gint64 time;
    size_t length = strlen(cell);
    return (length >= 7 && strspn(cell, "0123456789abcdef-:") == length &&
            strpbrk(cell, "0123456789")) ||
           date_parse_in_order(cell, DATE_DAY_FIRST, &time);
}

/* Runs are numbered in a row, whereas blur_r1, blur_r3 and blur_r5 are radii. */
static bool ends_in_0_or_2(const char *cell)
{
    return g_str_has_suffix(cell, "0") || g_str_has_suffix(cell, "2");
}

static void find_label(Layout *layout)
{
    FOR_EACH_COLUMN (column, layout) {
        bool is_run = column == layout->roles[ROLE_RUN];
        if (layout->label || column_is_numeric(column) ||
            g_str_equal(column->title.key, "benchmark") ||
            (is_run ? layout->names->len || layout->is_ours
                    : column->use != USE_UNDECIDED || layout->roles[ROLE_RUN]))
            continue;
        size_t labels = grid_count_cells(layout->grid, column->index, is_run_label);
        bool has_second =
            labels && grid_count_cells(layout->grid, column->index, ends_in_0_or_2) > 0;
        if (2 * labels > column->filled &&
            (has_second || is_run || is_one_of(column->title.key, "label tag"))) {
            layout->label = layout->roles[ROLE_RUN] = column;
            column->use = USE_ROLE;
            layout->by_titles = false;
        }
    }
}

bool is_yes_or_no(const char *cell)
{
    return is_one_of(cell, "true false yes no ok pass passed fail failed 1 0");
}

static bool is_exit_status(const Column *column)
{
    return is_one_of(column->title.key, "exit exit_code exitcode exit_status return_code "
                                        "returncode rc");
}

bool says_failed(const Column *success, const char *cell)
{
    if (!is_exit_status(success))
        return is_one_of(cell, "false no fail failed 0");
    return cell_is_filled(cell) && cell_value(cell) != 0 && !is_one_of(cell, "ok success");
}

/* An untitled column after an empty one is a sum or a remark beside the table. */
static bool is_in_margin(const Layout *layout, const Column *column)
{
    bool after_titles = false;
    bool after_gap = false;
    for (const Column *other = layout->columns; other < column; other++) {
        after_gap = !*other->text && (after_gap || (after_titles && other->filled == 0));
        after_titles |= *other->text != '\0';
    }
    return after_gap && !*column->text;
}

/* pandas writes an index of sizes with no title, just as it does a count of rows. */
static bool is_index_of_settings(const Layout *layout, const Column *column)
{
    if (*column->text || !column_is_numeric(column) || !column_is_round(column))
        return false;
    Behaviour behaviour = behaviour_of(layout, column);
    return behaviour.differs && !behaviour.counts && !behaviour.alike;
}

static Use use_by_title(const Layout *layout, const Column *column)
{
    Hint hint = column->title.hint;
    if ((column->filled == 0 && hint != HINT_NAME) || is_in_margin(layout, column))
        return USE_NOTHING;
    if (is_exit_status(column) && column_is_numeric(column))
        return USE_SUCCESS;
    bool is_outcome = is_one_of(column->title.key, "result outcome") && column->numbers == 0;
    if ((is_outcome || is_one_of(column->title.key, "success ok passed correct valid verified")) &&
        grid_count_cells(layout->grid, column->index, is_yes_or_no) == column->filled)
        return USE_SUCCESS;
    if (hint == HINT_NAME)
        return USE_NAME;
    if (hint == HINT_SETTING && column != layout->roles[ROLE_N])
        return USE_PARAMETER;
    if ((hint == HINT_INDEX || hint == HINT_RUN) && column_is_numeric(column) &&
        !is_one_of(column->title.key, "id"))
        return USE_NOTHING;
    return hint == HINT_RUN || hint == HINT_DATE ? USE_NOTHING : USE_UNDECIDED;
}

static Use use_of_text(const Layout *layout, const Column *column)
{
    const Title *title = &column->title;
    if (2 * grid_count_cells(layout->grid, column->index, is_stamp) > column->filled ||
        grid_count_cells(layout->grid, column->index, is_run_label) == column->filled)
        return column->varies || column == layout->section ? USE_NOTHING : USE_FACT;
    if (column == layout->section)
        return behaviour_of(layout, column).differs ? USE_PARAMETER : USE_NOTHING;
    bool is_context = title->hint == HINT_CONTEXT || is_one_of(title->key, "device gpu");
    if (!is_context && !has_name(layout))
        return USE_NAME;
    if (!column->varies)
        return USE_FACT;
    bool is_remark =
        is_one_of(title->key, "note notes remark remarks comment comments message log url status");
    if (!is_remark && behaviour_of(layout, column).differs)
        return USE_PARAMETER;
    return layout->roles[ROLE_JOB] || layout->roles[ROLE_COMMIT] ? USE_FACT : USE_NOTHING;
}

/* USE_UNDECIDED if it could as well be a setting as a count of repeats. */
static Use use_of_numbers(const Layout *layout, const Column *column)
{
    enum { MORE_THAN_ANY_SWEEP = 50 };
    Behaviour behaviour = behaviour_of(layout, column);
    Hint hint = column->title.hint;
    bool round = column_is_round(column);
    if (column == layout->roles[ROLE_N] || hint == HINT_EFFORT) {
        if (behaviour.differs && !behaviour.alike && (round || hint == HINT_SETTING))
            return USE_PARAMETER;
        return column == layout->roles[ROLE_N] ? USE_ROLE : round ? USE_EFFORT : USE_NOTHING;
    }
    if (hint == HINT_MEASURE)
        return USE_NOTHING;
    if (!column->varies)
        return column->fractions && !round ? USE_NOTHING : USE_FACT;
    if (behaviour.counts && behaviour.differs &&
        !(behaviour.largest == 2 && column_number(layout, column, 0) == 0 && !hint))
        return behaviour.alike || hint == HINT_INDEX || behaviour.largest > MORE_THAN_ANY_SWEEP
                   ? USE_NOTHING
                   : USE_UNDECIDED;
    if (!behaviour.differs)
        return USE_NOTHING;
    if (behaviour.balanced || hint == HINT_CONTEXT ||
        (round && (behaviour.rises || !behaviour.alike)))
        return USE_PARAMETER;
    if (column->fractions && behaviour.rises && !behaviour.alike && behaviour.largest > 2 &&
        behaviour.largest <= MORE_THAN_ANY_SWEEP)
        return USE_UNDECIDED;
    if (behaviour.alike || column->fractions || layout->roles[ROLE_SAMPLE] ||
        behaviour.largest > MORE_THAN_ANY_SWEEP)
        return USE_NOTHING;
    return behaviour.rises ? USE_PARAMETER : USE_UNDECIDED;
}

static bool may_tell_apart(const Layout *layout, const Column *column)
{
    if (column->filled < layout->grid->rows->len || g_str_equal(column->title.key, "status"))
        return false;
    Behaviour behaviour = behaviour_of(layout, column);
    return behaviour.differs && !behaviour.alike;
}

static bool judge_by_cells(Layout *layout, Column *column, GError **error)
{
    layout->by_titles = false;
    bool is_numbered = g_str_equal(column->text, "column_number"); /* by unpivot() */
    bool is_numeric = column_is_numeric(column) && column->numbers == column->filled;
    column->use = is_numeric ? use_of_numbers(layout, column) : use_of_text(layout, column);
    if (column->use == USE_NOTHING && is_numeric && column->title.hint != HINT_INDEX &&
        !is_numbered)
        builder_note(layout->builder, "Column '%s' is left out; --name or --value would use it.",
                     column->text);
    if (column->use == USE_NOTHING && !is_numeric && may_tell_apart(layout, column))
        builder_note(layout->builder,
                     "Rows that differ widely are taken as repeats; if column '%s' tells them "
                     "apart, list it in --name.",
                     column->text);
    if (column->use == USE_PARAMETER && column->title.hint == HINT_CONTEXT)
        builder_note(layout->builder, "Column '%s' varies, so it is part of the names.",
                     column->text);
    if (column->use != USE_UNDECIDED)
        return true;
    if (is_numbered)
        fail(error,
             "the numbers in the header may be a setting or may number repeats: list "
             "'%s' in --name, or give it as --run",
             column->text);
    else
        fail(error,
             "column '%s' may be a setting or may number repeats: list it in --name, or give it as "
             "--run",
             column->text);
    return fail_at_header(layout, error);
}

/* Names do not depend on the order of the columns. */
static int compare_parts(const void *first, const void *second)
{
    const Column *a = *(const Column *const *)first;
    const Column *b = *(const Column *const *)second;
    if (a->use != b->use)
        return a->use == USE_NAME ? -1 : 1;
    int wider = is_one_of(b->title.key, "suite group") - is_one_of(a->title.key, "suite group");
    return wider ? wider : strcmp(a->title.key, b->title.key);
}

bool choose_names(Layout *layout, GError **error)
{
    find_label(layout);
    if (layout->options->name && !layout->is_ours)
        return true;
    FOR_EACH_COLUMN (column, layout) {
        if (column->use != USE_UNDECIDED)
            continue;
        column->use = use_by_title(layout, column);
        layout->by_titles &= column->filled > 0 || !*column->text;
    }
    if (layout->columns->use == USE_NOTHING && is_index_of_settings(layout, layout->columns))
        layout->columns->use = USE_NAME;
    /* Texts first, then likely settings, so that each is judged among the rows they leave. */
    for (int pass = 0; pass < 3; pass++)
        FOR_EACH_COLUMN (column, layout) {
            bool is_setting = column_is_round(column) && !column->title.hint &&
                              column->use == USE_UNDECIDED && !behaviour_of(layout, column).counts;
            int turn = !column_is_numeric(column) ? 0 : is_setting ? 1 : 2;
            if (column->use == USE_UNDECIDED && turn <= pass &&
                !judge_by_cells(layout, column, error))
                return false;
        }
    Column *bytes = layout->roles[ROLE_BYTES];
    if (bytes && !layout->is_ours && behaviour_of(layout, bytes).differs)
        bytes->use = USE_PARAMETER;
    if (layout->label && label_stem_length(column_cell(layout, layout->label, 0)) > 0) {
        bool is_named = false;
        FOR_EACH_COLUMN (column, layout)
            is_named |= column->use == USE_NAME ||
                        (column->use == USE_PARAMETER && !column_is_numeric(column));
        if (!is_named || behaviour_of(layout, layout->label).differs)
            layout->roles[ROLE_RUN]->use = USE_NAME;
    }
    g_ptr_array_set_size(layout->names, 0);
    FOR_EACH_COLUMN (column, layout)
        if (column->use == USE_NAME || column->use == USE_PARAMETER)
            g_ptr_array_add(layout->names, column);
    g_ptr_array_sort(layout->names, compare_parts);
    return true;
}

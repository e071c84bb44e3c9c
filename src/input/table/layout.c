#include "input/table/layout.h"

#include "base/parse.h"

#include <string.h>

enum { MAX_COLUMNS = 5000 };

static const char *const role_titles[ROLE_COUNT] = {
    "metric", "unit units", "run",   "pair", "sample", "better", "gate",
    "flops",  "bytes",      "error", "job",  "commit", "date",   ""};

static bool fail_at_header(const Layout *layout, GError **error)
{
    return fail_at(error, layout->grid->file, MAX(layout->grid->titles.line, 1));
}

static Column *find_column(const Layout *layout, const char *option, const char *text,
                           GError **error)
{
    g_auto(Title) wanted = title_parse(text);
    g_autoptr(GString) known = g_string_new(NULL);
    FOR_EACH_COLUMN (column, layout) {
        if (g_str_equal(column->title.key, wanted.key))
            return column;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", column->text);
    }
    fail(error, "--%s: no column is called '%s'; there are: %s", option, text, known->str);
    fail_at_header(layout, error);
    return NULL;
}

static bool take_listed(Layout *layout, const char *option, const char *list, Use use,
                        GPtrArray *columns, GError **error)
{
    g_auto(GStrv) titles = g_strsplit(list ? list : "", ",", -1);
    for (char **text = titles; *text; text++) {
        Column *column = find_column(layout, option, *text, error);
        if (!column)
            return false;
        if (column->use)
            return fail(error, "--%s: column '%s' is given twice", option, column->text);
        bool is_parameter =
            use == USE_NAME && column->title.hint != HINT_NAME &&
            (column->title.hint == HINT_SETTING || column_is_numeric(column) || columns->len > 0);
        column->use = is_parameter ? USE_PARAMETER : use;
        g_ptr_array_add(columns, column);
    }
    return true;
}

static void give_role(Layout *layout, Column *column, Role role)
{
    layout->roles[role] = column;
    column->use = USE_ROLE;
}

/* A file in our format needs no mapping, so it can be compared with one that does. */
static bool apply_options(Layout *layout, GError **error)
{
    const InputOptions *options = layout->options;
    if (layout->is_ours)
        return true;
    Column *run = options->run ? find_column(layout, "run", options->run, error) : NULL;
    if (run)
        give_role(layout, run, ROLE_RUN);
    return (run || !options->run) &&
           take_listed(layout, "name", options->name, USE_NAME, layout->names, error) &&
           take_listed(layout, "value", options->value, USE_VALUE, layout->values, error);
}

/* Runs and jobs are numbered or stamped. "baseline" and "optimized" must not be pooled. */
static bool holds_names(const Layout *layout, const Column *column)
{
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        if (strpbrk(cell, "0123456789") || strlen(cell) < 3)
            return false;
    }
    return column->varies;
}

static bool fits_role(const Layout *layout, const Column *column, Role role)
{
    if (!is_one_of(column->title.key, role_titles[role]) ||
        (role == ROLE_RUN && layout->options->run && !layout->is_ours))
        return false;
    /* "error" may be a margin, and "sample" the name of an input. */
    bool misfits = role == ROLE_ERROR ? column->fractions > 0
                                      : role == ROLE_SAMPLE && column->numbers < column->filled;
    return layout->is_ours || !misfits;
}

static bool assign_own_columns(Layout *layout, GError **error)
{
    FOR_EACH_COLUMN (column, layout) {
        for (const Column *other = layout->columns; *column->title.key && other < column; other++)
            if (g_str_equal(other->title.key, column->title.key))
                return fail(error, "two columns are called '%s'", column->text) ||
                       fail_at_header(layout, error);
        for (Role role = 0; !column->use && role < ROLE_COUNT; role++)
            if (*column->title.key && fits_role(layout, column, role))
                give_role(layout, column, role);
        if (!column->use && g_str_has_prefix(column->text, "fact:"))
            column->use = USE_FACT;
        if (!column->use && !layout->options->name && g_str_equal(column->title.key, "benchmark")) {
            column->use = USE_NAME;
            g_ptr_array_add(layout->names, column);
        }
    }
    return true;
}

static bool holds_dates(const Layout *layout, const Column *column)
{
    gint64 time;
    if (column->title.unit || (column_is_numeric(column) && column->title.hint != HINT_DATE) ||
        column->filled == 0)
        return false;
    return date_parse_in_order(column_cell(layout, column, 0), DATE_DAY_FIRST, &time);
}

static void reclaim_names(Layout *layout)
{
    Column *run = layout->roles[ROLE_RUN];
    if (run && !layout->options->run && holds_names(layout, run)) {
        g_steal_pointer(&layout->roles[ROLE_RUN])->use = USE_PARAMETER;
        builder_note(
            layout->builder,
            "Column '%s' holds words, so it is part of the names; --run makes them repeats.",
            run->text);
    }
    Column *job = layout->roles[ROLE_JOB];
    bool is_named = false;
    FOR_EACH_COLUMN (column, layout)
        is_named |= column->title.hint == HINT_NAME;
    if (job && !is_named && holds_names(layout, job))
        g_steal_pointer(&layout->roles[ROLE_JOB])->use = USE_NAME;
}

static void assign_synonyms(Layout *layout)
{
    FOR_EACH_COLUMN (column, layout) {
        Hint hint = column->title.hint;
        Role role = hint == HINT_RUN ? ROLE_RUN : hint == HINT_COMMIT ? ROLE_COMMIT : ROLE_COUNT;
        if (!column->use && holds_dates(layout, column))
            role = ROLE_DATE;
        if (!column->use && role != ROLE_COUNT && !layout->roles[role])
            give_role(layout, column, role);
    }
}

/* Without a deviation or a mean beside it, "n" is more often a problem size. */
static void find_count(Layout *layout)
{
    const Column *first = layout->values->pdata[0];
    if (!first->deviation && first->title.statistic != STATISTIC_MEAN)
        return;
    FOR_EACH_COLUMN (column, layout) {
        if (column->use || (layout->roles[ROLE_N] && !g_str_equal(column->title.key, "n")) ||
            !is_one_of(column->title.key, "n count samples runs reps repeats trials rounds "
                                          "iterations num_samples n_samples num_runs"))
            continue;
        layout->roles[ROLE_N] = column;
        if (layout->is_ours)
            column->use = USE_ROLE;
    }
}

static bool settle_dates(Layout *layout, GError **error)
{
    const Column *dates = layout->roles[ROLE_DATE];
    for (guint row = 0; dates && !layout->date_order && row < MIN(layout->grid->rows->len, 1000);
         row++)
        layout->date_order = date_order_of(column_cell(layout, dates, row));
    for (guint row = 0;
         dates && dates->varies && !layout->date_order && row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, dates, row);
        gint64 time;
        if (strchr(cell, '/') && !date_parse(cell, &time) &&
            date_parse_in_order(cell, DATE_DAY_FIRST, &time)) {
            fail(error, "'%s' could have the day or the month first; write dates as 2027-01-31",
                 cell);
            return fail_at(error, layout->grid->file, grid_row(layout->grid, row)->line);
        }
    }
    return true;
}

static bool settle_cells(Layout *layout, GError **error)
{
    FOR_EACH_COLUMN (column, layout) {
        bool is_read = column->use == USE_VALUE || column->title.statistic == STATISTIC_DEVIATION;
        if (!settle_decimal_mark(layout, column, is_read ? error : NULL) && is_read)
            return false;
    }
    return settle_dates(layout, error);
}

Layout *layout_new(const Grid *grid, const InputOptions *options, bool is_ours, Builder *builder,
                   GError **error)
{
    g_autoptr(Layout) layout = g_new(Layout, 1);
    *layout = (Layout){.grid = grid,
                       .options = options,
                       .builder = builder,
                       .is_ours = is_ours,
                       .values = g_ptr_array_new(),
                       .names = g_ptr_array_new(),
                       .by_titles = true};
    if (grid->titles.count > MAX_COLUMNS) {
        fail(error, "the table has over %d columns", MAX_COLUMNS);
        fail_at_header(layout, error);
        return NULL;
    }
    layout->width = grid->titles.count;
    layout->columns = g_new(Column, layout->width);
    for (size_t i = 0; i < layout->width; i++) {
        const char *text = grid->titles.cells[i];
        layout->columns[i] = (Column){.index = i, .text = text, .title = title_parse(text)};
        profile_column(layout, &layout->columns[i]);
    }
    if (!apply_options(layout, error) || !assign_own_columns(layout, error))
        return NULL;
    assign_synonyms(layout);
    if (!is_ours && !options->name)
        reclaim_names(layout);
    if (!choose_values(layout, error) || !settle_cells(layout, error))
        return NULL;
    find_count(layout);
    if (!choose_names(layout, error))
        return NULL;
    describe_values(layout);
    return g_steal_pointer(&layout);
}

void layout_free(Layout *layout)
{
    FOR_EACH_COLUMN (column, layout) {
        title_clear(&column->title);
        g_free(column->benchmark);
    }
    g_free(layout->columns);
    g_ptr_array_unref(layout->values);
    g_ptr_array_unref(layout->names);
    g_free(layout);
}

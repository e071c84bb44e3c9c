#include "input/table/layout.h"

#include "base/parse.h"

#include <string.h>

enum { MAX_COLUMNS = 5000 };

static Column *find_column(const Layout *layout, const char *option, const char *text,
                           GError **error)
{
    g_auto(Title) wanted = title_parse(text);
    g_autoptr(GString) known = g_string_new(NULL);
    FOR_EACH_COLUMN (column, layout) {
        g_autofree char *place = g_strdup_printf("column%zu", column->index + 1);
        if (g_str_equal(column->title.key, wanted.key) ||
            (!layout->grid->titles.line && g_str_equal(place, wanted.key)))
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

/* Whether the dates lie days apart. False if one cannot be read. */
static bool span_days(const Layout *layout, const char *last, bool *spans)
{
    gint64 from;
    gint64 to;
    const char *first = column_cell(layout, layout->roles[ROLE_DATE], 0);
    bool known = date_parse_in_order(first, layout->date_order, &from) &&
                 date_parse_in_order(last, layout->date_order, &to);
    *spans = known && ABS(to - from) >= 2 * G_TIME_SPAN_DAY;
    return known || g_str_equal(first, last);
}

/* A "date" tells jobs apart. A timestamp does so only in a table that goes on for days. */
static void settle_jobs_by_date(Layout *layout)
{
    const Column *dates = layout->roles[ROLE_DATE];
    if (!dates || layout->roles[ROLE_JOB] || layout->roles[ROLE_COMMIT])
        return;
    layout->dates_tell_jobs = g_str_equal(dates->title.key, "date");
    if (layout->dates_tell_jobs || layout->label)
        return;
    guint last = layout->grid->rows->len - 1;
    while (last > 0 && !*column_cell(layout, dates, last))
        last--;
    span_days(layout, column_cell(layout, dates, last), &layout->dates_tell_jobs);
    layout->rests_on_last_date = true;
    layout->by_titles &= !layout->is_ours; /* whose stream cannot take a guess back */
}

bool layout_fits_last_date(const Layout *layout, const char *date)
{
    bool spans;
    return span_days(layout, date, &spans) && spans == layout->dates_tell_jobs;
}

static bool settle_dates(Layout *layout, GError **error)
{
    const Column *dates = layout->roles[ROLE_DATE];
    bool needs_order = false;
    for (guint row = 0; dates && !layout->date_order && row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, dates, row);
        bool starts_with_year = strspn(cell, "0123456789") >= 4;
        if (starts_with_year || (row > 0 && cell == column_cell(layout, dates, row - 1)))
            continue;
        layout->date_order = date_order_of(cell);
        needs_order |= strpbrk(cell, "/-.") != NULL;
    }
    layout->by_titles &= layout->date_order || !needs_order;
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
        if (g_str_equal(text, "section"))
            layout->section = &layout->columns[i];
    }
    profile_columns(layout);
    if (!apply_options(layout, error) || !assign_roles(layout, error))
        return NULL;
    if (!choose_values(layout, error) || !settle_cells(layout, error))
        return NULL;
    assign_count(layout);
    if (!choose_names(layout, error))
        return NULL;
    describe_values(layout);
    settle_jobs_by_date(layout);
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

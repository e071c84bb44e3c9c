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

static bool spans_days(const Layout *layout, const Column *dates)
{
    gint64 first;
    gint64 last;
    return date_parse_in_order(column_cell(layout, dates, 0), layout->date_order, &first) &&
           date_parse_in_order(column_cell(layout, dates, layout->grid->rows->len - 1),
                               layout->date_order, &last) &&
           ABS(last - first) >= 2 * G_TIME_SPAN_DAY;
}

static bool dates_tell_jobs(const Layout *layout)
{
    const Column *dates = layout->roles[ROLE_DATE];
    return dates && !layout->roles[ROLE_JOB] && !layout->roles[ROLE_COMMIT] &&
           (g_str_equal(dates->title.key, "date") || (!layout->label && spans_days(layout, dates)));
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
    layout->dates_tell_jobs = dates_tell_jobs(layout);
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

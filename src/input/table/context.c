#include "input/table/rows.h"

#include "base/parse.h"

#include <string.h>

static const char *fact_key(const Column *column)
{
    if (g_str_has_prefix(column->text, "fact:"))
        return column->text + strlen("fact:");
    if (is_one_of(column->title.key, "hostname host_name machine"))
        return "host";
    return is_one_of(column->title.key, "gpu") ? "device" : column->title.key;
}

/* As ISO 8601, which every later step reads. */
static char *standard_date(const Layout *layout, const char *cell)
{
    /* A spreadsheet counts days from the end of 1899. */
    const double days_before_1970 = 25569;
    gint64 time;
    double days;
    if (strspn(cell, "0123456789") == 5 && parse_number(cell, &days) && days < 99999)
        time = (gint64)((days - days_before_1970) * G_TIME_SPAN_DAY);
    else if ((strspn(cell, "0123456789") == 4 && cell[4] == '-') ||
             !date_parse_in_order(cell, layout->date_order, &time))
        return g_strdup(cell);
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / G_USEC_PER_SEC);
    return date ? g_date_time_format(date, time % G_TIME_SPAN_DAY ? "%FT%TZ" : "%F")
                : g_strdup(cell);
}

static void set_date(const Layout *layout, const Column *dates, const CsvRow *row)
{
    g_autofree char *date = standard_date(layout, row_cell(row, dates->index));
    builder_set_fact(layout->builder, "date", date);
    if (!layout->dates_tell_jobs)
        return;
    /* A time on every sample must not split its run, nor a timestamp on every run its job. */
    if (!g_str_equal(dates->title.key, "date") || layout->roles[ROLE_RUN])
        date[strcspn(date, "T ")] = '\0';
    builder_set_fact(layout->builder, "job", date);
}

/* A job keeps its first date, so where there is only one job the rest say nothing. */
bool is_idle_date(const Layout *layout, const Column *column)
{
    return column == layout->roles[ROLE_DATE] && !layout->dates_tell_jobs &&
           !layout->roles[ROLE_JOB] && !layout->roles[ROLE_COMMIT] &&
           *column_cell(layout, column, 0);
}

void set_row_facts(const Layout *layout, const CsvRow *row)
{
    FOR_EACH_COLUMN (column, layout) {
        const char *cell = cell_of(row, column);
        if (column == layout->roles[ROLE_JOB])
            builder_set_fact(layout->builder, "job", cell);
        else if (column == layout->roles[ROLE_COMMIT])
            builder_set_fact(layout->builder, "commit", cell);
        else if (column == layout->roles[ROLE_DATE])
            set_date(layout, column, row);
        else if (column->use == USE_FACT)
            builder_set_fact(layout->builder, fact_key(column), cell);
    }
}

/* The majority's, if there is one (Boyer and Moore). */
const char *usual_cell(const Layout *layout, const Column *column)
{
    const char *usual = "";
    size_t lead = 0;
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        usual = lead ? usual : cell;
        lead = g_str_equal(cell, usual) ? lead + 1 : lead - 1;
    }
    return usual;
}

/* A column that is constant in each file of a directory may still tell the files apart. */
bool set_table_facts(const Layout *layout, GError **error)
{
    FOR_EACH_COLUMN (column, layout) {
        if (column->use == USE_EFFORT)
            builder_set_fact(layout->builder, column->title.key, usual_cell(layout, column));
        if (column->use != USE_FACT || layout->roles[ROLE_JOB] || layout->roles[ROLE_COMMIT])
            continue;
        const char *earlier = builder_earlier_fact(layout->builder, fact_key(column));
        const char *cell = column_cell(layout, column, 0);
        if (!earlier || g_str_equal(earlier, cell))
            continue;
        if (column->title.hint == HINT_CONTEXT || fact_describes_machine(fact_key(column))) {
            builder_set_fact(layout->builder, "job", layout->grid->file);
            continue;
        }
        fail(error,
             "'%s' is %s here, but %s in an earlier file; say with --name which columns tell "
             "benchmarks apart",
             column->text, cell, earlier);
        return fail_at(error, layout->grid->file, grid_row(layout->grid, 0)->line);
    }
    return true;
}

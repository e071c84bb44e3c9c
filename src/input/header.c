#include "input/header.h"

#include "base/parse.h"
#include "model/unit.h"

#include <string.h>

static const char *const role_titles[COLUMN_ROLES] = {
    [COLUMN_BENCHMARK] = "benchmark", [COLUMN_METRIC] = "metric",
    [COLUMN_UNIT] = "unit",           [COLUMN_RUN] = "run",
    [COLUMN_PAIR] = "pair",           [COLUMN_SAMPLE] = "sample",
    [COLUMN_BETTER] = "better",       [COLUMN_GATE] = "gate",
    [COLUMN_FLOPS] = "flops",         [COLUMN_BYTES] = "bytes",
    [COLUMN_STDDEV] = "stddev",       [COLUMN_N] = "n",
    [COLUMN_ERROR] = "error",         [COLUMN_JOB] = "job",
    [COLUMN_COMMIT] = "commit",       [COLUMN_DATE] = "date",
};

static ColumnRole role_of(const char *title)
{
    ColumnRole role = 0;
    while (role < COLUMN_ROLES && !is_one_of(title, role_titles[role]))
        role++;
    return role;
}

static void clear_value_column(void *data)
{
    ValueColumn *column = data;
    g_free(column->metric);
    g_free(column->unit);
}

static void add_value_column(Header *header, size_t index, const char *metric, const char *unit)
{
    ValueColumn column = {index, NULL, g_strdup(unit)};
    if (metric && !is_one_of(metric, "value"))
        column.metric = g_ascii_strdown(metric, -1);
    g_array_append_val(header->values, column);
}

static bool is_known_unit(const char *text)
{
    return unit_parse(text).quantity != QUANTITY_OTHER;
}

/* "value", "ms", "time_ms" and "Time (ms)" are measurements. */
static void add_if_measurement(Header *header, size_t index, const char *title)
{
    g_autofree char *metric = g_strdup(title);
    char *bracket = strpbrk(metric, "([");
    char *divider = bracket ? bracket : strrchr(metric, '_');
    if (divider) {
        *divider++ = '\0';
        divider[strcspn(divider, ")]")] = '\0';
    }
    if (divider && is_known_unit(divider))
        add_value_column(header, index, g_strstrip(metric), divider);
    else if (is_known_unit(title))
        add_value_column(header, index, NULL, title);
    else if (is_one_of(title, "value") || direction_infer(QUANTITY_OTHER, title))
        add_value_column(header, index, title, NULL);
}

static bool assign_columns(Header *header, const CsvRow *titles, GError **error)
{
    for (size_t i = 0; i < titles->count; i++) {
        ColumnRole role = role_of(titles->cells[i]);
        if (role == COLUMN_ROLES)
            add_if_measurement(header, i, titles->cells[i]);
        else if (header->roles[role] == NO_COLUMN)
            header->roles[role] = (int)i;
        else
            return fail(error, "two columns are called '%s'", role_titles[role]);
    }
    return header->values->len > 0 ||
           fail(error, "no column of measurements: call one 'value', or give it a unit, as in "
                       "'time_ms'");
}

Header *header_parse(const CsvRow *titles, GError **error)
{
    g_autoptr(Header) header = g_new(Header, 1);
    header->width = titles->count;
    header->values = g_array_new(FALSE, FALSE, sizeof(ValueColumn));
    g_array_set_clear_func(header->values, clear_value_column);
    for (ColumnRole role = 0; role < COLUMN_ROLES; role++)
        header->roles[role] = NO_COLUMN;
    return assign_columns(header, titles, error) ? g_steal_pointer(&header) : NULL;
}

void header_free(Header *header)
{
    g_array_unref(header->values);
    g_free(header);
}

/* Which columns are the measurements, and what they are called. */
#include "input/table/layout.h"

#include "base/parse.h"
#include "model/name.h"

#include <math.h>
#include <string.h>

static bool is_candidate(const Column *column)
{
    return column->use == USE_UNDECIDED && (column_is_numeric(column) || column->filled == 0);
}

static bool is_value_column(const Column *column)
{
    return is_one_of(column->title.key, "value metric_value");
}

/* A size has a unit too, but it was chosen, and so it stands before what was timed. */
static bool is_input_size(const Layout *layout, const Column *column)
{
    if (column->quantity != QUANTITY_BYTES || column->title.hint == HINT_MEASURE ||
        name_has_word(column->title.key, "peak max used usage ram vram") ||
        !(column_is_round(column) ||
          is_one_of(column->title.stem, "size input_size file_size data_size")))
        return false;
    FOR_EACH_COLUMN (other, layout)
        if (other > column &&
            (other->quantity == QUANTITY_TIME || other->quantity == QUANTITY_RATE))
            return true;
    return false;
}

static bool is_marked_as_measurement(const Column *column)
{
    const Title *title = &column->title;
    if (column->use != USE_UNDECIDED)
        return false;
    if (is_value_column(column))
        return true;
    if (title->hint == HINT_SETTING && column_is_round(column))
        return false;
    if (!is_candidate(column)) /* a text here is a fault to report, not a name */
        return (title->hint == HINT_MEASURE && (title->unit || column->numbers > 0)) ||
               (title->unit && !*title->stem && column->quantity != QUANTITY_BYTES);
    return title->unit || column->has_units || title->hint == HINT_MEASURE || title->ordinal >= 0 ||
           (title->statistic != STATISTIC_NONE && !*title->stem);
}

static void use_as_value(Layout *layout, Column *column)
{
    column->use = USE_VALUE;
    g_ptr_array_add(layout->values, column);
}

/* Beside our own value column, which the unit column is about, others need a unit of their own. */
static void take_marked(Layout *layout)
{
    const Column *own = NULL;
    FOR_EACH_COLUMN (column, layout)
        if (is_value_column(column))
            own = column;
    FOR_EACH_COLUMN (column, layout)
        if (is_marked_as_measurement(column) && (!own || column == own || column->title.unit))
            use_as_value(layout, column);
}

/* For a table whose titles mark no measurement. */
static bool looks_measured(const Layout *layout, const Column *column)
{
    if (!is_candidate(column) || column->filled == 0)
        return false;
    if (!column_is_round(column) && column->fractions > 0)
        return true;
    bool is_letter = strlen(column->title.key) == 1 && column->title.hint == HINT_SETTING;
    if (column->title.hint && !(is_letter && !column_is_round(column)))
        return false;
    Behaviour behaviour = behaviour_of(layout, column);
    return !(behaviour.counts && behaviour.differs) &&
           !(column_is_round(column) && column->varies && (behaviour.rises || behaviour.balanced));
}

static void take_unmarked(Layout *layout)
{
    Column *last_resort = NULL;
    FOR_EACH_COLUMN (column, layout) {
        if (looks_measured(layout, column))
            use_as_value(layout, column);
        else if (is_candidate(column) && column->filled > 0 &&
                 (!column->title.hint || column->title.unit))
            last_resort = column;
    }
    /* With no time to divide them by, these are what was measured. */
    for (Role role = ROLE_FLOPS; role <= ROLE_BYTES; role++)
        if (layout->values->len == 0 && !last_resort)
            last_resort = g_steal_pointer(&layout->roles[role]);
    if (layout->values->len == 0 && last_resort)
        use_as_value(layout, last_resort);
}

/* In sort,memory_copy,hash one word must not make a metric of one column and drop the rest. */
static bool marks_are_chance(const Layout *layout)
{
    size_t marked = 0;
    size_t unmarked = 0;
    FOR_EACH_COLUMN (column, layout) {
        if (!is_marked_as_measurement(column))
            unmarked += is_candidate(column) && column->fractions > 0 && !column_is_round(column);
        else if (column->title.unit || column->has_units || !strchr(column->title.stem, '_'))
            return false;
        else
            marked++;
    }
    return unmarked > marked || marked == 0;
}

/* Whether `column` is a statistic of what `centre` measures: min_ms beside time_ms. */
static bool describes(const Column *column, const Column *centre)
{
    const Title *own = &column->title;
    const Title *other = &centre->title;
    bool same_unit =
        !own->unit || !other->unit || unit_parse(own->unit).base == unit_parse(other->unit).base;
    if (other->ordinal >= 0)
        return same_unit && own->ordinal < 0;
    return same_unit && other->statistic < own->statistic &&
           other->statistic < STATISTIC_DEVIATION &&
           (g_str_equal(own->stem, other->stem) || !*own->stem ||
            (!*other->stem && g_str_equal(own->stem, "time")));
}

static void drop_value(Layout *layout, Column *column)
{
    column->use = USE_NOTHING;
    g_ptr_array_remove(layout->values, column);
}

/* Of two that it could describe, a statistic goes with the nearer one before it. */
static Column *centre_of(const Layout *layout, const Column *column)
{
    Column *found = NULL;
    for (guint i = 0; i < layout->values->len; i++) {
        Column *centre = layout->values->pdata[i];
        if (centre != column && describes(column, centre) &&
            (!found || centre->title.statistic < found->title.statistic ||
             (centre->title.statistic == found->title.statistic && centre < column)))
            found = centre;
    }
    return found;
}

/* Beside queue_ms, total_ms measures more. Beside time_ms or mean_ms it only adds up repeats. */
static bool is_whole_of(const Column *column, const Column *part)
{
    const Title *title = &part->title;
    return column->title.unit && is_one_of(column->title.name, "total") && *title->stem &&
           title->statistic == STATISTIC_NONE && title->ordinal < 0 &&
           !name_has_word(title->key, "per iter iteration step call op") &&
           !is_one_of(title->stem, "time latency duration elapsed runtime value");
}

static void fold_statistics(Layout *layout)
{
    FOR_EACH_COLUMN (column, layout) {
        bool is_free = column->use == USE_VALUE ? !layout->options->value : is_candidate(column);
        Column *centre =
            is_free && column->title.statistic != STATISTIC_NONE ? centre_of(layout, column) : NULL;
        if (!centre)
            continue;
        if (is_whole_of(column, centre)) {
            g_free(column->title.stem);
            column->title.stem = g_strdup("total");
            column->title.statistic = STATISTIC_NONE;
            continue;
        }
        if (column->title.statistic == STATISTIC_DEVIATION && centre->title.ordinal < 0 &&
            !centre->deviation)
            centre->deviation = column;
        drop_value(layout, column);
    }
}

static double base_sum(const Layout *layout, const Column *column)
{
    double sum = 0;
    for (guint row = 0; row < layout->grid->rows->len; row++)
        sum += fmax(column_number(layout, column, row), 0);
    Unit unit = unit_parse(column->title.unit);
    return unit_to_base(&unit, sum);
}

/* Whether it says in a coarser unit what the other says: time_s beside time_ms. */
static bool restates(const Layout *layout, const Column *column, const Column *other)
{
    const Title *a = &column->title;
    const Title *b = &other->title;
    if (!a->unit || !b->unit || !g_str_equal(a->name, b->name))
        return false;
    Unit coarse = unit_parse(a->unit);
    Unit fine = unit_parse(b->unit);
    return coarse.base == fine.base && unit_to_base(&coarse, 1) > unit_to_base(&fine, 1) &&
           fabs(base_sum(layout, column) / base_sum(layout, other) - 1) < 0.05;
}

/* "Time (%)" grows whenever something else gets faster. */
static bool is_share_of_time(const Column *column, const Column *other)
{
    return g_strcmp0(column->title.unit, "%") == 0 && other->quantity == QUANTITY_TIME &&
           is_one_of(column->title.stem, "time total_time");
}

static void drop_restatements(Layout *layout)
{
    FOR_EACH_COLUMN (column, layout)
        FOR_EACH_COLUMN (other, layout)
            if (column->use == USE_VALUE && other->use == USE_VALUE &&
                (restates(layout, column, other) || is_share_of_time(column, other))) {
                drop_value(layout, column);
                layout->by_titles = false;
            }
}

static bool is_called(const Column *column, const char *list)
{
    g_auto(GStrv) words = g_strsplit(column->title.key, "_", -1);
    g_autofree char *joined = g_strjoinv("", words);
    return is_one_of(joined, list);
}

/* PowerShell's TimeSpan: Seconds and Milliseconds are the digits of one duration, not all of it. */
static void set_aside_time_span(Layout *layout)
{
    bool is_span = false;
    FOR_EACH_COLUMN (column, layout)
        is_span |= is_called(column, "TotalMilliseconds");
    FOR_EACH_COLUMN (column, layout)
        if (is_span && !column->use &&
            is_called(column, "Ticks Days Hours Minutes Seconds Milliseconds Microseconds "
                              "Nanoseconds TotalDays TotalHours TotalMinutes TotalSeconds "
                              "TotalMicroseconds TotalNanoseconds"))
            column->use = USE_NOTHING;
}

static bool fail_for_lack_of_values(const Layout *layout, GError **error)
{
    const Grid *grid = layout->grid;
    if (grid->titles.line)
        fail(error, "no column of measurements: call one 'value', give it a unit, as in 'time_ms', "
                    "or name it with --value");
    else
        fail(error,
             "with no header it is unclear which numbers are measurements: add one, or say --value "
             "column%zu",
             layout->width);
    return fail_at(error, grid->file,
                   grid->titles.line ? grid->titles.line : grid_row(grid, 0)->line);
}

bool choose_values(Layout *layout, GError **error)
{
    bool chosen = layout->values->len > 0;
    set_aside_time_span(layout);
    FOR_EACH_COLUMN (column, layout)
        if (!column->use && !layout->options->name && is_input_size(layout, column))
            column->use = USE_PARAMETER;
    if (!chosen && !marks_are_chance(layout)) {
        take_marked(layout);
    } else if (!chosen && layout->grid->titles.line) {
        layout->by_titles = false;
        take_unmarked(layout);
    }
    if (!chosen)
        drop_restatements(layout);
    fold_statistics(layout);
    return layout->values->len > 0 || fail_for_lack_of_values(layout, error);
}

static bool is_a_column_per_benchmark(const Layout *layout)
{
    for (guint i = 0; i < layout->names->len; i++)
        if (((const Column *)layout->names->pdata[i])->use == USE_NAME)
            return false;
    size_t metrics = 0;
    for (guint i = 0; i < layout->values->len; i++) {
        const Title *title = &((const Column *)layout->values->pdata[i])->title;
        const char *unit = ((const Column *)layout->values->pdata[0])->title.unit;
        if (!*title->stem || title->ordinal >= 0 || g_str_has_prefix(title->stem, "metric") ||
            g_strcmp0(title->unit, unit) != 0)
            return false;
        metrics += title->hint == HINT_MEASURE;
    }
    return layout->values->len > 1 && 2 * metrics < layout->values->len;
}

const char *implied_metric(const Column *column)
{
    Unit unit = unit_parse(column->title.unit ? column->title.unit : "");
    unit.quantity = column->quantity;
    return unit_metric_name(&unit);
}

static const char *metric_of(const Layout *layout, const Column *column)
{
    const Title *title = &column->title;
    if (title->ordinal >= 0 || is_one_of(title->stem, "value metric_value"))
        return NULL;
    FOR_EACH_COLUMN (other, layout)
        if (other != column && other->use == USE_VALUE &&
            g_str_equal(other->title.stem, title->stem) &&
            (*title->stem || g_str_equal(implied_metric(column), implied_metric(other))))
            return title->key;
    return title->statistic == STATISTIC_MEAN || !*title->stem ? title->stem : title->name;
}

void describe_values(Layout *layout)
{
    bool per_benchmark = is_a_column_per_benchmark(layout);
    bool has_mean_time = false;
    for (guint i = 0; i < layout->values->len; i++) {
        const Column *column = layout->values->pdata[i];
        has_mean_time |=
            column->quantity == QUANTITY_TIME && column->title.statistic == STATISTIC_MEAN;
    }
    for (guint i = 0; i < layout->values->len; i++) {
        Column *column = layout->values->pdata[i];
        Title *title = &column->title;
        if (per_benchmark)
            column->benchmark = g_strdup(title->unit ? title->stem : column->text);
        else
            column->metric = metric_of(layout, column);
        if (!title->unit && !layout->roles[ROLE_UNIT] && (!column->metric || !*column->metric))
            title->unit = g_strdup(layout->grid->unit);
        /* GFLOPS beside Avg (ms) is the same measurement again, with fewer digits. */
        column->is_derived = has_mean_time && column->quantity == QUANTITY_RATE && !*title->stem;
        layout->row_is_run |=
            title->ordinal >= 0 && is_one_of(title->stem, "sample s iter iteration epoch round");
    }
}

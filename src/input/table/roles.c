/* Which columns are our own: the run, the unit, the date, the work done... */
#include "input/table/layout.h"

#include "base/parse.h"
#include "input/table/number.h"
#include "model/name.h"

#include <math.h>
#include <string.h>

static const char *const role_titles[ROLE_COUNT] = {
    "metric", "unit units", "run",   "pair", "sample", "better", "gate",
    "flops",  "bytes",      "error", "job",  "commit", "date",   ""};

void give_role(Layout *layout, Column *column, Role role)
{
    layout->roles[role] = column;
    column->use = USE_ROLE;
}

/* Runs and jobs are numbered or stamped. "baseline" and "optimized" must not be pooled. */
static bool holds_names(Layout *layout, const Column *column)
{
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        const char *cell = column_cell(layout, column, row);
        if (strpbrk(cell, "0123456789") || strlen(cell) < 3)
            return false;
    }
    layout->by_titles = false;
    return column->varies;
}

static bool holds_margins(const Layout *layout, const Column *column)
{
    bool has_mean = false;
    FOR_EACH_COLUMN (other, layout)
        has_mean |= other->title.statistic == STATISTIC_MEAN;
    return column->fractions > 0 || (has_mean && column->numbers == layout->grid->rows->len);
}

static bool fits_role(const Layout *layout, const Column *column, Role role)
{
    if (!is_one_of(column->title.key, role_titles[role]) ||
        (role == ROLE_RUN && layout->options->run && !layout->is_ours))
        return false;
    /* "error" may be a margin, and "sample" the name of an input. */
    bool misfits = role == ROLE_ERROR ? holds_margins(layout, column)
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
    bool may_be_unix_time = column->title.hint == HINT_DATE ||
                            is_one_of(column->title.key, "start end begin finish stop t0 t1");
    if (column->title.unit || (column_is_numeric(column) && !may_be_unix_time) ||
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

/* "GFLOP" or "flop_count", and "bytes_mb" or "Data moved (GB)". */
static Role work_role(Column *column)
{
    Title *title = &column->title;
    if (!column_is_numeric(column) || title->statistic > STATISTIC_OTHER)
        return ROLE_COUNT;
    if (is_one_of(title->stem, "bytes bytes_moved bytes_per_op bytes_transferred bytes_accessed "
                               "data_moved traffic dram_bytes memory_traffic") &&
        (!title->unit || column->quantity == QUANTITY_BYTES))
        return ROLE_BYTES;
    g_auto(GStrv) words = g_strsplit(title->key, "_", -1);
    for (char **word = words; *word && !title->unit; word++) {
        if (is_one_of(*word, "flop mflop gflop tflop") && !name_has_word(title->key, "per")) {
            title->unit = g_strdup(*word);
            return ROLE_FLOPS;
        }
    }
    return is_one_of(title->key, "total_flops flops_per_op num_flops") ? ROLE_FLOPS : ROLE_COUNT;
}

static Role role_by_synonym(const Layout *layout, Column *column)
{
    const Title *title = &column->title;
    if (holds_dates(layout, column))
        return ROLE_DATE;
    if (title->hint == HINT_RUN || title->hint == HINT_COMMIT)
        return title->hint == HINT_RUN ? ROLE_RUN : ROLE_COMMIT;
    if (is_one_of(title->key, "metric_name metric_unit"))
        return is_one_of(title->key, "metric_name") ? ROLE_METRIC : ROLE_UNIT;
    return work_role(column);
}

bool assign_roles(Layout *layout, GError **error)
{
    if (!assign_own_columns(layout, error))
        return false;
    FOR_EACH_COLUMN (column, layout) {
        Role role = column->use ? ROLE_COUNT : role_by_synonym(layout, column);
        if (role != ROLE_COUNT && !layout->roles[role])
            give_role(layout, column, role);
        else if (role == ROLE_DATE)
            column->use = USE_NOTHING;
    }
    if (!layout->is_ours && !layout->options->name)
        reclaim_names(layout);
    return true;
}

/* Before the measurements, where the settings stand, "n" is more often a problem size. To take a
 * size for a count would make the verdict too sure, whereas the reverse only shows in the names. */
static bool is_problem_size(Layout *layout, const Column *column)
{
    const double most_samples = 100;
    if (layout->is_ours || !g_str_equal(column->title.key, "n") ||
        column > (const Column *)layout->values->pdata[0])
        return false;
    layout->by_titles = false;
    bool is_large = false;
    bool is_chosen = true; /* unlike the 137 repeats that fitted into a second */
    for (guint row = 0; row < layout->grid->rows->len; row++) {
        double n = column_number(layout, column, row);
        is_large |= n > most_samples;
        is_chosen &= !(fmod(n, 10) > 0) || number_is_round(n);
    }
    return *column->text == 'N' || (is_large && is_chosen) ||
           (column->varies && column_is_round(column));
}

void assign_count(Layout *layout)
{
    const Column *first = layout->values->pdata[0];
    if (!first->deviation && first->title.statistic != STATISTIC_MEAN)
        return;
    FOR_EACH_COLUMN (column, layout) {
        if (column->use || (layout->roles[ROLE_N] && !g_str_equal(column->title.key, "n")) ||
            !is_one_of(column->title.key, "n count samples runs reps repeats trials rounds neval "
                                          "iterations instances num_samples n_samples num_runs") ||
            is_problem_size(layout, column))
            continue;
        layout->roles[ROLE_N] = column;
        if (layout->is_ours)
            column->use = USE_ROLE;
    }
}

#include "model/split.h"

#include "model/name.h"

static bool jobs_differ_in(const Results *results, const char *key)
{
    const char *first = NULL;
    for (guint i = 0; i < results->jobs->len; i++) {
        const char *value = job_fact(results->jobs->pdata[i], key);
        if (first && value && !g_str_equal(first, value))
            return true;
        first = first ? first : value;
    }
    return false;
}

static bool names_have(const Results *results, const char *key)
{
    for (guint i = 0; i < results->series->len; i++) {
        const Series *series = results->series->pdata[i];
        g_autofree char *value = name_value(series->benchmark, key);
        if (value)
            return true;
    }
    return false;
}

static Series *piece_for(Results *results, const Series *whole, const char *key, RunKey run)
{
    const char *fact = job_fact(series_origin(whole, run)->job, key);
    g_autofree char *value = g_strdelimit(g_strdup(fact ? fact : "unknown"), "/", '_');
    g_autofree char *name = g_strdup_printf("%s/%s=%s", whole->benchmark, key, value);
    Series *piece = results_find(results, name, whole->metric);
    return piece ? piece : results_add_like(results, whole, name);
}

static void split_series(Results *results, Series *whole, const char *key)
{
    for (size_t first = 0, end; first < whole->runs.count; first = end) {
        end = series_job_end(whole, first);
        Series *piece = piece_for(results, whole, key, runs_at(&whole->runs, first).key);
        for (size_t i = first; i < end; i++) {
            Run run = runs_at(&whole->runs, i);
            runs_add_run(&piece->runs, &run);
        }
    }
    for (guint i = 0; whole->gaps && i < whole->gaps->len; i++) {
        Gap gap = g_array_index(whole->gaps, Gap, i);
        series_add_gap(piece_for(results, whole, key, gap.key), gap);
    }
    runs_clear(&whole->runs);
    g_clear_pointer(&whole->gaps, g_array_unref);
}

bool results_split_by_fact(Results *results, const char *key)
{
    if (!jobs_differ_in(results, key) || names_have(results, key))
        return false;
    for (guint i = 0, count = results->series->len; i < count; i++)
        split_series(results, results->series->pdata[i], key);
    results_tidy(results);
    return true;
}

void results_split_by_metric(Results *results)
{
    if (names_have(results, "metric"))
        return;
    for (guint i = 0, count = results->series->len; i < count; i++) {
        Series *whole = results->series->pdata[i];
        if (!*whole->metric)
            continue;
        g_autofree char *value = g_strdelimit(g_strdup(whole->metric), "/", '_');
        g_autofree char *name = g_strconcat(whole->benchmark, "/metric=", value, NULL);
        Unit unit = unit_parse(whole->unit);
        Series model = *whole;
        model.metric = results_keep_text(results, unit_metric_name(&unit));
        Series *piece = results_add_like(results, &model, name);
        piece->runs = whole->runs;
        piece->gaps = g_steal_pointer(&whole->gaps);
        whole->runs = (Runs){0};
    }
    results_tidy(results);
}

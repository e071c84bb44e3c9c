/* JMH's JSON and CSV. A fork is a run. */
#include "input/tools/record.h"

#include "base/parse.h"
#include "stats/student.h"

#include <math.h>
#include <string.h>

static void add_settings(ToolReader *reader, const char *mode, const char *threads)
{
    /* Throughput and average time are told apart by their metric. */
    if (!is_one_of(mode, "thrpt avgt"))
        tool_parameter(reader, "mode", mode);
    if (!g_str_equal(threads, "1"))
        tool_parameter(reader, "threads", threads);
}

/* Of the profilers' figures, only the bytes allocated say something that the score does not. */
static Observation secondary_metric(const char *name, const char *unit)
{
    if (g_str_has_prefix(name, "·"))
        name += strlen("·");
    if (g_str_equal(name, "gc.alloc.rate.norm"))
        return (Observation){.unit = unit};
    return (Observation){.metric = name, .unit = unit, .gate = GATE_NO};
}

static void add_score(ToolReader *reader, Observation metric, double score)
{
    /* Code that allocates nothing is still charged a varying trace of the harness's bytes. */
    metric.value = g_str_equal(metric.unit, "B/op") && score < 0.5 ? 0 : score;
    if (metric.gate != GATE_NO || isfinite(score))
        tool_add(reader, metric);
}

/* In sample mode an iteration is a list of [time, count]. */
static double mean_of_histogram(ToolReader *reader, json_object *histogram)
{
    double sum = 0;
    double total = 0;
    for (size_t i = 0; i < list_length(histogram); i++) {
        double count = list_number(reader, list_item(histogram, i), 1);
        sum += count * list_number(reader, list_item(histogram, i), 0);
        total += count;
    }
    return sum / total;
}

static json_object *forks_of(json_object *result)
{
    json_object *forks = record_field(result, "rawData");
    return list_length(forks) > 0 ? forks : record_field(result, "rawDataHistogram");
}

static void add_fork(ToolReader *reader, json_object *result, size_t fork, Observation metric)
{
    json_object *iterations = list_item(forks_of(result), fork);
    for (size_t i = 0; i < list_length(iterations); i++) {
        json_object *iteration = list_item(iterations, i);
        add_score(reader, metric,
                  json_object_is_type(iteration, json_type_array)
                      ? mean_of_histogram(reader, iteration)
                      : list_number(reader, iterations, i));
    }
}

static void take_result(ToolReader *reader, json_object *result)
{
    tool_fact(reader, "jdk", record_text(result, "jdkVersion"));
    tool_name(reader, record_required_text(reader, result, "benchmark"));
    record_add_parameters(reader, record_field(result, "params"));
    add_settings(reader, record_text(result, "mode"), record_text(result, "threads"));

    json_object *primary = record_field(result, "primaryMetric");
    json_object *secondary = record_field(result, "secondaryMetrics");
    Observation score = {.unit = record_required_text(reader, primary, "scoreUnit")};
    size_t forks = list_length(forks_of(primary));
    for (size_t fork = 0; fork < forks; fork++) {
        tool_start_run(reader);
        add_fork(reader, primary, fork, score);
        for (Field field = record_first(secondary); field.key; field = record_next(field))
            add_fork(reader, field.value, fork,
                     secondary_metric(field.key, record_text(field.value, "scoreUnit")));
    }
    if (forks == 0) {
        tool_start_run(reader);
        add_score(reader, score, record_required_number(reader, primary, "score"));
    }
}

static void take_row(ToolReader *reader, json_object *row)
{
    g_auto(GStrv) parts = g_strsplit(record_required_text(reader, row, "Benchmark"), ":", 2);
    if (reader->failure)
        return;
    Reported reported = {NAN, record_number(reader, row, "Samples")};
    tool_name(reader, parts[0]);
    for (Field field = record_first(row); field.key; field = record_next(field)) {
        if (g_str_has_prefix(field.key, "Param: "))
            tool_parameter(reader, field.key + strlen("Param: "), record_text(row, field.key));
        /* Half the width of a 99.9% interval. The title's decimal mark follows the locale. */
        if (g_str_has_prefix(field.key, "Score Error"))
            reported.stddev = record_number(reader, row, field.key) * sqrt(reported.n) /
                              student_critical(0.0005, reported.n - 1);
    }
    add_settings(reader, record_text(row, "Mode"), record_text(row, "Threads"));

    const char *unit = record_required_text(reader, row, "Unit");
    Observation metric = parts[1] ? secondary_metric(parts[1], unit) : (Observation){.unit = unit};
    metric.reported = &reported;
    if (!parts[1])
        tool_start_run(reader);
    add_score(reader, metric, record_required_number(reader, row, "Score"));
}

static const CsvLayout csv_layout = {"Samples Benchmark Mode Threads Score Unit", take_row, 0};

static bool recognises(Bytes head)
{
    return head_has_keys(head, "primaryMetric") || head_has_header(head, &csv_layout);
}

static void read_file(ToolReader *reader)
{
    if (head_is_json(source_peek(reader->source)))
        read_json_records(reader, &(JsonLayout){.take = take_result});
    else
        read_csv_records(reader, &csv_layout);
}

const Tool jmh_tool = {"JMH", recognises, .read = read_file};

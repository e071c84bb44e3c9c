/* JMH's JSON, CSV and final table. A fork is a run. */
#include "input/tools/log.h"
#include "input/tools/record.h"

#include "base/parse.h"
#include "stats/student.h"

#include <math.h>
#include <string.h>

static void add_settings(ToolReader *reader, const char *mode, double threads)
{
    /* Throughput and average time are told apart by their metric. */
    if (!is_one_of(mode, "thrpt avgt"))
        tool_parameter(reader, "mode", mode);
    if (threads > 1)
        g_string_append_printf(reader->name, "/threads=%.0f", threads);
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
    record_add_parameters(reader, record_field(result, "params"), "");
    add_settings(reader, record_text(result, "mode"), record_number(reader, result, "threads"));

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
    record_add_parameters(reader, row, "Param: ");
    for (Field field = record_first(row); field.key; field = record_next(field)) {
        /* Half the width of a 99.9% interval. The title's decimal mark follows the locale. */
        if (g_str_has_prefix(field.key, "Score Error"))
            reported.stddev = record_number(reader, row, field.key) * sqrt(reported.n) /
                              student_critical(0.0005, reported.n - 1);
    }
    add_settings(reader, record_text(row, "Mode"), record_number(reader, row, "Threads"));

    const char *unit = record_required_text(reader, row, "Unit");
    Observation metric = parts[1] ? secondary_metric(parts[1], unit) : (Observation){.unit = unit};
    metric.reported = &reported;
    if (!parts[1])
        tool_start_run(reader);
    add_score(reader, metric, record_required_number(reader, row, "Score"));
}

/* sbt puts "[info]" in front. */
#define TABLE_HEADER \
    "^(?:\\[info\\] +)?Benchmark +((?:\\(\\S+\\) +)*)Mode +(?:Cnt|Samples) +Score +"
/* A count of 1 is left out, and so is its error. A console may have mangled the "±" and the "≈". */
#define TABLE_ROW                                                                 \
    "^(?:\\[info\\] +)?(\\S+) +(?:(.*?) +)?(thrpt|avgt|sample|ss) +(?:(\\d+) +)?" \
    "(?:(-?\\d+[.,]\\d+|NaN)|[^\\d ]+ (0|10\\S+))"                                \
    "(?: +(?:[^\\d ]+ *)?(\\d+[.,]\\d+|NaN))? +(\\S+)$"

/* Its groups. */
enum { NAME = 1, PARAMETERS, MODE, COUNT, SCORE, MAGNITUDE, ERROR, UNIT };

static void set_cell(json_object *row, const char *title, const char *text)
{
    json_object_object_add(row, title, json_object_new_string(text));
}

/* Two spaces separate the values, which may hold one. */
static void set_parameters(ToolReader *reader, json_object *row, const char *titles,
                           const char *cells)
{
    g_auto(GStrv) keys = g_regex_split_simple(" +", titles, G_REGEX_RAW, 0);
    g_auto(GStrv) values = g_regex_split_simple("  +", cells, G_REGEX_RAW, 0);
    if (g_strv_length(keys) != g_strv_length(values))
        tool_fail(reader, "the row has %u parameters, but the header has %u", g_strv_length(values),
                  g_strv_length(keys));
    for (size_t i = 0; keys[i] && values[i]; i++) {
        g_autofree char *title = g_strconcat("Param: ", keys[i], NULL);
        if (!g_str_equal(values[i], "N/A"))
            set_cell(row, title, values[i]);
    }
}

static void take_table_row(ToolReader *reader, const char *parameter_titles, GStrv cells)
{
    /* Below 0.0005 only a power of ten is printed. Of a profiler's figure, that means none. */
    if (*cells[MAGNITUDE] && !strchr(cells[NAME], ':'))
        tool_fail(reader, "JMH printed only the magnitude of this score; run it with -rf json");
    g_autoptr(json_object) row = json_object_new_object();
    set_cell(row, "Benchmark", cells[NAME]);
    set_cell(row, "Mode", cells[MODE]);
    set_cell(row, "Unit", cells[UNIT]);
    set_cell(row, "Samples", *cells[COUNT] ? cells[COUNT] : "1");
    set_cell(row, "Score", *cells[SCORE] ? g_strdelimit(cells[SCORE], ",", '.') : "0");
    set_cell(row, "Score Error", g_strdelimit(cells[ERROR], ",", '.'));
    set_parameters(reader, row, parameter_titles, cells[PARAMETERS]);
    take_row(reader, row);
}

static void read_table(ToolReader *reader)
{
    g_autoptr(GRegex) header_regex = log_regex_new(TABLE_HEADER);
    g_autoptr(GRegex) row_regex = log_regex_new(TABLE_ROW);
    g_autoptr(GRegex) mode_regex = log_regex_new("  (thrpt|avgt|sample|ss)( |$)");
    g_autoptr(GPtrArray) lines = log_read(reader, NULL);
    g_autofree char *parameter_titles = NULL;
    for (guint i = 0; i < lines->len; i++) {
        const LogLine *line = lines->pdata[i];
        reader->line = line->number;
        g_auto(GStrv) header = log_match(header_regex, line->text);
        g_auto(GStrv) cells = parameter_titles ? log_match(row_regex, line->text) : NULL;
        if (header) {
            g_free(parameter_titles);
            parameter_titles = g_strdup(g_strstrip(g_strdelimit(header[1], "()", ' ')));
        } else if (cells) {
            take_table_row(reader, parameter_titles, cells);
        } else if (parameter_titles && g_regex_match(mode_regex, line->text, 0, NULL)) {
            tool_fail(reader, "a row must end in a count, a score, its error and its unit");
        }
    }
}

static const CsvLayout csv_layout = {"Benchmark,Mode,Threads,Samples,Score,Unit",
                                     "Param: *,Score Error *", .take = take_row};

static bool recognises(Bytes head)
{
    return head_has_keys(head, "primaryMetric") || head_header_line(head, &csv_layout) ||
           log_head_matches(head, " Mode  |# JMH ", TABLE_HEADER "|# JMH (version: )?\\d");
}

static void read_file(ToolReader *reader)
{
    if (head_is_json(source_peek(reader->source)))
        read_json_records(reader, &(JsonLayout){.take = take_result});
    else if (head_header_line(source_peek(reader->source), &csv_layout))
        read_csv_records(reader, &csv_layout);
    else
        read_table(reader);
}

const Tool jmh_tool = {"JMH", recognises, .read = read_file};

/* pyperf's and pyperformance's JSON. A worker process is a run. */
#include "input/tools/record.h"

typedef struct {
    json_object *suite, *benchmark, *run;
} Scope;

/* Metadata is stored at the outermost level that shares it. */
static const char *metadata(const Scope *scope, const char *key)
{
    json_object *levels[] = {scope->run, scope->benchmark, scope->suite};
    const char *text = "";
    for (size_t i = 0; i < G_N_ELEMENTS(levels) && !*text; i++)
        text = record_text(record_field(levels[i], "metadata"), key);
    return text;
}

static void take_run(ToolReader *reader, const Scope *scope)
{
    json_object *values = record_field(scope->run, "values");
    if (!values)
        values = record_field(scope->run, "samples"); /* before version 1.0 */
    if (list_length(values) == 0)                     /* calibration */
        return;
    tool_fact(reader, "host", metadata(scope, "hostname"));
    tool_fact(reader, "os", metadata(scope, "platform"));
    tool_fact(reader, "cpu", metadata(scope, "cpu_model_name"));
    tool_fact(reader, "python", metadata(scope, "python_version"));
    tool_fact(reader, "commit", metadata(scope, "commit_id"));
    tool_fact(reader, "date", metadata(scope, "date"));

    const char *unit = metadata(scope, "unit");
    if (!*unit)
        unit = "second";
    tool_name(reader, metadata(scope, "name"));
    tool_start_run(reader);
    list_add_samples(reader, values,
                     (Observation){.unit = g_str_equal(unit, "integer") ? NULL : unit});
}

/* The file is one record, because the suite's metadata comes after the benchmarks. */
static void take_suite(ToolReader *reader, json_object *suite)
{
    json_object *benchmarks = record_field(suite, "benchmarks");
    for (size_t i = 0; i < list_length(benchmarks); i++) {
        json_object *benchmark = list_item(benchmarks, i);
        json_object *runs = record_field(benchmark, "runs");
        for (size_t run = 0; run < list_length(runs); run++)
            take_run(reader, &(Scope){suite, benchmark, list_item(runs, run)});
    }
}

static bool recognises(Bytes head)
{
    return head_has_keys(head, "benchmarks runs metadata") ||
           head_has_keys(head, "benchmarks runs values");
}

static void read_file(ToolReader *reader)
{
    read_json_records(reader, &(JsonLayout){.take = take_suite});
}

const Tool pyperf_tool = {"pyperf", recognises, .read = read_file};

/* pytest-benchmark's JSON. A test's rounds are one run. */
#include "input/tools/record.h"

static void name_test(ToolReader *reader, json_object *test)
{
    tool_name(reader, record_required_text(reader, test, "fullname"));
    /* The name is unique already. Numbers are added for scaling; other values can hold an
     * object's address, which differs in every run. */
    json_object *parameters = record_field(test, "params");
    for (Field field = record_first(parameters); field.key; field = record_next(field))
        if (json_object_is_type(field.value, json_type_int))
            tool_parameter(reader, field.key, json_object_get_string(field.value));
}

static void take_test(ToolReader *reader, json_object *test)
{
    name_test(reader, test);
    tool_start_run(reader);
    json_object *stats = record_field(test, "stats");
    json_object *rounds = record_field(stats, "data");
    if (list_length(rounds) > 0) {
        list_add_samples(reader, rounds, (Observation){.unit = "s"});
        return;
    }
    Reported reported = {record_number(reader, stats, "stddev"),
                         record_number(reader, stats, "rounds")};
    tool_add(reader, (Observation){.unit = "s",
                                   .value = record_required_number(reader, stats, "median"),
                                   .reported = &reported});
}

static void describe(ToolReader *reader, json_object *document)
{
    json_object *machine = record_field(document, "machine_info");
    g_autofree char *os =
        g_strjoin(" ", record_text(machine, "system"), record_text(machine, "release"), NULL);
    tool_fact(reader, "host", record_text(machine, "node"));
    tool_fact(reader, "os", g_strstrip(os));
    tool_fact(reader, "cpu", record_text(record_field(machine, "cpu"), "brand"));
    tool_fact(reader, "cpu", record_text(record_field(machine, "cpu"), "brand_raw"));
    tool_fact(reader, "python", record_text(machine, "python_version"));
    tool_fact(reader, "date", record_text(document, "datetime"));

    const char *commit = record_text(record_field(document, "commit_info"), "id");
    if (g_ascii_isxdigit(*commit)) /* else "unversioned" or "unknown" */
        tool_fact(reader, "commit", commit);
}

static bool recognises(Bytes head)
{
    return head_has_keys(head, "machine_info benchmarks") ||
           head_has_keys(head, "benchmarks fullname stats");
}

static void read_file(ToolReader *reader)
{
    read_json_records(reader, &(JsonLayout){"benchmarks", take_test, describe});
}

const Tool pytest_benchmark_tool = {"pytest-benchmark", recognises, .read = read_file};

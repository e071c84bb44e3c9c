/* llama-bench's JSON, JSON Lines and CSV. A test's repetitions are one run. */
#include "input/tools/record.h"

#include "base/parse.h"

#include <math.h>

/* Tests have no names, and the settings change between versions. So a name has these fields, and
 * any other setting that varies within the file. */
static const char *const naming_fields[] = {"n_prompt", "n_gen", "n_depth", "n_threads", NULL};

static bool is_setting(const char *key)
{
    return !g_strv_contains(naming_fields, key) && !g_str_has_prefix(key, "build_") &&
           !g_str_has_prefix(key, "avg_") && !g_str_has_prefix(key, "stddev_") &&
           !g_str_has_prefix(key, "samples_") &&
           !is_one_of(key, "model_type model_size model_n_params test_time cpu_info gpu_info");
}

typedef struct {
    json_object *record;
    size_t line;
} Test;

static void keep_test(ToolReader *reader, json_object *record)
{
    g_array_append_vals(reader->state, &(Test){json_object_get(record), reader->line}, 1);
}

/* The settings that differ between tests of one model, as the keys of an object. */
static json_object *varying_settings(const GArray *tests)
{
    json_object *varying = json_object_new_object();
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tests->len; i++) {
        json_object *test = g_array_index(tests, Test, i).record;
        char *model = (char *)record_text(test, "model_type");
        if (!g_hash_table_contains(firsts, model))
            g_hash_table_insert(firsts, model, test);
        json_object *first = g_hash_table_lookup(firsts, model);
        for (Field field = record_first(test); field.key; field = record_next(field)) {
            json_object *other = record_field(first, field.key);
            if (is_setting(field.key) && other && !json_object_equal(field.value, other))
                json_object_object_add(varying, field.key, json_object_new_boolean(true));
        }
    }
    return varying;
}

/* Switches are false and true in JSON, but 0 and 1 in CSV and in later versions. */
static void add_setting(ToolReader *reader, json_object *test, const char *key)
{
    const char *text = record_text(test, key);
    if (is_one_of(text, "true false"))
        text = record_flag(test, key) ? "1" : "0";
    g_autofree char *file = g_str_equal(key, "model_filename") ? g_path_get_basename(text) : NULL;
    record_add_parameter(reader, test, key, file ? file : text);
}

static void name_test(ToolReader *reader, json_object *test, json_object *varying)
{
    tool_name(reader, record_text(test, "model_type"));
    for (const char *const *key = naming_fields; *key; key++)
        if (record_number(reader, test, *key) > 0)
            add_setting(reader, test, *key);
    for (Field field = record_first(test); field.key; field = record_next(field))
        if (record_field(varying, field.key))
            add_setting(reader, test, field.key);
}

static bool add_metric(ToolReader *reader, json_object *test, const char *samples,
                       const char *average, Observation metric)
{
    if (list_length(record_field(test, samples)) > 0) {
        list_add_samples(reader, record_field(test, samples), metric);
        return true;
    }
    /* stddev_ns overflows once a test takes about two seconds, so the rate's spread serves both. */
    double spread =
        record_number(reader, test, "stddev_ts") / record_number(reader, test, "avg_ts");
    metric.value = record_number(reader, test, average);
    metric.reported = &(Reported){isfinite(spread) ? spread * metric.value : NAN, NAN};
    if (!isnan(metric.value))
        tool_add(reader, metric);
    return !isnan(metric.value);
}

static void add_test(ToolReader *reader, json_object *test, json_object *varying)
{
    tool_fact(reader, "commit", record_text(test, "build_commit"));
    tool_fact(reader, "date", record_text(test, "test_time"));
    tool_fact(reader, "cpu", record_text(test, "cpu_info"));
    tool_fact(reader, "device", record_text(test, "gpu_info"));
    name_test(reader, test, varying);
    tool_start_run(reader);
    bool timed = add_metric(reader, test, "samples_ns", "avg_ns", (Observation){.unit = "ns"});
    Observation rate = {.unit = "tokens/s", .gate = timed ? GATE_NO : GATE_UNSTATED};
    if (!add_metric(reader, test, "samples_ts", "avg_ts", rate) && !timed)
        tool_fail(reader, "this result has no 'avg_ns'");
}

static const CsvLayout csv_layout = {"n_gen,n_prompt,avg_ts", .take = keep_test};

static bool recognises(Bytes head)
{
    return head_has_keys(head, "n_prompt n_gen avg_ts") || head_header_line(head, &csv_layout);
}

static void read_file(ToolReader *reader)
{
    g_autoptr(GArray) tests = reader->state = g_array_new(FALSE, FALSE, sizeof(Test));
    if (head_is_json(source_peek(reader->source)))
        read_json_records(reader, &(JsonLayout){.take = keep_test});
    else
        read_csv_records(reader, &csv_layout);

    g_autoptr(json_object) varying = varying_settings(tests);
    for (guint i = 0; i < tests->len; i++) {
        Test test = g_array_index(tests, Test, i);
        reader->line = test.line;
        add_test(reader, test.record, varying);
        json_object_put(test.record);
    }
}

const Tool llama_bench_tool = {"llama-bench", recognises, .read = read_file};

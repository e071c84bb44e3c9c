/* github-action-benchmark's custom JSON: [{"name", "unit", "value"}]. An entry is a run. */
#include "input/tools/sweep.h"

#include "base/parse.h"

#include <string.h>

/* A home-made file may tell entries apart by further keys. "range" has no fixed meaning. */
static bool is_setting(const char *key)
{
    return !is_one_of(key,
                      "unit value range extra biggerIsBetter run sample date timestamp commit");
}

static void take_entry(ToolReader *reader, json_object *entry, json_object *varying)
{
    tool_name(reader, record_required_text(reader, entry, "name"));
    record_add_parameters(reader, varying, "");

    Observation observation = {.unit = record_text(entry, "unit"),
                               .value = record_required_number(reader, entry, "value")};
    Quantity quantity = unit_parse(observation.unit).quantity;
    if (record_field(entry, "biggerIsBetter"))
        observation.better = record_flag(entry, "biggerIsBetter") ? BETTER_HIGHER : BETTER_LOWER;
    else if (quantity != QUANTITY_TIME && quantity != QUANTITY_RATE)
        builder_note(reader->builder,
                     "github-action-benchmark's files do not say which way is better, so the unit "
                     "decides; 'better' in perfcheck.ini overrules it.");
    tool_start_run(reader);
    tool_add(reader, observation);
}

static bool recognises(Bytes head)
{
    return head_has_keys(head, "name unit value") &&
           head.start[strspn(head.start, " \t\r\n")] == '[';
}

static void read_entries(ToolReader *reader)
{
    read_json_records(reader, &(JsonLayout){.take = sweep_keep});
}

static void read_file(ToolReader *reader)
{
    sweep_read(reader, read_entries, &(Sweep){"name", is_setting, take_entry});
}

const Tool github_action_tool = {"github-action-benchmark", recognises, .read = read_file};

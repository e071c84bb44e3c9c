#include "input/tools/catalogue.h"

#include "input/tools/record.h"

#include <string.h>

/* Tried in order: logs can hold anything, so they come last. */
static const Tool *const tools[] = {
    &pytest_benchmark_tool,
    &google_benchmark_tool,
    &hyperfine_tool,
    &pyperf_tool,
    &jmh_tool,
    &benchmarkdotnet_tool,
    &criterion_tool,
    &nvbench_tool,
    &llama_bench_tool,
    &github_action_tool,
    &go_tool,
    &xctest_tool,
    &time_tool,
};

static const Tool *tool_starting(Bytes head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (tools[i]->recognises(head))
            return tools[i];
    return NULL;
}

/* A driver's or a build's messages can come before a tool's JSON. */
static const Tool *tool_within(Bytes head, size_t *offset)
{
    const Tool *tool = tool_starting(head);
    *offset = 0;
    if (tool || head_is_json(head))
        return tool;
    for (const char *at = head.start; (at = strchr(at, '\n'));) {
        *offset = (size_t)(++at - head.start);
        Bytes rest = {at, head.length - *offset};
        if ((*at == '{' || *at == '[') && head_is_json(rest))
            return tool_starting(rest);
    }
    return NULL;
}

const Tool *catalogue_recognise(Bytes head)
{
    size_t offset;
    return tool_within(head, &offset);
}

/* Whole lines, of at least `length` bytes if the file has them. */
static bool skip_lines(Source *source, size_t length, GError **error)
{
    for (Bytes line = {.length = 1}; length > 0 && line.length > 0;
         length -= MIN(length, line.length))
        if (!source_read_line(source, &line, error))
            return false;
    return true;
}

bool catalogue_find(Source *source, const Tool **tool, GError **error)
{
    /* In a GitHub Actions log, the steps that come first can fill many heads. */
    bool is_ci_log = strstr(source_peek(source).start, "Z ##[group]");
    size_t offset;
    while (!(*tool = tool_within(source_peek(source), &offset)) && is_ci_log) {
        if (source_peek(source).length == 0)
            return fail(error, "%s:1: this CI log holds no results that perfcheck reads",
                        source_name(source));
        if (!skip_lines(source, source_peek(source).length + 1, error))
            return false;
    }
    return !*tool || skip_lines(source, offset, error);
}

bool catalogue_is_spare(const char *path, GHashTable *paths)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (tools[i]->is_spare && tools[i]->is_spare(path, paths))
            return true;
    return false;
}

#include "cli/inputs.h"

#include "base/parallel.h"
#include "base/text.h"
#include "cli/options.h"

void inputs_add_options(Inputs *inputs, GOptionContext *options)
{
    const GOptionEntry entries[] = {
        {"filter", 0, 0, OPTION_TEXTS, &inputs->filters,
         "Only the benchmarks that match; may be repeated", "GLOB"},
        {"config", 0, 0, OPTION_TEXT, &inputs->config_path, "Read this instead of perfcheck.ini",
         "FILE"},
        {"unit", 0, 0, OPTION_TEXT, &inputs->options.unit, "The unit of values that carry none",
         "UNIT"},
        {0},
    };
    options_add(options, entries);
}

void inputs_clear(Inputs *inputs)
{
    g_free(inputs->config_path);
    g_strfreev(inputs->filters);
    g_free(inputs->options.unit);
    g_clear_pointer(&inputs->ini, ini_free);
    g_clear_pointer(&inputs->rules, rules_free);
    g_clear_pointer(&inputs->notes, g_ptr_array_unref);
}

bool inputs_prepare(Inputs *inputs, GError **error)
{
    inputs->notes = text_list_new();
    inputs->ini = ini_load(inputs->config_path, error);
    inputs->rules = inputs->ini ? rules_from_ini(inputs->ini, error) : NULL;
    return inputs->rules;
}

typedef struct {
    const char *name;
    const InputOptions *options;
    Results *results;
    GError *error;
} Reading;

static void read_one(size_t index, void *data)
{
    Reading *reading = &((Reading *)data)[index];
    reading->results = input_read(reading->name, reading->options, &reading->error);
}

GPtrArray *inputs_read(Inputs *inputs, char **names, GError **error)
{
    guint count = g_strv_length(names);
    g_autofree Reading *readings = g_new(Reading, count);
    guint from_stdin = 0;
    for (guint i = 0; i < count; i++) {
        readings[i] = (Reading){.name = names[i], .options = &inputs->options};
        from_stdin += g_str_equal(names[i], "-");
    }
    if (from_stdin > 1) {
        fail(error, "only one input can be '-'");
        return NULL;
    }
    parallel_for(count, read_one, readings);

    g_autoptr(GPtrArray) all_results = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    for (guint i = 0; i < count; i++) {
        if (readings[i].results)
            g_ptr_array_add(all_results, readings[i].results);
        else /* only the first error is told */
            g_propagate_error(all_results->len == i ? error : NULL, readings[i].error);
    }
    bool read = all_results->len == count && inputs_refine(inputs, all_results, error);
    return read ? g_steal_pointer(&all_results) : NULL;
}

static bool passes_filters(const Series *series, const void *data)
{
    for (char *const *filter = data; *filter; filter++)
        if (g_pattern_match_simple(*filter, series->benchmark))
            return true;
    return false;
}

static bool matches_something(char *filter, const GPtrArray *all_results)
{
    for (guint i = 0; i < all_results->len; i++) {
        const GPtrArray *series = ((const Results *)all_results->pdata[i])->series;
        for (guint j = 0; j < series->len; j++)
            if (passes_filters(series->pdata[j], (char *[]){filter, NULL}))
                return true;
    }
    return false;
}

bool inputs_refine(Inputs *inputs, const GPtrArray *all_results, GError **error)
{
    g_ptr_array_set_size(inputs->notes, 0);
    for (guint i = 0; i < all_results->len; i++) {
        Results *results = all_results->pdata[i];
        rules_apply(inputs->rules, results);
        if (inputs->filters)
            results_keep(results, passes_filters, inputs->filters);
        for (guint j = 0; j < results->notes->len; j++)
            if (!g_ptr_array_find_with_equal_func(inputs->notes, results->notes->pdata[j],
                                                  g_str_equal, NULL))
                g_ptr_array_add(inputs->notes, g_strdup(results->notes->pdata[j]));
    }
    rules_note_unmatched(inputs->rules, inputs->notes);

    for (char **filter = inputs->filters; filter && *filter; filter++)
        if (!matches_something(*filter, all_results))
            return fail(error,
                        "--filter '%s' matches no benchmark; it must fit the whole name, "
                        "with * for any text",
                        *filter);
    return true;
}

void inputs_annotate(const Inputs *inputs, Document *document)
{
    if (inputs->ini->path)
        document_add_fact(document, "config", inputs->ini->path);
    document_add_notes(document, inputs->notes);
}

#include "report/survey_document.h"

#include "report/json.h"

static void add_facts(Document *document, const GPtrArray *jobs)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        for (guint j = 0; j < job->facts->len; j++) {
            const char *key = g_array_index(job->facts, Fact, j).key;
            g_autofree char *values =
                g_hash_table_add(seen, (char *)key) ? jobs_describe_fact(jobs, key) : NULL;
            if (values)
                document_add_fact(document, key, document_text(document, "%s", values));
        }
    }
}

Document *survey_document(const char *command, const Survey *survey)
{
    Document *document = document_new(command);
    document->basis = survey->basis;
    document_add_fact(document, "input", survey->results->name);
    add_facts(document, survey->results->jobs);
    document_add_notes(document, survey->notes);
    return document;
}

const char *survey_label(Document *document, const Survey *survey, const char *name,
                         const char *metric)
{
    if (!survey->several_metrics || !*metric)
        return name;
    return document_text(document, "%s (%s)", name, metric);
}

void json_put_series(json_object *object, const char *benchmark, const Series *series)
{
    json_put_text(object, "benchmark", benchmark);
    json_put_text(object, "metric", series && *series->metric ? series->metric : NULL);
    json_put_text(object, "unit", series && *series->unit ? series->unit : NULL);
}

json_object *json_add_object(json_object *array)
{
    json_object *object = json_object_new_object();
    json_object_array_add(array, object);
    return object;
}

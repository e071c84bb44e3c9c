#include "report/labels.h"

struct Labels {
    Document *document;
    GHashTable *sole_metrics; /* benchmark to its one metric, or to NULL if it has several */
};

Labels *labels_new(Document *document)
{
    Labels *labels = g_new(Labels, 1);
    *labels = (Labels){document, g_hash_table_new(g_str_hash, g_str_equal)};
    return labels;
}

void labels_free(Labels *labels)
{
    g_hash_table_unref(labels->sole_metrics);
    g_free(labels);
}

void labels_add(Labels *labels, const char *benchmark, const char *metric)
{
    void *known = NULL;
    bool is_sole = !g_hash_table_lookup_extended(labels->sole_metrics, benchmark, NULL, &known) ||
                   g_strcmp0(known, metric) == 0;
    g_hash_table_insert(labels->sole_metrics, (char *)benchmark, is_sole ? (char *)metric : NULL);
}

const char *labels_get(const Labels *labels, const char *benchmark, const char *metric)
{
    if (!*metric || g_hash_table_lookup(labels->sole_metrics, benchmark))
        return benchmark;
    return document_text(labels->document, "%s (%s)", benchmark, metric);
}

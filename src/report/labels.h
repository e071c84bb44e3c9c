/* What to call a series: its benchmark, with the metric only if the benchmark has several. */
#pragma once

#include "report/document.h"

typedef struct Labels Labels;

Labels *labels_new(Document *document);
void labels_free(Labels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labels, labels_free)

/* Add every series before asking for any label. The texts must outlive the labels. */
void labels_add(Labels *labels, const char *benchmark, const char *metric);

/* Lives as long as the document. */
const char *labels_get(const Labels *labels, const char *benchmark, const char *metric);

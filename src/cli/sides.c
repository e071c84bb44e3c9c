#include "cli/sides.h"

#include <string.h>

static GHashTable *files_of(const Results *results)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < results->origins->len; i++) {
        const Origin *origin = &g_array_index(results->origins, Origin, i);
        if (i == 0 || origin->file != origin[-1].file)
            g_hash_table_insert(files, g_canonicalize_filename(origin->file, NULL),
                                (char *)origin->file);
    }
    return files;
}

bool sides_check_apart(const Results *baseline, const Results *candidate, GError **error)
{
    g_autoptr(GHashTable) old_files = files_of(baseline);
    g_autoptr(GHashTable) new_files = files_of(candidate);
    const char *first = NULL;
    guint shared = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, new_files);
    for (void *path, *file; g_hash_table_iter_next(&iterator, &path, &file);) {
        if (g_hash_table_contains(old_files, path) && (shared++ == 0 || strcmp(file, first) < 0))
            first = file;
    }
    bool is_itself = shared == MAX(g_hash_table_size(old_files), g_hash_table_size(new_files));
    return shared == 0 || is_itself ||
           fail(error, "%s is part of both %s and %s; keep the two sides apart", first,
                baseline->name, candidate->name);
}

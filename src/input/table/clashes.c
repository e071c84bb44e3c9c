/* Tables with different headers are not repeats of each other, whatever their rows are called. */
#include "input/table/layout.h"

/* What tells the series of a row and a column of values from every other. */
static char *series_key(const Layout *layout, const Column *values, guint row)
{
    GString *key = g_string_new(values->benchmark);
    bool is_named = values->metric && *values->metric;
    g_string_append_printf(key, "\n%s", is_named ? values->metric : implied_metric(values));
    for (guint i = 0; i < layout->names->len; i++) {
        const Column *part = layout->names->pdata[i];
        g_string_append_printf(key, "\n%s=%s", part->use == USE_NAME ? "" : part->title.key,
                               column_cell(layout, part, row));
    }
    const Column *metrics = layout->roles[ROLE_METRIC];
    return g_string_free(g_string_append(key, metrics ? column_cell(layout, metrics, row) : ""),
                         FALSE);
}

/* The set of the layouts that have a series in common with another. */
static GHashTable *find_clashes(const GPtrArray *layouts)
{
    GHashTable *clashing = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; layouts->len > 1 && i < layouts->len; i++) {
        Layout *layout = layouts->pdata[i];
        for (guint row = 0; row < layout->grid->rows->len; row++) {
            for (guint value = 0; value < layout->values->len; value++) {
                char *key = series_key(layout, layout->values->pdata[value], row);
                Layout *owner = g_hash_table_lookup(owners, key);
                if (owner && owner != layout) {
                    g_hash_table_add(clashing, owner);
                    g_hash_table_add(clashing, layout);
                }
                g_hash_table_insert(owners, key, layout);
            }
        }
    }
    return clashing;
}

bool keep_tables_apart(const GPtrArray *layouts, GError **error)
{
    g_autoptr(GHashTable) clashing = find_clashes(layouts);
    if (g_hash_table_size(clashing) == 0)
        return true;
    for (guint i = 0; i < layouts->len; i++) {
        Layout *layout = layouts->pdata[i];
        Column *section = layout->section;
        if (g_hash_table_contains(clashing, layout) && section && section->use != USE_PARAMETER) {
            section->use = USE_PARAMETER;
            g_ptr_array_add(layout->names, section);
        }
    }
    g_autoptr(GHashTable) still = find_clashes(layouts);
    for (guint i = layouts->len; i-- > 0;)
        if (g_hash_table_contains(still, layouts->pdata[i]))
            return fail(error, "an earlier table names the same benchmarks; give each table a "
                               "heading or a file of its own") ||
                   fail_at_header(layouts->pdata[i], error);
    return true;
}

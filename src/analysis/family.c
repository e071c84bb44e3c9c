#include "analysis/family.h"

#include "base/parse.h"
#include "base/text.h"
#include "model/name.h"

#include <math.h>

static void clear_member(void *data)
{
    g_free(((Member *)data)->value);
}

static void free_family(void *data)
{
    Family *family = data;
    if (!family)
        return;
    g_free(family->name);
    g_array_unref(family->members);
    g_free(family);
}

static Family *family_for(GPtrArray *families, GHashTable *index, const Series *series,
                          const char *parameter)
{
    g_autofree char *name = name_without(series->benchmark, parameter, NULL);
    g_autofree char *key = g_strjoin("\n", name, series->metric, series->unit, NULL);
    Family *family = g_hash_table_lookup(index, key);
    if (family)
        return family;
    family = g_new(Family, 1);
    *family =
        (Family){g_steal_pointer(&name), series, g_array_new(FALSE, FALSE, sizeof(Member)), true};
    g_array_set_clear_func(family->members, clear_member);
    g_ptr_array_add(families, family);
    g_hash_table_insert(index, g_steal_pointer(&key), family);
    return family;
}

static GPtrArray *gather(const Survey *survey, const char *parameter)
{
    GPtrArray *families = g_ptr_array_new_with_free_func(free_family);
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < survey->count; i++) {
        const Estimate *estimate = &survey->estimates[i];
        if (estimate->runs == 0 || !estimate->series->better)
            continue;
        Member member = {estimate, name_value(estimate->series->benchmark, parameter), NAN};
        if (!member.value)
            continue;
        if (!parse_prefixed(member.value, &member.number))
            member.number = NAN;
        Family *family = family_for(families, index, estimate->series, parameter);
        family->numeric &= !isnan(member.number);
        g_array_append_val(family->members, member);
    }
    return families;
}

static int by_number(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void note_left_out(const Survey *survey, const GPtrArray *families, const char *parameter,
                          GPtrArray *notes)
{
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        for (guint j = 0; j < family->members->len; j++)
            g_hash_table_add(used, (char *)family_member(family, j)->estimate->series->benchmark);
    }
    size_t left_out = survey->benchmarks->len - g_hash_table_size(used);
    for (size_t i = 0; left_out > 0; i++) {
        const char *name = survey->estimates[i].series->benchmark;
        if (g_hash_table_contains(used, name))
            continue;
        text_list_add(notes,
                      "Left out, with no measured partner that differs only in '%s': %s%s (%zu "
                      "benchmark%s).",
                      parameter, name, left_out > 1 ? ", …" : "", left_out, text_plural(left_out));
        return;
    }
}

GPtrArray *families_of(const Survey *survey, const char *parameter, GPtrArray *notes,
                       GError **error)
{
    g_autoptr(GPtrArray) all = gather(survey, parameter);
    g_autoptr(GPtrArray) families = g_ptr_array_new_with_free_func(free_family);
    for (guint i = 0; i < all->len; i++) {
        Family *family = all->pdata[i];
        if (family->numeric)
            g_array_sort(family->members, by_number);
        if (family->members->len > 1)
            g_ptr_array_add(families, g_steal_pointer(&all->pdata[i]));
    }
    if (families->len == 0) {
        const char *example = survey->estimates[0].series->benchmark;
        g_autofree char *choices = name_list_parameters(example);
        fail(error,
             "%s: no two measured benchmarks differ only in '%s'; the parameters of '%s' are %s",
             survey->results->name, parameter, example, choices);
        return NULL;
    }
    note_left_out(survey, families, parameter, notes);
    return g_steal_pointer(&families);
}

#include "model/sequence.h"

/* `seen_by` holds, for each origin, the number of the last series that had it; 0 for none. */
static void sequence_series(Origin *origins, guint *seen_by, const Runs *runs, guint number,
                            GArray *newcomers)
{
    const double nudge = 1.0 / (1 << 20);
    double reached = -1;
    g_array_set_size(newcomers, 0);
    for (size_t i = 0; i < runs->count; i++) {
        uint32_t origin = runs_at(runs, i).key.origin;
        guint last_seen_by = seen_by[origin];
        seen_by[origin] = number;
        if (last_seen_by == 0)
            g_array_append_val(newcomers, origin);
        /* A commit that is measured again says nothing about the order. */
        if (last_seen_by == 0 || last_seen_by == number || origins[origin].position < reached)
            continue;
        double next = reached = origins[origin].position;
        for (guint j = newcomers->len; j-- > 0;) {
            double *position = &origins[g_array_index(newcomers, uint32_t, j)].position;
            next = *position = MIN(*position, next - nudge);
        }
        g_array_set_size(newcomers, 0);
    }
}

void results_sequence(Results *results)
{
    if (results->origins->len < 2 || results->series->len < 2)
        return;
    g_autofree guint *seen_by = g_new0(guint, results->origins->len);
    g_autoptr(GArray) newcomers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < results->series->len; i++)
        sequence_series((Origin *)results->origins->data, seen_by,
                        &((const Series *)results->series->pdata[i])->runs, i + 1, newcomers);
}

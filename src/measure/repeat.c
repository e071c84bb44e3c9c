#include "measure/repeat.h"

#include <math.h>

enum { LEAST_RUNS = 5, MOST_RUNS = 1000, SECONDS_OF_TIMING = 3 };

/* 1 or more when it is done. */
static double share_done(const Subject *subject, double seconds, size_t runs)
{
    double taken = subject->takes->len;
    if (runs > 0)
        return taken / (double)runs;
    if (subject->timing != TIMING_OUTSIDE || subject->failures > 0)
        return taken / LEAST_RUNS;
    return fmin(taken / LEAST_RUNS, fmax(seconds / SECONDS_OF_TIMING, taken / MOST_RUNS));
}

typedef struct {
    guint subject;
    double share, seconds_left;
} Turn;

/* Whichever is furthest behind goes next, so each subject's runs spread over the whole job and
 * drift favours none. With equal numbers of runs, that is simply in turns. */
static Turn next_turn(const GPtrArray *subjects, const double *seconds, size_t runs)
{
    Turn turn = {.share = 1};
    for (guint i = 0; i < subjects->len; i++) {
        double share = share_done(subjects->pdata[i], seconds[i], runs);
        turn.seconds_left += share > 0 ? seconds[i] * fmax(0, 1 / share - 1) : NAN;
        if (share < turn.share) {
            turn.subject = i;
            turn.share = share;
        }
    }
    return turn;
}

void repeat_subjects(Rig *rig, const GPtrArray *subjects, size_t runs)
{
    g_autofree double *seconds = g_new0(double, subjects->len);
    g_autoptr(GTimer) timer = g_timer_new();
    for (Turn turn; (turn = next_turn(subjects, seconds, runs)).share < 1;) {
        Subject *subject = subjects->pdata[turn.subject];
        rig_show_progress(rig, turn.seconds_left, "run %u of %s%s", subject->takes->len + 1,
                          subject->name, subject->combination->suffix);
        g_timer_start(timer);
        if (!rig_measure(rig, subject))
            return;
        seconds[turn.subject] += g_timer_elapsed(timer, NULL);
    }
}

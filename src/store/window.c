#include "store/window.h"

#include "stats/order.h"
#include "stats/partition.h"

#include <math.h>

enum { CONFIRMING = PARTITION_SHORTEST };

/* The acceptances are replayed over the trace, oldest first. */
typedef struct {
    const Store *store;
    const Trace *trace;
    Window window;
    bool *outdated; /* points that an acceptance replaced */
    size_t arrival; /* of the last accepted change in the store; the count if still to come */
    double restart_level;
    size_t anchored;     /* the points before this one set the accepted level */
    size_t allowed_from; /* the first point that may already use the allowance */
} Replay;

static bool stands_out(const Replay *replay, double level, size_t point)
{
    return levels_stand_out(&replay->trace->levels, level, replay->trace->values[point]);
}

/* The median of the last few points in a range that are not outdated; NaN if there is none. */
static double level_within(const Replay *replay, size_t start, size_t end)
{
    double values[STORE_LEVEL_JOBS];
    size_t count = 0;
    while (end-- > start && count < STORE_LEVEL_JOBS)
        if (!replay->outdated[end])
            values[count++] = replay->trace->values[end];
    return count ? order_median(values, count) : NAN;
}

static void anchor(Replay *replay, double level, size_t first, size_t end)
{
    replay->window.accepted_level = level;
    replay->window.accepted_point = first;
    replay->anchored = end;
}

static void outdate(Replay *replay, size_t start, size_t end)
{
    for (size_t point = start; point < end; point++)
        replay->outdated[point] = true;
}

static void restart(Replay *replay, const Acceptance *acceptance, size_t arrival, double level)
{
    replay->window.restart = acceptance;
    replay->window.allowance = 0;
    replay->arrival = arrival;
    replay->restart_level = level;
}

static void lapse(Replay *replay, const Acceptance *acceptance, size_t later)
{
    if (replay->trace->count - later < STORE_WAITING_JOBS + STORE_RECENT_JOBS)
        replay->window.lapsed = acceptance;
}

/* Where the jobs before `end` that agree with an accepted level begin. They stay in the baseline,
 * so that accepting a whole job costs its unchanged benchmarks nothing. */
static size_t start_of_agreement(const Replay *replay, double level, size_t end)
{
    const Trace *trace = replay->trace;
    size_t start = end;
    while (start > 0 && end - start < STORE_RECENT_JOBS && !stands_out(replay, level, start - 1))
        start--;
    double agreed = level_within(replay, start, end);
    bool agree = !isnan(agreed) && !levels_differ(&trace->levels, level, agreed, 1);
    return agree ? start : end;
}

static void accept_results(Replay *replay, const Acceptance *acceptance, size_t accepted)
{
    const Trace *trace = replay->trace;
    size_t later = MAX(trace_count_before(trace, acceptance->place), accepted + 1);
    double level = trace->values[accepted];
    replay->outdated[accepted] = true; /* until it has been weighed against the others */
    double old_level = level_within(replay, 0, later);

    /* Other merges come between measuring a change and merging it. */
    size_t arrival = later;
    while (arrival < trace->count && stands_out(replay, level, arrival) &&
           fabs(trace->values[arrival] - old_level) < fabs(trace->values[arrival] - level))
        arrival++;
    if (arrival - later >= STORE_WAITING_JOBS) {
        lapse(replay, acceptance, later);
        return;
    }
    outdate(replay, 0, start_of_agreement(replay, level, later));
    outdate(replay, later, arrival);
    replay->outdated[accepted] = false;

    size_t end = MIN(trace->count, arrival + STORE_LEVEL_JOBS - 1);
    for (size_t point = arrival; point < end; point++)
        end = stands_out(replay, level, point) ? point : end;
    level = level_within(replay, 0, end);
    restart(replay, acceptance, arrival, level);
    anchor(replay, level, accepted, end);
}

/* The first of enough consecutive points that are worse than the level; else the count. */
static size_t find_slowdown(const Replay *replay, double level, size_t from)
{
    const Trace *trace = replay->trace;
    size_t end = MIN(trace->count, from + STORE_WAITING_JOBS + CONFIRMING - 1);
    size_t in_a_row = 0;
    for (size_t point = from; point < end; point++) {
        bool worse =
            stands_out(replay, level, point) && trace_is_worse(trace, level, trace->values[point]);
        in_a_row = worse ? in_a_row + 1 : 0;
        if (in_a_row == CONFIRMING)
            return point + 1 - CONFIRMING;
    }
    return trace->count;
}

static void accept_slowdown(Replay *replay, const Acceptance *acceptance, double up_to)
{
    const Trace *trace = replay->trace;
    Window *window = &replay->window;
    size_t later = trace_count_before(trace, acceptance->place);
    double level = level_within(replay, 0, later);
    if (isnan(level))
        return;
    size_t arrival = find_slowdown(replay, level, later);
    size_t first = later - 1;
    size_t end = later;
    if (arrival < trace->count) {
        first = arrival;
        end = MIN(trace->count, arrival + STORE_LEVEL_JOBS);
        outdate(replay, 0, arrival);
        level = trace_median(trace, arrival, arrival + CONFIRMING);
        restart(replay, acceptance, arrival, level);
    } else if (trace->count - later >= STORE_WAITING_JOBS) {
        /* It may have arrived too small to stand out. */
        end = later + STORE_WAITING_JOBS;
        level = trace_median(trace, end - STORE_LEVEL_JOBS, end);
        lapse(replay, acceptance, later);
    } else if (up_to > window->allowance) {
        replay->allowed_from = window->allowance > 0 ? replay->allowed_from : later;
        window->allowance = up_to;
        window->allowed_by = acceptance;
    }
    double limit = trace_worsen(trace, window->accepted_level, up_to);
    if (!trace_is_worse(trace, limit, level))
        anchor(replay, level, first, end);
    else /* these jobs did not set the level, so the excess shows as drift at once */
        anchor(replay, limit, first, MIN(arrival, end));
}

static void replay_clause(Replay *replay, const Acceptance *acceptance, const Clause *clause)
{
    const Trace *trace = replay->trace;
    const Job *job = store_find_job(replay->store, clause->job);
    if (job) {
        guint place = replay->store->place_of_job[job->index];
        size_t point = trace_count_before(trace, place);
        if (point < trace->count && trace->places[point] == place)
            accept_results(replay, acceptance, point);
    } else if (clause->kind == CLAUSE_SLOWDOWN) {
        accept_slowdown(replay, acceptance, clause->up_to);
    } else if (clause->kind == CLAUSE_REMOVAL &&
               trace->count - trace_count_before(trace, acceptance->place) < STORE_WAITING_JOBS) {
        replay->window.removed_by = acceptance;
    }
}

/* Clauses of one acceptance that overlap must not count twice. */
static void replay_acceptance(Replay *replay, const Acceptance *acceptance)
{
    bool slowed = false;
    for (guint i = 0; i < acceptance->clauses->len; i++) {
        const Clause *clause = &g_array_index(acceptance->clauses, Clause, i);
        bool slows = clause->kind == CLAUSE_SLOWDOWN;
        if ((slows && slowed) || !clause_covers(clause, replay->trace->series))
            continue;
        replay_clause(replay, acceptance, clause);
        slowed |= slows;
    }
}

/* What stands out at the end is left out, unless it is the accepted change itself. */
static size_t count_settled(const Replay *replay)
{
    size_t settled = replay->trace->levels.settled;
    if (replay->window.since != SINCE_ACCEPTANCE || settled > replay->arrival)
        return settled;
    settled = replay->trace->count;
    while (settled > replay->arrival && stands_out(replay, replay->restart_level, settled - 1))
        settled--;
    return settled;
}

static void choose_points(Replay *replay)
{
    Window *window = &replay->window;
    const Levels *levels = &replay->trace->levels;
    size_t change = levels->stretches[levels->count - 1].start;
    if (window->restart && change <= replay->arrival)
        window->since = SINCE_ACCEPTANCE;
    else if (change > 0)
        window->since = SINCE_CHANGE;
    window->change = window->since == SINCE_CHANGE ? change : 0;
    if (window->change >= replay->allowed_from)
        window->allowance = 0;

    window->settled = count_settled(replay);
    size_t end = window->settled;
    if (window->allowance > 0) {
        end = MIN(end, replay->allowed_from);
        window->settled = replay->trace->count;
    }
    while (end-- > window->change && window->count < STORE_RECENT_JOBS)
        if (!replay->outdated[end])
            window->points[window->count++] = end;
    if (window->count == 0)
        window->points[window->count++] = replay->trace->count - 1;
}

/* An improvement that has lasted needs nobody's acceptance to become the level to hold. */
static void keep_improvements(Replay *replay)
{
    const Levels *levels = &replay->trace->levels;
    for (size_t i = 0; i < levels->count; i++) {
        const Stretch *stretch = &levels->stretches[i];
        if (stretch->start >= replay->anchored &&
            stretch->end - stretch->start >= STORE_WAITING_JOBS &&
            trace_is_worse(replay->trace, stretch->level, replay->window.accepted_level))
            anchor(replay, stretch->level, stretch->start, stretch->start + STORE_LEVEL_JOBS);
    }
}

Window window_of(const Store *store, const Trace *trace)
{
    g_autofree bool *outdated = g_new0(bool, trace->count);
    Replay replay = {store, trace, {.recent_level = NAN}, outdated, .allowed_from = trace->count};
    if (trace->count > 0) {
        size_t end = MIN(STORE_LEVEL_JOBS, trace->levels.stretches[0].end);
        anchor(&replay, trace_median(trace, 0, end), 0, end);
    }
    for (guint i = 0; i < store->acceptances->len; i++)
        replay_acceptance(&replay, store->acceptances->pdata[i]);
    if (trace->count == 0)
        return replay.window;

    choose_points(&replay);
    keep_improvements(&replay);
    size_t end = replay.window.allowance > 0 ? replay.allowed_from : trace->count;
    if (end >= replay.anchored + CONFIRMING || replay.window.allowance > 0)
        replay.window.recent_level = level_within(&replay, 0, end);
    return replay.window;
}

double window_drift(const Window *window, const Trace *trace, double least)
{
    double from = window->accepted_level;
    double to = window->recent_level;
    bool drifted = trace_is_worse(trace, from, to) && fabs(to - from) > least * fabs(from) &&
                   levels_stand_out(&trace->levels, from, to);
    return !drifted ? NAN : from == 0 ? copysign(INFINITY, to) : relative_change(from, to);
}

#include "analysis/gate.h"

#include "analysis/advice.h"
#include "analysis/movement.h"
#include "base/parallel.h"
#include "stats/order.h"

#include <math.h>

/* The fast end shrugs off busy neighbours, the mean sees a slow tail, and the fast end against
 * the suite cancels a machine that is slow today. */
typedef enum { TEST_FAST_END, TEST_MEAN, TEST_AGAINST_SUITE, TEST_COUNT } Test;

static const double alpha_shares[TEST_COUNT] = {0.4, 0.2, 0.4};

enum { BASELINE, CANDIDATE, SIDES };
enum { WORSE = 1, BETTER = -1 };
enum { ENOUGH_FOR_A_MEDIAN = 200 };

typedef struct {
    Comparison *comparison;
    const Estimate *sides[SIDES];
    Scale scale; /* larger is worse */
    Setting setting;
    RunSummary fast_end;
    bool applies[TEST_COUNT];
    Level levels[TEST_COUNT][SIDES];
} Trial;

typedef struct {
    Trial *trials;
    size_t count;
    double alpha; /* for one comparison */
    Noise noise[TEST_COUNT];
    double median_shift, shift_deviation;
} Suite;

typedef struct {
    bool found;
    double p;
    Test test;
    double shift;
} Evidence;

/* A 10th percentile of 3 samples lies higher than one of 100, so those cannot be compared. */
static RunSummary fast_end_for(const Estimate *a, const Estimate *b)
{
    double first = (double)a->series->runs.sample_count / (double)a->runs;
    double second = (double)b->series->runs.sample_count / (double)b->runs;
    double fewer = fmin(first, second);
    return fewer < 20 && fmax(first, second) > 1.5 * fewer ? RUN_MEDIAN : RUN_FAST_END;
}

static bool has_one_run_a_side(const Trial *trial)
{
    return trial->sides[BASELINE]->runs == 1 && trial->sides[CANDIDATE]->runs == 1;
}

static Trial trial_of(Comparison *comparison)
{
    const Estimate *baseline = &comparison->baseline.estimate;
    const Estimate *candidate = &comparison->candidate.estimate;
    Trial trial = {
        .comparison = comparison,
        .sides = {baseline, candidate},
        .scale = scale_for(baseline, candidate),
        .setting = setting_of(baseline->series, candidate->series),
        .fast_end = fast_end_for(baseline, candidate),
        .applies[TEST_FAST_END] = true,
    };
    trial.scale.sign = comparison->better == BETTER_HIGHER ? -1 : 1;
    trial.applies[TEST_MEAN] = !has_one_run_a_side(&trial);
    return trial;
}

static void find_levels(size_t index, void *data)
{
    Trial *trial = &((Suite *)data)->trials[index / SIDES];
    size_t side = index % SIDES;
    const Estimate *estimate = trial->sides[side];
    const double *fast_ends = estimate->per_run[trial->fast_end];
    const double *means = estimate->per_run[RUN_MEAN];
    Level fast = level_of_mean(estimate, fast_ends, &trial->scale);
    trial->levels[TEST_FAST_END][side] = fast;
    trial->levels[TEST_MEAN][side] =
        means == fast_ends ? fast : level_of_mean(estimate, means, &trial->scale);
}

static double median_or_zero(GArray *values)
{
    return values->len ? order_median((double *)values->data, values->len) : 0;
}

static double shift_of(const Trial *trial, Test test)
{
    return trial->levels[test][CANDIDATE].centre - trial->levels[test][BASELINE].centre;
}

static void find_typical_shift(Suite *suite)
{
    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < suite->count; i++) {
        double shift = shift_of(&suite->trials[i], TEST_FAST_END);
        if (suite->trials[i].scale.logarithmic)
            g_array_append_val(shifts, shift);
    }
    suite->median_shift = median_or_zero(shifts);
    suite->shift_deviation =
        shifts->len ? order_scaled_mad((double *)shifts->data, shifts->len) : 0;
}

/* A benchmark that stands out has probably changed, and says nothing about the machine. */
static bool moves_with_suite(const Suite *suite, const Trial *trial)
{
    return trial->applies[TEST_AGAINST_SUITE] &&
           fabs(shift_of(trial, TEST_FAST_END) - suite->median_shift) <= 2 * suite->shift_deviation;
}

static MovingSeries moving_series(const Trial *trial, size_t side)
{
    const Estimate *estimate = trial->sides[side];
    const Level *levels = trial->levels[TEST_FAST_END];
    return (MovingSeries){estimate->series, estimate->per_run[trial->fast_end], &trial->scale,
                          (levels[BASELINE].centre + levels[CANDIDATE].centre) / 2};
}

static void cancel_suite_movement(size_t side, void *data)
{
    const Suite *suite = data;
    g_autoptr(Movement) movement = movement_new();
    for (size_t i = 0; i < suite->count; i++) {
        MovingSeries series = moving_series(&suite->trials[i], side);
        if (moves_with_suite(suite, &suite->trials[i]))
            movement_add(movement, &series);
    }
    for (size_t i = 0; i < suite->count; i++) {
        Trial *trial = &suite->trials[i];
        if (!trial->applies[TEST_AGAINST_SUITE])
            continue;
        MovingSeries series = moving_series(trial, side);
        g_autofree double *steadied = movement_cancel(movement, &series);
        if (steadied)
            trial->levels[TEST_AGAINST_SUITE][side] =
                level_of_mean(trial->sides[side], steadied, &trial->scale);
    }
}

static void prepare_test_against_suite(Suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        Trial *trial = &suite->trials[i];
        size_t runs = MAX(trial->sides[BASELINE]->runs, trial->sides[CANDIDATE]->runs);
        trial->applies[TEST_AGAINST_SUITE] =
            trial->scale.logarithmic && runs > 1 && runs <= MOVEMENT_MAX_RUNS;
    }
    parallel_for(SIDES, cancel_suite_movement, suite);
    for (size_t i = 0; i < suite->count; i++) {
        const Level *levels = suite->trials[i].levels[TEST_AGAINST_SUITE];
        suite->trials[i].applies[TEST_AGAINST_SUITE] =
            levels[BASELINE].runs.count > 0 && levels[CANDIDATE].runs.count > 0;
    }
}

static Noise typical_noise(const Suite *suite, Test test)
{
    g_autoptr(GArray) of_runs = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) of_jobs = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < suite->count; i++) {
        const Trial *trial = &suite->trials[i];
        for (int side = 0; side < SIDES && trial->applies[test] && trial->scale.logarithmic;
             side++) {
            const Level *level = &trial->levels[test][side];
            if (level->runs.variance > 0)
                g_array_append_val(of_runs, level->runs.variance);
            if (level_measures_jobs(level))
                g_array_append_val(of_jobs, level->jobs.variance);
        }
    }
    return (Noise){.least_variance = 0.005 * 0.005,
                   .run_variance = median_or_zero(of_runs),
                   .job_variance = median_or_zero(of_jobs)};
}

static Difference difference_in(const Suite *suite, const Trial *trial, Test test)
{
    Noise noise = suite->noise[test];
    noise.setting = trial->setting;
    return difference_of(&trial->levels[test][BASELINE], &trial->levels[test][CANDIDATE], &noise);
}

static double alpha_share(const Trial *trial, Test test)
{
    return has_one_run_a_side(trial) ? 1 : alpha_shares[test];
}

static double p_value(const Suite *suite, const Difference *difference, int way, double share)
{
    /* The normal tail is cheap and never larger, so it shows most p to be 1 once adjusted. */
    double t = way * difference->shift / difference->error;
    double least = student_tail(t, INFINITY) / share;
    return t > 0 && least * (double)suite->count < 1 ? student_tail(t, difference->df) / share
                                                     : least;
}

static Evidence test_for_change(const Suite *suite, const Trial *trial, int way)
{
    Evidence best = {.p = INFINITY};
    for (Test test = 0; test < TEST_COUNT; test++) {
        if (!trial->applies[test])
            continue;
        Difference difference = difference_in(suite, trial, test);
        double p = p_value(suite, &difference, way, alpha_share(trial, test));
        double shift = difference.shift;
        double least_shift = log1p(trial->comparison->threshold);
        if (test == TEST_AGAINST_SUITE) {
            /* Standing still while the rest speeds up is no slowdown. */
            shift = shift_of(trial, TEST_FAST_END);
            least_shift = fmax(least_shift, -way * suite->median_shift);
            if (way * shift <= least_shift)
                continue;
        }
        bool found = p <= suite->alpha && way * shift > least_shift;
        if (!best.found && (found || p < best.p))
            best = (Evidence){found, p, test, shift};
    }
    return best;
}

typedef struct {
    double median, deviation, least;
} RobustLevel;

static RobustLevel robust_level(const Trial *trial, int side)
{
    const Estimate *estimate = trial->sides[side];
    g_autofree double *values = g_new(double, estimate->runs);
    RobustLevel level = {.least = INFINITY};
    for (size_t run = 0; run < estimate->runs; run++) {
        values[run] = scale_apply(&trial->scale, estimate->per_run[trial->fast_end][run]);
        level.least = fmin(level.least, values[run]);
    }
    level.median = order_median(values, estimate->runs);
    level.deviation = order_scaled_mad(values, estimate->runs);
    return level;
}

/* One wild run inflates a variance enough to hide even a tripling from a t-test. */
static Evidence test_for_gross_change(const Suite *suite, const Trial *trial, int way)
{
    const Estimate *baseline = trial->sides[BASELINE];
    const Estimate *candidate = trial->sides[CANDIDATE];
    double rough_shift = scale_apply(&trial->scale, candidate->median) -
                         scale_apply(&trial->scale, baseline->median);
    if (!trial->scale.logarithmic || MIN(baseline->runs, candidate->runs) < 2 ||
        way * rough_shift < log(1.25))
        return (Evidence){.p = NAN};

    RobustLevel fast = robust_level(trial, way == WORSE ? BASELINE : CANDIDATE);
    RobustLevel slow = robust_level(trial, way == WORSE ? CANDIDATE : BASELINE);
    double shift = slow.median - fast.median;
    bool every_run = slow.least - fast.median > log(1.5);
    bool most_runs = shift > log(2) && shift > 3 * hypot(fast.deviation, slow.deviation);

    double least_shift = log1p(trial->comparison->threshold);
    if (suite->count >= MOVEMENT_MIN_SERIES) {
        double z = student_critical(suite->alpha / 5, INFINITY);
        least_shift = fmax(least_shift, z * sqrt(2 * suite->noise[TEST_FAST_END].run_variance));
    }
    return (Evidence){(every_run || most_runs) && shift > least_shift, NAN, TEST_FAST_END,
                      way * shift};
}

static Evidence evidence_of_change(const Suite *suite, const Trial *trial, int way)
{
    Evidence tested = test_for_change(suite, trial, way);
    if (tested.found)
        return tested;
    Evidence gross = test_for_gross_change(suite, trial, way);
    return gross.found ? gross : tested;
}

/* Tables show medians, so say when those alone would not explain the status. */
static void explain(const Trial *trial, const Evidence *evidence)
{
    Comparison *comparison = trial->comparison;
    if (!trial->scale.logarithmic)
        return;
    const Change *shown = &comparison->change;
    double decided = expm1(trial->scale.sign * evidence->shift);
    bool clear = decided > 0 ? shown->low > 0 : shown->high < 0;
    bool alike =
        fabs(shown->value) > comparison->threshold && fabs(shown->value) > fabs(decided) / 2;
    if (isnan(evidence->p))
        comparison_note(comparison, "the runs scatter widely, but the typical one moved %+.1f%%",
                        100 * decided);
    else if (!clear || !alike)
        comparison_note(comparison, "decided by the runs' %s: %+.1f%%%s",
                        evidence->test == TEST_MEAN ? "means" : "fast ends", 100 * decided,
                        evidence->test == TEST_AGAINST_SUITE ? ", apart from the rest of the suite"
                                                             : "");
}

static double detectable_slowdown(const Suite *suite, const Trial *trial)
{
    double least = INFINITY;
    for (Test test = 0; test < TEST_COUNT; test++) {
        if (!trial->applies[test])
            continue;
        Difference difference = difference_in(suite, trial, test);
        least =
            fmin(least, difference_margin(&difference, suite->alpha * alpha_share(trial, test)));
    }
    return fmax(expm1(least), trial->comparison->threshold);
}

static void settle_quiet_trial(const Suite *suite, const Trial *trial)
{
    Comparison *comparison = trial->comparison;
    Doubt doubt = {
        .baseline = level_of_median(trial->sides[BASELINE], &trial->scale),
        .candidate = level_of_median(trial->sides[CANDIDATE], &trial->scale),
        .noise =
            noise_for_interval(trial->sides[BASELINE]->series, trial->sides[CANDIDATE]->series),
        .threshold = log1p(comparison->threshold),
        .resolution = log1p(comparison->resolution),
        .alpha = suite->alpha * alpha_shares[TEST_FAST_END],
    };
    comparison->severity = doubt.candidate.centre - doubt.baseline.centre;
    Test worst =
        shift_of(trial, TEST_MEAN) > shift_of(trial, TEST_FAST_END) ? TEST_MEAN : TEST_FAST_END;
    bool medians_settled = doubt_is_ruled_out(&doubt);
    if (medians_settled && shift_of(trial, worst) < doubt.resolution) {
        comparison->status = STATUS_UNCHANGED;
        return;
    }
    comparison->status = STATUS_INCONCLUSIVE;
    if (medians_settled) {
        comparison_note(comparison, "the medians agree, but the runs' %s are %.0f%% worse",
                        worst == TEST_MEAN ? "means" : "fast ends",
                        100 * expm1(shift_of(trial, worst)));
        doubt.baseline = trial->levels[worst][BASELINE];
        doubt.candidate = trial->levels[worst][CANDIDATE];
    }
    advise(comparison, &doubt);
}

static void judge_trial(size_t index, void *data)
{
    const Suite *suite = data;
    const Trial *trial = &suite->trials[index];
    Comparison *comparison = trial->comparison;
    if (index % (suite->count / ENOUGH_FOR_A_MEDIAN + 1) == 0)
        comparison->detectable = detectable_slowdown(suite, trial);

    Evidence worse = evidence_of_change(suite, trial, WORSE);
    Evidence better = evidence_of_change(suite, trial, BETTER);
    const Evidence *decisive = better.found && !worse.found ? &better : &worse;
    double adjusted = decisive->p * (double)suite->count;
    comparison->p = adjusted > 1 ? 1 : adjusted;
    if (!decisive->found) {
        settle_quiet_trial(suite, trial);
        return;
    }
    comparison->status = worse.found ? STATUS_REGRESSED : STATUS_IMPROVED;
    comparison->severity = trial->scale.logarithmic ? fabs(decisive->shift) : INFINITY;
    explain(trial, decisive);
}

void gate_judge(const GPtrArray *comparisons, double alpha)
{
    g_autofree Trial *trials = g_new(Trial, comparisons->len);
    Suite suite = {
        .trials = trials, .count = comparisons->len, .alpha = alpha / MAX(1, comparisons->len)};
    for (size_t i = 0; i < suite.count; i++)
        trials[i] = trial_of(comparisons->pdata[i]);

    parallel_for(SIDES * suite.count, find_levels, &suite);
    find_typical_shift(&suite);
    if (suite.count >= MOVEMENT_MIN_SERIES)
        prepare_test_against_suite(&suite);
    for (Test test = 0; test < TEST_COUNT; test++)
        suite.noise[test] = typical_noise(&suite, test);
    parallel_for(suite.count, judge_trial, &suite);
}

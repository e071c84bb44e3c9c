#include "unit.h"

#include "stats/describe.h"
#include "stats/order.h"
#include "stats/serial.h"
#include "stats/student.h"
#include "tests/reference/scipy_values.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

TEST(welch_agrees_with_scipy)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scipy_pairs); i++) {
        Welch welch = welch_test(moments_of(scipy_pairs[i].a, scipy_pairs[i].a_count),
                                 moments_of(scipy_pairs[i].b, scipy_pairs[i].b_count));
        assert_close(welch.t, scipy_pairs[i].welch[0], 1e-9);
        assert_close(welch.df, scipy_pairs[i].welch[1], 1e-9);
        assert_close(welch.p, scipy_pairs[i].welch[2], 1e-9);
    }
}

TEST(welch_is_unknown_without_variance)
{
    ck_assert(isnan(welch_test((Moments){3, 1, 0}, (Moments){3, 2, 0}).p));
    ck_assert(isnan(welch_test(moments_of((double[]){1}, 1), (Moments){3, 2, 1}).p));
}

TEST(quantiles_agree_with_scipy)
{
    enum { COUNT = G_N_ELEMENTS(scipy_probabilities) };
    for (size_t i = 0; i < G_N_ELEMENTS(scipy_pairs); i++) {
        g_autofree double *values = g_memdup2(scipy_pairs[i].a, sizeof scipy_pairs[i].a);
        double quantiles[COUNT];
        order_quantiles(values, scipy_pairs[i].a_count, scipy_probabilities, COUNT, quantiles);
        for (size_t j = 0; j < COUNT; j++)
            assert_close(quantiles[j], scipy_pairs[i].quantiles_of_a[j], 1e-12);
    }
}

TEST(student_agrees_with_scipy)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scipy_student); i++) {
        double df = scipy_student[i][0];
        double tail = scipy_student[i][1];
        double t = scipy_student[i][2];
        assert_close(student_critical(tail, df), t, 1e-9);
        assert_close(student_tail(t, df), tail, 1e-9);
        assert_close(student_tail(-t, df), 1 - tail, 1e-9);
    }
    assert_close(student_critical(0.025, INFINITY), 1.959963984540054, 1e-12);
    ck_assert(isnan(student_tail(1, 0)) && isnan(student_critical(0.1, NAN)));
}

TEST(selection_agrees_with_sorting)
{
    enum { COUNT = G_N_ELEMENTS(scipy_probabilities) };
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        size_t n = (size_t)g_rand_int_range(rand, 1, trial % 10 ? 60 : 20000);
        int distinct = 1 << g_rand_int_range(rand, 0, 20);
        g_autofree double *values = g_new(double, n);
        for (size_t i = 0; i < n; i++)
            values[i] = trial % 7 ? g_rand_int_range(rand, -1, distinct) : (double)(n - i);
        double quantiles[COUNT];
        order_quantiles(values, n, scipy_probabilities, COUNT, quantiles);
        gsl_sort(values, 1, n);
        for (size_t j = 0; j < COUNT; j++) {
            double sorted =
                gsl_stats_quantile_from_sorted_data(values, 1, n, scipy_probabilities[j]);
            ck_assert_double_eq_tol(quantiles[j], sorted, 1e-6);
        }
    }
}

TEST(a_description_counts_outliers_on_each_side)
{
    Description description = describe((double[]){10, 11, 12, 13, 14, 15, 16, 1, 40}, 9);
    assert_close(description.mean, 132.0 / 9, 1e-15);
    assert_close(description.stddev, sqrt(876.0 / 8), 1e-15);
    assert_close(description.cv, sqrt(876.0 / 8) * 9 / 132, 1e-15);
    ck_assert_double_eq(description.p25, 11);
    ck_assert_double_eq(description.max, 40);
    ck_assert_uint_eq(description.low_outliers, 1);
    ck_assert_uint_eq(description.high_outliers, 1);
}

TEST(serial_correlation_tells_a_ramp_from_a_zigzag)
{
    assert_close(serial_rank_correlation((double[]){1, 2, 4, 8, 16, 99}, 6, 100), 1, 1e-12);
    assert_close(serial_rank_correlation((double[]){1, 2, 1, 2, 1, 2}, 6, 100), -1, 1e-12);
}

TEST(the_quick_critical_value_is_the_exact_one)
{
    for (int step = -10; step < 400; step++) {
        double df = pow(1.05, step);
        assert_close(student_critical_95(df), student_critical(0.025, df), df < 1e4 ? 1e-9 : 1e-6);
    }
    assert_close(student_critical_95(INFINITY), 1.959963984540054, 1e-9);
}

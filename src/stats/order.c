#include "stats/order.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static void swap_into_place(double *values, size_t from, size_t to)
{
    double moved = values[from];
    values[from] = values[to];
    values[to] = moved;
}

static void select_rank(double *values, size_t n, size_t rank)
{
    /* Interpolation asks for neighbouring ranks, and the second is an extreme of what is left. */
    if (rank == 0)
        swap_into_place(values, gsl_stats_min_index(values, 1, n), rank);
    else if (rank == n - 1)
        swap_into_place(values, gsl_stats_max_index(values, 1, n), rank);
    else
        gsl_stats_select(values, 1, n, rank);
}

/* Puts each of the distinct, rising ranks in its sorted place within [start, end). */
static void select_ranks(double *values, size_t start, size_t end, const size_t *ranks,
                         size_t count)
{
    if (count == 0)
        return;
    size_t middle = count / 2;
    select_rank(values + start, end - start, ranks[middle] - start);
    select_ranks(values, start, ranks[middle], ranks, middle);
    select_ranks(values, ranks[middle] + 1, end, ranks + middle + 1, count - middle - 1);
}

void order_quantiles(double *values, size_t n, const double *probabilities, size_t count,
                     double *quantiles)
{
    size_t ranks[2 * ORDER_MAX_QUANTILES] = {0};
    size_t rank_count = 0;
    for (size_t i = 0; i < count; i++) {
        double position = probabilities[i] * (double)(n - 1);
        for (size_t rank = (size_t)position; rank <= (size_t)ceil(position); rank++)
            if (rank_count == 0 || rank > ranks[rank_count - 1])
                ranks[rank_count++] = rank;
    }
    select_ranks(values, 0, n, ranks, rank_count);

    for (size_t i = 0; i < count; i++) {
        double position = probabilities[i] * (double)(n - 1);
        double below = values[(size_t)position];
        double above = values[(size_t)ceil(position)];
        quantiles[i] = below + (position - floor(position)) * (above - below);
    }
}

double order_quantile(double *values, size_t n, double probability)
{
    double quantile;
    order_quantiles(values, n, &probability, 1, &quantile);
    return quantile;
}

double order_median(double *values, size_t n)
{
    return order_quantile(values, n, 0.5);
}

double order_scaled_iqr(double *values, size_t n)
{
    double quartiles[2];
    order_quantiles(values, n, (double[]){0.25, 0.75}, 2, quartiles);
    return (quartiles[1] - quartiles[0]) / 1.349;
}

double order_scaled_mad(double *values, size_t n)
{
    double median = order_median(values, n);
    for (size_t i = 0; i < n; i++)
        values[i] = fabs(values[i] - median);
    return 1.4826 * order_median(values, n);
}

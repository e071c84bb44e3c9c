/* Rows of a network's layers, for the instruction set of the including file. */
#pragma once

#include "bench_runners/cpu/vector.h"

/* Attention with heads of 64 divides its scores by 8. */
#define SCORE_SCALE (LOG2_E / 8)

/* Lanes beyond the end get a score so low that they weigh nothing. */
VECTOR_FUNCTION Vector load_scores(Dtype dtype, const void *scores, size_t at, size_t count)
{
    if (at + LANES <= count)
        return load(dtype, scores, at);
    float lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        lanes[lane] = at + lane < count ? (float)dtype_load(dtype, scores, at + lane) : -1e30F;
    return load(DTYPE_F32, lanes, 0);
}

VECTOR_FUNCTION Vector weights(Dtype dtype, const void *scores, size_t at, size_t count, float peak)
{
    Vector exponent = (load_scores(dtype, scores, at, count) - peak) * SCORE_SCALE;
    return power_of_two(dtype, larger(exponent, splat(-100)));
}

VECTOR_FUNCTION void softmax_as(Dtype dtype, const void *scores, void *out, size_t count)
{
    Vector peaks = load_scores(dtype, scores, 0, count), totals = splat(0);
    for (size_t at = LANES; at < count; at += LANES)
        peaks = larger(peaks, load_scores(dtype, scores, at, count));
    float peak = peaks[0];
    for (int lane = 1; lane < LANES; lane++)
        peak = peaks[lane] > peak ? peaks[lane] : peak;

    for (size_t at = 0; at < count; at += LANES)
        totals += weights(dtype, scores, at, count, peak);
    float share = 1 / lanes_total(totals);
    for (size_t at = 0; at < count; at += LANES)
        store_before(dtype, out, at, count, weights(dtype, scores, at, count, peak) * share);
}

LOOP void softmax(Dtype dtype, const void *scores, void *out, size_t count)
{
    if (dtype == DTYPE_F16)
        softmax_as(DTYPE_F16, scores, out, count);
    else
        softmax_as(DTYPE_F32, scores, out, count);
}

LOOP void rescale(Dtype dtype, const void *x, void *out, size_t count, float gain, float bias)
{
    for (size_t at = 0; at < count; at += LANES)
        store_before(dtype, out, at, count,
                     multiply_add(load_before(dtype, x, at, count), splat(gain), splat(bias)));
}

LOOP void pool(Dtype dtype, const void *upper, const void *lower, void *out, size_t count)
{
    for (size_t at = 0; at < count; at += LANES) {
        float columns[2 * LANES], even[LANES], odd[LANES];
        for (size_t i = 0; i < 2 * LANES; i += LANES)
            store(DTYPE_F32, columns, i,
                  larger(load_before(dtype, upper, 2 * at + i, 2 * count),
                         load_before(dtype, lower, 2 * at + i, 2 * count)));
        for (size_t lane = 0; lane < LANES; lane++) {
            even[lane] = columns[2 * lane];
            odd[lane] = columns[2 * lane + 1];
        }
        store_before(dtype, out, at, count,
                     larger(load(DTYPE_F32, even, 0), load(DTYPE_F32, odd, 0)));
    }
}

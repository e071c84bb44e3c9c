/* Element-wise operations and reductions, for the instruction set of the including file. */
#pragma once

#include "bench_runners/cpu/vector.h"

enum { CACHE_LINE = 64, PREFETCH_BYTES = 3072, CHAINS = 4 };

/* The tanh form, through (1 + tanh u) / 2 = sigmoid 2u. */
VECTOR_FUNCTION Vector gelu(Dtype dtype, Vector x)
{
    Vector slope =
        multiply_add(splat(-0.0713548163F * LOG2_E), x * x, splat(-1.5957691216F * LOG2_E));
    return x / (1 + power_of_two(dtype, x * slope));
}

VECTOR_FUNCTION Vector apply(StreamOperation operation, Dtype dtype, Vector x, Vector y)
{
    switch (operation) {
    case STREAM_RELU:
        return larger(x, splat(0));
    case STREAM_SIGMOID:
        return 1 / (1 + power_of_two(dtype, x * -LOG2_E));
    case STREAM_TANH:
        return 2 / (1 + power_of_two(dtype, x * (-2 * LOG2_E))) - 1;
    case STREAM_GELU:
        return gelu(dtype, x);
    case STREAM_ADD:
        return x + y;
    case STREAM_MULTIPLY:
        return x * y;
    default:
        return gelu(dtype, x + y);
    }
}

/* Inlined with constants for the first two, so that no choice is left inside the loops. */
VECTOR_FUNCTION void stream_as(StreamOperation operation, Dtype dtype, Stream s, size_t at,
                               size_t end)
{
    const size_t size = dtype_size(dtype), line = CACHE_LINE / size;
    const void *y = operation >= STREAM_ADD ? s.y : s.x;
    if (s.past_cache && ((uintptr_t)s.out + at * size) % CACHE_LINE == 0) {
        for (; at + line <= end; at += line) {
            __builtin_prefetch((const char *)s.x + at * size + PREFETCH_BYTES);
            __builtin_prefetch((const char *)y + at * size + PREFETCH_BYTES);
#pragma GCC unroll 8
            for (size_t i = 0; i < line; i += LANES)
                store_past_cache(
                    dtype, (char *)s.out + (at + i) * size,
                    apply(operation, dtype, load(dtype, s.x, at + i), load(dtype, y, at + i)));
        }
        finish_stores_past_cache();
    }
    for (; at + LANES <= end; at += LANES)
        store(dtype, s.out, at, apply(operation, dtype, load(dtype, s.x, at), load(dtype, y, at)));
    if (at < end)
        store_before(dtype, s.out, at, end,
                     apply(operation, dtype, load_before(dtype, s.x, at, end),
                           load_before(dtype, y, at, end)));
}

LOOP void stream(const Stream *s, size_t begin, size_t end)
{
#pragma GCC unroll 8
    for (int operation = STREAM_RELU; operation <= STREAM_ADD_GELU; operation++) {
        if ((int)s->operation == operation && s->dtype == DTYPE_F16)
            stream_as(operation, DTYPE_F16, *s, begin, end);
        else if ((int)s->operation == operation)
            stream_as(operation, DTYPE_F32, *s, begin, end);
    }
}

/* The sum of x, or of x times y. Several chains of additions hide each one's latency. */
VECTOR_FUNCTION float reduce(Dtype dtype, bool weighted, const void *x, const void *y, size_t count)
{
    Vector sums[CHAINS] = {{0}};
    size_t at = 0;
    for (; at + CHAINS * LANES <= count; at += CHAINS * LANES) {
#pragma GCC unroll 4
        for (size_t i = 0; i < CHAINS; i++)
            sums[i] = multiply_add(load(dtype, x, at + i * LANES),
                                   weighted ? load(dtype, y, at + i * LANES) : splat(1), sums[i]);
    }
    Vector total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (; at < count; at += LANES)
        total = multiply_add(load_before(dtype, x, at, count),
                             weighted ? load_before(dtype, y, at, count) : splat(1), total);
    return lanes_total(total);
}

LOOP float sum(Dtype dtype, const void *x, size_t count)
{
    return dtype == DTYPE_F16 ? reduce(DTYPE_F16, false, x, x, count)
                              : reduce(DTYPE_F32, false, x, x, count);
}

LOOP float dot(Dtype dtype, const void *x, const void *y, size_t count)
{
    return dtype == DTYPE_F16 ? reduce(DTYPE_F16, true, x, y, count)
                              : reduce(DTYPE_F32, true, x, y, count);
}

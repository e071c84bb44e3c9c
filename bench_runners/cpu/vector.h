/* Vectors for the loops. The including file has defined, for its instruction set: VECTOR_FUNCTION
 * and LOOP (how its functions are declared), LANES, TILE_ROWS, Vector, and multiply_add(),
 * smaller(), larger(), widen_halves(), narrow_to_halves() and store_past_cache(). */
#pragma once

#include "bench_runners/cpu/loops.h"

typedef uint32_t Bits __attribute__((vector_size(sizeof(Vector))));

VECTOR_FUNCTION Vector splat(float x)
{
    return x - (Vector){0};
}

VECTOR_FUNCTION Vector load(Dtype dtype, const void *elements, size_t at)
{
    if (dtype == DTYPE_F16)
        return widen_halves((const uint16_t *)elements + at);
    Vector x;
    memcpy(&x, (const float *)elements + at, sizeof x);
    return x;
}

VECTOR_FUNCTION void store(Dtype dtype, void *elements, size_t at, Vector x)
{
    if (dtype == DTYPE_F16)
        narrow_to_halves((uint16_t *)elements + at, x);
    else
        memcpy((float *)elements + at, &x, sizeof x);
}

/* As many of the lanes as lie before `end`; the rest are zero, or left alone. */
VECTOR_FUNCTION Vector load_before(Dtype dtype, const void *elements, size_t at, size_t end)
{
    if (at + LANES <= end)
        return load(dtype, elements, at);
    float lanes[LANES] = {0};
    if (at < end)
        memcpy(lanes, (const char *)elements + at * dtype_size(dtype),
               (end - at) * dtype_size(dtype));
    return load(dtype, lanes, 0);
}

VECTOR_FUNCTION void store_before(Dtype dtype, void *elements, size_t at, size_t end, Vector x)
{
    if (at + LANES <= end) {
        store(dtype, elements, at, x);
        return;
    }
    float lanes[LANES];
    store(dtype, lanes, 0, x);
    memcpy((char *)elements + at * dtype_size(dtype), lanes, (end - at) * dtype_size(dtype));
}

VECTOR_FUNCTION float lanes_total(Vector x)
{
    float total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += x[lane];
    return total;
}

#define LOG2_E 1.44269504F

/* 2^x for x from -0.5 to 0.5: within 2e-7 for floats, and 1e-4 for halves. */
VECTOR_FUNCTION Vector fraction_power(Dtype dtype, Vector x)
{
    if (dtype == DTYPE_F16) {
        Vector power = multiply_add(splat(0.05500893F), x, splat(0.24221096F));
        return multiply_add(multiply_add(power, x, splat(0.69328293F)), x, splat(1));
    }
    Vector power = multiply_add(splat(0.0013276472F), x, splat(0.0096755413F));
    power = multiply_add(power, x, splat(0.0555071327F));
    power = multiply_add(power, x, splat(0.2402211972F));
    power = multiply_add(power, x, splat(0.6931469670F));
    return multiply_add(power, x, splat(1.0000000717F));
}

VECTOR_FUNCTION Vector power_of_two(Dtype dtype, Vector x)
{
#ifdef scale_by_power_of_two
    Vector whole = nearest_whole(x);
    return scale_by_power_of_two(fraction_power(dtype, x - whole), whole);
#else
    const float rounder = 0x1.8p23F; /* adding it leaves the nearest integer in the low bits */
    x = larger(smaller(x, splat(100)), splat(-100));
    Vector whole = x + rounder;
    return (Vector)((Bits)fraction_power(dtype, x - (whole - rounder)) + ((Bits)whole << 23));
#endif
}

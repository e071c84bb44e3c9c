/* Defines every loop, for the instruction set of the including file. vector.h says what it needs.
 */
#pragma once

#include "bench_runners/cpu/layer_loops.h"
#include "bench_runners/cpu/matmul_loops.h"
#include "bench_runners/cpu/stream_loops.h"

/* As many chains at once as fit in the registers. */
enum { CHAINS_A_THREAD = 16, CHAINS_AT_ONCE = TILE_ROWS < 8 ? 8 : 16 };

LOOP void run_chains(const float *seeds, const float terms[2], unsigned rounds, float *out,
                     size_t count)
{
    Vector factor = splat(terms[0]), addend = splat(terms[1]);
    for (size_t at = 0; at < count; at += LANES) {
        Vector total = splat(0);
        for (int first = 0; first < CHAINS_A_THREAD; first += CHAINS_AT_ONCE) {
            Vector chains[CHAINS_AT_ONCE];
#pragma GCC unroll 16
            for (int i = 0; i < CHAINS_AT_ONCE; i++)
                chains[i] = load(DTYPE_F32, seeds, at) + (float)(first + i);
            for (unsigned round = 0; round < rounds; round++) {
#pragma GCC unroll 16
                for (int i = 0; i < CHAINS_AT_ONCE; i++)
                    chains[i] = multiply_add(chains[i], factor, addend);
            }
#pragma GCC unroll 16
            for (int i = 0; i < CHAINS_AT_ONCE; i++)
                total += chains[i];
        }
        store(DTYPE_F32, out, at, total);
    }
}

#define ALL_LOOPS(name)                                                            \
    {                                                                              \
        name, stream, sum, dot, multiply_block, softmax, rescale, pool, run_chains \
    }

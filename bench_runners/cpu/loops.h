/* The inner loops, compiled once for each instruction set. Each runs on the calling thread. */
#pragma once

#include "bench_runners/base/dtype.h"
#include "kernels/shapes.h"

#include <stdbool.h>

typedef enum {
    STREAM_RELU,
    STREAM_SIGMOID,
    STREAM_TANH,
    STREAM_GELU,
    STREAM_ADD, /* from here on they read y too */
    STREAM_MULTIPLY,
    STREAM_ADD_GELU,
} StreamOperation;

typedef struct {
    StreamOperation operation;
    Dtype dtype;
    const void *x, *y;
    void *out;
    bool past_cache; /* write straight to memory, which spares reading the old contents */
} Stream;

/* The part of a matrix product that one thread works on at a time; all multiples of every tile. */
enum { BLOCK_ROWS = 192, BLOCK_COLUMNS = 256, BLOCK_DEPTH = 192 };

typedef struct {
    _Alignas(64) float a[BLOCK_ROWS * BLOCK_DEPTH];
    float b[BLOCK_DEPTH * BLOCK_COLUMNS];
    float sums[BLOCK_ROWS * BLOCK_COLUMNS];
} MatmulScratch;

typedef struct {
    Dtype dtype;
    MatmulShape shape;
    const void *a, *b;
    void *c;
} Matmul;

typedef struct {
    size_t top, left, rows, columns;
} Block;

typedef struct {
    const char *name;
    void (*stream)(const Stream *stream, size_t begin, size_t end);
    float (*sum)(Dtype dtype, const void *x, size_t count);
    float (*dot)(Dtype dtype, const void *x, const void *y, size_t count);
    void (*multiply_block)(const Matmul *product, Block block, MatmulScratch *scratch);
    void (*softmax)(Dtype dtype, const void *scores, void *out, size_t count);
    void (*rescale)(Dtype dtype, const void *x, void *out, size_t count, float gain, float bias);
    /* `upper` and `lower` have two elements for each of the results. */
    void (*pool)(Dtype dtype, const void *upper, const void *lower, void *out, size_t count);
    /* As kernels/ceiling_arithmetic.kernel, for a multiple of 16 threads. */
    void (*run_chains)(const float *seeds, const float terms[2], unsigned rounds, float *out,
                       size_t count);
} Loops;

extern const Loops portable_loops, avx2_loops, avx512_loops;

/* The widest that this processor has, up to the one that PERFCHECK_CPU_LIMIT names; NULL if that
 * names none. */
const Loops *best_loops(void);

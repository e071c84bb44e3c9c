/* One block of a matrix product, for the instruction set of the including file. Slices of A and B
 * are copied as floats, padded with zeros, in the order that a tile held in registers reads them.
 * So halves and ragged edges cost the inner loop nothing. */
#pragma once

#include "bench_runners/base/numbers.h"
#include "bench_runners/cpu/vector.h"

enum { TILE_COLUMNS = 2 * LANES };

LOOP void pack_a(const Matmul *p, Block block, size_t first, size_t depth, float *packed)
{
    for (size_t row = 0; row < round_up(block.rows, TILE_ROWS); row++) {
        size_t start = (block.top + row) * p->shape.k + first;
        size_t end = row < block.rows ? start + depth : 0;
        for (size_t k = 0; k < depth; k += LANES)
            store(DTYPE_F32, packed, row * BLOCK_DEPTH + k,
                  load_before(p->dtype, p->a, start + k, end));
    }
}

LOOP void pack_b(const Matmul *p, Block block, size_t first, size_t depth, float *packed)
{
    for (size_t k = 0; k < depth; k++) {
        size_t start = (first + k) * p->shape.n + block.left;
        for (size_t column = 0; column < round_up(block.columns, TILE_COLUMNS); column += LANES) {
            size_t within = column % TILE_COLUMNS;
            store(DTYPE_F32, packed, (column - within) * BLOCK_DEPTH + k * TILE_COLUMNS + within,
                  load_before(p->dtype, p->b, start + column, start + block.columns));
        }
    }
}

LOOP void multiply_tile(const float *a, const float *b, size_t depth, bool adding, float *sums)
{
    Vector tile[TILE_ROWS][2] = {{{0}}};
    for (size_t k = 0; k < depth; k++) {
        Vector left = load(DTYPE_F32, b, k * TILE_COLUMNS);
        Vector right = load(DTYPE_F32, b, k * TILE_COLUMNS + LANES);
#pragma GCC unroll 16
        for (size_t row = 0; row < TILE_ROWS; row++) {
            Vector factor = splat(a[row * BLOCK_DEPTH + k]);
            tile[row][0] = multiply_add(factor, left, tile[row][0]);
            tile[row][1] = multiply_add(factor, right, tile[row][1]);
        }
    }
#pragma GCC unroll 32
    for (size_t i = 0; i < 2 * TILE_ROWS; i++) {
        size_t at = i / 2 * BLOCK_COLUMNS + i % 2 * LANES;
        store(DTYPE_F32, sums, at,
              tile[i / 2][i % 2] + (adding ? load(DTYPE_F32, sums, at) : splat(0)));
    }
}

LOOP void blend_into_c(const Matmul *p, Block block, const float *sums)
{
    for (size_t row = 0; row < block.rows; row++) {
        size_t start = (block.top + row) * p->shape.n + block.left, end = start + block.columns;
        for (size_t column = 0; column < block.columns; column += LANES) {
            Vector product = load(DTYPE_F32, sums, row * BLOCK_COLUMNS + column);
            Vector old =
                p->shape.beta == 0 ? splat(0) : load_before(p->dtype, p->c, start + column, end);
            store_before(p->dtype, p->c, start + column, end,
                         p->shape.alpha * product + p->shape.beta * old);
        }
    }
}

LOOP void multiply_block(const Matmul *p, Block block, MatmulScratch *scratch)
{
    for (size_t first = 0; first < p->shape.k; first += BLOCK_DEPTH) {
        size_t depth = p->shape.k - first < BLOCK_DEPTH ? p->shape.k - first : BLOCK_DEPTH;
        pack_a(p, block, first, depth, scratch->a);
        pack_b(p, block, first, depth, scratch->b);
        for (size_t column = 0; column < block.columns; column += TILE_COLUMNS)
            for (size_t row = 0; row < block.rows; row += TILE_ROWS)
                multiply_tile(scratch->a + row * BLOCK_DEPTH, scratch->b + column * BLOCK_DEPTH,
                              depth, first > 0, scratch->sums + row * BLOCK_COLUMNS + column);
    }
    blend_into_c(p, block, scratch->sums);
}

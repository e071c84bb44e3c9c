/* GEMV, GEMM, and convolution as a GEMM. */
#include "bench_runners/cpu/parts.h"

#include <stdlib.h>

enum { MULTIPLY_ADDS_A_THREAD = 8 * MIB, TAPS = 9 };

static void dot_rows(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    size_t columns = ((const RowsShape *)command->constants)->columns;
    Dtype dtype = command->kernel->dtype;
    for (size_t row = begin; row < end; row++)
        dtype_store(dtype, slot_start(command, 2), row,
                    best_loops()->dot(dtype, slot_element(command, 0, row * columns),
                                      slot_start(command, 1), columns));
}

void cpu_matvec(const Command *command)
{
    const RowsShape *shape = command->constants;
    share_out(command, shape->rows, shape->columns, dot_rows);
}

static void multiply_rows(void *context, size_t begin, size_t end)
{
    const Matmul *product = context;
    MatmulScratch *scratch = aligned_alloc(_Alignof(MatmulScratch), sizeof *scratch);
    if (!scratch)
        abort();
    for (size_t top = begin; top < end; top += BLOCK_ROWS) {
        for (size_t left = 0; left < product->shape.n; left += BLOCK_COLUMNS) {
            Block block = {top, left, at_most(end - top, BLOCK_ROWS),
                           at_most(product->shape.n - left, BLOCK_COLUMNS)};
            best_loops()->multiply_block(product, block, scratch);
        }
    }
    free(scratch);
}

void cpu_matmul(const Command *command)
{
    MatmulShape shape = *(const MatmulShape *)command->constants;
    Matmul product = {command->kernel->dtype, shape, slot_start(command, 0), slot_start(command, 1),
                      slot_start(command, 2)};
    threads_run(shape.m, divide_up(MULTIPLY_ADDS_A_THREAD, (size_t)shape.n * shape.k),
                multiply_rows, &product);
}

/* Copies a plane, moved by one tap of the filter. The border is never written, and stays zero. */
static void shift_plane(const ImageShape *shape, size_t element, size_t tap, const char *from,
                        char *to)
{
    size_t down = tap / 3, right = tap % 3;
    size_t left = right == 0, length = shape->width - (right != 1);
    for (size_t y = down == 0; y < shape->height - (down == 2); y++)
        memcpy(to + (y * shape->width + left) * element,
               from + ((y + down - 1) * shape->width + left + right - 1) * element,
               length * element);
}

static void convolve_images(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    const ImageShape *shape = command->constants;
    size_t element = dtype_size(command->kernel->dtype);
    unsigned pixels = shape->height * shape->width, depth = shape->channels * TAPS;
    char *shifted = allocate_or_abort((size_t)depth * pixels, element);
    for (size_t image = begin; image < end; image++) {
        for (size_t row = 0; row < depth; row++)
            shift_plane(shape, element, row % TAPS,
                        slot_element(command, 1, (image * shape->channels + row / TAPS) * pixels),
                        shifted + row * pixels * element);
        Matmul product = {command->kernel->dtype,
                          {shape->filters, pixels, depth, .alpha = 1},
                          slot_start(command, 0),
                          shifted,
                          slot_element(command, 2, image * shape->filters * pixels)};
        multiply_rows(&product, 0, shape->filters);
    }
    free(shifted);
}

void cpu_convolve(const Command *command)
{
    const ImageShape *shape = command->constants;
    share_out(command, shape->images, (size_t)shape->channels * TAPS * shape->height * shape->width,
              convolve_images);
}

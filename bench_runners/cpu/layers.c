/* Softmax, batch normalisation and max pooling, as the GPU's kernels define them. */
#include "bench_runners/cpu/parts.h"

#include <math.h>

static void softmax_rows(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    size_t columns = ((const RowsShape *)command->constants)->columns;
    for (size_t at = begin * columns; at < end * columns; at += columns)
        best_loops()->softmax(command->kernel->dtype, slot_element(command, 0, at),
                              slot_element(command, 1, at), columns);
}

void cpu_softmax(const Command *command)
{
    const RowsShape *shape = command->constants;
    share_out(command, shape->rows, shape->columns, softmax_rows);
}

typedef struct {
    float mean, variance, gain, bias;
} Statistics;

static void normalise_planes(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    const ImageShape *shape = command->constants;
    const Statistics *statistics = slot_start(command, 1);
    size_t pixels = (size_t)shape->height * shape->width;
    for (size_t plane = begin; plane < end; plane++) {
        Statistics channel = statistics[plane % shape->channels];
        float gain = channel.gain / sqrtf(channel.variance + 1e-5F);
        best_loops()->rescale(command->kernel->dtype, slot_element(command, 0, plane * pixels),
                              slot_element(command, 2, plane * pixels), pixels, gain,
                              channel.bias - channel.mean * gain);
    }
}

static void pool_planes(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    const ImageShape *shape = command->constants;
    size_t rows = shape->height / 2, columns = shape->width / 2;
    for (size_t plane = begin; plane < end; plane++) {
        for (size_t row = 0; row < rows; row++) {
            size_t upper = (plane * shape->height + 2 * row) * shape->width;
            best_loops()->pool(command->kernel->dtype, slot_element(command, 0, upper),
                               slot_element(command, 0, upper + shape->width),
                               slot_element(command, 1, (plane * rows + row) * columns), columns);
        }
    }
}

static void share_out_planes(const Command *command, RangeTask *task)
{
    const ImageShape *shape = command->constants;
    share_out(command, (size_t)shape->images * shape->channels,
              (size_t)shape->height * shape->width, task);
}

void cpu_batchnorm(const Command *command)
{
    share_out_planes(command, normalise_planes);
}

void cpu_maxpool(const Command *command)
{
    share_out_planes(command, pool_planes);
}

/* Copies, element-wise kernels, sums and the arithmetic ceiling. */
#include "bench_runners/cpu/parts.h"

enum {
    CHUNK = 4 * KIB, /* so that no two threads write one cache line */
    /* A result as large as a core's own cache would only push its inputs out. */
    PAST_CACHE_BYTES = MIB,
};

static size_t count_of(const Command *command)
{
    return ((const CountShape *)command->constants)->count;
}

static void copy_bytes(void *context, size_t begin, size_t end)
{
    memcpy((char *)slot_start(context, 1) + begin, (char *)slot_start(context, 0) + begin,
           end - begin);
}

void cpu_copy(const Command *command)
{
    threads_run(command->bytes, ELEMENTS_A_THREAD * sizeof(float), copy_bytes, (void *)command);
}

static void stream_chunks(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    Stream stream = {
        .operation = command->kernel->operation,
        .dtype = command->kernel->dtype,
        .x = slot_start(command, 0),
        .y = slot_start(command, command->view_count - 2),
        .out = slot_start(command, command->view_count - 1),
        .past_cache = count_of(command) * dtype_size(command->kernel->dtype) >= PAST_CACHE_BYTES,
    };
    best_loops()->stream(&stream, begin * CHUNK, at_most(end * CHUNK, count_of(command)));
}

void cpu_stream(const Command *command)
{
    share_out(command, divide_up(count_of(command), CHUNK), CHUNK, stream_chunks);
}

/* The sums are only ever added up, so any equal parts will do. */
static size_t sum_span(const Command *command)
{
    return round_up(divide_up(count_of(command), command->groups.x), 64);
}

static void sum_groups(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    size_t count = count_of(command), span = sum_span(command);
    float *sums = slot_start(command, 1);
    for (size_t group = begin; group < end; group++) {
        size_t first = at_most(group * span, count);
        sums[group] = best_loops()->sum(command->kernel->dtype, slot_element(command, 0, first),
                                        at_most(count - first, span));
    }
}

void cpu_sum(const Command *command)
{
    share_out(command, command->groups.x, sum_span(command), sum_groups);
}

static void run_groups(void *context, size_t begin, size_t end)
{
    const Command *command = context;
    size_t threads = command->threads.x;
    for (size_t group = begin; group < end; group++)
        best_loops()->run_chains(slot_start(command, 0), slot_start(command, 1), count_of(command),
                                 slot_element(command, 2, group * threads), threads);
}

void cpu_arithmetic(const Command *command)
{
    share_out(command, command->groups.x, command->threads.x * count_of(command), run_groups);
}

/* The CPU as a device. A kernel is a C function found by name, and a batch runs as it is submitted.
 */
#include "bench_runners/base/clock.h"
#include "bench_runners/cpu/parts.h"

#include <stdlib.h>

struct Queue {
    double seconds;
};

static void store_one(const Command *command)
{
    *(float *)slot_start(command, 0) = 1;
}

static const Kernel kernels[] = {
    {"stream_add", cpu_stream, .operation = STREAM_ADD},
    {"stream_multiply", cpu_stream, .operation = STREAM_MULTIPLY},
    {"stream_relu", cpu_stream, .operation = STREAM_RELU},
    {"stream_gelu", cpu_stream, .operation = STREAM_GELU},
    {"stream_sigmoid", cpu_stream, .operation = STREAM_SIGMOID},
    {"stream_tanh", cpu_stream, .operation = STREAM_TANH},
    {"stream_add_gelu", cpu_stream, .operation = STREAM_ADD_GELU},
    {"sum_tuned", .run = cpu_sum},
    {"sum_of_sums", .run = cpu_sum},
    {"matvec", .run = cpu_matvec},
    {"matmul_tiled", .run = cpu_matmul},
    {"conv2d", .run = cpu_convolve},
    {"softmax", .run = cpu_softmax},
    {"batchnorm", .run = cpu_batchnorm},
    {"maxpool", .run = cpu_maxpool},
    {"ceiling_arithmetic", .run = cpu_arithmetic},
    {"store_one", .run = store_one},
};

static void read_condition(Condition *condition)
{
    static CpuWatch watch = {.directory = "/sys/devices/system/cpu/cpu0"};
    cpu_watch(&watch, condition);
}

static bool open_device(Device *device)
{
    if (!best_loops())
        return failure("PERFCHECK_CPU_LIMIT must be avx512, avx2 or portable");
    cpu_describe(device);
    read_condition(&(Condition){0}); /* so that throttling in the first case is seen */
    return true;
}

static Kernel *find_kernel(const KernelSource *source)
{
    for (const Kernel *known = kernels; known < kernels + COUNT_OF(kernels); known++) {
        if (strcmp(known->entry, source->entry) == 0) {
            Kernel *kernel = allocate_or_abort(1, sizeof *kernel);
            *kernel = *known;
            kernel->dtype = strcmp(known->entry, "sum_of_sums") == 0 ? DTYPE_F32 : source->dtype;
            return kernel;
        }
    }
    failure("the CPU has no kernel called %s", source->entry);
    return NULL;
}

static void free_kernel(Kernel *kernel)
{
    free(kernel);
}

static Queue *new_queue(void)
{
    return allocate_or_abort(1, sizeof(Queue));
}

static void free_queue(Queue *queue)
{
    free(queue);
}

static void run(const Command *command)
{
    if (command->kind == COMMAND_KERNEL)
        command->kernel->run(command);
    else if (command->kind == COMMAND_COPY)
        cpu_copy(command);
    else if (command->kind == COMMAND_VENDOR_MATMUL)
        blas_matmul(command);
    else
        blas_matvec(command);
}

static bool submit(Queue *queue, const Batch *batch)
{
    double start = clock_seconds();
    for (size_t i = 0; i < batch->count; i++)
        run(&batch->commands[i]);
    queue->seconds = clock_seconds() - start;
    return true;
}

static bool wait_for_batch(Queue *queue, double *seconds)
{
    *seconds = queue->seconds;
    return true;
}

const Backend cpu_backend = {
    .name = "cpu",
    .open = open_device,
    .close = cpu_free_kept,
    .read_condition = read_condition,
    .open_vendor = blas_open,
    .allocate = cpu_allocate,
    .release = cpu_release,
    .compile = find_kernel,
    .free_kernel = free_kernel,
    .new_queue = new_queue,
    .free_queue = free_queue,
    .submit = submit,
    .wait = wait_for_batch,
};

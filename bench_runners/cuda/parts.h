/* How the files of the CUDA back end fit together. Most functions are members of Backend. */
#pragma once

#include "bench_runners/backend.h"
#include "bench_runners/cuda/api.h"

#include <stdint.h>

struct Kernel {
    CuModule *module;
    CuFunction *function;
};

/* compiler.c. The capability is 90 for 9.0. */
void cuda_set_target(int capability);
size_t cuda_group_memory(void);
Kernel *cuda_compile(const KernelSource *source);
void cuda_free_kernel(Kernel *kernel);
bool cuda_save_compiled(const KernelSource *source, const char *path);
Kernel *cuda_load_compiled(const KernelSource *source, const char *path);

/* queue.c */
Queue *cuda_new_queue(void);
void cuda_free_queue(Queue *queue);
bool cuda_submit(Queue *queue, const Batch *batch);
bool cuda_wait(Queue *queue, double *seconds);
bool cuda_record(Queue *queue, Batch *batch);
void cuda_discard(Batch *batch);
bool cuda_cycle_command_buffer(Queue *queue);

/* vendor.c */
const char *cuda_open_vendor(void);
void cuda_close_vendor(void);
bool cuda_issue_vendor(CuStream *stream, const Command *command);

/* Under unified addressing, which every 64-bit system has, mapped memory has one address too. */
static inline CuPointer view_address(View view)
{
    return (uintptr_t)view.buffer->handle + view.offset;
}

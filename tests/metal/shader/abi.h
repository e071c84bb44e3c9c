/* What a compiled kernel and the double agree on. Both C and the kernels' C++ read this file, so
 * addresses are plain integers: they belong to no address space. */
#pragma once

enum { BUFFER_SLOTS = 31, LANES = 32, EXCHANGE_BYTES = 32 };

/* One member for each attribute that a kernel's parameter can have. */
typedef struct {
    unsigned long buffer[BUFFER_SLOTS];
    unsigned threadgroups_per_grid[3], threads_per_grid[3], threads_per_threadgroup[3];
    unsigned threadgroup_position_in_grid[3];
    unsigned thread_position_in_grid[3], thread_position_in_threadgroup[3];
    unsigned thread_index_in_threadgroup[1];
    unsigned thread_index_in_simdgroup[1], threads_per_simdgroup[1];
    unsigned simdgroup_index_in_threadgroup[1], simdgroups_per_threadgroup[1];
} ThreadInputs;

/* What a kernel asks of a buffer slot; all zero if it has no such parameter. */
typedef struct {
    unsigned long bytes, alignment, writable;
} SlotNeeds;

typedef struct {
    unsigned long max_threads;
    SlotNeeds slots[BUFFER_SLOTS];
} KernelNeeds;

void fiber_threadgroup_barrier(void);

/* Lets the other threads run, for one that may be waiting on them. */
void fiber_yield(void);

/* Waits for the whole SIMD group. Returns the address of what each lane brought, EXCHANGE_BYTES
 * apart, which lasts until the next exchange. */
unsigned long fiber_simd_exchange(unsigned long address, unsigned long bytes);

unsigned fiber_lane(void);
unsigned fiber_lane_count(void);

/* The address of a threadgroup variable, which holds NaNs when its group starts. */
unsigned long fiber_threadgroup_variable(unsigned number, unsigned long bytes);

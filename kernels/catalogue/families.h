/* The built-in cases, a family to a file: sizes, work, launch geometry and C reference. */
#pragma once

#include "bench_runners/base/numbers.h"
#include "bench_runners/catalogue.h"

#include <math.h>

#define FOR_EACH_REAL(dtype) for (Dtype dtype = DTYPE_F32; (dtype) <= DTYPE_F16; (dtype)++)

typedef struct {
    unsigned size, selections;
} Size;

void add_built_in_cases(Catalogue *catalogue);

void add_ceilings(Catalogue *catalogue);
void add_streaming(Catalogue *catalogue);
void add_sums(Catalogue *catalogue);
void add_matmuls(Catalogue *catalogue);
void add_row_kernels(Catalogue *catalogue);
void add_image_kernels(Catalogue *catalogue);
void add_transfers(Catalogue *catalogue);
void add_pageranks(Catalogue *catalogue);
void add_signalling(Catalogue *catalogue);
void add_launches(Catalogue *catalogue);
void add_overheads(Catalogue *catalogue);

/* What one family borrows from another. */

void plan_tuned_sum(Plan *plan, unsigned count);
void plan_relu_step(Plan *plan, unsigned x, unsigned out, unsigned count);
void relu_reference(const Inputs *inputs, size_t index, double *expected);

/* A kernel that only stores `value`. */
void plan_empty_kernel(Plan *plan, const char *entry, unsigned value);

/* How tiles.kernel divides a product. */
typedef struct {
    unsigned m, n, k;        /* a group's tile, and the depth of a slice */
    unsigned part_m, part_n; /* a thread's part */
    unsigned resident_groups;
} Tiling;

/* For `count` products of m by n. */
Tiling choose_tiling(const Device *device, unsigned m, unsigned n, unsigned count);
/* Likewise, leaving registers for a kernel that has to work out where B is. */
Tiling choose_lean_tiling(const Device *device, unsigned m, unsigned n, unsigned count);
void step_set_tiling(Step *step, Tiling tiling, bool whole_tiles);

/* All that a fresh process does when its start is timed. */
bool run_first_kernel(Runner *runner);

/* A guess where the device does not say. */
static inline unsigned device_cores(const Device *device)
{
    return device->cores ? device->cores : 16;
}

/* For a sum of this many products of numbers within -1 and 1, of which a typical one is 0.25. A
 * vendor's library may keep partial sums in halves. */
static inline double product_tolerance(Dtype dtype, size_t terms, CommandKind kind)
{
    return (dtype == DTYPE_F16 && kind != COMMAND_KERNEL ? 2e-3 : 2e-5) * sqrt((double)terms);
}

/* Tile sizes for tiles.kernel. */
#include "kernels/catalogue/families.h"

/* Large tiles do the most work for each load, but there must be enough of them for every core.
 * The largest needs more registers than Apple's GPUs have; roomy shared memory marks those that do.
 */
Tiling choose_tiling(const Device *device, unsigned m, unsigned n, unsigned count)
{
    static const Tiling large = {128, 128, 8, .part_m = 16, .part_n = 8, .resident_groups = 2};
    static const Tiling medium = {64, 128, 8, .part_m = 8, .part_n = 8, .resident_groups = 3};
    static const Tiling small = {32, 64, 16, .part_m = 4, .part_n = 4, .resident_groups = 1};

    size_t cores = device_cores(device);
    if (device->group_memory > 32 * KIB &&
        divide_up(m, large.m) * divide_up(n, large.n) * count >= cores * 3 / 2)
        return large;
    if (divide_up(m, medium.m) * divide_up(n, medium.n) * count >= cores * 3 / 4)
        return medium;
    return small;
}

void step_set_tiling(Step *step, Tiling tiling, bool whole_tiles)
{
    step->threads.x = tiling.m / tiling.part_m * (tiling.n / tiling.part_n);
    step_define(step, "TILE_M", tiling.m);
    step_define(step, "TILE_N", tiling.n);
    step_define(step, "TILE_K", tiling.k);
    step_define(step, "PART_M", tiling.part_m);
    step_define(step, "PART_N", tiling.part_n);
    step_define(step, "RESIDENT_GROUPS", tiling.resident_groups);
    step_define(step, "WHOLE_TILES", whole_tiles);
}

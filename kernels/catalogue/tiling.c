/* Tile sizes for tiles.kernel. */
#include "kernels/catalogue/families.h"

/* Large tiles do the most work for each load, but there must be enough of them for every core. */
static const Tiling large = {128, 128, 16, .part_m = 8, .part_n = 16, .resident_groups = 2};
static const Tiling medium = {128, 64, 16, .part_m = 8, .part_n = 8, .resident_groups = 3};
static const Tiling modest = {64, 64, 16, .part_m = 8, .part_n = 4, .resident_groups = 2};
static const Tiling small = {32, 64, 16, .part_m = 4, .part_n = 4, .resident_groups = 1};

static double tiles_a_core(const Device *device, Tiling tiling, unsigned m, unsigned n,
                           unsigned count)
{
    return (double)(divide_up(m, tiling.m) * divide_up(n, tiling.n) * count) / device_cores(device);
}

Tiling choose_lean_tiling(const Device *device, unsigned m, unsigned n, unsigned count)
{
    if (tiles_a_core(device, medium, m, n, count) >= 2)
        return medium;
    return tiles_a_core(device, modest, m, n, count) >= 0.75 ? modest : small;
}

Tiling choose_tiling(const Device *device, unsigned m, unsigned n, unsigned count)
{
    bool fits = device->group_memory > 32 * KIB;
    if (fits && tiles_a_core(device, large, m, n, count) >= 1.5)
        return large;
    return choose_lean_tiling(device, m, n, count);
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

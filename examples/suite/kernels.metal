#include <metal_stdlib>
using namespace metal;

kernel void saxpy(device const float *x [[buffer(0)]], device float *y [[buffer(1)]],
                  constant uint &n [[buffer(2)]], constant float &a [[buffer(3)]],
                  uint i [[thread_position_in_grid]])
{
    if (i < n)
        y[i] += a * x[i];
}

struct Shape {
    uint rows, columns;
};

kernel void transpose_plain(device const float *in [[buffer(0)]], device float *out [[buffer(1)]],
                            constant Shape &shape [[buffer(2)]],
                            uint2 at [[thread_position_in_grid]])
{
    if (at.y < shape.rows && at.x < shape.columns)
        out[at.x * shape.rows + at.y] = in[at.y * shape.columns + at.x];
}

// A tile passes through threadgroup memory, so that both reads and writes follow rows.
kernel void transpose_tiled(device const float *in [[buffer(0)]], device float *out [[buffer(1)]],
                            constant Shape &shape [[buffer(2)]],
                            uint2 group [[threadgroup_position_in_grid]],
                            uint2 at [[thread_position_in_threadgroup]])
{
    threadgroup float tile[32][33];
    uint top = group.y * 32, left = group.x * 32;
    for (uint y = at.y; y < 32; y += 8)
        if (top + y < shape.rows && left + at.x < shape.columns)
            tile[y][at.x] = in[(top + y) * shape.columns + left + at.x];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint y = at.y; y < 32; y += 8)
        if (left + y < shape.columns && top + at.x < shape.rows)
            out[(left + y) * shape.rows + top + at.x] = tile[at.x][y];
}

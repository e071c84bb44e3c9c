extern "C" __global__ void saxpy(const float *x, float *y, unsigned n, float a)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

struct Shape {
    unsigned rows, columns;
};

extern "C" __global__ void transpose_plain(const float *in, float *out, Shape shape)
{
    unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y < shape.rows && x < shape.columns)
        out[x * shape.rows + y] = in[y * shape.columns + x];
}

// A tile passes through shared memory, so that both reads and writes follow rows.
extern "C" __global__ void transpose_tiled(const float *in, float *out, Shape shape)
{
    __shared__ float tile[32][33];
    unsigned top = blockIdx.y * 32, left = blockIdx.x * 32, x = threadIdx.x;
    for (unsigned y = threadIdx.y; y < 32; y += 8)
        if (top + y < shape.rows && left + x < shape.columns)
            tile[y][x] = in[(top + y) * shape.columns + left + x];
    __syncthreads();
    for (unsigned y = threadIdx.y; y < 32; y += 8)
        if (left + y < shape.columns && top + x < shape.rows)
            out[(left + y) * shape.rows + top + x] = tile[x][y];
}

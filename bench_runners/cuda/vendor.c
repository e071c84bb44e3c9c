/* cuBLAS. It is column-major, so it reads each of our matrices as its transpose. */
#include "bench_runners/base/numbers.h"
#include "bench_runners/cuda/parts.h"
#include "kernels/shapes.h"

/* NVIDIA's advice for Hopper. Without one, cuBLAS would allocate inside every recorded graph. */
enum { WORKSPACE_BYTES = 32 * MIB };

static CublasHandle *handle;
static CuPointer workspace;

static bool cublas_succeeded(int error)
{
    return !error || failure("cuBLAS failed with status %d", error);
}

const char *cuda_open_vendor(void)
{
    bool opened =
        load_cublas() && cublas_succeeded(cublas.create(&handle)) &&
        cuda_succeeded(cuda.allocate(&workspace, WORKSPACE_BYTES), "cannot allocate for cuBLAS");
    return opened ? "cuBLAS" : NULL;
}

void cuda_close_vendor(void)
{
    if (handle)
        cublas.destroy(handle);
    if (workspace)
        cuda.release(workspace);
}

static int matmul(const Command *command, int type)
{
    const MatmulShape *shape = command->constants;
    int n = (int)shape->n;
    int k = (int)shape->k;
    return cublas.gemm(handle, CUBLAS_PLAIN, CUBLAS_PLAIN, n, (int)shape->m, k, &shape->alpha,
                       view_address(command->views[1]), type, n, view_address(command->views[0]),
                       type, k, &shape->beta, view_address(command->views[2]), type, n,
                       CUBLAS_COMPUTE_F32, CUBLAS_DEFAULT_ALGORITHM);
}

/* cuBLAS has no GEMV in halves, but takes a product with one column to its GEMV kernels. */
static int matvec(const Command *command, int type)
{
    static const float one = 1;
    static const float zero = 0;
    const RowsShape *shape = command->constants;
    int rows = (int)shape->rows;
    int columns = (int)shape->columns;
    return cublas.gemm(handle, CUBLAS_TRANSPOSED, CUBLAS_PLAIN, rows, 1, columns, &one,
                       view_address(command->views[0]), type, columns,
                       view_address(command->views[1]), type, columns, &zero,
                       view_address(command->views[2]), type, rows, CUBLAS_COMPUTE_F32,
                       CUBLAS_DEFAULT_ALGORITHM);
}

bool cuda_issue_vendor(CuStream *stream, const Command *command)
{
    int type = command->dtype == DTYPE_F16 ? CUBLAS_F16 : CUBLAS_F32;
    return cublas_succeeded(cublas.set_stream(handle, stream)) &&
           cublas_succeeded(cublas.set_workspace(handle, workspace, WORKSPACE_BYTES)) &&
           cublas_succeeded(command->kind == COMMAND_VENDOR_MATMUL ? matmul(command, type)
                                                                   : matvec(command, type));
}

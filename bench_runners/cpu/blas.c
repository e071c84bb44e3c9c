/* The vendor variants, through the system's BLAS. The reference BLAS is left out: it is no mark to
 * measure against, and would take minutes. */
#include "bench_runners/base/library.h"
#include "bench_runners/cpu/parts.h"

enum { ROW_MAJOR = 101, AS_STORED = 111 };

static const struct {
    const char *name, *file;
} libraries[] = {
    {"Accelerate", "/System/Library/Frameworks/Accelerate.framework/Accelerate"},
    {"OpenBLAS", "libopenblas.so.0"},
    {"FlexiBLAS", "libflexiblas.so.3"},
};

static void (*sgemm)(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                     const float *a, int a_stride, const float *b, int b_stride, float beta,
                     float *c, int c_stride);
static void (*sgemv)(int order, int transpose, int m, int n, float alpha, const float *a,
                     int a_stride, const float *x, int x_step, float beta, float *y, int y_step);

const char *blas_open(void)
{
    const Symbol symbols[] = {{"cblas_sgemm", &sgemm}, {"cblas_sgemv", &sgemv}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (library_load((const char *[]){libraries[i].file, NULL}, symbols, COUNT_OF(symbols)))
            return libraries[i].name;
    failure("OpenBLAS is not installed");
    return NULL;
}

void blas_matmul(const Command *command)
{
    const MatmulShape *shape = command->constants;
    int m = (int)shape->m, n = (int)shape->n, k = (int)shape->k;
    sgemm(ROW_MAJOR, AS_STORED, AS_STORED, m, n, k, shape->alpha, slot_start(command, 0), k,
          slot_start(command, 1), n, shape->beta, slot_start(command, 2), n);
}

void blas_matvec(const Command *command)
{
    const RowsShape *shape = command->constants;
    int rows = (int)shape->rows, columns = (int)shape->columns;
    sgemv(ROW_MAJOR, AS_STORED, rows, columns, 1, slot_start(command, 0), columns,
          slot_start(command, 1), 1, 0, slot_start(command, 2), 1);
}

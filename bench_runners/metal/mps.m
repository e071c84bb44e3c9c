/* The vendor variants, through Metal Performance Shaders. */
#include "bench_runners/metal/parts.h"
#include "kernels/shapes.h"

#import <MetalPerformanceShaders/MetalPerformanceShaders.h>

/* An MPS kernel is made for one shape, and slowly. A benchmark repeats one, so the last is kept. */
static MPSMatrixMultiplication *matmul;
static MatmulShape matmul_shape;
static MPSMatrixVectorMultiplication *matvec;
static RowsShape matvec_shape;

const char *mps_open(void)
{
    @autoreleasepool {
        if (MPSSupportsMTLDevice(metal_device()))
            return "MPS";
        failure("MPS does not support this device");
        return NULL;
    }
}

void mps_close(void)
{
    matmul = nil;
    matvec = nil;
}

static MPSDataType data_type(Dtype dtype)
{
    return dtype == DTYPE_F16 ? MPSDataTypeFloat16 : MPSDataTypeFloat32;
}

static MPSMatrix *matrix_at(View view, Dtype dtype, NSUInteger rows, NSUInteger columns)
{
    MPSMatrixDescriptor *layout =
        [MPSMatrixDescriptor matrixDescriptorWithRows:rows
                                              columns:columns
                                             rowBytes:columns * dtype_size(dtype)
                                             dataType:data_type(dtype)];
    return [[MPSMatrix alloc] initWithBuffer:buffer_of(view) offset:view.offset descriptor:layout];
}

static MPSVector *vector_at(View view, Dtype dtype, NSUInteger length)
{
    MPSVectorDescriptor *layout = [MPSVectorDescriptor vectorDescriptorWithLength:length
                                                                         dataType:data_type(dtype)];
    return [[MPSVector alloc] initWithBuffer:buffer_of(view) offset:view.offset descriptor:layout];
}

static bool is_same_product(MatmulShape a, MatmulShape b)
{
    return a.m == b.m && a.n == b.n && a.k == b.k && a.alpha == b.alpha && a.beta == b.beta;
}

bool mps_encode_matmul(id<MTLCommandBuffer> commands, const Command *command)
{
    MatmulShape shape = *(const MatmulShape *)command->constants;
    if (!matmul || !is_same_product(shape, matmul_shape)) {
        matmul_shape = shape;
        matmul = [[MPSMatrixMultiplication alloc] initWithDevice:metal_device()
                                                   transposeLeft:NO
                                                  transposeRight:NO
                                                      resultRows:shape.m
                                                   resultColumns:shape.n
                                                 interiorColumns:shape.k
                                                           alpha:shape.alpha
                                                            beta:shape.beta];
    }
    MPSMatrix *a = matrix_at(command->views[0], command->dtype, shape.m, shape.k);
    MPSMatrix *b = matrix_at(command->views[1], command->dtype, shape.k, shape.n);
    MPSMatrix *c = matrix_at(command->views[2], command->dtype, shape.m, shape.n);
    if (!matmul || !a || !b || !c)
        return failure("MPS refuses this matrix product");
    [matmul encodeToCommandBuffer:commands leftMatrix:a rightMatrix:b resultMatrix:c];
    return true;
}

bool mps_encode_matvec(id<MTLCommandBuffer> commands, const Command *command)
{
    RowsShape shape = *(const RowsShape *)command->constants;
    if (!matvec || shape.rows != matvec_shape.rows || shape.columns != matvec_shape.columns) {
        matvec_shape = shape;
        matvec = [[MPSMatrixVectorMultiplication alloc] initWithDevice:metal_device()
                                                             transpose:NO
                                                                  rows:shape.rows
                                                               columns:shape.columns
                                                                 alpha:1
                                                                  beta:0];
    }
    MPSMatrix *a = matrix_at(command->views[0], command->dtype, shape.rows, shape.columns);
    MPSVector *x = vector_at(command->views[1], command->dtype, shape.columns);
    MPSVector *y = vector_at(command->views[2], command->dtype, shape.rows);
    if (!matvec || !a || !x || !y)
        return failure("MPS refuses this matrix-vector product");
    [matvec encodeToCommandBuffer:commands inputMatrix:a inputVector:x resultVector:y];
    return true;
}

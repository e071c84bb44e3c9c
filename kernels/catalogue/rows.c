/* Kernels that reduce each row of a matrix: GEMV and softmax. */
#include "kernels/catalogue/families.h"

enum { MATVEC_THREADS = 128, MATVEC_QUADS = 4, SOFTMAX_QUADS = 4 };

static RowsShape plan_shape(Plan *plan, const Case *benchmark)
{
    plan->shape.rows = (RowsShape){benchmark->size[0], benchmark->size[1]};
    return plan->shape.rows;
}

static void matvec_reference(const Inputs *inputs, size_t row, double *expected)
{
    size_t columns = inputs->plan->shape.rows.columns;
    double sum = 0;
    for (size_t i = 0; i < columns; i++)
        sum += input_at(inputs, 0, row * columns + i) * input_at(inputs, 1, i);
    *expected = sum;
}

static void plan_matvec(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    RowsShape shape = plan_shape(plan, benchmark);
    size_t elements = (size_t)shape.rows * shape.columns;
    unsigned a = plan_input(plan, elements);
    unsigned x = plan_input(plan, shape.columns);
    unsigned y = plan_output(plan, shape.rows);

    CommandKind kind = benchmark->needs & NEEDS_VENDOR ? COMMAND_VENDOR_MATVEC : COMMAND_KERNEL;
    /* A library may multiply y by a beta of 0, which would keep a NaN. */
    if (kind == COMMAND_VENDOR_MATVEC)
        plan->operands[y] =
            (Operand){ROLE_UPDATED, plan->dtype, shape.rows, .low = 999, .high = 999};
    Step *step =
        plan_step(plan, (Step){kind, BIND(a, x, y), .entry = "matvec", .files = {"matvec.kernel"},
                               .groups.x = shape.rows, .threads.x = MATVEC_THREADS});
    step_define(step, "QUADS", MATVEC_QUADS);
    step_set_constants(step, &shape, sizeof shape);

    plan->flops = 2.0 * (double)elements - shape.rows;
    plan->bytes = (double)((elements + shape.rows + shape.columns) * dtype_size(plan->dtype));
    plan->reference = matvec_reference;
    plan->tolerance = product_tolerance(plan->dtype, shape.columns, kind);
}

static void softmax_reference(const Inputs *inputs, size_t row, double *expected)
{
    size_t columns = inputs->plan->shape.rows.columns;
    double total = 0;
    for (size_t i = 0; i < columns; i++) {
        expected[i] = exp(input_at(inputs, 0, row * columns + i) / 8);
        total += expected[i];
    }
    for (size_t i = 0; i < columns; i++)
        expected[i] /= total;
}

static void plan_softmax(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    RowsShape shape = plan_shape(plan, benchmark);
    size_t elements = (size_t)shape.rows * shape.columns;
    unsigned scores =
        plan_operand(plan, (Operand){ROLE_INPUT, plan->dtype, elements, .low = -24, .high = 24});
    unsigned out = plan_output(plan, elements);

    unsigned quads = shape.columns > 128 ? SOFTMAX_QUADS : 1;
    Step *step =
        plan_step(plan, (Step){BIND(scores, out), .entry = "softmax", .files = {"softmax.kernel"},
                               .groups.x = shape.rows,
                               .threads.x = round_up(divide_up(shape.columns, quads * 4), 32)});
    step_define(step, "QUADS", quads);
    step_set_constants(step, &shape, sizeof shape);

    plan->flops = 6.0 * (double)elements;
    plan->bytes = 2.0 * (double)(elements * dtype_size(plan->dtype));
    plan->reference = softmax_reference;
    plan->block_size = shape.columns;
    plan->tolerance = 1e-7;
}

typedef struct {
    unsigned rows, columns, selections;
} Rows;

static void add_matvecs(Catalogue *catalogue, Dtype dtype)
{
    static const Rows sizes[] = {
        {1, 1, IN_TEST},      {7, 2051, IN_TEST},    {256, 256, IN_ALL},   {1024, 1024, IN_GPU},
        {2048, 2048, IN_CPU}, {5000, 11001, IN_ALL}, {8192, 8192, IN_GPU},
    };
    for (const Rows *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        Case benchmark = {.selections = size->selections,
                          .plan = plan_matvec,
                          .dtype = dtype,
                          .size = {size->rows, size->columns}};
        catalogue_add(catalogue, benchmark, "gemv/dtype=%s/impl=tree/m=%u/n=%u", dtype_name(dtype),
                      size->rows, size->columns);
        benchmark.needs = NEEDS_VENDOR | (dtype == DTYPE_F16 ? NEEDS_GPU : 0);
        catalogue_add(catalogue, benchmark, "gemv/dtype=%s/impl=vendor/m=%u/n=%u",
                      dtype_name(dtype), size->rows, size->columns);
    }
}

static void add_softmaxes(Catalogue *catalogue, Dtype dtype)
{
    static const Rows sizes[] = {
        {3, 1, IN_TEST},      {5, 1031, IN_TEST},   {2, 1024, IN_TEST},    {1024, 128, IN_ALL},
        {2048, 1024, IN_CPU}, {9000, 3000, IN_ALL}, {32768, 1024, IN_GPU},
    };
    for (const Rows *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        Case benchmark = {.selections = size->selections,
                          .plan = plan_softmax,
                          .dtype = dtype,
                          .size = {size->rows, size->columns}};
        catalogue_add(catalogue, benchmark, "softmax/dtype=%s/m=%u/n=%u", dtype_name(dtype),
                      size->rows, size->columns);
    }
}

void add_row_kernels(Catalogue *catalogue)
{
    FOR_EACH_REAL (dtype)
        add_matvecs(catalogue, dtype);
    FOR_EACH_REAL (dtype)
        add_softmaxes(catalogue, dtype);
}

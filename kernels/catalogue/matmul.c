/* C = alpha A B + beta C. */
#include "kernels/catalogue/families.h"

enum { A, B, C };

static void reference(const Inputs *inputs, size_t index, double *expected)
{
    const MatmulShape *shape = &inputs->plan->shape.matmul;
    size_t row = index / shape->n;
    size_t column = index % shape->n;
    double sum = 0;
    for (size_t i = 0; i < shape->k; i++)
        sum += input_at(inputs, A, row * shape->k + i) * input_at(inputs, B, i * shape->n + column);
    *expected = shape->alpha * sum + shape->beta * input_at(inputs, C, index);
}

/* With beta below 1, C stays bounded however often the operation is repeated. */
static Step *plan_product(Plan *plan, const Case *benchmark, Step step)
{
    MatmulShape shape = {benchmark->size[0], benchmark->size[1], benchmark->size[2], .alpha = 1.25F,
                         .beta = 0.5F};
    size_t m = shape.m;
    size_t n = shape.n;
    size_t k = shape.k;
    plan_input(plan, m * k);
    plan_input(plan, k * n);
    plan_operand(plan, (Operand){ROLE_UPDATED, plan->dtype, m * n, .low = -1, .high = 1});
    plan->shape.matmul = shape;
    plan->flops = (double)(m * n * (2 * k + 2));
    plan->bytes = (double)((m * k + k * n + 2 * m * n) * dtype_size(plan->dtype));
    plan->reference = reference;
    plan->tolerance = product_tolerance(plan->dtype, k, step.kind);
    step_set_constants(&step, &shape, sizeof shape);
    return plan_step(plan, step);
}

static void plan_naive(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    Step *step = plan_product(plan, benchmark,
                              (Step){BIND(A, B, C), .entry = "matmul_naive",
                                     .files = {"matmul_naive.kernel"}, .threads.x = 64});
    step->groups.x = divide_up(plan->shape.matmul.n, step->threads.x);
    step->groups.y = plan->shape.matmul.m;
}

static void cover_with_tiles(Step *step, const MatmulShape *shape, Tiling tiling)
{
    step_set_tiling(step, tiling,
                    shape->m % tiling.m == 0 && shape->n % tiling.n == 0 &&
                        shape->k % tiling.k == 0);
    step->groups.x = divide_up(shape->n, tiling.n);
    step->groups.y = divide_up(shape->m, tiling.m);
}

/* A test case may ask for the tiles of a product too large to test. */
static unsigned products_to_tile_for(const Case *benchmark)
{
    return benchmark->size[3] ? benchmark->size[3] : 1;
}

static void plan_tiled(Plan *plan, const Case *benchmark, const Device *device)
{
    Step *step = plan_product(plan, benchmark,
                              (Step){BIND(A, B, C), .entry = "matmul_tiled",
                                     .files = {"tiles.kernel", "matmul_tiled.kernel"}});
    const MatmulShape *shape = &plan->shape.matmul;
    step_define_text(step, "SHAPE", "MatmulShape");
    cover_with_tiles(step, shape,
                     choose_tiling(device, shape->m, shape->n, products_to_tile_for(benchmark)));
}

static void plan_mma(Plan *plan, const Case *benchmark, const Device *device)
{
    /* Here a part is a SIMD group's. The small tiles fit Metal's 32 KiB. */
    static const Tiling large = {128, 256, 64, .part_m = 64, .part_n = 64, .resident_groups = 1};
    static const Tiling small = {64, 64, 32, .part_m = 32, .part_n = 32, .resident_groups = 1};

    Step *step =
        plan_product(plan, benchmark,
                     (Step){BIND(A, B, C), .entry = "matmul_mma", .files = {"matmul_mma.kernel"}});
    const MatmulShape *shape = &plan->shape.matmul;
    bool roomy = device->group_memory >= 168 * KIB;
    size_t large_tiles = divide_up(shape->m, large.m) * divide_up(shape->n, large.n) *
                         products_to_tile_for(benchmark);
    cover_with_tiles(step, shape,
                     roomy && large_tiles >= device_cores(device) * 3 / 4 ? large : small);
    step->threads.x *= 32;
    step_define(step, "STAGES", device->group_memory > 32 * KIB ? 3 : 2);
    step_define(step, "MATRIX_UNITS", 1);
}

static void plan_vendor(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    plan_product(plan, benchmark, (Step){COMMAND_VENDOR_MATMUL, BIND(A, B, C)});
}

typedef struct {
    const char *name;
    void (*plan)(Plan *plan, const Case *benchmark, const Device *device);
    Dtype dtype;
    unsigned needs;
    bool sparing; /* in the default selection at one size only */
} Variant;

static const Variant variants[] = {
    {"naive", plan_naive, DTYPE_F32, NEEDS_GPU, true},
    {"tiled", plan_tiled, DTYPE_F32, 0, false},
    {"vendor", plan_vendor, DTYPE_F32, NEEDS_VENDOR, false},
    {"naive", plan_naive, DTYPE_F16, NEEDS_GPU, true},
    {"tiled", plan_tiled, DTYPE_F16, 0, true},
    {"mma", plan_mma, DTYPE_F16, NEEDS_GPU | NEEDS_MATRIX_UNITS, false},
    {"vendor", plan_vendor, DTYPE_F16, NEEDS_GPU | NEEDS_VENDOR, false},
};

static void add_squares(Catalogue *catalogue, const Variant *variant, Case benchmark)
{
    static const Size sizes[] = {
        {64, IN_BOTH},   {128, IN_ALL},  {256, IN_CPU},  {512, IN_CPU},  {1000, IN_GPU},
        {1024, IN_BOTH}, {2048, IN_ALL}, {3001, IN_ALL}, {4096, IN_GPU},
    };
    for (const Size *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        benchmark.selections = variant->sparing && size->size != 1024 ? IN_ALL : size->selections;
        benchmark.size[0] = benchmark.size[1] = benchmark.size[2] = size->size;
        catalogue_add(catalogue, benchmark, "matmul/dtype=%s/impl=%s/n=%u",
                      dtype_name(variant->dtype), variant->name, size->size);
    }
}

static void add_oblongs(Catalogue *catalogue, const Variant *variant, Case benchmark)
{
    /* m, n, k, the number of products to choose tiles for, and the selections. */
    static const unsigned shapes[][5] = {
        {1, 1, 1, 0, IN_TEST},         {64, 64, 96, 0, IN_TEST},       {37, 71, 45, 0, IN_TEST},
        {70, 72, 40, 0, IN_TEST},      {128, 256, 192, 1000, IN_TEST}, {67, 69, 33, 40, IN_TEST},
        {131, 133, 19, 1000, IN_TEST}, {1536, 5120, 768, 0, IN_ALL},   {777, 3333, 1111, 0, IN_ALL},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const unsigned *shape = shapes[i];
        memcpy(benchmark.size, shape, sizeof benchmark.size);
        benchmark.selections = shape[4];
        catalogue_add(catalogue, benchmark, "matmul/dtype=%s/impl=%s/m=%u/n=%u/k=%u",
                      dtype_name(variant->dtype), variant->name, shape[0], shape[1], shape[2]);
    }
}

void add_matmuls(Catalogue *catalogue)
{
    for (const Variant *variant = variants; variant < variants + COUNT_OF(variants); variant++) {
        Case benchmark = {.needs = variant->needs, .plan = variant->plan, .dtype = variant->dtype};
        add_squares(catalogue, variant, benchmark);
        add_oblongs(catalogue, variant, benchmark);
    }
}

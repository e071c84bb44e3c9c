/* How fast the threads of one group can meet and pass messages. */
#include "kernels/catalogue/families.h"

static void barrier_reference(const Inputs *inputs, size_t index, double *expected)
{
    unsigned rounds = inputs->plan->shape.count.count;
    *expected = input_at(inputs, 0, (index + rounds) % inputs->plan->operands[0].count) + rounds;
}

static void queue_reference(const Inputs *inputs, size_t index, double *expected)
{
    *expected = input_at(inputs, 0, index) + inputs->plan->shape.count.count;
}

static void plan_rounds(Plan *plan, const Case *benchmark, const char *entry, const char *file)
{
    unsigned threads = benchmark->size[0];
    plan->shape.count.count = benchmark->size[1];
    unsigned values = plan_operand(plan, (Operand){ROLE_INPUT, DTYPE_U32, threads, .high = 100000});
    unsigned out = plan_operand(plan, (Operand){ROLE_OUTPUT, DTYPE_U32, .count = threads});
    Step *step = plan_step(
        plan, (Step){BIND(values, out), .entry = entry, .files = {file}, .threads.x = threads});
    step_set_constants(step, &plan->shape, sizeof(CountShape));
}

static void plan_barrier(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    plan_rounds(plan, benchmark, "barrier_ring", "barrier.kernel");
    plan->parts = plan->shape.count.count;
    plan->reference = barrier_reference;
}

static void plan_queue(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    plan_rounds(plan, benchmark, "message_queue", "queue.kernel");
    plan->items = (double)benchmark->size[0] * plan->shape.count.count;
    plan->reference = queue_reference;
}

void add_signalling(Catalogue *catalogue)
{
    static const Size sizes[] = {{96, IN_TEST}, {32, IN_ALL}, {256, IN_GPU}, {512, IN_ALL}};
    for (const Size *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        unsigned rounds = size->selections == IN_TEST ? 7 : 10000;
        Case benchmark = {.selections = size->selections,
                          .needs = NEEDS_GPU,
                          .plan = plan_barrier,
                          .size = {size->size, rounds}};
        catalogue_add(catalogue, benchmark, "barrier/threads=%u", size->size);
        benchmark.plan = plan_queue;
        catalogue_add(catalogue, benchmark, "message-queue/threads=%u", size->size);
    }
}

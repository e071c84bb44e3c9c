#include "bench_runners/suite/settings.h"

#include "bench_runners/suite/formula.h"

#include <math.h>

enum { MAX_GROUP_THREADS = 1024 };

static bool check_whole(double value, double low, double high)
{
    if (value != floor(value))
        return failure("%.10g is not a whole number; round it with ceil() or floor()", value);
    if (value < low || value > high)
        return failure("%.10g is not between %.0f and %.0f", value, low, high);
    return true;
}

bool read_count(const char **text, double n, unsigned *count)
{
    double value;
    if (!formula_read(text, n, &value) || !check_whole(value, 1, UINT32_MAX))
        return false;
    *count = (unsigned)value;
    return true;
}

static bool read_amount(const char **text, double n, double *amount)
{
    return formula_read(text, n, amount) && (*amount >= 0 || failure("%g is negative", *amount));
}

static bool read_extent(const char **text, double n, Extent *extent)
{
    *extent = (Extent){1, 1, 1};
    return read_count(text, n, &extent->x) &&
           (!text_take(text, ",") || read_count(text, n, &extent->y)) &&
           (!text_take(text, ",") || read_count(text, n, &extent->z));
}

static bool read_threads(const char **text, double n, Extent *threads)
{
    return read_extent(text, n, threads) &&
           ((double)threads->x * threads->y * threads->z <= MAX_GROUP_THREADS ||
            failure("a group has at most %d threads", MAX_GROUP_THREADS));
}

static bool read_role(const char **text, Role *role)
{
    static const char *const names[] = {[ROLE_INPUT] = "in",
                                        [ROLE_OUTPUT] = "out",
                                        [ROLE_UPDATED] = "inout",
                                        [ROLE_SCRATCH] = "scratch"};
    for (*role = ROLE_INPUT; *role <= ROLE_SCRATCH; ++*role)
        if (text_take(text, names[*role]))
            return true;
    return text_unexpected(*text, "in, out, inout or scratch");
}

static bool read_dtype(const char **text, Dtype *dtype)
{
    for (*dtype = DTYPE_F32; *dtype <= DTYPE_U32; ++*dtype)
        if (text_take(text, dtype_name(*dtype)))
            return true;
    return text_unexpected(*text, "f32, f16 or u32");
}

static bool read_range(const char **text, double n, Operand *operand)
{
    operand->integers = operand->dtype == DTYPE_U32;
    operand->low = operand->integers ? 0 : -1;
    operand->high = 1;
    if (!text_take(text, "from"))
        return true;
    if (operand->role != ROLE_INPUT && operand->role != ROLE_UPDATED)
        return failure("only in and inout buffers are filled from a range");
    if (!formula_read(text, n, &operand->low) ||
        !(text_take(text, "to") || text_unexpected(*text, "'to'")) ||
        !formula_read(text, n, &operand->high))
        return false;
    if (operand->low > operand->high)
        return failure("the range runs backwards");
    return !operand->integers ||
           (check_whole(operand->low, 0, UINT32_MAX) && check_whole(operand->high, 0, UINT32_MAX));
}

static bool read_buffer(const char **text, double n, Plan *plan)
{
    Step *step = &plan->steps[0];
    if (step->operand_count == MAX_BUFFERS)
        return failure("a kernel can have at most %d buffers", MAX_BUFFERS);
    Operand operand = {0};
    unsigned count;
    if (!read_role(text, &operand.role) || !read_dtype(text, &operand.dtype) ||
        !read_count(text, n, &count) || !read_range(text, n, &operand))
        return false;
    operand.count = count;
    step->operands[step->operand_count++] = plan_operand(plan, operand);
    return true;
}

static bool read_constant(const char **text, double n, uint32_t *bits)
{
    bool is_float = text_take(text, "f32");
    bool is_signed = !is_float && text_take(text, "i32");
    if (!is_float && !is_signed && !text_take(text, "u32"))
        return text_unexpected(*text, "f32, i32 or u32");
    double value;
    if (!formula_read(text, n, &value) ||
        !(is_float || check_whole(value, is_signed ? INT32_MIN : 0,
                                  is_signed ? (double)INT32_MAX : (double)UINT32_MAX)))
        return false;
    *bits = is_float ? float_bits((float)value) : (uint32_t)(int64_t)value;
    return true;
}

static bool read_constants(const char **text, double n, Step *step)
{
    enum { MAX_CONSTANTS = 16 };
    uint32_t words[MAX_CONSTANTS];
    size_t count = 0;
    step->separate_constants = !text_take(text, "{");
    do {
        if (count == MAX_CONSTANTS)
            return failure("a kernel can have at most %d constants", MAX_CONSTANTS);
        if (!read_constant(text, n, &words[count++]))
            return false;
    } while (text_take(text, ","));
    step_set_constants(step, words, count * sizeof *words);
    return step->separate_constants || text_take(text, "}") || text_unexpected(*text, "',' or '}'");
}

static bool read_name(const char **text, const char **name)
{
    *name = *text;
    *text += strlen(*text);
    return true;
}

static bool read_setting(Plan *plan, const char *key, const char **text, double n)
{
    Step *step = &plan->steps[0];
    if (strcmp(key, "entry") == 0)
        return read_name(text, &step->entry);
    if (strcmp(key, "buffer") == 0)
        return read_buffer(text, n, plan);
    if (strcmp(key, "constants") == 0)
        return read_constants(text, n, step);
    if (strcmp(key, "groups") == 0)
        return read_extent(text, n, &step->groups);
    if (strcmp(key, "threads") == 0)
        return read_threads(text, n, &step->threads);
    if (strcmp(key, "flops") == 0)
        return read_amount(text, n, &plan->flops);
    if (strcmp(key, "bytes") == 0)
        return read_amount(text, n, &plan->bytes);
    if (strcmp(key, "match") == 0)
        return read_name(text, &plan->twin.entry);
    if (strcmp(key, "match-groups") == 0)
        return read_extent(text, n, &plan->twin.groups);
    if (strcmp(key, "match-threads") == 0)
        return read_threads(text, n, &plan->twin.threads);
    if (strcmp(key, "tolerance") == 0)
        return read_amount(text, n, &plan->tolerance);
    return failure("unknown key; man perfcheck-bench lists them");
}

bool setting_apply(Plan *plan, const char *key, const char *value, double n)
{
    return read_setting(plan, key, &value, n) &&
           (!*value || text_unexpected(value, "the end of the line"));
}

static bool has_result(const Plan *plan)
{
    for (unsigned i = 0; i < plan->operand_count; i++)
        if (operand_is_checked(&plan->operands[i]))
            return true;
    return false;
}

bool settings_finish(Plan *plan)
{
    const Step *step = &plan->steps[0];
    Step given = plan->twin;
    if (!step->entry || !step->groups.x || !step->threads.x)
        return failure("needs %s", !step->entry ? "entry" : !step->groups.x ? "groups" : "threads");
    if (!has_result(plan))
        return failure("needs an out or inout buffer");
    if (!given.entry) {
        bool is_unused = given.groups.x || given.threads.x || plan->tolerance > 0;
        return !is_unused || failure("has settings for a second kernel, but no match");
    }
    plan->twin = *step;
    plan->twin.entry = given.entry;
    plan->twin.groups = given.groups.x ? given.groups : step->groups;
    plan->twin.threads = given.threads.x ? given.threads : step->threads;
    return true;
}

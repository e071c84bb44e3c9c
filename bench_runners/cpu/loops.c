#include "bench_runners/cpu/loops.h"

#include <stdlib.h>

/* Every processor with AVX2 and FMA has F16C too. */
static const Loops *choose_loops(void)
{
    const char *limit = getenv("PERFCHECK_CPU_LIMIT");
    if (limit && strcmp(limit, portable_loops.name) == 0)
        return &portable_loops;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && !(limit && strcmp(limit, avx2_loops.name) == 0))
        return &avx512_loops;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &avx2_loops;
#endif
    return &portable_loops;
}

const Loops *best_loops(void)
{
    static const Loops *chosen;
    if (!chosen)
        chosen = choose_loops();
    return chosen;
}

#include "bench_runners/cpu/loops.h"

#include <stdlib.h>

/* Every processor with AVX2 and FMA has F16C too. */
static const Loops *choose_loops(void)
{
    const char *limit = getenv("PERFCHECK_CPU_LIMIT");
    bool up_to_avx512 = !limit || !*limit || strcmp(limit, "avx512") == 0;
    if (!up_to_avx512 && strcmp(limit, "avx2") != 0)
        return strcmp(limit, "portable") == 0 ? &portable_loops : NULL;
#ifdef __x86_64__
    if (up_to_avx512 && __builtin_cpu_supports("avx512f"))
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

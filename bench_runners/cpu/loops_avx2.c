/* The loops for x86 processors with AVX2, FMA and F16C. */
#include "bench_runners/cpu/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LOOP static __attribute__((target("avx2,fma,f16c")))
#define VECTOR_FUNCTION LOOP inline __attribute__((always_inline))

enum { LANES = 8, TILE_ROWS = 6 };
typedef __m256 Vector;

#define multiply_add _mm256_fmadd_ps
#define smaller _mm256_min_ps
#define larger _mm256_max_ps
#define finish_stores_past_cache _mm_sfence

VECTOR_FUNCTION Vector widen_halves(const uint16_t *from)
{
    return _mm256_cvtph_ps(_mm_loadu_si128((const void *)from));
}

VECTOR_FUNCTION void narrow_to_halves(uint16_t *to, Vector x)
{
    _mm_storeu_si128((void *)to, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

VECTOR_FUNCTION void store_past_cache(Dtype dtype, void *to, Vector x)
{
    if (dtype == DTYPE_F16)
        _mm_stream_si128(to, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
    else
        _mm256_stream_ps(to, x);
}

#include "bench_runners/cpu/all_loops.h"

const Loops avx2_loops = ALL_LOOPS("avx2");
#endif

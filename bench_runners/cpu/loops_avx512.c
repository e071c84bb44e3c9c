/* The loops for x86 processors with AVX-512. */
#include "bench_runners/cpu/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LOOP static __attribute__((target("avx512f")))
#define VECTOR_FUNCTION LOOP inline __attribute__((always_inline))

enum { LANES = 16, TILE_ROWS = 12 };
typedef __m512 Vector;

#define multiply_add _mm512_fmadd_ps
#define smaller _mm512_min_ps
#define larger _mm512_max_ps
#define nearest_whole(x) _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT)
#define scale_by_power_of_two _mm512_scalef_ps
#define finish_stores_past_cache _mm_sfence

VECTOR_FUNCTION Vector widen_halves(const uint16_t *from)
{
    return _mm512_cvtph_ps(_mm256_loadu_si256((const void *)from));
}

VECTOR_FUNCTION void narrow_to_halves(uint16_t *to, Vector x)
{
    _mm256_storeu_si256((void *)to, _mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

VECTOR_FUNCTION void store_past_cache(Dtype dtype, void *to, Vector x)
{
    if (dtype == DTYPE_F16)
        _mm256_stream_si256(to, _mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
    else
        _mm512_stream_ps(to, x);
}

#include "bench_runners/cpu/all_loops.h"

const Loops avx512_loops = ALL_LOOPS("avx512");
#endif

/* The loops in the compiler's own 128-bit vectors, which are NEON on Arm and SSE2 on x86. */
#include "bench_runners/cpu/loops.h"

#define LOOP static
#define VECTOR_FUNCTION LOOP inline __attribute__((always_inline))

typedef float Vector __attribute__((vector_size(16)));

#ifdef __aarch64__
#include <arm_neon.h>

enum { LANES = 4, TILE_ROWS = 8 };

#define multiply_add(a, b, c) vfmaq_f32(c, a, b)
#define smaller vminq_f32
#define larger vmaxq_f32
#define widen_halves(from) vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(from)))
#define narrow_to_halves(to, x) vst1_u16(to, vreinterpret_u16_f16(vcvt_f16_f32(x)))
#else
enum { LANES = 4, TILE_ROWS = 6 };

typedef int32_t Mask __attribute__((vector_size(16)));

#define multiply_add(a, b, c) ((a) * (b) + (c))
#define smaller(a, b) choose((a) < (b), a, b)
#define larger(a, b) choose((a) > (b), a, b)

VECTOR_FUNCTION Vector choose(Mask first, Vector a, Vector b)
{
    return (Vector)((first & (Mask)a) | (~first & (Mask)b));
}

LOOP Vector widen_halves(const uint16_t *from)
{
    uint16_t h[LANES];
    memcpy(h, from, sizeof h);
    return (Vector){half_to_float(h[0]), half_to_float(h[1]), half_to_float(h[2]),
                    half_to_float(h[3])};
}

LOOP void narrow_to_halves(uint16_t *to, Vector x)
{
    uint16_t h[] = {half_from_float(x[0]), half_from_float(x[1]), half_from_float(x[2]),
                    half_from_float(x[3])};
    memcpy(to, h, sizeof h);
}
#endif

#define store_past_cache(dtype, to, x) store(dtype, to, 0, x)
#define finish_stores_past_cache()

#include "bench_runners/cpu/all_loops.h"

const Loops portable_loops = ALL_LOOPS("portable");

/* The element types of buffers. Halves are converted by hand because GCC before 12 and Clang
 * before 15 have no _Float16 on x86. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum { DTYPE_F32, DTYPE_F16, DTYPE_U32 } Dtype;

static inline const char *dtype_name(Dtype dtype)
{
    return dtype == DTYPE_F32 ? "f32" : dtype == DTYPE_F16 ? "f16" : "u32";
}

static inline size_t dtype_size(Dtype dtype)
{
    return dtype == DTYPE_F16 ? 2 : 4;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float half_to_float(uint16_t half)
{
    uint32_t magnitude = half & 0x7fffU;
    uint32_t bits = (magnitude << 13) + (112U << 23);
    if (magnitude >= 0x7c00)
        bits |= 0x7f800000; /* infinity or NaN */
    else if (magnitude < 0x400)
        bits = float_bits((float)magnitude * 0x1p-24F);
    return float_from_bits(bits | (half & 0x8000U) << 16);
}

/* Rounds to nearest, ties to even. */
static inline uint16_t half_from_float(float value)
{
    uint32_t magnitude = float_bits(value) & 0x7fffffff;
    uint32_t bits;
    if (magnitude >= float_bits(0x1p16F))
        bits = magnitude > 0x7f800000 ? 0x7e00 : 0x7c00;
    else if (magnitude < float_bits(0x1p-14F)) /* adding 0.5 rounds to a subnormal half's step */
        bits = float_bits(float_from_bits(magnitude) + 0.5F) - float_bits(0.5F);
    else
        bits = (magnitude - (112U << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    return (uint16_t)(bits | (float_bits(value) >> 16 & 0x8000));
}

static inline double dtype_load(Dtype dtype, const void *elements, size_t index)
{
    if (dtype == DTYPE_F32)
        return ((const float *)elements)[index];
    if (dtype == DTYPE_F16)
        return half_to_float(((const uint16_t *)elements)[index]);
    return ((const uint32_t *)elements)[index];
}

static inline void dtype_store(Dtype dtype, void *elements, size_t index, double value)
{
    if (dtype == DTYPE_F32)
        ((float *)elements)[index] = (float)value;
    else if (dtype == DTYPE_F16)
        ((uint16_t *)elements)[index] = half_from_float((float)value);
    else
        ((uint32_t *)elements)[index] = (uint32_t)value;
}

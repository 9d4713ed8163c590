/* The vector type of the target instruction set, and the primitives that simd.c uses. */
#ifndef AS_MATH_VECTOR_H
#define AS_MATH_VECTOR_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512VNNI__)
#include <immintrin.h>
#define INSTRUCTION_SET "AVX-512"
#define WIDTH 16
#define INTRINSIC(name) _mm512_##name##_ps
#define ADD_DOT_PAIRS(sum, a, b) _mm512_dpwssd_epi32((__m512i)(sum), (__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define INSTRUCTION_SET "AVX2"
#define WIDTH 8
#define INTRINSIC(name) _mm256_##name##_ps
#define DOT_PAIRS(a, b) _mm256_madd_epi16((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define INSTRUCTION_SET "SSE2"
#define WIDTH 4
#define INTRINSIC(name) _mm_##name##_ps
#define DOT_PAIRS(a, b) _mm_madd_epi16((__m128i)(a), (__m128i)(b))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define INSTRUCTION_SET "WebAssembly SIMD"
#define WIDTH 4
#define INTRINSIC(name) wasm_##name
#define wasm_min __builtin_wasm_pmin_f32x4
#define wasm_max __builtin_wasm_pmax_f32x4
#define wasm_sqrt __builtin_wasm_sqrt_f32x4
#define DOT_PAIRS(a, b) wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define INSTRUCTION_SET "NEON"
#define WIDTH 4
#define INTRINSIC(name) v##name##q_f32
#define LOW_HALVES(pairs) vmovn_s32((int32x4_t)(pairs))
#define HIGH_HALVES(pairs) vshrn_n_s32((int32x4_t)(pairs), 16)
#define ADD_DOT_PAIRS(sum, a, b)                                                                   \
  vmlal_s16(vmlal_s16((int32x4_t)(sum), LOW_HALVES(a), LOW_HALVES(b)), HIGH_HALVES(a),             \
            HIGH_HALVES(b))
#else
#error "Alloyscope needs x86-64, 64-bit Arm or WebAssembly with SIMD"
#endif

/* Each 32-bit lane of `sum` plus the dot product of that lane's two 16-bit integers in `a` and `b`.
 */
#ifndef ADD_DOT_PAIRS
#define ADD_DOT_PAIRS(sum, a, b) ((Bits)(sum) + (Bits)DOT_PAIRS(a, b))
#endif

#define INLINE static inline __attribute__((always_inline))

#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif

typedef int32_t Integers __attribute__((vector_size(4 * WIDTH)));
typedef float Quad __attribute__((vector_size(16)));
typedef float Vector __attribute__((vector_size(4 * WIDTH)));
typedef uint32_t Bits __attribute__((vector_size(4 * WIDTH)));

INLINE Vector load(const void *source) {
  Vector value;
  memcpy(&value, source, sizeof value);
  return value;
}

INLINE void store(void *destination, Vector value) {
  memcpy(destination, &value, sizeof value);
}

INLINE Vector splat(float value) {
  return value - (Vector){0};
}

INLINE float sum_lanes(Vector value) {
  Quad quads[WIDTH / 4];
  memcpy(quads, &value, sizeof value);
  Quad sum = quads[0];
  for (int i = 1; i < WIDTH / 4; i++) sum += quads[i];
  sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
  return sum[0] + sum[1];
}

/* Adding it to x leaves round(x) in the low bits. */
#define ROUNDING_CONSTANT 0x1.8p23f

/* `value` where the comparison holds, and zero elsewhere. */
#define WHERE(comparison, value) ((Vector)((Bits)(comparison) & (Bits)(value)))

/* Zero for magnitudes under 1e-15. Vanishing gradients would otherwise become denormal, which many
 * processors handle a hundred times slower. */
INLINE Vector flush_to_zero(Vector value) {
  return WHERE((Vector)((Bits)value & 0x7fffffffU) > 1e-15f, value);
}

typedef struct {
  Vector numerator, denominator;
} Fraction;

/* 2^x to a relative error of 5e-7, as a fraction, so that a sigmoid needs only its own division.
 * round(x) is added to the exponent bits. The remainder r uses (q + p) / (q - p) with p = a r and
 * q = b + r^2, a minimax fit on [-1/2, 1/2]. */
INLINE Fraction approximate_exp2(Vector x) {
  x = INTRINSIC(min)(INTRINSIC(max)(x, splat(-60)), splat(60));
  const Vector rounded = x + ROUNDING_CONSTANT, remainder = x - (rounded - ROUNDING_CONSTANT);
  const Vector odd = 8.67783928f * remainder, even = remainder * remainder + 25.0391064f;
  return (Fraction){(Vector)((Bits)(even + odd) + ((Bits)rounded << 23)), even - odd};
}

#define LOG2_E 1.44269504f

INLINE Vector vector_exp(Vector x) {
  const Fraction power = approximate_exp2(x * LOG2_E);
  return power.numerator / power.denominator;
}

INLINE Vector sigmoid(Vector x) {
  const Fraction power = approximate_exp2(x * LOG2_E);
  return power.numerator / (power.numerator + power.denominator);
}

INLINE Vector vector_tanh(Vector x) {
  const Fraction power = approximate_exp2(x * (2 * LOG2_E));
  return (power.numerator - power.denominator) / (power.numerator + power.denominator);
}

#endif

/* Single-precision SIMD kernels. One source (simd.c) is compiled per instruction set, and the
 * widest that the processor has is chosen at run time. Matrices are row-major. */
#ifndef AS_MATH_KERNELS_H
#define AS_MATH_KERNELS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Kernels process full vectors: a count marked "padded" is a multiple of AS_LANES. */
enum { AS_LANES = 16 };

/* Rows and columns of a double-precision tile. */
enum { AS_DOT_TILE = 4 };

static inline size_t as_pad_to_lanes(size_t count) {
  return (count + AS_LANES - 1) / AS_LANES * AS_LANES;
}

/* C[m,n] = addend + A[m,k] B[k,n], with n padded. A(i,p) is a[i * a_row_stride + p *
 * a_column_stride], so swapping those strides transposes A. `addend` is NULL for zero, a bias (row
 * stride 0) or C itself. A row's result does not depend on the other rows. */
typedef struct {
  size_t m, n, k;
  const float *a;
  size_t a_row_stride, a_column_stride;
  const float *b;
  size_t b_row_stride;
  const float *addend;
  size_t addend_row_stride;
  float *c;
  size_t c_row_stride;
} AsProduct;

/* A factor of a matrix product in 16-bit fixed point, whose multiply-adds have twice the throughput
 * of single precision. Each of its vectors (a row of A, or a column of B) is scaled to a Euclidean
 * norm of 32,000, so by the Cauchy-Schwarz inequality no 32-bit sum overflows. A vector of k values
 * has a relative rounding error of about 1e-5 sqrt(k). */
typedef struct {
  uint32_t *pairs; /* values p and p + pair_count of a vector, in the low and high half */
  float *scales;   /* [vector_count], the value of one unit */
  size_t vector_count, pair_count, vector_stride, pair_stride;
} AsQuantizedMatrix;

typedef enum {
  AS_LINEAR,
  AS_RELU,
  AS_LEAKY_RELU /* slope 0.3 */,
  AS_TANH,
  AS_SIGMOID,
  AS_SILU,
  AS_SQUAREPLUS /* (x + sqrt(x^2 + 1/4)) / 2: a smooth, monotonic ReLU */,
  AS_EXP
} AsActivation;

/* One Adam update; `step_size` and `epsilon` include the bias corrections. */
typedef struct {
  float step_size, beta1, beta2, epsilon;
  float decay_factor; /* multiplies each parameter first: 1 without weight decay */
} AsAdamUpdate;

/* One time step of an LSTM for `row_count` sequences; `unit_count` is padded. */
typedef struct {
  size_t row_count, unit_count;
  float *gates;      /* [rows, 4 units], in the order input, forget, candidate, output */
  const float *cell; /* [rows, units], before the step */
  float *cell_tanh;  /* [rows, units], tanh of the new cell */
} AsLstmStep;

typedef struct {
  const char *name;
  void (*multiply)(const AsProduct *product);
  /* The same result, skipping each column of A that is zero in all rows. A has a column stride of 1
   * and padded rows. */
  void (*multiply_sparse)(const AsProduct *product);
  /* Each quantizes a dense matrix into the buffers of `out`; see as_quantized_matrix_new. The
   * column count is padded, and for `quantize_rows` is a multiple of 2 AS_LANES. */
  void (*quantize_rows)(const float *in, size_t row_count, size_t column_count,
                        AsQuantizedMatrix *out);
  void (*quantize_columns)(const float *in, size_t row_count, size_t column_count,
                           AsQuantizedMatrix *out);
  /* c[i,j] = addend[i,j] + (vector i of a) . (vector j of b), where `b` is from `quantize_columns`
   * and `c` is dense. `addend` is as in AsProduct. */
  void (*multiply_quantized)(const AsQuantizedMatrix *a, const AsQuantizedMatrix *b,
                             const float *addend, size_t addend_row_stride, float *c);
  /* out[columns, rows] = in[rows, columns], with the given row strides. */
  void (*transpose)(const float *in, size_t in_stride, float *out, size_t out_stride,
                    size_t row_count, size_t column_count);
  /* sums[i][j] = the dot product of row i of `a` and row j of `b` over `depth` doubles, a multiple
   * of AS_DOT_TILE. Both have the row stride `stride`. */
  void (*dot_tile)(const double *a, const double *b, size_t stride, size_t depth,
                   double sums[AS_DOT_TILE][AS_DOT_TILE]);

  /* Element-wise kernels; each count is padded. */
  /* values = f(values), and derivatives = f' unless NULL. */
  void (*activate)(AsActivation activation, float *values, float *derivatives, size_t count);
  /* Zeroes the same random fraction `rate` of both arrays, and scales the rest by 1 / (1 - rate).
   */
  void (*apply_dropout)(float *values, float *derivatives, size_t count, float rate, uint32_t seed);
  void (*scale)(float *values, const float *factors, size_t count);
  void (*apply_adam_update)(AsAdamUpdate update, float *parameters, const float *gradients,
                            float *first_moments, float *second_moments, size_t count);

  /* On entry the gates hold the recurrent term. Row r adds row tokens[r] of `projected`, then the
   * activations are applied in place. `next_cell` may alias `step.cell`. */
  void (*lstm_forward)(AsLstmStep step, const float *projected, const uint32_t *tokens,
                       float *next_cell, float *next_hidden);
  /* Overwrites the gates with the pre-activation gradient, adds that to row tokens[r] of
   * `d_projected`, and propagates `d_cell` to the previous step. */
  void (*lstm_backward)(AsLstmStep step, float *d_projected, const uint32_t *tokens, float *d_cell,
                        const float *d_hidden);
} AsKernels;

/* Buffers for a matrix of up to this size. Check `arena->failed` afterwards. */
AsQuantizedMatrix as_quantized_matrix_new(AsArena *arena, size_t max_row_count,
                                          size_t max_column_count);

enum { AS_MAX_KERNEL_SETS = 3 };

/* The kernel sets that this processor supports, fastest first. Returns their count. */
size_t as_list_kernel_sets(const AsKernels *sets[AS_MAX_KERNEL_SETS]);

/* The fastest set. */
const AsKernels *as_get_kernels(void);

#endif

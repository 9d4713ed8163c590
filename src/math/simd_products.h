/* The matrix products of simd.c, in single precision and in 16-bit fixed point. */
#ifndef AS_MATH_SIMD_PRODUCTS_H
#define AS_MATH_SIMD_PRODUCTS_H

#include "math/kernels.h"
#include "math/vector.h"

/* A tile of C is held in registers: 32 with AVX-512 or NEON, else 16. WebAssembly engines reserve
 * some registers and hoist every load, and a quantized multiply-add needs a temporary register. */
#ifdef __wasm__
enum { TILE_ROWS = 4, QUANTIZED_TILE_ROWS = 4, TILE_VECTORS = 2, ROW_VECTORS = 4 };
#elif WIDTH == 16 || defined(__aarch64__)
enum { TILE_ROWS = 6, QUANTIZED_TILE_ROWS = 6, TILE_VECTORS = 4, ROW_VECTORS = 8 };
#else
enum { TILE_ROWS = 6, QUANTIZED_TILE_ROWS = 2, TILE_VECTORS = 2, ROW_VECTORS = 8 };
#endif
enum { SPARSE_TILE_ROWS = 4, MAX_TILE = 8 };

/* Rows of B per block, so that a panel fits in the L1 cache. */
enum { DEPTH_BLOCK = 128 };

typedef enum {
  DENSE,
  SPARSE,   /* only the k columns of A in `a_columns` count */
  QUANTIZED /* each 32-bit element of A and B is a pair of integers */
} Format;

typedef struct {
  AsProduct product;
  const float *row_scales, *column_scales;
  const uint32_t *a_columns;
} Operands;

INLINE Vector broadcast(const void *source) {
  uint32_t bits;
  memcpy(&bits, source, sizeof bits);
  return (Vector)(bits + (Bits){0});
}

INLINE Vector multiply_add(Vector a, Vector b, Vector sum, const Format format) {
  return format == QUANTIZED ? (Vector)ADD_DOT_PAIRS(sum, a, b) : sum + a * b;
}

INLINE Vector load_addend(const AsProduct *p, size_t row, size_t column) {
  return p->addend ? load(p->addend + row * p->addend_row_stride + column) : splat(0);
}

INLINE void multiply_tile(const Operands *operands, size_t row, size_t column, const int row_count,
                          const int vector_count, const Format format) {
  const AsProduct *p = &operands->product;
  Vector sums[MAX_TILE][MAX_TILE];
  UNROLLED for (int i = 0; i < row_count; i++) {
    UNROLLED for (int j = 0; j < vector_count; j++) sums[i][j] =
        format == QUANTIZED ? splat(0) : load_addend(p, row + i, column + j * WIDTH);
  }
  const size_t a_row_stride = p->a_row_stride, a_column_stride = p->a_column_stride,
               b_row_stride = p->b_row_stride, c_row_stride = p->c_row_stride;
  const float *first_a = p->a + row * a_row_stride, *first_b = p->b + column;
  const float *a = first_a, *b = first_b;
  const uint32_t *a_columns = operands->a_columns;
  for (size_t remaining = p->k; remaining; remaining--, a += a_column_stride, b += b_row_stride) {
    if (format == SPARSE) {
      const size_t a_column = *a_columns++;
      a = first_a + a_column;
      b = first_b + a_column * b_row_stride;
    }
    UNROLLED for (int i = 0; i < row_count; i++) {
      Vector factor = broadcast(a + i * a_row_stride);
      UNROLLED for (int j = 0; j < vector_count; j++) sums[i][j] =
          multiply_add(factor, load(b + j * WIDTH), sums[i][j], format);
    }
  }
  float *c = p->c + row * c_row_stride + column;
  UNROLLED for (int i = 0; i < row_count; i++) {
    UNROLLED for (int j = 0; j < vector_count; j++) {
      Vector sum = sums[i][j];
      if (format == QUANTIZED)
        sum = __builtin_convertvector((Integers)sum, Vector) * operands->row_scales[row + i] *
                  load(operands->column_scales + column + j * WIDTH) +
              load_addend(p, row + i, column + j * WIDTH);
      store(c + i * c_row_stride + j * WIDTH, sum);
    }
  }
}

/* Processes full tiles of rows from `first`, and returns the first unprocessed row. Columns go in
 * panels of `vector_count` vectors, then in narrower ones. */
INLINE size_t multiply_rows(const Operands *operands, size_t first, const int row_count,
                            const int vector_count, const Format format) {
  const AsProduct *p = &operands->product;
  size_t end = p->m - (p->m - first) % row_count, column = 0;
  if (end == first) return end;
  UNROLLED for (int shift = 0; shift < 4; shift++) {
    const int panel = vector_count >> shift;
    if (panel == 0 || (shift > 0 && panel * WIDTH < AS_LANES)) continue;
    for (; column + panel * WIDTH <= p->n; column += panel * WIDTH)
      for (size_t row = first; row < end; row += row_count)
        multiply_tile(operands, row, column, row_count, panel, format);
  }
  return end;
}

/* Tiles with fewer rows are wider, so that enough independent accumulators hide the FMA latency. */
INLINE void multiply_block(const Operands *operands, const Format format) {
  const int max_rows = format == DENSE    ? TILE_ROWS
                       : format == SPARSE ? SPARSE_TILE_ROWS
                                          : QUANTIZED_TILE_ROWS;
  size_t row = 0;
  if (max_rows >= 6) row = multiply_rows(operands, row, 6, TILE_VECTORS, format);
  if (max_rows >= 4) row = multiply_rows(operands, row, 4, TILE_VECTORS, format);
  row = multiply_rows(operands, row, 2, 4, format);
  multiply_rows(operands, row, 1, ROW_VECTORS, format);
}

/* Lists the columns of A that are not zero in every row, and returns their count. */
INLINE size_t list_nonzero_columns(const AsProduct *p, uint32_t *columns) {
  enum { VECTOR_COUNT = AS_LANES / WIDTH };
  size_t count = 0;
  for (size_t first = 0; first < p->k; first += AS_LANES) {
    Bits unions[VECTOR_COUNT] = {{0}};
    for (size_t row = 0; row < p->m; row++) {
      UNROLLED for (int j = 0; j < VECTOR_COUNT; j++) unions[j] |=
          (Bits)load(p->a + row * p->a_row_stride + first + j * WIDTH);
    }
    uint32_t bits[AS_LANES];
    memcpy(bits, unions, sizeof bits);
    for (size_t i = 0; i < AS_LANES && first + i < p->k; i++) {
      columns[count] = (uint32_t)(first + i);
      count += bits[i] != 0;
    }
  }
  return count;
}

static void multiply(const AsProduct *product);

INLINE void multiply_blocks(Operands operands, const Format format) {
  AsProduct *block = &operands.product;
  uint32_t a_columns[DEPTH_BLOCK];
  operands.a_columns = a_columns;
  for (size_t remaining = block->k;; remaining -= DEPTH_BLOCK) {
    block->k = remaining < DEPTH_BLOCK ? remaining : DEPTH_BLOCK;
    const size_t depth = format == SPARSE ? list_nonzero_columns(block, a_columns) : block->k;
    if (format == SPARSE && 4 * depth > 3 * block->k) {
      multiply(block); /* the indexing would cost more than it saves */
    } else {
      block->k = depth;
      multiply_block(&operands, format);
    }
    if (remaining <= DEPTH_BLOCK) return;
    block->a += DEPTH_BLOCK * block->a_column_stride;
    block->b += DEPTH_BLOCK * block->b_row_stride;
    block->addend = block->c;
    block->addend_row_stride = block->c_row_stride;
  }
}

static void multiply(const AsProduct *product) {
  multiply_blocks((Operands){.product = *product}, DENSE);
}

static void multiply_sparse(const AsProduct *product) {
  multiply_blocks((Operands){.product = *product}, SPARSE);
}

static void multiply_quantized(const AsQuantizedMatrix *a, const AsQuantizedMatrix *b,
                               const float *addend, size_t addend_row_stride, float *c) {
  const AsProduct product = {.m = a->vector_count,
                             .n = b->vector_count,
                             .k = a->pair_count,
                             .a = (const float *)a->pairs,
                             .a_row_stride = a->vector_stride,
                             .a_column_stride = a->pair_stride,
                             .b = (const float *)b->pairs,
                             .b_row_stride = b->pair_stride,
                             .addend = addend,
                             .addend_row_stride = addend_row_stride,
                             .c = c,
                             .c_row_stride = b->vector_count};
  multiply_blocks((Operands){product, a->scales, b->scales, NULL}, QUANTIZED);
}

/* The minimum keeps the scale of a zero vector finite. */
static const float QUANTIZED_NORM = 32000, MIN_SQUARED_NORM = 1e-30f;

INLINE Vector round_and_pair(Vector low, Vector high) {
  return (Vector)(((Bits)(low + ROUNDING_CONSTANT) & 0xffff) | (Bits)(high + ROUNDING_CONSTANT)
                                                                   << 16);
}

static void quantize_rows(const float *in, size_t row_count, size_t column_count,
                          AsQuantizedMatrix *out) {
  const size_t pair_count = column_count / 2;
  uint32_t *pairs = out->pairs;
  float *scales = out->scales;
  *out = (AsQuantizedMatrix){pairs, scales, row_count, pair_count, pair_count, 1};
  for (size_t row = 0; row < row_count; row++) {
    const float *low = in + row * column_count, *high = low + pair_count;
    Vector low_sum = splat(MIN_SQUARED_NORM), high_sum = low_sum;
    for (size_t p = 0; p < pair_count; p += WIDTH) {
      low_sum += load(low + p) * load(low + p);
      high_sum += load(high + p) * load(high + p);
    }
    scales[row] = sqrtf(sum_lanes(low_sum + high_sum)) * (1 / QUANTIZED_NORM);
  }
  for (size_t row = 0; row < row_count; row++, in += column_count, pairs += pair_count) {
    const Vector factor = splat(1 / scales[row]);
    for (size_t p = 0; p < pair_count; p += WIDTH)
      store(pairs + p, round_and_pair(load(in + p) * factor, load(in + pair_count + p) * factor));
  }
}

/* The rows of pairs are padded, so that a panel does not map to a few sets of the cache. */
static void quantize_columns(const float *in, size_t row_count, size_t column_count,
                             AsQuantizedMatrix *out) {
  enum { VECTOR_COUNT = AS_LANES / WIDTH };
  const size_t pair_count = (row_count + 1) / 2, stride = column_count + AS_LANES;
  *out = (AsQuantizedMatrix){out->pairs, out->scales, column_count, pair_count, 1, stride};
  for (size_t column = 0; column < column_count; column += AS_LANES) {
    const float *low = in + column, *high = low + pair_count * column_count;
    Vector factors[VECTOR_COUNT];
    UNROLLED for (int j = 0; j < VECTOR_COUNT; j++) factors[j] = splat(MIN_SQUARED_NORM);
    for (size_t offset = 0; offset < row_count * column_count; offset += column_count) {
      UNROLLED for (int j = 0; j < VECTOR_COUNT; j++) {
        const Vector value = load(low + offset + j * WIDTH);
        factors[j] += value * value;
      }
    }
    UNROLLED for (int j = 0; j < VECTOR_COUNT; j++) {
      const Vector scale = INTRINSIC(sqrt)(factors[j]) * (1 / QUANTIZED_NORM);
      store(out->scales + column + j * WIDTH, scale);
      factors[j] = 1.0f / scale;
    }
    uint32_t *pairs = out->pairs + column;
    size_t offset = 0;
    for (size_t p = 0; p < row_count / 2; p++, offset += column_count, pairs += stride) {
      UNROLLED for (int j = 0; j < VECTOR_COUNT; j++)
          store(pairs + j * WIDTH, round_and_pair(load(low + offset + j * WIDTH) * factors[j],
                                                  load(high + offset + j * WIDTH) * factors[j]));
    }
    if (row_count % 2 == 0) continue;
    UNROLLED for (int j = 0; j < VECTOR_COUNT; j++) store(
        pairs + j * WIDTH, round_and_pair(load(low + offset + j * WIDTH) * factors[j], splat(0)));
  }
}

#endif

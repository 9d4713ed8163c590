/* The kernels of kernels.h. The build compiles this once per instruction set, as AS_KERNEL_SET. */
#include "math/kernels.h"
#include "math/simd_products.h"

/* Written as two rounds of interleaving, which compilers turn into shuffles. */
INLINE void transpose_4_by_4(const float *in, size_t in_stride, float *out, size_t out_stride) {
  Quad q[4];
  UNROLLED for (int i = 0; i < 4; i++) memcpy(&q[i], in + i * in_stride, sizeof *q);
  UNROLLED for (int round = 0; round < 2; round++) {
    Quad a = q[0], b = q[1], c = q[2], d = q[3];
    q[0] = __builtin_shufflevector(a, c, 0, 4, 1, 5);
    q[1] = __builtin_shufflevector(a, c, 2, 6, 3, 7);
    q[2] = __builtin_shufflevector(b, d, 0, 4, 1, 5);
    q[3] = __builtin_shufflevector(b, d, 2, 6, 3, 7);
  }
  UNROLLED for (int i = 0; i < 4; i++) memcpy(out + i * out_stride, &q[i], sizeof *q);
}

static void transpose(const float *in, size_t in_stride, float *out, size_t out_stride,
                      size_t row_count, size_t column_count) {
  size_t block_rows = row_count / 4 * 4, block_columns = column_count / 4 * 4;
  for (size_t i = 0; i < block_rows; i += 4)
    for (size_t j = 0; j < block_columns; j += 4)
      transpose_4_by_4(in + i * in_stride + j, in_stride, out + j * out_stride + i, out_stride);
  for (size_t i = 0; i < row_count; i++)
    for (size_t j = i < block_rows ? block_columns : 0; j < column_count; j++)
      out[j * out_stride + i] = in[i * in_stride + j];
}

/* Two rows of `b` per pass keep the accumulators within 16 registers. */
static void dot_tile(const double *a, const double *b, size_t stride, size_t depth,
                     double sums[AS_DOT_TILE][AS_DOT_TILE]) {
  enum { LANE_COUNT = WIDTH > 4 ? 4 : 2 };
  typedef double Doubles __attribute__((vector_size(8 * LANE_COUNT)));
  for (int column = 0; column < AS_DOT_TILE; column += 2, b += 2 * stride) {
    Doubles accumulators[AS_DOT_TILE][2] = {{{0}}}, left, right[2];
    for (size_t p = 0; p < depth; p += LANE_COUNT) {
      UNROLLED for (int j = 0; j < 2; j++) memcpy(&right[j], b + j * stride + p, sizeof left);
      UNROLLED for (int i = 0; i < AS_DOT_TILE; i++) {
        memcpy(&left, a + i * stride + p, sizeof left);
        UNROLLED for (int j = 0; j < 2; j++) accumulators[i][j] += left * right[j];
      }
    }
    UNROLLED for (int i = 0; i < AS_DOT_TILE; i++) {
      UNROLLED for (int j = 0; j < 2; j++) {
        double sum = 0;
        UNROLLED for (int lane = 0; lane < LANE_COUNT; lane++) sum += accumulators[i][j][lane];
        sums[i][column + j] = sum;
      }
    }
  }
}

/* `value` is an expression in x, and `derivative` in x and the value y. */
#define ACTIVATE(value, derivative)                                                                \
  for (size_t i = 0; i < count; i += WIDTH) {                                                      \
    Vector x = load(values + i), y = (value);                                                      \
    store(values + i, y);                                                                          \
    if (derivatives) store(derivatives + i, (derivative));                                         \
  }                                                                                                \
  return

static void activate(AsActivation activation, float *values, float *derivatives, size_t count) {
  switch (activation) {
  case AS_LINEAR:
    ACTIVATE(x, splat(1));
  case AS_RELU:
    ACTIVATE(INTRINSIC(max)(x, splat(0)), WHERE(x > 0, splat(1)));
  case AS_LEAKY_RELU:
    ACTIVATE(INTRINSIC(max)(x, 0.3f * x), 0.3f + WHERE(x > 0, splat(0.7f)));
  case AS_TANH:
    ACTIVATE(vector_tanh(x), 1.0f - y * y);
  case AS_SIGMOID:
    ACTIVATE(sigmoid(x), y - y * y);
  case AS_SILU:
    ACTIVATE(sigmoid(x) * x, y + sigmoid(x) * (1.0f - y));
  case AS_SQUAREPLUS:
    ACTIVATE((x + INTRINSIC(sqrt)(x * x + 0.25f)) * 0.5f, y / (y + y - x));
  case AS_EXP:
    ACTIVATE(vector_exp(x), y);
  }
}

/* Each element's random number is a hash of its index (the MurmurHash3 finalizer), so the mask is
 * the same for every instruction set. */
static void apply_dropout(float *values, float *derivatives, size_t count, float rate,
                          uint32_t seed) {
  const uint32_t threshold = (uint32_t)(rate * 0x1p32f);
  const Vector keep_scale = splat(1 / (1 - rate));
  Bits index;
  for (int lane = 0; lane < WIDTH; lane++) index[lane] = seed + (uint32_t)lane;
  for (size_t i = 0; i < count; i += WIDTH, index += WIDTH) {
    Bits hash = (index ^ (index >> 16)) * 0x85ebca6bU;
    hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
    Vector factor = WHERE(hash >= threshold, keep_scale);
    store(values + i, load(values + i) * factor);
    store(derivatives + i, load(derivatives + i) * factor);
  }
}

static void scale(float *values, const float *factors, size_t count) {
  for (size_t i = 0; i < count; i += WIDTH) store(values + i, load(values + i) * load(factors + i));
}

static void apply_adam_update(AsAdamUpdate u, float *parameters, const float *gradients,
                              float *first_moments, float *second_moments, size_t count) {
  const Vector min_second_moment = splat(1e-30f); /* avoids denormals */
  for (size_t i = 0; i < count; i += WIDTH) {
    Vector g = flush_to_zero(load(gradients + i));
    Vector m = flush_to_zero(u.beta1 * load(first_moments + i) + (1 - u.beta1) * g);
    Vector v = INTRINSIC(max)(u.beta2 * load(second_moments + i) + (1 - u.beta2) * g * g,
                              min_second_moment);
    store(first_moments + i, m);
    store(second_moments + i, v);
    store(parameters + i, u.decay_factor * load(parameters + i) -
                              u.step_size * m / (INTRINSIC(sqrt)(v) + u.epsilon));
  }
}

/* i, f, o = sigmoid(z), g = tanh(z);  c' = f c + i g;  h' = o tanh(c').
 * Two passes, because short dependency chains pipeline better than one long chain. */
static void lstm_forward(AsLstmStep step, const float *projected, const uint32_t *tokens,
                         float *next_cell, float *next_hidden) {
  const size_t unit_count = step.unit_count;
  for (size_t row = 0; row < step.row_count; row++) {
    float *z = step.gates + row * 4 * unit_count;
    const float *token_gates = projected + tokens[row] * 4 * unit_count;
    for (size_t u = 0; u < unit_count; u += WIDTH) {
      UNROLLED for (size_t gate = 0; gate < 4; gate++) {
        Vector sum = load(z + gate * unit_count + u) + load(token_gates + gate * unit_count + u);
        store(z + gate * unit_count + u, gate == 2 ? vector_tanh(sum) : sigmoid(sum));
      }
    }
  }
  for (size_t row = 0; row < step.row_count; row++) {
    for (size_t u = 0; u < unit_count; u += WIDTH) {
      const float *z = step.gates + row * 4 * unit_count + u;
      size_t offset = row * unit_count + u;
      Vector cell =
          load(z + unit_count) * load(step.cell + offset) + load(z) * load(z + 2 * unit_count);
      Vector cell_tanh = vector_tanh(cell);
      store(next_cell + offset, cell);
      store(step.cell_tanh + offset, cell_tanh);
      store(next_hidden + offset, load(z + 3 * unit_count) * cell_tanh);
    }
  }
}

static void lstm_backward(AsLstmStep step, float *d_projected, const uint32_t *tokens,
                          float *d_cell, const float *d_hidden) {
  const size_t unit_count = step.unit_count;
  for (size_t row = 0; row < step.row_count; row++) {
    for (size_t u = 0; u < unit_count; u += WIDTH) {
      float *z = step.gates + row * 4 * unit_count + u;
      float *d_token_gates = d_projected + tokens[row] * 4 * unit_count + u;
      size_t offset = row * unit_count + u;
      Vector i = load(z), f = load(z + unit_count), g = load(z + 2 * unit_count),
             o = load(z + 3 * unit_count);
      Vector cell_tanh = load(step.cell_tanh + offset), d_h = load(d_hidden + offset);
      Vector d_c = flush_to_zero(load(d_cell + offset) + d_h * o * (1.0f - cell_tanh * cell_tanh));
      Vector d_z[4] = {d_c * g * (i - i * i), d_c * load(step.cell + offset) * (f - f * f),
                       d_c * i * (1.0f - g * g), d_h * cell_tanh * (o - o * o)};
      store(d_cell + offset, d_c * f);
      UNROLLED for (size_t gate = 0; gate < 4; gate++) {
        store(z + gate * unit_count, d_z[gate]);
        store(d_token_gates + gate * unit_count,
              load(d_token_gates + gate * unit_count) + d_z[gate]);
      }
    }
  }
}

const AsKernels AS_KERNEL_SET = {.name = INSTRUCTION_SET,
                                 .multiply = multiply,
                                 .multiply_sparse = multiply_sparse,
                                 .quantize_rows = quantize_rows,
                                 .quantize_columns = quantize_columns,
                                 .multiply_quantized = multiply_quantized,
                                 .transpose = transpose,
                                 .dot_tile = dot_tile,
                                 .activate = activate,
                                 .apply_dropout = apply_dropout,
                                 .scale = scale,
                                 .apply_adam_update = apply_adam_update,
                                 .lstm_forward = lstm_forward,
                                 .lstm_backward = lstm_backward};

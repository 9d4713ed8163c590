/* Each supported instruction set, against scalar reference loops in double precision. */
#include "support.h"

#include "math/kernels.h"
#include "math/random.h"

#include <math.h>
#include <string.h>

enum { SIZE = 300 * 208 };
static float a[SIZE], b[SIZE], c[SIZE], addend[SIZE];

#define FOR_EACH_KERNEL_SET(kernels)                                                               \
  const AsKernels *sets[AS_MAX_KERNEL_SETS], *(kernels);                                           \
  for (size_t set = as_list_kernel_sets(sets); set > 0 && ((kernels) = sets[set - 1]); set--)

static void fill_random(float *values, size_t count, AsRandom *random) {
  for (size_t i = 0; i < count; i++) values[i] = (float)(2 * as_random_uniform(random) - 1);
}

static void check_product(const AsProduct *p) {
  for (size_t i = 0; i < p->m; i++) {
    for (size_t j = 0; j < p->n; j++) {
      double sum = p->addend ? p->addend[i * p->addend_row_stride + j] : 0;
      for (size_t k = 0; k < p->k; k++)
        sum += (double)p->a[i * p->a_row_stride + k * p->a_column_stride] *
               p->b[k * p->b_row_stride + j];
      assert_near(p->c[i * p->c_row_stride + j], sum, 5e-5);
    }
  }
}

TEST(multiply_matches_reference_and_is_independent_of_batch_size) {
  AsRandom random = as_random_init(1, 0);
  fill_random(a, SIZE, &random), fill_random(b, SIZE, &random), fill_random(addend, SIZE, &random);
  FOR_EACH_KERNEL_SET(kernels) {
    for (size_t trial = 0; trial < 60; trial++) {
      size_t m = 1 + trial % 19, n = AS_LANES * (1 + trial % 13),
             k = trial ? as_random_below(&random, 300) : 0;
      bool transposed = trial % 2;
      AsProduct p = {m,
                     n,
                     k,
                     a,
                     transposed ? 1 : k,
                     transposed ? m : 1,
                     b,
                     n,
                     trial % 3 ? addend : NULL,
                     trial % 3 == 1 ? n : 0,
                     c,
                     n};
      kernels->multiply(&p);
      check_product(&p);
      p.m = 1, p.c = c + m * n;
      kernels->multiply(&p);
      assert_memory_equal(c, p.c, n * sizeof *c);
    }
  }
}

TEST(sparse_product_equals_dense_product) {
  AsRandom random = as_random_init(4, 0);
  fill_random(b, SIZE, &random), fill_random(addend, SIZE, &random);
  FOR_EACH_KERNEL_SET(kernels) {
    for (size_t trial = 0; trial < 60; trial++) {
      const size_t m = 1 + trial % 19, n = AS_LANES * (1 + trial % 13), k = 5 * trial;
      const size_t stride = as_pad_to_lanes(k);
      fill_random(a, m * stride, &random);
      for (size_t i = 0; i < m * stride; i++)
        if (i % stride < k && as_random_below(&random, 2 * m) >= trial % 3) a[i] = 0;
      AsProduct p = {m, n, k, a, stride, 1, b, n, addend, 0, c, n};
      kernels->multiply_sparse(&p);
      check_product(&p);
      p.c = c + m * n;
      kernels->multiply(&p);
      assert_memory_equal(c, p.c, m * n * sizeof *c);
    }
  }
}

/* Column j of b and row i of a have the magnitudes 10^(j % 9 - 6) and 10^(i % 9 - 6), and row 3 is
 * zero. Parallel vectors give the largest integer sums. */
static void fill_factors(const AsProduct *p, bool is_parallel, AsRandom *random) {
  for (size_t k = 0; k < p->k; k++) {
    for (size_t i = 0; i < p->m; i++)
      a[i * p->a_row_stride + k * p->a_column_stride] =
          (float)(pow(10, (double)(i % 9) - 6) * (is_parallel ? 1 : as_random_normal(random)) *
                  (i != 3));
    for (size_t j = 0; j < p->n; j++)
      b[k * p->n + j] =
          (float)(pow(10, (double)(j % 9) - 6) * (is_parallel ? -1 : as_random_normal(random)));
  }
}

static void check_quantized_product(const AsProduct *p) {
  for (size_t i = 0; i < p->m; i++) {
    for (size_t j = 0; j < p->n; j++) {
      double sum = 0, a_squared_norm = 0, b_squared_norm = 0;
      for (size_t k = 0; k < p->k; k++) {
        const double left = a[i * p->a_row_stride + k * p->a_column_stride],
                     right = b[k * p->n + j];
        sum += left * right, a_squared_norm += left * left, b_squared_norm += right * right;
      }
      /* Each value is off by at most half a unit, which is 1/64,000 of its vector's norm. */
      const double bound = sqrt((double)p->k * a_squared_norm * b_squared_norm) / 31000;
      assert_near(c[i * p->n + j], sum + addend[j], bound + 1e-6 * fabs(addend[j]));
    }
  }
}

TEST(quantized_product_is_within_rounding_bound_at_any_scale) {
  AsArena arena = {0};
  AsRandom random = as_random_init(3, 0);
  for (size_t j = 0; j < 144; j++) addend[j] = 1e-9f * (float)j;
  FOR_EACH_KERNEL_SET(kernels) {
    for (size_t trial = 0; trial < 40; trial++) {
      const bool is_transposed = trial % 2;
      const size_t m = is_transposed ? AS_LANES : 1 + trial / 2, n = AS_LANES * (1 + trial % 9);
      const size_t k = is_transposed ? 1 + (trial - 1) * 15 / 2 : 2 * AS_LANES * (1 + trial % 7);
      const AsProduct p = {m, n, k, .a_row_stride = is_transposed ? 1 : k,
                           .a_column_stride = is_transposed ? m : 1};
      AsQuantizedMatrix left =
          as_quantized_matrix_new(&arena, is_transposed ? k : m, is_transposed ? m : k);
      AsQuantizedMatrix right = as_quantized_matrix_new(&arena, k, n);
      fill_factors(&p, trial % 5 == 0, &random);
      if (is_transposed)
        kernels->quantize_columns(a, k, m, &left);
      else
        kernels->quantize_rows(a, m, k, &left);
      kernels->quantize_columns(b, k, n, &right);
      kernels->multiply_quantized(&left, &right, addend, 0, c);
      check_quantized_product(&p);
    }
  }
  as_arena_free(&arena);
}

TEST(transpose_matches_reference) {
  AsRandom random = as_random_init(2, 0);
  fill_random(a, SIZE, &random);
  FOR_EACH_KERNEL_SET(kernels) {
    for (size_t row_count = 1; row_count < 14; row_count++) {
      size_t column_count = 15 - row_count;
      memset(c, 0, sizeof c);
      kernels->transpose(a, 20, c, 17, row_count, column_count);
      for (size_t i = 0; i < 17; i++)
        for (size_t j = 0; j < 17; j++)
          assert_near(c[j * 17 + i], i < row_count && j < column_count ? a[i * 20 + j] : 0, 0);
    }
  }
}

static double compute_reference_activation(AsActivation activation, double x) {
  const double sigmoid = 1 / (1 + exp(-x));
  const double values[] = {x,       fmax(x, 0),  x > 0 ? x : 0.3 * x,          tanh(x),
                           sigmoid, x * sigmoid, (x + sqrt(x * x + 0.25)) / 2, exp(x)};
  return values[activation];
}

TEST(activations_and_derivatives_match_libm) {
  enum { COUNT = 800 };
  FOR_EACH_KERNEL_SET(kernels) {
    for (AsActivation activation = AS_LINEAR; activation <= AS_EXP; activation++) {
      for (size_t i = 0; i < COUNT; i++) a[i] = b[i] = (float)i * 0.05f - 20.01f;
      kernels->activate(activation, b, c, COUNT);
      for (size_t i = 0; i < COUNT; i++) {
        double value = compute_reference_activation(activation, a[i]);
        double derivative = (compute_reference_activation(activation, a[i] + 1e-5) -
                             compute_reference_activation(activation, a[i] - 1e-5)) /
                            2e-5;
        assert_near(b[i], value, 2e-6 * fmax(1, fabs(value)));
        assert_near(c[i], derivative, 1e-5 * fmax(1, fabs(derivative)));
      }
    }
    for (size_t i = 0; i < AS_LANES; i++) a[i] = i % 2 ? 1e30f : -1e30f;
    kernels->activate(AS_TANH, a, NULL, AS_LANES);
    assert_near(a[0], -1, 0);
    assert_near(a[1], 1, 0);
  }
}

TEST(dropout_is_independent_and_preserves_mean) {
  FOR_EACH_KERNEL_SET(kernels) {
    for (size_t i = 0; i < SIZE; i++) a[i] = b[i] = 1;
    kernels->apply_dropout(a, b, SIZE, 0.25f, 7);
    double sum = 0, dropped = 0, dropped_pairs = 0;
    for (size_t i = 1; i < SIZE; i++)
      sum += a[i], dropped += a[i] == 0, dropped_pairs += a[i] + a[i - 1] == 0;
    assert_near(sum / SIZE, 1, 0.01);
    assert_near(dropped / SIZE, 0.25, 0.007);
    assert_near(dropped_pairs / SIZE, 0.0625, 0.004);
    assert_memory_equal(a, b, sizeof a);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(multiply_matches_reference_and_is_independent_of_batch_size),
      cmocka_unit_test(sparse_product_equals_dense_product),
      cmocka_unit_test(quantized_product_is_within_rounding_bound_at_any_scale),
      cmocka_unit_test(transpose_matches_reference),
      cmocka_unit_test(activations_and_derivatives_match_libm),
      cmocka_unit_test(dropout_is_independent_and_preserves_mean),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

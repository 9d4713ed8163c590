#include "math/conjugate_gradient.h"
#include "math/linalg.h"
#include "math/random.h"
#include "support.h"

#include <math.h>

TEST(cholesky_matches_known_factor) {
  double matrix[] = {4, 99, 99, 2, 10, 99, -2, 5, 21};
  const double expected[] = {2, 99, 99, 1, 3, 99, -1, 2, 4};
  assert_true(as_compute_cholesky(matrix, 3));
  for (size_t i = 0; i < 9; i++) assert_near(matrix[i], expected[i], 1e-14);
}

TEST(cholesky_rejects_indefinite_and_non_finite_matrices) {
  assert_false(as_compute_cholesky((double[]){1, 2, 2, 1}, 2));
  assert_false(as_compute_cholesky((double[]){1, 0, NAN, 1}, 2));
  assert_false(as_compute_cholesky((double[]){INFINITY}, 1));
}

TEST(solves_random_systems_of_every_size) {
  enum { MAX_SIZE = 41 };
  AsRandom random = as_random_init(1, 0);
  for (size_t size = 1; size <= MAX_SIZE; size++) {
    double matrix[MAX_SIZE * MAX_SIZE], expected[MAX_SIZE], x[MAX_SIZE] = {0};
    for (size_t i = 0; i < size; i++) {
      expected[i] = as_random_normal(&random);
      for (size_t j = 0; j < i; j++)
        matrix[i * size + j] = matrix[j * size + i] = as_random_uniform(&random);
      matrix[i * size + i] = (double)size;
    }
    for (size_t i = 0; i < size; i++)
      for (size_t j = 0; j < size; j++) x[i] += matrix[i * size + j] * expected[j];
    assert_true(as_compute_cholesky(matrix, size));
    as_cholesky_solve(matrix, size, x);
    for (size_t i = 0; i < size; i++) assert_near(x[i], expected[i], 1e-12);
  }
}

TEST(conjugate_gradients_recover_the_solution_of_a_sparse_ridge_system) {
  enum { ROW_COUNT = 30, COLUMN_COUNT = 17 };
  AsRandom random = as_random_init(2, 0);
  AsSparseEntry entries[ROW_COUNT * COLUMN_COUNT];
  size_t row_starts[ROW_COUNT + 1] = {0}, entry_count = 0;
  double expected[COLUMN_COUNT], b[COLUMN_COUNT], x[COLUMN_COUNT],
      scratch[AS_RIDGE_SCRATCH_FACTOR * COLUMN_COUNT];
  for (size_t i = 0; i < COLUMN_COUNT; i++) b[i] = expected[i] = as_random_normal(&random);
  for (size_t row = 0; row < ROW_COUNT; row++) {
    double dense[COLUMN_COUNT] = {0};
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
      if (as_random_below(&random, ROW_COUNT) >= row) continue;
      entries[entry_count] = (AsSparseEntry){column, (float)(column * as_random_normal(&random))};
      dense[column] = entries[entry_count++].value;
    }
    row_starts[row + 1] = entry_count;
    as_add_scaled(b, as_compute_dot(dense, expected, COLUMN_COUNT), dense, COLUMN_COUNT);
  }
  const AsSparseMatrix matrix = {ROW_COUNT, COLUMN_COUNT, row_starts, entries};
  const AsConjugateGradientSettings settings = {.max_iteration_count = 100, .tolerance = 1e-12};
  assert_true(as_solve_ridge_system(&matrix, b, settings, scratch, x));
  for (size_t i = 0; i < COLUMN_COUNT; i++) assert_near(x[i], expected[i], 1e-8);
  b[0] = NAN;
  assert_false(as_solve_ridge_system(&matrix, b, settings, scratch, x));
}

TEST(inverts_gram_matrices_of_every_size) {
  enum { MAX_SIZE = 41, DEPTH = 83 };
  static double x[MAX_SIZE * DEPTH], gram[MAX_SIZE * MAX_SIZE], inverse[MAX_SIZE * MAX_SIZE],
      scratch[MAX_SIZE * MAX_SIZE];
  AsRandom random = as_random_init(2, 0);
  for (size_t i = 0; i < sizeof x / sizeof *x; i++) x[i] = as_random_normal(&random);
  for (size_t size = 1; size <= MAX_SIZE; size++) {
    as_compute_gram_matrix(x, size, DEPTH, gram);
    for (size_t i = 0; i < size * size; i++) {
      assert_near(gram[i], as_compute_dot(x + i / size * DEPTH, x + i % size * DEPTH, DEPTH),
                  1e-11);
      inverse[i] = gram[i];
    }
    assert_true(as_compute_cholesky(inverse, size));
    as_cholesky_invert(inverse, size, inverse, scratch);
    for (size_t i = 0; i < size; i++)
      for (size_t j = 0; j < size; j++)
        assert_near(as_compute_dot(gram + i * size, inverse + j * size, size), i == j, 1e-11);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cholesky_matches_known_factor),
      cmocka_unit_test(cholesky_rejects_indefinite_and_non_finite_matrices),
      cmocka_unit_test(conjugate_gradients_recover_the_solution_of_a_sparse_ridge_system),
      cmocka_unit_test(inverts_gram_matrices_of_every_size),
      cmocka_unit_test(solves_random_systems_of_every_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "math/conjugate_gradient.h"

#include "math/linalg.h"

#include <math.h>
#include <string.h>

/* out = (I + J'J) x */
static void multiply(const AsSparseMatrix *j, const double *restrict x, double *restrict out) {
  memcpy(out, x, j->column_count * sizeof *out);
  for (size_t row = 0; row < j->row_count; row++) {
    const AsSparseEntry *entries = j->entries + j->row_starts[row];
    const size_t count = j->row_starts[row + 1] - j->row_starts[row];
    double sums[4] = {0}; /* independent, to hide the latency of an addition */
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
      for (size_t lane = 0; lane < 4; lane++)
        sums[lane] += entries[i + lane].value * x[entries[i + lane].column];
    for (; i < count; i++) sums[0] += entries[i].value * x[entries[i].column];
    const double sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (i = 0; i < count; i++) out[entries[i].column] += sum * entries[i].value;
  }
}

/* Returns r' D^-1 r. */
static double compute_squared_norm(const double *residual, const double *diagonal, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += residual[i] * residual[i] / diagonal[i];
  return sum;
}

bool as_solve_ridge_system(const AsSparseMatrix *j, const double *b,
                           AsConjugateGradientSettings settings, double *scratch, double *x) {
  const size_t count = j->column_count;
  double *diagonal = scratch, *residual = scratch + count;
  double *direction = scratch + 2 * count, *product = scratch + 3 * count;
  for (size_t i = 0; i < count; i++) {
    diagonal[i] = 1;
    residual[i] = b[i];
    direction[i] = x[i] = 0;
  }
  for (size_t i = 0; i < j->row_starts[j->row_count]; i++)
    diagonal[j->entries[i].column] += (double)j->entries[i].value * j->entries[i].value;
  double squared_norm = compute_squared_norm(residual, diagonal, count), momentum = 0;
  const double target = settings.tolerance * settings.tolerance * squared_norm;
  for (size_t iteration = 0; iteration < settings.max_iteration_count && squared_norm > target;
       iteration++) {
    for (size_t i = 0; i < count; i++)
      direction[i] = residual[i] / diagonal[i] + momentum * direction[i];
    multiply(j, direction, product);
    const double step_length = squared_norm / as_compute_dot(direction, product, count);
    as_add_scaled(x, step_length, direction, count);
    as_add_scaled(residual, -step_length, product, count);
    const double previous_squared_norm = squared_norm;
    squared_norm = compute_squared_norm(residual, diagonal, count);
    momentum = squared_norm / previous_squared_norm;
  }
  return isfinite(squared_norm);
}

/* The normal equations of sparse ridge regression, by preconditioned conjugate gradients. */
#ifndef AS_MATH_CONJUGATE_GRADIENT_H
#define AS_MATH_CONJUGATE_GRADIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t column;
  float value;
} AsSparseEntry;

/* Compressed sparse rows. A row names a column at most once. */
typedef struct {
  size_t row_count, column_count;
  size_t *row_starts; /* [row_count + 1] indices into `entries` */
  AsSparseEntry *entries;
} AsSparseMatrix;

typedef struct {
  size_t max_iteration_count;
  double tolerance; /* the residual's norm over that of b, both preconditioned */
} AsConjugateGradientSettings;

enum { AS_RIDGE_SCRATCH_FACTOR = 4 };

/* Solves (I + J'J) x = b, or stops with the iterate at the iteration limit, which is still a
 * descent direction. `scratch` holds AS_RIDGE_SCRATCH_FACTOR x column_count values. False if the
 * residual is not finite. */
bool as_solve_ridge_system(const AsSparseMatrix *j, const double *b,
                           AsConjugateGradientSettings settings, double *scratch, double *x);

#endif

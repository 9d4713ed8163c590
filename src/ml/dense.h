/* y = x W + b. The parameters are W[inputs, units] followed by b[units], with `units` padded. */
#ifndef AS_ML_DENSE_H
#define AS_ML_DENSE_H

#include "math/kernels.h"
#include "math/random.h"

typedef struct {
  size_t input_count, unit_count; /* the row strides of x and y are these counts, padded */
} AsDense;

static inline size_t as_dense_count_parameters(AsDense dense) {
  return (dense.input_count + 1) * as_pad_to_lanes(dense.unit_count);
}

/* Glorot-uniform W; the biases and the padding are not modified. */
void as_dense_initialize(AsDense dense, float *parameters, AsRandom *random);

/* `bias` replaces b, unless NULL. An input that is zero in every row costs nothing. */
void as_dense_forward(AsDense dense, const float *parameters, const float *bias, const float *x,
                      size_t row_count, float *y);

/* sums = addend + the column sums; `column_count` is padded, and `addend` is NULL for zero. */
void as_add_column_sums(const float *matrix, size_t row_count, size_t column_count,
                        const float *addend, float *sums);

/* dW = x' dy and db = the column sums of dy. */
void as_dense_compute_gradients(AsDense dense, const float *x, const float *d_y, size_t row_count,
                                float *gradients);

/* dx = dy W'. `scratch` holds units x as_pad_to_lanes(inputs) values. */
void as_dense_backward(AsDense dense, const float *parameters, const float *d_y, size_t row_count,
                       float *d_x, float *scratch);

#endif

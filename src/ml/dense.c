#include "ml/dense.h"

#include <math.h>

void as_dense_initialize(AsDense dense, float *parameters, AsRandom *random) {
  double limit = sqrt(6.0 / (double)(dense.input_count + dense.unit_count));
  for (size_t i = 0; i < dense.input_count; i++)
    for (size_t j = 0; j < dense.unit_count; j++)
      parameters[i * as_pad_to_lanes(dense.unit_count) + j] =
          (float)(limit * (2 * as_random_uniform(random) - 1));
}

void as_dense_forward(AsDense dense, const float *parameters, const float *bias, const float *x,
                      size_t row_count, float *y) {
  size_t unit_count = as_pad_to_lanes(dense.unit_count);
  as_get_kernels()->multiply_sparse(
      &(AsProduct){.m = row_count,
                   .n = unit_count,
                   .k = dense.input_count,
                   .a = x,
                   .a_row_stride = as_pad_to_lanes(dense.input_count),
                   .a_column_stride = 1,
                   .b = parameters,
                   .b_row_stride = unit_count,
                   .addend = bias ? bias : parameters + dense.input_count * unit_count,
                   .c = y,
                   .c_row_stride = unit_count});
}

void as_add_column_sums(const float *matrix, size_t row_count, size_t column_count,
                        const float *addend, float *sums) {
  const float one = 1;
  as_get_kernels()->multiply(&(AsProduct){.m = 1,
                                          .n = column_count,
                                          .k = row_count,
                                          .a = &one,
                                          .b = matrix,
                                          .b_row_stride = column_count,
                                          .addend = addend,
                                          .c = sums});
}

void as_dense_compute_gradients(AsDense dense, const float *x, const float *d_y, size_t row_count,
                                float *gradients) {
  size_t unit_count = as_pad_to_lanes(dense.unit_count);
  as_get_kernels()->multiply(&(AsProduct){.m = dense.input_count,
                                          .n = unit_count,
                                          .k = row_count,
                                          .a = x,
                                          .a_row_stride = 1,
                                          .a_column_stride = as_pad_to_lanes(dense.input_count),
                                          .b = d_y,
                                          .b_row_stride = unit_count,
                                          .c = gradients,
                                          .c_row_stride = unit_count});
  as_add_column_sums(d_y, row_count, unit_count, NULL, gradients + dense.input_count * unit_count);
}

void as_dense_backward(AsDense dense, const float *parameters, const float *d_y, size_t row_count,
                       float *d_x, float *scratch) {
  size_t input_count = as_pad_to_lanes(dense.input_count),
         unit_count = as_pad_to_lanes(dense.unit_count);
  as_get_kernels()->transpose(parameters, unit_count, scratch, input_count, dense.input_count,
                              dense.unit_count);
  for (size_t i = dense.input_count; i < input_count; i++)
    for (size_t j = 0; j < dense.unit_count; j++) scratch[j * input_count + i] = 0;
  as_get_kernels()->multiply(&(AsProduct){.m = row_count,
                                          .n = input_count,
                                          .k = dense.unit_count,
                                          .a = d_y,
                                          .a_row_stride = unit_count,
                                          .a_column_stride = 1,
                                          .b = scratch,
                                          .b_row_stride = input_count,
                                          .c = d_x,
                                          .c_row_stride = input_count});
}

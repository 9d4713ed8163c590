#include "ml/lstm.h"

#include <string.h>

/* The recurrent weights' gradient is accumulated every GRADIENT_ROWS rows, while they are cached.
 */
enum { GRADIENT_ROWS = 48 };

AsLstm as_lstm_new(AsArena *arena, size_t unit_count, size_t max_count, size_t max_length,
                   bool with_backward) {
  size_t row_count = with_backward ? max_count * (max_length + 1) : max_count;
  AsLstm lstm = {
      .kernels = as_get_kernels(), .unit_count = unit_count, .with_backward = with_backward};
  lstm.order = AS_NEW(arena, size_t, max_count);
  lstm.active_counts = AS_NEW(arena, size_t, max_length);
  lstm.tokens = AS_NEW(arena, uint32_t, row_count);
  lstm.gates = AS_NEW(arena, float, row_count * 4 * unit_count);
  lstm.cell_tanh = AS_NEW(arena, float, (row_count * unit_count));
  lstm.cell = AS_NEW(arena, float, (row_count * unit_count));
  lstm.hidden = AS_NEW(arena, float, (row_count * unit_count));
  if (with_backward) {
    lstm.d_cell = AS_NEW(arena, float, (max_count * unit_count));
    lstm.d_hidden = AS_NEW(arena, float, (max_count * unit_count));
    lstm.transposed = AS_NEW(arena, float, 4 * unit_count * unit_count);
    lstm.quantized_weights = as_quantized_matrix_new(arena, 4 * unit_count, 4 * unit_count);
    lstm.quantized_hidden = as_quantized_matrix_new(arena, GRADIENT_ROWS + max_count, unit_count);
    lstm.quantized_gates =
        as_quantized_matrix_new(arena, GRADIENT_ROWS + max_count, 4 * unit_count);
  }
  return lstm;
}

/* Insertion sort, since a batch is small. */
static void sort_by_descending_length(size_t *order, const AsSequence *sequences, size_t count) {
  for (size_t i = 0; i < count; i++) {
    size_t index = i;
    for (; index > 0 && sequences[order[index - 1]].length < sequences[i].length; index--)
      order[index] = order[index - 1];
    order[index] = i;
  }
}

static AsLstmStep get_step(const AsLstm *lstm, size_t first_row, size_t row_count) {
  size_t index = first_row * lstm->unit_count;
  return (AsLstmStep){row_count, lstm->unit_count, lstm->gates + 4 * index, lstm->cell + index,
                      lstm->cell_tanh + index};
}

/* gates = hidden recurrent */
static void compute_recurrent_term(AsLstm *lstm, const float *recurrent, const float *hidden,
                                   AsLstmStep step) {
  const AsKernels *kernels = lstm->kernels;
  if (lstm->with_backward) {
    kernels->quantize_rows(hidden, step.row_count, step.unit_count, &lstm->quantized_hidden);
    kernels->multiply_quantized(&lstm->quantized_hidden, &lstm->quantized_weights, NULL, 0,
                                step.gates);
    return;
  }
  kernels->multiply(&(AsProduct){.m = step.row_count,
                                 .n = 4 * step.unit_count,
                                 .k = step.unit_count,
                                 .a = hidden,
                                 .a_row_stride = step.unit_count,
                                 .a_column_stride = 1,
                                 .b = recurrent,
                                 .b_row_stride = 4 * step.unit_count,
                                 .c = step.gates,
                                 .c_row_stride = 4 * step.unit_count});
}

void as_lstm_forward(AsLstm *lstm, const float *recurrent, const float *projected,
                     const AsSequence *sequences, size_t count, float *out) {
  const AsKernels *kernels = lstm->kernels;
  const size_t unit_count = lstm->unit_count;
  sort_by_descending_length(lstm->order, sequences, count);
  memset(lstm->cell, 0, count * unit_count * sizeof(float));
  memset(lstm->hidden, 0, count * unit_count * sizeof(float));
  if (lstm->with_backward)
    kernels->quantize_columns(recurrent, unit_count, 4 * unit_count, &lstm->quantized_weights);
  lstm->sequence_count = count;
  lstm->step_count = lstm->row_count = 0;
  for (size_t active_count = count;; lstm->step_count++) {
    const float *hidden = lstm->hidden + lstm->row_count * unit_count;
    for (; active_count > 0 && sequences[lstm->order[active_count - 1]].length == lstm->step_count;
         active_count--)
      memcpy(out + lstm->order[active_count - 1] * unit_count,
             hidden + (active_count - 1) * unit_count, unit_count * sizeof(float));
    if (active_count == 0) return;
    uint32_t *tokens = lstm->tokens + lstm->row_count;
    for (size_t i = 0; i < active_count; i++)
      tokens[i] = sequences[lstm->order[i]].tokens[lstm->step_count];
    AsLstmStep step = get_step(lstm, lstm->row_count, active_count);
    compute_recurrent_term(lstm, recurrent, hidden, step);
    lstm->active_counts[lstm->step_count] = active_count;
    if (lstm->with_backward) lstm->row_count += active_count;
    kernels->lstm_forward(step, projected, tokens, lstm->cell + lstm->row_count * unit_count,
                          lstm->hidden + lstm->row_count * unit_count);
  }
}

/* d_recurrent += hidden' d_gates, over rows [first, end). */
static void add_recurrent_gradient(AsLstm *lstm, size_t first, size_t end, float *d_recurrent) {
  const size_t unit_count = lstm->unit_count;
  lstm->kernels->quantize_columns(lstm->hidden + first * unit_count, end - first, unit_count,
                                  &lstm->quantized_hidden);
  lstm->kernels->quantize_columns(lstm->gates + first * 4 * unit_count, end - first, 4 * unit_count,
                                  &lstm->quantized_gates);
  lstm->kernels->multiply_quantized(&lstm->quantized_hidden, &lstm->quantized_gates, d_recurrent,
                                    4 * unit_count, d_recurrent);
}

void as_lstm_backward(AsLstm *lstm, const float *recurrent, const float *d_out, float *d_recurrent,
                      float *d_projected) {
  const AsKernels *kernels = lstm->kernels;
  const size_t unit_count = lstm->unit_count;
  kernels->transpose(recurrent, 4 * unit_count, lstm->transposed, unit_count, unit_count,
                     4 * unit_count);
  kernels->quantize_columns(lstm->transposed, 4 * unit_count, unit_count, &lstm->quantized_weights);
  /* A sequence's row is not modified until backpropagation reaches its last step. */
  memset(lstm->d_cell, 0, lstm->sequence_count * unit_count * sizeof(float));
  for (size_t i = 0; i < lstm->sequence_count; i++)
    memcpy(lstm->d_hidden + i * unit_count, d_out + lstm->order[i] * unit_count,
           unit_count * sizeof(float));
  size_t row = lstm->row_count, accumulated_from = row;
  for (size_t index = lstm->step_count; index-- > 0;) {
    row -= lstm->active_counts[index];
    AsLstmStep step = get_step(lstm, row, lstm->active_counts[index]);
    kernels->lstm_backward(step, d_projected, lstm->tokens + row, lstm->d_cell, lstm->d_hidden);
    kernels->quantize_rows(step.gates, step.row_count, 4 * unit_count, &lstm->quantized_gates);
    kernels->multiply_quantized(&lstm->quantized_gates, &lstm->quantized_weights, NULL, 0,
                                lstm->d_hidden);
    if (index > 0 && accumulated_from - row < GRADIENT_ROWS) continue;
    add_recurrent_gradient(lstm, row, accumulated_from, d_recurrent);
    accumulated_from = row;
  }
}

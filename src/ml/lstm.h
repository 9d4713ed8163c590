/* An LSTM over sequences of different lengths; the output is each sequence's last hidden state. The
 * input term of the gates depends only on the token, so it is precomputed: a token is a row of
 * `projected`[tokens, 4 units]. `recurrent` is [units, 4 units]. */
#ifndef AS_ML_LSTM_H
#define AS_ML_LSTM_H

#include "math/kernels.h"

#include <stdint.h>

typedef struct {
  const uint32_t *tokens;
  size_t length;
} AsSequence;

/* Sequences are sorted by descending length, so the active ones at a step are its first rows. With
 * `with_backward` the rows of all steps are kept, and the matrix products are quantized. Otherwise
 * each step overwrites the previous one, in single precision. */
typedef struct {
  const AsKernels *kernels;
  size_t unit_count; /* a multiple of 2 AS_LANES */
  bool with_backward;
  size_t sequence_count, step_count, row_count;
  size_t *order, *active_counts;
  uint32_t *tokens;
  float *gates, *cell_tanh;
  float *cell, *hidden; /* before each step */
  float *d_cell, *d_hidden, *transposed;
  AsQuantizedMatrix quantized_weights, quantized_hidden, quantized_gates;
} AsLstm;

/* Check `arena->failed` afterwards. */
AsLstm as_lstm_new(AsArena *arena, size_t unit_count, size_t max_count, size_t max_length,
                   bool with_backward);

/* `out` is [count, units]; an empty sequence gives zeros. */
void as_lstm_forward(AsLstm *lstm, const float *recurrent, const float *projected,
                     const AsSequence *sequences, size_t count, float *out);

/* Adds to `d_recurrent` and `d_projected`. */
void as_lstm_backward(AsLstm *lstm, const float *recurrent, const float *d_out, float *d_recurrent,
                      float *d_projected);

#endif

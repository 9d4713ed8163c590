/* A text encoder: an embedding, then an LSTM. Its parameters are the LSTM's recurrent weights
 * [units, 4 units], its input layer (dense, embedding to 4 units) and the embedding
 * [words, embedding]. */
#ifndef AS_ML_TEXT_ENCODER_H
#define AS_ML_TEXT_ENCODER_H

#include "math/random.h"
#include "ml/lstm.h"

typedef struct {
  size_t vocabulary_size;
  size_t embedding_size, unit_count; /* multiples of 2 AS_LANES */
} AsEncoder;

size_t as_encoder_count_parameters(AsEncoder encoder);

/* `parameters` must be zero on entry. The unknown word's embedding stays zero. */
void as_encoder_initialize(AsEncoder encoder, float *parameters, AsRandom *random);

/* Each word's input term of the gates, [vocabulary_size, 4 units]. Inference is then
 * as_lstm_forward(lstm, parameters, projected, ...). */
void as_encoder_project(AsEncoder encoder, const float *parameters, float *projected);

/* Training buffers. Each distinct word of a batch gets a slot, and is projected once. The
 * parameters, states and gradients are floats, and the matrix products are quantized. */
typedef struct {
  AsEncoder encoder;
  AsLstm lstm;
  size_t slot_count;
  uint32_t *slot_of_word, *word_of_slot, *slot_tokens;
  AsSequence *slot_sequences;
  float *embedded, *projected, *transposed;
  AsQuantizedMatrix quantized_weights, quantized_embedded, quantized_gates;
} AsEncoderWorkspace;

/* Check `arena->failed` afterwards. */
AsEncoderWorkspace as_encoder_workspace_new(AsArena *arena, AsEncoder encoder, size_t max_count,
                                            size_t max_length);

/* `out` and `d_out` are [count, units]. Backward overwrites `gradients`. */
void as_encoder_forward(AsEncoderWorkspace *workspace, const float *parameters,
                        const AsSequence *sequences, size_t count, float *out);
void as_encoder_backward(AsEncoderWorkspace *workspace, const float *parameters, const float *d_out,
                         float *gradients);

#endif

#include "ml/text_encoder.h"

#include "ml/dense.h"

#include <string.h>

/* The input layer takes this many words at a time, so that its operands stay in the cache. */
enum { SLOT_BLOCK = 96 };

static AsDense get_input_layer(AsEncoder encoder) {
  return (AsDense){encoder.embedding_size, 4 * encoder.unit_count};
}

static size_t get_input_layer_offset(AsEncoder encoder) {
  return encoder.unit_count * 4 * encoder.unit_count;
}

static size_t get_embedding_offset(AsEncoder encoder) {
  return get_input_layer_offset(encoder) + as_dense_count_parameters(get_input_layer(encoder));
}

size_t as_encoder_count_parameters(AsEncoder encoder) {
  return get_embedding_offset(encoder) + encoder.vocabulary_size * encoder.embedding_size;
}

/* The Keras defaults: embeddings within +-0.05, and a forget-gate bias of 1, so that gradients
 * reach the first tokens from the start of training. */
void as_encoder_initialize(AsEncoder encoder, float *parameters, AsRandom *random) {
  as_dense_initialize((AsDense){encoder.unit_count, 4 * encoder.unit_count}, parameters, random);
  as_dense_initialize(get_input_layer(encoder), parameters + get_input_layer_offset(encoder),
                      random);
  float *embedding = parameters + get_embedding_offset(encoder);
  float *forget_bias = embedding - 3 * encoder.unit_count;
  for (size_t i = 0; i < encoder.unit_count; i++) forget_bias[i] = 1;
  for (size_t i = encoder.embedding_size; i < encoder.vocabulary_size * encoder.embedding_size; i++)
    embedding[i] = (float)(0.1 * as_random_uniform(random) - 0.05);
}

void as_encoder_project(AsEncoder encoder, const float *parameters, float *projected) {
  as_dense_forward(get_input_layer(encoder), parameters + get_input_layer_offset(encoder), NULL,
                   parameters + get_embedding_offset(encoder), encoder.vocabulary_size, projected);
}

AsEncoderWorkspace as_encoder_workspace_new(AsArena *arena, AsEncoder encoder, size_t max_count,
                                            size_t max_length) {
  size_t max_tokens = max_count * max_length;
  size_t slot_count = encoder.vocabulary_size < max_tokens ? encoder.vocabulary_size : max_tokens;
  AsEncoderWorkspace workspace = {.encoder = encoder};
  workspace.lstm = as_lstm_new(arena, encoder.unit_count, max_count, max_length, true);
  workspace.slot_of_word = AS_NEW(arena, uint32_t, encoder.vocabulary_size);
  workspace.word_of_slot = AS_NEW(arena, uint32_t, slot_count);
  workspace.slot_tokens = AS_NEW(arena, uint32_t, max_tokens);
  workspace.slot_sequences = AS_NEW(arena, AsSequence, max_count);
  workspace.embedded = AS_NEW(arena, float, (slot_count * encoder.embedding_size));
  workspace.projected = AS_NEW(arena, float, slot_count * 4 * encoder.unit_count);
  workspace.transposed = AS_NEW(arena, float, 4 * encoder.unit_count * encoder.embedding_size);
  const size_t gate_count = 4 * encoder.unit_count;
  const size_t max_size = gate_count > encoder.embedding_size ? gate_count : encoder.embedding_size;
  workspace.quantized_weights = as_quantized_matrix_new(arena, max_size, max_size);
  workspace.quantized_embedded = as_quantized_matrix_new(arena, SLOT_BLOCK, encoder.embedding_size);
  workspace.quantized_gates = as_quantized_matrix_new(arena, SLOT_BLOCK, gate_count);
  return workspace;
}

/* A sparse set: a stale slot does not map back to its word, so no clearing is needed. */
static uint32_t get_or_add_slot(AsEncoderWorkspace *workspace, uint32_t word) {
  uint32_t slot = workspace->slot_of_word[word];
  if (slot < workspace->slot_count && workspace->word_of_slot[slot] == word) return slot;
  workspace->word_of_slot[workspace->slot_count] = word;
  return workspace->slot_of_word[word] = (uint32_t)workspace->slot_count++;
}

static size_t get_block_size(const AsEncoderWorkspace *workspace, size_t first_slot) {
  return workspace->slot_count - first_slot < SLOT_BLOCK ? workspace->slot_count - first_slot
                                                         : SLOT_BLOCK;
}

/* projected = embedded W + b */
static void project_slots(AsEncoderWorkspace *workspace, const float *weights) {
  const AsKernels *kernels = as_get_kernels();
  const size_t embedding_size = workspace->encoder.embedding_size,
               gate_count = 4 * workspace->encoder.unit_count;
  kernels->quantize_columns(weights, embedding_size, gate_count, &workspace->quantized_weights);
  for (size_t first = 0; first < workspace->slot_count; first += SLOT_BLOCK) {
    kernels->quantize_rows(workspace->embedded + first * embedding_size,
                           get_block_size(workspace, first), embedding_size,
                           &workspace->quantized_embedded);
    kernels->multiply_quantized(&workspace->quantized_embedded, &workspace->quantized_weights,
                                weights + embedding_size * gate_count, 0,
                                workspace->projected + first * gate_count);
  }
}

/* With d_projected in `projected`: adds to dW and db, and overwrites `embedded` with its gradient.
 */
static void backpropagate_slots(AsEncoderWorkspace *workspace, const float *weights,
                                float *d_weights) {
  const AsKernels *kernels = as_get_kernels();
  const size_t embedding_size = workspace->encoder.embedding_size,
               gate_count = 4 * workspace->encoder.unit_count;
  float *d_bias = d_weights + embedding_size * gate_count;
  kernels->transpose(weights, gate_count, workspace->transposed, embedding_size, embedding_size,
                     gate_count);
  kernels->quantize_columns(workspace->transposed, gate_count, embedding_size,
                            &workspace->quantized_weights);
  for (size_t first = 0; first < workspace->slot_count; first += SLOT_BLOCK) {
    const size_t count = get_block_size(workspace, first);
    const float *d_projected = workspace->projected + first * gate_count;
    float *embedded = workspace->embedded + first * embedding_size;
    as_add_column_sums(d_projected, count, gate_count, d_bias, d_bias);
    kernels->quantize_columns(embedded, count, embedding_size, &workspace->quantized_embedded);
    kernels->quantize_columns(d_projected, count, gate_count, &workspace->quantized_gates);
    kernels->multiply_quantized(&workspace->quantized_embedded, &workspace->quantized_gates,
                                d_weights, gate_count, d_weights);
    kernels->quantize_rows(d_projected, count, gate_count, &workspace->quantized_gates);
    kernels->multiply_quantized(&workspace->quantized_gates, &workspace->quantized_weights, NULL, 0,
                                embedded);
  }
}

void as_encoder_forward(AsEncoderWorkspace *workspace, const float *parameters,
                        const AsSequence *sequences, size_t count, float *out) {
  const AsEncoder encoder = workspace->encoder;
  uint32_t *next = workspace->slot_tokens;
  workspace->slot_count = 0;
  for (size_t i = 0; i < count; i++) {
    workspace->slot_sequences[i] = (AsSequence){next, sequences[i].length};
    for (size_t t = 0; t < sequences[i].length; t++)
      *next++ = get_or_add_slot(workspace, sequences[i].tokens[t]);
  }
  const float *embedding = parameters + get_embedding_offset(encoder);
  for (size_t slot = 0; slot < workspace->slot_count; slot++)
    memcpy(workspace->embedded + slot * encoder.embedding_size,
           embedding + workspace->word_of_slot[slot] * encoder.embedding_size,
           encoder.embedding_size * sizeof(float));
  project_slots(workspace, parameters + get_input_layer_offset(encoder));
  as_lstm_forward(&workspace->lstm, parameters, workspace->projected, workspace->slot_sequences,
                  count, out);
}

void as_encoder_backward(AsEncoderWorkspace *workspace, const float *parameters, const float *d_out,
                         float *gradients) {
  const AsEncoder encoder = workspace->encoder;
  const size_t layer = get_input_layer_offset(encoder);
  float *d_projected = workspace->projected, *d_embedded = workspace->embedded; /* reused buffers */
  memset(gradients, 0, as_encoder_count_parameters(encoder) * sizeof(float));
  memset(d_projected, 0, workspace->slot_count * 4 * encoder.unit_count * sizeof(float));
  as_lstm_backward(&workspace->lstm, parameters, d_out, gradients, d_projected);
  backpropagate_slots(workspace, parameters + layer, gradients + layer);
  float *d_embedding = gradients + get_embedding_offset(encoder);
  for (size_t slot = 0; slot < workspace->slot_count; slot++)
    memcpy(d_embedding + workspace->word_of_slot[slot] * encoder.embedding_size,
           d_embedded + slot * encoder.embedding_size, encoder.embedding_size * sizeof(float));
}

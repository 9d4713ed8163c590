#include "models/baselines/text_field.h"

#include "models/baselines/storage.h"

#include <stdatomic.h>
#include <string.h>

enum { UNIT_COUNT = AS_BASELINE_TEXT_UNITS };

static AsSequence tokenize_text(const AsVocabulary *vocabulary, const char *text,
                                uint32_t *tokens) {
  return (AsSequence){tokens, as_tokenize(vocabulary, text, tokens, AS_BASELINE_MAX_TOKENS)};
}

AsTextTrainer *as_text_trainer_new(AsArena *arena, AsModel *model, AsTextField field,
                                   AsDataset rows, size_t training_row_count,
                                   const AsNetworkConfig *config, AsRandom *random) {
  AsTextTrainer *trainer = AS_NEW(arena, AsTextTrainer, 1);
  const char **texts = AS_NEW(arena, const char *, rows.count);
  const char **distinct = AS_NEW(arena, const char *, rows.count);
  uint32_t *codes = AS_NEW(arena, uint32_t, rows.count);
  if (arena->failed) return NULL;
  for (size_t i = 0; i < rows.count; i++) texts[i] = rows.records[i]->sample.text[field];
  AsVocabulary vocabulary;
  size_t distinct_count = as_deduplicate_texts(texts, rows.count, distinct, codes);
  if (distinct_count == 0 ||
      !as_vocabulary_fit(&vocabulary, arena, texts, training_row_count,
                         AS_BASELINE_VOCABULARY_SIZE) ||
      !as_baseline_store_vocabulary(model, field, &vocabulary))
    return NULL;

  const AsEncoder encoder = as_make_baseline_encoder(&vocabulary);
  const size_t parameter_count = as_encoder_count_parameters(encoder);
  AsSequence *sequences = AS_NEW(arena, AsSequence, distinct_count);
  uint32_t *tokens = AS_NEW(arena, uint32_t, AS_BASELINE_MAX_TOKENS * distinct_count);
  trainer->code_of_row = codes;
  trainer->sequence_of_code = sequences;
  trainer->parameters = AS_NEW(arena, float, parameter_count);
  trainer->gradients = AS_NEW(arena, float, parameter_count);
  trainer->optimizer = as_optimizer_new(arena, config->optimizer, parameter_count);
  trainer->workspace =
      as_encoder_workspace_new(arena, encoder, AS_BASELINE_BATCH_SIZE, AS_BASELINE_MAX_TOKENS);
  if (arena->failed) return NULL;
  for (size_t i = 0; i < distinct_count; tokens += sequences[i++].length)
    sequences[i] = tokenize_text(&vocabulary, distinct[i], tokens);
  as_encoder_initialize(encoder, trainer->parameters, random);
  return trainer;
}

void as_text_trainer_forward(AsTextTrainer *trainer, const size_t *rows, size_t count, float *out,
                             size_t row_stride) {
  uint32_t code_of_slot[AS_BASELINE_BATCH_SIZE];
  AsSequence sequences[AS_BASELINE_BATCH_SIZE] = {0};
  trainer->row_count = count;
  trainer->slot_count = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t code = trainer->code_of_row[rows[i]];
    size_t slot = 0;
    while (slot < trainer->slot_count && code_of_slot[slot] != code) slot++;
    trainer->slot_count += slot == trainer->slot_count;
    trainer->slot_of_row[i] = slot;
    code_of_slot[slot] = code;
    sequences[slot] = trainer->sequence_of_code[code];
  }
  as_encoder_forward(&trainer->workspace, trainer->parameters, sequences, trainer->slot_count,
                     trainer->encoded);
  for (size_t i = 0; i < count; i++)
    memcpy(out + i * row_stride, trainer->encoded + trainer->slot_of_row[i] * UNIT_COUNT,
           UNIT_COUNT * sizeof(float));
}

void as_text_trainer_update(AsTextTrainer *trainer, const float *d_out, size_t row_stride,
                            float learning_rate) {
  float *d_encoded = memset(trainer->encoded, 0, sizeof trainer->encoded);
  for (size_t i = 0; i < trainer->row_count; i++)
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
      d_encoded[trainer->slot_of_row[i] * UNIT_COUNT + unit] += d_out[i * row_stride + unit];
  as_encoder_backward(&trainer->workspace, trainer->parameters, d_encoded, trainer->gradients);
  as_optimizer_step(&trainer->optimizer, trainer->parameters, trainer->gradients, learning_rate);
}

/* Sweeps, searches and the blocks of a bulk call repeat one text. Threads share a model, so a
 * thread that finds the cache locked encodes the text itself. It starts as the empty text. */
typedef struct AsTextCache {
  atomic_bool is_locked;
  char text[AS_MAX_TEXT_BYTES + 1];
  float vector[UNIT_COUNT];
} AsTextCache;

static bool read_cache(AsTextCache *cache, const char *text, float *vector) {
  if (atomic_exchange(&cache->is_locked, true)) return false;
  const size_t size = strlen(text) + 1;
  const bool is_hit = size <= sizeof cache->text && memcmp(cache->text, text, size) == 0;
  if (is_hit) memcpy(vector, cache->vector, sizeof cache->vector);
  atomic_store(&cache->is_locked, false);
  return is_hit;
}

static void write_cache(AsTextCache *cache, const char *text, const float *vector) {
  const size_t size = strlen(text) + 1;
  if (size > sizeof cache->text || atomic_exchange(&cache->is_locked, true)) return;
  memcpy(cache->text, text, size);
  memcpy(cache->vector, vector, sizeof cache->vector);
  atomic_store(&cache->is_locked, false);
}

bool as_text_encoder_open(AsTextEncoder *text_encoder, AsModel *model, AsTextField field,
                          AsError *error) {
  if (!as_baseline_load_vocabulary(model, field, &text_encoder->vocabulary, error)) return false;
  const AsEncoder encoder = as_make_baseline_encoder(&text_encoder->vocabulary);
  text_encoder->recurrent = as_baseline_load_encoder(model, field, encoder, error);
  if (!text_encoder->recurrent) return false;
  text_encoder->projected = AS_NEW(&model->arena, float, encoder.vocabulary_size * 4 * UNIT_COUNT);
  text_encoder->cache = AS_NEW(&model->arena, AsTextCache, 1);
  if (!text_encoder->projected || !text_encoder->cache) return as_fail_memory(error);
  as_encoder_project(encoder, text_encoder->recurrent, text_encoder->projected);
  return true;
}

bool as_encode_texts(AsArena *arena, const AsTextEncoder *text_encoders, size_t field_count,
                     const AsSample *samples, size_t count, AsEncodedTexts *out) {
  const size_t batch = count < AS_BASELINE_BATCH_SIZE ? count : AS_BASELINE_BATCH_SIZE;
  const char **texts = AS_NEW(arena, const char *, count);
  const char **distinct = AS_NEW(arena, const char *, count);
  uint32_t *tokens = AS_NEW(arena, uint32_t, AS_BASELINE_MAX_TOKENS * batch);
  AsLstm lstm = as_lstm_new(arena, UNIT_COUNT, batch, AS_BASELINE_MAX_TOKENS, false);
  for (size_t field = 0; field < field_count; field++) {
    const AsTextEncoder *text_encoder = text_encoders + field;
    out[field].codes = AS_NEW(arena, uint32_t, count);
    if (arena->failed) return false;
    for (size_t i = 0; i < count; i++) texts[i] = samples[i].text[field];
    const size_t distinct_count = as_deduplicate_texts(texts, count, distinct, out[field].codes);
    out[field].vectors = AS_NEW(arena, float, (UNIT_COUNT * distinct_count));
    if (distinct_count == 0 || arena->failed) return false;
    if (distinct_count == 1 && read_cache(text_encoder->cache, *distinct, out[field].vectors))
      continue;
    for (size_t first = 0; first < distinct_count; first += batch) {
      AsSequence sequences[AS_BASELINE_BATCH_SIZE];
      size_t size = 0;
      for (; size < batch && first + size < distinct_count; size++)
        sequences[size] = tokenize_text(&text_encoder->vocabulary, distinct[first + size],
                                        tokens + size * AS_BASELINE_MAX_TOKENS);
      as_lstm_forward(&lstm, text_encoder->recurrent, text_encoder->projected, sequences, size,
                      out[field].vectors + first * UNIT_COUNT);
    }
    if (distinct_count == 1) write_cache(text_encoder->cache, *distinct, out[field].vectors);
  }
  return true;
}

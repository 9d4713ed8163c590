/* One text field of the `process` network: its encoder for training and for inference. */
#ifndef AS_MODELS_BASELINES_TEXT_FIELD_H
#define AS_MODELS_BASELINES_TEXT_FIELD_H

#include "models/baselines/config.h"
#include "ml/text_encoder.h"
#include "ml/vocabulary.h"

typedef struct {
  const uint32_t *code_of_row;
  const AsSequence *sequence_of_code;
  float *parameters, *gradients;
  AsOptimizer optimizer;
  AsEncoderWorkspace workspace;
  /* The current batch: each distinct text has a slot. */
  size_t row_count, slot_count, slot_of_row[AS_BASELINE_BATCH_SIZE];
  float encoded[AS_BASELINE_BATCH_SIZE * AS_BASELINE_TEXT_UNITS];
} AsTextTrainer;

/* Fits the field's vocabulary to the first `training_row_count` rows, and adds it to the model.
 * NULL when memory runs out. */
AsTextTrainer *as_text_trainer_new(AsArena *arena, AsModel *model, AsTextField field,
                                   AsDataset rows, size_t training_row_count,
                                   const AsNetworkConfig *config, AsRandom *random);

/* Encodes a batch of rows; `out` and `d_out` have a stride of `row_stride`. */
void as_text_trainer_forward(AsTextTrainer *trainer, const size_t *rows, size_t count, float *out,
                             size_t row_stride);
void as_text_trainer_update(AsTextTrainer *trainer, const float *d_out, size_t row_stride,
                            float learning_rate);

typedef struct {
  AsVocabulary vocabulary;
  const float *recurrent;
  float *projected;
  struct AsTextCache *cache; /* the latest text that a call had alone, with its encoding */
} AsTextEncoder;

bool as_text_encoder_open(AsTextEncoder *text_encoder, AsModel *model, AsTextField field,
                          AsError *error);

/* The field of sample i is row codes[i] of `vectors`[distinct texts, units]. */
typedef struct {
  uint32_t *codes;
  float *vectors;
} AsEncodedTexts;

/* Encodes the first `field_count` fields. False when memory runs out. */
bool as_encode_texts(AsArena *arena, const AsTextEncoder *text_encoders, size_t field_count,
                     const AsSample *samples, size_t count, AsEncodedTexts *out);

#endif

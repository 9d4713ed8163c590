/* A trained model of any kind: a JSON header and named float tensors, so that one file format
 * serves every kind. Threads may share an open model. */
#ifndef AS_MODEL_MODEL_H
#define AS_MODEL_MODEL_H

#include "base/arena.h"
#include "base/progress.h"
#include "model/prediction.h"
#include "model/tensors.h"

#include <cJSON.h>

enum { AS_MAX_MODEL_BYTES = 64 << 20 };

typedef struct {
  uint64_t seed;
  size_t epoch_count;    /* 0 for the kind's default */
  const cJSON *settings; /* options specific to the kind, or NULL */
  AsDataset validation;  /* optional; its loss is only recorded in the history */
  AsProgress progress;
  /* For a kind that predicts a column of the user's table: */
  const char *target_column, *const *feature_columns;
  size_t feature_column_count;
} AsTrainingOptions;

/* An applicability domain: where the training data lie. Several kinds may share one. */
typedef struct {
  bool (*fit)(AsModel *model, AsDataset data, AsError *error);
  bool (*open)(AsModel *model, AsError *error); /* sets `domain` */
  /* Calls as_set_domain_result for each output that is not inside. */
  void (*check)(const AsModel *model, const AsSample *sample, AsPrediction *out);
} AsDomainKind;

typedef struct AsCalibrationKind AsCalibrationKind;

typedef struct {
  const char *name;
  /* Raised when a stored input or tensor changes its meaning; a new label needs no new version. */
  int feature_version;
  AsTarget target;
  AsOutputSet outputs; /* those of the target that it predicts */
  bool has_regime;     /* it sets AsPrediction.regime and .assumption */
  const AsDomainKind *domain;
  const AsCalibrationKind *calibration; /* NULL if it cannot be calibrated */
  /* Adds tensors and header entries. Every row has an observation of the target. */
  bool (*train)(AsModel *model, AsDataset data, const AsTrainingOptions *training, AsError *error);
  /* Sets `state` from them, after training or loading. It must validate everything it reads. */
  bool (*open)(AsModel *model, AsError *error);
  /* Sets values and intervals. The domain results are already set, unless AS_VALUE_ONLY. */
  bool (*predict)(const AsModel *model, const AsSample *samples, size_t count, AsDetail detail,
                  AsPrediction *out, AsError *error);
  /* `output` is one of the model's, and `out` arrives zeroed. */
  bool (*gradient)(const AsModel *model, AsOutput output, const AsSample *samples, size_t count,
                   AsGradient *out, AsError *error);
  /* Whether a word of a text field is in the model's vocabulary; NULL when it uses no text. */
  bool (*has_word)(const AsModel *model, AsTextField field, const char *word);
  size_t max_words; /* of a field that the model reads; 0 for no limit */
} AsModelKind;

struct AsModel {
  const AsModelKind *kind;
  cJSON *header; /* kind, seed, rows, data_hash, history, and the kind's own entries */
  AsTensor *tensors;
  char id[17]; /* the file's checksum in hexadecimal: equal ids give equal predictions */
  AsOutputSet untrained_outputs; /* those of the kind for which its data had no rows */
  const char *property_name;     /* the column that AS_OUTPUT_PROPERTY stands for, or NULL */
  void *state, *domain;
  AsArena arena; /* owns the tensors, the state and the domain */
};

/* Opens the domain and the kind from the header and the tensors. */
static inline bool as_model_open(AsModel *model, AsError *error) {
  return model->kind->domain->open(model, error) && model->kind->open(model, error);
}

static inline AsOutputSet as_get_model_outputs(const AsModel *model) {
  return model->kind->outputs & ~model->untrained_outputs;
}

/* Fails unless the model predicts `output`. */
bool as_check_model_output(const AsModel *model, AsOutput output, AsError *error);

/* Skips the rows that measured none of the kind's outputs. Fits and opens the domain first. */
AsModel *as_model_train(const AsModelKind *kind, AsDataset data, const AsTrainingOptions *training,
                        AsError *error);
void as_model_free(AsModel *model);

/* Texts that repeat within a call are encoded once. No result depends on the batch. */
bool as_model_predict(const AsModel *model, const AsSample *samples, size_t count, AsDetail detail,
                      AsPrediction *out, AsError *error);
bool as_model_gradient(const AsModel *model, AsOutput output, const AsSample *samples, size_t count,
                       AsGradient *out, AsError *error);

/* The header's `history` keeps about 200 epochs, as rows of [epoch, loss, validation loss or null].
 * `epoch` counts from 1. Recording an epoch also reports progress, and is false when cancelled. */
bool as_is_history_epoch(size_t epoch, size_t epoch_count);
bool as_model_record_epoch(AsModel *model, const AsTrainingOptions *training, size_t epoch,
                           size_t epoch_count, double loss, double validation_loss, AsError *error);

#endif

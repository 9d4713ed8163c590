/* Request parsing for the operations `train`, `evaluate` and `search`. */
#ifndef AS_API_TRAINING_H
#define AS_API_TRAINING_H

#include "api/call.h"
#include "model/model.h"
#include "table/records.h"

enum { AS_MAX_TRAINING_TABLES = 64 };

typedef struct {
  const AsRecords *tables[AS_MAX_TRAINING_TABLES];
  const char *table_names[AS_MAX_TRAINING_TABLES];
  size_t table_count;
  AsDataset data;             /* the rows of `measurements`, then those of `training_only` */
  size_t training_only_count; /* of those rows */
  AsTrainingOptions options;
} AsTrainingJob;

/* Reads a TrainingData. */
bool as_get_training_job(AsCall *call, AsTrainingJob *job);

/* Replaces the job's rows by copies that observe AS_OUTPUT_PROPERTY in the column `header`. */
bool as_observe_target_column(AsCall *call, AsTrainingJob *job, const char *header);

/* Reads `target` and `features`, which only a kind with the property target takes. */
bool as_get_regression_options(AsCall *call, const AsModelKind *kind, AsTrainingJob *job);

/* Looks up the request's `kind`. */
const AsModelKind *as_get_model_kind(AsCall *call);

#endif

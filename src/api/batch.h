/* Predictions for many samples, computed in blocks that fit in the cache. */
#ifndef AS_API_BATCH_H
#define AS_API_BATCH_H

#include "api/columns.h"
#include "api/evidence.h"

typedef struct {
  const AsPredictor *predictor;
  AsDetail detail;
  AsPredictionColumns columns[AS_TARGET_COUNT];
  AsSample *samples;
  AsPrediction *predictions;
  size_t *row_indices; /* the output row of each pending sample */
  size_t count, capacity;
  const AsEvidenceColumns *evidence; /* NULL unless the caller sets it */
} AsBatch;

/* Puts each model's prediction columns in `out`. It reads the request's `potential_unit`. */
AsBatch as_put_batch(AsCall *call, cJSON *out, const AsPredictor *predictor, AsDetail detail,
                     size_t row_count);

/* Fill this sample, and then add it or discard it. */
static inline AsSample *as_batch_get_next_sample(const AsBatch *batch) {
  return batch->samples + batch->count;
}
bool as_batch_add(AsCall *call, AsBatch *batch, size_t row);

/* Predicts the pending samples. */
bool as_batch_flush(AsCall *call, AsBatch *batch);

#endif

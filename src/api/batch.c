#include "api/batch.h"

#include "api/samples.h"

enum { BLOCK_ROW_COUNT = 192 };

AsBatch as_put_batch(AsCall *call, cJSON *out, const AsPredictor *predictor, AsDetail detail,
                     size_t row_count) {
  AsBatch batch = {predictor, detail,
                   .capacity = row_count < BLOCK_ROW_COUNT ? row_count : BLOCK_ROW_COUNT};
  const AsUnit unit = as_get_potential_unit(call);
  for (AsTarget target = 0; target < AS_TARGET_COUNT; target++)
    if (predictor->model[target])
      batch.columns[target] = as_put_prediction_columns(call, out, predictor->model[target]->kind,
                                                        predictor->model[target]->property_name,
                                                        unit, detail, row_count);
  batch.samples = AS_NEW(call->arena, AsSample, batch.capacity);
  batch.predictions = AS_NEW(call->arena, AsPrediction, batch.capacity);
  batch.row_indices = AS_NEW(call->arena, size_t, batch.capacity);
  return batch;
}

bool as_batch_add(AsCall *call, AsBatch *batch, size_t row) {
  batch->row_indices[batch->count++] = row;
  return batch->count < batch->capacity || as_batch_flush(call, batch);
}

bool as_batch_flush(AsCall *call, AsBatch *batch) {
  for (AsTarget target = 0; target < AS_TARGET_COUNT && batch->count > 0; target++) {
    if (!batch->predictor->model[target]) continue;
    if (!as_predictor_predict(batch->predictor, target, batch->samples, batch->count, batch->detail,
                              batch->predictions, call->error))
      return false;
    for (size_t i = 0; i < batch->count; i++)
      as_set_prediction(call, batch->columns + target, batch->row_indices[i],
                        batch->predictions + i);
  }
  if (batch->evidence)
    as_set_evidence(call, batch->evidence, batch->row_indices, batch->samples, batch->count);
  batch->count = 0;
  return true;
}

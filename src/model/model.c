/* Training and inference for a model of any kind. */
#include "model/model.h"

#include "model/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_TRAINING_ROW_COUNT = 10 };

static bool create_header(AsModel *model, AsDataset data, uint64_t seed) {
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, as_hash_dataset(data));
  cJSON *header = model->header = cJSON_CreateObject();
  return cJSON_AddStringToObject(header, "kind", model->kind->name) &&
         cJSON_AddNumberToObject(header, "feature_version", model->kind->feature_version) &&
         cJSON_AddNumberToObject(header, "seed", (double)seed) &&
         cJSON_AddNumberToObject(header, "rows", (double)data.count) &&
         cJSON_AddStringToObject(header, "data_hash", hash) &&
         cJSON_AddArrayToObject(header, "history");
}

static bool fit_model(AsModel *model, AsDataset data, const AsTrainingOptions *training,
                      AsError *error) {
  const AsTarget target = model->kind->target;
  const AsDomainKind *domain = model->kind->domain;
  if (data.count < MIN_TRAINING_ROW_COUNT)
    return as_fail(error, AS_ERROR_INPUT,
                   "training needs at least %d rows with %s, and the table has %zu",
                   MIN_TRAINING_ROW_COUNT, AS_TARGETS[target].description, data.count);
  if (!create_header(model, data, training->seed)) return as_fail_memory(error);
  if (!(domain->fit(model, data, error) && domain->open(model, error))) return false;
  if (!model->kind->train(model, data, training, error)) return false;
  for (const AsTensor *tensor = model->tensors; tensor; tensor = tensor->next)
    for (size_t i = 0; i < tensor->count; i++)
      if (!isfinite(tensor->values[i]))
        return as_fail(error, AS_ERROR_INPUT,
                       "training diverged: tensor \"%s\" is not finite; look for extreme values in "
                       "the table, or lower the rate",
                       tensor->name);
  return true;
}

/* The model is serialized and read back, so a model just trained is identical to the one loaded
 * later. */
AsModel *as_model_train(const AsModelKind *kind, AsDataset data, const AsTrainingOptions *training,
                        AsError *error) {
  AsModel trained = {.kind = kind};
  AsTrainingOptions options = *training;
  options.validation = as_select_observed_rows(&trained.arena, training->validation, kind->outputs);
  data = as_select_observed_rows(&trained.arena, data, kind->outputs);
  bool succeeded =
      trained.arena.failed ? as_fail_memory(error) : fit_model(&trained, data, &options, error);
  size_t size = 0;
  unsigned char *bytes = succeeded ? as_model_save(&trained, &size, error) : NULL;
  cJSON_Delete(trained.header);
  as_arena_free(&trained.arena);
  uint32_t format;
  AsModel *model = bytes ? as_model_read(bytes, size, &format, error) : NULL;
  free(bytes);
  if (!model) return NULL;
  model->kind = kind;
  if (as_model_open(model, error)) return model;
  as_model_free(model);
  return NULL;
}

void as_model_free(AsModel *model) {
  if (!model) return;
  cJSON_Delete(model->header);
  as_arena_free(&model->arena);
  free(model);
}

bool as_check_model_output(const AsModel *model, AsOutput output, AsError *error) {
  return as_get_model_outputs(model) & AS_OUTPUT_BIT(output) ||
         as_fail(error, AS_ERROR_INPUT, "the %s model does not give %s", model->kind->name,
                 as_get_output_label(output).name);
}

/* Blanks each output outside its domain. A value that is not finite counts as outside. */
static void mask_outside_domain(AsPrediction *prediction, AsOutputSet outputs) {
  static const AsDomainResult NOT_FINITE = {AS_OUTSIDE, 1, "the model gives no finite value here"};
  AS_FOR_OUTPUTS(output, outputs) {
    AsEstimate *estimate = prediction->outputs + output;
    if (estimate->domain_status != AS_OUTSIDE &&
        (!isfinite(estimate->value) || isinf(estimate->low) || isinf(estimate->high)))
      as_set_domain_result(prediction, AS_OUTPUT_BIT(output), &NOT_FINITE);
    if (estimate->domain_status == AS_OUTSIDE)
      estimate->value = estimate->low = estimate->high = NAN;
  }
}

bool as_model_predict(const AsModel *model, const AsSample *samples, size_t count, AsDetail detail,
                      AsPrediction *out, AsError *error) {
  const AsOutputSet target_outputs = as_get_target_outputs(model->kind->target);
  for (size_t i = 0; i < count; i++) {
    as_prediction_init(out + i, target_outputs);
    if (model->domain && detail != AS_VALUE_ONLY)
      model->kind->domain->check(model, samples + i, out + i);
  }
  if (count > 0 && !model->kind->predict(model, samples, count, detail, out, error)) return false;
  for (size_t i = 0; i < count; i++) mask_outside_domain(out + i, as_get_model_outputs(model));
  return true;
}

bool as_model_gradient(const AsModel *model, AsOutput output, const AsSample *samples, size_t count,
                       AsGradient *out, AsError *error) {
  if (!as_check_model_output(model, output, error)) return false;
  if (count == 0) return true;
  memset(out, 0, count * sizeof *out);
  return model->kind->gradient(model, output, samples, count, out, error);
}

#include "models/regression/regression.h"

#include "base/json.h"
#include "models/phase/student.h"
#include "models/regression/domain.h"
#include "models/regression/train.h"

#include <string.h>

typedef struct {
  AsRegressionInputs inputs; /* first: see AS_REGRESSION_DOMAIN */
  AsStudent student;
  AsTargetScaling scaling;
  bool is_nonnegative;
  double interval_half_width; /* in units of the network's output */
} State;

static void compute_context_inputs(const void *context, const AsSample *sample, float *out) {
  const State *state = context;
  as_compute_context_inputs(&state->inputs, sample, out);
}

static AsStudentOutput get_property(const void *context, const float *units, AsOutput output) {
  (void)output;
  const AsTargetScaling scaling = ((const State *)context)->scaling;
  const double value = as_unscale_target(scaling, *units);
  return (AsStudentOutput){0, value, scaling.stddev * (scaling.is_logarithmic ? value : 1)};
}

/* The interval grows to twice its width at the outer limit of the domain. */
static void set_estimate(const void *context, const float *units, AsDetail detail,
                         AsPrediction *out) {
  const State *state = context;
  AsEstimate *estimate = out->outputs + AS_OUTPUT_PROPERTY;
  estimate->value = as_unscale_target(state->scaling, *units);
  if (detail != AS_FULL_PREDICTION) return;
  const double half_width = state->interval_half_width * (1 + estimate->extrapolation_distance);
  estimate->low = as_unscale_target(state->scaling, *units - half_width);
  estimate->high = as_unscale_target(state->scaling, *units + half_width);
  if (state->is_nonnegative) estimate->low = fmin(fmax(estimate->low, 0), estimate->value);
}

static bool open_model(AsModel *model, AsError *error) {
  State *state = model->state = AS_NEW(&model->arena, State, 1);
  if (!state) return as_fail_memory(error);
  const cJSON *property = as_json_get_item(model->header, "property");
  model->property_name = as_json_get_string(property, "name");
  state->scaling = (AsTargetScaling){cJSON_IsTrue(as_json_get_item(property, "is_logarithmic")),
                                     as_json_get_number(property, "mean"),
                                     as_json_get_number(property, "stddev")};
  state->is_nonnegative = cJSON_IsTrue(as_json_get_item(property, "is_nonnegative"));
  state->interval_half_width = as_json_get_number(property, "interval_half_width");
  if (!model->property_name || strlen(model->property_name) > AS_MAX_PROPERTY_NAME_BYTES ||
      !(state->scaling.stddev > 0 && state->interval_half_width >= 0))
    return as_fail_model_file(error, "\"property\" lacks a valid name, stddev or interval");
  if (!as_regression_inputs_open(&state->inputs, model, error)) return false;
  state->student = (AsStudent){.features = &state->inputs.features,
                               .state = state,
                               .compute_context_inputs = compute_context_inputs,
                               .set_prediction = set_estimate,
                               .get_output = get_property};
  state->student.parameters =
      as_model_get_network(model, "student", state->inputs.axis, (AsTensorAxis){.size = 1},
                           &state->student.network, error);
  return state->student.parameters;
}

static bool predict_property(const AsModel *model, const AsSample *samples, size_t count,
                             AsDetail detail, AsPrediction *out, AsError *error) {
  const State *state = model->state;
  return as_student_predict(&state->student, samples, count, detail, out, error);
}

static bool compute_gradient(const AsModel *model, AsOutput output, const AsSample *samples,
                             size_t count, AsGradient *out, AsError *error) {
  const State *state = model->state;
  return as_student_compute_gradient(&state->student, output, samples, count, out, error);
}

static bool has_word(const AsModel *model, AsTextField field, const char *word) {
  const AsRegressionInputs *inputs = model->state;
  for (size_t i = 0; i < inputs->text_count; i++)
    if (inputs->texts[i].field == field)
      return as_vocabulary_find(&inputs->texts[i].vocabulary, word) != AS_UNKNOWN_WORD;
  return false;
}

const AsModelKind AS_REGRESSION_KIND = {.name = "regression",
                                        .feature_version = 1,
                                        .target = AS_TARGET_PROPERTY,
                                        .outputs = AS_OUTPUT_BIT(AS_OUTPUT_PROPERTY),
                                        .domain = &AS_REGRESSION_DOMAIN,
                                        .train = as_regression_train,
                                        .open = open_model,
                                        .predict = predict_property,
                                        .gradient = compute_gradient,
                                        .has_word = has_word};

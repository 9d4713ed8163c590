#include "models/baselines/inputs.h"

#include "chem/descriptors.h"
#include "math/statistics.h"

#include <math.h>

/* Without this floor, an element present only as a trace in training would be thousands of standard
 * deviations from its mean in an alloy rich in it. */
static const double MIN_STDDEV_PCT = 0.1;
static const double CONSTANT_TOLERANCE = 1e-9, CHLORIDE_OFFSET_M = 1e-4;

static double get_direct_input(AsBaselineInput input, const AsSample *sample) {
  switch (input.role) {
  case AS_INPUT_WEIGHT_PCT:
    return sample->composition.weight_pct[input.index];
  case AS_INPUT_MOLE_FRACTION:
    return sample->composition.atomic[input.index];
  case AS_INPUT_TEMPERATURE_C:
    return sample->temperature_c;
  case AS_INPUT_LOG_CHLORIDE:
    return log10(sample->chloride_m + CHLORIDE_OFFSET_M);
  case AS_INPUT_PH:
    return sample->ph;
  case AS_INPUT_MICROSTRUCTURE:
    return as_parse_microstructure(sample->text[AS_TEXT_MICROSTRUCTURE]);
  default:
    return sample->alloy_class;
  }
}

void as_baseline_compute_inputs(const AsNetworkConfig *config, const AsSample *sample,
                                double *values) {
  double descriptors[AS_DESCRIPTOR_COUNT];
  bool has_descriptors = false;
  const AsBaselineInput *inputs = config->inputs;
  const size_t input_count = config->head.input_count;
  size_t i = 0;
  for (; i < input_count && inputs[i].role == AS_INPUT_WEIGHT_PCT; i++)
    values[i] = sample->composition.weight_pct[inputs[i].index];
  for (; i < input_count; i++) {
    AsBaselineInput input = inputs[i];
    if (input.role != AS_INPUT_DESCRIPTOR) {
      values[i] = get_direct_input(input, sample);
      continue;
    }
    if (!has_descriptors) as_compute_smooth_descriptors(&sample->composition, descriptors);
    has_descriptors = true;
    values[i] = descriptors[input.index];
  }
}

void as_baseline_inputs_backward(const AsNetworkConfig *config, const AsSample *sample,
                                 const double *d_inputs, double d_weight_pct[AS_ELEMENT_COUNT]) {
  double d_descriptors[AS_DESCRIPTOR_COUNT] = {0}, d_atomic[AS_ELEMENT_COUNT] = {0};
  bool has_descriptors = false;
  for (size_t i = 0; i < config->head.input_count; i++) {
    AsBaselineInput input = config->inputs[i];
    if (input.role == AS_INPUT_WEIGHT_PCT) d_weight_pct[input.index] += d_inputs[i];
    if (input.role == AS_INPUT_MOLE_FRACTION) d_atomic[input.index] = d_inputs[i];
    if (input.role == AS_INPUT_DESCRIPTOR) d_descriptors[input.index] = d_inputs[i];
    has_descriptors |= input.role == AS_INPUT_DESCRIPTOR;
  }
  if (has_descriptors)
    as_smooth_descriptors_backward(&sample->composition, d_descriptors, d_atomic);
  as_composition_backward(&sample->composition, d_atomic, d_weight_pct);
}

void as_baseline_scale_inputs(const AsNetworkConfig *config, AsScaler scaler, const double *values,
                              float *out) {
  for (size_t i = 0; i < config->head.input_count; i++)
    out[i] = (float)((values[i] - scaler.mean[i]) / scaler.stddev[i]);
}

typedef struct {
  double center, scale;
} ColumnScaling;

static ColumnScaling fit_standard_scaling(const double *values, size_t count) {
  double mean = 0, variance = 0;
  for (size_t i = 0; i < count; i++) mean += values[i] / (double)count;
  for (size_t i = 0; i < count; i++)
    variance += (values[i] - mean) * (values[i] - mean) / (double)count;
  return (ColumnScaling){mean, sqrt(variance)};
}

/* The median and the interquartile range. */
static ColumnScaling fit_robust_scaling(double *values, size_t count) {
  return (ColumnScaling){as_compute_quantile(values, count, 0.5),
                         as_compute_quantile(values, count, 0.75) -
                             as_compute_quantile(values, count, 0.25)};
}

/* The first paper standardizes every input; the second scales only its descriptors, robustly. */
static ColumnScaling fit_column_scaling(const AsNetworkConfig *config, AsInputRole role,
                                        double *values, size_t count) {
  if (as_is_classifier(config))
    return role == AS_INPUT_DESCRIPTOR ? fit_robust_scaling(values, count) : (ColumnScaling){0, 1};
  ColumnScaling scaling = fit_standard_scaling(values, count);
  if (role == AS_INPUT_WEIGHT_PCT) scaling.scale = fmax(scaling.scale, MIN_STDDEV_PCT);
  return scaling;
}

bool as_baseline_fit_scaler(AsArena *arena, const AsNetworkConfig *config, AsDataset data,
                            AsScaler *out, bool is_varying[AS_MAX_BASELINE_INPUTS]) {
  const size_t input_count = config->head.input_count;
  AsArena scratch = {0};
  double *columns = AS_NEW(&scratch, double, (data.count * input_count));
  float *center = AS_NEW(arena, float, input_count);
  float *scale = AS_NEW(arena, float, input_count);
  const bool succeeded = columns && center && scale;
  for (size_t row = 0; succeeded && row < data.count; row++) {
    double values[AS_MAX_BASELINE_INPUTS];
    as_baseline_compute_inputs(config, &data.records[row]->sample, values);
    for (size_t i = 0; i < input_count; i++) columns[i * data.count + row] = values[i];
  }
  for (size_t i = 0; succeeded && i < input_count; i++) {
    double *column = columns + i * data.count;
    is_varying[i] = fit_standard_scaling(column, data.count).scale > CONSTANT_TOLERANCE;
    ColumnScaling scaling = fit_column_scaling(config, config->inputs[i].role, column, data.count);
    center[i] = (float)scaling.center;
    scale[i] = scaling.scale > CONSTANT_TOLERANCE ? (float)scaling.scale : 1;
  }
  as_arena_free(&scratch);
  *out = (AsScaler){center, scale};
  return succeeded;
}

/* Opening a corrosion model, encoding alloys, and predicting. */
#include "models/corrosion/corrosion.h"

#include "models/corrosion/calibration.h"
#include "models/corrosion/domain.h"
#include "models/corrosion/thermal_history.h"
#include "models/corrosion/passivity.h"
#include "models/corrosion/terms.h"
#include "models/corrosion/uncertainty.h"

#include <math.h>
#include <string.h>

static bool open_model(AsModel *model, AsError *error) {
  AsCorrosionModel *corrosion = model->state = AS_NEW(&model->arena, AsCorrosionModel, 1);
  if (!corrosion) return as_fail_memory(error);
  if (!as_bind_corrosion_tensors(model, corrosion, false, error)) return false;
  for (size_t i = 0; i < (size_t)AS_CORROSION_OUTPUT_COUNT * AS_INTERVAL_GROUP_COUNT; i++)
    if (!(corrosion->interval_multipliers[i] > 0))
      return as_fail_model_file(error, "tensor \"interval_multipliers\" holds %g; expected > 0",
                                corrosion->interval_multipliers[i]);
  return true;
}

AsCorrosionAlloy as_describe_alloy(const AsSample *sample, const AsTextFeatures *text) {
  const double *weight_pct = sample->composition.weight_pct, min_chromium_pct = 9;
  const bool is_aluminium = as_is_aluminium_alloy(&sample->composition);
  const double loss_c = as_compute_heat_treatment_loss_c(sample);
  return (AsCorrosionAlloy){
      .has_critical_temperatures =
          !is_aluminium && as_compute_matrix_chromium(weight_pct) >= min_chromium_pct,
      /* The G48 outputs follow the resistance with a slope of about 0.6, but lose all of this.
       * Depleted zones also initiate pits, which costs a further 4 mV per °C. */
      .latents.values = {[AS_BASE_RESISTANCE] = -loss_c,
                         [AS_G48_OFFSET] = -0.4 * loss_c,
                         [AS_POTENTIAL_OFFSET] = -4 * loss_c},
      .is_aluminium = is_aluminium,
      .atypicality = as_compute_atypicality(weight_pct, is_aluminium),
      .standard_depassivation_ph = as_compute_standard_depassivation_ph(weight_pct),
      .inhibitor_m = text->inhibitor_m};
}

void as_update_resistance(AsCorrosionAlloy *alloy) {
  alloy->resistance_c = as_compute_resistance_c(&alloy->latents);
  alloy->resistance_stddev_c = as_compute_alloy_stddevs(alloy).values[AS_BASE_RESISTANCE];
}

AsCorrosionAlloy as_encode_alloy(const AsCorrosionModel *corrosion, const AsSample *sample,
                                 const AsTextFeatures *text) {
  const double *weight_pct = sample->composition.weight_pct;
  AsCorrosionAlloy alloy = as_describe_alloy(sample, text);
  alloy.term_weights = corrosion->term_weights;
  double features[AS_TERM_COUNT];
  as_compute_composition_features(weight_pct, alloy.is_aluminium, features);
  as_compute_test_features(&alloy, text, sample->surface_grit, features);
  as_add_terms(&alloy.latents, corrosion->term_weights, features, 0, AS_FIRST_WATER_TERM);
  for (AsResidualBlock block = 0; block < AS_BLOCK_COUNT; block++) {
    AsSparseFeatures residual_features;
    as_compute_block_features(corrosion->blocks, block, &alloy, weight_pct, text,
                              &residual_features);
    as_add_residual(&alloy.latents, corrosion->blocks, block, &residual_features);
  }
  as_update_resistance(&alloy);
  return alloy;
}

bool as_corrosion_encode_alloy(const AsModel *model, const AsCalibration *calibration,
                               const AsSample *sample, AsCorrosionAlloy *out, AsError *error) {
  if (model->kind != &AS_CORROSION_KIND)
    return as_fail(
        error, AS_ERROR_MODEL,
        "a \"%s\" model with feature_version %d gives no critical temperatures; expected "
        "the default pitting model, or one trained with this release",
        model->kind->name, model->kind->feature_version);
  AsTextFeatures text;
  as_encode_corrosion_texts(sample->text, &text);
  *out = as_encode_alloy(model->state, sample, &text);
  if (calibration) as_apply_calibration(calibration, sample, out, NULL);
  return true;
}

/* Encodes the texts of samples[index], unless `text` already holds those of its predecessor. */
static void update_text_features(const AsSample *samples, size_t index, AsTextFeatures *text) {
  bool is_repeated = index > 0;
  for (AsTextField field = 0; is_repeated && field < AS_TEXT_COUNT; field++) {
    const char *current = samples[index].text[field], *previous = samples[index - 1].text[field];
    is_repeated = current == previous || strcmp(current, previous) == 0;
  }
  if (!is_repeated) as_encode_corrosion_texts(samples[index].text, text);
}

static const char *get_assumption(const AsCorrosionAlloy *alloy, const AsSample *sample) {
  const double *weight_pct = sample->composition.weight_pct, min_steel_iron_pct = 30;
  return !alloy->is_aluminium && weight_pct[AS_FE] >= min_steel_iron_pct && weight_pct[AS_S] == 0
             ? "Sulfur is not stated, so a typical modern level of 0.003 wt% is assumed."
             : NULL;
}

/* At the edge of the domain an interval widens by up to a quarter. */
static void set_intervals(const AsCorrosionModel *corrosion, const AsCorrosionAlloy *alloy,
                          const AsResponseInput *input, const double *factors, AsPrediction *out) {
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    AsEstimate *estimate = out->outputs + output;
    if (estimate->domain_status == AS_OUTSIDE) continue;
    const double multiplier = corrosion->interval_multipliers[output * AS_INTERVAL_GROUP_COUNT +
                                                              as_get_interval_group(alloy)] *
                              (1 + estimate->extrapolation_distance / 4);
    const double own = multiplier * factors[output], cpt = multiplier * factors[AS_OUTPUT_CPT];
    estimate->low = as_compute_interval_end(alloy, input, output, -own, -cpt);
    estimate->high = as_compute_interval_end(alloy, input, output, own, cpt);
  }
}

bool as_predict_corrosion(const AsModel *model, const AsCalibration *calibration,
                          const AsSample *samples, size_t count, AsDetail detail,
                          AsPrediction *out) {
  AsTextFeatures text;
  for (size_t i = 0; i < count; i++) {
    update_text_features(samples, i, &text);
    AsCorrosionAlloy alloy = as_encode_alloy(model->state, samples + i, &text);
    double factors[AS_CORROSION_OUTPUT_COUNT] = {1, 1, 1, 1, 1};
    if (calibration) { /* the uncalibrated values' domain results no longer hold */
      as_apply_calibration(calibration, samples + i, &alloy,
                           detail == AS_FULL_PREDICTION ? factors : NULL);
      as_prediction_init(out + i, AS_CORROSION_OUTPUTS);
      if (detail != AS_VALUE_ONLY) AS_CORROSION_DOMAIN.check(model, samples + i, out + i);
    }
    const AsResponseInput input = as_make_response_input(&alloy, samples + i);
    AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
      out[i].outputs[output].value = as_compute_corrosion_output(&input, output);
    }
    out[i].regime = as_classify_regime(&alloy, samples + i, out[i].outputs[AS_OUTPUT_CPT].value);
    out[i].assumption = get_assumption(&alloy, samples + i);
    if (detail == AS_VALUE_ONLY) continue;
    as_check_corrosion_outputs(model, &alloy, samples + i, out + i);
    AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
      if (out[i].outputs[output].domain_status == AS_OUTSIDE) out[i].outputs[output].value = NAN;
    }
    if (detail == AS_FULL_PREDICTION) set_intervals(model->state, &alloy, &input, factors, out + i);
  }
  return true;
}

static bool predict_samples(const AsModel *model, const AsSample *samples, size_t count,
                            AsDetail detail, AsPrediction *out, AsError *error) {
  (void)error;
  return as_predict_corrosion(model, NULL, samples, count, detail, out);
}

static double compute_value(const AsCorrosionModel *corrosion, const AsSample *sample,
                            const AsTextFeatures *text, AsOutput output) {
  const AsCorrosionAlloy alloy = as_encode_alloy(corrosion, sample, text);
  const AsResponseInput input = as_make_response_input(&alloy, sample);
  return as_compute_corrosion_output(&input, output);
}

/* Forward differences in double precision. The other elements' amounts are never read. */
void as_corrosion_compute_gradients(const AsModel *model, AsOutput output, const AsSample *samples,
                                    size_t count, const uint8_t *elements, size_t element_count,
                                    AsGradient *out) {
  const double step_pct = 1e-7;
  AsTextFeatures text;
  for (size_t i = 0; i < count; i++) {
    update_text_features(samples, i, &text);
    AsSample moved = samples[i];
    out[i].value = compute_value(model->state, &moved, &text, output);
    for (const uint8_t *element = elements; element < elements + element_count; element++) {
      moved.composition.weight_pct[*element] += step_pct;
      out[i].d_weight_pct[*element] =
          (compute_value(model->state, &moved, &text, output) - out[i].value) / step_pct;
      moved.composition.weight_pct[*element] = samples[i].composition.weight_pct[*element];
    }
  }
}

static bool compute_gradients(const AsModel *model, AsOutput output, const AsSample *samples,
                              size_t count, AsGradient *out, AsError *error) {
  static const uint8_t ELEMENTS[] = {AS_C,  AS_N,  AS_MG, AS_AL, AS_SI, AS_P,  AS_S,  AS_TI,
                                     AS_V,  AS_CR, AS_MN, AS_FE, AS_CO, AS_NI, AS_CU, AS_ZN,
                                     AS_GA, AS_Y,  AS_ZR, AS_NB, AS_MO, AS_IN, AS_SN, AS_CE,
                                     AS_GD, AS_HF, AS_TA, AS_W,  AS_RE};
  (void)error;
  as_corrosion_compute_gradients(model, output, samples, count, ELEMENTS, AS_COUNT(ELEMENTS), out);
  return true;
}

static bool has_word(const AsModel *model, AsTextField field, const char *word) {
  (void)model;
  return as_is_encoded_word(field, word);
}

const AsModelKind AS_CORROSION_KIND = {.name = "pitting",
                                       .feature_version = 2,
                                       .target = AS_TARGET_PITTING,
                                       .outputs = AS_CORROSION_OUTPUTS,
                                       .has_regime = true,
                                       .domain = &AS_CORROSION_DOMAIN,
                                       .calibration = &AS_CORROSION_CALIBRATION,
                                       .train = as_train_corrosion,
                                       .open = open_model,
                                       .predict = predict_samples,
                                       .gradient = compute_gradients,
                                       .has_word = has_word};

#include "models/corrosion/response.h"

#include "math/scalar.h"
#include "models/corrosion/passivity.h"
#include "models/corrosion/shapes.h"
#include "models/corrosion/terms.h"

/* Pits that grow above the CPT survive cooling to this far below it. */
static const double REPASSIVATION_HYSTERESIS_C = 15;
/* Without a limit the CPT would grow for ever as the water is diluted. */
static const double MAX_CPT_C = 250;
/* The least distances from the ceiling: of the pitting branch, and of the repassivation potential.
 */
static const double MIN_FALL_MV = 160, CEILING_MARGIN_MV = 100;

/* Transpassive dissolution sets it in acid and neutral water, and oxygen evolution in alkali. */
double as_compute_ceiling_mv_sce(double ph) {
  return 925 - 85 * as_smooth_hinge(ph - 8.5, 1.5) - 20 * as_smooth_hinge(3 - ph, 1.5);
}

AsObservation as_censor_at_ceiling(AsObservation observation, AsOutput output,
                                   double ceiling_mv_sce) {
  const double bound = ceiling_mv_sce - CEILING_MARGIN_MV * (output == AS_OUTPUT_ERP ? 2 : 1);
  return as_is_corrosion_potential(output) && observation.lower > bound ? as_make_lower_bound(bound)
                                                                        : observation;
}

/* A latent variable that is the logarithm of a factor; the limit keeps every output finite. */
static double get_factor(const AsLatents *latents, AsLatent latent) {
  return exp(as_clamp(latents->values[latent], -10, 10));
}

/* exp(asinh x): like exp(x) for small x, but only linear in large ones, so it extrapolates safely.
 */
static double get_gain(const AsLatents *latents, AsLatent latent) {
  const double value = latents->values[latent];
  return value + sqrt(1 + value * value);
}

double as_compute_resistance_c(const AsLatents *latents) {
  return latents->values[AS_BASE_RESISTANCE] +
         latents->values[AS_ALLOYING_RESISTANCE] * get_factor(latents, AS_LOG_ALLOYING_GAIN);
}

/* Lean steels still pit in ice water, so the scale is steeper below about 0 °C. */
static double compute_cpt_c(double shifted_resistance_c) {
  const double max_reduction_c = 12;
  return as_smooth_min(shifted_resistance_c, MAX_CPT_C, 50) -
         max_reduction_c * as_smooth_step(-shifted_resistance_c, -4, 14);
}

/* The pitting potential well above the CPT. The resistance's part levels off for poor alloys. */
static double compute_branch_mv(const AsResponseInput *input, double resistance_c) {
  const AsLatents *latents = &input->latents;
  double trend_mv = 0;
  for (int trend = 0; trend < AS_TREND_COUNT; trend++)
    trend_mv +=
        latents->values[AS_FIRST_TREND + trend] * get_gain(latents, AS_FIRST_LOG_GAIN + trend);
  double branch_mv =
      latents->values[AS_POTENTIAL_OFFSET] + trend_mv * get_gain(latents, AS_LOG_COMMON_GAIN);
  if (input->is_aluminium)
    return as_smooth_min(branch_mv + latents->values[AS_ALUMINIUM_PH_SLOPE] *
                                         (as_clamp(input->ph, 3, 11) - 7),
                         input->ceiling_mv_sce, 100);
  branch_mv += get_factor(latents, AS_LOG_POTENTIAL_SLOPE) *
               (as_smooth_hinge(resistance_c + 60, 50) + 0.1 * resistance_c - 82);
  return as_smooth_min(branch_mv, input->ceiling_mv_sce - MIN_FALL_MV, 120);
}

/* The part of a fall that remains `excess_c` above its start: about half after one width. */
static double compute_remaining_fraction(double excess_c, double width_c, double smoothing_c) {
  const double ratio = excess_c / sqrt(width_c * width_c + smoothing_c * smoothing_c / 4);
  return 1 / (1 + ratio + 0.15 * ratio * ratio);
}

/* `top_mv` up to the critical temperature. Half of the fall to `branch_mv` is then abrupt, as pits
 * become stable, and half is gradual. */
static double apply_transition(const AsResponseInput *input, double critical_c, double top_mv,
                               double branch_mv) {
  if (input->is_aluminium) return branch_mv;
  const double abrupt_width_c = 2, gradual_width_c = 15, smoothing_c = input->smoothing_c;
  const double difference_c = input->temperature_c - critical_c;
  const double excess_c =
      (difference_c + sqrt(difference_c * difference_c + smoothing_c * smoothing_c)) / 2;
  const double remaining = (compute_remaining_fraction(excess_c, abrupt_width_c, smoothing_c) +
                            compute_remaining_fraction(excess_c, gradual_width_c, smoothing_c)) /
                           2;
  return top_mv - (top_mv - branch_mv) * (1 - remaining);
}

/* `value` less a positive gap that grows above `knee`, more slowly than `value` does. */
static double subtract_gap(double value, double gap, double logit_slope, double knee,
                           double half_width) {
  return value - half_width / 10 - as_smooth_hinge(gap, half_width / 2) -
         as_sigmoid(logit_slope) * as_smooth_hinge(value - knee, half_width);
}

static double compute_g48_output(const AsLatents *latents, double resistance_c, AsOutput output) {
  const double *values = latents->values;
  const double cpt_c =
      values[AS_G48_OFFSET] + get_factor(latents, AS_LOG_G48_SLOPE) * (resistance_c - 40);
  if (output == AS_OUTPUT_CPT_G48) return cpt_c;
  const double cct_c =
      subtract_gap(cpt_c, values[AS_CREVICE_GAP], values[AS_LOGIT_CREVICE_SLOPE], 20, 25);
  /* It also stays below the electrochemical CPT, in the strongest brine. */
  return as_smooth_min(cct_c, compute_cpt_c(resistance_c - 10), 5);
}

double as_compute_corrosion_output(const AsResponseInput *input, AsOutput output) {
  const double *values = input->latents.values;
  const double resistance_c = as_compute_resistance_c(&input->latents);
  if (AS_G48_OUTPUTS & AS_OUTPUT_BIT(output))
    return compute_g48_output(&input->latents, resistance_c, output);
  const double cpt_c = compute_cpt_c(resistance_c + values[AS_CPT_SHIFT]);
  if (output == AS_OUTPUT_CPT) return cpt_c;
  const double branch_mv = compute_branch_mv(input, resistance_c);
  if (output == AS_OUTPUT_EPIT)
    return apply_transition(input, cpt_c, input->ceiling_mv_sce, branch_mv);
  return apply_transition(
      input, cpt_c - REPASSIVATION_HYSTERESIS_C, input->ceiling_mv_sce - CEILING_MARGIN_MV,
      subtract_gap(branch_mv, values[AS_REPASSIVATION_GAP], values[AS_LOGIT_REPASSIVATION_SLOPE],
                   input->is_aluminium ? -700 : -200, 120));
}

double as_differentiate_corrosion_output(const AsResponseInput *input, AsOutput output,
                                         AsLatent latent_count, AsLatents *derivatives) {
  const double step = 1e-6, value = as_compute_corrosion_output(input, output);
  AsResponseInput moved = *input;
  for (AsLatent latent = 0; latent < latent_count; latent++) {
    moved.latents.values[latent] += step;
    derivatives->values[latent] = (as_compute_corrosion_output(&moved, output) - value) / step;
    moved.latents.values[latent] = input->latents.values[latent];
  }
  return value;
}

static bool has_halide(const AsSample *water) {
  return water->chloride_m > 0 || water->bromide_m > 0;
}

AsResponseInput as_make_response_input(const AsCorrosionAlloy *alloy, const AsSample *water) {
  AsResponseInput input = {.latents = alloy->latents,
                           .temperature_c = water->temperature_c,
                           .ph = water->ph,
                           .ceiling_mv_sce = as_compute_ceiling_mv_sce(water->ph),
                           .is_aluminium = alloy->is_aluminium};
  input.latents.values[AS_BASE_RESISTANCE] +=
      alloy->resistance_c - as_compute_resistance_c(&alloy->latents);
  double features[AS_TERM_COUNT];
  as_compute_water_features(alloy, water, features);
  as_add_terms(&input.latents, alloy->term_weights, features, AS_FIRST_WATER_TERM, AS_TERM_COUNT);
  /* Aluminium has no CPT to rise in pure water, so its potential is raised to the ceiling. */
  const double beyond_ceiling_mv = 1e4;
  if (alloy->is_aluminium && !has_halide(water))
    input.latents.values[AS_POTENTIAL_OFFSET] += beyond_ceiling_mv;
  return input;
}

AsRegime as_classify_regime(const AsCorrosionAlloy *alloy, const AsSample *water, double cpt_c) {
  if (as_is_active(alloy, water)) return AS_REGIME_ACTIVE;
  const bool can_pit = alloy->is_aluminium ? has_halide(water) : water->temperature_c > cpt_c;
  return can_pit ? AS_REGIME_PITTING : AS_REGIME_NO_PITTING;
}

AsCorrosionResponse as_corrosion_compute_response(const AsCorrosionAlloy *alloy,
                                                  const AsSample *water) {
  const AsResponseInput input = as_make_response_input(alloy, water);
  const double cpt_c = as_compute_corrosion_output(&input, AS_OUTPUT_CPT);
  return (AsCorrosionResponse){.regime = as_classify_regime(alloy, water, cpt_c),
                               .epit_mv_sce = as_compute_corrosion_output(&input, AS_OUTPUT_EPIT),
                               .erp_mv_sce = as_compute_corrosion_output(&input, AS_OUTPUT_ERP),
                               .cpt_c = cpt_c,
                               .cpt_g48_c = as_compute_corrosion_output(&input, AS_OUTPUT_CPT_G48),
                               .cct_g48_c = as_compute_corrosion_output(&input, AS_OUTPUT_CCT_G48),
                               .ceiling_mv_sce = input.ceiling_mv_sce,
                               .depassivation_ph = as_compute_depassivation_ph(alloy, water)};
}

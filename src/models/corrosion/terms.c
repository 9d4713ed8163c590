#include "models/corrosion/terms.h"

#include "math/scalar.h"
#include "models/corrosion/passivity.h"
#include "models/corrosion/shapes.h"

#include <string.h>

const AsTerm AS_TERMS[AS_TERM_COUNT] = {
#define TERM(label, latent, mean, stddev, sign, feature) {label, latent, mean, stddev, sign},
#define CHROMIUM_ALLOY_TERMS
#define ALUMINIUM_ALLOY_TERMS
#define TEST_TERMS
#define WATER_TERMS
#include "models/corrosion/term_table.h"
#undef TERM
};

#define TERM(label, latent, mean, stddev, sign, feature) *next_feature++ = (feature);

static double get_host_iron_pct(const double pct[AS_ELEMENT_COUNT]) {
  return pct[AS_FE] + pct[AS_CR] + pct[AS_MO] + pct[AS_W] + pct[AS_N] + pct[AS_S];
}

double as_compute_atypicality(const double weight_pct[AS_ELEMENT_COUNT], bool is_aluminium) {
  const double *pct = weight_pct;
  if (is_aluminium)
    return as_smooth_step(get_host_iron_pct(pct) + pct[AS_NI] + pct[AS_CO] + pct[AS_NB] +
                              pct[AS_TA] + pct[AS_TI] + pct[AS_ZR] + pct[AS_Y] + pct[AS_CE] +
                              pct[AS_GD],
                          1.5, 15);
  const double other_pct = pct[AS_CO] + pct[AS_CU] + pct[AS_AL] + pct[AS_TI] + pct[AS_V] +
                           pct[AS_NB] + pct[AS_TA] + pct[AS_ZR] + pct[AS_HF] + pct[AS_SN];
  return as_smooth_step(other_pct, 3, 20);
}

static void compute_chromium_alloy_features(const double *pct, double *next_feature) {
  const double chromium = as_compute_matrix_chromium(pct);
  const double atypicality = as_compute_atypicality(pct, false);
  const double valve_metal_pct = as_sum_valve_metals(pct);
  /* Mo and W strengthen an oxide film that another element must form: Ni-28Mo pits readily. */
  const double film_factor =
      as_smooth_step(chromium + 0.7 * pct[AS_AL] + 0.5 * valve_metal_pct, 0, 9);
  const double molybdenum = film_factor * (pct[AS_MO] + 0.5 * pct[AS_W]);
  const double low_molybdenum = as_smooth_min(molybdenum, 7, 3);
  const double nitrogen = as_saturate(pct[AS_N], 1);
  const double nickel = as_saturate(pct[AS_NI], 20) - 6;
  const double duplex_nickel =
      as_smooth_step(pct[AS_NI], 0.2, 1.5) * (1 - as_smooth_step(pct[AS_NI], 7, 10));
  /* The austenite of a duplex steel holds about 1.5 % less Cr than the whole. */
  const double austenite_chromium =
      chromium - 1.5 * duplex_nickel * as_smooth_step(chromium, 18, 22);
  const double low_chromium = as_smooth_min(austenite_chromium, 19, 2);
  const double high_chromium = as_smooth_min(austenite_chromium, 30, 5) - low_chromium;
  const double high_nickel = as_smooth_hinge(pct[AS_NI] - 30, 8);
  /* Mn acts through MnS inclusions. Publications often omit it, so none counts as 0.3 %. */
  const double manganese = (1 - atypicality) * log(0.3 + as_smooth_hinge(pct[AS_MN] - 0.3, 0.2));
  const double high_manganese = as_smooth_hinge(pct[AS_MN] - 2, 1.5);
  const double sulfur = log10(fmax(pct[AS_S] / AS_TYPICAL_SULFUR_PCT, 1));
  const double host_iron_fraction = get_host_iron_pct(pct) / 100;
#define CHROMIUM_ALLOY_TERMS
#include "models/corrosion/term_table.h"
}

static void compute_aluminium_alloy_features(const double *pct, double *next_feature) {
#define ALUMINIUM_ALLOY_TERMS
#include "models/corrosion/term_table.h"
}

void as_compute_composition_features(const double weight_pct[AS_ELEMENT_COUNT], bool is_aluminium,
                                     double features[AS_TERM_COUNT]) {
  memset(features, 0, AS_FIRST_TEST_TERM * sizeof *features);
  if (is_aluminium)
    compute_aluminium_alloy_features(weight_pct, features + AS_FIRST_ALUMINIUM_TERM);
  else
    compute_chromium_alloy_features(weight_pct, features);
}

void as_compute_test_features(const AsCorrosionAlloy *alloy, const AsTextFeatures *text,
                              double surface_grit, double features[AS_TERM_COUNT]) {
  const double chromium_alloy = !alloy->is_aluminium, atypicality = alloy->atypicality;
  /* The benefit of a finer finish levels off: polishing counts as about 3,700 grit. */
  const double max_grit = 5000;
  const double grit = log10(as_saturate(fmax(surface_grit, 0) + 60, max_grit) /
                            as_saturate(AS_STANDARD_GRIT + 60, max_grit));
  double *next_feature = features + AS_FIRST_TEST_TERM;
#define TEST_TERMS
#include "models/corrosion/term_table.h"
}

static double compute_inhibition(double ratio) {
  return ratio > 0 ? log10(1 + ratio) : 0;
}

/* The ratios at which inhibition sets in are recalled from Leckie and Uhlig (1966). */
void as_compute_water_features(const AsCorrosionAlloy *alloy, const AsSample *water,
                               double features[AS_TERM_COUNT]) {
  const double chromium_alloy = !alloy->is_aluminium, temperature_c = water->temperature_c;
  const double halide_m = fmax(water->chloride_m, 0) + 0.5 * fmax(water->bromide_m, 0) + 1e-7;
  const double dilution = -log10(halide_m);
  const double nitrate_ratio = fmax(water->nitrate_m, 0) / (0.2 * halide_m);
  const double nitrate = compute_inhibition(nitrate_ratio * nitrate_ratio);
  const double sulfate = compute_inhibition(water->sulfate_m / halide_m);
  const double inhibitor = compute_inhibition(alloy->inhibitor_m / (0.2 * halide_m));
  const double hydroxide = compute_inhibition(exp(log(10) * (water->ph - 14)) / (0.03 * halide_m));
  const double acidity = as_smooth_hinge(3 - water->ph, 1.5);
  double *next_feature = features + AS_FIRST_WATER_TERM;
#define WATER_TERMS
#include "models/corrosion/term_table.h"
}

void as_add_terms(AsLatents *latents, const float *weights, const double *features, int first,
                  int end) {
  for (int term = first; term < end; term++)
    latents->values[AS_TERMS[term].latent] += weights[term] * features[term];
}

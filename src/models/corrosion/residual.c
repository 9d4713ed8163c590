#include "models/corrosion/residual.h"

#include <math.h>

const AsBlockInfo AS_BLOCKS[AS_BLOCK_COUNT] = {
    {"coarse",
     3,
     {{AS_BASE_RESISTANCE, 14}, {AS_POTENTIAL_OFFSET, 195}, {AS_LOG_ALLOYING_GAIN, 0.25}}},
    {"fine", 1, {{AS_POTENTIAL_OFFSET, 45}}},
    {"word",
     AS_MAX_CHANNELS,
     {{AS_POTENTIAL_OFFSET, 195},
      {AS_LOG_COMMON_GAIN, 0.85},
      {AS_LOG_POTENTIAL_SLOPE, 0.55},
      {AS_LOG_GAIN(CHROMIUM), 0.7},
      {AS_LOG_GAIN(MOLYBDENUM), 1.2},
      {AS_LOG_GAIN(NITROGEN), 1.5},
      {AS_LOG_GAIN(HALIDE), 0.85},
      {AS_LOG_GAIN(TEMPERATURE), 0.7},
      {AS_LOG_GAIN(PH), 1.5},
      {AS_ALUMINIUM_PH_SLOPE, 75}}},
};

/* A coordinate is sqrt(wt% + offset) over a length scale. The coarse block ignores impurities. */
void as_compute_coordinates(AsResidualBlock block, const double weight_pct[AS_ELEMENT_COUNT],
                            bool is_aluminium, double coordinates[AS_COORDINATE_COUNT]) {
  const double *pct = weight_pct;
  const struct {
    double pct, offset_pct, inverse_scales[2];
  } inputs[AS_COORDINATE_COUNT] = {
      {pct[AS_NI], 1, {0.5, 2.8}},
      {pct[AS_CO], 1, {0.4, 1.8}},
      {pct[AS_MN], 1, {0.55, 0}},
      {pct[AS_MN], 0.02, {0, 4.2}},
      {is_aluminium ? 0 : pct[AS_CU], 0.3, {0.6, 4.2}},
      {is_aluminium ? pct[AS_AL] + pct[AS_CU] : pct[AS_AL], 1, {0.67, 3.1}},
      {pct[AS_TI], 1, {0.5, 2.4}},
      {pct[AS_SI], 0.05, {0.7, 4.2}},
      {pct[AS_V], 1, {0.5, 2.4}},
      {pct[AS_NB] + pct[AS_TA], 1, {0.5, 2.4}},
      {pct[AS_ZR] + pct[AS_HF], 1, {0.33, 1.5}},
      {pct[AS_SN], 1, {0.5, 2.4}},
      {pct[AS_Y] + pct[AS_CE], 1, {0.5, 2.4}},
      {pct[AS_GD], 1, {0.5, 2.4}},
      {pct[AS_C], 0.002, {0, 16.8}},
      {pct[AS_P], 0.002, {0, 16.8}},
  };
  for (size_t i = 0; i < AS_COORDINATE_COUNT; i++)
    coordinates[i] = sqrt(inputs[i].pct + inputs[i].offset_pct) * inputs[i].inverse_scales[block];
}

double as_get_radial_gate(AsResidualBlock block, const AsCorrosionAlloy *alloy) {
  return block == AS_COARSE_BLOCK || alloy->is_aluminium ? alloy->atypicality : 1;
}

/* (1 - r^2 / 8)^3 is close to a Gaussian and has compact support. The vector is normalised, so
 * that the prior variance does not depend on the density of centres, and fades far from them. */
static void compute_radial_features(const AsBlock *blocks, AsResidualBlock block,
                                    const AsCorrosionAlloy *alloy,
                                    const double weight_pct[AS_ELEMENT_COUNT],
                                    AsSparseFeatures *out) {
  const double gate = as_get_radial_gate(block, alloy), squared_radius = 8, min_squared_norm = 0.1;
  const size_t size = blocks[block].size;
  out->count = 0;
  if (gate == 0) return;
  double coordinates[AS_COORDINATE_COUNT], squared_distances[AS_MAX_BLOCK_SIZE];
  as_compute_coordinates(block, weight_pct, alloy->is_aluminium, coordinates);
  for (size_t centre = 0; centre < size; centre++) squared_distances[centre] = 0;
  for (size_t i = 0; i < AS_COORDINATE_COUNT; i++) {
    const float *centres = blocks[block].basis + i * size;
    for (size_t centre = 0; centre < size; centre++)
      squared_distances[centre] +=
          (coordinates[i] - centres[centre]) * (coordinates[i] - centres[centre]);
  }
  double squared_norm = min_squared_norm;
  for (size_t centre = 0; centre < size; centre++) {
    if (squared_distances[centre] >= squared_radius) continue;
    const double base = 1 - squared_distances[centre] / squared_radius, value = base * base * base;
    out->indices[out->count] = (uint16_t)centre;
    out->values[out->count++] = value;
    squared_norm += value * value;
  }
  const double scale = gate / sqrt(squared_norm);
  for (size_t i = 0; i < out->count; i++) out->values[i] *= scale;
}

static void compute_word_features(const AsBlock *blocks, const AsTextFeatures *text,
                                  AsSparseFeatures *out) {
  const float *inverse_frequencies = blocks[AS_WORD_BLOCK].basis;
  const double scale = as_compute_word_scale(text, inverse_frequencies);
  out->count = scale > 0 ? text->word_count : 0;
  for (size_t i = 0; i < out->count; i++) {
    out->indices[i] = text->words[i];
    out->values[i] = scale * inverse_frequencies[text->words[i]];
  }
}

void as_compute_block_features(const AsBlock *blocks, AsResidualBlock block,
                               const AsCorrosionAlloy *alloy,
                               const double weight_pct[AS_ELEMENT_COUNT],
                               const AsTextFeatures *text, AsSparseFeatures *out) {
  if (block == AS_WORD_BLOCK)
    compute_word_features(blocks, text, out);
  else
    compute_radial_features(blocks, block, alloy, weight_pct, out);
}

void as_add_residual(AsLatents *latents, const AsBlock *blocks, AsResidualBlock block,
                     const AsSparseFeatures *features) {
  for (size_t channel = 0; channel < AS_BLOCKS[block].channel_count; channel++) {
    const float *weights = blocks[block].weights + channel * blocks[block].size;
    double sum = 0;
    for (size_t i = 0; i < features->count; i++)
      sum += weights[features->indices[i]] * features->values[i];
    latents->values[AS_BLOCKS[block].channels[channel].latent] += sum;
  }
}

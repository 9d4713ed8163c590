#include "models/corrosion/uncertainty.h"

#include <math.h>

const AsLatents AS_LABORATORY_STDDEVS = {{[AS_BASE_RESISTANCE] = 15,
                                          [AS_CPT_SHIFT] = 12,
                                          [AS_POTENTIAL_OFFSET] = 140,
                                          [AS_LOG_COMMON_GAIN] = 0.5,
                                          [AS_LOG_POTENTIAL_SLOPE] = 0.3,
                                          [AS_REPASSIVATION_GAP] = 100,
                                          [AS_G48_OFFSET] = 4,
                                          [AS_CREVICE_GAP] = 5}};

/* Heats of one grade differ by a few degrees of CPT. Beyond the steels the data is sparse. */
AsLatents as_compute_alloy_stddevs(const AsCorrosionAlloy *alloy) {
  const double resistance_c =
      4.5 + 0.06 * fmax(alloy->resistance_c - 30, 0) + 25 * alloy->atypicality;
  const double potential_mv = (alloy->is_aluminium ? 20 : 55) + 200 * alloy->atypicality;
  return (AsLatents){{[AS_BASE_RESISTANCE] = resistance_c, [AS_POTENTIAL_OFFSET] = potential_mv}};
}

/* The effects of Cr, Mo, N and Ni are well known, and those of other elements poorly. */
AsLatents as_compute_difference_variances(const AsComposition *first, const AsComposition *second) {
  double coordinates[2][AS_COORDINATE_COUNT];
  const double *a = first->weight_pct, *b = second->weight_pct;
  as_compute_coordinates(AS_COARSE_BLOCK, a, as_is_aluminium_alloy(first), coordinates[0]);
  as_compute_coordinates(AS_COARSE_BLOCK, b, as_is_aluminium_alloy(second), coordinates[1]);
  const double tungsten_scale_pct = 5, manganese_scale_pct = 10;
  double squared_distance = pow((a[AS_W] + a[AS_RE] - b[AS_W] - b[AS_RE]) / tungsten_scale_pct, 2) +
                            pow((a[AS_MN] - b[AS_MN]) / manganese_scale_pct, 2);
  for (size_t i = 1; i < AS_COORDINATE_COUNT; i++) /* the first is Ni */
    squared_distance += pow(coordinates[0][i] - coordinates[1][i], 2);
  const double dissimilarity = -expm1(-squared_distance);
  const double min_stddev_mv = 42, max_stddev_mv = 360, max_stddev_c = 29;
  return (AsLatents){{[AS_BASE_RESISTANCE] = max_stddev_c * max_stddev_c * dissimilarity,
                      [AS_POTENTIAL_OFFSET] = min_stddev_mv * min_stddev_mv +
                                              max_stddev_mv * max_stddev_mv * dissimilarity}};
}

double as_get_noise_scale(const AsCorrosionAlloy *alloy, AsOutput output) {
  const double temperature_scale_c = 4;
  if (!as_is_corrosion_potential(output)) return temperature_scale_c;
  return alloy->is_aluminium ? 30 + 80 * alloy->atypicality : 55 + 20 * alloy->atypicality;
}

AsIntervalGroup as_get_interval_group(const AsCorrosionAlloy *alloy) {
  return alloy->is_aluminium || alloy->atypicality > 0.5 ? AS_OTHER_ALLOY_GROUP : AS_STEEL_GROUP;
}

double as_compute_interval_end(const AsCorrosionAlloy *alloy, const AsResponseInput *input,
                               AsOutput output, double multiplier, double cpt_multiplier) {
  const double laboratory_stddev_c = 7, ceiling_stddev_mv = 80;
  const double stddev_c = sqrt(laboratory_stddev_c * laboratory_stddev_c +
                               alloy->resistance_stddev_c * alloy->resistance_stddev_c);
  if (!as_is_corrosion_potential(output))
    return as_compute_corrosion_output(input, output) + multiplier * stddev_c;
  const double stddev_mv =
      alloy->is_aluminium ? 70 + 250 * alloy->atypicality : 180 + 60 * alloy->atypicality;
  AsResponseInput moved = *input;
  moved.latents.values[AS_POTENTIAL_OFFSET] += multiplier * stddev_mv;
  /* The branch and the CPT err independently, so they are seldom both at their limits. */
  const double joint_factor = 0.6;
  moved.latents.values[AS_CPT_SHIFT] += joint_factor * cpt_multiplier * stddev_c;
  moved.ceiling_mv_sce += multiplier * ceiling_stddev_mv;
  return as_compute_corrosion_output(&moved, output);
}

/* The two uncertainties: of an alloy's true value, and of one test in an unknown laboratory. */
#ifndef AS_MODELS_CORROSION_UNCERTAINTY_H
#define AS_MODELS_CORROSION_UNCERTAINTY_H

#include "models/corrosion/state.h"

/* The standard normal quantile of a central 90 % interval. */
#define AS_Z_90 1.645

/* The standard deviations of the latent variables between laboratories. */
extern const AsLatents AS_LABORATORY_STDDEVS;

/* Those of an alloy's true latent variables about their predictions. */
AsLatents as_compute_alloy_stddevs(const AsCorrosionAlloy *alloy);

/* The variances that the weights' own errors add to the difference between two alloys. */
AsLatents as_compute_difference_variances(const AsComposition *first, const AsComposition *second);

/* The scatter of repeated tests in one laboratory, in the output's unit. */
double as_get_noise_scale(const AsCorrosionAlloy *alloy, AsOutput output);

AsIntervalGroup as_get_interval_group(const AsCorrosionAlloy *alloy);

/* The end of an output's interval, `multiplier` nominal standard deviations of one test above its
 * value, or below it for a negative one. A potential's also moves the CPT, by `cpt_multiplier`. */
double as_compute_interval_end(const AsCorrosionAlloy *alloy, const AsResponseInput *input,
                               AsOutput output, double multiplier, double cpt_multiplier);

#endif

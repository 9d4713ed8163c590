/* From the latent variables to the outputs. The outputs agree with each other by this form. */
#ifndef AS_MODELS_CORROSION_RESPONSE_H
#define AS_MODELS_CORROSION_RESPONSE_H

#include "models/corrosion/corrosion.h"

/* The five outputs are consecutive in the output table. */
enum { AS_CORROSION_OUTPUT_COUNT = AS_OUTPUT_CCT_G48 - AS_OUTPUT_EPIT + 1 };
_Static_assert(AS_OUTPUT_EPIT == 0 && AS_CORROSION_OUTPUT_COUNT == 5, "arrays are by AsOutput");

#define AS_CORROSION_OUTPUTS (AS_OUTPUT_BIT(AS_CORROSION_OUTPUT_COUNT) - 1)
#define AS_POTENTIAL_OUTPUTS (AS_OUTPUT_BIT(AS_OUTPUT_EPIT) | AS_OUTPUT_BIT(AS_OUTPUT_ERP))
#define AS_G48_OUTPUTS (AS_OUTPUT_BIT(AS_OUTPUT_CPT_G48) | AS_OUTPUT_BIT(AS_OUTPUT_CCT_G48))

static inline bool as_is_corrosion_potential(AsOutput output) {
  return AS_POTENTIAL_OUTPUTS & AS_OUTPUT_BIT(output);
}

/* One alloy in one water. */
typedef struct {
  AsLatents latents;
  double temperature_c, ph, ceiling_mv_sce;
  bool is_aluminium;
  /* The standard deviation with which fitting blurs the CPT, so that a row on the wrong side of it
   * still has a gradient. It is 0 in predictions. */
  double smoothing_c;
} AsResponseInput;

/* Where a scan of an alloy that does not pit ends, by convention a function of the pH alone. */
double as_compute_ceiling_mv_sce(double ph);

/* A potential near or above the ceiling only says that the alloy did not pit: a lower bound. */
AsObservation as_censor_at_ceiling(AsObservation observation, AsOutput output,
                                   double ceiling_mv_sce);

double as_compute_resistance_c(const AsLatents *latents);

/* With the water's terms added to the alloy's latent variables. */
AsResponseInput as_make_response_input(const AsCorrosionAlloy *alloy, const AsSample *water);

double as_compute_corrosion_output(const AsResponseInput *input, AsOutput output);

/* Returns the output, and sets its derivatives with respect to the first `latent_count` latent
 * variables. */
double as_differentiate_corrosion_output(const AsResponseInput *input, AsOutput output,
                                         AsLatent latent_count, AsLatents *derivatives);

/* `cpt_c` is the input's. */
AsRegime as_classify_regime(const AsCorrosionAlloy *alloy, const AsSample *water, double cpt_c);

#endif

#include "service/assess.h"

#include "service/cautions.h"
#include "service/rule_values.h"

#include <math.h>
#include <stdio.h>

const char *as_get_verdict_name(AsVerdict verdict) {
  static const char *const NAMES[] = {"resistant", "marginal", "attack", ""};
  return NAMES[verdict];
}

bool as_check_water_is_stated(const AsSample *sample, AsError *error) {
  const bool has_temperature = sample->stated_conditions & AS_CONDITION_BIT(AS_TEMPERATURE);
  const bool has_chloride = sample->stated_conditions & AS_CONDITION_BIT(AS_CHLORIDE);
  if (has_temperature && has_chloride) return true;
  return as_fail(error, AS_ERROR_INPUT,
                 "%s missing; a service verdict has no default water, so give the temperature and "
                 "the chloride, or a water preset",
                 has_temperature ? "chloride is"
                 : has_chloride  ? "temperature is"
                                 : "temperature and chloride are");
}

/* Why the rules do not apply to this kind of metal, or NULL. */
static const char *get_unsupported_metal_reason(const AsComposition *composition) {
  const double *w = composition->weight_pct;
  if (w[AS_CR] >= 10) return NULL;
  switch (as_get_base_element(composition)) {
  case AS_FE:
    return "a steel with under 10 % Cr is not passive: it rusts uniformly, and needs a corrosion "
           "allowance, a coating or an inhibitor";
  case AS_CU:
    return "a copper alloy is not passive: flow velocity, sulfide and ammonia limit it, rather "
           "than "
           "chloride and temperature";
  case AS_MG:
  case AS_ZN:
    return "this metal is not passive in chloride solutions, and corrodes freely";
  case AS_AL:
    return "an aluminium alloy rests at its pitting potential in aerated chloride solutions, so it "
           "has no safe temperature; pit growth decides its life";
  default:
    return "the service limits cover titanium and alloys that are passive through at least 10 % Cr";
  }
}

/* Leaves `out->reason` empty if the rules apply. */
static void check_domain(const AsServiceModel *model, const AsSample *sample, AsAssessment *out) {
  if (out->alloy.kind != AS_SERVICE_CHROMIUM_ALLOY) {
    const double min_ph =
        RULES.titanium_min_ph - (out->alloy.kind == AS_SERVICE_TITANIUM_PALLADIUM);
    if (sample->ph < min_ph)
      snprintf(out->reason, sizeof out->reason,
               "pH %.3g is below %g, where a reducing acid can attack titanium uniformly",
               sample->ph, min_ph);
    return;
  }
  const char *reason = get_unsupported_metal_reason(&sample->composition);
  AsDomainResult domain = {0};
  if (!reason) domain = as_corrosion_check_alloy(model->model, &sample->composition);
  if (domain.domain_status == AS_EDGE) out->cautions |= 1U << AS_CAUTION_DOMAIN_EDGE;
  if (domain.domain_status == AS_OUTSIDE) reason = domain.reason;
  if (reason) snprintf(out->reason, sizeof out->reason, "%s", reason);
}

bool as_assess_with_model(const AsServiceModel *model, const AsSample *sample, AsAssessment *out,
                          AsError *error) {
  out->verdict = AS_VERDICT_NONE;
  out->margin_c = out->max_temperature_c = out->max_chloride_ppm = out->ecorr_mv_sce = NAN;
  out->cautions = 0;
  out->reason[0] = '\0';
  if (!as_encode_service_alloy(model, sample, &out->alloy, error)) return false;
  check_domain(model, sample, out);
  if (out->reason[0]) return true;

  as_evaluate_margin(&out->alloy, sample, &out->mechanism);
  const double limit_c = as_find_limit_temperature_c(&out->alloy, sample);
  const double capped_limit_c = fmin(limit_c, RULES.max_temperature_c);
  out->margin_c = capped_limit_c - sample->temperature_c;
  /* Water is liquid from 0 °C, or from its stated temperature if that is lower. */
  if (capped_limit_c >= fmin(0, sample->temperature_c)) out->max_temperature_c = capped_limit_c;
  out->max_chloride_ppm = sample->temperature_c > RULES.max_temperature_c
                              ? 0
                              : as_find_limit_chloride_ppm(&out->alloy, sample);
  out->ecorr_mv_sce = as_estimate_corrosion_potential(sample);
  out->cautions |= as_find_cautions(sample, &out->alloy);
  const bool is_active =
      out->mechanism == AS_MECHANISM_UNIFORM &&
      as_corrosion_compute_response(&out->alloy.corrosion, sample).regime == AS_REGIME_ACTIVE;
  if (is_active || sample->temperature_c > limit_c + out->alloy.marginal_band_c)
    out->verdict = AS_VERDICT_ATTACK;
  else
    out->verdict = out->margin_c >= 0 ? AS_VERDICT_RESISTANT : AS_VERDICT_MARGINAL;
  return true;
}

bool as_assess(const AsPredictor *predictor, const AsSample *sample, AsAssessment *out,
               AsError *error) {
  AsServiceModel model;
  return as_service_model_init(&model, predictor, error) &&
         as_assess_with_model(&model, sample, out, error);
}

bool as_compute_service_margin(const AsServiceModel *model, const AsSample *sample,
                               double *margin_c, AsError *error) {
  AsServiceAlloy alloy;
  if (!as_encode_service_alloy(model, sample, &alloy, error)) return false;
  *margin_c = as_evaluate_margin(&alloy, sample, NULL);
  return true;
}

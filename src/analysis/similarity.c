#include "analysis/similarity.h"

#include "chem/empirical_rules.h"
#include "models/corrosion/thermal_history.h"

#include <math.h>

/* The tolerances are our choice. They admit the usual heats of 316L, and exclude 304L and 317L. */
static const double MAX_PREN_DIFFERENCE = 3, MAX_LOSS_DIFFERENCE_C = 3, MAX_PH_DIFFERENCE = 2;
static const double RELATIVE_ELEMENT_TOLERANCE = 0.2, MAX_CR_DIFFERENCE_PCT = 2;
static const double MAX_CHLORIDE_RATIO = 2.5, NEGLIGIBLE_CHLORIDE_M = 1e-4;
/* For each other anion, as a fraction of the chloride. The sulfate of seawater is 0.05. */
static const double MAX_ANION_DIFFERENCE = 0.1;

static double get_absolute_tolerance_pct(int element, AsAlloyClass alloy_class) {
  if (element == AS_S) return 0.03; /* excludes the free-machining grades */
  if (element == AS_N) return 0.045;
  /* A steel's residual Mn and Si are often unreported. */
  const bool is_residual = alloy_class == AS_CLASS_FE && (element == AS_MN || element == AS_SI);
  return is_residual ? 1.5 : 0.5;
}

static bool are_alloys_similar(const AsSample *a, const AsSample *b) {
  if (a->alloy_class != b->alloy_class) return false;
  if (fabs(a->composition.weight_pct[AS_CR] - b->composition.weight_pct[AS_CR]) >
      MAX_CR_DIFFERENCE_PCT)
    return false;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    const double a_pct = a->composition.weight_pct[element];
    const double b_pct = b->composition.weight_pct[element];
    if (fabs(a_pct - b_pct) > get_absolute_tolerance_pct(element, a->alloy_class) +
                                  RELATIVE_ELEMENT_TOLERANCE * fmax(a_pct, b_pct))
      return false;
  }
  return fabs(as_compute_pren_formula(&a->composition) -
              as_compute_pren_formula(&b->composition)) <= MAX_PREN_DIFFERENCE;
}

/* False if either value is NaN. */
static bool does_condition_differ(const AsSample *a, const AsSample *b, AsCondition condition) {
  const double difference = fabs(as_get_condition(a, condition) - as_get_condition(b, condition));
  const double chloride_m = fmin(a->chloride_m, b->chloride_m) + NEGLIGIBLE_CHLORIDE_M;
  if (condition == AS_CHLORIDE) return difference > (MAX_CHLORIDE_RATIO - 1) * chloride_m;
  if (condition == AS_PH) return difference > MAX_PH_DIFFERENCE;
  const bool is_anion = AS_CONDITIONS[condition].quantity == AS_QUANTITY_CHLORIDE;
  return is_anion && difference > MAX_ANION_DIFFERENCE * chloride_m;
}

bool as_are_samples_similar(const AsSample *a, const AsSample *b, AsConditionSet conditions) {
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    if ((conditions & AS_CONDITION_BIT(condition)) && does_condition_differ(a, b, condition))
      return false;
  return are_alloys_similar(a, b) &&
         fabs(as_compute_heat_treatment_loss_c(a) - as_compute_heat_treatment_loss_c(b)) <=
             MAX_LOSS_DIFFERENCE_C;
}

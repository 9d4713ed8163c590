/* The service verdict: whether an alloy resists localised corrosion in a water. */
#ifndef AS_SERVICE_ASSESS_H
#define AS_SERVICE_ASSESS_H

#include "service/margin.h"

/* In ascending order of severity; AS_VERDICT_NONE comes with a reason. */
typedef enum {
  AS_VERDICT_RESISTANT,
  AS_VERDICT_MARGINAL,
  AS_VERDICT_ATTACK,
  AS_VERDICT_NONE
} AsVerdict;

/* "resistant", "marginal", "attack" or "". */
const char *as_get_verdict_name(AsVerdict verdict);

/* The numbers are NaN without a verdict. */
typedef struct {
  AsVerdict verdict;
  AsMechanism mechanism;
  double margin_c;          /* the limit - temperature_c; it still ranks alloys if there is none */
  double max_temperature_c; /* the highest resistant temperature; NaN if it is below freezing */
  double max_chloride_ppm;  /* the highest resistant chloride level at this temperature */
  double ecorr_mv_sce;
  unsigned cautions; /* bit 1 << AsCaution; see service/cautions.h */
  char reason[AS_REASON_SIZE];
  AsServiceAlloy alloy;
} AsAssessment;

bool as_assess_with_model(const AsServiceModel *model, const AsSample *sample, AsAssessment *out,
                          AsError *error);

/* For one sample. For many, call as_service_model_init once. */
bool as_assess(const AsPredictor *predictor, const AsSample *sample, AsAssessment *out,
               AsError *error);

/* as_evaluate_margin for searches: continuous and unclamped, with no applicability-domain check. */
bool as_compute_service_margin(const AsServiceModel *model, const AsSample *sample,
                               double *margin_c, AsError *error);

/* Fails unless the sample states a temperature and a chloride level: there is no default water. */
bool as_check_water_is_stated(const AsSample *sample, AsError *error);

#endif

/* The operation `assess_rows`. */
#include "api/label_conflict.h"
#include "api/operations.h"
#include "api/provenance.h"
#include "api/rows.h"
#include "api/service.h"

typedef struct {
  AsServiceModel model;
  AsSampleDefaults defaults;
  AsAssessmentColumns assessments;
  AsServiceColumns conditions;
  AsStatedColumns stated;
} AssessJob;

static bool assess_row(AsRowRun *run, size_t row, void *context, AsError *error) {
  AssessJob *job = context;
  AsSample sample;
  AsAssessment assessment;
  if (!as_parse_run_sample(run, row, &job->defaults, &sample, error) ||
      !as_check_water_is_stated(&sample, error) ||
      !as_assess_with_model(&job->model, &sample, &assessment, run->call->error))
    return false;
  as_set_assessment(run->call, &job->assessments, row, &assessment);
  as_set_service_conditions(&job->conditions, row, &sample);
  as_set_stated_columns(&job->stated, row, &sample);
  as_note_label_conflict(run, row);
  return true;
}

bool as_run_assess_rows(AsCall *call) {
  AsRowRun run;
  AsPredictor predictor;
  AssessJob job;
  if (!as_start_row_run(call, AS_SAMPLE_SCOPE, &run) ||
      !as_get_service_model(call, &predictor, &job.model))
    return false;
  job.defaults = as_get_sample_defaults(&run, AS_INPUT_CONDITION_COUNT);
  if (!as_get_service_conditions(call, call->request, &job.defaults.sample)) return false;
  job.assessments = as_put_assessment_columns(call, run.columns, run.row_count);
  job.conditions = as_put_service_columns(call, run.columns, run.row_count);
  job.stated = as_put_stated_columns(&run, &job.defaults);
  as_put_provenance_columns(call, run.columns, &predictor, run.row_count);
  return as_process_rows(&run, assess_row, &job) && as_finish_row_run(&run);
}

/* The operations `predict_rows` and `featurize_rows`. */
#include "api/batch.h"
#include "api/evidence.h"
#include "api/label_conflict.h"
#include "api/operations.h"
#include "api/provenance.h"
#include "api/rows.h"

#include <stdio.h>
#include <string.h>

static bool featurize_row(AsRowRun *run, size_t row, void *columns, AsError *error) {
  AsParsedAlloy alloy;
  if (!as_parse_run_alloy(run, row, &alloy, error)) return false;
  as_set_features(columns, row, &alloy.composition);
  return true;
}

bool as_run_featurize_rows(AsCall *call) {
  AsRowRun run;
  if (!as_start_row_run(call, AS_ALLOY_SCOPE, &run)) return false;
  AsFeatureColumns columns = as_put_feature_columns(call, run.columns, run.row_count);
  return as_process_rows(&run, featurize_row, &columns) && as_finish_row_run(&run);
}

/* An earlier export reads back to the same numbers only with the same model and calibration. */
static void note_changed_provenance(AsRowRun *run, const char *header, const char *current) {
  const AsTable *table = run->table;
  size_t column = 0;
  while (column < table->column_count && strcmp(table->columns[column].header, header) != 0)
    column++;
  for (size_t row = 0; column < table->column_count && row < run->row_count; row++) {
    const AsLine *line = run->lines + row;
    const AsCell cell = as_get_cell(line->row, (ptrdiff_t)column);
    if (line->kind != AS_DATA_LINE || line->table != table || !cell.length ||
        strcmp(cell.text, current) == 0)
      continue;
    char note[AS_MESSAGE_SIZE];
    snprintf(note, sizeof note, "the table's %s is \"%.80s\", but this result uses \"%s\"", header,
             cell.text, current);
    as_add_run_note(run, row, note);
  }
}

static void note_provenance(AsRowRun *run, const AsPredictor *predictor) {
  char text[AS_PROVENANCE_SIZE];
  for (AsTarget target = 0; target < AS_TARGET_COUNT; target++)
    if (predictor->model[target])
      note_changed_provenance(run, AS_TARGETS[target].model_key,
                              as_format_model_provenance(text, predictor->model[target]));
  note_changed_provenance(run, "calibration", as_format_calibration_provenance(text, predictor));
}

typedef struct {
  AsSampleDefaults defaults;
  AsBatch batch;
  AsConditionColumns conditions;
  AsStatedColumns stated;
} PredictJob;

static bool add_row_to_batch(AsRowRun *run, size_t row, void *context, AsError *error) {
  PredictJob *job = context;
  AsSample *sample = as_batch_get_next_sample(&job->batch);
  if (!as_parse_run_sample(run, row, &job->defaults, sample, error)) return false;
  as_note_label_conflict(run, row);
  as_set_conditions(&job->conditions, row, sample);
  as_set_stated_columns(&job->stated, row, sample);
  return as_batch_add(run->call, &job->batch, row);
}

bool as_run_predict_rows(AsCall *call) {
  AsRowRun run;
  AsPredictor predictor;
  if (!as_start_row_run(call, AS_SAMPLE_SCOPE, &run) ||
      !as_get_predictor(call, call->request, &predictor))
    return false;
  PredictJob job = {.defaults = as_get_sample_defaults(&run, AS_CONDITION_COUNT)};
  if (predictor.calibration[AS_TARGET_PITTING])
    as_put_number(call, call->result, "lab_count",
                  (double)predictor.calibration[AS_TARGET_PITTING]->row_count);
  const size_t row_count = run.row_count;
  job.batch = as_put_batch(call, run.columns, &predictor, AS_FULL_PREDICTION, row_count);
  job.conditions = as_put_condition_columns(call, run.columns, row_count);
  job.stated = as_put_stated_columns(&run, &job.defaults);
  const AsEvidenceColumns evidence =
      as_put_evidence_columns(call, run.columns, &predictor, row_count);
  job.batch.evidence = &evidence;
  as_put_provenance_columns(call, run.columns, &predictor, row_count);
  if (!as_process_rows(&run, add_row_to_batch, &job)) return false;
  note_provenance(&run, &predictor);
  return as_batch_flush(call, &job.batch) && as_finish_row_run(&run);
}

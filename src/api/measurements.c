/* The operations that load, list and unload tables of measurements. */
#include "api/columns.h"
#include "api/operations.h"
#include "api/session.h"
#include "api/tables.h"
#include "model/calibration.h"
#include "models/corrosion/response.h"

#include <stdio.h>
#include <stdlib.h>

static void put_problem(AsCall *call, cJSON *problems, size_t row_number, const char *message) {
  cJSON *problem = as_put_object(call, problems, NULL);
  as_put_number(call, problem, "row", (double)row_number);
  as_put_string(call, problem, "message", message);
}

/* Returns why a calibration of `model` would not use the record, or NULL. `model` may be NULL. */
static const char *find_exclusion_reason(AsCall *call, const AsModel *model, const AsRecord *record,
                                         AsPrediction *prediction) {
  if (as_record_has_output(record, as_get_target_outputs(AS_TARGET_PHASE))) return NULL;
  const AsOutputSet outputs = as_get_target_outputs(AS_TARGET_PITTING);
  if (!as_record_has_output(record, outputs)) return "it has no measured value";
  if (!model ||
      !as_model_predict(model, &record->sample, 1, AS_FULL_PREDICTION, prediction, call->error))
    return NULL;
  const char *reason = "the model does not predict what it measures";
  AS_FOR_OUTPUTS(output, model->kind->outputs) {
    if (!as_is_observed(record->observations[output])) continue;
    if (prediction->outputs[output].domain_status != AS_OUTSIDE) return NULL;
    reason = as_get_domain_reason(prediction, output);
  }
  return reason;
}

/* A cell such as "Transpassive" says that the alloy did not pit below its water's ceiling. */
static void bound_transpassive_records(const AsRecords *records) {
  for (size_t i = 0; i < records->count; i++) {
    AsRecord *record = (AsRecord *)records->records[i];
    AsObservation *observation = record->observations + AS_OUTPUT_EPIT;
    if (as_is_lower_bound(*observation) && !as_is_observed(*observation))
      observation->lower = as_compute_ceiling_mv_sce(record->sample.ph);
  }
}

/* Lists the rows that a calibration would leave out, and enforces its size limit. */
static void check_lab_records(AsCall *call, const AsRecords *records, cJSON *out) {
  bound_transpassive_records(records);
  size_t measured_count = 0;
  for (size_t i = 0; i < records->count; i++)
    measured_count +=
        as_record_has_output(records->records[i], as_get_target_outputs(AS_TARGET_PITTING) |
                                                      as_get_target_outputs(AS_TARGET_PHASE));
  if (measured_count > AS_MAX_CALIBRATION_ROWS) {
    (void)as_fail(call->error, AS_ERROR_LIMIT,
                  "the table has %zu measurements; the limit for a calibration is %d",
                  measured_count, AS_MAX_CALIBRATION_ROWS);
    return;
  }
  const char *name =
      as_get_string(call, call->request, "pitting_model", as_get_target_name(AS_TARGET_PITTING));
  const AsModel *model = as_session_find(call->session, AS_REGISTRY_MODELS, name);
  if (model && model->kind->target != AS_TARGET_PITTING) model = NULL;
  cJSON *unused_rows = as_put_array(call, out, "unused_rows");
  for (size_t i = 0; i < records->count && !as_call_has_failed(call); i++) {
    AsPrediction prediction;
    const char *reason = find_exclusion_reason(call, model, records->records[i], &prediction);
    if (reason)
      put_problem(call, unused_rows, as_get_record_row_number(records->records[i]), reason);
  }
}

static bool read_records(AsCall *call, AsRecords *records) {
  enum { MAX_LISTED_PROBLEMS = 1000 };
  AsArena scratch = {0}; /* the records copy what they keep */
  const AsRows rows = as_get_rows(call, &scratch);
  const AsTableOptions options = as_get_table_options(call);
  const bool skips_bad_rows = as_get_bool(call, call->request, "skip_bad_rows", false),
             is_lab = as_get_bool(call, call->request, "is_lab", false);
  AsRowProblems skipped = {0};
  const bool is_read =
      !as_call_has_failed(call) &&
      as_records_read(records, rows, &options, skips_bad_rows ? &skipped : NULL, call->error);
  as_arena_free(&scratch);
  if (!is_read) return false;
  cJSON *problems = as_put_array(call, call->result, "problems");
  for (size_t i = 0; i < skipped.count && i < MAX_LISTED_PROBLEMS; i++)
    put_problem(call, problems, skipped.items[i].row_number, skipped.items[i].message);
  as_put_number(call, call->result, "skipped", (double)skipped.count);
  as_put_line_counts(call, call->result, &records->scanner);
  as_put_title_notes(call, call->result, &records->scanner);
  cJSON *unread_rows = as_put_array(call, call->result, "non_data_rows");
  for (size_t i = 0; i < records->non_data_rows.count && i < MAX_LISTED_PROBLEMS; i++)
    put_problem(call, unread_rows, records->non_data_rows.items[i].row_number,
                records->non_data_rows.items[i].message);
  if (is_lab) check_lab_records(call, records, call->result);
  return !as_call_has_failed(call);
}

bool as_run_load_measurements(AsCall *call) {
  const char *name = as_get_name(call);
  AsRecords *records = calloc(1, sizeof *records);
  if (!records) return as_fail_memory(call->error);
  if (!read_records(call, records)) {
    as_records_delete(records);
    return false;
  }
  const AsDataset data = as_records_get_dataset(records);
  cJSON *out = call->result;
  as_put_string(call, out, "name", name);
  as_put_number(call, out, "rows", (double)data.count);
  for (AsTarget target = 0; target < AS_TARGET_COUNT; target++) {
    char key[AS_COLUMN_NAME_SIZE];
    if (!AS_TARGETS[target].data_file) continue;
    snprintf(key, sizeof key, "%s_rows", as_get_target_name(target));
    as_put_number(call, out, key,
                  (double)as_count_observed_rows(data, as_get_target_outputs(target)));
  }
  cJSON *headers = as_put_array(call, out, "headers");
  for (size_t i = 0; i < records->table.column_count; i++)
    as_put_string(call, headers, NULL, records->table.columns[i].header);
  return as_session_store(call, AS_REGISTRY_MEASUREMENTS, name, records);
}

bool as_run_unload_measurements(AsCall *call) {
  const char *name = as_get_name(call);
  if (!as_call_has_failed(call)) as_session_remove(call->session, AS_REGISTRY_MEASUREMENTS, name);
  return true;
}

static void put_cells(AsCall *call, cJSON *out, const char *key, const AsRecords *records,
                      AsRole role) {
  const char **cells = as_put_string_slots(call, out, key, records->count);
  for (size_t i = 0; cells && i < records->count; i++)
    cells[i] = as_get_record_cell(records->records[i], records->table.column_by_role[role]);
}

bool as_run_list_measurements(AsCall *call) {
  const AsRecords *records = as_session_get_records(call, as_get_name(call));
  if (!records) return false;
  const AsDataset data = as_records_get_dataset(records);
  cJSON *out = as_put_object(call, call->result, "columns");
  as_put_record_columns(call, out, "id", data);
  put_cells(call, out, "name", records, AS_ROLE_ALLOY);
  put_cells(call, out, "source", records, AS_ROLE_SOURCE);
  put_cells(call, out, "citation", records, AS_ROLE_CITATION);
  put_cells(call, out, "doi", records, AS_ROLE_DOI);
  if (!as_get_bool(call, call->request, "descriptors", false)) return true;
  const AsFeatureColumns features = as_put_feature_columns(call, out, data.count);
  for (size_t i = 0; i < data.count && !as_call_has_failed(call); i++)
    as_set_features(&features, i, &data.records[i]->sample.composition);
  return true;
}

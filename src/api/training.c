/* The operations `train` and `search`. */
#include "api/training.h"

#include "api/models.h"
#include "api/operations.h"
#include "api/session.h"
#include "base/ascii.h"
#include "base/json.h"
#include "models/baselines/grid_search.h"
#include "models/registry.h"
#include "models/regression/regression.h"

#include <stdio.h>
#include <string.h>

enum { MAX_EPOCH_COUNT = 10000000 };

static void add_table(AsCall *call, AsTrainingJob *job, const char *key, const cJSON *item) {
  const char *name = as_get_string(call, item, NULL, "");
  const AsRecords *records = as_session_get_records(call, name);
  if (!records) return;
  for (size_t i = 0; i < job->table_count; i++) /* its rows would be both trained on and held out */
    if (job->tables[i] == records)
      as_call_set_input_error(call, key, "%s: %.120s is given twice; expected distinct tables", key,
                              name);
  job->table_names[job->table_count] = name;
  job->tables[job->table_count++] = records;
  job->data.count += records->count;
}

/* The value of `key` is a table name or an array of table names. */
static void add_tables(AsCall *call, AsTrainingJob *job, const char *key) {
  const cJSON *value = as_json_get_item(call->request, key), *item;
  const size_t remaining_capacity = AS_MAX_TRAINING_TABLES - job->table_count;
  if (cJSON_IsString(value) && remaining_capacity > 0) {
    add_table(call, job, key, value);
    return;
  }
  const cJSON *array = as_get_array(call, call->request, key, remaining_capacity);
  cJSON_ArrayForEach(item, array) add_table(call, job, key, item);
}

bool as_get_training_job(AsCall *call, AsTrainingJob *job) {
  const cJSON *request = call->request;
  *job = (AsTrainingJob){.options.progress = call->progress};
  job->options.seed = as_get_count(call, request, "seed", 0, UINT32_MAX, 1);
  job->options.epoch_count = as_get_count(call, request, "epochs", 1, MAX_EPOCH_COUNT, 0);
  job->options.settings = as_get_object(call, request, "settings");
  as_require_key(call, request, "measurements");
  add_tables(call, job, "measurements");
  const size_t scored_count = job->data.count;
  add_tables(call, job, "training_only");
  job->training_only_count = job->data.count - scored_count;
  const AsRecord **records = AS_NEW(call->arena, const AsRecord *, job->data.count);
  if (as_call_has_failed(call)) return false;
  job->data.records = records;
  for (size_t table_index = 0; table_index < job->table_count; table_index++)
    for (size_t i = 0; i < job->tables[table_index]->count; i++)
      *records++ = job->tables[table_index]->records[i];
  return true;
}

/* Matches `header` case-insensitively. Returns NULL, and fails the call on `key`, if it is absent.
 */
static const AsColumn *find_column(AsCall *call, const AsTrainingJob *job, size_t table_index,
                                   const char *key, const char *header) {
  const AsTable *table = &job->tables[table_index]->table;
  char unused_headers[AS_MESSAGE_SIZE / 2] = "";
  for (const AsColumn *column = table->columns; column < table->columns + table->column_count;
       column++) {
    if (*header && as_equals_ignore_case(header, strlen(header), column->header)) return column;
    const size_t length = strlen(unused_headers);
    if (column->role == AS_ROLE_NONE && length + strlen(column->header) + 3 < sizeof unused_headers)
      snprintf(unused_headers + length, sizeof unused_headers - length, "%s%s", length ? ", " : "",
               column->header);
  }
  as_call_set_input_error(
      call, key, "%.60s has no column \"%.60s\" for %s; its unused columns are: %s",
      job->table_names[table_index], header, key, *unused_headers ? unused_headers : "none");
  return NULL;
}

/* Whether the column is parsed into AsSample: the alloy, a condition or a text field. */
static bool is_sample_input(const AsColumn *column) {
  return column->role == AS_ROLE_ALLOY || column->role == AS_ROLE_ELEMENT ||
         (column->role >= AS_ROLE_TEXT && column->role < AS_ROLE_CONDITION + AS_CONDITION_COUNT);
}

bool as_observe_target_column(AsCall *call, AsTrainingJob *job, const char *header) {
  for (size_t table_index = 0; table_index < job->table_count; table_index++) {
    const AsColumn *column = find_column(call, job, table_index, "target", header);
    if (!column) return false;
    if (is_sample_input(column))
      return as_call_set_input_error(call, "target",
                                     "target \"%.60s\" is read as an input of the model; rename "
                                     "the column, or ignore it (--column \"%.60s=ignore\")",
                                     header, header);
  }
  return as_observe_property(call->arena, job->data, header, &job->data, call->error);
}

static void get_feature_columns(AsCall *call, AsTrainingJob *job) {
  const cJSON *array = as_get_array(call, call->request, "features", AS_MAX_FEATURE_COLUMNS), *item;
  const char **names = AS_NEW(call->arena, const char *, AS_MAX_FEATURE_COLUMNS);
  size_t feature_count = 0;
  cJSON_ArrayForEach(item, array) {
    const char *name = as_get_string(call, item, NULL, "");
    const AsColumn *column = NULL;
    for (size_t table_index = 0; table_index < job->table_count && !as_call_has_failed(call);
         table_index++)
      column = find_column(call, job, table_index, "features", name);
    if (!column || as_call_has_failed(call)) return;
    if (strlen(name) > AS_MAX_PROPERTY_NAME_BYTES ||
        as_equals_ignore_case(name, strlen(name), job->options.target_column))
      as_call_set_input_error(
          call, "features",
          "feature \"%.60s\" is the target, or has over %d bytes; expected another column", name,
          AS_MAX_PROPERTY_NAME_BYTES);
    bool is_redundant = is_sample_input(column);
    for (size_t i = 0; i < feature_count; i++)
      is_redundant |= as_equals_ignore_case(name, strlen(name), names[i]);
    if (!is_redundant) names[feature_count++] = name;
  }
  job->options.feature_columns = names;
  job->options.feature_column_count = feature_count;
}

bool as_get_regression_options(AsCall *call, const AsModelKind *kind, AsTrainingJob *job) {
  const char *target = job->options.target_column =
      as_get_string(call, call->request, "target", NULL);
  if (as_call_has_failed(call)) return false;
  if (kind->target != AS_TARGET_PROPERTY)
    return (!target && !as_has_key(call->request, "features")) ||
           as_call_set_input_error(
               call, target ? "target" : "features",
               "kind is %s; only the kind regression takes a target and features", kind->name);
  if (!target || strlen(target) > AS_MAX_PROPERTY_NAME_BYTES)
    return as_call_set_input_error(call, "target",
                                   "target is missing or too long; expected the header of the "
                                   "column to predict, in at most %d bytes",
                                   AS_MAX_PROPERTY_NAME_BYTES);
  if (!as_observe_target_column(call, job, target)) return false;
  get_feature_columns(call, job);
  return !as_call_has_failed(call);
}

const AsModelKind *as_get_model_kind(AsCall *call) {
  as_require_key(call, call->request, "kind");
  const char *name = as_get_string(call, call->request, "kind", "");
  return as_call_has_failed(call) ? NULL : as_find_model_kind(name, call->error);
}

bool as_run_train(AsCall *call) {
  AsTrainingJob job;
  const AsModelKind *kind = as_get_model_kind(call);
  const char *model_name = as_get_string(call, call->request, "name", "trained");
  const char *validation_name = as_get_string(call, call->request, "validation", NULL);
  const AsRecords *validation_records =
      validation_name ? as_session_get_records(call, validation_name) : NULL;
  if (!as_get_training_job(call, &job) || !as_get_regression_options(call, kind, &job))
    return false;
  AsTrainingOptions *options = &job.options;
  if (validation_records) options->validation = as_records_get_dataset(validation_records);
  if (options->target_column &&
      !as_observe_property(call->arena, options->validation, options->target_column,
                           &options->validation, call->error))
    return false;
  AsModel *model = as_model_train(kind, job.data, &job.options, call->error);
  if (!model) return false;
  as_put_model_info(call, call->result, model_name, model);
  return as_session_store(call, AS_REGISTRY_MODELS, model_name, model);
}

bool as_run_search(AsCall *call) {
  AsTrainingJob job;
  cJSON *trials =
      as_get_training_job(call, &job) ? as_imc_search(job.data, &job.options, call->error) : NULL;
  return trials && as_put_item(call, call->result, "trials", trials);
}

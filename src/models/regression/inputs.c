#include "models/regression/inputs.h"

#include "base/json.h"
#include "math/scalar.h"
#include "models/regression/cells.h"

#include <string.h>

enum { MAX_WORD_COUNT = 48, MIN_WORD_ROW_COUNT = 2 }; /* per text */
static const float MAX_AMOUNT_SCALE = 20;
static const double MAX_STANDARD_SCORE = 6;

bool as_get_variable_value(const AsVariable *variable, const AsSample *sample, double *value) {
  if (variable->condition == AS_CONDITION_COUNT)
    return as_parse_sample_number(sample, as_find_sample_cell(sample, variable->name), value);
  *value = as_get_condition(sample, variable->condition);
  return true;
}

/* A concentration enters as its logarithm. */
static double transform_value(const AsVariable *variable, double value) {
  const double offset =
      variable->condition < AS_CONDITION_COUNT ? AS_CONDITIONS[variable->condition].log_offset : 0;
  return offset > 0 ? log(fabs(value) + offset) : value;
}

static const char *get_text(const AsTextInput *text, const AsSample *sample) {
  return text->field < AS_TEXT_COUNT ? sample->text[text->field]
                                     : as_find_sample_cell(sample, text->name);
}

/* Adds an entry to the header's `variables`, unless the variable is constant. */
static bool fit_variable(AsModel *model, AsDataset data, AsVariable variable, AsError *error) {
  double count = 0, squared_deviations = 0;
  variable.min = INFINITY;
  variable.max = -INFINITY;
  for (size_t row = 0; row < data.count; row++) {
    const AsSample *sample = &data.records[row]->sample;
    double value;
    if (!as_get_variable_value(&variable, sample, &value))
      return as_fail(error, AS_ERROR_INPUT,
                     "feature %.80s is \"%.40s\" in one row; expected a number, as in most rows",
                     variable.name, as_find_sample_cell(sample, variable.name));
    if (isnan(value)) continue;
    variable.min = fmin(variable.min, value);
    variable.max = fmax(variable.max, value);
    const double transformed = transform_value(&variable, value);
    const double deviation = transformed - variable.mean;
    variable.mean += deviation / ++count;
    squared_deviations += deviation * (transformed - variable.mean);
  }
  if (!(squared_deviations > 0)) return true;
  cJSON *entry =
      as_json_add(as_json_get_item(model->header, "variables"), NULL, cJSON_CreateObject());
  return (cJSON_AddStringToObject(entry, "name", variable.name) &&
          cJSON_AddBoolToObject(entry, "is_column", variable.condition == AS_CONDITION_COUNT) &&
          cJSON_AddBoolToObject(entry, "may_be_missing", count < (double)data.count) &&
          cJSON_AddNumberToObject(entry, "mean", variable.mean) &&
          cJSON_AddNumberToObject(entry, "stddev", sqrt(squared_deviations / count)) &&
          cJSON_AddNumberToObject(entry, "min", variable.min) &&
          cJSON_AddNumberToObject(entry, "max", variable.max)) ||
         as_fail_memory(error);
}

/* Keeps the frequent words that occur in some rows but not in all. Returns them as a list. */
static const char *select_words(AsArena *arena, const char *const *texts, size_t row_count) {
  AsVocabulary candidates;
  if (!as_vocabulary_fit(&candidates, arena, texts, row_count, MAX_WORD_COUNT + 1)) return NULL;
  size_t row_counts[MAX_WORD_COUNT + 1] = {0}, last_rows[MAX_WORD_COUNT + 1] = {0};
  for (size_t row = 1; row <= row_count; row++)
    for (AsWord word = {0}; as_next_word(texts[row - 1], &word);) {
      const uint32_t token = as_vocabulary_find(&candidates, word.text);
      row_counts[token] += last_rows[token] != row;
      last_rows[token] = row;
    }
  char *list = AS_NEW(arena, char, strlen(candidates.list) + 1), *end = list;
  for (size_t token = 1; list && token < candidates.count; token++) {
    if (row_counts[token] < MIN_WORD_ROW_COUNT || row_counts[token] == row_count) continue;
    for (const char *letter = candidates.words[token - 1]; *letter; letter++) *end++ = *letter;
    *end++ = ' ';
  }
  return list;
}

/* Adds an entry to the header's `texts`, unless no word is informative. */
static bool fit_text(AsModel *model, AsDataset data, AsTextInput text, AsError *error) {
  AsArena scratch = {0};
  const char **texts = AS_NEW(&scratch, const char *, data.count);
  for (size_t row = 0; texts && row < data.count; row++)
    texts[row] = get_text(&text, &data.records[row]->sample);
  const char *words = texts ? select_words(&scratch, texts, data.count) : NULL;
  bool succeeded = words;
  if (words && *words) {
    cJSON *entry =
        as_json_add(as_json_get_item(model->header, "texts"), NULL, cJSON_CreateObject());
    succeeded = cJSON_AddStringToObject(entry, "name", text.name) &&
                cJSON_AddBoolToObject(entry, "is_column", text.field == AS_TEXT_COUNT) &&
                cJSON_AddStringToObject(entry, "vocabulary", words);
  }
  as_arena_free(&scratch);
  return succeeded || as_fail_memory(error);
}

/* A column is numeric if most of its filled cells are numbers. */
static bool fit_column(AsModel *model, AsDataset data, const char *column, AsError *error) {
  size_t number_count = 0, text_count = 0;
  for (size_t row = 0; row < data.count; row++) {
    const AsSample *sample = &data.records[row]->sample;
    const char *cell = as_find_sample_cell(sample, column);
    double value;
    if (*cell) ++*(as_parse_sample_number(sample, cell, &value) ? &number_count : &text_count);
  }
  if (number_count > text_count)
    return fit_variable(model, data, (AsVariable){column, .condition = AS_CONDITION_COUNT}, error);
  return fit_text(model, data, (AsTextInput){column, .field = AS_TEXT_COUNT}, error);
}

bool as_regression_inputs_fit(AsModel *model, AsDataset data, const AsTrainingOptions *training,
                              AsError *error) {
  const AsSample **samples = AS_NEW(&model->arena, const AsSample *, data.count);
  if (!samples || !cJSON_AddArrayToObject(model->header, "variables") ||
      !cJSON_AddArrayToObject(model->header, "texts"))
    return as_fail_memory(error);
  for (size_t row = 0; row < data.count; row++) samples[row] = &data.records[row]->sample;
  AsPhaseFeatures features;
  bool succeeded =
      as_phase_features_fit(&features, model, samples, data.count, MAX_AMOUNT_SCALE, error);
  for (AsCondition i = 0; succeeded && i < AS_CONDITION_COUNT; i++)
    succeeded =
        fit_variable(model, data, (AsVariable){as_get_condition_name(i), .condition = i}, error);
  for (AsTextField i = 0; succeeded && i < AS_TEXT_COUNT; i++)
    succeeded = fit_text(model, data, (AsTextInput){as_get_text_field_name(i), .field = i}, error);
  for (size_t i = 0; succeeded && i < training->feature_column_count; i++)
    succeeded = fit_column(model, data, training->feature_columns[i], error);
  return succeeded;
}

static bool is_column(const cJSON *entry) {
  return cJSON_IsTrue(as_json_get_item(entry, "is_column"));
}

static bool open_variable(const cJSON *entry, AsVariable *out, AsError *error) {
  *out = (AsVariable){as_json_get_string(entry, "name"),
                      AS_CONDITION_COUNT,
                      as_json_get_number(entry, "mean"),
                      as_json_get_number(entry, "stddev"),
                      as_json_get_number(entry, "min"),
                      as_json_get_number(entry, "max"),
                      cJSON_IsTrue(as_json_get_item(entry, "may_be_missing"))};
  if (!out->name || !(out->stddev > 0 && out->min < out->max) || !isfinite(out->mean))
    return as_fail_model_file(error, "a variable lacks its name, mean, stddev or range");
  for (AsCondition i = 0; !is_column(entry) && i < AS_CONDITION_COUNT; i++)
    if (strcmp(out->name, as_get_condition_name(i)) == 0) out->condition = i;
  return is_column(entry) || out->condition < AS_CONDITION_COUNT ||
         as_fail_model_file(error, "it names the unknown condition \"%.40s\"", out->name);
}

static bool open_text(AsModel *model, const cJSON *entry, AsTextInput *out, AsError *error) {
  *out = (AsTextInput){as_json_get_string(entry, "name"), .field = AS_TEXT_COUNT};
  const char *words = as_json_get_string(entry, "vocabulary");
  if (!out->name || !words || strlen(words) > (size_t)MAX_WORD_COUNT * AS_WORD_SIZE)
    return as_fail_model_file(error, "a text lacks its name, or a vocabulary of at most %d words",
                              MAX_WORD_COUNT);
  for (AsTextField i = 0; !is_column(entry) && i < AS_TEXT_COUNT; i++)
    if (strcmp(out->name, as_get_text_field_name(i)) == 0) out->field = i;
  return as_vocabulary_open(&out->vocabulary, &model->arena, words) || as_fail_memory(error);
}

static AsTensorAxis make_input_axis(AsArena *arena, const AsRegressionInputs *inputs) {
  AsTensorAxis axis = {.name = "network_input"};
  for (size_t i = 0; i < inputs->features.axis.size; i++)
    as_axis_append(&axis, arena, "%s", inputs->features.axis.labels[i]);
  for (size_t i = 0; i < inputs->variable_count; i++) {
    as_axis_append(&axis, arena, "value:%s", inputs->variables[i].name);
    as_axis_append(&axis, arena, "missing:%s", inputs->variables[i].name);
  }
  for (const AsTextInput *text = inputs->texts; text < inputs->texts + inputs->text_count; text++)
    for (size_t token = 1; token < text->vocabulary.count; token++)
      as_axis_append(&axis, arena, "word:%s:%s", text->name, text->vocabulary.words[token - 1]);
  return axis;
}

bool as_regression_inputs_open(AsRegressionInputs *inputs, AsModel *model, AsError *error) {
  const cJSON *variables = as_json_get_item(model->header, "variables"), *entry;
  const cJSON *texts = as_json_get_item(model->header, "texts");
  if (cJSON_GetArraySize(variables) > AS_MAX_REGRESSION_VARIABLES ||
      cJSON_GetArraySize(texts) > AS_MAX_REGRESSION_TEXTS)
    return as_fail_model_file(error, "it has more than %d feature columns", AS_MAX_FEATURE_COLUMNS);
  inputs->variable_count = inputs->text_count = 0;
  cJSON_ArrayForEach(entry, variables) {
    if (!open_variable(entry, inputs->variables + inputs->variable_count++, error)) return false;
  }
  cJSON_ArrayForEach(entry, texts) {
    if (!open_text(model, entry, inputs->texts + inputs->text_count++, error)) return false;
  }
  if (!as_phase_features_open(&inputs->features, model, error)) return false;
  inputs->axis = make_input_axis(&model->arena, inputs);
  return !model->arena.failed || as_fail_memory(error);
}

void as_compute_context_inputs(const AsRegressionInputs *inputs, const AsSample *sample,
                               float *context) {
  memset(context, 0, (inputs->axis.size - AS_PHASE_INPUT_COUNT) * sizeof *context);
  for (size_t i = 0; i < inputs->variable_count; i++, context += 2) {
    const AsVariable *variable = inputs->variables + i;
    double value;
    if (as_get_variable_value(variable, sample, &value) && !isnan(value))
      context[0] =
          (float)as_clamp((transform_value(variable, value) - variable->mean) / variable->stddev,
                          -MAX_STANDARD_SCORE, MAX_STANDARD_SCORE);
    else
      context[1] = variable->may_be_missing;
  }
  for (const AsTextInput *text = inputs->texts; text < inputs->texts + inputs->text_count; text++) {
    const char *words = get_text(text, sample);
    for (AsWord word = {0}; as_next_word(words, &word);) {
      const uint32_t token = as_vocabulary_find(&text->vocabulary, word.text);
      if (token != AS_UNKNOWN_WORD) context[token - 1] = 1;
    }
    context += text->vocabulary.count - 1;
  }
}

void as_compute_regression_inputs(const AsRegressionInputs *inputs, const AsSample *sample,
                                  float *out) {
  const AsProcessing processing = as_parse_processing(sample);
  as_compute_phase_inputs(&inputs->features, &sample->composition, &processing, out);
  as_compute_context_inputs(inputs, sample, out + AS_PHASE_INPUT_COUNT);
}

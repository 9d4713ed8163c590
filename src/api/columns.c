#include "api/columns.h"

#include "api/predictor.h"
#include "api/samples.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

AsOutputSet as_get_result_outputs(const AsModelKind *kind) {
  AsOutputSet outputs = kind->outputs;
  for (AsOutput output = 0; output < AS_LEARNED_OUTPUT_COUNT; output++) {
    const AsOutputInfo *info = as_get_output_info(output);
    if (info->target == kind->target && info->kind == AS_PROBABILITY_OUTPUT)
      outputs |= AS_OUTPUT_BIT(output);
  }
  return outputs;
}

static void put_parts(AsCall *call, cJSON *out, AsOutput output, const char *property_name,
                      AsUnit unit, AsDetail detail, size_t row_count,
                      double *parts[AS_PART_COUNT]) {
  const bool has_interval =
      detail == AS_FULL_PREDICTION && as_get_output_info(output)->kind == AS_REGRESSION_OUTPUT;
  char name[AS_COLUMN_NAME_SIZE];
  for (AsEstimatePart part = 0; part < (has_interval ? AS_PART_COUNT : 1); part++)
    parts[part] =
        as_put_numbers(call, out,
                       property_name ? as_format_property_column(name, property_name, part)
                                     : as_format_output_column(name, output, part, unit),
                       row_count);
}

static const char **put_prefixed_strings(AsCall *call, cJSON *out, const char *prefix,
                                         const char *suffix, size_t row_count) {
  char name[AS_COLUMN_NAME_SIZE];
  snprintf(name, sizeof name, "%s_%s", prefix, suffix);
  return as_put_string_slots(call, out, name, row_count);
}

AsPredictionColumns as_put_prediction_columns(AsCall *call, cJSON *out, const AsModelKind *kind,
                                              const char *property_name, AsUnit unit,
                                              AsDetail detail, size_t row_count) {
  AsPredictionColumns columns = {.outputs = as_get_result_outputs(kind), .unit = unit};
  if (kind->has_regime)
    columns.regime = as_put_string_slots(call, out, "corrosion_regime", row_count);
  AS_FOR_OUTPUTS(output, columns.outputs) {
    AsOutputColumns *group = columns.by_output + output;
    put_parts(call, out, output, property_name, AS_UNIT_MV_SCE, detail, row_count, group->parts);
    if (unit != AS_UNIT_MV_SCE && as_get_output_info(output)->quantity == AS_QUANTITY_POTENTIAL)
      put_parts(call, out, output, property_name, unit, detail, row_count, group->converted_parts);
  }
  AS_FOR_OUTPUTS(output, columns.outputs) {
    AsOutputColumns *group = columns.by_output + output;
    const char *prefix = as_get_output_column_prefix(output);
    if (!prefix || detail == AS_VALUE_ONLY) continue;
    group->domain_status = put_prefixed_strings(call, out, prefix, "coverage", row_count);
    group->reason = put_prefixed_strings(call, out, prefix, "reason", row_count);
  }
  return columns;
}

void as_set_prediction(AsCall *call, const AsPredictionColumns *columns, size_t row,
                       const AsPrediction *prediction) {
  if (columns->regime && prediction->regime)
    columns->regime[row] = as_get_regime_name(prediction->regime);
  AS_FOR_OUTPUTS(output, columns->outputs) {
    const AsOutputColumns *group = columns->by_output + output;
    const AsEstimate *estimate = prediction->outputs + output;
    for (AsEstimatePart part = 0; part < AS_PART_COUNT && group->parts[part]; part++) {
      const double value = group->parts[part][row] = as_get_estimate_part(estimate, part);
      if (group->converted_parts[part])
        group->converted_parts[part][row] = as_convert_to_unit(columns->unit, value);
    }
    if (!group->domain_status) continue;
    group->domain_status[row] = as_get_domain_status_name(estimate->domain_status);
    const char *reason = as_get_domain_reason(prediction, output);
    if (*reason) group->reason[row] = as_arena_copy_string(call->arena, reason, strlen(reason));
  }
}

AsConditionColumns as_put_condition_columns(AsCall *call, cJSON *out, size_t row_count) {
  AsConditionColumns columns;
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    columns.values[condition] =
        as_put_numbers(call, out, as_get_condition_name(condition), row_count);
  return columns;
}

void as_set_conditions(const AsConditionColumns *columns, size_t row, const AsSample *sample) {
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    columns->values[condition][row] = as_get_condition(sample, condition);
}

AsFeatureColumns as_put_feature_columns(AsCall *call, cJSON *out, size_t row_count) {
  AsFeatureColumns columns;
  for (AsDescriptor i = 0; i < AS_DESCRIPTOR_COUNT; i++)
    columns.descriptors[i] = as_put_numbers(call, out, as_get_descriptor_name(i), row_count);
  columns.pren = as_put_numbers(call, out, "pren", row_count);
  columns.density_g_cm3 = as_put_numbers(call, out, "density_g_cm3", row_count);
  for (AsRule rule = 0; rule < AS_RULE_COUNT; rule++)
    columns.verdicts[rule] =
        as_put_string_slots(call, out, as_get_rule_info(rule)->name, row_count);
  return columns;
}

void as_set_features(const AsFeatureColumns *columns, size_t row,
                     const AsComposition *composition) {
  double values[AS_DESCRIPTOR_COUNT];
  as_compute_descriptors(composition, values);
  for (AsDescriptor i = 0; i < AS_DESCRIPTOR_COUNT; i++) columns->descriptors[i][row] = values[i];
  columns->pren[row] = as_compute_pren(composition);
  columns->density_g_cm3[row] = as_compute_density_g_cm3(composition);
  for (AsRule rule = 0; rule < AS_RULE_COUNT; rule++)
    columns->verdicts[rule][row] = as_evaluate_rule(rule, composition, values);
}

AsLabel as_get_text_field_label(AsTextField field) {
  static const char *const LABELS[AS_TEXT_COUNT] = {
      "Test method", "Scan rate", "Heat treatment", "Comments", "Microstructure", "Solution"};
  return (AsLabel){as_get_text_field_name(field), LABELS[field], "", ""};
}

static AsBasis get_record_basis(const AsRecord *record) {
  AsBasis basis = record->sample.alloy_class == AS_CLASS_HEA ? AS_BY_ATOMS : AS_BY_WEIGHT;
  for (AsOutput output = AS_LEARNED_OUTPUT_COUNT - 1; output >= 0; output--)
    if (as_is_observed(record->observations[output]))
      basis = AS_TARGETS[as_get_output_info(output)->target].basis;
  return basis;
}

const char *as_format_record_alloy(AsCall *call, const AsRecord *record) {
  return as_format_alloy(call, &record->sample.composition, get_record_basis(record));
}

const char *as_format_record_label(AsCall *call, const AsRecord *record) {
  const AsComposition *composition = &record->sample.composition;
  const AsBasis basis = get_record_basis(record);
  uint8_t order[AS_ELEMENT_COUNT];
  as_sort_elements_by_amount(composition, basis, order);
  char text[AS_COMPOSITION_TEXT_SIZE], amount[AS_NUMBER_SIZE];
  size_t length = 0;
  for (size_t i = 0; i < composition->count; i++) {
    as_format_number(amount, as_get_element_pct(composition, order[i], basis), 3);
    /* A no-break space keeps each symbol on one line with its amount. */
    length += (size_t)snprintf(text + length, sizeof text - length, "%s%s\u00a0%s", i ? ", " : "",
                               as_get_element_symbol(order[i]), amount);
  }
  length += (size_t)snprintf(text + length, sizeof text - length, " %s",
                             basis == AS_BY_ATOMS ? "at%" : "wt%");
  return as_arena_copy_string(call->arena, text, length);
}

static const char *format_element_list(AsCall *call, const AsComposition *composition) {
  char text[3 * AS_ELEMENT_COUNT + 1];
  size_t length = 0;
  for (size_t i = 0; i < composition->count; i++)
    length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", i ? " " : "",
                               as_get_element_symbol(composition->present[i]));
  return as_arena_copy_string(call->arena, text, length);
}

static void put_display_labels(AsCall *call, cJSON *out, AsDataset data) {
  const char **labels = as_put_string_slots(call, out, "alloy_label", data.count);
  const char **elements = as_put_string_slots(call, out, "elements", data.count);
  for (size_t i = 0; i < data.count && !as_call_has_failed(call); i++) {
    labels[i] = as_format_record_label(call, data.records[i]);
    elements[i] = format_element_list(call, &data.records[i]->sample.composition);
  }
}

/* Packs the texts at once, so that the reply does not hold each of them twice. */
static void put_alloys(AsCall *call, cJSON *out, AsDataset data) {
  AsArena scratch = {0};
  AsCall scratch_call = *call;
  scratch_call.arena = &scratch;
  const char **alloys = AS_NEW(&scratch, const char *, data.count);
  for (size_t i = 0; i < data.count && !scratch.failed; i++)
    alloys[i] = as_format_record_alloy(&scratch_call, data.records[i]);
  if (!scratch.failed) as_put_strings(call, out, "alloy", alloys, data.count);
  call->arena->failed |= scratch.failed;
  as_arena_free(&scratch);
}

static void put_samples(AsCall *call, cJSON *out, const char *id_key, AsDataset data) {
  const char **ids = as_put_string_slots(call, out, id_key, data.count);
  put_alloys(call, out, data);
  const char **classes = as_put_string_slots(call, out, "material_class", data.count);
  double *element_counts = as_put_numbers(call, out, "element_count", data.count);
  const AsConditionColumns conditions = as_put_condition_columns(call, out, data.count);
  for (size_t i = 0; i < data.count && !as_call_has_failed(call); i++) {
    const AsRecord *record = data.records[i];
    ids[i] = record->id;
    classes[i] = as_get_alloy_class_name(record->sample.alloy_class);
    element_counts[i] = record->sample.composition.count;
    as_set_conditions(&conditions, i, &record->sample);
  }
  const char **texts = AS_NEW(call->arena, const char *, data.count);
  for (AsTextField field = 0; texts && field < AS_TEXT_COUNT; field++) {
    for (size_t i = 0; i < data.count; i++) texts[i] = data.records[i]->sample.text[field];
    as_put_strings(call, out, as_get_text_field_name(field), texts, data.count);
  }
}

/* Columns of an output that no record has measured are constant, and share one block by kind. */
static double *put_observation_column(AsCall *call, cJSON *out, const char *name, size_t row_count,
                                      const cJSON **shared_block) {
  if (shared_block && *shared_block) {
    as_put_item(call, out, name, cJSON_Duplicate(*shared_block, true));
    return NULL;
  }
  double *values = as_put_numbers(call, out, name, row_count);
  if (shared_block) *shared_block = cJSON_GetObjectItemCaseSensitive(out, name);
  return values;
}

static void put_observations(AsCall *call, cJSON *out, AsDataset data) {
  static const char *const FLAG_SUFFIXES[] = {"is_lower_bound", "is_upper_bound"};
  const cJSON *missing_values = NULL, *zero_flags = NULL;
  for (AsOutput output = 0; output < AS_LEARNED_OUTPUT_COUNT; output++) {
    const AsOutputInfo *info = as_get_output_info(output);
    const bool is_measured = as_count_observed_rows(data, AS_OUTPUT_BIT(output)) > 0;
    double *values = put_observation_column(call, out, info->column, data.count,
                                            is_measured ? NULL : &missing_values);
    for (size_t i = 0; values && i < data.count; i++)
      values[i] = as_get_record_value(data.records[i], output);
    for (size_t side = 0; side < 2 && info->kind == AS_REGRESSION_OUTPUT; side++) {
      char name[AS_COLUMN_NAME_SIZE];
      snprintf(name, sizeof name, "%s_%s", info->column_stem, FLAG_SUFFIXES[side]);
      double *flags =
          put_observation_column(call, out, name, data.count, is_measured ? NULL : &zero_flags);
      for (size_t i = 0; flags && i < data.count; i++)
        flags[i] =
            (side ? as_is_upper_bound : as_is_lower_bound)(data.records[i]->observations[output]);
    }
  }
}

void as_put_record_columns(AsCall *call, cJSON *out, const char *id_key, AsDataset data) {
  put_samples(call, out, id_key, data);
  put_observations(call, out, data);
  if (as_get_bool(call, call->request, "labels", false)) put_display_labels(call, out, data);
}

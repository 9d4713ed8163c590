#include "api/evidence.h"

#include "analysis/similarity.h"
#include "api/cache.h"
#include "api/columns.h"
#include "api/samples.h"
#include "api/session.h"
#include "base/number.h"
#include "model/nearest_neighbors.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Building an index takes about as long as this many linear searches. */
enum { MIN_INDEXED_ROW_COUNT = 100 };
enum { SUMMARY_DIGITS = 4, MAX_PARTS = 16 + 6 * AS_CONDITION_COUNT + 2 * AS_LEARNED_OUTPUT_COUNT };

static const char *get_role_cell(const AsRecords *records, const AsRecord *record, AsRole role) {
  return as_get_record_cell(record, records->table.column_by_role[role]);
}

typedef struct {
  const char *parts[MAX_PARTS];
  char numbers[MAX_PARTS][AS_NUMBER_SIZE];
  size_t count;
} StringBuilder;

static void append_string(StringBuilder *builder, const char *before, const char *text) {
  builder->parts[builder->count++] = before;
  builder->parts[builder->count++] = text;
}

static void append_number(StringBuilder *builder, const char *before, double value) {
  as_format_number(builder->numbers[builder->count], value, SUMMARY_DIGITS);
  append_string(builder, before, builder->numbers[builder->count]);
}

static const char *join_parts(AsArena *arena, const StringBuilder *builder) {
  size_t size = 1;
  for (size_t i = 0; i < builder->count; i++) size += strlen(builder->parts[i]);
  char *text = AS_NEW(arena, char, size), *at = text;
  for (size_t i = 0; text && i < builder->count; i++)
    for (const char *from = builder->parts[i]; *from; from++) *at++ = *from;
  return text;
}

/* Such as "measured 350 mV vs SCE at 25 °C, 0.6 M, pH 7". */
static void append_measurement(StringBuilder *builder, const AsRecord *record, AsOutput output,
                               AsUnit unit) {
  const AsOutputInfo *info = as_get_output_info(output);
  const AsObservation observation = record->observations[output];
  const char *qualifier = as_is_lower_bound(observation)   ? "above "
                          : as_is_upper_bound(observation) ? "below "
                                                           : "measured ";
  const double value = as_convert_output_to_unit(output, unit, as_get_observed_value(observation));
  append_number(builder, qualifier, info->quantity == AS_QUANTITY_POTENTIAL ? round(value) : value);
  append_string(builder, " ", as_get_output_unit_label(output, unit));
  const char *separator = " at ";
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++) {
    const AsLabel label = as_get_condition_label(condition);
    const double amount = as_get_condition(&record->sample, condition);
    /* Conditions after pH are minor ones, which are listed only if they are not the default. */
    const bool is_minor = condition > AS_PH;
    if (!(info->conditions & AS_CONDITION_BIT(condition)) || isnan(amount) ||
        (is_minor && amount == AS_CONDITIONS[condition].default_value))
      continue;
    const bool has_label = is_minor || !*label.unit;
    append_string(builder, separator, has_label ? label.label : "");
    append_number(builder, has_label ? " " : "", amount);
    if (*label.unit) append_string(builder, " ", label.unit);
    separator = ", ";
  }
}

static void append_labels(StringBuilder *builder, const AsRecord *record, AsTarget target) {
  AS_FOR_OUTPUTS(output, as_get_target_outputs(target)) {
    if (as_get_record_value(record, output) > 0)
      append_string(builder, builder->count ? " + " : "", as_get_output_info(output)->column);
  }
  if (builder->count == 0) append_string(builder, "", "no phase marked");
}

static const char *summarize_record(AsArena *arena, const AsRecords *records,
                                    const AsRecord *record, AsOutput output, AsUnit unit) {
  const AsOutputInfo *info = as_get_output_info(output);
  char alloy[AS_COMPOSITION_TEXT_SIZE];
  as_format_composition(alloy, &record->sample.composition, AS_TARGETS[info->target].basis,
                        SUMMARY_DIGITS);
  StringBuilder builder = {0};
  if (info->kind == AS_REGRESSION_OUTPUT) append_measurement(&builder, record, output, unit);
  if (info->kind == AS_PROBABILITY_OUTPUT) append_labels(&builder, record, info->target);
  append_string(&builder, "; ", alloy);
  const char *citation = get_role_cell(records, record, AS_ROLE_CITATION);
  const char *doi = get_role_cell(records, record, AS_ROLE_DOI);
  if (*citation || *record->source)
    append_string(&builder, "; ", *citation ? citation : record->source);
  if (*doi) append_string(&builder, strstr(doi, "://") ? "; " : "; https://doi.org/", doi);
  return join_parts(arena, &builder);
}

static void put_record(AsCall *call, cJSON *out, const AsRecords *records, const AsRecord *record,
                       AsOutput output, AsUnit unit) {
  as_put_string(call, out, "id", record->id);
  as_put_string(call, out, "alloy", as_format_record_alloy(call, record));
  as_put_string(call, out, "alloy_label", as_format_record_label(call, record));
  as_put_string(call, out, "material_class", as_get_alloy_class_name(record->sample.alloy_class));
  as_put_conditions(call, out, &record->sample);
  const AsObservation observation = record->observations[output];
  as_put_number(call, out, "value",
                as_convert_output_to_unit(output, unit, as_get_observed_value(observation)));
  as_put_bool(call, out, "is_lower_bound", as_is_lower_bound(observation));
  as_put_bool(call, out, "is_upper_bound", as_is_upper_bound(observation));
  const AsObservation epit = record->observations[AS_OUTPUT_EPIT];
  as_put_number(call, out, "epit_mv_sce", as_get_observed_value(epit));
  as_put_number(call, out, "potential", as_convert_to_unit(unit, as_get_observed_value(epit)));
  as_put_bool(call, out, "epit_is_lower_bound", as_is_lower_bound(epit));
  cJSON *phases = as_put_object(call, out, "phases");
  AS_FOR_OUTPUTS(phase, as_get_target_outputs(AS_TARGET_PHASE)) {
    const char *name = as_get_output_info(phase)->column;
    if (as_is_observed(record->observations[phase]))
      as_put_bool(call, phases, name, as_get_record_value(record, phase) > 0);
    else
      as_put_null(call, phases, name);
  }
  cJSON *texts = as_put_object(call, out, "texts");
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    as_put_string(call, texts, as_get_text_field_name(field), record->sample.text[field]);
  as_put_string(call, out, "source", record->source);
  as_put_string(call, out, "citation", get_role_cell(records, record, AS_ROLE_CITATION));
  as_put_string(call, out, "doi", get_role_cell(records, record, AS_ROLE_DOI));
}

static size_t get_requested_count(AsCall *call) {
  return as_get_count(call, call->request, "evidence", 0, AS_MAX_EVIDENCE, 0);
}

static const AsRecords *find_records(const AsCall *call, AsOutput output) {
  const AsTarget target = as_get_output_info(output)->target;
  return as_session_find(call->session, AS_REGISTRY_MEASUREMENTS, as_get_target_name(target));
}

void as_put_evidence(AsCall *call, cJSON *out, AsOutput output, const AsSample *sample) {
  const size_t requested_count = get_requested_count(call);
  const AsRecords *records = find_records(call, output);
  if (!requested_count || !records) {
    as_put_null(call, out, "evidence");
    return;
  }
  const AsUnit unit = as_get_potential_unit(call);
  AsNeighbor nearest[AS_MAX_EVIDENCE];
  size_t count = as_find_nearest_records(as_records_get_dataset(records), output, sample,
                                         requested_count, nearest);
  cJSON *list = as_put_array(call, out, "evidence");
  for (size_t i = 0; i < count; i++) {
    cJSON *item = as_put_object(call, list, NULL);
    put_record(call, item, records, nearest[i].record, output, unit);
    as_put_number(call, item, "distance", nearest[i].distance);
    as_put_bool(call, item, "is_similar",
                as_are_samples_similar(sample, &nearest[i].record->sample,
                                       as_get_output_info(output)->conditions));
    as_put_string(call, item, "summary",
                  summarize_record(call->arena, records, nearest[i].record, output, unit));
  }
}

struct AsEvidenceIndex {
  const AsNeighborIndex *neighbors;
  const char **summaries; /* of each record */
};

typedef struct {
  const AsRecords *records;
  AsOutput output;
  AsUnit unit;
} IndexInput;

static const void *build_index(AsCall *call, AsArena *arena, const void *context) {
  (void)call;
  const IndexInput *input = context;
  const AsDataset data = as_records_get_dataset(input->records);
  AsEvidenceIndex *index = AS_NEW(arena, AsEvidenceIndex, 1);
  if (!index) return NULL;
  index->neighbors = as_neighbor_index_new(arena, data, input->output);
  index->summaries = AS_NEW(arena, const char *, data.count);
  for (size_t i = 0; i < data.count && !arena->failed; i++)
    if (as_is_neighbor_candidate(data.records[i], input->output))
      index->summaries[i] =
          summarize_record(arena, input->records, data.records[i], input->output, input->unit);
  return index;
}

static const AsEvidenceIndex *get_index(AsCall *call, IndexInput input) {
  const AsCacheKey key = {input.records, as_get_output_info(input.output), input.unit};
  return as_cache_get(call, key, build_index, &input);
}

AsEvidenceColumns as_put_evidence_columns(AsCall *call, cJSON *out, const AsPredictor *predictor,
                                          size_t row_count) {
  AsEvidenceColumns columns = {.requested_count = get_requested_count(call),
                               .unit = as_get_potential_unit(call)};
  for (AsOutput output = 0; output < AS_LEARNED_OUTPUT_COUNT && columns.requested_count; output++) {
    const AsModel *model = predictor->model[as_get_output_info(output)->target];
    const char *prefix = as_get_output_column_prefix(output);
    if (!model || !prefix || !(model->kind->outputs & AS_OUTPUT_BIT(output))) continue;
    columns.records[output] = find_records(call, output);
    if (columns.records[output] && row_count >= MIN_INDEXED_ROW_COUNT)
      columns.indices[output] =
          get_index(call, (IndexInput){columns.records[output], output, columns.unit});
    for (size_t i = 0; columns.records[output] && i < columns.requested_count; i++) {
      char name[AS_COLUMN_NAME_SIZE];
      snprintf(name, sizeof name, "nearest_%s_%zu", prefix, i + 1);
      columns.summaries[output][i] = as_put_string_slots(call, out, name, row_count);
    }
  }
  return columns;
}

static void set_summaries(AsCall *call, const AsEvidenceColumns *columns, AsOutput output,
                          size_t row, const AsSample *sample) {
  AsNeighbor nearest[AS_MAX_EVIDENCE];
  const AsRecords *records = columns->records[output];
  const AsEvidenceIndex *index = columns->indices[output];
  const size_t max_count = columns->requested_count;
  const size_t count = index
                           ? as_neighbor_index_search(index->neighbors, sample, max_count, nearest)
                           : as_find_nearest_records(as_records_get_dataset(records), output,
                                                     sample, max_count, nearest);
  for (size_t i = 0; i < count; i++)
    columns->summaries[output][i][row] =
        index ? index->summaries[nearest[i].index]
              : summarize_record(call->arena, records, nearest[i].record, output, columns->unit);
}

/* One output at a time, so that its index stays in the processor's cache. */
void as_set_evidence(AsCall *call, const AsEvidenceColumns *columns, const size_t *row_indices,
                     const AsSample *samples, size_t sample_count) {
  for (AsOutput output = 0; output < AS_LEARNED_OUTPUT_COUNT; output++)
    for (size_t i = 0; columns->records[output] && i < sample_count; i++)
      set_summaries(call, columns, output, row_indices[i], samples + i);
}

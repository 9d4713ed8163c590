/* The operations `explain` and `keywords`. */
#include "api/design.h"

#include "analysis/explain.h"
#include "analysis/keywords.h"
#include "api/columns.h"

#include <math.h>

static void get_reference(AsCall *call, const AsSample *sample, AsOutput output, AsSample *out) {
  const cJSON *reference_object = as_get_object(call, call->request, "reference");
  AsComposition alloy = as_make_default_reference(&sample->composition, output);
  if (as_check_keys(call, reference_object, AS_PARTIAL_SAMPLE_INPUT_KEYS) &&
      as_has_key(reference_object, "alloy"))
    as_get_alloy(call, reference_object, &alloy);
  if (!as_call_has_failed(call)) as_sample_init(out, &alloy);
  if (as_call_has_failed(call) || !as_get_conditions(call, reference_object, out))
    as_call_add_error_context(call, "reference", "the reference", 0);
}

static AsLabel get_attribution_label(const AsAttribution *attribution) {

  if (attribution->kind == AS_ATTRIBUTION_ELEMENT)
    return as_make_element_label(attribution->index, "wt%");
  if (attribution->kind == AS_ATTRIBUTION_CONDITION)
    return as_get_condition_label(attribution->index);
  if (attribution->kind == AS_ATTRIBUTION_CLASS)
    return (AsLabel){"material_class", "Alloy class", "", ""};
  return as_get_text_field_label(attribution->index);
}

bool as_run_explain(AsCall *call) {
  static const char *const KINDS[] = {"element", "condition", "text", "class"};
  static const char *const ENDS[] = {"reference", "sample"};
  AsSample samples[2];
  as_get_sample(call, call->request, samples + 1);
  const AsOutput output = as_get_output(call);
  const AsUnit unit = as_get_potential_unit(call);
  if (as_call_has_failed(call)) return false;
  get_reference(call, samples + 1, output, samples);
  AsPredictor predictor;
  AsExplanation explanation;
  if (as_call_has_failed(call) || !as_get_output_predictor(call, output, &predictor) ||
      !as_explain(&predictor, output, samples, samples + 1, &explanation, call->progress,
                  call->error))
    return false;

  as_put_output(call, call->result, "quantity", output, unit);
  for (size_t end = 0; end < 2; end++) {
    const AsComposition *alloy = &samples[end].composition;
    AsBasis basis = as_classify_alloy(alloy) == AS_CLASS_HEA ? AS_BY_ATOMS : AS_BY_WEIGHT;
    cJSON *out = as_put_object(call, call->result, ENDS[end]);
    const char *text = as_format_alloy(call, alloy, basis);
    as_put_string(call, out, "alloy", text);
    as_put_input_row(call, out, "inputs", end ? &predictor : NULL, samples + end, text);
    as_put_conditions(call, as_put_object(call, out, "conditions"), samples + end);
    as_put_number(call, out, "value",
                  as_convert_output_to_unit(output, unit, explanation.value[end]));
    as_put_string(call, out, "coverage", as_get_domain_status_name(explanation.domain_status[end]));
  }
  as_put_number(call, call->result, "difference", explanation.value[1] - explanation.value[0]);
  as_put_string(call, call->result, "base",
                explanation.base == AS_NO_ELEMENT ? NULL : as_get_element_symbol(explanation.base));
  cJSON *list = as_put_array(call, call->result, "contributions");
  for (size_t k = 0; k < explanation.attribution_count; k++) {
    const AsAttribution *attribution = explanation.attributions + k;
    cJSON *out = as_put_label(call, list, NULL, get_attribution_label(attribution));
    as_put_string(call, out, "kind", KINDS[attribution->kind]);
    as_put_number(call, out, "from", attribution->from);
    as_put_number(call, out, "to", attribution->to);
    as_put_number(call, out, "contribution", attribution->contribution);
  }
  return true;
}

static void put_keywords(AsCall *call, cJSON *out, const char *text, const AsKeywords *keywords,
                         AsUnit unit) {
  static const char *const STATUSES[] = {"known", "unknown", "past_limit"};
  as_put_string(call, out, "text", text);
  as_put_number(call, out, "without", as_convert_to_unit(unit, keywords->without_mv_sce));
  cJSON *words = as_put_array(call, out, "words");
  double before = keywords->without_mv_sce, position = 0;
  size_t counted_bytes = 0;
  for (const AsKeyword *word = keywords->words; word < keywords->words + keywords->count; word++) {
    position += as_count_utf16_units(text + counted_bytes, word->start - counted_bytes);
    counted_bytes = word->start;
    cJSON *item = as_put_object(call, words, NULL);
    as_put_string(call, item, "word",
                  as_arena_copy_string(call->arena, text + word->start, word->length));
    as_put_number(call, item, "position", position);
    as_put_number(call, item, "length", as_count_utf16_units(text + word->start, word->length));
    as_put_number(call, item, "potential", as_convert_to_unit(unit, word->potential_mv_sce));
    as_put_number(call, item, "change_mv", word->potential_mv_sce - before);
    as_put_string(call, item, "status", STATUSES[word->status]);
    before = word->potential_mv_sce;
  }
}

bool as_run_keywords(AsCall *call) {
  const char *names[AS_TEXT_COUNT];
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    names[field] = as_get_text_field_name(field);
  AsSample sample;
  AsPredictor predictor;
  as_get_sample(call, call->request, &sample);
  const int selected_field = as_get_choice(call, call->request, "field", names, AS_TEXT_COUNT, -1);
  const AsUnit unit = as_get_potential_unit(call);
  if (as_call_has_failed(call) || !as_get_output_predictor(call, AS_OUTPUT_EPIT, &predictor))
    return false;

  const size_t max_words = predictor.model[AS_TARGET_PITTING]->kind->max_words;
  as_put_string(call, call->result, "model", predictor.name[AS_TARGET_PITTING]);
  as_put_string(call, call->result, "potential_unit", as_get_unit_info(unit)->label);
  as_put_number(call, call->result, "max_words", max_words ? (double)max_words : NAN);
  as_put_input_row(call, call->result, "inputs", &predictor, &sample,
                   as_format_alloy(call, &sample.composition, AS_BY_WEIGHT));
  cJSON *fields = as_put_array(call, call->result, "fields");
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++) {
    if (selected_field < 0 ? !sample.text[field][0] : selected_field != (int)field) continue;
    AsKeywords keywords;
    if (!as_analyze_keywords(call->arena, &predictor, &sample,
                             as_get_stated_conditions(call->request), field, &keywords,
                             call->progress, call->error))
      return false;
    cJSON *out = as_put_object(call, fields, NULL);
    as_put_string(call, out, "field", names[field]);
    put_keywords(call, out, sample.text[field], &keywords, unit);
  }
  return true;
}

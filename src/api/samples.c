#include "api/samples.h"
#include "api/property.h"

#include "data/solution.h"

#include "base/json.h"

#include <math.h>
#include <string.h>

enum { ALLOY_DIGITS = 6 };

static const char *const BASES[] = {"weight", "atomic"};

int as_parse_element_name(AsCall *call, const char *key, const char *text) {
  const int element = as_find_element(text, strlen(text));
  if (element == AS_NO_ELEMENT)
    as_call_set_input_error(call, key,
                            "%s has \"%.40s\"; expected one of the %d supported elements", key,
                            text, AS_ELEMENT_COUNT);
  return element;
}

int as_get_element(AsCall *call, const cJSON *object, const char *key) {
  const char *text = as_get_string(call, object, key, NULL);
  return text ? as_parse_element_name(call, key, text) : AS_NO_ELEMENT;
}

AsUnit as_get_unit(AsCall *call, const cJSON *object, const char *key, AsQuantity quantity) {
  AsUnit unit = 0;
  while (as_get_unit_info(unit)->quantity != quantity) unit++;
  const char *text = as_get_string(call, object, key, NULL);
  if (text && !as_call_has_failed(call) &&
      !as_find_unit(quantity, text, strlen(text), &unit, call->error))
    call->field = key;
  return unit;
}

AsUnit as_get_potential_unit(AsCall *call) {
  return as_get_unit(call, call->request, "potential_unit", AS_QUANTITY_POTENTIAL);
}

/* Reads the {value, unit} object `key`. False if it is absent or invalid. */
static bool get_value_and_unit(AsCall *call, const cJSON *object, const char *plain_key,
                               const char *key, AsQuantity quantity, double *value, AsUnit *unit) {
  const cJSON *item = quantity == AS_QUANTITY_NONE ? NULL : as_get_object(call, object, key);
  if (!item || as_call_has_failed(call)) return false;
  if (as_has_key(object, plain_key))
    as_call_set_input_error(call, key, "%s and %s are both set; expected one", plain_key, key);
  as_check_keys(call, item, AS_QUANTITY_KEYS);
  as_require_key(call, item, "value");
  as_require_key(call, item, "unit");
  *unit = as_get_unit(call, item, "unit", quantity);
  *value = as_get_number(call, item, "value", 0);
  if (!isfinite(as_convert_from_unit(*unit, *value)))
    as_call_set_input_error(call, key, "%s is %g, which is too large to convert", key, *value);
  if (as_call_has_failed(call)) call->field = key;
  return !as_call_has_failed(call);
}

double as_get_quantity(AsCall *call, const cJSON *object, const char *plain_key, const char *key,
                       AsQuantity quantity, double fallback) {
  double value;
  AsUnit unit;
  return get_value_and_unit(call, object, plain_key, key, quantity, &value, &unit)
             ? as_convert_from_unit(unit, value)
             : as_get_number(call, object, plain_key, fallback);
}

AsBasis as_get_basis(AsCall *call, const cJSON *object, const char *key, AsBasis fallback) {
  int choice = as_get_choice(call, object, key, BASES, AS_COUNT(BASES), -1);
  return choice < 0 ? fallback : (AsBasis)(AS_BY_WEIGHT + choice);
}

AsParseOptions as_get_parse_options(AsCall *call, const cJSON *object) {
  AsBasis basis = as_get_basis(call, object, "basis", AS_BASIS_UNSTATED);
  int balance = as_get_element(call, object, "balance");
  return (AsParseOptions){
      .basis = basis, .has_balance = balance != AS_NO_ELEMENT, .balance = balance};
}

static bool parse_amounts(AsCall *call, const cJSON *alloy, const AsParseOptions *options,
                          AsParsedAlloy *out) {
  AsAmounts amounts = {0};
  const cJSON *item;
  cJSON_ArrayForEach(item, alloy) {
    int element = as_parse_element_name(call, "alloy", item->string);
    if (element == AS_NO_ELEMENT) return false;
    if (amounts.listed[element])
      return as_call_set_input_error(call, "alloy", "alloy has %s twice",
                                     as_get_element_symbol(element));
    if (cJSON_IsNull(item)) continue;
    amounts.pct[element] = as_get_number_in_range(call, item, NULL, 0, 100, 0);
    amounts.listed[element] = true;
  }
  return !as_call_has_failed(call) && as_amounts_resolve(&amounts, options, out, call->error);
}

static void set_suggestion(AsCall *call, const AsParsedAlloy *failed_parse,
                           const AsParseOptions *options) {
  bool has_balance = failed_parse->likely_balance != AS_NO_ELEMENT;
  const char *kind = failed_parse->has_x && !options->has_x ? "sweep"
                     : has_balance                          ? "balance"
                     : failed_parse->suggestion[0]          ? "spelling"
                                                            : NULL;
  if (!kind) return;
  cJSON *out = call->suggestion = cJSON_CreateObject();
  as_put_string(call, out, "kind", kind);
  as_put_string(call, out, "text", failed_parse->suggestion[0] ? failed_parse->suggestion : NULL);
  as_put_string(call, out, "balance",
                has_balance ? as_get_element_symbol(failed_parse->likely_balance) : NULL);
}

bool as_get_parsed_alloy(AsCall *call, const cJSON *object, AsParsedAlloy *out) {
  *out = (AsParsedAlloy){.likely_balance = AS_NO_ELEMENT};
  AsParseOptions options = as_get_parse_options(call, object);
  if (!as_require_key(call, object, "alloy") || as_call_has_failed(call)) return false;
  const cJSON *alloy = as_json_get_item(object, "alloy");
  const char *text = cJSON_GetStringValue(alloy);
  if (!text && !cJSON_IsObject(alloy)) {
    as_call_reject_value(call, alloy, "a string, or percentages by element");
    return false;
  }
  if (text ? as_parse_alloy(text, strlen(text), &options, out, call->error)
           : parse_amounts(call, alloy, &options, out))
    return true;
  call->field = "alloy";
  call->text = text;
  set_suggestion(call, out, &options);
  return false;
}

bool as_get_alloy(AsCall *call, const cJSON *object, AsComposition *out) {
  AsParsedAlloy parsed_alloy;
  bool succeeded = as_get_parsed_alloy(call, object, &parsed_alloy);
  *out = parsed_alloy.composition;
  return succeeded;
}

/* A categorical condition is given by name, as a boolean, or by its number. */
static double get_categorical_condition(AsCall *call, const cJSON *object, AsCondition condition,
                                        double fallback) {
  const AsConditionInfo *info = AS_CONDITIONS + condition;
  const cJSON *item = as_json_get_item(object, info->label.name);
  const char *text = cJSON_GetStringValue(item);
  if (cJSON_IsBool(item) && info->default_value == 1) return cJSON_IsTrue(item);
  if (!text)
    return (double)as_get_count(call, object, info->label.name, 0, (size_t)info->max,
                                (size_t)fallback);
  const double value = as_find_named_value(condition, text, strlen(text));
  if (!isnan(value)) return value;
  as_call_set_input_error(call, info->label.name, "%s is \"%.40s\"; expected %s", info->label.name,
                          text, info->expected_values);
  return fallback;
}

static void get_service_conditions(AsCall *call, const cJSON *object, AsSample *sample) {
  for (AsCondition condition = AS_CONDITION_COUNT; condition < AS_INPUT_CONDITION_COUNT;
       condition++) {
    const AsConditionInfo *info = AS_CONDITIONS + condition;
    const double fallback = as_get_condition(sample, condition);
    as_set_condition(sample, condition,
                     info->is_categorical
                         ? get_categorical_condition(call, object, condition, fallback)
                         : as_get_number_in_range(call, object, info->label.name, info->min,
                                                  info->max, fallback));
  }
}

/* A number in the models' unit, a {value, unit} object, or a named value such as "polished". */
static double get_model_condition(AsCall *call, const cJSON *object, AsCondition condition,
                                  double fallback) {
  const AsConditionInfo *info = AS_CONDITIONS + condition;
  double value;
  AsUnit unit;
  if (get_value_and_unit(call, object, info->label.name, info->quantity_key, info->quantity, &value,
                         &unit))
    return as_convert_condition_from_unit(condition, unit, value);
  if (info->expected_values && as_json_get_string(object, info->label.name))
    return get_categorical_condition(call, object, condition, fallback);
  return as_get_number(call, object, info->label.name, fallback);
}

AsConditionSet as_get_stated_conditions(const cJSON *object) {
  AsConditionSet stated = 0;
  for (AsCondition condition = 0; condition < AS_INPUT_CONDITION_COUNT; condition++) {
    const AsConditionInfo *info = AS_CONDITIONS + condition;
    if (as_has_key(object, info->label.name) ||
        (info->quantity_key && as_has_key(object, info->quantity_key)))
      stated |= AS_CONDITION_BIT(condition);
  }
  return stated;
}

bool as_get_conditions_with_note(AsCall *call, const cJSON *object, AsSample *sample,
                                 AsError *note) {
  const char *stated_texts[AS_TEXT_COUNT];
  note->message[0] = '\0';
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    as_set_condition(
        sample, condition,
        get_model_condition(call, object, condition, as_get_condition(sample, condition)));
  get_service_conditions(call, object, sample);
  as_get_feature_values(call, object, sample);
  const char *classes[AS_CLASS_COUNT];
  for (AsAlloyClass i = 0; i < AS_CLASS_COUNT; i++) classes[i] = as_get_alloy_class_name(i);
  sample->alloy_class =
      as_get_choice(call, object, "material_class", classes, AS_CLASS_COUNT, sample->alloy_class);
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++) {
    const char *key = as_get_text_field_name(field), *text = as_get_string(call, object, key, NULL);
    stated_texts[field] = text ? text : "";
    if (!text || as_call_has_failed(call)) continue;
    sample->text[field] = text;
    if (strlen(text) <= AS_MAX_TEXT_BYTES) continue;
    call->field = key;
    return as_fail(call->error, AS_ERROR_LIMIT, "%s has %zu bytes, past the limit of 20,000 bytes",
                   key, strlen(text));
  }
  if (as_call_has_failed(call)) return false;
  const AsConditionSet stated = as_get_stated_conditions(object);
  sample->stated_conditions |= stated;
  if (as_apply_text_conditions(sample, stated_texts, stated, note, call->error)) return true;
  call->field = as_get_text_field_name(AS_TEXT_SOLUTION);
  return false;
}

bool as_get_conditions(AsCall *call, const cJSON *object, AsSample *sample) {
  AsError unused;
  return as_get_conditions_with_note(call, object, sample, &unused);
}

bool as_get_sample(AsCall *call, const cJSON *object, AsSample *out) {
  AsComposition composition;
  *out = (AsSample){0};
  if (!as_get_alloy(call, object, &composition)) return false;
  as_sample_init(out, &composition);
  return as_get_conditions(call, object, out);
}

const char *as_format_alloy(AsCall *call, const AsComposition *composition, AsBasis basis) {
  char text[AS_COMPOSITION_TEXT_SIZE];
  size_t length = as_format_composition(text, composition, basis, ALLOY_DIGITS);
  return as_arena_copy_string(call->arena, text, length);
}

void as_put_composition(AsCall *call, cJSON *out, const AsComposition *composition) {
  uint8_t order[AS_ELEMENT_COUNT];
  as_sort_elements_by_amount(composition, AS_BY_WEIGHT, order);
  cJSON *elements = as_put_array(call, out, "elements");
  for (size_t i = 0; i < composition->count; i++) {
    cJSON *element = as_put_object(call, elements, NULL);
    as_put_string(call, element, "symbol", as_get_element_symbol(order[i]));
    as_put_number(call, element, "weight_pct", composition->weight_pct[order[i]]);
    as_put_number(call, element, "atomic_pct", 100 * composition->atomic[order[i]]);
  }
  as_put_string(call, out, "weight_text", as_format_alloy(call, composition, AS_BY_WEIGHT));
  as_put_string(call, out, "atomic_text", as_format_alloy(call, composition, AS_BY_ATOMS));
  as_put_string(call, out, "material_class",
                as_get_alloy_class_name(as_classify_alloy(composition)));
}

void as_put_grade(AsCall *call, cJSON *out, const AsGrade *grade) {
  as_put_string(call, out, "name", grade->name);
  cJSON *aliases = as_put_array(call, out, "aliases");
  for (const char *cursor = grade->aliases; *cursor; cursor += strspn(cursor, "; ")) {
    size_t length = strcspn(cursor, ";");
    as_put_string(call, aliases, NULL, as_arena_copy_string(call->arena, cursor, length));
    cursor += length;
  }
  as_put_string(call, out, "family", grade->family);
  as_put_string(call, out, "composition", grade->composition);
  as_put_string(call, out, "source", grade->source);
  as_put_string(call, out, "variant_of", grade->variant_of);
  as_put_string(call, out, "limits", grade->limits_text);
  as_put_string(call, out, "limits_checked", grade->checked);
}

void as_put_parsed_alloy(AsCall *call, cJSON *out, const AsParsedAlloy *parsed_alloy) {
  as_put_composition(call, out, &parsed_alloy->composition);
  as_put_string(call, out, "basis", BASES[parsed_alloy->basis == AS_BY_ATOMS]);
  if (parsed_alloy->grade)
    as_put_grade(call, as_put_object(call, out, "grade"), parsed_alloy->grade);
  else
    as_put_null(call, out, "grade");
  cJSON *notes = as_put_array(call, out, "notes");
  for (AsNote note = 0; note < AS_NOTE_COUNT; note++)
    if (parsed_alloy->notes >> note & 1) as_put_string(call, notes, NULL, as_get_note_text(note));
}

void as_put_conditions(AsCall *call, cJSON *out, const AsSample *sample) {
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    as_put_number(call, out, as_get_condition_name(condition), as_get_condition(sample, condition));
}

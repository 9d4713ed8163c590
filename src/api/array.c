/* The operation `predict_array`: samples as a matrix of doubles. */
#include "api/batch.h"
#include "api/operations.h"
#include "api/samples.h"
#include "table/line.h"

#include <math.h>
#include <string.h>

/* What a column holds: an element, or FIRST_CONDITION plus an AsCondition. */
enum { FIRST_CONDITION = AS_ELEMENT_COUNT, INPUT_COUNT = FIRST_CONDITION + AS_CONDITION_COUNT };

typedef struct {
  int inputs[INPUT_COUNT];
  size_t count;
  AsParseOptions options;
  AsSample defaults; /* the request's conditions and texts */
  /* The columns' elements and the balance, ascending, and each element's index among them. */
  uint8_t elements[AS_ELEMENT_COUNT], element_indices[AS_ELEMENT_COUNT];
  size_t element_count;
  double pct[AS_ELEMENT_COUNT]; /* the current row's amounts of `elements` */
} MatrixLayout;

static void get_columns(AsCall *call, MatrixLayout *layout) {
  bool is_seen[INPUT_COUNT] = {0};
  const cJSON *list = as_get_array(call, call->request, "columns", INPUT_COUNT), *item;
  cJSON_ArrayForEach(item, list) {
    const char *name = as_get_string(call, item, NULL, "");
    int input = as_find_element_by_symbol(name, strlen(name));
    for (int condition = 0; condition < AS_CONDITION_COUNT; condition++)
      if (strcmp(name, as_get_condition_name(condition)) == 0) input = FIRST_CONDITION + condition;
    if (input == AS_NO_ELEMENT || is_seen[input]) {
      as_call_set_input_error(call, "columns",
                              input < 0 ? "columns has \"%.40s\"; expected an element symbol or a "
                                          "condition such as temperature_c"
                                        : "columns has \"%.40s\" twice",
                              name);
      return;
    }
    is_seen[input] = true;
    layout->inputs[layout->count++] = input;
  }
  if (layout->options.has_balance) is_seen[layout->options.balance] = true;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    if (!is_seen[element]) continue;
    layout->element_indices[element] = (uint8_t)layout->element_count;
    layout->elements[layout->element_count++] = (uint8_t)element;
  }
}

/* as_amounts_resolve visits every element, so it gets only the rows that neither total 100 % nor
 * leave a remainder for the balance. */
static bool resolve_amounts(const MatrixLayout *layout, double *pct, AsComposition *out,
                            AsError *error) {
  const AsParseOptions *options = &layout->options;
  double total = 0;
  for (size_t i = 0; i < layout->element_count; i++) total += pct[i];
  double *balance = options->has_balance ? pct + layout->element_indices[options->balance] : NULL;
  const bool needs_balance = balance && *balance == 0;
  if (needs_balance ? total > 0 && total < 99 : as_is_near_total(total, 100)) {
    if (needs_balance) *balance = 100 - total;
    return as_composition_update(out, layout->elements, pct, layout->element_count, options->basis);
  }
  AsAmounts amounts = {0};
  for (size_t i = 0; i < layout->element_count; i++) amounts.pct[layout->elements[i]] = pct[i];
  AsParsedAlloy parsed_alloy;
  if (!as_amounts_resolve(&amounts, options, &parsed_alloy, error)) return false;
  *out = parsed_alloy.composition;
  return true;
}

/* `out` holds the defaults or an earlier row. */
static bool parse_matrix_row(MatrixLayout *layout, const char *bytes, AsSample *out,
                             AsError *error) {
  double *pct = layout->pct;
  if (layout->options.has_balance) pct[layout->element_indices[layout->options.balance]] = 0;
  for (size_t i = 0; i < layout->count; i++) {
    double value;
    memcpy(&value, bytes + i * sizeof value, sizeof value); /* the input may be unaligned */
    const int input = layout->inputs[i];
    if (!isfinite(value) || (input < FIRST_CONDITION && value < 0))
      return as_fail(error, AS_ERROR_INPUT, "column %zu is %g; expected a %s number", i + 1, value,
                     isfinite(value) ? "non-negative" : "finite");
    if (input < FIRST_CONDITION)
      pct[layout->element_indices[input]] = value;
    else
      as_set_condition(out, input - FIRST_CONDITION, value);
  }
  if (!resolve_amounts(layout, pct, &out->composition, error)) return false;
  if (layout->defaults.alloy_class == AS_CLASS_COUNT)
    out->alloy_class = as_classify_alloy(&out->composition);
  return true;
}

bool as_run_predict_array(AsCall *call) {
  static const char *const DETAILS[] = {"full", "value"};
  MatrixLayout layout = {.options = as_get_parse_options(call, call->request),
                         .defaults = as_make_sample_defaults().sample};
  get_columns(call, &layout);
  as_get_conditions(call, call->request, &layout.defaults);
  const bool values_only =
      as_get_choice(call, call->request, "detail", DETAILS, AS_COUNT(DETAILS), 0);
  const size_t row_size = layout.count * sizeof(double);
  if (row_size == 0 || call->input_size % row_size != 0)
    return as_call_set_input_error(
        call, "columns", "matrix has %zu values, which is not a multiple of columns.length (%zu)",
        call->input_size / sizeof(double), layout.count);
  AsPredictor predictor;
  if (!as_get_predictor(call, call->request, &predictor)) return false;
  const size_t row_count = call->input_size / row_size;
  AsBatch batch = as_put_batch(call, as_put_object(call, call->result, "columns"), &predictor,
                               values_only ? AS_VALUE_ONLY : AS_FULL_PREDICTION, row_count);
  if (as_call_has_failed(call)) return false;
  for (size_t i = 0; i < batch.capacity; i++) batch.samples[i] = layout.defaults;
  for (size_t row = 0; row < row_count; row++) {
    AsError cause;
    if (!parse_matrix_row(&layout, call->input + row * row_size, as_batch_get_next_sample(&batch),
                          &cause))
      return as_call_set_input_error(call, "matrix", "row %zu: %s", row + 1, cause.message);
    if (!as_batch_add(call, &batch, row)) return false;
  }
  return as_batch_flush(call, &batch);
}

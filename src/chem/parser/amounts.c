/* Validation of a list of percentages: cells, balance and total. */
#include "chem/parser/parser.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static bool check_not_listed(const AsAmounts *amounts, int element, AsError *error) {
  if (!amounts->listed[element]) return true;
  return as_fail(error, AS_ERROR_INPUT, "%s is listed twice", as_get_element_symbol(element));
}

bool as_amounts_set(AsAmounts *amounts, int element, AsValue value, double scale, AsError *error) {
  if (!check_not_listed(amounts, element, error)) return false;
  if (value.scale) scale = value.scale;
  amounts->listed[element] = true;
  amounts->pct[element] = value.number * scale;
  amounts->half_width[element] = value.half_width * scale;
  amounts->notes |= value.notes;
  amounts->are_percent |= value.scale || value.notes || scale != 1;
  return true;
}

bool as_amounts_set_balance(AsAmounts *amounts, int element, AsError *error) {
  if (!check_not_listed(amounts, element, error)) return false;
  if (amounts->has_balance)
    return as_fail(error, AS_ERROR_INPUT, "both %s and %s are given as the balance",
                   as_get_element_symbol(amounts->balance), as_get_element_symbol(element));
  amounts->listed[element] = amounts->has_balance = true;
  amounts->balance = element;
  return true;
}

static bool equals_any_phrase(const char *text, const char *phrases) {
  const char *next_position = as_skip_phrase(text, phrases);
  return next_position && !*next_position;
}

bool as_amounts_add(AsAmounts *amounts, int element, const char *cell, size_t length, double scale,
                    AsError *error) {
  static const AsParseOptions NO_OPTIONS = {0};
  AsValue value = {0};
  if (length == 0) return true;
  if (as_parse_number(cell, length, '.', &value.number) == length)
    return as_amounts_set(amounts, element, value, scale, error);
  /* A fast path for the word that fills a whole column of most tables. */
  if (as_equals_ignore_case(cell, length - (cell[length - 1] == '.'), "bal"))
    return as_amounts_set_balance(amounts, element, error);

  AsParser parser;
  if (!as_parser_init(&parser, cell, length, &NO_OPTIONS, error)) return false;
  const char *cursor = parser.start;
  if (!cursor[strspn(cursor, "-")] || equals_any_phrase(cursor, AS_BLANK_WORDS "|na|nd"))
    return true;
  if (equals_any_phrase(cursor, AS_BALANCE_WORDS))
    return as_amounts_set_balance(amounts, element, error);
  if (*cursor == '-' && as_starts_number(cursor + 1))
    return as_parser_fail(&parser, cursor, parser.end, "is a negative amount");
  if (!strchr(cursor, 'x') || strstr(cursor, "ax")) { /* accept "max" but not the variable x */
    if (as_starts_value(cursor) && !as_parse_value(&parser, &cursor, &value)) return false;
    if (!*cursor) return as_amounts_set(amounts, element, value, scale, error);
  }
  return as_parser_fail(&parser, parser.start, parser.end,
                        "is not an amount; expected a value such as 17.2, <0.005, 16-18 or bal.");
}

bool as_is_near_total(double total, double expected_total) {
  return fabs(total - expected_total) <= (0.01 + 1e-11) * expected_total;
}

void as_parsed_alloy_clear(AsParsedAlloy *out) {
  out->is_formula = false;
  out->basis = AS_BY_WEIGHT;
  out->grade = NULL;
  out->group_members = NULL;
  out->likely_balance = AS_NO_ELEMENT;
  out->notes = 0;
  out->has_x = false;
  out->suggestion[0] = '\0';
}

bool as_parsed_alloy_set_amounts(AsParsedAlloy *out, const double amounts[AS_ELEMENT_COUNT],
                                 AsBasis basis, AsError *error) {
  out->basis = basis;
  if (basis == AS_BY_ATOMS ? as_composition_from_atomic(&out->composition, amounts)
                           : as_composition_from_weight(&out->composition, amounts))
    return true;
  bool is_empty = true;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) is_empty &= amounts[element] == 0;
  return as_fail(error, AS_ERROR_INPUT, "%s",
                 is_empty ? "the alloy is empty; expected an element with an amount above 0"
                          : "the sum of the amounts overflows");
}

/* Returns the base element of the most similar grade among those whose base is absent from `pct`.
 */
static int infer_balance_element(const double pct[AS_ELEMENT_COUNT], double remainder) {
  double sqrt_pct[AS_ELEMENT_COUNT], min_distance = INFINITY;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    if (pct[element] > 2 * remainder) return AS_NO_ELEMENT; /* the base is already listed */
    sqrt_pct[element] = sqrt(pct[element]);
  }
  int best_base = AS_NO_ELEMENT;
  for (size_t index = 0; index < as_count_grades(); index++) {
    const AsGrade *grade = as_get_grade(index);
    if (pct[grade->base] > 0) continue;
    /* Squared distance between the square roots of the amounts, without the term common to all
     * grades. */
    double distance = 0;
    for (const AsGradeAmount *amount = grade->additions; amount->pct > 0; amount++)
      distance += amount->pct - 2 * sqrt(amount->pct) * sqrt_pct[amount->element];
    if (distance < min_distance) {
      min_distance = distance;
      best_base = grade->base;
    }
  }
  return best_base;
}

/* Distinguishes fractions from the additions of a lean alloy, which can also total 1. */
static bool are_fractions(const AsAmounts *amounts, double total, AsBasis basis) {
  if (amounts->are_percent || !as_is_near_total(total, 1)) return false;
  const double *w = amounts->pct;
  double minor_element_total = w[AS_C] + w[AS_SI] + w[AS_MN] + w[AS_P] + w[AS_S] + w[AS_N];
  return basis == AS_BY_ATOMS || minor_element_total < 0.3 || w[AS_FE] >= 0.35;
}

static bool set_total_error(const AsAmounts *amounts, double total, bool has_balance,
                            AsParsedAlloy *out, AsError *error) {
  char total_text[AS_NUMBER_SIZE];
  as_format_number(total_text, fmin(total, 1e300), 6);
  if (has_balance)
    return as_fail(error, AS_ERROR_INPUT, "the additions total %s %%, which exceeds 100 %%",
                   total_text);
  if (total > 100)
    return as_fail(error, AS_ERROR_INPUT, "the amounts total %s %%; expected 100 ± 1 %%",
                   total_text);
  out->likely_balance = infer_balance_element(amounts->pct, 100 - total);
  if (out->likely_balance == AS_NO_ELEMENT)
    return as_fail(
        error, AS_ERROR_INPUT,
        "the amounts total %s %% and name no balance; expected 100 ± 1 %% or a balance element",
        total_text);
  return as_fail(error, AS_ERROR_INPUT,
                 "the amounts total %s %% and name no balance; expected 100 ± 1 %% or a balance "
                 "element, probably %s",
                 total_text, as_get_element_symbol(out->likely_balance));
}

bool as_amounts_resolve(const AsAmounts *amounts, const AsParseOptions *options, AsParsedAlloy *out,
                        AsError *error) {
  AsBasis basis = options && options->basis ? options->basis : AS_BY_WEIGHT;
  if (options && options->listed_amounts) *options->listed_amounts = *amounts;
  as_parsed_alloy_clear(out);
  out->notes = amounts->notes;
  double total = 0;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) total += amounts->pct[element];

  int balance = AS_NO_ELEMENT;
  if (amounts->has_balance) {
    balance = amounts->balance;
  } else if (options && options->has_balance && !(amounts->pct[options->balance] > 0) &&
             total > 0 && total < 100 - 1e-9) {
    balance = options->balance;
    out->notes |= 1U << AS_NOTE_BALANCE_ADDED;
  }
  if (balance != AS_NO_ELEMENT) {
    if (total > 100 + 1e-9) return set_total_error(amounts, total, true, out, error);
    double pct[AS_ELEMENT_COUNT];
    memcpy(pct, amounts->pct, sizeof pct);
    pct[balance] = total < 100 - 1e-9 ? 100 - total : 0;
    return as_parsed_alloy_set_amounts(out, pct, basis, error);
  }
  if (are_fractions(amounts, total, basis))
    out->notes |= 1U << AS_NOTE_FRACTIONS;
  else if (total > 0 && !as_is_near_total(total, 100))
    return set_total_error(amounts, total, false, out, error);
  else if (fabs(total - 100) > 0.05)
    out->notes |= 1U << AS_NOTE_RESCALED;
  return as_parsed_alloy_set_amounts(out, amounts->pct, basis, error);
}

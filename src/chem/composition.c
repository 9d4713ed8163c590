#include "chem/composition.h"

#include "base/ascii.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static double get_atomic_weight(int element) {
  return as_get_element_property(element, AS_PROPERTY_ATOMIC_WEIGHT);
}

/* A smaller fraction is less than one atom in any specimen, and its square could underflow. */
static const double MIN_FRACTION = 1e-30;

bool as_composition_update(AsComposition *out, const uint8_t *elements, const double *amounts,
                           size_t listed_count, AsBasis basis) {
  for (size_t i = 0; i < out->count; i++) {
    out->atomic[out->present[i]] = out->weight_pct[out->present[i]] = 0;
    out->present[i] = 0;
  }
  out->count = 0;
  double total = 0, moles = 0, mass = 0;
  for (size_t i = 0; i < listed_count; i++) total += amounts[i];
  if (!(isfinite(total) && total > 0)) return false;

  size_t count = 0;
  for (size_t i = 0; i < listed_count; i++) {
    int element = elements[i];
    double fraction = amounts[i] / total;
    if (fraction < MIN_FRACTION) continue;
    out->present[count++] = (uint8_t)element;
    moles += out->atomic[element] =
        basis == AS_BY_ATOMS ? fraction : fraction / get_atomic_weight(element);
    mass += out->weight_pct[element] =
        basis == AS_BY_ATOMS ? fraction * get_atomic_weight(element) : fraction;
  }
  out->count = (uint8_t)count;
  for (size_t i = 0; i < count; i++) {
    int element = out->present[i];
    out->atomic[element] /= moles;
    out->weight_pct[element] = 100 * (out->weight_pct[element] / mass);
  }
  return true;
}

static bool normalize_amounts(AsComposition *out, const double *amounts, AsBasis basis) {
  double positive_amounts[AS_ELEMENT_COUNT];
  uint8_t elements[AS_ELEMENT_COUNT];
  size_t count = 0;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    elements[count] = (uint8_t)element;
    count += amounts[element] > 0; /* a branch here would be mispredicted */
  }
  for (size_t i = 0; i < count; i++) positive_amounts[i] = amounts[elements[i]];
  memset(out, 0, sizeof *out);
  return as_composition_update(out, elements, positive_amounts, count, basis);
}

bool as_composition_from_weight(AsComposition *out, const double amounts[AS_ELEMENT_COUNT]) {
  return normalize_amounts(out, amounts, AS_BY_WEIGHT);
}

bool as_composition_from_atomic(AsComposition *out, const double amounts[AS_ELEMENT_COUNT]) {
  return normalize_amounts(out, amounts, AS_BY_ATOMS);
}

/* c_i = (w_i / M_i) / n with n = sum w_j / M_j, so df/dw_k = (g_k - sum c_i g_i) / (n M_k). */
void as_composition_backward(const AsComposition *composition,
                             const double d_atomic[AS_ELEMENT_COUNT],
                             double d_weight_pct[AS_ELEMENT_COUNT]) {
  double moles = 0, mean_gradient = 0;
  for (size_t i = 0; i < composition->count; i++) {
    int element = composition->present[i];
    moles += composition->weight_pct[element] / get_atomic_weight(element);
    mean_gradient += composition->atomic[element] * d_atomic[element];
  }
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    d_weight_pct[element] +=
        (d_atomic[element] - mean_gradient) / (moles * get_atomic_weight(element));
}

int as_get_base_element(const AsComposition *composition) {
  int base = composition->present[0];
  for (size_t i = 1; i < composition->count; i++)
    if (composition->weight_pct[composition->present[i]] > composition->weight_pct[base])
      base = composition->present[i];
  return base;
}

double as_get_element_pct(const AsComposition *composition, int element, AsBasis basis) {
  return basis == AS_BY_ATOMS ? 100 * composition->atomic[element]
                              : composition->weight_pct[element];
}

void as_sort_elements_by_amount(const AsComposition *composition, AsBasis basis,
                                uint8_t order[AS_ELEMENT_COUNT]) {
  const double tie_tolerance = 1 + 1e-9; /* keeps equal amounts in atomic-number order */
  for (size_t i = 0; i < composition->count; i++) {
    double amount = as_get_element_pct(composition, composition->present[i], basis);
    size_t j = i;
    for (; j > 0 && tie_tolerance * as_get_element_pct(composition, order[j - 1], basis) < amount;
         j--)
      order[j] = order[j - 1];
    order[j] = composition->present[i];
  }
}

size_t as_format_composition(char out[AS_COMPOSITION_TEXT_SIZE], const AsComposition *composition,
                             AsBasis basis, int digit_count) {
  uint8_t order[AS_ELEMENT_COUNT];
  as_sort_elements_by_amount(composition, basis, order);
  bool is_list = basis != AS_BY_ATOMS;
  char *cursor = out;
  for (size_t i = 0; i < composition->count; i++) {
    if (is_list && i > 0) cursor = as_append_string(cursor, ", ");
    const char *symbol = as_get_element_symbol(order[i]);
    memcpy(cursor, symbol, 2); /* one letter and its terminator, or two */
    cursor += 1 + (symbol[1] != '\0');
    if (is_list) *cursor++ = ' ';
    cursor +=
        as_format_number(cursor, as_get_element_pct(composition, order[i], basis), digit_count);
  }
  return (size_t)(as_append_string(cursor, is_list ? " wt%" : " at%") - out);
}

/* True for five principal elements, four with no dominant one, or a near-equiatomic ternary. Steels
 * rich in Ni and Mn are excluded, as in the pitting data. */
static bool is_high_entropy(const AsComposition *composition) {
  size_t principal_count = 0;
  double max_fraction = 0;
  for (size_t i = 0; i < composition->count; i++) {
    double fraction = composition->atomic[composition->present[i]];
    principal_count += fraction >= 0.045;
    if (fraction > max_fraction) max_fraction = fraction;
  }
  const double *c = composition->atomic;
  bool is_steel = c[AS_FE] > 0.25 && c[AS_CR] > 0.1 && c[AS_NI] > 0.1 && c[AS_MO] > 0.005 &&
                  c[AS_CO] + c[AS_AL] + c[AS_TI] + c[AS_CU] < 0.05;
  if (is_steel) return false;
  return (principal_count >= 4 && max_fraction <= 0.45) ||
         (principal_count >= 5 && max_fraction <= 0.5) ||
         (principal_count == 3 && max_fraction <= 0.36);
}

AsAlloyClass as_classify_alloy(const AsComposition *composition) {
  const double *w = composition->weight_pct;
  int base = as_get_base_element(composition);
  if (is_high_entropy(composition)) return AS_CLASS_HEA;
  if (base == AS_AL || composition->atomic[AS_AL] > 0.6) return AS_CLASS_AL;
  if (base == AS_FE) return w[AS_FE] < 99.9 ? AS_CLASS_FE : AS_CLASS_OTHER;
  if (base == AS_NI && w[AS_FE] > 25 && w[AS_NI] < 35) return AS_CLASS_FE;
  if (base == AS_NI && w[AS_CR] >= 5 && w[AS_MO] >= 2) return AS_CLASS_NICRMO;
  return AS_CLASS_OTHER;
}

const char *as_get_alloy_class_name(AsAlloyClass alloy_class) {
  static const char *const NAMES[AS_CLASS_COUNT] = {"Fe Alloy", "Al Alloy", "NiCrMo Alloy", "HEA",
                                                    "Other"};
  return NAMES[alloy_class];
}

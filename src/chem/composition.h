/* Alloy composition in mole fractions and weight percent. */
#ifndef AS_CHEM_COMPOSITION_H
#define AS_CHEM_COMPOSITION_H

#include "chem/elements.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double atomic[AS_ELEMENT_COUNT];     /* mole fractions; sum to 1 */
  double weight_pct[AS_ELEMENT_COUNT]; /* sum to 100 */
  uint8_t present[AS_ELEMENT_COUNT];   /* indices of the non-zero elements, ascending */
  uint8_t count;
} AsComposition;

typedef enum { AS_BASIS_UNSTATED, AS_BY_WEIGHT, AS_BY_ATOMS } AsBasis;

/* Normalises amounts of any scale; non-positive amounts count as zero. Returns false if all are
 * zero or their sum is not finite. `amounts` may alias an array of `out`. */
bool as_composition_from_weight(AsComposition *out, const double amounts[AS_ELEMENT_COUNT]);
bool as_composition_from_atomic(AsComposition *out, const double amounts[AS_ELEMENT_COUNT]);

/* The same for non-negative amounts of `elements`, which are ascending. `out` must be zeroed or
 * valid; the time depends only on the elements present. */
bool as_composition_update(AsComposition *out, const uint8_t *elements, const double *amounts,
                           size_t listed_count, AsBasis basis);

/* Chain rule from d/d(mole fraction) to d/d(wt%), added to `d_weight_pct`. Both gradients apply to
 * sum-preserving steps, so each is defined up to a constant. */
void as_composition_backward(const AsComposition *composition,
                             const double d_atomic[AS_ELEMENT_COUNT],
                             double d_weight_pct[AS_ELEMENT_COUNT]);

/* Returns the element with the largest weight fraction. */
int as_get_base_element(const AsComposition *composition);

/* Percent of an element, by weight unless the basis is AS_BY_ATOMS. */
double as_get_element_pct(const AsComposition *composition, int element, AsBasis basis);

/* Writes the non-zero elements to `order`, in descending order of amount. */
void as_sort_elements_by_amount(const AsComposition *composition, AsBasis basis,
                                uint8_t order[AS_ELEMENT_COUNT]);

enum { AS_COMPOSITION_TEXT_SIZE = 2048 };

/* Formats parseable text with `digit_count` (4 to 15) significant digits: "Fe 72, Cr 18, Ni 10 wt%"
 * by weight, "Fe71.2Cr19.1Ni9.41 at%" by atoms. Returns its length. */
size_t as_format_composition(char out[AS_COMPOSITION_TEXT_SIZE], const AsComposition *composition,
                             AsBasis basis, int digit_count);

typedef enum {
  AS_CLASS_FE,
  AS_CLASS_AL,
  AS_CLASS_NICRMO,
  AS_CLASS_HEA,
  AS_CLASS_OTHER,
  AS_CLASS_COUNT
} AsAlloyClass;

AsAlloyClass as_classify_alloy(const AsComposition *composition);

/* The class names of the pitting data: "Fe Alloy", "Al Alloy", "NiCrMo Alloy", "HEA" or "Other". */
const char *as_get_alloy_class_name(AsAlloyClass alloy_class);

#endif

/* The descriptors against an independent implementation and the papers, and their smooth forms. */
#include "alloys.h"
#include "chem/definitions.h"
#include "chem/empirical_rules.h"
#include "text_rows.h"
#include "support.h"

#include <math.h>
#include <string.h>

static const char *const TYPICAL_ALLOYS[] = {
    "316L", "2507", "C-276", "AA2024", "Al-4Cu", "AlCoCrFeNi", "NbMoTaW", "CoCrFeNi", "Fe", "Al"};

TEST(descriptors_match_reference_table) {
  AsArena arena = {0};
  size_t size, row_count = 0;
  char *file = read_file("tests/fixtures/expected_descriptors.csv", &size);
  AsRows rows = split_text(&arena, file, size);
  require(rows.count > 0 && rows.rows[0].count == AS_DESCRIPTOR_COUNT + 1);
  for (size_t row = 1; row < rows.count && rows.rows[row].count > 1; row++, row_count++) {
    AsComposition composition = parse_composition(rows.rows[row].cells[0]);
    double values[AS_DESCRIPTOR_COUNT];
    as_compute_descriptors(&composition, values);
    for (AsDescriptor k = 0; k < AS_DESCRIPTOR_COUNT; k++) {
      double expected = strtod(rows.rows[row].cells[k + 1], NULL);
      assert_near(values[k], expected, 1e-6 * fabs(expected) + 1e-12);
      assert_string_equal(as_get_descriptor_name(k), rows.rows[0].cells[k + 1]);
    }
  }
  assert_int_equal(row_count, 13);
  free(file);
  as_arena_free(&arena);
}

/* Subedi et al. 2022, to the digits printed. */
TEST(descriptors_match_subedi_table_1) {
  AsComposition composition = parse_composition("Ti0.8CoCrFeNiCu");
  double values[AS_DESCRIPTOR_COUNT];
  as_compute_descriptors(&composition, values);
  assert_near(values[AS_VEC], 8.138, 5e-4);
  assert_near(values[AS_OMEGA_MIEDEMA], 3.992, 5e-4);
  assert_near(values[AS_MELTING_K], 1792.68, 5e-3);
  assert_near(values[AS_ENTHALPY_MIEDEMA_KJ_MOL], -6.6783, 5e-5);
  assert_near(values[AS_ENTROPY_J_MOL_K], 14.87, 5e-3);
  assert_near(values[AS_CHI_DELTA], 0.1332, 5e-5);
  assert_near(values[AS_DELTA_CALCULATED_PCT], 6.5, 5e-2);
}

TEST(omega_and_lambda_are_nan_for_pure_elements) {
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    AsComposition composition = parse_composition(as_get_element_symbol(element));
    double values[AS_DESCRIPTOR_COUNT];
    as_compute_descriptors(&composition, values);
    for (AsDescriptor k = 0; k < AS_DESCRIPTOR_COUNT; k++)
      assert_int_equal(!isfinite(values[k]),
                       k == AS_OMEGA || k == AS_OMEGA_MIEDEMA || k == AS_LAMBDA_ENTROPY);
    assert_near(values[AS_DELTA_PCT] + values[AS_ENTROPY_J_MOL_K], 0, 0);
  }
}

static const char *evaluate_rule_from_text(AsRule rule, const char *text) {
  AsComposition composition = parse_composition(text);
  double values[AS_DESCRIPTOR_COUNT];
  as_compute_descriptors(&composition, values);
  const char *result = as_evaluate_rule(rule, &composition, values);
  return result ? result : "none";
}

TEST(empirical_rules_match_known_alloys) {
  assert_string_equal(evaluate_rule_from_text(AS_RULE_VEC, "CoCrFeMnNi"), "FCC");
  assert_string_equal(evaluate_rule_from_text(AS_RULE_VEC, "AlCoCrFeNi"), "FCC + BCC");
  assert_string_equal(evaluate_rule_from_text(AS_RULE_VEC, "NbMoTaW"), "BCC");
  assert_string_equal(evaluate_rule_from_text(AS_RULE_OMEGA_DELTA, "CoCrFeMnNi"), "solid solution");
  assert_string_equal(evaluate_rule_from_text(AS_RULE_OMEGA_DELTA, "CrNbTiZr"),
                      "intermetallic or glass");
  assert_string_equal(evaluate_rule_from_text(AS_RULE_VEC, "Al-4Cu"), "none");
}

TEST(caveat_reports_missing_pairs) {
  AsComposition with_sulfur = parse_composition("303"),
                without_sulfur = parse_composition("CoCrFeNi");
  assert_contains(as_get_descriptor_caveat(AS_ENTHALPY_KJ_MOL, &with_sulfur), "left out");
  assert_contains(as_get_descriptor_caveat(AS_OMEGA_MIEDEMA, &with_sulfur), "misleading");
  for (AsDescriptor k = 0; k < AS_DESCRIPTOR_COUNT; k++)
    assert_null(as_get_descriptor_caveat(k, &without_sulfur));
}

/* Replaces the fraction `step` of the atoms, or of the weight, with `element`. */
static AsComposition mix_in_element(const AsComposition *original, AsBasis basis, int element,
                                    double step) {
  double amounts[AS_ELEMENT_COUNT];
  for (int other = 0; other < AS_ELEMENT_COUNT; other++)
    amounts[other] = (1 - step) * as_get_element_pct(original, other, basis);
  amounts[element] += 100 * step;
  AsComposition out;
  require((basis == AS_BY_ATOMS ? as_composition_from_atomic
                                : as_composition_from_weight)(&out, amounts));
  return out;
}

/* Each descriptor's standard deviation over random alloys. */
static void compute_stddevs(double stddevs[AS_DESCRIPTOR_COUNT]) {
  enum { COUNT = 2000 };
  AsRandom random = as_random_init(1, 0);
  double sum[AS_DESCRIPTOR_COUNT] = {0}, squares[AS_DESCRIPTOR_COUNT] = {0};
  for (int trial = 0; trial < COUNT; trial++) {
    AsComposition composition = make_random_alloy(&random, 8);
    double values[AS_DESCRIPTOR_COUNT];
    as_compute_smooth_descriptors(&composition, values);
    for (int k = 0; k < AS_DESCRIPTOR_COUNT; k++) {
      assert_true(fabs(values[k]) < 5000);
      sum[k] += values[k] / COUNT;
      squares[k] += values[k] * values[k] / COUNT;
    }
  }
  for (int k = 0; k < AS_DESCRIPTOR_COUNT; k++) stddevs[k] = sqrt(squares[k] - sum[k] * sum[k]);
}

TEST(smooth_descriptors_are_insensitive_to_1_ppm) {
  double stddevs[AS_DESCRIPTOR_COUNT], before[AS_DESCRIPTOR_COUNT], after[AS_DESCRIPTOR_COUNT];
  compute_stddevs(stddevs);
  for (size_t i = 0; i < AS_COUNT(TYPICAL_ALLOYS); i++) {
    AsComposition composition = parse_composition(TYPICAL_ALLOYS[i]);
    as_compute_smooth_descriptors(&composition, before);
    for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
      AsComposition perturbed = mix_in_element(&composition, AS_BY_WEIGHT, element, 1e-6);
      as_compute_smooth_descriptors(&perturbed, after);
      for (int k = 0; k < AS_DESCRIPTOR_COUNT; k++)
        assert_near(after[k], before[k], 0.01 * stddevs[k]);
    }
  }
}

TEST(smooth_descriptors_approximate_exact_values) {
  AsComposition composition = parse_composition("AlCoCrFeNi");
  double exact[AS_DESCRIPTOR_COUNT], smooth[AS_DESCRIPTOR_COUNT];
  as_compute_descriptors(&composition, exact);
  as_compute_smooth_descriptors(&composition, smooth);
  for (int k = 0; k < AS_DESCRIPTOR_COUNT; k++)
    if (k != AS_OMEGA && k != AS_OMEGA_MIEDEMA && k != AS_LAMBDA_ENTROPY)
      assert_near(smooth[k], exact[k], 0.01 * fabs(exact[k]) + 0.002);
}

/* Uses second-order forward differences, because an absent element can only increase. */
static void check_gradient(const AsComposition *composition, int element) {
  const double step = 2e-8;
  double values[3][AS_DESCRIPTOR_COUNT];
  for (int i = 0; i < 3; i++) {
    AsComposition perturbed = mix_in_element(composition, AS_BY_WEIGHT, element, i * step);
    as_compute_smooth_descriptors(&perturbed, values[i]);
  }
  for (int k = 0; k < AS_DESCRIPTOR_COUNT; k++) {
    double seed[AS_DESCRIPTOR_COUNT] = {0}, d_atomic[AS_ELEMENT_COUNT] = {0};
    double d_weight[AS_ELEMENT_COUNT] = {0};
    seed[k] = 1;
    as_smooth_descriptors_backward(composition, seed, d_atomic);
    as_composition_backward(composition, d_atomic, d_weight);
    double derivative = 100 * d_weight[element];
    for (int other = 0; other < AS_ELEMENT_COUNT; other++)
      derivative -= composition->weight_pct[other] * d_weight[other];
    double expected = (4 * values[1][k] - 3 * values[0][k] - values[2][k]) / (2 * step);
    if (!(fabs(derivative - expected) <= 1e-3 * fabs(expected) + 1e-6 * (1 + fabs(values[0][k]))))
      fail_msg("d %s / d %s is %g; expected %g", as_get_descriptor_name(k),
               as_get_element_symbol(element), derivative, expected);
  }
}

TEST(backward_pass_matches_finite_differences) {
  AsRandom random = as_random_init(2, 0);
  for (size_t trial = 0; trial < 60; trial++) {
    AsComposition composition = trial < AS_COUNT(TYPICAL_ALLOYS)
                                    ? parse_composition(TYPICAL_ALLOYS[trial])
                                    : make_random_alloy(&random, 8);
    for (size_t i = 0; i < composition.count; i++)
      check_gradient(&composition, composition.present[i]);
    check_gradient(&composition, (int)as_random_below(&random, AS_ELEMENT_COUNT));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(descriptors_match_reference_table),
                                     cmocka_unit_test(descriptors_match_subedi_table_1),
                                     cmocka_unit_test(omega_and_lambda_are_nan_for_pure_elements),
                                     cmocka_unit_test(empirical_rules_match_known_alloys),
                                     cmocka_unit_test(caveat_reports_missing_pairs),
                                     cmocka_unit_test(smooth_descriptors_are_insensitive_to_1_ppm),
                                     cmocka_unit_test(smooth_descriptors_approximate_exact_values),
                                     cmocka_unit_test(backward_pass_matches_finite_differences)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Grids, comparisons, explanations and keywords, on the analytic models. */
#include "analytic.h"
#include "analysis/compare.h"
#include "analysis/explain.h"
#include "analysis/grid.h"
#include "analysis/keywords.h"
#include "support.h"
#include "alloys.h"

#include <math.h>
#include <string.h>

static AsError error;

static AsGrid make_grid(const char *alloy, AsBasis basis, AsAxis x) {
  return (AsGrid){.sample = parse_sample(alloy), .basis = basis, .axes = {x}, .axis_count = 1};
}

static AsSample get_grid_sample(const AsGrid *grid, size_t index) {
  AsSample sample;
  require(as_make_grid_sample(grid, index, &sample, &error));
  return sample;
}

TEST(element_axis_uses_the_base_as_balance) {
  const AsGrid grid =
      make_grid("Fe-18Cr-10Ni", AS_BY_WEIGHT, (AsAxis){AS_AXIS_ELEMENT, AS_MO, 0, 6, 4, false});
  const AsSample sample = get_grid_sample(&grid, 2);
  assert_near(sample.composition.weight_pct[AS_MO], 4, 1e-12);
  assert_near(sample.composition.weight_pct[AS_CR], 18, 1e-12);
  assert_near(sample.composition.weight_pct[AS_FE], 68, 1e-12);
}

TEST(element_axis_rescales_other_elements_without_a_base) {
  const AsGrid grid =
      make_grid("CoCrFeNi", AS_BY_ATOMS, (AsAxis){AS_AXIS_ELEMENT, AS_AL, 0, 20, 2, false});
  const AsSample sample = get_grid_sample(&grid, 1);
  assert_near(sample.composition.atomic[AS_AL], 0.2, 1e-12);
  assert_near(sample.composition.atomic[AS_CO], 0.2, 1e-12);
}

TEST(formula_axis_default_range_follows_the_notation) {
  AsGrid grid = make_grid("CoCrFeNi", AS_BY_ATOMS, (AsAxis){0});
  grid.formula = "Fe-xCr";
  assert_near(as_make_default_axis(&grid, AS_AXIS_FORMULA, 0).to, 30, 0);
  grid.formula = "AlxCoCrFeNi";
  grid.axes[0] = as_make_default_axis(&grid, AS_AXIS_FORMULA, 0);
  grid.axes[0].point_count = 5;
  assert_near(get_grid_sample(&grid, 1).composition.atomic[AS_AL], 0.5 / 4.5, 1e-12);
}

TEST(map_is_x_major_and_masks_invalid_compositions) {
  enum { COLUMNS = 30, ROWS = 20 };
  AsGrid grid =
      make_grid("Fe-20Ni", AS_BY_WEIGHT, (AsAxis){AS_AXIS_ELEMENT, AS_CR, 0, 87, COLUMNS, false});
  grid.axes[grid.axis_count++] = (AsAxis){AS_AXIS_CONDITION, AS_TEMPERATURE, 0, 95, ROWS, false};
  static double values[ROWS * COLUMNS], domain_status[ROWS * COLUMNS];
  AsGridValues out = {.values = values, .domain_status = domain_status};
  require(
      as_grid_evaluate(&grid, &ANALYTIC_PREDICTOR, AS_OUTPUT_EPIT, &out, (AsProgress){0}, &error));
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++) {
      const int index = row * COLUMNS + column;
      const bool is_possible = 3 * column <= 80;
      assert_int_equal(domain_status[index], is_possible ? AS_INSIDE : AS_IMPOSSIBLE);
      if (is_possible) assert_near(values[index], 20 * 3 * column - 5 * 5 * row, 1e-9);
      assert_int_equal(isnan(values[index]) != 0, !is_possible);
    }
  assert_contains(out.reason, "expected at most 100");
}

TEST(ternary_points_are_unique_and_keep_other_elements) {
  enum { SIDE = 11 };
  const AsGrid grid = {.sample = parse_sample("Fe-18Cr-10Ni-10Mo"),
                       .basis = AS_BY_WEIGHT,
                       .corners = {AS_FE, AS_CR, AS_NI},
                       .side_point_count = SIDE};
  bool seen[SIDE][SIDE] = {0};
  assert_int_equal(as_count_grid_points(&grid), 66);
  for (size_t i = 0; i < as_count_grid_points(&grid); i++) {
    const AsSample sample = get_grid_sample(&grid, i);
    const double *w = sample.composition.weight_pct;
    assert_near(w[AS_MO], 10, 1e-9);
    assert_false(seen[lround(w[AS_CR] / 9)][lround(w[AS_NI] / 9)]);
    seen[lround(w[AS_CR] / 9)][lround(w[AS_NI] / 9)] = true;
  }
}

static AsExplanation run_explain(const AsSample *reference, const AsSample *sample) {
  AsExplanation out;
  require(as_explain(&ANALYTIC_PREDICTOR, AS_OUTPUT_EPIT, reference, sample, &out, (AsProgress){0},
                     &error));
  return out;
}

/* The term 2 Cr Mo goes to each of the two by the other's mean amount. */
TEST(contributions_are_the_shapley_values) {
  const AsSample reference = parse_sample("Fe-18Cr-8Ni");
  AsSample sample = parse_sample("Fe-24Cr-10Ni-4Mo");
  sample.temperature_c = 60;
  sample.text[AS_TEXT_HEAT_TREATMENT] = "quenched";
  const AsExplanation out = run_explain(&reference, &sample);
  const AsAttribution expected[] = {
      {AS_ATTRIBUTION_ELEMENT, AS_MO, .contribution = 4 * (60 + 2 * 21)},
      {AS_ATTRIBUTION_CONDITION, AS_TEMPERATURE, .contribution = -175},
      {AS_ATTRIBUTION_ELEMENT, AS_CR, .contribution = 6 * (20 + 2 * 2)},
      {AS_ATTRIBUTION_TEXT, AS_TEXT_HEAT_TREATMENT, .contribution = 100},
      {AS_ATTRIBUTION_ELEMENT, AS_NI, .contribution = 44}};
  assert_int_equal(out.base, AS_FE);
  assert_int_equal(out.attribution_count, AS_COUNT(expected));
  for (size_t k = 0; k < AS_COUNT(expected); k++) {
    assert_int_equal(out.attributions[k].kind, expected[k].kind);
    assert_int_equal(out.attributions[k].index, expected[k].index);
    assert_near(out.attributions[k].contribution, expected[k].contribution, 1e-6);
  }
}

TEST(contributions_sum_to_the_difference_between_any_two_alloys) {
  static const char *const ALLOYS[] = {"Fe", "Ni", "316L", "C-276", "AlCoCrFeNi", "AA7075", "Mo"};
  for (size_t i = 0; i < AS_COUNT(ALLOYS); i++)
    for (size_t j = 0; j < AS_COUNT(ALLOYS); j++) {
      const AsSample reference = parse_sample(ALLOYS[i]), sample = parse_sample(ALLOYS[j]);
      const AsExplanation out = run_explain(&reference, &sample);
      double sum = 0;
      for (size_t k = 0; k < out.attribution_count; k++) sum += out.attributions[k].contribution;
      assert_near(sum, compute_analytic_potential(&sample) - compute_analytic_potential(&reference),
                  1e-6);
    }
}

TEST(keywords_attribute_changes_and_report_word_status) {
  AsArena arena = {0};
  AsSample sample = parse_sample("316L");
  const double without = compute_analytic_potential(&sample);
  sample.text[AS_TEXT_HEAT_TREATMENT] = "At 1050°C, then  Quenched, aged and quenched";
  AsKeywords out;
  require(as_analyze_keywords(&arena, &ANALYTIC_PREDICTOR, &sample, 0, AS_TEXT_HEAT_TREATMENT, &out,
                              (AsProgress){0}, &error));
  assert_near(out.without_mv_sce, without, 0);
  assert_int_equal(out.count, 7);
  for (size_t k = 0; k < out.count; k++) {
    assert_near(out.words[k].potential_mv_sce, without + (k >= 3 ? 100 : 0), 1e-9);
    assert_int_equal(out.words[k].status, k == 3   ? AS_WORD_KNOWN
                                          : k == 6 ? AS_WORD_PAST_LIMIT
                                                   : AS_WORD_UNKNOWN);
  }
  assert_memory_equal(sample.text[AS_TEXT_HEAT_TREATMENT] + out.words[3].start, "Quenched", 8);
  as_arena_free(&arena);
}

/* Each interval reaches 100 mV to a side, so a difference must pass 141 mV. */
TEST(comparison_ranks_and_tests_differences) {
  AsArena arena = {0};
  const AsSample samples[] = {parse_sample("Fe-18Cr"), parse_sample("Fe-26Cr"),
                              parse_sample("Fe-25Cr")};
  AsComparison out;
  require(as_compare(&arena, &ANALYTIC_PREDICTOR, AS_OUTPUT_EPIT, samples, 3, &out, &error));
  const size_t order[] = {1, 2, 0};
  const double differences[] = {20, 160, 140};
  assert_int_equal(out.pair_count, 3);
  for (size_t k = 0; k < 3; k++) {
    assert_int_equal(out.order[k], order[k]);
    assert_near(out.pairs[k].difference.value, differences[k], 1e-9);
    assert_int_equal(out.pairs[k].is_distinct, k == 1);
  }
  as_arena_free(&arena);
}

TEST(keywords_enforce_the_word_limit) {
  AsArena arena = {0};
  AsModelKind kind = *ANALYTIC_PREDICTOR.model[AS_TARGET_PITTING]->kind;
  kind.max_words = 0;
  const AsPredictor predictor = {.model = {&(AsModel){.kind = &kind}}};
  static char text[2 * AS_MAX_KEYWORDS + 1];
  for (size_t i = 0; i + 1 < sizeof text; i++) text[i] = "a "[i % 2];
  AsSample sample = parse_sample("316L");
  sample.text[AS_TEXT_COMMENTS] = text;
  AsKeywords out;
  require(as_analyze_keywords(&arena, &predictor, &sample, 0, AS_TEXT_COMMENTS, &out,
                              (AsProgress){0}, &error));
  assert_int_equal(out.count, 2000);
  sample.text[AS_TEXT_SOLUTION] = "brine";
  assert_false(as_analyze_keywords(&arena, &predictor, &sample, 0, AS_TEXT_SOLUTION, &out,
                                   (AsProgress){0}, &error));
  assert_int_equal(error.code, AS_ERROR_LIMIT);
  as_arena_free(&arena);
}

static size_t scanned_byte_count;

/* The potential is the number of letters "q" in the comments. */
static bool count_letters(const AsModel *model, const AsSample *samples, size_t count,
                          AsDetail detail, AsPrediction *out, AsError *ignored_error) {
  (void)model, (void)detail, (void)ignored_error;
  for (size_t i = 0; i < count; i++) {
    out[i].outputs[AS_OUTPUT_EPIT].value = 0;
    for (const char *c = samples[i].text[AS_TEXT_COMMENTS]; *c; c++, scanned_byte_count++)
      out[i].outputs[AS_OUTPUT_EPIT].value += *c == 'q';
  }
  return true;
}

TEST(keywords_locate_each_change_with_linear_work) {
  AsArena arena = {0};
  AsModelKind kind = *ANALYTIC_PREDICTOR.model[AS_TARGET_PITTING]->kind;
  kind.max_words = 0;
  kind.predict = count_letters;
  const AsPredictor predictor = {.model = {&(AsModel){.kind = &kind}}};
  static char text[2 * AS_MAX_KEYWORDS + 1];
  for (size_t i = 0; i + 1 < sizeof text; i++) text[i] = (i % 666 == 14 ? "q " : "a ")[i % 2];
  AsSample sample = parse_sample("316L");
  sample.text[AS_TEXT_COMMENTS] = text;
  AsKeywords out;
  require(as_analyze_keywords(&arena, &predictor, &sample, 0, AS_TEXT_COMMENTS, &out,
                              (AsProgress){0}, &error));
  double expected = 0;
  for (size_t i = 0; i < AS_MAX_KEYWORDS; i++) {
    expected += text[2 * i] == 'q';
    assert_near(out.words[i].potential_mv_sce, expected, 0);
  }
  /* One prediction per word would scan the text 1,000 times. */
  assert_true(expected == 6 && scanned_byte_count < 50 * sizeof text);
  as_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(element_axis_uses_the_base_as_balance),
      cmocka_unit_test(element_axis_rescales_other_elements_without_a_base),
      cmocka_unit_test(formula_axis_default_range_follows_the_notation),
      cmocka_unit_test(map_is_x_major_and_masks_invalid_compositions),
      cmocka_unit_test(ternary_points_are_unique_and_keep_other_elements),
      cmocka_unit_test(contributions_are_the_shapley_values),
      cmocka_unit_test(contributions_sum_to_the_difference_between_any_two_alloys),
      cmocka_unit_test(keywords_attribute_changes_and_report_word_status),
      cmocka_unit_test(comparison_ranks_and_tests_differences),
      cmocka_unit_test(keywords_locate_each_change_with_linear_work),
      cmocka_unit_test(keywords_enforce_the_word_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

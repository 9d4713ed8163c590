/* Service verdicts of the shipped model: published guidelines, and seeded property tests. */
#include "alloys.h"
#include "models/registry.h"
#include "service/cautions.h"
#include "service/select.h"
#include "support.h"

#include <math.h>
#include <string.h>

enum { TRIAL_COUNT = 4000 };

static AsModel *shipped_model;
static AsServiceModel model;

static AsSample make_sample(const char *alloy_text, double temperature_c, double chloride_ppm) {
  AsSample sample = parse_sample(alloy_text);
  sample.temperature_c = temperature_c;
  sample.chloride_m = as_convert_from_unit(AS_UNIT_PPM, chloride_ppm);
  return sample;
}

static AsAssessment assess_sample(const AsSample *sample) {
  AsAssessment assessment;
  AsError error;
  require(as_assess_with_model(&model, sample, &assessment, &error));
  return assessment;
}

static AsSample make_random_sample(AsRandom *random) {
  const AsGrade *grade = as_get_grade(as_random_below(random, as_count_grades()));
  AsSample sample = make_sample(grade->name, 170 * as_random_uniform(random),
                                pow(10, 5 * as_random_uniform(random)));
  sample.ph = 13 * as_random_uniform(random);
  sample.sulfate_m = as_random_below(random, 3) ? 0 : 0.1 * as_random_uniform(random);
  sample.free_chlorine_ppm =
      as_random_below(random, 2) ? 0 : pow(10, 5 * as_random_uniform(random) - 3);
  sample.oxygen = as_random_below(random, 4) == 0;
  sample.crevice = (double)as_random_below(random, 2);
  sample.biofilm = (double)as_random_below(random, 2);
  sample.weld = (double)as_random_below(random, 3);
  return sample;
}

TEST(verdicts_agree_with_engineering_practice) {
  static const struct {
    const char *alloy;
    double temperature_c, chloride_ppm;
    const char *verdict;
  } CASES[] = {{"304L", 20, 50, "resistant"},
               {"304L", 20, 5000, "attack"},
               {"316L", 25, 200, "resistant"},
               {"316L", 20, 1500, "marginal"},
               {"316L", 20, 19400, "attack"},
               {"2205", 30, 1000, "resistant"},
               {"2205", 25, 19400, "attack"},
               {"2507", 40, 2000, "resistant"},
               {"254 SMO", 45, 19400, "attack"},
               {"C-276", 15, 19400, "resistant"},
               {"410", 20, 500, "attack"},
               {"Alloy 625", 20, 19400, "marginal"},
               {"446", 20, 1000, "attack"},
               {"Ti Grade 2", 50, 19400, "resistant"},
               {"Ti Grade 2", 110, 19400, "attack"},
               {"Ti Grade 7", 110, 19400, "resistant"},
               {"1018", 20, 50, ""},
               {"70/30 CuNi", 20, 19400, ""}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsSample sample =
        make_sample(CASES[i].alloy, CASES[i].temperature_c, CASES[i].chloride_ppm);
    const AsAssessment assessment = assess_sample(&sample);
    if (strcmp(as_get_verdict_name(assessment.verdict), CASES[i].verdict) != 0)
      fail_msg("%s at %g C in %g ppm is \"%s\"; expected \"%s\"", CASES[i].alloy,
               CASES[i].temperature_c, CASES[i].chloride_ppm,
               as_get_verdict_name(assessment.verdict), CASES[i].verdict);
    assert_int_equal(assessment.reason[0] != '\0', assessment.verdict == AS_VERDICT_NONE);
  }
}

TEST(service_conditions_change_the_verdict) {
  AsSample sample = make_sample("316L", 60, 19400);
  sample.oxygen = AS_DEAERATED;
  assert_int_equal(assess_sample(&sample).verdict, AS_VERDICT_RESISTANT);
  sample.free_chlorine_ppm = 1;
  assert_int_equal(assess_sample(&sample).verdict, AS_VERDICT_ATTACK);

  sample = make_sample("304L", 20, 40);
  sample.weld = AS_WELD_HEAT_TINT;
  assert_int_equal(assess_sample(&sample).verdict, AS_VERDICT_ATTACK);
  assert_int_equal(assess_sample(&sample).mechanism, AS_MECHANISM_HEAT_TINT);

  sample = make_sample("316L", 25, 1000);
  const double margin_c = assess_sample(&sample).margin_c;
  sample.sulfate_m = 0.05;
  assert_true(assess_sample(&sample).margin_c > margin_c + 1);

  sample = make_sample("304L", 25, 35000);
  sample.ph = 0;
  assert_int_equal(assess_sample(&sample).verdict, AS_VERDICT_ATTACK);
  assert_int_equal(assess_sample(&sample).mechanism, AS_MECHANISM_UNIFORM);
}

TEST(a_new_sample_states_no_water) {
  const AsComposition composition = parse_composition("316L");
  AsSample sample;
  AsError error;
  memset(&sample, 0xff, sizeof sample);
  as_sample_init(&sample, &composition);
  assert_false(as_check_water_is_stated(&sample, &error));
  assert_contains(error.message, "temperature and chloride are missing");
}

TEST(cracking_caution_depends_on_the_structure) {
  static const struct {
    const char *alloy;
    double temperature_c;
    bool is_expected;
  } CASES[] = {{"316L", 80, true},  {"316L", 25, false}, {"2205", 80, false},
               {"2205", 120, true}, {"444", 120, false}, {"C-276", 120, false}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsSample sample = make_sample(CASES[i].alloy, CASES[i].temperature_c, 100);
    assert_int_equal(assess_sample(&sample).cautions >> AS_CAUTION_STRESS_CORROSION & 1,
                     CASES[i].is_expected);
  }
}

TEST(harsher_conditions_never_improve_the_verdict_or_margin) {
  AsRandom random = as_random_init(1, 0);
  for (int trial = 0; trial < 5 * TRIAL_COUNT; trial++) {
    const AsSample sample = make_random_sample(&random);
    const double step = pow(as_random_uniform(&random), 3);
    AsSample harsher = sample;
    switch (trial % 7) {
    case 0:
      harsher.temperature_c += 40 * step;
      break;
    case 1:
      harsher.chloride_m *= 1 + step;
      break;
    case 2:
      harsher.free_chlorine_ppm += 5 * step;
      break;
    case 3:
      harsher.crevice = 1;
      break;
    case 4:
      harsher.weld = fmin(sample.weld + 1, AS_WELD_HEAT_TINT);
      break;
    case 5:
      harsher.oxygen = AS_AERATED;
      break;
    default:
      harsher.biofilm = 1;
    }
    const AsAssessment before = assess_sample(&sample), after = assess_sample(&harsher);
    if (after.verdict < before.verdict || after.margin_c > before.margin_c + 0.05)
      fail_msg("trial %d: the margin went from %g to %g", trial, before.margin_c, after.margin_c);
  }
}

TEST(reported_limits_are_the_boundary_of_resistant) {
  AsRandom random = as_random_init(2, 0);
  int boundary_count = 0;
  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    const AsSample sample = make_random_sample(&random);
    const AsAssessment assessment = assess_sample(&sample);
    if (assessment.verdict == AS_VERDICT_NONE) continue;
    assert_int_equal(assessment.verdict == AS_VERDICT_RESISTANT, assessment.margin_c >= 0);
    AsSample freezing = sample;
    freezing.temperature_c = 0;
    assert_int_equal(isnan(assessment.max_temperature_c) != 0,
                     assess_sample(&freezing).verdict != AS_VERDICT_RESISTANT);
    for (int side = -1; side <= 1; side += 2) {
      AsSample moved = sample;
      moved.temperature_c = assessment.max_temperature_c + 0.1 * side;
      if (moved.temperature_c > 0)
        assert_int_equal(assess_sample(&moved).verdict == AS_VERDICT_RESISTANT, side < 0);
      if (assessment.max_chloride_ppm < 1 || assessment.max_chloride_ppm > 1e5) continue;
      moved = sample;
      moved.chloride_m =
          as_convert_from_unit(AS_UNIT_PPM, assessment.max_chloride_ppm * (1 + 0.02 * side));
      assert_int_equal(assess_sample(&moved).verdict == AS_VERDICT_RESISTANT, side < 0);
      boundary_count++;
    }
  }
  assert_true(boundary_count > TRIAL_COUNT / 2);
}

TEST(selection_puts_the_cheapest_resistant_alloy_first) {
  static const char *const NAMES[] = {"1018", "C-276", "304L", "2507", "316L"};
  static const size_t EXPECTED_ORDER[] = {3, 1, 4, 2, 0};
  static const double COSTS[] = {1, 25, 3, 5, 4};
  AsSelectionRow rows[AS_COUNT(NAMES)];
  for (size_t i = 0; i < AS_COUNT(NAMES); i++)
    rows[i] =
        (AsSelectionRow){NAMES[i], "", i, make_sample(NAMES[i], 30, 5000), .cost_usd_kg = COSTS[i]};
  AsError error;
  require(as_select_alloys(&model, rows, AS_COUNT(NAMES), &error));
  for (size_t i = 0; i < AS_COUNT(NAMES); i++) assert_int_equal(rows[i].index, EXPECTED_ORDER[i]);
}

int main(void) {
  size_t size;
  AsError error;
  char *file = read_file("models/pitting.alloymodel", &size);
  shipped_model = as_model_load((const uint8_t *)file, size, &error);
  free(file);
  const AsPredictor predictor = {.model = {[AS_TARGET_PITTING] = shipped_model},
                                 .name = {"pitting"}};
  require(shipped_model && as_service_model_init(&model, &predictor, &error));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(verdicts_agree_with_engineering_practice),
      cmocka_unit_test(service_conditions_change_the_verdict),
      cmocka_unit_test(a_new_sample_states_no_water),
      cmocka_unit_test(cracking_caution_depends_on_the_structure),
      cmocka_unit_test(harsher_conditions_never_improve_the_verdict_or_margin),
      cmocka_unit_test(reported_limits_are_the_boundary_of_resistant),
      cmocka_unit_test(selection_puts_the_cheapest_resistant_alloy_first)};
  const int failure_count = cmocka_run_group_tests(tests, NULL, NULL);
  as_model_free(shipped_model);
  return failure_count;
}

/* Where a pitting model answers, and which measurements it shows. */
#include "alloys.h"
#include "synthetic_data.h"
#include "model/nearest_neighbors.h"
#include "models/registry.h"
#include "model/family_domain.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { STEELS = 200, ALUMINIUM_ALLOYS = 12, ROWS = STEELS + ALUMINIUM_ALLOYS };

static AsArena arena;
static AsDataset data;
static AsModel *model;

/* The invented steels, with Al-0.5Cu to Al-6Cu at 25 C in place of the last rows. */
static int set_up(void **state __attribute__((unused))) {
  data = make_synthetic_dataset(&arena, ROWS, 1);
  for (size_t i = 0; i < ALUMINIUM_ALLOYS; i++) {
    char text[32];
    snprintf(text, sizeof text, "Al-%gCu", 0.5 * (double)(i + 1));
    ((AsRecord *)data.records[STEELS + i])->sample = parse_sample(text);
  }
  AsError error;
  model = as_model_train(as_find_model_kind("simple", &error), data,
                         &(AsTrainingOptions){.epoch_count = 1}, &error);
  return !model;
}

static int tear_down(void **state __attribute__((unused))) {
  as_model_free(model);
  as_arena_free(&arena);
  return 0;
}

static AsPrediction predict_and_check(const AsModel *tested, AsSample sample) {
  AsPrediction prediction;
  AsError error;
  require(as_model_predict(tested, &sample, 1, AS_FULL_PREDICTION, &prediction, &error));
  assert_int_equal(isnan(prediction.outputs[AS_OUTPUT_EPIT].value) != 0,
                   prediction.outputs[AS_OUTPUT_EPIT].domain_status == AS_OUTSIDE);
  assert_int_equal(*as_get_domain_reason(&prediction, AS_OUTPUT_EPIT) == '\0',
                   prediction.outputs[AS_OUTPUT_EPIT].domain_status == AS_INSIDE);
  assert_int_equal(prediction.outputs[AS_OUTPUT_EPIT].extrapolation_distance == 0,
                   prediction.outputs[AS_OUTPUT_EPIT].domain_status == AS_INSIDE);
  return prediction;
}

static void assert_domain_status(AsSample sample, AsDomainStatus coverage, const char *reason) {
  AsPrediction prediction = predict_and_check(model, sample);
  assert_contains(as_get_domain_reason(&prediction, AS_OUTPUT_EPIT), reason);
  assert_int_equal(prediction.outputs[AS_OUTPUT_EPIT].domain_status, coverage);
}

TEST(alloys_are_inside_at_the_edge_or_outside) {
  assert_domain_status(parse_sample("Fe-18Cr-12Ni-2Mo-1Al"), AS_INSIDE, "");
  assert_domain_status(parse_sample("Fe-18Cr-12Ni-2Mo-1Al-0.3Cu-0.01Sn"), AS_INSIDE, "");
  assert_domain_status(parse_sample("Al-4Cu"), AS_INSIDE, "");
  assert_domain_status(parse_sample("Fe-18Cr-12Ni-9Mo"), AS_EDGE,
                       "Mo at 9 wt% is above the measured stainless");
  assert_domain_status(parse_sample("Al-4Cu-2Ni"), AS_EDGE,
                       "Ni at 2 wt% is new among the measured aluminium");
  assert_domain_status(parse_sample("Al-4Cu-0.2Sc-0.1Zr"), AS_EDGE, "lacks Sc, Zr");
  assert_domain_status(parse_sample("AZ31"), AS_OUTSIDE, "based on Mg");
  assert_domain_status(parse_sample("Cu-10Ni"), AS_OUTSIDE, "based on Cu");
  assert_domain_status(parse_sample("FeCrNiZr"), AS_OUTSIDE, "Zr is a major element");
}

TEST(each_family_has_its_own_waters) {
  AsSample steel = parse_sample("Fe-18Cr-12Ni-2Mo-1Al"), aluminium = parse_sample("Al-4Cu");
  steel.temperature_c = aluminium.temperature_c = 60;
  assert_domain_status(steel, AS_INSIDE, "");
  assert_domain_status(aluminium, AS_EDGE,
                       "temperature of 60 °C is above the measured aluminium alloys");
  steel.chloride_m = 0;
  assert_domain_status(steel, AS_EDGE, "chloride at 0 M is below");
  steel.ph = 19;
  assert_domain_status(steel, AS_OUTSIDE, "pH 19");
  steel.chloride_m = 40;
  assert_domain_status(steel, AS_OUTSIDE, "chloride at 40 M");
  steel.temperature_c = -80;
  assert_domain_status(steel, AS_OUTSIDE, "-80 °C");
}

TEST(extrapolation_distance_is_continuous_between_families) {
  AsSample from = parse_sample("Fe-18Cr-12Ni-2Mo-1Al"), to = parse_sample("Al-4Cu"), between = from;
  double last = 0, most = 0;
  for (int step = 0; step <= 2000; step++) {
    double amounts[AS_ELEMENT_COUNT], share = step / 2000.0;
    for (int element = 0; element < AS_ELEMENT_COUNT; element++)
      amounts[element] = (1 - share) * from.composition.weight_pct[element] +
                         share * to.composition.weight_pct[element];
    require(as_composition_from_weight(&between.composition, amounts));
    double extrapolation_distance =
        predict_and_check(model, between).outputs[AS_OUTPUT_EPIT].extrapolation_distance;
    assert_near(extrapolation_distance, last, 0.02);
    most = fmax(most, last = extrapolation_distance);
  }
  assert_true(most > 0.8 && most < 1 && last == 0);
}

TEST(training_bounds_lie_within_the_measurements) {
  AsTrainingBounds training_bounds;
  AsComposition steel = parse_composition("316L"), aluminium = parse_composition("AA2024"),
                magnesium = parse_composition("AZ31");
  assert_false(as_get_training_bounds(model, &magnesium, &training_bounds));
  require(as_get_training_bounds(model, &steel, &training_bounds));
  assert_string_equal(training_bounds.family, "stainless steels");
  assert_near(training_bounds.low_pct[AS_CR], 12.5, 0.5);
  assert_near(training_bounds.high_pct[AS_MO], 5.6, 0.3);
  assert_near(training_bounds.high_pct[AS_CU], 0, 0);
  require(as_get_training_bounds(model, &aluminium, &training_bounds));
  assert_near(training_bounds.high_pct[AS_CU], 5.725, 1e-6); /* 95 % of the way from 0.5 to 6 */
}

static AsModel *load_shipped_model(void) {
  size_t size;
  AsError error;
  char *bytes = read_file("models/pitting.alloymodel", &size);
  AsModel *shipped = as_model_load((const unsigned char *)bytes, size, &error);
  free(bytes);
  require(shipped);
  return shipped;
}

TEST(one_ppm_of_any_element_changes_no_prediction) {
  static const char *const ALLOYS[] = {"316L", "C-276", "Al-4Cu", "AlCoCrFeNi"};
  AsModel *shipped = load_shipped_model();
  for (size_t i = 0; i < AS_COUNT(ALLOYS); i++) {
    AsPrediction before = predict_and_check(shipped, parse_sample(ALLOYS[i]));
    for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
      AsSample perturbed = parse_sample(ALLOYS[i]);
      perturbed.composition.weight_pct[element] += 1e-4;
      require(as_composition_from_weight(&perturbed.composition, perturbed.composition.weight_pct));
      AsPrediction after = predict_and_check(shipped, perturbed);
      assert_int_equal(after.outputs[AS_OUTPUT_EPIT].domain_status,
                       before.outputs[AS_OUTPUT_EPIT].domain_status);
      assert_near(after.outputs[AS_OUTPUT_EPIT].value, before.outputs[AS_OUTPUT_EPIT].value, 2);
      assert_near(after.outputs[AS_OUTPUT_EPIT].low, before.outputs[AS_OUTPUT_EPIT].low, 2);
    }
  }
  as_model_free(shipped);
}

TEST(shipped_model_covers_common_grades) {
  AsModel *shipped = load_shipped_model();
  for (size_t index = 0; index < as_count_grades(); index++) {
    const AsGrade *grade = as_get_grade(index);
    const bool is_refused =
        predict_and_check(shipped, parse_sample(grade->name)).regime == AS_REGIME_UNKNOWN;
    if (grade->base == AS_FE || grade->base == AS_NI || grade->base == AS_AL)
      assert_false(is_refused);
    if (grade->base == AS_MG || grade->base == AS_TI) assert_true(is_refused);
  }
  AsSample heat =
      parse_sample("C 0.02, Si 0.45, Mn 1.4, P 0.035, S 0.002, Cr 16.8, Ni 10.1, Mo 2.05, "
                   "N 0.04, Co 0.25, Cu 0.4, Sn 0.01, Fe bal");
  assert_int_equal(predict_and_check(shipped, heat).outputs[AS_OUTPUT_EPIT].domain_status,
                   AS_INSIDE);
  const AsPrediction scandium = predict_and_check(shipped, parse_sample("Al-4Cu-0.3Sc-0.3Zr"));
  assert_contains(as_get_domain_reason(&scandium, AS_OUTPUT_EPIT), "lacks Sc");
  as_model_free(shipped);
}

TEST(nearest_records_are_a_prefix_of_the_ranking) {
  static AsNeighbor all[ROWS + 1];
  AsNeighbor few[5];
  for (AsTarget target = AS_TARGET_PITTING; target <= AS_TARGET_PHASE; target++) {
    const AsSample *sample = &data.records[17]->sample;
    assert_int_equal(
        as_find_nearest_records(data, AS_TARGETS[target].primary_output, sample, ROWS + 1, all),
        ROWS);
    assert_int_equal(
        as_find_nearest_records(data, AS_TARGETS[target].primary_output, sample, 5, few), 5);
    assert_ptr_equal(few[0].record, data.records[17]);
    assert_near(few[0].distance, 0, 0);
    for (size_t i = 1; i < ROWS; i++) assert_true(all[i].distance >= all[i - 1].distance);
    for (size_t i = 0; i < 5; i++) assert_ptr_equal(few[i].record, all[i].record);
    assert_int_equal(all[STEELS].record->sample.alloy_class, AS_CLASS_AL);
  }
}

TEST(evidence_weighs_the_water_only_for_pitting) {
  AsRecord hot = {.sample = parse_sample("316L"), .observations[AS_OUTPUT_EPIT] = {100, 100}};
  AsRecord similar = {.sample = parse_sample("316Ti"), .observations[AS_OUTPUT_EPIT] = {400, 400}};
  AsRecord unmeasured = {.sample = parse_sample("316L"),
                         .observations[AS_OUTPUT_EPIT] = {NAN, NAN}};
  hot.sample.temperature_c = 90;
  AsDataset three = {(const AsRecord *[]){&hot, &similar, &unmeasured}, 3};
  AsSample question = parse_sample("316L");
  AsNeighbor found[3];
  assert_int_equal(as_find_nearest_records(three, AS_OUTPUT_EPIT, &question, 3, found), 2);
  assert_ptr_equal(found[0].record, &similar);
  assert_int_equal(as_find_nearest_records(three, AS_OUTPUT_INTERMETALLIC, &question, 1, found), 1);
  assert_ptr_equal(found[0].record, &hot);
  question = parse_sample("Mg");
  as_find_nearest_records(three, AS_OUTPUT_INTERMETALLIC, &question, 1, found);
  assert_near(found[0].distance, 1, 1e-12);
}

TEST(domain_includes_extreme_training_waters) {
  const AsDataset rows = make_synthetic_dataset(&arena, 20, 2);
  ((AsRecord *)rows.records[0])->sample.temperature_c = -40;
  ((AsRecord *)rows.records[1])->sample.temperature_c = 290;
  AsError error;
  AsModel *own = as_model_train(as_find_model_kind("simple", &error), rows,
                                &(AsTrainingOptions){.epoch_count = 1}, &error);
  require(own);
  for (size_t i = 0; i < 2; i++) {
    AsSample sample = rows.records[i]->sample;
    assert_int_not_equal(predict_and_check(own, sample).outputs[AS_OUTPUT_EPIT].domain_status,
                         AS_OUTSIDE);
    sample.temperature_c *= 1.1;
    assert_int_equal(predict_and_check(own, sample).outputs[AS_OUTPUT_EPIT].domain_status,
                     AS_OUTSIDE);
  }
  as_model_free(own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(alloys_are_inside_at_the_edge_or_outside),
      cmocka_unit_test(each_family_has_its_own_waters),
      cmocka_unit_test(extrapolation_distance_is_continuous_between_families),
      cmocka_unit_test(training_bounds_lie_within_the_measurements),
      cmocka_unit_test(one_ppm_of_any_element_changes_no_prediction),
      cmocka_unit_test(shipped_model_covers_common_grades),
      cmocka_unit_test(nearest_records_are_a_prefix_of_the_ranking),
      cmocka_unit_test(evidence_weighs_the_water_only_for_pitting),
      cmocka_unit_test(domain_includes_extreme_training_waters)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

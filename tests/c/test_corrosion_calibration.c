/* Calibration of the shipped corrosion model, and differences between alloys. */
#include "corrosion_support.h"

#include <math.h>

static AsArena arena;
static AsError error;

static int tear_down(void **state) {
  as_arena_free(&arena);
  return free_corrosion_model(state);
}

static const AsCalibration *calibrate(const AsRecord *records, size_t count) {
  const AsRecord **view = AS_NEW(&arena, const AsRecord *, count);
  require(view);
  for (size_t i = 0; i < count; i++) view[i] = records + i;
  return as_calibration_new(&arena, corrosion_model, (AsDataset){view, count}, &error);
}

/* A measurement that differs from the prediction by `offset`. */
static AsRecord make_record(const char *alloy_text, double temperature_c, AsOutput output,
                            double offset) {
  AsRecord record = as_make_empty_record();
  record.sample = make_sample(alloy_text, temperature_c, 0.6);
  record.observations[output] =
      as_make_exact_observation(predict_value(record.sample, output) + offset);
  return record;
}

/* The calibrated estimate minus the uncalibrated one. */
static AsEstimate compute_change(const AsCalibration *calibration, const char *alloy_text,
                                 double temperature_c, AsOutput output) {
  const AsSample sample = make_sample(alloy_text, temperature_c, 0.6);
  AsPrediction out;
  require(calibration &&
          as_calibration_predict(calibration, &sample, 1, AS_FULL_PREDICTION, &out, &error));
  const AsEstimate before = predict_corrosion(sample).outputs[output], after = out.outputs[output];
  return (AsEstimate){.value = after.value - before.value,
                      .low = after.low - before.low,
                      .high = after.high - before.high};
}

TEST(measurements_shift_and_narrow_similar_alloys) {
  const AsRecord records[] = {
      make_record("304L", 60, AS_OUTPUT_EPIT, -200), make_record("316L", 60, AS_OUTPUT_EPIT, -200),
      make_record("316Ti", 60, AS_OUTPUT_EPIT, -200), make_record("Mg", 60, AS_OUTPUT_EPIT, 0),
      make_record("2205", 60, AS_OUTPUT_EPIT, NAN)};
  const AsCalibration *calibration = calibrate(records, AS_COUNT(records));
  const AsEstimate similar = compute_change(calibration, "316", 60, AS_OUTPUT_EPIT);
  assert_int_equal(calibration->row_count, 3);
  assert_near(similar.value, -180, 30);
  assert_true(similar.high - similar.low < -150);
  assert_near(compute_change(calibration, "Al", 25, AS_OUTPUT_EPIT).value, -40, 40);
  assert_true(isnan(compute_change(calibration, "Mg", 25, AS_OUTPUT_EPIT).low));
}

TEST(uninformative_bound_changes_nothing) {
  AsRecord record = make_record("316L", 25, AS_OUTPUT_EPIT, 0);
  record.observations[AS_OUTPUT_EPIT] = as_make_lower_bound(-500);
  const AsEstimate change = compute_change(calibrate(&record, 1), "316L", 25, AS_OUTPUT_EPIT);
  assert_near(change.value, 0, 1);
  assert_near(change.low, 0, 5);
  assert_near(change.high, 0, 5);
}

TEST(bound_moves_a_prediction_further_than_an_exact_value) {
  AsRecord exact = make_record("304L", 60, AS_OUTPUT_EPIT, 300), bound = exact;
  bound.observations[AS_OUTPUT_EPIT].upper = INFINITY;
  const double exact_mv = compute_change(calibrate(&exact, 1), "304L", 60, AS_OUTPUT_EPIT).value;
  assert_true(exact_mv > 200);
  assert_true(compute_change(calibrate(&bound, 1), "304L", 60, AS_OUTPUT_EPIT).value >
              exact_mv + 20);
}

TEST(measured_cpt_informs_the_other_outputs) {
  const AsRecord record = make_record("2205", 25, AS_OUTPUT_CPT, -25);
  const AsCalibration *calibration = calibrate(&record, 1);
  assert_near(compute_change(calibration, "2205", 25, AS_OUTPUT_CPT).value, -21, 4);
  assert_true(compute_change(calibration, "2205", 25, AS_OUTPUT_CCT_G48).value < -3);
  assert_true(compute_change(calibration, "2205", 48, AS_OUTPUT_EPIT).value < -200);
}

TEST(pitting_below_the_predicted_cpt_lowers_it) {
  const AsRecord record = make_record("2205", 35, AS_OUTPUT_EPIT, -600);
  assert_near(compute_change(calibrate(&record, 1), "2205", 35, AS_OUTPUT_EPIT).value, -520, 100);
}

TEST(intervals_stay_finite_where_the_cpt_is_at_its_limit) {
  const AsRecord record = make_record("316L", 60, AS_OUTPUT_EPIT, -100);
  const AsSample sample = make_sample("C-276", 25, 0);
  AsPrediction out;
  require(
      as_calibration_predict(calibrate(&record, 1), &sample, 1, AS_FULL_PREDICTION, &out, &error));
  for (AsOutput output = AS_OUTPUT_EPIT; output <= AS_OUTPUT_CCT_G48; output++)
    assert_true(out.outputs[output].low < out.outputs[output].high);
}

TEST(accepts_replicates_up_to_the_limit) {
  static AsRecord records[AS_MAX_CALIBRATION_ROWS + 1];
  for (size_t i = 0; i < AS_COUNT(records); i++)
    records[i] = make_record("316L", 60, AS_OUTPUT_EPIT, 100);
  assert_near(
      compute_change(calibrate(records, AS_MAX_CALIBRATION_ROWS), "316L", 60, AS_OUTPUT_EPIT).value,
      100, 1);
  assert_null(calibrate(records, AS_COUNT(records)));
  assert_contains(error.message, "301 measurements; expected at most 300");
}

static AsDifference compute_difference(const char *first_text, const char *second_text,
                                       AsOutput output) {
  const AsSample first = make_sample(first_text, 25, 0.6),
                 second = make_sample(second_text, 25, 0.6);
  const AsCalibration *calibration = calibrate(NULL, 0);
  AsDifference out;
  require(calibration &&
          as_calibration_compute_difference(calibration, output, &first, &second, &out, &error));
  return out;
}

TEST(settled_pairs_are_distinct_and_near_neighbours_are_not) {
  static const char *const SETTLED[][2] = {
      {"316L", "304L"}, {"254 SMO", "304L"}, {"2205", "316L"}, {"304L", "410"}};
  static const char *const NEAR[][2] = {
      {"304", "304L"}, {"316Ti", "316L"}, {"321", "304"}, {"2507", "254 SMO"}};
  static const AsOutput OUTPUTS[] = {AS_OUTPUT_EPIT, AS_OUTPUT_CPT};
  for (size_t k = 0; k < AS_COUNT(OUTPUTS); k++)
    for (size_t i = 0; i < AS_COUNT(SETTLED); i++) {
      const AsDifference near = compute_difference(NEAR[i][0], NEAR[i][1], OUTPUTS[k]);
      if (!(near.low <= 0 && near.high >= 0))
        fail_msg("%s and %s are distinct", NEAR[i][0], NEAR[i][1]);
      if (!(compute_difference(SETTLED[i][0], SETTLED[i][1], OUTPUTS[k]).low > 0))
        fail_msg("%s and %s are not distinct", SETTLED[i][0], SETTLED[i][1]);
    }
  assert_near(compute_difference("304L", "316L", AS_OUTPUT_EPIT).low,
              -compute_difference("316L", "304L", AS_OUTPUT_EPIT).high, 1e-6);
  assert_true(isnan(compute_difference("316L", "Mg", AS_OUTPUT_EPIT).low));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(measurements_shift_and_narrow_similar_alloys),
      cmocka_unit_test(uninformative_bound_changes_nothing),
      cmocka_unit_test(bound_moves_a_prediction_further_than_an_exact_value),
      cmocka_unit_test(measured_cpt_informs_the_other_outputs),
      cmocka_unit_test(pitting_below_the_predicted_cpt_lowers_it),
      cmocka_unit_test(intervals_stay_finite_where_the_cpt_is_at_its_limit),
      cmocka_unit_test(accepts_replicates_up_to_the_limit),
      cmocka_unit_test(settled_pairs_are_distinct_and_near_neighbours_are_not),
  };
  return cmocka_run_group_tests(tests, load_corrosion_model, tear_down);
}

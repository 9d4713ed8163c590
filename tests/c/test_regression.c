/* The regression model, on synthetic data with a known law. */
#include "alloys.h"
#include "models/regression/cells.h"
#include "models/regression/regression.h"
#include "support.h"
#include "synthetic_data.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TRAINING_COUNT = 200, TEST_COUNT = 200, CELL_COUNT = 3, CELL_SIZE = 24 };
static const double NOISE_STDDEV = 10;
static const char *const NAMES[CELL_COUNT] = {"Strength", "grain_um", "route"};

static AsArena arena;
static AsDataset test_data;
static AsModel *model;

/* strength = 200 + 8 Cr + 25 Mo - 2 grain_um + 60 (if forged) + 40 (if quenched) + noise */
static AsDataset make_strength_data(size_t count, uint64_t seed) {
  const AsDataset data = make_synthetic_dataset(&arena, count, seed);
  AsRandom random = as_random_init(seed, 1);
  for (size_t row = 0; row < count; row++) {
    AsSample *sample = (AsSample *)&data.records[row]->sample;
    const double *weight_pct = sample->composition.weight_pct;
    const double grain_um = 10 + (double)as_random_below(&random, 50);
    const bool is_forged = as_random_below(&random, 2);
    const bool is_quenched = strstr(sample->text[AS_TEXT_HEAT_TREATMENT], "quenched");
    char *texts = AS_NEW(&arena, char, 2 * CELL_SIZE);
    const char **values = AS_NEW(&arena, const char *, CELL_COUNT);
    snprintf(texts, CELL_SIZE, "%.1f",
             200 + 8 * weight_pct[AS_CR] + 25 * weight_pct[AS_MO] - 2 * grain_um + 60 * is_forged +
                 40 * is_quenched + NOISE_STDDEV * as_random_normal(&random));
    snprintf(texts + CELL_SIZE, CELL_SIZE, "%g", grain_um);
    values[0] = texts, values[1] = texts + CELL_SIZE, values[2] = is_forged ? "Forged" : "cast";
    sample->cells = (AsNamedCells){NAMES, values, .count = CELL_COUNT};
  }
  AsDataset observed;
  AsError error;
  require(as_observe_property(&arena, data, "strength", &observed, &error));
  return observed;
}

static int set_up(void **state __attribute__((unused))) {
  AsError error = {0};
  const AsTrainingOptions options = {.seed = 1,
                                     .epoch_count = 10,
                                     .target_column = "strength",
                                     .feature_columns = NAMES + 1,
                                     .feature_column_count = 2};
  model =
      as_model_train(&AS_REGRESSION_KIND, make_strength_data(TRAINING_COUNT, 1), &options, &error);
  assert_string_equal(error.message, "");
  test_data = make_strength_data(TEST_COUNT, 2);
  return model == NULL;
}

static int tear_down(void **state __attribute__((unused))) {
  as_model_free(model);
  as_arena_free(&arena);
  return 0;
}

static AsPrediction predict_sample(const AsSample *sample, AsDetail detail) {
  AsPrediction prediction;
  AsError error;
  require(as_model_predict(model, sample, 1, detail, &prediction, &error));
  return prediction;
}

TEST(error_is_near_the_noise_and_intervals_cover_nine_in_ten) {
  double mae = 0, coverage = 0;
  for (size_t row = 0; row < TEST_COUNT; row++) {
    const double measured = as_get_record_value(test_data.records[row], AS_OUTPUT_PROPERTY);
    const AsEstimate estimate = predict_sample(&test_data.records[row]->sample, AS_FULL_PREDICTION)
                                    .outputs[AS_OUTPUT_PROPERTY];
    mae += fabs(estimate.value - measured) / TEST_COUNT;
    coverage += (estimate.low <= measured && measured <= estimate.high) / (double)TEST_COUNT;
  }
  assert_true(mae < 1.2 * NOISE_STDDEV); /* the noise alone gives 0.8 */
  assert_near(coverage, 0.9, 0.07);
  assert_string_equal(model->property_name, "strength");
}

TEST(gradient_matches_finite_differences_and_the_law) {
  double mean_derivative = 0;
  for (size_t row = 0; row < 20; row++) {
    const AsSample *sample = &test_data.records[row]->sample;
    AsGradient gradient;
    AsError error;
    require(as_model_gradient(model, AS_OUTPUT_PROPERTY, sample, 1, &gradient, &error));
    const double derivative = gradient.d_weight_pct[AS_CR] - gradient.d_weight_pct[AS_FE],
                 step = 0.02;
    double values[2];
    for (int side = 0; side < 2; side++) {
      AsSample shifted = *sample;
      shifted.composition.weight_pct[AS_CR] += (2 * side - 1) * step;
      shifted.composition.weight_pct[AS_FE] -= (2 * side - 1) * step;
      require(as_composition_from_weight(&shifted.composition, shifted.composition.weight_pct));
      values[side] = predict_sample(&shifted, AS_VALUE_ONLY).outputs[AS_OUTPUT_PROPERTY].value;
    }
    assert_near(derivative, (values[1] - values[0]) / (2 * step), 0.05);
    mean_derivative += derivative / 20;
  }
  assert_near(mean_derivative, 8, 1.5);
}

TEST(domain_names_the_input_out_of_range) {
  static const struct {
    const char *alloy, *grain_um;
    AsDomainStatus status;
    const char *reason;
  } CASES[] = {{"Fe-19Cr-17Ni-3Mo-5Al", "30", AS_INSIDE, ""},
               {"Fe-19Cr-17Ni-3Mo-5Al-4Cu", "30", AS_EDGE, "Cu is at"},
               {"AA2024", "30", AS_OUTSIDE, "Al is at"},
               {"Fe-19Cr-17Ni-3Mo-5Al", "80", AS_EDGE, "grain_um is 80"},
               {"Fe-19Cr-17Ni-3Mo-5Al", "500", AS_OUTSIDE, "grain_um is 500"},
               {"Fe-19Cr-17Ni-3Mo-5Al", "", AS_EDGE, "grain_um is not given"},
               {"Fe-19Cr-17Ni-3Mo-5Al", "fine", AS_OUTSIDE, "expected a number"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsComposition composition = parse_composition(CASES[i].alloy);
    AsSample sample;
    as_sample_init(&sample, &composition);
    sample.cells = (AsNamedCells){NAMES + 1, &CASES[i].grain_um, .count = 1};
    const AsPrediction prediction = predict_sample(&sample, AS_FULL_PREDICTION);
    assert_int_equal(prediction.outputs[AS_OUTPUT_PROPERTY].domain_status, CASES[i].status);
    assert_contains(as_get_domain_reason(&prediction, AS_OUTPUT_PROPERTY), CASES[i].reason);
  }
}

TEST(cells_parse_as_single_numbers_only) {
  static const struct {
    const char *cell;
    char decimal_mark;
    double expected; /* NaN if invalid */
  } CASES[] = {{" 350 ", 0, 350}, {"-1.5e2", 0, -150},    {"350 HV", 0, 350},  {"350 ± 12", 0, 350},
               {"12%", 0, 12},    {"2,5", ',', 2.5},      {"1,250", '.', NAN}, {"300-350", 0, NAN},
               {">800", 0, NAN},  {"300 to 350", 0, NAN}, {"2B", 0, NAN},      {"forged", 0, NAN}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsSample sample = {.cells.decimal_mark = CASES[i].decimal_mark};
    double value;
    const bool is_valid = as_parse_sample_number(&sample, CASES[i].cell, &value);
    assert_int_equal(is_valid, !isnan(CASES[i].expected));
    if (is_valid) assert_near(value, CASES[i].expected, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(error_is_near_the_noise_and_intervals_cover_nine_in_ten),
      cmocka_unit_test(gradient_matches_finite_differences_and_the_law),
      cmocka_unit_test(domain_names_the_input_out_of_range),
      cmocka_unit_test(cells_parse_as_single_numbers_only)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

/* The inference that `pitting` models of release 0.1 need. tests/js checks their predictions. */
#include "alloys.h"
#include "model/calibration.h"
#include "model/file.h"
#include "models/pitting_v1/residual_model.h"
#include "models/registry.h"
#include "support.h"

static float extract_keyword(AsTextField field, const char *words, AsKeywordFeature keyword) {
  const char *text[AS_TEXT_COUNT] = {"", "", "", "", "", ""};
  text[field] = words;
  float keyword_features[AS_KEYWORD_COUNT];
  as_extract_keyword_features(text, keyword_features);
  return keyword_features[keyword];
}

TEST(extracts_keywords_with_amounts_and_negations) {
  assert_near(extract_keyword(AS_TEXT_SOLUTION, "0.6M NaCl + 0,25 M NaBr", AS_KEYWORD_BROMIDE),
              0.25, 1e-6);
  assert_near(extract_keyword(AS_TEXT_SOLUTION, "20 mM KBr", AS_KEYWORD_BROMIDE), 0.02, 1e-6);
  assert_near(extract_keyword(AS_TEXT_SOLUTION, "1 M NaCl", AS_KEYWORD_BROMIDE), 0, 0);
  assert_near(extract_keyword(AS_TEXT_SOLUTION, "De-aerated seawater", AS_KEYWORD_DEAERATED), 1, 0);
  assert_near(extract_keyword(AS_TEXT_SCAN_RATE, "200 mV/min", AS_KEYWORD_SCAN_RATE), 1, 1e-6);
  assert_near(extract_keyword(AS_TEXT_SCAN_RATE, "99999", AS_KEYWORD_SCAN_RATE), 2, 0);
  assert_near(extract_keyword(AS_TEXT_HEAT_TREATMENT, "As cast", AS_KEYWORD_AS_CAST), 1, 0);
  assert_near(extract_keyword(AS_TEXT_MICROSTRUCTURE, "some sigma", AS_KEYWORD_SECOND_PHASES), 1,
              0);
  assert_near(extract_keyword(AS_TEXT_MICROSTRUCTURE, "free from sigma", AS_KEYWORD_SECOND_PHASES),
              0, 0);
  assert_near(
      extract_keyword(AS_TEXT_MICROSTRUCTURE, "no ferrite, sigma", AS_KEYWORD_SECOND_PHASES), 1, 0);
}

static AsModel *load_stored_model(void) {
  size_t size = 0;
  AsError error;
  char *bytes = read_file("tests/fixtures/releases/0.1.0/pitting.alloymodel", &size);
  AsModel *model = as_model_load((const unsigned char *)bytes, size, &error);
  free(bytes);
  require(model);
  return model;
}

TEST(stored_model_can_be_calibrated) {
  AsModel *model = load_stored_model();
  AsArena arena = {0};
  AsError error;
  AsRecord record = as_make_empty_record();
  record.sample = parse_sample("316L");
  AsPrediction before, after;
  require(as_model_predict(model, &record.sample, 1, AS_VALUE_ONLY, &before, &error));
  record.observations[AS_OUTPUT_EPIT] =
      as_make_exact_observation(before.outputs[AS_OUTPUT_EPIT].value - 200);
  const AsCalibration *calibration =
      as_calibration_new(&arena, model, (AsDataset){(const AsRecord *[]){&record}, 1}, &error);
  require(calibration &&
          as_calibration_predict(calibration, &record.sample, 1, AS_VALUE_ONLY, &after, &error));
  assert_near(after.outputs[AS_OUTPUT_EPIT].value - before.outputs[AS_OUTPUT_EPIT].value, -150, 50);
  as_arena_free(&arena);
  as_model_free(model);
}

TEST(refuses_negative_interval_multiplier) {
  AsModel *model = load_stored_model();
  AsError error;
  AsResidualModel *residual_model = (AsResidualModel *)as_model_get_tensor(
      model, "scatter", sizeof *residual_model / sizeof(float), &error);
  require(residual_model);
  residual_model->interval_multiplier = -residual_model->interval_multiplier;
  size_t size;
  unsigned char *file = as_model_save(model, &size, &error);
  assert_null(as_model_load(file, size, &error));
  assert_contains(error.message, "expected >= 0");
  free(file);
  as_model_free(model);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(extracts_keywords_with_amounts_and_negations),
      cmocka_unit_test(stored_model_can_be_calibrated),
      cmocka_unit_test(refuses_negative_interval_multiplier),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

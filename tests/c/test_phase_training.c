/* Training the phase model and its domain, on synthetic data. */
#include "alloys.h"
#include "synthetic_data.h"
#include "models/phase/examples.h"
#include "models/phase/phase.h"
#include "support.h"

#include <math.h>
#include <string.h>

#ifdef _OPENMP
#include <omp.h>
#endif

enum { ROW_COUNT = 90 };

static AsArena arena;
static AsRecord records[ROW_COUNT];
static const AsRecord *view[ROW_COUNT];
static AsDataset rows;

/* The synthetic data, but aging lowers the limit of Al from 7 to 3 wt%, and Cr above 19 wt% gives
 * BCC. */
static int set_up(void **state __attribute__((unused))) {
  const AsDataset synthetic = make_synthetic_dataset(&arena, ROW_COUNT, 1);
  for (size_t i = 0; i < ROW_COUNT; i++) {
    records[i] = *synthetic.records[i];
    const double *weight_pct = records[i].sample.composition.weight_pct;
    records[i].sample.text[AS_TEXT_HEAT_TREATMENT] = i % 2 ? "aged at 700 C" : "as-cast";
    records[i].observations[AS_OUTPUT_INTERMETALLIC] =
        as_make_exact_observation(weight_pct[AS_AL] > (i % 2 ? 3 : 7));
    records[i].observations[AS_OUTPUT_BCC] = as_make_exact_observation(weight_pct[AS_CR] > 19);
    view[i] = records + i;
  }
  rows = (AsDataset){view, ROW_COUNT};
  return 0;
}

static int tear_down(void **state __attribute__((unused))) {
  as_arena_free(&arena);
  return 0;
}

static AsModel *train_model(AsDataset data, AsTrainingOptions training) {
  AsError error = {0};
  AsModel *model = as_model_train(&AS_PHASE_KIND, data, &training, &error);
  assert_string_equal(error.message, "");
  require(model);
  return model;
}

static AsPrediction predict_alloy(const AsModel *model, const char *text,
                                  const char *heat_treatment, AsDetail detail) {
  const AsComposition composition = parse_composition(text);
  AsSample sample;
  as_sample_init(&sample, &composition);
  sample.text[AS_TEXT_HEAT_TREATMENT] = heat_treatment;
  AsPrediction prediction;
  AsError error;
  require(as_model_predict(model, &sample, 1, detail, &prediction, &error));
  return prediction;
}

static double predict_probability(const AsModel *model, const char *text,
                                  const char *heat_treatment, AsOutput phase) {
  return predict_alloy(model, text, heat_treatment, AS_VALUE_ONLY).outputs[phase].value;
}

TEST(learns_composition_and_processing_for_given_labels_only) {
  AsModel *model = train_model(rows, (AsTrainingOptions){.seed = 1, .epoch_count = 8});
  const AsOutput risk = AS_OUTPUT_INTERMETALLIC;
  assert_true(predict_probability(model, "Fe-19Cr-17Ni-3Mo-1Al", "aged at 700 C", risk) < 0.3);
  assert_true(predict_probability(model, "Fe-19Cr-17Ni-3Mo-9Al", "", risk) > 0.7);
  assert_true(predict_probability(model, "Fe-19Cr-17Ni-3Mo-5Al", "", risk) < 0.4);
  assert_true(predict_probability(model, "Fe-19Cr-17Ni-3Mo-5Al", "Annealed at 1100 K", risk) > 0.6);
  assert_true(predict_probability(model, "Fe-14Cr-17Ni-3Mo-5Al", "", AS_OUTPUT_BCC) < 0.3);
  assert_true(predict_probability(model, "Fe-24Cr-17Ni-3Mo-5Al", "", AS_OUTPUT_BCC) > 0.7);
  assert_true(isnan(predict_probability(model, "Fe-24Cr-17Ni-3Mo-5Al", "", AS_OUTPUT_FCC)));
  as_model_free(model);
}

TEST(training_is_deterministic_across_thread_counts) {
  char ids[3][sizeof((AsModel){0}.id)];
  for (int run = 0; run < 3; run++) {
#ifdef _OPENMP
    omp_set_num_threads(run == 1 ? 3 : 1);
#endif
    AsModel *model =
        train_model((AsDataset){view, 12}, (AsTrainingOptions){.seed = run / 2, .epoch_count = 1});
    memcpy(ids[run], model->id, sizeof *ids);
    as_model_free(model);
  }
  assert_string_equal(ids[0], ids[1]);
  assert_string_not_equal(ids[0], ids[2]);
}

TEST(conventional_training_alloys_extend_domain) {
  AsModel *model = train_model(rows, (AsTrainingOptions){.epoch_count = 1});
  assert_int_equal(predict_alloy(model, "Fe-19Cr-17Ni-3Mo-2Al", "", AS_FULL_PREDICTION)
                       .outputs[AS_OUTPUT_INTERMETALLIC]
                       .domain_status,
                   AS_EDGE);
  assert_int_equal(predict_alloy(model, "Fe-19Cr-17Mn", "", AS_FULL_PREDICTION)
                       .outputs[AS_OUTPUT_INTERMETALLIC]
                       .domain_status,
                   AS_OUTSIDE);
  assert_int_equal(predict_alloy(model, "Fe-4Cr-3Ni-3Mo-2Al", "", AS_FULL_PREDICTION)
                       .outputs[AS_OUTPUT_INTERMETALLIC]
                       .domain_status,
                   AS_OUTSIDE);
  as_model_free(model);
}

TEST(repeated_records_merge_into_mean_label) {
  AsRecord copies[] = {records[0], records[0], records[0], records[0], records[0]};
  const AsRecord *pointers[AS_COUNT(copies)];
  const double labels[] = {NAN, 1, 0, 0, 1};
  for (size_t i = 0; i < AS_COUNT(copies); i++) {
    copies[i].observations[AS_OUTPUT_INTERMETALLIC] = as_make_exact_observation(labels[i]);
    pointers[i] = copies + i;
  }
  copies[4].sample.text[AS_TEXT_HEAT_TREATMENT] = "aged";
  copies[1].observations[AS_OUTPUT_SIGMA] = as_make_exact_observation(1);
  copies[2].observations[AS_OUTPUT_SIGMA] = as_make_exact_observation(0);
  AsSpecimens specimens;
  AsError error;
  require(as_merge_specimens(&arena, (AsDataset){pointers, AS_COUNT(copies)}, &specimens, &error));
  require(specimens.count == 2);
  const size_t cast = as_sample_is_annealed(specimens.items[0].sample);
  assert_int_equal(specimens.items[cast].record_count, 4);
  assert_near(specimens.items[cast].labels[AS_LABEL(INTERMETALLIC)], 1.0 / 3, 1e-7);
  assert_near(specimens.items[cast].labels[AS_LABEL(SIGMA)], 1, 0); /* given an intermetallic */
  assert_near(specimens.items[!cast].labels[AS_LABEL(INTERMETALLIC)], 1, 0);
}

static bool cancel_at_stage(void *context, const AsProgressEvent *event) {
  return strcmp(event->stage, context) != 0;
}

TEST(each_stage_can_be_cancelled) {
  char *stages[] = {"preparing", "training"};
  for (size_t i = 0; i < AS_COUNT(stages); i++) {
    AsError error;
    const AsTrainingOptions training = {.epoch_count = 1, .progress = {cancel_at_stage, stages[i]}};
    assert_null(as_model_train(&AS_PHASE_KIND, (AsDataset){view, 12}, &training, &error));
    assert_int_equal(error.code, AS_ERROR_CANCELLED);
  }
}

TEST(rejects_settings_and_missing_intermetallic_label) {
  AsError error;
  cJSON *settings = cJSON_Parse("{\"rate\": 1}");
  assert_null(
      as_model_train(&AS_PHASE_KIND, rows, &(AsTrainingOptions){.settings = settings}, &error));
  assert_contains(error.message, "no settings");
  cJSON_Delete(settings);
  AsRecord unlabelled = records[0];
  unlabelled.observations[AS_OUTPUT_INTERMETALLIC] = as_make_exact_observation(NAN);
  enum { COUNT = 12 };
  const AsRecord *pointers[COUNT];
  for (size_t i = 0; i < COUNT; i++) pointers[i] = &unlabelled;
  assert_null(as_model_train(&AS_PHASE_KIND, (AsDataset){pointers, COUNT}, &(AsTrainingOptions){0},
                             &error));
  assert_contains(error.message, "intermetallic label");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(learns_composition_and_processing_for_given_labels_only),
      cmocka_unit_test(training_is_deterministic_across_thread_counts),
      cmocka_unit_test(conventional_training_alloys_extend_domain),
      cmocka_unit_test(repeated_records_merge_into_mean_label),
      cmocka_unit_test(each_stage_can_be_cancelled),
      cmocka_unit_test(rejects_settings_and_missing_intermetallic_label)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

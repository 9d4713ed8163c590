/* The papers' networks, trained on synthetic data. */
#include "synthetic_data.h"
#include "models/baselines/baselines.h"
#include "models/baselines/grid_search.h"
#include "support.h"

#include <math.h>
#include <string.h>

#ifdef _OPENMP
#include <omp.h>
#endif

enum { SIMPLE, PROCESS, DESCRIPTOR, IMC, KIND_COUNT, TEST_ROW_COUNT = 70 };

static AsArena arena;
static AsDataset training_data, test_data;
static AsSample samples[TEST_ROW_COUNT];
static AsModel *models[KIND_COUNT];

static AsModel *train_model(const AsModelKind *kind, AsTrainingOptions training) {
  AsError error = {0};
  AsModel *model = as_model_train(kind, training_data, &training, &error);
  assert_string_equal(error.message, "");
  require(model);
  return model;
}

static int set_up(void **state __attribute__((unused))) {
  const AsModelKind *kinds[KIND_COUNT] = {&AS_SIMPLE_KIND, &AS_PROCESS_KIND, &AS_DESCRIPTOR_KIND,
                                          &AS_IMC_KIND};
  training_data = make_synthetic_dataset(&arena, 256, 1);
  test_data = make_synthetic_dataset(&arena, TEST_ROW_COUNT, 2);
  for (size_t i = 0; i < TEST_ROW_COUNT; i++) samples[i] = test_data.records[i]->sample;
  cJSON *settings = cJSON_Parse("{\"rate\": 0.005}");
  for (int k = 0; k < KIND_COUNT; k++)
    models[k] =
        train_model(kinds[k], (AsTrainingOptions){1, 100, settings, .validation = test_data});
  cJSON_Delete(settings);
  return 0;
}

static int tear_down(void **state __attribute__((unused))) {
  for (int k = 0; k < KIND_COUNT; k++) as_model_free(models[k]);
  as_arena_free(&arena);
  return 0;
}

static double get_primary_value(const AsModel *model, const AsPrediction *prediction) {
  return prediction->outputs[AS_TARGETS[model->kind->target].primary_output].value;
}

static double predict_value(const AsModel *model, const AsSample *sample) {
  AsPrediction prediction;
  AsError error;
  require(as_model_predict(model, sample, 1, AS_VALUE_ONLY, &prediction, &error));
  return get_primary_value(model, &prediction);
}

static double compute_test_mae_mv(const AsModel *model) {
  double total = 0;
  for (size_t i = 0; i < TEST_ROW_COUNT; i++)
    total += fabs(predict_value(model, samples + i) -
                  test_data.records[i]->observations[AS_OUTPUT_EPIT].lower);
  return total / TEST_ROW_COUNT;
}

/* Without the text, the minimum error is half its effect: 150 mV. */
TEST(only_process_learns_text_effect) {
  assert_near(compute_test_mae_mv(models[SIMPLE]), 155, 25);
  assert_near(compute_test_mae_mv(models[DESCRIPTOR]), 155, 25);
  assert_true(compute_test_mae_mv(models[PROCESS]) < 75);
}

TEST(imc_reaches_high_test_accuracy) {
  int correct_count = 0;
  for (size_t i = 0; i < TEST_ROW_COUNT; i++)
    correct_count += (predict_value(models[IMC], samples + i) > 0.5) ==
                     test_data.records[i]->observations[AS_OUTPUT_INTERMETALLIC].lower;
  assert_true(correct_count > 0.9 * TEST_ROW_COUNT);
}

TEST(last_history_entry_matches_validation_mae) {
  const cJSON *history = cJSON_GetObjectItem(models[PROCESS]->header, "history");
  assert_int_equal(cJSON_GetArraySize(history), 100);
  assert_near(cJSON_GetArrayItem(cJSON_GetArrayItem(history, 99), 2)->valuedouble,
              compute_test_mae_mv(models[PROCESS]), 2);
}

TEST(batch_matches_single_row_predictions) {
  for (int k = 0; k < KIND_COUNT; k++) {
    AsPrediction batch[TEST_ROW_COUNT];
    AsError error;
    require(as_model_predict(models[k], samples, TEST_ROW_COUNT, AS_VALUE_ONLY, batch, &error));
    for (size_t i = 0; i < TEST_ROW_COUNT; i++)
      assert_near(get_primary_value(models[k], batch + i), predict_value(models[k], samples + i),
                  0);
  }
}

/* Each thread alternates runs of texts, so the cache of encodings is hit, missed and contended. */
TEST(concurrent_single_rows_match_batch) {
  AsPrediction batch[TEST_ROW_COUNT];
  AsError error;
  require(as_model_predict(models[PROCESS], samples, TEST_ROW_COUNT, AS_VALUE_ONLY, batch, &error));
  size_t mismatch_count = 0;
#pragma omp parallel for num_threads(4) reduction(+ : mismatch_count)
  for (size_t i = 0; i < 60 * TEST_ROW_COUNT; i++) {
    const size_t row = i / 2 % TEST_ROW_COUNT;
    mismatch_count += predict_value(models[PROCESS], samples + row) !=
                      get_primary_value(models[PROCESS], batch + row);
  }
  assert_int_equal(mismatch_count, 0);
}

/* A three-point stencil in which an element substitutes for iron. A ReLU kink may lie inside it, so
 * the finite difference need only lie within the range of the three gradients. */
TEST(gradients_match_finite_differences) {
  const int elements[] = {AS_CR, AS_NI, AS_MO, AS_AL};
  const double step = 0.005;
  for (int k = 0; k < KIND_COUNT; k++) {
    for (size_t i = 0; i < 24; i++) {
      const int element = elements[i % AS_COUNT(elements)];
      AsSample stencil[3] = {samples[i], samples[i], samples[i]};
      for (int side = 0; side < 3; side++) {
        AsComposition *composition = &stencil[side].composition;
        composition->weight_pct[element] += (side - 1) * step;
        composition->weight_pct[AS_FE] -= (side - 1) * step;
        require(as_composition_from_weight(composition, composition->weight_pct));
      }
      AsGradient gradients[3];
      AsError error;
      require(as_model_gradient(models[k], AS_TARGETS[models[k]->kind->target].primary_output,
                                stencil, 3, gradients, &error));
      double low = INFINITY, high = -INFINITY;
      for (int side = 0; side < 3; side++) {
        assert_near(gradients[side].value, predict_value(models[k], stencil + side), 0);
        low =
            fmin(low, gradients[side].d_weight_pct[element] - gradients[side].d_weight_pct[AS_FE]);
        high =
            fmax(high, gradients[side].d_weight_pct[element] - gradients[side].d_weight_pct[AS_FE]);
      }
      const double tolerance = 0.01 * fabs(low) + (k == IMC ? 1e-5 : 0.03);
      assert_near((gradients[2].value - gradients[0].value) / (2 * step), (low + high) / 2,
                  (high - low) / 2 + tolerance);
    }
  }
}

TEST(probe_matches_prediction_after_input_change) {
  AsBaselineProbe probe;
  AsError error;
  require(as_baseline_probe_init(&probe, &arena, models[PROCESS], samples, &error));
  assert_near(as_baseline_probe_evaluate(&probe), predict_value(models[PROCESS], samples), 0);
  AsSample heated_sample = samples[0];
  heated_sample.temperature_c += 10;
  for (size_t i = 0; i < probe.count; i++)
    probe.values[i] += probe.inputs[i].role == AS_INPUT_TEMPERATURE_C ? 10 : 0;
  assert_near(as_baseline_probe_evaluate(&probe), predict_value(models[PROCESS], &heated_sample),
              0);
}

TEST(constant_training_input_has_no_effect) {
  AsSample acid = samples[0];
  acid.ph = 2;
  assert_near(predict_value(models[SIMPLE], &acid), predict_value(models[SIMPLE], samples), 0);
}

TEST(tokens_beyond_max_words_are_ignored) {
  char text[2000] = "";
  for (size_t i = 0; i < AS_PROCESS_KIND.max_words; i++) memcpy(text + 5 * i, "aged ", 6);
  AsSample sample = samples[0];
  sample.text[AS_TEXT_HEAT_TREATMENT] = text;
  const double before = predict_value(models[PROCESS], &sample);
  memcpy(text + strlen(text), "quenched", 9);
  assert_near(predict_value(models[PROCESS], &sample), before, 0);
  sample.text[AS_TEXT_HEAT_TREATMENT] = text + 5;
  assert_true(predict_value(models[PROCESS], &sample) != before);
  assert_true(AS_PROCESS_KIND.has_word(models[PROCESS], AS_TEXT_HEAT_TREATMENT, "quenched"));
  assert_false(AS_PROCESS_KIND.has_word(models[PROCESS], AS_TEXT_COMMENTS, "quenched"));
}

TEST(training_is_deterministic_across_thread_counts) {
  char ids[3][sizeof models[0]->id];
  for (int run = 0; run < 3; run++) {
#ifdef _OPENMP
    omp_set_num_threads(run == 1 ? 3 : 1);
#endif
    AsModel *model =
        train_model(&AS_PROCESS_KIND, (AsTrainingOptions){.seed = run / 2, .epoch_count = 1});
    memcpy(ids[run], model->id, sizeof *ids);
    as_model_free(model);
  }
  assert_string_equal(ids[0], ids[1]);
  assert_string_not_equal(ids[0], ids[2]);
}

TEST(grid_search_is_sorted_and_reproducible_by_training) {
  AsError error;
  const AsDataset subset = {training_data.records, 20};
  cJSON *ranking = as_imc_search(subset, &(AsTrainingOptions){.seed = 3, .epoch_count = 2}, &error);
  require(ranking);
  assert_int_equal(cJSON_GetArraySize(ranking), 16 * 2 * 41);
  for (const cJSON *row = ranking->child; row->next; row = row->next)
    assert_true(cJSON_GetObjectItem(row, "validation_accuracy")->valuedouble >=
                cJSON_GetObjectItem(row->next, "validation_accuracy")->valuedouble);
  cJSON *best = ranking->child;
  const double loss = cJSON_GetObjectItem(best, "validation_loss")->valuedouble;
  const int epoch = cJSON_GetObjectItem(best, "epochs")->valueint;
  cJSON_DeleteItemFromObject(best, "epochs");
  cJSON_DeleteItemFromObject(best, "validation_loss");
  cJSON_DeleteItemFromObject(best, "validation_accuracy");
  AsModel *model =
      as_model_train(&AS_IMC_KIND, subset,
                     &(AsTrainingOptions){.seed = 3, .epoch_count = 2, .settings = best}, &error);
  require(model);
  const cJSON *history = cJSON_GetObjectItem(model->header, "history");
  assert_near(cJSON_GetArrayItem(cJSON_GetArrayItem(history, epoch - 1), 2)->valuedouble, loss,
              1e-4);
  as_model_free(model);
  cJSON_Delete(ranking);
}

TEST(invalid_settings_are_named_in_errors) {
  const char *cases[][2] = {{"{\"rate\": 0}", "rate"},
                            {"{\"optimizer\": \"lion\"}", "adam or sgd"},
                            {"{\"schedule\": 1}", "constant or stepped"},
                            {"{\"activations\": \"relu,relu\"}", "4 hidden layers"},
                            {"{\"depth\": 2}", "no setting \"depth\""}};
  for (size_t i = 0; i < AS_COUNT(cases); i++) {
    AsError error;
    cJSON *settings = cJSON_Parse(cases[i][0]);
    assert_null(as_model_train(&AS_IMC_KIND, training_data,
                               &(AsTrainingOptions){.settings = settings}, &error));
    assert_contains(error.message, cases[i][1]);
    cJSON_Delete(settings);
  }
}

static bool cancel_at_epoch_three(void *context, const AsProgressEvent *event) {
  *(size_t *)context = event->completed_count;
  return strcmp(event->stage, "training") != 0 || event->completed_count < 3;
}

TEST(training_can_be_cancelled) {
  size_t last = 0;
  AsError error;
  assert_null(as_model_train(
      &AS_SIMPLE_KIND, training_data,
      &(AsTrainingOptions){.epoch_count = 10, .progress = {cancel_at_epoch_three, &last}}, &error));
  assert_int_equal(error.code, AS_ERROR_CANCELLED);
  assert_int_equal(last, 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_process_learns_text_effect),
      cmocka_unit_test(imc_reaches_high_test_accuracy),
      cmocka_unit_test(last_history_entry_matches_validation_mae),
      cmocka_unit_test(batch_matches_single_row_predictions),
      cmocka_unit_test(concurrent_single_rows_match_batch),
      cmocka_unit_test(gradients_match_finite_differences),
      cmocka_unit_test(probe_matches_prediction_after_input_change),
      cmocka_unit_test(constant_training_input_has_no_effect),
      cmocka_unit_test(tokens_beyond_max_words_are_ignored),
      cmocka_unit_test(training_is_deterministic_across_thread_counts),
      cmocka_unit_test(grid_search_is_sorted_and_reproducible_by_training),
      cmocka_unit_test(invalid_settings_are_named_in_errors),
      cmocka_unit_test(training_can_be_cancelled)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

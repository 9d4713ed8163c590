/* The model file: round trips, labeled axes, migration from format 1, and invalid files. */
#include "base/hash.h"
#include "synthetic_data.h"
#include "math/random.h"
#include "models/registry.h"
#include "models/baselines/baselines.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static AsArena arena;
static AsModel *model;
static unsigned char *file, *copy;
static size_t size;

static int set_up(void **state __attribute__((unused))) {
  AsError error;
  model = as_model_train(&AS_PROCESS_KIND, make_synthetic_dataset(&arena, 40, 1),
                         &(AsTrainingOptions){.seed = 7, .epoch_count = 2}, &error);
  require(model);
  file = as_model_save(model, &size, &error);
  copy = as_arena_alloc(&arena, size, 1);
  return !file || !copy;
}

static int tear_down(void **state __attribute__((unused))) {
  as_model_free(model);
  free(file);
  as_arena_free(&arena);
  return 0;
}

static void assert_load_fails(size_t length, const char *cause) {
  AsError error;
  assert_null(as_model_load(copy, length, &error));
  assert_int_equal(error.code, AS_ERROR_MODEL);
  assert_contains(error.message, cause);
}

/* Sets `copy` to the file with `text` replaced by a string of equal length, and a valid checksum.
 */
static void rewrite_with_checksum(const char *text, const void *replacement) {
  size_t offset = 0;
  while (memcmp(file + offset, text, strlen(text)) != 0) require(++offset + strlen(text) < size);
  memcpy(copy, file, size);
  memcpy(copy + offset, replacement, strlen(text));
  const uint64_t checksum = as_hash_update(AS_HASH_INITIAL, copy, size - sizeof checksum);
  memcpy(copy + size - sizeof checksum, &checksum, sizeof checksum);
}

TEST(save_and_load_round_trip) {
  AsError error;
  AsModel *loaded = as_model_load(file, size, &error);
  require(loaded);
  assert_string_equal(loaded->id, model->id);
  assert_true(cJSON_Compare(loaded->header, model->header, true));
  assert_int_equal(cJSON_GetObjectItem(loaded->header, "seed")->valueint, 7);
  assert_int_equal(cJSON_GetObjectItem(loaded->header, "rows")->valueint, 40);
  for (const AsTensor *tensor = model->tensors; tensor; tensor = tensor->next)
    assert_memory_equal(as_model_get_tensor(loaded, tensor->name, tensor->count, &error),
                        tensor->values, tensor->count * sizeof(float));
  as_model_free(loaded);
}

TEST(data_hash_depends_on_training_rows) {
  for (uint64_t rows_seed = 1; rows_seed <= 2; rows_seed++) {
    AsError error;
    AsModel *other = as_model_train(&AS_SIMPLE_KIND, make_synthetic_dataset(&arena, 40, rows_seed),
                                    &(AsTrainingOptions){.epoch_count = 1}, &error);
    require(other);
    assert_int_equal(cJSON_Compare(cJSON_GetObjectItem(other->header, "data_hash"),
                                   cJSON_GetObjectItem(model->header, "data_hash"), true),
                     rows_seed == 1);
    as_model_free(other);
  }
}

TEST(load_rejects_truncation_and_bit_flips) {
  AsRandom random = as_random_init(1, 0);
  for (int trial = 0; trial < 100; trial++) {
    memcpy(copy, file, size);
    assert_load_fails(trial < 30 ? 8 + (size_t)trial : 8 + as_random_below(&random, size - 8),
                      "damaged");
    copy[12 + as_random_below(&random, size - 12)] ^= 1 << as_random_below(&random, 8);
    assert_load_fails(size, "damaged");
  }
}

TEST(load_rejects_newer_format_and_wrong_magic) {
  memcpy(copy, file, size);
  copy[8] = AS_MODEL_FORMAT + 1;
  assert_load_fails(size, "newer than this release");
  copy[0] = 'P';
  assert_load_fails(size, "not an Alloyscope model");
  assert_load_fails(0, "not an Alloyscope model");
}

TEST(load_validates_content_under_valid_checksum) {
  rewrite_with_checksum("\"kind\":\"process\"", "\"kind\":\"unknown\"");
  assert_load_fails(size, "no model kind \"unknown\"");
  rewrite_with_checksum("\"kind\":\"process\"", "\"kind\":\"simple\" ");
  assert_load_fails(size, "does not know");
  rewrite_with_checksum("annealed ", "ann aled ");
  assert_load_fails(size, "\"heat_treatment.embedding\" has");
  rewrite_with_checksum("\"feature_version\":1", "\"feature_version\":9");
  assert_load_fails(size, "feature_version 9");
  rewrite_with_checksum("\"units\":64", "\"units\":65");
  assert_load_fails(size, "expected 65");
  rewrite_with_checksum("\"relu\"", "\"gelu\"");
  assert_load_fails(size, "activation \"gelu\"");
  rewrite_with_checksum("\"bytes\":2", "\"bytes\":4");
  assert_load_fails(size, "damaged");
  rewrite_with_checksum("{\"model\"", "[\"model\"");
  assert_load_fails(size, "damaged");
}

static AsTensorAxis make_axis(const char *name, const char *letters) {
  AsTensorAxis axis = {.name = name};
  for (; *letters; letters++) as_axis_append(&axis, &arena, "%c", *letters);
  return axis;
}

/* A later release has inputs c, x, a, b and outputs q, z, p, where the file has a, b, c and p, q.
 */
TEST(network_is_read_by_label_after_inputs_and_outputs_change) {
  AsModel stored = {.header = cJSON_CreateObject()};
  const AsNetwork network = {3, 2, {{5, AS_TANH, 0}, {2, AS_LINEAR, 0}}};
  float *parameters = AS_NEW(&arena, float, as_network_count_parameters(&network));
  AsRandom random = as_random_init(1, 0);
  as_network_initialize(&network, parameters, &random);
  require(as_model_add_network(&stored, "net", &network, parameters, make_axis("input", "abc"),
                               make_axis("output", "pq")));
  AsNetwork extended;
  AsError error;
  const float *extended_parameters = as_model_get_network(
      &stored, "net", make_axis("input", "cxab"), make_axis("output", "qzp"), &extended, &error);
  require(extended_parameters);
  AsNetworkWorkspace expected = as_network_workspace_new(&arena, &network, 1, false);
  AsNetworkWorkspace actual = as_network_workspace_new(&arena, &extended, 1, false);
  memcpy(expected.inputs, (float[]){0.1f, -0.7f, 0.4f}, 3 * sizeof(float));
  memcpy(actual.inputs, (float[]){0.4f, 99, 0.1f, -0.7f}, 4 * sizeof(float));
  as_network_forward(&expected, parameters, 1, NULL);
  as_network_forward(&actual, extended_parameters, 1, NULL);
  assert_true(fabsf(expected.outputs[0] - expected.outputs[1]) > 0.01f);
  assert_near(actual.outputs[0], expected.outputs[1], 1e-6);
  assert_near(actual.outputs[1], 0, 0);
  assert_near(actual.outputs[2], expected.outputs[0], 1e-6);
  assert_null(as_model_get_network(&stored, "net", make_axis("input", "ab"),
                                   make_axis("output", "pq"), &extended, &error));
  assert_contains(error.message, "label \"c\"");
  cJSON_Delete(stored.header);
  as_arena_free(&stored.arena);
}

/* tests/js/compatibility.test.ts checks these files' predictions against those of release 0.1. */
TEST(format_1_files_keep_predictions_when_saved_as_format_2) {
  static const char *const KINDS[] = {"pitting", "phase", "simple", "process", "descriptor", "imc"};
  const AsSample *sample = &make_synthetic_dataset(&arena, 10, 3).records[0]->sample;
  for (size_t i = 0; i < AS_COUNT(KINDS); i++) {
    char path[80];
    snprintf(path, sizeof path, "tests/fixtures/releases/0.1.0/%s.alloymodel", KINDS[i]);
    AsError error;
    size_t byte_count;
    unsigned char *bytes = (unsigned char *)read_file(path, &byte_count);
    double values[2];
    for (int format = 1; format <= 2; format++) {
      assert_int_equal(bytes[8], format);
      AsModel *loaded = as_model_load(bytes, byte_count, &error);
      require(loaded);
      AsPrediction prediction;
      require(as_model_predict(loaded, sample, 1, AS_VALUE_ONLY, &prediction, &error));
      values[format - 1] =
          prediction.outputs[AS_TARGETS[loaded->kind->target].primary_output].value;
      free(bytes);
      bytes = as_model_save(loaded, &byte_count, &error);
      as_model_free(loaded);
    }
    free(bytes);
    assert_near(values[1], values[0], 0);
  }
}

TEST(train_rejects_too_few_rows) {
  AsError error;
  assert_null(as_model_train(&AS_SIMPLE_KIND, make_synthetic_dataset(&arena, 9, 1),
                             &(AsTrainingOptions){0}, &error));
  assert_contains(error.message, "at least 10 rows");
}

static long remaining_allocation_count, live_block_count;

static void *failing_malloc(size_t bytes) {
  if (remaining_allocation_count-- == 0) return NULL;
  live_block_count++;
  return malloc(bytes);
}

static void counting_free(void *block) {
  live_block_count -= block != NULL;
  free(block);
}

TEST(json_allocation_failures_do_not_leak) {
  const AsDataset rows = make_synthetic_dataset(&arena, 10, 1);
  cJSON *settings = cJSON_Parse("{\"rate\": 0.01}");
  cJSON_InitHooks(&(cJSON_Hooks){failing_malloc, counting_free});
  long failure_count = 0;
  for (bool succeeded = false; !succeeded; failure_count++) {
    AsError error;
    remaining_allocation_count = failure_count;
    AsModel *trained =
        as_model_train(&AS_SIMPLE_KIND, rows,
                       &(AsTrainingOptions){.epoch_count = 1, .settings = settings}, &error);
    succeeded = trained != NULL;
    if (!succeeded) assert_contains(error.message, "memory");
    as_model_free(trained);
    assert_int_equal(live_block_count, 0);
  }
  cJSON_InitHooks(NULL);
  cJSON_Delete(settings);
  assert_true(failure_count > 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(save_and_load_round_trip),
      cmocka_unit_test(data_hash_depends_on_training_rows),
      cmocka_unit_test(load_rejects_truncation_and_bit_flips),
      cmocka_unit_test(load_rejects_newer_format_and_wrong_magic),
      cmocka_unit_test(load_validates_content_under_valid_checksum),
      cmocka_unit_test(network_is_read_by_label_after_inputs_and_outputs_change),
      cmocka_unit_test(format_1_files_keep_predictions_when_saved_as_format_2),
      cmocka_unit_test(train_rejects_too_few_rows),
      cmocka_unit_test(json_allocation_failures_do_not_leak)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

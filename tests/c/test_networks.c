#include "support.h"

#include "ml/text_encoder.h"
#include "math/scalar.h"
#include "ml/network.h"
#include "ml/optimizer.h"
#include "ml/vocabulary.h"

#include <string.h>

static float *make_random_values(AsArena *arena, size_t count, double stddev, uint64_t seed) {
  AsRandom random = as_random_init(seed, 0);
  float *values = AS_NEW(arena, float, count);
  for (size_t i = 0; i < count; i++) values[i] = (float)(stddev * as_random_normal(&random));
  return values;
}

/* Compares `gradients` with central differences of `loss`. */
static void check_gradients(double (*loss)(void *), void *context, float *values,
                            const float *gradients, size_t count, size_t stride, float step) {
  double max_derivative = 0;
  for (size_t i = 0; i < count; i += stride) {
    float original = values[i];
    values[i] = original + step;
    double upper_loss = loss(context);
    values[i] = original - step;
    double derivative = (upper_loss - loss(context)) / (2 * step);
    values[i] = original;
    assert_near(gradients[i], derivative, 2e-3 + 5e-3 * fabs(derivative));
    max_derivative = fmax(max_derivative, fabs(derivative));
  }
  assert_true(max_derivative > 0.01);
}

enum { ROW_COUNT = 3 };

typedef struct {
  AsNetworkWorkspace workspace;
  float *parameters;
} NetworkCase;

static double compute_network_loss(void *context) {
  NetworkCase *test = context;
  AsRandom same_dropout = as_random_init(5, 0);
  as_network_forward(&test->workspace, test->parameters, ROW_COUNT, &same_dropout);
  double sum = 0;
  for (size_t row = 0; row < ROW_COUNT; row++) {
    size_t offset = row * test->workspace.output_stride;
    test->workspace.d_outputs[offset] = row % 2 ? 1 : -0.5f;
    sum += test->workspace.d_outputs[offset] * test->workspace.outputs[offset];
  }
  return sum;
}

TEST(network_gradients_match_finite_differences) {
  for (AsActivation activation = AS_LINEAR; activation <= AS_SQUAREPLUS; activation++) {
    AsArena arena = {0};
    const AsNetwork network = {
        7, 3, {{18, activation, 0.3f}, {5, activation, 0}, {1, AS_LINEAR, 0}}};
    size_t count = as_network_count_parameters(&network);
    NetworkCase test = {as_network_workspace_new(&arena, &network, ROW_COUNT, true),
                        make_random_values(&arena, count, 0.5, 1)};
    test.workspace.inputs =
        make_random_values(&arena, ROW_COUNT * test.workspace.input_stride, 1, 2);
    float *gradients = AS_NEW(&arena, float, count);
    compute_network_loss(&test);
    as_network_backward(&test.workspace, test.parameters, ROW_COUNT, gradients, true);
    check_gradients(compute_network_loss, &test, test.parameters, gradients, count, 1, 1e-3f);
    check_gradients(compute_network_loss, &test, test.workspace.inputs, test.workspace.d_inputs,
                    ROW_COUNT * test.workspace.input_stride, 1, 1e-3f);
    as_arena_free(&arena);
  }
}

enum { VOCABULARY_SIZE = 6, EMBEDDING = 64, UNITS = 32, TEXT_COUNT = 5, MAX_LENGTH = 30 };
static const AsEncoder ENCODER = {VOCABULARY_SIZE, EMBEDDING, UNITS};
static const uint32_t TOKENS[MAX_LENGTH] = {1, 2, 3, 1, 0, 4, 2, 2, 1, 3, 4, 1, 2, 3, 3,
                                            1, 4, 2, 1, 1, 2, 3, 1, 0, 4, 2, 2, 1, 3, 4};
static const AsSequence SEQUENCES[TEXT_COUNT] = {
    {TOKENS + 3, 2}, {TOKENS, 0}, {TOKENS, MAX_LENGTH}, {TOKENS + 5, 1}, {TOKENS + 1, 25}};

typedef struct {
  AsEncoderWorkspace workspace;
  float *parameters, *weights, out[TEXT_COUNT * UNITS];
} EncoderCase;

static EncoderCase make_encoder_case(AsArena *arena) {
  return (EncoderCase){
      .workspace = as_encoder_workspace_new(arena, ENCODER, TEXT_COUNT, MAX_LENGTH),
      .parameters = make_random_values(arena, as_encoder_count_parameters(ENCODER), 0.3, 3),
      .weights = make_random_values(arena, TEXT_COUNT * UNITS, 1, 4)};
}

/* The textbook equations, one sequence at a time. */
static void run_reference_lstm(const float *parameters, AsSequence sequence, double hidden[UNITS]) {
  const float *recurrent = parameters, *input = recurrent + UNITS * 4 * UNITS;
  const float *bias = input + EMBEDDING * 4 * UNITS, *embedding = bias + 4 * UNITS;
  double cell[UNITS] = {0}, z[4 * UNITS];
  for (size_t t = 0; t < sequence.length; t++) {
    for (size_t j = 0; j < 4 * UNITS; j++) {
      z[j] = bias[j];
      for (size_t i = 0; i < EMBEDDING; i++)
        z[j] += embedding[sequence.tokens[t] * EMBEDDING + i] * input[i * 4 * UNITS + j];
      for (size_t i = 0; i < UNITS; i++) z[j] += hidden[i] * recurrent[i * 4 * UNITS + j];
    }
    for (size_t u = 0; u < UNITS; u++) {
      cell[u] = as_sigmoid(z[UNITS + u]) * cell[u] + as_sigmoid(z[u]) * tanh(z[2 * UNITS + u]);
      hidden[u] = as_sigmoid(z[3 * UNITS + u]) * tanh(cell[u]);
    }
  }
}

static double compute_reference_loss(void *context) {
  const EncoderCase *test = context;
  double sum = 0;
  for (size_t text = 0; text < TEXT_COUNT; text++) {
    double hidden[UNITS] = {0};
    run_reference_lstm(test->parameters, SEQUENCES[text], hidden);
    for (size_t u = 0; u < UNITS; u++) sum += hidden[u] * test->weights[text * UNITS + u];
  }
  return sum;
}

TEST(encoder_gradients_match_finite_differences) {
  AsArena arena = {0};
  EncoderCase test = make_encoder_case(&arena);
  size_t count = as_encoder_count_parameters(ENCODER);
  float *gradients = make_random_values(&arena, count, 1, 6);
  as_encoder_forward(&test.workspace, test.parameters, SEQUENCES, TEXT_COUNT, test.out);
  as_encoder_backward(&test.workspace, test.parameters, test.weights, gradients);
  check_gradients(compute_reference_loss, &test, test.parameters, gradients, count, 31, 5e-3f);
  as_arena_free(&arena);
}

TEST(training_and_inference_match_reference_lstm) {
  AsArena arena = {0};
  EncoderCase test = make_encoder_case(&arena);
  as_encoder_forward(&test.workspace, test.parameters, SEQUENCES, TEXT_COUNT, test.out);
  float projected[VOCABULARY_SIZE * 4 * UNITS], predicted[TEXT_COUNT * UNITS];
  AsLstm lstm = as_lstm_new(&arena, UNITS, TEXT_COUNT, MAX_LENGTH, false);
  as_encoder_project(ENCODER, test.parameters, projected);
  as_lstm_forward(&lstm, test.parameters, projected, SEQUENCES, TEXT_COUNT, predicted);
  for (size_t text = 0; text < TEXT_COUNT; text++) {
    double hidden[UNITS] = {0};
    run_reference_lstm(test.parameters, SEQUENCES[text], hidden);
    for (size_t u = 0; u < UNITS; u++) {
      assert_near(predicted[text * UNITS + u], hidden[u], 1e-5);
      assert_near(test.out[text * UNITS + u], hidden[u], 2e-4); /* quantized products */
    }
  }
  as_arena_free(&arena);
}

/* More distinct words than one block of the input layer, against one text at a time. */
TEST(encoder_batch_gradient_is_sum_of_text_gradients) {
  enum { WORD_COUNT = 300, LENGTH = 41, BATCH_SIZE = 9 };
  AsArena arena = {0};
  const AsEncoder encoder = {WORD_COUNT, EMBEDDING, UNITS};
  const size_t count = as_encoder_count_parameters(encoder);
  AsEncoderWorkspace workspace = as_encoder_workspace_new(&arena, encoder, BATCH_SIZE, LENGTH);
  const float *parameters = make_random_values(&arena, count, 0.2, 1);
  const float *d_out = make_random_values(&arena, BATCH_SIZE * UNITS, 1, 2);
  float *gradients = AS_NEW(&arena, float, count), *expected = AS_NEW(&arena, float, count);
  float out[BATCH_SIZE * UNITS];
  uint32_t tokens[BATCH_SIZE][LENGTH];
  AsSequence sequences[BATCH_SIZE];
  AsRandom random = as_random_init(3, 0);
  for (size_t i = 0; i < BATCH_SIZE; i++) {
    for (size_t t = 0; t < LENGTH; t++)
      tokens[i][t] = (uint32_t)as_random_below(&random, WORD_COUNT);
    sequences[i] = (AsSequence){tokens[i], LENGTH - 2 * i};
    as_encoder_forward(&workspace, parameters, sequences + i, 1, out);
    as_encoder_backward(&workspace, parameters, d_out + i * UNITS, gradients);
    for (size_t k = 0; k < count; k++) expected[k] += gradients[k];
  }
  as_encoder_forward(&workspace, parameters, sequences, BATCH_SIZE, out);
  as_encoder_backward(&workspace, parameters, d_out, gradients);
  for (size_t k = 0; k < count; k++) assert_near(gradients[k], expected[k], 2e-4);
  as_arena_free(&arena);
}

TEST(adam_and_sgd_match_reference_updates) {
  AsArena arena = {0};
  AsOptimizer adam = as_optimizer_new(&arena, AS_ADAM, AS_LANES),
              sgd = as_optimizer_new(&arena, AS_SGD, AS_LANES);
  float parameters[AS_LANES] = {1}, gradients[AS_LANES] = {0};
  double expected = 1, first_moment = 0, second_moment = 0;
  for (int step = 1; step <= 30; step++) {
    double gradient = gradients[0] = sinf((float)step);
    first_moment = 0.9 * first_moment + 0.1 * gradient;
    second_moment = 0.999 * second_moment + 0.001 * gradient * gradient;
    expected -= 0.01 * first_moment / (1 - pow(0.9, step)) /
                (sqrt(second_moment / (1 - pow(0.999, step))) + 1e-7);
    as_optimizer_step(&adam, parameters, gradients, 0.01f);
    assert_near(parameters[0], expected, 1e-5);
    assert_near(parameters[1], 0, 0);
  }
  as_optimizer_step(&sgd, parameters, gradients, 0.5f);
  assert_near(parameters[0], expected - 0.5 * gradients[0], 1e-5);
  as_arena_free(&arena);
}

TEST(next_word_normalizes_and_reports_offsets) {
  const char *text = " Water-quenched, -- at\xC2\xA0"
                     "1050\xC2\xB0"
                     "C.\n";
  const char *normalized[] = {"waterquenched", "at", "1050°c"};
  const size_t starts[] = {1, 20, 24}, lengths[] = {15, 2, 8};
  AsWord word = {0};
  for (size_t i = 0; i < 3; i++) {
    assert_true(as_next_word(text, &word));
    assert_string_equal(word.text, normalized[i]);
    assert_int_equal(word.start, starts[i]);
    assert_int_equal(word.length, lengths[i]);
  }
  assert_false(as_next_word(text, &word));
}

TEST(vocabulary_keeps_most_frequent_words) {
  AsArena arena = {0};
  AsVocabulary vocabulary;
  const char *texts[] = {"ground and polished", "Polished, aged and polished", ""};
  assert_true(as_vocabulary_fit(&vocabulary, &arena, texts, 3, 4));
  assert_string_equal(vocabulary.list, "polished and aged ");
  uint32_t tokens[3];
  assert_int_equal(as_tokenize(&vocabulary, "AGED ground polished and", tokens, 3), 3);
  assert_memory_equal(tokens, ((uint32_t[]){3, AS_UNKNOWN_WORD, 1}), sizeof tokens);
  assert_true(as_vocabulary_fit(&vocabulary, &arena, texts + 2, 1, 4));
  assert_int_equal(vocabulary.count, 1);
  as_arena_free(&arena);
}

TEST(long_word_is_truncated_at_utf8_boundary) {
  AsWord word = {0};
  assert_true(as_next_word("固溶化熱処理の後に水冷して表面を研磨した", &word));
  assert_string_equal(word.text, "固溶化熱処理の後に水冷して表面");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(network_gradients_match_finite_differences),
      cmocka_unit_test(encoder_gradients_match_finite_differences),
      cmocka_unit_test(training_and_inference_match_reference_lstm),
      cmocka_unit_test(encoder_batch_gradient_is_sum_of_text_gradients),
      cmocka_unit_test(adam_and_sgd_match_reference_updates),
      cmocka_unit_test(next_word_normalizes_and_reports_offsets),
      cmocka_unit_test(vocabulary_keeps_most_frequent_words),
      cmocka_unit_test(long_word_is_truncated_at_utf8_boundary),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The kernels' speed on one core, beside a loop of nothing but multiply-adds in registers. Prints
 * a line of "name,GFLOP/s" for each. It is compiled for this very processor. */
#include "math/vector.h"
#include "ml/dense.h"
#include "ml/lstm.h"

#include <stdio.h>
#include <time.h>

enum { BATCH = 32, UNITS = 32, STEPS = 100, WORDS = 500, CHAINS = 12, LARGEST = 256 };

static float a[LARGEST * LARGEST] __attribute__((aligned(64)));
static float b[(LARGEST + 1) * LARGEST] __attribute__((aligned(64)));
static float c[LARGEST * LARGEST] __attribute__((aligned(64)));
static uint32_t tokens[BATCH][STEPS];
static AsSequence sequences[BATCH];
static AsLstm inference_lstm, training_lstm;

/* Each job returns its number of multiply-adds. */
static double measure_peak_gflops(void) {
  enum { ROUNDS = 10000 };
  Vector sums[CHAINS];
  const Vector factor = load(a), term = load(b);
  for (size_t i = 0; i < CHAINS; i++) sums[i] = load(a + i * WIDTH);
  for (int round = 0; round < ROUNDS; round++) {
    _Pragma("GCC unroll 12") for (int i = 0; i < CHAINS; i++) sums[i] = sums[i] * factor + term;
  }
  for (size_t i = 0; i < CHAINS; i++) store(c + i * WIDTH, sums[i]);
  return (double)ROUNDS * CHAINS * WIDTH;
}

static double measure_dense_layer(size_t rows, AsDense layer) {
  as_dense_forward(layer, b, NULL, a, rows, c);
  return (double)(rows * layer.input_count * layer.unit_count);
}

static double first_layer(void) {
  return measure_dense_layer(BATCH, (AsDense){157, 64});
}

static double large_layer(void) {
  return measure_dense_layer(LARGEST, (AsDense){LARGEST, LARGEST});
}

static double lstm_forward(void) {
  as_lstm_forward(&inference_lstm, a, b, sequences, BATCH, c);
  return BATCH * STEPS * 4.0 * UNITS * UNITS;
}

static double lstm_both_ways(void) {
  static float d_recurrent[4 * UNITS * UNITS], d_projected[WORDS * 4 * UNITS];
  as_lstm_forward(&training_lstm, a, b, sequences, BATCH, c);
  as_lstm_backward(&training_lstm, a, a, d_recurrent, d_projected);
  return 3 * BATCH * STEPS * 4.0 * UNITS * UNITS;
}

/* The best of ten spells of 20 ms. */
static void print_measurement(const char *name, double (*job)(void)) {
  double best = 0;
  for (int spell = 0; spell < 10; spell++) {
    double work = 0;
    const clock_t start = clock();
    while (clock() - start < CLOCKS_PER_SEC / 50)
      for (int i = 0; i < 20; i++) work += job();
    best = fmax(best, 2e-9 * work * CLOCKS_PER_SEC / (double)(clock() - start));
  }
  printf("%s,%.1f\n", name, best);
}

int main(void) {
  AsArena arena = {0};
  AsRandom random = as_random_init(1, 0);
  for (size_t i = 0; i < AS_COUNT(a); i++) a[i] = 0.2f * (float)as_random_normal(&random);
  for (size_t i = 0; i < AS_COUNT(b); i++) b[i] = 0.2f * (float)as_random_normal(&random);
  for (size_t i = 0; i < BATCH; i++) {
    for (size_t t = 0; t < STEPS; t++) tokens[i][t] = (uint32_t)as_random_below(&random, WORDS);
    sequences[i] = (AsSequence){tokens[i], STEPS};
  }
  inference_lstm = as_lstm_new(&arena, UNITS, BATCH, STEPS, false);
  training_lstm = as_lstm_new(&arena, UNITS, BATCH, STEPS, true);
  if (arena.failed) return 1;
  print_measurement("Peak with " INSTRUCTION_SET, measure_peak_gflops);
  print_measurement("Dense: 32 rows × 157 inputs × 64 units", first_layer);
  print_measurement("Dense: 256 × 256 × 256", large_layer);
  print_measurement("LSTM forward: 32 texts × 100 words", lstm_forward);
  print_measurement("LSTM forward and backward with 16-bit products", lstm_both_ways);
  as_arena_free(&arena);
  return 0;
}

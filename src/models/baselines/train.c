#include "models/baselines/train.h"

#include "models/baselines/storage.h"
#include "models/baselines/text_field.h"
#include "ml/trainer.h"

#include <math.h>
#include <string.h>

#ifdef _OPENMP
#include <omp.h>
/* At most one thread per text field. */
#define TEXT_THREAD_COUNT                                                                          \
  (omp_get_max_threads() < AS_BASELINE_TEXT_COUNT ? omp_get_max_threads() : AS_BASELINE_TEXT_COUNT)
#endif

enum { MIN_EARLY_STOPPING_ROWS = 10 };

/* The rows are ordered [training | early stopping | the caller's validation]. */
typedef struct {
  const AsNetworkConfig *config;
  AsNetwork network;
  AsDataset rows;
  AsScaler scaler;
  size_t training_end, early_stopping_end;
  float *inputs, *targets; /* [rows, numeric inputs], scaled, and [rows] */
  float *parameters, *initial_parameters;
  AsTextTrainer *text_trainers[AS_BASELINE_TEXT_COUNT];
  AsRandom random;
} TrainingState;

/* Potentials stay in mV. The weights then grow large relative to Adam's step size, which has the
 * effect of a decaying learning rate. */
static float get_target(const AsNetworkConfig *config, const AsRecord *record) {
  return (float)as_get_record_value(record, config->output);
}

static void append_labeled_rows(const AsNetworkConfig *config, AsDataset data, const size_t *order,
                                const AsRecord **records, size_t *count) {
  for (size_t i = 0; i < data.count; i++) {
    const AsRecord *record = data.records[order ? order[i] : i];
    if (!isnan(get_target(config, record))) records[(*count)++] = record;
  }
}

static bool partition_rows(TrainingState *state, AsArena *arena, AsDataset data,
                           AsDataset validation, AsError *error) {
  const AsRecord **records = AS_NEW(arena, const AsRecord *, data.count + validation.count);
  size_t *order = AS_NEW(arena, size_t, data.count), count = 0;
  if (arena->failed) return as_fail_memory(error);
  as_random_permutation(&state->random, order, data.count);
  append_labeled_rows(state->config, data, order, records, &count);
  if (state->config->early_stopping_epoch_count && count < MIN_EARLY_STOPPING_ROWS)
    return as_fail(
        error, AS_ERROR_INPUT,
        "training needs at least %d rows with an intermetallic label, and the table has %zu",
        MIN_EARLY_STOPPING_ROWS, count);
  state->early_stopping_end = count;
  state->training_end = state->config->early_stopping_epoch_count ? count - count / 10 : count;
  append_labeled_rows(state->config, validation, NULL, records, &count);
  state->rows = (AsDataset){records, count};
  return true;
}

static void initialize_parameters(TrainingState *state, const bool *is_varying) {
  const AsNetworkConfig *config = state->config;
  const size_t count = as_network_count_parameters(&state->network);
  const size_t unit_count = as_pad_to_lanes(config->head.layers[0].unit_count);
  as_network_initialize(&state->network, state->parameters, &state->random);
  /* Zero the first-layer weights of constant inputs: their gradient is zero, so the random initial
   * values would affect inference. */
  for (size_t i = 0; i < config->head.input_count; i++)
    if (!is_varying[i])
      memset(state->parameters + (as_count_text_inputs(config) + i) * unit_count, 0,
             unit_count * sizeof(float));
  /* The output bias starts at the mean potential, which is too many Adam steps from zero. */
  for (size_t row = 0; !as_is_classifier(config) && row < state->training_end; row++)
    state->parameters[count - AS_LANES] += state->targets[row] / (float)state->training_end;
  memcpy(state->initial_parameters, state->parameters, count * sizeof(float));
}

/* Fits the scaler, encodes the rows and initializes the weights. False when memory runs out. */
static bool prepare_training(TrainingState *state, AsArena *arena, AsModel *model) {
  const AsNetworkConfig *config = state->config;
  const size_t input_count = config->head.input_count;
  const size_t parameter_count = as_network_count_parameters(&state->network);
  bool is_varying[AS_MAX_BASELINE_INPUTS];
  if (!as_baseline_fit_scaler(arena, config,
                              (AsDataset){state->rows.records, state->early_stopping_end},
                              &state->scaler, is_varying))
    return false;
  state->inputs = AS_NEW(arena, float, (state->rows.count * input_count));
  state->targets = AS_NEW(arena, float, state->rows.count);
  state->parameters = AS_NEW(arena, float, parameter_count);
  state->initial_parameters = AS_NEW(arena, float, parameter_count);
  if (arena->failed) return false;
  for (size_t row = 0; row < state->rows.count; row++) {
    const AsRecord *record = state->rows.records[row];
    float *inputs = state->inputs + row * input_count;
    double values[AS_MAX_BASELINE_INPUTS];
    as_baseline_compute_inputs(config, &record->sample, values);
    as_baseline_scale_inputs(config, state->scaler, values, inputs);
    for (size_t i = 0; i < input_count; i++) inputs[i] *= is_varying[i];
    state->targets[row] = get_target(config, record);
  }
  initialize_parameters(state, is_varying);
  for (size_t field = 0; field < config->text_count; field++) {
    state->text_trainers[field] =
        as_text_trainer_new(arena, model, (AsTextField)field, state->rows,
                            state->early_stopping_end, config, &state->random);
    if (!state->text_trainers[field]) return false;
  }
  return true;
}

/* Each field is one task, so no sum depends on the thread count. */
static void encode_texts(void *context, const size_t *rows, size_t row_count, float *outputs,
                         size_t stride) {
  AsTextTrainer **text_trainers = context;
#pragma omp parallel for schedule(dynamic) num_threads(TEXT_THREAD_COUNT)
  for (size_t field = 0; field < AS_BASELINE_TEXT_COUNT; field++)
    as_text_trainer_forward(text_trainers[field], rows, row_count,
                            outputs + field * AS_BASELINE_TEXT_UNITS, stride);
}

static void update_text_encoders(void *context, const float *d_outputs, size_t stride,
                                 float learning_rate) {
  AsTextTrainer **text_trainers = context;
#pragma omp parallel for schedule(dynamic) num_threads(TEXT_THREAD_COUNT)
  for (size_t field = 0; field < AS_BASELINE_TEXT_COUNT; field++)
    as_text_trainer_update(text_trainers[field], d_outputs + field * AS_BASELINE_TEXT_UNITS, stride,
                           learning_rate);
}

static AsTrainer make_trainer(TrainingState *state, AsArena *arena, AsRandom random) {
  const AsNetworkConfig *config = state->config;
  const AsTrainerOptions options = {
      .network = &state->network,
      .loss = !as_is_classifier(config) ? AS_LOSS_ABSOLUTE_ERROR : AS_LOSS_CROSS_ENTROPY,
      .learning_rate = config->learning_rate,
      .batch_size = AS_BASELINE_BATCH_SIZE,
      .optimizer = config->optimizer,
      .schedule = config->has_warmup ? AS_SCHEDULE_WARMUP : AS_SCHEDULE_CONSTANT,
      .warmup_step = AS_RATE_STEP,
      .encoder = {as_count_text_inputs(config), encode_texts, update_text_encoders,
                  state->text_trainers}};
  return as_trainer_new(arena, options, state->parameters, state->rows.count, random);
}

static AsTrainingData slice_rows(const TrainingState *state, size_t first, size_t end) {
  return (AsTrainingData){
      first, end - first, state->inputs, state->targets, state->config->head.input_count, 1, NULL};
}

static bool run_epochs(const TrainingState *state, AsTrainer *trainer, AsModel *model,
                       const AsTrainingOptions *training, AsEarlyStoppingResult *best,
                       AsError *error) {
  const AsNetworkConfig *config = state->config;
  const size_t epoch_count = training->epoch_count ? training->epoch_count : config->epoch_count;
  const AsTrainingData early_stopping =
      slice_rows(state, state->training_end, state->early_stopping_end);
  const AsTrainingData validation = slice_rows(state, state->early_stopping_end, state->rows.count);
  for (size_t epoch = 1; epoch <= epoch_count; epoch++) {
    const double loss = as_trainer_run_epoch(trainer, slice_rows(state, 0, state->training_end),
                                             model->header || training->progress.report);
    const AsTrainerScore score = as_trainer_evaluate(trainer, early_stopping, 0);
    double validation_loss = validation.row_count ? NAN : score.loss;
    if (validation.row_count && as_is_history_epoch(epoch, epoch_count))
      validation_loss = as_trainer_evaluate(trainer, validation, 0).loss;
    if (!as_model_record_epoch(model, training, epoch, epoch_count, loss, validation_loss, error))
      return false;
    if (score.accuracy >= best->accuracy)
      *best = (AsEarlyStoppingResult){epoch, score.loss, score.accuracy};
    if (config->early_stopping_epoch_count &&
        epoch >= best->epoch + config->early_stopping_epoch_count)
      break;
  }
  return true;
}

/* After early stopping, training restarts with the held-out rows included. */
static bool fit_network(TrainingState *state, AsArena *arena, AsModel *model,
                        const AsTrainingOptions *training, AsEarlyStoppingResult *best,
                        AsError *error) {
  AsTrainer trainer = make_trainer(state, arena, state->random);
  if (arena->failed) return as_fail_memory(error);
  *best = (AsEarlyStoppingResult){0};
  if (!run_epochs(state, &trainer, model, training, best, error)) return false;
  if (best->epoch) {
    memcpy(state->parameters, state->initial_parameters,
           trainer.optimizer.parameter_count * sizeof(float));
    trainer = make_trainer(state, arena, trainer.random);
    if (arena->failed) return as_fail_memory(error);
  }
  for (size_t epoch = 0; epoch < best->epoch; epoch++)
    as_trainer_run_epoch(&trainer, slice_rows(state, 0, state->early_stopping_end), false);
  return true;
}

/* False when memory runs out. */
static bool store_parameters(const TrainingState *state, AsModel *model) {
  for (AsTextField field = 0; field < state->config->text_count; field++) {
    const AsTextTrainer *trainer = state->text_trainers[field];
    as_round_to_bfloat16(trainer->parameters, trainer->optimizer.parameter_count);
    if (!as_baseline_store_encoder(model, field, trainer->workspace.encoder, trainer->parameters))
      return false;
  }
  as_round_to_bfloat16(state->parameters, as_network_count_parameters(&state->network));
  return as_baseline_store_network(model, state->config, state->scaler, state->parameters);
}

bool as_baseline_train(AsModel *model, const AsNetworkConfig *config, AsDataset data,
                       const AsTrainingOptions *training, AsEarlyStoppingResult *best,
                       AsError *error) {
  AsArena arena = {0};
  TrainingState state = {.config = config,
                         .network = as_make_baseline_network(config),
                         .random = as_random_init(training->seed, 0)};
  const bool succeeded =
      partition_rows(&state, &arena, data, training->validation, error) &&
      (prepare_training(&state, &arena, model) || as_fail_memory(error)) &&
      fit_network(&state, &arena, model, training, best, error) &&
      (!model->header || store_parameters(&state, model) || as_fail_memory(error));
  as_arena_free(&arena);
  return succeeded;
}

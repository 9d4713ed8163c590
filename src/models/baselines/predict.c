#include "models/baselines/predict.h"

#include "models/baselines/storage.h"
#include "models/baselines/text_field.h"
#include "base/json.h"
#include "math/scalar.h"

#include <string.h>

/* In a small batch, more ReLU units are zero in every row, and so are skipped. */
enum { BATCH_SIZE = 16 };

typedef struct {
  AsNetworkConfig config;
  AsScaler scaler;
  /* The network's input is (value - offset) factor. An amount has no offset, because its mean is
   * folded into `first_bias`: an absent element is then a zero, which the first layer skips. */
  double offsets[AS_MAX_BASELINE_INPUTS], factors[AS_MAX_BASELINE_INPUTS];
  const float *head, *numeric_head;
  float *first_bias;
  double interval_mv; /* half the 90 % interval; NaN when it is not known */
  AsTextEncoder encoders[AS_BASELINE_TEXT_COUNT];
} State;

/* Texts enter only the first layer, so for rows with equal texts they fold into its bias. The
 * remainder is a network on the numeric inputs, whose parameters are the tail of the stored ones.
 */
typedef struct AsBaselineWorkspace {
  const State *state;
  AsEncodedTexts texts[AS_BASELINE_TEXT_COUNT];
  float *text_bias; /* NULL without texts */
  AsNetworkWorkspace network;
} Workspace;

static size_t get_first_layer_stride(const State *state) {
  return as_pad_to_lanes(state->config.head.layers[0].unit_count);
}

/* False when memory runs out. */
static bool fold_input_scaling(State *state, AsArena *arena) {
  const size_t stride = get_first_layer_stride(state), input_count = state->config.head.input_count;
  state->numeric_head = state->head + as_count_text_inputs(&state->config) * stride;
  state->first_bias = AS_NEW(arena, float, stride);
  if (!state->first_bias) return false;
  for (size_t i = 0; i < input_count; i++) {
    state->factors[i] = 1.0 / state->scaler.stddev[i];
    if (state->config.inputs[i].role != AS_INPUT_WEIGHT_PCT)
      state->offsets[i] = state->scaler.mean[i];
  }
  for (size_t unit = 0; unit < stride; unit++) {
    double bias = state->numeric_head[input_count * stride + unit];
    for (size_t i = 0; i < input_count; i++)
      bias -= (state->scaler.mean[i] - state->offsets[i]) * state->factors[i] *
              state->numeric_head[i * stride + unit];
    state->first_bias[unit] = (float)bias;
  }
  return true;
}

static void scale_inputs(const State *state, const double *values, float *out) {
  for (size_t i = 0; i < state->config.head.input_count; i++)
    out[i] = (float)((values[i] - state->offsets[i]) * state->factors[i]);
}

bool as_baseline_open(AsModel *model, AsError *error) {
  State *state = model->state = AS_NEW(&model->arena, State, 1);
  if (!state) return as_fail_memory(error);
  const AsNetworkConfig *config = &state->config;
  if (!as_get_baseline_config(model->kind, NULL, &state->config, error)) return false;
  state->head = as_baseline_load_network(model, &state->config, &state->scaler, error);
  state->interval_mv = fabs(as_json_get_number(model->header, "interval_mv"));
  if (!state->head) return false;
  if (!fold_input_scaling(state, &model->arena)) return as_fail_memory(error);
  for (size_t field = 0; field < config->text_count; field++)
    if (!as_text_encoder_open(state->encoders + field, model, (AsTextField)field, error))
      return false;
  return true;
}

static bool init_workspace(Workspace *workspace, AsArena *arena, const State *state,
                           const AsSample *samples, size_t count, bool with_backward) {
  const AsNetworkConfig *config = &state->config;
  const size_t row_count = with_backward ? 1 : count < BATCH_SIZE ? count : BATCH_SIZE;
  *workspace = (Workspace){
      .state = state,
      .network = as_network_workspace_new(arena, &config->head, row_count, with_backward)};
  workspace->network.first_bias = state->first_bias;
  if (config->text_count == 0) return !arena->failed;
  workspace->network.first_bias = workspace->text_bias =
      AS_NEW(arena, float, get_first_layer_stride(state));
  return as_encode_texts(arena, state->encoders, config->text_count, samples, count,
                         workspace->texts);
}

static bool have_same_texts(const Workspace *workspace, size_t row, size_t other) {
  for (size_t field = 0; field < workspace->state->config.text_count; field++)
    if (workspace->texts[field].codes[row] != workspace->texts[field].codes[other]) return false;
  return true;
}

/* bias = b + texts W. Rows must be visited in order. */
static void update_text_bias(Workspace *workspace, size_t row) {
  if (!workspace->text_bias || (row > 0 && have_same_texts(workspace, row, row - 1))) return;
  const State *state = workspace->state;
  const size_t unit_count = get_first_layer_stride(state);
  float texts[AS_BASELINE_TEXT_COUNT][AS_BASELINE_TEXT_UNITS];
  for (size_t field = 0; field < AS_BASELINE_TEXT_COUNT; field++)
    memcpy(texts[field],
           workspace->texts[field].vectors +
               workspace->texts[field].codes[row] * AS_BASELINE_TEXT_UNITS,
           sizeof *texts);
  as_get_kernels()->multiply(&(AsProduct){.m = 1,
                                          .n = unit_count,
                                          .k = as_count_text_inputs(&state->config),
                                          .a = (const float *)texts,
                                          .a_column_stride = 1,
                                          .b = state->head,
                                          .b_row_stride = unit_count,
                                          .addend = state->first_bias,
                                          .c = workspace->text_bias});
}

/* A row's output in mV or as a probability. `derivative` is with respect to the network's output.
 */
static double get_output(const Workspace *workspace, size_t row, double *derivative) {
  double output = workspace->network.outputs[row * workspace->network.output_stride];
  *derivative = 1;
  if (!as_is_classifier(&workspace->state->config)) return output;
  double probability = as_sigmoid(output);
  *derivative = probability * (1 - probability);
  return probability;
}

static void set_estimate(const Workspace *workspace, size_t row, AsDetail detail,
                         AsPrediction *out) {
  AsEstimate *estimate = out->outputs + workspace->state->config.output;
  double derivative;
  estimate->value = get_output(workspace, row, &derivative);
  if (detail != AS_FULL_PREDICTION || as_is_classifier(&workspace->state->config)) return;
  double half_width = workspace->state->interval_mv * (1 + estimate->extrapolation_distance);
  estimate->low = estimate->value - half_width;
  estimate->high = estimate->value + half_width;
}

bool as_baseline_predict(const AsModel *model, const AsSample *samples, size_t count,
                         AsDetail detail, AsPrediction *out, AsError *error) {
  const State *state = model->state;
  AsArena arena = {0};
  Workspace workspace;
  const bool succeeded = init_workspace(&workspace, &arena, state, samples, count, false);
  for (size_t first = 0, row_count = 0; succeeded && first < count; first += row_count) {
    update_text_bias(&workspace, first);
    for (row_count = 0; row_count < BATCH_SIZE && first + row_count < count &&
                        have_same_texts(&workspace, first, first + row_count);
         row_count++) {
      double values[AS_MAX_BASELINE_INPUTS];
      as_baseline_compute_inputs(&state->config, samples + first + row_count, values);
      scale_inputs(state, values,
                   workspace.network.inputs + row_count * workspace.network.input_stride);
    }
    as_network_forward(&workspace.network, state->numeric_head, row_count, NULL);
    for (size_t row = 0; row < row_count; row++)
      set_estimate(&workspace, row, detail, out + first + row);
  }
  as_arena_free(&arena);
  return succeeded || as_fail_memory(error);
}

static double compute_output_and_gradient(Workspace *workspace, const double *values,
                                          double *gradient) {
  const State *state = workspace->state;
  double derivative;
  scale_inputs(state, values, workspace->network.inputs);
  as_network_forward(&workspace->network, state->numeric_head, 1, NULL);
  double output = get_output(workspace, 0, &derivative);
  workspace->network.d_outputs[0] = 1;
  as_network_backward(&workspace->network, state->numeric_head, 1, NULL, true);
  for (size_t i = 0; i < state->config.head.input_count; i++)
    gradient[i] = derivative * workspace->network.d_inputs[i] / state->scaler.stddev[i];
  return output;
}

bool as_baseline_compute_gradient(const AsModel *model, AsOutput output, const AsSample *samples,
                                  size_t count, AsGradient *out, AsError *error) {
  (void)output;
  const State *state = model->state;
  AsArena arena = {0};
  Workspace workspace;
  const bool succeeded = init_workspace(&workspace, &arena, state, samples, count, true);
  for (size_t row = 0; succeeded && row < count; row++) {
    double values[AS_MAX_BASELINE_INPUTS], gradient[AS_MAX_BASELINE_INPUTS];
    update_text_bias(&workspace, row);
    as_baseline_compute_inputs(&state->config, samples + row, values);
    out[row].value = compute_output_and_gradient(&workspace, values, gradient);
    as_baseline_inputs_backward(&state->config, samples + row, gradient, out[row].d_weight_pct);
  }
  as_arena_free(&arena);
  return succeeded || as_fail_memory(error);
}

bool as_baseline_has_word(const AsModel *model, AsTextField field, const char *word) {
  const State *state = model->state;
  return (size_t)field < state->config.text_count &&
         as_vocabulary_find(&state->encoders[field].vocabulary, word) != AS_UNKNOWN_WORD;
}

bool as_baseline_probe_init(AsBaselineProbe *probe, AsArena *arena, const AsModel *model,
                            const AsSample *sample, AsError *error) {
  if (model->kind->open != as_baseline_open)
    return as_fail(error, AS_ERROR_MODEL,
                   "the model kind is %s; expected one of the papers' networks (simple, process, "
                   "descriptor or imc)",
                   model->kind->name);
  const State *state = model->state;
  Workspace *workspace = AS_NEW(arena, Workspace, 1);
  if (!workspace || !init_workspace(workspace, arena, state, sample, 1, true))
    return as_fail_memory(error);
  update_text_bias(workspace, 0);
  *probe = (AsBaselineProbe){.count = state->config.head.input_count,
                             .inputs = state->config.inputs,
                             .mean = state->scaler.mean,
                             .stddev = state->scaler.stddev,
                             .workspace = workspace};
  as_baseline_compute_inputs(&state->config, sample, probe->values);
  return true;
}

double as_baseline_probe_evaluate(AsBaselineProbe *probe) {
  return compute_output_and_gradient(probe->workspace, probe->values, probe->gradient);
}

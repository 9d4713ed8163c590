/* The maximum a posteriori weights by projected Gauss-Newton steps, and the widths of the intervals
 * from publications held out. One step is one epoch. */
#include "math/conjugate_gradient.h"
#include "math/statistics.h"
#include "ml/censored.h"
#include "models/corrosion/design.h"
#include "models/corrosion/domain.h"
#include "models/corrosion/uncertainty.h"

#include <string.h>

enum { DEFAULT_EPOCH_COUNT = 12, FOLD_COUNT = 5, NO_FOLD = FOLD_COUNT };

typedef struct {
  AsDesign design;
  double *weights, *step, *trial; /* by parameter */
  /* The Hessian of the loss in weight / prior_stddev is I + J'J. J has the design's sparsity. */
  AsSparseMatrix jacobian;
  double *gradient, *scratch; /* the negative gradient, and the solver's scratch */
  double smoothing_c;
  AsNoiseKind noise_kind;
} TrainingState;

static AsResponseInput compute_input(const TrainingState *state, const AsDesignRow *row,
                                     const double *weights) {
  AsResponseInput input = row->input;
  for (const AsDesignEntry *entry = row->entries; entry < row->entries + row->entry_count; entry++)
    input.latents.values[state->design.parameters[entry->parameter].latent] +=
        weights[entry->parameter] * entry->value;
  input.smoothing_c = state->smoothing_c;
  return input;
}

static AsLikelihood compute_row_likelihood(const TrainingState *state, const AsDesignRow *row,
                                           double value) {
  return as_compute_likelihood(row->observation, value,
                               as_get_noise_scale(&row->alloy, row->output), state->noise_kind);
}

static double standardize_weight(const AsParameter *parameter, double weight) {
  return (weight - parameter->prior_mean) / parameter->prior_stddev;
}

static double compute_negative_log_posterior(const TrainingState *state, const double *weights) {
  const AsDesign *design = &state->design;
  double loss = 0;
  for (size_t i = 0; i < design->parameter_count; i++)
    loss += pow(standardize_weight(design->parameters + i, weights[i]), 2) / 2;
  for (const AsDesignRow *row = design->training.rows;
       row < design->training.rows + design->training.count; row++) {
    const AsResponseInput input = compute_input(state, row, weights);
    loss +=
        row->weight *
        compute_row_likelihood(state, row, as_compute_corrosion_output(&input, row->output)).loss;
  }
  return loss;
}

/* Appends the row to the Jacobian, and adds it to the negative gradient. */
static void accumulate_row(TrainingState *state, const AsDesignRow *row) {
  const AsResponseInput input = compute_input(state, row, state->weights);
  AsLatents derivatives;
  const AsLikelihood likelihood = compute_row_likelihood(
      state, row,
      as_differentiate_corrosion_output(&input, row->output, AS_LATENT_COUNT, &derivatives));
  const double scale = sqrt(row->weight * likelihood.curvature);
  AsSparseMatrix *jacobian = &state->jacobian;
  size_t end = jacobian->row_starts[jacobian->row_count];
  for (const AsDesignEntry *entry = row->entries; entry < row->entries + row->entry_count;
       entry++) {
    const AsParameter *parameter = state->design.parameters + entry->parameter;
    const double derivative =
        derivatives.values[parameter->latent] * entry->value * parameter->prior_stddev;
    if (derivative == 0) continue;
    state->gradient[entry->parameter] += row->weight * likelihood.score * derivative;
    jacobian->entries[end++] = (AsSparseEntry){entry->parameter, (float)(scale * derivative)};
  }
  jacobian->row_starts[++jacobian->row_count] = end;
}

static bool is_at_bound(const TrainingState *state, size_t index) {
  return state->design.parameters[index].sign * state->gradient[index] < 0 &&
         state->weights[index] == 0;
}

/* Sets `step` from the rows outside `held_out_fold`. A weight stays at its bound of zero while the
 * gradient points past it. */
static bool compute_step(TrainingState *state, size_t held_out_fold, AsError *error) {
  const AsDesign *design = &state->design;
  AsSparseMatrix *jacobian = &state->jacobian;
  for (size_t i = 0; i < design->parameter_count; i++)
    state->gradient[i] = -standardize_weight(design->parameters + i, state->weights[i]);
  jacobian->row_count = 0;
  for (size_t i = 0; i < design->training.count; i++)
    if (design->training.rows[i].publication % FOLD_COUNT != held_out_fold)
      accumulate_row(state, design->training.rows + i);
  for (size_t i = 0; i < jacobian->row_starts[jacobian->row_count]; i++)
    if (is_at_bound(state, jacobian->entries[i].column)) jacobian->entries[i].value = 0;
  for (size_t i = 0; i < design->parameter_count; i++)
    if (is_at_bound(state, i)) state->gradient[i] = 0;
  const AsConjugateGradientSettings settings = {.max_iteration_count = 200, .tolerance = 0.02};
  return as_solve_ridge_system(jacobian, state->gradient, settings, state->scratch, state->step) ||
         as_fail(error, AS_ERROR_INPUT, "training diverged; look for extreme values in the table");
}

static void set_trial_weights(TrainingState *state, double step_length) {
  for (size_t i = 0; i < state->design.parameter_count; i++) {
    const AsParameter *parameter = state->design.parameters + i;
    state->trial[i] = state->weights[i] + step_length * state->step[i] * parameter->prior_stddev;
    if (parameter->sign * state->trial[i] < 0) state->trial[i] = 0;
  }
}

/* Reweighted least squares takes short steps, so the search starts beyond 1. */
static void search_line(TrainingState *state) {
  static const double STEP_LENGTHS[] = {1.3, 0.6, 0.25, 0.1, 0.03};
  const double loss = compute_negative_log_posterior(state, state->weights);
  for (size_t i = 0; i < AS_COUNT(STEP_LENGTHS); i++) {
    set_trial_weights(state, STEP_LENGTHS[i]);
    if (!(compute_negative_log_posterior(state, state->trial) < loss)) continue;
    memcpy(state->weights, state->trial, state->design.parameter_count * sizeof *state->weights);
    return;
  }
}

/* Of the first output that the rows measure; NaN without rows. */
static double compute_mean_absolute_error(const TrainingState *state, AsDesignRows rows) {
  double sums[AS_CORROSION_OUTPUT_COUNT] = {0}, counts[AS_CORROSION_OUTPUT_COUNT] = {0};
  for (const AsDesignRow *row = rows.rows; row < rows.rows + rows.count; row++) {
    const AsResponseInput input = compute_input(state, row, state->weights);
    const double value = as_compute_corrosion_output(&input, row->output);
    sums[row->output] +=
        fmax(fmax(row->observation.lower - value, value - row->observation.upper), 0);
    counts[row->output]++;
  }
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    if (counts[output] > 0) return sums[output] / counts[output];
  }
  return NAN;
}

static bool fit_weights(TrainingState *state, AsModel *model, const AsTrainingOptions *training,
                        AsError *error) {
  const size_t epoch_count = training->epoch_count ? training->epoch_count : DEFAULT_EPOCH_COUNT;
  const double first_smoothing_c = 50, last_smoothing_c = 2, annealed_fraction = 0.6;
  const double robust_from_progress = 0.6;
  for (size_t epoch = 1; epoch <= epoch_count; epoch++) {
    const double progress = fmin((double)epoch / (annealed_fraction * (double)epoch_count), 1);
    state->smoothing_c = first_smoothing_c * pow(last_smoothing_c / first_smoothing_c, progress);
    /* The robust likelihood would take a poor start's misfits for outliers. */
    state->noise_kind = progress < robust_from_progress ? AS_GAUSSIAN_NOISE : AS_STUDENT_NOISE;
    if (!compute_step(state, NO_FOLD, error)) return false;
    search_line(state);
    if (!as_model_record_epoch(model, training, epoch, epoch_count,
                               compute_mean_absolute_error(state, state->design.training),
                               compute_mean_absolute_error(state, state->design.validation), error))
      return false;
  }
  return true;
}

/* The least multiplier whose interval reaches the observation, by bisection. */
static double find_covering_multiplier(const AsDesignRow *row, const AsResponseInput *input) {
  AsCorrosionAlloy alloy = row->alloy;
  alloy.latents = input->latents;
  as_update_resistance(&alloy);
  double low = 0, high = 8;
  for (int iteration = 0; iteration < 12; iteration++) {
    const double middle = (low + high) / 2;
    if (as_compute_interval_end(&alloy, input, row->output, -middle, -middle) <=
            row->observation.upper &&
        as_compute_interval_end(&alloy, input, row->output, middle, middle) >=
            row->observation.lower)
      high = middle;
    else
      low = middle;
  }
  return high;
}

/* One Gauss-Newton step without a fold's publications approximates a refit without them. */
static bool find_held_out_multipliers(TrainingState *state, double *multipliers, AsError *error) {
  const AsDesignRows rows = state->design.training;
  for (size_t fold = 0; fold < FOLD_COUNT; fold++) {
    if (!compute_step(state, fold, error)) return false;
    set_trial_weights(state, 1);
    for (size_t i = 0; i < rows.count; i++) {
      if (rows.rows[i].publication % FOLD_COUNT != fold) continue;
      AsResponseInput input = compute_input(state, rows.rows + i, state->trial);
      input.smoothing_c = 0;
      multipliers[i] = find_covering_multiplier(rows.rows + i, &input);
    }
  }
  return true;
}

/* A quantile of each output and group, shrunk towards the nominal one where rows are few. It is
 * above 90 %, because one step from the full fit understates the errors of a true refit. */
static void set_interval_multipliers(AsDesignRows rows, const double *multipliers, double *scratch,
                                     float *out) {
  const double prior_row_count = 20, quantile = 0.92;
  for (size_t index = 0; index < (size_t)AS_CORROSION_OUTPUT_COUNT * AS_INTERVAL_GROUP_COUNT;
       index++) {
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
      if ((size_t)rows.rows[i].output * AS_INTERVAL_GROUP_COUNT +
              as_get_interval_group(&rows.rows[i].alloy) ==
          index)
        scratch[count++] = multipliers[i];
    const double total = count ? (double)count * as_compute_quantile(scratch, count, quantile) : 0;
    out[index] = (float)((total + prior_row_count * AS_Z_90) / ((double)count + prior_row_count));
  }
}

static bool run_training(AsArena *arena, AsModel *model, AsDataset data,
                         const AsTrainingOptions *training, AsError *error) {
  AsCorrosionModel corrosion = {0};
  TrainingState state = {0};
  const AsDesign *design = &state.design;
  if (!as_build_design(&state.design, arena, model, &corrosion, data, training->validation, error))
    return false;
  const size_t count = design->parameter_count;
  state.weights = AS_NEW(arena, double, count);
  state.step = AS_NEW(arena, double, count);
  state.trial = AS_NEW(arena, double, count);
  state.gradient = AS_NEW(arena, double, count);
  state.scratch = AS_NEW(arena, double, (AS_RIDGE_SCRATCH_FACTOR * count));
  size_t entry_count = 0;
  for (size_t i = 0; i < design->training.count; i++)
    entry_count += design->training.rows[i].entry_count;
  state.jacobian = (AsSparseMatrix){.column_count = count,
                                    .row_starts = AS_NEW(arena, size_t, design->training.count + 1),
                                    .entries = AS_NEW(arena, AsSparseEntry, entry_count)};
  double *multipliers = AS_NEW(arena, double, design->training.count);
  double *scratch = AS_NEW(arena, double, design->training.count);
  if (arena->failed) return as_fail_memory(error);

  for (size_t i = 0; i < count; i++) state.weights[i] = design->parameters[i].prior_mean;
  if (!fit_weights(&state, model, training, error) ||
      !find_held_out_multipliers(&state, multipliers, error))
    return false;
  for (size_t i = 0; i < count; i++)
    if (design->parameters[i].stored) *design->parameters[i].stored = (float)state.weights[i];
  set_interval_multipliers(design->training, multipliers, scratch,
                           (float *)corrosion.interval_multipliers);
  as_fit_output_ranges(data, (float *)corrosion.output_ranges);
  return true;
}

bool as_train_corrosion(AsModel *model, AsDataset data, const AsTrainingOptions *training,
                        AsError *error) {
  if (training->settings && training->settings->child)
    return as_fail(error, AS_ERROR_INPUT,
                   "settings has \"%.40s\", but the pitting model takes no settings",
                   training->settings->child->string);
  AsArena arena = {0};
  const bool is_trained = run_training(&arena, model, data, training, error);
  as_arena_free(&arena);
  return is_trained;
}

/* A Gaussian process over the latent variables, with a part that a laboratory's tests share and a
 * part that similar alloys share. Measurements of any output, exact or censored, enter through the
 * linearised response (Laplace's approximation). The calibrated outputs come from the same
 * equations as the others, so they agree with each other and stay monotonic in the water. */
#include "models/corrosion/calibration.h"

#include "math/linalg.h"
#include "math/scalar.h"
#include "ml/censored.h"
#include "ml/gaussian_process.h"
#include "models/corrosion/uncertainty.h"

enum {
  ITERATION_COUNT = 16,
  MAX_OBSERVATIONS = AS_MAX_CALIBRATION_ROWS * AS_CORROSION_OUTPUT_COUNT
};

/* An uncalibrated alloy, as the kernel sees it. */
typedef struct {
  double coordinates[AS_COORDINATE_COUNT];
  double resistance_c;
  AsLatents stddevs;
  double laboratory_scale; /* laboratories agree far better on commercial aluminium alloys */
} KernelInput;

typedef struct {
  KernelInput kernel_input;
  AsResponseInput input; /* uncalibrated */
  AsOutput output;
  AsObservation observation;
  double noise_scale;
  AsLatents derivatives;  /* of the output, at the posterior mode */
  AsLatents coefficients; /* the mode is the sum over measurements of kernel x coefficient */
} Measurement;

typedef struct {
  Measurement *measurements;
  size_t count;
  double *correlations; /* [count, count], of the alloys */
  AsGaussianProcess gp;
  double scatter_factor; /* this laboratory's scatter over the usual one */
} Posterior;

static KernelInput make_kernel_input(const AsCorrosionAlloy *alloy, const AsSample *sample) {
  const AsComposition *composition = &sample->composition;
  KernelInput input = {.resistance_c = alloy->resistance_c,
                       .laboratory_scale =
                           alloy->is_aluminium ? 0.25 + 0.75 * alloy->atypicality : 1,
                       .stddevs = as_compute_alloy_stddevs(alloy)};
  as_compute_coordinates(AS_COARSE_BLOCK, composition->weight_pct, alloy->is_aluminium,
                         input.coordinates);
  return input;
}

static double compute_squared_distance(const KernelInput *a, const KernelInput *b) {
  const double scale_c = 20, difference = (a->resistance_c - b->resistance_c) / scale_c;
  double sum = difference * difference;
  for (size_t i = 0; i < AS_COORDINATE_COUNT; i++)
    sum += (a->coordinates[i] - b->coordinates[i]) * (a->coordinates[i] - b->coordinates[i]);
  return sum;
}

/* Matern 1/2: even near neighbours, such as two heats of a grade, differ appreciably. */
static double compute_correlation(const KernelInput *a, const KernelInput *b) {
  return exp(-sqrt(compute_squared_distance(a, b)));
}

/* `laboratory_weight` is 1 for tests, and 0 for true values. */
static double compute_covariance(const KernelInput *a, const KernelInput *b, double correlation,
                                 AsLatent latent, double laboratory_weight) {
  const double laboratory_stddev = AS_LABORATORY_STDDEVS.values[latent];
  return laboratory_weight * a->laboratory_scale * b->laboratory_scale * laboratory_stddev *
             laboratory_stddev +
         correlation * a->stddevs.values[latent] * b->stddevs.values[latent];
}

/* An output of an alloy, linearised in the latent variables. */
typedef struct {
  const KernelInput *kernel_input;
  const AsLatents *derivatives;
} LinearOutput;

static double compute_output_covariance(LinearOutput a, LinearOutput b, double correlation) {
  double sum = 0;
  for (AsLatent latent = 0; latent < AS_CALIBRATED_LATENT_COUNT; latent++)
    sum += a.derivatives->values[latent] * b.derivatives->values[latent] *
           compute_covariance(a.kernel_input, b.kernel_input, correlation, latent, 1);
  return sum;
}

static LinearOutput get_linear_output(const Measurement *measurement) {
  return (LinearOutput){&measurement->kernel_input, &measurement->derivatives};
}

/* `correlations` are those of `input` with the measurements. */
static AsLatents compute_shift(const Posterior *posterior, const KernelInput *input,
                               const double *correlations) {
  AsLatents shift = {0};
  for (size_t i = 0; i < posterior->count; i++) {
    const Measurement *measurement = posterior->measurements + i;
    for (AsLatent latent = 0; latent < AS_CALIBRATED_LATENT_COUNT; latent++)
      shift.values[latent] +=
          measurement->coefficients.values[latent] *
          compute_covariance(input, &measurement->kernel_input, correlations[i], latent, 1);
  }
  return shift;
}

static void add_latents(AsLatents *latents, const AsLatents *shift) {
  as_add_scaled(latents->values, 1, shift->values, AS_CALIBRATED_LATENT_COUNT);
}

/* Replaces the likelihood by the Gaussian with the same slope and curvature at the current mode. */
static void linearize_measurement(Posterior *posterior, size_t index, double smoothing_c,
                                  double *target, double *noise_variance) {
  Measurement *measurement = posterior->measurements + index;
  const AsLatents shift = compute_shift(posterior, &measurement->kernel_input,
                                        posterior->correlations + index * posterior->count);
  AsResponseInput input = measurement->input;
  input.smoothing_c = smoothing_c;
  add_latents(&input.latents, &shift);
  const double value = as_differentiate_corrosion_output(
      &input, measurement->output, AS_CALIBRATED_LATENT_COUNT, &measurement->derivatives);
  const AsLikelihood likelihood = as_compute_likelihood(
      measurement->observation, value, measurement->noise_scale, AS_GAUSSIAN_NOISE);
  const double min_curvature = 1e-12;
  *noise_variance = 1 / fmax(likelihood.curvature, min_curvature);
  *target =
      as_compute_dot(measurement->derivatives.values, shift.values, AS_CALIBRATED_LATENT_COUNT) +
      likelihood.score * *noise_variance;
}

/* Damped Gauss-Newton steps, while the blur of the CPT shrinks to nothing. */
static bool find_posterior_mode(Posterior *posterior, AsArena *arena, AsError *error) {
  const size_t count = posterior->count;
  double *covariance = AS_NEW(arena, double, (count * count));
  double *targets = AS_NEW(arena, double, count), *noise_variances = AS_NEW(arena, double, count);
  if (arena->failed) return as_fail_memory(error);
  for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const double smoothing_c = 40 * pow(0.7, iteration), damping = 0.5;
    for (size_t i = 0; i < count; i++) {
      linearize_measurement(posterior, i, smoothing_c, targets + i, noise_variances + i);
      for (size_t j = 0; j <= i; j++)
        covariance[i * count + j] = compute_output_covariance(
            get_linear_output(posterior->measurements + i),
            get_linear_output(posterior->measurements + j), posterior->correlations[i * count + j]);
    }
    if (!as_gaussian_process_fit(&posterior->gp, arena, covariance, noise_variances, targets, count,
                                 error))
      return false;
    for (size_t i = 0; i < count; i++) {
      Measurement *measurement = posterior->measurements + i;
      for (AsLatent latent = 0; latent < AS_CALIBRATED_LATENT_COUNT; latent++) {
        double *coefficient = measurement->coefficients.values + latent;
        *coefficient +=
            damping *
            (measurement->derivatives.values[latent] * posterior->gp.weights[i] - *coefficient);
      }
    }
  }
  /* A Student-t process: the scatter follows the measurements, as far as they are informative. */
  const double prior_row_count = 5;
  double informative_count = 0;
  for (size_t i = 0; i < count; i++)
    informative_count += pow(posterior->measurements[i].noise_scale, 2) / noise_variances[i];
  posterior->scatter_factor = sqrt((prior_row_count + posterior->gp.mahalanobis_squared) /
                                   (prior_row_count + informative_count));
  return true;
}

/* Appends the record's measurements of outputs that are in the domain. */
static bool add_measurements(Posterior *posterior, const AsModel *model, const AsRecord *record,
                             AsError *error) {
  AsPrediction prediction;
  AsCorrosionAlloy alloy;
  if (!as_model_predict(model, &record->sample, 1, AS_VALUE_AND_DOMAIN, &prediction, error) ||
      !as_corrosion_encode_alloy(model, NULL, &record->sample, &alloy, error))
    return false;
  const AsResponseInput input = as_make_response_input(&alloy, &record->sample);
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    const AsObservation observation =
        as_censor_at_ceiling(record->observations[output], output, input.ceiling_mv_sce);
    if (!as_is_observed(observation) || prediction.outputs[output].domain_status == AS_OUTSIDE)
      continue;
    posterior->measurements[posterior->count++] =
        (Measurement){.kernel_input = make_kernel_input(&alloy, &record->sample),
                      .input = input,
                      .output = output,
                      .observation = observation,
                      .noise_scale = as_get_noise_scale(&alloy, output)};
  }
  return true;
}

static bool fit_calibration(AsCalibration *calibration, AsArena *arena, AsDataset data,
                            AsError *error) {
  Posterior *posterior = calibration->state = AS_NEW(arena, Posterior, 1);
  Measurement *measurements = AS_NEW(arena, Measurement, (data.count * AS_CORROSION_OUTPUT_COUNT));
  if (arena->failed) return as_fail_memory(error);
  posterior->measurements = measurements;
  for (size_t row = 0; row < data.count; row++) {
    const size_t previous_count = posterior->count;
    if (!add_measurements(posterior, calibration->model, data.records[row], error)) return false;
    calibration->row_count += posterior->count > previous_count;
  }
  const size_t count = posterior->count;
  if (count == 0) return true;
  posterior->correlations = AS_NEW(arena, double, (count * count));
  if (!posterior->correlations) return as_fail_memory(error);
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < count; j++)
      posterior->correlations[i * count + j] =
          compute_correlation(&measurements[i].kernel_input, &measurements[j].kernel_input);
  return find_posterior_mode(posterior, arena, error);
}

static void compute_correlations(const Posterior *posterior, const KernelInput *input,
                                 double *correlations) {
  for (size_t i = 0; i < posterior->count; i++)
    correlations[i] = compute_correlation(input, &posterior->measurements[i].kernel_input);
}

/* The posterior over the prior standard deviation of one test. A potential's is that of its branch
 * above the CPT, since the interval accounts for the CPT separately. */
static double compute_interval_factor(const Posterior *posterior, const KernelInput *kernel_input,
                                      const double *correlations, AsResponseInput input,
                                      AsOutput output, double noise_scale) {
  const double far_above_cpt_c = 1e4, far_above_branch_mv = 5000;
  input.temperature_c = far_above_cpt_c;
  input.ceiling_mv_sce = far_above_branch_mv;
  AsLatents derivatives;
  as_differentiate_corrosion_output(&input, output, AS_CALIBRATED_LATENT_COUNT, &derivatives);
  const LinearOutput query = {kernel_input, &derivatives};
  double covariances[MAX_OBSERVATIONS];
  for (size_t i = 0; i < posterior->count; i++)
    covariances[i] = compute_output_covariance(
        query, get_linear_output(posterior->measurements + i), correlations[i]);
  const double prior = compute_output_covariance(query, query, 1);
  if (!(prior > 0)) return 1; /* the output is at its limit, as the CPT is in pure water */
  const double noise = 2 * noise_scale * noise_scale; /* the variance of Student's t at 4 degrees */
  const double variance = as_gaussian_process_predict_variance(&posterior->gp, prior, covariances);
  /* Measurements that say nothing about this output do not rescale it either. */
  const double relevance = 1 - variance / prior;
  return sqrt((variance + noise) / (prior + noise)) * pow(posterior->scatter_factor, relevance);
}

void as_apply_calibration(const AsCalibration *calibration, const AsSample *sample,
                          AsCorrosionAlloy *alloy,
                          double interval_factors[AS_CORROSION_OUTPUT_COUNT]) {
  const Posterior *posterior = calibration->state;
  if (posterior->count == 0) return;
  const KernelInput kernel_input = make_kernel_input(alloy, sample);
  double correlations[MAX_OBSERVATIONS];
  compute_correlations(posterior, &kernel_input, correlations);
  const AsLatents shift = compute_shift(posterior, &kernel_input, correlations);
  add_latents(&alloy->latents, &shift);
  as_update_resistance(alloy);
  if (!interval_factors) return;
  const AsResponseInput input = as_make_response_input(alloy, sample);
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    interval_factors[output] = compute_interval_factor(
        posterior, &kernel_input, correlations, input, output, as_get_noise_scale(alloy, output));
  }
}

static bool predict_calibrated(const AsCalibration *calibration, const AsSample *samples,
                               size_t count, AsDetail detail, AsPrediction *out, AsError *error) {
  (void)error;
  return as_predict_corrosion(calibration->model, calibration, samples, count, detail, out);
}

/* One side of a difference. */
typedef struct {
  bool is_in_domain;
  KernelInput kernel_input;
  AsResponseInput input; /* calibrated */
} Operand;

static bool make_operand(const AsCalibration *calibration, AsOutput output, const AsSample *sample,
                         Operand *out, AsError *error) {
  AsPrediction prediction;
  AsCorrosionAlloy alloy;
  if (!as_calibration_predict(calibration, sample, 1, AS_VALUE_AND_DOMAIN, &prediction, error) ||
      !as_corrosion_encode_alloy(calibration->model, NULL, sample, &alloy, error))
    return false;
  out->is_in_domain = prediction.outputs[output].domain_status != AS_OUTSIDE;
  out->kernel_input = make_kernel_input(&alloy, sample);
  as_apply_calibration(calibration, sample, &alloy, NULL);
  out->input = as_make_response_input(&alloy, sample);
  return true;
}

/* Of the difference between two alloys' true values of a latent variable. The laboratory's own
 * offsets and the scatter of its tests are left out. */
static double compute_difference_stddev(const Posterior *posterior, const KernelInput *a,
                                        const KernelInput *b, AsLatent latent,
                                        double model_variance) {
  const double prior = compute_covariance(a, a, 1, latent, 0) +
                       compute_covariance(b, b, 1, latent, 0) -
                       2 * compute_covariance(a, b, compute_correlation(a, b), latent, 0);
  if (!(prior > 0)) return sqrt(model_variance);
  double covariances[MAX_OBSERVATIONS];
  for (size_t i = 0; i < posterior->count; i++) {
    const KernelInput *measured = &posterior->measurements[i].kernel_input;
    covariances[i] = posterior->measurements[i].derivatives.values[latent] *
                     (compute_covariance(a, measured, compute_correlation(a, measured), latent, 0) -
                      compute_covariance(b, measured, compute_correlation(b, measured), latent, 0));
  }
  const double variance =
      posterior->count ? as_gaussian_process_predict_variance(&posterior->gp, prior, covariances)
                       : prior;
  return sqrt(variance / prior * (prior + model_variance));
}

/* The output of the first minus that of the second, with `shift` divided between them. */
static double compute_shifted_difference(const Operand *operands, AsOutput output,
                                         const AsLatents *shift, double factor) {
  AsResponseInput first = operands[0].input, second = operands[1].input;
  as_add_scaled(first.latents.values, factor / 2, shift->values, AS_CALIBRATED_LATENT_COUNT);
  as_add_scaled(second.latents.values, -factor / 2, shift->values, AS_CALIBRATED_LATENT_COUNT);
  return as_compute_corrosion_output(&first, output) - as_compute_corrosion_output(&second, output);
}

/* The ends of the interval go through the response itself, which is far from linear near a CPT. */
static bool compute_difference(const AsCalibration *calibration, AsOutput output,
                               const AsSample *first, const AsSample *second, AsDifference *out,
                               AsError *error) {
  Operand operands[2];
  if (!make_operand(calibration, output, first, operands, error) ||
      !make_operand(calibration, output, second, operands + 1, error))
    return false;
  *out = (AsDifference){.value = NAN, .low = NAN, .high = NAN};
  if (!operands[0].is_in_domain || !operands[1].is_in_domain) return true;
  const AsLatents model_variances =
      as_compute_difference_variances(&first->composition, &second->composition);
  AsLatents stddevs = {0};
  for (AsLatent latent = 0; latent < AS_CALIBRATED_LATENT_COUNT; latent++)
    stddevs.values[latent] = compute_difference_stddev(
        calibration->state, &operands[0].kernel_input, &operands[1].kernel_input, latent,
        model_variances.values[latent]);
  /* A potential has two independent errors of like size, and both move at once. */
  const double z = as_is_corrosion_potential(output) ? AS_Z_90 / sqrt(2) : AS_Z_90;
  out->value = compute_shifted_difference(operands, output, &stddevs, 0);
  out->low = compute_shifted_difference(operands, output, &stddevs, -z);
  out->high = compute_shifted_difference(operands, output, &stddevs, z);
  return true;
}

const AsCalibrationKind AS_CORROSION_CALIBRATION = {fit_calibration, predict_calibrated,
                                                    compute_difference};

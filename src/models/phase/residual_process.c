#include "models/phase/residual_process.h"

#include "ml/gaussian_process.h"

#include <math.h>
#include <stdlib.h>

/* The cost is cubic, so a larger table is subsampled at even intervals. */
enum { MAX_POINT_COUNT = 5000, QUERY_BATCH_SIZE = 12 };

/* The correlation is exp(-distance / LENGTH_SCALE). The distance is the fraction of atoms that must
 * be replaced to turn one alloy into the other, plus terms for the thermal states. */
static const float LENGTH_SCALE = 0.125f, AGING_DISTANCE = 0.05f, SOLUTION_DISTANCE = 0.015f;
static const double NOISE_VARIANCE = 0.2; /* of one record; the signal variance is 1 */

static void compute_correlations(const AsResidualProcess *process, const AsPhaseExample *query,
                                 float *restrict out) {
  const size_t stride = process->stride;
  const float aging = query->aging, solution = query->solution;
  for (size_t i = 0; i < stride; i++)
    out[i] = (1 + AGING_DISTANCE * fabsf(process->aging[i] - aging) +
              SOLUTION_DISTANCE * fabsf(process->solution[i] - solution)) *
             (-1 / LENGTH_SCALE);
  for (size_t element = 0; element < AS_ELEMENT_COUNT; element++) {
    const float amount = query->atomic[element], *amounts = process->atomic + element * stride;
    if (amount == 0) continue;
    for (size_t i = 0; i < stride; i++)
      out[i] += (amounts[i] < amount ? amounts[i] : amount) * (1 / LENGTH_SCALE);
  }
  as_get_kernels()->activate(AS_EXP, out, NULL, stride);
}

static bool fit_weights(AsResidualProcess *process, AsArena *scratch, double *covariance,
                        AsSpecimens specimens, const AsPhaseExample *examples,
                        const float *residuals, size_t count, AsError *error) {
  size_t *rows = AS_NEW(scratch, size_t, count);
  double *noise_variances = AS_NEW(scratch, double, count),
         *targets = AS_NEW(scratch, double, count);
  if (scratch->failed || !covariance) return as_fail_memory(error);
  for (size_t i = 0; i < count; i++) {
    rows[i] = (size_t)((uint64_t)i * specimens.count / count);
    process->aging[i] = examples[rows[i]].aging;
    process->solution[i] = examples[rows[i]].solution;
    for (size_t element = 0; element < AS_ELEMENT_COUNT; element++)
      process->atomic[element * process->stride + i] = examples[rows[i]].atomic[element];
  }
  for (size_t i = 0; i < count; i++) {
    compute_correlations(process, examples + rows[i], process->correlations);
    for (size_t j = 0; j <= i; j++) covariance[i * count + j] = process->correlations[j];
    noise_variances[i] = NOISE_VARIANCE / sqrt((double)specimens.items[rows[i]].record_count);
  }
  AsGaussianProcess gp;
  if (!as_gaussian_process_fit(&gp, scratch, covariance, noise_variances, targets, count, error))
    return false;
  for (size_t label = 0; label < AS_PHASE_LABEL_COUNT; label++) {
    for (size_t i = 0; i < count; i++)
      targets[i] = residuals[rows[i] * AS_PHASE_LABEL_COUNT + label];
    as_gaussian_process_set_targets(&gp, targets);
    for (size_t i = 0; i < count; i++)
      process->weights[i * AS_LANES + label] = (float)gp.weights[i];
  }
  return true;
}

bool as_residual_process_fit(AsResidualProcess *process, AsArena *arena, AsSpecimens specimens,
                             const AsPhaseExample *examples, const float *residuals,
                             AsError *error) {
  const size_t count = specimens.count < MAX_POINT_COUNT ? specimens.count : MAX_POINT_COUNT;
  const size_t stride = as_pad_to_lanes(count);
  *process = (AsResidualProcess){stride,
                                 AS_NEW(arena, float, (AS_ELEMENT_COUNT * stride)),
                                 AS_NEW(arena, float, stride),
                                 AS_NEW(arena, float, stride),
                                 AS_NEW(arena, float, (stride * AS_LANES)),
                                 AS_NEW(arena, float, (QUERY_BATCH_SIZE * stride))};
  if (arena->failed) return as_fail_memory(error);
  AsArena scratch = {0};
  /* An arena would zero all 200 MB, but only the pages of the lower triangle need to be resident.
   */
  double *covariance = malloc(count * count * sizeof *covariance);
  const bool succeeded =
      fit_weights(process, &scratch, covariance, specimens, examples, residuals, count, error);
  free(covariance);
  as_arena_free(&scratch);
  return succeeded;
}

void as_residual_process_accumulate_predictions(AsResidualProcess *process,
                                                const AsPhaseExample *queries, size_t count,
                                                float *sums) {
  for (size_t first = 0; first < count; first += QUERY_BATCH_SIZE) {
    const size_t row_count = count - first < QUERY_BATCH_SIZE ? count - first : QUERY_BATCH_SIZE;
    float means[QUERY_BATCH_SIZE][AS_LANES];
    for (size_t i = 0; i < row_count; i++)
      compute_correlations(process, queries + first + i,
                           process->correlations + i * process->stride);
    as_get_kernels()->multiply(&(AsProduct){.m = row_count,
                                            .n = AS_LANES,
                                            .k = process->stride,
                                            .a = process->correlations,
                                            .a_row_stride = process->stride,
                                            .a_column_stride = 1,
                                            .b = process->weights,
                                            .b_row_stride = AS_LANES,
                                            .c = (float *)means,
                                            .c_row_stride = AS_LANES});
    for (size_t i = 0; i < row_count; i++)
      for (size_t label = 0; label < AS_PHASE_LABEL_COUNT; label++) *sums++ += means[i][label];
  }
}

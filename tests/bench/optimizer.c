/* The optimiser against random search, from 20 starting alloys and constraints, on the shipped
 * default models.
 *
 *   ninja -C build optimizer && build/bench/optimizer [RANDOM_ALLOYS [MODEL_DIRECTORY]]
 *
 * Random search's time counts only model evaluation of feasible alloys, not sampling or rejection.
 * The optimiser's time is that of the whole search for five candidates.
 * Times are processor time. The exit status is 1 when any case fails. */
#include "../c/constraint_checker.h"

#include "chem/parse.h"
#include "models/registry.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Rounding candidates to 0.01 wt% may lose this much against unrounded random alloys. */
static const double TOLERANCE_MV = 1, TOLERANCE_C = 0.1, TOLERANCE_USD_KG = 0.005;

typedef struct {
  int element;
  double min_pct, max_pct;
} Bound;

/* Zero means unconstrained. The lists are space-separated element symbols. */
typedef struct {
  const char *alloy, *description;
  double temperature_c;
  Bound bounds[2];
  const char *locked, *excluded, *admitted, *base, *heat_treatment;
  size_t max_elements;
  double max_cost, max_density, max_intermetallic, target, nickel_price;
  bool uses_lower_bound;
} BenchmarkCase;

/* clang-format off */
static const BenchmarkCase CASES[] = {
    {"316L", "the defaults", .temperature_c = 25},
    {"316L", "Mo 0-4", 60, .bounds = {{AS_MO, 0, 4}}},
    {"304L", "Mo, W, Cu; 4 USD/kg", 50, .admitted = "Mo W Cu", .max_cost = 4},
    {"2205", "Ni and Mn locked", 70, .locked = "Ni Mn"},
    {"2507", "cheapest for 600 mV", 60, .target = 600},
    {"430", "Mo, Nb, Ti; no Ni", 25, .admitted = "Mo Nb Ti", .excluded = "Ni"},
    {"904L", "5 elements", 80, .admitted = "N W", .max_elements = 5},
    {"254 SMO", "lower bound", 80, .uses_lower_bound = true},
    {"317L", "7.8 g/cm3, annealed", 40, .max_density = 7.8, .heat_treatment = "solution annealed"},
    {"201", "cheapest for 400 mV; Ni at 40 USD/kg", 25, .admitted = "Mo", .target = 400, .nickel_price = 40},
    {"Fe-18Cr", "8 more, 4 elements", 40, .admitted = "Ni Mo W N Si Cu Nb V", .max_elements = 4},
    {"Alloy 625", "18 USD/kg", 90, .max_cost = 18},
    {"Ni-16Cr-16Mo", "Cr 15-24, 8.8 g/cm3", 90, .bounds = {{AS_CR, 15, 24}}, .max_density = 8.8},
    {"AA2024", "the defaults", .temperature_c = 25},
    {"Al-4Cu", "Mg, Mn, Cr; 2.8 g/cm3", 25, .admitted = "Mg Mn Cr", .max_density = 2.8},
    {"CoCrFeMnNi", "the defaults", .temperature_c = 25},
    {"CoCrFeNi", "Mo, Cu, Mn; P(IM) 0.3", 25, .admitted = "Mo Cu Mn", .max_intermetallic = 0.3},
    {"AlCoCrFeNi", "Al 1-8, Co 5-20, 12 USD/kg", 40, .bounds = {{AS_AL, 1, 8}, {AS_CO, 5, 20}}, .max_cost = 12},
    {"CoCrCuFeNi", "base Fe, Mo; 5 elements", 25, .base = "Fe", .admitted = "Mo", .max_elements = 5},
    {"Al0.3CoCrFeNi", "cheapest for 500 mV; P(IM) 0.5", 25, .admitted = "Mo", .target = 500, .max_intermetallic = 0.5}};
/* clang-format on */

static _Noreturn void exit_with_error(const char *subject, const char *message) {
  fprintf(stderr, "%s: %s\n", subject, message);
  exit(EXIT_FAILURE);
}

static AsModel *load_model(const char *directory, const char *kind) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s.alloymodel", directory, kind);
  FILE *file = fopen(path, "rb");
  unsigned char *bytes = malloc(AS_MAX_MODEL_BYTES);
  if (!file || !bytes) exit_with_error(path, "cannot be read");
  AsError error;
  AsModel *model = as_model_load(bytes, fread(bytes, 1, AS_MAX_MODEL_BYTES, file), &error);
  if (!model) exit_with_error(path, error.message);
  fclose(file);
  free(bytes);
  return model;
}

static void parse_element_list(const char *list, bool *is_listed) {
  for (; list && *list; list += strspn(list, " ")) {
    size_t length = strcspn(list, " ");
    is_listed[as_find_element_by_symbol(list, length)] = true;
    list += length;
  }
}

static double replace_zero_with_nan(double value) {
  return value > 0 ? value : NAN;
}

static AsOptimizeTask make_task(const BenchmarkCase *spec) {
  AsOptimizeTask task = as_make_default_task();
  AsConstraints *constraints = &task.constraints;
  for (const Bound *bound = spec->bounds; bound < spec->bounds + 2 && bound->max_pct > 0; bound++) {
    constraints->min_pct[bound->element] = bound->min_pct;
    constraints->max_pct[bound->element] = bound->max_pct;
  }
  parse_element_list(spec->locked, constraints->locked);
  parse_element_list(spec->excluded, constraints->excluded);
  parse_element_list(spec->admitted, constraints->admitted);
  if (spec->base) constraints->base = as_find_element_by_symbol(spec->base, strlen(spec->base));
  if (spec->max_elements) constraints->max_elements = spec->max_elements;
  if (spec->nickel_price > 0) constraints->usd_kg[AS_NI] = spec->nickel_price;
  constraints->max_cost_usd_kg = replace_zero_with_nan(spec->max_cost);
  constraints->max_density_g_cm3 = replace_zero_with_nan(spec->max_density);
  set_max_intermetallic(&task, replace_zero_with_nan(spec->max_intermetallic));
  task.target = replace_zero_with_nan(spec->target);
  task.minimizes_cost = spec->target > 0;
  task.performance.uses_interval = spec->uses_lower_bound;
  return task;
}

static double get_cpu_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

typedef struct {
  double best_objective, seconds;
} SearchResult;

static SearchResult search_randomly(const AsPredictor *predictor, const AsOptimizeTask *task,
                                    const AsSample *start, const AsRegion *region,
                                    size_t sample_count) {
  static AsSample samples[MAX_OBJECTIVE_BATCH];
  AsRandom random = as_random_init(1, 0);
  SearchResult result = {INFINITY, 0};
  size_t feasible_count = 0, evaluated_count = 0;
  for (; feasible_count < sample_count; evaluated_count += MAX_OBJECTIVE_BATCH) {
    if (evaluated_count > 100 * (feasible_count + MAX_OBJECTIVE_BATCH))
      exit_with_error("random search", "too few alloys satisfy the constraints");
    for (size_t i = 0; i < MAX_OBJECTIVE_BATCH; i++) {
      AsComposition alloy;
      if (!sample_feasible_alloy(&random, &start->composition, &task->constraints, region, &alloy))
        exit_with_error("random search", "no alloy satisfies the constraints");
      as_sample_replace_composition(samples + i, start, &alloy);
    }
    double objectives[MAX_OBJECTIVE_BATCH], start_seconds = get_cpu_seconds();
    AsError error;
    if (!evaluate_objective(predictor, task, samples, MAX_OBJECTIVE_BATCH, objectives, &error))
      exit_with_error("random search", error.message);
    result.seconds += get_cpu_seconds() - start_seconds;
    for (size_t i = 0; i < MAX_OBJECTIVE_BATCH; i++) {
      feasible_count += isfinite(objectives[i]);
      result.best_objective = fmin(result.best_objective, objectives[i]);
    }
  }
  result.seconds *= (double)sample_count / (double)evaluated_count;
  return result;
}

static bool run_case(const AsPredictor *predictor, const BenchmarkCase *spec, size_t random_count) {
  AsOptimizeTask task = make_task(spec);
  AsParsedAlloy parsed;
  AsError error;
  if (!as_parse_alloy(spec->alloy, strlen(spec->alloy), NULL, &parsed, &error))
    exit_with_error(spec->alloy, error.message);
  AsSample start, sample;
  as_sample_init(&start, &parsed.composition);
  start.temperature_c = spec->temperature_c;
  if (spec->heat_treatment) start.text[AS_TEXT_HEAT_TREATMENT] = spec->heat_treatment;

  AsArena arena = {0};
  const double start_seconds = get_cpu_seconds();
  const AsOptimization *result =
      as_optimize(&arena, predictor, &start, &task, (AsProgress){0}, &error);
  SearchResult optimizer_result = {INFINITY, get_cpu_seconds() - start_seconds};
  if (!result) exit_with_error(spec->alloy, error.message);
  task.performance = result->performance;
  const bool is_temperature = task.performance.output == AS_OUTPUT_CPT;
  const char *failure = NULL;
  for (size_t k = result->candidate_count; k-- > 0 && !failure;) {
    as_sample_replace_composition(&sample, &start, &result->candidates[k].composition);
    if (!evaluate_objective(predictor, &task, &sample, 1, &optimizer_result.best_objective, &error))
      exit_with_error(spec->alloy, error.message);
    failure = isinf(optimizer_result.best_objective)
                  ? "violates target or max_intermetallic"
                  : find_violated_constraint(&start.composition, &task.constraints, &result->region,
                                             &sample.composition);
  }
  const SearchResult random_result =
      search_randomly(predictor, &task, &start, &result->region, random_count);
  as_arena_free(&arena);

  if (!failure && optimizer_result.best_objective >
                      random_result.best_objective + (task.minimizes_cost ? TOLERANCE_USD_KG
                                                      : is_temperature    ? TOLERANCE_C
                                                                          : TOLERANCE_MV))
    failure = "random search is better";
  if (!failure && optimizer_result.seconds >= 0.1 * random_result.seconds)
    failure = "over a tenth of the time";
  const int decimal_count = task.minimizes_cost ? 3 : 1;
  const double sign = task.minimizes_cost ? 1 : -1;
  printf("| %s | %s | %.*f %s | %.*f | %.1f | %.0f | %.1f %% | %s |\n", spec->alloy,
         spec->description, decimal_count, sign * optimizer_result.best_objective,
         task.minimizes_cost ? "USD/kg"
         : is_temperature    ? "°C"
                             : "mV",
         decimal_count, sign * random_result.best_objective, 1000 * optimizer_result.seconds,
         1000 * random_result.seconds, 100 * optimizer_result.seconds / random_result.seconds,
         failure ? failure : "ok");
  fflush(stdout);
  return !failure;
}

int main(int argc, char **argv) {
  const size_t random_count = argc > 1 ? strtoul(argv[1], NULL, 10) : 100000;
  const char *directory = argc > 2 ? argv[2] : "models";
  if (random_count == 0) exit_with_error("usage", "optimizer [RANDOM_ALLOYS [MODEL_DIRECTORY]]");
  AsModel *pitting = load_model(directory, "pitting"), *phase = load_model(directory, "phase");
  const AsPredictor predictor = {.model = {pitting, phase}};
  puts("| Start | Limits | Optimiser best | Random best | Optimiser ms | Random ms | Time ratio | "
       "Status |\n"
       "|---|---|---|---|---|---|---|---|");
  size_t passed_count = 0;
  for (size_t i = 0; i < AS_COUNT(CASES); i++)
    passed_count += run_case(&predictor, CASES + i, random_count);
  printf("\n%zu of %zu cases satisfy every constraint and match or beat %zu random alloys in under "
         "a tenth of "
         "their time\n",
         passed_count, AS_COUNT(CASES), random_count);
  as_model_free(pitting);
  as_model_free(phase);
  return passed_count == AS_COUNT(CASES) ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "analytic.h"
#include "chem/grades.h"
#include "chem/empirical_rules.h"
#include "optimize/manufacturing.h"
#include "chem/prices.h"
#include "constraint_checker.h"
#include "support.h"
#include "alloys.h"

#include <math.h>
#include <string.h>

static AsArena arena;
static AsError error;

static int free_arena(void **state) {
  (void)state;
  as_arena_free(&arena);
  return 0;
}

static const AsOptimization *run_optimizer(const char *alloy, const AsOptimizeTask *task) {
  const AsSample start = parse_sample(alloy);
  return as_optimize(&arena, &ANALYTIC_PREDICTOR, &start, task, (AsProgress){0}, &error);
}

static const double *get_best_amounts(const char *alloy, const AsOptimizeTask *task) {
  const AsOptimization *result = run_optimizer(alloy, task);
  if (!result) fail_msg("%s", error.message);
  require(result);
  return result->candidates[0].composition.weight_pct;
}

static void assert_optimization_fails(const char *alloy, const AsOptimizeTask *task,
                                      const char *expected_message) {
  assert_null(run_optimizer(alloy, task));
  assert_int_equal(error.code, AS_ERROR_INPUT);
  assert_contains(error.message, expected_message);
}

static void set_bounds(AsOptimizeTask *task, int element, double min_pct, double max_pct) {
  task->constraints.min_pct[element] = min_pct;
  task->constraints.max_pct[element] = max_pct;
}

/* The only constraints are Cr 10 to 30, Ni 0 to 30 and Mo 0 to 5. */
static const char TEST_ALLOY[] = "Fe-18Cr-10Ni-2Mo";
static AsOptimizeTask make_bounded_task(void) {
  AsOptimizeTask task = as_make_default_task();
  task.constraints.unrestricted = true;
  set_bounds(&task, AS_CR, 10, 30);
  set_bounds(&task, AS_NI, 0, 30);
  set_bounds(&task, AS_MO, 0, 5);
  return task;
}

TEST(finds_boundary_and_interior_optima) {
  AsOptimizeTask task = make_bounded_task();
  const double *w = get_best_amounts(TEST_ALLOY, &task);
  assert_near(w[AS_CR], 30, 1e-9);
  assert_near(w[AS_MO], 5, 1e-9);
  assert_near(w[AS_NI], 20, 0.3);
}

/* With Cr and Mo at their upper bounds, the cost is 0.5 + 0.75 + 2.475 + 0.165 Ni. */
TEST(maximizes_under_a_cost_constraint) {
  AsOptimizeTask task = make_bounded_task();
  task.constraints.max_cost_usd_kg = 3.725 + 0.165 * 10;
  const double *w = get_best_amounts(TEST_ALLOY, &task);
  assert_near(w[AS_MO], 5, 0.01);
  assert_near(w[AS_NI], 10, 0.05);
}

/* Cr is the cheapest gain and goes to 30. Mo then buys 120 mV for 0.495, and Ni is worth as much
 * per dollar where 2 (20 - Ni) = 40, at 0. So 600 + 120 Mo - 400 - 125 = 435. */
TEST(minimizes_cost_subject_to_a_target) {
  AsOptimizeTask task = make_bounded_task();
  task.minimizes_cost = true;
  task.target = 435;
  const AsOptimization *result = run_optimizer(TEST_ALLOY, &task);
  require(result);
  assert_near(as_compute_cost_usd_kg(&result->candidates->composition, task.constraints.usd_kg),
              1.25 + 0.495 * 3, 0.006);
}

/* Each wt% of Mo adds at most 120 mV, and widens the interval by 150. */
TEST(lower_bound_objective_penalizes_interval_width) {
  AsOptimizeTask task = make_bounded_task();
  task.performance.uses_interval = true;
  const double *w = get_best_amounts(TEST_ALLOY, &task);
  assert_near(w[AS_MO], 0, 0);
  assert_near(w[AS_CR], 30, 1e-9);
}

TEST(converges_on_the_intermetallic_constraint) {
  AsOptimizeTask task = make_bounded_task();
  set_max_intermetallic(&task, 0.25);
  double max_value = 0;
  for (int step = 0; step <= 1000; step++) { /* along Cr^2 + 16 Mo^2 = 500 */
    double mo = 0.005 * step, cr = sqrt(500 - 16 * mo * mo);
    max_value = fmax(max_value, 20 * cr + 60 * mo + 2 * cr * mo);
  }
  const double *w = get_best_amounts(TEST_ALLOY, &task);
  assert_true(pow(w[AS_CR], 2) + 16 * pow(w[AS_MO], 2) <= 500);
  assert_near(20 * w[AS_CR] + 60 * w[AS_MO] + 2 * w[AS_CR] * w[AS_MO] - pow(w[AS_NI] - 20, 2),
              max_value, 1);
}

/* Beside Fe and Cr, Mo adds 600 mV, Ni 400, and the others nothing. */
TEST(selects_the_best_element_subset) {
  AsOptimizeTask task = make_bounded_task();
  task.constraints.max_elements = 3;
  const int others[] = {AS_CU, AS_W, AS_CO, AS_MN, AS_SI, AS_V, AS_TI};
  for (size_t i = 0; i < AS_COUNT(others); i++) task.constraints.admitted[others[i]] = true;
  const double *w = get_best_amounts("Fe-18Cr-10Ni", &task);
  assert_near(w[AS_CR], 30, 1e-9);
  assert_near(w[AS_MO], 5, 1e-9);
}

TEST(candidates_satisfy_manufacturing_constraints) {
  AsOptimizeTask task = as_make_default_task();
  const AsOptimization *result =
      run_optimizer("Cr 17, Ni 12, Mo 2.5, N 0.05, S 0.004, Fe bal.", &task);
  require(result);
  assert_string_equal(result->region.family_name, "austenitic stainless steel");
  assert_int_equal(result->candidate_count, 5);
  for (size_t k = 0; k < result->candidate_count; k++) {
    const double *w = result->candidates[k].composition.weight_pct;
    assert_true(w[AS_MO] <= 7.5 && w[AS_N] <= 0.5 && w[AS_NI] > 12);
    assert_true(as_compute_pren(&result->candidates[k].composition) < 58);
    assert_near(w[AS_S], 0.004, 1e-12);
    assert_near(100 * w[AS_CR], round(100 * w[AS_CR]), 1e-6);
    for (size_t other = 0; other < k; other++) {
      const double *v = result->candidates[other].composition.weight_pct;
      assert_true(fabs(w[AS_CR] - v[AS_CR]) + fabs(w[AS_NI] - v[AS_NI]) +
                      2 * fabs(w[AS_MO] - v[AS_MO]) + 16 * fabs(w[AS_N] - v[AS_N]) >
                  3.99);
    }
  }
  task.constraints.unrestricted = true;
  assert_true(get_best_amounts("Fe-17Cr-12Ni-2.5Mo", &task)[AS_MO] > 30);
}

TEST(classifies_each_stainless_grade) {
  static const char *const STRUCTURES[] = {"ustenitic", "uplex", "erritic"};
  size_t checked_count = 0;
  for (size_t i = 0; i < as_count_grades(); i++)
    for (size_t s = 0; s < AS_COUNT(STRUCTURES); s++) {
      const AsSample grade = parse_sample(as_get_grade(i)->name);
      if (!strstr(as_get_grade(i)->family, STRUCTURES[s]) || grade.alloy_class != AS_CLASS_FE)
        continue;
      const char *family = as_get_family_name(as_classify_family(&grade.composition));
      if (!strstr(family, STRUCTURES[s])) fail_msg("%s: %s", as_get_grade(i)->name, family);
      checked_count++;
    }
  assert_true(checked_count > 30);
}

TEST(objective_does_not_decrease_from_any_grade) {
  AsOptimizeTask task = as_make_default_task();
  task.candidate_count = 1;
  for (size_t i = 0; i < as_count_grades(); i++) {
    const AsOptimization *result = run_optimizer(as_get_grade(i)->name, &task);
    if (!result) fail_msg("%s: %s", as_get_grade(i)->name, error.message);
    require(result);
    assert_true(result->trajectory[result->trajectory_count - 1].performance >=
                result->trajectory[0].performance - 1);
    as_arena_free(&arena);
  }
}

TEST(user_bounds_override_manufacturing_rules) {
  AsOptimizeTask task = as_make_default_task();
  set_bounds(&task, AS_MO, 10, 12);
  const AsOptimization *result = run_optimizer("316L", &task);
  require(result);
  assert_true(result->candidates[0].composition.weight_pct[AS_MO] >= 10);
  assert_contains(result->region.notes.text[0], "override");
}

TEST(infeasible_cost_selects_another_family) {
  AsOptimizeTask task = as_make_default_task();
  task.constraints.max_cost_usd_kg = 0.95;
  const AsOptimization *result = run_optimizer("316L", &task);
  require(result);
  assert_string_equal(result->region.family_name, "ferritic stainless steel");
  assert_true(result->candidates[0].composition.weight_pct[AS_N] <= 0.03 + 1e-12);
}

TEST(errors_list_the_infeasible_constraints) {
  AsOptimizeTask task = as_make_default_task();
  set_bounds(&task, AS_MO, 4, 6);
  task.constraints.max_cost_usd_kg = 2;
  assert_optimization_fails("316L", &task, "Cost ≤ 2 USD/kg; Mo ≥ 4 wt%");
  task = make_bounded_task();
  set_bounds(&task, AS_CR, 60, 70);
  set_bounds(&task, AS_NI, 50, 70);
  assert_optimization_fails(TEST_ALLOY, &task, "Cr ≥ 60 wt%; Ni ≥ 50 wt%");
  task = as_make_default_task();
  task.constraints.max_density_g_cm3 = 5;
  assert_optimization_fails("316L", &task, "Density ≤ 5");
  task = make_bounded_task();
  task.target = 2000;
  assert_optimization_fails(TEST_ALLOY, &task, "≥ 2000 mV vs SCE: the best value found is 1075");
  task = make_bounded_task();
  set_max_intermetallic(&task, 0.01);
  assert_optimization_fails(TEST_ALLOY, &task, "≤ 0.01: the best value found is 0.05");
  task = as_make_default_task();
  task.constraints.locked[AS_MO] = task.constraints.locked[AS_NI] = true;
  task.constraints.max_elements = 3;
  assert_optimization_fails("316L", &task, "Cr; Fe; Ni; Mo");
  set_bounds(&task, AS_MO, 3, 4);
  assert_optimization_fails("316L", &task, "Mo is locked at 2.5");
  task.constraints.excluded[AS_NI] = true;
  assert_optimization_fails("316L", &task, "Ni is excluded, but also is locked");
}

TEST(applies_the_training_bounds) {
  AsTrainingBounds training_bounds = {.family = "steels",
                                      .high_pct = {[AS_FE] = 90, [AS_CR] = 25, [AS_MO] = 3}};
  const AsSample start = parse_sample("Fe-18Cr-1Mo-0.2Nb");
  AsConstraints constraints = as_make_default_constraints();
  constraints.max_pct[AS_MO] = 30;
  constraints.admitted[AS_W] = true;
  AsRegion *region = AS_NEW(&arena, AsRegion, 1);
  require(region && as_region_init(region, &arena, &start.composition, &constraints,
                                   AS_FAMILY_FERRITIC, AS_STRICT_FAMILY, &training_bounds, &error));
  const double expected_upper_bounds[] = {25, 90, 0.2, 3, 0}; /* Cr, Fe, Nb, Mo, W */
  for (size_t i = 0; i < AS_COUNT(expected_upper_bounds); i++)
    assert_near(region->box.upper[i], expected_upper_bounds[i], 1e-9);
  assert_contains(region->notes.text[0], "Mo is limited to 3");
  assert_contains(region->notes.text[1], "No steels in the training data contain W");
}

TEST(cost_front_matches_the_analytic_front) {
  AsOptimizeTask task = make_bounded_task();
  task.front_output = AS_OUTPUT_COST;
  const AsOptimization *result = run_optimizer(TEST_ALLOY, &task);
  require(result && result->front_count >= 10);
  double previous = 0;
  for (size_t k = 0; k < result->front_count; k++) {
    const double cost =
        as_compute_cost_usd_kg(&result->front[k].composition, task.constraints.usd_kg);
    assert_true(cost > previous);
    previous = cost;
    /* In order of gain per cost: Cr, Mo, Ni. */
    const double cr = fmin((cost - 0.5) / 0.025, 30);
    const double mo = fmin(fmax(cost - 1.25, 0) / 0.495, 5), ni = fmax(cost - 3.725, 0) / 0.165;
    AsSample sample;
    as_sample_init(&sample, &result->front[k].composition);
    assert_near(compute_analytic_potential(&sample),
                20 * cr + 60 * mo + 2 * cr * mo - pow(ni - 20, 2) - 125, 2);
  }
}

static bool count_steps(void *context, const AsProgressEvent *event) {
  int *remaining_count = context;
  if (strcmp(event->stage, "ascent") != 0) return true;
  assert_int_equal(event->value_count, 5);
  assert_near(event->values[1] + event->values[2] + event->values[3] + event->values[4], 100, 1e-6);
  return --*remaining_count > 0;
}

TEST(reports_progress_and_supports_cancellation) {
  const AsOptimizeTask task = make_bounded_task();
  const AsSample start = parse_sample(TEST_ALLOY);
  int remaining_count = 1000;
  const AsProgress progress = {count_steps, &remaining_count};
  const AsOptimization *result =
      as_optimize(&arena, &ANALYTIC_PREDICTOR, &start, &task, progress, &error);
  require(result);
  assert_true(result->trajectory_count > 5);
  assert_int_equal(1000 - remaining_count, result->trajectory_count);
  remaining_count = 3;
  assert_null(as_optimize(&arena, &ANALYTIC_PREDICTOR, &start, &task, progress, &error));
  assert_int_equal(error.code, AS_ERROR_CANCELLED);
}

static bool sample_event(AsRandom *random, size_t one_in) {
  return as_random_below(random, one_in) == 0;
}

static AsOptimizeTask sample_task(AsRandom *random, const AsSample *start) {
  static const int ELEMENTS[] = {AS_CR, AS_NI, AS_MO, AS_MN, AS_CU, AS_W, AS_CO};
  AsOptimizeTask task = as_make_default_task();
  AsConstraints *constraints = &task.constraints;
  for (size_t i = 0; i < AS_COUNT(ELEMENTS); i++) {
    const int element = ELEMENTS[i];
    const double amount = start->composition.weight_pct[element];
    if (sample_event(random, 5))
      set_bounds(&task, element, amount * as_random_uniform(random),
                 amount + 6 * as_random_uniform(random));
    else if (sample_event(random, 8))
      constraints->locked[element] = true;
    else if (sample_event(random, 10))
      constraints->excluded[element] = true;
    else
      constraints->admitted[element] = sample_event(random, 3);
  }
  if (sample_event(random, 3)) constraints->max_elements = 4 + as_random_below(random, 4);
  if (sample_event(random, 3))
    constraints->max_cost_usd_kg = as_compute_cost_usd_kg(&start->composition, constraints->usd_kg);
  if (sample_event(random, 4))
    constraints->max_density_g_cm3 = as_compute_density_g_cm3(&start->composition);
  if (sample_event(random, 3)) set_max_intermetallic(&task, 0.2 + 0.3 * as_random_uniform(random));
  task.performance.uses_interval = sample_event(random, 5);
  task.minimizes_cost = sample_event(random, 4);
  if (task.minimizes_cost) task.target = task.performance.uses_interval ? -100 : 300;
  task.front_output = sample_event(random, 8) ? AS_OUTPUT_COST : AS_NO_OUTPUT;
  return task;
}

static double get_objective(const AsOptimizeTask *task, const AsSample *start,
                            const AsComposition *alloy) {
  AsSample sample;
  double score;
  as_sample_replace_composition(&sample, start, alloy);
  require(evaluate_objective(&ANALYTIC_PREDICTOR, task, &sample, 1, &score, &error));
  return score;
}

TEST(satisfies_random_constraints_and_beats_random_search) {
  static const char *const STARTS[] = {"316L",      "2205",   "430",       "904L",
                                       "Alloy 625", "AA2024", "CoCrFeMnNi"};
  AsRandom random = as_random_init(7, 0);
  int solved_count = 0;
  for (size_t trial = 0; trial < 140; trial++) {
    const AsSample start = parse_sample(STARTS[trial % AS_COUNT(STARTS)]);
    const AsOptimizeTask task = sample_task(&random, &start);
    const AsOptimization *result = run_optimizer(STARTS[trial % AS_COUNT(STARTS)], &task);
    if (!result) {
      assert_true(strstr(error.message, "constraints") || strstr(error.message, "limits") ||
                  strstr(error.message, "excluded"));
      continue;
    }
    solved_count++;
    for (size_t k = 0; k < result->candidate_count + result->front_count; k++) {
      const bool is_candidate = k < result->candidate_count;
      const AsComposition *alloy = is_candidate
                                       ? &result->candidates[k].composition
                                       : &result->front[k - result->candidate_count].composition;
      const char *violated =
          find_violated_constraint(&start.composition, &task.constraints, &result->region, alloy);
      if (violated) fail_msg("trial %zu violates %s", trial, violated);
      if (is_candidate) assert_true(isfinite(get_objective(&task, &start, alloy)));
    }
    const double actual = get_objective(&task, &start, &result->candidates->composition);
    AsComposition baseline;
    for (int draw = 0;
         draw < 40 && sample_feasible_alloy(&random, &start.composition, &task.constraints,
                                            &result->region, &baseline);
         draw++)
      assert_true(actual <=
                  get_objective(&task, &start, &baseline) + (task.minimizes_cost ? 0.005 : 1));
    as_arena_free(&arena);
  }
  assert_true(solved_count >= 80);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_boundary_and_interior_optima),
      cmocka_unit_test(maximizes_under_a_cost_constraint),
      cmocka_unit_test(minimizes_cost_subject_to_a_target),
      cmocka_unit_test(lower_bound_objective_penalizes_interval_width),
      cmocka_unit_test(converges_on_the_intermetallic_constraint),
      cmocka_unit_test(selects_the_best_element_subset),
      cmocka_unit_test(candidates_satisfy_manufacturing_constraints),
      cmocka_unit_test(classifies_each_stainless_grade),
      cmocka_unit_test(objective_does_not_decrease_from_any_grade),
      cmocka_unit_test(user_bounds_override_manufacturing_rules),
      cmocka_unit_test(infeasible_cost_selects_another_family),
      cmocka_unit_test(errors_list_the_infeasible_constraints),
      cmocka_unit_test(applies_the_training_bounds),
      cmocka_unit_test(cost_front_matches_the_analytic_front),
      cmocka_unit_test(reports_progress_and_supports_cancellation),
      cmocka_unit_test(satisfies_random_constraints_and_beats_random_search)};
  return cmocka_run_group_tests(tests, NULL, free_arena);
}

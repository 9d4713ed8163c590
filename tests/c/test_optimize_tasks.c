/* Objectives, requirements, families and at% constraints, on the analytic models. */
#include "alloys.h"
#include "analytic.h"
#include "chem/empirical_rules.h"
#include "chem/prices.h"
#include "constraint_checker.h"
#include "math/linalg.h"
#include "support.h"

#include <math.h>
#include <string.h>

static AsArena arena;
static AsError error;

static int free_arena(void **state) {
  (void)state;
  as_arena_free(&arena);
  return 0;
}

static const AsOptimization *try_optimize(const AsPredictor *predictor, const char *alloy,
                                          const AsOptimizeTask *task) {
  const AsSample start = parse_sample(alloy);
  return as_optimize(&arena, predictor, &start, task, (AsProgress){0}, &error);
}

static const AsOptimization *run_optimizer(const char *alloy, const AsOptimizeTask *task) {
  const AsOptimization *result = try_optimize(&ANALYTIC_PREDICTOR, alloy, task);
  if (!result) fail_msg("%s", error.message);
  require(result);
  return result;
}

static AsOptimizeTask make_bounded_task(void) {
  AsOptimizeTask task = as_make_default_task();
  task.constraints.unrestricted = true;
  task.constraints.min_pct[AS_CR] = 10;
  task.constraints.max_pct[AS_CR] = task.constraints.max_pct[AS_NI] = 30;
  task.constraints.max_pct[AS_MO] = 5;
  return task;
}

/* Minimising Cr^2 + 16 Mo^2 subject to Cr + 3.3 Mo = 30 gives Mo = 3.3 Cr / 16. */
TEST(minimizes_one_output_subject_to_another) {
  AsOptimizeTask task = make_bounded_task();
  task.performance = (AsCriterion){AS_OUTPUT_INTERMETALLIC, .is_minimized = true};
  task.requirements[task.requirement_count++] = (AsRequirement){{.output = AS_OUTPUT_PREN}, 30};
  const AsSolution *best = run_optimizer("Fe-18Cr-10Ni-2Mo", &task)->candidates;
  const double cr = 30 / (1 + 3.3 * 3.3 / 16);
  assert_true(as_compute_pren(&best->composition) >= 30);
  assert_near(best->composition.weight_pct[AS_CR], cr, 0.3);
  assert_near(best->performance, 30 * cr / 2000, 3e-4);
}

TEST(traces_a_front_against_a_maximized_output) {
  AsOptimizeTask task = make_bounded_task();
  task.performance = (AsCriterion){AS_OUTPUT_INTERMETALLIC, .is_minimized = true};
  task.front_output = AS_OUTPUT_PREN;
  const AsOptimization *result = run_optimizer("Fe-18Cr-10Ni-2Mo", &task);
  size_t checked_count = 0;
  for (size_t k = 0; k < result->front_count; k++) {
    const double pren = as_compute_pren(&result->front[k].composition);
    assert_near(result->front[k].axis_score, -pren, 1e-6);
    if (pren < 18 || pren > 40) continue; /* a bound on Cr or Mo is active */
    assert_near(result->front[k].performance, pren * pren / (1 + 3.3 * 3.3 / 16) / 2000, 1e-3);
    checked_count++;
  }
  assert_true(checked_count >= 5);
}

TEST(the_cheapest_of_all_families_beats_each_family) {
  AsOptimizeTask task = as_make_default_task();
  task.minimizes_cost = true;
  task.target = 200;
  double min_cost = INFINITY;
  for (AsFamily family = 0; family < AS_SELECTABLE_FAMILY_COUNT; family++) {
    task.families = AS_FAMILY_BIT(family);
    const AsOptimization *result = run_optimizer("304L", &task);
    for (size_t k = 0; k < result->candidate_count; k++)
      assert_int_equal(as_classify_family(&result->candidates[k].composition), family);
    min_cost = fmin(min_cost, result->candidates->score);
  }
  task.families = AS_ANY_FAMILY;
  const AsOptimization *result = run_optimizer("304L", &task);
  assert_near(as_compute_cost_usd_kg(&result->candidates->composition, task.constraints.usd_kg),
              min_cost, 1e-9);
  AsFamilySet found = 0;
  for (size_t k = 0; k < result->candidate_count; k++) {
    const AsFamily family = as_classify_family(&result->candidates[k].composition);
    assert_string_equal(result->candidates[k].family_name, as_get_family_name(family));
    assert_true(k == 0 || result->candidates[k].score >= result->candidates[k - 1].score);
    found |= AS_FAMILY_BIT(family);
  }
  assert_int_equal(found, AS_FAMILY_BIT(AS_STEEL_FAMILY_COUNT) - 1);
}

TEST(locked_nickel_excludes_the_ferritic_family) {
  AsOptimizeTask task = as_make_default_task();
  task.families = AS_ANY_FAMILY;
  task.constraints.locked[AS_NI] = true;
  const AsOptimization *result = run_optimizer("316L", &task);
  for (size_t k = 0; k < result->candidate_count; k++)
    assert_null(strstr(result->candidates[k].family_name, "ferritic"));
  task.families = AS_FAMILY_BIT(AS_FAMILY_DUPLEX);
  assert_null(try_optimize(&ANALYTIC_PREDICTOR, "CoCrFeNi", &task));
  assert_contains(error.message, "high-entropy");
}

static bool satisfies_nitrogen_rule(const char *text) {
  const AsComposition alloy = parse_sample(text).composition;
  AsManufacturingConstraints constraints;
  as_get_manufacturing_constraints(as_classify_family(&alloy), &alloy, &constraints);
  for (size_t i = 0; i < constraints.rule_count; i++) {
    const AsManufacturingRule *rule = constraints.rules + i;
    if (strstr(rule->purpose, "Nitrogen"))
      return as_compute_dot(rule->coefficients, alloy.weight_pct, AS_ELEMENT_COUNT) >=
             rule->lower_bound;
  }
  fail_msg("%s has no nitrogen rule", text);
  return false;
}

TEST(nitrogen_rule_admits_commercial_grades) {
  static const char *const GRADES[] = {"654 SMO",
                                       "254 SMO",
                                       "AL-6XN",
                                       "316LN",
                                       "2205",
                                       "2507",
                                       "2101",
                                       "Fe-27Cr-6.5Ni-4.8Mo-1Mn-0.38N",
                                       "Fe-24Cr-17Ni-4.5Mo-6Mn-0.45N"};
  for (size_t i = 0; i < AS_COUNT(GRADES); i++)
    if (!satisfies_nitrogen_rule(GRADES[i])) fail_msg("%s", GRADES[i]);
  assert_false(satisfies_nitrogen_rule("Fe-17Cr-12Ni-2.5Mo-1Mn-0.35N"));
  assert_false(satisfies_nitrogen_rule("Fe-24.5Cr-30Ni-3Mn-0.5N"));
  assert_false(satisfies_nitrogen_rule("Fe-23Cr-2Ni-3Mo-0.4N"));
}

TEST(atomic_bounds_and_element_counts_hold) {
  static const int ELEMENTS[] = {AS_AL, AS_MO, AS_TI, AS_MN, AS_W, AS_CU};
  AsRandom random = as_random_init(3, 0);
  int active_count = 0;
  for (int trial = 0; trial < 25; trial++) {
    AsOptimizeTask task = as_make_default_task();
    AsConstraints *constraints = &task.constraints;
    task.candidate_count = 2;
    constraints->uses_atomic_bounds = true;
    constraints->locked[AS_NI] = trial % 2;
    constraints->min_elements = 4 + as_random_below(&random, 3);
    constraints->max_elements = constraints->min_elements + as_random_below(&random, 2);
    for (size_t i = 0; i < AS_COUNT(ELEMENTS); i++) constraints->admitted[ELEMENTS[i]] = true;
    const double min_al = constraints->min_pct[AS_AL] = as_random_between(&random, 1, 10);
    const double max_al = constraints->max_pct[AS_AL] = min_al + 6;
    const double max_cr = constraints->max_pct[AS_CR] = as_random_between(&random, 10, 18);
    const AsOptimization *result = run_optimizer("CoCrFeNi", &task);
    for (size_t k = 0; k < result->candidate_count; k++) {
      const AsComposition *alloy = &result->candidates[k].composition;
      size_t principal_count = 0;
      for (int element = 0; element < AS_ELEMENT_COUNT; element++)
        principal_count += alloy->atomic[element] >= 0.05;
      assert_true(principal_count >= constraints->min_elements);
      assert_true(alloy->count <= constraints->max_elements);
      assert_true(100 * alloy->atomic[AS_AL] >= min_al && 100 * alloy->atomic[AS_AL] <= max_al);
      assert_true(100 * alloy->atomic[AS_CR] <= max_cr);
      if (constraints->locked[AS_NI]) assert_near(alloy->atomic[AS_NI], 0.25, 5.1e-5);
    }
    /* The potential rises with Cr, so its bound is active unless Cr is not selected. */
    const double cr = 100 * result->candidates->composition.atomic[AS_CR];
    if (cr > 0) assert_near(cr, max_cr, 0.1);
    active_count += cr > 0;
    as_arena_free(&arena);
  }
  assert_true(active_count >= 10);
}

TEST(too_few_admitted_elements_is_an_error) {
  AsOptimizeTask task = as_make_default_task();
  task.constraints.min_elements = 5;
  assert_null(try_optimize(&ANALYTIC_PREDICTOR, "CoCrFeNi", &task));
  assert_contains(error.message, "min_elements = 5");
}

static double compute_distance_at_pct(const AsComposition *a, const AsComposition *b) {
  double sum = 0;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    sum += pow(a->atomic[element] - b->atomic[element], 2);
  return 100 * sqrt(sum);
}

TEST(candidates_avoid_lab_alloys_whose_phases_fail) {
  AsOptimizeTask task = as_make_default_task();
  task.constraints.admitted[AS_MO] = true;
  set_max_intermetallic(&task, 0.4);
  AsRecord record = as_make_empty_record();
  as_sample_init(&record.sample, &run_optimizer("CoCrFeNi", &task)->candidates->composition);
  const AsRecord *records[] = {&record};
  AsPredictor predictor = ANALYTIC_PREDICTOR;
  predictor.lab = (AsDataset){records, 1};
  for (int has_intermetallic = 0; has_intermetallic < 2; has_intermetallic++) {
    record.observations[AS_OUTPUT_INTERMETALLIC] = as_make_exact_observation(has_intermetallic);
    const AsOptimization *result = try_optimize(&predictor, "CoCrFeNi", &task);
    require(result);
    for (size_t k = 0; k < (has_intermetallic ? result->candidate_count : 1); k++) {
      const double distance =
          compute_distance_at_pct(&result->candidates[k].composition, &record.sample.composition);
      assert_true(has_intermetallic ? distance >= 10 : distance == 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(minimizes_one_output_subject_to_another),
      cmocka_unit_test(traces_a_front_against_a_maximized_output),
      cmocka_unit_test(the_cheapest_of_all_families_beats_each_family),
      cmocka_unit_test(locked_nickel_excludes_the_ferritic_family),
      cmocka_unit_test(nitrogen_rule_admits_commercial_grades),
      cmocka_unit_test(atomic_bounds_and_element_counts_hold),
      cmocka_unit_test(too_few_admitted_elements_is_an_error),
      cmocka_unit_test(candidates_avoid_lab_alloys_whose_phases_fail)};
  return cmocka_run_group_tests(tests, NULL, free_arena);
}

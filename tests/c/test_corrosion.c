/* The shipped corrosion model against what the field knows, and its laws as properties. */
#include "corrosion_support.h"

#include <math.h>

static const double ROUNDING = 1e-6;

/* With `pct` of the element in place of as much of the base. */
static AsSample add_element(AsSample sample, int element, double pct) {
  double *weights = sample.composition.weight_pct;
  weights[as_get_base_element(&sample.composition)] -= pct;
  weights[element] += pct;
  require(as_composition_from_weight(&sample.composition, weights));
  return sample;
}

static AsSample make_random_test(AsRandom *random, const char *base) {
  static const char *const TEXTS[] = {"", "", "Potentiodynamic polarization in deaerated NaCl",
                                      "annealed, then sensitized", "0.1 M NaBr"};
  AsSample sample = make_sample(base, as_random_between(random, 0, 100), 0);
  sample.chloride_m = pow(10, as_random_between(random, -4, 0.7));
  sample.ph = as_random_between(random, 0, 14);
  sample.sulfate_m = fmax(0, as_random_between(random, -2, 1));
  sample.nitrate_m = fmax(0, as_random_between(random, -0.5, 0.1));
  sample.bromide_m = fmax(0, as_random_between(random, -2, 1));
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    sample.text[field] = TEXTS[as_random_below(random, AS_COUNT(TEXTS))];
  return sample;
}

static AsSample make_random_steel(AsRandom *random) {
  static const struct {
    int element;
    double max_pct;
  } ADDITIONS[] = {{AS_CR, 17}, {AS_NI, 25}, {AS_MO, 7},  {AS_N, 0.5},  {AS_MN, 6},  {AS_W, 2},
                   {AS_CU, 3},  {AS_SI, 1},  {AS_C, 0.1}, {AS_TI, 0.6}, {AS_S, 0.03}};
  AsSample sample = make_random_test(random, "Fe-11Cr");
  for (size_t i = 0; i < AS_COUNT(ADDITIONS); i++)
    sample = add_element(sample, ADDITIONS[i].element,
                         fmax(0, as_random_between(random, -0.3, 1)) * ADDITIONS[i].max_pct);
  return sample;
}

static void assert_ascending(const char *const *grades, size_t count, AsOutput output,
                             double temperature_c, double min_step) {
  for (size_t i = 1; i < count; i++) {
    const double lower = predict_value(make_sample(grades[i - 1], temperature_c, 0.6), output);
    const double upper = predict_value(make_sample(grades[i], temperature_c, 0.6), output);
    if (!(upper > lower + min_step))
      fail_msg("%s: %s has %g and %s has %g", as_get_output_label(output).name, grades[i - 1],
               lower, grades[i], upper);
  }
}

TEST(ranks_grades_as_in_service) {
  static const char *const LEAN[] = {"440C", "430", "304L", "316L", "2205"};
  static const char *const ALL[] = {"410",  "430",  "304L",    "316L",
                                    "317L", "2205", "254 SMO", "654 SMO"};
  static const char *const NICKEL[] = {"Alloy 600", "Alloy 825", "Alloy 625", "C-276", "C-22"};
  for (int temperature_c = 20; temperature_c <= 80; temperature_c += 10)
    assert_ascending(LEAN, AS_COUNT(LEAN), AS_OUTPUT_EPIT, temperature_c, 25);
  for (AsOutput output = AS_OUTPUT_CPT; output <= AS_OUTPUT_CCT_G48; output++) {
    assert_ascending(ALL, AS_COUNT(ALL), output, 25, 3);
    assert_ascending(NICKEL, AS_COUNT(NICKEL), output, 25, 0);
    assert_ascending((const char *[]){"2507", "C-276"}, 2, output, 25, 10);
    assert_ascending((const char *[]){"303", "304"}, 2, output, 25, 3);
  }
}

/* Recalled from makers' data sheets and textbooks; none of these is a training row. */
TEST(agrees_with_published_values) {
  static const struct {
    const char *alloy;
    AsOutput output;
    double min, max;
  } CASES[] = {{"304L", AS_OUTPUT_EPIT, 150, 400},
               {"316L", AS_OUTPUT_EPIT, 280, 600},
               {"AA1050", AS_OUTPUT_EPIT, -780, -700},
               {"AA7075", AS_OUTPUT_EPIT, -800, -700},
               {"AA2024", AS_OUTPUT_EPIT, -660, -560},
               {"Al-1Zn", AS_OUTPUT_EPIT, -920, -820},
               {"CoCrFeMnNi", AS_OUTPUT_EPIT, -100, 350},
               {"316L", AS_OUTPUT_ERP, -150, 200},
               {"316L", AS_OUTPUT_CPT, 8, 28},
               {"310S", AS_OUTPUT_CPT, 5, 22},
               {"2101", AS_OUTPUT_CPT, 10, 22},
               {"2304", AS_OUTPUT_CPT, 16, 28},
               {"2205", AS_OUTPUT_CPT, 45, 57},
               {"904L", AS_OUTPUT_CPT, 48, 70},
               {"254 SMO", AS_OUTPUT_CPT, 75, 97},
               {"2507", AS_OUTPUT_CPT, 74, 96},
               {"2205", AS_OUTPUT_CPT_G48, 28, 50},
               {"254 SMO", AS_OUTPUT_CPT_G48, 55, 80},
               {"254 SMO", AS_OUTPUT_CCT_G48, 25, 45},
               {"316L", AS_OUTPUT_CCT_G48, -20, 3},
               {"C-276", AS_OUTPUT_CCT_G48, 45, 70}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const double chloride_m = CASES[i].output == AS_OUTPUT_CPT ? 1 : 0.6;
    const double value = predict_corrosion(make_sample(CASES[i].alloy, 25, chloride_m))
                             .outputs[CASES[i].output]
                             .value;
    if (!(value >= CASES[i].min && value <= CASES[i].max))
      fail_msg("%s of %s is %g; expected %g to %g", as_get_output_label(CASES[i].output).name,
               CASES[i].alloy, value, CASES[i].min, CASES[i].max);
  }
}

TEST(classifies_the_regime) {
  static const struct {
    const char *alloy;
    double temperature_c, chloride_m, ph;
    AsRegime regime;
  } CASES[] = {{"Fe", 25, 0.6, 7, AS_REGIME_ACTIVE},
               {"Fe-5Cr", 25, 0.01, 7, AS_REGIME_ACTIVE},
               {"Fe-12Cr-1.5C", 25, 0.6, 7, AS_REGIME_ACTIVE},
               {"Fe", 25, 0.6, 13, AS_REGIME_PITTING},
               {"409", 25, 0.6, 7, AS_REGIME_PITTING},
               {"440C", 25, 0.6, 7, AS_REGIME_PITTING},
               {"316L", 25, 1, 0, AS_REGIME_ACTIVE},
               {"316L", 25, 0.6, 3, AS_REGIME_PITTING},
               {"316L", 25, 3e-4, 7, AS_REGIME_NO_PITTING},
               {"410", 25, 0.6, 2, AS_REGIME_ACTIVE},
               {"310S", 25, 0.6, 8, AS_REGIME_PITTING},
               {"2101", 25, 0.6, 8, AS_REGIME_PITTING},
               {"2304", 25, 0.6, 8, AS_REGIME_PITTING},
               {"2205", 25, 0.6, 8, AS_REGIME_NO_PITTING},
               {"2205", 80, 0.6, 8, AS_REGIME_PITTING},
               {"C-276", 25, 1, 0, AS_REGIME_NO_PITTING},
               {"Alloy 625", 60, 0.6, 8, AS_REGIME_NO_PITTING},
               {"AA1050", 25, 0.6, 7, AS_REGIME_PITTING},
               {"AA1050", 25, 0.6, 13, AS_REGIME_ACTIVE},
               {"AA1050", 25, 0.6, 1, AS_REGIME_ACTIVE},
               {"Ti", 25, 0.6, 7, AS_REGIME_UNKNOWN},
               {"AA1050", 25, 0, 7, AS_REGIME_NO_PITTING},
               {"Ni-28Mo", 25, 0.6, 7, AS_REGIME_PITTING},
               {"TiZrHfNb", 25, 0.6, 7, AS_REGIME_NO_PITTING}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsSample sample = make_sample(CASES[i].alloy, CASES[i].temperature_c, CASES[i].chloride_m);
    sample.ph = CASES[i].ph;
    const AsPrediction prediction = predict_corrosion(sample);
    if (prediction.regime != CASES[i].regime)
      fail_msg("case %zu (%s) has regime %d; expected %d", i, CASES[i].alloy, prediction.regime,
               CASES[i].regime);
    AS_FOR_OUTPUTS(output, CASES[i].regime == AS_REGIME_ACTIVE ? AS_CORROSION_OUTPUTS : 0) {
      assert_true(isnan(prediction.outputs[output].value));
      assert_contains(as_get_domain_reason(&prediction, output), "not passive");
    }
  }
}

TEST(potential_falls_from_the_ceiling_at_the_cpt) {
  static const char *const GRADES[] = {"317L", "2205", "904L", "2507", "254 SMO"};
  for (size_t i = 0; i < AS_COUNT(GRADES); i++) {
    const double cpt_c = predict_value(make_sample(GRADES[i], 25, 1), AS_OUTPUT_CPT);
    const double ceiling_mv = predict_value(make_sample(GRADES[i], cpt_c - 0.1, 1), AS_OUTPUT_EPIT);
    assert_near(ceiling_mv, predict_value(make_sample("C-276", 0, 1), AS_OUTPUT_EPIT), 0);
    assert_true(predict_value(make_sample(GRADES[i], cpt_c + 10, 1), AS_OUTPUT_EPIT) <
                ceiling_mv - 250);
  }
}

TEST(marks_extrapolated_temperatures_and_declines_inapplicable_ones) {
  const AsPrediction nickel = predict_corrosion(make_sample("C-22", 25, 1));
  assert_int_equal(nickel.outputs[AS_OUTPUT_CPT].domain_status, AS_EDGE);
  assert_true(nickel.outputs[AS_OUTPUT_CPT].value > 100);
  const AsPrediction aluminium = predict_corrosion(make_sample("AA6061", 25, 1));
  assert_int_equal(aluminium.outputs[AS_OUTPUT_CPT].domain_status, AS_OUTSIDE);
  assert_true(isfinite(aluminium.outputs[AS_OUTPUT_ERP].low));
  const AsPrediction hot = predict_corrosion(make_sample("2205", 158, 1));
  assert_int_equal(hot.outputs[AS_OUTPUT_EPIT].domain_status, AS_EDGE);
  assert_int_equal(hot.outputs[AS_OUTPUT_CCT_G48].domain_status, AS_INSIDE);
}

TEST(anions_and_finish_act_by_their_amounts) {
  const AsSample plain = make_sample("316L", 50, 0.1);
  const double plain_mv = predict_value(plain, AS_OUTPUT_EPIT);
  AsSample changed = plain;
  changed.sulfate_m = 0.006;
  assert_near(predict_value(changed, AS_OUTPUT_EPIT) - plain_mv, 15, 15);
  changed.sulfate_m = 0.6;
  assert_true(predict_value(changed, AS_OUTPUT_EPIT) > plain_mv + 120);
  changed = plain;
  changed.nitrate_m = 1;
  assert_int_equal(predict_corrosion(changed).regime, AS_REGIME_NO_PITTING);
  changed = plain;
  changed.surface_grit = 80;
  assert_true(predict_value(changed, AS_OUTPUT_EPIT) < plain_mv - 40);
  assert_true(predict_value(add_element(plain, AS_S, 0.03), AS_OUTPUT_EPIT) < plain_mv - 50);
}

TEST(unstated_sulfur_is_a_typical_level) {
  const AsSample grade = make_sample("316L", 40, 0.6),
                 certificate = add_element(grade, AS_S, 0.002);
  assert_near(predict_value(certificate, AS_OUTPUT_EPIT), predict_value(grade, AS_OUTPUT_EPIT),
              ROUNDING);
  assert_contains(predict_corrosion(grade).assumption, "0.003");
  assert_null(predict_corrosion(certificate).assumption);
}

TEST(only_technical_text_changes_a_prediction) {
  static const char *const REMARKS[] = {"sample from warehouse B", "H2S free",
                                        "heat 4471, received 3 March", "call Jo before 10 am",
                                        "no sigma phase"};
  const AsSample plain = make_sample("316L", 40, 0.6);
  const double plain_mv = predict_value(plain, AS_OUTPUT_EPIT);
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    for (size_t i = 0; i < AS_COUNT(REMARKS); i++) {
      AsSample remarked = plain;
      remarked.text[field] = REMARKS[i];
      assert_near(predict_value(remarked, AS_OUTPUT_EPIT), plain_mv, 0);
    }
  AsSample changed = plain;
  changed.text[AS_TEXT_SOLUTION] = "with H2S";
  assert_true(predict_value(changed, AS_OUTPUT_EPIT) < plain_mv - 80);
  changed = plain;
  changed.text[AS_TEXT_COMMENTS] = "saturated with H2S";
  assert_true(predict_value(changed, AS_OUTPUT_EPIT) < plain_mv - 80);
  changed = plain;
  changed.text[AS_TEXT_TEST_METHOD] = "cyclic potentiodynamic polarization in a flat cell";
  assert_true(fabs(predict_value(changed, AS_OUTPUT_EPIT) - plain_mv) > 1);
}

TEST(every_steel_follows_the_monotonic_laws) {
  static const int BENEFICIAL[] = {AS_CR, AS_MO, AS_W, AS_N};
  AsRandom random = as_random_init(1, 0);
  for (int i = 0; i < 2000; i++) {
    const AsSample steel = make_random_steel(&random);
    const double step = as_random_uniform(&random);
    /* After a harmful heat treatment, Cr and Mo also make more sigma phase. */
    AsSample hotter = steel, saltier = steel, annealed = steel;
    annealed.text[AS_TEXT_HEAT_TREATMENT] = annealed.text[AS_TEXT_MICROSTRUCTURE] = "annealed";
    hotter.temperature_c += 20 * step;
    saltier.chloride_m *= 1 + 5 * step;
    AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
      const double value = predict_value(steel, output);
      assert_true(predict_value(hotter, output) < value + ROUNDING);
      assert_true(predict_value(saltier, output) < value + ROUNDING);
      assert_true(predict_value(add_element(steel, AS_S, step / 10), output) < value + ROUNDING);
      assert_true(predict_value(add_element(annealed, BENEFICIAL[i % 4], step * step), output) >
                  predict_value(annealed, output) - ROUNDING);
    }
  }
}

TEST(outputs_agree_for_any_alloy) {
  AsRandom random = as_random_init(5, 0);
  for (int i = 0; i < 4000; i++) {
    AsSample sample = make_random_steel(&random);
    if (i % 4 == 0) sample.composition = make_random_alloy(&random, 6);
    const AsPrediction prediction = predict_corrosion(sample);
    const AsEstimate *outputs = prediction.outputs;
    assert_false(outputs[AS_OUTPUT_ERP].value >= outputs[AS_OUTPUT_EPIT].value);
    assert_false(outputs[AS_OUTPUT_CCT_G48].value >= outputs[AS_OUTPUT_CPT_G48].value);
    if (!isnan(outputs[AS_OUTPUT_CPT].value))
      assert_int_equal(prediction.regime == AS_REGIME_NO_PITTING,
                       sample.temperature_c <= outputs[AS_OUTPUT_CPT].value);
    AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
      if (outputs[output].domain_status != AS_OUTSIDE)
        assert_true(outputs[output].low < outputs[output].value &&
                    outputs[output].value < outputs[output].high);
    }
  }
}

TEST(copper_raises_and_zinc_lowers_every_aluminium_alloy) {
  AsRandom random = as_random_init(2, 0);
  for (int i = 0; i < 300; i++) {
    AsSample sample =
        add_element(make_random_test(&random, "Al"), AS_CU, as_random_between(&random, 0, 4));
    sample = add_element(sample, (int[]){AS_MG, AS_MN, AS_SI, AS_ZN}[i % 4],
                         as_random_between(&random, 0, 3));
    sample.nitrate_m = 0;
    const double value = predict_value(sample, AS_OUTPUT_EPIT),
                 step = as_random_between(&random, 0.2, 2);
    assert_true(predict_value(add_element(sample, AS_CU, step), AS_OUTPUT_EPIT) > value);
    assert_true(predict_value(add_element(sample, AS_ZN, step), AS_OUTPUT_EPIT) < value);
  }
}

static const char *const VARIED[] = {"316L",       "2507",         "C-276", "AlCoCrFeNi",
                                     "Al-4Cu-1Mg", "Al-30Cu-15Mo", "Al",    "Fe"};

TEST(gradients_match_central_differences) {
  AsRandom random = as_random_init(3, 0);
  AsError error;
  for (size_t i = 0; i < AS_COUNT(VARIED); i++)
    for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
      const double step = 1e-4;
      const AsSample sample = add_element(make_random_test(&random, VARIED[i]), element, 0.07);
      const int base = as_get_base_element(&sample.composition);
      AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
        AsGradient gradient;
        require(as_model_gradient(corrosion_model, output, &sample, 1, &gradient, &error));
        assert_near(gradient.value, predict_value(sample, output), 1e-9);
        const double expected = (predict_value(add_element(sample, element, step), output) -
                                 predict_value(add_element(sample, element, -step), output)) /
                                (2 * step);
        assert_near(gradient.d_weight_pct[element] - gradient.d_weight_pct[base], expected,
                    0.05 + 0.01 * fabs(expected));
      }
    }
}

TEST(one_ppm_of_any_element_changes_nothing) {
  for (size_t i = 0; i < AS_COUNT(VARIED); i++) {
    const AsSample sample = make_sample(VARIED[i], 25, 0.6);
    for (int element = 0; element < AS_ELEMENT_COUNT; element++)
      assert_near(predict_value(add_element(sample, element, 1e-4), AS_OUTPUT_EPIT),
                  predict_value(sample, AS_OUTPUT_EPIT), 1);
  }
}

TEST(batch_equals_its_rows) {
  enum { COUNT = 150 };
  static AsSample samples[COUNT];
  static AsPrediction out[COUNT];
  AsRandom random = as_random_init(4, 0);
  AsError error;
  for (size_t i = 0; i < COUNT; i++)
    samples[i] = i % 3 ? samples[i - 1] : make_random_steel(&random);
  require(as_model_predict(corrosion_model, samples, COUNT, AS_FULL_PREDICTION, out, &error));
  for (size_t i = 0; i < COUNT; i++) {
    const AsPrediction single = predict_corrosion(samples[i]);
    AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
      assert_memory_equal(&out[i].outputs[output].value, &single.outputs[output].value,
                          3 * sizeof(double));
    }
  }
}

static double compute_interval_width(AsSample sample) {
  const AsEstimate estimate = predict_corrosion(sample).outputs[AS_OUTPUT_EPIT];
  return estimate.high - estimate.low;
}

TEST(intervals_widen_away_from_the_data) {
  const double dense_mv = compute_interval_width(make_sample("304L", 70, 0.6));
  assert_true(dense_mv < 800);
  assert_true(compute_interval_width(make_sample("Al-30Mo", 25, 0.6)) > dense_mv);
  assert_true(compute_interval_width(make_sample("Fe-18Cr-9Ni-3Ag", 70, 0.6)) > 1.1 * dense_mv);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ranks_grades_as_in_service),
      cmocka_unit_test(agrees_with_published_values),
      cmocka_unit_test(classifies_the_regime),
      cmocka_unit_test(potential_falls_from_the_ceiling_at_the_cpt),
      cmocka_unit_test(marks_extrapolated_temperatures_and_declines_inapplicable_ones),
      cmocka_unit_test(anions_and_finish_act_by_their_amounts),
      cmocka_unit_test(unstated_sulfur_is_a_typical_level),
      cmocka_unit_test(only_technical_text_changes_a_prediction),
      cmocka_unit_test(every_steel_follows_the_monotonic_laws),
      cmocka_unit_test(outputs_agree_for_any_alloy),
      cmocka_unit_test(copper_raises_and_zinc_lowers_every_aluminium_alloy),
      cmocka_unit_test(gradients_match_central_differences),
      cmocka_unit_test(one_ppm_of_any_element_changes_nothing),
      cmocka_unit_test(batch_equals_its_rows),
      cmocka_unit_test(intervals_widen_away_from_the_data),
  };
  return cmocka_run_group_tests(tests, load_corrosion_model, free_corrosion_model);
}

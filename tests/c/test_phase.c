/* The shipped phase model: established metallurgy, and properties of its predictions. */
#include "alloys.h"
#include "models/registry.h"
#include "support.h"

#include <math.h>

static AsModel *model;

static int set_up(void **state __attribute__((unused))) {
  size_t size;
  AsError error;
  char *bytes = read_file("models/phase.alloymodel", &size);
  model = as_model_load((const unsigned char *)bytes, size, &error);
  free(bytes);
  return model == NULL;
}

static int tear_down(void **state __attribute__((unused))) {
  as_model_free(model);
  return 0;
}

static AsSample make_sample(AsComposition composition) {
  AsSample sample;
  as_sample_init(&sample, &composition);
  return sample;
}

static AsPrediction predict_sample(AsSample sample, AsDetail detail) {
  AsPrediction prediction;
  AsError error;
  require(as_model_predict(model, &sample, 1, detail, &prediction, &error));
  return prediction;
}

static AsPrediction predict_alloy(const char *text) {
  return predict_sample(make_sample(parse_composition(text)), AS_FULL_PREDICTION);
}

static AsSample add_element(AsSample sample, int element, double weight_pct) {
  sample.composition.weight_pct[element] += weight_pct;
  require(as_composition_from_weight(&sample.composition, sample.composition.weight_pct));
  return sample;
}

TEST(predicts_phases_of_well_known_alloys) {
  static const struct {
    const char *alloy;
    AsOutput phase;
    bool has_intermetallic;
  } CASES[] = {{"CoCrFeMnNi", AS_OUTPUT_FCC, false},
               {"CoCrNi", AS_OUTPUT_FCC, false},
               {"HfNbTaTiZr", AS_OUTPUT_BCC, false},
               {"MoNbTaW", AS_OUTPUT_BCC, false},
               {"DyGdHoTbY", AS_OUTPUT_HCP, false},
               {"CrNbTiZr", AS_OUTPUT_BCC, true},
               {"Ti0.8CoCrFeNiCu", AS_OUTPUT_FCC, true},
               {"CoCrFeNiNb0.5", AS_OUTPUT_FCC, true},
               {"Zr41.2Ti13.8Cu12.5Ni10Be22.5", AS_OUTPUT_AMORPHOUS, false}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsPrediction prediction = predict_alloy(CASES[i].alloy);
    assert_near(prediction.outputs[CASES[i].phase].value, 1, 0.4);
    assert_near(prediction.outputs[AS_OUTPUT_INTERMETALLIC].value, CASES[i].has_intermetallic, 0.5);
  }
}

/* As cast: FCC to about x = 0.4, FCC with BCC and B2 to about 0.9, and then BCC with B2. */
TEST(alx_cocrfeni_goes_from_fcc_to_bcc_with_b2) {
  double max_risk = 0;
  for (int step = 0; step <= 60; step++) {
    const AsParseOptions x = {.has_x = true, .x = step / 20.0};
    const AsSample sample = make_sample(parse_alloy_with_options("AlxCoCrFeNi", &x).composition);
    const AsPrediction prediction = predict_sample(sample, AS_FULL_PREDICTION);
    const double risk = prediction.outputs[AS_OUTPUT_INTERMETALLIC].value;
    assert_int_equal(prediction.outputs[AS_OUTPUT_INTERMETALLIC].domain_status, AS_INSIDE);
    if (x.x <= 0.3) assert_true(risk < 0.5 && prediction.outputs[AS_OUTPUT_BCC].value < 0.3);
    if (x.x >= 0.55) assert_true(risk > 0.8 && prediction.outputs[AS_OUTPUT_BCC].value > 0.8);
    if (x.x <= 0.7) assert_true(prediction.outputs[AS_OUTPUT_FCC].value > 0.5);
    if (x.x >= 1) assert_true(prediction.outputs[AS_OUTPUT_FCC].value < 0.5);
    assert_true(risk > max_risk - 0.03);
    max_risk = fmax(max_risk, risk);
  }
}

static double predict_treated(const char *text, const char *heat_treatment, AsOutput output) {
  AsSample sample = make_sample(parse_composition(text));
  sample.text[AS_TEXT_HEAT_TREATMENT] = heat_treatment;
  return predict_sample(sample, AS_VALUE_ONLY).outputs[output].value;
}

TEST(aging_raises_risk_and_solution_treatment_restores_it) {
  static const char *const ALLOYS[] = {"Al0.3CoCrFeNi", "CoCrFeNiMo0.3", "CoCrFeMnNi",
                                       "(CoCrFeNi)94Al4Ti2"};
  const AsOutput risk = AS_OUTPUT_INTERMETALLIC;
  for (size_t i = 0; i < AS_COUNT(ALLOYS); i++) {
    const double cast = predict_treated(ALLOYS[i], "", risk);
    const double aged = predict_treated(ALLOYS[i], "Aged 50 h at 700 C", risk);
    const double solution = predict_treated(ALLOYS[i], "1200 C for 24 h, water quenched", risk);
    assert_true(aged > cast + 0.05 && aged > solution + 0.05);
    assert_near(solution, cast, 0.1);
    assert_near(predict_treated(ALLOYS[i], "700 C for 50 h, then 1200 C for 2 h", risk), solution,
                0.01);
    assert_near(predict_treated(ALLOYS[i], "1200 C for 2 h, then 700 C for 50 h", risk), aged,
                0.01);
    assert_near(predict_treated(ALLOYS[i], "annealed at 150 C", risk), cast, 0.01);
    assert_near(predict_treated(ALLOYS[i], "as cast, not annealed", risk), cast, 0);
    assert_near(predict_treated(ALLOYS[i], "as-cast, heat 4471", risk), cast, 0);
  }
  /* 1200 C is 0.6 of this alloy's melting point, so it is an aging treatment. */
  assert_near(predict_treated("CrMoNbTaTiZr", "1200 C for 24 h", risk),
              predict_treated("CrMoNbTaTiZr", "aged", risk), 0.01);
}

TEST(names_the_compound_or_single_phase_of_well_known_alloys) {
  static const struct {
    const char *alloy, *heat_treatment;
    AsOutput output;
  } CASES[] = {{"AlCoCrFeNi", "", AS_OUTPUT_B2},
               {"(FeCoNi)86Al7Ti7", "aged at 780 C for 4 h", AS_OUTPUT_L12},
               {"CoCrFeNiV", "", AS_OUTPUT_SIGMA},
               {"CoCrFeNiMo0.5", "aged at 800 C", AS_OUTPUT_SIGMA},
               {"CoCrFeNiNb0.5", "", AS_OUTPUT_LAVES},
               {"CrNbTiZr", "", AS_OUTPUT_LAVES},
               {"CoCrFeMnNi", "", AS_OUTPUT_SINGLE_FCC},
               {"HfNbTaTiZr", "", AS_OUTPUT_SINGLE_BCC}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++)
    for (AsOutput output = AS_OUTPUT_B2; output <= AS_OUTPUT_SINGLE_BCC; output++)
      assert_near(predict_treated(CASES[i].alloy, CASES[i].heat_treatment, output),
                  output == CASES[i].output, 0.5);
  assert_true(predict_treated("CrFeNiTi0.3", "", AS_OUTPUT_INTERMETALLIC) > 0.5);
}

TEST(probabilities_obey_logical_implications) {
  AsRandom random = as_random_init(2, 0);
  for (int trial = 0; trial < 500; trial++) {
    const AsPrediction prediction =
        predict_sample(make_sample(make_random_alloy(&random, 6)), AS_VALUE_ONLY);
    const AsEstimate *p = prediction.outputs;
    const double risk = p[AS_OUTPUT_INTERMETALLIC].value;
    for (AsOutput output = AS_OUTPUT_B2; output <= AS_OUTPUT_LAVES; output++)
      assert_true(p[output].value <= risk);
    assert_true(p[AS_OUTPUT_SINGLE_FCC].value <= p[AS_OUTPUT_FCC].value);
    assert_true(p[AS_OUTPUT_SINGLE_FCC].value + fmax(risk, p[AS_OUTPUT_BCC].value) <= 1 + 1e-12);
    assert_true(p[AS_OUTPUT_SINGLE_BCC].value <= p[AS_OUTPUT_BCC].value);
    assert_true(p[AS_OUTPUT_SINGLE_BCC].value + fmax(risk, p[AS_OUTPUT_FCC].value) <= 1 + 1e-12);
  }
}

TEST(conventional_and_unsupported_alloys_are_outside_domain) {
  static const char *const CASES[][2] = {
      {"316L", "conventional Fe"},      {"904L", "conventional Fe"},
      {"Cr30N40Ni30", "N is a major"},  {"2507", "conventional Fe"},
      {"Alloy 625", "conventional Ni"}, {"C-276", "conventional Ni"},
      {"AA2024", "conventional Al"},    {"Ti-6Al-4V", "conventional Ti"},
      {"Cu-30Zn", "conventional Cu"},   {"Fe", "conventional Fe"},
      {"CoCrFeNiHg", "Hg is a major"},  {"Fe40O60", "O is a major"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsPrediction prediction = predict_alloy(CASES[i][0]);
    assert_int_equal(prediction.outputs[AS_OUTPUT_INTERMETALLIC].domain_status, AS_OUTSIDE);
    assert_contains(as_get_domain_reason(&prediction, AS_OUTPUT_INTERMETALLIC), CASES[i][1]);
    assert_true(isnan(prediction.outputs[AS_OUTPUT_INTERMETALLIC].value));
  }
}

TEST(edge_predictions_give_their_reason) {
  static const char *const CASES[][2] = {{"CoCrFeNiHg0.2", "no alloy with Hg"},
                                         {"DyGdHoTbEu", "no alloy with Eu"},
                                         {"Cu50Zr50", "two-element"},
                                         {"CaMgZnW", "has both"},
                                         {"Fe48Co20Cr20Ni12", "close to a conventional"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsPrediction prediction = predict_alloy(CASES[i][0]);
    assert_int_equal(prediction.outputs[AS_OUTPUT_INTERMETALLIC].domain_status, AS_EDGE);
    assert_contains(as_get_domain_reason(&prediction, AS_OUTPUT_INTERMETALLIC), CASES[i][1]);
    assert_near(prediction.outputs[AS_OUTPUT_INTERMETALLIC].value, 0.5, 0.5);
  }
}

static const char *const BORDERLINE_ALLOYS[] = {"Al0.35CoCrFeNi", "CrNbTiZr", "Al0.5HfNbTaTiZr",
                                                "CoCrFeNiMo0.2C0.02"};

TEST(prediction_is_insensitive_to_one_ppm) {
  for (size_t i = 0; i < AS_COUNT(BORDERLINE_ALLOYS); i++)
    for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
      const AsSample sample = make_sample(parse_composition(BORDERLINE_ALLOYS[i]));
      const AsPrediction before = predict_sample(sample, AS_FULL_PREDICTION);
      const AsPrediction after =
          predict_sample(add_element(sample, element, 1e-4), AS_FULL_PREDICTION);
      assert_int_equal(after.outputs[AS_OUTPUT_INTERMETALLIC].domain_status,
                       before.outputs[AS_OUTPUT_INTERMETALLIC].domain_status);
      for (AsOutput phase = AS_OUTPUT_INTERMETALLIC; phase <= AS_OUTPUT_SINGLE_BCC; phase++)
        assert_near(after.outputs[phase].value, before.outputs[phase].value, 0.002);
    }
}

static void check_gradient(AsSample sample, AsOutput output, int element) {
  const double step = 0.001;
  AsGradient gradient;
  AsError error;
  require(as_model_gradient(model, output, &sample, 1, &gradient, &error));
  assert_near(gradient.value, predict_sample(sample, AS_VALUE_ONLY).outputs[output].value, 1e-12);
  double derivative = gradient.d_weight_pct[element];
  for (int other = 0; other < AS_ELEMENT_COUNT; other++)
    derivative -= gradient.d_weight_pct[other] * sample.composition.weight_pct[other] / 100;
  const double difference =
      predict_sample(add_element(sample, element, step), AS_VALUE_ONLY).outputs[output].value -
      predict_sample(add_element(sample, element, -step), AS_VALUE_ONLY).outputs[output].value;
  assert_near(derivative, difference / (2 * step), 3e-4 + 0.01 * fabs(derivative));
}

/* Every element, present or not, with the outputs in rotation. 1070 C lies between the aging and
 * solution ranges of the first alloy, where the thermal state depends on the composition. */
TEST(gradients_match_finite_differences) {
  for (size_t i = 0; i < 2 * AS_COUNT(BORDERLINE_ALLOYS); i++)
    for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
      AsSample sample =
          add_element(make_sample(parse_composition(BORDERLINE_ALLOYS[i / 2])), element, 0.1);
      sample.text[AS_TEXT_HEAT_TREATMENT] = i % 2 ? "annealed at 1070 C" : "";
      check_gradient(sample, AS_OUTPUT_INTERMETALLIC, element);
      check_gradient(sample, AS_OUTPUT_B2 + element % 6, element);
    }
}

TEST(batch_matches_single_row_predictions) {
  enum { COUNT = 150 };
  static AsSample samples[COUNT];
  static AsPrediction batch[COUNT];
  AsRandom random = as_random_init(1, 0);
  for (size_t i = 0; i < COUNT; i++)
    samples[i] = make_sample(make_random_alloy(&random, i % 2 ? 6 : AS_ELEMENT_COUNT));
  AsError error;
  require(as_model_predict(model, samples, COUNT, AS_VALUE_ONLY, batch, &error));
  for (size_t i = 0; i < COUNT; i++) {
    const AsPrediction single = predict_sample(samples[i], AS_VALUE_ONLY);
    for (AsOutput phase = AS_OUTPUT_INTERMETALLIC; phase <= AS_OUTPUT_SINGLE_BCC; phase++)
      assert_near(batch[i].outputs[phase].value, single.outputs[phase].value, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(predicts_phases_of_well_known_alloys),
      cmocka_unit_test(alx_cocrfeni_goes_from_fcc_to_bcc_with_b2),
      cmocka_unit_test(aging_raises_risk_and_solution_treatment_restores_it),
      cmocka_unit_test(names_the_compound_or_single_phase_of_well_known_alloys),
      cmocka_unit_test(probabilities_obey_logical_implications),
      cmocka_unit_test(conventional_and_unsupported_alloys_are_outside_domain),
      cmocka_unit_test(edge_predictions_give_their_reason),
      cmocka_unit_test(prediction_is_insensitive_to_one_ppm),
      cmocka_unit_test(gradients_match_finite_differences),
      cmocka_unit_test(batch_matches_single_row_predictions)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}

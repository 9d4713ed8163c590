#include "support.h"

#include "base/arena.h"
#include "data/heat_treatment.h"
#include "math/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Each text with its canonical form. */
static const char *const CASES[][2] = {
    {"", ""},
    {"as-cast, heat 4471", ""},
    {"heat 1050, as received", ""},
    {"no heat treatment", ""},
    {"not annealed", ""},
    {"hot rolled at 1200 °C, tested at room temperature", ""},
    {"hot rolled between 982C and 816C", ""},
    {"Rolling temperatures were a maximum of 982C and a minimum of 816C.", ""},
    {"forged and 1050 °C for 1 h", "held at 1050 °C for 1 h"},
    {"hot rolled and annealed at 1050 °C", "annealed at 1050 °C"},
    {"cast in a water-cooled copper mould", ""},
    {"304 with 18 Cr, 600 grit", ""},
    {"850 °C for 100 hours", "held at 850 °C for 100 h"},
    {"850C/1h", "held at 850 °C for 1 h"},
    {"850℃ 30min", "held at 850 °C for 30 min"},
    {"1h@850C", "held at 850 °C for 1 h"},
    {"1123 K for half an hour", "held at 849.85 °C for 30 min"},
    {"heat-treated for 1 hr at 1562F followed by water quenching",
     "held at 850 °C for 1 h, quenched"},
    {"aged at 850 for 1 h 30 min", "aged at 850 °C for 1.5 h"},
    {"aged 850 deg. C, 0,5 h", "aged at 850 °C for 30 min"},
    {"Aged in Ar for 24 hrs @ 650C", "aged at 650 °C for 24 h"},
    {"heated to 900 °C and held for 1/2 h", "held at 900 °C for 30 min"},
    {"815C annealed then water quenched", "annealed at 815 °C, quenched"},
    {"annealed at 1050-1100 oC, cooled in still air", "annealed at 1075 °C, air cooled"},
    {"annealed at 1050 ± 10 °C (1920 °F) for two hours", "annealed at 1050 °C for 2 h"},
    {"solution-treated (1 h, 1120 C, water quench)",
     "solution annealed at 1120 °C for 1 h, quenched"},
    {"solution heat treated at 1,050°C", "solution annealed at 1050 °C"},
    {"quenched from 1100 °C", "held at 1100 °C, quenched"},
    {"annealed, furnace cooled", "annealed, furnace cooled"},
    {"1100 °C 1 h, cooled at 60 °C/h", "held at 1100 °C for 1 h, furnace cooled at 1 °C/min"},
    {"520C for 10 min, heating rate 40C/min", "held at 520 °C for 10 min"},
    {"sensitised", "sensitized"},
    {"annealed, not sensitized", "annealed"},
    {"annealed and aged", "annealed, then aged"},
    {"PWHT 620 °C 2 h", "stress relieved at 620 °C for 2 h"},
    {"stress relief anneal at 600 °C", "stress relieved at 600 °C"},
    {"as-cast 850 °C 1 h", "held at 850 °C for 1 h"},
    {"forged at 1150 °C and annealed for 20 min at 1100C", "annealed at 1100 °C for 20 min"},
    {"1050C/30min/WQ + 475C/100h/AC",
     "held at 1050 °C for 30 min, quenched, then held at 475 °C for 100 h, air cooled"},
    {"annealed at 1050 °C, 1 h at 850 °C", "annealed at 1050 °C, then held at 850 °C for 1 h"},
    {"solution annealed, 850 °C for 1 h", "solution annealed at 850 °C for 1 h"},
    {"solution annealed, then 850 °C for 1 h", "solution annealed, then held at 850 °C for 1 h"},
    {"850 °C 1 h, then solution annealed", "held at 850 °C for 1 h, then solution annealed"},
    {"850 °C 1 h, re-annealed at 1080 °C", "held at 850 °C for 1 h, then annealed at 1080 °C"},
    {"aged at 850 °C for 1 h after solution annealing at 1050 °C",
     "solution annealed at 1050 °C, then aged at 850 °C for 1 h"},
    {"After annealing at 1050 °C, aged 7 days at 500°C",
     "annealed at 1050 °C, then aged at 500 °C for 168 h"},
    {"720 °C 8 h, furnace cooled to 620 °C, held 8 h, air cooled",
     "held at 720 °C for 8 h, furnace cooled, then held at 620 °C for 8 h, air cooled"},
    {"1120 °C 2 h, furnace cooled to 1045 °C, water quenched",
     "held at 1120 °C for 2 h, furnace cooled, then held at 1045 °C for 0 s, quenched"},
    {"annealed: 1200 °C for 24 h, water quenched, then 700 °C for 20 h",
     "annealed at 1200 °C for 24 h, quenched, then held at 700 °C for 20 h"},
};

TEST(parses_texts_into_steps) {
  int mismatch_count = 0;
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsHeatTreatment treatment;
    char actual[AS_HEAT_TREATMENT_TEXT_SIZE];
    as_parse_heat_treatment(CASES[i][0], &treatment);
    as_format_heat_treatment(actual, &treatment);
    if (strcmp(actual, CASES[i][1]) == 0) continue;
    print_error("\"%s\" gave \"%s\"; expected \"%s\"\n", CASES[i][0], actual, CASES[i][1]);
    mismatch_count++;
  }
  assert_int_equal(mismatch_count, 0);
}

TEST(formatted_steps_parse_to_the_same_steps) {
  AsRandom random = as_random_init(1, 0);
  for (int trial = 0; trial < 2000; trial++) {
    AsHeatTreatment expected = {.step_count = 1 + (int)as_random_below(&random, AS_MAX_HEAT_STEPS)},
                    actual;
    for (int i = 0; i < expected.step_count; i++) {
      AsHeatStep *step = &expected.steps[i];
      step->process = (AsHeatProcess)as_random_below(&random, AS_PROCESS_COUNT);
      bool has_temperature = step->process == AS_PROCESS_HOLD || as_random_below(&random, 4);
      step->temperature_c = has_temperature ? round(as_random_between(&random, 100, 1400)) : NAN;
      step->hours = as_random_below(&random, 4) ? exp(as_random_between(&random, -8, 13)) : NAN;
      step->cooling = (AsCooling)as_random_below(&random, AS_COOLING_COUNT);
      step->cooling_c_per_min = NAN;
    }
    char text[AS_HEAT_TREATMENT_TEXT_SIZE], round_trip[AS_HEAT_TREATMENT_TEXT_SIZE];
    as_format_heat_treatment(text, &expected);
    as_parse_heat_treatment(text, &actual);
    as_format_heat_treatment(round_trip, &actual);
    assert_string_equal(round_trip, text);
    assert_int_equal(actual.step_count, expected.step_count);
  }
}

TEST(keeps_the_last_steps_of_a_long_text) {
  char text[1024] = "";
  for (int i = 0; i < 20; i++) snprintf(text + strlen(text), 32, "%d C 1 h then ", 500 + 20 * i);
  AsHeatTreatment treatment;
  as_parse_heat_treatment(text, &treatment);
  assert_true(treatment.is_truncated);
  assert_near(treatment.steps[AS_MAX_HEAT_STEPS - 1].temperature_c, 880, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parses_texts_into_steps),
      cmocka_unit_test(formatted_steps_parse_to_the_same_steps),
      cmocka_unit_test(keeps_the_last_steps_of_a_long_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

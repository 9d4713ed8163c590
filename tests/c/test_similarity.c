#include "alloys.h"
#include "analysis/similarity.h"
#include "base/arena.h"
#include "support.h"

#include <math.h>

static const AsConditionSet ALL_CONDITIONS = AS_CONDITION_BIT(AS_CONDITION_COUNT) - 1;

static void assert_similarity(const AsSample *a, const AsSample *b, bool expected) {
  assert_int_equal(as_are_samples_similar(a, b, ALL_CONDITIONS), expected);
  assert_int_equal(as_are_samples_similar(b, a, ALL_CONDITIONS), expected);
}

TEST(heats_of_one_grade_are_similar_and_other_grades_are_not) {
  const struct {
    const char *a, *b;
    bool expected;
  } cases[] = {{"316L", "Fe-17Cr-10.2Ni-2.1Mo-1.8Mn-0.04N", true},
               {"316L", "Fe-17Cr-12Ni-2.5Mo", true},
               {"2205", "Fe-22Cr-5.5Ni-3.1Mo-0.16N", true},
               {"316L", "304L", false},
               {"316L", "317L", false},
               {"304", "303", false},
               {"2205", "2507", false},
               {"2205", "Fe-22Cr-5.5Ni-3.1Mo", false},
               {"2205", "Fe-25Cr-5.5Ni-2.5Mo-0.16N", false},
               {"2205", "Fe-23Cr-5.5Ni-3.5Mo-0.05N", false},
               {"AA1050", "AA2024", false}};
  for (size_t i = 0; i < AS_COUNT(cases); i++) {
    const AsSample a = parse_sample(cases[i].a), b = parse_sample(cases[i].b);
    assert_similarity(&a, &b, cases[i].expected);
  }
}

TEST(water_must_agree_except_in_temperature) {
  const struct {
    AsCondition condition;
    double value;
    bool expected;
  } cases[] = {{AS_TEMPERATURE, 90, true}, {AS_CHLORIDE, 1, true},   {AS_CHLORIDE, 0.1, false},
               {AS_PH, 8.2, true},         {AS_PH, 2, false},        {AS_PH, NAN, true},
               {AS_SULFATE, 0.028, true},  {AS_NITRATE, 0.2, false}, {AS_SURFACE_GRIT, 220, true}};
  const AsSample standard = parse_sample("316L");
  for (size_t i = 0; i < AS_COUNT(cases); i++) {
    AsSample other = standard;
    as_set_condition(&other, cases[i].condition, cases[i].value);
    assert_similarity(&standard, &other, cases[i].expected);
    assert_true(as_are_samples_similar(&standard, &other, 0));
  }
}

TEST(an_aged_sample_differs_from_an_annealed_one) {
  const AsSample untreated = parse_sample("2205");
  AsSample treated = untreated;
  treated.text[AS_TEXT_HEAT_TREATMENT] = "1050 C for 30 min, water quenched";
  assert_similarity(&untreated, &treated, true);
  treated.text[AS_TEXT_HEAT_TREATMENT] = "1050 C for 30 min, water quenched, then 800 C for 1 h";
  assert_similarity(&untreated, &treated, false);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(heats_of_one_grade_are_similar_and_other_grades_are_not),
      cmocka_unit_test(water_must_agree_except_in_temperature),
      cmocka_unit_test(an_aged_sample_differs_from_an_annealed_one)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

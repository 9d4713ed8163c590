/* The text parser, against concentrations worked out from formula masses. */
#include "support.h"

#include "base/arena.h"
#include "data/text_conditions.h"
#include "data/text_tokens.h"

#include <math.h>

static void assert_concentration(const char *text, AsCondition condition, double expected_m) {
  const double actual_m = as_parse_solution(text).values[condition];
  if (isnan(expected_m) ? !isnan(actual_m) : !(fabs(actual_m - expected_m) <= 0.03 * expected_m))
    fail_msg("\"%s\" gives %s = %g; expected %g", text, as_get_condition_name(condition), actual_m,
             expected_m);
}

TEST(parses_chloride_in_any_notation) {
  static const struct {
    const char *text;
    double chloride_m;
  } CASES[] = {{"deaerated 0.01 M NaCl", 0.01},
               {"0.1 M NaCl + 1 M HCl", 1.1},
               {"4M MgCl2", 8},
               {"0.5 mol/L calcium chloride", 1},
               {"0.1 M FeCl₃", 0.3},
               {"0.1N CaCl2", 0.1},
               {"3.5 wt.% NaCl", 0.611},
               {"NaCl 3,5 %", 0.611},
               {"3.5% (0.6M) NaCl pH3", 0.6},
               {"NaCl (0.5 M)", 0.5},
               {"3.5% NaCl (21700 ppm Cl)", 0.611},
               {"500 ppm Cl-", 0.0141},
               {"[Cl⁻] = 50 mM", 0.05},
               {"1000 ppm NaCl, pH 7.8", 0.0171},
               {"16,000 mg/L chloride", 0.451},
               {"16 000 mg/L chloride", 0.451},
               {"35 g/L sodium chloride", 0.599},
               {"5.5 x 10-3 M NaCl", 0.0055},
               {"1e-3 M KCl", 0.001},
               {"10% FeCl3·6H2O", 1.18},
               {"NaCl 0.5 M Na2SO4 0.1 M", 0.5},
               {"0.1 M NaOH 0.5 M NaCl", 0.5},
               {"0.6 M NaCl free chlorine 1 ppm", 0.6},
               {"0.6 M NaCl free of H2S", 0.6},
               {"chloride-free 0.5 M H2SO4", 0},
               {"NaCl + 0.1 M Na2SO4", NAN},
               {"NaCl at 25 C", NAN},
               {"0.1 M HClO4", NAN},
               {"1 ppm Cl2, 5 ppm NaOCl, 2 ppm chlorine", NAN},
               {"", NAN}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    assert_concentration(CASES[i].text, AS_CHLORIDE, CASES[i].chloride_m);
    assert_false(as_parse_solution(CASES[i].text).has_unparsed_chloride);
  }
  assert_true(as_parse_solution("3 spoons NaCl").has_unparsed_chloride);
  assert_true(as_parse_solution("0.5 NaCl").has_unparsed_chloride);
}

TEST(parses_other_anions) {
  assert_concentration("600 ppm sulfate", AS_SULFATE, 0.00625);
  assert_concentration("60,000 mg/L SO4 2-", AS_SULFATE, 0.625);
  assert_concentration("0.1 N H2SO4, 0.05N NaCl", AS_SULFATE, 0.05);
  assert_concentration("0.1 M H2SO4 + 0.4M Na2SO4 + 0.12 M NaCl", AS_SULFATE, 0.5);
  assert_concentration("0.2 M (NH4)2SO4", AS_SULFATE, 0.2);
  assert_concentration("0.6 M NaCl with 1 M nitrate", AS_NITRATE, 1);
  assert_concentration("0.1 M Ca(NO3)2", AS_NITRATE, 0.2);
  assert_concentration("0.6 M NaCl, no nitrate", AS_NITRATE, 0);
  assert_concentration("1.0M NaBr PH=3", AS_BROMIDE, 1);
  assert_concentration("0.1 M NaBr", AS_CHLORIDE, 0);
  assert_concentration("0.1 M NaBr + 0.5 M NaCl", AS_CHLORIDE, 0.5);
  assert_false(as_parse_solution("seawater with 0.1 M NaBr").values[AS_CHLORIDE] == 0);
  assert_false(as_parse_solution("brine with 65 ppm bromide").values[AS_CHLORIDE] == 0);
  assert_false(as_parse_solution("65 ppm bromide").values[AS_CHLORIDE] == 0);
  assert_float_equal(as_parse_solution("0.1 M NaCl + 0.05M Na2MoO4").inhibitor_m, 0.05, 1e-6);
}

TEST(resolves_negation) {
  static const char *const ABSENT[] = {"H2S free",  "H2S-free brine",       "no H2S",
                                       "H2S: none", "without O2 or H2S",    "free from H2S",
                                       "0 ppm H2S", "H2S was not detected", "non-sour"};
  static const char *const PRESENT[] = {"0.01 atm H2S", "no oxygen, H2S saturated",
                                        "oxygen-free H2S brine", "1 mM Na2S2O3",
                                        "no oxygen but H2S"};
  for (size_t i = 0; i < AS_COUNT(ABSENT); i++)
    if (as_parse_solution(ABSENT[i]).has_sulfide) fail_msg("\"%s\" has sulfide", ABSENT[i]);
  for (size_t i = 0; i < AS_COUNT(PRESENT); i++)
    if (!as_parse_solution(PRESENT[i]).has_sulfide) fail_msg("\"%s\" has none", PRESENT[i]);
  assert_true(as_text_asserts_word("5 % σ phase", "sigma σ"));
  assert_false(as_text_asserts_word("sigma phase absent", "sigma"));
}

static double parse_grit(const char *comments) {
  const char *text[AS_TEXT_COUNT] = {"", "", "", "", "", ""};
  text[AS_TEXT_COMMENTS] = comments;
  return as_parse_text_conditions(text).values[AS_SURFACE_GRIT];
}

TEST(parses_surface_finish_and_scan_rate) {
  assert_float_equal(parse_grit("polished to a 320-grit finish"), 320, 0);
  assert_float_equal(parse_grit("120 grit, then ground to P1200"), 1200, 0);
  assert_float_equal(parse_grit("600 grit and 1 µm diamond paste"), AS_POLISHED_GRIT, 0);
  assert_float_equal(parse_grit("polished"), AS_POLISHED_GRIT, 0);
  assert_true(isnan(parse_grit("not polished; heat P600")));
  assert_float_equal(as_parse_scan_rate("0,5"), 0.5, 1e-6);
  assert_float_equal(as_parse_scan_rate("10 mV/min"), 1.0 / 6, 1e-6);
  assert_true(isnan(as_parse_scan_rate("20mV steps")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parses_chloride_in_any_notation), cmocka_unit_test(parses_other_anions),
      cmocka_unit_test(resolves_negation), cmocka_unit_test(parses_surface_finish_and_scan_rate)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Alloy parser: each notation, and the errors for invalid text. */
#include "alloys.h"
#include "text_rows.h"
#include "support.h"

#include <math.h>
#include <string.h>

/* `expected` lists every element on any scale, as in "Cr 18 Fe 82". */
static void check_amounts(const char *text, const AsComposition *composition, AsBasis basis,
                          const char *expected, double tolerance_pct) {
  double amounts[AS_ELEMENT_COUNT] = {0}, total = 0;
  for (char *cursor = (char *)expected; *cursor; cursor += *cursor == ' ') {
    size_t length = strcspn(cursor, " ");
    int element = as_find_element_by_symbol(cursor, length);
    require(element != AS_NO_ELEMENT);
    total += amounts[element] = strtod(cursor + length, &cursor);
  }
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    double pct = as_get_element_pct(composition, element, basis);
    if (!(fabs(pct - 100 * amounts[element] / total) <= tolerance_pct))
      fail_msg("%s: %s is %g; expected %s", text, as_get_element_symbol(element), pct, expected);
  }
}

typedef struct {
  const char *text, *expected;
} TestCase;

static void check_cases(const TestCase *cases, size_t count, AsBasis basis,
                        const AsParseOptions *options) {
  for (size_t i = 0; i < count; i++) {
    AsParsedAlloy parsed = parse_alloy_with_options(cases[i].text, options);
    if (parsed.basis != basis) fail_msg("%s was parsed in the wrong basis", cases[i].text);
    check_amounts(cases[i].text, &parsed.composition, basis, cases[i].expected, 1e-9);
  }
}

static AsError expect_parse_error(const char *text, AsParsedAlloy *parsed) {
  AsError error = {0};
  if (as_parse_alloy(text, strlen(text), NULL, parsed, &error))
    fail_msg("expected a parse error for %s", text);
  return error;
}

TEST(parses_fixture_cases) {
  AsArena arena = {0};
  size_t size;
  char *file = read_file("tests/fixtures/compositions.csv", &size);
  AsRows rows = split_text(&arena, file, size);
  size_t case_count = 0;
  for (size_t i = 1; i < rows.count && rows.rows[i].count == 3; i++, case_count++) {
    const char *text = rows.rows[i].cells[0], *expected = rows.rows[i].cells[1];
    AsParsedAlloy parsed;
    if (strcmp(expected, "refused") == 0) {
      assert_int_equal(expect_parse_error(text, &parsed).code, AS_ERROR_INPUT);
    } else {
      parsed = parse_alloy_with_options(text, NULL);
      check_amounts(text, &parsed.composition, AS_BY_ATOMS, expected, 2e-4);
    }
  }
  assert_int_equal(case_count, 43);
  free(file);
  as_arena_free(&arena);
}

TEST(formulas_default_to_atomic_basis) {
  static const char AL05[] = "Al 0.5 Co 1 Cr 1 Fe 1 Ni 1", EQUIATOMIC[] = "Co 1 Cr 1 Ni 1";
  static const TestCase CASES[] = {{"Al 0.5 CoCrFeNi", AL05},
                                   {"al0.5cocrfeni", AL05},
                                   {"AL0.5COCRFENI", AL05},
                                   {"$\\mathrm{Al}_{0.5}$CoCrFeNi", AL05},
                                   {"Al0·5CoCrFeNi", AL05},
                                   {"Al(0.5)CoCrFeNi", AL05},
                                   {"Ａｌ０．５CoCrFeNi", AL05},
                                   {"\xEF\xBB\xBF\"CoCrFeNi-Al0.5\" (at.%)", AL05},
                                   {"CoCrNi medium-entropy alloy", EQUIATOMIC},
                                   {"Co, Cr, Ni", EQUIATOMIC},
                                   {"cobalt + chromium + nickel", EQUIATOMIC},
                                   {"(FeCoNi)87-Al7Ti6", "Fe 29 Co 29 Ni 29 Al 7 Ti 6"},
                                   {"{(Co,Cr)0.8Ni0.2}90Al10", "Co 36 Cr 36 Ni 18 Al 10"},
                                   {"(Fe,Ni)3Al", "Fe 1.5 Ni 1.5 Al 1"},
                                   {"Ni3[Al, Ti]", "Ni 3 Al 0.5 Ti 0.5"},
                                   {"(Cr/Fe)23C6", "Cr 11.5 Fe 11.5 C 6"},
                                   {"(Fe0.7,Ni0.3)3Al", "Fe 2.1 Ni 0.9 Al 1"},
                                   {"(Fe0,5Ni0,5)3Al", "Fe 1.5 Ni 1.5 Al 1"},
                                   {"Al0.005(CoCr)", "Al 0.005 Co 1 Cr 1"},
                                   {"Fe40-Mn40-Co10-Cr10", "Fe 40 Mn 40 Co 10 Cr 10"},
                                   {"Nd2Fe14B", "Nd 2 Fe 14 B 1"},
                                   {"TiN", "Ti 1 N 1"},
                                   {"tin", "Sn 1"},
                                   {"WC", "W 1 C 1"},
                                   {"CO", "Co 1"},
                                   {"Na", "Na 1"},
                                   {"Cr 20, Fe 80, in atomic percent", "Cr 20 Fe 80"}};
  check_cases(CASES, AS_COUNT(CASES), AS_BY_ATOMS, NULL);
}

TEST(dashed_names_and_lists_default_to_weight_basis) {
  static const char STEEL[] = "Fe 74 Cr 18 Ni 8";
  static const TestCase CASES[] = {
      {"fe-18cr-8ni", STEEL},
      {"Fe - 18 % Cr - 8 % Ni", STEEL},
      {"Fe-Cr18-Ni8", STEEL},
      {"Fe + 18 wt% Cr + 8 wt% Ni", STEEL},
      {"Fe-(16-20)Cr-<16Ni", STEEL},
      {"74Fe-18Cr-8Ni", STEEL},
      {"74/18/8 Fe/Cr/Ni", STEEL},
      {"18Cr 8Ni bal. Fe", STEEL},
      {"Cr-18 Ni-8 Fe-bal", STEEL},
      {"Fe74, Cr18, Ni8", STEEL},
      {"Fe 0.74, Cr 0.18, Ni 0.08", STEEL},
      {"Cr 18 ± 0.5, Ni 7 to 9, Ti -, Mo n.d., Fe rest", STEEL},
      {"Cr 16,0~20,0; Ni ≥8; Fe Basis", STEEL},
      {"- Chromium (Cr): 18%\r\n- Nickel (Ni): 8%\r\n- Iron (Fe): Balance", STEEL},
      {"Cr\n18\nNi\n8\nFe\nbal", STEEL},
      {"Cr,18\nNi,8\nFe,bal", STEEL},
      {"304L: Cr 18, Ni 8 and the balance iron", STEEL},
      {"Heat no. A1234-B Cr 18 Ni 8 H 2 ppm CE 0.4 Fe bal", STEEL},
      {"Chemical composition (mass %): C 0.04 max, Cb+Ta 0.5, Fe 99.48", "C 0.02 Nb 0.5 Fe 99.48"},
      {"Co-28Cr-6Mo", "Co 66 Cr 28 Mo 6"},
      {"Tested in accordance with EN 10204 3.1\nCr 18\nNi 8\nFe bal", STEEL},
      {"Nb 0.4, Nb+Ta 0.5, Fe bal", "Nb 0.4 Fe 99.6"},
      {"Fe 80.5, Cr 20.5", "Fe 80.5 Cr 20.5"}};
  check_cases(CASES, AS_COUNT(CASES), AS_BY_WEIGHT, NULL);
}

TEST(parses_pasted_certificate_tables) {
  static const char HEAT[] = "C 0.02 Cr 17.5 Fe 82.48";
  static const TestCase CASES[] = {
      {"C Cr Fe 0.02 17.5 bal", HEAT},
      {"C,Cr,Fe\n0.02,17.5,bal", HEAT},
      {"C;Cr;Fe\n0,02;17,5;Rest", HEAT},
      {"C\tMn\tCr\tFe\n0.02\t\t17.5\tbal", HEAT},
      {"\tC\tMn\tCr\tFe\n7\t0.02\t\t17.5\tbal", HEAT},
      {"C Mn Cr Fe\n0.02 - 17.5 bal", HEAT},
      {"C Cr Fe\n<0.04 17 - 18 bal", HEAT},
      {"C (ppm) Ti Cr Fe\n200 ND 17.5 bal", HEAT},
      {"Heat No. C Cr Fe\n12345 0.02 17.5 bal", HEAT},
      {"Grade C Cr Fe\n316L 0.02 17.5 bal", HEAT},
      {"| C | Cr | Fe |\n|---|---|---|\n| 0.02 | 17.5 | bal |", HEAT},
      {"%C %Mn\n0.02 0\n%Cr %Fe\n17.5 bal", HEAT},
      {"C Cr\n% %\n0.02 17.5\nFe bal", HEAT},
      {"Inspection certificate EN 10204 3.1\nGrade: 316L\nElement\tC\tCr\tFe\nMin\t-\t16\nMax\t0.03"
       "\t18\nActual\t0.02\t17.5\tbal\nRm 600 MPa",
       HEAT}};
  check_cases(CASES, AS_COUNT(CASES), AS_BY_WEIGHT, NULL);
}

TEST(substitutes_variable_x) {
  const AsParseOptions options = {.has_x = true, .x = 0.25};
  static const TestCase ATOMIC[] = {{"AlxCoCr", "Al 0.25 Co 1 Cr 1"},
                                    {"alₓcocr", "Al 0.25 Co 1 Cr 1"},
                                    {"CoCrVx", "V 0.25 Co 1 Cr 1"},
                                    {"Al2xTix/2Co", "Al 0.5 Ti 0.125 Co 1"},
                                    {"Fe80-xMnxCr20", "Fe 79.75 Mn 0.25 Cr 20"},
                                    {"Fe(80−x)MnxCr20", "Fe 79.75 Mn 0.25 Cr 20"},
                                    {"Al_{x}(CoCr)_{1-x}", "Al 0.25 Co 0.375 Cr 0.375"}};
  static const TestCase BY_WEIGHT[] = {{"Fe-xCr", "Fe 99.75 Cr 0.25"},
                                       {"Fe-(20-x)Cr-xNi", "Fe 80 Cr 19.75 Ni 0.25"},
                                       {"Cr 18, Mo x, Fe bal", "Fe 81.75 Cr 18 Mo 0.25"}};
  check_cases(ATOMIC, AS_COUNT(ATOMIC), AS_BY_ATOMS, &options);
  check_cases(BY_WEIGHT, AS_COUNT(BY_WEIGHT), AS_BY_WEIGHT, &options);
  assert_true(parse_alloy_with_options("AlxCoCr", &options).has_x);
  assert_false(parse_alloy_with_options("C 0.1 max, Fe bal", &options).has_x);
  AsParsedAlloy parsed;
  AsError error;
  assert_false(as_parse_alloy("Al0.1-xCo", 9, &options, &parsed, &error));
  expect_parse_error("Fe-xCr", &parsed);
  assert_true(parsed.has_x);
}

TEST(text_overrides_parse_options) {
  static const TestCase WITH_BALANCE[] = {{"Cr 18, Ni 8", "Fe 74 Cr 18 Ni 8"},
                                          {"Cr18Ni8 wt%", "Fe 74 Cr 18 Ni 8"},
                                          {"C0.1 Cr18 Ni8", "Fe 73.9 Cr 18 Ni 8 C 0.1"},
                                          {"C 0.2, Mn 0.8", "Fe 99 C 0.2 Mn 0.8"},
                                          {"Cr 20, Ni bal", "Ni 80 Cr 20"},
                                          {"Cr 20, Ni 80", "Ni 80 Cr 20"}};
  check_cases(WITH_BALANCE, AS_COUNT(WITH_BALANCE), AS_BY_WEIGHT,
              &(AsParseOptions){.has_balance = true, .balance = AS_FE});
  const AsParseOptions atomic = {.basis = AS_BY_ATOMS};
  check_cases(&(TestCase){"Ti-6Al-4V", "Ti 90 Al 6 V 4"}, 1, AS_BY_ATOMS, &atomic);
  check_cases(&(TestCase){"Al-4 wt% Cu", "Al 96 Cu 4"}, 1, AS_BY_WEIGHT, &atomic);
  assert_string_equal(parse_alloy_with_options("C276", &atomic).grade->name, "C-276");
}

TEST(assumptions_set_note_flags) {
  static const struct {
    const char *text;
    AsNote note;
  } CASES[] = {{"316L", AS_NOTE_NOMINAL},
               {"C <0.1, Fe bal", AS_NOTE_LIMIT},
               {"Cr 12 min, Fe bal", AS_NOTE_MINIMUM},
               {"Cr 16-18, Fe bal", AS_NOTE_RANGE},
               {"Fe 80, Cr 19.5", AS_NOTE_RESCALED},
               {"Fe 0.8, Cr 0.2", AS_NOTE_FRACTIONS},
               {"Fe-Cr", AS_NOTE_EQUIATOMIC},
               {"H 0.01, Ti bal", AS_NOTE_IGNORED},
               {"Nb+Ta 3, Ni bal", AS_NOTE_SUM},
               {"Fe18Cr8Ni", AS_NOTE_RATIO},
               {"(Fe,Ni)3Al", AS_NOTE_SHARED_SITE}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++)
    assert_int_equal(parse_alloy_with_options(CASES[i].text, NULL).notes, 1U << CASES[i].note);
  assert_int_equal(parse_alloy_with_options("Al0.5CoCrFeNi", NULL).notes, 0);
}

TEST(errors_report_cause_and_span) {
  static const struct {
    const char *text, *cause,
        *remaining_text; /* `remaining_text` is the rest of the text at the error's position */
  } CASES[] = {{"CoCrXz", "\"Xz\" is not an element", "Xz"},
               {"Al₀.₃Co<sub>2</sub>Qq", "\"Qq\" is not an element", "Qq"},
               {"Fe 50, Сr 50", "\"Сr\" is not an element", "Сr 50"},
               {"Fe(CoCr", "not closed", "(CoCr"},
               {"Fe(CoCr]", "not closed", "(CoCr]"},
               {"CoCr)", "no matching opening bracket", ")"},
               {"CoCrFeNi-5Al", "follows no element", "-5Al"},
               {"Fe1e999", "too large", "1e999"},
               {"Cr 1.2.3, Fe bal", "not a number", "1.2.3, Fe bal"},
               {"Cr 18, Cr 20, Fe bal", "listed twice", "Cr 20, Fe bal"},
               {"Cr: −5, Fe bal", "negative", "−5, Fe bal"},
               {"Cr 18-16, Fe bal", "descending range", "18-16, Fe bal"},
               {"Fe bal, Ni bal", "second balance", "bal"},
               {"Fe, 18 Cr, 8 Ni", "\"Fe\" has no amount", "Fe, 18 Cr, 8 Ni"},
               {"Fe-18Cr-Ti", "\"Ti\" has no amount", "Ti"},
               {"Fe-1C-17Cr-bal", "\"Fe\" has no amount", "Fe-1C-17Cr-bal"},
               {"Cr 17 18\nFe bal", "belongs to no element", "18\nFe bal"},
               {"Crr 18\nFe bal", "\"Crr\" is not an element", "Crr 18\nFe bal"},
               {"Fe bal\nMo2.1 by XRF", "\"by\" is not an element", "by XRF"},
               {"Cr 18 at%, Fe 82 wt%", "differs from the basis", "wt%"},
               {"B 1,200 ppm, Fe bal", "ambiguous", "1,200 ppm, Fe bal"},
               {"Cr B\n% ppm\n18 30\nFe bal", "must follow an element", "ppm\n18 30\nFe bal"},
               {"C Cr Fe\n18 bal", "one value for each name", "18 bal"},
               {"Cr Ni Fe\n1 18 8 bal", "one value for each name", "1 18 8 bal"},
               {"Cr Ni Fe\n18 8 bal\n17 9 bal", "second row", "17 9 bal"},
               {"S32102", "not a built-in grade", "S32102"},
               {"SUS329", "not a built-in grade", "SUS329"},
               {"UNKNOWN", "letter case", "UNKNOWN"},
               {"N/A", "missing value", "N/A"},
               {"Fe\xff", "not UTF-8", "\xff"},
               {"Fe\x07", "control character", "\x07"},
               {"Fe 80.5, Cr 20.6", "101.1 %", "Fe 80.5, Cr 20.6"},
               {"Fe70Cr18 wt%", "88 %", "Fe70Cr18 wt%"},
               {" ", "no alloy", " "}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsParsedAlloy parsed;
    AsError error = expect_parse_error(CASES[i].text, &parsed);
    assert_contains(error.message, CASES[i].cause);
    assert_string_equal(CASES[i].text + error.position, CASES[i].remaining_text);
    assert_in_range(error.length, 1, strlen(CASES[i].remaining_text));
  }
}

TEST(errors_suggest_spelling_and_balance) {
  static const TestCase SPELLINGS[] = {{"FeCocrNi", "FeCoCrNi"},
                                       {"AICoCrFeNi", "AlCoCrFeNi"},
                                       {"Chromum 18, Iron 82", "Chromium 18, Iron 82"},
                                       {"Hasteloy C276", "C-276"},
                                       {"316L annealed", "316L"},
                                       {"AISI 1050", ""},
                                       {"CoCrXz", ""},
                                       {"NaN", ""}};
  static const TestCase BALANCES[] = {{"Cr 18, Ni 8", "Fe"},    {"Cr 22, Mo 9, Nb 3.6", "Ni"},
                                      {"Cu 4.4, Mg 1.5", "Al"}, {"Al 6, V 4", "Ti"},
                                      {"C 0.2, Mn 0.8", "Fe"},  {"Fe 70, Cr 18", ""}};
  AsParsedAlloy parsed;
  for (size_t i = 0; i < AS_COUNT(SPELLINGS); i++) {
    expect_parse_error(SPELLINGS[i].text, &parsed);
    assert_string_equal(parsed.suggestion, SPELLINGS[i].expected);
  }
  for (size_t i = 0; i < AS_COUNT(BALANCES); i++) {
    expect_parse_error(BALANCES[i].text, &parsed);
    const char *expected = BALANCES[i].expected;
    assert_int_equal(parsed.likely_balance, as_find_element_by_symbol(expected, strlen(expected)));
  }
}

TEST(unknown_designations_are_reported_as_grades) {
  static const char *const DESIGNATIONS[] = {
      "Ti Grade 23", "Al 5754", "AL-6X", "AL 29-4-2", "Nitronic 60", "Inconel 617",    "253 MA",
      "B-3",         "C-22HS",  "CA6NM", "X65",       "SUS329J1",    "X2CrNiMo17-13-2"};
  for (size_t i = 0; i < AS_COUNT(DESIGNATIONS); i++) {
    AsParsedAlloy parsed;
    const AsError error = expect_parse_error(DESIGNATIONS[i], &parsed);
    assert_contains(error.message, "not a built-in grade");
    assert_contains(error.message, DESIGNATIONS[i]);
    assert_int_equal(parsed.likely_balance, AS_NO_ELEMENT);
  }
}

TEST(family_names_list_their_members) {
  static const TestCase CASES[] = {{"6Mo", "254 SMO"},       {"6% Mo", "254 SMO"},
                                   {"Super-Duplex", "2507"}, {"duplex stainless steel", "2205"},
                                   {"Hastelloy", "C-276"},   {"18-8", "304"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsParsedAlloy parsed;
    assert_contains(expect_parse_error(CASES[i].text, &parsed).message, "family of grades");
    assert_string_equal(parsed.suggestion, CASES[i].expected);
    for (const char *name = parsed.group_members; *name; name += strspn(name, ", ")) {
      const size_t length = strcspn(name, ",");
      assert_non_null(as_find_grade(name, length));
      name += length;
    }
  }
}

TEST(enforces_length_and_nesting_limits) {
  char text[AS_MAX_ALLOY_BYTES + 2] = {0};
  AsParsedAlloy parsed;
  for (size_t i = 0; i < AS_MAX_ALLOY_BYTES; i++) text[i] = "FeNi"[i % 4];
  assert_near(parse_composition(text).atomic[AS_FE], 0.5, 1e-12);
  text[AS_MAX_ALLOY_BYTES] = 'C';
  AsError error = expect_parse_error(text, &parsed);
  assert_int_equal(error.code, AS_ERROR_LIMIT);
  assert_contains(error.message, "4096");

  const char *nested = "(((((((((((((((((FeNi)))))))))))))))))";
  assert_int_equal(expect_parse_error(nested, &parsed).code, AS_ERROR_LIMIT);
  assert_true(as_parse_alloy(nested + 1, strlen(nested) - 2, NULL, &parsed, &error));
}

TEST(cells_parse_like_list_values) {
  static const struct {
    const char *cell;
    double pct;
  } CASES[] = {{"17.2", 17.2},
               {" 17,2 %", 17.2},
               {"<0.005", 0.0025},
               {"0.03 max", 0.015},
               {"Max. 0.03", 0.015},
               {"16–18", 17},
               {"30 ppm", 0.003},
               {"", 0},
               {"—", 0},
               {"NA", 0},
               {"n.d.", 0}};
  AsError error;
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsAmounts amounts = {0};
    AsParsedAlloy parsed;
    assert_true(as_amounts_add(&amounts, AS_CR, CASES[i].cell, strlen(CASES[i].cell), 1, &error));
    assert_true(as_amounts_add(&amounts, AS_B, "20", 2, 1e-4, &error));
    assert_true(as_amounts_add(&amounts, AS_FE, "Bal.", 4, 1, &error));
    assert_true(as_amounts_resolve(&amounts, NULL, &parsed, &error));
    assert_near(parsed.composition.weight_pct[AS_FE], 100 - 0.002 - CASES[i].pct, 1e-10);
  }
  static const char *const INVALID_CELLS[] = {"-1", "high", "1 2", "x", "18 Cr"};
  for (size_t i = 0; i < AS_COUNT(INVALID_CELLS); i++) {
    assert_false(as_amounts_add(&(AsAmounts){0}, AS_CR, INVALID_CELLS[i], strlen(INVALID_CELLS[i]),
                                1, &error));
    assert_contains(error.message, INVALID_CELLS[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parses_fixture_cases),
      cmocka_unit_test(formulas_default_to_atomic_basis),
      cmocka_unit_test(dashed_names_and_lists_default_to_weight_basis),
      cmocka_unit_test(parses_pasted_certificate_tables),
      cmocka_unit_test(substitutes_variable_x),
      cmocka_unit_test(text_overrides_parse_options),
      cmocka_unit_test(assumptions_set_note_flags),
      cmocka_unit_test(errors_report_cause_and_span),
      cmocka_unit_test(errors_suggest_spelling_and_balance),
      cmocka_unit_test(unknown_designations_are_reported_as_grades),
      cmocka_unit_test(family_names_list_their_members),
      cmocka_unit_test(enforces_length_and_nesting_limits),
      cmocka_unit_test(cells_parse_like_list_values)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

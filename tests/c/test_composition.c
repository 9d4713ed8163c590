/* Elements, grades and units, and property tests of compositions. */
#include "alloys.h"
#include "base/arena.h"
#include "chem/empirical_rules.h"
#include "chem/units.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TRIAL_COUNT = 2000 };

static void assert_compositions_equal(const AsComposition *a, const AsComposition *b,
                                      double relative_tolerance) {
  assert_int_equal(a->count, b->count);
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    assert_near(a->atomic[element], b->atomic[element], relative_tolerance * b->atomic[element]);
    assert_near(a->weight_pct[element], b->weight_pct[element],
                relative_tolerance * b->weight_pct[element]);
  }
}

TEST(finds_every_element_by_symbol_and_name) {
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    assert_near(parse_composition(AS_ELEMENTS[element].symbol).atomic[element], 1, 0);
    assert_near(parse_composition(AS_ELEMENTS[element].name).atomic[element], 1, 0);
  }
  assert_int_equal(AS_ELEMENTS[AS_FE].z, 26);
  assert_int_equal(AS_ELEMENTS[AS_U].z, 92);
}

TEST(weight_and_atomic_bases_round_trip) {
  AsRandom random = as_random_init(1, 0);
  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    AsComposition first = make_random_alloy(&random, 12), second;
    require(as_composition_from_weight(&second, first.weight_pct));
    assert_compositions_equal(&second, &first, 1e-13);
  }
}

TEST(formatted_composition_round_trips) {
  AsRandom random = as_random_init(2, 0);
  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    AsComposition first = make_random_alloy(&random, trial % 10 ? 5 : 200);
    int digits = 4 + trial % 12;
    for (AsBasis basis = AS_BY_WEIGHT; basis <= AS_BY_ATOMS; basis++) {
      char text[AS_COMPOSITION_TEXT_SIZE];
      as_format_composition(text, &first, basis, digits);
      AsComposition second = parse_composition(text);
      assert_compositions_equal(&second, &first, pow(10, 1.3 - digits));
    }
  }
}

TEST(parsing_is_invariant_to_order_scale_and_notation) {
  AsRandom random = as_random_init(3, 0);
  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    AsComposition first = make_random_alloy(&random, 8);
    if (first.count < 2) continue;
    size_t order[AS_ELEMENT_COUNT];
    as_random_permutation(&random, order, first.count);
    double scale = pow(10, 4 * as_random_uniform(&random) - 2);
    enum { FORMULA, DASHED, LIST, AMOUNT_FIRST, TABLE, NOTATION_COUNT };
    char texts[NOTATION_COUNT][1024] = {""};
#define APPEND(notation, ...)                                                                      \
  snprintf(texts[notation] + strlen(texts[notation]),                                              \
           sizeof texts[notation] - strlen(texts[notation]), __VA_ARGS__)
    for (size_t i = 0; i < first.count; i++) {
      int element = first.present[order[i]];
      const char *symbol = as_get_element_symbol(element);
      double pct = first.weight_pct[element];
      APPEND(FORMULA, "%s%.17g", symbol, scale * first.atomic[element]);
      if (i > 0) APPEND(DASHED, "-%.17g", pct);
      APPEND(DASHED, "%s", symbol);
      APPEND(LIST, "%s: %.17g; ", symbol, pct);
      APPEND(AMOUNT_FIRST, "%.17g%% %s\n", pct, AS_ELEMENTS[element].name);
      APPEND(TABLE, "%s\t", symbol);
    }
    for (size_t i = 0; i < first.count; i++)
      APPEND(TABLE, "%c%.17g", i ? '\t' : '\n', first.weight_pct[first.present[order[i]]]);
    for (int notation = 0; notation < NOTATION_COUNT; notation++) {
      AsComposition second = parse_composition(texts[notation]);
      assert_compositions_equal(&second, &first, 1e-9);
    }
  }
}

/* Any text gives either a normalised composition or an error whose span lies within the text. */
TEST(random_text_parses_or_reports_valid_span) {
  static const char *const FRAGMENTS[] = {
      "Fe", "Cr", "C",  "ni", "x",   "18", "0.5", "1e9", ",",   ".",   "-",   " ",    " ",   "\t",
      "\n", "(",  ")",  "<",  "bal", "%",  "wt%", "ppm", "max", ":",   "+",   "Heat", "₂",   "±",
      "/",  ";",  "_{", "}",  "é",   "0",  "|",   "at%", "Min", "n.d", "316", "AA",   "in ", "~"};
  AsRandom random = as_random_init(4, 0);
  int accepted_count = 0;
  for (int trial = 0; trial < 20 * TRIAL_COUNT; trial++) {
    char text[128];
    size_t length = 0;
    for (size_t remaining = as_random_below(&random, 14); remaining > 0; remaining--)
      for (const char *cursor = FRAGMENTS[as_random_below(&random, AS_COUNT(FRAGMENTS))]; *cursor;
           cursor++)
        text[length++] = *cursor;
    AsParseOptions options = {
        .has_balance = trial & 1, .balance = AS_FE, .has_x = trial & 2, .x = 3};
    AsParsedAlloy parsed;
    AsError error = {0};
    if (as_parse_alloy(text, length, &options, &parsed, &error)) {
      double total = 0;
      for (int element = 0; element < AS_ELEMENT_COUNT; element++)
        total += parsed.composition.atomic[element];
      assert_near(total, 1, 1e-12);
      accepted_count++;
    } else {
      assert_true(*error.message && error.position >= 0 && error.length >= 0);
      assert_true((size_t)error.position + (size_t)error.length <= length);
    }
  }
  assert_true(accepted_count > 200);
}

TEST(every_designation_resolves_to_its_grade) {
  assert_true(as_count_grades() >= 60);
  for (size_t index = 0; index < as_count_grades(); index++) {
    const AsGrade *grade = as_get_grade(index);
    AsParsedAlloy parsed = parse_alloy_with_options(grade->name, NULL);
    assert_ptr_equal(parsed.grade, grade);
    AsComposition from_text = parse_composition(grade->composition);
    assert_compositions_equal(&parsed.composition, &from_text, 1e-12);
    for (const char *cursor = grade->aliases; *cursor; cursor += strspn(cursor, "; ")) {
      size_t length = strcspn(cursor, ";");
      char alias[64];
      snprintf(alias, sizeof alias, "%.*s", (int)length, cursor);
      if (parse_alloy_with_options(alias, &(AsParseOptions){.has_balance = true, .balance = AS_FE})
              .grade != grade)
        fail_msg("%s is not %s", alias, grade->name);
      cursor += length;
    }
  }
}

TEST(finds_grades_by_spelling_variants) {
  static const char *const CASES[][2] = {{"316l", "316L"},
                                         {"430.0", "430"},
                                         {"1.441", "1.4410"},
                                         {"AISI 316 L stainless steel", "316L"},
                                         {"UNS S31603", "316L"},
                                         {"W.Nr. 1,4404", "1.4404"},
                                         {"4404", "1.4404"},
                                         {"WP316L", "WP316L"},
                                         {"UNS 31803", "S31803"},
                                         {"SUS 329 J3L", "SUS329J3L"},
                                         {"ASTM A240 316L", "316L"},
                                         {"F321", "321"},
                                         {"AL-2003", "AL 2003"},
                                         {"Ti Gr. 7", "Titanium Grade 7"},
                                         {"SUS304", "SUS304"},
                                         {"SUS321", "321"},
                                         {"304SS", "304"},
                                         {"SAF 2507", "2507"},
                                         {"2205 duplex", "2205"},
                                         {"254SMO", "254 SMO"},
                                         {"Inconel® 625", "Alloy 625"},
                                         {"IN718", "Alloy 718"},
                                         {"Hastelloy C–276", "C-276"},
                                         {"Alloy 201", "Nickel 201"},
                                         {"AA2024-T351", "AA2024"},
                                         {"Al 7075-T6", "AA7075"},
                                         {"EN AW-5083 H116", "AA5083"},
                                         {"Ti6Al4V", "Ti-6Al-4V"},
                                         {"cantor", "Cantor alloy"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    const AsGrade *grade = parse_alloy_with_options(CASES[i][0], NULL).grade;
    assert_string_equal(grade ? grade->name : "", CASES[i][1]);
  }
  static const char *const UNKNOWN_NAMES[] = {"Alloy 188", "AISI A2", "Inconel 304",
                                              "AISI 2024", "316-T6",  "C2.76"};
  for (size_t i = 0; i < AS_COUNT(UNKNOWN_NAMES); i++)
    assert_null(as_find_grade(UNKNOWN_NAMES[i], strlen(UNKNOWN_NAMES[i])));
  AsComposition cantor = parse_composition("Cantor alloy"),
                formula = parse_composition("CoCrFeMnNi");
  assert_compositions_equal(&cantor, &formula, 1e-12);
}

static double compute_pren_from_text(const char *text) {
  AsComposition composition = parse_composition(text);
  return as_compute_pren(&composition);
}

TEST(pren_applies_to_stainless_steels_and_nickel_alloys) {
  assert_near(compute_pren_from_text("Fe-25Cr-3Mo-2W-0.25N"), 25 + 3.3 * 4 + 4, 1e-9);
  assert_near(compute_pren_from_text("Ni-22Cr-9Mo"), 51.7, 1e-9);
  assert_true(compute_pren_from_text("304L") < compute_pren_from_text("316L") &&
              compute_pren_from_text("316L") < compute_pren_from_text("2205"));
  assert_true(compute_pren_from_text("2205") >= 35 && compute_pren_from_text("2507") > 40 &&
              compute_pren_from_text("254 SMO") > 40);
  assert_true(isnan(compute_pren_from_text("Fe-5Cr")) && isnan(compute_pren_from_text("Al-12Cr")) &&
              isnan(compute_pren_from_text("CoCrFeMnNi")));
}

TEST(classifies_alloys_by_composition) {
  static const char *const CASES[][2] = {{"316L", "Fe Alloy"},   {"Alloy 31", "Fe Alloy"},
                                         {"AA7075", "Al Alloy"}, {"C-276", "NiCrMo Alloy"},
                                         {"AlCoCrFeNi", "HEA"},  {"CoCrNi", "HEA"},
                                         {"Alloy 400", "Other"}, {"AZ31", "Other"}};
  for (size_t i = 0; i < AS_COUNT(CASES); i++) {
    AsComposition composition = parse_composition(CASES[i][0]);
    assert_string_equal(as_get_alloy_class_name(as_classify_alloy(&composition)), CASES[i][1]);
  }
}

TEST(interstitials_add_mass_but_no_volume) {
  AsComposition iron = parse_composition("Fe"), steel = parse_composition("Fe-1C"),
                carbide = parse_composition("B4C");
  assert_near(as_compute_density_g_cm3(&iron), 7.874, 1e-3);
  assert_near(as_compute_density_g_cm3(&steel), 7.874 / 0.99, 1e-3);
  assert_true(isnan(as_compute_density_g_cm3(&carbide)));
}

TEST(finds_spelled_out_units) {
  static const char *const SPELLINGS[] = {"mg/Liter", "mg/litre", "milligrams per liter"};
  for (size_t i = 0; i < AS_COUNT(SPELLINGS); i++) {
    AsUnit unit;
    AsError error;
    require(as_find_unit(AS_QUANTITY_CHLORIDE, SPELLINGS[i], strlen(SPELLINGS[i]), &unit, &error));
    assert_int_equal(unit, AS_UNIT_MG_L);
  }
}

TEST(units_convert_to_known_values) {
  assert_near(as_convert_from_unit(AS_UNIT_FAHRENHEIT, 212), 100, 1e-12);
  assert_near(as_convert_from_unit(AS_UNIT_KELVIN, 298.15), 25, 1e-12);
  assert_near(as_convert_from_unit(AS_UNIT_MG_L, 35453), 1, 1e-12);
  assert_near(as_convert_from_unit(AS_UNIT_PCT_NACL, 3.5), 0.611, 0.003);
  assert_near(as_convert_from_unit(AS_UNIT_PCT_NACL, 26), 5.32,
              0.03); /* nearly saturated, 1.197 kg/L */
  assert_near(as_convert_to_unit(AS_UNIT_MV_SHE, 0), 241, 0);
  assert_near(as_convert_to_unit(AS_UNIT_MV_AG_AGCL, 0), 44, 0);
  for (AsUnit unit = 0; unit < AS_UNIT_COUNT; unit++) {
    assert_near(as_convert_from_unit(unit, as_convert_to_unit(unit, 1.7)), 1.7, 1e-12);
    const AsUnitInfo *info = as_get_unit_info(unit);
    AsUnit found;
    AsError error;
    assert_true(as_find_unit(info->quantity, info->label, strlen(info->label), &found, &error));
    assert_int_equal(found, unit);
    assert_false(as_find_unit(info->quantity, "furlong", 7, &found, &error));
    assert_contains(error.message, info->name);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_every_element_by_symbol_and_name),
      cmocka_unit_test(weight_and_atomic_bases_round_trip),
      cmocka_unit_test(formatted_composition_round_trips),
      cmocka_unit_test(parsing_is_invariant_to_order_scale_and_notation),
      cmocka_unit_test(random_text_parses_or_reports_valid_span),
      cmocka_unit_test(every_designation_resolves_to_its_grade),
      cmocka_unit_test(finds_grades_by_spelling_variants),
      cmocka_unit_test(pren_applies_to_stainless_steels_and_nickel_alloys),
      cmocka_unit_test(classifies_alloys_by_composition),
      cmocka_unit_test(interstitials_add_mass_but_no_volume),
      cmocka_unit_test(finds_spelled_out_units),
      cmocka_unit_test(units_convert_to_known_values)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "models/corrosion/text_encoder.h"

#include "base/hash.h"
#include "data/text_conditions.h"
#include "data/text_tokens.h"
#include "math/scalar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Words about the metal, its preparation or the test, sorted for bisection; `*` is any suffix.
 * Salts and surface finishes are absent, because they are read as quantities. */
/* clang-format off */
static const char *const LEXICON[] = {
    "abrad*", "abras*", "acetic", "acetone", "acrylic", "activat*", "aerat*", "air", "alcohol",
    "alumina", "analys*", "anneal*", "anodic*", "arc", "argon", "atmosph*", "austenit*", "bars",
    "bcc", "blast*", "breakdown", "bridge", "brine", "bubbl*", "calomel", "carbide*", "cast",
    "casting*", "cathod*", "cell", "circuit", "cleaned", "cleaning", "cloth", "coated", "cold",
    "cooled", "cooling", "counter", "coupon*", "crevice*", "critical", "crucible*", "current",
    "curve*", "cyclic", "deaerat*", "deareat*", "decarbur*", "degreas*", "deioni*", "density",
    "deoxygen*", "deposit*", "desiccat*", "diameter", "disk", "distill*", "dried", "duplex",
    "ecorr", "edge*", "electrochem*", "electrode*", "electrolyt*", "electroplat*", "emery", "epoxy",
    "equilib*", "ethanol", "exposed", "exposure", "fcc", "ferrit*", "film", "flask", "foil",
    "forged", "furnace", "gasket", "glass", "grain", "homogeni*", "hot", "hydrogen", "immers*",
    "impedance", "implant*", "inclusion*", "induction", "ingot*", "initiat*", "insulat*", "lacquer",
    "laser", "machined", "martensit*", "masked", "mechanical*", "melt*", "metallograph*",
    "methanol", "microscop*", "mold", "mount*", "nitrid*", "nitrogen", "noble", "ocp", "oxide*",
    "oxygen", "painted", "passive", "passivity", "paste", "pickl*", "pits", "platinum", "polaris*",
    "polariz*", "polycryst*", "potential*", "potentiodyn*", "potentiomet*", "potentiostat*",
    "powder", "prepolari*", "pretreat*", "ptfe", "purg*", "purif*", "purity", "quench*", "reagent",
    "recorder", "recrystal*", "reference", "remelt*", "repassiv*", "resin", "reversed", "rinsed",
    "rod", "rods", "rolled", "rolling", "rotat*", "rubber", "saturated", "scan", "scanned",
    "scanning", "scans", "sce", "scratch*", "sealant", "seawater", "sheared", "sheet*", "silica",
    "silicone", "sinter*", "slurry", "solder*", "solidif*", "solvent", "sparged", "sputter*",
    "stabili*", "steady", "step", "stepped", "stepping", "steps", "strip*", "swag*", "sweep*",
    "synthetic", "tape", "teflon", "tempered", "thick*", "threaded", "ultrason*", "vacuum",
    "varnish", "washed", "wet", "wheel", "wire", "wrapped",
};
/* clang-format on */

enum {
  LEXICON_SIZE = AS_COUNT(LEXICON),
  QUANTITY_FEATURE_COUNT = AS_WORD_FEATURE_COUNT - LEXICON_SIZE
};
_Static_assert(QUANTITY_FEATURE_COUNT == 97, "a change of the hash needs a new feature_version");

static const char UNITS[] = "mv mv/* v v/* µa ua ma min mins minutes s sec seconds h hr hrs hour "
                            "hours cm cm2 mm mm2 µm um rpm";
static const char POTENTIOSTATIC[] = "potentiostatic* scratch* stepped";
static const char PASSIVATED[] = "passivated nitric hno3 electropolish*";
static const char SULFIDE[] = "h2s sour thiosul* na2s2o3";
static const char AMORPHOUS[] = "amorphous* glassy nanocrystalline";
static const char CRYSTALLIZED[] = "crystalline crystallized crystallised devitrified";

static int compare_with_pattern(const void *word, const void *entry) {
  const char *pattern = *(const char *const *)entry;
  const size_t length = strcspn(pattern, "*");
  return pattern[length] ? strncmp(word, pattern, length) : strcmp(word, pattern);
}

/* -1 if the word is not in the lexicon. */
static int find_word_feature(const char *word) {
  const char *const *entry = (const char *const *)bsearch(word, (const void *)LEXICON, LEXICON_SIZE,
                                                          sizeof *LEXICON, compare_with_pattern);
  return entry ? (int)(entry - LEXICON) : -1;
}

static int hash_quantity(double number, const char *unit) {
  const float value = (float)number;
  const uint64_t hash =
      as_hash_update(as_hash_update(AS_HASH_INITIAL, &value, sizeof value), unit, 1);
  return LEXICON_SIZE + (int)((hash >> 20) % QUANTITY_FEATURE_COUNT);
}

static void read_fact(AsTextFeatures *out, AsTextField field, const char *word) {
  if (field == AS_TEXT_SOLUTION) return;
  if (field == AS_TEXT_COMMENTS || field == AS_TEXT_TEST_METHOD)
    out->has_sulfide |= as_matches_word_patterns(word, SULFIDE);
  out->is_passivated |= as_matches_word_patterns(word, PASSIVATED);
  if (field == AS_TEXT_TEST_METHOD)
    out->is_potentiostatic |= as_matches_word_patterns(word, POTENTIOSTATIC);
  if (field == AS_TEXT_HEAT_TREATMENT || field == AS_TEXT_MICROSTRUCTURE)
    out->is_amorphous |= as_matches_word_patterns(word, AMORPHOUS);
  if (field == AS_TEXT_MICROSTRUCTURE)
    out->is_crystallized |= as_matches_word_patterns(word, CRYSTALLIZED);
}

static void read_field(AsTextFeatures *out, bool *is_present, AsTextField field, const char *text) {
  double previous_number = NAN;
  for (AsTextToken token = as_start_text_tokens(text); as_next_text_token(&token);) {
    const bool is_quantity = field == AS_TEXT_TEST_METHOD && !isnan(previous_number) &&
                             as_matches_word_patterns(token.word, UNITS);
    const int feature =
        is_quantity ? hash_quantity(previous_number, token.word) : find_word_feature(token.word);
    previous_number = token.number;
    if (token.is_negated) continue;
    read_fact(out, field, token.word);
    if (feature < 0 || is_present[feature]) continue;
    is_present[feature] = true;
    out->words[out->word_count++] = (uint16_t)feature;
  }
}

void as_encode_corrosion_texts(const char *const text[AS_TEXT_COUNT], AsTextFeatures *out) {
  const double standard_mv_s = 1.0 / 3, max_decades = 2;
  const AsTextConditions solution = as_parse_solution(text[AS_TEXT_SOLUTION]);
  const double rate_mv_s = as_parse_scan_rate(text[AS_TEXT_SCAN_RATE]);
  *out = (AsTextFeatures){.inhibitor_m = fmax(solution.inhibitor_m, 0),
                          .has_sulfide = solution.has_sulfide};
  if (rate_mv_s > 0)
    out->log_scan_rate = as_clamp(log10(rate_mv_s / standard_mv_s), -max_decades, max_decades);
  bool is_present[AS_WORD_FEATURE_COUNT] = {0};
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    read_field(out, is_present, field, text[field]);
}

double as_compute_word_scale(const AsTextFeatures *text, const float *inverse_frequencies) {
  if (text->word_count < 2) return 0;
  double squared_norm = 0.5; /* shrinks a description of common words */
  for (size_t i = 0; i < text->word_count; i++)
    squared_norm += inverse_frequencies[text->words[i]] * inverse_frequencies[text->words[i]];
  return (1 - 1 / (double)text->word_count) / sqrt(squared_norm);
}

AsTensorAxis as_make_word_axis(AsArena *arena) {
  AsTensorAxis axis = {.name = "word"};
  for (int feature = 0; feature < LEXICON_SIZE; feature++)
    as_axis_append(&axis, arena, "%s", LEXICON[feature]);
  for (int feature = 0; feature < QUANTITY_FEATURE_COUNT; feature++)
    as_axis_append(&axis, arena, "#%d", feature);
  return axis;
}

/* Whether the word names an anion, a finish or a second phase, which other parsers read. */
static bool is_quantity_word(AsTextField field, const char *word) {
  char phrase[2 * AS_TEXT_WORD_SIZE];
  snprintf(phrase, sizeof phrase, "%s %s", field == AS_TEXT_SOLUTION ? "1 M" : "600", word);
  const char *text[AS_TEXT_COUNT];
  for (AsTextField other = 0; other < AS_TEXT_COUNT; other++)
    text[other] = other == field ? phrase : "";
  const AsTextConditions conditions = as_parse_text_conditions(text);
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    if (!isnan(conditions.values[condition])) return true;
  const bool describes_metal = field == AS_TEXT_HEAT_TREATMENT || field == AS_TEXT_MICROSTRUCTURE;
  return conditions.inhibitor_m > 0 ||
         (describes_metal && as_parse_microstructure(word) == AS_MICROSTRUCTURE_SECOND_PHASES);
}

bool as_is_encoded_word(AsTextField field, const char *word) {
  const char *text[AS_TEXT_COUNT];
  for (AsTextField other = 0; other < AS_TEXT_COUNT; other++)
    text[other] = other == field ? word : "";
  AsTextFeatures features;
  as_encode_corrosion_texts(text, &features);
  return is_quantity_word(field, word) || features.word_count > 0 || features.log_scan_rate != 0 ||
         features.has_sulfide || features.is_potentiostatic || features.is_passivated ||
         features.is_amorphous || features.is_crystallized;
}

#include "data/text_conditions.h"

#include "base/arena.h"
#include "base/number.h"
#include "data/text_tokens.h"

#include <math.h>
#include <string.h>

typedef enum { CHLORIDE, SULFATE, NITRATE, BROMIDE, INHIBITOR, SULFIDE, GROUP_COUNT } AnionGroup;

typedef struct {
  const char *formula, *names;
  double molar_mass_g_mol;
  int charge;
  AnionGroup group;
  const char *acid_names;
} Anion;

typedef struct {
  const char *formula, *names;
  double molar_mass_g_mol;
  int charge;
} Cation;

static const Anion ANIONS[] = {
    {"cl", "chloride chlorides chlorid", AS_CHLORIDE_G_MOL, 1, CHLORIDE, "hydrochloric hci"},
    {"so4", "sulfate* sulphate* sulfat", AS_SULFATE_G_MOL, 2, SULFATE, "sulfuric sulphuric"},
    {"no3", "nitrate* nitrat", AS_NITRATE_G_MOL, 1, NITRATE, "nitric"},
    {"br", "bromide* bromid", AS_BROMIDE_G_MOL, 1, BROMIDE, "hydrobromic"},
    {"moo4", "molybdate*", 159.95, 2, INHIBITOR, ""},
    {"wo4", "tungstate* w04", 247.84, 2, INHIBITOR, ""},
    {"cro4", "chromate*", 115.99, 2, INHIBITOR, ""},
    {"no2", "nitrite*", 46.006, 1, INHIBITOR, ""},
    {"s2o3", "thiosul*", 112.13, 2, SULFIDE, ""},
    {"s", "sulfide* sulphide*", 32.06, 2, SULFIDE, "sour"},
};

static const Cation CATIONS[] = {
    {"h", "hydrogen", 1.008, 1},  {"na", "sodium", 22.990, 1},    {"k", "potassium", 39.098, 1},
    {"li", "lithium", 6.94, 1},   {"nh4", "ammonium", 18.039, 1}, {"mg", "magnesium", 24.305, 2},
    {"ca", "calcium", 40.078, 2}, {"cu", "cupric", 63.546, 2},    {"zn", "zinc", 65.38, 2},
    {"fe", "ferric", 55.845, 3},  {"al", "alumin*", 26.982, 3},
};

/* A salt, an acid or a bare anion. `anion` is NULL for none. */
typedef struct {
  const Anion *anion;
  double anion_count, molar_mass_g_mol;
} Solute;

/* `subscript` is the anion's in the formula, or 0 to balance the charges. */
static Solute make_solute(const Cation *cation, const Anion *anion, int subscript) {
  if (!cation) return (Solute){anion, 1, anion->molar_mass_g_mol};
  const double count = subscript ? subscript : cation->charge == anion->charge ? 1 : cation->charge;
  const double cation_count = count * anion->charge / cation->charge;
  return (Solute){anion, count,
                  count * anion->molar_mass_g_mol + cation_count * cation->molar_mass_g_mol};
}

static const Cation *find_cation(const char *word) {
  for (const Cation *cation = CATIONS; cation < CATIONS + AS_COUNT(CATIONS); cation++)
    if (as_matches_word_patterns(word, cation->names) || strcmp(word, cation->formula) == 0)
      return cation;
  return NULL;
}

/* The rest of `word` after `prefix` and one optional subscript digit; NULL without the prefix. */
static const char *skip_formula(const char *word, const char *prefix, int *subscript) {
  const size_t length = strlen(prefix);
  if (*word != *prefix || strncmp(word, prefix, length) != 0) return NULL;
  *subscript = word[length] == '2' || word[length] == '3' ? word[length] - '0' : 0;
  return word + length + (*subscript > 0);
}

/* `named_cation` is that of the preceding word, as in "sodium chloride" and "Ca(NO3)2". */
static Solute parse_solute(const char *word, const Cation *named_cation) {
  if (strcmp(word, "naci") == 0) word = "nacl"; /* a capital I for the l, as OCR gives */
  int subscript;
  for (const Anion *anion = ANIONS; anion < ANIONS + AS_COUNT(ANIONS); anion++) {
    if (as_matches_word_patterns(word, anion->acid_names)) return make_solute(CATIONS, anion, 0);
    /* A bare "s" is a second, and "Cl2" and "Br2" are halogens. "SO42" is SO4 with its charge. */
    const char *rest = anion->formula[1] ? skip_formula(word, anion->formula, &subscript) : NULL;
    if (as_matches_word_patterns(word, anion->names) ||
        (rest && !*rest && (!subscript || subscript == anion->charge)))
      return make_solute(named_cation, anion, 0);
  }
  for (const Cation *cation = CATIONS; cation < CATIONS + AS_COUNT(CATIONS); cation++) {
    const char *anion_part = skip_formula(word, cation->formula, &subscript);
    if (!anion_part || (!subscript && strcmp(anion_part, "s") == 0)) continue;
    for (const Anion *anion = ANIONS; anion < ANIONS + AS_COUNT(ANIONS); anion++) {
      const char *rest = skip_formula(anion_part, anion->formula, &subscript);
      if (rest && !*rest) return make_solute(cation, anion, subscript);
    }
  }
  return (Solute){0};
}

typedef struct {
  double value; /* NaN for none */
  AsUnit unit;
  bool is_normality;
} Amount;

static const Amount NO_AMOUNT = {.value = NAN};

/* If a unit of concentration follows the number in `token`, advances past it. */
static Amount read_amount(AsTextToken *token) {
  AsTextToken next = *token;
  do {
    if (!as_next_text_token(&next)) return NO_AMOUNT;
  } while (as_matches_word_patterns(next.word, "wt w weight mass"));
  Amount amount = {token->number, AS_UNIT_MOLAR, as_matches_word_patterns(next.word, "n normal")};
  AsError ignored;
  if (as_matches_word_patterns(next.word, "% percent pct"))
    amount.unit = AS_UNIT_PCT_NACL;
  else if (!amount.is_normality && !as_matches_word_patterns(next.word, "mol mol/*") &&
           (!next.word[0] || !as_find_unit(AS_QUANTITY_CHLORIDE, next.word, strlen(next.word),
                                           &amount.unit, &ignored)))
    return NO_AMOUNT;
  *token = next;
  return amount;
}

/* The water of crystallisation that follows a formula, as in "FeCl3·6H2O". */
static double read_hydrate_g_mol(AsTextToken token) {
  const double water_g_mol = 18.015;
  const double count = as_next_text_token(&token) ? token.number : NAN;
  const bool is_hydrate = count > 0 && as_next_text_token(&token) && !strcmp(token.word, "h2o");
  return is_hydrate ? count * water_g_mol : 0;
}

/* Mass fractions use the density of a NaCl solution. */
static double compute_anion_molarity(Solute solute, Amount amount) {
  if (amount.is_normality) return amount.value / solute.anion->charge;
  double molarity = as_convert_from_unit(amount.unit, amount.value);
  if (amount.unit != AS_UNIT_MOLAR && amount.unit != AS_UNIT_MILLIMOLAR)
    molarity *= (amount.unit == AS_UNIT_PCT_NACL ? AS_NACL_G_MOL : AS_CHLORIDE_G_MOL) /
                solute.molar_mass_g_mol;
  return molarity * solute.anion_count;
}

/* An amount belongs to the solute before it in its clause, if that has none, else to the next. */
typedef struct {
  double totals_m[GROUP_COUNT];
  bool is_named[GROUP_COUNT];
  bool has_unparsed_amount;
  Solute pending_solute;
  bool is_pending_parenthesized;
  Amount pending_amount;
} SolutionParser;

/* A parenthesis restates an amount that is already known: "3.5 % NaCl (21000 ppm Cl)". */
static void add_pending_solute(SolutionParser *parser) {
  if (!parser->pending_solute.anion || isnan(parser->pending_amount.value)) return;
  double *total_m = parser->totals_m + parser->pending_solute.anion->group;
  const double molarity = compute_anion_molarity(parser->pending_solute, parser->pending_amount);
  if (isnan(*total_m))
    *total_m = molarity;
  else if (!parser->is_pending_parenthesized)
    *total_m += molarity;
  parser->pending_solute.anion = NULL;
  parser->pending_amount = NO_AMOUNT;
}

static void read_solute(SolutionParser *parser, const AsTextToken *token, Solute solute) {
  const AnionGroup group = solute.anion->group;
  if (token->is_negated) {
    if (isnan(parser->totals_m[group])) parser->totals_m[group] = 0;
    return;
  }
  solute.molar_mass_g_mol += read_hydrate_g_mol(*token);
  parser->is_named[group] = true;

  parser->pending_solute = solute;
  parser->is_pending_parenthesized = token->is_parenthesized;
}

/* Whether the clause is only an amount, as in "NaCl solution, 0.01 M". */
static bool is_lone_amount(AsTextToken token) {
  return !isnan(token.number) && !isnan(read_amount(&token).value) &&
         (!as_next_text_token(&token) || token.starts_clause);
}

/* Whether a temperature, a duration or a volume follows the number. */
static bool has_other_unit(AsTextToken token) {
  return as_next_text_token(&token) &&
         as_matches_word_patterns(token.word, "c f k oc deg* h hr* hour* min* day* week* ml l bar");
}

static void read_solution(SolutionParser *parser, const char *text) {
  const Cation *named_cation = NULL;
  bool follows_ph = false;

  for (AsTextToken token = as_start_text_tokens(text); as_next_text_token(&token);) {
    if (token.starts_clause) {
      if (!is_lone_amount(token)) parser->pending_solute.anion = NULL;
      parser->pending_amount = NO_AMOUNT;
    }
    parser->has_unparsed_amount |=
        as_matches_word_patterns(token.word, "saturated concentrated dilute*");
    const Solute solute = token.word[0] ? parse_solute(token.word, named_cation) : (Solute){0};
    if (solute.anion) {
      read_solute(parser, &token, solute);
    } else if (!isnan(token.number) && !follows_ph) {
      const Amount amount = read_amount(&token);
      if (isnan(amount.value))
        parser->has_unparsed_amount |= !has_other_unit(token);
      else
        parser->pending_amount = amount;
    } else if (!find_cation(token.word) &&
               !as_matches_word_patterns(token.word,
                                         "of l l1 dm dm3 w v wt by weight aqueous aerated "
                                         "deaerated solution concentration content ion ions")) {
      /* "0.1 M NaOH 0.5 M NaCl": any other word takes the amount, or ends the solute's phrase. */
      parser->pending_solute.anion = NULL;
      parser->pending_amount = NO_AMOUNT;
    }
    add_pending_solute(parser);
    if (token.word[0]) named_cation = find_cation(token.word);
    follows_ph = strcmp(token.word, "ph") == 0;
  }
}

AsTextConditions as_parse_solution(const char *text) {
  SolutionParser parser = {.pending_amount = NO_AMOUNT};
  for (AnionGroup group = 0; group < GROUP_COUNT; group++) parser.totals_m[group] = NAN;
  read_solution(&parser, text);
  AsTextConditions out = {.has_unparsed_chloride = parser.has_unparsed_amount &&
                                                   parser.is_named[CHLORIDE] &&
                                                   isnan(parser.totals_m[CHLORIDE]),
                          .inhibitor_m = parser.totals_m[INHIBITOR],
                          .has_sulfide = parser.is_named[SULFIDE] && parser.totals_m[SULFIDE] != 0};
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    out.values[condition] = NAN;
  out.values[AS_CHLORIDE] = parser.totals_m[CHLORIDE];
  out.values[AS_SULFATE] = parser.totals_m[SULFATE];
  out.values[AS_NITRATE] = parser.totals_m[NITRATE];
  out.values[AS_BROMIDE] = parser.totals_m[BROMIDE];
  /* In "0.1 M NaBr" the bromide is the halide under test, not an addition to a default chloride. */
  if (parser.totals_m[BROMIDE] > 0 && !parser.is_named[CHLORIDE] &&
      as_text_asserts_word(text, "nabr kbr libr hbr cabr2 znbr2") &&
      !as_text_asserts_word(text, "sea* brine* brackish"))
    out.values[AS_CHLORIDE] = 0;
  return out;
}

/* "600 grit", "grit 600", "P1200" or "1200 SiC"; NaN if `token` is not such a number. */
static double read_grit_number(const AsTextToken *token, bool follows_grit) {
  double grit = token->number;
  if (token->word[0] == 'p' && token->word[1] &&
      !token->word[1 + strspn(token->word + 1, "0123456789")])
    as_parse_number(token->word + 1, strlen(token->word + 1), '.', &grit);
  else if (isnan(grit))
    return NAN;
  AsTextToken next = *token;
  const bool precedes_abrasive = as_next_text_token(&next) && !next.starts_clause &&
                                 as_matches_word_patterns(next.word, "grit grits mesh sic emery");
  const bool is_grit = follows_grit || precedes_abrasive;
  return is_grit && grit >= AS_CONDITIONS[AS_SURFACE_GRIT].min && grit <= AS_POLISHED_GRIT ? grit
                                                                                           : NAN;
}

typedef struct {
  double grit; /* the finest so far; NaN for none */
  bool is_polished, has_abrasive;
} SurfaceFinish;

/* Each word that matters here must have a stem in `scan_sentence`. */
static void read_surface_finish(SurfaceFinish *finish, const char *sentence, const char *end) {
  bool follows_grit = false;
  for (AsTextToken token = as_start_text_tokens(sentence);
       as_next_text_token(&token) && token.rest <= end;) {
    if (token.is_negated) continue;
    finish->grit =
        fmax(finish->grit, read_grit_number(&token, follows_grit && !token.starts_clause));
    if (as_matches_word_patterns(token.word, "diamond mirror electropolish*"))
      finish->grit = AS_POLISHED_GRIT;
    finish->is_polished |= as_matches_word_patterns(token.word, "polish*");
    finish->has_abrasive |= as_matches_word_patterns(token.word, "emery sic paper* sandpaper");
    follows_grit = as_matches_word_patterns(token.word, "grit ground abraded") ||
                   (follows_grit && as_matches_word_patterns(token.word, "to size"));
  }
}

/* Advances `text` past one sentence. False if it cannot describe a surface finish: tokenizing it
 * would take as long as a prediction. */
static bool scan_sentence(const char **text) {
  static const char STEMS[][5] = {"grit", "mesh", "emer", "grou", "abra",
                                  "diam", "mirr", "poli", "pape"};
  const char *cursor = *text;
  bool has_stem = false;
  uint32_t window = 0; /* the latest four bytes in lower case, in little-endian order */
  while (*cursor) {
    window = window >> 8 | (uint32_t)(*cursor | 0x20) << 24;
    for (size_t i = 0; i < AS_COUNT(STEMS); i++) has_stem |= memcmp(&window, STEMS[i], 4) == 0;
    has_stem |= window >> 8 == ('s' | 'i' << 8 | 'c' << 16);
    if (*cursor++ == '.' && *cursor == ' ') break;
  }
  *text = cursor;
  return has_stem;
}

/* The finest step that is named. "Polished" alone counts only where no abrasive is named. */
static double parse_surface_grit(const char *const text[AS_TEXT_COUNT]) {
  static const AsTextField FIELDS[] = {AS_TEXT_TEST_METHOD, AS_TEXT_COMMENTS,
                                       AS_TEXT_HEAT_TREATMENT};
  SurfaceFinish finish = {.grit = NAN};
  for (size_t i = 0; i < AS_COUNT(FIELDS); i++)
    for (const char *sentence = text[FIELDS[i]], *end = sentence; *sentence; sentence = end)
      if (scan_sentence(&end)) read_surface_finish(&finish, sentence, end);
  return isnan(finish.grit) && finish.is_polished && !finish.has_abrasive ? AS_POLISHED_GRIT
                                                                          : finish.grit;
}

AsTextConditions as_parse_text_conditions(const char *const text[AS_TEXT_COUNT]) {
  AsTextConditions out = as_parse_solution(text[AS_TEXT_SOLUTION]);
  out.values[AS_SURFACE_GRIT] = parse_surface_grit(text);
  return out;
}

double as_parse_scan_rate(const char *text) {
  static const struct {
    const char *spellings;
    double mv_s;
  } UNITS[] = {{"mv/s* mvs", 1}, {"mv/min*", 1.0 / 60},   {"mv/h*", 1.0 / 3600},
               {"v/s*", 1000},   {"v/min*", 1000.0 / 60}, {"v/h*", 1 / 3.6}};
  AsTextToken token = as_start_text_tokens(text);
  if (!as_next_text_token(&token) || !(token.number > 0)) return NAN;
  const double rate = token.number;
  if (!as_next_text_token(&token)) return rate;
  for (size_t i = 0; i < AS_COUNT(UNITS); i++)
    if (as_matches_word_patterns(token.word, UNITS[i].spellings)) return rate * UNITS[i].mv_s;
  return NAN;
}

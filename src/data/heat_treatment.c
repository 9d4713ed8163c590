#include "data/heat_treatment.h"

#include "base/arena.h"
#include "base/number.h"
#include "data/text_tokens.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Outside this range, a temperature is that of a test or a quenchant, or is not a temperature. */
#define MIN_TEMPERATURE_C 100.0
#define MAX_TEMPERATURE_C 3500.0

const char *const AS_HEAT_PROCESS_NAMES[] = {"hold",   "anneal",        "solution_anneal", "age",
                                             "temper", "stress_relief", "sensitize"};
const char *const AS_COOLING_NAMES[] = {"unstated", "quench", "air", "furnace"};

static const struct {
  const char *words, *label;
} PROCESSES[AS_PROCESS_COUNT] = {
    {"held hold holding heated reheated soak* expos* treated treatment", "held"},
    {"anneal* reanneal* recrystal* normaliz* normalis*", "annealed"},
    {"solutioni* solutioned resolutioni* homogeni* austenitiz* austenitis*", "solution annealed"},
    {"age aged aging ageing overaged", "aged"},
    {"temper tempered tempering", "tempered"},
    {"relie* pwht", "stress relieved"},
    {"sensitiz* sensitis*", "sensitized"},
};

static const char COOLING_WORDS[] = "quench* cool* wq oq ac fc";

typedef enum { QUANTITY_NONE, QUANTITY_TEMPERATURE, QUANTITY_TIME, QUANTITY_RATE } QuantityKind;

typedef struct {
  QuantityKind kind;
  double value; /* °C, hours or °C/min */
  bool has_unit;
} Quantity;

typedef struct {
  AsHeatTreatment *out;
  AsTextToken token;
  char previous_word[AS_TEXT_WORD_SIZE];
  AsHeatStep step;
  bool has_process;        /* a word named the step */
  bool is_cooling_target;  /* "cooled to 800 °C" */
  bool is_closed;          /* "then": only a cooling can still join the step */
  bool is_same_clause;     /* as the step's last item */
  bool is_other_operation; /* the clause is about melting, working or testing */
  bool is_about_cooling;
  int sentence_start, reversed_start; /* step indices; "A after B" applies B first */
} Parser;

static bool is_word(const AsTextToken *token, const char *patterns) {
  return as_matches_word_patterns(token->word, patterns);
}

/* At the end of the text, the token has no word and no number. */
static AsTextToken peek_token(AsTextToken token) {
  if (as_next_text_token(&token)) return token;
  return (AsTextToken){.number = NAN, .starts_clause = true, .rest = ""};
}

static bool skip_prefix(const char **text, const char *prefix) {
  const char *start = *text + strspn(*text, " ");
  if (strncmp(start, prefix, strlen(prefix)) != 0) return false;
  *text = start + strlen(prefix);
  return true;
}

static bool continues_with(const AsTextToken *token, const char *prefix) {
  const char *rest = token->rest;
  return skip_prefix(&rest, prefix);
}

/* Returns 0 for any other word. */
static double get_unit_hours(const AsTextToken *token) {
  static const struct {
    const char *words;
    double hours;
  } UNITS[] = {{"h hr hrs hour hours std", 1},
               {"min mins minute minutes mn", 1.0 / 60},
               {"s sec secs second seconds", 1.0 / 3600},
               {"ks", 1 / 3.6},
               {"d day days", 24},
               {"week weeks", 168},
               {"month months", 730},
               {"yr yrs year years", 8766}};
  for (size_t i = 0; i < AS_COUNT(UNITS); i++)
    if (is_word(token, UNITS[i].words)) return UNITS[i].hours;
  return 0;
}

static double parse_number_word(const AsTextToken *token) {
  static const char *const WORDS[] = {"one an a", "two",   "three", "four", "five",   "six",
                                      "seven",    "eight", "nine",  "ten",  "eleven", "twelve"};
  for (size_t i = 0; i < AS_COUNT(WORDS); i++)
    if (is_word(token, WORDS[i])) return (double)i + 1;
  return is_word(token, "half") ? 0.5 : NAN;
}

/* Reads a number with its fraction, range (the middle) or tolerance. */
static double read_magnitude(AsTextToken *token) {
  AsTextToken next = peek_token(*token);
  if (isnan(token->number)) {
    double value = parse_number_word(token);
    if (value == 0.5 && is_word(&next, "a an")) *token = next;
    return value;
  }
  double value = token->number;
  if (continues_with(token, "½")) return value + 0.5;
  if (is_word(&next, "to") && peek_token(next).number > value) {
    *token = peek_token(next);
    return (value + token->number) / 2;
  }
  bool is_range = (continues_with(token, "-") || continues_with(token, "–")) && next.number > value;
  bool is_fraction = *token->rest == '/' && value < next.number && next.number <= 4;
  bool is_tolerance = continues_with(token, "±") || continues_with(token, "+/-");
  if (is_range || is_fraction || (is_tolerance && !isnan(next.number))) *token = next;
  return is_range ? (value + next.number) / 2 : is_fraction ? value / next.number : value;
}

/* Returns 'C', 'F', 'K', or 0 if no temperature unit follows. */
static char read_temperature_unit(AsTextToken *token) {
  if (skip_prefix(&token->rest, "℃")) return 'C';
  if (skip_prefix(&token->rest, "℉")) return 'F';
  bool has_degree = continues_with(token, "°") || continues_with(token, "º");
  AsTextToken unit = peek_token(*token);
  if (is_word(&unit, "o deg degree degrees")) {
    has_degree = true;
    *token = unit;
    unit = peek_token(unit);
  } else if (unit.starts_clause) {
    return has_degree ? 'C' : 0;
  }
  int letter = is_word(&unit, "c oc degc cel* centigrade") ? 'C'
               : is_word(&unit, "f degf fahr*") ||
                       (is_word(&unit, "of") && strchr(token->rest, 'F') == unit.rest - 1)
                   ? 'F'
               : is_word(&unit, "k kelvin") ? 'K'
                                            : 0;
  if (letter) *token = unit;
  return (char)(letter ? letter : has_degree ? 'C' : 0);
}

/* Reads a quantity at `position`, and leaves `position` at its last token. */
static Quantity read_quantity(AsTextToken *position) {
  AsTextToken token = *position;
  double value = read_magnitude(&token);
  if (isnan(value)) return (Quantity){0};
  AsTextToken next = peek_token(token);
  bool is_numeral = !isnan(position->number);
  double unit_hours = next.starts_clause ? 0 : get_unit_hours(&next);
  if (unit_hours && (is_numeral || (strlen(next.word) > 2 && !is_word(&next, "second")))) {
    *position = next;
    AsTextToken number = peek_token(next), unit = peek_token(number);
    double minor_hours = get_unit_hours(&unit);
    /* "1 h 30 min" */
    bool has_minor =
        !number.starts_clause && number.number > 0 && minor_hours > 0 && minor_hours < unit_hours;
    if (has_minor) *position = unit;
    return (Quantity){QUANTITY_TIME,
                      value * unit_hours + (has_minor ? number.number * minor_hours : 0), true};
  }
  if (!is_numeral) return (Quantity){0};
  char unit = read_temperature_unit(&token);
  *position = token;
  next = peek_token(token);
  bool has_per = is_word(&next, "per");
  if (has_per) next = peek_token(next);
  if (unit && (has_per || continues_with(&token, "/")) && get_unit_hours(&next)) {
    *position = next;
    return (Quantity){QUANTITY_RATE, value / (unit == 'F' ? 1.8 : 1) / (60 * get_unit_hours(&next)),
                      true};
  }
  value = unit == 'F' ? (value - 32) / 1.8 : unit == 'K' ? value - 273.15 : value;
  bool is_plausible = value >= MIN_TEMPERATURE_C && value <= MAX_TEMPERATURE_C;
  return (Quantity){is_plausible ? QUANTITY_TEMPERATURE : QUANTITY_NONE, value, unit != 0};
}

static bool has_cooling(const AsHeatStep *step) {
  return step->cooling != AS_COOLING_UNSTATED;
}

static void start_step(Parser *parser) {
  AsHeatStep *step = &parser->step;
  AsHeatTreatment *out = parser->out;
  if (parser->is_cooling_target && isnan(step->hours)) step->hours = 0;
  if (step->process != AS_PROCESS_HOLD || !isnan(step->temperature_c) ||
      step->cooling == AS_COOLING_FURNACE || (parser->has_process && !isnan(step->hours))) {
    if (out->step_count == AS_MAX_HEAT_STEPS) {
      memmove(out->steps, out->steps + 1, --out->step_count * sizeof *step);
      out->is_truncated = true;
    }
    out->steps[out->step_count++] = *step;
  }
  *step = (AsHeatStep){AS_PROCESS_HOLD, NAN, NAN, AS_COOLING_UNSTATED, NAN};
  parser->has_process = parser->is_cooling_target = parser->is_closed = false;
}

static void add_process(Parser *parser, AsHeatProcess process) {
  AsHeatStep *step = &parser->step;
  bool has_values = !isnan(step->temperature_c) || !isnan(step->hours);
  /* "heated to 900 °C and held for 1 h", "aged at 700 °C, hold 1 h" */
  if (process == AS_PROCESS_HOLD && !parser->is_closed && !has_cooling(step) &&
      (isnan(step->temperature_c) || isnan(step->hours))) {
    parser->has_process = true;
    return;
  }
  bool is_synonym = step->process == AS_PROCESS_HOLD || step->process == process ||
                    step->process == AS_PROCESS_ANNEAL || process == AS_PROCESS_ANNEAL ||
                    process == AS_PROCESS_HOLD;
  bool is_remark = parser->token.is_parenthesized && has_values;
  bool is_continuation = parser->is_same_clause && is_synonym &&
                         (!has_values || !parser->has_process) && !has_cooling(step);
  if (parser->is_closed || !(is_remark || is_continuation)) start_step(parser);
  if (step->process <= AS_PROCESS_ANNEAL && process > step->process) step->process = process;
  parser->has_process = true;
}

/* True before "at 850 °C". */
static bool precedes_temperature(AsTextToken token) {
  AsTextToken next = peek_token(token);
  if (is_word(&next, "at"))
    next = peek_token(next);
  else if (!continues_with(&token, "@"))
    return false;
  return read_quantity(&next).kind == QUANTITY_TEMPERATURE;
}

/* A number without a unit is a temperature in "aged at 850" and in "850/1 h". */
static bool is_bare_temperature(const Parser *parser) {
  AsTextToken next = peek_token(parser->token);
  if (as_matches_word_patterns(parser->previous_word, "heat lot no batch type aisi grade alloy"))
    return false;
  bool has_for = is_word(&next, "for x");
  bool is_last = next.starts_clause || has_for || !isnan(next.number) ||
                 is_word(&next, "then wq ac fc water air furnace quench*");
  if (is_last && as_matches_word_patterns(parser->previous_word, "at to") &&
      (parser->has_process || !isnan(parser->step.hours)))
    return true;
  if (has_for)
    next = peek_token(next);
  else if (!continues_with(&parser->token, "/") && !parser->has_process)
    return false;
  return read_quantity(&next).kind == QUANTITY_TIME;
}

static void add_quantity(Parser *parser, Quantity quantity) {
  AsHeatStep *step = &parser->step;
  if (quantity.kind == QUANTITY_RATE) {
    if (!parser->is_about_cooling || !(quantity.value > 0)) return;
    step->cooling_c_per_min = quantity.value;
    step->cooling = quantity.value < 10    ? AS_COOLING_FURNACE
                    : quantity.value < 600 ? AS_COOLING_AIR
                                           : AS_COOLING_QUENCH;
  } else if (quantity.kind == QUANTITY_TIME) {
    if (parser->is_closed || !isnan(step->hours) ||
        (!isnan(step->temperature_c) && precedes_temperature(parser->token)))
      start_step(parser);
    step->hours = fmin(quantity.value, 1e7);
  } else {
    /* The same temperature in another unit: "1050 °C (1920 °F)". */
    if (!parser->is_closed && parser->is_same_clause && !parser->previous_word[0] &&
        fabs(quantity.value - step->temperature_c) < 10)
      return;
    bool is_target = parser->is_about_cooling && strcmp(parser->previous_word, "to") == 0;
    bool is_origin = strcmp(parser->previous_word, "from") == 0;
    if (is_origin && fabs(quantity.value - step->temperature_c) < 10) return;
    if ((parser->is_closed && !is_origin) || !isnan(step->temperature_c) || is_target ||
        (has_cooling(step) && !is_origin && !parser->is_same_clause))
      start_step(parser);
    step->temperature_c = quantity.value;
    parser->is_cooling_target = is_target;
  }
}

/* True at the "and" of "rolled between 980 °C and 820 °C": its clause has no time or cooling. */
static bool continues_operation(AsTextToken token) {
  if (!is_word(&token, "and")) return false;
  for (token = peek_token(token); !token.starts_clause; token = peek_token(token)) {
    AsTextToken position = token;
    if (is_word(&token, COOLING_WORDS) || read_quantity(&position).kind == QUANTITY_TIME)
      return false;
  }
  return true;
}

static AsCooling find_medium(const char *word) {
  if (as_matches_word_patterns(word, "furnace oven slow slowly")) return AS_COOLING_FURNACE;
  if (as_matches_word_patterns(word, "air")) return AS_COOLING_AIR;
  return as_matches_word_patterns(word, "water h2o brine oil rapid* fast quickly")
             ? AS_COOLING_QUENCH
             : AS_COOLING_UNSTATED;
}

static void add_cooling(Parser *parser) {
  const AsTextToken *token = &parser->token;
  AsCooling cooling = is_word(token, "ac")      ? AS_COOLING_AIR
                      : is_word(token, "fc")    ? AS_COOLING_FURNACE
                      : is_word(token, "wq oq") ? AS_COOLING_QUENCH
                                                : find_medium(parser->previous_word);
  AsTextToken next = peek_token(*token);
  for (int i = 0; i < 4 && !next.starts_clause && !is_word(&next, "then followed"); i++) {
    /* "slowly cooled in air" is air cooling. */
    if (find_medium(next.word) && (!cooling || is_word(&next, "air")))
      cooling = find_medium(next.word);
    next = peek_token(next);
  }
  if (!cooling && is_word(token, "quench*")) cooling = AS_COOLING_QUENCH;
  parser->is_about_cooling = true;
  if (!has_cooling(&parser->step)) parser->step.cooling = cooling;
}

/* Moves the steps that follow "after" before the others of their sentence. */
static void end_sentence(Parser *parser) {
  AsHeatTreatment *out = parser->out;
  if (parser->reversed_start >= 0) {
    start_step(parser);
    for (int i = parser->reversed_start; i < out->step_count; i++) {
      AsHeatStep last = out->steps[out->step_count - 1],
                 *first = out->steps + parser->sentence_start;
      memmove(first + 1, first, (out->step_count - 1 - parser->sentence_start) * sizeof last);
      *first = last;
    }
  }
  parser->reversed_start = -1;
  parser->sentence_start = -1;
}

static int find_process(const AsTextToken *token) {
  if (is_word(token, "solution")) {
    AsTextToken next = peek_token(*token);
    return is_word(&next, "anneal* treat* heat") ? AS_PROCESS_SOLUTION_ANNEAL : -1;
  }
  for (int process = 0; process < AS_PROCESS_COUNT; process++)
    if (is_word(token, PROCESSES[process].words)) return process;
  return -1;
}

/* Returns true if the token belongs to a step. */
static bool parse_token(Parser *parser) {
  AsTextToken *token = &parser->token;
  int process = token->word[0] ? find_process(token) : -1;
  if (process >= 0) {
    parser->is_about_cooling = false;
    parser->is_other_operation = token->is_negated;
    if (!token->is_negated) add_process(parser, (AsHeatProcess)process);
    return !token->is_negated;
  }
  if (is_word(token, COOLING_WORDS)) {
    if (token->is_negated || parser->is_other_operation) return false;
    add_cooling(parser);
    return true;
  }
  if (is_word(token, "then followed subsequent* afterwards finally plus before prior")) {
    parser->is_closed = true;
    parser->is_other_operation = parser->is_about_cooling = false;
  } else if (is_word(token, "after") && parser->sentence_start >= 0 && parser->reversed_start < 0) {
    AsTextToken next = peek_token(*token);
    if (is_word(&next, "which that this") || parser->is_about_cooling) return false;
    start_step(parser);
    parser->reversed_start = parser->out->step_count;
  } else if (is_word(token, "melted remelted cast poured rolled rolling forged forging extruded "
                            "tested immersed pickled")) {
    parser->is_other_operation =
        strcmp(parser->previous_word, "as") != 0 && !parser->is_same_clause;
  }
  Quantity quantity = read_quantity(token);
  if (!quantity.kind || parser->is_other_operation ||
      (!quantity.has_unit && !is_bare_temperature(parser)))
    return false;
  add_quantity(parser, quantity);
  token->word[0] = '\0';
  return true;
}

void as_parse_heat_treatment(const char *text, AsHeatTreatment *out) {
  out->step_count = 0;
  out->is_truncated = false;
  if (!*text) return;
  Parser parser = {out, as_start_text_tokens(text), .step = {.temperature_c = NAN, .hours = NAN},
                   .sentence_start = -1, .reversed_start = -1};
  start_step(&parser);
  for (const char *gap = text; as_next_text_token(&parser.token); gap = parser.token.rest) {
    if (parser.token.starts_clause) {
      parser.is_same_clause = false;
      parser.is_other_operation = parser.is_other_operation && continues_operation(parser.token);
      if (*gap == '.' || *gap == ';' || *gap == '\n') end_sentence(&parser);
      if (skip_prefix(&gap, "+") || *gap == ';') parser.is_closed = true;
    }
    if (skip_prefix(&gap, "½") && get_unit_hours(&parser.token)) {
      add_quantity(&parser, (Quantity){QUANTITY_TIME, get_unit_hours(&parser.token) / 2, true});
    } else if (parse_token(&parser)) {
      parser.is_same_clause = true;
      if (parser.sentence_start < 0) parser.sentence_start = out->step_count;
    }
    memcpy(parser.previous_word, parser.token.word, AS_TEXT_WORD_SIZE);
  }
  end_sentence(&parser);
  start_step(&parser);
}

static char *append_quantity(char *out, const char *prefix, double value, const char *unit) {
  char number[AS_NUMBER_SIZE];
  if (!as_format_number(number, value, value < 1e5 ? 5 : 8)) return out;
  return out + sprintf(out, "%s %s %s", prefix, number, unit);
}

void as_format_heat_treatment(char out[AS_HEAT_TREATMENT_TEXT_SIZE],
                              const AsHeatTreatment *treatment) {
  static const char *const COOLINGS[] = {"", ", quenched", ", air cooled", ", furnace cooled"};
  *out = '\0';
  for (int i = 0; i < treatment->step_count; i++) {
    const AsHeatStep *step = &treatment->steps[i];
    out += sprintf(out, "%s%s", i ? ", then " : "", PROCESSES[step->process].label);
    out = append_quantity(out, " at", step->temperature_c, "°C");
    double minutes = 60 * step->hours;
    out = minutes < 1    ? append_quantity(out, " for", 60 * minutes, "s")
          : minutes < 60 ? append_quantity(out, " for", minutes, "min")
                         : append_quantity(out, " for", step->hours, "h");
    out += sprintf(out, "%s", COOLINGS[step->cooling]);
    if (has_cooling(step)) out = append_quantity(out, " at", step->cooling_c_per_min, "°C/min");
  }
}

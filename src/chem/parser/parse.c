/* Entry point of the parser: selects the notation, and suggests a correction on error. */
#include "chem/parser/parser.h"

#include <stdio.h>
#include <string.h>

const char *as_get_note_text(AsNote note) {
  static const char *const TEXTS[AS_NOTE_COUNT] = {
      "This is the grade's nominal composition; a real heat differs within the standard's limits.",
      "An upper limit was taken as half its value.",
      "A lower limit was taken at its value.",
      "A range was taken at its middle.",
      "The amounts total within 1 % of 100, and were scaled to 100.",
      "The amounts total 1, and were taken as fractions.",
      "With no amounts given, the elements were taken in equal atomic parts.",
      "The chosen balance makes up the rest.",
      "Items other than amounts of supported elements, such as labels or hydrogen, were ignored.",
      "A sum such as Nb+Ta was counted as its first element.",
      ("The amounts do not total 100, and were taken as a ratio. For percentages on a base metal, "
       "write Fe-18Cr-8Ni."),
      "Elements that share a site, as in (Fe,Ni)3Al, were given equal parts of it."};
  return TEXTS[note];
}

/* Features that distinguish a formula from a list. */
typedef struct {
  bool has_list_punctuation;            /* punctuation that only lists use */
  bool has_names;                       /* such as "nickel" or "bal" */
  bool has_joined_symbols;              /* concatenated symbols, or a bracket with an amount */
  bool has_detached_number;             /* a number that does not follow its symbol directly */
  size_t run_count, numbered_run_count; /* letter runs; those directly followed by an amount */
} NotationFeatures;

static void classify_letter_run(const AsParser *parser, const char *run, const char *end,
                                NotationFeatures *features) {
  size_t length = (size_t)(end - run);
  bool is_single_case = !parser->has_upper || !parser->has_lower, inner_capital = false;
  for (const char *cursor = run + 1; cursor < end; cursor++) inner_capital |= as_is_upper(*cursor);
  bool mixed_case = inner_capital && (length < 2 || as_is_lower(run[1]) || as_is_lower(end[-1]) ||
                                      (length > 2 && as_is_lower(run[2])));
  features->run_count++;
  features->numbered_run_count += as_starts_number(end) || end[-1] == 'x';
  if (*run == 'x' && run > parser->start && (run[-1] == ' ' || run[-1] == '-') &&
      !(run - parser->start > 1 && run[-1] == '-' && as_is_digit(run[-2])))
    features->has_detached_number = true;
  else if (mixed_case)
    features->has_joined_symbols |= *run != 'x';
  else if (length > 2 && (as_find_element(run, length) != AS_NO_ELEMENT ||
                          as_skip_phrase(run, AS_BALANCE_WORDS "|max|min|ppm")))
    features->has_names = true;
  else if (is_single_case && length > 1 && !features->has_detached_number)
    features->has_joined_symbols |=
        as_find_element(run, length) == AS_NO_ELEMENT && as_skip_spaces(end) == end;
}

static bool is_formula(const AsParser *parser) {
  NotationFeatures features = {0};
  int depth = 0;
  for (const char *cursor = parser->start; *cursor && !features.has_list_punctuation;) {
    char previous = cursor > parser->start ? cursor[-1] : ' ';
    if (as_is_letter(*cursor)) {
      const char *run = cursor;
      while (as_is_letter(*cursor)) cursor++;
      bool is_exponent = as_is_digit(previous) && cursor - run == 1 && as_to_lower(*run) == 'e';
      if (is_exponent)
        cursor += *cursor == '-' || *cursor == '+';
      else
        classify_letter_run(parser, run, cursor, &features);
      while (is_exponent && as_is_digit(*cursor)) cursor++;
    } else if (as_starts_number(cursor)) {
      features.has_joined_symbols |= previous == ')' || previous == ']' || previous == '}';
      while (as_is_digit(*cursor) || *cursor == '.' || (*cursor == ',' && as_is_digit(cursor[1])))
        cursor++;
      features.has_detached_number |= previous == ' ' || (previous == '-' && *cursor != 'x');
    } else {
      depth += (strchr("([{", *cursor) != NULL) - (strchr(")]}", *cursor) != NULL);
      if (depth > 0 && as_is_site_separator(cursor)) {
        cursor++;
        continue;
      }
      features.has_list_punctuation |=
          *cursor == ',' ? depth == 0 : *cursor != ' ' && strchr(";:=%<>|\t\n", *cursor);
      features.has_detached_number |=
          (*cursor == '/' && previous != 'x') || (*cursor == '+' && !as_is_digit(previous));
      cursor++;
    }
  }
  if (features.has_list_punctuation || features.has_names) return false;
  if (features.has_joined_symbols) return true;
  if (features.has_detached_number) return false;
  /* Without amounts the text is an element system; Fe-Cr18-Ni8 is a dashed name. */
  if (features.numbered_run_count == 0)
    return strpbrk(parser->start, "([{") || features.run_count == 1;
  return *as_skip_spaces(as_skip_letters(parser->start)) != '-' ||
         features.numbered_run_count + 1 != features.run_count;
}

/* A single-case formula is accepted only if its segmentation into symbols is unambiguous. */
static bool resolve_letter_case(AsParser *parser) {
  if (parser->has_upper && parser->has_lower) return true;
  char recased[AS_SUGGESTION_SIZE];
  size_t size = (size_t)(parser->end - parser->start) + 1;
  bool is_unambiguous;
  if (size > sizeof recased) return true;
  memcpy(recased, parser->start, size);
  if (!as_restore_symbol_case(recased, &is_unambiguous)) return true;
  bool is_word = !strpbrk(recased, "0123456789") && size > 4;
  if (!is_unambiguous && !is_word && strcmp(recased, parser->start) == 0) return true;
  if (!is_unambiguous)
    return as_parser_fail(parser, parser->start, parser->end,
                          "is not a built-in grade, and is ambiguous as a formula without the "
                          "letter case of its symbols");
  memcpy(parser->start, recased, size);
  return true;
}

static bool is_missing_value(const AsParser *parser) {
  size_t length = (size_t)(parser->end - parser->start);
  const char *next_position =
      length > 4 ? NULL : as_skip_phrase(parser->start, "nan|na|nd|n/a|null|none|#n/a");
  return next_position && !*next_position &&
         as_find_element_by_symbol(parser->start, length) == AS_NO_ELEMENT;
}

static bool parse_notation(AsParser *parser, AsParsedAlloy *out) {
  if (!as_parser_extract_basis(parser)) return false;
  if (!*parser->start) return as_fail(parser->error, AS_ERROR_INPUT, "no alloy is given");
  if (is_missing_value(parser))
    return as_parser_fail(parser, parser->start, parser->end, "is a missing value, not an alloy");
  if (!is_formula(parser)) return as_parse_list(parser, out);
  return resolve_letter_case(parser) && as_parse_formula(parser, out);
}

static bool set_nominal_composition(const AsGrade *grade, AsParsedAlloy *out) {
  as_parsed_alloy_clear(out);
  out->grade = grade;
  out->basis = grade->basis;
  out->notes = 1U << AS_NOTE_NOMINAL;
  as_get_nominal_composition(grade, &out->composition);
  return true;
}

static bool parse_text(AsParser *parser, const char *text, size_t length,
                       const AsParseOptions *options, AsParsedAlloy *out, AsError *error) {
  as_parsed_alloy_clear(out);
  if (!as_parser_init(parser, text, length, options, error)) return false;
  size_t normalized_length = (size_t)(parser->end - parser->start);
  const AsGrade *grade = as_find_grade(parser->start, normalized_length);
  if (grade && options->basis != AS_BY_ATOMS &&
      as_equals_ignore_case(parser->start, normalized_length, grade->name))
    return set_nominal_composition(grade, out);
  bool is_parsed = parse_notation(parser, out);
  out->has_x = parser->has_x;
  /* Co-28Cr-6Mo states amounts, whereas Co28Cr6Mo is a grade designation. */
  bool has_explicit_amounts = is_parsed && !out->is_formula && out->composition.count > 1;
  return grade && !has_explicit_amounts ? set_nominal_composition(grade, out) : is_parsed;
}

static void suggest_spelling(const AsParser *parser, AsParsedAlloy *out, AsError *error) {
  for (int attempt = 0; attempt < AS_SPELLING_ATTEMPTS; attempt++) {
    char suggestion[AS_SUGGESTION_SIZE];
    AsParser suggestion_parser;
    AsParsedAlloy suggested_alloy;
    AsError ignored;
    as_suggest_spelling(parser, error, attempt, suggestion);
    AsParseOptions options = *parser->options;
    options.has_x = true;
    options.listed_amounts = NULL;
    if (!*suggestion || !parse_text(&suggestion_parser, suggestion, strlen(suggestion), &options,
                                    &suggested_alloy, &ignored))
      continue;
    memcpy(out->suggestion, suggestion, sizeof suggestion);
    AsError cause = *error;
    as_error_set(error, cause.code, cause.position, cause.length, "%s; did you mean %s?",
                 cause.message, suggestion);
    return;
  }
}

/* True for a short, unparseable text that resembles a designation more than a composition: an EN
 * steel name (X2CrNiMo17-13-2), an upper-case code (CA6NM), or a single number that accompanies a
 * keyword (Ti Grade 23) or a name (Nitronic 60), or is too large for a percentage (Al 5754). */
static bool resembles_designation(const AsParser *parser, const AsError *cause) {
  const char *text = parser->start;
  if (parser->end - text > 40 || strpbrk(text, ",;:=%<>|()\t\n") || parser->has_x) return false;
  size_t number_count = 0;
  bool has_keyword = false, has_unknown_word = false, has_large_integer = false;
  for (const char *cursor = text, *end; *cursor; cursor = end) {
    if (as_is_letter(*cursor)) {
      end = as_skip_letters(cursor);
      has_keyword |= as_skip_phrase(cursor, "grade|gr|type|alloy|uns") != NULL;
      has_unknown_word |= end - cursor > 3 && *end == ' ' &&
                          as_find_element(cursor, (size_t)(end - cursor)) == AS_NO_ELEMENT;
    } else if (as_is_digit(*cursor)) {
      end = cursor + strspn(cursor, "0123456789.");
      number_count++;
      has_large_integer |= strspn(cursor, "0123456789") > 2;
    } else {
      end = cursor + 1;
    }
  }
  const bool is_code = !parser->has_lower && number_count > 0 && !strchr(text, '.') &&
                       (cause->position != AS_NO_POSITION || (number_count == 1 && text[1] == '-'));
  if (is_code || (text[0] == 'X' && as_is_digit(text[1]))) return true;
  return number_count == 1 && (has_keyword || has_large_integer || has_unknown_word);
}

/* Replaces the error of a text that names a family of grades, and suggests its first member. */
static bool set_group_error(const char *text, size_t length, AsParsedAlloy *out, AsError *error) {
  const char *members = as_find_grade_group(text, length);
  if (!members) return false;
  out->likely_balance = AS_NO_ELEMENT;
  out->group_members = members;
  snprintf(out->suggestion, sizeof out->suggestion, "%.*s", (int)strcspn(members, ","), members);
  as_error_set(error, AS_ERROR_INPUT, 0, (int)length,
               "\"%.*s\" is a family of grades; expected one of its members: %s", (int)length, text,
               members);
  return true;
}

bool as_parse_alloy(const char *text, size_t length, const AsParseOptions *options,
                    AsParsedAlloy *out, AsError *error) {
  static const AsParseOptions DEFAULTS = {0};
  AsParser parser;
  parser.source = NULL;
  AsError cause; /* S31603 first fails as a formula; `error` must stay unchanged */
  if (parse_text(&parser, text, length, options ? options : &DEFAULTS, out, &cause)) return true;
  *error = cause;
  if (!parser.source || error->code != AS_ERROR_INPUT) return false;
  if (set_group_error(text, length, out, error)) return false;
  if (resembles_designation(&parser, &cause)) {
    out->likely_balance = AS_NO_ELEMENT;
    parser.error = error;
    as_parser_set_error(&parser, parser.start, parser.end, AS_UNKNOWN_GRADE);
  }
  if (error->position == AS_NO_POSITION) {
    error->position = 0; /* an invalid total spans the whole text */
    error->length = (int)length;
  } else if (!parser.options->skips_suggestion && !out->has_x && !is_missing_value(&parser)) {
    suggest_spelling(&parser, out, error);
  }
  return false;
}

/* Letter-case restoration and spelling suggestions. */
#include "chem/parser/parser.h"

#include <stdio.h>
#include <string.h>

enum { MAX_RUN_LENGTH = 64, MAX_WORD_LENGTH = 24, INFINITE_COST = 1000 };

static bool is_symbol(const char *cursor, size_t length) {
  char symbol[2] = {as_to_upper(cursor[0]), as_to_lower(cursor[length - 1])};
  return as_find_element_by_symbol(symbol, length) != AS_NO_ELEMENT;
}

/* Segments a run of letters into the minimum number of symbols, so that "co" is Co, not C and O. A
 * high `single_letter_count` indicates a word, not a formula. */
static bool restore_run_case(char *run, size_t length, bool *is_unique, int *single_letter_count) {
  int min_symbol_counts[MAX_RUN_LENGTH + 1],
      segmentation_counts[MAX_RUN_LENGTH + 1]; /* per suffix */
  size_t step[MAX_RUN_LENGTH];
  if (length > MAX_RUN_LENGTH) return false;
  min_symbol_counts[length] = 0;
  segmentation_counts[length] = 1;
  for (size_t cursor = length; cursor-- > 0;) {
    min_symbol_counts[cursor] = INFINITE_COST;
    segmentation_counts[cursor] = 0;
    step[cursor] = 1;
    for (size_t size = 1; size <= 2 && cursor + size <= length; size++) {
      if (!is_symbol(run + cursor, size) && !(size == 1 && as_to_lower(run[cursor]) == 'x'))
        continue;
      int symbol_count = min_symbol_counts[cursor + size] + 1;
      if (symbol_count > min_symbol_counts[cursor]) continue;
      segmentation_counts[cursor] =
          symbol_count == min_symbol_counts[cursor] ? 2 : segmentation_counts[cursor + size];
      min_symbol_counts[cursor] = symbol_count;
      step[cursor] = size;
    }
  }
  if (min_symbol_counts[0] >= INFINITE_COST) return false;
  *is_unique &= segmentation_counts[0] == 1;
  for (size_t cursor = 0; cursor < length; cursor += step[cursor]) {
    run[cursor] = as_to_lower(run[cursor]) == 'x' ? 'x' : as_to_upper(run[cursor]);
    if (step[cursor] == 2) run[cursor + 1] = as_to_lower(run[cursor + 1]);
    *single_letter_count +=
        step[cursor] == 1 && !strchr("VWx", run[cursor]) && !as_starts_number(run + cursor + 1);
  }
  return true;
}

bool as_restore_symbol_case(char *text, bool *is_unambiguous) {
  int single_letter_count = 0;
  *is_unambiguous = true;
  for (char *cursor = text; *cursor; cursor++) {
    size_t length = 0;
    while (as_is_letter(cursor[length])) length++;
    bool is_exponent =
        length == 1 && as_to_lower(*cursor) == 'e' && cursor > text && as_is_digit(cursor[-1]);
    if (length == 0 || is_exponent) continue;
    if (!restore_run_case(cursor, length, is_unambiguous, &single_letter_count)) return false;
    cursor += length - 1;
  }
  *is_unambiguous &= single_letter_count <= 1 || strlen(text) <= 2;
  return true;
}

/* Corrects OCR errors: I or 1 for the l of Al, and 0 for the o of Mo. */
static void suggest_formula(const AsParser *parser, char suggestion[AS_SUGGESTION_SIZE]) {
  if (parser->source_length >= AS_SUGGESTION_SIZE) return;
  memcpy(suggestion, parser->source, parser->source_length);
  suggestion[parser->source_length] = '\0';
  bool repaired = false, is_unambiguous;
  for (char *cursor = suggestion; *cursor; cursor++) {
    char letter = *cursor == 'A' && (cursor[1] == 'I' || cursor[1] == '1') ? 'l'
                  : *cursor == 'M' && cursor[1] == '0'                     ? 'o'
                                                                           : '\0';
    if (letter) cursor[1] = letter;
    repaired |= letter;
  }
  if (!repaired && !as_restore_symbol_case(suggestion, &is_unambiguous)) suggestion[0] = '\0';
}

static size_t compute_edit_distance(const char *word, size_t length, const char *name) {
  size_t row[MAX_WORD_LENGTH + 1];
  for (size_t i = 0; i <= length; i++) row[i] = i;
  for (; *name; name++) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= length; i++) {
      size_t substitution_cost = diagonal + (as_to_lower(word[i - 1]) != as_to_lower(*name));
      size_t indel_cost = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
      diagonal = row[i];
      row[i] = substitution_cost < indel_cost ? substitution_cost : indel_cost;
    }
  }
  return row[length];
}

/* Bit i is set if the text has the i-th letter, in either case. */
static uint32_t collect_letters(const char *text, size_t length) {
  uint32_t letters = 0;
  for (size_t i = 0; i < length; i++) letters |= 1U << (text[i] & 31);
  return letters;
}

/* A lower bound on the edit distance: each letter of `name` that the word lacks takes an edit. */
static size_t bound_edit_distance(uint32_t word_letters, size_t word_length, const char *name) {
  size_t length = 0, absent_count = 0;
  for (; name[length]; length++) absent_count += !(word_letters >> (name[length] & 31) & 1);
  return absent_count + (word_length > length ? word_length - length : 0);
}

int as_find_similar_element(const char *word) {
  const size_t length = strlen(word);
  if (length < 5 || length > MAX_WORD_LENGTH) return AS_NO_ELEMENT;
  const char *suffix = word + length - 3; /* of a compound, such as molybdate */
  if (as_equals_ignore_case(suffix, 3, "ate") || as_equals_ignore_case(suffix, 3, "ide"))
    return AS_NO_ELEMENT;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    const char *name = AS_ELEMENTS[element].name;
    size_t prefix_length = 0;
    while (name[prefix_length] &&
           as_to_lower(name[prefix_length]) == as_to_lower(word[prefix_length]))
      prefix_length++;
    if (prefix_length >= 5 ||
        (prefix_length >= 2 && strlen(name) >= 5 &&
         compute_edit_distance(word, length, name) <= 1 + (prefix_length >= 3)))
      return element;
  }
  return AS_NO_ELEMENT;
}

static void suggest_element_name(const AsParser *parser, const AsError *cause,
                                 char suggestion[AS_SUGGESTION_SIZE]) {
  size_t length = (size_t)cause->length;
  if (length < 4 || length > MAX_WORD_LENGTH || parser->source_length >= AS_SUGGESTION_SIZE) return;
  const char *word = parser->source + cause->position, *best = NULL;
  size_t min_distance = length < 6 ? 2 : 3;
  const uint32_t letters = collect_letters(word, length);
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    if (bound_edit_distance(letters, length, AS_ELEMENTS[element].name) >= min_distance) continue;
    size_t distance = compute_edit_distance(word, length, AS_ELEMENTS[element].name);
    if (distance >= min_distance) continue;
    min_distance = distance;
    best = AS_ELEMENTS[element].name;
  }
  int tail_length = (int)parser->source_length - cause->position - cause->length;
  if (!best || snprintf(suggestion, AS_SUGGESTION_SIZE, "%.*s%s%.*s", cause->position,
                        parser->source, best, tail_length, word + length) >= AS_SUGGESTION_SIZE)
    suggestion[0] = '\0';
}

/* Suggests the grade in a text such as "Hasteloy C276" or "316L annealed". */
static void suggest_grade(const AsParser *parser, char suggestion[AS_SUGGESTION_SIZE]) {
  const AsGrade *grade =
      as_find_grade_in_text(parser->start, (size_t)(parser->end - parser->start));
  if (grade && parser->end - parser->start <= 2 * MAX_WORD_LENGTH)
    snprintf(suggestion, AS_SUGGESTION_SIZE, "%s", grade->name);
}

void as_suggest_spelling(const AsParser *parser, const AsError *cause, int attempt,
                         char suggestion[AS_SUGGESTION_SIZE]) {
  suggestion[0] = '\0';
  if (attempt == 0) suggest_formula(parser, suggestion);
  if (attempt == 1) suggest_element_name(parser, cause, suggestion);
  if (attempt == 2) suggest_grade(parser, suggestion);
}

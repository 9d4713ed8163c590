#include "data/text_tokens.h"

#include "base/ascii.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum { NEGATION_WORD_COUNT = 5, MAX_NUMBER_LENGTH = 40 };

bool as_matches_word_patterns(const char *word, const char *patterns) {
  while (*patterns) {
    const char *letter = word;
    while (*letter && *letter == *patterns) letter++, patterns++;
    const bool is_whole_pattern = *patterns == ' ' || !*patterns;
    if (letter != word && (*patterns == '*' || (is_whole_pattern && !*letter))) return true;
    while (*patterns && *patterns++ != ' ') continue;
  }
  return false;
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* ASCII, accented Latin and Greek letters and the micro sign; other symbols separate words. */
static size_t get_letter_length(const char *text) {
  if (as_is_letter(*text)) return 1;
  if ((unsigned char)*text < 0x80 || !text[1] || starts_with(text, "×")) return 0;
  return strchr("\xC3\xCE\xCF", *text) || starts_with(text, "µ") ? 2 : 0;
}

/* Subscript digits become ASCII digits. Returns the end of the word. */
static const char *read_word(const char *text, char word[AS_TEXT_WORD_SIZE]) {
  size_t length = 0;
  for (; as_is_letter(*text) && length < AS_TEXT_WORD_SIZE - 1; text++)
    word[length++] = (char)(*text | 0x20);
  for (word[length] = '\0';; word[length] = '\0') {
    char character = as_to_lower(*text);
    size_t byte_count = 1;
    if (*text == '\xE2' && text[1] == '\x82' && (text[2] & 0xF0) == 0x80 && (text[2] & 0xF) <= 9) {
      character = (char)('0' + (text[2] & 0xF));
      byte_count = 3;
    } else if (!get_letter_length(text) && !as_is_digit(*text)) {
      const bool continues_letter = length > 0 && get_letter_length(text - 1) == 2;
      const bool continues_unit =
          *text == '/' && as_matches_word_patterns(word, "mg g mol mmol mv v");
      if (!continues_letter && !continues_unit) return text;
    }
    if (length < AS_TEXT_WORD_SIZE - 1) word[length++] = character;
    text += byte_count;
  }
}

static size_t count_digits(const char *text) {
  return strspn(text, "0123456789");
}

/* Reads the negative exponent in "^-5", "-5" or "⁻⁵", and advances `text` past it; else returns 0.
 */
static int read_negative_exponent(const char **text) {
  static const char *const SUPERSCRIPTS[] = {"¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const char *rest = *text + (**text == '^');
  if (*rest != '-' && !starts_with(rest, "–") && !starts_with(rest, "−") && !starts_with(rest, "⁻"))
    return 0;
  rest += *rest == '-' ? 1 : strlen("–");
  for (int exponent = 1; exponent <= 9; exponent++) {
    const bool is_plain = *rest == '0' + exponent && count_digits(rest) == 1;
    if (!is_plain && !starts_with(rest, SUPERSCRIPTS[exponent - 1])) continue;
    *text = rest + (is_plain ? 1 : strlen(SUPERSCRIPTS[exponent - 1]));
    return -exponent;
  }
  return 0;
}

/* The factor of a following "x 10-5" or "×10^-5". Advances `text` past it. */
static double read_power_of_ten(const char **text) {
  const char *rest = *text + strspn(*text, " ");
  if (*rest != 'x' && *rest != '*' && !starts_with(rest, "×")) return 1;
  rest += starts_with(rest, "×") ? strlen("×") : 1;
  rest += strspn(rest, " ");
  if (!starts_with(rest, "10")) return 1;
  rest += 2;
  const int exponent = read_negative_exponent(&rest);
  if (exponent) *text = rest;
  return pow(10, exponent);
}

/* A comma or space before exactly three digits groups thousands, unless the number starts with 0.
 * Any other comma between digits is a decimal comma. Returns the end of the number. */
static const char *read_number(const char *text, double *value) {
  char digits[MAX_NUMBER_LENGTH];
  const bool may_group = *text != '0' && count_digits(text) <= 3;
  size_t length = 0;
  for (bool has_fraction = false;; text++) {
    if (may_group && !has_fraction && (*text == ',' || (*text == ' ' && text[1] == '0')) &&
        count_digits(text + 1) == 3)
      continue;
    const bool is_separator = (*text == '.' || *text == ',') && !has_fraction;
    const bool is_exponent = as_to_lower(*text) == 'e' && text[1] == '-' && as_is_digit(text[2]);
    const bool is_exponent_sign = *text == '-' && length > 0 && digits[length - 1] == 'e';
    if (!as_is_digit(*text) && !(is_separator && as_is_digit(text[1])) && !is_exponent &&
        !is_exponent_sign)
      break;
    has_fraction |= !as_is_digit(*text);
    if (length < sizeof digits) digits[length++] = *text == ',' ? '.' : as_to_lower(*text);
  }
  if (!as_parse_number(digits, length, '.', value)) *value = 0;
  const int exponent = *value == 10 ? read_negative_exponent(&text) : 0; /* "10^-3" */
  *value = exponent ? pow(10, exponent) : *value * read_power_of_ten(&text);
  return text;
}

/* Reads the next word of the clause, if only spaces, hyphens or a colon precede it. */
static const char *peek_word(const char *text, char word[AS_TEXT_WORD_SIZE]) {
  while (*text == ' ' || *text == '-' || *text == ':' || *text == '=') text++;
  return read_word(text, word);
}

/* True before "free", "absent", "none", "was not detected" and the like. */
static bool has_postfix_negation(const char *text) {
  char word[AS_TEXT_WORD_SIZE];
  text = peek_word(text, word);
  if (as_matches_word_patterns(word, "phase phases ions")) text = peek_word(text, word);
  if (as_matches_word_patterns(word, "is was are were")) text = peek_word(text, word);
  if (strcmp(word, "free") == 0) {
    peek_word(text, word);
    return !as_matches_word_patterns(word, "of from chlorine cl2 corrosion machining cutting");
  }
  if (strcmp(word, "not") != 0) return as_matches_word_patterns(word, "absent none nil");
  peek_word(text, word);
  return as_matches_word_patterns(word, "detect* present added observed found seen");
}

static bool is_prefix_negation(const AsTextToken *token) {
  if (strcmp(token->word, "free") != 0)
    return as_matches_word_patterns(token->word,
                                    "no not without never neither nor absence avoid* prevent*");
  char word[AS_TEXT_WORD_SIZE];
  peek_word(token->rest, word);
  return as_matches_word_patterns(word, "of from");
}

static bool starts_number(const char *text, bool follows_word) {
  return as_is_digit(*text) || (*text == '.' && !follows_word && as_is_digit(text[1]));
}

bool as_next_text_token(AsTextToken *token) {
  const char *text = token->rest;
  token->starts_clause = false;
  for (; *text && *text != '%' && !get_letter_length(text); text++) {
    if (starts_number(text, text == token->rest && token->word[0])) break;
    if (*text == '(' || *text == ')') token->is_parenthesized = *text == '(';
    /* The period of "wt.%" ends no clause. */
    token->starts_clause |= *text != ' ' && strchr(".,;+\n", *text) && text[1] != '%';
  }
  if (!*text) return false;

  token->number = NAN;
  token->word[0] = '\0';
  if (*text == '%') {
    memcpy(token->word, "%", 2);
    token->rest = text + 1;
  } else {
    token->rest =
        get_letter_length(text) ? read_word(text, token->word) : read_number(text, &token->number);
  }
  token->starts_clause |= as_matches_word_patterns(token->word, "and but with");
  if (token->starts_clause && strcmp(token->word, "and") != 0) token->negation_count = 0;
  token->is_negated = token->negation_count > 0 || has_postfix_negation(token->rest);
  if (token->negation_count > 0) token->negation_count--;
  if (strcmp(token->word, "non") == 0) token->negation_count = 1;
  if (is_prefix_negation(token)) token->negation_count = NEGATION_WORD_COUNT;
  /* A stated amount starts a new assertion: "no oxygen 0.6 M NaCl". */
  if (!isnan(token->number)) token->negation_count = 0;
  return true;
}

bool as_text_asserts_word(const char *text, const char *patterns) {
  for (AsTextToken token = as_start_text_tokens(text); as_next_text_token(&token);)
    if (!token.is_negated && as_matches_word_patterns(token.word, patterns)) return true;
  return false;
}

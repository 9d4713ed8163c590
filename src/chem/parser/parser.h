/* Internals of the alloy parser. The text is normalised to ASCII and then parsed as a formula or as
 * a list; lists include dashed names and pasted tables. */
#ifndef AS_CHEM_PARSER_PARSER_H
#define AS_CHEM_PARSER_PARSER_H

#include "base/ascii.h"
#include "chem/parse.h"

/* Placeholders in the normalised text. */
#define AS_PLUS_MINUS '\x01'
#define AS_UNSUPPORTED_CHARACTER '\x7f' /* a character that the grammar does not use */

typedef struct {
  const char *source; /* the original text */
  size_t source_length;
  const AsParseOptions *options;
  AsError *error;

  char *start, *end;    /* bounds of the trimmed normalised text; *end is 0 */
  AsBasis stated_basis; /* the basis stated in the text */
  bool has_upper, has_lower;
  bool has_words;         /* false if only symbols and numbers occur; skips lookups */
  bool commas_delimit;    /* commas are delimiters, not decimal separators */
  bool dashes_are_blanks; /* "1.5 - 18" is three cells, not a range */
  bool has_x;

  uint16_t source_offsets[AS_MAX_ALLOY_BYTES]; /* source offset of each normalised byte */
  char normalized[AS_MAX_ALLOY_BYTES + 1];
} AsParser;

/* normalize.c */

bool as_parser_init(AsParser *parser, const char *text, size_t length,
                    const AsParseOptions *options, AsError *error);
/* Call after modifying the normalised text, to update its bounds and letter flags. */
void as_parser_trim(AsParser *parser);
void as_parser_scan_letters(AsParser *parser);

/* Sets an error: the source text of start .. end in quotes, followed by `message`. */
void as_parser_set_error(const AsParser *parser, const char *start, const char *end,
                         const char *message);
#define as_parser_fail(...) (as_parser_set_error(__VA_ARGS__), false)

/* phrases.c */

/* Sets `stated_basis`, and removes phrases such as "wt%" from the text. */
bool as_parser_extract_basis(AsParser *parser);

/* Matches the first of `phrases` ("max|up to") as whole words at `cursor`, ignoring case. Returns
 * the position after the match, or NULL. A space in a phrase matches zero or more spaces, periods
 * and dashes. */
const char *as_skip_phrase(const char *cursor, const char *phrases);

static inline const char *as_skip_spaces(const char *cursor) {
  while (*cursor == ' ') cursor++;
  return cursor;
}

static inline const char *as_skip_letters(const char *cursor) {
  while (as_is_letter(*cursor) || *cursor == AS_UNSUPPORTED_CHARACTER) cursor++;
  return cursor;
}

static inline bool as_starts_number(const char *cursor) {
  return as_is_digit(cursor[0]) || (cursor[0] == '.' && as_is_digit(cursor[1]));
}

/* True at the separator of a shared site, as in (Fe,Ni) or (Fe/Ni). */
static inline bool as_is_site_separator(const char *cursor) {
  return (*cursor == ',' || *cursor == '/' || *cursor == ';') &&
         as_is_letter(*as_skip_spaces(cursor + 1));
}

#define AS_UNKNOWN_ELEMENT "is not an element, or not one of the 71 supported elements"
#define AS_UNKNOWN_GRADE "is not a built-in grade; enter its composition instead"

/* value.c */

#define AS_BALANCE_WORDS "balance|bal|remainder|rem|rest|base|basis|matrix"
#define AS_BLANK_WORDS "n/a|n.a|n.d|nan|null|none|nil|trace|traces|tr"

/* Parses "0.5", "0,5", "x", "2x", "x/2" or "100-x", and advances `*cursor`. */
bool as_parse_quantity(AsParser *parser, const char **cursor, double *quantity);

/* A quantity with an optional limit, range, tolerance or unit. */
typedef struct {
  double number;
  double scale; /* percent per unit, or 0 when no unit is written */
  unsigned notes;
  double half_width; /* of a range or an upper limit */
} AsValue;

bool as_starts_value(const char *cursor);
bool as_parse_value(AsParser *parser, const char **cursor, AsValue *value);

/* amounts.c. These errors have no position. */

bool as_amounts_set(AsAmounts *amounts, int element, AsValue value, double scale, AsError *error);
bool as_amounts_set_balance(AsAmounts *amounts, int element, AsError *error);
/* Sets the composition and basis. */
bool as_parsed_alloy_set_amounts(AsParsedAlloy *out, const double amounts[AS_ELEMENT_COUNT],
                                 AsBasis basis, AsError *error);
void as_parsed_alloy_clear(AsParsedAlloy *out);

/* formula.c and list.c */

bool as_parse_formula(AsParser *parser, AsParsedAlloy *out);
bool as_parse_list(AsParser *parser, AsParsedAlloy *out);

/* Precedence: the text, the options, the notation's default. */
static inline AsBasis as_parser_get_basis(const AsParser *parser, AsBasis default_basis) {
  return parser->stated_basis     ? parser->stated_basis
         : parser->options->basis ? parser->options->basis
                                  : default_basis;
}

/* spelling.c */

/* Restores the letter case of a formula's symbols in place. Returns false if the letters cannot be
 * segmented into symbols. `is_unambiguous` is set if no other segmentation is plausible. */
bool as_restore_symbol_case(char *text, bool *is_unambiguous);

/* Writes the correction of an invalid text by strategy `attempt` (from 0), or "" if that strategy
 * does not apply. `cause` is the parse error. */
enum { AS_SPELLING_ATTEMPTS = 3 };
void as_suggest_spelling(const AsParser *parser, const AsError *cause, int attempt,
                         char suggestion[AS_SUGGESTION_SIZE]);

#endif

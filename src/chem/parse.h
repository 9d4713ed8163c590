/* Parses an alloy from text, or from one amount per element. docs/alloys.md defines the notation.
 */
#ifndef AS_CHEM_PARSE_H
#define AS_CHEM_PARSE_H

#include "base/error.h"
#include "chem/grades.h"

enum { AS_MAX_ALLOY_BYTES = 4096, AS_MAX_BRACKET_DEPTH = 16, AS_SUGGESTION_SIZE = 128 };

/* Per-element amounts, accumulated from a table row. Initialise with {0}. */
typedef struct {
  double pct[AS_ELEMENT_COUNT];
  double half_width[AS_ELEMENT_COUNT]; /* of a range or an upper limit, whose midpoint is `pct` */
  bool listed[AS_ELEMENT_COUNT];
  bool has_balance;
  int balance;
  bool are_percent; /* a unit or a limit rules out fractions */
  unsigned notes;
} AsAmounts;

/* A zeroed struct or NULL selects the defaults. */
typedef struct {
  AsBasis basis;    /* used if the text states no basis; unstated selects the notation's */
  bool has_balance; /* use `balance` for a list that totals under 100 % and has no balance */
  int balance;
  bool has_x; /* the value of the variable in AlxCoCrFeNi or Fe-xCr */
  double x;
  bool skips_suggestion;     /* for a caller that discards the error: the search is slow */
  AsAmounts *listed_amounts; /* if set, receives the amounts of a list before their validation */
} AsParseOptions;

/* Assumptions made while parsing. */
typedef enum {
  AS_NOTE_NOMINAL,       /* a grade's nominal composition */
  AS_NOTE_LIMIT,         /* "<x" was taken as half of x */
  AS_NOTE_MINIMUM,       /* ">x" was taken as x */
  AS_NOTE_RANGE,         /* a range was taken at its middle */
  AS_NOTE_RESCALED,      /* a total within 1 % of 100 was scaled to 100 */
  AS_NOTE_FRACTIONS,     /* amounts that total 1 were taken as fractions */
  AS_NOTE_EQUIATOMIC,    /* an element list without amounts was taken as equiatomic */
  AS_NOTE_BALANCE_ADDED, /* the options' balance was used */
  AS_NOTE_IGNORED,       /* hydrogen, "others" or a label was ignored */
  AS_NOTE_SUM,           /* "Nb+Ta" was assigned to its first element */
  AS_NOTE_RATIO,         /* a formula's amounts resemble percentages but do not total 100 */
  AS_NOTE_SHARED_SITE,   /* the elements of (Fe,Ni) were taken in equal parts */
  AS_NOTE_COUNT
} AsNote;

const char *as_get_note_text(AsNote note); /* a user-facing sentence */

typedef struct {
  AsComposition composition;
  bool is_formula;
  AsBasis basis;        /* basis of the parsed amounts; never unstated */
  const AsGrade *grade; /* or NULL */
  unsigned notes;       /* bit 1 << AsNote for each note */

  /* Suggested corrections, set on a parse error. */
  bool has_x;                          /* the text contains the variable x; also set on success */
  int likely_balance;                  /* suggested balance element, or AS_NO_ELEMENT */
  char suggestion[AS_SUGGESTION_SIZE]; /* a corrected text that parses, or "" */
  const char *group_members;           /* for a family name: see as_find_grade_group; else NULL */
} AsParsedAlloy;

/* An error's position and length are byte offsets into `text`. Does not allocate. */
bool as_parse_alloy(const char *text, size_t length, const AsParseOptions *options,
                    AsParsedAlloy *out, AsError *error);

/* Adds a cell: "17.2", "17,2", "17.2 %", "<0.005", "0.03 max", "16-18", "30 ppm" or "bal.". A
 * blank, a dash, "NA" or "n.d." adds nothing. `scale` is percent per unit of a bare number: 1, or
 * 1e-4 in a column of ppm. */
bool as_amounts_add(AsAmounts *amounts, int element, const char *cell, size_t length, double scale,
                    AsError *error);

/* True within a relative tolerance of 1 %. */
bool as_is_near_total(double total, double expected_total);

/* Applies the balance and validates the total. The basis is weight unless `options` overrides it.
 */
bool as_amounts_resolve(const AsAmounts *amounts, const AsParseOptions *options, AsParsedAlloy *out,
                        AsError *error);

/* Returns the element whose name resembles `word` (misspelt or in another language), or
 * AS_NO_ELEMENT. */
int as_find_similar_element(const char *word);

#endif

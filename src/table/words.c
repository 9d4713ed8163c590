#include "table/words.h"

#include "base/arena.h"
#include "base/ascii.h"

#include <stdint.h>
#include <string.h>

/* Other non-ASCII characters stay in their word, so that µM is not read as M. */
/* clang-format off */
static const struct {
  const char *source, *replacement;
} SUBSTITUTIONS[] = {
    {"%", " % "}, {"+/-", " error "}, {"*1", " x 1"}, {"±", " error "}, {"σ", " sigma "},
    {"°", " deg "}, {"º", " deg "}, {"˚", " deg "}, {"℃", " deg c "}, {"℉", " deg f "},
    {"％", " % "}, {"‰", " permille "}, {"×", " x "}, {"（", "("}, {"）", ")"}, {"：", " "},
    {"⁻", " "}, {"−", " "}, {"–", " "}, {"—", " "}, {"·", " "}, {"’", " "}, {"？", " "},
    {"\u00a0", " "}, {"\u202f", " "}, {"\u3000", " "}, {"\ufeff", " "}, {"\u200b", " "},
    {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"},
    {"ä", "a"}, {"à", "a"}, {"á", "a"}, {"â", "a"}, {"ç", "c"}, {"é", "e"}, {"è", "e"}, {"ê", "e"},
    {"í", "i"}, {"î", "i"}, {"ñ", "n"}, {"ö", "o"}, {"ó", "o"}, {"ô", "o"}, {"ü", "u"}, {"ú", "u"},
    {"ß", "ss"}, {"Ä", "A"}, {"Á", "A"}, {"É", "E"}, {"È", "E"}, {"Í", "I"}, {"Ñ", "N"},
    {"Ö", "O"}, {"Ó", "O"}, {"Ü", "U"},
    {"含量", " "}, {"浓度", " "}, {"质量分数", " wt "}, /* content, concentration, mass fraction */
};
/* clang-format on */

static const char FILLER_WORDS[] =
    "property identifier content conc concentration level value values ion ions in as by vs versus "
    "chemical nominal measured actual avg average mean total tot circ wert gehalt konzentration "
    "teneur en de du contenido concentracion 值";

typedef struct {
  AsWords words;
  size_t word_length, lower_case_count; /* of the current word; the count is of its last letters */
  bool is_bracketed, is_cjk;
} Tokenizer;

static void append_byte(Tokenizer *tokenizer, char byte) {
  AsWords *words = &tokenizer->words;
  const bool is_word_byte = as_is_word_character(byte) || byte == '%';
  const bool was_cjk = tokenizer->is_cjk;
  if ((byte & 0xC0) != 0x80) tokenizer->is_cjk = (unsigned char)byte >= 0xE3;
  if (!is_word_byte || was_cjk != tokenizer->is_cjk ||
      (as_is_upper(byte) && tokenizer->lower_case_count >= 3))
    tokenizer->word_length = 0;
  tokenizer->lower_case_count = as_is_lower(byte) ? tokenizer->lower_case_count + 1 : 0;
  if ((byte == '(' || byte == '[') && words->count > 0) tokenizer->is_bracketed = true;
  if (!is_word_byte) return;
  words->is_truncated = tokenizer->word_length ? tokenizer->word_length == AS_HEADER_WORD_SIZE - 1
                                               : words->count == AS_MAX_WORDS;
  if (words->is_truncated) return;
  if (tokenizer->word_length == 0) words->count++;
  if (!tokenizer->is_bracketed) words->first_bracketed = words->count;
  words->word[words->count - 1][tokenizer->word_length++] = as_to_lower(byte);
}

/* Returns the number of bytes of `text` that were substituted, or 0. */
static size_t append_substitution(Tokenizer *tokenizer, const char *text, size_t length) {
  if (*text != '%' && *text != '+' && *text != '*' && (unsigned char)*text < 0xC0) return 0;
  for (size_t i = 0; i < AS_COUNT(SUBSTITUTIONS); i++) {
    const size_t size = strlen(SUBSTITUTIONS[i].source);
    if (size > length || memcmp(text, SUBSTITUTIONS[i].source, size) != 0) continue;
    for (const char *c = SUBSTITUTIONS[i].replacement; *c && !tokenizer->words.is_truncated; c++)
      append_byte(tokenizer, *c);
    return size;
  }
  return 0;
}

AsWords as_split_words(const char *text, size_t length) {
  Tokenizer tokenizer = {0};
  for (size_t offset = 0; offset < length && !tokenizer.words.is_truncated;) {
    const size_t size = append_substitution(&tokenizer, text + offset, length - offset);
    if (!size) append_byte(&tokenizer, text[offset++]);
    offset += size;
  }
  return tokenizer.words;
}

typedef char ByteVector __attribute__((vector_size(16)));

/* Whether `phrase` may start at one of the 16 bytes from `text`, by its first and last byte. */
static bool may_start_in_block(const char *text, const char *phrase, size_t length) {
  ByteVector first, last;
  memcpy(&first, text, sizeof first);
  memcpy(&last, text + length - 1, sizeof last);
  const ByteVector matches = (ByteVector)((first == phrase[0]) & (last == phrase[length - 1]));
  uint64_t halves[2];
  memcpy(halves, &matches, sizeof halves);
  return halves[0] | halves[1];
}

static bool is_entry_at(const char *list, size_t offset, const char *phrase, size_t length) {
  const char *start = list + offset;
  return *start == *phrase && (offset == 0 || start[-1] == ' ') &&
         (start[length] == ' ' || !start[length]) && memcmp(start, phrase, length) == 0;
}

/* Several times as fast as strstr or strchr, since most searches of such short phrases fail. */
int as_word_list_find_index(const char *list, const char *phrase) {
  const size_t list_length = strlen(list), length = strlen(phrase);
  if (length == 0 || length > list_length) return -1;
  const size_t offset_count = list_length - length + 1, block_size = sizeof(ByteVector);
  for (size_t start = 0; start < offset_count; start += block_size) {
    const size_t end = start + block_size < offset_count ? start + block_size : offset_count;
    if (end >= block_size && !may_start_in_block(list + end - block_size, phrase, length)) continue;
    for (size_t offset = start; offset < end; offset++) {
      if (!is_entry_at(list, offset, phrase, length)) continue;
      int index = 0;
      while (offset > 0) index += list[--offset] == ' ';
      return index;
    }
  }
  return -1;
}

bool as_words_include(const AsWords *words, const char *list) {
  for (size_t i = 0; i < words->count; i++)
    if (as_word_list_has(list, words->word[i])) return true;
  return false;
}

bool as_words_contain_stem(const AsWords *words, const char *stems) {
  for (const char *stem = stems; *stem; stem += strspn(stem, " ")) {
    const size_t length = strcspn(stem, " ");
    for (size_t i = 0; i < words->count; i++)
      for (const char *c = words->word[i]; (c = strchr(c, *stem)); c++)
        if (strncmp(c, stem, length) == 0) return true;
    stem += length;
  }
  return false;
}

void as_partition_words(const AsWords *words, size_t first, size_t end, char *name, char *unit) {
  for (size_t i = 0; i < words->count; i++) {
    const bool is_name = i >= first && i < end;
    if (!is_name && as_word_list_has(FILLER_WORDS, words->word[i])) continue;
    char **cursor = is_name ? &name : &unit;
    for (const char *c = words->word[i]; *c; c++) *(*cursor)++ = *c;
  }
  *name = *unit = '\0';
}

#include "ml/vocabulary.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "base/ascii.h"

#include <stdlib.h>
#include <string.h>

/* Length in bytes of the whitespace character at `text`: 0 if none, 2 for a no-break space. */
static size_t get_space_length(const unsigned char *text) {
  if (text[0] == 0xC2 && text[1] == 0xA0) return 2;
  return text[0] != '\0' && text[0] <= ' ';
}

bool as_next_word(const char *text, AsWord *word) {
  const unsigned char *bytes = (const unsigned char *)text;
  size_t index = word->start + word->length, length = 0;
  while (length == 0 && bytes[index]) {
    for (size_t space_length; (space_length = get_space_length(bytes + index));)
      index += space_length;
    for (word->start = index; bytes[index] && !get_space_length(bytes + index); index++) {
      if (as_is_word_character(text[index]) && length + 1 < AS_WORD_SIZE)
        word->text[length++] = as_to_lower(text[index]);
    }
  }
  word->length = index - word->start;
  word->text[length] = '\0';
  if (length + 1 == AS_WORD_SIZE) as_remove_truncated_utf8(word->text);
  return length > 0;
}

/* Open addressing, at most half full. A slot holds an index into the texts plus one, or 0. */
static size_t get_slot_mask(size_t count) {
  size_t size = 16;
  while (size < 2 * count) size *= 2;
  return size - 1;
}

static uint32_t *find_slot(uint32_t *slots, size_t mask, const char *const *texts,
                           const char *text) {
  uint64_t hash = as_hash_update(AS_HASH_INITIAL, text, strlen(text));
  size_t index = (size_t)(hash ^ (hash >> 32)) & mask;
  while (slots[index] && strcmp(texts[slots[index] - 1], text) != 0) index = (index + 1) & mask;
  return slots + index;
}

size_t as_deduplicate_texts(const char *const *texts, size_t count, const char **distinct,
                            uint32_t *codes) {
  size_t repeat_count = 0;
  while (repeat_count < count && texts[repeat_count] == *texts) codes[repeat_count++] = 0;
  if (count > 0 && repeat_count == count) {
    *distinct = *texts;
    return 1;
  }
  size_t mask = get_slot_mask(count), distinct_count = 0;
  uint32_t *slots = calloc(mask + 1, sizeof *slots);
  if (!slots) return 0;
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && (texts[i] == texts[i - 1] || strcmp(texts[i], texts[i - 1]) == 0)) {
      codes[i] = codes[i - 1];
      continue;
    }
    uint32_t *slot = find_slot(slots, mask, distinct, texts[i]);
    if (!*slot) {
      distinct[distinct_count++] = texts[i];
      *slot = (uint32_t)distinct_count;
    }
    codes[i] = *slot - 1;
  }
  free(slots);
  return distinct_count;
}

bool as_vocabulary_open(AsVocabulary *vocabulary, AsArena *arena, const char *list) {
  size_t count = 0, length = strlen(list);
  for (size_t i = 0; i < length; i++) count += list[i] == ' ';
  *vocabulary = (AsVocabulary){.list = list, .count = count + 1, .slot_mask = get_slot_mask(count)};
  vocabulary->words = AS_NEW(arena, const char *, count);
  vocabulary->slots = AS_NEW(arena, uint32_t, vocabulary->slot_mask + 1);
  char *word = as_arena_copy_string(arena, list, length);
  if (arena->failed) return false;
  for (uint32_t token = 1; token <= count; token++) {
    char *end = word + strcspn(word, " ");
    *end = '\0';
    vocabulary->words[token - 1] = word;
    *find_slot(vocabulary->slots, vocabulary->slot_mask, vocabulary->words, word) = token;
    word = end + 1;
  }
  return true;
}

typedef struct {
  const char *word;
  size_t count;
} WordCount;

static int compare_by_descending_count(const void *left, const void *right) {
  const WordCount *a = left, *b = right;
  return a->count == b->count ? strcmp(a->word, b->word) : a->count < b->count ? 1 : -1;
}

/* The distinct words of the texts, most frequent first. NULL when memory runs out. */
static WordCount *count_words(AsArena *scratch, const char *const *texts, size_t text_count,
                              size_t *distinct_count) {
  size_t total = 0, next = 0;
  for (size_t i = 0; i < text_count; i++)
    for (AsWord word = {0}; as_next_word(texts[i], &word);) total++;
  const char **words = AS_NEW(scratch, const char *, total),
             **distinct = AS_NEW(scratch, const char *, total);
  uint32_t *codes = AS_NEW(scratch, uint32_t, total);
  for (size_t i = 0; i < text_count && !scratch->failed; i++)
    for (AsWord word = {0}; as_next_word(texts[i], &word);)
      words[next++] = as_arena_copy_string(scratch, word.text, strlen(word.text));
  if (scratch->failed) return NULL;
  *distinct_count = as_deduplicate_texts(words, total, distinct, codes);
  WordCount *word_counts = AS_NEW(scratch, WordCount, *distinct_count);
  if (!word_counts || (total > 0 && *distinct_count == 0)) return NULL;
  for (size_t i = 0; i < total; i++)
    word_counts[codes[i]] = (WordCount){words[i], word_counts[codes[i]].count + 1};
  qsort(word_counts, *distinct_count, sizeof *word_counts, compare_by_descending_count);
  return word_counts;
}

bool as_vocabulary_fit(AsVocabulary *vocabulary, AsArena *arena, const char *const *texts,
                       size_t text_count, size_t max_count) {
  AsArena scratch = {0};
  size_t count = 0;
  const WordCount *word_counts = count_words(&scratch, texts, text_count, &count);
  if (count >= max_count) count = max_count - 1;
  char *list = word_counts ? AS_NEW(arena, char, (count * AS_WORD_SIZE + 1)) : NULL;
  for (size_t i = 0, end = 0; list && i < count; i++) {
    for (const char *character = word_counts[i].word; *character; character++)
      list[end++] = *character;
    list[end++] = ' ';
  }
  as_arena_free(&scratch);
  return list && as_vocabulary_open(vocabulary, arena, list);
}

uint32_t as_vocabulary_find(const AsVocabulary *vocabulary, const char *word) {
  return *find_slot(vocabulary->slots, vocabulary->slot_mask, vocabulary->words, word);
}

size_t as_tokenize(const AsVocabulary *vocabulary, const char *text, uint32_t *tokens,
                   size_t max_tokens) {
  size_t count = 0;
  for (AsWord word = {0}; count < max_tokens && as_next_word(text, &word);)
    tokens[count++] = as_vocabulary_find(vocabulary, word.text);
  return count;
}

/* A prediction reads its whole text, so one per word would take quadratic time. Prefixes are
 * therefore predicted at geometrically spaced lengths, and an interval is bisected only if its ends
 * differ. For a given number of effective words, the time is then about linear in the length. */
#include "analysis/keywords.h"

#include "data/solution.h"
#include "ml/vocabulary.h"

#include <math.h>
#include <string.h>

/* An interval that starts after n words has n / INTERVAL_DIVISOR of them, and at least one. */
enum { INTERVAL_DIVISOR = 16 };

typedef struct {
  const AsPredictor *predictor;
  AsSample sample; /* its field is `buffer` */
  AsConditionSet fixed;
  char *buffer; /* a copy of the text, terminated temporarily at each prefix */
  AsKeywords *keywords;
  AsError *error;
} Analysis;

static size_t count_words(const char *text) {
  size_t count = 0;
  for (AsWord word = {0}; as_next_word(text, &word);) count++;
  return count;
}

/* The prefix of `word_count` words. That of all words includes any trailing characters. */
static bool predict_prefix(const Analysis *analysis, size_t word_count, double *potential_mv_sce) {
  const AsKeywords *keywords = analysis->keywords;
  const AsKeyword *last = word_count ? keywords->words + word_count - 1 : NULL;
  const size_t length = !last                           ? 0
                        : word_count == keywords->count ? strlen(analysis->buffer)
                                                        : last->start + last->length;
  const char overwritten = analysis->buffer[length];
  analysis->buffer[length] = '\0';
  AsSample sample = analysis->sample;
  /* A prefix that ends inside a concentration does not parse, and keeps the default conditions. */
  AsError ignored;
  as_apply_text_conditions(&sample, sample.text, analysis->fixed, NULL, &ignored);
  AsPrediction prediction;
  const bool succeeded = as_predictor_predict(analysis->predictor, AS_TARGET_PITTING, &sample, 1,
                                              last ? AS_VALUE_ONLY : AS_VALUE_AND_DOMAIN,
                                              &prediction, analysis->error);
  analysis->buffer[length] = overwritten;
  if (!succeeded) return false;
  if (prediction.outputs[AS_OUTPUT_EPIT].domain_status == AS_OUTSIDE)
    return as_fail(analysis->error, AS_ERROR_INPUT, "the alloy has no prediction to explain: %s",
                   as_get_domain_reason(&prediction, AS_OUTPUT_EPIT));
  *potential_mv_sce = prediction.outputs[AS_OUTPUT_EPIT].value;
  return true;
}

/* Sets the potentials of words [first, end), given those before the first and after the last. */
static bool bisect_words(const Analysis *analysis, size_t first, size_t end, double before,
                         double after) {
  if (before == after || end - first == 1) {
    for (size_t i = first; i < end; i++) analysis->keywords->words[i].potential_mv_sce = after;
    /* A model without a token limit also reads quantities and phrases beyond its vocabulary. */
    if (before != after && analysis->predictor->model[AS_TARGET_PITTING]->kind->max_words == 0)
      analysis->keywords->words[first].status = AS_WORD_KNOWN;
    return true;
  }
  const size_t middle = (first + end) / 2;
  double potential;
  return predict_prefix(analysis, middle, &potential) &&
         bisect_words(analysis, first, middle, before, potential) &&
         bisect_words(analysis, middle, end, potential, after);
}

static bool check_word_count(const AsModelKind *kind, const AsSample *sample, AsError *error) {
  size_t count = 0;
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    count += count_words(sample->text[field]);
  if (kind->max_words > 0 || count <= AS_MAX_KEYWORDS) return true;
  return as_fail(error, AS_ERROR_LIMIT, "the texts have %zu words; the limit for keywords is %d",
                 count, AS_MAX_KEYWORDS);
}

bool as_analyze_keywords(AsArena *arena, const AsPredictor *predictor, const AsSample *sample,
                         AsConditionSet fixed, AsTextField field, AsKeywords *out,
                         AsProgress progress, AsError *error) {
  const AsModel *model = predictor->model[AS_TARGET_PITTING];
  const AsModelKind *kind = model->kind;
  if (!kind->has_word)
    return as_fail(error, AS_ERROR_INPUT,
                   "the %s model reads no words; expected pitting or process", kind->name);
  if (!check_word_count(kind, sample, error)) return false;
  const char *text = sample->text[field];
  *out = (AsKeywords){.words = AS_NEW(arena, AsKeyword, count_words(text))};
  Analysis analysis = {predictor, *sample, fixed, as_arena_copy_string(arena, text, strlen(text)),
                       out,       error};
  if (arena->failed) return as_fail_memory(error);
  analysis.sample.text[field] = analysis.buffer;
  analysis.sample.stated_conditions &= fixed;
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    if (!(fixed & AS_CONDITION_BIT(condition)))
      as_set_condition(&analysis.sample, condition, AS_CONDITIONS[condition].default_value);
  for (AsWord word = {0}; as_next_word(text, &word); out->count++) {
    AsWordStatus status = kind->has_word(model, field, word.text) ? AS_WORD_KNOWN : AS_WORD_UNKNOWN;
    if (kind->max_words > 0 && out->count >= kind->max_words) status = AS_WORD_PAST_LIMIT;
    out->words[out->count] = (AsKeyword){word.start, word.length, NAN, status};
  }
  if (!predict_prefix(&analysis, 0, &out->without_mv_sce)) return false;

  double before = out->without_mv_sce, after;
  for (size_t first = 0, end; first < out->count; first = end, before = after) {
    end = first + (first < INTERVAL_DIVISOR ? 1 : first / INTERVAL_DIVISOR);
    if (end > out->count) end = out->count;
    const AsProgressEvent event = {"reading", end, out->count, NULL, 0};
    if (!predict_prefix(&analysis, end, &after) ||
        !bisect_words(&analysis, first, end, before, after) ||
        !as_progress_report(progress, event, error))
      return false;
  }
  return true;
}

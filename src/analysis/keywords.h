/* The first paper's keyword analysis: the prediction as a text grows word by word. */
#ifndef AS_ANALYSIS_KEYWORDS_H
#define AS_ANALYSIS_KEYWORDS_H

#include "model/predictor.h"

enum { AS_MAX_KEYWORDS = 2000 }; /* in all texts together, for a model that reads every word */

typedef enum { AS_WORD_KNOWN, AS_WORD_UNKNOWN, AS_WORD_PAST_LIMIT } AsWordStatus;

typedef struct {
  size_t start, length; /* bytes of the field's text */
  double potential_mv_sce;
  AsWordStatus status;
} AsKeyword;

typedef struct {
  double without_mv_sce; /* with the field empty */
  AsKeyword *words;      /* the arena owns them */
  size_t count;
} AsKeywords;

/* The conditions that are not in `fixed` follow each prefix, so that "polished" is credited with
 * the surface finish. Fails for a model that reads no words, and for a sample outside its data. */
bool as_analyze_keywords(AsArena *arena, const AsPredictor *predictor, const AsSample *sample,
                         AsConditionSet fixed, AsTextField field, AsKeywords *out,
                         AsProgress progress, AsError *error);

#endif

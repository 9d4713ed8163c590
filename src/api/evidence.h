/* The nearest measurements, from the tables loaded as "pitting" and "phase". Both forms read the
 * request's `evidence` and `potential_unit`. */
#ifndef AS_API_EVIDENCE_H
#define AS_API_EVIDENCE_H

#include "api/predictor.h"
#include "chem/units.h"
#include "table/records.h"

enum { AS_MAX_EVIDENCE = 50 };

/* Adds a ModelOutput's `evidence`. */
void as_put_evidence(AsCall *call, cJSON *out, AsOutput output, const AsSample *sample);

typedef struct AsEvidenceIndex AsEvidenceIndex;

/* A column of summaries for each rank of neighbour: nearest_pitting_1 and so on. */
typedef struct {
  size_t requested_count;
  AsUnit unit;
  const AsRecords *records[AS_LEARNED_OUTPUT_COUNT];
  const AsEvidenceIndex *indices[AS_LEARNED_OUTPUT_COUNT]; /* NULL for a few rows */
  const char **summaries[AS_LEARNED_OUTPUT_COUNT][AS_MAX_EVIDENCE];
} AsEvidenceColumns;

AsEvidenceColumns as_put_evidence_columns(AsCall *call, cJSON *out, const AsPredictor *predictor,
                                          size_t row_count);
void as_set_evidence(AsCall *call, const AsEvidenceColumns *columns, const size_t *row_indices,
                     const AsSample *samples, size_t sample_count);

#endif

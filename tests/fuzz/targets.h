/* Each target passes arbitrary bytes to a parser, and aborts if an invariant is violated. */
#ifndef AS_FUZZ_TARGETS_H
#define AS_FUZZ_TARGETS_H

#include "chem/composition.h"

#include <stdio.h>
#include <stdlib.h>

void fuzz_alloy(const uint8_t *bytes, size_t size);
void fuzz_table(const uint8_t *bytes, size_t size);
void fuzz_model(const uint8_t *bytes, size_t size);
void fuzz_request(const uint8_t *bytes, size_t size);
void fuzz_database(const uint8_t *bytes, size_t size);
void fuzz_heat_treatment(const uint8_t *bytes, size_t size);

#define check_invariant(condition)                                                                 \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: invariant violated: %s\n", __FILE__, __LINE__, #condition);          \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)

void check_composition(const AsComposition *composition);

typedef struct {
  const uint8_t *bytes;
  size_t size;
} ByteSpan;

enum { BASE_MODEL_COUNT = 9 };

/* A shipped or released model file, read on first use from the repository's root. */
ByteSpan get_base_model(size_t index);

#endif

/* Batched inference of a distilled network on the phase features, for the phase and regression
 * models. */
#ifndef AS_MODELS_PHASE_STUDENT_H
#define AS_MODELS_PHASE_STUDENT_H

#include "models/phase/features.h"

/* A model's output as a function of one output unit of the network. */
typedef struct {
  size_t unit;
  double value, derivative;
} AsStudentOutput;

typedef struct {
  AsNetwork network;
  const float *parameters;
  const AsPhaseFeatures *features;
  const void *state; /* the first argument of the functions below */
  /* The inputs after the phase features, which do not depend on the composition; may be NULL. */
  void (*compute_context_inputs)(const void *state, const AsSample *sample, float *out);
  /* `units` is one row of the network's outputs. */
  void (*set_prediction)(const void *state, const float *units, AsDetail detail, AsPrediction *out);
  AsStudentOutput (*get_output)(const void *state, const float *units, AsOutput output);
} AsStudent;

/* As `predict` and `gradient` of AsModelKind. */
bool as_student_predict(const AsStudent *student, const AsSample *samples, size_t count,
                        AsDetail detail, AsPrediction *out, AsError *error);
bool as_student_compute_gradient(const AsStudent *student, AsOutput output, const AsSample *samples,
                                 size_t count, AsGradient *out, AsError *error);

#endif

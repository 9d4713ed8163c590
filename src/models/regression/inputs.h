/* The inputs of a regression network: the phase model's composition and heat-treatment features,
 * then the context: numeric variables (conditions and the user's columns) and words. */
#ifndef AS_MODELS_REGRESSION_INPUTS_H
#define AS_MODELS_REGRESSION_INPUTS_H

#include "ml/vocabulary.h"
#include "models/phase/features.h"
#include "models/regression/regression.h"

enum {
  AS_MAX_REGRESSION_VARIABLES = AS_CONDITION_COUNT + AS_MAX_FEATURE_COLUMNS,
  AS_MAX_REGRESSION_TEXTS = AS_TEXT_COUNT + AS_MAX_FEATURE_COLUMNS
};

/* A condition or a numeric column that varies in the training data. It has two inputs: the
 * standardized value, and whether the value is missing. */
typedef struct {
  const char *name;
  AsCondition condition; /* AS_CONDITION_COUNT for a column */
  double mean, stddev, min, max;
  bool may_be_missing; /* it was in some training row */
} AsVariable;

/* A text field or a column of text. Each word of its vocabulary has an input of 1 or 0, so the
 * first layer's weights are the words' embeddings, summed. */
typedef struct {
  const char *name;
  AsTextField field; /* AS_TEXT_COUNT for a column */
  AsVocabulary vocabulary;
} AsTextInput;

typedef struct {
  AsPhaseFeatures features;
  AsVariable variables[AS_MAX_REGRESSION_VARIABLES];
  AsTextInput texts[AS_MAX_REGRESSION_TEXTS];
  size_t variable_count, text_count;
  AsTensorAxis axis; /* the labels of all inputs */
} AsRegressionInputs;

/* Adds the scalers and vocabularies to the model. */
bool as_regression_inputs_fit(AsModel *model, AsDataset data, const AsTrainingOptions *training,
                              AsError *error);
bool as_regression_inputs_open(AsRegressionInputs *inputs, AsModel *model, AsError *error);

/* NaN if missing. False if the sample's cell is not a number. */
bool as_get_variable_value(const AsVariable *variable, const AsSample *sample, double *value);

/* Writes the inputs after the first AS_PHASE_INPUT_COUNT. */
void as_compute_context_inputs(const AsRegressionInputs *inputs, const AsSample *sample,
                               float *context);

/* Writes all `axis.size` inputs. */
void as_compute_regression_inputs(const AsRegressionInputs *inputs, const AsSample *sample,
                                  float *out);

#endif

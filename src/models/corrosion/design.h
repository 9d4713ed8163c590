/* The training data as a sparse design matrix: one row for each measurement. */
#ifndef AS_MODELS_CORROSION_DESIGN_H
#define AS_MODELS_CORROSION_DESIGN_H

#include "ml/folds.h"
#include "models/corrosion/state.h"

typedef struct {
  AsLatent latent;
  double prior_mean, prior_stddev;
  int sign;      /* see AsTerm */
  float *stored; /* its element of the model's tensors; NULL for a publication's offset */
} AsParameter;

typedef struct {
  uint32_t parameter;
  float value;
} AsDesignEntry;

typedef struct {
  AsDesignEntry *entries;
  size_t entry_count;
  AsCorrosionAlloy alloy; /* as as_describe_alloy gives it */
  AsResponseInput input;  /* with the latent variables that no parameter affects */
  AsOutput output;
  AsObservation observation; /* censored at the ceiling */
  size_t publication;
  double weight; /* of its log likelihood */
} AsDesignRow;

typedef struct {
  AsDesignRow *rows;
  size_t count;
} AsDesignRows;

/* Only the weights that some row affects are parameters; the tensors hold the others' priors. */
typedef struct {
  AsParameter *parameters;
  size_t parameter_count;
  AsDesignRows training, validation; /* validation rows have no publication offsets */
} AsDesign;

/* Chooses the residual's basis, adds the model's tensors, and binds `corrosion` to them. */
bool as_build_design(AsDesign *design, AsArena *arena, AsModel *model, AsCorrosionModel *corrosion,
                     AsDataset data, AsDataset validation, AsError *error);

#endif

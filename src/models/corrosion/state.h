/* What the files of the corrosion model share: its parameters, and the encoding of a sample. */
#ifndef AS_MODELS_CORROSION_STATE_H
#define AS_MODELS_CORROSION_STATE_H

#include "models/corrosion/residual.h"
#include "models/corrosion/response.h"

/* Alloys fall into two groups for the width of intervals. */
typedef enum { AS_STEEL_GROUP, AS_OTHER_ALLOY_GROUP, AS_INTERVAL_GROUP_COUNT } AsIntervalGroup;

typedef struct {
  const float *term_weights; /* [AS_TERM_COUNT] */
  AsBlock blocks[AS_BLOCK_COUNT];
  const float *interval_multipliers; /* [AS_CORROSION_OUTPUT_COUNT, AS_INTERVAL_GROUP_COUNT] */
  const float *output_ranges;        /* see domain.c */
} AsCorrosionModel;

/* The tensors, by name and axes. With `create` they are added, zeroed, for the sizes in `blocks`;
 * otherwise they are read. */
bool as_bind_corrosion_tensors(AsModel *model, AsCorrosionModel *corrosion, bool create,
                               AsError *error);

static inline bool as_is_aluminium_alloy(const AsComposition *composition) {
  return composition->atomic[AS_AL] > 0.5;
}

/* Sets the members that do not depend on the weights, and the heat treatment's loss. */
AsCorrosionAlloy as_describe_alloy(const AsSample *sample, const AsTextFeatures *text);

/* Without calibration. `text` holds the features of the sample's texts. */
AsCorrosionAlloy as_encode_alloy(const AsCorrosionModel *corrosion, const AsSample *sample,
                                 const AsTextFeatures *text);

/* Sets `resistance_c` and its standard deviation from the latent variables. */
void as_update_resistance(AsCorrosionAlloy *alloy);

/* The `predict` of the model kind and of its calibration, which may be NULL. */
bool as_predict_corrosion(const AsModel *model, const AsCalibration *calibration,
                          const AsSample *samples, size_t count, AsDetail detail,
                          AsPrediction *out);

bool as_train_corrosion(AsModel *model, AsDataset data, const AsTrainingOptions *training,
                        AsError *error);

#endif

/* The learned residual: radial basis functions of the composition at two length scales, and the
 * bag of words. Each block of features has one weight vector for each of a few latent variables. */
#ifndef AS_MODELS_CORROSION_RESIDUAL_H
#define AS_MODELS_CORROSION_RESIDUAL_H

#include "models/corrosion/corrosion.h"
#include "models/corrosion/text_encoder.h"

typedef enum { AS_COARSE_BLOCK, AS_FINE_BLOCK, AS_WORD_BLOCK, AS_BLOCK_COUNT } AsResidualBlock;

enum {
  AS_COORDINATE_COUNT = 16,
  AS_MAX_CHANNELS = 4 + AS_TREND_COUNT,
  AS_MAX_BLOCK_SIZE = AS_WORD_FEATURE_COUNT
};

typedef struct {
  const char *name;
  size_t channel_count;
  struct {
    AsLatent latent;
    double prior_stddev;
  } channels[AS_MAX_CHANNELS];
} AsBlockInfo;

extern const AsBlockInfo AS_BLOCKS[AS_BLOCK_COUNT];

typedef struct {
  size_t size;          /* the number of features */
  const float *basis;   /* centres [AS_COORDINATE_COUNT, size], or inverse document frequencies */
  const float *weights; /* [channel_count, size] */
} AsBlock;

typedef struct {
  size_t count;
  uint16_t indices[AS_MAX_BLOCK_SIZE];
  double values[AS_MAX_BLOCK_SIZE];
} AsSparseFeatures;

/* In length scales of the coarse or the fine block. They do not change when Cr, Mo, W, N or S
 * replaces Fe, or Cu replaces Al, so the residual cannot undo a monotonic law. */
void as_compute_coordinates(AsResidualBlock block, const double weight_pct[AS_ELEMENT_COUNT],
                            bool is_aluminium, double coordinates[AS_COORDINATE_COUNT]);

/* The factor of the block's features. It is 0 where the physical terms alone are trusted. */
double as_get_radial_gate(AsResidualBlock block, const AsCorrosionAlloy *alloy);

void as_compute_block_features(const AsBlock *blocks, AsResidualBlock block,
                               const AsCorrosionAlloy *alloy,
                               const double weight_pct[AS_ELEMENT_COUNT],
                               const AsTextFeatures *text, AsSparseFeatures *out);

void as_add_residual(AsLatents *latents, const AsBlock *blocks, AsResidualBlock block,
                     const AsSparseFeatures *features);

#endif

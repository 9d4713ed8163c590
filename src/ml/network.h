/* A stack of dense layers. The struct is only a layout: the parameters are one flat array that the
 * caller owns, so that the members of an ensemble share it and Adam is one loop.
 *
 * A layer's weights are [inputs, padded units], followed by its padded biases. Padding stays zero.
 */
#ifndef AS_ML_NETWORK_H
#define AS_ML_NETWORK_H

#include "base/arena.h"
#include "math/kernels.h"
#include "math/random.h"

enum { AS_MAX_LAYERS = 6 };

typedef struct {
  size_t unit_count;
  AsActivation activation;
  float dropout_rate; /* fraction of the outputs zeroed in training */
} AsLayer;

typedef struct {
  size_t input_count, layer_count;
  AsLayer layers[AS_MAX_LAYERS];
} AsNetwork;

size_t as_network_count_parameters(const AsNetwork *network); /* padded */

/* Glorot-uniform weights and zero biases. */
void as_network_initialize(const AsNetwork *network, float *parameters, AsRandom *random);

/* The buffers of one forward and backward pass. Every row is padded to a multiple of AS_LANES. */
typedef struct {
  const AsNetwork *network;
  size_t input_stride, output_stride; /* row strides */
  float *inputs;                      /* [rows, input_stride]: fill before forward */
  float *outputs;                     /* [rows, output_stride] */
  float *d_outputs;        /* [rows, output_stride]: fill before backward; padding stays zero */
  float *d_inputs;         /* [rows, input_stride] */
  const float *first_bias; /* replaces the first layer's bias, unless NULL */
  float *values[AS_MAX_LAYERS], *derivatives[AS_MAX_LAYERS], *deltas[AS_MAX_LAYERS], *transposed;
} AsNetworkWorkspace;

/* Check `arena->failed` afterwards. */
AsNetworkWorkspace as_network_workspace_new(AsArena *arena, const AsNetwork *network,
                                            size_t max_row_count, bool with_backward);

/* `dropout_random` is NULL for inference; otherwise the workspace needs `with_backward`. */
void as_network_forward(AsNetworkWorkspace *workspace, const float *parameters, size_t row_count,
                        AsRandom *dropout_random);

/* Overwrites `gradients` (unless NULL) with the sum over rows, and `d_inputs` if `with_inputs`. */
void as_network_backward(AsNetworkWorkspace *workspace, const float *parameters, size_t row_count,
                         float *gradients, bool with_inputs);

#endif

#include "ml/network.h"

#include "ml/dense.h"

static AsDense get_dense_layer(const AsNetwork *network, size_t layer) {
  return (AsDense){layer ? network->layers[layer - 1].unit_count : network->input_count,
                   network->layers[layer].unit_count};
}

size_t as_network_count_parameters(const AsNetwork *network) {
  size_t count = 0;
  for (size_t layer = 0; layer < network->layer_count; layer++)
    count += as_dense_count_parameters(get_dense_layer(network, layer));
  return count;
}

void as_network_initialize(const AsNetwork *network, float *parameters, AsRandom *random) {
  for (size_t layer = 0; layer < network->layer_count; layer++) {
    AsDense dense = get_dense_layer(network, layer);
    size_t count = as_dense_count_parameters(dense);
    for (size_t i = 0; i < count; i++) parameters[i] = 0;
    as_dense_initialize(dense, parameters, random);
    parameters += count;
  }
}

AsNetworkWorkspace as_network_workspace_new(AsArena *arena, const AsNetwork *network,
                                            size_t max_row_count, bool with_backward) {
  AsNetworkWorkspace workspace = {.network = network,
                                  .input_stride = as_pad_to_lanes(network->input_count)};
  workspace.inputs = AS_NEW(arena, float, (max_row_count * workspace.input_stride));
  size_t max_matrix_size = 0;
  for (size_t layer = 0; layer < network->layer_count; layer++) {
    AsDense dense = get_dense_layer(network, layer);
    workspace.output_stride = as_pad_to_lanes(dense.unit_count);
    workspace.outputs = workspace.values[layer] =
        AS_NEW(arena, float, (max_row_count * workspace.output_stride));
    if (!with_backward) continue;
    workspace.derivatives[layer] = AS_NEW(arena, float, (max_row_count * workspace.output_stride));
    workspace.d_outputs = workspace.deltas[layer] =
        AS_NEW(arena, float, (max_row_count * workspace.output_stride));
    size_t matrix = dense.unit_count * as_pad_to_lanes(dense.input_count);
    if (matrix > max_matrix_size) max_matrix_size = matrix;
  }
  if (with_backward) {
    workspace.d_inputs = AS_NEW(arena, float, (max_row_count * workspace.input_stride));
    workspace.transposed = AS_NEW(arena, float, max_matrix_size);
  }
  return workspace;
}

static bool has_derivatives(AsLayer layer) {
  return layer.activation != AS_LINEAR || layer.dropout_rate > 0;
}

void as_network_forward(AsNetworkWorkspace *workspace, const float *parameters, size_t row_count,
                        AsRandom *dropout_random) {
  const AsKernels *kernels = as_get_kernels();
  const float *x = workspace->inputs;
  for (size_t index = 0; index < workspace->network->layer_count; index++) {
    AsLayer layer = workspace->network->layers[index];
    AsDense dense = get_dense_layer(workspace->network, index);
    size_t count = row_count * as_pad_to_lanes(layer.unit_count);
    float *y = workspace->values[index];
    as_dense_forward(dense, parameters, index ? NULL : workspace->first_bias, x, row_count, y);
    if (has_derivatives(layer))
      kernels->activate(layer.activation, y, workspace->derivatives[index], count);
    if (dropout_random && layer.dropout_rate > 0)
      kernels->apply_dropout(y, workspace->derivatives[index], count, layer.dropout_rate,
                             (uint32_t)as_random_bits(dropout_random));
    parameters += as_dense_count_parameters(dense);
    x = y;
  }
}

void as_network_backward(AsNetworkWorkspace *workspace, const float *parameters, size_t row_count,
                         float *gradients, bool with_inputs) {
  size_t offset = as_network_count_parameters(workspace->network);
  for (size_t index = workspace->network->layer_count; index-- > 0;) {
    AsDense dense = get_dense_layer(workspace->network, index);
    float *d_y = workspace->deltas[index];
    offset -= as_dense_count_parameters(dense);
    if (has_derivatives(workspace->network->layers[index]))
      as_get_kernels()->scale(d_y, workspace->derivatives[index],
                              row_count * as_pad_to_lanes(dense.unit_count));
    if (gradients)
      as_dense_compute_gradients(dense, index ? workspace->values[index - 1] : workspace->inputs,
                                 d_y, row_count, gradients + offset);
    if (index || with_inputs)
      as_dense_backward(dense, parameters + offset, d_y, row_count,
                        index ? workspace->deltas[index - 1] : workspace->d_inputs,
                        workspace->transposed);
  }
}

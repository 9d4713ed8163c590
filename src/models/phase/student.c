#include "models/phase/student.h"

#include <string.h>

enum { BATCH_SIZE = 48 };

typedef struct {
  const AsStudent *student;
  const AsSample *samples;
  size_t sample_count;
  size_t first, row_count; /* of the current batch */
  AsProcessing processing[BATCH_SIZE];
  AsNetworkWorkspace workspace;
  AsArena arena;
} BatchIterator;

static size_t get_batch_size(size_t remaining_count) {
  return remaining_count < BATCH_SIZE ? remaining_count : BATCH_SIZE;
}

static void init_batches(BatchIterator *batch, const AsStudent *student, const AsSample *samples,
                         size_t count, bool with_backward) {
  *batch = (BatchIterator){.student = student, .samples = samples, .sample_count = count};
  batch->workspace = as_network_workspace_new(&batch->arena, &student->network,
                                              get_batch_size(count), with_backward);
}

/* False after the last batch. A heat treatment equal to the previous one is not parsed again. */
static bool forward_next_batch(BatchIterator *batch) {
  batch->first += batch->row_count;
  batch->row_count = get_batch_size(batch->sample_count - batch->first);
  if (batch->arena.failed || batch->row_count == 0) return false;
  const AsStudent *student = batch->student;
  const AsSample *samples = batch->samples + batch->first;
  for (size_t i = 0; i < batch->row_count; i++) {
    const char *text = samples[i].text[AS_TEXT_HEAT_TREATMENT];
    float *inputs = batch->workspace.inputs + i * batch->workspace.input_stride;
    batch->processing[i] = i > 0 && strcmp(text, samples[i - 1].text[AS_TEXT_HEAT_TREATMENT]) == 0
                               ? batch->processing[i - 1]
                               : as_parse_processing(samples + i);
    as_compute_phase_inputs(student->features, &samples[i].composition, batch->processing + i,
                            inputs);
    if (student->compute_context_inputs)
      student->compute_context_inputs(student->state, samples + i, inputs + AS_PHASE_INPUT_COUNT);
  }
  as_network_forward(&batch->workspace, student->parameters, batch->row_count, NULL);
  return true;
}

static bool finish_batches(BatchIterator *batch, AsError *error) {
  const bool succeeded = !batch->arena.failed;
  as_arena_free(&batch->arena);
  return succeeded || as_fail_memory(error);
}

bool as_student_predict(const AsStudent *student, const AsSample *samples, size_t count,
                        AsDetail detail, AsPrediction *out, AsError *error) {
  BatchIterator batch;
  for (init_batches(&batch, student, samples, count, false); forward_next_batch(&batch);)
    for (size_t i = 0; i < batch.row_count; i++)
      student->set_prediction(student->state,
                              batch.workspace.outputs + i * batch.workspace.output_stride, detail,
                              out + batch.first + i);
  return finish_batches(&batch, error);
}

bool as_student_compute_gradient(const AsStudent *student, AsOutput output, const AsSample *samples,
                                 size_t count, AsGradient *out, AsError *error) {
  BatchIterator batch;
  AsNetworkWorkspace *workspace = &batch.workspace;
  for (init_batches(&batch, student, samples, count, true); forward_next_batch(&batch);) {
    const size_t stride = workspace->output_stride;
    AsStudentOutput outputs[BATCH_SIZE];
    memset(workspace->d_outputs, 0, batch.row_count * stride * sizeof(float));
    for (size_t i = 0; i < batch.row_count; i++) {
      outputs[i] = student->get_output(student->state, workspace->outputs + i * stride, output);
      workspace->d_outputs[i * stride + outputs[i].unit] = 1;
    }
    as_network_backward(workspace, student->parameters, batch.row_count, NULL, true);
    for (size_t i = 0; i < batch.row_count; i++) {
      const AsComposition *alloy = &samples[batch.first + i].composition;
      double d_atomic[AS_ELEMENT_COUNT] = {0};
      as_phase_inputs_backward(student->features, alloy, batch.processing + i,
                               workspace->d_inputs + i * workspace->input_stride, d_atomic);
      for (int element = 0; element < AS_ELEMENT_COUNT; element++)
        d_atomic[element] *= outputs[i].derivative;
      out[batch.first + i].value = outputs[i].value;
      as_composition_backward(alloy, d_atomic, out[batch.first + i].d_weight_pct);
    }
  }
  return finish_batches(&batch, error);
}

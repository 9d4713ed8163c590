#include "models/phase/phase.h"

#include "math/scalar.h"
#include "models/phase/features.h"
#include "models/phase/labels.h"
#include "models/phase/student.h"
#include "models/phase/train.h"

/* Logical implications between labels, as upper bounds: p(label) <= p(other), or 1 - p(other). A
 * bounding label is never itself bounded. */
static const struct {
  int label, other;
  bool is_complement;
} BOUNDS[] = {{AS_LABEL(B2), AS_LABEL(INTERMETALLIC), false},
              {AS_LABEL(L12), AS_LABEL(INTERMETALLIC), false},
              {AS_LABEL(SIGMA), AS_LABEL(INTERMETALLIC), false},
              {AS_LABEL(LAVES), AS_LABEL(INTERMETALLIC), false},
              {AS_LABEL(SINGLE_FCC), AS_LABEL(FCC), false},
              {AS_LABEL(SINGLE_FCC), AS_LABEL(BCC), true},
              {AS_LABEL(SINGLE_FCC), AS_LABEL(HCP), true},
              {AS_LABEL(SINGLE_FCC), AS_LABEL(AMORPHOUS), true},
              {AS_LABEL(SINGLE_FCC), AS_LABEL(INTERMETALLIC), true},
              {AS_LABEL(SINGLE_BCC), AS_LABEL(BCC), false},
              {AS_LABEL(SINGLE_BCC), AS_LABEL(FCC), true},
              {AS_LABEL(SINGLE_BCC), AS_LABEL(HCP), true},
              {AS_LABEL(SINGLE_BCC), AS_LABEL(AMORPHOUS), true},
              {AS_LABEL(SINGLE_BCC), AS_LABEL(INTERMETALLIC), true}};

typedef struct {
  AsPhaseFeatures features;
  AsStudent student;
  const float *is_trained;
} State;

/* A label's probability is sigmoid(sign x logits[unit]): its own logit, or its tightest bound. */
typedef struct {
  int unit;
  float sign;
} LogitSource;

static LogitSource find_logit_source(const State *state, const float *logits, int label) {
  LogitSource source = {label, 1};
  for (size_t i = 0; label >= BOUNDS->label && i < AS_COUNT(BOUNDS); i++) {
    const LogitSource bound = {BOUNDS[i].other, BOUNDS[i].is_complement ? -1 : 1};
    if (BOUNDS[i].label == label && state->is_trained[bound.unit] > 0 &&
        bound.sign * logits[bound.unit] < source.sign * logits[source.unit])
      source = bound;
  }
  return source;
}

static AsStudentOutput get_probability(const void *state, const float *logits, AsOutput output) {
  const LogitSource source = find_logit_source(state, logits, output - as_get_label_output(0));
  const double p = as_sigmoid(source.sign * logits[source.unit]);
  return (AsStudentOutput){(size_t)source.unit, p, source.sign * p * (1 - p)};
}

static void set_probabilities(const void *context, const float *logits, AsDetail detail,
                              AsPrediction *out) {
  (void)detail;
  const State *state = context;
  for (int label = 0; label < AS_PHASE_LABEL_COUNT; label++) {
    const AsOutput output = as_get_label_output(label);
    if (state->is_trained[label] > 0)
      out->outputs[output].value = get_probability(state, logits, output).value;
  }
}

static bool open_model(AsModel *model, AsError *error) {
  State *state = model->state = AS_NEW(&model->arena, State, 1);
  if (!state) return as_fail_memory(error);
  if (!as_phase_features_open(&state->features, model, error)) return false;
  AsTensorAxis outputs = as_make_phase_output_axis(&model->arena);
  state->student = (AsStudent){.features = &state->features,
                               .state = state,
                               .set_prediction = set_probabilities,
                               .get_output = get_probability};
  state->student.parameters = as_model_get_network(model, "student", state->features.axis, outputs,
                                                   &state->student.network, error);
  state->is_trained = as_model_get_array(model, "is_trained", 1, &outputs, error);
  if (!state->student.parameters || !state->is_trained) return false;
  for (int label = 0; label < AS_PHASE_LABEL_COUNT; label++)
    if (!(state->is_trained[label] > 0))
      model->untrained_outputs |= AS_OUTPUT_BIT(as_get_label_output(label));
  return true;
}

static bool predict_phases(const AsModel *model, const AsSample *samples, size_t count,
                           AsDetail detail, AsPrediction *out, AsError *error) {
  const State *state = model->state;
  return as_student_predict(&state->student, samples, count, detail, out, error);
}

static bool compute_gradient(const AsModel *model, AsOutput output, const AsSample *samples,
                             size_t count, AsGradient *out, AsError *error) {
  const State *state = model->state;
  return as_student_compute_gradient(&state->student, output, samples, count, out, error);
}

const AsModelKind AS_PHASE_KIND = {.name = "phase",
                                   .feature_version = 1,
                                   .target = AS_TARGET_PHASE,
                                   .outputs = AS_PHASE_OUTPUTS,
                                   .domain = &AS_PHASE_DOMAIN,
                                   .train = as_phase_train,
                                   .open = open_model,
                                   .predict = predict_phases,
                                   .gradient = compute_gradient};

#include "corrosion_support.h"

#include "models/registry.h"

AsModel *corrosion_model;

int load_corrosion_model(void **state __attribute__((unused))) {
  size_t size = 0;
  AsError error;
  char *bytes = read_file("models/pitting.alloymodel", &size);
  corrosion_model = as_model_load((const unsigned char *)bytes, size, &error);
  free(bytes);
  return !corrosion_model;
}

int free_corrosion_model(void **state __attribute__((unused))) {
  as_model_free(corrosion_model);
  return 0;
}

AsSample make_sample(const char *alloy_text, double temperature_c, double chloride_m) {
  AsSample sample = parse_sample(alloy_text);
  sample.temperature_c = temperature_c;
  sample.chloride_m = chloride_m;
  return sample;
}

static AsPrediction predict_in_detail(const AsSample *sample, AsDetail detail) {
  AsPrediction out;
  AsError error;
  require(as_model_predict(corrosion_model, sample, 1, detail, &out, &error));
  return out;
}

AsPrediction predict_corrosion(AsSample sample) {
  return predict_in_detail(&sample, AS_FULL_PREDICTION);
}

double predict_value(AsSample sample, AsOutput output) {
  return predict_in_detail(&sample, AS_VALUE_ONLY).outputs[output].value;
}

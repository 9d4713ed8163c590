/* Random bytes never pass a checksum, and random changes to a whole file mostly hit weights. So the
 * input is a list of edits to a base model, which is saved with a valid checksum. Its first byte
 * selects the model; past the last one, the input is itself a file that lacks only its checksum. */
#include "targets.h"

#include "../c/support.h"
#include "../c/synthetic_data.h"
#include "base/hash.h"
#include "models/registry.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SAMPLE_COUNT = 2, CHECKSUM_BYTES = 8 };

typedef struct {
  uint8_t action, target, index_low, index_high, value;
} Edit;

static const double VALUES[] = {0,   1,     -1,   2,    3,   0.5,     7,        71,   255,  256,
                                1e3, 65536, 2e9,  -2e9, 5e9, 1e-30,   -1e-30,   1e19, 1e30, -1e30,
                                16,  32,    -0.5, 100,  200, FLT_MAX, -FLT_MAX, 1e-44};

static AsDataset get_synthetic_rows(void) {
  static AsArena arena;
  static AsDataset data;
  if (!data.count) data = make_synthetic_dataset(&arena, 60, 1);
  return data;
}

ByteSpan get_base_model(size_t index) {
  static const char *const PATHS[BASE_MODEL_COUNT] = {
      "models/pitting.alloymodel",
      "models/phase.alloymodel",
      "models/simple.alloymodel",
      "models/process.alloymodel",
      "models/descriptor.alloymodel",
      "models/imc.alloymodel",
      "tests/fixtures/releases/0.1.0/pitting.alloymodel",
      "tests/fixtures/releases/0.1.0/phase.alloymodel",
      "tests/fixtures/releases/0.1.0/simple.alloymodel"};
  static ByteSpan files[BASE_MODEL_COUNT];
  if (!files[index].bytes)
    files[index].bytes = (uint8_t *)read_file(PATHS[index], &files[index].size);
  return files[index];
}

/* The item that lies `*steps` further on in a walk of the tree, and its parent. */
static cJSON *find_nth_item(cJSON *item, size_t *steps, cJSON **parent) {
  for (cJSON *child = item->child; child; child = child->next) {
    *parent = item;
    cJSON *found = (*steps)-- == 0 ? child : find_nth_item(child, steps, parent);
    if (found) return found;
  }
  return NULL;
}

static void edit_header(cJSON *header, Edit edit) {
  size_t steps = edit.target;
  cJSON *parent, *item = find_nth_item(header, &steps, &parent);
  if (!item) return;
  if (edit.index_low % 4 == 0) {
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
  } else if (cJSON_IsString(item) && edit.index_low % 4 == 1 && *item->valuestring) {
    item->valuestring[edit.index_high % strlen(item->valuestring)] = (char)edit.value;
  } else if (cJSON_IsArray(parent) && edit.index_low % 4 == 2) {
    cJSON_AddItemToArray(parent, cJSON_Duplicate(item, true));
  } else if (cJSON_IsNumber(item)) {
    cJSON_SetNumberHelper(item, VALUES[edit.value % AS_COUNT(VALUES)]);
  }
}

static void edit_tensor(AsModel *model, Edit edit) {
  AsTensor *tensor = model->tensors;
  for (size_t i = 0; i < edit.target; i++) tensor = tensor->next ? tensor->next : model->tensors;
  if (!tensor->count) return;
  size_t index = (size_t)(edit.index_high << 8 | edit.index_low) % tensor->count;
  float value = (float)VALUES[edit.value % AS_COUNT(VALUES)];
  if (edit.action % 8 == 2) {
    size_t *size = tensor->shape + edit.value % tensor->rank;
    tensor->count = tensor->count / *size * (index % *size);
    *size = index % *size;
  } else if (edit.action % 8 == 3) {
    for (size_t i = index; i < tensor->count; i++) tensor->values[i] = value;
  } else {
    tensor->values[index] = value;
  }
}

static uint8_t *make_edited_file(ByteSpan base, const uint8_t *bytes, size_t size,
                                 size_t *file_size) {
  AsError error;
  AsModel *model = as_model_load(base.bytes, base.size, &error);
  check_invariant(model);
  for (Edit edit; size >= sizeof edit; bytes += sizeof edit, size -= sizeof edit) {
    memcpy(&edit, bytes, sizeof edit);
    if (edit.action % 8 < 2)
      edit_header(model->header, edit);
    else
      edit_tensor(model, edit);
  }
  uint8_t *file = as_model_save(model, file_size, &error);
  as_model_free(model);
  return file;
}

static uint8_t *append_checksum(const uint8_t *bytes, size_t size, size_t *file_size) {
  uint64_t checksum = as_hash_update(AS_HASH_INITIAL, bytes, size);
  uint8_t *file = malloc(*file_size = size + CHECKSUM_BYTES);
  check_invariant(file);
  memcpy(file, bytes, size);
  memcpy(file + size, &checksum, CHECKSUM_BYTES);
  return file;
}

static void run_inference(const AsModel *model) {
  AsSample samples[SAMPLE_COUNT];
  AsPrediction predictions[SAMPLE_COUNT];
  AsGradient gradients[SAMPLE_COUNT];
  AsError error;
  for (size_t i = 0; i < SAMPLE_COUNT; i++) samples[i] = get_synthetic_rows().records[i]->sample;
  samples[1].temperature_c = 150; /* at the edge of the data */
  (void)as_model_predict(model, samples, SAMPLE_COUNT, AS_FULL_PREDICTION, predictions, &error);
  AS_FOR_OUTPUTS(output, model->kind->outputs) {
    (void)as_model_gradient(model, output, samples, 1, gradients, &error);
  }
  if (model->kind->has_word) (void)model->kind->has_word(model, AS_TEXT_HEAT_TREATMENT, "quenched");
}

void fuzz_model(const uint8_t *bytes, size_t size) {
  if (size == 0) return;
  size_t base_index = bytes[0] % (BASE_MODEL_COUNT + 1), file_size;
  uint8_t *file =
      base_index == BASE_MODEL_COUNT
          ? append_checksum(bytes + 1, size - 1, &file_size)
          : make_edited_file(get_base_model(base_index), bytes + 1, size - 1, &file_size);
  AsError error = {0};
  AsModel *model = as_model_load(file, file_size, &error);
  free(file);
  check_invariant(model || error.message[0]);
  if (model) run_inference(model);
  as_model_free(model);
}

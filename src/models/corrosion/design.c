#include "models/corrosion/design.h"

#include "math/linalg.h"
#include "models/corrosion/passivity.h"
#include "models/corrosion/terms.h"

#include <math.h>
#include <string.h>

/* The limits bound the number of parameters, whatever the table's size. */
enum {
  MAX_COARSE_CENTRES = 48,
  MAX_FINE_CENTRES = 192,
  MAX_OFFSET_COUNT = 500,
  MAX_WEIGHT_COUNT = AS_TERM_COUNT + AS_BLOCK_COUNT * AS_MAX_CHANNELS * AS_MAX_BLOCK_SIZE
};

/* A publication has one offset of each kind that its measurements involve. */
static const struct {
  AsOutputSet outputs;
  AsLatent latent;
  double prior_stddev;
} OFFSETS[] = {
    {AS_POTENTIAL_OUTPUTS, AS_POTENTIAL_OFFSET, 85},
    {AS_OUTPUT_BIT(AS_OUTPUT_ERP), AS_REPASSIVATION_GAP, 120},
    {AS_OUTPUT_BIT(AS_OUTPUT_EPIT), AS_CPT_SHIFT, 11},
    {AS_OUTPUT_BIT(AS_OUTPUT_CPT), AS_CPT_SHIFT, 2},
    {AS_G48_OUTPUTS, AS_G48_OFFSET, 6},
};

enum { OFFSET_KIND_COUNT = AS_COUNT(OFFSETS) };

typedef struct {
  AsDesign *design;
  AsArena *arena;
  const AsCorrosionModel *corrosion;
  /* Each is a parameter's index plus one, or 0 while it has none. */
  uint32_t term_slots[AS_TERM_COUNT];
  uint32_t block_slots[AS_BLOCK_COUNT][AS_MAX_CHANNELS][AS_MAX_BLOCK_SIZE];
  uint32_t *offset_slots; /* [publication, OFFSET_KIND_COUNT] */
  size_t offset_count;
  AsDesignEntry entries[MAX_WEIGHT_COUNT + OFFSET_KIND_COUNT]; /* of the current row */
  size_t entry_count;
} Builder;

/* The test method stands in for a source that is not named. */
static bool group_by_publication(AsArena *arena, AsDataset data, AsGroups *out, AsError *error) {
  const char **labels = AS_NEW(arena, const char *, data.count);
  if (!labels) return as_fail_memory(error);
  for (size_t i = 0; i < data.count; i++) {
    const AsRecord *record = data.records[i];
    labels[i] = *record->source ? record->source : record->sample.text[AS_TEXT_TEST_METHOD];
  }
  return as_groups_by_label(arena, labels, data.count, out, error);
}

typedef struct {
  double values[AS_COORDINATE_COUNT];
} Point;

static double compute_squared_distance(const Point *a, const Point *b) {
  double sum = 0;
  for (size_t i = 0; i < AS_COORDINATE_COUNT; i++)
    sum += (a->values[i] - b->values[i]) * (a->values[i] - b->values[i]);
  return sum;
}

/* Farthest-point clustering, until every row is within half a length scale of a seed. A centre is
 * its cluster's mean. Returns the number of centres, which is at least 1. */
static size_t find_centres(AsArena *arena, AsDataset data, AsResidualBlock block, Point *centres) {
  const size_t max_count = block == AS_COARSE_BLOCK ? MAX_COARSE_CENTRES : MAX_FINE_CENTRES;
  Point *points = AS_NEW(arena, Point, data.count);
  double *squared_distances = AS_NEW(arena, double, data.count);
  size_t *clusters = AS_NEW(arena, size_t, data.count), point_count = 0, count = 0;
  for (size_t row = 0; row < data.count && !arena->failed; row++) {
    const AsSample *sample = &data.records[row]->sample;
    const AsCorrosionAlloy alloy = as_describe_alloy(sample, &(AsTextFeatures){0});
    if (as_get_radial_gate(block, &alloy) == 0) continue;
    as_compute_coordinates(block, sample->composition.weight_pct, alloy.is_aluminium,
                           points[point_count].values);
    squared_distances[point_count++] = INFINITY;
  }
  if (point_count == 0) return 1;
  for (size_t seed = 0; count < max_count && squared_distances[seed] > 0.25; count++) {
    const Point seed_point = points[seed];
    for (size_t i = 0; i < point_count; i++) {
      const double squared_distance = compute_squared_distance(points + i, &seed_point);
      if (squared_distance >= squared_distances[i]) continue;
      squared_distances[i] = squared_distance;
      clusters[i] = count;
    }
    for (size_t i = 0; i < point_count; i++)
      if (squared_distances[i] > squared_distances[seed]) seed = i;
  }
  size_t sizes[AS_MAX_BLOCK_SIZE] = {0};
  for (size_t i = 0; i < point_count; i++) sizes[clusters[i]]++;
  for (size_t i = 0; i < point_count; i++)
    as_add_scaled(centres[clusters[i]].values, 1.0 / (double)sizes[clusters[i]], points[i].values,
                  AS_COORDINATE_COUNT);
  return count;
}

/* Frequencies count publications. A word that no publication uses gets 0, and so is ignored. */
static bool fit_inverse_frequencies(AsArena *arena, AsDataset data, AsGroups publications,
                                    float *out) {
  bool *is_used = AS_NEW(arena, bool, (publications.count * AS_WORD_FEATURE_COUNT));
  bool *has_words = AS_NEW(arena, bool, publications.count);
  if (arena->failed) return false;
  double document_count = 0;
  for (size_t row = 0; row < data.count; row++) {
    const size_t publication = publications.group_of_row[row];
    AsTextFeatures text;
    as_encode_corrosion_texts(data.records[row]->sample.text, &text);
    for (size_t i = 0; i < text.word_count; i++) {
      bool *flag = is_used + publication * AS_WORD_FEATURE_COUNT + text.words[i];
      out[text.words[i]] += (float)!*flag;
      document_count += !has_words[publication];
      *flag = has_words[publication] = true;
    }
  }
  for (size_t word = 0; word < AS_WORD_FEATURE_COUNT; word++)
    if (out[word] > 0)
      out[word] = (float)(log1p(document_count / out[word]) / log1p(document_count));
  return true;
}

static bool add_tensors(AsArena *arena, AsModel *model, AsCorrosionModel *corrosion, AsDataset data,
                        AsGroups publications, AsError *error) {
  Point *centres = AS_NEW(arena, Point, ((size_t)AS_WORD_BLOCK * AS_MAX_BLOCK_SIZE));
  if (!centres) return as_fail_memory(error);
  for (AsResidualBlock block = 0; block < AS_WORD_BLOCK; block++)
    corrosion->blocks[block].size =
        find_centres(arena, data, block, centres + (size_t)block * AS_MAX_BLOCK_SIZE);
  if (!as_bind_corrosion_tensors(model, corrosion, true, error)) return false;
  /* Rounding to a quarter of a length scale keeps any single alloy's analysis out of the file. */
  for (AsResidualBlock block = 0; block < AS_WORD_BLOCK; block++) {
    const size_t size = corrosion->blocks[block].size;
    float *basis = (float *)corrosion->blocks[block].basis;
    for (size_t i = 0; i < size * AS_COORDINATE_COUNT; i++)
      basis[i] =
          (float)round(4 * centres[(size_t)block * AS_MAX_BLOCK_SIZE + i % size].values[i / size]) /
          4;
  }
  for (size_t term = 0; term < AS_TERM_COUNT; term++)
    ((float *)corrosion->term_weights)[term] = (float)AS_TERMS[term].prior_mean;
  return fit_inverse_frequencies(arena, data, publications,
                                 (float *)corrosion->blocks[AS_WORD_BLOCK].basis) ||
         as_fail_memory(error);
}

static void add_entry(Builder *builder, uint32_t *slot, AsParameter parameter, double value) {
  if (value == 0) return;
  AsDesign *design = builder->design;
  if (!*slot) {
    design->parameters[design->parameter_count++] = parameter;
    *slot = (uint32_t)design->parameter_count;
  }
  builder->entries[builder->entry_count++] = (AsDesignEntry){*slot - 1, (float)value};
}

/* Returns the squared norm of the word features, from 0 to 1. */
static double add_weight_entries(Builder *builder, const AsSample *sample,
                                 const AsCorrosionAlloy *alloy, const AsTextFeatures *text) {
  const AsCorrosionModel *corrosion = builder->corrosion;
  const double *weight_pct = sample->composition.weight_pct;
  double features[AS_TERM_COUNT];
  as_compute_composition_features(weight_pct, alloy->is_aluminium, features);
  as_compute_test_features(alloy, text, sample->surface_grit, features);
  as_compute_water_features(alloy, sample, features);
  for (size_t i = 0; i < AS_TERM_COUNT; i++) {
    const AsTerm *term = AS_TERMS + i;
    add_entry(builder, builder->term_slots + i,
              (AsParameter){term->latent, term->prior_mean, term->prior_stddev, term->sign,
                            (float *)corrosion->term_weights + i},
              features[i]);
  }
  AsSparseFeatures sparse;
  for (AsResidualBlock block = 0; block < AS_BLOCK_COUNT; block++) {
    as_compute_block_features(corrosion->blocks, block, alloy, weight_pct, text, &sparse);
    for (size_t channel = 0; channel < AS_BLOCKS[block].channel_count; channel++) {
      float *weights =
          (float *)corrosion->blocks[block].weights + channel * corrosion->blocks[block].size;
      for (size_t i = 0; i < sparse.count; i++)
        add_entry(builder, builder->block_slots[block][channel] + sparse.indices[i],
                  (AsParameter){.latent = AS_BLOCKS[block].channels[channel].latent,
                                .prior_stddev = AS_BLOCKS[block].channels[channel].prior_stddev,
                                .stored = weights + sparse.indices[i]},
                  sparse.values[i]);
    }
  }
  return as_compute_dot(sparse.values, sparse.values, sparse.count);
}

/* Where the words describe the procedure, they carry most of the offset in potential. */
static void add_offset_entries(Builder *builder, const AsDesignRow *row, double word_squared_norm) {
  for (size_t kind = 0; kind < OFFSET_KIND_COUNT; kind++) {
    uint32_t *slot = builder->offset_slots + row->publication * OFFSET_KIND_COUNT + kind;
    if (!(OFFSETS[kind].outputs & AS_OUTPUT_BIT(row->output)) ||
        (!*slot && builder->offset_count == MAX_OFFSET_COUNT))
      continue;
    builder->offset_count += !*slot;
    const bool is_potential = OFFSETS[kind].outputs & AS_OUTPUT_BIT(AS_OUTPUT_EPIT);
    add_entry(
        builder, slot,
        (AsParameter){.latent = OFFSETS[kind].latent, .prior_stddev = OFFSETS[kind].prior_stddev},
        is_potential ? 1 - word_squared_norm : 1);
  }
}

/* Iron or molybdenum has no pitting potential, whatever was recorded. A stainless steel in strong
 * acid does have one once it is polarised into passivity, so its rows stay. */
static bool is_never_passive(const AsCorrosionAlloy *alloy, const AsSample *sample) {
  const double neutral_ph = 7;
  return as_is_active(alloy, sample) && as_compute_depassivation_ph(alloy, sample) > neutral_ph;
}

static void add_rows(Builder *builder, const AsRecord *record, size_t publication,
                     size_t publication_size, AsDesignRows *rows) {
  const AsSample *sample = &record->sample;
  AsTextFeatures text;
  as_encode_corrosion_texts(sample->text, &text);
  const AsCorrosionAlloy alloy = as_describe_alloy(sample, &text);
  if (is_never_passive(&alloy, sample)) return;
  const double ceiling_mv_sce = as_compute_ceiling_mv_sce(sample->ph), half_weight_size = 60;
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    if (!as_is_observed(record->observations[output])) continue;
    AsDesignRow *row = rows->rows + rows->count++;
    *row = (AsDesignRow){
        .alloy = alloy,
        .input = {alloy.latents, sample->temperature_c, sample->ph, ceiling_mv_sce,
                  alloy.is_aluminium, 0},
        .output = output,
        .observation = as_censor_at_ceiling(record->observations[output], output, ceiling_mv_sce),
        .publication = publication,
        /* One publication's rows share more than an offset, so a long series counts for less. A
         * critical temperature averages over many pits, and counts for more. */
        .weight =
            (output >= AS_OUTPUT_CPT ? 2 : 1) / (1 + (double)publication_size / half_weight_size)};
    builder->entry_count = 0;
    const double word_squared_norm = add_weight_entries(builder, sample, &alloy, &text);
    if (publication_size > 1) add_offset_entries(builder, row, word_squared_norm);
    row->entries = AS_NEW(builder->arena, AsDesignEntry, builder->entry_count);
    if (!row->entries) return;
    row->entry_count = builder->entry_count;
    memcpy(row->entries, builder->entries, row->entry_count * sizeof *row->entries);
  }
}

static AsDesignRow *allocate_rows(AsArena *arena, AsDataset data) {
  size_t count = 0;
  AS_FOR_OUTPUTS(output, AS_CORROSION_OUTPUTS) {
    count += as_count_observed_rows(data, AS_OUTPUT_BIT(output));
  }
  return AS_NEW(arena, AsDesignRow, count);
}

bool as_build_design(AsDesign *design, AsArena *arena, AsModel *model, AsCorrosionModel *corrosion,
                     AsDataset data, AsDataset validation, AsError *error) {
  AsGroups publications;
  if (!group_by_publication(arena, data, &publications, error) ||
      !add_tensors(arena, model, corrosion, data, publications, error))
    return false;
  *design =
      (AsDesign){.parameters = AS_NEW(arena, AsParameter, MAX_WEIGHT_COUNT + MAX_OFFSET_COUNT),
                 .training.rows = allocate_rows(arena, data),
                 .validation.rows = allocate_rows(arena, validation)};
  Builder *builder = AS_NEW(arena, Builder, 1);
  size_t *sizes = AS_NEW(arena, size_t, publications.count);
  uint32_t *offset_slots = AS_NEW(arena, uint32_t, (publications.count * OFFSET_KIND_COUNT));
  if (arena->failed) return as_fail_memory(error);
  builder->design = design;
  builder->arena = arena;
  builder->corrosion = corrosion;
  builder->offset_slots = offset_slots;
  /* A table from one laboratory trains a model of that laboratory: no offsets, and full weight. */
  for (size_t i = 0; i < data.count && publications.count > 1; i++)
    sizes[publications.group_of_row[i]]++;
  for (size_t i = 0; i < data.count; i++)
    add_rows(builder, data.records[i], publications.group_of_row[i],
             sizes[publications.group_of_row[i]], &design->training);
  for (size_t i = 0; i < validation.count; i++)
    add_rows(builder, validation.records[i], 0, 0, &design->validation);
  return !arena->failed || as_fail_memory(error);
}

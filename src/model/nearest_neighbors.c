#include "model/nearest_neighbors.h"

#include "chem/empirical_rules.h"
#include "math/kd_tree.h"

#include <string.h>

/* The distance between 304 and 316, and their difference in PREN. */
static const double GRADE_STEP_DISTANCE = 0.1, GRADE_STEP_PREN = 8;

static double square(double x) {
  return x * x;
}

/* Coordinates besides the composition: one per condition, then PREN. */
enum { PREN_COORDINATE = AS_CONDITION_COUNT, COORDINATE_COUNT };

typedef struct {
  const AsSample *sample;
  const AsTargetInfo *target;
  const AsOutputInfo *output;
  double sqrt_pct[AS_ELEMENT_COUNT]; /* in the order of the elements present */
  double coordinates[COORDINATE_COUNT];
  AsNeighbor *neighbors; /* the nearest so far, with squared distances */
  size_t count, max_count;
} Query;

/* The squared Hellinger distance, sum (sqrt a - sqrt b)^2 / 2 over fractions. The square roots
 * make 2 % Mo against none count for more than 70 % Fe against 68 %. */
static double compute_composition_distance(const Query *query, const AsComposition *other) {
  const AsComposition *composition = &query->sample->composition;
  const bool is_atomic = query->target->basis == AS_BY_ATOMS;
  const double *amounts = is_atomic ? other->atomic : other->weight_pct;
  double to_pct = is_atomic ? 100 : 1, sum = 0, unmatched_pct = 100;
  for (size_t i = 0; i < composition->count; i++) {
    double pct = to_pct * amounts[composition->present[i]];
    sum += square(query->sqrt_pct[i] - sqrt(pct));
    unmatched_pct -= pct;
  }
  return (sum + (unmatched_pct > 1e-9 ? unmatched_pct : 0)) / 200;
}

/* Scaled so that a difference is a distance. NaN if it is absent or does not apply to `output`. */
static double compute_coordinate(const AsOutputInfo *output, const AsSample *sample, int index) {
  if (index == PREN_COORDINATE) {
    if (!AS_TARGETS[output->target].compares_pren) return NAN;
    return GRADE_STEP_DISTANCE * as_compute_pren_formula(&sample->composition) / GRADE_STEP_PREN;
  }
  if (!(output->conditions & AS_CONDITION_BIT(index))) return NAN;
  const AsConditionInfo *info = AS_CONDITIONS + index;
  const double value = as_get_condition(sample, index);
  const double transformed = info->log_offset > 0 ? log(fabs(value) + info->log_offset) : value;
  return GRADE_STEP_DISTANCE * transformed / info->distance_scale;
}

bool as_is_neighbor_candidate(const AsRecord *record, AsOutput output) {
  const AsOutputInfo *info = as_get_output_info(output);
  return as_record_has_output(record, info->kind == AS_PROBABILITY_OUTPUT
                                          ? as_get_target_outputs(info->target)
                                          : AS_OUTPUT_BIT(output));
}

static void init_query(Query *query, AsOutput output, const AsSample *sample, size_t max_count,
                       AsNeighbor *out) {
  const AsComposition *composition = &sample->composition;
  query->sample = sample;
  query->output = as_get_output_info(output);
  query->target = AS_TARGETS + query->output->target;
  query->neighbors = out;
  query->count = 0;
  query->max_count = max_count;
  for (size_t i = 0; i < composition->count; i++)
    query->sqrt_pct[i] =
        sqrt(as_get_element_pct(composition, composition->present[i], query->target->basis));
  for (int i = 0; i < COORDINATE_COUNT; i++)
    query->coordinates[i] = compute_coordinate(query->output, sample, i);
}

/* The squared distance beyond which no record can be a neighbour. */
static double get_threshold(const Query *query) {
  return query->count == query->max_count ? query->neighbors[query->count - 1].distance : INFINITY;
}

static bool is_nearer(AsNeighbor a, AsNeighbor b) {
  return a.distance < b.distance || (a.distance == b.distance && a.index < b.index);
}

/* Inserts record `record_index` of `data` if it is among the nearest. `coordinates` are the
 * record's, or NULL to compute those that are needed. */
static void offer_record(Query *query, AsDataset data, size_t record_index,
                         const double *coordinates) {
  const AsRecord *record = data.records[record_index];
  const double threshold = get_threshold(query);
  double squared_distance = compute_composition_distance(query, &record->sample.composition);
  for (int i = COORDINATE_COUNT; i-- > 0 && squared_distance <= threshold;) {
    if (isnan(query->coordinates[i])) continue;
    const double other =
        coordinates ? coordinates[i] : compute_coordinate(query->output, &record->sample, i);
    if (!isnan(other)) squared_distance += square(query->coordinates[i] - other);
  }
  const AsNeighbor neighbor = {record, squared_distance, record_index};
  AsNeighbor *neighbors = query->neighbors;
  if (!isfinite(squared_distance)) return;
  if (query->count == query->max_count && !is_nearer(neighbor, neighbors[query->count - 1])) return;
  size_t index = query->count < query->max_count ? query->count++ : query->count - 1;
  for (; index > 0 && is_nearer(neighbor, neighbors[index - 1]); index--)
    neighbors[index] = neighbors[index - 1];
  neighbors[index] = neighbor;
}

static size_t finish_query(const Query *query) {
  for (AsNeighbor *neighbor = query->neighbors; neighbor < query->neighbors + query->count;
       neighbor++)
    /* Below 1e-20 is rounding error. */
    neighbor->distance = neighbor->distance > 1e-20 ? sqrt(neighbor->distance) : 0;
  return query->count;
}

size_t as_find_nearest_records(AsDataset data, AsOutput output, const AsSample *sample,
                               size_t max_count, AsNeighbor *out) {
  Query query;
  init_query(&query, output, sample, max_count, out);
  for (size_t i = 0; i < data.count && max_count > 0; i++)
    if (as_is_neighbor_candidate(data.records[i], output)) offer_record(&query, data, i, NULL);
  return finish_query(&query);
}

/* A sample is a point whose Euclidean distances are those above: sqrt(pct / 200) of each element,
 * then the coordinates. Dimensions that are zero or absent in every record are left out. */
enum { MAX_DIMENSION_COUNT = AS_ELEMENT_COUNT + COORDINATE_COUNT };
_Static_assert((int)MAX_DIMENSION_COUNT <= (int)AS_KD_MAX_DIMENSION_COUNT, "too many dimensions");

struct AsNeighborIndex {
  AsDataset data;
  AsOutput output;
  size_t *record_indices;                  /* of each point */
  double (*coordinates)[COORDINATE_COUNT]; /* of each point */
  bool has_element[AS_ELEMENT_COUNT];
  const AsKdTree *tree;
  int dimensions[MAX_DIMENSION_COUNT];
  size_t dimension_count;
};

static void embed_query(const Query *query, float out[MAX_DIMENSION_COUNT]) {
  const AsComposition *composition = &query->sample->composition;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) out[element] = 0;
  for (size_t i = 0; i < composition->count; i++)
    out[composition->present[i]] = (float)(query->sqrt_pct[i] / sqrt(200));
  for (int i = 0; i < COORDINATE_COUNT; i++)
    out[AS_ELEMENT_COUNT + i] = (float)query->coordinates[i];
}

static void select_dimensions(const AsNeighborIndex *index, const float *point, float *out) {
  for (size_t i = 0; i < index->dimension_count; i++) out[i] = point[index->dimensions[i]];
}

const AsNeighborIndex *as_neighbor_index_new(AsArena *arena, AsDataset data, AsOutput output) {
  AsNeighborIndex *index = AS_NEW(arena, AsNeighborIndex, 1);
  size_t *record_indices = AS_NEW(arena, size_t, data.count), point_count = 0;
  float(*points)[MAX_DIMENSION_COUNT] = as_arena_alloc(arena, data.count, sizeof *points);
  double(*coordinates)[COORDINATE_COUNT] = as_arena_alloc(arena, data.count, sizeof *coordinates);
  if (arena->failed) return NULL;
  *index = (AsNeighborIndex){data, output, record_indices, .coordinates = coordinates};
  for (size_t i = 0; i < data.count; i++) {
    if (!as_is_neighbor_candidate(data.records[i], output)) continue;
    Query query;
    init_query(&query, output, &data.records[i]->sample, 0, NULL);
    embed_query(&query, points[point_count]);
    memcpy(coordinates[point_count], query.coordinates, sizeof query.coordinates);
    record_indices[point_count++] = i;
  }
  size_t element_count = 0;
  for (int dimension = 0; dimension < MAX_DIMENSION_COUNT; dimension++) {
    size_t i = 0;
    while (i < point_count && !islessgreater(points[i][dimension], 0)) i++;
    if (i == point_count) continue;
    index->dimensions[index->dimension_count++] = dimension;
    if (dimension >= AS_ELEMENT_COUNT) continue;
    index->has_element[dimension] = true;
    element_count++;
  }
  float *packed = *points; /* in place: each value moves to a lower address */
  for (size_t i = 0; i < point_count; i++)
    select_dimensions(index, points[i], packed + i * index->dimension_count);
  index->tree = as_kd_tree_new(arena, packed, point_count, index->dimension_count, element_count);
  return index->tree ? index : NULL;
}

typedef struct {
  const AsNeighborIndex *index;
  Query query;
  double squared_offset; /* the distance to every record in the elements that none of them has */
} IndexSearch;

static double visit_point(void *context, size_t point_index) {
  IndexSearch *search = context;
  const AsNeighborIndex *index = search->index;
  offer_record(&search->query, index->data, index->record_indices[point_index],
               index->coordinates[point_index]);
  return get_threshold(&search->query) - search->squared_offset;
}

size_t as_neighbor_index_search(const AsNeighborIndex *index, const AsSample *sample,
                                size_t max_count, AsNeighbor *out) {
  if (max_count == 0) return 0;
  IndexSearch search;
  search.index = index;
  init_query(&search.query, index->output, sample, max_count, out);
  float point[MAX_DIMENSION_COUNT];
  embed_query(&search.query, point);
  search.squared_offset = 0;
  for (size_t i = 0; i < sample->composition.count; i++) {
    const int element = sample->composition.present[i];
    if (!index->has_element[element]) search.squared_offset += square(point[element]);
  }
  select_dimensions(index, point, point);
  as_kd_tree_search(index->tree, point, visit_point, &search);
  return finish_query(&search.query);
}

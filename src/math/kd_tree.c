#include "math/kd_tree.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Each node holds the bounding boxes of up to FANOUT children, so that one vectorised pass gives a
 * lower bound on the distance to all of them. A point is a child whose box has no extent. */
enum { FANOUT = 16, VECTOR_WIDTH = 4, VECTOR_COUNT = FANOUT / VECTOR_WIDTH };
typedef float Vector __attribute__((vector_size(VECTOR_WIDTH * sizeof(float))));
typedef int32_t MaskVector __attribute__((vector_size(sizeof(Vector))));

/* Exceeds the error of the single-precision bounds for coordinates of order 1. */
static const double ROUNDING_MARGIN = 1e-5;

typedef struct Node {
  size_t child_count;
  float (*min)[FANOUT], (*max)[FANOUT];  /* [dimension][child] */
  float (*common_range)[2];              /* [dimension]: the range that every child's box covers */
  float min_sparse_squared_norm[FANOUT]; /* infinite for an absent child */
  const struct Node *children[FANOUT];   /* NULL for a point */
  size_t point_indices[FANOUT];
} Node;

struct AsKdTree {
  const Node *root;
  size_t dimension_count, sparse_count;
};

typedef struct {
  float key;
  size_t index;
} SortItem;

typedef struct {
  AsArena *arena;
  const float *points;
  size_t dimension_count, sparse_count;
} Builder;

static float get_coordinate(const Builder *builder, SortItem item, size_t dimension) {
  return builder->points[item.index * builder->dimension_count + dimension];
}

static int compare_items(const void *first, const void *second) {
  const SortItem *a = first, *b = second;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static size_t find_widest_dimension(const Builder *builder, const SortItem *items, size_t count) {
  size_t widest = 0;
  double max_squared_deviation = 0;
  for (size_t dimension = 0; dimension < builder->dimension_count; dimension++) {
    double sum = 0, square_sum = 0, value_count = 0;
    for (size_t i = 0; i < count; i++) {
      const double value = get_coordinate(builder, items[i], dimension);
      if (!isnan(value)) sum += value, square_sum += value * value, value_count++;
    }
    const double squared_deviation = value_count ? square_sum - sum * sum / value_count : 0;
    if (squared_deviation > max_squared_deviation)
      widest = dimension, max_squared_deviation = squared_deviation;
  }
  return widest;
}

/* Orders the items by median splits, so that each run of `group_size` of them is compact. */
static void partition_items(const Builder *builder, SortItem *items, size_t count,
                            size_t group_size) {
  if (count <= group_size) return;
  const size_t dimension = find_widest_dimension(builder, items, count);
  for (size_t i = 0; i < count; i++) {
    const float value = get_coordinate(builder, items[i], dimension);
    items[i].key = isnan(value) ? INFINITY : value;
  }
  qsort(items, count, sizeof *items, compare_items);
  const size_t left_count = (count + group_size - 1) / group_size / 2 * group_size;
  partition_items(builder, items, left_count, group_size);
  partition_items(builder, items + left_count, count - left_count, group_size);
}

static float compute_squared_norm(const float *values, size_t count) {
  float sum = 0;
  for (size_t i = 0; i < count; i++) sum += values[i] * values[i];
  return sum;
}

static void set_box(const Builder *builder, Node *node, const SortItem *items, size_t count) {
  for (size_t dimension = 0; dimension < builder->dimension_count; dimension++) {
    float min = INFINITY, max = -INFINITY;
    for (size_t i = 0; i < count; i++) {
      const float value = get_coordinate(builder, items[i], dimension);
      min = isnan(value) ? -INFINITY : value < min ? value : min;
      max = isnan(value) ? INFINITY : value > max ? value : max;
    }
    node->min[dimension][node->child_count] = min;
    node->max[dimension][node->child_count] = max;
    float *common = node->common_range[dimension];
    if (node->child_count == 0 || min > common[0]) common[0] = min;
    if (node->child_count == 0 || max < common[1]) common[1] = max;
  }
  float min_squared_norm = INFINITY;
  for (size_t i = 0; i < count; i++)
    min_squared_norm =
        fminf(min_squared_norm,
              compute_squared_norm(builder->points + items[i].index * builder->dimension_count,
                                   builder->sparse_count));
  node->min_sparse_squared_norm[node->child_count] = min_squared_norm;
}

static const Node *build_node(const Builder *builder, SortItem *items, size_t count) {
  Node *node = AS_NEW(builder->arena, Node, 1);
  if (!node) return NULL;
  node->min = as_arena_alloc(builder->arena, builder->dimension_count, sizeof *node->min);
  node->max = as_arena_alloc(builder->arena, builder->dimension_count, sizeof *node->max);
  node->common_range =
      as_arena_alloc(builder->arena, builder->dimension_count, sizeof *node->common_range);
  if (builder->arena->failed) return NULL;
  for (size_t i = 0; i < FANOUT; i++) node->min_sparse_squared_norm[i] = INFINITY;
  size_t group_size = 1;
  while (group_size * FANOUT < count) group_size *= FANOUT;
  if (group_size > 1) partition_items(builder, items, count, group_size);
  for (size_t start = 0; start < count; start += group_size, node->child_count++) {
    const size_t size = count - start < group_size ? count - start : group_size;
    set_box(builder, node, items + start, size);
    node->point_indices[node->child_count] = items[start].index;
    if (size > 1) node->children[node->child_count] = build_node(builder, items + start, size);
  }
  return node;
}

const AsKdTree *as_kd_tree_new(AsArena *arena, const float *points, size_t point_count,
                               size_t dimension_count, size_t sparse_count) {
  AsKdTree *tree = AS_NEW(arena, AsKdTree, 1);
  SortItem *items = AS_NEW(arena, SortItem, point_count);
  if (arena->failed) return NULL;
  for (size_t i = 0; i < point_count; i++) items[i].index = i;
  const Builder builder = {arena, points, dimension_count, sparse_count};
  *tree = (AsKdTree){build_node(&builder, items, point_count), dimension_count, sparse_count};
  return arena->failed ? NULL : tree;
}

typedef struct {
  const AsKdTree *tree;
  const float *query;
  uint8_t nonzero_dimensions[AS_KD_MAX_DIMENSION_COUNT];
  size_t nonzero_count;
  AsKdVisitor *visit;
  void *context;
  float squared_radius, sparse_squared_norm;
} Search;

static inline Vector broadcast(float value) {
  return (Vector){value, value, value, value};
}

/* Each gives `b` if either is NaN. */
#ifdef __SSE__
#include <xmmintrin.h>
#define get_minimum _mm_min_ps
#define get_maximum _mm_max_ps
#else
static inline Vector select_lanes(MaskVector mask, Vector a, Vector b) {
  return (Vector)((mask & (MaskVector)a) | (~mask & (MaskVector)b));
}

static inline Vector get_minimum(Vector a, Vector b) {
  return select_lanes(a < b, a, b);
}

static inline Vector get_maximum(Vector a, Vector b) {
  return select_lanes(a > b, a, b);
}
#endif

/* A lower bound on the squared distance to each child: the gaps to its box in the dense dimensions,
 * plus |q|^2 + |x|^2 - 2 q.x in the sparse ones, where x is at most the box's maximum. */
static void compute_lower_bounds(const Search *search, const Node *node,
                                 Vector sums[VECTOR_COUNT]) {
  const AsKdTree *tree = search->tree;
  memcpy(sums, node->min_sparse_squared_norm, sizeof node->min_sparse_squared_norm);
  for (size_t i = 0; i < search->nonzero_count; i++) {
    const size_t dimension = search->nonzero_dimensions[i];
    const Vector *max = (const Vector *)node->max[dimension];
    for (size_t j = 0; j < VECTOR_COUNT; j++) sums[j] -= 2 * search->query[dimension] * max[j];
  }
  for (size_t j = 0; j < VECTOR_COUNT; j++)
    sums[j] = get_maximum(sums[j] + search->sparse_squared_norm, broadcast(FLT_MIN));
  for (size_t dimension = tree->sparse_count; dimension < tree->dimension_count; dimension++) {
    const float value = search->query[dimension];
    const float *common = node->common_range[dimension];
    if (!(value < common[0] || value > common[1])) continue; /* also for NaN */
    const Vector *min = (const Vector *)node->min[dimension],
                 *max = (const Vector *)node->max[dimension];
    for (size_t j = 0; j < VECTOR_COUNT; j++) {
      const Vector gap = value - get_minimum(get_maximum(broadcast(value), min[j]), max[j]);
      sums[j] += gap * gap;
    }
  }
}

/* The least of the keys that exceed `previous`, or FLT_MAX. */
static inline float find_next_key(const Vector keys[VECTOR_COUNT], float previous) {
  Vector min = broadcast(FLT_MAX);
  for (size_t j = 0; j < VECTOR_COUNT; j++) /* an earlier key becomes NaN, which is never less */
    min = get_minimum((Vector)((MaskVector)keys[j] | (keys[j] <= previous)), min);
  min = get_minimum(min, (Vector){min[2], min[3], min[0], min[1]});
  return min[0] < min[1] ? min[0] : min[1];
}

/* Visits the children within the radius, the nearest first. A child's key is its bound with its
 * index in the lowest bits, so that they are ordered without unpredictable branches. */
static void search_node(Search *search, const Node *node) {
  Vector keys[VECTOR_COUNT];
  compute_lower_bounds(search, node, keys);
  for (int j = 0; j < VECTOR_COUNT; j++)
    keys[j] =
        (Vector)(((MaskVector)keys[j] & -FANOUT) | ((MaskVector){0, 1, 2, 3} + VECTOR_WIDTH * j));
  float key = 0;
  while ((key = find_next_key(keys, key)) < search->squared_radius) {
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    const size_t child = bits % FANOUT;
    if (node->children[child]) {
      search_node(search, node->children[child]);
    } else {
      const double squared_radius = search->visit(search->context, node->point_indices[child]);
      const double padded = squared_radius + ROUNDING_MARGIN * (squared_radius + 1);
      search->squared_radius = padded < FLT_MAX ? (float)padded : FLT_MAX;
    }
  }
}

void as_kd_tree_search(const AsKdTree *tree, const float *query, AsKdVisitor *visit,
                       void *context) {
  Search search = {tree, query, .visit = visit, .context = context, .squared_radius = FLT_MAX};
  for (size_t dimension = 0; dimension < tree->sparse_count; dimension++) {
    search.nonzero_dimensions[search.nonzero_count] = (uint8_t)dimension;
    search.nonzero_count += query[dimension] != 0;
    search.sparse_squared_norm += query[dimension] * query[dimension];
  }
  search_node(&search, tree->root);
}

/* The k-d tree index gives exactly the result of the linear scan. */
#include "alloys.h"
#include "model/nearest_neighbors.h"
#include "support.h"
#include "synthetic_data.h"

#include <math.h>

enum { MAX_NEIGHBOR_COUNT = 7, QUERY_COUNT = 60 };

static void assert_same_neighbors(AsDataset data, const AsNeighborIndex *index, AsOutput output,
                                  const AsSample *sample, size_t max_count) {
  AsNeighbor expected[MAX_NEIGHBOR_COUNT], actual[MAX_NEIGHBOR_COUNT];
  const size_t count = as_find_nearest_records(data, output, sample, max_count, expected);
  assert_int_equal(as_neighbor_index_search(index, sample, max_count, actual), count);
  for (size_t i = 0; i < count; i++) {
    assert_ptr_equal(actual[i].record, expected[i].record);
    assert_near(actual[i].distance, expected[i].distance, 0);
  }
}

/* With duplicates, absent conditions, unmeasured rows and alloys of any elements. */
static AsDataset make_irregular_dataset(AsArena *arena, AsRandom *random, size_t count) {
  const AsDataset data = make_synthetic_dataset(arena, count, count);
  for (size_t i = 0; i < count; i++) {
    AsRecord *record = (AsRecord *)data.records[i];
    if (i % 5 == 4) record->sample = data.records[i / 3]->sample;
    if (i % 7 == 6) record->sample.temperature_c = NAN;
    if (i % 11 == 10) record->observations[AS_OUTPUT_EPIT] = as_make_exact_observation(NAN);
    if (i % 13 == 12) record->sample.composition = make_random_alloy(random, 6);
  }
  return data;
}

TEST(index_search_equals_linear_scan) {
  const size_t record_counts[] = {0, 1, 16, 17, 257, 1000};
  AsRandom random = as_random_init(1, 0);
  for (size_t size_index = 0; size_index < AS_COUNT(record_counts); size_index++) {
    AsArena arena = {0};
    const AsDataset data = make_irregular_dataset(&arena, &random, record_counts[size_index]);
    const AsDataset queries = make_irregular_dataset(&arena, &random, QUERY_COUNT);
    for (AsTarget target = AS_TARGET_PITTING; target <= AS_TARGET_PHASE; target++) {
      const AsOutput output = AS_TARGETS[target].primary_output;
      const AsNeighborIndex *index = as_neighbor_index_new(&arena, data, output);
      require(index);
      for (size_t i = 0; i < QUERY_COUNT; i++) {
        const size_t max_count = i % (MAX_NEIGHBOR_COUNT + 1);
        assert_same_neighbors(data, index, output, &queries.records[i]->sample, max_count);
        if (i < data.count)
          assert_same_neighbors(data, index, output, &data.records[i]->sample, max_count);
      }
    }
    as_arena_free(&arena);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(index_search_equals_linear_scan)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

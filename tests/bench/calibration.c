/* calibration TABLE [SEED]: laboratory calibration and differences on held-out publications, by the
 * table's fold_source or, given a seed, by drawn folds. */
#include "analysis/compare.h"
#include "math/random.h"
#include "ml/folds.h"
#include "model/calibration.h"
#include "models/corrosion/corrosion.h"
#include "table/delimited.h"
#include "table/records.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 4096, DRAW_COUNT = 20, MIN_HELD_OUT_COUNT = 3, MAX_MEASUREMENT_COUNT = 10 };
static const size_t MEASUREMENT_COUNTS[] = {1, 3, MAX_MEASUREMENT_COUNT};

/* Between the two measurements of a pair; the second is about what a test resolves. */
static const double MIN_DIFFERENCES_MV[] = {0, 30};

static AsArena arena;
static AsError error;

static void require_success(bool is_success) {
  if (is_success) return;
  fprintf(stderr, "calibration: %s\n", *error.message ? error.message : "cannot read the table");
  exit(1);
}

static void read_table(const char *path, AsRecords *records) {
  enum { MAX_FILE_BYTES = 1 << 24 };
  FILE *file = fopen(path, "rb");
  char *text = AS_NEW(&arena, char, MAX_FILE_BYTES),
       *packed = AS_NEW(&arena, char, as_get_packed_capacity(MAX_FILE_BYTES));
  require_success(file && text && packed);
  const size_t size = fread(text, 1, MAX_FILE_BYTES, file);
  require_success(feof(file));
  fclose(file);
  const AsTableOptions options = as_make_default_table_options();
  AsSplitResult split;
  AsRows rows;
  require_success(as_split_rows(&(AsSplitter){.separator = ','}, text, size, true, SIZE_MAX, packed,
                                &split, &error));
  require_success(as_unpack_rows(packed, split.output_size, &arena, &rows, &error));
  require_success(as_records_read(records, rows, &options, NULL, &error));
}

typedef struct {
  double count, error_mv, covered, half_width_mv;
  double plain_mv, offset_mv; /* errors without calibration, and after a shrunken mean offset */
} Tally;

/* The measured potential; for a bound, the permitted value nearest to the prediction. */
static double get_scored_value(const AsRecord *record, double predicted) {
  const AsObservation observation = record->observations[AS_OUTPUT_EPIT];
  return fmin(fmax(predicted, observation.lower), observation.upper);
}

typedef struct {
  double count, distinct_count, correct_count;
} PairTally;

static void add_score(Tally *tally, double measured, double value, double low, double high) {
  tally->count++;
  tally->error_mv += fabs(value - measured);
  tally->covered += low <= measured && measured <= high;
  tally->half_width_mv += (high - low) / 2;
}

/* A publication's rows that the model predicts, with their errors. */
typedef struct {
  const AsRecord *records[MAX_ROWS];
  double errors_mv[MAX_ROWS];
  size_t count;
} Publication;

static void score_calibration(const AsModel *model, const Publication *p, size_t measurement_count,
                              AsRandom *random, Tally *tally) {
  size_t order[MAX_ROWS];
  as_random_permutation(random, order, p->count);
  const AsRecord *measured[MAX_MEASUREMENT_COUNT];
  double offset_mv = 0;
  for (size_t i = 0; i < measurement_count; i++) {
    measured[i] = p->records[order[i]];
    offset_mv += p->errors_mv[order[i]] / (double)(measurement_count + 1);
  }
  AsArena scratch = {0};
  const AsCalibration *calibration =
      as_calibration_new(&scratch, model, (AsDataset){measured, measurement_count}, &error);
  require_success(calibration);
  for (size_t i = measurement_count; i < p->count; i++) {
    const AsRecord *record = p->records[order[i]];
    AsPrediction out;
    require_success(
        as_calibration_predict(calibration, &record->sample, 1, AS_FULL_PREDICTION, &out, &error));
    add_score(tally, get_scored_value(record, out.outputs[AS_OUTPUT_EPIT].value),
              out.outputs[AS_OUTPUT_EPIT].value, out.outputs[AS_OUTPUT_EPIT].low,
              out.outputs[AS_OUTPUT_EPIT].high);
    tally->plain_mv += fabs(p->errors_mv[order[i]]);
    tally->offset_mv += fabs(p->errors_mv[order[i]] - offset_mv);
  }
  as_arena_free(&scratch);
}

static bool has_same_conditions(const AsSample *a, const AsSample *b) {
  for (AsCondition condition = 0; condition < AS_CONDITION_COUNT; condition++)
    if (as_get_condition(a, condition) != as_get_condition(b, condition)) return false;
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    if (field != AS_TEXT_COMMENTS && field != AS_TEXT_MICROSTRUCTURE &&
        strcmp(a->text[field], b->text[field]) != 0)
      return false;
  return true;
}

/* ASTM G150 counts a specimen that withstands 700 mV as not pitted, so that is a lower bound. */
static AsObservation get_censored_potential(const AsRecord *record) {
  const AsObservation observation = record->observations[AS_OUTPUT_EPIT];
  const double max_mv_sce = 700;
  return observation.lower > max_mv_sce ? as_make_lower_bound(max_mv_sce) : observation;
}

static bool has_same_composition(const AsSample *a, const AsSample *b) {
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    if (a->composition.weight_pct[element] != b->composition.weight_pct[element]) return false;
  return true;
}

/* Every pair that was tested under the same conditions, and whose measurements have an order. */
static void compare_pairs(const AsModel *model, const Publication *p, PairTally *tallies) {
  const AsPredictor predictor = {.model[AS_TARGET_PITTING] = model};
  for (size_t i = 0; i < p->count; i++)
    for (size_t j = 0; j < p->count; j++) {
      const AsRecord *higher = p->records[i], *lower = p->records[j];
      const double measured_difference_mv =
          get_censored_potential(higher).lower - get_censored_potential(lower).upper;
      if (!has_same_conditions(&higher->sample, &lower->sample) ||
          has_same_composition(&higher->sample, &lower->sample) || !(measured_difference_mv > 0))
        continue;
      const AsSample samples[2] = {higher->sample, lower->sample};
      AsArena scratch = {0};
      AsComparison comparison;
      require_success(
          as_compare(&scratch, &predictor, AS_OUTPUT_EPIT, samples, 2, &comparison, &error));
      const bool is_distinct = comparison.pair_count > 0 && comparison.pairs->is_distinct;
      for (size_t k = 0;
           k < AS_COUNT(MIN_DIFFERENCES_MV) && measured_difference_mv > MIN_DIFFERENCES_MV[k];
           k++) {
        tallies[k].count++;
        tallies[k].distinct_count += is_distinct;
        tallies[k].correct_count += is_distinct && comparison.order[0] == 0;
      }
      as_arena_free(&scratch);
    }
}

static void evaluate_fold(AsSplit split, AsRandom *random, Tally *calibrated,
                          PairTally *differences) {
  AsModel *model =
      as_model_train(&AS_CORROSION_KIND, split.training, &(AsTrainingOptions){.seed = 1}, &error);
  AsGroups sources;
  require_success(model && as_groups_by_source(&arena, split.held_out, &sources, &error));
  static Publication p;
  for (size_t source = 0; source < sources.count; source++) {
    p.count = 0;
    for (size_t i = 0; i < split.held_out.count; i++) {
      const AsRecord *record = split.held_out.records[i];
      if (sources.group_of_row[i] != source) continue;
      AsPrediction out;
      require_success(
          as_model_predict(model, &record->sample, 1, AS_VALUE_AND_DOMAIN, &out, &error));
      p.records[p.count] = record;
      p.errors_mv[p.count] = get_scored_value(record, out.outputs[AS_OUTPUT_EPIT].value) -
                             out.outputs[AS_OUTPUT_EPIT].value;
      p.count +=
          !isnan(out.outputs[AS_OUTPUT_EPIT].value + as_get_record_value(record, AS_OUTPUT_EPIT));
    }
    /* This publication's potentials are partly transpassive, and do not rank its alloys. */
    if (p.count > 0 && strcmp(p.records[0]->source, "nyby2021:44") != 0)
      compare_pairs(model, &p, differences);
    for (size_t k = 0; k < AS_COUNT(MEASUREMENT_COUNTS); k++)
      for (int draw = 0; draw < DRAW_COUNT && p.count >= MEASUREMENT_COUNTS[k] + MIN_HELD_OUT_COUNT;
           draw++)
        score_calibration(model, &p, MEASUREMENT_COUNTS[k], random, calibrated + k);
  }
  as_model_free(model);
}

static AsGroups choose_folds(const AsRecords *records, const char *seed) {
  const AsDataset data = as_records_get_dataset(records);
  AsGroups groups = {0};
  if (seed) {
    require_success(as_groups_by_source(&arena, data, &groups, &error) &&
                    as_folds_draw(&arena, groups, data.count, AS_DEFAULT_FOLDS,
                                  strtoull(seed, NULL, 10), &groups, &error));
    return groups;
  }
  const int column = as_table_find_column(&records->table, "fold_source");
  static const char *labels[MAX_ROWS];
  for (size_t i = 0; i < data.count; i++) labels[i] = as_get_record_cell(data.records[i], column);
  require_success(column != AS_NO_COLUMN &&
                  as_groups_by_label(&arena, labels, data.count, &groups, &error));
  return groups;
}

static void print_scores(const Tally *t) {
  printf("%.0f mV; the interval covers %.1f %% at +-%.0f mV\n", t->error_mv / t->count,
         100 * t->covered / t->count, t->half_width_mv / t->count);
}

int main(int argc, char **argv) {
  require_success(argc > 1);
  static AsRecords records;
  read_table(argv[1], &records);
  const AsGroups folds = choose_folds(&records, argv[2]);
  Tally calibrated[AS_COUNT(MEASUREMENT_COUNTS)] = {0};
  PairTally differences[AS_COUNT(MIN_DIFFERENCES_MV)] = {0};
  AsRandom random = as_random_init(1, 0);
  for (size_t fold = 0; fold < folds.count; fold++) {
    AsSplit split;
    require_success(
        as_folds_split(&arena, as_records_get_dataset(&records), folds, fold, &split, &error));
    evaluate_fold(split, &random, calibrated, differences);
  }
  for (size_t k = 0; k < AS_COUNT(MEASUREMENT_COUNTS); k++) {
    const Tally *t = calibrated + k;
    printf("%zu measured: MAE %.0f mV before, %.0f mV with a shrunken offset, calibrated ",
           MEASUREMENT_COUNTS[k], t->plain_mv / t->count, t->offset_mv / t->count);
    print_scores(t);
  }
  for (size_t k = 0; k < AS_COUNT(MIN_DIFFERENCES_MV); k++) {
    const PairTally *t = differences + k;
    printf("%.0f pairs measured over %.0f mV apart: %.0f are distinct, %.1f %% of them with the "
           "right sign\n",
           t->count, MIN_DIFFERENCES_MV[k], t->distinct_count,
           100 * t->correct_count / t->distinct_count);
  }
  as_records_free(&records);
  as_arena_free(&arena);
  return 0;
}

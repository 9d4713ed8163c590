/* Decides whether a table's element columns give the composition, and in which basis. */
#include "table/inference.h"

#include <math.h>

static bool parse_alloy_cell(const AsTable *table, const AsColumn *column, AsRow row,
                             AsParsedAlloy *out) {
  const AsCell cell = as_get_column_cell(table, column, row);
  AsParseOptions options = as_table_get_parse_options(table, column->unit.basis);
  options.skips_suggestion = true;
  AsError unused;
  return cell.length && as_parse_alloy(cell.text, cell.length, &options, out, &unused);
}

static bool parse_analysis(const AsTable *table, AsRow row, AsParsedAlloy *out) {
  AsParseOptions options = as_table_get_parse_options(table, AS_BASIS_UNSTATED);
  options.basis = AS_BASIS_UNSTATED;
  AsError unused;
  return as_parse_element_cells(table, row, options, out, &unused);
}

bool as_column_has_alloys(const AsTable *table, const AsColumn *column, AsRows data) {
  AsParsedAlloy alloy;
  for (size_t row = 0; row < data.count; row++)
    if (parse_alloy_cell(table, column, data.rows[row], &alloy)) return true;
  return false;
}

/* Whether the first valid analysis totals 1. */
static bool totals_one(const AsTable *table, AsRows data) {
  AsParsedAlloy analysis;
  for (size_t row = 0; row < data.count; row++)
    if (parse_analysis(table, data.rows[row], &analysis))
      return (analysis.notes >> AS_NOTE_FRACTIONS) & 1;
  return false;
}

/* Whether a column of percentages adds an element to a row's alloy, or changes a grade's amount. */
static bool changes_alloy(const AsTable *table, const AsColumn *column, AsRows data) {
  const AsColumn *alloy_column = as_table_get_column(table, AS_ROLE_ALLOY);
  for (size_t row = 0; row < data.count && column->unit.scale == 1 && !column->unit.bound; row++) {
    const double amount = as_get_leading_number(as_get_column_cell(table, column, data.rows[row]));
    AsParsedAlloy alloy;
    if (!(amount > 0) || !parse_alloy_cell(table, alloy_column, data.rows[row], &alloy)) continue;
    const double nominal = alloy.composition.weight_pct[column->element];
    if (nominal == 0 ? column->unit.is_stated : alloy.grade && as_values_differ(nominal, amount))
      return true;
  }
  return false;
}

/* Whether every amount equals that in the composition written beside it, as the axis columns of an
 * exported map do. A grade does not count: its analysis may happen to be nominal. */
static bool repeats_alloy_column(const AsTable *table, AsRows data) {
  const AsColumn *alloy_column = as_table_get_column(table, AS_ROLE_ALLOY);
  for (size_t row = 0; row < data.count; row++) {
    AsParsedAlloy alloy;
    if (!parse_alloy_cell(table, alloy_column, data.rows[row], &alloy)) {
      if (as_get_column_cell(table, alloy_column, data.rows[row]).length) return false;
      continue; /* an impossible point of a map */
    }
    if (alloy.grade || alloy.composition.count <= table->element_count) return false;
    FOR_COLUMNS(table, column) {
      if (column->role != AS_ROLE_ELEMENT) continue;
      const double amount =
          as_get_leading_number(as_get_column_cell(table, column, data.rows[row]));
      const double expected = column->unit.basis == AS_BY_ATOMS
                                  ? 100 * alloy.composition.atomic[column->element]
                                  : alloy.composition.weight_pct[column->element];
      if (!(fabs(amount * column->unit.scale - expected) < 0.01)) return false;
    }
  }
  return as_column_has_alloys(table, alloy_column, data);
}

/* The design commands export the model's name beside the whole alloy. */
static bool has_model_column(const AsTable *table) {
  FOR_COLUMNS(table, column) {
    for (AsTarget target = 0; target < AS_TARGET_COUNT; target++)
      if (strcmp(column->header, AS_TARGETS[target].model_key) == 0) return true;
  }
  return false;
}

/* Beside an alloy column, impurities or a single metal are not a full analysis, and fractions only
 * repeat the formula. */
static void ignore_partial_analysis(AsTable *table, AsRows data) {
  const AsColumn *alloy_column = as_table_get_column(table, AS_ROLE_ALLOY);
  bool is_metal[AS_ELEMENT_COUNT] = {0}, is_overridden = false;
  size_t metal_count = 0;
  FOR_COLUMNS(table, column) {
    if (column->role != AS_ROLE_ELEMENT) continue;
    is_overridden |= column->is_overridden;
    const bool is_trace = column->unit.scale == 1e-4 && column->element != AS_CR &&
                          column->element != AS_NI && column->element != AS_FE;
    if (as_element_is_interstitial(column->element) || is_trace) continue;
    metal_count += !is_metal[column->element];
    is_metal[column->element] = true;
  }
  if (!alloy_column || is_overridden || !table->element_count) return;
  const bool is_design_export = table->exported_alloy_column == AS_NO_COLUMN &&
                                strcmp(alloy_column->header, "alloy") == 0 &&
                                has_model_column(table);
  const bool is_repeat = is_design_export || repeats_alloy_column(table, data);
  const bool is_analysis = metal_count >= 2 && !totals_one(table, data);
  if (!alloy_column->is_overridden && !is_repeat &&
      (is_analysis || !as_column_has_alloys(table, alloy_column, data)))
    return;
  FOR_COLUMNS(table, column) {
    if (column->role != AS_ROLE_ELEMENT) continue;
    if (!alloy_column->is_overridden && !is_repeat && !table->problems[AS_ALLOY_SCOPE].code &&
        changes_alloy(table, column, data))
      SET_PROBLEM(table, AS_ALLOY_SCOPE,
                  "column \"%s\" gives an amount that the alloy in \"%s\" lacks; give the whole "
                  "composition in one or the other, or ignore the column",
                  column->header, alloy_column->header);
    as_ignore_column(column, is_repeat ? NULL : "the alloy column gives the composition");
  }
  as_index_columns(table);
}

static double compute_distance(const AsComposition *a, const AsComposition *b) {
  double sum = 0;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    sum += fabs(a->atomic[element] - b->atomic[element]);
  return sum;
}

/* Amounts without a basis are by weight, unless they match the rows' formulas by atoms. */
static AsBasis infer_basis(const AsTable *table, AsRows data) {
  const AsColumn *alloy_column = as_table_get_column(table, AS_ROLE_ALLOY);
  size_t compared_count = 0, atomic_count = 0;
  for (size_t row = 0; alloy_column && row < data.count; row++) {
    AsParsedAlloy analysis, alloy;
    if (!parse_alloy_cell(table, alloy_column, data.rows[row], &alloy) || alloy.grade ||
        !parse_analysis(table, data.rows[row], &analysis))
      continue;
    AsComposition atomic;
    as_composition_from_atomic(&atomic, analysis.composition.weight_pct);
    compared_count++;
    atomic_count += 2 * compute_distance(&atomic, &alloy.composition) <
                    compute_distance(&analysis.composition, &alloy.composition);
  }
  return 2 * atomic_count > compared_count ? AS_BY_ATOMS : AS_BY_WEIGHT;
}

static double find_max_amount(const AsTable *table, AsRows data) {
  double max = 0;
  for (size_t i = 0; i < table->element_count; i++)
    for (size_t row = 0; row < data.count; row++)
      for (AsBound bound = 0; bound < AS_BOUND_COUNT; bound++)
        max = fmax(max, as_get_leading_number(
                            as_get_cell(data.rows[row], table->elements[i].columns[bound])));
  return max;
}

static void resolve_basis(AsTable *table, AsRows data) {
  const AsColumn *by_basis[AS_BY_ATOMS + 1] = {0};
  bool has_unit = table->amount_unit_column != AS_NO_COLUMN;
  FOR_COLUMNS(table, column) {
    if (column->role != AS_ROLE_ELEMENT) continue;
    if (!column->unit.basis) column->unit.basis = table->options.basis;
    by_basis[column->unit.basis] = column;
    has_unit |= column->unit.is_stated;
  }
  if (by_basis[AS_BY_WEIGHT] && by_basis[AS_BY_ATOMS])
    SET_PROBLEM(table, AS_ALLOY_SCOPE,
                "column \"%s\" is by weight but \"%s\" is by atoms; expected one basis",
                by_basis[AS_BY_WEIGHT]->header, by_basis[AS_BY_ATOMS]->header);
  AsBasis basis = by_basis[AS_BY_ATOMS] ? AS_BY_ATOMS : AS_BY_WEIGHT;
  const bool is_export = table->exported_alloy_column != AS_NO_COLUMN;
  if (by_basis[AS_BASIS_UNSTATED] && !by_basis[basis]) {
    if (!has_unit && !is_export && totals_one(table, data))
      SET_PROBLEM(table, AS_ALLOY_SCOPE,
                  "the element columns total 1; state whether they are by weight (wt%%) or by "
                  "atoms (at%%), in their headers or as the basis");
    basis = infer_basis(table, data);
  }
  FOR_COLUMNS(table, column) {
    if (column->role == AS_ROLE_ELEMENT && !column->unit.basis) column->unit.basis = basis;
  }
  table->may_hold_fractions = !has_unit && find_max_amount(table, data) <= 1;
}

static void find_major_elements(AsTable *table, AsRows data) {
  for (const AsElementColumns *entry = table->elements;
       entry < table->elements + table->element_count; entry++) {
    const int index = entry->columns[AS_NO_BOUND];
    size_t count = 0;
    for (size_t row = 0; index != AS_NO_COLUMN && row < data.count; row++)
      count += as_get_leading_number(as_get_cell(data.rows[row], index)) *
                   table->columns[index].unit.scale >=
               10;
    table->is_usually_major[entry->element] = 2 * count > data.count;
  }
}

void as_resolve_element_columns(AsTable *table, AsRows data) {
  ignore_partial_analysis(table, data);
  resolve_basis(table, data);
  find_major_elements(table, data);
}

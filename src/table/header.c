#include "table/header.h"

#include "base/ascii.h"
#include "table/inference.h"
#include "table/words.h"

#include <math.h>

enum { MAX_ALLOY_COLUMNS = 4, MAX_ROWS_TO_DATA = 6 };

static const AsParseOptions PROBE_OPTIONS = {.skips_suggestion = true};

/* Where a row would have its alloy, if it were the header. */
typedef struct {
  int alloy_columns[MAX_ALLOY_COLUMNS], element_columns[AS_ELEMENT_COUNT];
  size_t alloy_count, element_count, known_count, filled_count;
  bool may_be_group_name; /* a blank follows the first alloy column, as in a merged cell */
} Candidate;

static Candidate analyze_row(AsRow row) {
  Candidate candidate = {0};
  bool has_element[AS_ELEMENT_COUNT] = {0};
  for (size_t i = 0; i < row.count; i++) {
    const AsCell cell = as_get_cell(row, (ptrdiff_t)i);
    candidate.filled_count += cell.length > 0;
    if (!cell.length || as_is_digit(*cell.text)) continue;
    const AsColumn column = as_parse_known_header(cell);
    candidate.known_count += column.role != AS_ROLE_NONE;
    if (column.role == AS_ROLE_ALLOY && candidate.alloy_count < MAX_ALLOY_COLUMNS)
      candidate.alloy_columns[candidate.alloy_count++] = (int)i;
    if (column.role != AS_ROLE_ELEMENT || has_element[column.element]) continue;
    has_element[column.element] = true;
    candidate.element_columns[candidate.element_count++] = (int)i;
  }
  candidate.may_be_group_name =
      candidate.alloy_count > 0 && !as_get_cell(row, candidate.alloy_columns[0] + 1).length;
  return candidate;
}

static bool names_alloy(const Candidate *candidate) {
  return candidate->alloy_count > 0 || candidate->element_count >= 2;
}

bool as_is_header_candidate(AsRow row) {
  const Candidate candidate = analyze_row(row);
  return names_alloy(&candidate);
}

bool as_cell_is_alloy(AsCell cell) {
  AsParsedAlloy alloy = {.likely_balance = AS_NO_ELEMENT};
  AsError unused;
  return cell.length && (as_parse_alloy(cell.text, cell.length, &PROBE_OPTIONS, &alloy, &unused) ||
                         alloy.likely_balance != AS_NO_ELEMENT);
}

/* Whether at least half of the row's filled element cells are amounts. */
static bool has_amounts(const Candidate *header, AsRow row) {
  size_t filled_count = 0, amount_count = 0;
  for (size_t i = 0; i < header->element_count; i++) {
    const AsCell cell = as_get_cell(row, header->element_columns[i]);
    filled_count += !as_cell_is_missing(cell);
    amount_count += as_cell_is_amount(cell);
  }
  return amount_count > 0 && 2 * amount_count >= filled_count;
}

static bool has_data(const Candidate *header, AsRow row) {
  if (has_amounts(header, row)) return true;
  for (size_t i = 0; i < header->alloy_count; i++)
    if (as_cell_is_alloy(as_get_cell(row, header->alloy_columns[i]))) return true;
  return false;
}

/* Whether rows[index] is a header that supersedes `current`, which has no data yet. A row of
 * symbols may parse as an alloy, so the amounts below it decide. */
static bool supersedes(const Candidate *current, AsRows rows, size_t index, bool is_data) {
  if (is_data && has_amounts(current, rows.rows[index])) return false;
  const Candidate next = analyze_row(rows.rows[index]);
  if (next.element_count < 2)
    return !is_data && next.alloy_count > 0 && next.known_count >= current->known_count;
  for (size_t i = 0; next.element_count > 2 && current->may_be_group_name && i < next.element_count;
       i++)
    if (next.element_columns[i] == current->alloy_columns[0]) return true; /* below "Composition" */
  size_t remaining = MAX_ROWS_TO_DATA;
  for (size_t row = index + 1; row < rows.count && remaining > 0; row++) {
    if (has_amounts(&next, rows.rows[row])) return true;
    remaining -= !as_row_is_blank(rows.rows[row]);
  }
  return false;
}

static bool is_alloy_list(AsRows rows, size_t first) {
  for (size_t row = first; row < rows.count; row++)
    if (as_count_filled_cells(rows.rows[row]) > (as_get_cell(rows.rows[row], 0).length > 0))
      return false;
  const AsCell cell = as_get_cell(rows.rows[first], 0);
  AsParsedAlloy alloy;
  AsError unused;
  /* A line such as "Cr 17" needs a balance too, but is part of one alloy. */
  return as_parse_alloy(cell.text, cell.length, &PROBE_OPTIONS, &alloy, &unused) ||
         (as_cell_is_alloy(cell) && memchr(cell.text, ',', cell.length) &&
          memchr(cell.text, ' ', cell.length));
}

AsHeaderMatch as_find_header(AsRows rows) {
  AsHeaderMatch best = {0};
  size_t best_score = 0, first_index = 0;
  for (size_t index = 0; index < rows.count; index++) {
    if (as_row_is_blank(rows.rows[index])) continue;
    const Candidate candidate = analyze_row(rows.rows[index]);
    AsHeaderMatch match = {index, candidate.known_count, .is_found = true};
    for (size_t row = index + 1; names_alloy(&candidate) && row < rows.count; row++) {
      const bool is_data = has_data(&candidate, rows.rows[row]);
      if (!match.data_count && supersedes(&candidate, rows, row, is_data)) break;
      match.data_count += is_data;
    }
    if (match.data_count) return match;
    if (!best.is_found) first_index = index;
    const size_t score =
        names_alloy(&candidate) ? 3 + candidate.known_count : 1 + (candidate.filled_count > 1);
    if (score <= best_score) continue;
    best = match;
    best_score = score;
  }
  if (best_score == 1 && is_alloy_list(rows, first_index))
    return (AsHeaderMatch){first_index, .is_found = true, .is_implicit = true};
  return best;
}

static AsColumn parse_name(AsCell name) {
  if (as_equals_ignore_case(name.text, name.length, "T")) /* a temperature only with a unit */
    return as_make_column(AS_ROLE_TEMPERATURE, AS_NO_ELEMENT);
  return as_parse_known_header(name);
}

bool as_is_units_row(AsRow names, AsRow row) {
  bool has_unit = false;
  for (size_t i = 0; i < row.count && i < names.count; i++) {
    const AsCell cell = as_get_cell(row, (ptrdiff_t)i);
    if (as_cell_is_missing(cell)) continue;
    const bool is_number = !isnan(as_get_leading_number(cell));
    AsColumn column = parse_name(as_get_cell(names, (ptrdiff_t)i));
    const bool is_fraction = is_number && cell.length > 2 && cell.text[1] == '/';
    if ((!is_number || is_fraction) && as_parse_column_unit(&column.unit, column.role, cell))
      has_unit = true;
    else if (column.role && (is_number || (column.role == AS_ROLE_ALLOY && as_cell_is_alloy(cell))))
      return false;
    else if ((column.role == AS_ROLE_ELEMENT || column.role >= AS_ROLE_CONDITION || !column.role) &&
             (*cell.text == '(' || *cell.text == '['))
      has_unit |= cell.length < AS_HEADER_WORD_SIZE / 2;
  }
  return has_unit;
}

/* Whether a cell of a units row is a description, such as "ladle", rather than an unknown unit. */
static bool is_description(AsCell cell) {
  const AsWords words = as_split_words(cell.text, cell.length);
  if (words.count == 0) return true;
  if (as_cell_has_digit(cell) || memchr(cell.text, '/', cell.length) ||
      as_words_include(&words, "% deg permille per rankine grains fraction parts ppt ppb"))
    return false;
  for (size_t i = 0; i < words.count; i++)
    if (strlen(words.word[i]) > 3) return true;
  return false;
}

/* A cell of a units row may complete or repeat the header's unit, but not contradict it. */
static void apply_unit_cell(AsColumn *column, AsCell cell, AsArena *arena) {
  const AsCell name = as_get_header(column);
  /* A workbook's merged cell repeats the name. */
  if (as_cell_is_missing(cell) || as_equals_ignore_case(cell.text, cell.length, name.text)) return;
  const bool takes_unit =
      column->role == AS_ROLE_ELEMENT || as_get_role_quantity(column->role) != AS_QUANTITY_NONE;
  AsColumnUnit unit = column->unit;
  const bool is_known = column->role && as_parse_column_unit(&unit, column->role, cell);
  if (column->role && !is_known && (!takes_unit || is_description(cell))) return;
  const AsCell header = as_join_cells(arena, name, cell);
  /* "%" above "x100" is one unit. */
  const bool is_multiplier = column->role == AS_ROLE_ELEMENT && column->unit.scale == 1 &&
                             unit.scale < 1 && as_cell_has_digit(cell);
  const bool is_redundant = column->role == AS_ROLE_ELEMENT && column->unit.scale < 1 &&
                            unit.scale == 1 && as_cell_has_digit(name);
  if (!column->role)
    *column = as_parse_column_header(header);
  else if (!is_known || (!is_multiplier && !is_redundant && as_units_conflict(column->unit, unit)))
    as_mark_column_unrecognized(column,
                                is_known ? "its two units differ" : "its unit is not recognised");
  else if (!is_redundant)
    column->unit = unit;
  column->header = header.text;
}

/* A group name completes a name that is blank or only a unit: "Temperature" above "C" is not
 * carbon. */
static void apply_group_name(AsColumn *column, AsCell group, AsArena *arena) {
  if (!group.length || (column->role && column->role != AS_ROLE_ELEMENT)) return;
  const AsCell header = as_join_cells(arena, group, as_get_header(column));
  AsColumn joined = as_parse_column_header(header);
  joined.header = header.text;
  if (column->role ? joined.role == AS_ROLE_TEMPERATURE
                   : joined.role || joined.related_role >= AS_ROLE_CONDITION || !*column->header)
    *column = joined;
}

void as_build_columns(AsTable *table, const AsHeaderRows *header, AsArena *arena) {
  const bool has_units_above = as_is_units_row(header->names, header->above);
  const bool has_groups = as_count_filled_cells(header->above) > 1;
  size_t count = header->names.count;
  if (has_groups && header->above.count > count && header->above.count <= AS_MAX_COLUMNS &&
      !as_get_cell(header->names, 0).length)
    count = header->above.count;
  table->columns = AS_NEW(arena, AsColumn, count);
  table->column_count = table->columns ? count : 0;
  AsColumnUnit group_unit = {0}; /* of a merged cell such as "Composition (at%)" */
  FOR_COLUMNS(table, column) {
    const AsCell name = as_get_column_cell(table, column, header->names),
                 above = as_get_column_cell(table, column, header->above);
    *column = as_parse_column_header(name);
    column->header = as_join_cells(arena, name, (AsCell){"", 0}).text;
    for (size_t row = 0; row < header->unit_rows.count; row++)
      apply_unit_cell(column, as_get_column_cell(table, column, header->unit_rows.rows[row]),
                      arena);
    AsColumn probe = has_units_above ? parse_name(name) : *column;
    const bool is_unit_above = has_units_above && probe.role && above.length &&
                               (as_parse_column_unit(&probe.unit, probe.role, above) ||
                                (!is_description(above) && above.length < AS_HEADER_WORD_SIZE / 2));
    if (is_unit_above)
      apply_unit_cell(column, above, arena);
    else if (has_groups)
      apply_group_name(column, above, arena);
    if (above.length && (is_unit_above || !has_groups || !as_find_amount_unit(above, &group_unit)))
      group_unit = (AsColumnUnit){0};
    if (column->role != AS_ROLE_ELEMENT || !group_unit.is_stated) continue;
    if (!column->unit.basis) column->unit.basis = group_unit.basis;
    if (!column->unit.is_stated) column->unit.scale = group_unit.scale;
    column->unit.is_stated = true;
  }
}

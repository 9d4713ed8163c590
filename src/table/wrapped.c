#include "table/wrapped.h"

#include "base/ascii.h"
#include "table/header.h"
#include "table/inference.h"
#include "table/words.h"

#include <math.h>

/* Pairing the rows of two parts is quadratic, so a larger part continues nothing. */
enum { MAX_PART_ROWS = 2 * AS_HEAD_ROWS, MAX_PART_COLUMNS = 128 };
/* Minor elements total less than this percentage, and are no alloy by themselves. */
static const double MAX_MINOR_TOTAL_PCT = 10;

/* A header with at least two elements, and the rows up to the next one. */
typedef struct {
  size_t header_index, end_index;
  size_t units_index;                           /* 0 if there is no row of units */
  size_t row_indices[MAX_PART_ROWS], row_count; /* of the rows with amounts */
  size_t width;
  AsRole roles[MAX_PART_COLUMNS];
  bool has_element[AS_ELEMENT_COUNT];
  bool ends_with_title, ends_with_unit; /* in text after its last row, above the next header */
} Part;

typedef enum { SEPARATE, MERGED, AMBIGUOUS } Outcome;

static bool parse_header(AsRow row, Part *part) {
  if (row.count < 2 || row.count > MAX_PART_COLUMNS) return false;
  for (size_t i = 0; i < row.count; i++)
    if (as_is_digit(*row.cells[i])) return false;
  size_t element_count = 0;
  memset(part->has_element, 0, sizeof part->has_element);
  for (size_t i = 0; i < row.count; i++) {
    const AsColumn column = as_parse_known_header(as_get_cell(row, (ptrdiff_t)i));
    part->roles[i] = column.role;
    if (column.role != AS_ROLE_ELEMENT) continue;
    element_count += !part->has_element[column.element];
    part->has_element[column.element] = true;
  }
  part->width = row.count;
  return element_count >= 2;
}

static bool has_amount(const Part *part, AsRow row) {
  for (size_t i = 0; i < part->width; i++)
    if (part->roles[i] == AS_ROLE_ELEMENT && as_cell_is_amount(as_get_cell(row, (ptrdiff_t)i)))
      return true;
  return false;
}

/* Finds the first part from row `start` on. */
static bool find_part(AsRows rows, size_t start, Part *part) {
  while (start < rows.count && !parse_header(rows.rows[start], part)) start++;
  if (start >= rows.count) return false;
  const AsRow names = rows.rows[start];
  part->header_index = start;
  part->units_index = part->row_count = 0;
  part->ends_with_title = part->ends_with_unit = false;
  Part next;
  size_t index = start + 1;
  for (; index < rows.count && !parse_header(rows.rows[index], &next); index++) {
    const AsRow row = rows.rows[index];
    if (as_row_is_blank(row)) continue;
    if (!part->row_count && !part->units_index && as_is_units_row(names, row)) {
      part->units_index = index;
    } else if (has_amount(part, row)) {
      if (part->row_count < MAX_PART_ROWS) part->row_indices[part->row_count] = index;
      part->row_count++;
      part->ends_with_title = part->ends_with_unit = false;
    } else {
      AsColumnUnit unit;
      part->ends_with_title = true;
      part->ends_with_unit |= as_is_units_row(names, row);
      for (size_t i = 0; i < row.count; i++)
        part->ends_with_unit |= as_find_amount_unit(as_get_cell(row, (ptrdiff_t)i), &unit);
    }
  }
  part->end_index = index;
  return true;
}

static bool share_element(const Part *a, const Part *b) {
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    if (a->has_element[element] && b->has_element[element]) return true;
  return false;
}

/* The sum of the amounts in the part's last row; 100 if it names a balance. */
static double compute_total_pct(AsRows rows, const Part *part) {
  const AsRow row = rows.rows[part->row_indices[part->row_count - 1]];
  double total = 0;
  for (size_t i = 0; i < part->width; i++) {
    const AsCell cell = as_get_cell(row, (ptrdiff_t)i);
    if (part->roles[i] != AS_ROLE_ELEMENT || !as_cell_is_amount(cell)) continue;
    if (!as_cell_has_digit(cell) && !as_cell_is_undetected(cell)) return 100;
    total += fmax(as_get_leading_number(cell), 0);
  }
  return total;
}

static bool are_cells_equal(AsCell a, AsCell b) {
  size_t i = 0;
  while (i < a.length && i < b.length && as_to_lower(a.text[i]) == as_to_lower(b.text[i])) i++;
  return i == a.length && i == b.length;
}

typedef struct {
  AsRows rows;
  Part *first, *second;
  /* For each column of `second`, the label column of `first` that it repeats, or AS_NO_COLUMN. */
  int repeated_columns[MAX_PART_COLUMNS];
  size_t partners[MAX_PART_ROWS]; /* for each row of `second`, the row that it continues */
} Pairing;

static void find_repeated_columns(Pairing *pairing) {
  const Part *first = pairing->first, *second = pairing->second;
  for (size_t i = 0; i < second->width; i++) {
    const AsCell name = as_get_cell(pairing->rows.rows[second->header_index], (ptrdiff_t)i);
    int *repeated = pairing->repeated_columns + i;
    *repeated = AS_NO_COLUMN;
    for (int k = (int)first->width; k-- > 0 && second->roles[i] != AS_ROLE_ELEMENT;) {
      const AsCell other = as_get_cell(pairing->rows.rows[first->header_index], k);
      if (name.length ? are_cells_equal(name, other) ||
                            (second->roles[i] == AS_ROLE_ID && first->roles[k] == AS_ROLE_ID)
                      : (size_t)k == i && first->roles[k] != AS_ROLE_ELEMENT)
        *repeated = k;
    }
  }
}

/* The total length of the labels that the continuation repeats, or -1 if one differs. */
static int compare_labels(const Pairing *pairing, size_t first_index, size_t second_index) {
  int length = 0;
  for (size_t i = 0; i < pairing->second->width; i++) {
    const int column = pairing->repeated_columns[i];
    if (column == AS_NO_COLUMN) continue;
    const AsCell label = as_get_cell(pairing->rows.rows[second_index], (ptrdiff_t)i);
    if (!label.length || as_cell_is_ditto(label)) continue;
    if (!are_cells_equal(label, as_get_cell(pairing->rows.rows[first_index], column))) return -1;
    length += (int)label.length;
  }
  return length;
}

/* Two adjacent headers: their rows alternate. */
static Outcome pair_alternating_rows(Pairing *pairing) {
  Part *first = pairing->first, *second = pairing->second;
  if (second->row_count % 2) return AMBIGUOUS;
  first->row_count = second->row_count /= 2;
  for (size_t i = 0; i < second->row_count; i++) {
    pairing->partners[i] = first->row_indices[i] = second->row_indices[2 * i];
    second->row_indices[i] = second->row_indices[2 * i + 1];
    if (compare_labels(pairing, first->row_indices[i], second->row_indices[i]) < 0)
      return AMBIGUOUS;
  }
  return MERGED;
}

/* Each row must agree with exactly one of the other part. Parts that agree in no row, or that are
 * analyses by themselves, are separate tables. */
static Outcome pair_rows_by_label(Pairing *pairing) {
  const Part *first = pairing->first, *second = pairing->second;
  bool is_paired[MAX_PART_ROWS] = {0}, is_one_to_one = first->row_count == second->row_count;
  int label_length = -1;
  for (size_t i = 0; i < second->row_count; i++) {
    size_t match_count = 0;
    for (size_t k = 0; k < first->row_count; k++) {
      const int length = compare_labels(pairing, first->row_indices[k], second->row_indices[i]);
      if (length < 0) continue;
      if (length > label_length) label_length = length;
      pairing->partners[i] = first->row_indices[k];
      is_one_to_one &= !is_paired[k];
      is_paired[k] = true;
      match_count++;
    }
    is_one_to_one &= match_count == 1;
  }
  const double first_pct = compute_total_pct(pairing->rows, first);
  const bool has_heat_number = label_length > 2; /* a shorter label may only count the rows */
  if (label_length < 0 || (first->ends_with_title && !has_heat_number) ||
      (fabs(compute_total_pct(pairing->rows, second) - 100) <= 1 &&
       (has_heat_number ? fabs(first_pct - 100) <= 1 : first_pct > MAX_MINOR_TOTAL_PCT)))
    return SEPARATE;
  return is_one_to_one && !first->ends_with_unit ? MERGED : AMBIGUOUS;
}

static bool has_surplus_cells(AsRows rows, const Part *part) {
  for (size_t i = 0; i < part->row_count; i++) {
    const AsRow row = rows.rows[part->row_indices[i]];
    for (size_t column = part->width; column < row.count; column++)
      if (as_get_cell(row, (ptrdiff_t)column).length) return true;
  }
  return false;
}

static Outcome pair_rows(Pairing *pairing) {
  const Part *first = pairing->first, *second = pairing->second;
  const bool is_adjacent = second->header_index == first->header_index + 1;
  if (share_element(first, second) || !second->row_count || (!first->row_count && !is_adjacent))
    return SEPARATE;
  if (first->row_count > MAX_PART_ROWS || second->row_count > MAX_PART_ROWS)
    return is_adjacent ? AMBIGUOUS : SEPARATE;
  find_repeated_columns(pairing);
  const Outcome outcome =
      is_adjacent ? pair_alternating_rows(pairing) : pair_rows_by_label(pairing);
  if (outcome != MERGED) return outcome;
  return first->width + second->width > MAX_PART_COLUMNS ||
                 has_surplus_cells(pairing->rows, first) || has_surplus_cells(pairing->rows, second)
             ? AMBIGUOUS
             : MERGED;
}

/* Moves the new columns of `source` to the end of `target`. `units` are joined to their cells. */
static void move_cells(const Pairing *pairing, AsRow *target, AsRow *source, AsRow units,
                       AsArena *arena) {
  size_t count = pairing->first->width;
  const char **cells = AS_NEW(arena, const char *, count + pairing->second->width);
  if (!cells) return;
  for (size_t i = 0; i < count; i++) cells[i] = i < target->count ? target->cells[i] : "";
  for (size_t i = 0; i < pairing->second->width; i++) {
    if (pairing->repeated_columns[i] != AS_NO_COLUMN) continue;
    const AsCell unit = as_get_cell(units, (ptrdiff_t)i);
    cells[count++] = as_join_cells(arena, as_get_cell(*source, (ptrdiff_t)i),
                                   as_cell_is_missing(unit) ? (AsCell){"", 0} : unit)
                         .text;
  }
  *target = (AsRow){cells, count};
  *source = (AsRow){0};
}

/* Such as "Residual elements" or "Continued", which would be left as a row without amounts. */
static bool is_caption(AsRow row) {
  const AsCell cell = as_get_cell(row, (ptrdiff_t)as_find_first_filled_cell(row));
  const AsWords words = as_split_words(cell.text, cell.length);
  return as_count_filled_cells(row) == 1 && !as_cell_has_digit(cell) &&
         as_words_contain_stem(&words, "element continu residual trace composition analys");
}

/* `rows` is the pairing's own array. Afterwards `first` covers both parts. */
static void merge_parts(const Pairing *pairing, AsRow *rows, AsArena *arena) {
  Part *first = pairing->first;
  const Part *second = pairing->second;
  for (size_t i = 0; i < second->row_count; i++)
    move_cells(pairing, rows + pairing->partners[i], rows + second->row_indices[i], (AsRow){0},
               arena);
  move_cells(pairing, rows + first->header_index, rows + second->header_index,
             second->units_index ? rows[second->units_index] : (AsRow){0}, arena);
  if (second->units_index) rows[second->units_index] = (AsRow){0};
  if (first->ends_with_title && is_caption(rows[second->header_index - 1]))
    rows[second->header_index - 1] = (AsRow){0};
  (void)parse_header(rows[first->header_index], first);
  first->end_index = second->end_index;
  first->ends_with_title = second->ends_with_title;
  first->ends_with_unit = second->ends_with_unit;
}

bool as_has_wrapped_analyses(AsRows rows) {
  Part first, second;
  Pairing pairing = {as_slice_rows(rows, 0, AS_HEAD_ROWS), &first, &second, {0}, {0}};
  if (!find_part(pairing.rows, 0, &first)) return false;
  for (; find_part(pairing.rows, first.end_index, &second); first = second)
    if (pair_rows(&pairing) != SEPARATE) return true;
  return false;
}

AsRows as_merge_wrapped_analyses(AsRows rows, AsArena *arena, AsError *problem) {
  AsRow *merged = AS_NEW(arena, AsRow, rows.count);
  if (!merged) return rows;
  memcpy(merged, rows.rows, rows.count * sizeof *merged);
  Part first, second;
  Pairing pairing = {{merged, rows.count}, &first, &second, {0}, {0}};
  if (!find_part(pairing.rows, 0, &first)) return rows;
  while (!arena->failed && find_part(pairing.rows, first.end_index, &second)) {
    const Outcome outcome = pair_rows(&pairing);
    if (outcome == AMBIGUOUS) {
      (void)as_fail(problem, AS_ERROR_INPUT,
                    "the header in row %zu continues the elements of row %zu, but their rows or "
                    "units cannot be paired; expected each heat's number once under both headers, "
                    "or one row per heat",
                    second.header_index + 1, first.header_index + 1);
      break;
    }
    if (outcome == MERGED)
      merge_parts(&pairing, merged, arena);
    else
      first = second;
  }
  return pairing.rows;
}

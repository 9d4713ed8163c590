/* Columns that resemble an element, a condition or a measurement but are not understood. If the
 * table lacks that input, the balance or a default would silently replace it, so a value in such a
 * column is an error until the user maps or ignores the column. */
#include "base/ascii.h"
#include "table/inference.h"

#include <math.h>

static const double MAX_IGNORED_TRACE_PCT = 0.01; /* of an unsupported element */
static const double MAX_WATER_TEMPERATURE = 400;  /* in any unit */

static AsScope get_scope(const AsColumn *column) {
  if (column->related_role == AS_ROLE_ELEMENT) return AS_ALLOY_SCOPE;
  return column->related_role >= AS_ROLE_OUTPUT ? AS_RECORD_SCOPE : AS_SAMPLE_SCOPE;
}

static bool is_unsupported_element(const AsColumn *column) {
  return column->related_role == AS_ROLE_ELEMENT && column->element == AS_NO_ELEMENT &&
         column->note;
}

static bool has_value(const AsColumn *column, AsCell cell) {
  const double value = as_get_leading_number(cell);
  if (isnan(value)) return false;
  if (column->related_role == AS_ROLE_TEMPERATURE) return value <= MAX_WATER_TEMPERATURE;
  if (column->related_role != AS_ROLE_ELEMENT) return true;
  if (!is_unsupported_element(column)) return value > 0;
  const double scale = as_header_includes(column, "ppm") ? 1e-4 : 1;
  return *cell.text != '<' && value * scale > MAX_IGNORED_TRACE_PCT;
}

static bool set_error(const AsColumn *column, AsCell cell, AsError *error) {
  if (is_unsupported_element(column))
    return as_fail(
        error, AS_ERROR_INPUT,
        "column \"%s\" gives %.*s of an element that is not supported; ignore the column "
        "to leave it out",
        column->header, (int)(cell.length < 30 ? cell.length : 30), cell.text);
  const bool is_element = column->related_role == AS_ROLE_ELEMENT;
  const char *name = column->element != AS_NO_ELEMENT ? as_get_element_symbol(column->element)
                     : is_element                     ? "an element"
                                                      : as_get_role_name(column->related_role);
  AsColumn example = as_make_column(column->related_role,
                                    column->element == AS_NO_ELEMENT ? AS_N : column->element);
  if (as_get_role_quantity(example.role) == AS_QUANTITY_CHLORIDE) example.unit.unit = AS_UNIT_PPM;
  return as_fail(
      error, AS_ERROR_INPUT,
      "column \"%.80s\" may give %s, but %s; give it a meaning such as \"%s\", or ignore it",
      column->header, name, column->note ? column->note : "its name is not recognised",
      as_make_column_label(&example).key);
}

bool as_check_unrecognized_cells(const AsTable *table, AsRow row, AsScope scope, AsError *error) {
  for (size_t i = 0; i < table->unrecognized_count; i++) {
    const AsColumn *column = table->columns + table->unrecognized_columns[i];
    const AsCell cell = as_get_column_cell(table, column, row);
    if (get_scope(column) == scope && has_value(column, cell))
      return set_error(column, cell, error);
  }
  return true;
}

/* Whether every value is below 10 and one has a fraction, as for a minor element. */
static bool holds_minor_amounts(const AsTable *table, const AsColumn *column, AsRows data) {
  bool has_fraction = false;
  for (size_t row = 0; row < data.count; row++) {
    const double value = as_get_leading_number(as_get_column_cell(table, column, data.rows[row]));
    if (value >= 10) return false;
    has_fraction |= value > floor(value);
  }
  return has_fraction;
}

static bool names_other_quantity(const AsColumn *column) {
  return as_header_includes(column, "total sum summe other others each rest bal balance ferrite "
                                    "phase fraction pren pre ceq cev ce pcm eq equivalent error "
                                    "err sigma sd std rsd lod pred chart h h2 hydrogen elongation "
                                    "porosity moisture humidity strain yield reduction work area "
                                    "loss mm 厚度 密度 reading delta nacl salt solution") ||
         strchr(column->header, '+');
}

static size_t count_adjacent_elements(const AsTable *table, const AsColumn *column) {
  return (size_t)(column > table->columns && column[-1].role == AS_ROLE_ELEMENT) +
         (column + 1 < table->columns + table->column_count && column[1].role == AS_ROLE_ELEMENT);
}

/* Two letters, such as a mistyped symbol, other than those of a usual test result. */
static bool resembles_symbol(const AsColumn *column) {
  const char *header = column->header;
  return as_is_letter(header[0]) && as_is_letter(header[1]) && !as_is_word_character(header[2]) &&
         !as_names_mechanical_result(as_get_header(column)) &&
         !as_header_includes(column, "hv hb hr rm rp ys ts el ra kv fn gs od nr wt kg lb");
}

/* An unknown name is taken for an element if its unit is wt% or at%; if it is a percentage or in
 * another script and stands between elements, or after one with an element's values; or if it is
 * written as a symbol between elements. */
static bool resembles_element(const AsTable *table, const AsColumn *column, AsRows data) {
  AsColumnUnit unit = {0};
  const bool has_unit = as_find_amount_unit(as_get_header(column), &unit) && unit.scale == 1;
  const bool is_between_elements = count_adjacent_elements(table, column) == 2;
  const bool is_among_elements =
      is_between_elements || (column > table->columns && column[-1].role == AS_ROLE_ELEMENT &&
                              holds_minor_amounts(table, column, data));
  const bool is_other_script = (unsigned char)*column->header >= 0xD0 && column->header[1] &&
                               (unsigned char)*column->header != 0xE2;
  const bool is_symbol =
      resembles_symbol(column) && as_is_upper(column->header[0]) && as_is_lower(column->header[1]);
  return ((has_unit && unit.basis) || (is_among_elements && (has_unit || is_other_script)) ||
          (is_between_elements && is_symbol)) &&
         !names_other_quantity(column);
}

/* With less evidence than that, a column of percentages is only reported. */
static bool may_be_element(const AsTable *table, const AsColumn *column, AsRows data) {
  const size_t adjacent_count = count_adjacent_elements(table, column);
  if (!*column->header || !(adjacent_count == 2 || resembles_symbol(column)) ||
      names_other_quantity(column))
    return false;
  bool has_amount = false;
  for (size_t row = 0; row < data.count; row++) {
    const double value = as_get_leading_number(as_get_column_cell(table, column, data.rows[row]));
    if (value < 0 || value > 100) return false;
    has_amount |= value > 0;
  }
  return has_amount;
}

static bool is_input_missing(const AsTable *table, const AsColumn *column) {
  if (column->related_role != AS_ROLE_ELEMENT)
    return !as_table_get_column(table, column->related_role);
  for (size_t i = 0; i < table->element_count; i++)
    if (table->elements[i].element == column->element) return false;
  return table->element_count > 0;
}

void as_find_unrecognized_columns(AsTable *table, AsRows data, AsArena *arena) {
  table->unrecognized_columns = AS_NEW(arena, int, table->column_count);
  if (!table->unrecognized_columns) return;
  FOR_COLUMNS(table, column) {
    if (column->role || column->is_overridden) continue;
    if (table->element_count && !column->related_role && !column->note) {
      if (resembles_element(table, column, data))
        column->related_role = AS_ROLE_ELEMENT;
      else if (may_be_element(table, column, data))
        column->note = "its values may be amounts, but its name is not that of an element";
    }
    if (!column->related_role) continue;
    if (!is_input_missing(table, column)) {
      as_ignore_column(column, column->related_role == AS_ROLE_ELEMENT ? NULL : column->note);
      continue;
    }
    table->unrecognized_columns[table->unrecognized_count++] = (int)(column - table->columns);
    /* An unsupported element fails only the rows that contain it. */
    AsError *problem = table->problems + get_scope(column);
    for (size_t row = 0; row < data.count && !problem->code && !is_unsupported_element(column);
         row++) {
      const AsCell cell = as_get_column_cell(table, column, data.rows[row]);
      if (has_value(column, cell)) (void)set_error(column, cell, problem);
    }
  }
}

/* The operations `open_table`, `split_table` and `table_separator`. */
#include "api/tables.h"

#include "api/operations.h"
#include "api/samples.h"
#include "api/session.h"
#include "table/delimited.h"
#include "table/rearrange.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)AS_CELL_END == AS_PACKED_CELL_END && (int)AS_ROW_END == AS_PACKED_ROW_END,
               "the API and the splitter use one row format");

AsRows as_get_rows(AsCall *call, AsArena *arena) {
  AsRows rows = {0};
  if (!as_call_has_failed(call) &&
      !as_unpack_rows(call->input, call->input_size, arena, &rows, call->error))
    call->field = "rows";
  return rows;
}

AsTableOptions as_get_table_options(AsCall *call) {
  static const char *const MARKS[] = {".", ","};
  const AsParseOptions parse_options = as_get_parse_options(call, call->request);
  AsTableOptions options = {.balance = parse_options.balance, .basis = parse_options.basis};
  const int mark = as_get_choice(call, call->request, "decimal_mark", MARKS, AS_COUNT(MARKS), -1);
  if (mark >= 0) options.decimal_mark = MARKS[mark][0];
  const cJSON *list = as_get_array(call, call->request, "overrides", AS_MAX_COLUMNS), *item;
  const char **overrides = AS_NEW(call->arena, const char *, (size_t)cJSON_GetArraySize(list));
  if (!overrides) return options;
  cJSON_ArrayForEach(item, list) {
    overrides[options.override_count++] =
        cJSON_IsNull(item) ? "" : as_get_string(call, item, NULL, "");
  }
  options.overrides = overrides;
  return options;
}

void as_open_table_delete(struct AsOpenTable *table) {
  if (!table) return;
  as_line_scanner_close(&table->scanner);
  free(table->lines);
  free(table);
}

void as_put_line_counts(AsCall *call, cJSON *out, const AsLineScanner *scanner) {
  cJSON *counts = as_put_object(call, out, "line_counts");
  for (AsLineKind kind = 0; kind < AS_LINE_KIND_COUNT; kind++)
    as_put_number(call, counts, as_get_line_kind_name(kind), (double)scanner->line_counts[kind]);
}

void as_put_title_notes(AsCall *call, cJSON *out, const AsLineScanner *scanner) {
  cJSON *notes = as_put_array(call, out, "notes");
  for (AsCondition condition = 0; condition < AS_INPUT_CONDITION_COUNT; condition++) {
    const double value = scanner->first_context->conditions[condition];
    if (isnan(value)) continue;
    char note[AS_MESSAGE_SIZE];
    snprintf(note, sizeof note, "the title gives %s = %.4g, for rows that state none",
             as_get_condition_name(condition), value);
    as_put_string(call, notes, NULL, note);
  }
}

static cJSON *put_label(AsCall *call, cJSON *list, const AsColumnLabel *label) {
  cJSON *out = as_put_object(call, list, NULL);
  as_put_string(call, out, "key", label->key);
  as_put_string(call, out, "description", label->description);
  return out;
}

static void put_columns(AsCall *call, const AsTable *table) {
  cJSON *columns = as_put_array(call, call->result, "columns");
  for (size_t i = 0; i < table->column_count; i++) {
    const AsColumnLabel label = as_make_column_label(table->columns + i);
    cJSON *column = put_label(call, columns, &label);
    as_put_string(call, column, "header", table->columns[i].header);
    as_put_string(call, column, "note", table->columns[i].note);
  }
  cJSON *choices = as_put_array(call, call->result, "choices");
  if (as_get_bool(call, call->request, "omit_choices", false)) return;
  AsColumnLabel choice;
  for (size_t i = 0; as_get_column_choice(i, &choice); i++) put_label(call, choices, &choice);
}

static void put_rows(AsCall *call, AsRows rows) {
  cJSON *list = as_put_array(call, call->result, "rows");
  for (size_t row = 0; row < rows.count; row++) {
    cJSON *cells = as_put_array(call, list, NULL);
    for (size_t i = 0; i < rows.rows[row].count; i++)
      as_put_string(call, cells, NULL, rows.rows[row].cells[i]);
  }
}

static const char *find_likely_balance(const struct AsOpenTable *table) {
  for (size_t i = 0; i < table->line_count && i < AS_LOOKAHEAD_ROWS; i++) {
    AsParsedAlloy alloy;
    AsError unused;
    if (table->lines[i].kind == AS_DATA_LINE &&
        !as_parse_line_alloy(table->lines + i, &alloy, NULL, &unused) &&
        alloy.likely_balance != AS_NO_ELEMENT)
      return as_get_element_symbol(alloy.likely_balance);
  }
  return NULL;
}

static void put_layout(AsCall *call, const struct AsOpenTable *table, AsScope scope) {
  const AsLineScanner *scanner = &table->scanner;
  as_put_number(call, call->result, "first_data_row", (double)scanner->first_data_row);
  put_columns(call, scanner->first_table);
  as_put_string(call, call->result, "likely_balance", find_likely_balance(table));
  AsError problem;
  as_put_string(call, call->result, "problem",
                as_table_check(scanner->first_table, scope, &problem) ? NULL : problem.message);
  as_put_line_counts(call, call->result, scanner);
  const char **kinds = as_put_string_slots(call, call->result, "line_kinds", table->line_count);
  for (size_t i = 0; kinds && i < table->line_count; i++)
    kinds[i] = as_get_line_kind_name(table->lines[i].kind);
  as_put_title_notes(call, call->result, scanner);
}

static bool scan_open_table(struct AsOpenTable *table, AsRows rows, AsError *error) {
  table->lines = calloc(rows.count + 1, sizeof *table->lines);
  if (!table->lines) return as_fail_memory(error);
  return as_scan_rows(&table->scanner, rows, true, table->lines, &table->line_count, error);
}

bool as_run_open_table(AsCall *call) {
  as_open_table_delete(call->session->open_table);
  call->session->open_table = NULL;
  AsRows rows = as_get_rows(call, call->arena);
  const AsTableOptions options = as_get_table_options(call);
  const bool is_alloy_only = as_get_bool(call, call->request, "alloy_only", false);
  if (as_call_has_failed(call)) return false;
  const AsRearrangement rearrangement = as_find_rearrangement(rows);
  struct AsOpenTable *table = calloc(1, sizeof *table);
  if (!table) return as_fail_memory(call->error);
  if (!as_open_rearranged_rows(&table->scanner, rearrangement, &rows, &options, call->arena,
                               call->error) ||
      !scan_open_table(table, rows, call->error)) {
    as_open_table_delete(table);
    return false;
  }
  put_layout(call, table, is_alloy_only ? AS_ALLOY_SCOPE : AS_SAMPLE_SCOPE);
  if (rearrangement) {
    put_rows(call, rows);
    as_put_string(call, cJSON_GetObjectItemCaseSensitive(call->result, "notes"), NULL,
                  as_get_rearrangement_note(rearrangement));
  }
  for (size_t i = 0; i < table->line_count; i++) table->lines[i].row = (AsRow){0};
  call->session->open_table = table;
  return true;
}

bool as_run_table_separator(AsCall *call) {
  const char separator[] = {as_detect_separator(call->input, call->input_size), '\0'};
  as_put_string(call, call->result, "separator", separator);
  return true;
}

bool as_run_split_table(AsCall *call) {
  const size_t max_rows = as_get_count(call, call->request, "max_rows", 0, INT32_MAX, INT32_MAX);
  const size_t mark_size = as_measure_byte_order_mark(call->input, call->input_size),
               size = call->input_size - mark_size;
  const char separator[] = {as_detect_separator(call->input, call->input_size), '\0'};
  if (as_call_has_failed(call)) return false;
  char *packed = malloc(as_get_packed_capacity(size)); /* only the part that is used is touched */
  AsSplitter splitter = {.separator = *separator};
  AsSplitResult split;
  const bool is_split = packed ? as_split_rows(&splitter, call->input + mark_size, size, true,
                                               max_rows, packed, &split, call->error)
                               : as_fail_memory(call->error);
  as_put_string(call, call->result, "separator", separator);
  if (is_split) as_put_bytes(call, call->result, "packed_rows", packed, split.output_size);
  free(packed);
  return is_split;
}

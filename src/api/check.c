/* The operations `check` and `check_rows`. */
#include "api/design.h"
#include "api/rows.h"
#include "base/ascii.h"
#include "service/heat_check.h"
#include "table/delimited.h"
#include "table/rearrange.h"
#include "table/wrapped.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CERTIFICATE_BYTES = 4 << 20, MAX_HEAT_COUNT = 20000 };

static bool get_check_options(AsCall *call, AsPredictor *predictor, AsCheckOptions *out) {
  *out = (AsCheckOptions){as_get_string(call, call->request, "grade", NULL),
                          as_get_number_in_range(call, call->request, "min_pren", 0, 100, NAN),
                          as_get_number_in_range(call, call->request, "min_cpt_c", -50, 150, NAN),
                          predictor};
  const AsGrade *grades[AS_MAX_LABEL_GRADES];
  if (out->grade && !as_find_label_grades(out->grade, strlen(out->grade), grades)) {
    const char *members = as_find_grade_group(out->grade, strlen(out->grade));
    return as_call_set_input_error(call, "grade", "grade is \"%.60s\"; expected %s%s", out->grade,
                                   members ? "one member of that family: " : "a built-in grade",
                                   members ? members : "");
  }
  return !as_call_has_failed(call) &&
         (isnan(out->min_cpt_c) || as_get_output_predictor(call, AS_OUTPUT_CPT_G48, predictor));
}

/* The cell of the first unread column whose header starts with one of `words`, or a blank. */
static AsCell find_unread_cell(const AsLine *line, const char *const *words) {
  for (size_t i = 0; i < line->table->column_count; i++) {
    const AsColumn *column = line->table->columns + i;
    if (column->role != AS_ROLE_NONE || column->is_overridden) continue;
    for (const char *const *word = words; *word; word++)
      if (as_equals_ignore_case(column->header, strlen(*word), *word))
        return as_get_cell(line->row, (ptrdiff_t)i);
  }
  return (AsCell){"", 0};
}

/* Mass fractions are converted to wt%. Amounts that may be either are an error. */
static bool resolve_fractions(const AsLine *line, AsAnalysis *analysis, AsError *error) {
  AsParsedAlloy alloy;
  if (!as_parse_line_alloy(line, &alloy, NULL, error)) return false;
  const double scale =
      alloy.notes >> AS_NOTE_FRACTIONS & 1 && alloy.basis == AS_BY_WEIGHT ? 100 : 1;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++) {
    analysis->measured[element].lower *= scale;
    analysis->measured[element].upper *= scale;
  }
  return true;
}

/* The table reader takes one column as the alloy. The label or the analysis may be in another. */
static bool check_line(const AsLine *line, const AsCheckOptions *options, AsHeatCheck *out,
                       AsError *error) {
  static const char *const LABEL_HEADERS[] = {"grade", "spec", "quality", "label", "order", NULL};
  static const char *const ANALYSIS_HEADERS[] = {"composition", "analysis", "chemi", NULL};
  const AsTable *table = line->table;
  AsAnalysis analysis;
  AsCell label = as_get_line_grade_label(line);
  if (!as_parse_line_analysis(line, &analysis, error) ||
      (table->element_count && table->may_hold_fractions &&
       !resolve_fractions(line, &analysis, error)))
    return false;
  if (!table->element_count) {
    AsCell cell = find_unread_cell(line, ANALYSIS_HEADERS);
    if (!cell.length) cell = as_get_cell(line->row, table->column_by_role[AS_ROLE_ALLOY]);
    size_t caption_length;
    if (!as_parse_analysis_text(cell.text, cell.length, &analysis, &caption_length, error))
      return false;
    if (caption_length || label.text == cell.text) label = (AsCell){cell.text, caption_length};
  }
  if (!label.length) label = find_unread_cell(line, LABEL_HEADERS);
  return as_check_heat(&analysis, label.text, label.length, options, out, error);
}

/* One heat's cells. The strings are in the call's arena. */
typedef struct {
  const char *name, *error;
  size_t index;
  AsSpecStatus status;
  const char *violations, *missing, *specification, *matching_grades;
  double margin, pren, cpt_g48_c;
} HeatRow;

static const char *copy_text(AsCall *call, const char *text) {
  return *text ? as_arena_copy_string(call->arena, text, strlen(text)) : "";
}

static HeatRow make_heat_row(AsCall *call, const AsHeatCheck *check) {
  return (HeatRow){.status = check->result.status,
                   .violations = copy_text(call, check->result.violations),
                   .missing = copy_text(call, check->result.missing),
                   .specification = copy_text(call, check->specification),
                   .matching_grades = copy_text(call, check->matching_grades),
                   .margin = check->result.margin,
                   .pren = check->pren,
                   .cpt_g48_c = check->cpt_g48_c};
}

typedef struct {
  const char **status, **violations, **matching_grades, **missing, **specification;
  double *margin, *pren, *cpt_g48_c;
} CheckColumns;

static CheckColumns put_check_columns(AsCall *call, cJSON *columns, const AsCheckOptions *options,
                                      size_t row_count) {
  CheckColumns out = {0};
  out.status = as_put_string_slots(call, columns, "spec_status", row_count);
  out.violations = as_put_string_slots(call, columns, "spec_violations", row_count);
  out.matching_grades = as_put_string_slots(call, columns, "matching_grades", row_count);
  out.missing = as_put_string_slots(call, columns, "spec_missing", row_count);
  out.specification = as_put_string_slots(call, columns, "spec_applied", row_count);
  out.margin = as_put_numbers(call, columns, "spec_margin", row_count);
  out.pren = as_put_numbers(call, columns, "pren", row_count);
  if (!isnan(options->min_cpt_c))
    out.cpt_g48_c = as_put_numbers(call, columns, "cpt_g48_pred_c", row_count);
  return out;
}

static void set_check_columns(const CheckColumns *columns, size_t row, const HeatRow *heat) {
  columns->status[row] = as_get_spec_status_name(heat->status);
  columns->violations[row] = heat->violations;
  columns->matching_grades[row] = heat->matching_grades;
  columns->missing[row] = heat->missing;
  columns->specification[row] = heat->specification;
  columns->margin[row] = heat->margin;
  columns->pren[row] = heat->pren;
  if (columns->cpt_g48_c) columns->cpt_g48_c[row] = heat->cpt_g48_c;
}

typedef struct {
  AsCheckOptions options;
  CheckColumns columns;
} CheckJob;

static bool check_row(AsRowRun *run, size_t row, void *context, AsError *error) {
  const CheckJob *job = context;
  AsHeatCheck check;
  if (!check_line(run->lines + row, &job->options, &check, error)) return false;
  const HeatRow heat = make_heat_row(run->call, &check);
  set_check_columns(&job->columns, row, &heat);
  return true;
}

bool as_run_check_rows(AsCall *call) {
  AsRowRun run;
  AsPredictor predictor;
  CheckJob job;
  if (!as_start_row_run(call, AS_ALLOY_SCOPE, &run) ||
      !get_check_options(call, &predictor, &job.options))
    return false;
  job.columns = put_check_columns(call, run.columns, &job.options, run.row_count);
  return as_process_rows(&run, check_row, &job) && as_finish_row_run(&run);
}

typedef struct {
  HeatRow *rows;
  size_t count;
} HeatRows;

static bool split_text(AsCall *call, const char *text, size_t size, AsRows *out, AsError *error) {
  AsSplitter splitter = {.separator = as_detect_separator(text, size)};
  AsSplitResult split;
  char *packed = AS_NEW(call->arena, char, as_get_packed_capacity(size));
  if (!packed) return as_fail_memory(error);
  if (!as_split_rows(&splitter, text, size, true, MAX_HEAT_COUNT, packed, &split, error))
    return false;
  if (split.input_size < size)
    return as_fail(error, AS_ERROR_LIMIT, "certificate has more than %d lines, which is the limit",
                   MAX_HEAT_COUNT);
  return as_unpack_rows(packed, split.output_size, call->arena, out, error);
}

static HeatRow check_named_line(AsCall *call, const AsLine *line, const AsCheckOptions *options) {
  AsHeatCheck check;
  AsError error;
  HeatRow heat = check_line(line, options, &check, &error)
                     ? make_heat_row(call, &check)
                     : (HeatRow){.error = copy_text(call, error.message)};
  const int name_column = line->table->column_by_role[AS_ROLE_ID];
  const AsCell name = as_get_cell(line->row, name_column == AS_NO_COLUMN
                                                 ? line->table->column_by_role[AS_ROLE_ALLOY]
                                                 : name_column);
  heat.name = as_arena_copy_string(call->arena, name.text, name.length);
  return heat;
}

static bool check_table_text(AsCall *call, const char *text, size_t size,
                             const AsCheckOptions *options, HeatRows *out, AsError *error) {
  AsRows rows;
  if (!split_text(call, text, size, &rows, error)) return false;
  AsLine *lines = AS_NEW(call->arena, AsLine, rows.count);
  out->rows = AS_NEW(call->arena, HeatRow, rows.count);
  if (!lines || !out->rows) return as_fail_memory(error);
  const AsTableOptions table_options = as_make_default_table_options();
  /* A row per element is left to the list parser. Unwrapping keeps the row count. */
  const AsRearrangement rearrangement = as_has_wrapped_analyses(rows) ? AS_UNWRAPPED : AS_UNCHANGED;
  AsLineScanner scanner;
  size_t line_count = 0;
  const bool is_valid =
      as_open_rearranged_rows(&scanner, rearrangement, &rows, &table_options, call->arena, error) &&
      as_table_check(scanner.first_table, AS_ALLOY_SCOPE, error) &&
      as_scan_rows(&scanner, rows, true, lines, &line_count, error);
  for (size_t i = 0; is_valid && i < line_count; i++) {
    if (lines[i].kind != AS_DATA_LINE) continue;
    out->rows[out->count] = check_named_line(call, lines + i, options);
    out->rows[out->count].index = out->count;
    out->count++;
  }
  as_line_scanner_close(&scanner);
  return is_valid && (out->count > 0 ||
                      as_fail(error, AS_ERROR_INPUT, "certificate has no row of measured values"));
}

static bool check_list_text(AsCall *call, const char *text, size_t size,
                            const AsCheckOptions *options, HeatRows *out, AsError *error) {
  AsAnalysis analysis;
  AsHeatCheck check;
  size_t caption_length;
  if (!as_parse_analysis_text(text, size, &analysis, &caption_length, error) ||
      !as_check_heat(&analysis, text, caption_length, options, &check, error))
    return false;
  *out = (HeatRows){AS_NEW(call->arena, HeatRow, 1), 1};
  if (!out->rows) return as_fail_memory(error);
  out->rows[0] = make_heat_row(call, &check);
  return true;
}

static bool has_valid_row(const HeatRows *heats) {
  for (size_t i = 0; i < heats->count; i++)
    if (!heats->rows[i].error && !isnan(heats->rows[i].margin)) return true;
  return false;
}

/* Rows with errors, then by descending severity, ascending PREN and ascending margin. */
static int compare_heats(const void *left, const void *right) {
  const HeatRow *a = left, *b = right;
  if (!a->error != !b->error) return a->error ? -1 : 1;
  if (a->status != b->status) return a->status > b->status ? -1 : 1;
  const double keys[][2] = {{a->pren, b->pren}, {a->margin, b->margin}};
  for (size_t i = 0; i < AS_COUNT(keys); i++) {
    const double key_a = fmax(keys[i][0], -INFINITY), key_b = fmax(keys[i][1], -INFINITY);
    if (key_a != key_b) return key_a < key_b ? -1 : 1;
  }
  return (a->index > b->index) - (a->index < b->index);
}

bool as_run_check(AsCall *call) {
  AsPredictor predictor;
  AsCheckOptions options;
  as_require_key(call, call->request, "certificate");
  const char *text = as_get_string(call, call->request, "certificate", "");
  if (!get_check_options(call, &predictor, &options)) return false;
  text += as_measure_byte_order_mark(text, strlen(text));
  const size_t size = strlen(text);
  call->field = "certificate";
  if (size > MAX_CERTIFICATE_BYTES)
    return as_fail(call->error, AS_ERROR_LIMIT, "certificate has %zu bytes; the limit is %d", size,
                   MAX_CERTIFICATE_BYTES);

  /* The table reader comes first, as only it reads limit rows and several heats. */
  HeatRows heats = {0}, list = {0};
  AsError table_error = {0}, list_error;
  const bool is_table =
      strchr(text, '\n') && check_table_text(call, text, size, &options, &heats, &table_error);
  if (!(is_table && has_valid_row(&heats)) &&
      check_list_text(call, text, size, &options, &list, &list_error)) {
    heats = list;
  } else if (!is_table) {
    *call->error = table_error.code && strpbrk(text, "\t;|") ? table_error : list_error;
    call->text = text;
    return false;
  }
  qsort(heats.rows, heats.count, sizeof *heats.rows, compare_heats);
  cJSON *out = as_put_object(call, call->result, "columns");
  double *numbers = as_put_numbers(call, out, "row", heats.count);
  const char **names = as_put_string_slots(call, out, "name", heats.count);
  const CheckColumns columns = put_check_columns(call, out, &options, heats.count);
  const char **errors = as_put_string_slots(call, out, "error", heats.count);
  if (as_call_has_failed(call)) return false;
  for (size_t row = 0; row < heats.count; row++) {
    numbers[row] = (double)heats.rows[row].index + 1;
    names[row] = heats.rows[row].name;
    errors[row] = heats.rows[row].error;
    if (!errors[row]) set_check_columns(&columns, row, heats.rows + row);
  }
  return true;
}

#include "api/rows.h"

#include "api/samples.h"
#include "api/session.h"
#include "api/tables.h"
#include "table/join.h"

#include <stdio.h>
#include <string.h>

/* With `first_row`, uses the classification that `open_table` stored. Otherwise the rows are taken
 * to follow the first header. */
static const AsLine *classify_rows(AsCall *call, const struct AsOpenTable *table, AsRows rows) {
  AsLine *lines = AS_NEW(call->arena, AsLine, rows.count);
  if (as_call_has_failed(call)) return NULL;
  if (as_has_key(call->request, "first_row")) {
    const size_t first_row =
        as_get_count(call, call->request, "first_row", 0, table->line_count, 0);
    if (rows.count > table->line_count - first_row)
      as_call_set_input_error(call, "first_row",
                              "first_row is %zu and there are %zu rows, but open_table was given "
                              "only %zu",
                              first_row, rows.count, table->line_count);
    for (size_t i = 0; i < rows.count && !as_call_has_failed(call); i++) {
      lines[i] = table->lines[first_row + i];
      lines[i].row = rows.rows[i];
    }
    return lines;
  }
  AsLineScanner scanner;
  size_t line_count;
  as_line_scanner_fork(&scanner, &table->scanner, call->arena);
  (void)as_scan_rows(&scanner, rows, true, lines, &line_count, call->error);
  as_line_scanner_close(&scanner);
  return lines;
}

static bool needs_alignment(const AsLine *line) {
  return line->kind == AS_DATA_LINE && line->table->aligned_columns;
}

static void put_aligned_cells(const AsRowRun *run) {
  size_t count = 0;
  for (size_t row = 0; row < run->row_count; row++) count += needs_alignment(run->lines + row);
  if (count == 0) return;
  const size_t column_count = run->table->column_count;
  double *indices = as_put_numbers(run->call, run->call->result, "aligned_rows", count);
  const char **cells =
      as_put_string_slots(run->call, run->call->result, "aligned_cells", count * column_count);
  for (size_t row = 0; indices && cells && row < run->row_count; row++) {
    if (!needs_alignment(run->lines + row)) continue;
    *indices++ = (double)row;
    as_align_cells(run->lines + row, column_count, cells);
    cells += column_count;
  }
}

AsLines as_get_input_lines(AsCall *call, AsScope scope) {
  const struct AsOpenTable *table = call->session->open_table;
  if (!table) as_call_set_input_error(call, NULL, "no table is open; call open_table first");
  if (!table || as_call_has_failed(call)) return (AsLines){0};
  if (!as_table_check(table->scanner.first_table, scope, call->error)) {
    call->field = "overrides";
    return (AsLines){0};
  }
  if (call->lines) return (AsLines){call->lines, call->line_count};
  const AsRows rows = as_get_rows(call, call->arena);
  const AsLine *lines = classify_rows(call, table, rows);
  return (AsLines){lines, as_call_has_failed(call) ? 0 : rows.count};
}

bool as_start_row_run(AsCall *call, AsScope scope, AsRowRun *run) {
  const AsLines input = as_get_input_lines(call, scope);
  if (as_call_has_failed(call)) return false;
  const AsLineScanner *scanner = &call->session->open_table->scanner;
  *run = (AsRowRun){call, scanner->first_table, scanner->first_context, .lines = input.lines,
                    .row_count = input.count};
  as_put_number(call, call->result, "count", (double)run->row_count);
  cJSON *empty_rows = as_put_array(call, call->result, "empty_rows");
  for (size_t row = 0; row < run->row_count; row++)
    if (run->lines[row].kind != AS_DATA_LINE) as_put_number(call, empty_rows, NULL, (double)row);
  if (!call->lines) put_aligned_cells(run);
  run->columns = as_put_object(call, call->result, "columns");
  return !as_call_has_failed(call);
}

void as_put_joined_columns(AsCall *call, const cJSON *columns) {
  const AsTable *table = call->session->open_table->scanner.first_table;
  const size_t result_count = (size_t)cJSON_GetArraySize(columns);
  const char **names = AS_NEW(call->arena, const char *, result_count);
  AsJoinedColumn *joined = AS_NEW(call->arena, AsJoinedColumn, table->column_count + result_count);
  if (as_call_has_failed(call)) return;
  size_t count = 0;
  for (const cJSON *item = columns->child; item; item = item->next) names[count++] = item->string;
  count = as_table_join(table, names, count, call->arena, joined);
  cJSON *list = as_put_array(call, call->result, "joined");
  for (size_t i = 0; i < count; i++) {
    cJSON *column = as_put_object(call, list, NULL);
    as_put_string(call, column, "name", joined[i].name);
    as_put_number(call, column, "input", joined[i].input);
    as_put_number(call, column, "result", joined[i].result);
  }
}

static bool put_reading_columns(AsRowRun *run) {
  AsCall *call = run->call;
  const char **extra_cells = as_put_string_slots(call, run->columns, "extra_cells", run->row_count);
  for (size_t row = 0; extra_cells && row < run->row_count; row++)
    if (run->lines[row].kind == AS_DATA_LINE)
      extra_cells[row] = as_format_extra_cells(run->lines + row, call->arena);
  run->notes = as_put_string_slots(call, run->columns, "reading_note", run->row_count);
  run->by_weight = as_put_string_slots(call, run->columns, "reading_wt", run->row_count);
  run->by_atoms = as_put_string_slots(call, run->columns, "reading_at", run->row_count);
  run->errors = as_put_string_slots(call, run->columns, "error", run->row_count);
  if (run->row_count == 0) as_put_joined_columns(call, run->columns);
  return !as_call_has_failed(call);
}

bool as_process_rows(AsRowRun *run, AsRowFunction *process_row, void *context) {
  if (!put_reading_columns(run)) return false;
  for (size_t row = 0; row < run->row_count; row++) {
    AsError error;
    if (run->lines[row].kind != AS_DATA_LINE || process_row(run, row, context, &error)) continue;
    if (as_call_has_failed(run->call)) return false;
    run->errors[row] = as_arena_copy_string(run->call->arena, error.message, strlen(error.message));
    run->failed_count++;
  }
  return true;
}

void as_add_run_note(AsRowRun *run, size_t row, const char *note) {
  const char *previous = run->notes[row] ? run->notes[row] : "";
  const size_t size = strlen(previous) + strlen(note) + sizeof "; ";
  char *text = AS_NEW(run->call->arena, char, size);
  if (text) snprintf(text, size, "%s%s%s", previous, *previous ? "; " : "", note);
  run->noted_count += !*previous;
  run->notes[row] = text;
}

void as_set_run_reading(AsRowRun *run, size_t row, const AsComposition *composition) {
  run->by_weight[row] = as_format_alloy(run->call, composition, AS_BY_WEIGHT);
  run->by_atoms[row] = as_format_alloy(run->call, composition, AS_BY_ATOMS);
}

bool as_parse_run_alloy(AsRowRun *run, size_t row, AsParsedAlloy *out, AsError *error) {
  AsError note;
  if (!as_parse_line_alloy(run->lines + row, out, &note, error)) return false;
  if (*note.message) as_add_run_note(run, row, note.message);
  as_set_run_reading(run, row, &out->composition);
  return true;
}

bool as_parse_run_sample(AsRowRun *run, size_t row, const AsSampleDefaults *defaults, AsSample *out,
                         AsError *error) {
  AsError note;
  if (!as_parse_line_sample(run->lines + row, defaults, out, &note, error)) return false;
  if (*note.message) as_add_run_note(run, row, note.message);
  as_set_run_reading(run, row, &out->composition);
  return true;
}

bool as_finish_row_run(AsRowRun *run) {
  as_put_number(run->call, run->call->result, "failed", (double)run->failed_count);
  as_put_number(run->call, run->call->result, "noted", (double)run->noted_count);
  return !as_call_has_failed(run->call);
}

AsSampleDefaults as_get_sample_defaults(AsRowRun *run, size_t condition_count) {
  AsCall *call = run->call;
  AsSampleDefaults defaults = as_make_sample_defaults();
  defaults.condition_count = condition_count;
  AsError note;
  as_get_conditions_with_note(call, call->request, &defaults.sample, &note);
  cJSON *notes = as_put_array(call, call->result, "notes");
  if (*note.message) as_put_string(call, notes, NULL, note.message);
  for (AsCondition condition = condition_count; condition < AS_INPUT_CONDITION_COUNT; condition++) {
    const AsColumn *column = as_table_get_column(run->table, AS_ROLE_CONDITION + condition);
    if (!column) continue;
    snprintf(note.message, sizeof note.message,
             "column \"%.80s\" does not affect a prediction; `assess` takes it into account",
             column->header);
    as_put_string(call, notes, NULL, note.message);
  }
  return defaults;
}

AsStatedColumns as_put_stated_columns(AsRowRun *run, const AsSampleDefaults *defaults) {
  AsStatedColumns columns = {0};
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    if (*defaults->sample.text[field] ||
        (field == AS_TEXT_SOLUTION && run->first_context->solution))
      columns.texts[field] = as_put_string_slots(run->call, run->columns,
                                                 as_get_text_field_name(field), run->row_count);
  if (defaults->sample.alloy_class < AS_CLASS_COUNT)
    columns.classes =
        as_put_string_slots(run->call, run->columns, "material_class", run->row_count);
  return columns;
}

void as_set_stated_columns(const AsStatedColumns *columns, size_t row, const AsSample *sample) {
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++)
    if (columns->texts[field]) columns->texts[field][row] = sample->text[field];
  if (columns->classes) columns->classes[row] = as_get_alloy_class_name(sample->alloy_class);
}

/* The first byte chooses the options, and the rest is delimited text. */
#include "targets.h"

#include "../c/text_rows.h"
#include "table/join.h"
#include "table/rearrange.h"

#include <math.h>
#include <string.h>

static void check_columns(const AsTable *table) {
  for (size_t i = 0; i < table->column_count && i < 64; i++) {
    const AsColumn *column = table->columns + i;
    const AsColumnLabel label = as_make_column_label(column);
    const AsColumn reparsed = as_parse_column_header((AsCell){label.key, strlen(label.key)});
    check_invariant(reparsed.role == column->role);
    check_invariant(column->role != AS_ROLE_ELEMENT || (reparsed.element == column->element &&
                                                        reparsed.unit.bound == column->unit.bound));
    check_invariant(!column->role || (reparsed.unit.unit == column->unit.unit &&
                                      reparsed.unit.scale == column->unit.scale));
    (void)as_cell_needs_apostrophe(column->header);
  }
}

static void check_record(const AsRecord *record) {
  const AsSample *sample = &record->sample;
  check_composition(&sample->composition);
  check_invariant(isfinite(sample->temperature_c + sample->ph) && sample->chloride_m >= 0);
  check_invariant(!isinf(as_get_record_value(record, AS_OUTPUT_EPIT)) &&
                  sample->alloy_class < AS_CLASS_COUNT);
  for (AsTextField field = 0; field < AS_TEXT_COUNT; field++) check_invariant(sample->text[field]);
}

/* Every line gets one kind, and every data line a record or a message. */
static void check_lines(AsLineScanner *scanner, AsRows rows, AsArena *arena) {
  AsLine *lines = AS_NEW(arena, AsLine, rows.count);
  const char **cells = AS_NEW(arena, const char *, scanner->first_table->column_count);
  size_t line_count, total = 0;
  AsError error = {0};
  check_invariant(lines && cells);
  if (!as_scan_rows(scanner, rows, true, lines, &line_count, &error)) return;
  for (AsLineKind kind = 0; kind < AS_LINE_KIND_COUNT; kind++) total += scanner->line_counts[kind];
  check_invariant(line_count == rows.count && total == rows.count);
  for (const AsLine *line = lines; line < lines + line_count; line++) {
    if (line->kind != AS_DATA_LINE) continue;
    AsRecord record;
    AsAnalysis analysis;
    error.message[0] = '\0';
    if (as_parse_line_record(line, &record, &error))
      check_record(&record);
    else
      check_invariant(error.message[0]);
    (void)as_parse_line_analysis(line, &analysis, &error);
    as_align_cells(line, scanner->first_table->column_count, cells);
    (void)as_format_extra_cells(line, arena);
  }
}

void fuzz_table(const uint8_t *bytes, size_t size) {
  if (size == 0) return;
  AsArena arena = {0};
  AsRows rows = split_text(&arena, (const char *)bytes + 1, size - 1);
  AsTableOptions options = as_make_default_table_options();
  options.basis = (bytes[0] & 3) % 3;
  if (bytes[0] & 4) options.balance = AS_FE;
  if (bytes[0] & 8) options.decimal_mark = ',';
  if (bytes[0] & 64 && rows.count > 0) { /* the last row gives the overrides */
    options.overrides = rows.rows[rows.count - 1].cells;
    options.override_count = rows.rows[rows.count - 1].count;
  }
  AsLineScanner scanner = {0};
  AsError error;
  if (as_open_rearranged_rows(&scanner, as_find_rearrangement(rows), &rows, &options, &arena,
                              &error)) {
    check_columns(scanner.first_table);
    check_lines(&scanner, rows, &arena);
  }
  as_line_scanner_close(&scanner);
  as_arena_free(&arena);
}

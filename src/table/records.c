#include "table/records.h"

#include "table/join.h"
#include "table/rearrange.h"

#include <string.h>

typedef struct {
  AsRecord record; /* the first member, so that a record's address is its StoredRecord's */
  AsRow row;       /* aligned with the first table */
  size_t row_number;
} StoredRecord;

/* The pointers and the texts share one allocation: padding each short cell would double its size.
 */
static AsRow copy_trimmed_row(AsRow row, AsArena *arena) {
  size_t size = row.count * sizeof *row.cells;
  for (size_t i = 0; i < row.count; i++) size += strlen(row.cells[i]) + 1;
  const char **cells = as_arena_alloc(arena, size, 1);
  if (!cells) return (AsRow){0};
  char *text = (char *)(cells + row.count);
  for (size_t i = 0; i < row.count; i++) {
    const AsCell cell = as_get_cell(row, (ptrdiff_t)i);
    cells[i] = memcpy(text, cell.text, cell.length);
    text += cell.length + 1;
  }
  return (AsRow){cells, row.count};
}

static bool add_record(AsRecords *records, AsLine line, size_t row_number, AsError *error) {
  AsArena *arena = &records->arena;
  line.row = copy_trimmed_row(line.row, arena); /* the record's texts point into the copy */
  StoredRecord stored = {.row = line.row, .row_number = row_number};
  if (arena->failed) return as_fail_memory(error);
  if (!as_parse_line_record(&line, &stored.record, error)) return false;
  if (line.table->aligned_columns) {
    const char **cells = AS_NEW(arena, const char *, records->table.column_count);
    if (cells) as_align_cells(&line, records->table.column_count, cells);
    stored.row = (AsRow){cells, records->table.column_count};
  }
  StoredRecord *copy = AS_NEW(arena, StoredRecord, 1);
  if (arena->failed) return as_fail_memory(error);
  *copy = stored;
  records->records[records->count++] = &copy->record;
  return true;
}

static bool add_lines(AsRecords *records, const AsLine *lines, size_t line_count,
                      AsRowProblems *skipped, AsError *error) {
  AsArena *arena = &records->arena;
  const size_t data_count = records->scanner.line_counts[AS_DATA_LINE];
  records->records = AS_NEW(arena, const AsRecord *, data_count);
  if (skipped) *skipped = (AsRowProblems){AS_NEW(arena, AsRowProblem, data_count), 0};
  AsRowProblems *non_data = &records->non_data_rows;
  non_data->items = AS_NEW(arena, AsRowProblem, line_count - data_count);
  for (size_t i = 0; i < line_count && !arena->failed; i++) {
    if (lines[i].kind >= AS_LIMITS_LINE)
      non_data->items[non_data->count++] =
          (AsRowProblem){i + 1, as_get_line_kind_name(lines[i].kind)};
    AsError cause;
    if (lines[i].kind != AS_DATA_LINE || add_record(records, lines[i], i + 1, &cause)) continue;
    if (!skipped || cause.code == AS_ERROR_MEMORY)
      return as_fail(error, cause.code, "row %zu%s: %s", i + 1,
                     records->is_transposed ? " after transposing" : "", cause.message);
    skipped->items[skipped->count++] =
        (AsRowProblem){i + 1, as_arena_copy_string(arena, cause.message, strlen(cause.message))};
  }
  return !arena->failed || as_fail_memory(error);
}

static bool read_rows(AsRecords *records, AsRows rows, const AsTableOptions *options,
                      AsRowProblems *skipped, AsArena *scratch, AsError *error) {
  const AsRearrangement rearrangement = as_find_rearrangement(rows);
  records->is_transposed = rearrangement == AS_TRANSPOSED;
  if (!as_open_rearranged_rows(&records->scanner, rearrangement, &rows, options, scratch, error))
    return false;
  records->table = *records->scanner.first_table;
  AsLine *lines = AS_NEW(scratch, AsLine, rows.count);
  if (!lines) return as_fail_memory(error);
  size_t line_count;
  return as_table_check(&records->table, AS_RECORD_SCOPE, error) &&
         as_scan_rows(&records->scanner, rows, true, lines, &line_count, error) &&
         add_lines(records, lines, line_count, skipped, error);
}

bool as_records_read(AsRecords *records, AsRows rows, const AsTableOptions *options,
                     AsRowProblems *skipped, AsError *error) {
  *records = (AsRecords){0};
  AsArena scratch = {0};
  const bool is_read = read_rows(records, rows, options, skipped, &scratch, error);
  as_arena_free(&scratch);
  return is_read;
}

void as_records_free(AsRecords *records) {
  as_line_scanner_close(&records->scanner);
  as_arena_free(&records->arena);
  *records = (AsRecords){0};
}

AsDataset as_records_get_dataset(const AsRecords *records) {
  return (AsDataset){records->records, records->count};
}

const char *as_get_record_cell(const AsRecord *record, int column) {
  const AsRow row = ((const StoredRecord *)record)->row;
  return (size_t)column < row.count ? row.cells[column] : "";
}

size_t as_get_record_row_number(const AsRecord *record) {
  return ((const StoredRecord *)record)->row_number;
}

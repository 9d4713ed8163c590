#include "table/scanner.h"

#include "table/inference.h"
#include "table/line_kind.h"
#include "table/section.h"

#include <math.h>
#include <stdlib.h>

/* Holds the tables and contexts that one call of as_scan_rows creates. */
struct AsScannerBlock {
  AsScannerBlock *next;
  size_t end_line; /* no line from this index on refers to the block, unless it is current */
  AsArena arena;
};

typedef struct {
  AsLineScanner *scanner;
  AsRows window;          /* the current row and its lookahead */
  bool is_window_partial; /* more rows of the lookahead are still to come */
  bool needs_lookahead;   /* set instead of classifying, if the window is partial */
  AsScannerBlock *block;
  AsError *error;
  bool has_failed;
} Scan;

static AsArena *get_arena(Scan *scan) {
  if (scan->scanner->external_arena) return scan->scanner->external_arena;
  if (!scan->block && (scan->block = calloc(1, sizeof *scan->block))) {
    scan->block->next = scan->scanner->blocks;
    scan->scanner->blocks = scan->block;
  }
  if (scan->block) return &scan->block->arena;
  scan->has_failed = !as_fail_memory(scan->error);
  return NULL;
}

/* Replaces the scanner's context with a copy, and returns it; NULL if allocation fails. */
static AsLineContext *replace_context(Scan *scan, const AsLineContext *source) {
  AsArena *arena = get_arena(scan);
  AsLineContext *context = arena ? as_copy_context(source, arena) : NULL;
  if (!context) {
    scan->has_failed = !as_fail_memory(scan->error);
    return NULL;
  }
  scan->scanner->context_block = scan->block;
  scan->scanner->context = context;
  return context;
}

static bool has_lookahead(Scan *scan) {
  scan->needs_lookahead = scan->is_window_partial;
  return !scan->needs_lookahead;
}

/* The index in the window of the next row with alloy data, or its size. The search resumes where
 * the last one ended, so that each row is examined once. */
static size_t find_next_data_row(const Scan *scan) {
  AsLineScanner *scanner = scan->scanner;
  size_t index = 1;
  if (scanner->next_data_line > scanner->line_count)
    index = scanner->next_data_line - scanner->line_count;
  while (index < scan->window.count &&
         !as_row_has_alloy_data(scanner->table, scan->window.rows[index], AS_BLANK_LINE))
    index++;
  scanner->next_data_line = scanner->line_count + index;
  return index;
}

/* "Min" and "Max" are limits above the data, or between heats; otherwise they are statistics. */
static bool is_limit_position(const Scan *scan) {
  const AsLineScanner *scanner = scan->scanner;
  const AsLineKind previous = scanner->previous_filled;
  if (previous == AS_SUMMARY_LINE) return false;
  if (previous != AS_DATA_LINE && previous != AS_CONTINUATION_LINE) return true;
  bool has_limits = false;
  for (int element = 0; element < AS_ELEMENT_COUNT; element++)
    has_limits |=
        !isnan(scanner->context->min_pct[element]) || !isnan(scanner->context->max_pct[element]);
  for (size_t i = 1; has_limits && i < scan->window.count; i++) {
    const AsRow row = scan->window.rows[i];
    if (as_row_is_blank(row)) continue;
    if (!as_row_has_alloy_data(scanner->table, row, AS_DATA_LINE)) return false;
    const AsLabelKind kind = as_classify_row_label(scanner->table, row, AS_DATA_LINE).kind;
    if (kind != AS_EXTREMUM_LABEL) return kind != AS_STATISTIC_LABEL;
  }
  return false;
}

static AsLineKind classify_labelled_row(Scan *scan, AsRowLabel label) {
  AsLineScanner *scanner = scan->scanner;
  if (label.kind == AS_STATISTIC_LABEL) return AS_SUMMARY_LINE;
  if (label.kind == AS_EXTREMUM_LABEL && (!has_lookahead(scan) || !is_limit_position(scan)))
    return AS_SUMMARY_LINE;
  AsLineContext *context = replace_context(scan, scanner->context);
  if (!context) return AS_LIMITS_LINE;
  if (scanner->previous_filled != AS_LIMITS_LINE) as_clear_limits(context);
  as_parse_limits_row(scanner->table, scan->window.rows[0], label.bound, context);
  return AS_LIMITS_LINE;
}

static bool open_section(Scan *scan, AsHeaderMatch match) {
  AsLineScanner *scanner = scan->scanner;
  AsArena *arena = get_arena(scan);
  const AsTable *previous = scanner->table;
  scan->has_failed = !arena || !as_open_section(scanner, scan->window, match, arena, scan->error);
  scanner->context_block = scan->block;
  if (scanner->table == previous) return true;
  scanner->table_block = scan->block;
  scanner->next_data_line = 0;
  return true;
}

/* The rows below a header without alloys must not be read by the columns of the table above. */
static bool try_open_other_section(Scan *scan) {
  if (!as_row_is_other_header(scan->window.rows[0]) || as_is_header_candidate(scan->window.rows[0]))
    return false;
  return open_section(scan, (AsHeaderMatch){.is_found = true});
}

/* Opens a new table if the window starts with its titles or its header. */
static bool try_open_section(Scan *scan) {
  AsLineScanner *scanner = scan->scanner;
  if (scanner->line_count < scanner->next_search_line) return false;
  const size_t data_index = find_next_data_row(scan);
  const AsRows rows = as_slice_rows(scan->window, 0, AS_HEAD_ROWS);
  size_t index = 0;
  for (; index < rows.count && index < data_index; index++)
    if (as_is_header_candidate(rows.rows[index]) && !as_row_is_negated(rows.rows[index])) break;
  AsHeaderMatch match = {0};
  if (index < rows.count && index < data_index) {
    match = as_find_header(as_slice_rows(scan->window, index, AS_HEAD_ROWS));
    if (!match.data_count && as_hash_names(rows.rows[index]) == scanner->names_hash)
      match = (AsHeaderMatch){.data_count = 1}; /* a page header at the end of the file */
    match.index += index;
  }
  if (!match.data_count || match.index >= rows.count || match.index > data_index) {
    scanner->next_search_line =
        scanner->line_count + (index < data_index ? index + (index < rows.count) : data_index);
    return false;
  }
  /* An invalid row that adjoins the data is not the next table's title. */
  const AsRow row = rows.rows[0];
  if (match.index > 0 && scanner->previous == AS_DATA_LINE &&
      !as_row_is_note(scanner->table, row, scanner->previous) &&
      !(match.index == 1 && as_is_units_row(rows.rows[1], row)))
    return false;
  return open_section(scan, match);
}

/* A note's conditions and grade apply to the data below it. Any other change comes too late for
 * the rows above, so the note becomes a row that fails. */
static AsLineKind apply_note(Scan *scan, const AsLineContext **line_context) {
  AsLineScanner *scanner = scan->scanner;
  const AsLineContext *current = scanner->context;
  AsLineContext stated = *current;
  AsTitleUnits units = {0};
  AsArena strings = {0};
  as_parse_title_row(scanner->table, scan->window.rows[0], &stated, &units, &strings);
  const bool is_footer = find_next_data_row(scan) == scan->window.count;
  const char *late =
      as_apply_title_units((AsTable *)scanner->table, &units, true) ? "a unit" : NULL;
  bool is_changed = !is_footer && stated.grade_label != current->grade_label;
  for (AsCondition condition = 0; condition < AS_INPUT_CONDITION_COUNT; condition++) {
    if (isnan(stated.conditions[condition]) ||
        stated.conditions[condition] == current->conditions[condition] ||
        as_table_get_column(scanner->table, AS_ROLE_CONDITION + condition))
      continue;
    is_changed = true;
    if (is_footer) late = as_get_condition_name(condition);
  }
  if (late)
    (void)as_fail(&stated.problem, AS_ERROR_INPUT,
                  "this note states %s, which was not applied to the rows above it; move it above "
                  "the header, or remove it",
                  late);
  is_changed |= stated.problem.code && !current->problem.code;
  if (is_changed || late) {
    AsScannerBlock *block = scanner->context_block;
    *line_context = replace_context(scan, &stated);
    if (late) {
      scanner->context = current;
      scanner->context_block = block;
    }
  }
  as_arena_free(&strings);
  return late ? AS_DATA_LINE : AS_NOTE_LINE;
}

/* In a table without alloys, only a later header can end the errors or the mechanical results. */
static AsLineKind classify_row_without_alloy(Scan *scan) {
  AsLineScanner *scanner = scan->scanner;
  const AsRow row = scan->window.rows[0];
  if (scanner->table == scanner->first_table) return AS_DATA_LINE;
  if (as_count_filled_cells(row) < 2 || as_is_header_candidate(row)) {
    if (!has_lookahead(scan)) return AS_DATA_LINE;
    if (try_open_section(scan)) return scanner->head_kinds[0];
  }
  if (as_row_is_note(scanner->table, row, AS_BLANK_LINE)) return AS_NOTE_LINE;
  return scanner->table->has_mechanical_results ? AS_CONTINUATION_LINE : AS_DATA_LINE;
}

static AsLineKind classify_row(Scan *scan, const AsLineContext **line_context) {
  AsLineScanner *scanner = scan->scanner;
  const AsTable *table = scanner->table;
  const AsRow row = scan->window.rows[0];
  const size_t head_index = scanner->line_count - scanner->head_start;
  if (head_index < scanner->head_count) return scanner->head_kinds[head_index];
  if (as_row_is_blank(row)) return AS_BLANK_LINE;
  if (!as_table_has_alloy(table)) return classify_row_without_alloy(scan);
  const bool follows_data =
      scanner->previous_filled == AS_DATA_LINE || scanner->previous_filled == AS_CONTINUATION_LINE;
  if (follows_data && as_row_is_continuation(table, row, scanner->labels_hash))
    return AS_CONTINUATION_LINE;
  if (!as_row_has_alloy_data(table, row, scanner->previous)) {
    if (!has_lookahead(scan)) return AS_DATA_LINE;
    if (try_open_section(scan) || (table->element_count && try_open_other_section(scan)))
      return scanner->head_kinds[0];
    if (as_row_is_note(table, row, scanner->previous) &&
        !as_classify_row_label(table, row, scanner->previous_filled).kind)
      return apply_note(scan, line_context);
  }
  const AsRowLabel label = as_classify_row_label(table, row, scanner->previous_filled);
  if (label.kind) return classify_labelled_row(scan, label);
  scanner->labels_hash = as_hash_row_labels(table, row);
  return AS_DATA_LINE;
}

bool as_scan_rows(AsLineScanner *scanner, AsRows rows, bool is_last, AsLine *lines,
                  size_t *scanned_count, AsError *error) {
  Scan scan = {scanner, .error = error};
  AsScannerBlock *const used_blocks[] = {scanner->table_block, scanner->context_block};
  size_t index = 0;
  for (; index < rows.count; index++) {
    scan.window = as_slice_rows(rows, index, AS_LOOKAHEAD_ROWS);
    scan.is_window_partial = !is_last && scan.window.count < AS_LOOKAHEAD_ROWS;
    const AsLineContext *context = NULL;
    const AsLineKind kind = classify_row(&scan, &context);
    if (scan.needs_lookahead || scan.has_failed) break;
    lines[index] =
        (AsLine){rows.rows[index], kind, scanner->table, context ? context : scanner->context};
    scanner->line_count++;
    scanner->line_counts[kind]++;
    scanner->previous = kind;
    if (kind != AS_BLANK_LINE && kind != AS_NOTE_LINE) scanner->previous_filled = kind;
  }
  if (scan.block) scan.block->end_line = scanner->line_count;
  /* NOLINTNEXTLINE(bugprone-sizeof-expression): the length of an array of pointers */
  for (size_t i = 0; i < AS_COUNT(used_blocks); i++)
    if (used_blocks[i]) used_blocks[i]->end_line = scanner->line_count;
  *scanned_count = index;
  return !scan.has_failed;
}

bool as_line_scanner_open(AsLineScanner *scanner, AsRows head, const AsTableOptions *options,
                          AsError *error) {
  *scanner = (AsLineScanner){
      .options = *options, .previous = AS_BLANK_LINE, .previous_filled = AS_HEADER_LINE};
  for (size_t row = 0; row < head.count && row < AS_HEAD_ROWS; row++)
    if (head.rows[row].count > AS_MAX_COLUMNS)
      return as_fail(error, AS_ERROR_LIMIT, "row %zu has %zu columns; the limit is %d", row + 1,
                     head.rows[row].count, AS_MAX_COLUMNS);
  const AsHeaderMatch match = as_find_header(as_slice_rows(head, 0, AS_HEAD_ROWS));
  if (!match.is_found) return as_fail(error, AS_ERROR_INPUT, "the table is empty");
  if (!as_open_section(scanner, as_slice_rows(head, 0, AS_LOOKAHEAD_ROWS), match, &scanner->arena,
                       error))
    return false;
  scanner->options.overrides = NULL;
  scanner->options.override_count = 0;
  scanner->first_table = scanner->table;
  scanner->first_context = scanner->context;
  scanner->first_names_hash = scanner->names_hash;
  scanner->first_units = scanner->units;
  scanner->first_data_row = scanner->head_count;
  for (size_t i = 0; i < scanner->head_count; i++)
    scanner->first_line_counts[scanner->head_kinds[i]]++;
  return true;
}

void as_line_scanner_fork(AsLineScanner *scanner, const AsLineScanner *source, AsArena *arena) {
  *scanner = (AsLineScanner){.first_table = source->first_table,
                             .first_context = source->first_context,
                             .line_count = source->first_data_row,
                             .table = source->first_table,
                             .context = source->first_context,
                             .options = source->options,
                             .names_hash = source->first_names_hash,
                             .previous = AS_HEADER_LINE,
                             .previous_filled = AS_HEADER_LINE};
  scanner->units = source->first_units;
  scanner->external_arena = arena;
  memcpy(scanner->line_counts, source->first_line_counts, sizeof scanner->line_counts);
}

static void free_blocks(AsLineScanner *scanner, size_t line_index, bool frees_current) {
  for (AsScannerBlock **link = &scanner->blocks, *block; (block = *link);) {
    const bool is_current = block == scanner->table_block || block == scanner->context_block;
    if (block->end_line > line_index || (is_current && !frees_current)) {
      link = &block->next;
      continue;
    }
    *link = block->next;
    as_arena_free(&block->arena);
    free(block);
  }
}

void as_line_scanner_release(AsLineScanner *scanner, size_t line_index) {
  free_blocks(scanner, line_index, false);
}

void as_line_scanner_close(AsLineScanner *scanner) {
  free_blocks(scanner, SIZE_MAX, true);
  as_arena_free(&scanner->arena);
  *scanner = (AsLineScanner){0};
}

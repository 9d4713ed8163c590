#include "table/rearrange.h"

#include "table/transpose.h"
#include "table/wrapped.h"

AsRearrangement as_find_rearrangement(AsRows rows) {
  if (as_count_transposed_elements(rows) > 0) return AS_TRANSPOSED;
  return as_has_wrapped_analyses(rows) ? AS_UNWRAPPED : AS_UNCHANGED;
}

const char *as_get_rearrangement_note(AsRearrangement rearrangement) {
  static const char *const NOTES[] = {
      [AS_TRANSPOSED] =
          "the table has a row per element, so it is transposed; row numbers refer to the result",
      [AS_UNWRAPPED] =
          "the analyses continue under a later header, so each is merged into its first row"};
  return NOTES[rearrangement];
}

bool as_open_rearranged_rows(AsLineScanner *scanner, AsRearrangement rearrangement, AsRows *rows,
                             const AsTableOptions *options, AsArena *arena, AsError *error) {
  *scanner = (AsLineScanner){0};
  AsError problem = {0};
  if (rearrangement == AS_TRANSPOSED && !as_transpose_blocks(*rows, arena, rows, error))
    return false;
  if (rearrangement == AS_UNWRAPPED) {
    if (rows->count > AS_MAX_COLUMNS)
      return as_fail(error, AS_ERROR_LIMIT,
                     "a table that wraps its analyses over several headers has over %d rows, which "
                     "is the limit",
                     AS_MAX_COLUMNS);
    *rows = as_merge_wrapped_analyses(*rows, arena, &problem);
    if (arena->failed) return as_fail_memory(error);
  }
  if (!as_line_scanner_open(scanner, *rows, options, error)) return false;
  if (problem.code) ((AsTable *)scanner->first_table)->problems[AS_ALLOY_SCOPE] = problem;
  return true;
}

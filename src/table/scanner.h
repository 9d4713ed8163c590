/* Classifies every line of a file, in order, and opens a table at each header. The result does not
 * depend on how the lines are divided among calls. */
#ifndef AS_TABLE_SCANNER_H
#define AS_TABLE_SCANNER_H

#include "table/title.h"

/* The scanner looks at most this many rows ahead: titles and a header, then its first data. */
enum { AS_LOOKAHEAD_ROWS = 2 * AS_HEAD_ROWS };

typedef struct AsScannerBlock AsScannerBlock;

typedef struct {
  const AsTable *first_table;
  const AsLineContext *first_context;
  size_t first_data_row; /* the index of the line after the first table's header and units */
  size_t line_count, line_counts[AS_LINE_KIND_COUNT];

  /* Private. */
  const AsTable *table;
  const AsLineContext *context;
  AsTitleUnits first_units, units;
  AsTableOptions options;
  uint64_t first_names_hash, names_hash; /* of the first and the current header */
  uint64_t labels_hash;                  /* of the last data row */
  AsLineKind previous,
      previous_filled; /* the last line, and the last that is not blank or a note */
  AsLineKind head_kinds[AS_LOOKAHEAD_ROWS]; /* of the header block that is being passed */
  size_t head_start, head_count;
  size_t next_search_line; /* no header starts before it */
  size_t next_data_line;   /* no later line before it has alloy data for `table` */
  AsArena arena;           /* holds the first table */
  AsArena *external_arena;
  size_t first_line_counts[AS_LINE_KIND_COUNT]; /* up to `first_data_row` */
  AsScannerBlock *blocks, *table_block, *context_block;
} AsLineScanner;

/* Opens the first table from the file's first AS_LOOKAHEAD_ROWS rows, or all if there are fewer.
 * It copies what it keeps. Close the scanner even if this fails. */
bool as_line_scanner_open(AsLineScanner *scanner, AsRows head, const AsTableOptions *options,
                          AsError *error);

/* A scanner that starts at the first data row of `source`, which must outlive it. If `arena` is not
 * NULL, later tables are allocated from it and outlive the scanner. */
void as_line_scanner_fork(AsLineScanner *scanner, const AsLineScanner *source, AsArena *arena);

/* Classifies the next rows, from the file's first on, into `lines`. Sets `*scanned_count`. Unless
 * `is_last`, it may leave up to AS_LOOKAHEAD_ROWS rows, which the next call must start with. */
bool as_scan_rows(AsLineScanner *scanner, AsRows rows, bool is_last, AsLine *lines,
                  size_t *scanned_count, AsError *error);

/* Frees the tables and contexts that only lines before `line_index` refer to. */
void as_line_scanner_release(AsLineScanner *scanner, size_t line_index);

void as_line_scanner_close(AsLineScanner *scanner);

#endif

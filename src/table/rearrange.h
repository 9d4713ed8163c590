/* Opens a file whose layout must first be changed to one row per analysis. */
#ifndef AS_TABLE_REARRANGE_H
#define AS_TABLE_REARRANGE_H

#include "table/scanner.h"

typedef enum { AS_UNCHANGED, AS_TRANSPOSED, AS_UNWRAPPED } AsRearrangement;

/* Looks at the first AS_HEAD_ROWS rows. Unless it is AS_UNCHANGED, the whole file is needed. */
AsRearrangement as_find_rearrangement(AsRows rows);

/* What was done, for the user; NULL for AS_UNCHANGED. */
const char *as_get_rearrangement_note(AsRearrangement rearrangement);

/* Replaces `rows` by rearranged ones in `arena`, and then acts as as_line_scanner_open. Analyses
 * that cannot be unwrapped are a problem of the first table: see as_table_check. */
bool as_open_rearranged_rows(AsLineScanner *scanner, AsRearrangement rearrangement, AsRows *rows,
                             const AsTableOptions *options, AsArena *arena, AsError *error);

#endif

/* Certificates that wrap one analysis over several headers: C, Si and Mn, then Cr, Ni and Mo. */
#ifndef AS_TABLE_WRAPPED_H
#define AS_TABLE_WRAPPED_H

#include "table/table.h"

/* Whether a header among the first AS_HEAD_ROWS rows continues the analyses of an earlier one. */
bool as_has_wrapped_analyses(AsRows rows);

/* Appends each continuation's cells to the rows that it continues, and leaves blank rows in its
 * place, so that row numbers do not change. The result points into `rows`. Sets `problem` if the
 * rows cannot be paired. Check `arena->failed` afterwards. */
AsRows as_merge_wrapped_analyses(AsRows rows, AsArena *arena, AsError *problem);

#endif

/* Tables in requests, and the session's open table. */
#ifndef AS_API_TABLES_H
#define AS_API_TABLES_H

#include "api/call.h"
#include "table/scanner.h"

struct AsOpenTable {
  AsLineScanner scanner;
  AsLine *lines; /* of the rows that `open_table` was given, without their cells */
  size_t line_count;
};

void as_open_table_delete(struct AsOpenTable *table);

/* The rows in the call's input, which the cells point into. */
AsRows as_get_rows(AsCall *call, AsArena *arena);

/* Reads a TableOptions. The overrides point into the request. */
AsTableOptions as_get_table_options(AsCall *call);

/* Puts `line_counts`. */
void as_put_line_counts(AsCall *call, cJSON *out, const AsLineScanner *scanner);

/* Puts `notes`: the conditions that the first table's titles state. */
void as_put_title_notes(AsCall *call, cJSON *out, const AsLineScanner *scanner);

#endif

/* Rows and cells, and the tests on a cell that do not depend on its column. */
#ifndef AS_TABLE_CELL_H
#define AS_TABLE_CELL_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>

/* Null-terminated UTF-8 cells. Cells past `count` are blank. */
typedef struct {
  const char *const *cells;
  size_t count;
} AsRow;

typedef struct {
  const AsRow *rows;
  size_t count;
} AsRows;

typedef struct {
  const char *text;
  size_t length;
} AsCell;

enum { AS_NO_COLUMN = -1 };

/* Removes leading and trailing white space, including Unicode spaces and direction marks. */
AsCell as_trim_cell(AsCell cell);

/* The trimmed cell. Blank for AS_NO_COLUMN and past the end of the row. */
AsCell as_get_cell(AsRow row, ptrdiff_t column);

/* The rows in [first, first + max_count), clipped to `rows`. */
AsRows as_slice_rows(AsRows rows, size_t first, size_t max_count);

/* Also true for a horizontal rule such as "-----". */
bool as_row_is_blank(AsRow row);
size_t as_count_filled_cells(AsRow row);
/* Returns `row.count` if every cell is blank. */
size_t as_find_first_filled_cell(AsRow row);

/* Advances the cell past `prefix` if it starts with it. */
bool as_consume_prefix(AsCell *cell, const char *prefix);

/* Whether the cell is an entry of the word list, ignoring case. Its spaces match underscores. */
bool as_cell_is_one_of(AsCell cell, const char *list);

/* A blank, a dash, "NA", "None" and the like. */
bool as_cell_is_missing(AsCell cell);
/* "<LOD", "BDL", "n.d.", "n.n." and the like: analysed, but not detected. */
bool as_cell_is_undetected(AsCell cell);
/* A lone quotation mark, which stands for the cell above. */
bool as_cell_is_ditto(AsCell cell);
bool as_cell_has_digit(AsCell cell);

/* The number at the start of the cell, after any sign or "<"; NaN if there is none. A comma is a
 * decimal mark. */
double as_get_leading_number(AsCell cell);

/* Joins two cells with a space, as a terminated string. Returns "" if allocation fails. */
AsCell as_join_cells(AsArena *arena, AsCell first, AsCell second);

#endif

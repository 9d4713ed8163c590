#include "table/cell.h"

#include "base/ascii.h"
#include "base/number.h"
#include "table/words.h"

#include <math.h>
#include <string.h>

bool as_consume_prefix(AsCell *cell, const char *prefix) {
  const size_t size = strlen(prefix);
  if (size > cell->length || memcmp(cell->text, prefix, size) != 0) return false;
  *cell = (AsCell){cell->text + size, cell->length - size};
  return true;
}

/* Whether the `size` bytes are one white-space or zero-width character. */
static bool is_space(const char *text, size_t size) {
  if (size == 1) return *text == ' ' || (*text >= '\t' && *text <= '\r');
  if (size == 2) return !memcmp(text, "\u00a0", size);
  if (memcmp(text, "\u2000", 2) != 0) return !memcmp(text, "\ufeff", size);
  const unsigned last = (unsigned char)text[2] & 0x3fU; /* U+2000 to U+200F, U+2028 to U+202F */
  return last <= 0x0f || (last >= 0x28 && last <= 0x2f);
}

/* The size in bytes of the space at one end of the cell, or 0. */
static size_t measure_space(AsCell cell, bool is_end) {
  if (!cell.length) return 0;
  const size_t max_size = (unsigned char)cell.text[is_end ? cell.length - 1 : 0] < 0x80 ? 1 : 3;
  for (size_t size = 1; size <= max_size && size <= cell.length; size++)
    if (is_space(cell.text + (is_end ? cell.length - size : 0), size)) return size;
  return 0;
}

AsCell as_trim_cell(AsCell cell) {
  /* Most cells start and end with a printable ASCII character. */
  if (cell.length && (signed char)cell.text[0] > ' ' &&
      (signed char)cell.text[cell.length - 1] > ' ')
    return cell;
  for (size_t size; (size = measure_space(cell, false));)
    cell = (AsCell){cell.text + size, cell.length - size};
  for (size_t size; (size = measure_space(cell, true));) cell.length -= size;
  return cell;
}

AsCell as_get_cell(AsRow row, ptrdiff_t column) {
  if ((size_t)column >= row.count) return (AsCell){"", 0};
  return as_trim_cell((AsCell){row.cells[column], strlen(row.cells[column])});
}

AsRows as_slice_rows(AsRows rows, size_t first, size_t max_count) {
  if (first >= rows.count) return (AsRows){rows.rows, 0};
  const size_t count = rows.count - first;
  return (AsRows){rows.rows + first, count < max_count ? count : max_count};
}

bool as_row_is_blank(AsRow row) {
  for (size_t i = 0; i < row.count; i++) {
    if (as_is_letter(*row.cells[i]) || as_is_digit(*row.cells[i])) return false;
    const AsCell cell = as_get_cell(row, (ptrdiff_t)i);
    if (strspn(cell.text, "-=_:`") < cell.length) return false;
  }
  return true;
}

size_t as_count_filled_cells(AsRow row) {
  size_t count = 0;
  for (size_t i = 0; i < row.count; i++) count += as_get_cell(row, (ptrdiff_t)i).length > 0;
  return count;
}

size_t as_find_first_filled_cell(AsRow row) {
  size_t index = 0;
  while (index < row.count && !as_get_cell(row, (ptrdiff_t)index).length) index++;
  return index;
}

bool as_cell_is_one_of(AsCell cell, const char *list) {
  char word[AS_HEADER_WORD_SIZE];
  if (cell.length >= sizeof word) return false;
  for (size_t i = 0; i < cell.length; i++)
    word[i] = cell.text[i] == ' ' ? '_' : as_to_lower(cell.text[i]);
  word[cell.length] = '\0';
  return as_word_list_has(list, word);
}

bool as_cell_is_missing(AsCell cell) {
  if (cell.length == 0) return true;
  const char first = as_to_lower(*cell.text);
  if (as_is_digit(first) || (as_is_letter(first) && first != 'n' && first != 'u')) return false;
  return as_cell_is_one_of(cell,
                           "na n/a n.a. #n/a nan none null nd n.d. n.b. n.m. n.r. not_analysed "
                           "not_analyzed not_measured unknown - -- --- – — ? /");
}

bool as_cell_is_undetected(AsCell cell) {
  if (!cell.length || as_is_digit(*cell.text)) return false;
  if (*cell.text == '<') { /* the limit may follow, as in "<LOD: 0.05" */
    if (as_is_digit(cell.text[1])) return false;
    const AsWords words = as_split_words(cell.text, cell.length);
    return as_word_list_has("lod loq lld dl mdl idl ql rl ng nwg bg ld lq", words.word[0]);
  }
  return as_cell_is_one_of(cell,
                           "lod bdl bld blq bql b.d.l. b.d. nd n.d. n.d n/d nn n.n. n.n n._n. "
                           "not_detected undetected below_lod below_detection_limit 未检出");
}

bool as_cell_is_ditto(AsCell cell) {
  return cell.length && cell.length <= 5 && !as_is_digit(*cell.text) &&
         as_cell_is_one_of(cell, "\" '' ” “ „ 〃 -\"- ditto dito idem");
}

bool as_cell_has_digit(AsCell cell) {
  for (size_t i = 0; i < cell.length; i++)
    if (as_is_digit(cell.text[i])) return true;
  return false;
}

double as_get_leading_number(AsCell cell) {
  if (!cell.length || as_is_letter(*cell.text)) return NAN;
  if (as_consume_prefix(&cell, "<") || as_consume_prefix(&cell, ">") ||
      as_consume_prefix(&cell, "≤") || as_consume_prefix(&cell, "~"))
    cell = as_trim_cell(cell);
  const double sign = as_consume_prefix(&cell, "-") || as_consume_prefix(&cell, "−") ? -1 : 1;
  const char mark = memchr(cell.text, ',', cell.length) ? ',' : '.';
  double value;
  return as_parse_number(cell.text, cell.length, mark, &value) ? sign * value : NAN;
}

AsCell as_join_cells(AsArena *arena, AsCell first, AsCell second) {
  const size_t gap = first.length && second.length, length = first.length + gap + second.length;
  char *text = AS_NEW(arena, char, length + 1);
  if (!text) return (AsCell){"", 0};
  memcpy(text, first.text, first.length);
  if (gap) text[first.length] = ' ';
  memcpy(text + first.length + gap, second.text, second.length);
  return (AsCell){text, length};
}

/* Builds a CliTable from replies. */
#include "base/number.h"
#include "cli/print.h"

#include <math.h>

void cli_add_column(CliTable *table, CliColumn column, size_t row_count) {
  const size_t count = table->column_count;
  if ((count & (count - 1)) == 0) { /* the capacity is reached at 0 and at each power of two */
    CliColumn *columns = cli_check_allocation(AS_NEW(&table->arena, CliColumn, 2 * count + 1));
    for (size_t i = 0; i < count; i++) columns[i] = table->columns[i];
    table->columns = columns;
  }
  table->columns[table->column_count++] = column;
  if (count == 0 || row_count < table->row_count) table->row_count = row_count;
}

size_t cli_read_block(AsArena *arena, const AsReply *reply, const cJSON *block, CliColumn *out) {
  const double numbers = cli_get_number(block, "$numbers"), texts = cli_get_number(block, "$texts");
  size_t size, count = 0;
  if (!isnan(numbers)) {
    out->numbers = as_reply_block(reply, (size_t)numbers, &size);
    return size / sizeof(double);
  }
  if (isnan(texts)) return 0;
  const char **slots = as_get_reply_slots(reply, (size_t)texts, &count);
  for (size_t i = 0; slots && i < count; i++) slots[i] = slots[i] ? slots[i] : "";
  if ((out->texts = slots)) return count;
  const char *cursor = as_reply_block(reply, (size_t)texts, &size);
  for (size_t i = 0; i < size; i++) count += cursor[i] == '\0';
  const char **cells = cli_check_allocation(AS_NEW(arena, const char *, count));
  for (size_t i = 0; i < count; i++, cursor += strlen(cursor) + 1) cells[i] = cursor;
  out->texts = cells;
  return count;
}

void cli_add_block(CliTable *table, const char *name, const AsReply *reply, const cJSON *block) {
  CliColumn column = {.name = name};
  const size_t count = cli_read_block(&table->arena, reply, block, &column);
  if (column.numbers || column.texts) cli_add_column(table, column, count);
}

void cli_add_columns(CliTable *table, const AsReply *reply, const cJSON *object) {
  const cJSON *item;
  cJSON_ArrayForEach(item, object) cli_add_block(table, item->string, reply, item);
}

/* An array is joined with semicolons. */
static const char *format_json_value(AsArena *arena, const cJSON *value) {
  if (!value) return "";
  if (cJSON_IsString(value)) return value->valuestring;
  if (cJSON_IsBool(value)) return cJSON_IsTrue(value) ? "yes" : "no";
  char number[AS_NUMBER_SIZE];
  if (cJSON_IsNumber(value))
    return cli_check_allocation(as_arena_copy_string(
        arena, number, as_format_number(number, value->valuedouble, CLI_DIGITS)));
  if (!cJSON_IsArray(value) || !value->child) return "";
  CliBuffer joined = {0};
  for (const cJSON *item = value->child; item; item = item->next) {
    cli_append_text(&joined, format_json_value(arena, item));
    if (item->next) cli_append_text(&joined, "; ");
  }
  const char *text = cli_check_allocation(as_arena_copy_string(arena, joined.bytes, joined.size));
  free(joined.bytes);
  return text;
}

void cli_add_field(CliTable *table, const char *name, const cJSON *items, const char *path) {
  const size_t count = (size_t)cJSON_GetArraySize(items);
  double *numbers = cli_check_allocation(AS_NEW(&table->arena, double, count));
  const char **texts = cli_check_allocation(AS_NEW(&table->arena, const char *, count));
  bool is_numeric = true;
  size_t row = 0;
  const cJSON *item;
  cJSON_ArrayForEach(item, items) {
    const cJSON *value = cli_get_item(item, path);
    is_numeric &= !value || cJSON_IsNumber(value);
    numbers[row] = cli_get_number(value, "");
    texts[row++] = format_json_value(&table->arena, value);
  }
  cli_add_column(table, (CliColumn){name, is_numeric ? numbers : NULL, texts}, count);
}

void cli_add_fields(CliTable *table, const cJSON *items, const char *const *paths) {
  for (; *paths; paths++) {
    const char *dot = strrchr(*paths, '.');
    cli_add_field(table, dot ? dot + 1 : *paths, items, *paths);
  }
}

void cli_add_keys(CliTable *table, const char *name, const cJSON *object) {
  const char **keys =
      cli_check_allocation(AS_NEW(&table->arena, const char *, (size_t)cJSON_GetArraySize(object)));
  size_t count = 0;
  const cJSON *item;
  cJSON_ArrayForEach(item, object) keys[count++] = item->string;
  cli_add_column(table, (CliColumn){name, NULL, keys}, count);
}

void cli_remove_rows(CliTable *table, const cJSON *rows) {
  if (!rows->child) return;
  const size_t remaining_count = table->row_count - (size_t)cJSON_GetArraySize(rows);
  for (CliColumn *column = table->columns; column < table->columns + table->column_count;
       column++) {
    double *numbers = column->numbers
                          ? cli_check_allocation(AS_NEW(&table->arena, double, remaining_count))
                          : NULL;
    const char **texts =
        numbers ? NULL : cli_check_allocation(AS_NEW(&table->arena, const char *, remaining_count));
    const cJSON *removed = rows->child;
    for (size_t row = 0, kept_count = 0; kept_count < remaining_count; row++) {
      if (removed && (size_t)removed->valueint == row)
        removed = removed->next;
      else if (numbers)
        numbers[kept_count++] = column->numbers[row];
      else
        texts[kept_count++] = column->texts[row];
    }
    *column = (CliColumn){column->name, numbers, texts};
  }
  table->row_count = remaining_count;
}

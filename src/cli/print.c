#include "cli/print.h"

#include "base/number.h"
#include "cli/files.h"
#include "table/delimited.h"

#include <math.h>

enum { MAX_CELL_WIDTH = 60, COLUMN_GAP = 2 };

static void append_csv_cell(CliBuffer *out, const char *text) {
  if (!*text) return;
  /* A spreadsheet may split at any of the usual separators, so each of them is quoted. */
  const size_t plain_length = strcspn(text, ",\"\r\n;\t|");
  const bool needs_quotes = text[plain_length] != '\0';
  if (needs_quotes) cli_append_byte(out, '"');
  if (as_cell_needs_apostrophe(text)) cli_append_byte(out, '\'');
  for (const char *quote; needs_quotes && (quote = strchr(text, '"')); text = quote + 1) {
    cli_append(out, text, (size_t)(quote - text) + 1);
    cli_append_byte(out, '"');
  }
  cli_append(out, text, needs_quotes ? strlen(text) : plain_length);
  if (needs_quotes) cli_append_byte(out, '"');
}

static char get_separator(CliFormat format) {
  return format == CLI_TSV ? '\t' : ',';
}

static void append_csv_rows(CliBuffer *out, char separator, const CliTable *table) {
  for (size_t row = 0; row < table->row_count; row++) {
    for (size_t i = 0; i < table->column_count; i++) {
      const CliColumn *column = table->columns + i;
      if (column->numbers)
        out->size +=
            as_format_number(cli_reserve(out, AS_NUMBER_SIZE), column->numbers[row], CLI_DIGITS);
      else
        append_csv_cell(out, column->texts[row]);
      cli_append_byte(out, i + 1 < table->column_count ? separator : '\n');
    }
  }
}

static void append_json(CliBuffer *out, const cJSON *value) {
  char *text = cli_check_allocation(cJSON_PrintUnformatted(value));
  cli_append_text(out, text);
  cJSON_free(text);
}

/* Prints in place, because a cJSON tree for each row would double the time of a prediction. */
static void append_json_string(CliBuffer *out, const char *text) {
  enum { MAX_ESCAPE_BYTES = 6, SPARE_BYTES = 8 }; /* as in \u001f; cJSON needs a few more */
  const size_t capacity = MAX_ESCAPE_BYTES * strlen(text) + SPARE_BYTES;
  char *start = cli_reserve(out, capacity);
  cJSON item = {.type = cJSON_String, .valuestring = (char *)text};
  cli_check_allocation(cJSON_PrintPreallocated(&item, start, (int)capacity, false) ? start : NULL);
  out->size += strlen(start);
}

static void append_json_cell(CliBuffer *out, const CliColumn *column, size_t row) {
  if (!column->numbers) {
    append_json_string(out, column->texts[row]);
    return;
  }
  const size_t length =
      as_format_number(cli_reserve(out, AS_NUMBER_SIZE), column->numbers[row], CLI_DIGITS);
  out->size += length;
  if (length == 0) cli_append_text(out, "null");
}

static void append_json_rows(CliBuffer *out, const CliTable *table) {
  CliBuffer keys = {0}; /* each with its comma and colon */
  size_t *key_offsets = cli_check_allocation(calloc(table->column_count + 1, sizeof *key_offsets));
  for (size_t i = 0; i < table->column_count; i++) {
    if (i > 0) cli_append_byte(&keys, ',');
    append_json_string(&keys, table->columns[i].name);
    cli_append_byte(&keys, ':');
    key_offsets[i + 1] = keys.size;
  }
  for (size_t row = 0; row < table->row_count; row++) {
    cli_append_text(out, ",\n{");
    for (size_t i = 0; i < table->column_count; i++) {
      cli_append(out, keys.bytes + key_offsets[i], key_offsets[i + 1] - key_offsets[i]);
      append_json_cell(out, table->columns + i, row);
    }
    cli_append_byte(out, '}');
  }
  free(key_offsets);
  free(keys.bytes);
}

/* The size in bytes of a C0 or C1 control or a bidirectional override at `text`, or 0. */
static size_t measure_control_character(const unsigned char *text, size_t size) {
  if (*text < ' ' || *text == 0x7f) return 1;
  if (size >= 2 && text[0] == 0xC2 && text[1] >= 0x80 && text[1] <= 0x9F) return 2;
  if (size < 3 || text[0] != 0xE2) return 0;
  const bool is_override = text[1] == 0x80 && text[2] >= 0xA8 && text[2] <= 0xAE; /* U+2028-202E */
  const bool is_isolate = text[1] == 0x81 && text[2] >= 0xA6 && text[2] <= 0xA9;  /* U+2066-2069 */
  return is_override || is_isolate ? 3 : 0;
}

size_t cli_replace_control_characters(char *text, size_t size, const char *allowed) {
  size_t length = 0;
  for (size_t i = 0; i < size;) {
    const size_t control_size =
        text[i] && strchr(allowed, text[i])
            ? 0
            : measure_control_character((unsigned char *)text + i, size - i);
    text[length++] = control_size ? ' ' : text[i];
    i += control_size ? control_size : 1;
  }
  return length;
}

static bool starts_character(char byte) {
  return (byte & 0xC0) != 0x80;
}

static size_t count_characters(const char *text) {
  size_t width = 0;
  for (; *text; text++) width += starts_character(*text);
  return width;
}

/* Row 0 is the header. Potentials are whole millivolts, and probabilities whole percent. */
static const char *format_text_cell(const CliColumn *column, size_t row,
                                    char number[AS_NUMBER_SIZE]) {
  if (row == 0) return column->name;
  if (!column->numbers) return column->texts[row - 1];
  double value = column->numbers[row - 1];
  if (strncmp(column->name, "p_", 2) == 0) value = round(100 * value) / 100;
  const bool is_integer = fabs(value) >= 100 || strstr(column->name, "_mv");
  as_format_number(number, is_integer ? round(value) : value,
                   is_integer ? CLI_DIGITS : CLI_TEXT_DIGITS);
  return number;
}

/* Returns 0 if every cell is blank. */
static size_t compute_column_width(const CliColumn *column, size_t row_count) {
  char number[AS_NUMBER_SIZE];
  size_t max_width = 0;
  for (size_t row = 1; row <= row_count; row++) {
    size_t width = count_characters(format_text_cell(column, row, number));
    if (width > max_width) max_width = width;
  }
  return max_width && max_width < count_characters(column->name) ? count_characters(column->name)
                                                                 : max_width;
}

static void append_spaces(CliBuffer *out, size_t count) {
  memset(cli_reserve(out, count), ' ', count);
  out->size += count;
}

static void append_aligned(CliBuffer *out, const char *text, size_t width, bool is_right_aligned) {
  const size_t length = count_characters(text), padding = length < width ? width - length : 0;
  if (is_right_aligned) append_spaces(out, padding);
  const size_t start = out->size;
  for (size_t used = 0; *text; text++) {
    used += starts_character(*text);
    if (length > width && used == width) break;
    cli_append_byte(out, *text);
  }
  if (out->size > start)
    out->size = start + cli_replace_control_characters(out->bytes + start, out->size - start, "");
  if (length > width) cli_append_text(out, "…");
  append_spaces(out, (is_right_aligned ? 0 : padding) + COLUMN_GAP);
}

static void append_text_rows(CliBuffer *out, const CliTable *table) {
  if (table->row_count == 0) return;
  size_t *widths = cli_check_allocation(calloc(table->column_count + 1, sizeof *widths)), last = 0;
  for (size_t i = 0; i < table->column_count; i++)
    if ((widths[i] = compute_column_width(table->columns + i, table->row_count))) last = i;
  for (size_t row = 0; row <= table->row_count; row++) {
    for (size_t i = 0; i < table->column_count; i++) {
      char number[AS_NUMBER_SIZE];
      const CliColumn *column = table->columns + i;
      const size_t width = i < last && widths[i] > MAX_CELL_WIDTH ? MAX_CELL_WIDTH : widths[i];
      if (width)
        append_aligned(out, format_text_cell(column, row, number), width, column->numbers != NULL);
    }
    while (out->size && out->bytes[out->size - 1] == ' ') out->size--;
    cli_append_byte(out, '\n');
  }
  free(widths);
}

void cli_format_header(CliBuffer *out, CliFormat format, const CliTable *table) {
  if (format == CLI_JSON) cli_append_byte(out, '[');
  for (size_t i = 0; cli_is_delimited(format) && i < table->column_count; i++) {
    append_csv_cell(out, table->columns[i].name);
    cli_append_byte(out, i + 1 < table->column_count ? get_separator(format) : '\n');
  }
}

void cli_format_rows(CliBuffer *out, CliFormat format, const CliTable *table) {
  if (cli_is_delimited(format)) append_csv_rows(out, get_separator(format), table);
  if (format == CLI_JSON) append_json_rows(out, table);
  if (format == CLI_TEXT) append_text_rows(out, table);
}

void cli_write_table(FILE *file, CliFormat format, CliTable *table) {
  CliBuffer out = {0};
  cli_format_header(&out, format, table);
  const size_t start = out.size;
  cli_format_rows(&out, format, table);
  if (format == CLI_JSON && out.size > start) out.bytes[start] = ' ';
  if (format == CLI_JSON) cli_append_text(&out, CLI_JSON_END);
  cli_write(file, out.bytes, out.size);
  free(out.bytes);
  as_arena_free(&table->arena);
}

/* Writes `value` with each block as an array. The buffer is flushed as it fills, so that memory
 * does not grow with the reply. */
static void stream_json(FILE *file, CliBuffer *out, const AsReply *reply, const cJSON *value) {
  enum { FLUSH_BYTES = 1 << 16 };
  AsArena arena = {0};
  CliColumn block = {0};
  const size_t count = cli_read_block(&arena, reply, value, &block);
  const bool is_block = block.numbers || block.texts;
  const bool is_object = !is_block && cJSON_IsObject(value);
  if (!is_block && !value->child) {
    append_json(out, value);
    return;
  }
  cli_append_byte(out, is_object ? '{' : '[');
  for (size_t i = 0; is_block && i < count; i++) {
    if (i > 0) cli_append_byte(out, ',');
    append_json_cell(out, &block, i);
    if (out->size < FLUSH_BYTES) continue;
    cli_write(file, out->bytes, out->size);
    out->size = 0;
  }
  for (const cJSON *item = value->child; item && !is_block; item = item->next) {
    if (item != value->child) cli_append_byte(out, ',');
    if (is_object) {
      append_json_string(out, item->string);
      cli_append_byte(out, ':');
    }
    stream_json(file, out, reply, item);
  }
  cli_append_byte(out, is_object ? '}' : ']');
  as_arena_free(&arena);
}

void cli_print(Cli *cli, const AsReply *reply, CliTable *table) {
  if (cli->format != CLI_JSON || !reply) {
    cli_write_table(cli->out, cli->format, table);
    return;
  }
  CliBuffer out = {0};
  stream_json(cli->out, &out, reply, as_get_reply_value(reply));
  cli_append_byte(&out, '\n');
  cli_write(cli->out, out.bytes, out.size);
  free(out.bytes);
  as_arena_free(&table->arena);
}

void cli_print_sanitized(FILE *file, const char *format, va_list arguments) {
  va_list arguments_copy;
  va_copy(arguments_copy, arguments);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments_copy) + 1;
  va_end(arguments_copy);
  char *text = cli_check_allocation(malloc(size));
  vsnprintf(text, size, format, arguments);
  text[cli_replace_control_characters(text, size - 1, "\n")] = '\0';
  fputs(text, file);
  free(text);
}

void cli_print_line(Cli *cli, const char *format, ...) {
  if (cli->format != CLI_TEXT) return;
  va_list arguments;
  va_start(arguments, format);
  cli_print_sanitized(cli->out, format, arguments);
  va_end(arguments);
  fputc('\n', cli->out);
}

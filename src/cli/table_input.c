#include "cli/table_input.h"

#include "api/session.h"
#include "api/tables.h"
#include "base/ascii.h"

enum { CHUNK_BYTES = 1 << 17 };

/* Sets `valueint` of each option that matches. */
static const char *find_override(const Cli *cli, const char *header) {
  const cJSON *options = cli_get_item(cli->local, "column");
  const char *meaning = "";
  cJSON *option;
  cJSON_ArrayForEach(option, options) {
    const char *text = option->valuestring, *equals = strrchr(text, '=');
    if (!equals) cli_fail(CLI_EXIT_USAGE, "--column is \"%s\"; expected NAME=MEANING", text);
    if (!as_equals_ignore_case(text, (size_t)(equals - text), header)) continue;
    option->valueint = true;
    meaning = equals + 1;
  }
  return meaning;
}

void cli_check_column_options(const Cli *cli) {
  const cJSON *options = cli_get_item(cli->local, "column"), *option;
  cJSON_ArrayForEach(option, options) {
    if (!option->valueint)
      cli_fail(CLI_EXIT_FAILURE,
               "--column %s names no column; `alloyscope columns TABLE` lists them",
               option->valuestring);
  }
}

cJSON *cli_make_alloy_request(Cli *cli) {
  cJSON *options = cli_new_object(cli);
  for (const CliOption *option = CLI_ALLOY_OPTIONS; option->name; option++) {
    const char *value = cli_get_string(cli->request, option->name);
    if (value) cli_set_item(options, option->name, cJSON_CreateString(value));
  }
  return options;
}

void cli_remove_alloy_options(cJSON *request) {
  for (const CliOption *option = CLI_ALLOY_OPTIONS; option->name; option++)
    cJSON_DeleteItemFromObjectCaseSensitive(request, option->name);
}

static void open_table(Cli *cli, CliTableInput *input, const cJSON *options,
                       const CliBuffer *rows) {
  input->layout =
      cli_call_with_input(cli, "open_table", options, input->reader.name, rows->bytes, rows->size);
}

void cli_infer_layout(Cli *cli, CliTableInput *input, cJSON *options) {
  CliBuffer rows = {0};
  cli_read_rows(&input->reader, AS_LOOKAHEAD_ROWS, SIZE_MAX, &rows);
  open_table(cli, input, options, &rows);
  input->is_rearranged = cli_get_item(input->layout, "rows");
  /* One row more than the limit, so that the core reports a longer file. */
  if (input->is_rearranged &&
      cli_read_rows(&input->reader, AS_MAX_COLUMNS + 1 - AS_LOOKAHEAD_ROWS, SIZE_MAX, &rows) > 0)
    open_table(cli, input, options, &rows);
  if (cli_get_item(cli->local, "column")) {
    cJSON *overrides = cli_set_item(options, "overrides", cJSON_CreateArray());
    const cJSON *columns = cli_get_item(input->layout, "columns"), *column;
    cJSON_ArrayForEach(column, columns) {
      const char *meaning = find_override(cli, cli_get_string(column, "header"));
      cJSON_AddItemToArray(overrides, cli_check_allocation(cJSON_CreateString(meaning)));
    }
    open_table(cli, input, options, &rows);
  }
  cli_unread_rows(&input->reader, rows.bytes, rows.size);
  free(rows.bytes);
}

static void replace_with_rearranged_rows(CliTableInput *input) {
  CliBuffer rows = {0};
  cli_read_rows(&input->reader, SIZE_MAX, SIZE_MAX, &rows);
  rows.size = 0;
  for (const cJSON *row = cli_get_item(input->layout, "rows")->child; row; row = row->next) {
    for (const cJSON *cell = row->child; cell; cell = cell->next)
      cli_append(&rows, cell->valuestring, strlen(cell->valuestring) + 1);
    cli_append_byte(&rows, AS_ROW_END);
  }
  cli_unread_rows(&input->reader, rows.bytes, rows.size);
  free(rows.bytes);
}

void cli_start_scanning(Cli *cli, CliTableInput *input) {
  if (input->is_rearranged) replace_with_rearranged_rows(input);
  as_line_scanner_fork(&input->scanner, &cli->session->open_table->scanner, NULL);
  CliBuffer header = {0};
  cli_read_rows(&input->reader, input->scanner.line_count, SIZE_MAX, &header);
  free(header.bytes);
}

static void record_line_numbers(CliTableInput *input, const CliLineChunk *chunk) {
  for (size_t i = 0; i < chunk->line_count; i++) {
    size_t *numbers = input->line_numbers[chunk->lines[i].kind], slot = 0;
    if (numbers[CLI_MAX_LISTED_LINES - 1]) continue;
    while (numbers[slot]) slot++;
    numbers[slot] = chunk->first_line + i + 1;
  }
}

bool cli_read_lines(CliTableInput *input, size_t max_rows, CliLineChunk *chunk) {
  CliReader *reader = &input->reader;
  chunk->rows.size = chunk->line_count = 0;
  chunk->first_line = input->scanner.line_count;
  /* Long rows shorten a chunk, unless the scanner needs more of them to classify the first. */
  for (size_t max_bytes = CHUNK_BYTES; chunk->line_count == 0; max_bytes = SIZE_MAX) {
    if (cli_reader_is_at_end(reader) && chunk->rows.size == 0) return false;
    as_arena_free(&chunk->arena);
    cli_read_rows(reader, max_bytes == SIZE_MAX ? AS_LOOKAHEAD_ROWS : max_rows, max_bytes,
                  &chunk->rows);
    AsRows rows;
    AsError error;
    AsLine *lines = NULL;
    if (!as_unpack_rows(cli_reserve(&chunk->rows, 0) - chunk->rows.size, chunk->rows.size,
                        &chunk->arena, &rows, &error) ||
        !as_scan_rows(&input->scanner, rows, cli_reader_is_at_end(reader),
                      lines = cli_check_allocation(AS_NEW(&chunk->arena, AsLine, rows.count)),
                      &chunk->line_count, &error))
      cli_fail(CLI_EXIT_FAILURE, "%s: %s", reader->name, error.message);
    chunk->lines = lines;
    if (chunk->line_count == 0 || chunk->line_count == rows.count) continue;
    const size_t size = cli_measure_rows(chunk->rows.bytes, chunk->rows.size, chunk->line_count);
    cli_unread_rows(reader, chunk->rows.bytes + size, chunk->rows.size - size);
  }
  record_line_numbers(input, chunk);
  return true;
}

void cli_free_line_chunk(CliLineChunk *chunk) {
  free(chunk->rows.bytes);
  as_arena_free(&chunk->arena);
}

void cli_close_table_input(CliTableInput *input) {
  as_line_scanner_close(&input->scanner);
  cli_close_reader(&input->reader);
}

/* Adjacent columns with the same note share a message. */
static void print_ignored_columns(const Cli *cli, const char *name, const cJSON *columns) {
  for (const cJSON *column = columns->child; column; column = column->next) {
    const char *note = cli_get_string(column, "note"), *first = cli_get_string(column, "header"),
               *next_note;
    if (!note) continue;
    const cJSON *start = column;
    while ((next_note = cli_get_string(column->next, "note")) && strcmp(next_note, note) == 0)
      column = column->next;
    if (column == start)
      cli_print_note(cli, "%s: column \"%s\" is left out: %s", name, first, note);
    else
      cli_print_note(cli, "%s: columns \"%s\" to \"%s\" are left out: %s", name, first,
                     cli_get_string(column, "header"), note);
  }
}

void cli_print_layout_notes(const Cli *cli, const CliTableInput *input) {
  const char *name = input->reader.name, *balance = cli_get_string(input->layout, "likely_balance");
  print_ignored_columns(cli, name, cli_get_item(input->layout, "columns"));
  for (const cJSON *note = cli_get_item(input->layout, "notes")->child; note; note = note->next)
    cli_print_note(cli, "%s: %s", name, note->valuestring);
  if (balance && !cli_get_item(cli->local, "needs_no_balance"))
    cli_warn("%s: rows lack a balance; if the rest is %s, add --balance %s", name, balance,
             balance);
}

void cli_fail_with_layout_problem(const CliTableInput *input, const char *problem) {
  cli_fail(CLI_EXIT_FAILURE, "%s: %s (use --column NAME=MEANING, or --column NAME=ignore)",
           input->reader.name, problem);
}

const char *cli_format_line_counts(Cli *cli, const CliTableInput *input) {
  const AsLineScanner *scanner = &input->scanner;
  const char *text = cli_format(cli, "%zu line%s", scanner->line_count,
                                scanner->line_count == 1 ? "" : "s"),
             *separator = ": ";
  for (AsLineKind kind = 0; kind < AS_LINE_KIND_COUNT; kind++) {
    const size_t count = scanner->line_counts[kind], *numbers = input->line_numbers[kind];
    if (count == 0 && kind != AS_DATA_LINE) continue;
    text = cli_format(cli, "%s%s%zu %s", text, separator, count, as_get_line_kind_name(kind));
    separator = ", ";
    if (kind < AS_LIMITS_LINE) continue;
    for (size_t i = 0; i < CLI_MAX_LISTED_LINES && numbers[i]; i++)
      text = cli_format(cli, "%s%s%zu", text,
                        i           ? ", "
                        : count > 1 ? " (rows "
                                    : " (row ",
                        numbers[i]);
    text = cli_format(cli, "%s%s)", text, count > CLI_MAX_LISTED_LINES ? ", ..." : "");
  }
  return text;
}

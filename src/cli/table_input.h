/* A table as a command's input: its options, its layout, and its classified lines. */
#ifndef AS_CLI_TABLE_INPUT_H
#define AS_CLI_TABLE_INPUT_H

#include "cli/reader.h"
#include "table/scanner.h"

enum { CLI_MAX_LISTED_LINES = 5 };

typedef struct {
  CliReader reader;
  const cJSON *layout; /* a TableLayout */
  bool is_rearranged;
  AsLineScanner scanner;
  size_t line_numbers[AS_LINE_KIND_COUNT][CLI_MAX_LISTED_LINES]; /* the first of each kind, or 0 */
} CliTableInput;

/* Initialise with {0}; reading reuses its memory. */
typedef struct {
  CliBuffer rows;
  AsLine *lines;
  size_t line_count, first_line;
  AsArena arena;
} CliLineChunk;

/* A request with only the options basis and balance. */
cJSON *cli_make_alloy_request(Cli *cli);
void cli_remove_alloy_options(cJSON *request);

/* Calls `open_table` on the rows of `input->reader`, which it leaves unread. `options` is a request
 * from cli_make_alloy_request, and gains the overrides of --column. */
void cli_infer_layout(Cli *cli, CliTableInput *input, cJSON *options);

/* After cli_infer_layout: skips the header, so that cli_read_lines starts at the first data row. */
void cli_start_scanning(Cli *cli, CliTableInput *input);

/* Reads and classifies about `max_rows` rows. False at the end of the input. */
bool cli_read_lines(CliTableInput *input, size_t max_rows, CliLineChunk *chunk);
void cli_free_line_chunk(CliLineChunk *chunk);

void cli_close_table_input(CliTableInput *input);

/* Exits if a --column matched a column in none of the tables. */
void cli_check_column_options(const Cli *cli);

/* Reports ignored columns, conditions from the title, and a missing balance. */
void cli_print_layout_notes(const Cli *cli, const CliTableInput *input);
_Noreturn void cli_fail_with_layout_problem(const CliTableInput *input, const char *problem);

/* Such as "7 lines: 2 data, 1 header, 4 summary (rows 4, 5, 6, 7)". */
const char *cli_format_line_counts(Cli *cli, const CliTableInput *input);

#endif

/* The frame of an operation on a range of the open table's rows:
 *
 *   AsRowRun run;
 *   if (!as_start_row_run(call, AS_ALLOY_SCOPE, &run)) return false;
 *   double *values = as_put_numbers(call, run.columns, "value", run.row_count);
 *   return as_process_rows(&run, set_value, values) && as_finish_row_run(&run);
 *
 * These operations only read the session, so several threads may run them at once. */
#ifndef AS_API_ROWS_H
#define AS_API_ROWS_H

#include "api/call.h"
#include "table/line.h"

typedef struct {
  AsCall *call;
  const AsTable *table; /* the file's first, whose columns the results are joined to */
  const AsLineContext *first_context;
  const AsLine *lines;
  size_t row_count, failed_count, noted_count;
  cJSON *columns;
  const char **by_weight, **by_atoms, **notes, **errors;
} AsRowRun;

typedef struct {
  const AsLine *lines;
  size_t count;
} AsLines;

/* The call's rows, classified. Fails the call if the layout has a problem within `scope`. */
AsLines as_get_input_lines(AsCall *call, AsScope scope);

/* Puts `joined`, which merges the open table's columns with the result's `columns`. */
void as_put_joined_columns(AsCall *call, const cJSON *columns);

/* Reads the lines, and puts `count`, `empty_rows` and an empty `columns`. */
bool as_start_row_run(AsCall *call, AsScope scope, AsRowRun *run);

/* Computes the results of one data row. Returns false with `error` set to fail that row, or with
 * the call's error set to end the run. */
typedef bool AsRowFunction(AsRowRun *run, size_t row, void *context, AsError *error);

/* Puts the last columns, from `extra_cells` to `error`, and then processes each data row. */
bool as_process_rows(AsRowRun *run, AsRowFunction *process_row, void *context);

/* Each also sets the row's `reading_` columns. */
bool as_parse_run_alloy(AsRowRun *run, size_t row, AsParsedAlloy *out, AsError *error);
bool as_parse_run_sample(AsRowRun *run, size_t row, const AsSampleDefaults *defaults, AsSample *out,
                         AsError *error);

/* Appends to the row's `reading_note`. */
void as_add_run_note(AsRowRun *run, size_t row, const char *note);
/* Sets `reading_wt` and `reading_at`. */
void as_set_run_reading(AsRowRun *run, size_t row, const AsComposition *composition);

bool as_finish_row_run(AsRowRun *run);

/* Reads the request's conditions, texts and class. `condition_count` is as in AsSampleDefaults. */
AsSampleDefaults as_get_sample_defaults(AsRowRun *run, size_t condition_count);

/* The texts and the class that the request or a title states, so that an export is complete. */
typedef struct {
  const char **texts[AS_TEXT_COUNT], **classes; /* NULL where there is no such column */
} AsStatedColumns;

AsStatedColumns as_put_stated_columns(AsRowRun *run, const AsSampleDefaults *defaults);
void as_set_stated_columns(const AsStatedColumns *columns, size_t row, const AsSample *sample);

#endif

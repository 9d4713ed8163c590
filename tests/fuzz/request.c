/* Calls on one session, separated by form feeds. A call is its operation on one line, its request
 * on the next, and then its input: table rows with tabs between the cells, "@0" to "@5" for a small
 * model file, or "=" and numbers for a matrix. A long operation is cancelled early, or much later
 * if its request starts with a space. */
#include "targets.h"

#include "api/alloyscope.h"
#include "base/arena.h"

#include <cJSON.h>
#include <string.h>

enum { MAX_CALLS = 6, SHORT_REPORT_LIMIT = 2, LONG_REPORT_LIMIT = 300 };

static bool count_progress_report(void *context, const char *stage, size_t done, size_t total,
                                  const double *values, size_t value_count) {
  check_invariant(*stage && (done <= total || !total) && (values || !value_count));
  return --*(int *)context >= 0;
}

/* Terminates `text` at the first `delimiter`, and returns the remainder. */
static char *split_at(char *text, char delimiter) {
  char *end = strchr(text, delimiter);
  if (!end) return text + strlen(text);
  *end = '\0';
  return end + 1;
}

static ByteSpan read_matrix(AsArena *arena, const char *text) {
  double *values = AS_NEW(arena, double, strlen(text) + 1);
  check_invariant(values);
  size_t count = 0;
  for (char *end; values[count] = strtod(text, &end), end > text; text = end) count++;
  return (ByteSpan){(const uint8_t *)values, count * sizeof *values};
}

static ByteSpan read_input(AsArena *arena, const char *text) {
  if (text[0] == '=') return read_matrix(arena, text + 1);
  if (text[0] == '@' && text[1] >= '0' && text[1] < '0' + BASE_MODEL_COUNT)
    return get_base_model((size_t)(text[1] - '0'));
  size_t size = 0;
  for (const char *cursor = text; *cursor; cursor++) size += 1 + (*cursor == '\n');
  uint8_t *rows = AS_NEW(arena, uint8_t, size), *cursor = rows;
  check_invariant(rows);
  for (; *text; text++) {
    *cursor++ = *text == '\t' || *text == '\n' ? AS_CELL_END : (uint8_t)*text;
    if (*text == '\n') *cursor++ = AS_ROW_END;
  }
  return (ByteSpan){rows, size};
}

static void check_reply(AsReply *reply) {
  cJSON *result = cJSON_Parse(as_reply_json(reply));
  check_invariant(cJSON_IsObject(result));
  const char *message = cJSON_GetStringValue(cJSON_GetObjectItem(result, "message"));
  check_invariant(!as_reply_failed(reply) || (message && *message));
  cJSON_Delete(result);
}

void fuzz_request(const uint8_t *bytes, size_t size) {
  AsArena arena = {0};
  AsSession *session = as_session_new();
  char *rest = as_arena_copy_string(&arena, size ? (const char *)bytes : "", size);
  check_invariant(session && rest);
  for (size_t call_count = 0; call_count < MAX_CALLS && *rest; call_count++) {
    char *operation = rest;
    rest = split_at(operation, '\f');
    char *json = split_at(operation, '\n');
    ByteSpan input = read_input(&arena, split_at(json, '\n'));
    int remaining_report_count = *json == ' ' ? LONG_REPORT_LIMIT : SHORT_REPORT_LIMIT;
    as_session_on_progress(session, count_progress_report, &remaining_report_count);
    AsReply *reply = as_call(session, operation, json, input.bytes, input.size);
    check_reply(reply);
    as_reply_free(reply);
  }
  as_session_free(session);
  as_arena_free(&arena);
}

/* Runs an operation and exposes its reply. */
#include "api/call.h"

#include "api/operations.h"
#include "api/reply.h"
#include "api/session.h"
#include "base/number.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TYPICAL_JSON_BYTES = 4096 };

static const char OUT_OF_MEMORY[] = "{\"code\":\"memory\",\"message\":\"out of memory\"}";

bool as_call_has_failed(AsCall *call) {
  if (call->error->code == AS_OK && call->arena->failed) (void)as_fail_memory(call->error);
  return call->error->code != AS_OK;
}

bool as_call_set_input_error(AsCall *call, const char *key, const char *format, ...) {
  if (as_call_has_failed(call)) return false;
  char message[AS_MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  call->field = key;
  return as_fail(call->error, AS_ERROR_INPUT, "%s", message);
}

void as_call_add_error_context(AsCall *call, const char *key, const char *context, size_t number) {
  const AsError cause = *call->error;
  char number_text[24] = "";
  if (number > 0) snprintf(number_text, sizeof number_text, " %zu", number);
  (void)as_fail(call->error, cause.code, "%s%s: %s", context, number_text, cause.message);
  call->field = key;
  cJSON_Delete(call->suggestion);
  call->suggestion = NULL;
}

/* A character takes one unit, or two when its UTF-8 form has four bytes. */
double as_count_utf16_units(const char *text, size_t bytes) {
  size_t units = 0;
  for (size_t i = 0; i < bytes && text[i]; i++)
    units += !as_is_utf8_continuation(text[i]) + ((text[i] & 0xF8) == 0xF0);
  return (double)units;
}

static cJSON *create_error_json(AsCall *call) {
  static const char *const CODES[] = {
      [AS_OK] = "input",          [AS_ERROR_INPUT] = "input",   [AS_ERROR_LIMIT] = "limit",
      [AS_ERROR_MODEL] = "model", [AS_ERROR_MEMORY] = "memory", [AS_ERROR_CANCELLED] = "cancelled"};
  const AsError *error = call->error;
  double position = NAN, length = NAN;
  if (call->text && error->position != AS_NO_POSITION) {
    position = as_count_utf16_units(call->text, (size_t)error->position);
    length = as_count_utf16_units(call->text, (size_t)error->position + (size_t)error->length) -
             position;
  }
  cJSON *out = cJSON_CreateObject();
  as_put_string(call, out, "code", CODES[error->code]);
  as_put_string(call, out, "message", error->message);
  as_put_string(call, out, "field", call->field);
  as_put_number(call, out, "position", position);
  as_put_number(call, out, "length", length);
  as_put_item(call, out, "suggestion",
              call->suggestion ? cJSON_Duplicate(call->suggestion, true) : cJSON_CreateNull());
  return out;
}

typedef struct {
  const char *name;
  bool (*run)(AsCall *call);
  const char *keys; /* the allowed request keys, each after a space */
} Operation;

#define OPERATION_ROW(name, keys) {#name, as_run_##name, keys},
static const Operation OPERATIONS[] = {AS_FOR_EACH_OPERATION(OPERATION_ROW)};

static const Operation *find_operation(const char *name) {
  for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
    if (strcmp(OPERATIONS[i].name, name) == 0) return &OPERATIONS[i];
  return NULL;
}

static bool run_operation(AsCall *call, const char *name) {
  const Operation *operation = find_operation(name);
  if (!operation) return as_call_set_input_error(call, NULL, "unknown operation \"%.60s\"", name);
  if (!cJSON_IsObject(call->request))
    return as_call_set_input_error(call, NULL, "invalid request; expected a JSON object");
  if (!as_check_keys(call, call->request, operation->keys)) return false;
  if (!operation->run(call) || as_call_has_failed(call)) return false;
  if (!call->lines) as_pack_string_slots(call);
  return true;
}

static AsReply *run_call(AsSession *session, const char *operation, const cJSON *request,
                         const void *input, size_t input_size, const struct AsLine *lines,
                         size_t line_count) {
  AsReply *reply = session ? calloc(1, sizeof *reply) : NULL;
  if (!reply) return NULL;
  AsError error = {.position = AS_NO_POSITION};
  AsCall call = {.session = session,
                 .request = request,
                 .input = input ? input : "",
                 .input_size = input ? input_size : 0,
                 .result = cJSON_CreateObject(),
                 .arena = &reply->arena,
                 .progress = as_session_get_progress(session),
                 .error = &error,
                 .reply = reply,
                 .lines = lines,
                 .line_count = line_count};
  bool succeeded = run_operation(&call, operation);
  reply->failed = as_call_has_failed(&call) || !succeeded;
  reply->value = reply->failed ? create_error_json(&call) : call.result;
  if (reply->failed) cJSON_Delete(call.result);
  cJSON_Delete(call.suggestion);
  if (reply->value && !reply->arena.failed) return reply;
  as_reply_free(reply);
  return NULL;
}

AsReply *as_call_parsed(AsSession *session, const char *operation, const cJSON *request,
                        const void *input, size_t input_size) {
  return run_call(session, operation, request, input, input_size, NULL, 0);
}

AsReply *as_call_with_lines(AsSession *session, const char *operation, const cJSON *request,
                            const struct AsLine *lines, size_t line_count) {
  return run_call(session, operation, request, NULL, 0, lines, line_count);
}

AsReply *as_call(AsSession *session, const char *operation, const char *request_json,
                 const void *input, size_t input_size) {
  cJSON *request = cJSON_ParseWithOpts(request_json ? request_json : "{}", NULL, true);
  AsReply *reply = as_call_parsed(session, operation, request, input, input_size);
  cJSON_Delete(request);
  return reply;
}

bool as_reply_failed(const AsReply *reply) {
  return !reply || reply->failed;
}

const cJSON *as_get_reply_value(const AsReply *reply) {
  return reply ? reply->value : NULL;
}

/* cJSON prints a number with sprintf and checks it with sscanf, which in WebAssembly would take
 * longer than a prediction. */
static void format_numbers(cJSON *item, AsArena *arena) {
  for (; item; item = item->next) {
    format_numbers(item->child, arena);
    char *text = cJSON_IsNumber(item) ? AS_NEW(arena, char, AS_NUMBER_SIZE) : NULL;
    if (!text || !as_format_number(text, item->valuedouble, DBL_DIG)) continue;
    item->type ^= cJSON_Number | cJSON_Raw | cJSON_IsReference;
    item->valuestring = text;
  }
}

const char *as_reply_json(AsReply *reply) {
  if (!reply) return OUT_OF_MEMORY;
  if (!reply->json) {
    format_numbers(reply->value, &reply->arena);
    reply->json = cJSON_PrintBuffered(reply->value, TYPICAL_JSON_BYTES, false);
  }
  if (reply->json) return reply->json;
  reply->failed = true;
  return OUT_OF_MEMORY;
}

static const AsBlock *find_block(const AsReply *reply, size_t index) {
  const AsBlock *block = as_reply_failed(reply) ? NULL : reply->last_block;
  while (block && block->index != index) block = block->previous;
  return block;
}

const char **as_get_reply_slots(const AsReply *reply, size_t index, size_t *count) {
  const AsBlock *block = find_block(reply, index);
  if (!block || block->data) return NULL;
  *count = block->slot_count;
  return block->slots;
}

const void *as_reply_block(const AsReply *reply, size_t index, size_t *size) {
  const AsBlock *block = find_block(reply, index);
  *size = block ? block->size : 0;
  return block ? block->data : NULL;
}

void as_reply_free(AsReply *reply) {
  if (!reply) return;
  cJSON_Delete(reply->value);
  cJSON_free(reply->json);
  as_arena_free(&reply->arena);
  free(reply);
}

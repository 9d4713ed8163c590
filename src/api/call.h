/* Helpers for writing an operation. The call keeps its first error, and every function here is
 * safe to use after one, so an operation reads its whole request and then checks once:
 *
 *   bool as_run_sweep(AsCall *call) {
 *     AsSample sample;
 *     as_get_sample(call, call->request, &sample);
 *     size_t steps = as_get_count(call, call->request, "steps", 2, 1000, 50);
 *     double *values = as_put_numbers(call, call->result, "values", steps);
 *     if (as_call_has_failed(call)) return false;
 *     ...
 *   }
 */
#ifndef AS_API_CALL_H
#define AS_API_CALL_H

#include "api/alloyscope.h"
#include "api/schema.h"
#include "base/arena.h"
#include "base/progress.h"

#include <cJSON.h>

typedef struct {
  AsSession *session;
  const cJSON *request;
  const char *input;
  size_t input_size;
  cJSON *result;
  AsArena *arena;      /* lives as long as the reply; its failure fails the call */
  AsProgress progress; /* for long-running functions */
  AsError *error;      /* for functions of the core */
  const char *field;   /* the request's key that the error is about, or NULL */
  const char *text;    /* the text that the error's position is in, or NULL */
  cJSON *suggestion;   /* is returned with the error */
  AsReply *reply;
  const struct AsLine *lines; /* replaces `input`; see as_call_with_lines */
  size_t line_count;
} AsCall;

bool as_call_has_failed(AsCall *call);

/* Fails the call with an input error about `key`, unless it has failed already. Returns false. */
bool as_call_set_input_error(AsCall *call, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fails the call with "KEY is VALUE; expected `expected`", for an item of the request. */
void as_call_reject_value(AsCall *call, const cJSON *item, const char *expected);

/* Attributes the error to `key`, and drops its span and suggestion, which refer to a nested alloy.
 * The message gains the prefix `context` and, unless it is 0, `number`. */
void as_call_add_error_context(AsCall *call, const char *key, const char *context, size_t number);

/* The length in UTF-16 code units of the first `bytes` of UTF-8 text. */
double as_count_utf16_units(const char *text, size_t bytes);

/* Reading. A key that is absent or null gives the fallback, as does a NULL object. So does a value
 * of the wrong type or out of range, which also fails the call. A NULL key means `object` itself,
 * for the items of an array. */

bool as_has_key(const cJSON *object, const char *key);
/* Fails the call when the key is absent. */
bool as_require_key(AsCall *call, const cJSON *object, const char *key);
/* Fails the call when the object has a key that is not among `keys`, an AS_*_KEYS macro. */
bool as_check_keys(AsCall *call, const cJSON *object, const char *keys);

double as_get_number(AsCall *call, const cJSON *object, const char *key, double fallback);
double as_get_number_in_range(AsCall *call, const cJSON *object, const char *key, double min,
                              double max, double fallback);
size_t as_get_count(AsCall *call, const cJSON *object, const char *key, size_t min, size_t max,
                    size_t fallback);
bool as_get_bool(AsCall *call, const cJSON *object, const char *key, bool fallback);
const char *as_get_string(AsCall *call, const cJSON *object, const char *key, const char *fallback);
/* The index of the key's string among `names`. */
int as_get_choice(AsCall *call, const cJSON *object, const char *key, const char *const *names,
                  size_t count, int fallback);
/* NULL when absent. */
const cJSON *as_get_object(AsCall *call, const cJSON *object, const char *key);
const cJSON *as_get_array(AsCall *call, const cJSON *object, const char *key, size_t max_items);

/* Writing. `parent` is an object, or an array with a NULL key. Keys and strings are copied. */

cJSON *as_put_object(AsCall *call, cJSON *parent, const char *key);
cJSON *as_put_array(AsCall *call, cJSON *parent, const char *key);
/* Null unless finite. */
void as_put_number(AsCall *call, cJSON *parent, const char *key, double value);
/* Null for NULL. */
void as_put_string(AsCall *call, cJSON *parent, const char *key, const char *text);
void as_put_bool(AsCall *call, cJSON *parent, const char *key, bool value);
void as_put_null(AsCall *call, cJSON *parent, const char *key);
/* Takes ownership of `item`; NULL is an allocation failure. */
cJSON *as_put_item(AsCall *call, cJSON *parent, const char *key, cJSON *item);

/* A Float64Array in JS: returns its values to fill, all NaN, or NULL when memory runs out. */
double *as_put_numbers(AsCall *call, cJSON *parent, const char *key, size_t count);
/* An array of strings in JS. The strings are copied, and NULL is "". */
void as_put_strings(AsCall *call, cJSON *parent, const char *key, const char *const *texts,
                    size_t count);
/* The same, as slots to fill, all NULL. The strings are copied once the operation has returned, so
 * they must be constants, the session's, the request's or the arena's. */
const char **as_put_string_slots(AsCall *call, cJSON *parent, const char *key, size_t count);
/* A Uint8Array in JS. */
void as_put_bytes(AsCall *call, cJSON *parent, const char *key, const void *bytes, size_t size);

/* For the CLI: takes and gives cJSON trees. Do not mix with as_reply_json. */
AsReply *as_call_parsed(AsSession *session, const char *operation, const cJSON *request,
                        const void *input, size_t input_size);
/* Calls a row operation on lines that a fork of the open table's scanner has classified. Its
 * string slots are not packed, so the reply must not outlive the lines or the request. */
AsReply *as_call_with_lines(AsSession *session, const char *operation, const cJSON *request,
                            const struct AsLine *lines, size_t line_count);
/* The slots of a block that is not packed, in which NULL is ""; NULL for any other block. */
const char **as_get_reply_slots(const AsReply *reply, size_t index, size_t *count);
const cJSON *as_get_reply_value(const AsReply *reply);

#endif

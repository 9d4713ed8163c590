/* Alloys and conditions in requests and results (schema/shared has their schemas). */
#ifndef AS_API_SAMPLES_H
#define AS_API_SAMPLES_H

#include "api/call.h"
#include "chem/parse.h"
#include "chem/units.h"
#include "data/sample.h"

/* An AlloyInput. */
bool as_get_alloy(AsCall *call, const cJSON *object, AsComposition *out);
/* The same, with its basis, grade and notes. */
bool as_get_parsed_alloy(AsCall *call, const cJSON *object, AsParsedAlloy *out);
/* "weight" or "atomic". */
AsBasis as_get_basis(AsCall *call, const cJSON *object, const char *key, AsBasis fallback);
/* An AlloyInput's `basis` and `balance`. */
AsParseOptions as_get_parse_options(AsCall *call, const cJSON *object);
/* Conditions: changes only what the object states. Strings are borrowed from the request. */
bool as_get_conditions(AsCall *call, const cJSON *object, AsSample *sample);
/* The same. Sets the message of `note` if the solution text contradicts the chloride, else "". */
bool as_get_conditions_with_note(AsCall *call, const cJSON *object, AsSample *sample,
                                 AsError *note);
/* The conditions that the object states by key, and not through its texts. */
AsConditionSet as_get_stated_conditions(const cJSON *object);
/* A SampleInput. */
bool as_get_sample(AsCall *call, const cJSON *object, AsSample *out);
/* An element by symbol or name in any case. Other text fails the call at `key`. */
int as_parse_element_name(AsCall *call, const char *key, const char *text);
/* The same, for the string at `key`; AS_NO_ELEMENT when absent. */
int as_get_element(AsCall *call, const cJSON *object, const char *key);
/* A unit's name; the models' own unit when absent. */
AsUnit as_get_unit(AsCall *call, const cJSON *object, const char *key, AsQuantity quantity);
/* The request's `potential_unit`. */
AsUnit as_get_potential_unit(AsCall *call);
/* In the models' unit, from the number at `plain_key` or the Quantity at `key`. */
double as_get_quantity(AsCall *call, const cJSON *object, const char *plain_key, const char *key,
                       AsQuantity quantity, double fallback);

/* Text that parses to the composition, in the call's arena. */
const char *as_format_alloy(AsCall *call, const AsComposition *composition, AsBasis basis);

/* Each fills the object `out`: a Composition, a Reading, a Grade, a ConditionsUsed. */
void as_put_composition(AsCall *call, cJSON *out, const AsComposition *composition);
void as_put_parsed_alloy(AsCall *call, cJSON *out, const AsParsedAlloy *parsed_alloy);
void as_put_grade(AsCall *call, cJSON *out, const AsGrade *grade);
void as_put_conditions(AsCall *call, cJSON *out, const AsSample *sample);

#endif

/* Alloys for tests. */
#ifndef AS_TESTS_ALLOYS_H
#define AS_TESTS_ALLOYS_H

#include "chem/parse.h"
#include "math/random.h"
#include "data/sample.h"

/* Fails the test on a parse error. `options` may be NULL. */
AsParsedAlloy parse_alloy_with_options(const char *text, const AsParseOptions *options);
AsComposition parse_composition(const char *text);
/* Under the default conditions, with no texts. */
AsSample parse_sample(const char *text);

/* Between 1 and `max_element_count` random elements, with amounts that span four decades. */
AsComposition make_random_alloy(AsRandom *random, size_t max_element_count);

#endif

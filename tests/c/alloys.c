#include "alloys.h"

#include "support.h"

#include <math.h>
#include <string.h>

AsParsedAlloy parse_alloy_with_options(const char *text, const AsParseOptions *options) {
  AsParsedAlloy parsed;
  AsError error = {0};
  bool is_parsed = as_parse_alloy(text, strlen(text), options, &parsed, &error);
  if (error.code != AS_OK) print_error("%s: %s\n", text, error.message);
  require(is_parsed && error.code == AS_OK);
  return parsed;
}

AsComposition parse_composition(const char *text) {
  return parse_alloy_with_options(text, NULL).composition;
}

AsSample parse_sample(const char *text) {
  const AsComposition composition = parse_composition(text);
  AsSample sample;
  as_sample_init(&sample, &composition);
  return sample;
}

AsComposition make_random_alloy(AsRandom *random, size_t max_element_count) {
  double amounts[AS_ELEMENT_COUNT] = {0};
  for (size_t remaining = 1 + as_random_below(random, max_element_count); remaining > 0;
       remaining--)
    amounts[as_random_below(random, AS_ELEMENT_COUNT)] =
        pow(10, -4 * pow(as_random_uniform(random), 3));
  AsComposition composition;
  require(as_composition_from_atomic(&composition, amounts));
  return composition;
}

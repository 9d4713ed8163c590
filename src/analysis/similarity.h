/* Whether a measurement may be drawn beside a sample's predicted curve against temperature. */
#ifndef AS_ANALYSIS_SIMILARITY_H
#define AS_ANALYSIS_SIMILARITY_H

#include "data/sample.h"

/* True if the alloys are about as close as two heats of one grade, their heat treatments cost the
 * same resistance, and their waters agree in each of `conditions` except the temperature and the
 * surface finish. Symmetric. An absent condition agrees with any value. */
bool as_are_samples_similar(const AsSample *a, const AsSample *b, AsConditionSet conditions);

#endif

/* Shared by the tests of src/thermo. */
#ifndef AS_TESTS_THERMO_SUPPORT_H
#define AS_TESTS_THERMO_SUPPORT_H

#include "alloys.h"

#include "thermo/diagram.h"

#define SYNTHETIC_DATABASE "tests/fixtures/thermo/synthetic.tdb"

void load_database(AsDatabase *out, const char *path, const char *amendment);
/* From data/prepared. If the file is absent, skips the test, or fails it in CI. */
void load_prepared_database(AsDatabase *out, const char *file_name, const char *amendment);

/* Asserts mass balance, and that the chemical potentials are tangent to every stable phase. */
void assert_equilibrium_conditions(AsSolver *solver, const AsComposition *composition,
                                   const AsEquilibrium *equilibrium);

#endif

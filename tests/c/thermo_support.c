#include "thermo_support.h"

#include "support.h"

#include "chem/parse.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void load_database(AsDatabase *out, const char *path, const char *amendment) {
  size_t size;
  AsError error;
  char *text = read_file(path, &size);
  bool is_valid = as_parse_database(out, text, size, amendment, &error);
  free(text);
  if (!is_valid) fail_msg("%s: %s", path, error.message);
}

void load_prepared_database(AsDatabase *out, const char *file_name, const char *amendment) {
  char path[128];
  snprintf(path, sizeof path, "data/prepared/%s", file_name);
  FILE *file = fopen(path, "rb");
  if (file) {
    fclose(file);
  } else if (!getenv("CI")) {
    print_message("Skipped: %s is absent; run `npm run data`.\n", path);
    skip();
  }
  load_database(out, path, amendment);
}

/* Moving an atom from the main constituent of a sublattice to another changes G by the difference
 * of their potentials. */
static void assert_equal_potentials(AsSystem *system, const AsStablePhase *phase,
                                    const double *potentials_j_mol) {
  static double hessian[AS_MAX_SITE_FRACTIONS * AS_MAX_SITE_FRACTIONS];
  AsPhaseModel *model = &system->phases[phase->model - system->phases];
  const double *y = phase->site_fractions, rt = AS_GAS_CONSTANT * system->temperature_k;
  double gradient[AS_MAX_SITE_FRACTIONS], atoms = 0;
  double excess = rt * as_evaluate_phase(system, model, y, gradient, hessian);
  for (int i = 0; i < model->variable_count; i++) {
    double cost = 0;
    for (int c = 0; c < system->component_count; c++)
      cost += model->stoichiometry[i * system->component_count + c] * potentials_j_mol[c];
    gradient[i] = (rt * gradient[i] - cost) / model->site_ratios[i];
    excess -= cost * y[i];
    atoms += model->atoms[i] * y[i];
  }
  assert_near(excess / atoms, 0, 1e-3);
  for (int s = 0; s < model->sublattice_count; s++) {
    int largest = model->starts[s];
    for (int i = largest; i < model->starts[s + 1]; i++)
      if (y[i] > y[largest]) largest = i;
    for (int i = model->starts[s]; i < model->starts[s + 1]; i++)
      if (y[i] > 1e-9) assert_near(gradient[i], gradient[largest], 0.01);
  }
}

void assert_equilibrium_conditions(AsSolver *solver, const AsComposition *composition,
                                   const AsEquilibrium *equilibrium) {
  assert_true(equilibrium->phase_count >= 1 && equilibrium->phase_count <= composition->count);
  for (int c = 0; c < composition->count; c++) {
    double sum = 0;
    for (int i = 0; i < equilibrium->phase_count; i++)
      sum += equilibrium->phases[i].mole_fraction * equilibrium->phases[i].atomic[c];
    assert_near(sum, composition->atomic[composition->present[c]], 1e-9);
  }
  for (int i = 0; i < equilibrium->phase_count; i++)
    assert_equal_potentials(as_get_solver_system(solver), &equilibrium->phases[i],
                            equilibrium->potentials_j_mol);
}

"""Reference equilibria from pycalphad at random points, with its CPU time for each.

usage: python equilibrium.py DATABASE_DIRECTORY SEED POINT_COUNT [DATABASE_FILE]... > reference.csv

With --sweep, a database's last point is the end of a sweep, and its cpu_s is per temperature.
"""

import csv
import pathlib
import sys
import time
import warnings
from collections.abc import Iterator

import numpy as np
from pycalphad import Database, equilibrium, variables
from pycalphad.codegen.phase_record_factory import PhaseRecordFactory
from pycalphad.core.utils import filter_phases, instantiate_models, unpack_species

STEEL = {"Cr": (12, 25), "Ni": (1, 22), "Mo": (0.1, 5), "Si": (0.1, 0.8), "C": (0.005, 0.08)}
# By database file: suspended phases, base element, and the wt% range of each addition.
SYSTEMS: dict[str, tuple[str, str, dict[str, tuple[float, float]]]] = {
    "mc_fe_v2.059.tdb": (
        "BCC_DISL,H_BCC,BCC_B2,MU_PHASE_I",
        "Fe",
        {**STEEL, "Mn": (0.3, 5), "N": (0.01, 0.25)},
    ),
    "mc_ni_v2.034.tdb": (
        "BCC_B2",
        "Ni",
        {
            "Cr": (12, 20),
            "Fe": (1, 18),
            "Mo": (1, 8),
            "Nb": (0.2, 5),
            "Ti": (0.1, 2),
            "Al": (0.1, 3),
        },
    ),
    "iron4cd.tdb": (
        "FCC_4SL,A1_FCC",
        "Fe",
        {"Cr": (1, 20), "Si": (0.1, 9), "C": (0.01, 1), "N": (0.01, 0.2)},
    ),
    "mpea-02b.tdb": ("FCC_A1,BCC_A2", "Ni", {"Al": (1, 20), "Co": (5, 30), "Fe": (5, 30)}),
}
SWEEP_C = np.linspace(600, 1500, 46)
HEADER = "database suspended formula temperature_c gibbs_energy_j_mol mole_fractions cpu_s"


def compute_rows(
    path: pathlib.Path, point_count: int, generator: np.random.Generator, has_sweep: bool
) -> Iterator[list[str]]:
    suspended, base, ranges = SYSTEMS[path.name]
    database = Database(str(path))
    components = [*sorted(symbol.upper() for symbol in (base, *ranges)), "VA"]
    candidates = [name for name in database.phases if name not in suspended.split(",")]
    phases = filter_phases(database, unpack_species(database, components), candidates)
    models = instantiate_models(database, components, phases)
    state = {variables.N: 1, variables.P: 101325}
    records = PhaseRecordFactory(database, components, {**state, variables.T: 1000}, models)
    for index in range(point_count):
        weights = {symbol: generator.uniform(*bounds) for symbol, bounds in ranges.items()}
        weights[base] = 100 - sum(weights.values())
        moles = {s: weight / database.refstates[s.upper()]["mass"] for s, weight in weights.items()}
        fractions = {s: round(moles[s] / sum(moles.values()), 6) for s in ranges}
        temperature_c = int(generator.integers(500, 1500))
        conditions = {variables.X(symbol.upper()): x for symbol, x in fractions.items()}
        is_sweep = has_sweep and index == point_count - 1
        temperatures_c = SWEEP_C if is_sweep else np.array([temperature_c])
        start = time.process_time()
        result = equilibrium(
            database,
            components,
            phases,
            {**state, variables.T: temperatures_c + 273.15, **conditions},
            model=models,
            phase_records=records,
            calc_opts={"pdens": 60},
            to_xarray=False,
        )
        cpu_s = (time.process_time() - start) / len(temperatures_c)
        fractions[base] = 1 - sum(fractions.values())
        amounts = zip(result.Phase[0, 0, -1].ravel(), result.NP[0, 0, -1].ravel(), strict=True)
        stable = sorted(f"{name} {amount:.5f}" for name, amount in amounts if name)
        if stable:
            formula = "".join(f"{symbol}{100 * x:.4f}" for symbol, x in fractions.items())
            energy = f"{result.GM[0, 0, -1].item():.3f}"
            yield [
                path.name,
                suspended,
                formula,
                f"{temperatures_c[-1]:g}",
                energy,
                "; ".join(stable),
                f"{cpu_s:.3f}",
            ]


def main() -> None:
    warnings.filterwarnings("ignore")
    directory, seed, point_count, *file_names = (word for word in sys.argv[1:] if word != "--sweep")
    generator = np.random.default_rng(int(seed))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(HEADER.split())
    for file_name in file_names or SYSTEMS:
        path = pathlib.Path(directory, file_name)
        writer.writerows(compute_rows(path, int(point_count), generator, "--sweep" in sys.argv))


if __name__ == "__main__":
    main()

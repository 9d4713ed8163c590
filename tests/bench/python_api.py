"""Times the Python package, and plain Python on the same formulas. Prints rows of JSON.

usage: python python_api.py FORMULAS_CSV HEATS_CSV
"""

import json
import sys
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

import alloyscope

sys.path.append(str(Path(__file__).parents[1] / "peers"))
from descriptors import compute_descriptors, parse_formula


def measure_ms(function, run_count=5):
    return 1000 * min(timeit.repeat(function, number=1, repeat=run_count))


def featurize_in_python(formulas):
    return pd.DataFrame([compute_descriptors(parse_formula(formula)) for formula in formulas])


def compare_featurize(formulas):
    expected = featurize_in_python(formulas[:100]).replace(np.inf, np.nan)
    actual = alloyscope.featurize(formulas[:100])[expected.columns]
    np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-9)
    peer_ms = measure_ms(lambda: featurize_in_python(formulas), 1 if len(formulas) > 1000 else 5)
    own_ms = measure_ms(lambda: alloyscope.featurize(formulas))
    return [f"`featurize`, {len(formulas):,} formulas", own_ms, peer_ms]


all_formulas = list(pd.read_csv(sys.argv[1]).formula)
heats = pd.read_csv(sys.argv[2])
session = alloyscope.Session()
session.load_model("pitting")
session.load_model("phase")
request = {"alloy": "316L"}
rows = [
    compare_featurize(all_formulas[:500]),
    compare_featurize(all_formulas),
    ["`predict`, one alloy", measure_ms(lambda: alloyscope.predict("316L"), 50)],
    ["The same through `Session.call`", measure_ms(lambda: session.call("predict", request), 50)],
    [f"`predict`, {len(heats):,} steels", measure_ms(lambda: alloyscope.predict(heats), 3)],
]
print(json.dumps(rows))

"""The same cases give the same results in C, JavaScript and Python."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import alloyscope

ROOT = Path(__file__).parents[2]
DATABASE_PATH = ROOT / "tests/fixtures/thermo/synthetic.tdb"
HEATS = pd.read_csv(ROOT / "tests/samples/heats.csv")
ALLOYS = pd.read_csv(ROOT / "tests/samples/alloys.csv")
CERTIFICATES = pd.DataFrame({"grade": "316L", "Cr": [17, 15], "Ni": 11, "Mo": 2.1, "C": 0.02})

# By name: the command, its table, and the options that every interface takes.
TABLE_CASES = {
    "predict heats": ("predict", HEATS, {}),
    "predict alloys": ("predict", ALLOYS, {"ph": 5}),
    "featurize heats": ("featurize", HEATS, {}),
    "featurize alloys": ("featurize", ALLOYS, {}),
    "assess heats": ("assess", HEATS, {"temperature_c": 30, "chloride_m": 0.01}),
    "assess alloys": ("assess", ALLOYS, {"water": "seawater", "weld": "heat_tint"}),
    "check": ("check", CERTIFICATES, {"min_pren": 23}),
    "equilibrium": (
        "equilibrium",
        pd.DataFrame({"alloy": ["Fe-25Cr-5Ni", "Fe-45Cr"]}),
        {"database": str(DATABASE_PATH), "temperature_c": "600:1000:3"},
    ),
}
needs_databases = pytest.mark.skipif(
    not (ROOT / "data/prepared/mc_fe_v2.059.tdb").exists() and not os.environ.get("CI"),
    reason="the databases are absent: run `npm run data`",
)


def run_javascript(operation, request, table=None):
    rows = None if table is None else list(csv.reader(io.StringIO(table.to_csv(index=False))))
    node = ["node", "--import=tsx", "tests/python/run-operation.ts"]
    case = json.dumps({"operation": operation, "request": request, "rows": rows})
    return json.loads(subprocess.check_output(node, input=case, text=True, cwd=ROOT))


def format_flags(options):
    return [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]


@pytest.mark.parametrize("name", TABLE_CASES)
def test_tables_match_cli_and_javascript(name, run_cli, assert_same_table):
    command, table, options = TABLE_CASES[name]
    actual = getattr(alloyscope, command)(table, errors="ignore", **options)
    assert (actual.error == "").any()
    assert_same_table(actual, run_cli(command, "-", *format_flags(options), table=table))
    expected = pd.DataFrame(run_javascript(f"{command}_rows", options, table)["columns"])
    # A limit is rounded down to 0.1, so a rounding difference can change it by that much.
    assert_same_table(actual[expected.columns], expected, 0.11 if command == "assess" else 0.01)


@needs_databases
def test_optimize_checks_equilibrium_in_every_interface(run_cli, assert_same_table, monkeypatch):
    monkeypatch.delenv("ALLOYSCOPE_DATA", raising=False)
    options = {"temperature_c": 40, "candidates": 1}
    actual = alloyscope.optimize("316L", **options)
    assert (actual.equilibrium_credit != "").all()
    assert_same_table(actual, run_cli("optimize", "316L", *format_flags(options)))
    expected = pd.DataFrame(run_javascript("optimize", {"alloy": "316L", **options})["columns"])
    assert_same_table(actual, expected, tolerance=0.1)


def test_evaluate_matches_javascript(steels):
    options = {"epochs": 20, "group_by": "source"}
    actual = alloyscope.evaluate("simple", steels, **options).iloc[0]
    request = {"kind": "simple", "measurements": "table", **options}
    expected = run_javascript("evaluate", request, steels)
    assert actual.data_hash == expected["data_hash"]
    assert actual.mae_mv == pytest.approx(expected["metrics"]["mae_mv"], rel=0.01)


def test_keywords_match_flags(run_cli, assert_same_table):
    lab_path = ROOT / "tests/samples/laboratory.csv"
    actual = alloyscope.predict(
        ["304", "AlCoCrFeNi"],
        temperature={"value": 104, "unit": "F"},
        ph=5,
        potential_unit="SHE",
        model="imc",
        lab=pd.read_csv(lab_path),
    )
    flags = ["--temperature=104F", "--ph=5", "--potential-unit=SHE", "--model=imc"]
    assert_same_table(actual, run_cli("predict", "304", "AlCoCrFeNi", *flags, "--lab", lab_path))


def test_train_writes_the_model_of_the_cli(steels, tmp_path, run_cli, assert_same_table):
    paths = [tmp_path / "python.alloymodel", tmp_path / "cli.alloymodel"]
    history = alloyscope.train("simple", steels, out=paths[0], epochs=20)
    expected = run_cli("train", "simple", "-", "--epochs=20", "--out", paths[1], table=steels)
    assert_same_table(history, expected)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    actual = alloyscope.predict("316L", model=paths[0])
    assert_same_table(actual, run_cli("predict", "316L", "--model", paths[1]))


def test_evaluate_matches_cli(steels, run_cli, assert_same_table):
    actual = alloyscope.evaluate("simple", steels, epochs=20, group_by="source")
    expected = run_cli("evaluate", "simple", "-", "--epochs=20", "--group-by=source", table=steels)
    assert_same_table(actual, expected)


@pytest.mark.parametrize("front", [None, "cost"])
def test_optimize_matches_cli(front, run_cli, assert_same_table):
    actual = alloyscope.optimize("316L", bounds={"Mo": {"max": 4}}, temperature_c=40, front=front)
    flags = ["--bound=Mo=:4", "--temperature-c=40", *([f"--front={front}"] if front else [])]
    assert_same_table(actual, run_cli("optimize", "316L", *flags))


def test_optimize_uses_the_label_and_conditions_of_each_row():
    table = pd.DataFrame({"alloy": ["304", "2205"], "Temp (F)": [104, None]}, index=["a", "b"])
    result = alloyscope.optimize(table, candidates=1, temperature={"value": 303.15, "unit": "K"})
    assert result.temperature_c.to_dict() == pytest.approx({"a": 40, "b": 30})


def test_evaluate_scores_a_shipped_model(steels, run_cli, assert_same_table):
    expected = run_cli("evaluate", "--model=simple", "-", table=steels)
    assert_same_table(alloyscope.evaluate(steels, model="simple"), expected)


def test_assess_and_select_match_cli(run_cli, assert_same_table):
    service = {"temperature_c": 40, "chloride_m": 0.05, "weld": "heat_tint", "crevice": False}
    flags = ["--temperature-c=40", "--chloride-m=0.05", "--weld=heat_tint", "--crevice=0"]
    alloys = ["304", "2205", "C-276"]
    assert_same_table(alloyscope.assess(alloys, **service), run_cli("assess", *alloys, *flags))
    assert_same_table(alloyscope.select(**service), run_cli("select", *flags))


def test_equilibrium_takes_evenly_spaced_temperatures():
    for temperatures_c in (range(600, 1001, 200), [800]):
        actual = alloyscope.equilibrium(
            "Fe-45Cr", database=DATABASE_PATH, temperature_c=temperatures_c
        )
        assert actual.temperature_c.unique().tolist() == list(temperatures_c)
    with pytest.raises(alloyscope.AlloyscopeError, match="evenly spaced"):
        alloyscope.equilibrium("Fe-45Cr", database=DATABASE_PATH, temperature_c=[600, 700, 1000])


def test_equilibrium_repeats_the_index():
    table = pd.DataFrame({"alloy": ["Fe-25Cr-5Ni", "Fe-45Cr"]}, index=["b", "a"])
    actual = alloyscope.equilibrium(table, database=DATABASE_PATH, temperature_c="600:1000:3")
    total_fractions = actual.groupby(level=0).mole_fraction.sum()
    assert total_fractions.to_dict() == pytest.approx({"a": 3, "b": 3})


@needs_databases
def test_package_includes_the_default_databases(monkeypatch):
    monkeypatch.delenv("ALLOYSCOPE_DATA", raising=False)
    result = alloyscope.equilibrium("316L", temperature_c=1100)
    assert result.phase[result.mole_fraction > 0.95].tolist() == ["FCC_A1"]
    assert "Open Database License" in result.attrs["credits"][0]


def test_regression_learns_a_column_with_a_feature(steels, tmp_path, run_cli, assert_same_table):
    table = steels.assign(strain=steels.index % 5)
    table["hardness"] = 150 + 20 * table.Mo + 30 * table.strain
    path = tmp_path / "hardness.alloymodel"
    alloyscope.train("regression", table, out=path, target="hardness", features=["strain"])
    actual = alloyscope.predict(table, model=path)
    assert (actual.hardness_pred - table.hardness).abs().mean() < 0.25 * table.hardness.std()
    assert_same_table(actual, run_cli("predict", "-", "--model", path, table=table))

"""DataFrames in and out, and errors."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import alloyscope
from alloyscope import AlloyscopeError, RowErrorWarning

GAS_CONSTANT = 8.314462618


@pytest.mark.parametrize(
    "alloys",
    [
        "CoCrFeMnNi",
        ["CoCrFeMnNi"],
        iter(["CoCrFeMnNi"]),
        np.array(["CoCrFeMnNi"]),
        pd.Series(["CoCrFeMnNi"], name=0, dtype="category"),
        pd.DataFrame({"Formula": ["CoCrFeMnNi"]}, dtype="string"),
        dict.fromkeys(["Co", "Cr", "Fe", "Mn", "Ni"], 20),
    ],
)
def test_input_types(alloys):
    result = alloyscope.featurize(alloys, basis="atomic")
    assert list(result.entropy_j_mol_k) == pytest.approx([GAS_CONSTANT * math.log(5)])


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(["c", "a", "a"], name="heat"),
        pd.MultiIndex.from_tuples([(2, "x"), (1, "y"), (1, "x")]),
        pd.date_range("2020-01-01", periods=3),
    ],
)
def test_index_and_input_columns_are_preserved(index):
    columns = {
        "Cr": pd.array([18, 20, 25], "Int64"),
        "Mo": pd.array([None, 1e-5, 4], "Float64"),
        "batch": pd.Categorical(["007", "=1+1", "a\0b\x1ec"]),
        "cast on": pd.to_datetime(["2020-01-01", None, "2021-01-01"]),
    }
    table = pd.DataFrame(columns, index=index)
    original = table.copy()
    result = alloyscope.featurize(table, balance="Fe")
    assert_frame_equal(result.iloc[:, :4], original)
    assert list(result.pren) == pytest.approx([18, 20, 25 + 3.3 * 4], abs=1e-3)
    result.iloc[0, 0] = 0
    assert_frame_equal(table, original)


def test_row_conditions_override_keywords():
    table = pd.DataFrame({"alloy": "316L", "temperature_c": [60, None]}, index=[5, 5])
    result = alloyscope.predict(table, temperature_c=np.float32(30))
    assert list(result.temperature_c) == [60, 30]
    expected = [alloyscope.predict("316L", temperature_c=t).epit_pred_mv_sce[0] for t in (60, 30)]
    assert list(result.epit_pred_mv_sce) == expected


def test_two_level_header_gives_units():
    header = pd.MultiIndex.from_tuples([("Cr", "wt%"), ("Ni", "wt%"), ("N", "ppm")])
    result = alloyscope.featurize(pd.DataFrame([[18, 8, 1000]], columns=header), balance="Fe")
    assert list(result.pren) == pytest.approx([18 + 16 * 0.1])


def test_empty_input_and_empty_rows():
    expected_columns = list(alloyscope.predict("316L").columns)
    assert list(alloyscope.predict([]).columns) == expected_columns
    result = alloyscope.predict([None, "316L", "", np.nan])
    assert list(result.epit_pred_mv_sce.notna()) == [False, True, False, False]


def test_chunks_keep_row_order():
    chromium = np.linspace(12, 30, 9000)
    events = []
    result = alloyscope.featurize(
        pd.DataFrame({"Cr": chromium, "Ni": 8}), balance="Fe", progress=events.append
    )
    np.testing.assert_allclose(result.pren, chromium)
    assert events[-1]["done"] == events[-1]["total"] > 1


def test_threads_do_not_share_a_table():
    def compute_pren(index):
        order = ["Cr", "Mo"] if index % 2 else ["Mo", "Cr"]
        table = pd.DataFrame({"Cr": [15 + index / 10], "Mo": 1})[order]
        return alloyscope.featurize(table, balance="Fe").pren[0]

    with ThreadPoolExecutor(4) as executor:
        actual = list(executor.map(compute_pren, range(60)))
    assert actual == pytest.approx([18.3 + index / 10 for index in range(60)])


def test_invalid_alloy_raises_with_its_span_and_suggestion():
    with pytest.raises(AlloyscopeError) as raised:
        alloyscope.predict("Cr 18, Ni 8")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.field, error.suggestion["balance"]) == ("input", "alloy", "Fe")


def test_invalid_row_warns_or_raises():
    alloys = pd.Series(["316L", "Fe-18Xx", "304"], index=list("abc"))
    with pytest.warns(RowErrorWarning, match="1 of 3 rows.*row b") as warnings:
        result = alloyscope.predict(alloys)
    assert warnings[0].filename == __file__
    assert [bool(message) for message in result.error] == [False, True, False]
    with pytest.raises(AlloyscopeError, match=r"row b.*Xx"):
        alloyscope.predict(alloys, errors="raise")


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"temperatur_c": 60}, "temperatur_c"),
        ({"temperature_c": math.nan}, "temperature_c is nan"),
        ({"errors": "skip"}, 'errors is "skip"'),
        ({"model": "missing"}, 'model is "missing"'),
        ({"model": ["simple", "process"]}, "pitting_model is both"),
        ({"lab": pd.DataFrame({"alloy": ["Xx"], "epit_mv_sce": [100]})}, "lab: "),
        ({"lab": pd.DataFrame({"alloy": ["304"], "result": [100]})}, "lab has no measured"),
        ({"evidence": 1}, "data is missing"),
    ],
)
@pytest.mark.filterwarnings("ignore::alloyscope.RowErrorWarning")
def test_invalid_keyword_raises(options, expected_message, monkeypatch):
    monkeypatch.delenv("ALLOYSCOPE_DATA", raising=False)
    with pytest.raises(AlloyscopeError, match=expected_message):
        alloyscope.predict("316L", **options)


def test_evidence_lists_rows_of_the_data_directory(steels, tmp_path):
    steels.to_csv(tmp_path / "pitting.csv", sep=";", index=False)
    (tmp_path / "phases.csv").write_text("formula,intermetallic\nCoCrFeNi,0\n")
    result = alloyscope.predict(steels.iloc[[3]], evidence=1, data=tmp_path)
    assert "synthetic 3" in result.nearest_pitting_1[3]


def test_later_header_applies_across_chunks():
    rows = [["17", "83"], ["Fe", "Cr"], *[["80", "20"]] * 3000]
    result = alloyscope.featurize(pd.DataFrame(rows, columns=["Cr", "Fe"]))
    assert result["reading_wt"].iloc[[0, 1, -1]].tolist() == [
        "Fe 83, Cr 17 wt%",
        "",
        "Fe 80, Cr 20 wt%",
    ]


def test_frame_with_a_row_per_element_is_transposed():
    frame = pd.DataFrame({"Element": ["Fe", "Cr"], "Heat 1": [83, 17], "Heat 2": [80, 20]})
    result = alloyscope.featurize(frame)
    assert result["Element"].tolist() == ["Heat 1", "Heat 2"]
    assert result["pren"].tolist() == pytest.approx([17, 20])


def test_evidence_follows_a_changed_table(tmp_path):
    (tmp_path / "phases.csv").write_text("alloy,fcc\nCoCrFeNi,1\n")
    for potential_mv in (300, 1000):
        (tmp_path / "pitting.csv").write_text(f"alloy,epit_mv_sce\n316L,{potential_mv}\n")
        result = alloyscope.predict("316L", evidence=1, data=tmp_path)
        assert f"measured {potential_mv} mV" in result.nearest_pitting_1[0]
    assert "nearest_pitting_1" not in alloyscope.predict("316L")


def test_a_row_of_a_frame_is_one_alloy():
    table = pd.DataFrame({"Cr": [17, 22], "Ni": [12, 5.5], "temperature_c": 40}, index=["A", "B"])
    expected = alloyscope.predict(table, balance="Fe").cpt_pred_c
    actual = table.apply(
        lambda row: alloyscope.predict(row, balance="Fe").cpt_pred_c.item(), axis=1
    )
    assert actual.to_dict() == pytest.approx(expected.to_dict())
    labelled = alloyscope.featurize(pd.Series(["304", "316L"], index=["C", "N"]))
    assert labelled.alloy.to_dict() == {"C": "304", "N": "316L"}


@pytest.mark.parametrize("alloys", [304, {"alloy": ["304"]}, np.array([["304"]])])
def test_other_containers_give_the_same_alloy(alloys):
    assert alloyscope.featurize(alloys).pren.tolist() == alloyscope.featurize("304").pren.tolist()


def test_a_wrapped_analysis_gives_one_row():
    table = pd.DataFrame([[0.02, 1], ["Cr", "Ni"], [17, 10]], columns=["C", "Mn"])
    result = alloyscope.featurize(table, balance="Fe")
    assert result.reading_wt.tolist() == ["Fe 71.98, Cr 17, Ni 10, Mn 1, C 0.02 wt%"]

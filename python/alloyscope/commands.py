"""The functions that take alloys. Each returns the columns of the command of the same name."""

from collections.abc import Mapping
from typing import Any, NotRequired, Unpack, get_args

import numpy as np
import pandas as pd

from . import schema
from ._context import ModelKeywords, open_session, select_alloy_options
from ._databases import load_databases
from ._rows import ProgressKeywords, TableKeywords, run_on_rows
from ._tables import Alloys, FilePath
from .errors import AlloyscopeError

# The columns of `predict` that are also request keys.
SAMPLE_COLUMNS = {*schema.ConditionsUsed.__annotations__, *get_args(schema.TextField)}


class PredictKeywords(schema.PredictRows_Keywords, TableKeywords, ModelKeywords):
    pass


class AssessKeywords(schema.AssessRows_Keywords, TableKeywords, ModelKeywords):
    pass


class CheckKeywords(schema.CheckRows_Keywords, TableKeywords, ModelKeywords):
    pass


class EquilibriumKeywords(schema.EquilibriumRows_Keywords, ProgressKeywords):
    database: NotRequired[FilePath]
    """A TDB file, used as written. The default is chosen by the alloy."""
    data: NotRequired[FilePath]
    """The directory of the default databases, if the package was built without them."""


class SelectKeywords(schema.Select_Keywords, ModelKeywords):
    pass


class OptimizeKeywords(schema.Optimize_Keywords, ModelKeywords):
    pass


def predict(alloys: Alloys, **options: Unpack[PredictKeywords]) -> pd.DataFrame:
    """Predicts corrosion outputs with 90 % intervals, and phase probabilities.

    Conditions given as keywords apply to the rows that state none.
    """
    return run_on_rows("predict_rows", alloys, options)


def featurize(alloys: Alloys, **options: Unpack[ProgressKeywords]) -> pd.DataFrame:
    """Computes the descriptors, PREN, density and empirical rules."""
    return run_on_rows("featurize_rows", alloys, options)


def assess(alloys: Alloys, **options: Unpack[AssessKeywords]) -> pd.DataFrame:
    """Gives the verdict on each alloy in service, with its margin and limits."""
    return run_on_rows("assess_rows", alloys, options)


def check(analyses: Alloys, **options: Unpack[CheckKeywords]) -> pd.DataFrame:
    """Checks each analysis against the specification of its grade."""
    return run_on_rows("check_rows", analyses, options)


def format_temperature_range(temperatures_c: Any) -> str:
    values = np.asarray(temperatures_c, float).ravel()
    if not values.size or not np.allclose(values, np.linspace(values[0], values[-1], values.size)):
        expected = "evenly spaced values; give others as a temperature_c column"
        message = f"temperature_c is {temperatures_c}; expected {expected}"
        raise AlloyscopeError(message, field="temperature_c")
    return f"{values[0]}:{values[-1]}:{values.size}" if values.size > 1 else f"{values[0]}"


def equilibrium(alloys: Alloys, **options: Unpack[EquilibriumKeywords]) -> pd.DataFrame:
    """Computes the stable phases: one row per phase and temperature, with its alloy's index label.

    `attrs["credits"]` has the credit that the databases' licence requires.
    """
    request: dict[str, Any] = {"database": None, **options}
    if np.ndim(request.get("temperature_c", 0)) > 0:
        request["temperature_c"] = format_temperature_range(request["temperature_c"])
    return run_on_rows("equilibrium_rows", alloys, request, is_chunked=False)


def run_command(operation: str, keywords: Mapping[str, Any]) -> pd.DataFrame:
    """Runs an operation whose result includes the table that the command prints."""
    options = dict(keywords)
    progress = options.pop("progress", None)
    data_directory = options.get("data")
    with open_session(options) as session:
        if operation == "optimize":  # for the equilibrium check of each candidate
            load_databases(session, None, data_directory, is_required=False)
        result = session.call_untyped(operation, options, progress)
    frame = pd.DataFrame(result["front_columns" if options.get("front") else "columns"])
    frame.attrs["notes"] = result.get("notes", [])
    return frame


def select(**options: Unpack[SelectKeywords]) -> pd.DataFrame:
    """Assesses the built-in grades in one service, the cheapest resistant grade first."""
    return run_command("select", options)


def optimize(alloys: Alloys, **options: Unpack[OptimizeKeywords]) -> pd.DataFrame:
    """Proposes better alloys within the constraints, the best first.

    With several starting alloys, the candidates of each have its index label.
    """
    if isinstance(alloys, str | Mapping):
        return run_command("optimize", {**options, "alloy": alloys})
    condition_keys = schema.Conditions.__annotations__
    conditions = {key: value for key, value in options.items() if key in condition_keys}
    row_options: dict[str, Any] = {**select_alloy_options(options), **conditions, "errors": "raise"}
    starts = run_on_rows("predict_rows", alloys, row_options)
    # The resolved conditions of each row replace those given with a unit.
    shared = {
        key: value for key, value in options.items() if not isinstance(conditions.get(key), dict)
    }
    frames = []
    for position, start in enumerate(starts.to_dict("records")):
        if not start["reading_wt"]:
            continue
        stated = {key: start[key] for key in SAMPLE_COLUMNS if pd.notna(start.get(key))}
        frame = run_command("optimize", {**shared, **stated, "alloy": start["reading_wt"]})
        frames.append(frame.set_axis(starts.index[[position] * len(frame)], axis=0))
    return pd.concat(frames) if frames else pd.DataFrame()

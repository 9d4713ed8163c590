"""Prepares a session for one function call: its models, calibration rows, tables and databases."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from ._databases import load_databases
from ._tables import FilePath, Table, load_measurements
from .errors import AlloyscopeError, RowErrorWarning
from .schema import AlloyOptions, OnProgress
from .session import Session

DEFAULT_MODELS = ("pitting", "phase")
EVIDENCE_FILES = {"pitting": "pitting.csv", "phase": "phases.csv"}


class ModelKeywords(TypedDict):
    model: NotRequired[FilePath | Sequence[FilePath]]
    """Shipped kinds or model files. Each replaces the default model with the same target."""
    lab: NotRequired[Table | Sequence[Mapping[str, Any]]]
    """The user's own measurements, to calibrate on."""
    data: NotRequired[FilePath]
    """The directory of the prepared tables, for `evidence`. ALLOYSCOPE_DATA by default."""
    progress: NotRequired[OnProgress]


# Sessions that hold only the default models, databases and evidence tables.
# list.pop and list.append are atomic.
idle_sessions: list[Session] = []


def create_session() -> Session:
    session = Session()
    for kind in DEFAULT_MODELS:
        session.load_model(kind)
    return session


def select_alloy_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {key: options[key] for key in AlloyOptions.__annotations__ if key in options}


def load_models(session: Session, options: dict[str, Any]) -> None:
    for key, model in list(options.items()):
        if key.endswith("_model") and model not in ("none", None):
            options[key] = session.load_model(model)["name"]
    models = options.pop("model", None) or []
    for model in [models] if isinstance(models, str | os.PathLike) else models:
        summary = session.load_model(model)
        key = f"{summary['target']}_model"
        if options.setdefault(key, summary["name"]) != summary["name"]:
            message = f'{key} is both "{options[key]}" and "{model}"; expected one model'
            raise AlloyscopeError(message, field="model")


def load_evidence(session: Session, directory: FilePath | None) -> None:
    directory = directory or os.environ.get("ALLOYSCOPE_DATA")
    if not directory:
        message = "data is missing; evidence needs the directory that `npm run data` prepares"
        raise AlloyscopeError(message, field="data")
    for name, file_name in EVIDENCE_FILES.items():
        path = Path(directory, file_name)
        load = partial(load_measurements, session, name, path, {})
        session._load_file_once("measurements", name, path, load)


@contextmanager
def open_session(options: dict[str, Any]) -> Iterator[Session]:
    """Loads what `options` refers to, and replaces those values with names in the session."""
    try:
        session = idle_sessions.pop()
    except IndexError:
        session = create_session()
    is_reusable = all(
        value is None
        for key, value in options.items()
        if key.endswith(("model", "lab", "database"))
    )
    load_models(session, options)
    if options.get("lab") is not None and not isinstance(options["lab"], list):
        table_options = {**select_alloy_options(options), "is_lab": True}
        summary = load_measurements(session, "lab", options["lab"], table_options)
        for row in summary["unused_rows"]:
            message = f"lab: row {row['row']} is left out: {row['message']}"
            warnings.warn(message, RowErrorWarning, stacklevel=5)
        if not summary["pitting_rows"]:
            message = "lab has no measured value; expected a column such as epit_mv_sce"
            raise AlloyscopeError(message, field="lab")
        options["lab"] = "lab"
    data_directory = options.pop("data", None)
    if options.get("evidence"):
        load_evidence(session, data_directory)
    if "database" in options:
        options["database"] = load_databases(session, options["database"], data_directory)
    yield session
    if is_reusable:
        idle_sessions.append(session)

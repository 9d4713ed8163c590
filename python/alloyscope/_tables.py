"""Conversion between DataFrames and the core's rows and columns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from ._binding import CELL_END, join_cells, pack_lines, remove_terminators
from .errors import AlloyscopeError
from .session import Session

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

FilePath: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = pd.DataFrame | FilePath
"""A DataFrame, or the path of delimited text in UTF-8."""
Alloys: TypeAlias = Table | Mapping[str, float] | Iterable[str] | Iterable[Mapping[str, Any]]
"""One alloy as a string or as amounts by element, several alloys, or a table."""


@dataclass
class InputTable:
    """The parts of a DataFrame, which take far less time to create than one."""

    header_rows: list[list[str]]
    """One for each level of the column index."""
    columns: list[Any]
    """NumPy or pandas arrays."""
    index: pd.Index

    def take_rows(self, positions: Any) -> "InputTable":
        columns = [column[positions] for column in self.columns]
        return InputTable(self.header_rows, columns, self.index[positions])

    def format_lines(self) -> list[str]:
        """The header rows, then the data rows, for `pack_lines`."""
        columns = list(map(format_cells, self.columns))
        lines = columns[0] if len(columns) == 1 else map(CELL_END.join, zip(*columns, strict=True))
        return [*map(join_cells, self.header_rows), *lines]

    def get_decimal_mark(self) -> str | None:
        """Floats are formatted with a point. In a table of strings the core infers the mark."""
        return "." if any(column.dtype.kind == "f" for column in self.columns) else None


def split_frame(frame: pd.DataFrame) -> InputTable:
    header_rows = [
        [str(name) for name in frame.columns.get_level_values(level)]
        for level in range(frame.columns.nlevels)
    ]
    columns = [
        column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array
        for _, column in frame.items()
    ]
    return InputTable(header_rows, columns, frame.index)


def is_table_row(series: pd.Series) -> bool:
    """Whether the labels are a table's headers, as in `frame.apply(function, axis=1)`."""
    if series.empty or not all(isinstance(label, str) for label in series.index):
        return False
    if "alloy" not in series.index and all(isinstance(value, str) for value in series.dropna()):
        return False
    request = {"rows": [list(series.index)], "alloy_only": True}
    return Session()._call_directly("open_table", request)["problem"] is None


def to_input_table(alloys: Alloys) -> InputTable:
    if isinstance(alloys, pd.DataFrame):
        return split_frame(alloys)
    if isinstance(alloys, pd.Series):
        if is_table_row(alloys):
            return split_frame(alloys.to_frame().T.infer_objects())
        return split_frame(alloys.to_frame("alloy"))
    if isinstance(alloys, os.PathLike) or (
        isinstance(alloys, str) and alloys.endswith(TABLE_SUFFIXES)
    ):
        raise TypeError(f"alloys is the path {alloys}; expected a DataFrame, as from read_csv")
    if isinstance(alloys, Mapping) and any(map(is_list_like, alloys.values())):
        return split_frame(pd.DataFrame(alloys))
    if isinstance(alloys, np.ndarray):
        alloys = (alloys[:, 0] if alloys.shape[1:] == (1,) else alloys).tolist()
    is_one_alloy = isinstance(alloys, Mapping) or not is_list_like(alloys)
    items: list[Any] = [alloys] if is_one_alloy else list(cast(Iterable[Any], alloys))
    if items and isinstance(items[0], Mapping):
        return split_frame(pd.DataFrame(items))
    column = np.fromiter(items, object, len(items))
    return InputTable([["alloy"]], [column], pd.RangeIndex(len(items)))


def format_cells(column: Any) -> Sequence[str]:
    """A missing value is an empty cell. Each distinct number is formatted once."""
    if column.dtype.kind in "biuf":
        codes, values = pd.factorize(column)
        cells: list[str] = np.array([*map(str, values.tolist()), ""], object)[codes].tolist()
        return cells
    try:
        return remove_terminators(np.asarray(column).tolist())
    except TypeError:  # some value is not a string
        objects = pd.Series(column).to_numpy(object, na_value="")
        return remove_terminators(list(map(str, objects)))


def load_measurements(
    session: Session, name: str, table: Table, table_options: Mapping[str, Any]
) -> Any:
    if isinstance(table, str | os.PathLike):
        split = session.call("split_table", {"bytes": Path(table).read_bytes()})
        request: dict[str, Any] = {"bytes": split["packed_rows"]}
    else:
        parts = to_input_table(table)
        rows = pack_lines(parts.format_lines())
        request = {"bytes": rows, "decimal_mark": parts.get_decimal_mark()}
    try:
        return session.call_untyped("load_measurements", {**request, **table_options, "name": name})
    except AlloyscopeError as error:
        error.args = (f"{name}: {error}",)
        raise

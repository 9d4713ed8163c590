"""Assembles the results of an operation on rows into a DataFrame."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._binding import read_block, read_json, read_strings
from ._tables import InputTable


class ResultColumns:
    """Preallocated columns, into which the reply for each chunk of rows is copied once."""

    def __init__(self, references: Mapping[str, Mapping[str, int]], row_count: int) -> None:
        number_names = [name for name, block in references.items() if "$numbers" in block]
        string_names = [name for name, block in references.items() if "$texts" in block]
        numbers = np.empty((len(number_names), row_count))
        strings = np.empty((len(string_names), row_count), object)
        self.arrays: dict[str, NDArray[Any]] = dict.fromkeys(references, numbers)
        self.arrays.update(zip(number_names, numbers, strict=True))
        self.arrays.update(zip(string_names, strings, strict=True))

    def store_reply(self, offset: int, reply: int) -> Any:
        """Fills the rows from `offset`, and returns the rest of the result."""
        result = read_json(reply)
        row_count = result["count"]
        rows = slice(offset, offset + row_count)
        for name, block in result.pop("columns").items():
            target = self.arrays[name][rows]
            if "$numbers" in block:
                target.data.cast("B")[:] = read_block(reply, block["$numbers"])
            elif len(read_block(reply, block["$texts"])) == row_count:  # only terminators
                target.fill("")
            else:
                target[:] = read_strings(reply, block["$texts"])
        return result


def join_columns(
    table: InputTable, results: Mapping[str, Any], joined: Sequence[Mapping[str, Any]]
) -> pd.DataFrame:
    """The input's columns, then the results, named and merged as `joined` says."""
    result_columns = list(results.values())
    columns = {}
    for column in joined:
        input_index, result_index = column["input"], column["result"]
        if input_index < 0:
            values = result_columns[result_index]
        elif result_index < 0:
            values = table.columns[input_index].copy()
        else:
            cells = pd.Series(table.columns[input_index])
            is_stated = cells.notna() & (cells != "")
            values = cells.where(is_stated, result_columns[result_index]).array
        columns[column["name"]] = values
    return pd.DataFrame(columns, index=table.index, copy=False)

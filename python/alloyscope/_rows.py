"""Runs an operation on every row of a table."""

import warnings
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, NotRequired

import pandas as pd

from ._binding import ReplyReader, join_cells, pack_lines, read_json
from ._context import open_session, select_alloy_options
from ._results import ResultColumns, join_columns
from ._tables import Alloys, InputTable, split_frame, to_input_table
from .errors import AlloyscopeError, RowErrorWarning
from .schema import AlloyOptions, OnProgress
from .session import Session

CHUNK_ROW_COUNT = 2048
HEAD_ROW_COUNT = int(Session().call("catalogue", {})["limits"]["head_rows"])


class TableKeywords(AlloyOptions):
    errors: NotRequired[Literal["raise", "warn", "ignore"]]
    """What a failed row does. The default is "raise" for one alloy and "warn" for several."""


class ProgressKeywords(TableKeywords):
    progress: NotRequired[OnProgress]


def report_row_errors(result: pd.DataFrame, messages: Any, policy: str) -> None:
    failed_indices = [index for index, message in enumerate(messages) if message]
    first = f"row {result.index[failed_indices[0]]}: {messages[failed_indices[0]]}"
    if policy == "raise":
        raise AlloyscopeError(first if len(result) > 1 else messages[0])
    summary = f"{len(failed_indices)} of {len(result)} rows failed (see the error column); {first}"
    warnings.warn(summary, RowErrorWarning, stacklevel=4)


class OpenTable:
    """A table, opened in a session for the operations on rows."""

    def __init__(self, session: Session, table: InputTable, options: Mapping[str, Any]) -> None:
        self.session = session
        self.options: dict[str, Any] = {
            "decimal_mark": table.get_decimal_mark(),
            "omit_choices": True,
            **options,
        }
        self.lines = table.format_lines()
        layout = self.open_lines(HEAD_ROW_COUNT)
        if "rows" in layout:  # the core transposed the table, or merged its wrapped rows
            layout = self.open_lines(len(self.lines))
            self.start = layout["first_data_row"]
            # A merged row leaves an empty one.
            data_rows = [row for row in layout["rows"][self.start :] if row]
            self.lines = list(map(join_cells, layout["rows"][: self.start] + data_rows))
            frame = pd.DataFrame(data_rows)
            self.data = split_frame(frame.reindex(columns=range(len(layout["columns"]))))
        else:
            # Leading rows of the frame may be a title, the real header or its units.
            skipped_count = max(layout["first_data_row"] - len(table.header_rows), 0)
            self.start = len(table.header_rows) + skipped_count
            self.data = table.take_rows(slice(skipped_count, None)) if skipped_count else table

    def open_lines(self, line_count: int) -> Any:
        request: dict[str, Any] = {"bytes": pack_lines(self.lines[:line_count]), **self.options}
        return self.session._call_directly("open_table", request, read_json)

    def run_in_chunks(
        self, operation: str, request: Mapping[str, Any], progress: OnProgress | None
    ) -> Any:
        """Returns one result for all rows."""
        session = self.session
        # The result for no rows names the columns. With `lab`, that call also calibrates.
        if request.get("lab"):
            result = session._call_concurrently(operation, [(request, read_json)])[0]
        else:
            result = session._call_directly(operation, request, read_json)
        columns = ResultColumns(result["columns"], len(self.lines) - self.start)
        offsets = range(self.start, len(self.lines), CHUNK_ROW_COUNT)
        calls: list[tuple[dict[str, Any], ReplyReader]] = [
            (
                {**request, "bytes": pack_lines(self.lines[offset : offset + CHUNK_ROW_COUNT])},
                partial(columns.store_reply, offset - self.start),
            )
            for offset in offsets
        ]
        if len(calls) == 1 and not progress:
            chunks = [session._call_directly(operation, *calls[0])]
        else:
            chunks = session._call_concurrently(operation, calls, progress)
        if len(chunks) > 1 and any(chunk["empty_rows"] for chunk in chunks):
            # A later header or note applies across chunks, so the core must see the whole table.
            self.open_lines(len(self.lines))
            for (chunk_request, _), offset in zip(calls, offsets, strict=True):
                chunk_request["first_row"] = offset
            chunks = session._call_concurrently(operation, calls, progress)
        failed_count = sum(chunk["failed"] for chunk in chunks)
        return {**result, "columns": columns.arrays, "failed": failed_count}

    def run_at_once(
        self, operation: str, request: Mapping[str, Any], progress: OnProgress | None
    ) -> Any:
        rows = pack_lines(self.lines[self.start :])
        return self.session.call_untyped(operation, {**request, "bytes": rows}, progress)


def run_on_rows(
    operation: str, alloys: Alloys, keywords: Mapping[str, Any], is_chunked: bool = True
) -> pd.DataFrame:
    """An operation whose columns depend on the rows takes them all at once: `is_chunked=False`."""
    options = dict(keywords)
    progress = options.pop("progress", None)
    policy = options.pop("errors", "raise" if isinstance(alloys, str | Mapping) else "warn")
    if policy not in ("raise", "warn", "ignore"):
        message = f'errors is "{policy}"; expected raise, warn or ignore'
        raise AlloyscopeError(message, field="errors")
    with open_session(options) as session:
        alloy_options = select_alloy_options(options)
        request = {key: value for key, value in options.items() if key not in alloy_options}
        table = OpenTable(session, to_input_table(alloys), alloy_options)
        run_operation = table.run_in_chunks if is_chunked else table.run_at_once
        result = run_operation(operation, request, progress)
        if result["failed"] and policy == "raise" and isinstance(alloys, str):
            # The parser's own error has the span and the suggestion.
            session.call_untyped("read_alloy", {"alloy": alloys, **alloy_options})
    row_indices = result.get("row_indices")
    data = table.data if row_indices is None else table.data.take_rows(row_indices.astype(int))
    joined = result["joined"]
    if not isinstance(alloys, pd.DataFrame):  # as for alloys on the command line
        joined = [column for column in joined if column["name"] != "extra_cells"]
    frame = join_columns(data, result["columns"], joined)
    frame.attrs = {key: result[key] for key in ("notes", "credits") if key in result}
    if result["failed"] and policy != "ignore":
        report_row_errors(frame, result["columns"]["error"], policy)
    return frame

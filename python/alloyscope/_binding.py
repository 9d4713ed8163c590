"""ctypes declarations of alloyscope.h, and the encoding of requests and replies."""

import ctypes
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_double, c_size_t, c_void_p
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .errors import AlloyscopeError

CELL_END = "\0"
ROW_END = "\x1e"

ReportCallback = ctypes.CFUNCTYPE(
    c_bool, c_void_p, c_char_p, c_size_t, c_size_t, POINTER(c_double), c_size_t
)

# The return type, then the parameter types.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "as_version": (c_char_p,),
    "as_session_new": (c_void_p,),
    "as_session_free": (None, c_void_p),
    "as_session_on_progress": (None, c_void_p, ReportCallback, c_void_p),
    "as_call": (c_void_p, c_void_p, c_char_p, c_char_p, c_char_p, c_size_t),
    "as_reply_failed": (c_bool, c_void_p),
    "as_reply_json": (c_char_p, c_void_p),
    "as_reply_block": (c_void_p, c_void_p, c_size_t, POINTER(c_size_t)),
    "as_reply_free": (None, c_void_p),
}

LIBRARY_PATH = str(Path(__file__).with_name("_library.abi3.so"))
# Only as_call releases the GIL: after a short call, reacquiring it would take longer than the call.
library = ctypes.PyDLL(LIBRARY_PATH)
library.as_call = ctypes.CDLL(LIBRARY_PATH).as_call  # type: ignore[attr-defined]
for function_name, signature in SIGNATURES.items():
    function = getattr(library, function_name)
    function.restype, *function.argtypes = signature

# One array type for blocks of every size: ctypes would create a class for each length.
AddressRange = ctypes.c_char * sys.maxsize

ReplyReader: TypeAlias = Callable[[int], Any]
"""Converts a successful reply, given its address, before it is freed."""


def remove_terminators(cells: Sequence[str]) -> Sequence[str]:
    """Terminator characters inside a cell become spaces."""
    text = "".join(cells)
    if CELL_END not in text and ROW_END not in text:
        return cells
    return [cell.replace(CELL_END, " ").replace(ROW_END, " ") for cell in cells]


def pack_lines(lines: Iterable[str]) -> bytes:
    """Each line is a row's cells, separated by CELL_END."""
    return (CELL_END + ROW_END).join([*lines, ""]).encode(errors="replace")


def join_cells(row: Sequence[str]) -> str:
    return CELL_END.join(remove_terminators(row))


def to_json_value(key: str, value: Any) -> Any:
    """Converts NumPy values and paths. C would end a string at a NUL, and JSON has no NaN."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str | os.PathLike):
        return os.fspath(value).replace("\0", " ")
    if isinstance(value, Mapping):
        return {name: to_json_value(name, item) for name, item in value.items()}
    if isinstance(value, list | tuple | set | range):
        return [to_json_value(key, item) for item in value]
    if isinstance(value, float) and not np.isfinite(value):
        raise AlloyscopeError(f"{key} is {value}; expected a finite number", field=key)
    return value


def encode_request(request: Mapping[str, Any]) -> tuple[bytes, bytes]:
    """Returns the JSON and the binary input."""
    fields = dict(request)
    if "rows" in fields:
        binary_input = pack_lines(map(join_cells, fields.pop("rows")))
    elif "matrix" in fields:
        binary_input = np.asarray(fields.pop("matrix"), np.float64).tobytes()
    else:
        binary_input = bytes(fields.pop("bytes", b""))
    return json.dumps(to_json_value("request", fields)).encode(), binary_input


def read_block(reply: int, index: int) -> memoryview:
    """A view that is valid until the reply is freed."""
    size = c_size_t()
    address = library.as_reply_block(reply, index, size)
    return memoryview(AddressRange.from_address(address or 0)).cast("B")[: size.value]


def read_strings(reply: int, index: int) -> list[str]:
    strings = str(read_block(reply, index), "utf-8", "replace").split("\0")
    strings.pop()
    return strings


def decode_block_reference(reply: int, value: dict[str, Any]) -> Any:
    if "$numbers" in value:
        return np.frombuffer(read_block(reply, value["$numbers"]), np.float64).copy()
    if "$texts" in value:
        return read_strings(reply, value["$texts"])
    if "$bytes" in value:
        return read_block(reply, value["$bytes"]).tobytes()
    return value


def read_json(reply: int) -> Any:
    """The result, with references in place of its blocks."""
    return json.loads(library.as_reply_json(reply).decode(errors="replace"))


def read_result(reply: int) -> Any:
    return json.loads(
        library.as_reply_json(reply).decode(errors="replace"),
        object_hook=lambda value: decode_block_reference(reply, value),
    )


def invoke(
    session: int, operation: str, request: Mapping[str, Any], read_reply: ReplyReader
) -> Any:
    """Runs an operation on the calling thread, with the GIL released."""
    request_json, binary_input = encode_request(request)
    reply = library.as_call(
        session, operation.encode(), request_json, binary_input, len(binary_input)
    )
    try:
        library.as_reply_json(reply)  # printing the JSON can itself run out of memory
        if library.as_reply_failed(reply):
            raise AlloyscopeError(**read_json(reply))
        return read_reply(reply)
    finally:
        library.as_reply_free(reply)

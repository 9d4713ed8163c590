"""A session of the core: named models and tables, and the operations on them."""

import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ._binding import ReplyReader, ReportCallback, invoke, library, read_result
from .errors import AlloyscopeError
from .schema import ModelSummary, OnProgress, Operations, Progress

MODEL_DIRECTORY = Path(__file__).with_name("models")


def get_thread_count() -> int:
    """OMP_NUM_THREADS applies to row chunks as it does to the core's own threads."""
    requested = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(requested)) if requested.isdecimal() else os.cpu_count() or 1


def list_shipped_models() -> list[str]:
    return sorted(path.stem for path in MODEL_DIRECTORY.glob("*.alloymodel"))


class ProgressForwarder:
    """Forwards progress events, and cancels the operation once `error` is set."""

    def __init__(self, progress: OnProgress | None) -> None:
        self.progress = progress
        self.error: BaseException | None = None

    def send(self, stage: str, done: int, total: int, values: Sequence[float]) -> None:
        event: Progress = {"stage": stage, "done": done, "total": total, "values": np.array(values)}
        if self.progress and self.progress(event) is False:
            raise AlloyscopeError("cancelled by the progress callback", "cancelled")

    def should_continue(self, *_event: object) -> bool:
        return self.error is None

    def report(
        self, _context: int, stage: bytes, done: int, total: int, values: Any, value_count: int
    ) -> bool:
        # An exception cannot unwind the C stack, so it is stored and raised after the call.
        try:
            if self.progress and self.error is None:
                self.send(stage.decode(), done, total, values[:value_count])
        except BaseException as error:
            self.error = error
        return self.should_continue()


class Session(Operations):
    """Runs any operation with `call`. Use a session from one thread at a time."""

    def __init__(self) -> None:
        self._handle = library.as_session_new()
        if not self._handle:
            raise MemoryError
        self._lock = threading.Lock()
        self._file_versions: dict[tuple[str, str], object] = {}
        weakref.finalize(self, library.as_session_free, self._handle)

    def load_model(self, model: str | os.PathLike[str], name: str | None = None) -> ModelSummary:
        """Loads a shipped model by its kind, or a model file, under `name` or else `model`."""
        shipped_models = list_shipped_models()
        path = MODEL_DIRECTORY / f"{model}.alloymodel" if model in shipped_models else Path(model)
        if not path.exists():
            expected = f"a model file or one of {', '.join(shipped_models)}"
            raise AlloyscopeError(f'model is "{model}"; expected {expected}', "model", "model")
        return self.call("load_model", {"bytes": path.read_bytes(), "name": name or str(model)})

    def _load_file_once(self, kind: str, name: str, path: Path, load: Callable[[], object]) -> None:
        """Calls `load`, unless the item `name` was loaded from the file as it now is."""
        status = path.stat()
        version = (status.st_dev, status.st_ino, status.st_size, status.st_ctime_ns)
        if self._file_versions.pop((kind, name), None) != version:
            load()
        self._file_versions[kind, name] = version

    def call_untyped(self, operation: str, request: Any, progress: OnProgress | None = None) -> Any:
        return self._call_concurrently(operation, [(request, read_result)], progress)[0]

    def _acquire_lock(self) -> None:
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("the session is in use by another thread or a progress callback")

    def _call_directly(
        self, operation: str, request: Mapping[str, Any], read_reply: ReplyReader = read_result
    ) -> Any:
        """For a short call: it starts no thread, and so cannot be cancelled."""
        self._acquire_lock()
        try:
            library.as_session_on_progress(self._handle, ReportCallback(0), None)
            return invoke(self._handle, operation, request, read_reply)
        finally:
            self._lock.release()

    def _call_concurrently(
        self,
        operation: str,
        calls: Sequence[tuple[Mapping[str, Any], ReplyReader]],
        progress: OnProgress | None = None,
    ) -> list[Any]:
        """Returns results in order. Several calls need an operation that only reads the session.

        The core runs on worker threads, so that this one can take Ctrl-C and cancel it.
        """
        self._acquire_lock()
        forwarder = ProgressForwarder(progress)
        report: Any = forwarder.report if len(calls) == 1 else forwarder.should_continue
        self._callback = ReportCallback(report)
        library.as_session_on_progress(self._handle, self._callback, None)
        executor = ThreadPoolExecutor(get_thread_count())
        results = []
        try:
            for result in executor.map(partial(self._invoke, operation), calls):
                results.append(result)
                if len(calls) > 1:
                    forwarder.send(operation, len(results), len(calls), [])
        except BaseException as error:
            forwarder.error = forwarder.error or error
        executor.shutdown(cancel_futures=True)
        # A second Ctrl-C skips this, and so keeps the session locked while its workers may run.
        self._lock.release()
        if forwarder.error:
            raise forwarder.error
        return results

    def _invoke(self, operation: str, call: tuple[Mapping[str, Any], ReplyReader]) -> Any:
        return invoke(self._handle, operation, *call)

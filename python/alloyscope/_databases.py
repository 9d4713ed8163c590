"""Loads thermodynamic databases into a session."""

import json
import os
from functools import partial
from pathlib import Path

from ._tables import FilePath
from .errors import AlloyscopeError
from .session import Session

DATABASE_DIRECTORY = Path(__file__).with_name("databases")


def load_database(session: Session, name: str, path: Path) -> None:
    session.call("load_database", {"name": name, "bytes": path.read_bytes()})


def load_databases(
    session: Session,
    path: FilePath | None,
    data_directory: FilePath | None,
    is_required: bool = True,
) -> str | None:
    """Loads the file at `path`, or else the defaults. Returns the request's `database`."""
    if path is not None:
        load_database(session, str(path), Path(path))
        return str(path)
    directories = [data_directory, DATABASE_DIRECTORY, os.environ.get("ALLOYSCOPE_DATA")]
    for entry in json.loads((DATABASE_DIRECTORY / "index.json").read_text()):
        paths = [Path(directory, entry["file"]) for directory in directories if directory]
        found = next(filter(Path.exists, paths), None)
        if found is not None:
            load = partial(load_database, session, entry["name"], found)
            session._load_file_once("database", entry["name"], found, load)
        elif is_required:
            raise AlloyscopeError(
                f"the package was built without {entry['file']}; reinstall it when online, or "
                "pass data=DIRECTORY or database=PATH",
                field="database",
            )
    return None

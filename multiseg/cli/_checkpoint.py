"""Keep finished tasks beside the output, so that a run that was stopped can go on.

A task is known by a digest of its text and of every setting. So a result is reused only where
it would come out the same, whatever happened to the input in between.
"""

import dataclasses
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any

import numpy as np

from multiseg.cli._jobs import Outcome, Task
from multiseg.io.readers import Record

VERSION = 1


def _all_of(record: Record) -> list[Any]:
    return [getattr(record, field.name) for field in dataclasses.fields(record)]


def _as_json(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else np.asarray(value).tolist()


class Checkpoint:
    def __init__(self, database: sqlite3.Connection, settings: str) -> None:
        self._database, self._settings = database, settings
        # What this run adds is not for it to reuse: rows that repeat are no sign of an earlier run.
        (self._last_row,) = database.execute("SELECT max(rowid) FROM tasks").fetchone()

    def key(self, task: Task) -> str:
        groups = [(group.set, list(map(_all_of, group.records))) for group in task]
        content = json.dumps([self._settings, groups], default=_as_json)
        return hashlib.sha256(content.encode()).hexdigest()

    def get(self, key: str) -> list[Outcome] | None:
        query = "SELECT outcomes FROM tasks WHERE key = ? AND rowid <= ?"
        row = self._database.execute(query, [key, self._last_row]).fetchone()
        return None if row is None else [Outcome(*fields) for fields in json.loads(row[0])]

    def put(self, key: str, outcomes: list[Outcome]) -> None:
        self._database.execute("REPLACE INTO tasks VALUES (?, ?)", [key, json.dumps(outcomes)])


def _prepare(database: sqlite3.Connection, resume: bool) -> None:
    # The lock lasts until the process ends, which keeps a second run off the same output.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    # No waiting for the disk after each task. A power cut may lose the last few, and no more.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("BEGIN EXCLUSIVE")
    if not resume or database.execute("PRAGMA user_version").fetchone()[0] != VERSION:
        database.execute("DROP TABLE IF EXISTS tasks")
    database.execute("CREATE TABLE IF NOT EXISTS tasks (key TEXT PRIMARY KEY, outcomes TEXT)")
    database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("COMMIT")


@contextmanager
def open_checkpoint(
    path: str, settings: str, resume: bool, output: str = ""
) -> Iterator[Checkpoint]:
    """The checkpoint at `path`, which is deleted if the block ends without an error."""
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            _prepare(database, resume)
            yield Checkpoint(database, settings)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise OSError(f"{output}: another run is writing the same output") from None
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise OSError(f"{path}: {error}; delete it to start afresh") from None
        # The user asked for the output, and has never heard of the file beside it.
        is_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        cause = "the disk is full" if is_full else "check its folder's permissions and free space"
        raise OSError(f"{output}: it could not be written; {cause}") from None
    with suppress(FileNotFoundError):
        os.unlink(path)

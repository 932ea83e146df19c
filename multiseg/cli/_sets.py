"""Gather records into the sets that are aligned, holding one set in memory at a time."""

import json
import os
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from multiseg.cli._jobs import Group
from multiseg.io.files import ReadError, list_folder, located
from multiseg.io.files.limits import check_set_size
from multiseg.io.readers import Reader, Record, label_in


def gather(records: Iterable[Record], name: str | None = None) -> Iterator[Group]:
    """The records as one set; nothing if there are none."""
    members, n_chars = [], 0
    for record in records:
        members.append(record)
        n_chars += len(record.text)
        check_set_size(len(members), n_chars)
    if members:
        yield Group(members, name)


def _named_set(records: Iterable[Record], name: str, reader: Reader) -> Iterator[Group]:
    try:
        with located(name):
            yield from gather(records, name)
    except ReadError as error:
        reader.on_error(error)


def _by_field(records: Iterable[Record], reader: Reader) -> Iterator[Group]:
    """A set's rows may lie anywhere in the input, so they are sorted in a temporary database."""
    import sqlite3

    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE sets (name TEXT UNIQUE)")
            database.execute("CREATE TABLE members (name TEXT, record BLOB)")
            database.execute("CREATE INDEX by_set ON members (name)")
            for record in records:
                if name := label_in(record.fields, ["set"]):
                    # Only this process ever sees the database, so these pickles are its own.
                    row = json.dumps(name), pickle.dumps(record)
                    database.execute("INSERT OR IGNORE INTO sets VALUES (?)", row[:1])
                    database.execute("INSERT INTO members VALUES (?, ?)", row)
                else:
                    cause = "with --sets, a document needs a subfolder or a 'set' field"
                    reader.on_error(ReadError(f"{record.name}: {cause}"))
            for (name,) in database.execute("SELECT name FROM sets ORDER BY rowid"):
                query = "SELECT record FROM members WHERE name = ? ORDER BY rowid"
                members = (pickle.loads(row) for (row,) in database.execute(query, [name]))
                yield from _named_set(members, json.loads(name), reader)
    except sqlite3.Error as error:
        raise OSError(f"could not sort the sets in the temporary folder ({error})") from None


def sets_in(sources: Sequence[str], reader: Reader) -> Iterator[Group]:
    """One set for each subfolder, then one for each value of the other documents' `set` field."""
    files = []
    for source in sources:
        if not os.path.isdir(source):
            files.append(source)
            continue
        for entry in list_folder(source):
            if entry.is_dir() and not reader.is_excluded(entry.path):
                name = entry.name if len(sources) == 1 else entry.path
                yield from _named_set(reader.records([entry.path]), name, reader)
        files += reader.files_in(source, subfolders=False)
    yield from _by_field(reader.records(files), reader)

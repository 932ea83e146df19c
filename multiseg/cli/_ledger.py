"""The record of what the commands wrote into a folder, so that nothing else there is replaced.

It is a hidden file of JSON Lines. A line is added before its output takes its place, so a run
that is killed leaves no output without one. A line that is lost or damaged only makes a later
run refuse.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from multiseg.io.files import atomic_write

NAME, VERSION = ".multiseg-outputs", 1
# An output's newest line may be that of a run which was killed before it replaced the file.
_LINES_KEPT = 2


def _digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Ledger:
    def __init__(self, folder: str) -> None:
        self._folder = os.path.realpath(folder)
        self._path = os.path.join(self._folder, NAME)
        self._entries: dict[str, list[dict[str, Any]]] = {}
        self._n_lines = 0
        with suppress(OSError), open(self._path, "rb") as lines:
            for line in lines:
                self._n_lines += 1
                with suppress(ValueError, KeyError, TypeError):
                    if (entry := json.loads(line))["format"] == VERSION:
                        self._remember(entry)

    def _remember(self, entry: dict[str, Any]) -> None:
        earlier = self._entries.get(entry["file"], [])
        self._entries[entry["file"]] = [*earlier, entry][-_LINES_KEPT:]

    def source_key(self, paths: Iterable[str]) -> str:
        """A digest of where some sources lie, which holds if they move along with the folder."""
        places = set()
        for path in map(os.path.realpath, paths):
            with suppress(ValueError):  # on another drive
                path = os.path.relpath(path, self._folder)
            places.add(path.replace(os.sep, "/"))
        return hashlib.sha256(json.dumps(sorted(places)).encode()).hexdigest()

    def knows(self, name: str) -> bool:
        """Whether a file of this name was ever written."""
        return name in self._entries

    def sources_of(self, name: str) -> list[str]:
        """What a file was written from; nothing if it is not ours, or has changed since."""
        with suppress(OSError):
            if entries := self._entries.get(name):
                digest = _digest(os.path.join(self._folder, name))
                return [
                    entry.get("source", "") for entry in entries if entry.get("sha256") == digest
                ]
        return []

    def add(self, name: str, content: str, source: str) -> None:
        """Note that the file at `content` is about to take a name."""
        entry = {"format": VERSION, "file": name, "source": source, "sha256": _digest(content)}
        if self._entries.get(name, [])[-1:] == [entry]:
            return
        self._remember(entry)
        self._n_lines += 1
        if self._n_lines <= 2 * _LINES_KEPT * len(self._entries):
            with open(self._path, "ab") as file:
                file.write(_line(entry))
            return
        kept = [entry for entries in self._entries.values() for entry in entries]
        with atomic_write(self._path) as rewritten:
            rewritten.writelines(map(_line, kept))
        self._n_lines = len(kept)


def _line(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"

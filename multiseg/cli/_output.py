"""Where results go: to standard output, to one file, or to a folder with a file for each."""

import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice

from multiseg.cli._jobs import Outcome
from multiseg.io import FORMATS, assemble, choose_format
from multiseg.io.files import STDIN, atomic_write, compressing, hidden_beside, is_special, suffix_of
from multiseg.io.writers import Piece

_UNSAFE_IN_NAMES = re.compile(r"[^\w.,()+ -]+")
_LONGEST_STEM = 60


class Output:
    """The destination that `-o` names. It is checked before any work is done."""

    def __init__(
        self, path: str | None, format: str | None, allowed: Sequence[str], sources: Sequence[str]
    ) -> None:
        self._path = None if path in (None, STDIN) else path
        self._sources = sources
        self._is_folder = bool(path and (path.endswith(("/", os.sep)) or os.path.isdir(path)))
        self.format = choose_format(format, None if self._is_folder else self._path, allowed)
        if self._path is not None:
            self._refuse_to_replace_input(self._path)
            if self._is_folder:
                os.makedirs(self._path, exist_ok=True)
            elif not os.path.isdir(os.path.dirname(os.path.abspath(self._path))):
                raise ValueError(f"{path}: its folder does not exist")

    def _refuse_to_replace_input(self, path: str) -> None:
        if os.path.exists(path) and not (is_special(path) and not os.path.isdir(path)):
            for source in self._sources:
                if os.path.exists(source) and os.path.samefile(source, path):
                    raise ValueError(f"{path}: it is also an input; choose another output")

    def is_own(self, path: str) -> bool:
        """Whether a path is this output, which must not be read back from an input folder."""
        with suppress(OSError, ValueError):
            own = os.stat(self._path or sys.stdout.fileno())
            return not stat.S_ISCHR(own.st_mode) and os.path.samestat(own, os.stat(path))
        return False

    @property
    def is_terminal(self) -> bool:
        return self._path is None and sys.stdout.isatty()

    @property
    def checkpoint_path(self) -> str | None:
        if self._path is not None and self._is_folder:
            return os.path.join(self._path, ".resume")
        return (
            None
            if self._path is None or is_special(self._path)
            else hidden_beside(self._path, "resume")
        )

    def write(self, outcomes: Iterator[Outcome], has_sets: bool, sole_writer: bool) -> None:
        """Write the results. With none, an old output stays as it is."""
        if self._path is not None and self._is_folder:
            taken: set[str] = set()
            for outcome in outcomes:
                path = os.path.join(self._path, self._file_name(outcome.title, taken))
                self._refuse_to_replace_input(path)
                self._write_file(path, iter([outcome]), has_sets, sole_writer)
        else:
            self._write_file(self._path, outcomes, has_sets, sole_writer)

    def _write_file(
        self, path: str | None, outcomes: Iterator[Outcome], has_sets: bool, sole_writer: bool
    ) -> None:
        format = FORMATS[self.format]
        opening = list(islice(outcomes, 2))
        if not opening:
            return
        if len(opening) > 1 and format.is_chapters:
            raise ValueError("a file of chapters is for one recording; give a folder, as -o out/")
        title = opening[0].title if len(opening) == 1 else "Segments"
        pieces = (Piece(outcome.body, outcome.appendix) for outcome in chain(opening, outcomes))
        if path is None:
            assemble(sys.stdout.buffer, format, pieces, title, has_sets)
            return
        with atomic_write(path, sole_writer=sole_writer) as file, compressing(file, path) as stream:
            assemble(stream, format, pieces, title, has_sets)

    def _file_name(self, title: str, taken: set[str]) -> str:
        """A name inside the folder, whatever the title holds, and one that is not yet taken."""
        for source in self._sources:
            if title == source or title.startswith(os.path.join(source, "")):
                title = os.path.basename(title) if title == source else title[len(source) :]
                title = (
                    title[: title.lower().rfind(suffix_of(title))] if ":" not in title else title
                )
                break
        stem = _UNSAFE_IN_NAMES.sub("_", title)[-_LONGEST_STEM:].strip("._ -") or "result"
        suffix = FORMATS[self.format].suffixes[0]
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        return name

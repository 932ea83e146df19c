"""Where results go: to standard output, to one file, or to a folder with a file for each."""

import os
import pickle
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice

from multiseg.cli._guard import Guard
from multiseg.cli._jobs import Group, Outcome
from multiseg.io import FORMATS, assemble, choose_format
from multiseg.io.files import (
    STDIN,
    atomic_write,
    compressing,
    hidden_beside,
    is_special,
    suffix_of,
    walk,
)
from multiseg.report import digest_of, set_title
from multiseg.results import Piece

_UNSAFE_IN_NAMES = re.compile(r"[^\w.,()+ -]+")
_LONGEST_STEM = 60
# The documents in these may have names of their own, which are not known before they are read.
_SUFFIXES_OF_ROWS = (".json", ".jsonl", ".ndjson", ".csv", ".tsv")


class Output:
    """The destination that `-o` names. It is checked before any work is done."""

    def __init__(
        self,
        path: str | None,
        format: str | None,
        allowed: Sequence[str],
        sources: Sequence[str],
        force: bool,
    ) -> None:
        self._path = None if path in (None, STDIN) else path
        self._sources = sources
        self.guard = Guard(sources, self._path, force)
        self._is_folder = self.guard.is_folder
        self.format = choose_format(format, None if self._is_folder else self._path, allowed)
        self.folder = self._path if self._is_folder else None
        self.files: dict[str, str] = {}  # each result's title, and its file in the folder
        self.preface = ""  # what each file opens with
        self._origins: dict[str, str] = {}  # each result's title, and the key of its source
        if FORMATS[self.format].package and self.is_terminal:
            raise ValueError(f"{self.format} is not text; name a file with -o")
        if self._path is not None:
            if self._is_folder:
                os.makedirs(self._path, exist_ok=True)
            elif not os.path.isdir(os.path.dirname(os.path.abspath(self._path))):
                raise ValueError(f"{path}: its folder does not exist")
            working = [self.checkpoint_path, hidden_beside(self._path, "tmp")]
            self.guard.check_working_files(filter(None, working))

    @property
    def name(self) -> str:
        return self._path or "standard output"

    def is_own(self, path: str) -> bool:
        """Whether a path is this output, which must not be read back from an input folder."""
        return self.guard.is_output(path)

    def _source_files(self) -> Iterator[str]:
        """Those that are one document each, and so have a known title before they are read."""
        for source in self._sources:
            is_folder = source != STDIN and os.path.isdir(source)
            for path in walk(source, lambda error: None, self.is_own) if is_folder else [source]:
                if suffix_of(path) not in _SUFFIXES_OF_ROWS and path != STDIN:
                    yield path

    def _key(self, sources: Sequence[str]) -> str:
        return self.guard.ledger.source_key(sources) if self.guard.ledger else ""

    def check_name(self, name: str, source: str | None = None) -> None:
        """Refuse a name in the folder that is taken. By default the source is all the run's."""
        path = os.path.join(self.folder or "", name)
        self.guard.check_chosen(path, source or self._key(self._sources))

    def _titled(self, group: Group, is_set: bool) -> str:
        """Note where a group comes from, and give the title that its result will have."""
        first = group.records[0]
        title = group.set or set_title([r.name for r in group.records]) if is_set else first.name
        sources = self._sources if is_set else [first.path]
        if STDIN in sources:
            # A pipe has no place, so it is known by its text.
            sources = [*sources, digest_of("".join(r.text for r in group.records), 32)]
        self._origins.setdefault(title, self._key(sources))
        return title

    def checked(self, groups: Iterable[Group], are_sets: bool) -> Iterator[Group]:
        """The groups. Where a file could be in the way, all their names are tried first.

        That takes reading them all, so a file that is not ours is looked for even before.
        """
        if self.folder is None:
            yield from groups
            return
        suffix = FORMATS[self.format].suffixes[0]
        if not any(name.lower().endswith(suffix) for name in os.listdir(self.folder)):
            for group in groups:
                self._titled(group, are_sets)
                yield group
            return
        for path in () if are_sets else self._source_files():
            if not self.is_own(os.path.join(self.folder, name := self._file_name(path, set()))):
                self.check_name(name, self._key([path]))
        taken: set[str] = set()
        # Only this process ever sees the file, so these pickles are its own.
        with tempfile.TemporaryFile() as waiting:
            for group in groups:
                title = self._titled(group, are_sets)
                self.check_name(self._file_name(title, taken), self._origins[title])
                pickle.dump(group, waiting)
            waiting.seek(0)
            yield from (pickle.load(waiting) for _ in taken)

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

    def write(self, outcomes: Iterator[Outcome], sole_writer: bool) -> None:
        """Write the results. With none, an old output stays as it is."""
        if self._path is not None and self._is_folder:
            taken: set[str] = set()
            for outcome in outcomes:
                self.files[outcome.title] = self._file_name(outcome.title, taken)
                path = os.path.join(self._path, self.files[outcome.title])
                source = self._origins.get(outcome.title) or self._key(self._sources)
                self.guard.check_chosen(path, source)
                self._write_file(path, iter([outcome]), sole_writer, source)
        else:
            self._write_file(self._path, outcomes, sole_writer)

    def write_extra(self, name: str, text: str) -> None:
        """Write one more file into the folder."""
        path = os.path.join(self.folder or "", name)
        self.check_name(name)
        with atomic_write(path) as file:
            file.write(text.encode())
            file.flush()
            self.guard.record(path, file.name, self._key(self._sources))

    def _write_file(
        self, path: str | None, outcomes: Iterator[Outcome], sole_writer: bool, source: str = ""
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
            sys.stdout.buffer.write(self.preface.encode())
            assemble(sys.stdout.buffer, format, pieces, title)
            return
        with atomic_write(path, sole_writer=sole_writer) as file:
            with compressing(file, path) as stream:
                stream.write(self.preface.encode())
                assemble(stream, format, pieces, title)
            file.flush()
            self.guard.record(path, file.name, source)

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

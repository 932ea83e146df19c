"""Keep every command from writing over what it reads, or over a file that it was not told to.

Files are known by identity, not by name.
"""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

import click

from multiseg.cli._ledger import Ledger
from multiseg.io.files import STDIN, is_special, walk

Identity = tuple[int, int]

# A command that has one of these options gets it guarded without asking.
_OPTIONS_THAT_READ = (
    "lexicon", "topics", "against", "corrections", "encoder", "tokenizer", "titler", "spacy",
)  # fmt: skip
_ADVICE = "move it, choose another output, or replace it with --force"


def _identity(path: str | None) -> Identity | None:
    """Of a file or folder, of standard input for "-", and of standard output for None.

    A device or a pipe has none, since writing to it replaces nothing.
    """
    with suppress(OSError, ValueError, AttributeError):
        if path is None or path == STDIN:
            status = os.fstat((sys.stdout if path is None else sys.stdin).fileno())
        else:
            status = os.stat(path)
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _named_by_options() -> list[str]:
    context = click.get_current_context(silent=True)
    given = [context.params.get(name) for name in _OPTIONS_THAT_READ] if context else []
    values = [v for each in given for v in (each if isinstance(each, tuple | list) else [each])]
    return [os.fspath(value) for value in values if isinstance(value, str | os.PathLike)]


def _is_an_input(name: str) -> ValueError:
    return ValueError(f"{name}: it is also an input; choose another output")


class Guard:
    """The inputs of one run, and its output. None and "-" are standard output.

    It refuses an output that is an input. A file in a folder that is read counts as one, unless it
    is empty or the ledger shows that we wrote it.
    """

    def __init__(self, sources: Iterable[str], output: str | None, force: bool = False) -> None:
        inputs = [*sources, *_named_by_options()]
        self._named = set(map(_identity, inputs)) - {None}
        self._folders = [path for path in inputs if path != STDIN and os.path.isdir(path)]
        self._force = force
        output = None if output == STDIN else output
        self._output = _identity(output)
        if self._output in self._named:
            raise _is_an_input(output or "standard output")
        self.is_folder = bool(output and (output.endswith(("/", os.sep)) or os.path.isdir(output)))
        self._place = os.path.realpath(output or "")
        self.ledger: Ledger | None = None
        if self.is_folder:
            self.ledger = Ledger(self._place)
        elif output is None:
            # The shell has emptied a file after ">", and has not after ">>".
            if self._is_read(self._output) and os.fstat(sys.stdout.fileno()).st_size:
                raise _is_an_input("standard output")
        elif not is_special(output) and (self._is_read(self._output) or self._will_be_read()):
            self.ledger = Ledger(os.path.dirname(self._place))
            if self._output and os.path.getsize(output) and not self._is_ours(self._place):
                self._check_unread(output)

    @cached_property
    def _walked(self) -> set[Identity | None]:
        """Every file in the folders that are read."""
        paths = (path for folder in self._folders for path in walk(folder, lambda error: None))
        return set(map(_identity, paths))

    def _is_read(self, identity: Identity | None) -> bool:
        return identity is not None and identity in self._walked

    def _will_be_read(self) -> bool:
        folders = (os.path.join(os.path.realpath(folder), "") for folder in self._folders)
        return self._place.startswith(tuple(folders))

    def _is_ours(self, path: str) -> bool:
        """Whether we wrote a file of the ledger's folder. One that was edited needs `force`."""
        name, ledger = os.path.basename(path), self.ledger
        return bool(ledger and (ledger.knows(name) if self._force else ledger.sources_of(name)))

    def _check_unread(self, path: str) -> None:
        if self._is_read(_identity(path)):
            if self.ledger and self.ledger.knows(os.path.basename(path)):
                raise ValueError(f"{path}: it has changed since it was written; {_ADVICE}")
            raise _is_an_input(path)

    def check_chosen(self, path: str, source: str) -> None:
        """Refuse a name that we chose, unless it is free or holds our result for that source."""
        if not os.path.lexists(path):
            return
        if _identity(path) in self._named:
            raise _is_an_input(path)
        if not self._is_ours(path):
            self._check_unread(path)
        name, ledger = os.path.basename(path), self.ledger
        if self._force or ledger is None or source in (sources := ledger.sources_of(name)):
            return
        if sources:
            cause = "it holds the result for another source"
        elif ledger.knows(name):
            cause = "it has changed since it was written"
        else:
            cause = "it exists, and is not an earlier output"
        raise ValueError(f"{path}: {cause}; {_ADVICE}")

    def record(self, path: str, content: str, source: str = "") -> None:
        """Enter an output in the ledger, where a later run will need to know it."""
        if self.ledger and not is_special(path):
            self.ledger.add(
                os.path.basename(path if self.is_folder else self._place), content, source
            )

    def check_working_files(self, paths: Iterable[str]) -> None:
        """Refuse hidden working files that were named as inputs. No folder's walk finds them."""
        for path in paths:
            if _identity(path) in self._named:
                raise _is_an_input(path)

    def is_output(self, path: str) -> bool:
        """Whether a file in a folder that is read is this command's output, and so no source."""
        if not self.is_folder:
            return self._output is not None and _identity(path) == self._output
        return os.path.realpath(os.path.dirname(path)) == self._place and self._is_ours(path)

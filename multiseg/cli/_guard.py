"""Keep every command from writing over what it reads. Files are known by identity, not by name."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

import click

from multiseg.cli._earlier import is_earlier_output
from multiseg.io.files import STDIN, walk

Identity = tuple[int, int]

# A command that has one of these options gets it guarded without asking.
_OPTIONS_THAT_READ = (
    "lexicon", "topics", "against", "corrections", "encoder", "tokenizer", "titler", "spacy",
)  # fmt: skip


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
    """The inputs of one run: its sources, and the files that its options name."""

    def __init__(self, sources: Iterable[str]) -> None:
        inputs = [*sources, *_named_by_options()]
        self._named = set(map(_identity, inputs)) - {None}
        self._folders = [path for path in inputs if path != STDIN and os.path.isdir(path)]
        self._output: Identity | None = None
        self._output_folder: str | None = None

    def _is_in_a_folder(self, identity: Identity) -> bool:
        paths = (path for folder in self._folders for path in walk(folder, lambda error: None))
        return identity in map(_identity, paths)

    def check(self, output: str | None) -> None:
        """Refuse the run's output if it is an input. None and "-" are standard output.

        A file in a folder that is read counts as an input, unless it is an earlier output.
        """
        output = None if output == STDIN else output
        self._output = identity = _identity(output)
        if identity in self._named:
            raise _is_an_input(output or "standard output")
        if output is not None and (output.endswith(("/", os.sep)) or os.path.isdir(output)):
            self._output, self._output_folder = None, output
        elif identity is not None and self._folders:
            # The shell has emptied a file after ">", and has not after ">>".
            is_spare = (
                is_earlier_output(output) if output else not os.fstat(sys.stdout.fileno()).st_size
            )
            if not is_spare and self._is_in_a_folder(identity):
                raise _is_an_input(output or "standard output")

    def check_chosen(self, path: str) -> None:
        """Refuse a name that we chose and the user did not, if anything of theirs has it."""
        identity = _identity(path)
        if identity in self._named:
            raise _is_an_input(path)
        if identity is not None and not is_earlier_output(path):
            if self._is_in_a_folder(identity):
                raise _is_an_input(path)
            raise ValueError(
                f"{path}: it exists, and is not an earlier output; move it or choose another folder"
            )

    def check_working_files(self, paths: Iterable[str]) -> None:
        """Refuse hidden working files that were named as inputs. No folder's walk finds them."""
        for path in paths:
            if _identity(path) in self._named:
                raise _is_an_input(path)

    def is_output(self, path: str) -> bool:
        """Whether a file in a folder that is read is this command's output, and so no source."""
        if self._output_folder is None:
            return self._output is not None and _identity(path) == self._output
        is_inside = _identity(os.path.dirname(path)) == _identity(self._output_folder)
        return is_inside and os.path.isfile(path) and is_earlier_output(path)

"""What both programs say on standard error: errors, warnings and progress."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import click

from multiseg.common import one_line

EXIT_BAD_INPUT = 2
# A shell reports a program that a signal ended as 128 plus the signal's number.
_EXIT_INTERRUPTED, _EXIT_CLOSED_PIPE = 130, 141


def describe(error: BaseException) -> str:
    """One line that names the file, where there is one, and the cause."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def say(kind: str, message: object) -> None:
    """Print "error: ...", "warning: ..." or "note: ..." on standard error."""
    print(f"{kind}: {one_line(str(message))}", file=sys.stderr)


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """Turn a polite kill into an exception, so that working files and workers are cleared up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


class Program(click.Group):
    """A group whose commands may simply raise: users get one line and no traceback."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["context_settings"] = {"help_option_names": ["-h", "--help"]}
        super().__init__(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings(), _exit_on_termination():
                warnings.showwarning = lambda message, *_, **__: say("warning", message)
                result = super().invoke(ctx)
                sys.stdout.flush()
                return result
        except BrokenPipeError:
            _discard_unwritten_output()
            ctx.exit(_EXIT_CLOSED_PIPE)
        except KeyboardInterrupt:
            ctx.exit(_EXIT_INTERRUPTED)
        except (ValueError, OSError, ImportError, MemoryError) as error:
            say("error", describe(error))
            try:
                sys.stdout.flush()
            except OSError:
                _discard_unwritten_output()
            ctx.exit(EXIT_BAD_INPUT)


def _discard_unwritten_output() -> None:
    # Python flushes standard output once more as it exits, and would complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Update(Protocol):
    def __call__(self, done: float, total: float | None = None) -> None: ...


@contextmanager
def progress(description: str) -> Iterator[Update]:
    """A bar on a terminal, and nothing elsewhere. Call what it gives with ``(done, total)``."""
    if not sys.stderr.isatty():
        yield lambda done, total=None: None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn(description, markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)

"""`--titler MODULE:FUNCTION`: the user's own function from a text to its title."""

import os
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

import click


def _imported(module: str, folder: str) -> ModuleType:
    # Last on the path, so that no file among the user's documents can stand in for a library.
    if folder not in sys.path:
        sys.path.append(folder)
    with redirect_stdout(sys.stderr):
        return import_module(module)


@dataclass(frozen=True)
class NamedTitler(os.PathLike[str]):
    """It travels to workers by name. As a path it is the module's file, which no output may be.

    `changed` is that file's time, so that a stopped run is not resumed with another function.
    """

    module: str
    function: str
    folder: str
    file: str
    changed: float

    def __fspath__(self) -> str:
        return self.file

    def __call__(self, text: str) -> Any:
        try:
            function = getattr(_imported(self.module, self.folder), self.function)
            with redirect_stdout(sys.stderr):  # standard output may be the result
                return function(text)
        except Exception as error:
            raise ValueError(f"--titler {self.module}:{self.function} raised {error!r}") from error


def _find(ctx: click.Context, param: click.Parameter, name: str | None) -> NamedTitler | None:
    if name is None:
        return None
    module, _, function = name.partition(":")
    if module.endswith(".py") or not all(map(str.isidentifier, [*module.split("."), function])):
        raise click.BadParameter("give MODULE:FUNCTION, as in mine:title for mine.py.", ctx, param)
    try:
        found = _imported(module, os.getcwd())
    except Exception as error:
        raise click.BadParameter(f"importing {module} raised {error!r}", ctx, param) from error
    if not callable(getattr(found, function, None)):
        raise click.BadParameter(f"{found!r} has no function {function}.", ctx, param)
    file = getattr(found, "__file__", None) or ""
    changed = os.path.getmtime(file) if os.path.exists(file) else 0
    return NamedTitler(module, function, os.getcwd(), file, changed)


titler_option = click.option(
    "--titler",
    metavar="MODULE:FUNCTION",
    callback=_find,
    help="Your Python function from a text to its title, installed or in the current folder.",
)

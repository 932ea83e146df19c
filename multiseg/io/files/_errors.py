"""Errors and warnings that say which file, or which line of it, they are about."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class ReadError(ValueError):
    """Input that cannot be read. The message starts with where it is."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the file or line in front of a parser's complaint."""
    try:
        yield
    except ReadError:
        raise
    except ValueError as error:
        raise ReadError(f"{place}: {error}") from None


def warn(name: str, message: str) -> None:
    warnings.warn(f"{name}: {message}", stacklevel=2)

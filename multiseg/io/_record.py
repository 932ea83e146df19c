"""A document as a file holds it, before the cost of splitting it into sentences."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from multiseg.io._limits import check_raw_text, check_unit_count
from multiseg.text._document import Document, Unit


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


@dataclass(frozen=True)
class Record:
    """Raw text, given units, or cues with their times; `fields` is the rest of its row."""

    name: str
    content: str | list[str]
    times: list[tuple[float, float]] | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else "\n".join(self.content)

    def document(self, unit: Unit = "sentence", language: str = "auto") -> Document:
        if isinstance(self.content, str):
            with located(self.name):
                check_raw_text(self.content)
            return Document.from_text(self.content, unit=unit, language=language, name=self.name)
        with located(self.name):
            check_unit_count(len(self.content))
        document = Document.from_units(self.content, times=self.times, name=self.name)
        # Nobody chose cues as units, so a size limit may split one.
        return document if self.times is None else replace(document, divisible=True)

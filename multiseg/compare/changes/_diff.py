"""`diff`, and the list of changes that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import overload

from multiseg import report
from multiseg.common import check_choice
from multiseg.compare.changes._listing import list_changes
from multiseg.compare.changes._tokens import Tokens
from multiseg.compare.changes._version import versions
from multiseg.compare.changes._words import WordLevel
from multiseg.io import writers
from multiseg.io.files import StrPath, atomic_write, compressing, suffix_of
from multiseg.io.readers import Source, as_document
from multiseg.results import Change, counted
from multiseg.text import Document, analyze

CHANGE_FORMATS = {
    "text": (".txt", ".text", ".diff", ""),
    "markdown": (".md", ".markdown"),
    "json": (".json",),
    "html": (".html", ".htm"),
}


def format_of(format: str | None, path: StrPath | None) -> str:
    """The format that was asked for, or else the one that the path's suffix names."""
    if format is not None:
        check_choice("format", format, CHANGE_FORMATS)
        return format
    for name, suffixes in CHANGE_FORMATS.items():
        if suffix_of(path or "") in suffixes:
            return name
    raise ValueError(f"{path}: its suffix names no format; choose {', '.join(CHANGE_FORMATS)}")


@dataclass(frozen=True, eq=False)
class Changes(Sequence[Change]):
    """The changes between two versions, in the new one's order. It is empty if none was found.

    `multiseg.diff` makes one. ``print(changes)`` gives a redline.

    Attributes
    ----------
    old, new : Document
        The versions, into whose texts the changes' offsets point.
    changes : tuple of Change
    """

    old: Document
    new: Document
    changes: tuple[Change, ...] = field(repr=False)

    def render(self, format: str = "text") -> str:
        """The changes as a string.

        Parameters
        ----------
        format : {"text", "markdown", "json", "html"}, default="text"

        Returns
        -------
        str
        """
        write = {
            "text": lambda: writers.changes_text,
            "markdown": lambda: writers.changes_markdown,
            "json": lambda: writers.changes_json,
            "html": lambda: report.changes_page,
        }[format_of(format, None)]()
        old = replace(self.old, name=self.old.name or "old")
        return write(old, replace(self.new, name=self.new.name or "new"), self.changes)

    def save(self, path: StrPath, *, format: str | None = None) -> None:
        """Write the changes to a file, which is replaced only once the new one is complete.

        Parameters
        ----------
        path : str or path-like
        format : {"text", "markdown", "json", "html"}, optional
            By default the path's suffix decides.
        """
        text = self.render(format_of(format, path))
        with atomic_write(path) as file, compressing(file, path) as stream:
            stream.write(text.encode())

    @overload
    def __getitem__(self, index: int) -> Change: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Change]: ...
    def __getitem__(self, index: int | slice) -> Change | Sequence[Change]:
        return self.changes[index]

    def __len__(self) -> int:
        return len(self.changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Changes | list | tuple) and self.changes == tuple(other)

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'change')}>"


def _is_one_format(old: Document, new: Document) -> bool:
    """Whether the versions spell links, list numbers and broken words in the same way."""
    suffixes = {suffix_of(document.name or "") or ".txt" for document in (old, new)}
    return len(suffixes) == 1 and old.page_starts is None and new.page_starts is None


def diff(old: Source, new: Source, *, language: str = "auto") -> Changes:
    """List the passages that were added, removed, moved or changed between two versions.

    Every word, number and punctuation mark counts. Line ends, markup and the shape of quotes
    and dashes do not, so the versions may be wrapped differently or saved in different formats.

    Parameters
    ----------
    old, new : str, Path or Document
        A string is always text, and never a file's name.
    language : str, default="auto"
        A code or English name. It chooses the stems, and the words for numbers and negations.

    Returns
    -------
    Changes
        A sequence of `Change`.

    Examples
    --------
    >>> (change,) = diff("Pay within 30 days.", "Pay within 14 days.")
    >>> change.kind, change.words[0].old, change.words[0].new, change.alerts
    ('changed', '30', '14', ('number',))
    """
    first, second = (as_document(source, language=language) for source in (old, new))
    language = analyze([first, second], language, stem=False, stop_words=False).language
    is_one_format = _is_one_format(first, second)
    a, b = (Tokens.of(document, keep_links=is_one_format) for document in (first, second))
    if a.keys == b.keys:
        return Changes(first, second, ())
    pair = versions(a, b, language)
    changes = list_changes(*pair, WordLevel(*pair, language, is_one_format))
    return Changes(first, second, tuple(changes))

"""`diff`, and the list of changes that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import overload

from multiseg import report
from multiseg.common import check_choice
from multiseg.compare.changes._compare import all_changes
from multiseg.io import writers
from multiseg.io.files import StrPath, atomic_write, compressing, suffix_of
from multiseg.io.readers import Source, as_document
from multiseg.lang import detect_languages, language_code
from multiseg.results import Change, ChangeList, counted
from multiseg.text import Document

CHANGE_FORMATS = {
    "text": (".txt", ".text", ".diff", ""),
    "markdown": (".md", ".markdown"),
    "json": (".json",),
    "html": (".html", ".htm"),
    "xlsx": (".xlsx",),
    "docx": (".docx",),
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

    def render(
        self, format: str = "text", *, alerts: bool = False, context: int = 0, unfold: bool = False
    ) -> str:
        """The changes as a string.

        Parameters
        ----------
        format : {"text", "markdown", "json", "html"}, default="text"
        alerts : bool, default=False
            List only the changes that have an alert.
        context : int, default=0
            How many sentences to show before and after each.
        unfold : bool, default=False
            List the changes under each fold, and not only its line.

        Returns
        -------
        str
        """
        format, listing = format_of(format, None), self._listing(alerts, context, unfold)
        if format == "html":
            return report.changes_page(
                listing.old,
                listing.new,
                self.changes,
                alerts=alerts,
                context=context,
                unfold=unfold,
            )
        if format not in ("text", "markdown", "json"):
            raise ValueError(f"{format} is no text; write it to a file, with `save` or -o")
        return {
            "text": writers.changes_text,
            "markdown": writers.changes_markdown,
            "json": writers.changes_json,
        }[format](listing)

    def save(
        self,
        path: StrPath,
        *,
        format: str | None = None,
        author: str = "multiseg",
        alerts: bool = False,
        context: int = 0,
        unfold: bool = False,
    ) -> None:
        """Write the changes to a file, which is replaced only once the new one is complete.

        Parameters
        ----------
        path : str or path-like
        format : {"text", "markdown", "json", "html", "xlsx", "docx"}, optional
            By default the path's suffix decides. "docx" is the new version with tracked changes.
            Versions that were read from Word files are opened again for it.
        author : str, default="multiseg"
            The name on each tracked change.
        alerts, context, unfold
            As for `render`.
        """
        format = format_of(format, path)
        if format == "docx":
            if alerts or context:
                raise ValueError(
                    "tracked changes show the whole text; leave out alerts and context"
                )
            from multiseg.io.writers.redline import redline_bytes

            margins_differ = any(change.part in ("header", "footer") for change in self)
            data = redline_bytes(self.old, self.new, author, margins_differ)
        elif format == "xlsx":
            data = writers.changes_workbook(self._listing(alerts, context, unfold))
        else:
            data = self.render(format, alerts=alerts, context=context, unfold=unfold).encode()
        with atomic_write(path) as file, compressing(file, path) as stream:
            stream.write(data)

    def _listing(self, alerts: bool, context: int, unfold: bool) -> ChangeList:
        if not isinstance(context, Integral) or context < 0:
            raise ValueError(f"context must be a number of sentences, from 0, not {context!r}")
        old = replace(self.old, name=self.old.name or "old")
        new = replace(self.new, name=self.new.name or "new")
        return ChangeList(old, new, self.changes, alerts, context, unfold)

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


def diff(old: Source, new: Source, *, language: str = "auto") -> Changes:
    """List the passages that were added, removed, moved or changed between two versions.

    Every word, figure and sign counts, as do cells, headers, footers, comments and links. Line
    ends, markup and the shape of quotes and dashes do not, so the versions may be wrapped
    differently or saved in different formats.

    Parameters
    ----------
    old, new : str, Path or Document
        A string is always text, and never a file's name.
    language : str, default="auto"
        A code or English name. It chooses the stems, and the words that raise alerts.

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
    if (language := language_code(language)) == "auto":
        language, _ = detect_languages([first.text, second.text])
    return Changes(first, second, tuple(all_changes(first, second, language)))

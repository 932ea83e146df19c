"""What differs between two versions of a document."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from multiseg.results._segments import Passage

ChangeKind = Literal["added", "removed", "moved", "changed"]
CHANGE_KINDS: tuple[ChangeKind, ...] = ("changed", "added", "removed", "moved")
Part = Literal[
    "body", "header", "footer", "comment", "contents", "navigation", "title", "reading",
    "link", "speaker", "time", "level", "picture", "field", "code", "cell",
]  # fmt: skip


class Edit(NamedTuple):
    """Words that were replaced, put in or taken out.

    Attributes
    ----------
    old, new : str
        The words in each version. One is empty where words were only put in or taken out. They
        are equal for a value in another column, and for a reference that should have changed.
    old_start, new_start : int
        Their offsets in each document's text.
    alerts : tuple of str
        What differs that a reader should check, such as "number", "negation" or "modal".
    notes : tuple of str
        What each alert says, such as "30 days → 30 months".
    """

    old: str
    new: str
    old_start: int
    new_start: int
    alerts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Change:
    """A passage that differs between two versions. No two changes overlap.

    Attributes
    ----------
    kind : {"added", "removed", "moved", "changed"}
        A moved passage has the same words in both versions.
    old, new : Passage or None
        The passage in each version, with its headings and pages. An added passage has no `old`,
        and a removed one no `new`.
    words : tuple of Edit
        The changed words of a changed passage, in order.
    moved : bool
        Whether it stands in another place now. A changed passage may have moved too.
    is_section : bool
        Whether an added or removed passage lies in a section or numbered clause that the other
        version lacks, and not in one that both have. It is false for text without either.
    part : str
        Where it lies: in the "body", a "header", "footer", "comment", "contents", "navigation",
        "title" or "reading", a "link"'s target, a cue's "speaker" or "time", an item's "level", a
        "picture", a row's other "field", inline "code", or the extent of a "cell". Outside the
        body, offsets count from the start of the passage itself.
    anchor : int
        The offset in the new version's text where it stands, or would stand.
    fold : str
        If it follows from other changes, as new clause numbers do, the line that it is shown under.
    columns : tuple of str
        For rows of a table, the names of the columns.
    duty : str
        For an added or removed passage, its first words that bind or allow, as "Tenant shall pay".
    """

    kind: ChangeKind
    old: Passage | None
    new: Passage | None
    words: tuple[Edit, ...] = ()
    moved: bool = False
    is_section: bool = False
    part: Part = "body"
    anchor: int = 0
    fold: str = ""
    columns: tuple[str, ...] = ()
    duty: str = ""

    @property
    def alerts(self) -> tuple[str, ...]:
        """The alerts of its changed words, or "duty" if it has a `duty`."""
        if self.duty:
            return ("duty",)
        return tuple(dict.fromkeys(alert for edit in self.words for alert in edit.alerts))

    @property
    def notes(self) -> tuple[tuple[str, str], ...]:
        """Each alert, with what it says."""
        if self.duty:
            return (("duty", f"“{self.duty}…” {self.kind}"),)
        said = (pair for edit in self.words for pair in zip(edit.alerts, edit.notes, strict=False))
        return tuple(dict.fromkeys(said))

    def runs(self, side: Literal["old", "new"]) -> Iterator[tuple[str, Edit | None]]:
        """One version's text in pieces, each with its edit, or with None if it is unchanged.

        Parameters
        ----------
        side : {"old", "new"}

        Yields
        ------
        text : str
        edit : Edit or None
            Every edit comes once, with empty text if it has no words in this version.
        """
        passage = self.old if side == "old" else self.new
        if passage is None:
            return
        position = 0
        for edit in self.words:
            text, start = (
                (edit.old, edit.old_start) if side == "old" else (edit.new, edit.new_start)
            )
            start -= passage.start_char
            if start > position:
                yield passage.text[position:start], None
            yield text, edit
            position = start + len(text)
        if position < len(passage.text):
            yield passage.text[position:], None

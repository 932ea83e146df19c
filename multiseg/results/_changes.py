"""What differs between two versions of a document."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from multiseg.results._segments import Passage

ChangeKind = Literal["added", "removed", "moved", "changed"]
CHANGE_KINDS: tuple[ChangeKind, ...] = ("changed", "added", "removed", "moved")


class Edit(NamedTuple):
    """Words that were replaced, put in or taken out.

    Attributes
    ----------
    old, new : str
        The words in each version. One is empty where words were only put in or taken out.
    old_start, new_start : int
        Their offsets in each document's text.
    alerts : tuple of str
        Which of "number", "date" and "negation" differ.
    """

    old: str
    new: str
    old_start: int
    new_start: int
    alerts: tuple[str, ...] = ()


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
    """

    kind: ChangeKind
    old: Passage | None
    new: Passage | None
    words: tuple[Edit, ...] = ()
    moved: bool = False
    is_section: bool = False

    @property
    def alerts(self) -> tuple[str, ...]:
        """Which of "number", "date" and "negation" differ among its changed words."""
        return tuple(dict.fromkeys(alert for edit in self.words for alert in edit.alerts))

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

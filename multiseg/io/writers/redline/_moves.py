"""Show as moves the paragraphs and the sentences that went in one place and came in another."""

from collections.abc import Sequence
from typing import Any

from multiseg.io.readers.documents.word import Paragraph, W
from multiseg.io.writers.redline._marks import Marks, mark_of
from multiseg.io.writers.redline._tokens import Token

# A shorter phrase that turns up elsewhere was as likely typed again.
_FEWEST_WORDS = 6

Ends = tuple[list[Any], list[Any]]


def _is_whole(wrappers: Sequence[Any]) -> bool:
    """Whether the last of these is a paragraph's mark."""
    return bool(wrappers[-1].getparent().tag == W + "rPr")


def _paragraph(wrapper: Any) -> Any:
    return next(wrapper.iterancestors(W + "p"))


class Moves:
    """Everything is first tracked as deleted or inserted, and noted here."""

    def __init__(self) -> None:
        self.pairs: list[tuple[Paragraph, Paragraph]] = []
        self._carried: dict[Paragraph | None, list[Any]] = {}
        self._phrases: dict[tuple[str, ...], Ends] = {}

    def note(
        self,
        paragraph: Paragraph | None,
        tokens: Sequence[Token],
        wrappers: list[Any],
        is_moved: bool = False,
    ) -> None:
        """`paragraph` is the one that came or went whole, and None for words within one."""
        # A text box is stored twice, and a move's name may be used only once.
        if not wrappers or next(wrappers[0].iterancestors(W + "txbxContent"), None) is not None:
            return
        is_inserted = wrappers[0].tag == W + "ins"
        if is_moved:
            # The new version's runs are wrapped from the last to the first.
            carried = self._carried.setdefault(paragraph, [])
            at = 0 if is_inserted else len(carried)
            carried[at:at] = wrappers
        elif (
            paragraph is None and sum(token.text[:1].isalnum() for token in tokens) >= _FEWEST_WORDS
        ):
            words = tuple(token.text for token in tokens if not token.is_blank)
            self._phrases.setdefault(words, ([], []))[is_inserted].append(wrappers)

    def _paragraph_moves(self) -> list[Ends]:
        moves: list[Ends] = []
        for pair in self.pairs:
            sources, targets = ends = self._carried.get(pair[0], []), self._carried.get(pair[1], [])
            if not all(ends):
                continue
            # The last paragraph of a story keeps its mark, and so moves only its words.
            marks = [mark_of(_paragraph(wrappers[0])) for wrappers in ends]
            if [getattr(mark, "tag", "") for mark in marks] == [W + "del", W + "ins"]:
                sources.append(marks[0])
                targets.append(marks[1])
            if moves and all(
                _is_whole(earlier) and _paragraph(earlier[-1]).getnext() is _paragraph(later[0])
                for earlier, later in zip(moves[-1], ends, strict=True)
            ):
                moves[-1][0].extend(sources)
                moves[-1][1].extend(targets)
            else:
                moves.append(ends)
        return moves

    def mark(self, marks: Marks) -> None:
        phrases = [pair for ends in self._phrases.values() for pair in zip(*ends, strict=False)]
        for sources, targets in [*self._paragraph_moves(), *phrases]:
            # A move links two places of one part, and cannot carry a row with it.
            roots = [wrappers[0].getroottree().getroot() for wrappers in (sources, targets)]
            rows = (row for w in (sources[0], targets[0]) for row in w.iterancestors(W + "tr"))
            is_in_tracked_row = any(row.find(f"{W}trPr/*[@{W}author]") is not None for row in rows)
            is_boxed = next(sources[0].iterancestors(W + "txbxContent"), None) is not None
            if roots[0] is roots[1] and not is_in_tracked_row and not is_boxed:
                marks.move(sources, targets)

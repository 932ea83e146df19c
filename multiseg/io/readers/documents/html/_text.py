"""The text of the block that is being read, with its links and the notation for its looks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents.html._formulas import BESIDE_FRACTION, PRESCRIPTS
from multiseg.io.readers.documents.html._looks import Notation

BREAK = "\0"  # The parser lets none through.
# Stands beside a box that may have a margin, and parts only two figures.
BESIDE_BOX = "\ufdd1"
_BETWEEN_FIGURES = re.compile(rf"(?<=\d){BESIDE_BOX}++(?=\d)")
_MARKS = re.compile(f"[{BESIDE_FRACTION}{BESIDE_BOX}{PRESCRIPTS}]")
_BETWEEN_TERMS = re.compile(rf"(?<=[\w)]){BESIDE_FRACTION}++(?=[\w(])")
_BREAKS = re.compile(r"\0(?:\s*+\0)++")
# In characters. Joining elements without end would take quadratic time.
_LONGEST_JOINED = 2000


def _unmarked(text: str) -> str:
    if not _MARKS.search(text):
        return text
    return _MARKS.sub("", _BETWEEN_FIGURES.sub(" ", _BETWEEN_TERMS.sub(" ", text)))


@dataclass(slots=True)
class Stretch:
    """An open element whose text is wanted once it ends."""

    first: int = 0
    notation: Notation | None = None
    target: str | None = None
    formula: Callable[[list[str]], str] | None = None
    is_code: bool = False
    has_picture: bool = False
    children: list[int] = field(default_factory=list)  # where each of a formula's starts


class BlockText:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.inline_code: list[str] = []
        self._links: list[tuple[str, str]] = []
        # The last notation, the number of pieces once it was applied, and its plain text.
        self._last: tuple[Notation | None, int, str] = None, 0, ""
        self._open: list[Stretch] = []

    def open(self, stretch: Stretch) -> None:
        stretch.first = len(self.pieces)
        # Striking out twice shows as once.
        if stretch.notation is struck and any(outer.notation is struck for outer in self._open):
            stretch.notation = None
        self._open.append(stretch)

    def add_picture(self) -> None:
        """A link is kept for its picture, even with no words."""
        self.pieces.append("")
        for stretch in self._open[-3:]:
            stretch.has_picture = True

    def close(self) -> None:
        self._apply(self._open.pop())

    def _apply(self, stretch: Stretch) -> None:
        text = "".join(self.pieces[stretch.first :])
        text = text if text.isascii() else _unmarked(text)
        words = " ".join(text.replace(BREAK, " ").split())
        if stretch.target is not None:
            if words or stretch.has_picture:
                self._links.append((words, stretch.target))
            stretch.has_picture = False
        if not words:
            return
        if stretch.is_code:
            self.inline_code.append(words)
        if stretch.notation:
            # An editor may save one struck or raised word as several elements.
            is_short = len(self._last[2]) < _LONGEST_JOINED
            if is_short and self._last[:2] == (stretch.notation, stretch.first):
                text, self.pieces[stretch.first - 1] = self._last[2] + text, ""
            self.pieces[stretch.first :] = [BREAK.join(map(stretch.notation, text.split(BREAK)))]
            may_go_on = stretch.notation in (lowered, raised, struck)
            self._last = stretch.notation if may_go_on else None, len(self.pieces), text
        elif stretch.formula and (starts := stretch.children):
            bounds = zip(starts, [*starts[1:], None], strict=True)
            children = ["".join(self.pieces[start:stop]).strip() for start, stop in bounds]
            self.pieces[stretch.first :] = [stretch.formula(children)]

    def take(self, is_code: bool) -> list[tuple[str, list[tuple[str, str]]]]:
        """The block's paragraphs, each with its links. Open elements go on into the next block."""
        for stretch in reversed(self._open):
            self._apply(stretch)
            stretch.first, stretch.children = 0, []
        whole, self._last = "".join(self.pieces), (None, 0, "")
        if not self._links and whole.isspace():
            self.pieces = []
            return []
        if not whole.isascii():
            whole = _unmarked(whole.replace("\xad", ""))
        if is_code:
            texts = [whole.rstrip().lstrip("\n")]
        elif BREAK in whole:
            paragraphs = (paragraph.split(BREAK) for paragraph in _BREAKS.split(whole))
            texts = ["\n".join(" ".join(s.split()) for s in p).strip() for p in paragraphs]
        else:
            texts = [" ".join(whole.split())]
        found: list[tuple[str, list[tuple[str, str]]]] = [(text, []) for text in texts if text]
        index = 0
        for link in self._links if found else ():
            # A link is in the paragraph of the one before it, or in one soon after.
            near = range(index, min(index + 50, len(found)))
            index = next((i for i in near if len(found) == 1 or link[0] in found[i][0]), index)
            found[index][1].append(link)
        self.pieces, self._links = [], []
        return found

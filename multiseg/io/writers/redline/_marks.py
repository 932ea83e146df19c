"""The markup of tracked changes (ECMA-376, part 1, section 17.13.5)."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from itertools import count, pairwise
from typing import Any, Literal

from multiseg.io.readers.documents.word import MC, W, make
from multiseg.io.writers.redline._properties import (
    format_of,
    is_same,
    mark_properties,
    properties_of,
    set_format,
)

Way = Literal["ins", "del"]

_WHEN_DELETED = {W + "t": W + "delText", W + "instrText": W + "delInstrText"}
_WHEN_KEPT = {deleted: kept for kept, deleted in _WHEN_DELETED.items()}
_REVISIONS = tuple(
    W + name for name in ("ins", "del", "moveFrom", "moveTo", "pPrChange", "cellIns", "cellDel")
)
_DRAWING_NAME = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}docPr"
_DATE = "%Y-%m-%dT%H:%M:%SZ"
_FORMER = f"{W}pPr/{W}pPrChange/{W}pPr"


def mark_of(paragraph: Any) -> Any:
    """What says that a paragraph's end came or went, or None."""
    found = paragraph.find(f"{W}pPr/{W}rPr/*")
    return found if found is not None and found.tag in _REVISIONS else None


def former_format(paragraph: Any) -> Any:
    return format_of(paragraph, W + "pPr" if paragraph.find(_FORMER) is None else _FORMER)


def _rename(wrapper: Any, names: dict[str, str]) -> None:
    for run in wrapper:
        for element in run.iterchildren(*names):
            element.tag = names[element.tag]


class Marks:
    def __init__(self, author: str) -> None:
        now = datetime.now(UTC)
        self._signature = {"author": author, "date": f"{now:{_DATE}}"}
        self._earlier = f"{now - timedelta(minutes=2):{_DATE}}"
        # The start and the end of each range, which get their id last.
        self._moves: list[tuple[Any, Any]] = []
        self._bookmarks: list[tuple[Any, Any]] = []

    def new(self, name: str, *children: Any) -> Any:
        return make(name, *children, id=0, **self._signature)

    def around(self, way: Way, runs: Iterable[Any]) -> Any:
        wrapper = self.new(way, *runs)
        if way == "del":
            _rename(wrapper, _WHEN_DELETED)
        return wrapper

    def paragraph(self, paragraph: Any, way: Way) -> None:
        mark_properties(paragraph).insert(0, self.new(way))

    def row(self, row: Any, way: Way) -> None:
        properties_of(row, "trPr").append(self.new(way))

    def cell(self, cell: Any, way: Way) -> None:
        properties_of(cell, "tcPr").append(self.new(f"cell{way.title()}"))

    def bookmark(self, name: str, first: Any, last: Any) -> None:
        """Name all from one deletion to another."""
        self._bookmarks.append((make("bookmarkStart", name=name), make("bookmarkEnd")))
        first.insert(0, self._bookmarks[-1][0])
        last.append(self._bookmarks[-1][1])

    def reformat(self, paragraph: Any, former: Any) -> None:
        """Let rejecting give a paragraph another format, if it differs from its own."""
        if paragraph.find(_FORMER) is not None:
            paragraph[0].remove(paragraph[0].find(W + "pPrChange"))
        if not is_same(former, format_of(paragraph)):
            properties_of(paragraph, "pPr").append(self.new("pPrChange", deepcopy(former)))

    def keep_last_mark(self, paragraphs: Sequence[Any]) -> None:
        """Nothing can remove the last mark of a story, so track the marks before in its place.

        The first paragraph stays, and the others, which end the story, came or went.
        """
        formats = [(format_of(p), former_format(p), mark_of(p)) for p in paragraphs]
        accepted, rejected, _ = formats[0]
        for (before, paragraph), (own, former, mark) in zip(
            pairwise(paragraphs), formats[1:], strict=True
        ):
            mark_properties(before).insert(0, mark)
            accepted, rejected = (own, rejected) if mark.tag == W + "ins" else (accepted, former)
            set_format(paragraph, accepted)
            self.reformat(paragraph, rejected)

    def move(self, sources: Sequence[Any], targets: Sequence[Any]) -> None:
        """Turn deletions and insertions, of runs or of paragraphs' marks, into one move."""
        starts = []
        for name, wrappers in (("moveFrom", sources), ("moveTo", targets)):
            for wrapper in wrappers:
                wrapper.tag = W + name
                _rename(wrapper, _WHEN_KEPT)
            starts.append(self.new(f"{name}RangeStart"))
            starts[-1].set(W + "name", f"move{len(self._moves) // 2 + 1}")
            self._moves.append((starts[-1], make(f"{name}RangeEnd")))
            wrappers[0].addprevious(starts[-1])
            last = wrappers[-1]
            # A range holds a paragraph's mark if it ends after the paragraph.
            is_mark = last.getparent().tag == W + "rPr"
            (next(last.iterancestors(W + "p")) if is_mark else last).addnext(self._moves[-1][1])

    def _set_apart(self, root: Any) -> None:
        """Date every other one of some paragraphs in a row with insertions a little earlier.

        LibreOffice takes insertions on both sides of a paragraph's end for one, end and all,
        if they were made within a minute. Rejecting them would then join the paragraphs.
        """
        holders = (p for found in root.iter(W + "ins") for p in found.iterancestors(W + "p"))
        is_earlier = dict.fromkeys(holders, False)
        for paragraph in reversed(is_earlier):
            following = next(paragraph.itersiblings(W + "p"), None)
            if following in is_earlier:
                is_earlier[paragraph] = is_earlier[following] != (mark_of(paragraph) is None)
            for wrapper in paragraph.iter(W + "ins", W + "del") if is_earlier[paragraph] else ():
                wrapper.set(W + "date", self._earlier)

    def finish(self, roots: Sequence[Any]) -> None:
        """Give each revision and each drawing an id of its own."""
        for root in roots:
            self._set_apart(root)
            for alternatives in list(root.iter(MC + "AlternateContent")):
                _repeat_boxes(alternatives)
        used = (
            e.get(W + "id", "")
            for r in roots
            for e in r.iter(W + "bookmarkStart", W + "commentRangeStart")
        )
        taken = set(used)
        ids = (key for key in map(str, count(1)) if key not in taken)
        for element in (element for root in roots for element in root.iter(*_REVISIONS)):
            element.set(W + "id", next(ids))
        for (start, end), key in zip(self._moves + self._bookmarks, ids, strict=False):
            start.set(W + "id", key)
            end.set(W + "id", key)
        drawings = [name for root in roots for name in root.iter(_DRAWING_NAME)]
        taken = {name.get("id") for name in drawings}
        ids = (key for key in map(str, count(1)) if key not in taken)
        for name in drawings:
            if next(name.iterancestors(W + "del", W + "moveFrom"), None) is not None:
                name.set("id", next(ids))
        # Word fills a bound control from its data on opening, which would undo the revision.
        for binding in [found for root in roots for found in root.iter(W + "dataBinding")]:
            if next(binding.getparent().getparent().iter(*_REVISIONS), None) is not None:
                binding.getparent().remove(binding)


def boxes_in(element: Any) -> list[Any]:
    """A drawing's outermost text boxes, without those of its fallback."""
    if element.tag == W + "txbxContent":
        return [element]
    return [box for inner in element if inner.tag != MC + "Fallback" for box in boxes_in(inner)]


def _repeat_boxes(alternatives: Any) -> None:
    """The copy of a text box that older programs read must have the same revisions."""
    fallback = alternatives.find(MC + "Fallback")
    if fallback is not None and next(alternatives.iter(*_REVISIONS), None) is not None:
        for box, copy in zip(boxes_in(alternatives), boxes_in(fallback), strict=False):
            copy[:] = list(deepcopy(box))

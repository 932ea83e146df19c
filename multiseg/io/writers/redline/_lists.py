"""Find or make the list in which Word will give a paragraph a certain number."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from multiseg.io.readers.documents.word import Format, W, make, written_as
from multiseg.io.writers.redline._draft import Draft
from multiseg.io.writers.redline._properties import as_xml_text

# A list's id, and one of its levels.
Place = tuple[str, int]

_N_LEVELS = 9
_INDENT = 425  # in twentieths of a point, for each level
# Lists nest no deeper, so one that was not used among these has ended.
_N_RECENT = 9
_FIGURES = re.compile(r"(\D*)([1-9]\d{0,5}(?:\.[1-9]\d{0,5}){0,8})(\D*)", re.ASCII)
_LETTERS = re.compile(r"(.*?)\b([a-zA-Z]{1,5})(\W*)")
_NUMBER_OF = {
    written_as(number, format, "en"): (format, number)
    for formats, numbers in (
        (("lowerRoman", "upperRoman"), range(1, 40)),
        (("lowerLetter", "upperLetter"), (*range(1, 9), *range(10, 27))),
    )
    for format in formats
    for number in numbers
}


def _level(depth: int, format: str, pattern: str, start: int) -> Any:
    hanging = _INDENT * (1 + len(pattern) // 5)
    return make(
        "lvl",
        make("start", val=start),
        make("numFmt", val=format),
        make("lvlText", val=as_xml_text(pattern)),
        make("pPr", make("ind", left=_INDENT * depth + hanging, hanging=hanging)),
        ilvl=depth,
    )


class Lists:
    """It counts along, so it must be told of every numbered paragraph, in order."""

    def __init__(self, draft: Draft, dotted_ending: str = "") -> None:
        self._draft, self.numbering = draft, draft.file.new_numbering()
        self._dotted_ending = dotted_ending
        self._recent: dict[Place, None] = {}
        self._ids = map(str, count(1))

    def place(self, label: str, depth: int, preferred: Iterable[Place] = ()) -> Place:
        """Where the next item has this label. It is counted there."""
        levels = (depth, label.rstrip(".").count(".") or depth)
        recent = [(key, level) for key, _ in reversed(self._recent) for level in levels]
        fitting = (p for p in (*preferred, *recent) if self._label(p, count=False) == label)
        place = next(fitting, None) or self._define(label, min(depth, _N_LEVELS - 1))
        self._label(place, count=True)
        self._recent.pop(place, None)
        self._recent = dict.fromkeys([*self._recent, place][-_N_RECENT:])
        return place

    def _label(self, place: Place, count: bool) -> str | None:
        return self.numbering.next_label(Format(list_id=place[0], list_level=place[1]), count=count)

    def _levels(self, label: str, depth: int) -> tuple[dict[int, Any], int]:
        """The levels of a list that starts with a label, and the level that the label is on."""
        if found := _FIGURES.fullmatch(label):
            before, figures, after = found.groups()
            starts = [int(figure) for figure in figures.split(".")]
            if len(starts) == 1 and depth:
                return {
                    depth: _level(depth, "decimal", f"{before}%{depth + 1}{after}", *starts)
                }, depth
            levels = {}
            for at in range(_N_LEVELS):
                pattern = ".".join(f"%{n + 1}" for n in range(at + 1))
                is_own = at == len(starts) - 1
                pattern = before + pattern + after if is_own else pattern + self._dotted_ending
                levels[at] = _level(at, "decimal", pattern, (starts[at:] or [1])[0])
            # Word would start every later group at this number too, which `place` then notices.
            return levels, len(starts) - 1
        if (found := _LETTERS.fullmatch(label)) and found[2] in _NUMBER_OF:
            format, start = _NUMBER_OF[found[2]]
            return {depth: _level(depth, format, f"{found[1]}%{depth + 1}{found[3]}", start)}, depth
        if label in ("-", "☐", "☒"):
            return {depth: _level(depth, "bullet", label.replace("-", "•"), 1)}, depth
        # With no place for a number in its pattern, a level shows the pattern itself.
        return {depth: _level(depth, "decimal", label, 1)}, depth

    def _define(self, label: str, depth: int) -> Place:
        root = self._draft.roots[self._draft.part("numbering")]
        taken = self.numbering.rules, self.numbering.definitions
        key = next(key for key in self._ids if not any(key in known for known in taken))
        levels, depth = self._levels(label, depth)
        rule = make("abstractNum", *levels.values(), abstractNumId=key)
        definition = make("num", make("abstractNumId", val=key), numId=key)
        # The rules come before the lists, and the lists before all else.
        for element, known in zip((rule, definition), taken, strict=True):
            if known:
                next(reversed(known.values())).addnext(element)
            elif element is rule:
                root.insert(len(root.findall(W + "numPicBullet")), element)
            else:
                rule.addnext(element)
            self.numbering.define(element)
        return key, depth

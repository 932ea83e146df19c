"""Which edits only follow a new numbering, and which references failed to follow it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from multiseg.compare.changes._numbers import Number, references
from multiseg.compare.changes._places import Counterpart
from multiseg.compare.changes._version import Version
from multiseg.results import Edit

# Every list may have an item "1.", and looking at them all would take quadratic time.
_MOST_NAMESAKES = 50
_START = attrgetter("start")


def _around(numbers: Sequence[Number], start: int, length: int = 0) -> Number | None:
    index = bisect_right(numbers, start, key=_START) - 1
    return numbers[index] if index >= 0 and start + length <= numbers[index].stop else None


def _restarts(numbers: Sequence[Number]) -> list[int]:
    """The offsets at which the main numbering starts again, as it does in an annex."""
    found, last = [], 0
    for number in numbers:
        top = number.label.partition(".")[0]
        if number.is_main and not number.series and top.isdecimal():
            if int(top) == 1 < last:
                found.append(number.start)
            last = int(top)
    return found


class Renumbering:
    """`counterpart` turns an offset of the old version into one of the new.

    Attributes
    ----------
    stale : list of Edit
        The references that kept their number while their clause did not, in order.
    """

    def __init__(
        self,
        pair: Sequence[Version],
        counterpart: Counterpart,
        contents: Callable[[int], bool],
        language: str,
    ) -> None:
        self._old, self._new = old, new = pair
        self._counterpart = counterpart
        self._causes: dict[Edit, str] = {}
        clauses = [number for number in old.numbers if not contents(number.start)]
        self._restarts = _restarts(clauses)
        self._fates: dict[tuple[str, str], list[tuple[Number, Number | None]]] = defaultdict(list)
        for number, now in self._what_became(clauses):
            self._fates[number.series, number.label].append((number, now))
        pairs = [(a, b) for fates in self._fates.values() for a, b in fates if b]
        self._kept = {(b.series, b.label) for _, b in pairs}
        self._labels = {(number.series, number.label) for number in new.numbers}
        self._followed: tuple[list[Number], list[Number]] = [], []
        self.stale: list[Edit] = []
        if sum(a.label == b.label for a, b in pairs) < len(clauses):
            cited = [list(references(v.tokens, v.numbers, v.find, language)) for v in pair]
            self.stale = list(self._check([r for r in cited[0] if not contents(r.start)], cited[1]))

    def _what_became(self, clauses: Sequence[Number]) -> Iterator[tuple[Number, Number | None]]:
        """Each clause's new number. Wrapping may hide one inside a line, or put a figure first."""
        offsets = [self._counterpart(number.start) for number in clauses]
        found = [None if at is None else _around(self._new.numbers, at, 1) for at in offsets]
        known = {now.label for now in found if now}
        parent, is_hidden = "", False
        for number, offset, now in zip(clauses, offsets, found, strict=True):
            if "(" not in number.label:
                is_hidden = now is None and offset is not None
                parent = (now or number).label
            if now is None:
                yield number, None if offset is None else number
            elif "(" in now.label and (is_hidden or now.label.partition("(")[0] not in known):
                yield number, now._replace(label=parent + _item(now.label))
            else:
                yield number, now

    def _now(self, number: Number, among: Sequence[Number]) -> Number | None:
        offset = self._counterpart(number.start)
        return None if offset is None else _around(among, offset, 1)

    def _expected(self, reference: Number) -> str | None:
        """What a reference should read now. It is "" if its clause is gone, and None if unknown."""
        label, rest, clause = reference.label, "", ""
        if is_relative := label[0] == "(":  # an item of the clause that it stands in
            index = bisect_right(self._old.numbers, (reference.start,)) - 1
            clause = self._old.numbers[index].label.partition("(")[0] if index >= 0 else ""
            label = clause + label
        while not (fates := self._fates.get((reference.series, label))) and (
            "(" in label[len(clause) + 1 :]
        ):
            cut = label.rindex("(")
            label, rest = label[:cut], label[cut:] + rest
        if not fates:
            return None
        # Of the clauses with one number, a heading is meant before an item, and then a near one.
        part = bisect_right(self._restarts, reference.start)
        _, now = min(
            fates[:_MOST_NAMESAKES],
            key=lambda fate: (
                not fate[0].is_main,
                bisect_right(self._restarts, fate[0].start) != part,
                abs(fate[0].start - reference.start) if is_relative else 0,
            ),
        )
        if now is not None:
            return (_item(now.label) if is_relative else now.label) + rest
        # A clause that was written anew under its own number is still there.
        key = reference.series, label
        return "" if key in self._kept or key not in self._labels else None

    def _check(self, old: Sequence[Number], new: Sequence[Number]) -> Iterator[Edit]:
        for reference in old:
            if not reference.is_main or (now := self._now(reference, new)) is None:
                continue
            was, expected = reference.label, self._expected(reference)
            if now.label == expected != was:
                self._followed[0].append(reference)
                self._followed[1].append(now)
            elif now.label == was and expected not in (None, was):
                note = f"still cites {was}, which is {f'now {expected}' if expected else 'gone'}"
                yield Edit(was, was, reference.start, now.start, ("reference",), (note,))
        self._followed[1].sort()

    def stale_between(self, start: int, stop: int) -> list[Edit]:
        """By offsets of the old version."""
        first, last = (
            bisect_left(self.stale, at, key=lambda e: e.old_start) for at in (start, stop)
        )
        return self.stale[first:last]

    def cause(self, edit: Edit) -> str:
        """Whether an edit is only a clause's new "number", or a "reference" that follows one."""
        if edit not in self._causes:
            self._causes[edit] = self._cause(edit)
        return self._causes[edit]

    def _cause(self, edit: Edit) -> str:
        for cause, old, new in (
            ("number", self._old.numbers, self._new.numbers), ("reference", *self._followed)
        ):  # fmt: skip
            now = _around(new, edit.new_start, len(edit.new))
            if now and _around(old, edit.old_start, len(edit.old)):
                return cause if cause == "reference" or now.start in self._new.counted else ""
        return ""

    def labels(self, edit: Edit) -> str:
        """A clause's number before and after an edit whose cause is "number"."""
        old = _around(self._old.numbers, edit.old_start)
        new = _around(self._new.numbers, edit.new_start)
        return f"{old.label} → {new.label}" if old and new else ""


def _item(label: str) -> str:
    return label[max(label.rfind("("), 0) :]

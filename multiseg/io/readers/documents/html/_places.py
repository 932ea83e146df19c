"""Where an element stands among its siblings, which selectors such as :last-child ask."""

import re
from collections import Counter
from functools import cached_property
from itertools import count
from typing import Any

# As in :first-child, :only-of-type or :nth-last-child(2n+1).
PLACE = (
    r":(?P<end>first|last|only|nth|nth-last)-(?P<among>child|of-type)"
    r"(?:\(\s*+(?P<nth>odd|even|(?:[-+]?\d{0,6}n)?\s*+(?:[-+]?\s*+\d{1,6})?)\s*+\))?"
)
_NAMED = {None: "1", "odd": "2n+1", "even": "2n"}
_FEED_CHARS = 1 << 16


def _is_nth(formula: str | None, place: int) -> bool:
    step, has_step, start = "".join(_NAMED.get(formula, formula or "").split()).rpartition("n")
    distance = place - int(start or 0)
    size = int(step if step.strip("+-") else step + "1") if has_step else 0
    return distance % size == 0 and distance // size >= 0 if size else distance == 0


class _Families:
    """A target for lxml's parser. It lists the tags of each element's children."""

    def __init__(self) -> None:
        self._all: list[list[str]] = [[]]
        self._open = self._all[:]

    def start(self, tag: str, _: object) -> None:
        self._open[-1].append(tag)
        self._open.append([])
        self._all.append(self._open[-1])

    def end(self, _: str) -> None:
        del self._open[max(len(self._open) - 1, 1) :]

    def close(self) -> list[list[str]]:
        return self._all


class Places:
    """Elements go by their number in the page, from 1. Most pages never ask, and pay nothing."""

    def __init__(self, page: str) -> None:
        self._page = page
        self._known: dict[int, list[tuple[int, int]]] = {}

    @cached_property
    def _families(self) -> list[list[str]]:
        families: list[list[str]] = parse(self._page, _Families())
        return families

    def _among_likes(self, parent: int) -> list[tuple[int, int]]:
        """Each child's place among those with its tag, and their number."""
        if parent not in self._known:
            tags = self._families[parent]
            totals, seen = Counter(tags), {tag: count(1) for tag in tags}
            self._known[parent] = [(next(seen[tag]), totals[tag]) for tag in tags]
        return self._known[parent]

    def holds(self, test: re.Match[str], parent: int, place: int) -> bool:
        """Whether a parent's child at a place, from 1, passes a test that matches `PLACE`."""
        if test["among"] == "of-type":
            place, total = self._among_likes(parent)[place - 1]
        elif test["end"] in ("first", "nth"):
            return _is_nth(test["nth"], place)
        else:
            total = len(self._families[parent])
        if test["end"] == "only":
            return total == 1
        return _is_nth(test["nth"], total + 1 - place if "last" in test["end"] else place)


def parse(page: str, target: Any) -> Any:
    """Tell a target of each element and text, and give what its `close` returns."""
    from lxml import etree

    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")
    for start in range(0, len(page), _FEED_CHARS):
        parser.feed(page[start : start + _FEED_CHARS].replace("\0", "").encode("utf-8", "replace"))
    return parser.close()

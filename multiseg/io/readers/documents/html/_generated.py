"""The text that a style sheet puts before or after an element, such as a clause's number."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from multiseg.io.readers.documents.html._lists import number_in_style
from multiseg.io.readers.documents.html._sheets import Declarations

_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_ITEM = re.compile(
    rf"(?P<string>{_STRING})|attr\(\s*+(?P<attribute>[\w-]++)\s*+\)"
    rf"|counters?\(\s*+(?P<counter>[\w-]++)\s*+(?:,\s*+(?P<joint>{_STRING})\s*+)?"
    r"(?:,\s*+(?P<style>[\w-]++)\s*+)?\)|(?P<description>/)|url\([^)]*+\)"
)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,5})\s?|(.))")
# An icon font's characters say nothing.
_NO_TEXT = re.compile("[\0-\x1f\u200b\ud800-\uf8ff]")
_CHANGE = re.compile(r"([a-z_][\w-]*+)(?:\s++(-?\d{1,8}))?")
# One short rule could otherwise add any amount of text to every element.
_LONGEST_CONTENT = 200
_DEEPEST_COUNTER = 9


class Generated(NamedTuple):
    """What an element or its pseudo-element does to the counters, and what it then shows."""

    reset: str = ""
    increment: str = ""
    set: str = ""
    content: str = ""

    @classmethod
    def of(cls, style: Declarations, shows_content: bool) -> "Generated | None":
        changes = (style.get(f"counter-{way}", "") for way in ("reset", "increment", "set"))
        own = [change[:_LONGEST_CONTENT] for change in (*changes, style.get("content", ""))]
        own[-1] *= shows_content
        return cls(*own) if any(own) else None


def _unquoted(string: str) -> str:
    text = _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), string[1:-1])
    return _NO_TEXT.sub("", text)


class Counters:
    def __init__(self) -> None:
        # Nested counters of one name, each with the depth of the element that began it.
        self._open: dict[str, list[list[int]]] = defaultdict(list)
        self.begun: list[tuple[int, str]] = []

    def leave(self, depth: int) -> None:
        """A counter holds for its element's later siblings too, and ends with their parent."""
        while self.begun and self.begun[-1][0] > depth:
            self._open[self.begun.pop()[1]].pop()

    def _counter(self, name: str, depth: int, is_new: bool = False) -> list[int]:
        own = self._open[name]
        if not own or (is_new and own[-1][0] < depth):
            own.append([depth, 0])
            self.begun.append((depth, name))
        return own[-1]

    def text(self, generated: Generated, attributes: Mapping[str, str], depth: int) -> str:
        for name, number in _CHANGE.findall(generated.reset):
            self._counter(name, depth, is_new=True)[1] = int(number or 0)
        for name, number in _CHANGE.findall(generated.increment):
            self._counter(name, depth)[1] += int(number or 1)
        for name, number in _CHANGE.findall(generated.set):
            self._counter(name, depth)[1] = int(number or 0)
        text = ""
        for item in _ITEM.finditer(generated.content):
            if item["description"]:
                break
            if item["string"]:
                text += _unquoted(item["string"])
            elif item["attribute"]:
                text += attributes.get(item["attribute"].lower(), "")
            elif name := (item["counter"] or "").lower():
                shown = self._open[name][-_DEEPEST_COUNTER if item["joint"] else -1 :] or [[0, 0]]
                numbers = (number_in_style(number, item["style"] or "") for _, number in shown)
                text += _unquoted(item["joint"] or "''").join(numbers)
        return text

"""Find a table of contents that stands in the body, as in Markdown or plain text."""

import re
from bisect import bisect_right

from multiseg.compare.changes._shown import Shown, Span
from multiseg.text import heading_number

_SHORT_LINE = re.compile(r"\n[ \t]*+(\S[^\n]{0,200}+)(?=\n)")
_TARGET = re.compile(r"\]\([^()\n]*+\)")
_NOT_BLANK = re.compile(r"\S")
_NOT_LETTERS = re.compile(r"[\W\d_]++")
# Fewer lines that name later headings may do so by chance.
_LEAST_ENTRIES = 3


def letters(text: str) -> str:
    """Equal for two spellings of a title, with or without its page."""
    return _NOT_LETTERS.sub("", text).casefold()


def _title(line: str) -> str:
    line = _TARGET.sub("", line).lstrip("-*+•[ \t")
    number = heading_number(line + " ", is_heading=True)
    return (number and letters(line[number.stop :])) or letters(line)


class Contents:
    """Runs of lines that each name a later heading."""

    def __init__(self, shown: Shown) -> None:
        blocks = [block for block in shown.document.blocks if block.kind == "heading"]
        headings = {_title(block.title): block.start for block in blocks}
        runs: list[list[Span]] = []
        seen: set[str] = set()
        for line in _SHORT_LINE.finditer(f"\n{shown.text}\n") if len(blocks) > 2 else ():
            start, stop = line.start(), line.end() - 1
            title = _title(line[1])
            follows = bool(runs) and not _NOT_BLANK.search(shown.text, runs[-1][-1][1], start)
            names_heading = headings.get(title, -1) > stop and title not in seen
            # An entry that is out of date names no heading, but still ends in its page.
            if names_heading or (follows and len(runs[-1]) > 1 and line[1].rstrip()[-1].isdigit()):
                if not follows:
                    runs.append([])
                    seen.clear()
                runs[-1].append((start, stop))
                seen.add(title)
        self._spans = [(run[0][0], run[-1][1]) for run in runs if len(run) >= _LEAST_ENTRIES]

    def holds(self, start: int, stop: int | None = None) -> bool:
        index = bisect_right(self._spans, start, key=lambda span: span[0]) - 1
        return index >= 0 and (stop or start) <= self._spans[index][1]

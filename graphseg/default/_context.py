"""What an embedder should see before a chunk's text."""

from bisect import bisect_right

from multiseg.results import Segment
from multiseg.text import Document


class Contexts:
    """Gives a segment its path of headings and, if it starts inside a table, the header row."""

    def __init__(self, document: Document) -> None:
        # For each table with a header: the offsets of its body, and that header.
        self._starts: list[int] = []
        self._stops: list[int] = []
        self._headers: list[str] = []
        is_in_table = False
        for block in document.blocks:
            if block.kind != "row":
                is_in_table = False
                continue
            if block.level == 1:
                self._starts.append(block.stop)
                self._stops.append(block.stop)
                self._headers.append(document.text[block.start : block.stop])
                is_in_table = True
            elif is_in_table:
                self._stops[-1] = block.stop

    def of(self, segment: Segment, start_char: int) -> str:
        lines = [" > ".join(filter(None, segment.headings))]
        table = bisect_right(self._starts, start_char) - 1
        if table >= 0 and start_char < self._stops[table]:
            lines.append(self._headers[table])
        return "\n".join(filter(None, lines))

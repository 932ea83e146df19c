"""What an embedder should see before a chunk's text."""

from bisect import bisect_right
from collections.abc import Callable

from multiseg.text import Document, Places


def with_context(context: str, text: str) -> str:
    """What users are told to embed."""
    return f"{context}\n\n{text}" if context else text


class Contexts:
    """Gives a chunk its path of headings and, if it starts inside a table, the header row.

    A context that `fits` refuses loses its outer headings one by one, and at last the row.
    """

    def __init__(self, document: Document, fits: Callable[[str], bool] | None = None) -> None:
        self._places, self._fits = Places(document), fits
        self._first = int(document.spans[0, 0]) if len(document) else 0
        self._known: dict[tuple[tuple[str, ...], str], str] = {}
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

    def _fitted(self, headings: tuple[str, ...], header: str) -> str:
        for first in range(len(headings) + 1):
            context = "\n".join(filter(None, [" > ".join(filter(None, headings[first:])), header]))
            if self._fits is None or self._fits(context):
                return context
        return self._fitted(headings, "") if header else ""

    def of(self, start: int, cut: int) -> str:
        """For a chunk whose text starts at an offset. With overlap, its `cut` comes later."""
        table = bisect_right(self._starts, start) - 1
        header = self._headers[table] if table >= 0 and start < self._stops[table] else ""
        key = self._places.headings(max(cut, self._first)), header
        if key not in self._known:
            self._known[key] = self._fitted(*key)
        return self._known[key]

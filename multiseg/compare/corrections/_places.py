"""Find the passages that corrections quote."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from pathlib import PurePath
from typing import NamedTuple

from multiseg.compare.corrections._file import Quote
from multiseg.text import Document

# What a word processor changes as one types, and what is not seen at all.
_TYPOGRAPHY = str.maketrans("‘’“”‐‑–—", "''\"\"----", "\xad\u200b\ufeff")
_MOST_PLACES = 1000


class Run(NamedTuple):
    """Some units of a document, half-open."""

    document: int
    start: int
    stop: int


def _key(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).casefold().translate(_TYPOGRAPHY).split())


def _occurrences(key: str, text: str) -> Iterator[int]:
    offset = -1
    while (offset := text.find(key, offset + 1)) >= 0:
        yield offset


class Finder:
    """Finds quotes in a set, whatever their case and white space."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._names = [PurePath(document.name or "").parts for document in documents]
        self._texts, self._offsets = [], []
        for document in documents:
            # Each unit takes what lies after it, so that no character of a quote is missing.
            edges = [0, *document.spans[1:, 0].tolist(), len(document.text)]
            keys = [_key(document.text[edges[i] : edges[i + 1]]) for i in range(len(document))]
            self._texts.append("".join(keys))
            self._offsets.append([0, *accumulate(map(len, keys))])

    def find(self, quote: Quote) -> list[Run]:
        """Where a quote is: once, or once in each source that nothing tells from the others.

        Raises
        ------
        LookupError
            If it is nowhere, or more than once in a source.
        """
        key, until, before = _key(quote.text), _key(quote.until), _key(quote.before)
        places = []
        for document, text in enumerate(self._texts if key else ()):
            for start in islice(_occurrences(key, text), _MOST_PLACES):
                end = text.find(until, start) if until else start
                if end >= 0:
                    places.append((document, start, max(start + len(key), end + len(until))))
        if not places:
            raise LookupError(f"no source has the passage {quote}")
        name = PurePath(quote.document).parts

        def fit(place: tuple[int, int, int]) -> tuple[bool, ...]:
            document, start, stop = place
            offsets = self._offsets[document]
            return (
                bool(name) and self._names[document][-len(name) :] == name,
                self._texts[document].endswith(before, 0, start),
                offsets[bisect_left(offsets, start)] == start,
                offsets[bisect_left(offsets, stop)] == stop,
            )

        best = max(map(fit, places))
        runs = list(dict.fromkeys(self._run(*place) for place in places if fit(place) == best))
        if len({run.document for run in runs}) < len(runs):
            raise LookupError(f"one source has the passage {quote} twice; quote more of it")
        return runs

    def _run(self, document: int, start: int, stop: int) -> Run:
        offsets = self._offsets[document]
        return Run(document, bisect_right(offsets, start) - 1, bisect_left(offsets, stop))

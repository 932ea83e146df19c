"""One side of a comparison, as the matcher reads it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._numbers import Number, clause_numbers
from multiseg.compare.changes._sentences import sentence_bounds, wordings
from multiseg.compare.changes._tokens import STRUCK, Integers, Tokens
from multiseg.results import Passage, passage_at
from multiseg.text import Outline


@dataclass(frozen=True, eq=False)
class Version:
    """One side of a comparison. Sentence ``s`` holds tokens ``bounds[s]:bounds[s + 1]``.

    `codes` number the tokens' keys, alike in both versions.
    """

    tokens: Tokens
    numbers: list[Number]
    codes: Integers
    bounds: list[int]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def clauses(self) -> Outline:
        return Outline(self.tokens.document)

    def _opens(self, offsets: list[int]) -> NDArray[np.bool_]:
        return np.isin(self.bounds[:-1], self.tokens.at(offsets))

    @cached_property
    def opens_paragraph(self) -> NDArray[np.bool_]:
        return self._opens([block.start for block in self.tokens.document.blocks])

    @cached_property
    def opens_section(self) -> NDArray[np.bool_]:
        return self._opens(self.clauses.section_starts)

    @cached_property
    def is_numbering(self) -> NDArray[np.bool_]:
        """Whether each token is part of a clause's own number."""
        marks = np.zeros(len(self.tokens) + 1, np.int64)
        np.add.at(marks, self.tokens.at([number.start for number in self.numbers]), 1)
        np.add.at(marks, self.tokens.at([number.stop for number in self.numbers]), -1)
        return marks.cumsum() > 0

    @cached_property
    def first_words(self) -> list[int]:
        """Each sentence's first token after its number, unless that is all it has."""
        starts, stops = np.array(self.bounds[:-1], np.int64), np.array(self.bounds[1:], np.int64)
        words = np.flatnonzero(~self.is_numbering)
        firsts = words[words.searchsorted(starts)]
        return np.where(firsts < stops, firsts, starts).tolist()

    def wordings(self) -> list[bytes]:
        """Equal for two sentences that differ at most in their clause's number."""
        return wordings(self.codes, self.first_words, self.bounds[1:])

    def token_range(self, sentences: range) -> range:
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])

    def codes_of(self, sentences: range) -> list[int]:
        return self.codes[self.bounds[sentences.start] : self.bounds[sentences.stop]].tolist()

    def words_of(self, sentences: range) -> str:
        """Some sentences without their number and their layout."""
        keys = self.tokens.keys[self.first_words[sentences.start] : self.bounds[sentences.stop]]
        if any(len(key) > 1 for key in keys if key.isalpha()):
            return " ".join(keys).replace(STRUCK, "")
        return "".join(keys).replace(STRUCK, "")  # a script without spaces

    def span(self, sentences: range) -> tuple[int, int]:
        """The offsets of some sentences, with the marks that open and close their units."""
        tokens, held = self.tokens, self.token_range(sentences)
        start, stop = int(tokens.starts[held[0]]), int(tokens.stops[held[-1]])
        spans = tokens.document.spans
        if len(spans):
            first, last = self._unit_starts.searchsorted([start, stop - 1], side="right") - 1
            if 0 < start - spans[first, 0] <= len(tokens.gap_before(held.start)):
                start = int(spans[first, 0])
            if 0 < spans[last, 1] - stop <= len(tokens.gap_before(held.stop)):
                stop = int(spans[last, 1])
        row = tokens.row_of(held[-1])
        return start, stop if row is None else min(stop, row.stop)

    @cached_property
    def _unit_starts(self) -> Integers:
        return self.tokens.document.spans[:, 0].copy()

    def passage(self, sentences: range) -> Passage:
        return passage_at(self.clauses, *self.span(sentences))


def versions(old: Tokens, new: Tokens, language: str) -> tuple[Version, Version]:
    pair = old, new
    code_of = {key: code for code, key in enumerate(dict.fromkeys(old.keys + new.keys))}
    codes = [np.fromiter(map(code_of.__getitem__, t.keys), np.int64, len(t)) for t in pair]
    numbers = [clause_numbers(tokens, language) for tokens in pair]
    first, second = map(Version, pair, numbers, codes, sentence_bounds(pair, codes, numbers))
    return first, second

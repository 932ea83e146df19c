"""One side of a comparison, as the matcher reads it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._numbers import Number, clause_numbers, counted_numbers
from multiseg.compare.changes._sentences import sentence_bounds, wordings
from multiseg.compare.changes._tokens import STRUCK, Integers, Tokens
from multiseg.index import ranges
from multiseg.results import Passage, passage_at
from multiseg.text import Outline, terms_of_words


@dataclass(frozen=True, eq=False)
class Version:
    """One side of a comparison. Sentence ``s`` holds tokens ``bounds[s]:bounds[s + 1]``.

    `codes` are the tokens' places in `vocabulary`, which both versions share.
    """

    tokens: Tokens
    numbers: list[Number]
    codes: Integers
    bounds: list[int]
    vocabulary: list[str]
    language: str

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

    def _within(self, numbers: Sequence[Number]) -> NDArray[np.bool_]:
        marks = np.zeros(len(self.tokens) + 1, bool)
        starts = self.tokens.at([number.start for number in numbers])
        marks[ranges(starts, self.tokens.at([number.stop for number in numbers]))] = True
        return marks

    @cached_property
    def is_numbering(self) -> NDArray[np.bool_]:
        """Whether each token is part of what looks like a clause's own number."""
        return self._within(self.numbers)

    @cached_property
    def counted(self) -> set[int]:
        """The offsets of the numbers that surely are, since they stand in a series."""
        return counted_numbers(self.numbers)

    @cached_property
    def is_counted(self) -> NDArray[np.bool_]:
        return self._within([number for number in self.numbers if number.start in self.counted])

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

    @cached_property
    def whole_wordings(self) -> list[bytes]:
        return wordings(self.codes, self.bounds, self.bounds[1:])

    @cached_property
    def has_cells(self) -> list[bool]:
        """Whether each sentence lies in a table, wholly or in part."""
        in_rows = np.append(0, np.cumsum(self.tokens.cells[:, 0] >= 0))
        return (np.diff(in_rows[self.bounds]) > 0).tolist()

    def find(self, is_wanted: Callable[[str], bool]) -> list[int]:
        """The tokens whose keys pass a test, which is put once to each distinct key."""
        wanted = np.fromiter(map(is_wanted, self.vocabulary), bool, len(self.vocabulary))
        return np.flatnonzero(wanted[self.codes]).tolist()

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

    def stems_of(self, sentences: range) -> set[str]:
        words = [word for word in self.words_of(sentences).lower().split() if word.isalnum()]
        return set(terms_of_words(words, self.language, stop_words=False))

    def span(self, sentences: range) -> tuple[int, int]:
        """The offsets of some sentences, with the marks that open and close their units."""
        starts, stops = self._edges
        return starts[sentences.start], stops[sentences.stop - 1]

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        tokens, bounds = self.tokens, np.array(self.bounds, np.int64)
        starts, stops = tokens.starts[bounds[:-1]], tokens.stops[bounds[1:] - 1]
        if len(spans := tokens.document.spans):
            first = spans[np.maximum(spans[:, 0].searchsorted(starts, side="right") - 1, 0), 0]
            last = spans[np.maximum(spans[:, 0].searchsorted(stops - 1, side="right") - 1, 0), 1]
            # A unit's marks go with its first and last sentence, if no token stands between.
            before, after = np.append(0, stops[:-1]), np.append(starts[1:], len(tokens.shown.text))
            starts = np.where((before <= first) & (first < starts), first, starts)
            stops = np.where((stops < last) & (last <= after), last, stops)
        row_stops = np.array([*(row.stop for row in tokens.shown.rows), len(tokens.shown.text)])
        return starts.tolist(), np.minimum(
            stops, row_stops[tokens.cells[bounds[1:] - 1, 0]]
        ).tolist()

    def passage(self, sentences: range) -> Passage:
        return passage_at(self.clauses, *self.span(sentences))


def versions(old: Tokens, new: Tokens, language: str) -> tuple[Version, Version]:
    pair = old, new
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes = [np.fromiter(map(code_of.__getitem__, t.keys), np.int64, len(t)) for t in pair]
    numbers = [clause_numbers(tokens, language) for tokens in pair]
    bounds = sentence_bounds(pair, codes, numbers)
    first, second = map(Version, pair, numbers, codes, bounds, [[*code_of]] * 2, [language] * 2)
    return first, second

"""One side of a comparison, as the matcher reads it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._sentences import sentence_bounds
from multiseg.compare.changes._tokens import Tokens
from multiseg.results import Passage, passage_at
from multiseg.text import Outline, terms_of_words


@dataclass(frozen=True, eq=False)
class Version:
    """One side of a comparison. Sentence ``s`` holds tokens ``bounds[s]:bounds[s + 1]``.

    `codes` number the tokens' keys, and `terms` their stems, with -1 for a stop word or a sign.
    Both versions use the same numbers.
    """

    tokens: Tokens
    clauses: Outline
    bounds: list[int]
    codes: list[int]
    terms: list[int]
    opens_paragraph: NDArray[np.bool_]
    opens_section: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def token_range(self, sentences: range) -> range:
        return range(self.bounds[sentences.start], self.bounds[sentences.stop])

    def codes_of(self, sentences: range) -> list[int]:
        return self.codes[self.bounds[sentences.start] : self.bounds[sentences.stop]]

    def terms_of(self, sentences: range) -> frozenset[int]:
        terms = self.terms[self.bounds[sentences.start] : self.bounds[sentences.stop]]
        return frozenset(terms) - {-1}

    def passage(self, sentences: range) -> Passage:
        """Some sentences, with the marks that open and close their units."""
        tokens, held = self.tokens, self.token_range(sentences)
        start, stop = int(tokens.starts[held[0]]), int(tokens.stops[held[-1]])
        spans = tokens.document.spans
        if len(spans):
            first, last = np.searchsorted(spans[:, 0], [start, stop - 1], side="right") - 1
            if 0 < start - spans[first, 0] <= len(tokens.gap_before(held.start)):
                start = int(spans[first, 0])
            if 0 < spans[last, 1] - stop <= len(tokens.gap_before(held.stop)):
                stop = int(spans[last, 1])
        return passage_at(self.clauses, start, stop)


def versions(old: Tokens, new: Tokens, language: str) -> tuple[Version, Version]:
    pair = [old, new]
    clauses = [Outline(tokens.document) for tokens in pair]
    all_bounds = sentence_bounds(pair, clauses)
    codes = {key: code for code, key in enumerate(dict.fromkeys(old.keys + new.keys))}
    words = [key for key in codes if key[0].isalnum()]
    stems = terms_of_words([word.lower().removesuffix("'s") for word in words], language)
    numbers = {stem: number for number, stem in enumerate(dict.fromkeys(["", *stems]), -1)}
    term_of = {word: numbers[stem] for word, stem in zip(words, stems, strict=True)}

    def version(tokens: Tokens, clauses: Outline, bounds: list[int]) -> Version:
        return Version(
            tokens,
            clauses,
            bounds,
            [codes[key] for key in tokens.keys],
            [term_of.get(key, -1) for key in tokens.keys],
            np.isin(bounds[:-1], tokens.at([block.start for block in tokens.document.blocks])),
            np.isin(bounds[:-1], tokens.at(clauses.section_starts)),
        )

    first, second = map(version, pair, clauses, all_bounds)
    return first, second

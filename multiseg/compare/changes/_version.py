"""Cut two versions into sentences, at the same places wherever their words are the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._clauses import Clauses
from multiseg.compare.changes._tokens import Tokens
from multiseg.text import Passage, terms_of_words

_SENTENCE_ENDS = frozenset([*".?!:;。؟।", "..."])
_CLOSERS = frozenset("\"')]」』")
# So many tokens on each side of a cut tell it from other places.
_CONTEXT = 3
# The word level takes quadratic time, so no piece is longer than this, in tokens.
LONGEST_PIECE = 600


def _own_cuts(tokens: Tokens, clauses: Clauses) -> set[int]:
    """The first token of each sentence. A line end alone is no cut, since wrapping makes those."""
    document, keys = tokens.document, tokens.keys
    cuts = set(tokens.at(document.spans[:, 0]).tolist())
    if document.divisible:
        block_starts = set(tokens.at([block.start for block in document.blocks]).tolist())
        cuts = {
            cut
            for cut in cuts | block_starts
            if not 0 < cut < len(keys)
            or keys[cut - 1] in _SENTENCE_ENDS
            or keys[cut - 1] in _CLOSERS
            or tokens.gap_before(cut).count("\n") != 1
            or (cut in block_starts and not keys[cut].islower())
        }
    # A clause's number belongs to the sentence after it.
    cuts -= set(tokens.at([stop for _, stop in clauses.markers]).tolist())
    bounds = sorted(cuts | {0, len(keys)})
    return {cut for a, b in pairwise(bounds) for cut in range(a, b, LONGEST_PIECE)}


def _surroundings(keys: list[str]) -> Iterator[tuple[str, ...]]:
    padded = [""] * _CONTEXT + keys + [""] * (_CONTEXT - 1)
    return zip(*(padded[shift:] for shift in range(2 * _CONTEXT)), strict=False)


def _shared_cuts(pair: list[Tokens], own: list[set[int]]) -> list[list[int]]:
    """Each version also gets a cut wherever either has one between the same words."""
    at_cuts = {
        around
        for tokens, cuts in zip(pair, own, strict=True)
        for token, around in enumerate(_surroundings(tokens.keys))
        if token in cuts
    }
    return [
        [token for token, around in enumerate(_surroundings(tokens.keys)) if around in at_cuts]
        + [len(tokens)]
        for tokens in pair
    ]


@dataclass(frozen=True, eq=False)
class Version:
    """One side of a comparison. Sentence ``s`` holds tokens ``bounds[s]:bounds[s + 1]``.

    `codes` number the tokens' keys, and `terms` their stems, with -1 for a stop word or a sign.
    Both versions use the same numbers.
    """

    tokens: Tokens
    clauses: Clauses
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
        return self.clauses.passage(start, stop)


def versions(old: Tokens, new: Tokens, language: str) -> tuple[Version, Version]:
    pair = [old, new]
    clauses = [Clauses(tokens.document) for tokens in pair]
    all_bounds = _shared_cuts(pair, list(map(_own_cuts, pair, clauses)))
    codes = {key: code for code, key in enumerate(dict.fromkeys(old.keys + new.keys))}
    words = [key for key in codes if key[0].isalnum()]
    stems = terms_of_words([word.lower().removesuffix("'s") for word in words], language)
    numbers = {stem: number for number, stem in enumerate(dict.fromkeys(["", *stems]), -1)}
    term_of = {word: numbers[stem] for word, stem in zip(words, stems, strict=True)}

    def version(tokens: Tokens, clauses: Clauses, bounds: list[int]) -> Version:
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

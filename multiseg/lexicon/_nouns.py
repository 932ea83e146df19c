"""Mark a lexicon's nouns, from a tagger's verdicts on a sample of the corpus."""

import random
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._learn import Progress
from multiseg.lexicon._tables import Tables
from multiseg.text import terms_of_words

Tagger = Callable[[str], Iterable[tuple[str, str]]]

_N_EXCERPTS = 12_000
_EXCERPT_CHARS = 1000
# One stem covers "hunt", "hunts" and "hunting", so a large minority of nouns is enough.
_LEAST_NOUN_SHARE = 0.4


class Sample:
    """A fixed number of excerpts, drawn evenly from a stream of texts."""

    def __init__(self) -> None:
        self.excerpts: list[str] = []
        self._n_seen = 0
        self._random = random.Random(0)

    def add(self, text: str) -> None:
        start = 0
        while start < len(text):
            stop = text.find(" ", start + _EXCERPT_CHARS, start + 2 * _EXCERPT_CHARS)
            stop = stop if stop > 0 else start + 2 * _EXCERPT_CHARS
            self._n_seen += 1
            if len(self.excerpts) < _N_EXCERPTS:
                self.excerpts.append(text[start:stop])
            elif (slot := self._random.randrange(self._n_seen)) < _N_EXCERPTS:
                self.excerpts[slot] = text[start:stop]
            start = stop


def check_tagger(tagger: object) -> None:
    if tagger is not None and not callable(tagger):
        raise ValueError(f"tagger must map a text to (word, tag) pairs, not be {tagger!r}")


def tag_nouns(tagger: Tagger, text: str) -> list[tuple[str, bool]]:
    """The tagger's words for a text, and whether each is a noun."""
    result = tagger(text)
    tagged = list(result) if isinstance(result, Iterable) else [result]
    if not all(
        isinstance(pair, tuple | list) and [isinstance(part, str) for part in pair] == [True] * 2
        for pair in tagged
    ):
        raise ValueError("tagger must return (word, tag) pairs, as in [('cats', 'NOUN')]")
    return [(word, tag.upper().startswith(("NN", "NOUN", "PROPN"))) for word, tag in tagged]


def noun_flags(
    tables: Tables, excerpts: list[str], tagger: Tagger, progress: Progress
) -> NDArray[np.bool_]:
    """Whether each term is a noun. A term that the sample lacks is rare, and counts as one."""
    votes = np.zeros(len(tables.counts) + 1)  # the last is for unknown words
    for done, excerpt in enumerate(excerpts, 1):
        tagged = tag_nouns(tagger, excerpt)
        stems = terms_of_words([word.lower() for word, _ in tagged], tables.language)
        is_noun = [flag for _, flag in tagged]
        np.add.at(votes, tables.rows(stems), np.array(is_noun) - _LEAST_NOUN_SHARE)
        progress("Tagging nouns", done / len(excerpts))
    return votes[:-1] >= 0

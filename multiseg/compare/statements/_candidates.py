"""For each sentence, the few in another source that might say the same, with the evidence."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet, Floats, Integers

# A document, and the one in which its sentences are sought.
Pair = tuple[int, int]
# In place of the second document: all the others at once.
ANYWHERE = -1
_N_CLOSEST = 3
# A few of the sampler's states say as much as all of them.
_MOST_SAMPLES = 8

CANDIDATE_FEATURES = (
    "covered",
    "covers",
    "words",
    "nearly covered",
    "nearly covers",
    "plain",
    "centred",
    "is a copy",
    "behind the sentence's best",
    "behind the candidate's best",
    "sentences before are alike",
    "sentences after are alike",
    "follows the last match",
    "precedes the next match",
    "gap in length",
    "same topic",
    "other language",
    "order of the sources",
    "in order, and alike around",
    "in order, and gap in length",
)


class Corpus:
    """A set's analysis and the sampler's states, with what the search reads of each unit."""

    def __init__(self, analysed: AnalysedSet, samples: NDArray[np.int32]) -> None:
        self.analysed, self.samples = analysed, samples[:: -(-len(samples) // _MOST_SAMPLES)]
        self.starts, self.owners = analysed.document_starts, analysed.unit_documents
        self.units = [unit for document in analysed.documents for unit in document.units]
        self.languages = np.unique(analysed.terms.languages, return_inverse=True)[1]
        self.log_lengths = np.log(np.fromiter(map(len, self.units), np.float32) + 10)

    @cached_property
    def wordings(self) -> Integers:
        """A number for each unit, which is equal for those that differ only in case and spaces."""
        known: dict[str, int] = {}
        texts = ("".join(unit.casefold().split()).rstrip(".") for unit in self.units)
        return np.array([known.setdefault(text, len(known)) for text in texts], dtype=np.int64)

    @cached_property
    def is_specific(self) -> NDArray[np.bool_]:
        """Whether each term is a name or a figure, which a paraphrase would keep."""
        terms = self.analysed.terms
        is_telling = terms.term_ids >= 0
        firsts = terms.unit_starts[:-1]
        is_telling[firsts[firsts < len(is_telling)]] = False  # any word may open with a capital
        initials = np.array(
            list(map(terms.text.__getitem__, terms.starts[is_telling].tolist())), "U1"
        )
        votes = np.where(np.char.isupper(initials) | np.char.isdigit(initials), 1, -1)
        return np.bincount(terms.term_ids[is_telling], votes, len(terms.vocabulary)) > 0

    @cached_property
    def _by_wording(self) -> Integers:
        return np.sort(self.wordings << 32 | np.arange(len(self.units)))

    def copies(self, units: Integers, others: Integers, near: Integers) -> Integers:
        """A copy of each unit in another document, or -1. Of several, the first from `near` on."""
        keys, own = self._by_wording, self.owners[units]
        is_anywhere = others == ANYWHERE
        tries = [np.where(is_anywhere, self.starts[own + 1], near)]
        tries.append(np.where(is_anywhere, 0, self.starts[others]))
        found = np.full(len(units), -1)
        for start in tries[::-1]:
            places = keys.searchsorted(self.wordings[units] << 32 | start)
            copies = keys[np.minimum(places, len(keys) - 1)] & 0xFFFFFFFF
            is_there = np.where(
                is_anywhere, self.owners[copies] != own, self.owners[copies] == others
            )
            found = np.where(
                is_there & (self.wordings[copies] == self.wordings[units]), copies, found
            )
        return found

    @cached_property
    def _topic_keys(self) -> Integers:
        """For each state and unit, a number for its topic with room for a document's."""
        numbers = self.samples.astype(np.int64) - self.samples.min()
        return (numbers * len(numbers) + np.arange(len(numbers))[:, None]) * len(self.starts)

    @cached_property
    def _held_topics(self) -> Integers:
        return np.unique(self._topic_keys + self.owners)

    def topic_held(self, units: Integers, others: Integers) -> Floats:
        """The share of the sampler's states in which another document has each unit's topic."""
        keys, held = self._topic_keys[:, units] + others, self._held_topics
        return (held[np.minimum(held.searchsorted(keys), len(held) - 1)] == keys).mean(axis=0)

    def beside(self, units: Integers, step: int) -> Integers:
        """The unit after each, or before it, in the same document; or -1."""
        moved = np.clip(units + step, 0, len(self.owners) - 1)
        is_there = (units >= 0) & (moved != units) & (self.owners[moved] == self.owners[units])
        return np.where(is_there, moved, -1)


class Candidates(NamedTuple):
    """A row for each unit of the first document of each pair, one pair after another.

    Attributes
    ----------
    bounds : ndarray of shape (n_pairs + 1,)
    pairs, units : ndarray of shape (n_rows,)
        Each row's pair, and its unit.
    matches : ndarray of shape (n_rows, n_candidates)
        Units of the other document, and -1 for none.
    features : ndarray of shape (n_rows, n_candidates, len(CANDIDATE_FEATURES))
    """

    bounds: Integers
    pairs: Integers
    units: Integers
    matches: Integers
    features: Floats

    def shifted(self, values: NDArray[Any], step: int, fill: float) -> NDArray[Any]:
        """Each row's value in the next row of its pair, or in the one before."""
        moved = np.concatenate([values[step:], values[:step]])
        moved[self.bounds[1:] - 1 if step > 0 else self.bounds[:-1]] = fill
        return moved

    def usual(self, values: NDArray[np.floating]) -> NDArray[np.floating]:
        """For each row, the mean of its pair."""
        return (np.bincount(self.pairs, values) / np.diff(self.bounds))[self.pairs]

    def places(self) -> Integers:
        """A number for each candidate, which is equal for one unit within one pair."""
        keys = self.pairs[:, None] << 32 | (self.matches + 1)
        return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


def _closest(corpus: Corpus, pair: Pair) -> Integers:
    analysed, (document, other) = corpus.analysed, pair
    own = analysed.units_of(document)
    queries = analysed.sentences.take(own)
    if other == ANYWHERE:
        return analysed.matcher.closest(queries, range(len(corpus.units)), _N_CLOSEST, skip=own)[0]
    return analysed.matcher.closest(queries, analysed.units_of(other), _N_CLOSEST)[0]


def find_candidates(corpus: Corpus, pairs: Sequence[Pair]) -> Candidates:
    """The closest units, a copy, and the neighbours of what the sentence's neighbours match."""
    own = [np.arange(*corpus.starts[document : document + 2]) for document, _ in pairs]
    sizes, closest = list(map(len, own)), np.vstack([_closest(corpus, pair) for pair in pairs])
    numbers, units = np.repeat(np.arange(len(pairs)), sizes), np.concatenate(own)
    found = Candidates(np.cumsum([0, *sizes]), numbers, units, closest, np.empty(0, np.float32))
    after_last = corpus.beside(found.shifted(closest[:, 0], -1, -1), 1)
    before_next = corpus.beside(found.shifted(closest[:, 0], 1, -1), -1)
    near = np.where(after_last < 0, closest[:, 0], after_last)
    copies = corpus.copies(units, np.array(pairs)[numbers, 1], near)
    matches = np.sort(np.column_stack([closest, after_last, before_next, copies]), axis=1)
    matches[:, 1:][matches[:, 1:] == matches[:, :-1]] = -1
    found = found._replace(matches=matches)
    return found._replace(features=_features(corpus, found, after_last, before_next))


def _features(
    corpus: Corpus, found: Candidates, after_last: Integers, before_next: Integers
) -> Floats:
    sentences, matcher = corpus.analysed.sentences, corpus.analysed.matcher
    rows, matches = found.units[:, None], found.matches
    likeness = matcher.pairs(sentences, rows, matches)
    nearly = matcher.nearly_covered(sentences, rows, matches)
    scores = (likeness.words + likeness.centred + np.sqrt(nearly[0] * nearly[1])) / 3
    places = found.places()
    highest = np.zeros(places.max() + 1, dtype=np.float32)
    np.maximum.at(highest, places, scores)
    around = []
    for step in (-1, 1):
        own = corpus.beside(rows, step)
        theirs = np.where(own < 0, -1, corpus.beside(matches, step))
        around.append(matcher.pairs(sentences, own, theirs).score)
    # One language may take far more characters than another to say the same.
    owners, lengths = corpus.owners, corpus.log_lengths
    is_foreign = corpus.languages[owners[rows]] != corpus.languages[owners[matches]]
    usual = (np.bincount(owners, lengths) / np.diff(corpus.starts))[owners]
    gaps = lengths[rows] - lengths[matches] - is_foreign * (usual[rows] - usual[matches])
    gaps = np.minimum(np.abs(gaps), 1)
    # Place and length tell much between translations, and little between independent reports.
    best = matches[np.arange(len(matches)), np.where(matches < 0, -1, scores).argmax(axis=1)]
    is_in_order = (best == found.shifted(best, -1, -2) + 1).astype(np.float32)
    order = found.usual(is_in_order)[:, None] * np.ones_like(scores)
    columns = [
        likeness.covered,
        likeness.covers,
        likeness.words,
        *nearly,
        likeness.plain,
        likeness.centred,
        corpus.wordings[rows] == corpus.wordings[matches],
        scores.max(axis=1, keepdims=True) - scores,
        highest[places] - scores,
        *around,
        matches == after_last[:, None],
        matches == before_next[:, None],
        gaps,
        (corpus.samples[:, rows] == corpus.samples[:, matches]).mean(axis=0),
        is_foreign,
        order,
        order * (around[0] + around[1]),
        order * gaps,
    ]
    return np.stack(columns, axis=-1, dtype=np.float32)

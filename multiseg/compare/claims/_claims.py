"""The claims about one fitted set."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._features import pair_features
from multiseg.compare.claims._index import Floats, Index, Integers
from multiseg.compare.claims._odds import Array, Odds
from multiseg.compare.claims._peers import ALL_SEARCHED, find_peers
from multiseg.compare.claims._search import MEASURES, Others, closest_passages, search
from multiseg.models import sigmoid
from multiseg.results import Passage
from multiseg.sampler import FittedSet
from multiseg.scorers import cut_probabilities
from multiseg.text import Places, Terms

Value = TypeVar("Value")

# No claim is made of a segment when near copies cover this share of its terms, or this many.
_COPIED_SHARE, _COPIED_TERMS = 0.2, 40
_NO_CLAIM = 0.5
# A topic is looked for by its segments in this many of the documents that hold it.
_WITNESSES = 3
_DIGITS = 4


class Findings(NamedTuple):
    """What is known of one document's segments (rows) in some other documents (columns)."""

    others: Integers
    features: Floats
    closest: Integers
    ceilings: Array
    ceilings_anywhere: Array


class _OnDemand(Mapping[int, Value]):
    """A mapping whose values are worked out as they are read, since a large set has too many."""

    def __init__(self, keys: Callable[[], Iterator[int]], value: Callable[[int], Value]) -> None:
        self._keys, self._value = keys, value

    def __getitem__(self, position: int) -> Value:
        return self._value(position)

    def __iter__(self) -> Iterator[int]:
        return self._keys()

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _ceilings(copied: Array, sizes: Array) -> Array:
    """The highest probability that a claim may have. Text without a term gives no evidence."""
    is_copy = copied >= np.minimum(_COPIED_SHARE * sizes, _COPIED_TERMS)
    return np.where(is_copy, _NO_CLAIM * (1 - copied / np.maximum(sizes, 1)), 1)


class Claims:
    """Searches each document's peers at once, and the rest of a large set when asked.

    Documents are in the order of the search, so the user's order changes nothing. `rank` is a
    place in that order, and `position` a place among the user's sources.
    """

    def __init__(self, fitted: FittedSet, terms: Terms) -> None:
        self._documents, self._order = fitted.documents, fitted.order
        self._ranks = {position: rank for rank, position in enumerate(self._order)}
        labels, samples = fitted.labels, fitted.samples
        self._samples = [samples[position] for position in self._order]
        cuts = np.concatenate(cut_probabilities([self._documents[p] for p in self._order], terms))
        self.index = Index(terms, [labels[position] for position in self._order], cuts)
        peers = find_peers(self.index, terms) if len(self._order) > 1 else []
        self.findings = [self._find(r, Others(self.index, own)) for r, own in enumerate(peers)]
        self._is_small = len(self._order) - 1 <= ALL_SEARCHED
        self._segments: dict[int, dict[int, list[int]]] = {}
        for segment, (topic, rank) in enumerate(zip(self.index.topics, self.index.owners)):  # noqa: B905
            self._segments.setdefault(int(topic), {}).setdefault(int(rank), []).append(segment)

    def __getstate__(self) -> dict[str, Any]:
        caches = {name for name, v in vars(Claims).items() if isinstance(v, cached_property)}
        return {name: value for name, value in vars(self).items() if name not in caches}

    def _find(self, rank: int, others: Others) -> Findings:
        index, matches = self.index, search(rank, others)
        sizes = index.segment_sizes[index.segments_of(rank)]
        return Findings(
            others.documents,
            pair_features(index, self._samples, rank, others.documents, matches),
            matches.closest,
            _ceilings(matches.copied, sizes[:, None]),
            _ceilings(matches.copied_anywhere, sizes),
        )

    def only_here(self, rank: int) -> list[float]:
        """For each of a document's segments, the probability that no other source covers it."""
        topics = self.index.topics[self.index.segments_of(rank)]
        if not self.findings:
            return [1.0] * len(topics)
        found, is_shared = self.findings[rank], self.index.n_holders[topics] > 1
        odds = Odds.shipped()
        chances = sigmoid(odds.only_here(odds.lacks(found.features), is_shared))
        ceilings = np.minimum(found.ceilings_anywhere, np.where(is_shared, _NO_CLAIM, 1))
        return list(np.minimum(chances, ceilings).round(_DIGITS).tolist())

    def missing_from(self, topic: int) -> Mapping[int, float]:
        """For each source without a topic, the probability that it lacks it."""
        found = _OnDemand(partial(self._without, topic), partial(self._missing, topic))
        return dict(found) if self._is_small else found

    def nearest(self, rank: int, row: int) -> Mapping[int, Passage]:
        """Each other source's closest passage to one of a document's segments, closest first."""
        found = _OnDemand(partial(self._by_closeness, rank, row), partial(self._passage, rank, row))
        return dict(found) if self._is_small else found

    @cached_property
    def _everyone(self) -> Others:
        return Others(self.index, np.arange(len(self._order)))

    @cached_property
    def _lacks_everywhere(self) -> Callable[[int], NDArray[np.floating]]:
        """Gives a document's log odds and ceilings, by segment and by every document."""

        @lru_cache(maxsize=256)
        def work(rank: int) -> NDArray[np.floating]:
            if not self._is_small:
                found = self._find(rank, self._everyone)
                return np.array([Odds.shipped().lacks(found.features), found.ceilings])
            found = self.findings[rank]
            return np.insert(
                [Odds.shipped().lacks(found.features), found.ceilings], rank, 0, axis=2
            )

        return work

    def witnesses(self, topic: int) -> list[tuple[int, list[int]]]:
        """The documents, and the segments in them, by which a topic is looked for elsewhere."""
        return list(self._segments[topic].items())[:_WITNESSES]

    @cached_property
    def _chances_missing(self) -> Callable[[int], list[float]]:
        @lru_cache(maxsize=256)
        def work(topic: int) -> list[float]:
            witnesses = self.witnesses(topic)
            rows = [
                self._lacks_everywhere(rank)[:, np.array(own) - self.index.segment_starts[rank]]
                for rank, own in witnesses
            ]
            sizes = self.index.lengths[[segment for _, own in witnesses for segment in own]]
            lacks, ceilings = np.concatenate(rows, axis=1)
            chances = sigmoid(Odds.shipped().missing(sizes @ lacks / sizes.sum()))
            chances = np.minimum(chances, ceilings.min(axis=0))
            if len(witnesses) == 1:  # what no source has, each one lacks
                (rank, own), only = witnesses[0], self.only_here(witnesses[0][0])
                first = self.index.segment_starts[rank]
                chances = np.maximum(chances, min(only[segment - first] for segment in own))
            return list(chances.round(_DIGITS).tolist())

        return work

    def _without(self, topic: int) -> Iterator[int]:
        holders = self._segments[topic]
        return (p for p in range(len(self._documents)) if self._ranks.get(p) not in holders)

    def _missing(self, topic: int, position: int) -> float:
        rank = self._ranks.get(position)
        if position not in range(len(self._documents)) or rank in self._segments[topic]:
            raise KeyError(position)
        return 1.0 if rank is None else self._chances_missing(topic)[rank]

    def _by_closeness(self, rank: int, row: int) -> Iterator[int]:
        if self.findings:
            found = self.findings[rank]
            likeness = found.features[row, :, MEASURES.index("window")]
            searched = found.others[np.argsort(-likeness, kind="stable")].tolist()
            yield from (self._order[other] for other in searched)
            given = {rank, *searched}
            yield from (p for other, p in enumerate(self._order) if other not in given)

    @cached_property
    def _closest_everywhere(self) -> Callable[[int], Integers]:
        return lru_cache(maxsize=16)(partial(closest_passages, others=self._everyone))

    @cached_property
    def _places(self) -> Callable[[int], Places]:
        return lru_cache(maxsize=256)(lambda position: Places(self._documents[position]))

    def _passage(self, rank: int, row: int, position: int) -> Passage:
        other = self._ranks.get(position, rank)
        if other == rank:
            raise KeyError(position)
        found = self.findings[rank]
        if len(columns := np.flatnonzero(found.others == other)):
            first, last = found.closest[row, columns[0]]
        else:
            first, last = self._closest_everywhere(self.index.segment_starts[rank] + row)[other]
        document, places = self._documents[position], self._places(position)
        start, stop = int(document.spans[first, 0]), int(document.spans[last - 1, 1])
        text = document.text[start:stop]
        return Passage(start, stop, text, places.headings(start), places.pages(start, stop))

"""The evidence that a unit is on a listed topic. Arrays have a row a unit and a column a topic."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.answers._items import Item
from multiseg.compare.answers._naming import Naming
from multiseg.compare.claims import centred
from multiseg.lexicon import meaning_vectors, normalized, word_pieces
from multiseg.scorers import cut_probabilities
from multiseg.text import Document, Layout, Terms, analyze, depth

Floats = NDArray[np.float32]

# How much of a neighbour's evidence reaches a unit where a cut is impossible.
_REACH = 0.95
# Vectors that are shorter than this share of a typical word's belong to words with no topic.
_TOPICAL_LENGTH = 0.5


def _row_sums(values: Floats, starts: NDArray[np.int64]) -> Floats:
    sums = np.concatenate([np.zeros((1, values.shape[1])), np.cumsum(values, 0, np.float64)])
    return np.diff(sums[starts], axis=0).astype(np.float32)


def _smoothed(values: Floats, cuts: NDArray[np.floating], weights: Floats) -> Floats:
    """Each unit's weighted mean over the units that are likely to be in its segment."""
    flat = np.column_stack([values.reshape(len(values), -1), np.ones(len(values), np.float32)])
    flat *= weights[:, None]
    forward, backward, stays = flat.copy(), flat.copy(), (_REACH * (1 - cuts)).tolist()
    for unit in range(1, len(flat)):
        forward[unit] += stays[unit] * forward[unit - 1]
        backward[-unit - 1] += stays[-unit] * backward[-unit]
    sums = forward + backward - flat
    means: Floats = np.divide(sums[:, :-1], sums[:, -1:], dtype=np.float32)
    return means.reshape(values.shape)


def _lead(values: Floats) -> Floats:
    """By how much each topic leads the best other one, or zero if that is higher."""
    second, first = np.sort(np.pad(values, ((0, 0), (0, 2))), axis=1)[:, -2:].T[..., None]
    return values - np.where(values == first, second, first)


def _queries(texts: Sequence[str], terms: Terms) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """Each text's vector, which of the set's terms it has, and how many other terms it has."""
    document, numbers = Document.from_units(texts), {t: i for i, t in enumerate(terms.vocabulary)}
    has, unknown = np.zeros((len(numbers) + 1, len(texts)), dtype=np.float32), []
    for language in sorted(set(terms.languages)):
        own = analyze([document], language)
        starts, ids = own.bags(once=True)
        rows = np.array([numbers.get(term, -1) for term in own.vocabulary], dtype=np.int64)[ids]
        columns = np.repeat(np.arange(len(texts)), np.diff(starts))
        has[rows, columns] = 1
        unknown.append(np.bincount(columns[rows < 0], minlength=len(texts)))
    return normalized(meaning_vectors(own)), has[:-1], np.min(unknown, axis=0)


class Signals:
    """Compares the units of some documents, none of them empty, with a checklist.

    `labels` are the topics that the sampler finds without it. What one of those says of a listed
    topic as a whole is surer than what any of its units says.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        terms: Terms,
        labels: Sequence[NDArray[np.int32]],
        items: Sequence[Item],
    ) -> None:
        self._documents, self._terms, self._labels = documents, terms, labels
        self._slices = [slice(a, b) for a, b in pairwise(terms.document_starts.tolist())]
        self._cuts = cut_probabilities(documents, terms)
        self._starts, self._ids = terms.bags(once=True)
        self._sizes = np.diff(self._starts).astype(np.float32)
        counts = np.bincount(self._ids, minlength=len(terms.vocabulary))
        self._rarity = np.log((terms.n_units + 10) / (counts + 1)).astype(np.float32)[:, None]
        meanings = meaning_vectors(terms)
        self._plain = normalized(meanings)
        self._vectors = normalized(centred(meanings, terms.document_starts))

        self._names, in_names, n_unknown = _queries([item.name for item in items], terms)
        self._probes = Naming.shipped().probes(self._names)
        described = [f"{item.name}\n{item.description}" for item in items]
        texts, in_texts, n_unknown_in_texts = _queries(described, terms)
        # What the set and the descriptions all say tells no topic from another.
        common = normalized(self._plain.mean(axis=0, keepdims=True))
        self._texts = normalized(texts - texts @ common.T * common)
        # A term that no document has is the rarest, so "terms" alone is little of "Payment terms".
        rarest = np.log(terms.n_units + 10)
        in_names *= self._rarity
        self._in_names = in_names / (in_names.sum(axis=0) + rarest * n_unknown + 1e-6)
        in_texts *= self._rarity / np.sqrt(np.maximum(in_texts.sum(axis=1, keepdims=True), 1))
        norms = np.sqrt((in_texts**2).sum(axis=0) + rarest**2 * n_unknown_in_texts)
        self._in_texts = in_texts * self._rarity / (norms + 1)
        self._detail = np.log1p(np.minimum((in_texts > 0).sum(axis=0), 60)).astype(np.float32)
        words = word_pieces().word_vectors(terms.words)
        lengths = np.linalg.norm(words, axis=1, keepdims=True)
        least = _TOPICAL_LENGTH * np.median(lengths) if len(words) else 0
        self._word_likeness = words / np.maximum(lengths, least + 1e-9) @ self._names.T

    def _bag_sums(self, units: slice, by_term: Floats) -> Floats:
        starts = self._starts[units.start : units.stop + 1]
        return _row_sums(by_term[self._ids[starts[0] : starts[-1]]], starts - starts[0])

    def _smooth(self, document: int, values: Floats) -> Floats:
        weights = np.sqrt(np.minimum(self._sizes[self._slices[document]], 16) + 0.1)
        return _smoothed(values, self._cuts[document], weights)

    def _pooled(self, values: Iterable[Floats]) -> Floats:
        """The mean for each of the sampler's topics, shrunk toward the mean of all."""
        sums: Any = None
        for labels, own in zip(self._labels, values, strict=True):
            if sums is None:
                sums = np.zeros((max(map(np.max, self._labels)) + 1, *own.shape[1:]), np.float32)
            firsts = np.flatnonzero(np.diff(labels, prepend=-1))
            np.add.at(sums, labels[firsts], np.add.reduceat(own, firsts))
        counts = np.bincount(np.concatenate(self._labels)).astype(np.float32)
        return ((sums + sums.sum(axis=0) / counts.sum()).T / (counts + 1)).T

    def _likeness(self, units: slice) -> Floats:
        starts = self._terms.unit_starts[units.start : units.stop + 1]
        by_token = self._word_likeness[self._terms.word_ids[starts[0] : starts[-1]]]
        best_word = np.maximum.reduceat(np.pad(by_token, ((0, 1), (0, 0))), starts[:-1] - starts[0])
        columns = [
            self._vectors[units] @ self._names.T,
            self._vectors[units] @ self._texts.T,
            self._bag_sums(units, self._in_names),
            self._bag_sums(units, self._in_texts) / np.sqrt(self._sizes[units, None] + 1) / 4,
            np.maximum(best_word - 0.3, 0) * (np.diff(starts) > 0)[:, None],
            self._vectors[units] @ self._probes,
        ]
        return np.stack(columns, axis=-1)

    def _headings(self, document: int, likeness: Floats) -> list[Floats]:
        """How like each topic's name the headings over each unit are, in meaning and in terms."""
        levels = Layout.of(self._documents[document]).heading_levels
        cosines = self._plain[self._slices[document]] @ self._names.T
        own = np.stack([np.maximum(cosines, 0), likeness[..., 2]])
        found, is_headed = np.zeros_like(own), np.zeros((len(levels), 1), dtype=np.float32)
        path: list[int] = []
        levels = depth(levels)
        for unit, stop in pairwise([*np.flatnonzero(levels > 0).tolist(), len(levels)]):
            path = [*(above for above in path if levels[above] < levels[unit]), unit]
            # A title over the whole document names none of its parts.
            parts = [u for u in path if u or np.sum((levels > 0) & (levels <= levels[0])) > 1]
            if parts:
                found[:, unit:stop], is_headed[unit:stop] = own[:, parts].max(1, keepdims=True), 1
        return [*found, _lead(found[0]), found[0] - found[0].max(axis=0) * is_headed, is_headed]

    def mentions(self) -> list[Floats]:
        """For each document, the largest share of each topic's name that one unit holds."""
        return [self._bag_sums(units, self._in_names).max(axis=0) for units in self._slices]

    def first_features(self) -> Iterator[Floats]:
        """For each document, what the checklist's own words say."""
        pooled = self._pooled(map(self._likeness, self._slices))
        pooled_both = pooled[..., 0] + pooled[..., 1] + pooled[..., 3]
        ranked = [_lead(pooled_both), pooled_both - pooled_both.max(axis=0)]
        pooled = np.concatenate([pooled, np.stack(ranked, axis=-1)], axis=-1)
        for document, units in enumerate(self._slices):
            likeness = self._likeness(units)
            smooth = self._smooth(document, likeness)
            both = smooth[..., 0] + smooth[..., 1] + smooth[..., 3]
            columns = [
                *np.moveaxis(likeness, -1, 0),
                *np.moveaxis(smooth, -1, 0),
                *np.moveaxis(smooth - smooth.mean(axis=0), -1, 0)[2:],
                *np.moveaxis(pooled[self._labels[document]], -1, 0),
                _lead(both),
                both - both.max(axis=0),
                both / (both.std(axis=0) + 0.05),
                *self._headings(document, likeness),
                self._detail,
                np.float32(np.log(len(self._names))),
            ]
            yield np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)

    def second_features(self, chances: Sequence[Floats]) -> Iterator[Floats]:
        """For each document, those and its likeness to the text that a first look gave each topic.

        That text teaches the words in which these documents treat the topic.
        """
        sure = [own**2 for own in chances]
        every = np.concatenate(sure)
        centres, masses = self._vectors.T @ every, every.sum(axis=0)
        units_of_terms = np.repeat(np.arange(len(every)), np.diff(self._starts))
        counts = np.zeros((len(self._rarity), every.shape[1]), dtype=np.float32)
        for topic, column in enumerate(every.T):
            counts[:, topic] = np.bincount(self._ids, column[units_of_terms], len(counts))
        usual = np.bincount(self._ids, minlength=len(counts))[:, None] / max(len(self._ids), 1)
        totals = counts.sum(axis=0)
        pooled = self._pooled(chances)
        places = [_places(len(own)) for own in sure]
        habits = np.sum([p.T @ own for p, own in zip(places, sure, strict=True)], axis=0)
        listed_places = _listed_places(habits)
        for document, first in enumerate(self.first_features()):
            units, own, place = self._slices[document], sure[document], places[document]
            vectors, starts = self._vectors[units], self._starts[units.start : units.stop + 1]
            known, rows = np.unique(self._ids[starts[0] : starts[-1]], return_inverse=True)
            # Without the document's own share, it cannot agree with itself.
            here = np.zeros((len(known), own.shape[1]), dtype=np.float32)
            np.add.at(here, rows, np.repeat(own, np.diff(starts), axis=0))
            expected = usual[known] * (totals - here.sum(axis=0))
            ratios = np.log((np.maximum(counts[known] - here, 0) + 0.3) / (expected + 0.3))
            habit = np.maximum(habits - place.T @ own, 0) + 0.5
            likeness = [
                vectors @ normalized((centres - vectors.T @ own).T).T,
                _row_sums(ratios[rows], starts - starts[0]) / (self._sizes[units, None] + 2),
                chances[document],
            ]
            smooth = self._smooth(document, np.stack(likeness, axis=-1, dtype=np.float32))
            both = smooth[..., 0] + smooth[..., 1]
            columns = [
                *likeness[:2],
                *np.moveaxis(smooth, -1, 0),
                _lead(both),
                both - both.max(axis=0),
                np.log(chances[document] + 0.01),
                pooled[self._labels[document]],
                np.log(pooled[self._labels[document]] + 0.01),
                np.log(place @ (habit / habit.mean(axis=0)) + 0.05),
                place @ listed_places,
                np.log(masses / len(every) + 0.002),
            ]
            second = np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)
            yield np.concatenate([first, second], axis=-1)


def _places(n_units: int) -> Floats:
    """Each unit's shares of ten stretches of its document, since topics keep to their places."""
    distances = (np.arange(n_units)[:, None] + 0.5) / n_units - np.linspace(0, 1, 10)
    weights = np.exp(-0.5 * (distances / 0.08) ** 2, dtype=np.float32)
    return weights / weights.sum(axis=1, keepdims=True)


def _listed_places(habits: Floats) -> Floats:
    """By stretch and topic, how far the stretch is from the topic's place in the list.

    It counts as far as the topics that were found keep the list's order, as a template's do.
    """
    stretches, ranks = ((np.arange(n) + 0.5) / n - 0.5 for n in habits.shape)
    masses = habits.sum(axis=0)
    found, weights = stretches @ habits / (masses + 1e-6), masses / (masses + 1)
    spread = np.sqrt((weights @ found**2) * (weights @ ranks**2))
    agreement = max(weights @ (found * ranks) / (spread + 0.02), 0)
    return np.float32(agreement**2) * np.abs(stretches[:, None] - ranks, dtype=np.float32)

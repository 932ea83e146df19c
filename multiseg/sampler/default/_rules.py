"""A user's constraints as arrays over the units: scores, a first state and a last check."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.search import Constraints, Labels

# The nats at stake in a decision. No evidence comes near it, so no move ever breaks one.
_BINDING = 1e6
_FREE = -1


class Rules:
    """Checked constraints on the documents at the positions `order`, whose units run on.

    Attributes
    ----------
    cuts, joins : ndarray of bool
        Whether each unit must open a segment, and whether it must not.
    pins : ndarray of int
        The given topic that each unit must take, or -1.
    """

    def __init__(self, given: Constraints, lengths: Sequence[int], order: Sequence[int]) -> None:
        self.lengths = lengths
        starts = np.cumsum([0, *(lengths[place] for place in order)])
        self.offsets = dict(zip(order, starts.tolist(), strict=False))
        self.n_given = len(given.topics)
        self.closed = np.array([topic.closed for topic in given.topics], dtype=bool)
        self.cuts, self.joins = np.zeros((2, starts[-1]), dtype=bool)
        for flags, gaps in ((self.cuts, given.cuts), (self.joins, given.joins)):
            for document, unit in gaps:
                flags[self._units(document, unit, unit + 1)] = True
        self.cuts[starts[:-1]], self.joins[starts[:-1]] = False, False
        if (self.cuts & self.joins).any():
            raise ValueError("the constraints both want and forbid one cut")
        self.pins = self._pins(given)
        if (self.cuts[1:] & (self.pins[1:] == self.pins[:-1]) & (self.pins[1:] != _FREE)).any():
            raise ValueError("the constraints want a cut between two passages of one topic")
        self.affinities = np.zeros((starts[-1], self.n_given))
        if given.affinities is not None and order:
            self.affinities += np.concatenate([given.affinities[place] for place in order])
        self.starts = starts

    def _units(self, document: int, start: int, stop: int) -> slice:
        if document not in self.offsets or not 0 <= start < stop <= self.lengths[document]:
            raise ValueError(f"document {document} has no units {start}:{stop}")
        return slice(self.offsets[document] + start, self.offsets[document] + stop)

    def _pins(self, given: Constraints) -> Labels:
        """A pin spreads over all the units that may not be cut from it."""
        runs = np.cumsum(~self.joins) - 1
        pins = np.full(len(runs), _FREE, dtype=np.int32)
        for number, topic in enumerate(given.topics):
            for passage in topic.passages:
                touched = runs[self._units(*passage)]
                if not np.isin(pins[touched], (_FREE, number)).all():
                    raise ValueError("the constraints give one passage to two topics")
                pins[touched] = number
        return pins[runs]

    def cut_scores(self) -> NDArray[np.float64]:
        return _BINDING * (self.cuts.astype(float) - self.joins)

    def topic_scores(self) -> NDArray[np.float64]:
        """What each unit earns in each given topic."""
        is_pinned = self.pins[:, None] == np.arange(self.n_given)
        return self.affinities + _BINDING * np.where(is_pinned, 1.0, -1.0 * self.closed)

    def obeyed(self, labels: Labels) -> Labels:
        """The nearest labels that break no rule. Given topics have the first numbers in both."""
        units = np.arange(len(labels))
        labels = labels[np.maximum.accumulate(np.where(self.joins, 0, units))]
        is_stray = np.isin(labels, np.flatnonzero(self.closed)) & (self.pins == _FREE)
        fresh = max(labels.max() + 1, self.n_given)
        labels = np.where(self.pins == _FREE, labels + is_stray * fresh, self.pins)
        for unit in np.flatnonzero(self.cuts):
            if labels[unit] == labels[unit - 1]:
                # The side that no pin holds takes a new topic, as far as the next border.
                is_border = self.cuts | (np.diff(labels, prepend=-1) != 0)
                is_border |= np.isin(units, self.starts) | (np.diff(self.pins, prepend=0) != 0)
                runs = np.cumsum(is_border)
                side = unit - int(self.pins[unit] != _FREE)
                labels[runs == runs[side]] = max(labels.max() + 1, self.n_given)
        used = np.bincount(labels, minlength=self.n_given) > 0
        used[: self.n_given] = True
        return (np.cumsum(used, dtype=np.int32) - 1)[labels]

    def may_join(self, pairs: NDArray[np.int64], labels: Labels) -> NDArray[np.bool_]:
        """Whether each pair of topics can be one: not both given, closed or parted by a cut."""
        cuts = np.flatnonzero(self.cuts)
        parted = set(
            map(frozenset, zip(labels[cuts - 1].tolist(), labels[cuts].tolist(), strict=True))
        )
        allowed = np.array([frozenset(pair) not in parted for pair in pairs.tolist()])
        allowed &= ~np.isin(pairs, np.flatnonzero(self.closed)).any(axis=1)
        return allowed & (pairs.max(axis=1) >= self.n_given)

    def named(self, labels: Labels, samples: Sequence[Labels]) -> Labels:
        """Give each topic the number of the given topic that most of its samples have, if any."""
        n = self.n_given
        votes = np.zeros((labels.max() + 1, n + 1))
        for sample in samples:
            np.add.at(votes, (labels, np.minimum(sample, n)), 1)
        winners = votes.argmax(axis=1)
        return np.where(winners < n, winners, n + np.arange(len(votes))).astype(np.int32)[labels]

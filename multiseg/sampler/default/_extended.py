"""The tables that score the default model.

The score of a set is a sum of three kinds of term:

- for each segment, how much its own terms repeat and its vectors agree, and the cues at its start;
- for each topic, how much more alike its segments are than chance: in their terms, counted once a
  segment, in the terms that they open with, and in their vectors;
- priors on each document's number of segments, on each topic's number of documents, and on which
  topic follows which.
"""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._cues import cut_scores
from multiseg.sampler.default._recurrence import Recurrence
from multiseg.sampler.default._rules import Rules
from multiseg.sampler.default._weights import Weights
from multiseg.sampler.search import Evidence

Floats = NDArray[np.float64]

# A term's Dirichlet prior is rounded to one of these, so that a table can replace the logarithm.
LOG_PRIORS = -10 + 0.25 * np.arange(64)
# Sizes are measured against a typical set, so that the constants mean something there.
TYPICAL_SIZE, TYPICAL_NUMBER, TYPICAL_OVERLAP, TYPICAL_UNIT = 400, 4, 0.3, 10
# The fitted trends stop at these, for want of labelled sets beyond them.
OVERLAPS, LARGEST_NUMBER, LARGEST_CROWD, SIZES = (0.15, 0.65), 12, 100, (60, 5000)


class Channel(NamedTuple):
    """Columns ``first:last`` of the unit vectors, and the constants of their Gaussian model."""

    first: int
    last: int
    spread: float
    shrinkage: float
    own_weight: float
    own_shrinkage: float
    topic_weight: float
    volume_weight: float


@lru_cache(maxsize=4)
def _gains(depth: int) -> Floats:
    """``log(1 + count / prior)``: what one more occurrence gains over a term's first."""
    return np.log1p(np.arange(depth)[:, None] / np.exp(LOG_PRIORS)).ravel()


def _rarities(priors: Floats) -> NDArray[np.int32]:
    """Rounded down: too high a prior would make repeats of one sentence look like a change."""
    steps = (np.log(np.maximum(priors, 1e-30)) - LOG_PRIORS[0]) / (LOG_PRIORS[1] - LOG_PRIORS[0])
    return np.clip(np.floor(steps), 0, len(LOG_PRIORS) - 1).astype(np.int32)


def _size_cost(largest: int, total_prior: float) -> Floats:
    """Equation 2's first factor for each size, against drawing the words independently."""
    costs = np.zeros(largest + 1)
    np.cumsum(np.log1p(np.arange(largest) / total_prior), out=costs[1:])
    return costs


def _running_sums(values: NDArray[np.number]) -> Floats:
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


class ExtendedModel:
    """The arrays that `ExtendedScore` and `GuidedChain` read.

    Only the first `n_fitted` documents, the set, shape the tables. So a later document is scored
    the same whatever comes with it.
    """

    def __init__(
        self, evidence: Evidence, n_fitted: int, weights: Weights, rules: Rules | None = None
    ) -> None:
        self.evidence, self.n_fitted, self.weights = evidence, n_fitted, weights
        self.document_starts = evidence.document_starts.astype(np.int32)
        self.term_starts = evidence.term_starts.astype(np.int32)
        self.recurrence = recurrence = Recurrence(evidence, n_fitted)
        depth = max(recurrence.own_counts.max(initial=0) + recurrence.counts.max(initial=0), 1)
        self.gains = _gains(2 ** max(int(depth).bit_length(), 8))

        self.n_terms = np.diff(self.term_starts[evidence.document_starts])
        self.sizes = np.clip(self.n_terms, *SIZES) / TYPICAL_SIZE
        self.size = float(self.sizes[:n_fitted].mean())
        self.number = min(n_fitted, LARGEST_NUMBER) / TYPICAL_NUMBER
        crowd = min(max(n_fitted, LARGEST_NUMBER), LARGEST_CROWD) / LARGEST_NUMBER
        overlap = recurrence.overlap if n_fitted > 1 else TYPICAL_OVERLAP
        self.overlap = min(max(overlap, OVERLAPS[0]), OVERLAPS[1]) / TYPICAL_OVERLAP
        # Copied text matches itself however finely it is cut, which says nothing of its topics.
        self.topic_scale = (
            self.overlap**weights.topic_by_overlap * weights.topic_if_copied**recurrence.copied
        )
        # Topics with many documents say where the cuts lie, and a segment's own cohesion misleads.
        self.own_scale = crowd**weights.own_by_crowd
        self.is_bare = not evidence.vectors
        # A term that one document alone has can link it to no other but a new one.
        self.fewest_to_link = 2 if n_fitted == evidence.n_documents else 1
        self._set_repeats()
        self._set_links()
        self._set_leads()
        self._set_vectors()
        self.cut_scores = cut_scores(evidence, recurrence, weights)
        self.solitude_sums = np.zeros(evidence.n_units + 1)
        self.affinity_sums = np.zeros((evidence.n_units + 1, 0))
        if rules is not None:
            self.cut_scores += rules.cut_scores()
            self.affinity_sums = _running_sums(rules.topic_scores())
        self._set_count_prior()
        self._set_topic_priors()

    def _set_repeats(self) -> None:
        """A segment's own terms are Dirichlet-multinomial around its document's frequencies."""
        r, w = self.recurrence, self.weights
        repeated = np.flatnonzero(r.own_counts > 1)
        numbers = np.append(np.cumsum(r.own_counts > 1) - 1, -1)
        flattened = (np.arange(r.own_counts.max(initial=0) + 1) ** w.repeat_flattening)[
            r.own_counts
        ]
        totals = np.bincount(r.documents, flattened / r.own_counts)
        shares = flattened[repeated] / totals[r.documents[repeated]]
        self.repeat_starts = np.searchsorted(repeated, self.term_starts).astype(np.int32)
        self.repeats = np.empty((len(repeated), 2), dtype=np.int32)
        self.repeats[:, 0] = numbers[r.earlier[repeated]]
        self.repeats[:, 1] = _rarities(w.repeat_prior * shares)
        self.repeat_cost = _size_cost(self.n_terms.max(), w.repeat_prior)
        self.repeat_weight = w.repeat_weight * w.repeat_bare**self.is_bare * self.own_scale

    def _set_links(self) -> None:
        """So are a topic's terms, counted once a segment, around the set's frequencies."""
        evidence, r, w = self.evidence, self.recurrence, self.weights
        frequencies = r.counts**w.link_flattening
        frequencies /= max(frequencies.sum(), 1)
        background = 0.25 * frequencies
        if evidence.background is not None:
            background[: len(evidence.background)] = evidence.background
        shares = (frequencies + w.link_background * background) / (1 + w.link_background)
        n_terms = (r.n_fitted_terms + 1) / (TYPICAL_SIZE * (TYPICAL_NUMBER + 1))
        total_prior = w.link_prior * n_terms**w.link_prior_by_terms
        self.link_weight = (
            w.link_weight
            * w.link_bare**self.is_bare
            * self.number**w.link_by_number
            * self.topic_scale
        )
        self.link_cost = (
            self.link_weight * w.link_cost * _size_cost(len(evidence.terms), total_prior)
        )

        can_link = r.holders >= self.fewest_to_link
        linked = np.flatnonzero(can_link[evidence.terms])
        terms = evidence.terms[linked]
        self.n_links = int(can_link.sum())
        self.link_starts = np.searchsorted(linked, self.term_starts).astype(np.int32)
        self.links = np.empty((len(linked), 4), dtype=np.int32)
        self.links[:, 0], self.links[:, 1] = r.earlier_units[linked], r.later_units[linked]
        self.links[:, 2] = (np.cumsum(can_link) - 1)[terms]
        self.links[:, 3] = _rarities(total_prior * shares)[terms]
        followed = can_link[evidence.terms[r.by_term]] & (r.by_term < r.n_fitted_terms)
        self.occurrences = evidence.term_units[r.by_term[followed]].astype(np.int32)
        self.occurrence_starts = _running_sums(r.counts[can_link]).astype(np.int32)

    def _set_leads(self) -> None:
        """So are the first terms of a topic's segments: passages on one topic often open alike."""
        evidence, w = self.evidence, self.weights
        leads = np.sort(evidence.leads, axis=1)
        units, columns = np.nonzero(np.diff(leads, axis=1, prepend=-1))
        terms, n_units = leads[units, columns], evidence.document_starts[self.n_fitted]
        counts = np.bincount(terms[units < n_units], minlength=len(self.recurrence.counts))
        can_link = counts >= self.fewest_to_link
        linked = can_link[terms]
        self.lead_starts = np.searchsorted(units[linked], np.arange(evidence.n_units + 1)).astype(
            np.int32
        )
        # The kernel counts these in the same table as the links, after them.
        self.n_counted = self.n_links + int(can_link.sum())
        self.leads = np.empty((linked.sum(), 2), dtype=np.int32)
        self.leads[:, 0] = self.n_links + (np.cumsum(can_link) - 1)[terms[linked]]
        self.leads[:, 1] = _rarities(w.lead_prior * counts[terms[linked]] / n_units)
        self.lead_weight = w.lead_weight * self.number**w.lead_by_number * self.topic_scale

    def _set_vectors(self) -> None:
        w, vectors = self.weights, self.evidence.vectors
        blocks = [np.zeros((self.evidence.n_units, 0), dtype=np.float32)]
        self.channels: list[Channel] = []
        scale = self.size**w.topic_by_size * self.number**w.topic_by_number * self.topic_scale
        for name in vectors:
            blocks.append(self._centred(vectors[name]))
            own, topic = (w.encoder_own, w.encoder_topic) if name == "encoder" else (1, 1)
            first = self.channels[-1].last if self.channels else 0
            self.channels.append(
                Channel(
                    first=first,
                    last=first + blocks[-1].shape[1],
                    spread=w.segment_spread,
                    shrinkage=w.topic_shrinkage,
                    own_weight=w.own_weight * self.own_scale * own / len(vectors),
                    own_shrinkage=w.own_shrinkage,
                    topic_weight=w.topic_weight * scale * topic / len(vectors),
                    volume_weight=w.topic_volume * scale / len(vectors),
                )
            )
        self.vector_sums = _running_sums(np.hstack(blocks))

    def _centred(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        """The vectors less the set's subject and most of each document's own, at unit variance."""
        starts = self.evidence.document_starts
        fitted = slice(starts[self.n_fitted])
        # The kernel takes columns four at a time.
        centred = np.zeros((len(vectors), -(-vectors.shape[1] // 4) * 4), dtype=np.float32)
        centred[:, : vectors.shape[1]] = vectors - vectors[fitted].mean(axis=0)
        # A short document's mean says little of its subject, so it is shrunk.
        means = np.add.reduceat(centred, starts[:-1]) / (np.diff(starts) + 5)[:, None]
        centred -= (self.weights.centring * means).astype(np.float32)[self.evidence.unit_documents]
        variance = np.square(centred[fitted]).sum(dtype=np.float64) / fitted.stop
        centred /= np.sqrt(max(variance, 0.1))
        return centred

    def _set_count_prior(self) -> None:
        """A price for each document's cuts, and a prior on the set's total.

        The more documents a topic has, the finer the distinctions that reach significance. The
        prior on the total holds the granularity against that.
        """
        evidence, w, documents = self.evidence, self.weights, self.evidence.unit_documents
        unit = (
            self.recurrence.n_fitted_terms / evidence.document_starts[self.n_fitted] + 1
        ) / TYPICAL_UNIT
        self.prices = prices = (
            w.price
            * w.price_bare**self.is_bare
            * w.price_alone ** (self.n_fitted == 1)
            * self.sizes**w.price_by_size
            * (self.sizes / self.size) ** w.price_by_own_size
            * self.overlap**w.price_by_overlap
            * max(unit, 0.5) ** w.price_by_unit
            * self.number**w.price_by_number
            * w.price_if_copied**self.recurrence.copied
        )
        # Entry k of a document's stretch of `count_prior` is for k cuts.
        self.n_cuts = np.arange(evidence.n_units) - evidence.document_starts[documents]
        self.count_prior = -prices[documents] * self.n_cuts
        lengths = np.sqrt(
            w.shortest_length**2 + w.length_growth**2 * np.minimum(self.n_terms, SIZES[1])
        )
        self.expected_segments = np.clip(
            self.n_terms / lengths, 1, np.diff(evidence.document_starts)
        )
        self.wanted_segments = float(self.expected_segments[: self.n_fitted].sum())
        # The text must still speak for a cut that the prior wants, and can win one against it.
        self.most_paid = 0.5 * float(prices[: self.n_fitted].mean())
        self.most_charged = w.most_charged * self.topic_scale
        self.stiffness = (
            w.stiffness
            * (min(self.n_fitted, 200) / TYPICAL_NUMBER) ** w.stiffness_by_number
            * self.overlap**w.stiffness_by_overlap
        )

    def _set_topic_priors(self) -> None:
        w, holders = self.weights, np.arange(self.evidence.n_documents + 2)
        each = w.each_holder + w.holder_bare * self.is_bare
        others = np.maximum(holders - 1, 0)
        self.holder_prior = (
            w.second_holder * (others > 0) + each * others - w.crowding * np.log1p(others / 2)
        )
        self.holder_prior -= self.lead_weight * w.lead_cost * _size_cost(holders[-1], w.lead_prior)
        # What one more use of a pair gains, as in a Dirichlet-multinomial over successors.
        gains = (
            np.log1p(np.arange(self.evidence.n_units + 2) / w.pair_prior)
            * w.order_bare**self.is_bare
        )
        self.pair_gains, self.edge_gains = w.pair_weight * gains, w.edge_weight * gains
        self.return_prior = -w.return_cost * np.arange(self.evidence.n_units + 1.0)

    def surcharges(self, n_segments: NDArray[np.integer]) -> Floats:
        """What the prior on the set's total adds to the price of a cut, at each of some totals."""
        costs = self.stiffness * np.log(n_segments / self.wanted_segments)
        return np.clip(costs, -self.most_paid, self.most_charged)

    def surcharged(self, surcharge: float) -> "ExtendedModel":
        """The same model with a higher price for its cuts."""
        model = copy(self)
        model.count_prior = self.count_prior - surcharge * self.n_cuts
        return model

"""The tables that score the default model.

The score of a set is a sum of three kinds of term:

- for each segment, how much its own terms repeat and its vectors agree, and the cues at its start;
- for each topic, how much more alike its segments are than chance: in their terms, counted once a
  segment, in their vectors, and in their places in the documents;
- priors on each document's number of segments, on each topic's number of documents, and on which
  topic follows which.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from multiseg._sampler._evidence import Evidence
from multiseg._sampler._recurrence import Recurrence
from multiseg._sampler._weights import Weights

Floats = NDArray[np.float64]

# A term's Dirichlet prior is rounded to one of these, so that a table can replace the logarithm.
LOG_PRIORS = -10 + 0.25 * np.arange(64)
# Sizes are measured against a typical set, so that the constants mean something there.
TYPICAL_TERMS, TYPICAL_DOCUMENTS, TYPICAL_OVERLAP = 400, 4, 0.3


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
    steps = (np.log(np.maximum(priors, 1e-30)) - LOG_PRIORS[0]) / (LOG_PRIORS[1] - LOG_PRIORS[0])
    return np.clip(np.rint(steps), 0, len(LOG_PRIORS) - 1).astype(np.int32)


def _size_cost(largest: int, total_prior: float) -> Floats:
    """Equation 2's first factor for each size, against drawing the words independently."""
    costs = np.zeros(largest + 1)
    np.cumsum(np.log1p(np.arange(largest) / total_prior), out=costs[1:])
    return costs


def _running_sums(values: Floats) -> Floats:
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


class ExtendedModel:
    """The arrays that `ExtendedScore` and `GuidedChain` read.

    Only the first `n_fitted` documents, the set, shape the tables. So a later document is scored
    the same whatever comes with it.
    """

    def __init__(self, evidence: Evidence, n_fitted: int, weights: Weights) -> None:
        self.evidence, self.n_fitted, self.weights = evidence, n_fitted, weights
        self.document_starts = evidence.document_starts.astype(np.int32)
        self.term_starts = evidence.term_starts.astype(np.int32)
        self.recurrence = recurrence = Recurrence(evidence, n_fitted)
        self.sizes = np.diff(evidence.term_starts[evidence.document_starts]) + 1
        depth = max(recurrence.own_counts.max(initial=0), evidence.n_documents)
        self.gains = _gains(2 ** max(int(depth).bit_length(), 8))
        w = weights
        self.overlap = self._overlap() / TYPICAL_OVERLAP
        self.topic_scale = (
            (self.sizes[:n_fitted].mean() / TYPICAL_TERMS) ** w.tg
            * (n_fitted / TYPICAL_DOCUMENTS) ** w.tn
            * self.overlap**w.tov
        )
        self.word_scale = 1.0 if evidence.vectors else w.nv
        self._set_repeats()
        self._set_links()
        self._set_vectors()
        self._set_cuts()
        self._set_priors()

    def _overlap(self) -> float:
        """The share of a document's terms that another document also has, on average."""
        if self.n_fitted == 1:
            return TYPICAL_OVERLAP
        r, fitted = self.recurrence, slice(self.recurrence.n_fitted_terms)
        first = r.earlier[fitted] < 0
        documents, others = (
            r.documents[fitted][first],
            r.holders[self.evidence.terms[fitted][first]] - 1,
        )
        n_types = np.bincount(documents, minlength=self.n_fitted)
        shares = np.bincount(documents, others, self.n_fitted) / np.maximum(n_types, 1)
        return max(float(shares.mean()) / (self.n_fitted - 1), 0.1)

    def _set_repeats(self) -> None:
        """A segment's own terms are Dirichlet-multinomial around its document's frequencies."""
        r, w = self.recurrence, self.weights
        repeated = np.flatnonzero(r.own_counts > 1)
        numbers = np.append(np.cumsum(r.own_counts > 1) - 1, -1)
        flattened = (np.arange(r.own_counts.max(initial=0) + 1) ** w.rg)[r.own_counts]
        totals = np.bincount(r.documents, flattened / r.own_counts)
        self.repeat_starts = np.searchsorted(repeated, self.term_starts).astype(np.int32)
        self.repeats = np.empty((len(repeated), 2), dtype=np.int32)
        self.repeats[:, 0] = numbers[r.earlier[repeated]]
        self.repeats[:, 1] = _rarities(w.rA * flattened[repeated] / totals[r.documents[repeated]])
        self.repeat_cost = _size_cost(self.sizes.max(), w.rA)
        self.repeat_weight = w.rw * self.word_scale
        self.own_weights = (self.sizes / TYPICAL_TERMS) ** w.og

    def _set_links(self) -> None:
        """A topic's terms, counted once a segment, are the same around the set's frequencies."""
        evidence, r, w = self.evidence, self.recurrence, self.weights
        # A term that one document alone has can link it to no other but a new one.
        can_link = r.holders >= (2 if self.n_fitted == evidence.n_documents else 1)
        numbers = np.cumsum(can_link) - 1
        linked = np.flatnonzero(can_link[evidence.terms])
        frequencies = r.counts**w.lg * (r.counts > 0)
        frequencies /= max(frequencies.sum(), 1)
        background = 0.25 * frequencies
        if evidence.background is not None:
            background[: len(evidence.background)] = evidence.background
        total_prior = w.lA * ((r.n_fitted_terms + 1) / 2000) ** w.lAg
        rarities = _rarities(total_prior * (frequencies + w.leps * background) / (1 + w.leps))

        self.n_links = int(can_link.sum())
        self.link_starts = np.searchsorted(linked, self.term_starts).astype(np.int32)
        self.links = np.empty((len(linked), 4), dtype=np.int32)
        self.links[:, 0], self.links[:, 1] = r.earlier_units[linked], r.later_units[linked]
        terms = evidence.terms[linked]
        self.links[:, 2], self.links[:, 3] = numbers[terms], rarities[terms]
        self.link_weight = w.lw * self.topic_scale * self.word_scale
        self.link_cost = self.link_weight * w.lc * _size_cost(len(evidence.terms), total_prior)
        followed = can_link[evidence.terms[r.by_term]] & (r.by_term < r.n_fitted_terms)
        self.occurrences = evidence.term_units[r.by_term[followed]].astype(np.int32)
        self.occurrence_starts = _running_sums(r.counts[can_link]).astype(np.int32)

    def _set_vectors(self) -> None:
        evidence, w = self.evidence, self.weights
        self.mass_sums = np.arange(evidence.n_units + 1, dtype=np.float64)
        blocks = [self._place_vectors()]
        self.channels = [Channel(0, 4, w.psp, w.psh, 0, 1, w.ptw, w.pvw)]
        share = 1 / max(len(evidence.vectors), 1)
        for vectors in evidence.vectors.values():
            blocks.append(self._centred(vectors))
            first = self.channels[-1].last
            scale = share * self.topic_scale
            self.channels.append(
                Channel(
                    first,
                    first + blocks[-1].shape[1],
                    w.sp,
                    w.sh,
                    share * w.ow,
                    w.osh,
                    scale * w.tw,
                    scale * w.vw,
                )
            )
        self.vector_sums = _running_sums(np.hstack(blocks))

    def _place_vectors(self) -> Floats:
        """Each unit's place in its document, on two circles: a far place costs a bounded sum."""
        evidence, documents = self.evidence, self.evidence.unit_documents
        edges = evidence.term_starts + np.arange(evidence.n_units + 1)
        borders = edges[evidence.document_starts]
        places = ((edges[:-1] + edges[1:]) / 2 - borders[documents]) / np.diff(borders)[documents]
        angles, fine = np.pi * places, self.weights.p2
        return np.column_stack(
            [
                np.cos(angles),
                np.sin(angles) - 2 / np.pi,
                fine * np.cos(3 * angles),
                fine * (np.sin(3 * angles) - 2 / (3 * np.pi)),
            ]
        )

    def _centred(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        """The vectors less the set's subject and most of each document's own, at unit variance."""
        starts, w = self.evidence.document_starts, self.weights
        fitted = slice(starts[self.n_fitted])
        centred = np.zeros((len(vectors), -(-vectors.shape[1] // 4) * 4), dtype=np.float32)
        centred[:, : vectors.shape[1]] = vectors - vectors[fitted].mean(axis=0)
        means = np.add.reduceat(centred, starts[:-1]) / (np.diff(starts) + w.cen0)[:, None]
        centred -= (w.cen * means).astype(np.float32)[self.evidence.unit_documents]
        variance = np.square(centred[fitted]).sum(dtype=np.float64) / fitted.stop
        return centred / np.float32(np.sqrt(max(variance, 0.1)))

    def _set_cuts(self) -> None:
        evidence, r, w = self.evidence, self.recurrence, self.weights
        units, n, lengths = evidence.term_units, evidence.n_units, np.diff(evidence.document_starts)
        rarity = np.log1p(lengths[r.documents] / r.own_counts)
        norms = np.sqrt(np.bincount(units, rarity**2, n) + 4)
        since = np.where(r.earlier < 0, n + 99, units - r.earlier_units)
        until = np.where(r.later < 0, n + 99, r.later_units - units)
        sizes = np.log1p(np.diff(evidence.term_starts))
        scores = w.f1 * np.bincount(units, ((since > 8) & (until <= 4)) * rarity, n) / norms
        scores += w.f3 * sizes
        ending = np.bincount(units, ((until > 8) & (since <= 4)) * rarity, n) / norms
        scores[1:] += (w.f2 * ending + w.f4 * sizes)[:-1]
        starts = evidence.document_starts[:-1]
        scores[starts] = 0
        scores -= (np.add.reduceat(scores, starts) / np.maximum(lengths - 1, 1))[
            evidence.unit_documents
        ]
        scores[starts] = 0
        self.cut_scores = scores

    def _set_priors(self) -> None:
        evidence, w, documents = self.evidence, self.weights, self.evidence.unit_documents
        self.length_prior = w.ln * np.log((np.arange(self.sizes.max()) + 2) / 60)
        self.expected_segments = np.sqrt(self.sizes) / 4.5 * w.qk
        # Entry k of a document's stretch of `count_prior` is for k cuts.
        n_cuts = np.arange(evidence.n_units) - evidence.document_starts[documents]
        n = np.diff(evidence.document_starts)[documents]
        price = (
            w.c0
            + w.c1 * np.log(self.sizes / TYPICAL_TERMS)
            + w.c2 * np.log(self.n_fitted / TYPICAL_DOCUMENTS)
            + w.cov * np.log(self.overlap)
            + (0 if evidence.vectors else w.nvc)
        )
        self.count_prior = (
            -price[documents] * n_cuts
            - w.bb * (gammaln(n) - gammaln(n_cuts + 1) - gammaln(n - n_cuts))
            - w.q * np.log((n_cuts + 1) / self.expected_segments[documents]) ** 2
        )
        holders = np.arange(evidence.n_documents + 2)
        self.holder_prior = (
            w.h0 * np.maximum(holders - 1, 0)
            + w.h1 * (holders > 1)
            + w.h2 * gammaln(np.maximum(holders, 1))
        )
        self.pair_gains = w.pair * np.log1p(holders / w.pb)
        self.edge_gains = w.edge * np.log1p(holders / w.pb)

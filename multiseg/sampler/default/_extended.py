"""The tables that score the default model.

The score of a set is a sum of three kinds of term:

- for each segment, how much its own terms repeat and its vectors agree, the odds of its cut, and
  how usual its length is;
- for each topic, how much more alike its segments are than chance: in their terms, counted once a
  segment, in the terms that they open with, and in their vectors;
- priors on each document's number of segments, on each topic's number of documents, on which topic
  follows which, and on topics that return.
"""

from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from multiseg._core import surcharge
from multiseg.sampler.default._channels import channels
from multiseg.sampler.default._grain import Grain, usual_odds
from multiseg.sampler.default._survey import TYPICAL_NUMBER, TYPICAL_SIZE, Survey
from multiseg.sampler.default._weights import Weights

Floats = NDArray[np.float64]

# A term's Dirichlet prior is rounded to one of these, so that a table can replace the logarithm.
LOG_PRIORS = -10 + 0.25 * np.arange(64)
# A heading stays with its text, and code and table rows stay whole: no other term comes near this.
_BOUND = -200.0
# The scorer gives so low a chance only where it rules a cut out, as between repeats of a sentence.
_RULED_OUT = 1e-10
# Added to a segment's terms, so that one short sentence is no stranger a length than another.
_LENGTH_FLOOR = 5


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

    def __init__(self, survey: Survey, grain: Grain, weights: Weights) -> None:
        self.survey, self.grain, self.weights = survey, grain, weights.at(survey.traits)
        self.evidence, self.n_fitted = evidence, n_fitted = survey.evidence, survey.n_fitted
        self.document_starts = evidence.document_starts.astype(np.int32)
        self.term_starts = evidence.term_starts.astype(np.int32)
        self.n_terms = survey.n_terms.astype(np.int32)
        self.has_peers = survey.has_peers.astype(np.int32)[evidence.unit_documents]
        self.recurrence = recurrence = survey.recurrence
        # A topic that returns can have as many segments as there are units with one term.
        depth = max(recurrence.own_counts.max(initial=0) + recurrence.counts.max(initial=0), 1)
        self.gains = _gains(2 ** max(int(depth).bit_length(), 8))
        # A term that one document alone has can link it to no other but a new one.
        self.fewest_to_link = 2 if n_fitted == evidence.n_documents else 1
        self._set_repeats()
        self._set_links()
        self._set_leads()
        self.channels, vectors = channels(survey, self.weights)
        self.vector_sums = _running_sums(vectors)
        self._set_local_scores()
        self._set_cut_scores()
        self._set_count_prior()
        self._set_length_prior()
        self._set_topic_priors()

    def _set_repeats(self) -> None:
        """A segment's own terms are Dirichlet-multinomial around its document's frequencies."""
        r, w = self.recurrence, self.weights
        repeated = np.flatnonzero(r.own_counts > 1)
        numbers = np.append(np.cumsum(r.own_counts > 1) - 1, -1)
        flattened = (np.arange(r.own_counts.max(initial=0) + 1) ** w["repeat_flattening"])[
            r.own_counts
        ]
        totals = np.bincount(r.documents, flattened / r.own_counts)
        shares = flattened[repeated] / totals[r.documents[repeated]]
        self.repeat_starts = np.searchsorted(repeated, self.term_starts).astype(np.int32)
        self.repeats = np.empty((len(repeated), 2), dtype=np.int32)
        self.repeats[:, 0] = numbers[r.earlier[repeated]]
        self.repeats[:, 1] = _rarities(w["repeat_prior"] * shares)
        self.repeat_cost = _size_cost(self.n_terms.max(), w["repeat_prior"])
        self.repeat_weight = w["repeat_weight"] * w["own_scale"]

    def _set_links(self) -> None:
        """So are a topic's terms, counted once a segment, around the set's frequencies."""
        evidence, r, w = self.evidence, self.recurrence, self.weights
        frequencies = r.counts ** w["link_flattening"]
        frequencies /= max(frequencies.sum(), 1)
        # Without a lexicon, the set's own terms stand in for a quarter of the language at large.
        background = 0.25 * frequencies
        if evidence.background is not None:
            background[: len(evidence.background)] = evidence.background
        shares = (frequencies + w["link_background"] * background) / (1 + w["link_background"])
        n_terms = (r.n_fitted_terms + 1) / (TYPICAL_SIZE * (TYPICAL_NUMBER + 1))
        total_prior = w["link_prior"] * n_terms ** w["link_prior_by_terms"]
        self.link_weight = w["link_weight"] * w["topic_scale"]
        self.link_cost = (
            self.link_weight * w["link_cost"] * _size_cost(len(evidence.terms), total_prior)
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
        leads = np.sort(evidence.facts["leads"], axis=1)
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
        self.leads[:, 1] = _rarities(w["lead_prior"] * counts[terms[linked]] / n_units)
        self.lead_weight = w["lead_weight"] * w["topic_scale"]

    def _set_local_scores(self) -> None:
        """In a topic of one document, a unit earns for having no match, and pays for a copy."""
        survey, w = self.survey, self.weights
        usual = survey.closest[: survey.n_fitted_units].mean()
        scores = w["unmatched_gain"] * (usual - survey.closest) - w["copy_cost"] * survey.copies
        self.local_sums = _running_sums(scores)

    def _set_cut_scores(self) -> None:
        """Headings aside, they say where a document's cuts lie. How many is left to the price."""
        facts, w = self.evidence.facts, self.weights
        odds = self.grain.log_odds - usual_odds(self.survey, self.grain.n_segments)
        scores = w["cut_weight"] * odds + w["heading_cut"] * (facts["heading_rank"] == 1)
        # An author who uses headings seldom changes the topic without one.
        scores -= w["unheaded_cut"] * self.survey.unheaded
        scores[facts["is_bound"] | (facts["cut_chance"] < _RULED_OUT)] = _BOUND
        scores[self.document_starts[:-1]] = 0
        self.cut_scores = scores

    def _set_count_prior(self) -> None:
        """A price for each document's cuts, and a prior on the set's total.

        The more documents a topic has, and the more wording they share, the finer the distinctions
        that reach significance. The prior on the total holds the granularity against that.
        """
        evidence, survey, w = self.evidence, self.survey, self.weights
        documents, starts = evidence.unit_documents, evidence.document_starts
        self.prices = w["price"] * np.exp(
            w["price_by_own_size"] * (survey.sizes - survey.traits["size"])
        )
        # Entry k of a document's stretch of `count_prior` is for k cuts.
        self.n_cuts = np.arange(evidence.n_units) - starts[documents]
        self.count_prior = -self.prices[documents] * self.n_cuts
        self.expected_segments = np.clip(w["count"] * self.grain.n_segments, 1, np.diff(starts))
        self.wanted_segments = float(self.expected_segments[: self.n_fitted].sum())
        # The text must still speak for a cut that the prior wants, and can win one against it.
        self.most_paid = w["most_paid"] * float(self.prices[: self.n_fitted].mean())
        self.most_charged, self.stiffness = w["most_charged"], w["stiffness"]

    def _set_length_prior(self) -> None:
        """A log-normal prior on a segment's terms, with a width of its own on either side.

        Without it, copied sentences become slivers that use up the count, and the rest stays uncut.
        """
        w = self.weights
        self.log_lengths = np.log(np.arange(self.n_terms.max() + 1) + _LENGTH_FLOOR)
        usual = w["usual_length"] * self.n_terms / self.expected_segments
        self.usual_lengths = np.log(usual + _LENGTH_FLOOR)[self.evidence.unit_documents]
        self.sliver_cost, self.sprawl_cost = w["sliver_cost"], w["sprawl_cost"]

    def _set_topic_priors(self) -> None:
        w, n_documents = self.weights, self.evidence.n_documents
        others = np.maximum(np.arange(n_documents + 2) - 1, 0)
        self.holder_prior = w["holder_scale"] * (
            w["second_holder"] * (others > 0)
            + w["each_holder"] * others
            - w["holder_taper"] * np.log1p(others / 2)
        )
        self.holder_prior -= (
            self.lead_weight * w["lead_cost"] * _size_cost(n_documents + 1, w["lead_prior"])
        )
        counts = np.arange(self.evidence.n_units + 2)
        # What one more use of a pair gains, as in a Dirichlet-multinomial over successors.
        gains = np.log1p(counts / w["pair_prior"]) * w["order_weight"]
        self.pair_gains, self.edge_gains = w["pair_weight"] * gains, w["edge_weight"] * gains
        self.return_prior = -w["return_cost"] * counts

    def surcharges(self, n_segments: NDArray[np.integer]) -> Floats:
        """What the prior on the set's total adds to the price of a cut, at each of some totals."""
        prior = self.wanted_segments, self.stiffness, self.most_paid, self.most_charged
        return np.array([surcharge(n, *prior) for n in n_segments.tolist()])

    def surcharged(self, extra: float) -> "ExtendedModel":
        """The same model with a higher price for its cuts."""
        model = copy(self)
        model.count_prior = self.count_prior - extra * self.n_cuts
        return model

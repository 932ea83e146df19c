"""The default search: a few short, guided, annealed chains on the extended model."""

from dataclasses import dataclass, replace

import numpy as np

from multiseg._core import Chain, GuidedChain
from multiseg.models import sigmoid
from multiseg.sampler.default._consensus import confidence_features, consensus
from multiseg.sampler.default._extended import ExtendedModel
from multiseg.sampler.default._grain import Grain
from multiseg.sampler.default._merging import Merger, Pairs
from multiseg.sampler.default._support import Parts, relatedness_features
from multiseg.sampler.default._survey import Survey
from multiseg.sampler.default._weights import Fitted, shipped
from multiseg.sampler.search import (
    Evidence,
    Found,
    Labels,
    Runner,
    Scores,
    Search,
    Walk,
    best,
    concatenate,
    number_topics,
    segment_starts,
)

# Shares of `n_iter`. Cuts are cheap for the first, and that fades over the second, while the chain
# cools for the third. The sweeps after that are for the samples.
_DRAFT, _FADING, _COOLING = 0.15, 0.5, 0.7
# Hot enough at first to undo a doubtful cut; cool enough at last that the samples mostly agree.
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 3.5, 0.7
_N_SAMPLES = 4  # from the cooling, and as many after it
_N_AGREED = 7  # the consensus also takes the last states of the cooling
_MOST_SAMPLES = 60  # bounds the time of a chain that never settles
_BLOCK = 5  # sweeps between two looks for Ctrl-C
# A chain this many nats below the best is stuck, and has no say in the result.
_STUCK = 40.0
# A chain that gains less than these nats, and these more for each unit, has settled.
_SETTLED, _SETTLED_BY_UNIT = 10.0, 0.15
# Log odds. A document is given the benefit of some doubt, since a user chose to compare it.
_LEAST_RELATEDNESS = -0.5


@dataclass(frozen=True, kw_only=True)
class GuidedSearch(Search):
    """Drafts, cools and samples for `n_iter` sweeps; with `stops_itself`, until it settles.

    The drafting and the cooling find each chain's first state from the text and `draft_seed` alone.
    The user's `seed` drives the sampling from there, so that another seed stays in the same mode.
    """

    # One chain does as well as two of half its length, and costs less.
    n_iter: int = 24
    temperature: float = _FIRST_TEMPERATURE
    stops_itself: bool = True
    draft_seed: int = 0

    @property
    def fitted(self) -> Fitted:
        """Training puts its own in the place of the shipped."""
        return shipped()

    def model(self, evidence: Evidence, n_fitted: int) -> ExtendedModel:
        survey, fitted = Survey(evidence, n_fitted), self.fitted
        return ExtendedModel(survey, Grain.of(survey, fitted.count, fitted.cuts), fitted.weights)

    def fit(self, evidence: Evidence, runner: Runner) -> Found:
        """Search each distinct document once: a copy would vouch for every cut in its original."""
        starts = evidence.term_starts[evidence.document_starts]
        firsts: dict[tuple[int, bytes], int] = {}
        originals = [
            firsts.setdefault((n, evidence.terms[starts[d] : starts[d + 1]].tobytes()), d)
            for d, n in enumerate(np.diff(evidence.document_starts).tolist())
        ]
        if len(firsts) == len(originals) or self.max_topics is not None:
            return super().fit(evidence, runner)
        distinct = concatenate([evidence.document(d) for d in firsts.values()])
        found = super().fit(distinct, runner)
        offsets = distinct.document_starts[np.searchsorted([*firsts.values()], originals)]
        shifts = offsets - evidence.document_starts[:-1]
        units = np.arange(evidence.n_units) + shifts[evidence.unit_documents]
        labels, n_shared = number_topics(found.labels[units], evidence)
        return Found(
            labels, n_shared, found.opening_scores[units], found.traces, found.samples[:, units]
        )

    def _seeds(self, evidence: Evidence) -> list[int]:
        return Search._seeds(replace(self, seed=self.draft_seed), evidence)

    def set_chain(self, model: ExtendedModel, seed: int) -> Chain:
        """Start from a draft with cheap cuts: merging pure topics is easy, and unmixing is not."""
        evidence = model.evidence
        rates = 2 * sigmoid(model.grain.log_odds)
        opens = np.random.default_rng(seed).random(evidence.n_units) < rates
        opens[evidence.document_starts[:-1]] = True
        labels = np.cumsum(opens, dtype=np.int32) - 1
        chain = GuidedChain(model, labels, 0, seed, max_topics=self.max_topics, may_return=True)
        w = model.weights
        chain.draft(
            1 - w["draft_price"], w["draft_surplus"], _DRAFT * self.n_iter, _FADING * self.n_iter
        )
        chain.want_segments(
            model.wanted_segments, model.stiffness, model.most_paid, model.most_charged
        )
        return chain

    def placing_chain(self, model: ExtendedModel, labels: Labels, n_shared: int) -> Chain:
        """New documents pay what one more segment would have cost the set."""
        n_segments = len(segment_starts(labels, model.evidence))
        n_segments -= model.evidence.n_documents - model.n_fitted
        (surcharge,) = model.surcharges(np.array([n_segments]))
        return GuidedChain(model.surcharged(surcharge), labels, n_shared, 0, may_return=True)

    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        steps = np.linspace(0, 1, max(round(_COOLING * self.n_iter), 1))
        cooling = self.temperature * (_LAST_TEMPERATURE / self.temperature) ** steps
        traces, samples = [runner.advance(chain, cooling[: len(steps) // 2], _BLOCK)], []
        for part in np.array_split(cooling[len(steps) // 2 :], _N_SAMPLES):
            traces.append(runner.advance(chain, part, _BLOCK))
            samples.append(chain.labels())
        chain.stir(self.seed)
        between = max(round((1 - _COOLING) * self.n_iter / _N_SAMPLES), 1)
        heat, scores = np.full(between, _LAST_TEMPERATURE), []
        least_climb = _SETTLED + _SETTLED_BY_UNIT * len(samples[-1])
        for _ in range(_MOST_SAMPLES if self.stops_itself else _N_SAMPLES):
            traces.append(runner.advance(chain, heat, _BLOCK))
            samples.append(chain.labels())
            scores.append(chain.log_joint)
            # A chain that still climbs leaves its earlier samples far behind.
            if len(scores) >= _N_SAMPLES and scores[-1] < scores[-_N_SAMPLES] + least_climb:
                break
        return Walk(
            samples[-1], np.concatenate(traces), samples[:_N_SAMPLES] + samples[-_N_SAMPLES:]
        )

    @property
    def _has_wish(self) -> bool:
        """Each sample keeps a length or a limit that the user set, but a blend might not."""
        return self.segment_length is not None or self.max_topics is not None

    def choose(self, model: ExtendedModel, walks: list[Walk]) -> Labels:
        return (
            best(walks).labels if self._has_wish else self._joined(model, self.agreed(model, walks))
        )

    def tidied(self, document: Evidence, labels: Labels, n_topics: int) -> Labels:
        """Join its own topics as if it stood alone, so that no other new document has a say."""
        if self._has_wish or not len(document.terms) or len(set(labels[labels >= n_topics])) < 2:
            return labels
        facts = document.facts.copy()
        facts["match"] = 0
        alone = replace(document, facts=facts, background=None)
        return self._joined(self.model(alone, 1), labels, n_topics)

    def _joined(self, model: ExtendedModel, labels: Labels, n_fixed: int = 0) -> Labels:
        merger, least = Merger(model), model.weights["merge_chance"]

        def judge(features: Scores, pairs: Pairs, labels: Labels) -> Scores:
            scores = self.fitted.merging.chances(features) - least
            return scores * (pairs.min(axis=1) >= n_fixed) * merger.spares_headings(pairs, labels)

        return merger.merged(labels, judge)

    def agreed(self, model: ExtendedModel, walks: list[Walk]) -> Labels:
        """The consensus of the chains that are not stuck."""
        counts = np.array([len(segment_starts(walk.labels, model.evidence)) for walk in walks])
        charged = np.cumsum(model.surcharges(np.arange(counts.min(), counts.max() + 1)))
        scores = [walk.trace[-1] for walk in walks] - charged[counts - counts.min()]
        samples = [
            sample
            for walk, score in zip(walks, scores, strict=True)
            if score > max(scores) - _STUCK
            for sample in walk.samples[-_N_AGREED:]
        ]
        return consensus(model.document_starts, samples, self.draft_seed)

    def vet(self, model: ExtendedModel, labels: Labels) -> Labels:
        relatedness = self.fitted.relatedness.log_odds(relatedness_features(model.survey))
        parts = Parts(model.survey, labels)
        is_likely = self.fitted.support.log_odds(parts.features) > model.weights["least_support"]
        return parts.labels(is_likely, relatedness > _LEAST_RELATEDNESS)

    def confidence(self, model: ExtendedModel, labels: Labels, shares: Scores) -> Scores:
        return self.fitted.confidence.chances(confidence_features(model, labels, shares))

"""Fit what follows the chains: merging, vetting, and a cut's confidence. sampler.py calls it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.models import Network
from multiseg.sampler.default._consensus import confidence_features
from multiseg.sampler.default._merging import N_SET_FEATURES, Floats, Merger, Pairs
from multiseg.sampler.default._support import Parts
from multiseg.sampler.search import Labels
from training._logistic import fit_logistic

Rows = tuple[Floats, Floats, Floats]
# Enough for the few interactions that matter; a wider network was no better on unseen corpora.
_N_HIDDEN, _PENALTY = 12, 5e-4
# Noise on the features of the whole set, in standard deviations. Without it the network learns to
# recognise each corpus, and does worse on one that is left out.
_SET_NOISE = 0.5


@dataclass(frozen=True, eq=False)
class Draft:
    """A set's found labels, how often the samples cut at each unit, its truth and its weight."""

    merger: Merger
    found: Labels
    shares: Floats
    true: NDArray[np.int64]
    weight: float

    def pairs(self, network: Network | None) -> list[Rows]:
        """Features, targets and weights of the pairs met while a network or the truth merges."""
        met: list[Rows] = []

        def judge(features: Floats, pairs: Pairs, labels: Labels) -> Floats:
            both = np.zeros((labels.max() + 1, self.true.max() + 1))
            np.add.at(both, (labels, self.true), 1)
            a, b = both[pairs.T]
            # The chance that a unit of one and a unit of the other are on one topic.
            same = (a * b).sum(axis=1) / a.sum(axis=1) / b.sum(axis=1)
            met.append((features, same, np.sqrt(a.sum(axis=1))))
            return (same if network is None else network.chances(features)) - 0.5

        self.merger.merged(self.found, judge)
        total = sum(sizes.sum() for _, _, sizes in met)
        return [(features, same, self.weight * sizes / total) for features, same, sizes in met]

    def merged(self, network: Network) -> Labels:
        least = self.merger.model.weights["merge_chance"]
        return self.merger.merged(self.found, lambda rows, *_: network.chances(rows) - least)

    def cuts(self, labels: Labels) -> Rows:
        gaps = np.diff(self.merger.evidence.unit_documents, prepend=-1) == 0
        features = confidence_features(self.merger.model, labels, self.shares)[gaps]
        is_cut = np.diff(self.true, prepend=-1) != 0
        return features, is_cut[gaps].astype(float), np.ones(len(features))

    def parts(self, labels: Labels) -> Rows:
        """A part belongs as far as its true topics make up half of the rest of its found one."""
        parts = Parts(self.merger.model.survey, labels)
        own = np.zeros((len(parts.topics), self.true.max() + 1))
        np.add.at(own, (np.repeat(parts.of_segments, parts.lengths), self.true), 1)
        totals = np.zeros((labels.max() + 1, own.shape[1]))
        np.add.at(totals, parts.topics, own)
        rest = totals[parts.topics] - own
        shared = rest.any(axis=1)
        own, rest = (x[shared] / x[shared].sum(axis=1, keepdims=True) for x in (own, rest))
        belongs = (own * np.minimum(2 * rest, 1)).sum(axis=1)
        return parts.features[shared], belongs, np.full(len(own), self.weight / max(len(own), 1))


def _stacked(rows: Iterable[Rows]) -> list[Floats]:
    return list(map(np.concatenate, zip(*rows, strict=True)))


def fit_merging(drafts: Sequence[Draft], earlier: Network | None) -> Network:
    """Learn from the true merges, and from the states that an earlier network reaches."""
    rows = (r for n, draft in enumerate(drafts) for r in draft.pairs(earlier if n % 2 else None))
    features, targets, weights = _stacked(rows)
    of_set = features[:, -N_SET_FEATURES:]
    of_set += np.random.default_rng(0).normal(0, _SET_NOISE * of_set.std(axis=0), of_set.shape)
    return Network(*fit_logistic(features, targets, weights, n_hidden=_N_HIDDEN, penalty=_PENALTY))


def fit_last_steps(drafts: Sequence[Draft], earlier: Network | None) -> dict[str, Network]:
    """The fields of `Fitted` that follow the chains."""
    merging = fit_merging(drafts, earlier)
    merged = [(draft, draft.merged(merging)) for draft in drafts]
    return {
        "merging": merging,
        "support": Network(*fit_logistic(*_stacked(d.parts(labels) for d, labels in merged))),
        "confidence": Network(*fit_logistic(*_stacked(d.cuts(labels) for d, labels in merged))),
    }

"""Fit what follows the chains: merging, vetting, and a cut's confidence. sampler.py calls it."""

from collections.abc import Sequence

import numpy as np

from multiseg.sampler.default._consensus import confidence_features
from multiseg.sampler.default._merging import Floats, chances
from multiseg.sampler.default._support import Parts
from multiseg.sampler.search import Labels
from training._logistic import fit_logistic
from training.merging import Draft, Network, Rows, fit_merging


def _merged(draft: Draft, network: Network) -> Labels:
    least = draft.merger.model.weights["merge_chance"]
    return draft.merger.merged(draft.found, lambda features, *_: chances(network, features) - least)


def _cuts(draft: Draft, labels: Labels) -> Rows:
    evidence = draft.merger.evidence
    gaps = np.diff(evidence.unit_documents, prepend=-1) == 0
    features = confidence_features(evidence, labels, draft.shares)[gaps]
    is_cut = np.diff(draft.true, prepend=-1) != 0
    return features, is_cut[gaps].astype(float), np.ones(len(features))


def _parts(draft: Draft, labels: Labels) -> Rows:
    """A part belongs as far as its true topics make up half of the rest of its found one."""
    parts = Parts(draft.merger.model.survey, labels)
    own = np.zeros((len(parts.topics), draft.true.max() + 1))
    np.add.at(own, (np.repeat(parts.of_segments, parts.lengths), draft.true), 1)
    totals = np.zeros((labels.max() + 1, own.shape[1]))
    np.add.at(totals, parts.topics, own)
    rest = totals[parts.topics] - own
    shared = rest.any(axis=1)
    own, rest = (x[shared] / x[shared].sum(axis=1, keepdims=True) for x in (own, rest))
    belongs = (own * np.minimum(2 * rest, 1)).sum(axis=1)
    return parts.features[shared], belongs, np.full(len(own), draft.weight / max(len(own), 1))


def _coefficients(rows: Sequence[Rows]) -> Floats:
    """The features end in a column of ones."""
    features, targets, weights = map(np.concatenate, zip(*rows, strict=True))
    return fit_logistic(features[:, :-1], targets, weights)[1].astype(np.float64)


def fit_last_steps(drafts: Sequence[Draft]) -> dict[str, Floats]:
    network = fit_merging(drafts)
    merged = [(draft, _merged(draft, network)) for draft in drafts]
    return network | {
        "confidence": _coefficients([_cuts(*pair) for pair in merged]),
        "support": _coefficients([_parts(*pair) for pair in merged]),
    }

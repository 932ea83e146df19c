"""Fit the network that joins the sampler's topics. sampler.py calls it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._merging import N_SET_FEATURES, Floats, Merger, Pairs, chances
from multiseg.sampler.search import Labels

Network = dict[str, Floats]
Rows = tuple[Floats, Floats, Floats]
N_HIDDEN, N_NETWORKS, N_STEPS, BATCH, DECAY = 24, 3, 2000, 256, 5e-4
# Noise on the features of the whole set, in standard deviations. Without it the network learns to
# recognise each corpus, and does worse on one that is left out.
SET_NOISE = 0.3


@dataclass(frozen=True, eq=False)
class Draft:
    """A set's found labels, how often the samples cut at each unit, its truth and its weight."""

    merger: Merger
    found: Labels
    shares: Floats
    true: NDArray[np.int64]
    weight: float

    def rows(self, network: Network | None) -> Rows:
        """Features, targets and weights of the pairs met while a network or the truth merges."""
        met: list[Rows] = []

        def judge(features: Floats, pairs: Pairs, labels: Labels) -> Floats:
            both = np.zeros((labels.max() + 1, self.true.max() + 1))
            np.add.at(both, (labels, self.true), 1)
            a, b = both[pairs.T]
            same = (a * b).sum(axis=1) / a.sum(axis=1) / b.sum(axis=1)
            met.append((features, same, np.sqrt(a.sum(axis=1))))
            return (same if network is None else chances(network, features)) - 0.5

        self.merger.merged(self.found, judge)
        features, same, sizes = map(np.concatenate, zip(*met, strict=True))
        return features, same, self.weight * sizes / sizes.sum()


def _fit_one(features: Floats, targets: Floats, weights: Floats, seed: int) -> list[Floats]:
    """One hidden layer, by Adam on the cross-entropy."""
    random, n = np.random.default_rng(seed), features.shape[1]
    parts = [random.normal(0, n**-0.5, (n, N_HIDDEN)), np.zeros(N_HIDDEN)]
    parts += [random.normal(0, 0.2, N_HIDDEN), np.full(1, -1.5)]
    means, powers = ([np.zeros_like(part) for part in parts] for _ in range(2))
    batches = random.choice(len(targets), (N_STEPS, BATCH), p=weights / weights.sum())
    for step, batch in enumerate(batches):
        x = features[batch]
        x[:, -N_SET_FEATURES:] += random.normal(0, SET_NOISE, (BATCH, N_SET_FEATURES))
        hidden = np.maximum(x @ parts[0] + parts[1], 0)
        errors = (
            0.5 + 0.5 * np.tanh(0.5 * (hidden @ parts[2] + parts[3])) - targets[batch]
        ) / BATCH
        back = errors[:, None] * parts[2] * (hidden > 0)
        slopes = x.T @ back + DECAY * parts[0], back.sum(axis=0)
        slopes += errors @ hidden + DECAY * parts[2], errors.sum(keepdims=True)
        for part, mean, power, slope in zip(parts, means, powers, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            power += (slope**2 - power) / min(step + 1, 100)
            part -= 0.015 * (1 - step / N_STEPS) * mean / np.sqrt(power + 1e-12)
    return parts


def fit_network(rows: Sequence[Rows]) -> Network:
    """The mean of several networks, as one that takes the features unscaled."""
    features, targets, weights = map(np.concatenate, zip(*rows, strict=True))
    centre, scale = features.mean(axis=0), features.std(axis=0) + 0.1
    fits = [_fit_one((features - centre) / scale, targets, weights, s) for s in range(N_NETWORKS)]
    first, offsets, second, offset = (np.concatenate(p, axis=-1) for p in zip(*fits, strict=True))
    return {
        "first": first / scale[:, None],
        "offsets": offsets - (centre / scale) @ first,
        "second": second / N_NETWORKS,
        "offset": offset.mean(keepdims=True),
    }


def fit_merging(drafts: Sequence[Draft]) -> Network:
    """Learn from the true merges, and then from the states that the first network reaches too."""
    drafts = [draft for draft in drafts if np.ptp(draft.found)]
    rows = [draft.rows(None) for draft in drafts]
    network = fit_network(rows)
    return fit_network(rows + [draft.rows(network) for draft in drafts])

"""Fit the network's last layer and its granularity to a few labelled documents."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.scorers._count import count_bonus, count_features
from multiseg.scorers._evidence import Evidence
from multiseg.scorers._likelihood import Likelihood
from multiseg.scorers._network import Network
from multiseg.spans import WIDTH
from multiseg.text import Document

# How firmly the shipped weights hold against the labels.
_PULL = 50.0
_BONUSES = np.linspace(-3, 3, 13)
# Each span that is weighed takes 48 bytes.
_MOST_SPANS = 20_000_000


class Labelled(NamedTuple):
    """A document's evidence, the log odds that its outline adds, and its true segments' bounds."""

    evidence: Evidence
    known: NDArray[np.float64]
    bounds: NDArray[np.int64]


def true_segments(
    documents: Sequence[Document], labels: Sequence[ArrayLike] | None
) -> list[tuple[Document, NDArray[np.int64], int]]:
    """Each document that has a gap, the bounds of its segments, and a width that holds them."""
    if labels is None or len(labels) != len(documents):
        raise ValueError(f"Adapting needs the labels of each of the {len(documents)} documents")
    found = []
    for index, (document, own) in enumerate(zip(documents, map(np.asarray, labels), strict=True)):
        if own.shape != (len(document),):
            raise ValueError(
                f"Document {index} has {len(document)} units, but its labels have the shape "
                f"{own.shape}; give a label for each of `Document.from_text(text).units`"
            )
        if len(own) > 1:
            bounds = np.r_[0, np.flatnonzero(own[1:] != own[:-1]) + 1, len(own)]
            found.append((document, bounds, min(len(own), max(WIDTH, np.diff(bounds).max()))))
    if not found:
        raise ValueError("Adapting needs a labelled document of at least two units")
    if sum(len(document) * width for document, _, width in found) > _MOST_SPANS:
        raise ValueError(
            f"Adapting weighs at most {_MOST_SPANS:,} spans, which is {_MOST_SPANS // WIDTH:,} "
            f"units where no segment has over {WIDTH}; give fewer or shorter documents"
        )
    return found


def _last_layer(
    network: Network, labelled: Sequence[Labelled], likelihoods: Sequence[Likelihood]
) -> Network:
    from scipy.optimize import minimize

    values = [(*network.last_values(*one.evidence.arrays()), one.known) for one in labelled]
    n_gaps = len(network.gaps)
    pulls = np.full(n_gaps + network.spans.shape[1], _PULL)
    pulls[n_gaps - 1 :] /= 20  # the price of a cut, and the spans' weights, are on a larger scale

    def loss(change: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slopes = float(pulls @ change**2) / 2, pulls * change
        for (gaps, summary, known), likelihood in zip(values, likelihoods, strict=True):
            span_weights = (summary @ network.spans + change[n_gaps:]).astype(np.float32)
            own, by_gap, by_span = likelihood.loss(
                gaps @ (network.gaps + change[:n_gaps]) + known, span_weights
            )
            weight = len(likelihood.bounds) ** -0.5
            total += weight * own
            slopes += weight * np.append(by_gap @ gaps, by_span)
        return total, slopes

    found = minimize(
        loss, np.zeros(len(pulls)), jac=True, method="L-BFGS-B", options={"maxiter": 40}
    )
    change, spans = found.x.astype(np.float32), network.spans.copy()
    spans[-1] += change[n_gaps:]
    return replace(network, gaps=network.gaps + change[:n_gaps], spans=spans)


def adapt(network: Network, labelled: Sequence[Labelled]) -> Network:
    likelihoods = [Likelihood(one.evidence, one.bounds) for one in labelled]
    network = _last_layer(network, labelled, likelihoods)
    errors = np.zeros(len(_BONUSES))
    shifts = np.outer(_BONUSES, np.eye(len(network.count))[0])
    for (evidence, known, _), likelihood in zip(labelled, likelihoods, strict=True):
        gaps, spans = network(*evidence.arrays())
        own = count_features(likelihood.chances(gaps, spans, [0])[0], likelihood.n_terms)
        bonuses = count_bonus(own, (network.count + shifts).T)
        chances = likelihood.chances(gaps + known, spans, bonuses)
        errors += (np.log1p(np.sum(chances, axis=1)) - np.log(len(likelihood.bounds) - 1)) ** 2
    return replace(network, count=(network.count + shifts[errors.argmin()]).astype(np.float32))

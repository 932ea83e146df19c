"""The likelihood of a labelled document under gap and span scores, and its slopes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._evidence import N_SPAN_WEIGHTS, Evidence
from multiseg.scorers._reading import Floats
from multiseg.spans import forward_backward


class Likelihood:
    """Holds each span feature's band. No true segment may be wider than the evidence's bands."""

    def __init__(self, evidence: Evidence, bounds: NDArray[np.int64]) -> None:
        units = np.eye(N_SPAN_WEIGHTS, dtype=np.float32)
        bands = np.array([evidence.span_scores(weights) for weights in units])
        _, n, width = bands.shape
        self.bounds, self._shape = bounds, (n, width)
        self.n_terms = evidence.n_terms
        self._true = bands[:, bounds[1:] - 1, np.diff(bounds) - 1].sum(axis=1)
        self._bands = bands.reshape(N_SPAN_WEIGHTS, -1)
        index = np.arange(n)
        self._rows = np.array([index, index, index + 1, 0 * index, np.minimum(index + 1, width)])

    def chances(
        self, gaps: NDArray[Any], span_weights: Floats, bonuses: Iterable[float]
    ) -> list[NDArray[np.float64]]:
        """The probability of a cut at each gap, with each of some bonuses for every cut."""
        gaps, scores = (
            np.append(np.float64(0), gaps[1:]),
            (span_weights @ self._bands).reshape(self._shape),
        )
        return [forward_backward(self._rows, scores, gaps, bonus)[1][1:-1] for bonus in bonuses]

    def loss(
        self, gaps: NDArray[Any], span_weights: Floats
    ) -> tuple[float, NDArray[np.float64], Floats]:
        """The negative log likelihood, and its slopes for the gaps' scores and for the weights."""
        gaps = np.append(np.float64(0), gaps[1:])
        scores = (span_weights @ self._bands).reshape(self._shape)
        log_total, cuts, spans = forward_backward(self._rows, scores, gaps, 0.0)
        width = self._shape[1]
        spans[:width][~np.tri(width, dtype=bool)] = 0  # they would start before the document
        cuts[self.bounds] -= 1
        loss = log_total - gaps[self.bounds[:-1]].sum() - span_weights @ self._true
        return float(loss), cuts[:-1], self._bands @ spans.ravel() - self._true

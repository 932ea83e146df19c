"""Fit a logistic regression on some values and on a hidden layer over them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Array = NDArray[np.floating]


def fit_logistic(
    values: Array,
    truth: Array,
    weights: Array,
    *,
    n_hidden: int = 0,
    penalty: float = 1e-4,
    starts: NDArray[np.int64] | None = None,
) -> tuple[Array, Array]:
    """The hidden weights, and those on the values and the hidden layer, with intercepts last.

    Rows from each of `starts` on are rivals, of which at most one is true, and `weights` then has
    an entry for each such group. By default each row stands alone.
    """
    starts = np.arange(len(values)) if starts is None else starts
    sizes, weights = np.diff(starts, append=len(values)), weights / weights.sum()
    row_weights = np.repeat(weights, sizes)
    mean, scale = values.mean(axis=0), values.std(axis=0) + 1e-3
    inputs = np.column_stack([(values - mean) / scale, np.ones(len(values))]).astype(np.float32)
    width = inputs.shape[1]

    def parts(flat: Array) -> tuple[Array, Array, Array]:
        direct, top, layer = np.split(flat, [width, width + n_hidden])
        return direct, top, layer.reshape(width, n_hidden)

    def loss(flat: Array) -> tuple[float, Array]:
        direct, top, layer = parts(flat.astype(np.float32))
        hidden = np.tanh(inputs @ layer)
        scores = (inputs @ direct + hidden @ top).astype(np.float64)
        odds = np.exp(np.minimum(scores, 500))
        totals = 1 + np.add.reduceat(odds, starts)
        errors = (row_weights * (odds / np.repeat(totals, sizes) - truth)).astype(np.float32)
        inner = inputs.T @ (errors[:, None] * top * (1 - hidden**2))
        slopes = np.concatenate([errors @ inputs, errors @ hidden, inner.ravel()])
        value = weights @ np.log(totals) - row_weights @ (truth * scores)
        return value + penalty / 2 * flat @ flat, slopes + penalty * flat

    start = np.random.default_rng(0).normal(0, 0.1, width + n_hidden * (width + 1))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    direct, top, layer = parts(best)
    both = np.column_stack([direct, layer])
    both[:-1] /= scale[:, None]
    both[-1] -= mean @ both[:-1]
    output = np.concatenate([both[:-1, 0], top, both[-1:, 0]])
    return both[:, 1:].astype(np.float32), output.astype(np.float32)


def fit_cautiously(
    values: Array, truth: Array, weights: Array, kinds: Sequence[str], quantile: float
) -> tuple[Array, Array]:
    """A logistic regression with an intercept for each kind, of which a low one is kept."""
    is_kind = np.unique(kinds) == np.array(kinds)[:, None]
    output = fit_logistic(np.hstack([values, is_kind]), truth, weights)[1]
    slopes, intercepts = np.split(output[:-1], [values.shape[1]])
    kept = np.append(slopes, output[-1] + np.quantile(intercepts, quantile))
    return np.zeros((len(kept), 0), dtype=np.float32), kept.astype(np.float32)

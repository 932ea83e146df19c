"""From evidence to the log odds of a claim. training/claims.py fits the weights."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._features import segment_features
from multiseg.lexicon import load_model

Array = NDArray[np.floating]


def sigmoid(log_odds: Any) -> Array:
    return np.exp(-np.logaddexp(0, -log_odds))


def network(features: Array, hidden: Array, output: Array) -> Array:
    """A linear score of some features and of one hidden layer over them."""
    layer = np.tanh(_affine(features, hidden))
    return _affine(np.concatenate([features, layer], axis=-1), output)


@dataclass(frozen=True, eq=False)
class Odds:
    """A network with one hidden layer for each pair, and two calibrations on top of it.

    Each matrix has its intercepts as a last row.
    """

    hidden: Array
    output: Array
    only_weights: Array
    missing_weights: Array

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls(**load_model(Path(__file__).with_name("weights"))[0])

    def lacks(self, features: Array) -> Array:
        """That one document lacks what one segment says, before calibration."""
        return network(features, self.hidden, self.output)

    def only_here(self, lacks: Array, is_shared: NDArray[np.bool_]) -> Array:
        """That all the other documents lack it."""
        return _affine(segment_features(lacks, is_shared), self.only_weights)

    def missing(self, lacks: Array) -> Array:
        """That a document lacks a topic, from the mean over some of the topic's segments."""
        return _affine(lacks[..., None], self.missing_weights)


def _affine(values: Array, weights: Array) -> Array:
    return values @ weights[:-1] + weights[-1]

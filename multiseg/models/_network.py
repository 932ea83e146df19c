"""The arithmetic of every small model. A layer's matrix has its intercepts as a last row."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from multiseg.models._store import Arrays

Array = NDArray[Any]  # of floats, in the precision that the features have


def sigmoid(log_odds: Any) -> NDArray[Any]:
    return np.exp(-np.logaddexp(0, -log_odds))


def logit(chances: Any, margin: float = 1e-4) -> NDArray[Any]:
    """The log odds of probabilities, which are first kept `margin` away from 0 and 1."""
    # Each side has its own bounds, since a margin may be too small to subtract from 1.
    return np.log(np.clip(chances, margin, 1 - margin) / np.clip(1 - chances, margin, 1 - margin))


def affine(values: Array, weights: Array) -> Array:
    return values @ weights[:-1] + weights[-1]


@dataclass(frozen=True, eq=False)
class Network:
    """A linear score of some features and of one tanh layer over them.

    With no hidden units it is a logistic regression.

    Attributes
    ----------
    hidden : ndarray of shape (n_features + 1, n_hidden)
    output : ndarray of shape (n_features + n_hidden + 1,)
    """

    hidden: Array
    output: Array

    @classmethod
    def named(cls, name: str, arrays: Arrays) -> Self:
        """One of the networks among a model's arrays."""
        return cls(arrays[f"{name}_hidden"], arrays[f"{name}_output"])

    def arrays(self, name: str) -> Arrays:
        """What `named` reads."""
        return {f"{name}_hidden": self.hidden, f"{name}_output": self.output}

    def log_odds(self, features: Array) -> Array:
        n_features = features.shape[-1]
        layer = np.tanh(affine(features, self.hidden))
        return features @ self.output[:n_features] + affine(layer, self.output[n_features:])

    def chances(self, features: Array) -> Array:
        return sigmoid(self.log_odds(features))

"""From evidence to the log odds of a claim. training/claims.py fits the weights."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._features import segment_features
from multiseg.models import affine, load_model, model_folder

Array = NDArray[np.floating]


def network(features: Array, hidden: Array, output: Array) -> Array:
    """A linear score of some features and of one hidden layer over them."""
    layer = np.tanh(affine(features, hidden))
    return affine(np.concatenate([features, layer], axis=-1), output)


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
        return cls(**load_model(model_folder("claims"))[0])

    def lacks(self, features: Array) -> Array:
        """That one document lacks what one segment says, before calibration."""
        return network(features, self.hidden, self.output)

    def only_here(self, lacks: Array, is_shared: NDArray[np.bool_]) -> Array:
        """That all the other documents lack it."""
        return affine(segment_features(lacks, is_shared), self.only_weights)

    def missing(self, lacks: Array) -> Array:
        """That a document lacks a topic, from the mean over some of the topic's segments."""
        return affine(lacks[..., None], self.missing_weights)

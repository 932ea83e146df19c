"""The weights of the default model. training/sampler.py fits them, and weights/ holds them."""

from collections.abc import Mapping
from functools import cache
from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.models import load_model, model_folder

Arrays = Mapping[str, NDArray[np.float64]]


class Weights(dict[str, float]):
    """One setting for every kind of text. Scores are in nats, at a temperature of 1.

    A name such as "price.size" is a slope: the logarithm of "price" grows by that much with each
    step in the set's trait "size".
    """

    def at(self, traits: Mapping[str, float]) -> dict[str, float]:
        """The weights for a set with these traits."""
        values = {name: value for name, value in self.items() if "." not in name}
        for key, slope in self.items():
            name, _, trait = key.partition(".")
            if trait:
                values[name] *= exp(slope * traits[trait])
        return values


@cache
def _shipped() -> tuple[Arrays, dict[str, Any]]:
    return load_model(model_folder("sampler"))


def shipped_weights() -> Weights:
    return Weights(_shipped()[1]["weights"])


def shipped_arrays() -> Arrays:
    """The network that joins topics, and coefficients: "kinship", "support" and "confidence"."""
    return _shipped()[0]

"""All that is fitted in the default model. models/sampler/ holds it, beside its card."""

from dataclasses import dataclass, fields
from functools import cache
from math import exp
from pathlib import Path
from typing import Self

from multiseg.models import Network, load_model, model_folder, save_model


class Weights(dict[str, float]):
    """One setting of the score for every kind of text, in nats at a temperature of 1.

    A name such as "price.size" is a slope: the logarithm of "price" grows by that much with each
    step in the set's trait "size".
    """

    def at(self, traits: dict[str, float]) -> dict[str, float]:
        """The weights for a set with these traits."""
        values = {name: value for name, value in self.items() if "." not in name}
        for key, slope in self.items():
            name, _, trait = key.partition(".")
            if trait:
                values[name] *= exp(slope * traits[trait])
        return values


@dataclass(frozen=True, eq=False)
class Fitted:
    """The score's weights, and the small models that come before and after the chains."""

    weights: Weights
    count: Network  # the logarithm of a document's segments
    cuts: Network  # whether a unit opens one
    merging: Network  # whether two topics are one
    support: Network  # whether a passage belongs in its topic
    relatedness: Network  # whether a document belongs in its set
    confidence: Network  # whether a cut of the result is right

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays, header = load_model(folder)
        networks = [Network.named(field.name, arrays) for field in fields(cls)[1:]]
        return cls(Weights(header["weights"]), *networks)

    def save(self, folder: Path) -> None:
        networks = [getattr(self, field.name).arrays(field.name) for field in fields(self)[1:]]
        save_model(folder, {k: v for own in networks for k, v in own.items()}, weights=self.weights)


@cache
def shipped() -> Fitted:
    return Fitted.load(model_folder("sampler"))

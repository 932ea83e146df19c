"""How well a name would head a unit, as learned from authors' headings.

A section on "Demographics" seldom says that word. training/naming.py fits the two maps that bring
a heading's vector and those of the sentences under it together.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import normalized
from multiseg.models import load_model, model_folder

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Naming:
    """Corrections to the vectors: a hidden layer for names, and a linear one for units.

    A layer's last row is its bias.
    """

    hidden: Floats
    names: Floats
    units: Floats

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls(**load_model(model_folder("naming"))[0])

    def probes(self, names: Floats) -> Floats:
        """For each name's vector, a column whose product with a centred unit's is their fit."""
        hidden = np.maximum(names @ self.hidden[:-1] + self.hidden[-1], 0)
        directions = normalized(names + hidden @ self.names[:-1] + self.names[-1]).T
        return directions + self.units @ directions

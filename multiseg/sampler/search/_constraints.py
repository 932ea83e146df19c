"""What a user has decided about a set, and the search must respect."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class GivenTopic:
    """A topic that exists whatever the text says, and never merges with another given one.

    Attributes
    ----------
    passages : sequence of (document, start, stop)
        Runs of units that belong to it.
    closed : bool
        Whether those passages are all that it holds.
    """

    passages: Sequence[tuple[int, int, int]] = ()
    closed: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Constraints:
    """Decisions on a set. A document is named by its position, and units count from its start.

    Attributes
    ----------
    cuts, joins : collection of (document, unit)
        Units that must open a segment, and units that must not.
    topics : sequence of GivenTopic
    affinities : sequence of ndarray of shape (n_units, n_topics), optional
        For each document, the nats that a unit earns by taking each given topic.
    """

    cuts: Collection[tuple[int, int]] = ()
    joins: Collection[tuple[int, int]] = ()
    topics: Sequence[GivenTopic] = ()
    affinities: Sequence[NDArray[np.floating]] | None = None

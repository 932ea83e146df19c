"""What a user has decided about a set, and the search must respect."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class GivenTopic:
    """A topic that exists whatever the text says, and never merges with another given one.

    Attributes
    ----------
    description : str
        Text that attracts passages to it, such as a line of a checklist.
    passages : sequence of (document, start, stop)
        Runs of units that belong to it.
    closed : bool
        Whether those passages are all that it holds.
    """

    description: str = ""
    passages: Sequence[tuple[int, int, int]] = ()
    closed: bool = False


@dataclass(frozen=True, kw_only=True)
class Constraints:
    """Decisions on a set. A document is named by its position, and units count from its start.

    Attributes
    ----------
    cuts, joins : collection of (document, unit)
        Units that must open a segment, and units that must not.
    topics : sequence of GivenTopic
    """

    cuts: Collection[tuple[int, int]] = ()
    joins: Collection[tuple[int, int]] = ()
    topics: Sequence[GivenTopic] = ()

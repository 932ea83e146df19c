"""What the other sources say of one sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from multiseg.results._deferred import defer, settled
from multiseg.results._segments import Passage

StatementStatus = Literal["shared", "partly", "only here", "differs", "unclear"]


@dataclass(frozen=True)
class Difference:
    """A figure, date or negation on which two sentences differ. Neither is said to be right.

    Attributes
    ----------
    kind : str
        "amount", "number", "ordinal", "percentage", "period", "date", "time" or "negation".
    here, there : Passage
        The words in this source and in the other. Opposite a negation stands the word that the
        other sentence does not deny.
    source : int
        The other source's position.
    match : Passage
        The other source's whole sentence.
    probability : float
    """

    kind: str
    here: Passage
    there: Passage
    source: int
    match: Passage
    probability: float


@dataclass(frozen=True)
class Statement:
    """One unit of a source, and what the other sources say of it.

    Attributes
    ----------
    text : str
    start_char, stop_char : int
        Its offsets, half-open.
    status : {"shared", "partly", "only here", "differs", "unclear"}
        "Shared" if some other source says all of it, and "partly" if one says some of it.
        "Differs" if any source does, though another may agree.
    probability : float
        That of the status. For "unclear", that the likeliest status is wrong.
    matches : mapping of int to tuple of Passage
        The closest sentences of each other source, by its position, best first. The closest
        source comes first.
    differences : tuple of Difference
        For "differs", what does, likeliest first.
    also_in : tuple of int
        The positions of the sources that probably say at least some of it.
    """

    text: str
    start_char: int
    stop_char: int
    status: StatementStatus
    probability: float
    matches: Mapping[int, tuple[Passage, ...]] = field(
        default_factory=dict, compare=False, repr=False
    )
    differences: tuple[Difference, ...] = ()
    also_in: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return settled(self)


defer(Statement, "matches", "also_in")

"""What a source says on a listed topic."""

from dataclasses import dataclass
from typing import Literal

from multiseg.results._changes import Change
from multiseg.results._segments import Passage

AnswerStatus = Literal["found", "not in", "unclear"]


@dataclass(frozen=True)
class Answer:
    """One cell of a checklist's grid.

    Attributes
    ----------
    status : {"found", "not in", "unclear"}
    probability : float
        That the source speaks to the topic.
    quotes : tuple of Passage
        Best first, each a sentence or a short run of them. Unless the topic was found, the
        nearest one. A source without text has none.
    values : tuple of str
        The amounts, dates, periods and percentages in the quotes, as they are written.
    changes : tuple of Change
        With `against`, how the wording of a found clause departs from the reference's.
    confirmed : bool
        Whether the user's corrections settled it.
    """

    status: AnswerStatus
    probability: float
    quotes: tuple[Passage, ...] = ()
    values: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    confirmed: bool = False

    @property
    def alerts(self) -> tuple[str, ...]:
        """The kinds of alert among its `changes`, such as "number" and "negation"."""
        return tuple(dict.fromkeys(alert for change in self.changes for alert in change.alerts))

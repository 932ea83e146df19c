"""One value, as it is written and as it is compared."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from multiseg.lang import UNITS

ValueKind = Literal[
    "amount", "number", "ordinal", "percentage", "period", "date", "time", "negation"
]


class Date(NamedTuple):
    """The parts of a date that are written. Monday is weekday 1."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None


class Value(NamedTuple):
    """Something in a text that a reader would check.

    Attributes
    ----------
    kind : str
        An "amount" has a currency or a measure, and a "number" has neither.
    start, stop : int
        Offsets in the text.
    text : str
        The words as they are written.
    value : float or Date
        How many of `unit`. A time is in minutes after midnight, and a negation is 1.
    unit : str
        In one spelling for every language, such as "EUR", "km", "day" or "%".
    counts : str
        For a number or an ordinal, the word after it, if that is no stop word.
    """

    kind: ValueKind
    start: int
    stop: int
    text: str
    value: float | Date
    unit: str = ""
    counts: str = ""

    @property
    def measure(self) -> tuple[str, str]:
        """Equal for values that can be compared, such as two lengths or two sums in euros."""
        return self.kind, UNITS.get(self.unit, (self.unit,))[0]

    @property
    def size(self) -> float | Date:
        """The value in its measure's own unit, so that a year and 12 months are equal."""
        if isinstance(self.value, Date):
            return self.value
        return float(f"{self.value * UNITS.get(self.unit, ('', 1))[1]:.15g}")

    @property
    def key(self) -> Hashable:
        """Equal for two spellings of one value."""
        return self.measure, self.size

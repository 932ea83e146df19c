"""Times, counts, excerpts and colours, as every output gives them."""

import math
from typing import TYPE_CHECKING

from multiseg.common import one_line

if TYPE_CHECKING:
    from multiseg.results._segments import Segment


def clock(seconds: float) -> str:
    """Whole seconds as "01:30", or "1:01:30" from an hour on."""
    minutes, whole = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes:02}:{whole:02}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(probability: float) -> int:
    """Rounded down, so that nothing under a threshold appears to reach it."""
    return math.floor(100 * probability + 1e-9)


def two_places(probability: float) -> str:
    """The page's percentage, as text gives it: "0.82"."""
    return f"{percent(probability) / 100:.2f}"


def excerpt(text: str, width: int) -> str:
    """The opening of a text on one line, cut between words where it has any."""
    opening = one_line(text.lstrip()[: 20 * width])
    if len(opening) <= width:
        return opening
    space = opening.rfind(" ", width // 2, width)
    return opening[: space if space > 0 else width - 1] + "…"


def extent(segment: "Segment") -> str:
    """Where a segment lies: its times, or its units counted from 1."""
    if segment.start_time is not None and segment.stop_time is not None:
        return f"{clock(segment.start_time)}–{clock(segment.stop_time)}"
    if segment.stop - segment.start == 1:
        return f"unit {segment.stop}"
    return f"units {segment.start + 1}–{segment.stop}"


def hue(topic: int) -> int:
    """Steps of the golden angle keep neighbouring topics far apart on the colour wheel."""
    return round(215 + 137.508 * topic) % 360

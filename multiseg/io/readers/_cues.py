"""What all caption formats share: markup, rolling repeats, and cues as units."""

import html
import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from multiseg.io.files import limits, warn
from multiseg.io.readers._record import Record

# Only known tags count as markup, since "x < 5 and y > 3" is speech.
_TAG_NAME = r"(?:[cibusv]|em|strong|ruby|rt|lang|font|span)"
_MARKUP = re.compile(
    rf"""<(?:
        /?{_TAG_NAME}\s?
        | /?{_TAG_NAME}\.[^<>]*+
        | (?:v|lang|font|span)[ \t][^<>]*+
        | \d++:[\d:.,\ufffd]++
    )>
    | \{{\\[^{{}}]*+\}} | \{{/?[biu]\}}""",
    re.IGNORECASE | re.VERBOSE,
)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"&#(?=[0-9]{20})")
_LINES_A_CUE = 4
_MOST_PIECES_ON_SCREEN = 60


class Cue(NamedTuple):
    start: float
    stop: float
    text: str


def split_lines(text: str) -> list[str]:
    """The lines of a caption file, whatever ends them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    limits.check_unit_count(text.count("\n") // _LINES_A_CUE)
    return text.split("\n")


def at_lines(numbers: list[int]) -> str:
    return f"line {numbers[0]}" + (f" and {len(numbers) - 1:,} more" if numbers[1:] else "")


def seconds(hours: str | None, minutes: str, whole: str, fraction: str | None) -> float:
    total = float(hours or 0) * 3600 + int(minutes) * 60 + float(f"{whole}.{fraction or 0}")
    return round(total, 3)


def spoken(payload: str) -> str:
    """A cue's text without its tags, and with its character references resolved."""
    text = _MARKUP.sub("", _LINE_BREAK.sub("\n", payload))
    # Python refuses to convert a very long number, and none names a character.
    return html.unescape(_LONG_NUMBER.sub("&amp;#", text))


def _repeated(pieces: list[str], text: str) -> list[str]:
    """The longest run of the last pieces on screen with which `text` begins."""
    for first in range(len(pieces)):
        if text.startswith(pieces[first]) and f"{text} ".startswith(" ".join(pieces[first:]) + " "):
            return pieces[first:]
    return []


def _last_characters(lines: list[str], count: int) -> list[str]:
    """The end of some lines, still in lines."""
    text = "\n".join(lines)
    return text[len(text) - count :].split("\n") if count else []


def _without_rolling_repeats(screens: list[list[str]]) -> list[str]:
    """The text of each cue, less what it repeats from the one before in rolling captions.

    People repeat themselves too, so a repeat only goes where the cues around it roll as well.
    """
    texts = [" ".join(lines) for lines in screens]
    fresh, pieces = [], list[str]()
    for lines, text in zip(screens, texts, strict=True):
        kept = _repeated(pieces, text)
        new = text[len(" ".join(kept)) :].lstrip()
        fresh.append(new)
        pieces = [*kept, *_last_characters(lines, len(new))][-_MOST_PIECES_ON_SCREEN:]

    rolls = [0 < len(new) < len(text) for new, text in zip(fresh, texts, strict=True)]
    n_by_line = sum(roll and len(lines) > 1 for roll, lines in zip(rolls, screens, strict=True))
    if 4 * n_by_line >= len(texts) > 0:
        return fresh
    for _, run in groupby(range(len(texts)), key=lambda index: fresh[index] != texts[index]):
        indices = list(run)
        if sum(rolls[index] for index in indices) >= 2:
            for index in indices:
                texts[index] = fresh[index]
    return texts


def record_of_cues(cues: Iterable[Cue], name: str) -> Record:
    """One unit for each cue that says something new."""
    screens, times = [], []
    for start, stop, text in cues:
        if not (0 <= start <= limits.MAX_SECONDS and abs(stop) <= limits.MAX_SECONDS):
            raise ValueError(f"a cue's time is not between 0 and {limits.MAX_SECONDS:,} seconds")
        if lines := [" ".join(words) for line in text.split("\n") if (words := line.split())]:
            screens.append(lines)
            times.append((start, max(start, stop)))
            limits.check_unit_count(len(screens))

    units: list[str] = []
    unit_times: list[tuple[float, float]] = []
    for text, (start, stop) in zip(_without_rolling_repeats(screens), times, strict=True):
        if text:
            units.append(text)
            unit_times.append((start, stop))
    if any(later[0] < earlier[0] for earlier, later in pairwise(unit_times)):
        warn(name, "its cues are not in order of time; they are kept in the file's order")
    return Record(name, units, unit_times)

"""Read SubRip captions. The format has no standard, so only the time lines are relied on."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from multiseg.io.files import warn
from multiseg.io.readers._cues import (
    Cue,
    at_lines,
    cues_of_caption,
    record_of_cues,
    seconds,
    split_lines,
)
from multiseg.io.readers._record import Record

_TIME = r"(?:(\d{1,9}):)?(\d{1,3}):(\d{1,2})(?:[,.:](\d{1,9}))?"
# YouTube's SBV files part their two times with a comma.
_SBV_COMMA = r"(?<=:\d\d\.\d{3}),(?=\d++:\d\d:\d\d\.\d{3}\s*+$)"
# Whisper prints its cues as "[start --> stop] text".
_TIMING = re.compile(
    rf"[\s\ufeff]*+(?:\d++\s++)?(\[)?{_TIME}\s*+(?:-{{1,3}} ?>|--&gt;|[–—]>|→|{_SBV_COMMA})"
    rf"\s*+{_TIME}"
    r"(?(1)\](.*))"
)
_BROKEN_TIMING = re.compile(r"\s*+-?\d++:[^>]{0,30}-->")
_CUT_OFF_TIMING = re.compile(r"\s*+0\d?(?::[\d:,.]*+(?: ?-{0,2}>? ?[\d:,.]*+)?)?\s*+")
_INDEX = re.compile(r"[\s\ufeff]*+\d++\s*+")


def looks_like_srt(head: str) -> bool:
    """Whether a text opens with a time line, after an index and a title at most."""
    lines = (line for line in head.splitlines() if line.strip())
    first = [bool(_TIMING.match(line)) for line in islice(lines, 3)]
    return any(first[:2]) or (any(first) and len(_TIMING.findall(head)) > 2)


def _trim_end(lines: list[str]) -> int:
    """Remove the blank lines at the end, and count them."""
    n_lines = len(lines)
    while lines and not lines[-1].strip():
        lines.pop()
    return n_lines - len(lines)


def _drop_unfinished_cue(body: list[str], is_indexed: bool) -> None:
    """Remove an index or half a time line that a file was cut off in."""
    _trim_end(body)
    opens_cue = len(body) > 1 and (not body[-2].strip() or _INDEX.fullmatch(body[-2]))
    if opens_cue and _CUT_OFF_TIMING.fullmatch(body[-1]):
        body.pop()
    if is_indexed and len(body) > 1 and _INDEX.fullmatch(body[-1]) and not body[-2].strip():
        body.pop()


def _cues(lines: list[str], timings: list[int], name: str) -> Iterator[Cue]:
    preamble = lines[: timings[0]]
    blanks_after_index = _trim_end(preamble)
    is_indexed = bool(preamble and _INDEX.fullmatch(preamble[-1]))
    if "".join(preamble[: -1 if is_indexed else None]).strip():
        warn(name, "the text before its first cue was left out")

    for first, following in pairwise([*timings, len(lines)]):
        body = lines[first + 1 : following]
        if following == len(lines):
            _drop_unfinished_cue(body, is_indexed)
        elif _trim_end(body) <= is_indexed * blanks_after_index and body:
            # A spoken number has a blank line after it; an index has the time line.
            stands_alone = len(body) > 1 and not body[-2].strip()
            if _INDEX.fullmatch(body[-1]) and (is_indexed or stands_alone):
                body.pop()
        if match := _TIMING.match(lines[first]):
            fields = match.groups()
            payload = "\n".join([fields[9] or "", *body])
            yield from cues_of_caption(seconds(*fields[1:5]), seconds(*fields[5:9]), payload)


def _find_timings(lines: list[str], name: str) -> list[int]:
    """The index of each time line. A malformed one is replaced by the one before it."""
    timings: list[int] = []
    malformed = []
    for index, line in enumerate(lines):
        if _TIMING.match(line):
            timings.append(index)
        elif _BROKEN_TIMING.match(line) and not _CUT_OFF_TIMING.fullmatch(line):
            lines[index] = lines[timings[-1]] if timings else "0:00 --> 0:00"
            timings.append(index)
            malformed.append(index + 1)
    if malformed:
        warn(name, f"gave the previous cue's time to a malformed one at {at_lines(malformed)}")
    return timings


def read_srt(text: str, name: str) -> Record:
    lines = split_lines(text.rstrip("\x1a"))
    timings = _find_timings(lines, name)
    if not timings and text.strip():
        warn(name, "it has no caption times, so it was read as plain text")
        return Record(name, text)
    return record_of_cues(_cues(lines, timings, name) if timings else [], name)

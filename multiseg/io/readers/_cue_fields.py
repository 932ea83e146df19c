"""Read one cue from a JSON object or a CSV row. One table of names serves every tool's shape."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from multiseg.io.readers._cues import seconds

# Names are compared in lower case, with only their letters. The first that is there is used.
# One that ends in "ms" holds milliseconds.
_NAMES = {
    "text": (
        "text", "body", "content", "transcript", "utterance", "sentence", "caption",
        "punctuatedword", "word", "segs",
    ),
    "start": (
        "startms", "starttimems", "tstartms", "offsetms", "start", "starttime", "startseconds",
        "begin", "begintime", "from", "offset", "offsets", "timestamp",
    ),
    "stop": ("endms", "endtimems", "end", "endtime", "endseconds", "stop", "stoptime", "to"),
    "duration": ("durationms", "ddurationms", "duration", "dur"),
    "speaker": ("speakername", "speaker", "speakerlabel", "speakerid", "voice"),
    "recording": (
        "recording", "recordingid", "videoid", "episode", "episodeid", "meetingid", "audio",
        "audiofilepath", "file", "filename",
    ),
    # A row with one of these is a document, or a segment that we wrote.
    "other": ("title", "startchar"),
}  # fmt: skip
_NOT_A_LETTER = re.compile("[^a-z]")
_GROUPED = re.compile(r"\d{1,3}(?:\s\d{3}|[.,]\d{3}(?=[.,]))[\d.,\s]*+")
_CLOCK = re.compile(r"(?:(\d{1,9}):)?(\d{1,4}):(\d{1,2})(?:[.,](\d{1,9}))?")


class Row(NamedTuple):
    """A cue as its fields give it. `per_second` is None where they do not tell the unit."""

    start: float | None
    stop: float | None
    text: str
    speaker: str
    recording: str
    per_second: int | None


def letters_of(name: str) -> str:
    return _NOT_A_LETTER.sub("", name.lower())


@lru_cache(maxsize=64)
def roles_of(names: tuple[str, ...], text_field: str | None) -> dict[str, str]:
    """The field that plays each role, for the roles that some field plays."""
    known = {letters_of(name): name for name in reversed(names)}
    table = _NAMES | ({"text": (letters_of(text_field),)} if text_field else {})
    found = {role: [known[n] for n in wanted if n in known] for role, wanted in table.items()}
    return {role: fields[0] for role, fields in found.items() if fields}


def has_cue_fields(names: tuple[str, ...], text_field: str | None) -> bool:
    roles = roles_of(names, text_field)
    return "text" in roles and "start" in roles and "other" not in roles


def _time(value: Any) -> float | None:
    """A number, or one written out, as in "1.5", "1,5", "1.5s" and "00:01.500"."""
    if isinstance(value, str):
        if match := _CLOCK.fullmatch(value := value.strip()):
            return seconds(*match.groups())
        value = value.removesuffix("s").replace(",", ".") or None
    if value is not None and not math.isfinite(value := float(value)):
        raise ValueError(value)
    return value


def check_no_thousands(item: Mapping[str, Any], text_field: str | None) -> None:
    """With them, "2,500" could be either of two times, a thousandfold apart."""
    roles = roles_of(tuple(item), text_field)
    for value in (item[roles[role]] for role in ("start", "stop") if role in roles):
        if isinstance(value, str) and _GROUPED.fullmatch(value.strip()):
            raise ValueError(f"its time {value!r} has thousands separators; save it without them")


def _label(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name", value.get("id"))
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""


def _read(item: Mapping[str, Any], roles: dict[str, str]) -> Row:
    text, start, stop = (item[roles[r]] if r in roles else None for r in ("text", "start", "stop"))
    per_second = 1000 if letters_of(roles.get("start", "")).endswith("ms") else None
    if isinstance(start, dict):  # whisper.cpp
        start, stop, per_second = start["from"], start["to"], 1000
    elif isinstance(start, list):  # the transformers pipeline
        (start, stop), per_second = start, 1
    elif isinstance(start, str) and ":" in start:
        per_second = 1
    if isinstance(text, list):  # YouTube's json3
        text = "".join(piece["utf8"] for piece in text)
    start, stop = _time(start), _time(stop)
    if stop is None and start is not None and "duration" in roles:
        stop = start + (_time(item[roles["duration"]]) or 0)
    if not isinstance(text, str | int | float | None):
        raise TypeError(text)
    speaker, recording = (_label(item.get(roles.get(r, ""))) for r in ("speaker", "recording"))
    return Row(start, stop, "" if text is None else str(text), speaker, recording, per_second)


def row_of(item: Any, text_field: str | None) -> Row | None:
    """The cue in an object; None if it has no text field, or a time that is no time."""
    if not isinstance(item, dict):
        return None
    roles = roles_of(tuple(item), text_field)
    # YouTube lists events with a time and no text.
    if "text" not in roles and letters_of(roles.get("start", "")) != "tstartms":
        return None
    try:
        return _read(item, roles)
    except (TypeError, ValueError, KeyError, OverflowError):
        return None

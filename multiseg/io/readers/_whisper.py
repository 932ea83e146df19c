"""Read timed transcripts in JSON: Whisper's, and those of the programs modelled on it."""

from typing import Any

from multiseg.io.readers._cues import Cue, record_of_cues
from multiseg.io.readers._record import Record

_LIST_FIELDS = ("segments", "transcription", "chunks")


def _times(segment: Any) -> tuple[Any, Any, int] | None:
    """A segment's start, its stop, and how many of their units make a second."""
    match segment:
        case {"start": start, "end": stop, "text": _}:
            return start, stop, 1
        case {"offsets": {"from": start, "to": stop}, "text": _}:  # whisper.cpp
            return start, stop, 1000
        case {"timestamp": [start, stop], "text": _}:  # the transformers pipeline
            return start, stop, 1
    return None


def _cue(segment: Any, number: int) -> Cue:
    times = _times(segment)
    if times is not None and isinstance(segment["text"], str | None):
        start, stop, per_second = times
        try:
            # A recording that ends in mid-word has no last stop.
            start, stop = (float(t) / per_second for t in (start, start if stop is None else stop))
            return Cue(round(start, 3), round(stop, 3), segment["text"] or "")
        except (TypeError, ValueError, OverflowError):
            pass
    raise ValueError(f"its segment {number} needs a text, and a start and end in seconds")


def is_transcript(segments: Any) -> bool:
    return isinstance(segments, list) and bool(segments) and _times(segments[0]) is not None


def read_transcript(value: Any, name: str) -> Record | None:
    """The cues of a parsed JSON value, or None where it is not a timed transcript."""
    lists: list[Any] = (
        [value.get(key) for key in _LIST_FIELDS] if isinstance(value, dict) else [value]
    )
    for segments in lists:
        if is_transcript(segments):
            return record_of_cues((_cue(s, n) for n, s in enumerate(segments, 1)), name)
    is_silence = isinstance(value, dict) and [] in lists and value.get("text") == ""
    return record_of_cues([], name) if is_silence else None

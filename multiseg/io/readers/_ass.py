"""Read SubStation Alpha captions, .ass and .ssa."""

import re
from collections.abc import Iterator

from multiseg.io.files import warn
from multiseg.io.readers._cues import Cue, at_lines, record_of_cues, seconds, split_lines
from multiseg.io.readers._markup import spoken
from multiseg.io.readers._record import Record

_TIME = r"\s*+(\d{1,9}):(\d\d?):(\d\d?)(?:\.(\d{1,9}))?\s*+"
# A layer, two times, a style, a speaker, three margins, an effect, and the text.
_DIALOGUE = re.compile(rf"Dialogue:[^,]*+,{_TIME},{_TIME},[^,]*+,([^,]*+),(?:[^,]*+,){{4}}(.*)")
# Between these two overrides stands a drawing, not text.
_DRAWING = re.compile(r"\\p[1-9][^{}]{0,200}+\}[^{}]*+")
_OVERRIDE = re.compile(r"\{[^{}]*+\}")


def looks_like_ass(head: str) -> bool:
    return head.lstrip().startswith("[Script Info]")


def _cues(lines: list[str], name: str) -> Iterator[Cue]:
    dropped = []
    for number, line in enumerate(lines, 1):
        if match := _DIALOGUE.match(line):
            *times, speaker, payload = match.groups()
            text = _OVERRIDE.sub("", _DRAWING.sub("}", payload)).replace(r"\n", "\n")
            markup = payload if "{" in payload else ""
            yield Cue(
                seconds(*times[:4]),
                seconds(*times[4:]),
                spoken(text),
                " ".join(speaker.split()),
                markup,
            )
        elif "Dialogue:" in line and not line.startswith(("Comment:", ";")):
            dropped.append(number)
    if dropped:
        warn(name, f"dropped a malformed cue at {at_lines(dropped)}")


def read_ass(text: str, name: str) -> Record:
    if not looks_like_ass(text) and "Dialogue:" not in text and text.strip():
        warn(name, "it has no caption times, so it was read as plain text")
        return Record(name, text)
    # Editors list these cues by style or layer as often as by time.
    return record_of_cues(sorted(_cues(split_lines(text), name), key=lambda cue: cue.start), name)

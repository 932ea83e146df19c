"""Read WebVTT captions, finding the cues that the W3C's parsing rules find."""

import re

from multiseg.io.files import warn
from multiseg.io.readers._cues import Cue, at_lines, record_of_cues, seconds, split_lines, spoken
from multiseg.io.readers._record import Record
from multiseg.io.readers._srt import read_srt

_SIGNATURE = re.compile(r"\s*+WEBVTT(?!\S)", re.IGNORECASE)
_TIME = r"(?:([0-9]++):)?([0-5][0-9]):([0-5][0-9])\.([0-9]{3})(?![0-9])"
_TIMING = re.compile(rf"[ \t\f]*+{_TIME}[ \t\f]*+-->[ \t\f]*+{_TIME}")
_SUBRIP_TIMING = re.compile(r"\d\d:\d\d:\d\d,\d{3} --> \d\d:\d\d:\d\d,\d{3}")
_NOT_SPEECH = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
# The rules drop everything from a "<" to the next ">". Here that holds only where it cannot be
# speech: a tag of one word, a closing tag, and a tag that was never finished.
_OTHER_TAGS = re.compile(r"<[a-zA-Z][\w.-]*+>|</[^<>]*+>|\A<[^\s>]*+\s*+\Z|(?<=&)<\w?\Z")


def looks_like_vtt(head: str) -> bool:
    return _SIGNATURE.match(head) is not None and head.lstrip().startswith("WEBVTT")


def _blocks(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Runs of lines with their line numbers. A blank line ends one, and an arrow starts one."""
    blocks: list[tuple[int, list[str]]] = []
    is_open = False
    for number, line in enumerate(lines, 1):
        if line and (not is_open or "-->" in line):
            blocks.append((number, []))
        if line:
            blocks[-1][1].append(line)
        is_open = bool(line)
    return blocks


def read_vtt(text: str, name: str) -> Record:
    if not _SIGNATURE.match(text):
        return read_srt(text, name)
    lines = split_lines(text)
    cues, dropped = [], []
    for number, block in _blocks(lines)[1:]:
        after = number - 1 + len(block)
        is_identifier = len(block) == 1 and after < len(lines) and "-->" in lines[after]
        if match := _TIMING.match(block[0]):
            fields = match.groups()
            speech = spoken(_OTHER_TAGS.sub("", "\n".join(block[1:]).replace("<br>", "\n")))
            cues.append(Cue(seconds(*fields[:4]), seconds(*fields[4:]), speech))
        elif "-->" in block[0] or not (
            is_identifier or _NOT_SPEECH.match(block[0]) or not "".join(block).strip()
        ):
            dropped.append(number)
    if not cues and 2 * len(_SUBRIP_TIMING.findall(text)) > text.count("-->"):
        warn(name, "its times have commas, so it was read as SRT")
        return read_srt(_SIGNATURE.sub("", text, count=1), name)
    if dropped:
        warn(name, f"dropped a malformed cue at {at_lines(dropped)}")
    return record_of_cues(cues, name)

"""Read WebVTT captions, finding the cues that the W3C's parsing rules find."""

import re
from collections.abc import Iterator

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
from multiseg.io.readers._srt import read_srt

_SIGNATURE = re.compile(r"\s*+WEBVTT(?!\S)", re.IGNORECASE)
_TIME = r"(?:([0-9]++):)?([0-5][0-9]):([0-5][0-9])\.([0-9]{3})(?![0-9])"
_TIMING = re.compile(rf"[ \t\f]*+{_TIME}[ \t\f]*+-->[ \t\f]*+{_TIME}")
# Meeting programs leave out leading zeros and decimals.
_LOOSE_TIME = r"(?:([0-9]++):)?([0-5]?[0-9]):([0-5]?[0-9])(?:[.,]([0-9]{1,9}+))?+(?![0-9:.,])"
_LOOSE_TIMING = re.compile(rf"[ \t\f]*+{_LOOSE_TIME}[ \t\f]*+-->[ \t\f]*+{_LOOSE_TIME}")
_LEAST_LOOSE_SHARE = 0.8
_SUBRIP_TIMING = re.compile(r"\d\d:\d\d:\d\d,\d{3} --> \d\d:\d\d:\d\d,\d{3}")
_NOT_SPEECH = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
# The rules drop everything from a "<" to the next ">". Here that holds only where it cannot be
# speech: a tag of one word (but for "List<T>"), a closing tag, and a tag that was never finished.
_OTHER_TAGS = re.compile(
    r"(?!(?<=\w)<(?:[A-Z]|\w\w++>(?!\w)))<(?!br>|r[pt][.>]|ruby[.>]|[biuc][.>])[a-zA-Z][\w.-]*+>"
    r"|</(?!r[pt]>|ruby>|[biuc]>)[^<>]*+>"
    r"|\A<[^\s>]*+\s*+\Z|(?<=&)<\w?\Z"
)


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


def _timing_for(lines: list[str]) -> re.Pattern[str]:
    """Loose times count in a file that is sound but for them, and not among other wreckage."""
    arrows = [line for line in lines if "-->" in line]
    n_loose = sum(_LOOSE_TIMING.match(line) is not None for line in arrows)
    return _LOOSE_TIMING if n_loose >= _LEAST_LOOSE_SHARE * len(arrows) else _TIMING


def _payload(block: list[str], runs_on: bool) -> str:
    # Where a line of spaces parts two cues, the next one's identifier has joined this block.
    if runs_on and len(block) > 3 and block[-2].isspace() and len(block[-1].split()) == 1:
        block = block[:-1]
    payload = "\n".join(block[1:])
    return _OTHER_TAGS.sub("", payload) if "<" in payload else payload


def _with_voices_carried_on(cues: list[Cue]) -> Iterator[Cue]:
    """Many files tag a voice only where it changes."""
    voice = ""
    for cue in cues:
        voice = cue.speaker or voice
        yield cue._replace(speaker=voice)


def read_vtt(text: str, name: str) -> Record:
    if not _SIGNATURE.match(text):
        return read_srt(text, name)
    if 2 * len(_SUBRIP_TIMING.findall(text)) > text.count("-->"):
        warn(name, "its times have commas, so it was read as SRT")
        return read_srt(_SIGNATURE.sub("", text, count=1), name)
    lines = split_lines(text)
    timing = _timing_for(lines)
    (_, header), *blocks = _blocks(lines)
    cues: list[Cue] = []
    dropped = []
    for number, block in blocks:
        after = number - 1 + len(block)
        runs_on = after < len(lines) and "-->" in lines[after]
        if match := timing.match(block[0]):
            start, stop = seconds(*match.groups()[:4]), seconds(*match.groups()[4:])
            cues += cues_of_caption(start, stop, _payload(block, runs_on))
        elif "-->" in block[0] or not (
            (runs_on and len(block) == 1)
            or _NOT_SPEECH.match(block[0])
            or not "".join(block).strip()
        ):
            dropped.append(number)
    if dropped:
        warn(name, f"dropped a malformed cue at {at_lines(dropped)}")
    elif not cues and any(line.strip() and ":" not in line for line in header[1:]):
        warn(name, "it has no cues, so the text under its first line was left out")
    return record_of_cues(_with_voices_carried_on(cues), name)

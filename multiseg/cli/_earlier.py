"""Tell what one of our commands wrote from what a person did, by how the file opens."""

import re
from itertools import pairwise

from multiseg.io.files import open_bytes
from multiseg.results import SEGMENT_FIELDS

_FIRST, _SECOND = SEGMENT_FIELDS[:2]
_OPENING = "|".join([
    r"[^\n]*: [\d,]+ segments?\n(?:\n +1\. |\n[^\n]*: [\d,]+ segments?\n|\Z)",
    r"(?:[^\n]*: )?[\d,]+ documents?(?:, [\d,]+ (?:shared|listed) topics?| in [\d,]+ sets?)\b",
    r"--- [^\n]*\n\+\+\+ [^\n]*\n(?:No changes\.|[\d,]+ passages?: )",
    r"# Changes from [^\n]*\n\n(?:No changes\.|[\d,]+ passages?: )",
    r"# [^\n]*\n\n<!-- outline by multiseg -->",
    r'\{"format": \d+, "(?:documents|changes|sets)": \[',
    rf'\{{(?:"set": [^\n]*?, )?"document": "(?:[^"\\]|\\.)*+", "{_FIRST}": \d+, "{_SECOND}": ',
    rf"(?:set,)?document,{_FIRST},{_SECOND},",
    r'(?:set,)?document,[^\n]*?: pages"?,[^\n]*?: probability"?,',
    r'\s*<!DOCTYPE html>.{0,1000}?<meta name="generator" content="multiseg">',
    # The first release's pages named no generator.
    r"\s*<!DOCTYPE html>.{0,200}?"
    r"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-[^\n]*\n<title>",
    r";FFMETADATA1\n(?:\n\[CHAPTER\]\nTIMEBASE=1/1000\nSTART=0\n|\Z)",
    r'\{\n  "version": "[\d.]+",\n  "chapters": \[(?:\]|\n    \{\n      "startTime": 0\.0,\n)',
    r"PK\x03\x04.{26}lexicon\.json",
])  # fmt: skip
_YOUTUBE_CHAPTER = r"(\d+(?::\d\d){1,2}) ([^\n]+)\n"
_VTT_CHAPTER = r"\n(\d+)\n([\d:.]+) --> ([\d:.]+)\n([^\n]+)\n"
# Captions can have the shape of chapters, but they come more often, and read as sentences.
_LONGEST_MEAN_CUE_SECONDS, _LONGEST_TITLE = 10, 200


def _seconds(clock: str) -> float:
    return sum(float(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def _are_chapters(titles: list[str], seconds: float) -> bool:
    n_sentences = sum(title.endswith((".", ",", "。")) for title in titles)
    return (
        seconds > _LONGEST_MEAN_CUE_SECONDS * (len(titles) - 1)
        and max(map(len, titles)) <= _LONGEST_TITLE
        and 2 * n_sentences <= len(titles)
    )


def _is_list_of_chapters(text: str) -> bool:
    if text.startswith("00:00 ") and re.fullmatch(f"(?:{_YOUTUBE_CHAPTER})++", text):
        clocks, titles = zip(*re.findall(_YOUTUBE_CHAPTER, text), strict=True)
        return _are_chapters(list(titles), _seconds(clocks[-1]) + (len(titles) == 1))
    if re.fullmatch(f"WEBVTT\n(?:{_VTT_CHAPTER})*+", text):
        cues = re.findall(_VTT_CHAPTER, text)
        return not cues or (
            cues[0][:2] == ("1", "00:00:00.000")
            and all(before[2] == after[1] for before, after in pairwise(cues))
            and _are_chapters([cue[3] for cue in cues], _seconds(cues[-1][1]) + (len(cues) == 1))
        )
    return False


def is_earlier_output(path: str) -> bool:
    """Whether a file is empty or was written by one of our commands. In doubt, it is not."""
    try:
        with open_bytes(path) as (_, head):
            text = head.decode("utf-8", "replace") if head[:2] != b"PK" else head.decode("latin-1")
            return (
                not text or bool(re.match(_OPENING, text, re.DOTALL)) or _is_list_of_chapters(text)
            )
    except (OSError, ValueError):
        return False

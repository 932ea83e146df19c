"""Write a recording's segments as chapters: for YouTube, WebVTT, FFmpeg and Podcasting 2.0."""

import html
import json
import re
from typing import NamedTuple

from multiseg.common import VERSION
from multiseg.io.files import warn
from multiseg.results import (
    YOUTUBE_MIN_CHAPTERS,
    YOUTUBE_MIN_SECONDS,
    Piece,
    Result,
    chapter_title,
    clock,
)
from multiseg.text import Document

_PODCAST_VERSION = "1.2.0"


class Chapter(NamedTuple):
    start_ms: int
    stop_ms: int
    title: str


def require_times(document: Document) -> None:
    if document.times is None:
        raise ValueError(
            f"{document.name}: chapters need times; give SRT or WebVTT captions, or Whisper's JSON"
        )


def _chapters(result: Result, least_ms: int = 1) -> list[Chapter]:
    """Chapters that cover the recording from 0.

    The segmenter makes none too short for a format unless its limits force it to. Such a chapter
    joins its neighbour.
    """
    (segmentation,) = result.segmentations
    require_times(segmentation.document)
    end = max((round(1000 * (s.stop_time or 0)) for s in segmentation), default=0)
    starts: list[int] = []
    titles: list[str] = []
    for segment in segmentation:
        start = round(1000 * (segment.start_time or 0)) if starts else 0
        if starts and end - start < least_ms:
            continue
        if starts and start - starts[-1] < least_ms:
            titles[-1] = chapter_title(segment, len(titles))
        else:
            starts.append(start)
            titles.append(chapter_title(segment, len(starts)))
    if n_joined := len(segmentation) - len(starts):
        warn(result.names[0], f"joined {n_joined} of its chapters to others, for being too short")
    return list(map(Chapter, starts, [*starts[1:], max(end, 1)], titles))


def render_youtube(result: Result) -> Piece:
    chapters = _chapters(result, 1000 * YOUTUBE_MIN_SECONDS)
    if len(chapters) < YOUTUBE_MIN_CHAPTERS:
        message = f"YouTube shows no chapters unless there are at least {YOUTUBE_MIN_CHAPTERS}"
        warn(result.names[0], f"{message}, and this has {len(chapters)}")
    # A description may not hold angle brackets.
    lines = (f"{clock(chapter.start_ms / 1000)} {chapter.title}\n" for chapter in chapters)
    return Piece("".join(lines).replace("<", "‹").replace(">", "›"))


def _vtt_time(ms: int) -> str:
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"


def render_vtt(result: Result) -> Piece:
    cues = (
        f"\n{number}\n{_vtt_time(start)} --> {_vtt_time(stop)}\n{html.escape(title, quote=False)}\n"
        for number, (start, stop, title) in enumerate(_chapters(result), 1)
    )
    return Piece("WEBVTT\n" + "".join(cues))


def _ffmpeg_value(text: str) -> str:
    # FFmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return re.sub(r"[=;#\\]", r"\\\g<0>", text) + " " * text.endswith("\\")


def render_ffmetadata(result: Result) -> Piece:
    sections = (
        f"\n[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={stop}\ntitle={_ffmpeg_value(title)}\n"
        for start, stop, title in _chapters(result)
    )
    return Piece(";FFMETADATA1\n" + "".join(sections))


def render_podcast(result: Result) -> Piece:
    chapters = [
        {"startTime": start / 1000, "endTime": stop / 1000, "title": title}
        for start, stop, title in _chapters(result)
    ]
    # "version" is the format's own, so ours has another key.
    content = {
        "version": _PODCAST_VERSION,
        "generator": f"multiseg {VERSION}",
        "chapters": chapters,
    }
    return Piece(json.dumps(content, ensure_ascii=False, indent=2) + "\n")

"""What files of chapters and the page agree on."""

from multiseg.common import one_line
from multiseg.results._segments import Segment

YOUTUBE_MIN_CHAPTERS = 3
YOUTUBE_MIN_SECONDS = 10

_TITLE_PHRASES = 3
_TITLE_CHARS = 50


def title_of(keywords: tuple[str, ...], number: int) -> str:
    """A stand-in for a segment that has no title, such as one saved by the first release."""
    phrases: list[str] = []
    for phrase in filter(None, map(one_line, keywords)):
        if len(phrases) < _TITLE_PHRASES and len(", ".join([*phrases, phrase])) <= _TITLE_CHARS:
            phrases.append(phrase)
    title = ", ".join(phrases) or f"Chapter {number}"
    # A name such as "iPhone" keeps its own capitals.
    return title[0].title() + title[1:] if title.split()[0].islower() else title


def chapter_title(segment: Segment, number: int) -> str:
    return one_line(segment.title) or title_of(segment.keywords, number)

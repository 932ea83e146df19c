"""Hide from the models what a transcript holds besides speech: its speakers and its sounds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from multiseg.text._document import Document
from multiseg.text._speakers import find_turns
from multiseg.text._units import Span, blanked

_SOUND_WORDS = (
    r"applau[sd]|cheer|chuckl|clapping|cough|cross-?talk|disfmarker|giggl|inaudible|indistinct"
    r"|laugh|sighs|silence|unintelligible|vocalsound"
    r"|aplausos|gelächter|lachen|rires|risas|risos|аплодисмент|смех|掌声|拍手|笑|박수|웃음"
)
# Prose names music in brackets too, but seldom with no other word.
_LONE_SOUND_WORDS = r"blank_audio|gap|music|musi[ck]a|musik|musique|música|музыка|音乐|音楽|음악"
# Compiled only for a text with brackets, as that takes longer than reading a short one.
_SOUND = rf"\b(?:{_SOUND_WORDS})|^\W*+(?:\w++ )?(?:{_LONE_SOUND_WORDS})(?: play\w++| fades)?\W*+$"
# Neither half of a Markdown link is one.
_OPENERS, _BRACKETED = "[({（【", r"(?<!\]\()[^\[\](){}（）【】\n]{1,60}+[\])}）】](?!\()"
_MOST_SOUND_WORDS = 6
_BEFORE_A_SENTENCE = "\n.?!…:>-–♪])。？！："
_NAME_PART = re.compile(r"[^\W\d_]{2,}")
_ROLE = re.compile(r"\(.*")
_MOST_NAMES = 200


def _sounds(text: str, is_transcript: bool) -> Iterator[Span]:
    # A pattern that starts with one character is sought ten times faster than one with a choice.
    found = (re.finditer(re.escape(one) + _BRACKETED, text) for one in _OPENERS if one in text)
    for match in sorted(chain.from_iterable(found), key=re.Match.start):
        start, inside = match.start(), match[0][1:-1]
        if is_transcript and inside.count(" ") < _MOST_SOUND_WORDS:
            # Speech has asides in round brackets too, but those lie inside a sentence.
            before = text[max(start - 3, 0) : start].rstrip(" ")[-1:]
            if match[0][0] in "[{【" or before in _BEFORE_A_SENTENCE or inside.isupper():
                yield match.span()
                continue
        if inside.count(" ") < 3 and re.search(_SOUND, inside.lower()):
            yield match.span()


def _is_whole_word(match: re.Match[str]) -> bool:
    """Chinese and Japanese put no space around a name, so there any match is one."""
    text, (start, stop) = match.string, match.span()
    beside = text[start - 1 : start], text[stop : stop + 1]
    return "\u3040" <= text[start] <= "\u9fff" or not any(map(str.isalnum, beside))


def _mentions(text: str, speakers: Iterable[str]) -> Iterator[Span]:
    """Where speakers are named. "Will" or "Manager" is kept if it is also a word in lower case."""
    names = [_ROLE.sub("", name) for name, _ in Counter(speakers).most_common(_MOST_NAMES)]
    parts = {part for name in names for part in _NAME_PART.findall(name)}
    if not parts:
        return
    # Listing each spelling is several times quicker than a pattern that ignores case.
    spellings = {spell(part) for part in parts for spell in (str, str.lower, str.title, str.upper)}
    pattern = "|".join(sorted(spellings, key=lambda spelling: (-len(spelling), spelling)))
    found = [match for match in re.finditer(pattern, text) if _is_whole_word(match)]
    words = {match[0] for match in found if match[0].islower()}
    yield from (match.span() for match in found if match[0].lower() not in words)


def spoken_text(document: Document) -> str:
    """A document's text, at the same offsets, with blanks over speakers and sound cues."""
    text, is_timed = document.text, document.times is not None
    if document.speakers:
        text = blanked(
            text, (turn[:2] for turn in find_turns(text, is_timed and not document.blocks))
        )
        text = blanked(text, _mentions(text, document.speakers))
    return blanked(text, _sounds(text, is_timed or bool(document.speakers)))

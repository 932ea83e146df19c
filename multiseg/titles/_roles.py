"""Know an introduction, a sponsor's message and an ending by what speakers say in them."""

import re
from collections.abc import Sequence

from multiseg.lang import OFFERS, ROLES
from multiseg.text import Document, word_starts

# A chapter may greet and go on to a subject, or leave one with a word of thanks. It has the role
# only if its cues reach over half of it or leave few words. An opening may also be far shorter
# than the other chapters.
_FEW_WORDS, _MOST_WORDS, _SHORT_SHARE_OF_MEAN = 50, 400, 0.4
_WORDS_A_SPONSOR_CUE = 150
_FEWEST_CHAPTERS = 3


def is_spoken(document: Document) -> bool:
    """Whether it may be a transcript. One in plain text has no mark but its lack of headings."""
    return all(block.kind == "paragraph" for block in document.blocks)


def _cues(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(re.sub(r"\n\s*", "", pattern), text))


def _fills(length: int, rest: str) -> bool:
    """Whether a greeting or farewell is what a chapter is for, given the text beyond its cues."""
    return length <= _MOST_WORDS and len(word_starts(rest)) <= max(_FEW_WORDS, length / 2)


def role_titles(texts: Sequence[str], language: str) -> dict[int, str]:
    """The titles of those of a transcript's chapters that have a role, by position."""
    if language not in ROLES or len(texts) < 2:
        return {}
    opening, sponsor, closing = ROLES[language]
    texts = [" ".join(text.lower().replace("’", "'").split()) for text in texts]
    lengths = [len(word_starts(text)) for text in texts]
    titles = {}
    if len(texts) >= _FEWEST_CHAPTERS:
        mean, last = sum(lengths) / len(lengths), len(texts) - 1
        greetings, farewells = _cues(opening.cues, texts[0]), _cues(closing.cues, texts[last])
        is_short = lengths[0] <= min(_MOST_WORDS, _SHORT_SHARE_OF_MEAN * mean)
        if greetings and (is_short or _fills(lengths[0], texts[0][greetings[-1].end() :])):
            titles[0] = opening.title
        if farewells and _fills(lengths[last], texts[last][: farewells[0].start()]):
            titles[last] = closing.title
    for position, text in enumerate(texts):
        # A talk on marketing is full of offers too, so the sponsor must be announced.
        if announcements := _cues(sponsor.cues, text):
            n_cues = len(announcements) + len(_cues(OFFERS[language], text))
            if lengths[position] <= _WORDS_A_SPONSOR_CUE * n_cues:
                is_second = titles.get(position - 1) == sponsor.title
                titles.setdefault(position, sponsor.title + " (2)" * is_second)
    return titles

"""A text as names are drawn from it: whole words, how they join, and which may not be used."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document, Terms
from multiseg.titles._whole_words import whole_words

# What lies before a token: the mark inside "follow-up" or "it's", a space, or anything else.
TIGHT, SPACE, BREAK = range(3)

_BLANKS = [ord(character) for character in " \t\r\n\xa0"]
_JOINERS = [ord(character) for character in "-‐‑'’./_&·・"]
# Addresses, tags, the targets of Markdown's links, and a transcriber's notes in square brackets.
# Known speakers and sounds are in no `Terms`.
_MARKUP = re.compile(
    r"\]\([^\s()]{1,300}|</?[a-zA-Z][^<>\n]{0,300}>|https?://[^\s<>]+"
    r"|\[[^\[\]\n]{1,60}\](?![(\[])"
)


def tokens_within(terms: Terms, spans: Iterable[tuple[int, int]]) -> NDArray[np.bool_]:
    """Which tokens start inside any of some spans of the text."""
    edges = np.searchsorted(terms.starts, np.array(list(spans), dtype=np.int64).reshape(-1, 2))
    opened, closed = (np.bincount(edge, minlength=len(terms.starts) + 1) for edge in edges.T)
    return np.cumsum(opened - closed)[:-1] > 0


def _joints(terms: Terms, codes: NDArray[np.uint32], is_timed: bool) -> NDArray[np.int8]:
    before = np.append(np.int32(0), terms.stops[:-1])[: len(terms.starts)]
    width = terms.starts - before
    first, last = codes[before], codes[terms.starts - 1]
    # Two characters allow for a Windows line end, but a blank line parts paragraphs.
    is_space = np.isin(first, _BLANKS) & np.isin(last, _BLANKS) & (width <= 2)
    is_space &= (width == 1) | (first != ord("\n"))
    joints = np.where(is_space | (width == 0), SPACE, BREAK).astype(np.int8)
    joints[(width == 1) & np.isin(first, _JOINERS)] = TIGHT
    # A cue may end in the middle of a phrase. Other units do not.
    openings = terms.unit_starts[terms.document_starts] if is_timed else terms.unit_starts
    joints[openings[openings < len(joints)]] = BREAK
    return joints


@dataclass(frozen=True, eq=False)
class Wording:
    """Each array has one entry a token of `terms`, where a barred token has no term."""

    terms: Terms
    joints: NDArray[np.int8]
    is_capital: NDArray[np.bool_]
    is_barred: NDArray[np.bool_]

    @classmethod
    def of(cls, terms: Terms, documents: Sequence[Document] = ()) -> Self:
        terms = whole_words(terms)
        codes = np.frombuffer((terms.text + "\0").encode("utf-32-le", "surrogatepass"), "<u4")
        initials = codes[terms.starts].view("<U1")
        joints = _joints(terms, codes, any(document.times is not None for document in documents))
        is_barred = tokens_within(terms, (match.span() for match in _MARKUP.finditer(terms.text)))
        terms = replace(terms, term_ids=np.where(is_barred, -1, terms.term_ids).astype(np.int32))
        return cls(terms, joints, np.char.isupper(initials), is_barred)

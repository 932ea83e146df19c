"""A version as a stream of words and signs, which is the same however it is wrapped or saved."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document

HYPHEN, MINUS = "-", "−"

_DASHES = "\\-\u2010-\u2015"
# Scripts without spaces can be wrapped anywhere, so each of their characters is a token.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U000323af"
)
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_WITHOUT_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_PLAIN_SIGNS = str.maketrans("‘’‚‛ʼ“”„‟«»\u2010\u2011\u2012\u2013", '\'\'\'\'\'""""""----')
# Emphasis, heading marks, bullets, table rules and escapes.
_DECORATION = f"#*_`|\\\\•◦▪▫‣⁃●○■□\ue000-\uf8ff\0{_DASHES}{_INVISIBLE}"
_INSIDE_NUMBER = r"(?<=\d)(?:\.(?=\d)|,(?=\d{1,3}+(?!\d)))"
_MARKUP_LINES = re.compile(
    r"^[ \t]*+(?:(?:```|~~~)[^\s`]*+|[=~]{3,}+|(?=[ :]*+[|-])[-|: ]{3,}+)[ \t\r]*+$", re.MULTILINE
)
_QUOTED_LINES = re.compile(r"(?:\A|\n[ \t\r]*+\n)(?:[ \t]*+>.*+\n?)++")
_QUOTE_MARKS = re.compile(r"^[ \t>]++", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]{0,300}+)\]\([^()\n]{0,2000}+\)|<(https?://[^<>\s]{1,2000}+)>")


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _link_words(match: re.Match[str]) -> str:
    group = match.lastindex or 0
    words = "" if match[0].startswith("!") else match[group]
    return (" " * (match.start(group) - match.start()) + words).ljust(len(match[0]))


def _without_markup(text: str, keep_links: bool) -> str:
    """The text at its length, with blanks for the Markdown that takes more than a sign."""
    text = _MARKUP_LINES.sub(_blank, text)
    text = _QUOTED_LINES.sub(lambda quoted: _QUOTE_MARKS.sub(_blank, quoted[0]), text)
    return text if keep_links else _LINK.sub(_link_words, text)


def _pattern(text: str) -> re.Pattern[str]:
    # To `re`, a combining mark is no part of a word.
    marks = "".join(sorted(c for c in set(text) if unicodedata.category(c)[0] == "M"))
    marks += "\xad\u200c\u200d"
    letter = f"[^\\W_{_UNSPACED}]"
    return re.compile(
        rf"{letter}++(?:(?:[{marks}]++|{_INSIDE_NUMBER}|['’](?={letter})){letter}*+)*+"
        rf"|(?<=[\w{marks}])[-\u2010-\u2013](?![{_DASHES}])"
        rf"|(?<![\w{_DASHES}])(?P<minus>[-\u2013])(?=[$€£¥.]?\d)"
        r"|(?<=\d)\*(?=\d)|(?<=\d )\*++(?= \d)"
        rf"|\.\.\.|[^\s{_DECORATION}][{marks}]*+"
    )


def _key(token: str) -> str:
    if token.isascii():
        return token
    # Compatibility forms undo ligatures, but would also turn 10² into 102.
    is_figure = any(unicodedata.category(character) == "No" for character in token)
    token = unicodedata.normalize("NFC" if is_figure else "NFKC", token)
    return _WITHOUT_INVISIBLE.sub("", token).translate(_PLAIN_SIGNS) or token


@dataclass(frozen=True, eq=False)
class Tokens:
    """Each token's key, by which it is compared, and its offsets in the document's text."""

    document: Document
    keys: list[str]
    starts: NDArray[np.int64]
    stops: NDArray[np.int64]

    @classmethod
    def of(cls, document: Document, *, keep_links: bool = True) -> Self:
        text = _without_markup(document.text, keep_links)
        found = list(_pattern(text).finditer(text))
        key = cache(_key)
        keys = [MINUS if match.lastgroup else key(match[0]) for match in found]
        spans = np.array([match.span() for match in found], dtype=np.int64).reshape(-1, 2)
        return cls(document, keys, spans[:, 0], spans[:, 1])

    def at(self, offsets: NDArray[np.int64] | list[int]) -> NDArray[np.int64]:
        """The first token at or after each offset."""
        return np.searchsorted(self.starts, offsets)

    def gap_before(self, token: int) -> str:
        """The text between a token and the one before."""
        start = self.stops[token - 1] if token else 0
        return self.document.text[start : self.starts[token] if token < len(self) else None]

    def __len__(self) -> int:
        return len(self.keys)

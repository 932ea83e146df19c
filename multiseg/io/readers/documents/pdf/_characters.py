"""Mend the characters that fonts give: symbols, ligatures, loose accents and control codes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from multiseg.io.readers.documents._notation import TICKS
from multiseg.io.readers.documents._symbols import drawn, symbol_font
from multiseg.io.readers.documents.pdf._page import Page

_FONT_NAME = re.compile(rb"(?:open)?symbol|w[ie]\w{1,2}dings(?:[ -]?[23])?", re.IGNORECASE)
# What comes of a font that does not say which characters its shapes stand for.
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffe]")
_WARNED_SHARE, _REFUSED_SHARE = 0.03, 0.3
# A formula's letters are italic by custom, and plain in its source.
_ITALICS = re.compile("[\U0001d434-\U0001d467\U0001d6e2-\U0001d71b]")
_TO_MEND = re.compile(
    f"[{_ITALICS.pattern[1:-1]}ℎ"
    "\0-\x1f\x7f-\xa0\ufffe\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5\ud800-\udfff☑🗹]+"
)
_TICKED = str.maketrans("☑🗹\t\n\r\v\f", 2 * TICKS[True] + 5 * " ")
# TeX draws an accent, and then the letter under it. An acute accent may also be an apostrophe.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_ACCENTED = re.compile(r"([¨ˆ˜ˇ]|´(?=[aeiıouAEIOU]))([a-zA-Zı])")
_SUSPECT = re.compile(f"[{_TO_MEND.pattern[1:-2]}{''.join(_ACCENTS)}\ue000-\uf8ff\ufffd]")


@lru_cache(maxsize=256)
def _symbol_font_name(font: bytes) -> str:
    found = _FONT_NAME.search(font)
    name = re.sub(r"[ -]?(\d)", r" \1", found[0].decode().lower()) if found else ""
    return name if name == "opensymbol" else symbol_font(name)


def read_symbols(codes: NDArray[np.uint32], style: NDArray[np.intp], fonts: list[bytes]) -> None:
    """A symbol font's characters often come as their places in it, as they do in a Word file."""
    for index, name in enumerate(map(_symbol_font_name, fonts)):
        if name:
            is_place = (codes >> 8 == 0xF0) | ((codes >> 8 == 0) & ("symbol" not in name))
            if len(own := np.flatnonzero(is_place & (style == index) & (codes > 32))):
                text = drawn("".join(map(chr, codes[own])), name)
                codes[own] = list(map(ord, text))


def _mended(found: re.Match[str]) -> str:
    text = found[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    letters = (
        unicodedata.normalize("NFKC", c) if c <= "\uffff" or _ITALICS.match(c) else c for c in text
    )
    return _CONTROL.sub("", "".join(letters)).translate(_TICKED)


def _composed(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
    return letter if len(letter) == 1 else found[0]


def _whole(text: str) -> str:
    return _ACCENTED.sub(_composed, _TO_MEND.sub(_mended, text)).strip()


def mend_characters(pages: Sequence[Page]) -> list[int]:
    """Mend them in place, and give the pages on which many cannot be read."""
    n_chars, n_unreadable, garbled = 0, 0, []
    for page in pages:
        text = "".join([line.text for line in page.lines + page.stamps])
        n_chars += len(text)
        if (text.isascii() and text.isprintable()) or not _SUSPECT.search(text):
            continue
        n_unreadable += (n_own := len(_UNREADABLE.findall(text)))
        if n_own > _WARNED_SHARE * len(text) + 50:
            garbled.append(page.number)
        for lines in (page.lines, page.stamps):
            for line in lines:
                if _SUSPECT.search(line.text):
                    line.text = _whole(line.text)
                    line.links = tuple((_whole(words), target) for words, target in line.links)
            lines[:] = [line for line in lines if line.text]
    if n_unreadable > _REFUSED_SHARE * n_chars:
        raise ValueError("its fonts do not say which letters they draw; it needs OCR first")
    return garbled

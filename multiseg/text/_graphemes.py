"""Where text may be cut without parting a letter from its marks, or an emoji from its pieces."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

# Unicode's clusters, and those that readers see beyond them: a Thai or Lao vowel that is written
# before its consonant, and a Khmer or Burmese consonant that is stacked under another.
_GRAPHEME = r"(?:[เ-ไເ-ໄ](?=\p{L}))?\X(?:(?<=[\u1039\u17d2])(?=\p{L})\X)*+"
_CRLF = re.compile(r"\r\n")


def grapheme_starts(text: str) -> NDArray[np.int64]:
    """The offset of each character as a reader sees it."""
    if text.isascii():
        inside = [match.start() + 1 for match in _CRLF.finditer(text)]
        return np.delete(np.arange(len(text), dtype=np.int64), inside)
    import regex

    return np.fromiter((match.start() for match in regex.finditer(_GRAPHEME, text)), np.int64)


def is_attached(character: str) -> bool:
    """Whether a character is a mark, a joiner or a skin tone, which belongs to the one before."""
    return (
        unicodedata.category(character)[0] == "M"
        or character in "\u200c\u200d\u0e33\u0eb3\uff9e\uff9f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
    )

"""Put Arabic and Hebrew in the order of reading.

PDFium reverses some words and not others, by how they were drawn. So its order is set aside: the
characters are sorted by their places, and then what runs the other way is turned round.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.io.readers.documents.pdf._page import WIDE_GAP

# A word's letters may stand a little apart, so a blank needs more room than in Latin text.
_WORD_GAP = 0.2
# A line is matched as one letter a glyph: Right to left, Left to right, Digit, Separator of
# digits, Hyphen, Percent sign, Currency sign, or Neutral.
_CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D", "CS": "S", "ES": "H", "ET": "C"}
_LATIN = r"(?:D[^RL]*+)?L(?:[^R]*[LD])?"
_EMBEDDED = {
    # After Arabic letters, figures that hyphens join go from right to left.
    True: re.compile(rf"{_LATIN}|P?D++(?:SD++)*+"),
    False: re.compile(rf"{_LATIN}|[PC]?D++(?:[SH]D++)*+C?"),
}
_LEFTWARD = re.compile("R(?:[^L]*R)?")
_ARABIC = re.compile("[\u0621-\u064a\ufb50-\ufdff\ufe70-\ufefc]")
_SPELLED_OUT = re.compile("ل[اأإآ]|الله")
_BRACKETS = {sign: pair for pair in ("()", "[]", "{}", "«»") for sign in pair}
BLANK = -1

# The characters of one glyph and of its marks, by their positions on the page, or one BLANK.
Cluster = list[int]


def is_leftward(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return ((codes >= 0x590) & (codes < 0x900)) | (
        (codes >= 0xFB1D) & (codes < 0xFEFD) & ((codes < 0xFE00) | (codes >= 0xFE70))
    )


@cache
def _class_of(character: str) -> str:
    return "P" if character in "%٪" else _CLASSES.get(unicodedata.bidirectional(character), "N")


class Reordering:
    """A page's characters in reading order. Each takes the place that its position has on the
    line, so that places still grow along a line."""

    def __init__(
        self, text: str, left: list[float], right: list[float], size: list[float], mirrored: bool
    ) -> None:
        self._text, self._left, self._right, self._size = text, left, right, size
        self._is_mirrored = mirrored
        self.order: list[int] = []
        self.characters: list[str] = []
        self.places: list[tuple[float, float]] = []

    def _letters(self, glyph: Cluster) -> Cluster:
        """PDFium reverses the letters of a ligature, unless it spelled them out itself."""
        letters = "".join(self._text[at] for at in glyph)
        is_reversed = "R" in map(_class_of, letters) and not _SPELLED_OUT.fullmatch(letters)
        return glyph[::-1] if is_reversed else glyph

    def _clusters(self, line: list[int]) -> list[Cluster]:
        left, right = self._left, self._right
        clusters, marks = [], []
        for _, group in groupby(line, lambda at: (left[at], right[at])):
            own = list(group)
            if unicodedata.combining(self._text[own[0]]) and len(own) == 1:
                marks += own
            else:
                clusters.append(own if len(own) == 1 else self._letters(own))
        if not clusters:
            return [marks]
        clusters.sort(key=lambda own: left[own[0]] + right[own[0]])
        middles = np.array([left[own[0]] + right[own[0]] for own in clusters])
        for at in marks:
            clusters[np.abs(middles - left[at] - right[at]).argmin()].append(at)
        return clusters

    def _classes(self, clusters: list[Cluster]) -> str:
        return "".join(["N" if c[0] == BLANK else _class_of(self._text[c[0]]) for c in clusters])

    def _from_the_right(self, clusters: list[Cluster], is_arabic: bool) -> list[Cluster]:
        for found in _EMBEDDED[is_arabic].finditer(self._classes(clusters)):
            clusters[found.start() : found.end()] = clusters[found.start() : found.end()][::-1]
        return clusters

    def _add_piece(self, clusters: list[Cluster], places: list[tuple[float, float]]) -> None:
        classes = self._classes(clusters)
        letters = "".join(self._text[own[0]] for own in clusters if own[0] != BLANK)
        is_arabic = _ARABIC.search(letters) is not None
        # A line with both scripts goes the page's way, unless the other is nearly all of it.
        weight = 4 if self._is_mirrored else 1 / 2
        is_leftward = weight * classes.count("R") > classes.count("L")
        if is_leftward != self._is_mirrored:
            clusters, classes = clusters[::-1], classes[::-1]
        if is_leftward:
            clusters = self._from_the_right(clusters, is_arabic)
        else:
            for start, stop in (found.span() for found in _LEFTWARD.finditer(classes)):
                clusters[start:stop] = self._from_the_right(clusters[start:stop][::-1], is_arabic)
        order = [at for own in clusters for at in own]
        characters = [" " if at == BLANK else self._text[at] for at in order]
        self.order += [*order, BLANK]
        self.characters += [*(_facing(characters) if "R" in classes else characters), "\n"]
        self.places += [place for own, place in zip(clusters, places, strict=True) for _ in own]
        self.places.append(places[-1])

    def add_line(self, line: list[int]) -> None:
        """Add the characters of one baseline, with its blanks if they are drawn."""
        clusters: list[Cluster] = []
        places: list[tuple[float, float]] = []
        has_blank = False
        for own in self._clusters(line):
            left, right, size = self._left[own[0]], self._right[own[0]], self._size[own[0]]
            if len(own) == 1 and self._text[own[0]].isspace():
                has_blank |= right > left
                continue
            gap = left - places[-1][1] if places else 0
            if gap > WIDE_GAP * size:
                self._add_piece(clusters, places)
                clusters, places = [], []
            elif places and (has_blank or gap > _WORD_GAP * size):
                clusters.append([BLANK])
                places.append((places[-1][1], left))
            clusters.append(own)
            places.append((left, right))
            has_blank = False
        if clusters:
            self._add_piece(clusters, places)


def _facing(characters: list[str]) -> list[str]:
    """Programs differ on whether a mirrored bracket is named by its shape or by its sense.

    One that opens has a word after it and none before it.
    """
    padded = [" ", *characters, " "]
    for at, (before, after) in enumerate(zip(padded, padded[2:], strict=False)):
        if (pair := _BRACKETS.get(characters[at])) and (before == " ") != (after == " "):
            characters[at] = pair[after == " "]
        elif pair and before.isalnum() and not after.isalnum():
            characters[at] = pair[1]
    return characters


def baselines(y: NDArray[np.float32], size: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The stretches of characters, in the order of drawing, that share a line."""
    starts = np.flatnonzero(np.abs(np.diff(y)) > 0.7 * np.maximum(size[1:], size[:-1])) + 1
    return list(pairwise([0, *starts.tolist(), len(y)]))

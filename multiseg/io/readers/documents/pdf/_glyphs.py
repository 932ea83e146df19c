"""Give each character of a page its place as a reader sees it, its type, and its marks."""

import ctypes
import math
import re
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any, Self

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from multiseg.io.readers.documents.pdf import _bidi
from multiseg.io.readers.documents.pdf._page import Box, Frame, Rule, Style, Table
from multiseg.io.readers.documents.pdf._visible import Mask

_BOLD = re.compile(rb"bold|black|heavy|demi|medi|(?:cm|sf|ec)s?s?bx|cmb\d", re.IGNORECASE)
_FIXED = re.compile(rb"mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|ec)(?:sl|i)?tt", re.I)
# PDFium puts this for a hyphen at the end of a line.
_LAST_HYPHEN = 2
_IS_INK = ~np.isin(np.arange(0xA2), [9, 10, 13, 32, 0xA0])


@lru_cache(maxsize=1024)
def _style(font: bytes, mode: int, size: float, a: float, b: float, c: float, d: float) -> Style:
    angle = math.atan2(b, a) / (math.pi / 2) + 2 * (size < 0)
    size = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
    is_straight = math.isfinite(angle) and abs(angle - round(angle)) < 0.1
    return Style(
        # A font of bitmaps may state any size.
        round(size, 1) if 1 < size < 1e4 else 10.0,
        _BOLD.search(font) is not None or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
        _FIXED.search(font) is not None,
        round(angle) % 4 if is_straight else -1,
    )


def _font_name(font: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFFont_GetBaseFontName(ctypes.cast(font, pdfium.FPDF_FONT), name, len(name))
    return name.value


def styles_of(looks: Table) -> tuple[list[Style], list[bytes]]:
    """The style of each look, and the name of its font."""
    fonts = looks["font"].tolist()
    names = {font: _font_name(font) for font in set(fonts)}
    settings = zip(fonts, *(looks[key].tolist() for key in ("mode", "size", "matrix")), strict=True)
    styles = [_style(names[font], mode, size, *matrix) for font, mode, size, matrix in settings]
    return styles, [names[font] for font in fonts]


def _is_through(height: Any, size: Any) -> Mask:
    return np.abs(height - 0.32 * size) < 0.2 * size


@dataclass(frozen=True)
class Glyphs:
    """Arrays with an entry for each character, blanks too."""

    code: NDArray[np.uint32]
    # -1 for a blank that PDFium adds.
    shape: NDArray[np.int32]
    style: NDArray[np.intp]
    size: NDArray[np.float64]
    left: NDArray[np.float32]
    right: NDArray[np.float32]
    y: NDArray[np.float32]
    is_struck: Mask
    # The position of its link among the page's, or -1.
    link: NDArray[np.intp]

    @classmethod
    def of(cls, table: Table, style: NDArray[np.intp], styles: list[Style], frame: Frame) -> Self:
        code, n = table["code"].copy(), len(table)
        code[code == _LAST_HYPHEN] = ord("-")
        code[code > 0x10FFFF] = 0xFFFD
        left, right = frame.sides(table["box"].T)
        y = frame.point(table["x"], table["y"])[1]
        # Text that is turned on the page is measured along its own lines.
        for turns in {own.turns for own in styles} - {frame.turns, -1}:
            is_own = np.array([own.turns == turns for own in styles])[style]
            turned = frame._replace(turns=turns)
            left[is_own], right[is_own] = turned.sides(table["box"][is_own].T)
            y[is_own] = turned.point(table["x"][is_own], table["y"][is_own])[1]
        size = np.array([own.size for own in styles])[style]
        return cls(
            code,
            table["shape"].copy(),
            style,
            size,
            left,
            right,
            y,
            np.zeros(n, bool),
            np.full(n, -1),
        )

    @property
    def text(self) -> str:
        return self.code.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")

    @cached_property
    def ink(self) -> NDArray[np.intp]:
        """The positions of the characters that are no blanks."""
        return np.flatnonzero(_IS_INK.take(self.code, mode="clip") & (self.shape >= 0))

    def inside(self, box: Box) -> Mask:
        left, top, right, bottom = box
        x, y = (self.left + self.right) / 2, self.y - 0.3 * self.size
        return (left <= x) & (x <= right) & (top <= y) & (y <= bottom)

    def strike(self, rules: list[Rule]) -> None:
        """Mark what a rule runs through, at about half the height of a small letter."""
        y = self.y[self.ink]
        firsts = self.ink[np.concatenate([np.ones(len(y[:1]), bool), y[1:] != y[:-1]])]
        levels = np.array([rule.at for rule in rules])
        is_near: Any = _is_through(self.y[firsts] - levels[:, None], self.size[firsts]).any(axis=1)
        if not is_near.any():
            return
        x = (self.left[self.ink] + self.right[self.ink]) / 2
        for at, start, stop in compress(rules, is_near.tolist()):
            own = self.ink[(start < x) & (x < stop)]
            own = own[_is_through(self.y[own] - at, self.size[own])]
            # A chart's line passes through a label and goes on.
            if len(own) and 2 * (self.right[own].max() - self.left[own].min()) > stop - start:
                self.is_struck[own] = True

    def taken(self, order: NDArray[np.intp]) -> Self:
        return type(self)(*(getattr(self, own.name)[order] for own in fields(self)))

    def with_holes_filled(self) -> Self:
        """A character that a font lacks may be drawn after its line, in a hole left for it."""
        ink = self.ink
        y, left, right = self.y[ink], self.left[ink], self.right[ink]
        is_level = np.abs(y[1:] - y[:-1]) < 1
        late = np.flatnonzero(is_level & (right[1:] < left[:-1] + 0.5)) + 1
        if not len(late):
            return self
        ends = np.concatenate([[0], np.flatnonzero(~is_level) + 1, [len(ink)]])
        keys, is_kept = np.arange(len(self.code)), np.ones(len(self.code), bool)
        for line in set(np.searchsorted(ends, late, side="right").tolist()):
            own = slice(ends[line - 1], ends[line])
            lefts, rights = np.sort(left[own]), np.sort(right[own])
            overlaps = (rights[:-1] - lefts[1:] > (rights - lefts)[1:] / 2) & (np.diff(lefts) > 0)
            span = np.arange(ink[own][0], ink[own][-1] + 1)
            is_drawn = self.shape[span] >= 0
            # The blanks that PDFium adds go, so the line must have drawn its own.
            if (self.code[span[is_drawn]] == 32).any() and not overlaps.any():
                is_kept[span] = is_drawn
                keys[span] = span[np.argsort((self.left + self.right)[span], kind="stable")]
        return self.taken(keys[is_kept[keys]])

    def in_logical_order(self, is_mirrored: bool) -> Self:
        text, drawn = self.text, np.flatnonzero(self.shape >= 0)
        left, right, is_leftward = (
            self.left.tolist(),
            self.right.tolist(),
            _bidi.is_leftward(self.code),
        )
        result = _bidi.Reordering(text, left, right, self.size.tolist(), is_mirrored)
        for start, stop in _bidi.baselines(self.y[drawn], self.size[drawn]):
            if is_mirrored or is_leftward[drawn[start:stop]].any():
                result.add_line(drawn[start:stop].tolist())
            else:
                span = slice(drawn[start], drawn[stop - 1] + 1)
                result.order += range(span.start, span.stop)
                result.characters += text[span]
                result.places += zip(left[span], right[span], strict=True)
        order = np.array(result.order, int)
        moved = self.taken(order)
        moved.shape[order == _bidi.BLANK] = -1
        places = np.array(result.places, np.float32).reshape(-1, 2)
        code = np.array(list(map(ord, result.characters)), np.uint32)
        return replace(moved, code=code, left=places[:, 0], right=places[:, 1])


def _is_written_downwards(table: Table, size: float) -> bool:
    """Chinese and Japanese in columns have upright characters, each under the last."""
    is_run = (table["shape"][1:] == table["shape"][:-1]) & (table["code"][1:] >= 0x3000)
    return 2 * (is_run & (np.diff(table["y"]) < -size / 2)).sum() > len(table)


def usual_size(style: NDArray[np.intp], styles: list[Style]) -> float:
    return styles[np.bincount(style).argmax()].size


def frame_of(table: Table, style: NDArray[np.intp], styles: list[Style]) -> Frame:
    """The way in which most of a page is written. For columns, `styles` are turned to match."""
    turns, codes = 0, table["code"]
    if any(own.turns > 0 for own in styles):
        counts = np.bincount(style, table["shape"] >= 0, len(styles))
        turns = int(np.bincount([max(own.turns, 0) for own in styles], counts).argmax())
    if (codes >= 0x590).sum() < len(codes) / 5:
        return Frame(turns)
    if turns == 0 and _is_written_downwards(table, usual_size(style, styles)):
        styles[:] = [own._replace(turns=3) for own in styles]
        return Frame(3)
    n_leftward = _bidi.is_leftward(codes).sum()
    return Frame(turns, bool(2 * n_leftward > (codes > 0x40).sum()))

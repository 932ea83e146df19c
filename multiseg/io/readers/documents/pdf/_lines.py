"""Join a page's characters into lines, and write what is raised, lowered or struck out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents.pdf._glyphs import Glyphs
from multiseg.io.readers.documents.pdf._page import WIDE_GAP, WORD_GAP, Line, Rule, Style, Tag

# In ems from the baseline. Smaller type that is only centred on a line stands a tenth above it,
# and LibreOffice lowers a subscript by 8%.
_RAISED, _LOWERED = 0.2, 0.06
_TAB_GAP = 0.6  # ems
# Chinese and Japanese are justified by spreading their characters.
_FIRST_UNSPACED = 0x2E80
_LONGEST_SHIFTED = 30  # characters


class Run(NamedTuple):
    """Characters in a row that are alike in all that is kept of them."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    tag: Tag | None
    is_struck: bool
    link: int
    ends_in_blank: bool
    follows_blank: bool
    # Whether a table's rule, or a gap that no blank explains, parts it from the last.
    follows_border: bool


def runs_of(
    glyphs: Glyphs,
    styles: list[Style],
    tags: Sequence[Tag | None],
    content_ids: np.ndarray,
    borders: list[Rule],
) -> Iterator[Run]:
    """`tags` and `content_ids` go by shape. A run never crosses one of the `borders`."""
    ink = np.flatnonzero(glyphs.is_ink)
    if not len(ink):
        return
    shape, style, size = glyphs.shape[ink], glyphs.style[ink], glyphs.size[ink]
    left, right, y = glyphs.left[ink], glyphs.right[ink], glyphs.y[ink]
    gap, em, n_between = left[1:] - right[:-1], size[1:], np.diff(ink) - 1
    following = np.minimum(ink + 1, len(glyphs.code) - 1)
    is_drawn_blank = (glyphs.shape[following] >= 0) & (glyphs.code[following] == 32)
    is_new_line = np.diff(np.cumsum(glyphs.code == 10)[ink]) > 0
    is_straight = np.array([own.turns >= 0 for own in styles])[style[1:]]
    is_new = (gap > WIDE_GAP * em) | (gap < -1.5 * em) | (np.abs(np.diff(y)) > 0.04 * em)
    is_new = (is_new & is_straight) | is_new_line
    for values in (style, content_ids[shape], glyphs.is_struck[ink], glyphs.link[ink]):
        is_new |= values[1:] != values[:-1]
    at_border = np.zeros(len(ink), bool)
    # Where blanks are drawn, a gap without one is a step to the next cell or tab stop.
    if 5 * is_drawn_blank.sum() > 4 * np.count_nonzero(n_between):
        at_border[1:] = (gap > _TAB_GAP * np.maximum(em, size[:-1])) & ~is_drawn_blank[:-1]
        at_border[1:] &= is_straight & (glyphs.code[ink[:-1]] < _FIRST_UNSPACED)
    if borders:
        near = np.flatnonzero((gap > 0.03 * em) | (shape[1:] != shape[:-1]))
        at, start, stop = np.array(borders).T[:, :, None]
        middle, level = (left + right) / 2, y[near] - 0.3 * size[near]
        is_between = (middle[near] < at) & (at < middle[near + 1])
        at_border[near + 1] |= (is_between & (start < level) & (level < stop)).any(axis=0)
    firsts = np.flatnonzero(np.concatenate([[True], is_new]) | at_border)
    lasts = np.append(firsts[1:], len(ink)) - 1
    # PDFium adds a line end at many raised characters, which is no sign of a blank.
    is_spaced = is_drawn_blank[:-1] | (gap > WORD_GAP * np.maximum(em, size[:-1]))
    is_spaced |= (n_between > 0) & ~is_new_line & (np.abs(np.diff(y)) < 0.04 * em)
    text = glyphs.text
    yield from map(
        Run,
        [text[a : b + 1] for a, b in zip(ink[firsts].tolist(), ink[lasts].tolist(), strict=True)],
        np.minimum.reduceat(left, firsts).tolist(),
        np.maximum.reduceat(right, firsts).tolist(),
        y[firsts].tolist(),
        [styles[at] for at in style[firsts].tolist()],
        [tags[at] for at in shape[firsts].tolist()],
        glyphs.is_struck[ink[firsts]].tolist(),
        glyphs.link[ink[firsts]].tolist(),
        is_drawn_blank[lasts].tolist(),
        np.concatenate([[False], is_spaced])[firsts].tolist(),
        at_border[firsts].tolist(),
    )


def _is_drop_cap(cap: Run, run: Run) -> bool:
    size = cap.style.size
    is_beside = -0.2 * size < run.left - cap.right < 0.5 * size and 0.2 < (cap.y - run.y) / size < 1
    return is_beside and len(cap.text) == 1 and cap.text.isupper() and size > 2 * run.style.size


def _on_baselines(runs: Iterator[Run]) -> Iterator[list[Run]]:
    line: list[Run] = []
    base, right = None, 0.0
    for run in runs:
        if base is not None:
            size, last = max(base.style.size, run.style.size), line[-1]
            if len(line) == 1 and len(last.text) == 1 and _is_drop_cap(last, run):
                run = run._replace(text=last.text + run.text, left=last.left)
                line, base = [], None
            elif (
                abs(run.y - base.y) > 0.6 * size
                or run.follows_border
                or run.style.turns != base.style.turns
                or run.right < last.left - size
                # The number of a line is small, and may stand near it.
                or run.left - right > WIDE_GAP * (base.style.size if len(line) == 1 else size)
                or (run.tag and last.tag and run.tag.cell != last.tag.cell)
            ):
                yield line
                line, base = [], None
        right = max(right, run.right) if line else run.right
        line.append(run)
        if base is None or run.style.size > 0.92 * base.style.size:
            base = run
    if line:
        yield line


def _shift(run: Run, main: Run) -> int:
    """1 if a run is raised, and -1 if it is lowered."""
    rise = (main.y - run.y) / main.style.size
    if -_LOWERED < rise < _RAISED or len(run.text) > _LONGEST_SHIFTED:
        return 0
    is_smaller = 0.4 < run.style.size / main.style.size < 0.92
    is_attached = run.style.size == main.style.size and not run.follows_blank and abs(rise) > 0.22
    return (1 if rise > 0 else -1) if is_smaller or (is_attached and run.text.isdecimal()) else 0


def _plain(runs: list[Run]) -> str:
    return "".join([" " + run.text if run.follows_blank else run.text for run in runs])


def _written(runs: list[Run], main: Run, is_typeset: bool) -> str:
    """The text of some runs, with the blank before them."""
    written = []
    for is_struck, same in groupby(runs, lambda run: run.is_struck):
        pieces = []
        for shift, own in groupby(same, lambda run: is_typeset and _shift(run, main)):
            text = _plain(list(own))
            pieces.append(text if not shift else raised(text) if shift > 0 else lowered(text))
        written.append(struck("".join(pieces)) if is_struck else "".join(pieces))
    return "".join(written)


def _line(runs: list[Run], targets: list[str], is_typeset: bool, page: int) -> Line:
    first = main = runs[0]
    if len(runs) == 1 and first.link < 0 and not first.is_struck:
        return Line(*first[:5], page, first.ends_in_blank, first.tag)
    # Size counts for much, since an exponent may be longer than its base.
    main = max(runs, key=lambda run: len(run.text) * run.style.size**4)
    style = main.style
    if style.is_bold or style.is_fixed:
        worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
        is_bold = all(run.style.is_bold for run in worded)
        style = Style(style.size, is_bold, all(run.style.is_fixed for run in runs), style.turns)
    links = tuple(
        (_written(list(own), main, is_typeset).strip(), target)
        for target, own in groupby(runs, lambda run: run.link >= 0 and targets[run.link])
        if target
    )
    text, right = _written(runs, main, is_typeset).lstrip(), max([run.right for run in runs])
    return Line(
        text, first.left, right, main.y, style, page, runs[-1].ends_in_blank, main.tag, links
    )


def lines_of(runs: Iterator[Run], targets: list[str], is_typeset: bool, page: int) -> list[Line]:
    """Lines in the order in which they are drawn. What OCR read has no exact sizes to go by."""
    return [_line(own, targets, is_typeset, page) for own in _on_baselines(runs)]

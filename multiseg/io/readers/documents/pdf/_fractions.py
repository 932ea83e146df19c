"""Put a fraction that is set over and under a bar on its line, as Word's equations are read."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from multiseg.io.readers.documents._notation import grouped, lowered, raised
from multiseg.io.readers.documents.pdf._glyphs import Glyphs
from multiseg.io.readers.documents.pdf._page import Rule

# In points. A longer rule is a table's.
_LONGEST_BAR = 200
_MOST_GLYPHS = 60
# In ems: how far the bar may stick out, and how far over the line's baseline it lies.
_OVERHANG, _AXIS = 0.6, 0.27
# In ems, as for the characters of any line.
_RAISED, _LOWERED = 0.2, 0.06


def _half(glyphs: Glyphs, places: NDArray[np.intp], side: int, bar: Rule) -> list[int]:
    """The first of some characters that lie over (side -1) or under (1) a bar, in their order."""
    found = []
    for at in places[:_MOST_GLYPHS].tolist():
        is_along = bar.start - 1 < glyphs.left.item(at) and glyphs.right.item(at) < bar.stop + 1
        if not (is_along and 0 < side * (glyphs.y.item(at) - bar.at) < 1.6 * glyphs.size.item(at)):
            break
        found.append(at)
    return found[::side]


def _halves(glyphs: Glyphs, at: int, bar: Rule) -> tuple[list[int], list[int]] | None:
    """What lies over and under a bar, if the one ends at `at` in the ink and the other follows."""
    halves = _half(glyphs, glyphs.ink[at::-1], -1, bar), _half(glyphs, glyphs.ink[at + 1 :], 1, bar)
    if not all(halves):
        return None
    most = _OVERHANG * glyphs.size.item(halves[0][-1])
    spare = [
        (min(map(glyphs.left.item, own)) - bar.start, bar.stop - max(map(glyphs.right.item, own)))
        for own in halves
    ]
    is_centred = all(abs(left - right) < most for left, right in spare)
    return halves if is_centred and min(map(max, spare)) < most else None


def _neighbour(glyphs: Glyphs, first: int, last: int, bar: Rule) -> int | None:
    """The character beside a fraction, on whose line it stands. An underlined word has none."""
    start, stop = np.searchsorted(glyphs.ink, [first, last])
    for at in (*glyphs.ink[max(start - 1, 0) : start], *glyphs.ink[stop + 1 : stop + 2]):
        size, gap = glyphs.size[at], max(bar.start - glyphs.right[at], glyphs.left[at] - bar.stop)
        if abs(glyphs.y[at] - bar.at - _AXIS * size) < 0.2 * size and -1 < gap < 1.5 * size:
            return int(at)
    return None


def _written(glyphs: Glyphs, half: list[int]) -> str:
    main = max(half, key=glyphs.size.item)

    def notation(at: int) -> Callable[[str], str]:
        rise = (glyphs.y.item(main) - glyphs.y.item(at)) / glyphs.size.item(main)
        return raised if rise > _RAISED else lowered if rise < -_LOWERED else str

    runs = ((write, map(glyphs.code.item, own)) for write, own in groupby(half, notation))
    return grouped("".join(write("".join(map(chr, codes))) for write, codes in runs))


def with_fractions_in_line(glyphs: Glyphs, rules: list[Rule]) -> Glyphs:
    bars = [rule for rule in rules if rule.stop - rule.start < _LONGEST_BAR]
    if not bars or len(ink := glyphs.ink) < 3:
        return glyphs
    # Programs draw the upper half, and then step back and down to the lower.
    y, x = glyphs.y[ink], (glyphs.left[ink] + glyphs.right[ink]) / 2
    steps = np.flatnonzero((np.diff(y) > 0.5 * glyphs.size[ink[1:]]) & (np.diff(x) < 2))
    level, start, stop = np.array(bars).T[:, :, None]
    is_across = (y[steps] < level) & (level < y[steps + 1])
    is_across &= (start < x[steps + 1]) & (x[steps] < stop)
    found, done = [], -1
    for step, index in np.argwhere(is_across.T).tolist():
        halves = _halves(glyphs, steps[step], bar := bars[index])
        if halves and (first := halves[0][0]) > done:
            last = halves[1][-1]
            if (beside := _neighbour(glyphs, first, last, bar)) is not None:
                written = "/".join(_written(glyphs, half) for half in halves)
                # It stands clear of a figure before it, as in 2 1/2.
                if done < beside < first and chr(glyphs.code[beside]).isdecimal():
                    first, written = beside + 1, f" {written}"
                found.append((first, last + 1, written, beside, bar))
                done = last
    return _replaced(glyphs, found) if found else glyphs


def _replaced(glyphs: Glyphs, found: list[tuple[int, int, str, int, Rule]]) -> Glyphs:
    """Each fraction's characters lie along its bar, in the type of the one beside it."""
    order: list[NDArray[np.intp]] = []
    places, done, length = [], 0, 0
    for start, stop, text, beside, _ in found:
        order += np.arange(done, start), np.full(len(text), beside)
        length, done = length + start - done + len(text), stop
        places.append(slice(length - len(text), length))
    result = glyphs.taken(np.concatenate([*order, np.arange(done, len(glyphs.code))]))
    for place, (_, _, text, _, bar) in zip(places, found, strict=True):
        edges = np.linspace(bar.start, bar.stop, len(text) + 1)
        result.code[place] = list(map(ord, text))
        result.left[place], result.right[place] = edges[:-1], edges[1:]
    return result

"""Put a fraction that is set over and under a bar on its line, as Word's equations are read."""

from itertools import groupby
from operator import itemgetter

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


def _halves(glyphs: Glyphs, at: int, bar: Rule) -> tuple[NDArray[np.intp], NDArray[np.intp]] | None:
    """What lies over and under a bar, if the one ends at `at` in the ink and the other follows."""
    halves = []
    before, after = glyphs.ink[at::-1][:_MOST_GLYPHS], glyphs.ink[at + 1 :][:_MOST_GLYPHS]
    for own, side in ((before, -1), (after, 1)):
        size, depth = glyphs.size[own], side * (glyphs.y[own] - bar.at)
        is_in = (glyphs.left[own] > bar.start - 1) & (glyphs.right[own] < bar.stop + 1)
        is_in &= (depth > 0) & (depth < 1.6 * size)
        halves.append(own[: len(own) if is_in.all() else is_in.argmin()][::side])
    if not all(map(len, halves)):
        return None
    em = glyphs.size[glyphs.ink[at]]
    spare = [(glyphs.left[h].min() - bar.start, bar.stop - glyphs.right[h].max()) for h in halves]
    is_centred = all(abs(left - right) < _OVERHANG * em for left, right in spare)
    return (halves[0], halves[1]) if is_centred and min(map(max, spare)) < _OVERHANG * em else None


def _neighbour(glyphs: Glyphs, first: int, last: int, bar: Rule) -> int | None:
    """The character beside a fraction, on whose line it stands. An underlined word has none."""
    start, stop = np.searchsorted(glyphs.ink, [first, last])
    for at in (*glyphs.ink[max(start - 1, 0) : start], *glyphs.ink[stop + 1 : stop + 2]):
        size, gap = glyphs.size[at], max(bar.start - glyphs.right[at], glyphs.left[at] - bar.stop)
        if abs(glyphs.y[at] - bar.at - _AXIS * size) < 0.2 * size and -1 < gap < 1.5 * size:
            return int(at)
    return None


def _written(glyphs: Glyphs, half: NDArray[np.intp], text: str) -> str:
    main = half[glyphs.size[half].argmax()]
    rise = (glyphs.y[main] - glyphs.y[half]) / glyphs.size[main]
    shifts = ((rise > 0.2).astype(int) - (rise < -0.06)).tolist()
    pairs = groupby(zip(shifts, half.tolist(), strict=True), itemgetter(0))
    return grouped(
        "".join(
            (str, raised, lowered)[shift]("".join(text[at] for _, at in own))
            for shift, own in pairs
        )
    )


def with_fractions_in_line(glyphs: Glyphs, rules: list[Rule]) -> Glyphs:
    bars = [rule for rule in rules if rule.stop - rule.start < _LONGEST_BAR]
    if not bars or len(ink := glyphs.ink) < 3:
        return glyphs
    # Programs draw the upper half, and then step back and down to the lower.
    y, x = glyphs.y[ink], (glyphs.left[ink] + glyphs.right[ink]) / 2
    steps = np.flatnonzero((np.diff(y) > 0.5 * glyphs.size[ink[1:]]) & (np.diff(x) < 2))
    level, start, stop = np.array(bars).T[:, :, None]
    is_across = (
        (y[steps] < level) & (level < y[steps + 1]) & (start < x[steps + 1]) & (x[steps] < stop)
    )
    is_across &= (start < x[steps]) & (x[steps + 1] < stop)
    found, done, text = [], -1, glyphs.text
    for step, index in np.argwhere(is_across.T).tolist():
        halves = _halves(glyphs, steps[step], bar := bars[index])
        if halves and (first := halves[0][0]) > done:
            last = halves[1][-1]
            if (beside := _neighbour(glyphs, first, last, bar)) is not None:
                written = "/".join(_written(glyphs, half, text) for half in halves)
                # It stands clear of a figure before it, as in 2 1/2.
                if done < beside < first and text[beside].isdecimal():
                    first, written = beside + 1, f" {written}"
                found.append((first, last + 1, written, beside, bar))
                done = last
    return _replaced(glyphs, found) if found else glyphs


def _replaced(glyphs: Glyphs, found: list[tuple[int, int, str, int, Rule]]) -> Glyphs:
    """Each fraction's characters lie along its bar, in the type of the one beside it."""
    order: list[int] = []
    places, done = [], 0
    for start, stop, text, beside, _ in found:
        order += range(done, start)
        places.append(slice(len(order), len(order) + len(text)))
        order += [beside] * len(text)
        done = stop
    result = glyphs.taken(np.array([*order, *range(done, len(glyphs.code))]))
    for place, (_, _, text, _, bar) in zip(places, found, strict=True):
        edges = np.linspace(bar.start, bar.stop, len(text) + 1)
        result.code[place] = list(map(ord, text))
        result.left[place], result.right[place] = edges[:-1], edges[1:]
    return result

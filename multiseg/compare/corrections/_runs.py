"""Add and remove cuts, in one source's labels."""

from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int64]


def run_at(labels: Labels, unit: int, stop_at: Callable[[int], bool]) -> range:
    """The units around one that have its label, as far as the first gap to stop at."""
    start, stop = unit, unit + 1
    while start and labels[start - 1] == labels[unit] and not stop_at(start):
        start -= 1
    while stop < len(labels) and labels[stop] == labels[unit] and not stop_at(stop):
        stop += 1
    return range(start, stop)


def free_run_at(labels: Labels, unit: int, held: Collection[int]) -> range:
    """The units around one that have its label, up to the first held unit on each side."""
    return run_at(labels, unit, lambda gap: (gap - 1 if gap <= unit else gap) in held)


def remove_cut(labels: Labels, gap: int, cuts: Collection[int]) -> None:
    """The shorter side joins the longer. If a wanted cut lies in one side, the cut moves there."""

    def cost(side: range) -> tuple[bool, int]:
        ends = (end for end in (side.start, side.stop) if end in cuts and end != gap)
        return not any(labels[end - 1] == labels[end] for end in ends), len(side)

    if labels[gap - 1] != labels[gap]:
        sides = (run_at(labels, unit, cuts.__contains__) for unit in (gap, gap - 1))
        moved, kept = sorted(sides, key=cost)
        labels[moved] = labels[kept.start]


def add_cut(labels: Labels, gap: int, held: Collection[int], label: int) -> None:
    """The shorter side gets a new label, unless other corrections hold it where it is."""
    after, before = (
        run_at(labels, unit, lambda end: end == gap or (end - 1 if end < gap else end) in held)
        for unit in (gap, gap - 1)
    )
    sides = [side for side, unit in ((after, gap), (before, gap - 1)) if unit not in held]
    labels[min(sides, key=len)] = label

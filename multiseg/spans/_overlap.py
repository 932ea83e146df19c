"""Start each chunk a little before its cut."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._barriers import Structure
from multiseg.spans._gauges import Seconds, offsets_of
from multiseg.spans._plan import Plan
from multiseg.text import word_starts


def _earliest_fitting(plan: Plan, places: Sequence[int], cut: int, stop: int) -> int | None:
    """The first place from which both the overlap and the whole chunk keep their limits."""
    text, limits = plan.document.text, plan.limits
    gauges = [gauge for gauge in plan.gauges if not isinstance(gauge, Seconds)]
    own = next(gauge for gauge in gauges if gauge.name == limits.overlap_name)

    def is_short(place: int) -> bool:
        repeated, nothing = own.measure(text, [(place, cut), (0, 0)])
        return repeated - nothing <= limits.overlap

    def fits(place: int) -> bool:
        return all(one.measure_chunks(text, [(place, cut, stop)])[0] <= one.most for one in gauges)

    # Searching back from the cut in doubling steps measures little text.
    reach = 1
    while reach < len(places) and is_short(places[-reach]):
        reach *= 2
    near = places[-reach:]
    near = near[bisect_left(near, True, key=is_short) :]
    return next((place for place in near if is_short(place) and fits(place)), None)


def overlap_starts(plan: Plan, cuts: NDArray[np.int64]) -> list[int]:
    """The offset of each chunk, which repeats whole units if any fit, and otherwise words."""
    document = plan.document
    offsets, structure = offsets_of(document), Structure(document)
    # No chunk starts in the middle of code or of a row.
    may_start = ~structure.is_solid | (np.diff(structure.blocks, prepend=-1) != 0)
    bounds, starts = [0, *cuts.tolist(), len(document)], [0]
    for (first, cut), stop in zip(pairwise(bounds), bounds[2:], strict=False):
        ends = int(offsets[cut]), int(offsets[stop])
        # Repeating all of the chunk before would make that one useless.
        units = offsets[first + 1 : cut][may_start[first + 1 : cut]].tolist()
        start = _earliest_fitting(plan, units, *ends)
        if start is None and not structure.is_solid[cut - 1]:
            last = int(offsets[cut - 1])
            words = last + word_starts(document.text[last : ends[0]])[1:]
            start = _earliest_fitting(plan, words.tolist(), *ends)
        starts.append(ends[0] if start is None else start)
    return starts

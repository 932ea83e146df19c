"""Subtopics, from the scores that gave the topics."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.spans import Decoder, Plan, Scores

# What each level down adds to the log weight of a cut; see benchmarks/chapters.py.
BONUS = 1.2
# A level should have at least this many times the segments of the one above.
_FINER = 2


def finer_levels(
    plan: Plan, scores: Scores, decoder: Decoder, cuts: NDArray[np.int64], n_levels: int
) -> list[NDArray[np.int64]]:
    """The cuts of each level below the first. Each holds all those of the level above."""
    levels, bonus = [cuts], 0.0

    def divide() -> NDArray[np.int64]:
        favoured = replace(scores, gaps=scores.gaps + bonus)
        found = plan.within(levels[-1]).decode(favoured, decoder)
        return levels[-1] if found is None else found.cuts

    while len(levels) < n_levels:
        # Under a small count, the model's own topics are the subtopics.
        if len(levels) > 1 or not plan.count or len(finer := divide()) + 1 < _FINER * plan.count:
            bonus += BONUS
            finer = divide()
        levels.append(finer)
    return levels[1:]

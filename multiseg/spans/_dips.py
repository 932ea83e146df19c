"""Cut where the evidence for going on dips, as Ambwani and Davis do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_number
from multiseg.models import logit, sigmoid
from multiseg.spans._decode import Posterior
from multiseg.spans._posterior import forward_backward
from multiseg.spans._scores import CERTAIN, LEAST_CHANCE, Decoded, Decoder, Scores


def gap_odds(scores: Scores) -> NDArray[np.float64]:
    """The log odds of a cut in each gap between units, with what the spans say counted in."""
    if scores.spans is None:
        return scores.gaps[1:]
    lattice, gaps = scores.as_lattice()
    odds = logit(forward_backward(lattice.rows, lattice.scores, gaps, 0.0)[1][1:-1], LEAST_CHANCE)
    return np.where(np.isneginf(scores.gaps[1:]), -np.inf, odds)


def best_for(
    gains: NDArray[np.float64],
    support: NDArray[np.float64],
    allowed: NDArray[np.int64] | None,
    count: int | None,
) -> NDArray[np.int64] | None:
    """The cuts with the greatest sum of gains, where a segment's length plays no part."""
    return Posterior(np.pad(support, 1, constant_values=1), gains, 1).decode(allowed, count)


def _is_dip(odds: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether a cut is likelier than in the open gap before, and as likely as in the next."""
    is_open = odds > -np.inf
    padded = np.pad(odds[is_open], 1, constant_values=-np.inf)
    is_dip = np.zeros(len(odds), dtype=bool)
    is_dip[is_open] = (padded[1:-1] > padded[:-2]) & (padded[1:-1] >= padded[2:])
    return is_dip


@dataclass(frozen=True)
class Dips(Decoder):
    """Cut at each dip in continuity that is deep enough or, given a count, at the deepest.

    A gap's continuity is 1 less the probability of a cut there. Under limits it keeps as many of
    those dips as it can, and adds as few other cuts.

    Parameters
    ----------
    threshold : float, default=0.5
        A dip is cut if its continuity is below this. Higher gives more cuts.
    """

    threshold: float = 0.5

    def __post_init__(self) -> None:
        check_number("threshold", self.threshold, at_least=0, at_most=1)

    def decode(
        self, scores: Scores, allowed: NDArray[np.int64] | None = None, count: int | None = None
    ) -> Decoded | None:
        odds = gap_odds(scores)
        is_dip, support = _is_dip(odds), sigmoid(odds)
        is_wanted = is_dip & (odds > logit(1 - self.threshold, LEAST_CHANCE))
        if allowed is not None or scores.barriers is not None:
            # A wanted cut gains, any other dip costs, and a gap that is no dip costs more.
            worth = odds.clip(-2 * CERTAIN, CERTAIN) / (4 * CERTAIN) + 3 * is_wanted + is_dip - 2
            gains = np.zeros((4, len(odds) + 2))
            gains[::2, 1:-1] = worth
            cuts = best_for(scores.barred(gains), support, allowed, count)
            return None if cuts is None else Decoded(cuts, support)
        if count is None:
            return Decoded(np.flatnonzero(is_wanted) + 1, support)
        if count > len(odds) + 1:
            return None
        return Decoded(np.sort(np.lexsort((-odds, ~is_dip))[: count - 1]) + 1, support)

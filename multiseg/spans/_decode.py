"""From span scores to the cuts with the least expected error."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_number
from multiseg.spans._lattice import Lattice
from multiseg.spans._paths import best_cuts, best_cuts_by_count
from multiseg.spans._posterior import expected_gains, forward_backward
from multiseg.spans._scores import Decoded, Decoder, Scores

# What an exact hit is worth and what any cut costs, beside the windows that a cut gets right; and
# the share of the expected cuts that are made in any case. See benchmarks/graph_unseen.py.
EXACT_WEIGHT, CUT_COST, LEAST_SHARE = 2.0, 0.3, 0.95
# Cuts that are all this sure, and are this share of those expected, need no others.
_SURE, _MOST = 0.9, 0.8
_AGAINST_UNLIKELY = 0.04
# With a count, each cut is first sought among this many segments on either side of its place.
_SLACK = 24
_MOST_TILTS = 30


def unlimited(n_units: int) -> NDArray[np.int64]:
    """For each stop, the earliest and the latest start of a segment, where any will do."""
    return np.arange(-1, n_units) * np.array([[0], [1]])


def possible_counts(allowed: NDArray[np.int64]) -> range:
    """The numbers of segments that limits allow. Every count between two possible ones is."""
    gains = np.zeros((4, allowed.shape[1]))
    gains[0] = 1
    fewest, most = best_cuts(-gains, allowed, 1), best_cuts(gains, allowed, 1)
    return range(0) if fewest is None or most is None else range(len(fewest) + 1, len(most) + 2)


def _tilted(
    lattice: Lattice, opening: NDArray[np.float64], count: int | None
) -> tuple[float, NDArray[np.float64], NDArray[np.float32]]:
    """The posterior, with the bonus for each segment under which `count` of them are expected."""
    bonus, low, high = 0.0, -math.inf, math.inf
    for _ in range(_MOST_TILTS):
        log_total, cuts, _ = result = forward_backward(lattice.rows, lattice.scores, opening, bonus)
        if count is None or log_total == -math.inf:
            break
        expected = cuts[:-1].sum()
        if abs(expected - count) < 0.05 * math.sqrt(count):
            break
        low, high = (bonus, high) if expected < count else (low, bonus)
        if math.isinf(high - low):
            bonus += math.copysign(1 + abs(bonus), count - expected)
        else:
            bonus = (low + high) / 2
    return result


@dataclass(frozen=True, eq=False)
class Posterior:
    """What a model believes about one document.

    Attributes
    ----------
    cuts : ndarray of shape (n_units + 1,)
        The probability of a cut at each position.
    gains : ndarray of shape (4, n_units + 1)
        What each segment would be worth; see `expected_gains`.
    window : int
        Half the expected length of a segment, in units.
    """

    cuts: NDArray[np.float64]
    gains: NDArray[np.float64]
    window: int

    @classmethod
    def of(
        cls,
        lattice: Lattice,
        opening: NDArray[np.float64],
        allowed: NDArray[np.int64] | None = None,
        count: int | None = None,
        worth: tuple[float, float] = (EXACT_WEIGHT, CUT_COST),
    ) -> Self:
        """Weigh the segmentations within the limits, with about `count` segments.

        `worth` is that of an exact hit, and then the cost of any cut.
        """
        limited = lattice if allowed is None else lattice.within(allowed)
        log_total, cuts, spans = _tilted(limited, opening, count)
        if log_total == -math.inf:
            # Narrow limits on long segments can fall between the coarse positions.
            return cls.of(lattice, opening, None, count, worth)
        window = max(2, round(len(opening) / (count or cuts[:-1].sum()) / 2))
        gains = expected_gains(limited.rows, spans, cuts, window, *worth)
        found = cls(cuts, gains, window)
        return found.against_unlikely() if count else found

    def against_unlikely(self) -> Self:
        """WindowDiff alone would heap the cuts that it does not want at the document's edge."""
        gains = self.gains.copy()
        gains[::2] += _AGAINST_UNLIKELY * np.log(self.cuts + 1e-12)
        return replace(self, gains=gains)

    def decode(
        self, allowed: NDArray[np.int64] | None = None, count: int | None = None
    ) -> NDArray[np.int64] | None:
        """The best cuts that keep the limits and the count exactly; None if there are none."""
        n_units = len(self.cuts) - 1
        allowed = unlimited(n_units) if allowed is None else allowed
        if count is None:
            return best_cuts(self.gains, allowed, self.window)
        progress = np.cumsum(self.cuts + 1e-6)
        progress *= count / progress[-1]
        slack, index = _SLACK, np.arange(count + 1)
        while True:
            first = np.searchsorted(progress, index - slack)
            last = np.minimum(np.searchsorted(progress, index + slack), n_units)
            first[0], last[0], first[-1], last[-1] = 0, 0, n_units, n_units
            cuts = best_cuts_by_count(self.gains, allowed, self.window, first, last)
            if cuts is not None or slack > count:
                return cuts
            slack *= 2


def _are_plain(chances: NDArray[np.float64], cuts: NDArray[np.int64]) -> bool:
    """Whether every cut is sure, and the rest of the expected ones are mere crumbs."""
    return len(cuts) > _MOST * chances.sum() and bool(chances[cuts - 1].min() > _SURE)


def _is_better_whole(chances: NDArray[np.float64], cuts: NDArray[np.int64]) -> bool:
    """Whether the chance that there is no cut at all is above the F1 expected of these."""
    expected_f1 = 2 * chances[cuts - 1].sum() / (len(cuts) + max(chances.sum(), 1))
    return bool(np.prod(1 - chances) > expected_f1)


@dataclass(frozen=True)
class LeastRisk(Decoder):
    """Weigh every way to cut the document, and take the one with the least expected error.

    Parameters
    ----------
    exact_weight, cut_cost : float, default=2, 0.3
        What a cut at exactly the right gap is worth, and what any cut costs. Getting every window
        of WindowDiff over a cut right is worth 1.
    least_share : float, default=0.95
        Where the scorer scores spans, make at least this share of the cuts that it expects. The
        least error alone would leave a text uncut if its cuts are certain but their places are not.
        A text that most likely has no cut stays whole.
    """

    exact_weight: float = EXACT_WEIGHT
    cut_cost: float = CUT_COST
    least_share: float = LEAST_SHARE

    def __post_init__(self) -> None:
        check_number("exact_weight", self.exact_weight, at_least=0)
        check_number("cut_cost", self.cut_cost, at_least=0)
        check_number("least_share", self.least_share, at_least=0, at_most=1)

    def decode(
        self, scores: Scores, allowed: NDArray[np.int64] | None = None, count: int | None = None
    ) -> Decoded | None:
        worth = self.exact_weight, self.cut_cost
        posterior = Posterior.of(*scores.as_lattice(), allowed, count, worth)
        posterior = replace(posterior, gains=scores.barred(posterior.gains))
        if (cuts := posterior.decode(allowed, count)) is None:
            return None
        support = np.minimum(posterior.cuts[1:-1], 1)
        if count is None and scores.spans is not None:
            fewest = int(self.least_share * support.sum())
            if len(cuts) < fewest and not _are_plain(support, cuts):
                more = posterior.against_unlikely().decode(allowed, fewest + 1)
                cuts = cuts if more is None else more
            may_be_whole = allowed is None or allowed[0, -1] <= 0 <= allowed[1, -1]
            if may_be_whole and _is_better_whole(support, cuts):
                cuts = cuts[:0]
        return Decoded(cuts, support)

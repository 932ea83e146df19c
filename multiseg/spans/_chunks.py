"""Cut at the topics, and then at the best gaps that bring every piece within its limits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_number
from multiseg.models import logit
from multiseg.spans._decode import LeastRisk
from multiseg.spans._dips import best_for
from multiseg.spans._scores import LEAST_CHANCE, Decoded, Decoder, Scores

# Gaps beyond these log odds count as equally poor, or equally good.
_POOREST, _BEST = -14.0, 0.0
# A doubtful cut would only make a chunk small, and a least count would let an edit move a far cut.
_PLAIN_CUTS = LeastRisk(exact_weight=0.5, cut_cost=0.04, least_share=0)


def _decode(
    gains: NDArray[np.float64],
    support: NDArray[np.float64],
    allowed: NDArray[np.int64] | None = None,
    count: int | None = None,
) -> Decoded | None:
    cuts = best_for(gains, support, allowed, count)
    return None if cuts is None else Decoded(cuts, support)


@dataclass(frozen=True)
class Chunks(Decoder):
    """Keep the plainer cuts of `LeastRisk`, and add the cheapest ones that the limits demand.

    An added cut costs the odds against it, to a power. That cost depends on no other cut, so an
    edit to the text seldom moves a cut that is not next to it.

    Parameters
    ----------
    choosiness : float, default=0.25
        That power. At 0, chunks are as few and as full as can be. Higher values accept more and
        shorter chunks for the sake of better gaps.
    """

    choosiness: float = 0.25

    def __post_init__(self) -> None:
        check_number("choosiness", self.choosiness, at_least=0, at_most=1.5)

    def prepare(self, scores: Scores) -> Callable[..., Decoded | None]:
        topics = _PLAIN_CUTS.decode(scores)
        assert topics is not None
        odds = logit(topics.support, LEAST_CHANCE).clip(_POOREST, _BEST)
        worth = -np.exp(self.choosiness * (_POOREST - odds))
        worth[topics.cuts - 1] *= -1
        gains = np.zeros((4, len(odds) + 2))
        gains[::2, 1:-1] = worth
        return partial(_decode, scores.barred(gains), topics.support)

    def decode(
        self, scores: Scores, allowed: NDArray[np.int64] | None = None, count: int | None = None
    ) -> Decoded | None:
        return self.prepare(scores)(allowed, count)

"""Any scorer with any decoder: scores and limits in, cuts out.

A position is the gap before a unit, so a document of ``n`` units has positions ``0 .. n`` and the
span ``(i, j)`` holds units ``i:j``.
"""

from multiseg.spans._decode import LeastRisk, Posterior as Posterior
from multiseg.spans._dips import Dips
from multiseg.spans._lattice import WIDTH as WIDTH, Lattice
from multiseg.spans._limits import (
    LengthFunction as LengthFunction,
    Limits as Limits,
    Plan as Plan,
    check_count_fits as check_count_fits,
)
from multiseg.spans._posterior import forward_backward as forward_backward
from multiseg.spans._scores import Decoded, Decoder, Scorer, Scores, log_odds as log_odds
from multiseg.spans._scoring import score_all as score_all

__all__ = ["Decoded", "Decoder", "Dips", "Lattice", "LeastRisk", "Scorer", "Scores"]

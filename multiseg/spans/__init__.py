"""Any scorer with any decoder: scores and limits in, cuts out.

A position is the gap before a unit, so a document of ``n`` units has positions ``0 .. n`` and the
span ``(i, j)`` holds units ``i:j``.
"""

from multiseg.spans._barriers import IN_SENTENCE as IN_SENTENCE, Structure as Structure
from multiseg.spans._chunks import Chunks
from multiseg.spans._context import Contexts as Contexts
from multiseg.spans._decode import LeastRisk, Posterior as Posterior
from multiseg.spans._dips import Dips
from multiseg.spans._gauges import Seconds as Seconds, Words as Words
from multiseg.spans._lattice import WIDTH as WIDTH, Lattice
from multiseg.spans._limits import (
    LengthFunction as LengthFunction,
    Limits as Limits,
    check_count_fits as check_count_fits,
)
from multiseg.spans._overlap import overlap_starts as overlap_starts
from multiseg.spans._plan import Plan as Plan
from multiseg.spans._posterior import forward_backward as forward_backward
from multiseg.spans._scores import (
    LEAST_CHANCE as LEAST_CHANCE,
    Centrality as Centrality,
    Decoded,
    Decoder,
    Scorer,
    Scores,
)
from multiseg.spans._scoring import score_all as score_all
from multiseg.spans._tokenizers import (
    TokenizerLike as TokenizerLike,
    load_tokenizer as load_tokenizer,
    token_counter as token_counter,
)

__all__ = ["Chunks", "Decoded", "Decoder", "Dips", "Lattice", "LeastRisk", "Scorer", "Scores"]

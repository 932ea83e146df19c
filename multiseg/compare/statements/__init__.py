"""What the other sources say of each sentence; and from that, of each segment and each topic."""

from multiseg.compare.statements._candidates import (
    CANDIDATE_FEATURES as CANDIDATE_FEATURES,
    Candidates as Candidates,
    Corpus as Corpus,
    find_candidates as find_candidates,
)
from multiseg.compare.statements._claims import Claims as Claims, statements_of as statements_of
from multiseg.compare.statements._contrasts import (
    FIGURE_FEATURES as FIGURE_FEATURES,
    NEGATION_FEATURES as NEGATION_FEATURES,
    Contrast as Contrast,
    Contrasts as Contrasts,
)
from multiseg.compare.statements._figures import agree as agree
from multiseg.compare.statements._judge import Judge as Judge, Verdicts as Verdicts
from multiseg.compare.statements._links import LINK_FEATURES as LINK_FEATURES, rank as rank
from multiseg.compare.statements._segments import (
    SEGMENT_FEATURES as SEGMENT_FEATURES,
    alone_features as alone_features,
    missing_features as missing_features,
)
from multiseg.compare.statements._statements import SetStatements as SetStatements

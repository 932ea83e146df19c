"""What only one source says and what a source lacks, each with a probability and its evidence."""

from multiseg.compare.claims._claims import Claims as Claims
from multiseg.compare.claims._features import (
    PAIR_FEATURES as PAIR_FEATURES,
    segment_features as segment_features,
)
from multiseg.compare.claims._index import centred as centred
from multiseg.compare.claims._odds import Odds as Odds

"""The default method: the PMI graph as evidence, and what is made of the cuts."""

from graphseg.default._grain import default_cuts as default_cuts
from graphseg.default._graph import UnitProfiles as UnitProfiles
from graphseg.default._levels import finer_levels as finer_levels
from graphseg.default._outcome import Outcome as Outcome, Vocabulary as Vocabulary
from graphseg.default._recordings import for_chapters as for_chapters, in_sentences as in_sentences
from graphseg.default._scorer import GraphScorer as GraphScorer

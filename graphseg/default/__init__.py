"""The default method's evidence: the PMI graph, as one input of the learned scorer."""

from graphseg.default._graph import UnitProfiles as UnitProfiles
from graphseg.default._scorer import GraphScorer as GraphScorer

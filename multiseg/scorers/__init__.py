"""From a document to scores for its gaps and its spans."""

from multiseg.scorers._evidence import Evidence as Evidence, Graph as Graph
from multiseg.scorers._learned import (
    LearnedScorer,
    cut_confidences as cut_confidences,
    cut_probabilities as cut_probabilities,
)
from multiseg.scorers._network import Network as Network
from multiseg.scorers._reading import Reading as Reading
from multiseg.scorers._wording import Wording as Wording

__all__ = ["LearnedScorer"]

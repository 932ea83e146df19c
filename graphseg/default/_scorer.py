"""The default scorer: the learned one, with the PMI graph among its evidence."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphseg.default._graph import UnitProfiles, token_centrality
from multiseg.lexicon import LexiconLike
from multiseg.scorers import Graph, LearnedScorer
from multiseg.spans import Scores
from multiseg.text import Document, Terms


@dataclass(frozen=True)
class GraphScorer(LearnedScorer):
    """The default method's scores for gaps and spans.

    Parameters
    ----------
    language, encoder, lexicon
        As for `graphseg.split`.
    """

    lexicon: LexiconLike = "auto"

    def _graph(self) -> Graph:
        return UnitProfiles(self.lexicon)

    def _score(
        self, document: Document, terms: Terms, vectors: NDArray[np.float32] | None = None
    ) -> Scores:
        centrality = partial(token_centrality, self.lexicon)
        return replace(super()._score(document, terms, vectors), centrality=centrality)

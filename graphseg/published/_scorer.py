"""Ambwani and Davis's boundary score, as a scorer."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphseg.published._edges import Edges, joined, pruned_edges
from graphseg.published._graph import TermGraph
from graphseg.published._intervals import Cohorts, cohorts_of, find_intervals
from graphseg.published._mentions import Mentions, find_mentions
from graphseg.published._scores import Connections
from graphseg.published._settings import GraphSettings
from multiseg.lexicon import LexiconLike, Tagger, check_tagger, own_tables, resolve_lexicon
from multiseg.models import logit
from multiseg.spans import LEAST_CHANCE, Scorer, Scores
from multiseg.text import Document, Terms, analyze, warn_if_wordless


def _centrality(
    connections: Connections, document: Document, terms: Terms, cuts: NDArray[np.int64]
) -> NDArray[np.float64]:
    return connections.token_centrality(cuts)


class ContinuityScorer(Scorer):
    """The published scores: for each gap, the share of terms that end there, as log odds.

    With `multiseg.spans.Dips` it is the published method.

    Parameters
    ----------
    language, lexicon, tagger
        As for `GraphSegmenter`.
    **settings
        The parameters of `GraphSegmenter` from `extension` to `score_norm`.
    """

    most_units = None

    def __init__(
        self,
        language: str = "auto",
        lexicon: LexiconLike = "auto",
        tagger: Tagger | None = None,
        **settings: Any,
    ) -> None:
        check_tagger(tagger)
        self.language, self.lexicon, self.tagger = language, lexicon, tagger
        self.settings = GraphSettings(**settings)

    def _build(self, document: Document) -> tuple[Mentions, Cohorts, Iterable[Edges]]:
        terms = analyze([document], self.language)
        warn_if_wordless([document], len(terms.vocabulary))
        tables = resolve_lexicon(self.lexicon, terms.language) or own_tables(terms)
        mentions = find_mentions(document, terms, tables, self.tagger)
        cohorts = cohorts_of(find_intervals(mentions, self.settings), mentions.n_units)
        return mentions, cohorts, pruned_edges(cohorts, mentions.pmi, self.settings)

    def _scores(self, document: Document) -> Scores:
        connections = Connections.of(*self._build(document))
        odds = logit(1 - connections.continuity(self.settings.score_norm), LEAST_CHANCE)
        gaps = np.append(0.0, connections.for_document(odds, others=-np.inf))
        return Scores(gaps, None, partial(_centrality, connections))

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        return list(map(self._scores, documents))

    def graph(self, document: Document) -> TermGraph:
        """The graph behind one document's scores."""
        mentions, cohorts, blocks = self._build(document)
        edges = joined(blocks)
        connections = Connections.of(mentions, cohorts, [edges])
        return TermGraph(connections, edges, self.settings.score_norm)

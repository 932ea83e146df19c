"""The default scorer: the graph and other evidence, for every gap and every span."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphseg.default._batch import Batch
from graphseg.default._centrality import token_centrality
from graphseg.default._evidence import COSINE_FLOOR, Evidence, Weights, column_name, fitted_weights
from graphseg.default._layout import layout_scores
from graphseg.default._reading import Reading, readings
from multiseg.lexicon import Encoder, LexiconLike
from multiseg.spans import Lattice, Scorer, Scores
from multiseg.text import Document, Terms, language_code, warn_if_wordless

# Where both sides of a gap have the very same terms, nothing but a limit may cut there.
_SAME, _AGAINST_SAME = np.log(0.995 + COSINE_FLOOR), -30.0


def _centrality(
    lexicon: LexiconLike, document: Document, terms: Terms, cuts: NDArray[np.int64]
) -> NDArray[np.float64]:
    return token_centrality(Batch.of([document], Reading.of(terms, lexicon)), cuts)


@dataclass(frozen=True)
class GraphScorer(Scorer):
    """The default method's scores for gaps and spans.

    Parameters
    ----------
    language, lexicon, encoder
        As for `graphseg.split`.
    weights : dict, optional
        Replaces the fitted weights.
    """

    language: str = "auto"
    lexicon: LexiconLike = "auto"
    encoder: Encoder | None = None
    weights: Weights | None = None

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        found: dict[int, Scores] = {}
        language = language_code(self.language)
        for keys, reading in readings(dict(enumerate(documents)), language, self.lexicon):
            batch = Batch.of([documents[key] for key in keys], reading)
            for key, n_terms in zip(keys, np.diff(batch.term_starts).tolist(), strict=True):
                warn_if_wordless([documents[key]], n_terms)
            found.update(zip(keys, self._weigh(batch), strict=True))
        return [found[key] for key in range(len(documents))]

    def _weigh(self, batch: Batch) -> Iterator[Scores]:
        weights = (
            self.weights or fitted_weights()[column_name(batch.tables, self.encoder is not None)]
        )
        evidence = Evidence(batch, self.encoder)
        gaps = evidence.gap_scores(weights) + layout_scores(batch)
        is_wordless = batch.means(batch.sizes) == 0
        gaps[is_wordless | (evidence.gaps["words near"] > _SAME)] += _AGAINST_SAME
        gaps[batch.starts[:-1]] = 0
        scores, block_scores = evidence.span_scores(weights)
        del evidence  # its bands are the largest arrays, and long spans do not need them
        starts = batch.starts.tolist()
        for index, own in enumerate(map(slice, starts, starts[1:])):
            spans = Lattice.build(scores[own], gaps[own], partial(block_scores, index))
            yield Scores(gaps[own], spans, partial(_centrality, self.lexicon))

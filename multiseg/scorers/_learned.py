"""The learned scorer: all the evidence on a document, weighed by a small network."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.lexicon import Encoder, encode, word_pieces
from multiseg.models import load_model, model_folder, sigmoid
from multiseg.scorers._adapt import adapt, true_segments
from multiseg.scorers._confidence import confidence_features
from multiseg.scorers._count import count_bonus, count_features
from multiseg.scorers._evidence import Evidence, Graph
from multiseg.scorers._network import Network
from multiseg.scorers._reading import Reading, terms_between
from multiseg.scorers._stretches import joined, stretches
from multiseg.scorers._surface import reasoned_scores
from multiseg.scorers._wording import Wording
from multiseg.spans import WIDTH, Lattice, Scorer, Scores, forward_backward
from multiseg.text import Document, Layout, Terms, analyze, warn_if_wordless

# Where there is no word, or both sides of a gap have the very same, nothing but a limit may cut.
_AGAINST_SAME = -30.0
# A run of words that straddles a change of topic is like neither side, but is no topic of its own.
_AGAINST_LONE_RUN = -4.0


@cache
def shipped_network() -> Network:
    return Network(**load_model(model_folder("scorer"))[0])


@cache
def shipped_wording() -> Wording:
    return Wording(**load_model(model_folder("wording"))[0])


def weigh(evidence: Evidence, network: Network, known: NDArray[np.float64] | float = 0) -> Scores:
    """The network's scores, with log odds that are `known` from elsewhere added to the gaps'."""
    learned, span_weights = network(*evidence.arrays())
    gaps = learned + _AGAINST_SAME * evidence.is_repeat
    gaps[0] = 0
    score_spans = partial(evidence.span_scores, span_weights)
    lattice = Lattice.build(score_spans(), gaps + known, score_spans)
    if evidence.is_unpunctuated:
        lattice.scores[: len(gaps), 0] += _AGAINST_LONE_RUN
    chances = forward_backward(lattice.rows, lattice.scores, gaps, 0)[1][1:-1]
    gaps += known + count_bonus(count_features(chances, evidence.n_terms), network.count)
    gaps[0] = 0
    return Scores(gaps, lattice)


@dataclass(frozen=True)
class LearnedScorer(Scorer):
    """Scores for gaps and spans, learned from labelled text of many genres and languages.

    It weighs repeated terms, multilingual word-piece vectors, the wording of each unit, and the
    document's paragraphs, headings, speakers and pauses. `graphseg.GraphScorer` adds the PMI graph.

    Parameters
    ----------
    language : str, default="auto"
        A code or English name, for stems and stop words.
    encoder : str, path or callable, optional
        A sentence encoder, whose vectors join those of the word pieces.
    """

    language: str = "auto"
    encoder: Encoder | None = None
    _adapted: Network | None = field(default=None, kw_only=True, repr=False)

    def _graph(self) -> Graph | None:
        return None

    def _evidence(
        self, document: Document, terms: Terms, layout: Layout, width: int = WIDTH
    ) -> Evidence:
        encoded = None if self.encoder is None else encode(self.encoder, document.units)
        reading = Reading(document, terms, word_pieces())
        return Evidence(reading, layout, shipped_wording(), self._graph(), encoded, width)

    def _weigh(self, document: Document, terms: Terms, layout: Layout) -> Scores:
        evidence, known = self._evidence(document, terms, layout), reasoned_scores(document, layout)
        return weigh(evidence, self._adapted or shipped_network(), known)

    def _score(self, document: Document, terms: Terms) -> Scores:
        whole, parts = (document, terms, Layout.of(document)), list(stretches(len(document)))
        if len(parts) == 1:
            return self._weigh(*whole)
        return joined([(part, self._weigh(*part.of(*whole))) for part in parts])

    def adapted(self, documents: Sequence[Document], labels: Sequence[ArrayLike]) -> Self:
        """A copy whose last layer and granularity are fitted to some labelled documents.

        Parameters
        ----------
        documents : sequence of Document
            About ten are enough.
        labels : sequence of array-like
            For each document, a label for each of its units. A run of one label is a segment.
        """
        labelled = []
        for document, bounds, width in true_segments(documents, labels):
            terms, layout = analyze([document], self.language), Layout.of(document)
            labelled.append((self._evidence(document, terms, layout, width), bounds))
        return replace(self, _adapted=adapt(shipped_network(), labelled))

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        found = []
        for document in documents:
            terms = analyze([document], self.language)
            warn_if_wordless([document], len(terms.vocabulary))
            found.append(self._score(document, terms))
        return found


def cut_probabilities(
    documents: Sequence[Document], terms: Terms | None = None
) -> list[NDArray[np.float64]]:
    """The probability that each unit opens a segment, by its own document alone.

    `terms`, from analysing them together, saves doing so again.
    """
    terms, found = terms or analyze(documents), []
    for document, units in zip(documents, pairwise(terms.document_starts), strict=True):
        own = terms_between(terms, *units)
        found.append(
            opening_chances(LearnedScorer()._score(document, own)) if len(document) else np.zeros(0)
        )
    return found


def opening_chances(scores: Scores) -> NDArray[np.float64]:
    lattice, gaps = scores.as_lattice()
    return np.minimum(forward_backward(lattice.rows, lattice.scores, gaps, 0)[1][:-1], 1)


def cut_confidences(chances: NDArray[np.float64], cuts: NDArray[np.int64]) -> NDArray[np.float64]:
    """The chance that each cut is right, from the learned probability of a cut at each gap."""
    return sigmoid(confidence_features(chances, cuts) @ shipped_network().confidence)

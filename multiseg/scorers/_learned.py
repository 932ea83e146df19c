"""The learned scorer: all the evidence on a document, weighed by a small network."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.lexicon import Encoder, encode
from multiseg.models import load_model, model_folder, sigmoid
from multiseg.scorers._adapt import Labelled, adapt, true_segments
from multiseg.scorers._confidence import confidence_features
from multiseg.scorers._count import count_bonus, count_features
from multiseg.scorers._evidence import Evidence, Graph
from multiseg.scorers._network import Network
from multiseg.scorers._outline import outline_features
from multiseg.scorers._reading import Floats, Reading, terms_between, without_offsets
from multiseg.scorers._stretches import NARROW_WIDTH, joined, stretches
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


def known_scores(reading: Reading, layout: Layout, trust: Floats) -> NDArray[np.float64]:
    """Log odds from what the network does not see: the outline, code, tables and pauses."""
    scores = reasoned_scores(reading.document, layout)
    outline = outline_features(reading.document, layout, reading.indptr)
    return scores if outline is None else scores + outline @ trust


def weigh(
    evidence: Evidence,
    network: Network,
    known: NDArray[np.float64] | float = 0,
    width: int | None = None,
) -> Scores:
    """The network's scores, with log odds that are `known` from elsewhere added to the gaps'.

    `width` narrows the lattice from that of the evidence.
    """
    learned, span_weights = network(*evidence.arrays())
    gaps = learned + _AGAINST_SAME * evidence.is_repeat
    gaps[0] = 0
    score_spans = partial(evidence.span_scores, span_weights, width=width)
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

    def _evidence(self, reading: Reading, layout: Layout, width: int = WIDTH) -> Evidence:
        encoded = None if self.encoder is None else encode(self.encoder, reading.document.units)
        return Evidence(reading, layout, shipped_wording(), self._graph(), encoded, width)

    def _weigh(self, reading: Reading, layout: Layout, width: int | None = None) -> Scores:
        known = known_scores(reading, layout, shipped_network().trust)
        network = self._adapted or shipped_network()
        return weigh(self._evidence(reading, layout), network, known, width)

    def _score(self, document: Document, terms: Terms, vectors: Floats | None = None) -> Scores:
        """`vectors` are those of the terms' words, if they are at hand."""
        layout, parts = Layout.of(document), list(stretches(len(document)))
        if len(parts) == 1:
            return self._weigh(Reading(document, terms, vectors), layout)
        found = ((part, *part.of(document, terms, layout)) for part in parts)
        scored = (
            (part, self._weigh(Reading(d, t), own, NARROW_WIDTH)) for part, d, t, own in found
        )
        return joined(scored, len(document))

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
            reading = Reading(document, analyze([document], self.language))
            layout = Layout.of(document)
            known = known_scores(reading, layout, shipped_network().trust)
            labelled.append(Labelled(self._evidence(reading, layout, width), known, bounds))
        return replace(self, _adapted=adapt(shipped_network(), labelled))

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        found = []
        for document in documents:
            terms = without_offsets(analyze([document], self.language))
            warn_if_wordless([document], len(terms.vocabulary))
            found.append(self._score(document, terms))
        return found


def cut_probabilities(
    documents: Sequence[Document], terms: Terms | None = None, word_vectors: Floats | None = None
) -> list[NDArray[np.float64]]:
    """The probability that each unit opens a segment, by its own document alone.

    `terms`, from analysing them together, and the vectors of its words save doing that again.
    """
    terms, found = terms or analyze(documents), []
    for document, (first, stop) in zip(documents, pairwise(terms.document_starts), strict=True):
        if not len(document):
            found.append(np.zeros(0))
            continue
        own, vectors = terms_between(terms, first, stop), None
        if word_vectors is not None:
            words = np.empty(len(own.words), dtype=np.int32)
            words[own.word_ids] = terms.word_ids[terms.unit_starts[first] : terms.unit_starts[stop]]
            vectors = word_vectors[words]
        found.append(opening_chances(LearnedScorer()._score(document, own, vectors)))
    return found


def opening_chances(scores: Scores) -> NDArray[np.float64]:
    lattice, gaps = scores.as_lattice()
    return np.minimum(forward_backward(lattice.rows, lattice.scores, gaps, 0)[1][:-1], 1)


def cut_confidences(chances: NDArray[np.float64], cuts: NDArray[np.int64]) -> NDArray[np.float64]:
    """The chance that each cut is right, from the learned probability of a cut at each gap."""
    return sigmoid(confidence_features(chances, cuts) @ shipped_network().confidence)

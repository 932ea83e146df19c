"""The graph model as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from graphseg._cohesion import cohesion
from graphseg._engine import Engine
from graphseg.default import GraphScorer, Outcome
from graphseg.published import SYSTEMS, ContinuityScorer, TermGraph
from multiseg.common import check_choice, check_number, warn_unused
from multiseg.estimators import OneByOneSegmenter
from multiseg.lexicon import Encoder, LexiconLike, Tagger, fit_lexicon
from multiseg.metrics import score_documents
from multiseg.spans import Decoder, Dips, LengthFunction, Scorer, TokenizerLike
from multiseg.text import Document, check_documents
from multiseg.titles import Cutting, Titler

# What only the published scorer reads.
_GRAPH_PARAMETERS = (
    "tagger",
    *(n for n in SYSTEMS["SS"] if n not in ("decoding", "cut_threshold")),
)


class GraphSegmenter(OneByOneSegmenter):
    """Cut each document where its topic changes, by a graph of its related terms.

    This is `graphseg.split` as a scikit-learn estimator. "Parameters" hold for both methods.
    "Other Parameters" belong to the published method: they shape `graph`, and the cuts of
    ``decoding="threshold"`` and `paper`. Setting one that the chosen method ignores warns.

    Parameters
    ----------
    n_segments : int, optional
        How many segments each document gets. By default the model decides, and may find one.
    segment_length, target_seconds : float, optional
        The mean length wanted, in units or in seconds.
    min_words, max_words, max_chars, max_tokens : int, optional
        Hard limits on every segment. `graphseg.split` says more of these and of the next six.
    min_seconds, max_seconds : float, optional
        Hard limits for a recording.
    tokenizer : str, path or tokenizer, optional
        What counts for `max_tokens`.
    length_function : callable, optional
        Measures a text for the two limits on words.
    overlap : int, default=0
        How much of the segment before it each one's text repeats.
    soft_min : bool, default=False
        Give a short segment, rather than an error, where the limits cannot all hold.
    levels : int, default=1
        With 2 or more, `segment` fills `Segment.children`. Labels are those of the first level.
    titler : callable, optional
        Maps a segment's text to its title.
    language : str, default="auto"
        A code or English name. "auto" detects it for each document.
    lexicon : {"auto", "learn"}, Lexicon, path or None, default="auto"
        Where the graph's PMI comes from. "auto" gives English the embedded lexicon and other
        languages none, as None does for all. "learn" has `fit` learn one from `X`. With none, the
        default does without the graph, and the published method counts the document itself.
    encoder : str, path or callable, optional
        A sentence encoder's hub name or folder, or a function from a list of strings to one vector
        for each. Its vectors are further evidence for the default method alone. It gets one
        document's units at a time, from several threads if `n_jobs` asks for them.
    n_jobs : int, optional
        How many threads share the documents; -1 uses every core. The default method gains little
        beyond two; ``joblib.parallel_config(backend="loky")`` makes them processes.
    decoding : {"spans", "threshold"}, default="spans"
        "spans" weighs every way to cut the document, and takes the one with the least expected
        error. "threshold", the published way, cuts at each dip of the boundary score below
        `cut_threshold`, or at the deepest dips if given a count.
    scorer : multiseg.spans.Scorer, optional
        Scores the gaps and spans, in place of the scorer that `decoding` implies.
    decoder : multiseg.spans.Decoder, optional
        Chooses the cuts, in place of the decoder that `decoding` implies.
    adapt : bool, default=False
        Whether `fit` takes `y`, a label for each unit of each document, and adapts the default
        scorer's granularity and last layer to them. About ten documents are enough.

    Other Parameters
    ----------------
    tagger : callable, optional
        Maps a unit's text to ``(word, tag)`` pairs, with Universal or Penn tags. It then decides
        which words are nouns, in place of the lexicon.
    cut_threshold : float, default=0.2
        From 0 to 1. Higher gives more cuts.
    extension : int, optional
        In place of relevance intervals, extend each occurrence over this many following units.
    interval_pmi : float, default=2.5
        The PMI, in nats, that a term of an adjacent unit needs for an interval to grow over it.
    pronouns : bool, default=True
        Whether an interval also grows over a unit with an English pronoun for its term.
    hard_stops : {"cues", "c99", "both"} or None, default="cues"
        What ends growth: English cues such as "coming up", the cuts of C99, or both.
    merge_words : int, default=150
        Two intervals of a term are merged if at most this many words lie between them.
    combine : {"product", "min"}, default="product"
        How a connection strength combines two similarities.
    strength_norm : {"norms", "pairs"}, default="norms"
        Divide a strength by its two terms' norms in context, or by the number of summands.
    min_strength : float, default=0.5
        Prune weaker edges.
    max_edges : int, optional
        Keep only this many of the strongest edges across each gap.
    min_gap_strength : float, default=0
        Prune all the edges across a gap if their total strength is less.
    betweenness_share : float, default=0
        Prune this share of the remaining edges, those with the highest betweenness.
    score_norm : {"max", "min", "total"}, default="max"
        Divide the terms that go on across a gap by the nodes on its larger side, on its smaller
        side, or by half of those on both.

    Attributes
    ----------
    labels_ : ndarray of shape (n_documents,)
        One integer array for each training document, which numbers its segments 0, 1, ...
    lexicon_ : Lexicon, str, path or None
        The learned lexicon for ``lexicon="learn"``, and otherwise the parameter.
    scorer_ : GraphScorer or None
        The adapted scorer, which `graphseg.split` also takes. It is None without `adapt`.

    References
    ----------
    Geetu Ambwani and Anthony R. Davis. Contextually-mediated semantic similarity graphs for
    topic segmentation. TextGraphs-5, 2010.
    """

    # An estimator that was pickled before these parameters existed lacks them.
    max_seconds: float | None = None
    target_seconds: float | None = None
    max_tokens: int | None = None
    tokenizer: TokenizerLike = None
    max_chars: int | None = None
    overlap: int = 0
    soft_min: bool = False
    levels: int = 1
    titler: Titler | None = None
    scorer: Scorer | None = None
    decoder: Decoder | None = None
    adapt: bool = False

    def __init__(
        self,
        n_segments: int | None = None,
        *,
        segment_length: float | None = None,
        min_words: int | None = None,
        max_words: int | None = None,
        min_seconds: float | None = None,
        max_seconds: float | None = None,
        target_seconds: float | None = None,
        max_tokens: int | None = None,
        tokenizer: TokenizerLike = None,
        max_chars: int | None = None,
        overlap: int = 0,
        soft_min: bool = False,
        levels: int = 1,
        titler: Titler | None = None,
        length_function: LengthFunction | None = None,
        language: str = "auto",
        lexicon: LexiconLike = "auto",
        encoder: Encoder | None = None,
        n_jobs: int | None = None,
        decoding: str = "spans",
        scorer: Scorer | None = None,
        decoder: Decoder | None = None,
        adapt: bool = False,
        tagger: Tagger | None = None,
        cut_threshold: float = 0.2,
        extension: int | None = None,
        interval_pmi: float = 2.5,
        pronouns: bool = True,
        hard_stops: str | None = "cues",
        merge_words: int = 150,
        combine: str = "product",
        strength_norm: str = "norms",
        min_strength: float = 0.5,
        max_edges: int | None = None,
        min_gap_strength: float = 0.0,
        betweenness_share: float = 0.0,
        score_norm: str = "max",
    ) -> None:
        self.n_segments = n_segments
        self.segment_length = segment_length
        self.min_words = min_words
        self.max_words = max_words
        self.min_seconds = min_seconds
        self.max_seconds = max_seconds
        self.target_seconds = target_seconds
        self.max_tokens = max_tokens
        self.tokenizer = tokenizer
        self.max_chars = max_chars
        self.overlap = overlap
        self.soft_min = soft_min
        self.levels = levels
        self.titler = titler
        self.length_function = length_function
        self.language = language
        self.lexicon = lexicon
        self.encoder = encoder
        self.n_jobs = n_jobs
        self.decoding = decoding
        self.scorer = scorer
        self.decoder = decoder
        self.adapt = adapt
        self.tagger = tagger
        self.cut_threshold = cut_threshold
        self.extension = extension
        self.interval_pmi = interval_pmi
        self.pronouns = pronouns
        self.hard_stops = hard_stops
        self.merge_words = merge_words
        self.combine = combine
        self.strength_norm = strength_norm
        self.min_strength = min_strength
        self.max_edges = max_edges
        self.min_gap_strength = min_gap_strength
        self.betweenness_share = betweenness_share
        self.score_norm = score_norm

    @classmethod
    def paper(cls, system: str = "SS+C", **parameters: Any) -> Self:
        """One of the systems that Ambwani and Davis compare.

        Parameters
        ----------
        system : {"SS+C", "SS", "FE", "SN"}, default="SS+C"
            Relevance intervals with and without hard stops from C99, a fixed extension, or a
            single node for each occurrence.
        **parameters
            Override the system's settings.
        """
        check_choice("system", system, SYSTEMS)
        return cls(**SYSTEMS[system] | parameters)

    def _continuity(self, lexicon: LexiconLike) -> ContinuityScorer:
        settings = {name: getattr(self, name) for name in _GRAPH_PARAMETERS}
        return ContinuityScorer(self.language, lexicon, **settings)

    def _engine(self, lexicon: LexiconLike) -> Engine:
        parameters = {name: getattr(self, name) for name in Engine.parameters()}
        if self.decoding == "threshold":
            parameters["scorer"] = self.scorer or self._continuity(lexicon)
            parameters["decoder"] = self.decoder or Dips(self.cut_threshold)
        elif self.adapt:
            check_is_fitted(self, "scorer_")
            parameters["scorer"] = self.scorer_
        parameters["lexicon"] = lexicon
        return Engine(**parameters)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_choice("decoding", self.decoding, ("spans", "threshold"))
        check_number("cut_threshold", self.cut_threshold, at_least=0, at_most=1)
        self._continuity(None)
        check_choice("adapt", self.adapt, (True, False))
        if self.adapt and (self.decoding != "spans" or self.scorer is not None):
            raise ValueError("adapt=True is for the default scorer; drop decoding and scorer")

    def _learn(self, documents: Sequence[Document], y: Any) -> None:
        self.lexicon_ = fit_lexicon(self.lexicon, documents, self.language)
        default = GraphScorer(self.language, self.encoder, self.lexicon_)
        self.scorer_ = default.adapted(documents, y) if self.adapt else None
        is_default = self.decoding == "spans"
        unused = [
            *["cut_threshold"] * (is_default or self.decoder is not None),
            *_GRAPH_PARAMETERS * (is_default or self.scorer is not None),
        ]
        warn_unused(self, unused, "the published method, decoding='threshold', and in graph()")
        if self.scorer is not None:
            warn_unused(self, ["lexicon"], "the built-in scorers")
        self._engine(self.lexicon_).warn_of_unused()

    def _cut_all(
        self, documents: Sequence[Document], counts: Sequence[int | None]
    ) -> list[Cutting]:
        return self._engine(self.lexicon_).cut(documents, counts, self.n_jobs)

    def _labels(self, cutting: Cutting) -> NDArray[np.int64]:
        return cutting.unit_labels() if isinstance(cutting, Outcome) else cutting.labels()

    def score(self, X: Any, y: Any = None) -> float:
        """Judge the cuts of some documents. Higher is better.

        Parameters
        ----------
        X : sequence of documents
        y : sequence of array-like, optional
            The true label of each unit of each document.

        Returns
        -------
        float
            With `y`, the mean boundary similarity, from 0 to 1. Without it, how much better the
            segments predict their own terms than whole documents do, in nats a term.
        """
        if y is not None:
            return score_documents(y, self.predict(X))["boundary_similarity"]
        return cohesion(self._cuttings(X, None))

    def graph(self, document: Any) -> TermGraph:
        """The graph of one document, with the boundary score of every gap.

        Parameters
        ----------
        document : str, list of str, list of token lists, or Document

        Returns
        -------
        TermGraph
        """
        check_is_fitted(self, "labels_")
        return self._continuity(self.lexicon_).graph(*check_documents([document], self.language))

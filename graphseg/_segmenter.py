"""The graph model as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from graphseg.default import SpanMethod
from graphseg.published import (
    SYSTEMS,
    Cohorts,
    Connections,
    Edges,
    GraphSettings,
    Mentions,
    TermGraph,
    cohorts_of,
    cut_at_dips,
    find_intervals,
    find_mentions,
    joined,
    pruned_edges,
)
from multiseg.common import check_choice, check_number
from multiseg.estimators import Counts, OneByOneSegmenter, Result
from multiseg.lexicon import (
    Encoder,
    LexiconLike,
    Tagger,
    check_encoder,
    check_tagger,
    fit_lexicon,
    own_tables,
    resolve_lexicon,
)
from multiseg.spans import LengthFunction, Limits
from multiseg.text import Document, language_code
from multiseg.titles import Cutting


class GraphSegmenter(OneByOneSegmenter):
    """Cut each document where its topic changes, by a graph of its related terms.

    The parameters after `decoding` belong to the published method. They shape `graph`, and the
    cuts of ``decoding="threshold"`` and `paper`; the default needs none of them.

    Parameters
    ----------
    n_segments : int, optional
        How many segments each document gets. By default the model decides, and may find one.
    segment_length : float, optional
        The mean number of units wanted in a segment. `n_segments` and the limits overrule it.
    min_words, max_words : int, optional
        Hard limits on every segment. Raw text is split finer than sentences where they demand
        it; units that you give are kept whole. A document under `min_words` is returned whole.
    min_seconds : float, optional
        The shortest segment of a recording. The documents must have times.
    length_function : callable, optional
        Maps a segment's text to its length, such as its number of tokens or characters. The two
        limits on words then apply to that.
    language : str, default="auto"
        A code or English name. "auto" detects it for each document.
    lexicon : {"auto", "learn"}, Lexicon, path or None, default="auto"
        "auto" gives English the embedded lexicon, and other languages the document's own
        statistics, as None does for all. "learn" has `fit` learn one from `X`.
    encoder : callable, optional
        Maps a list of strings to one vector for each, as a sentence-transformers model's `encode`
        does. Its vectors are further evidence. It gets one document's units at a time, from
        several threads if `n_jobs` asks for them.
    n_jobs : int, optional
        How many threads share the documents; -1 uses every core.
    decoding : {"spans", "threshold"}, default="spans"
        "spans" weighs every way to cut the document, and takes the one with the least expected
        error. "threshold", the published way, cuts at each dip of the boundary score below
        `cut_threshold`, or at the deepest dips if given a count; it takes no limits or encoder.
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

    References
    ----------
    Geetu Ambwani and Anthony R. Davis. Contextually-mediated semantic similarity graphs for
    topic segmentation. TextGraphs-5, 2010.
    """

    def __init__(
        self,
        n_segments: int | None = None,
        *,
        segment_length: float | None = None,
        min_words: int | None = None,
        max_words: int | None = None,
        min_seconds: float | None = None,
        length_function: LengthFunction | None = None,
        language: str = "auto",
        lexicon: LexiconLike = "auto",
        encoder: Encoder | None = None,
        n_jobs: int | None = None,
        decoding: str = "spans",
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
        self.length_function = length_function
        self.language = language
        self.lexicon = lexicon
        self.encoder = encoder
        self.n_jobs = n_jobs
        self.decoding = decoding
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

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_tagger(self.tagger)
        check_encoder(self.encoder)
        self._limits().check()
        check_choice("decoding", self.decoding, ("spans", "threshold"))
        for name in ("min_words", "max_words", "min_seconds", "encoder"):
            if self.decoding == "threshold" and getattr(self, name) is not None:
                raise ValueError(f"The published method takes no {name}; use decoding='spans'")
        check_number("cut_threshold", self.cut_threshold, at_least=0, at_most=1)
        GraphSettings.of(self).check()

    def _limits(self) -> Limits:
        return Limits(
            self.segment_length,
            self.min_words,
            self.max_words,
            self.min_seconds,
            self.length_function,
        )

    def _run(
        self, finish: Callable[[Cutting], Result], documents: Sequence[Document], counts: Counts
    ) -> list[Result]:
        if self.decoding == "threshold":
            return super()._run(finish, documents, counts)
        language = language_code(self.language)
        method = SpanMethod(language, self.lexicon_, self.encoder, self._limits())
        return method.run(finish, documents, self._counts(counts, documents), self.n_jobs)

    def _learn(self, documents: Sequence[Document]) -> None:
        self.lexicon_ = fit_lexicon(self.lexicon, documents, self.language)

    def _build_graph(self, document: Document) -> tuple[Mentions, Cohorts, Iterable[Edges]]:
        terms, settings = self._analyze(document), GraphSettings.of(self)
        tables = resolve_lexicon(self.lexicon_, terms.language) or own_tables(terms)
        mentions = find_mentions(document, terms, tables, self.tagger)
        cohorts = cohorts_of(find_intervals(mentions, settings), mentions.n_units)
        return mentions, cohorts, pruned_edges(cohorts, mentions.pmi, settings)

    def _cut(self, document: Document, n_segments: int | None) -> Cutting:
        connections = Connections.of(*self._build_graph(document))
        n_segments = self._limits().plan(document, n_segments).count
        return cut_at_dips(document, connections, self.score_norm, self.cut_threshold, n_segments)

    def graph(self, document: Any) -> TermGraph:
        """The graph of one document, with the boundary score of every gap.

        Parameters
        ----------
        document : str, list of str, list of token lists, or Document

        Returns
        -------
        TermGraph
        """
        mentions, cohorts, blocks = self._build_graph(*self._documents_for_fitted([document]))
        edges = joined(blocks)
        return TermGraph(Connections.of(mentions, cohorts, [edges]), edges, self.score_norm)

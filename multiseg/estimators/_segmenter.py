"""The estimator that segments and aligns a set of related documents."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from multiseg.common import check_choice
from multiseg.compare import Comparison, compare
from multiseg.estimators._base import TextEstimator, object_array
from multiseg.lexicon import Encoder, LexiconLike
from multiseg.results import Segmentation
from multiseg.sampler import PAPER_VARIANTS, Progress, Settings, fit_set
from multiseg.text import Document, check_documents


class MultiSegmenter(TransformerMixin, TextEstimator):
    """Segment related documents by topic, and align their segments.

    One `fit` is one set of documents on one subject. `paper` gives the models of Jeong and Titov
    (2010), where a topic is one run of units in a document. In the default, a topic may return.
    Setting one of the other parameters warns if the chosen method ignores it.

    Parameters
    ----------
    segment_length : float, optional
        The mean number of units wanted in a segment. By default it is inferred for each set.
    max_topics : int, optional
        A cap on the number of shared topics.
    language : str, default="auto"
        A code or English name. "auto" detects the language of each document.
    method : {"extended", "printed", "hastings"}, default="extended"
        "printed" has the paper's priors and acceptance ratios. "hastings" has its bag-of-topics
        prior, and true Hastings ratios.
    n_iter : int, optional
        Iterations for each chain: 100,000 for the published methods. For the extended method, an
        iteration is a sweep over all segments, and by default the search stops by itself.
    n_chains : int, optional
        Independent chains, by default 1. The extended method returns their consensus, and the
        published ones the best.
    temperature : float, optional
        Where annealing starts. The published methods start at 1, which is no annealing.
    stem : bool, default=True
        Whether words are reduced to their stems.
    stop_words : bool, default=True
        Whether function words are left out.
    n_jobs : int, optional
        Threads for the chains; -1 is every core. The result does not depend on it.
    random_state : int, RandomState or Generator, optional
    verbose : bool or callable, default=False
        True shows a progress bar. A callable gets the iterations done and planned.

    Other Parameters
    ----------------
    lexicon : Lexicon, path, "auto", "learn" or None, default="auto"
        **Extended method.** Word statistics, beside the built-in multilingual vectors.
        "auto" is the embedded lexicon for English, and none for other languages. "learn" counts
        one from the set.
    encoder : callable, str or path, optional
        **Extended method.** Further evidence: a sentence encoder's hub name or folder, or a
        function from a list of strings to one vector each.
    moves : collection of str, optional
        **Published methods.** The moves allowed, out of "GlobalSplit", "GlobalMerge",
        "LocalSplit", "LocalMerge", "Increase", "Decrease", "Shift" and "Relabel" ("hastings"
        only). By default, all.
    word_priors : (float, float), default=(0.2, 0.1)
        **Published methods.** The Dirichlet priors of shared and of local topics.
    concentrations : (float, float), default=(0.1, 0.1)
        **Published methods.** The Dirichlet process parameters of shared and local topics.
    type_prior : (float, float), default=(5, 1)
        **Published methods.** The Beta prior on a unit being shared or local. A second number of
        0 rules out local topics.

    Attributes
    ----------
    labels_ : ndarray of shape (n_documents,), dtype=object
        An integer array for each document, with one label a unit. Shared topics, which two or
        more documents hold, are ``0 .. n_shared_topics_ - 1``. Each local segment has its own
        label above those.
    segmentations_ : list of Segmentation
        The same result, with text, offsets, keywords and confidences.
    n_shared_topics_ : int
    keywords_ : list of tuple of str
        The keywords of each shared topic.
    language_ : str
        The language of most of the text.
    trace_ : list of ndarray
        For each chain, the log joint probability after each iteration. The extended method's
        is known up to a constant.

    Examples
    --------
    >>> from pathlib import Path
    >>> from multiseg import MultiSegmenter, read
    >>> documents = [read(path) for path in sorted(Path("examples/bridge").glob("*.txt"))]
    >>> model = MultiSegmenter(random_state=0).fit(documents)
    >>> model.segmentations_[0][0].shared
    True
    """

    _comparison: Comparison | None = None

    def __init__(
        self,
        *,
        segment_length: float | None = None,
        max_topics: int | None = None,
        language: str = "auto",
        lexicon: LexiconLike = "auto",
        encoder: Encoder | None = None,
        method: str = "extended",
        n_iter: int | None = None,
        n_chains: int | None = None,
        temperature: float | None = None,
        moves: Collection[str] | None = None,
        word_priors: tuple[float, float] = (0.2, 0.1),
        concentrations: tuple[float, float] = (0.1, 0.1),
        type_prior: tuple[float, float] = (5, 1),
        stem: bool = True,
        stop_words: bool = True,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | np.random.Generator | None = None,
        verbose: bool | Progress = False,
    ) -> None:
        self.segment_length = segment_length
        self.max_topics = max_topics
        self.language = language
        self.lexicon = lexicon
        self.encoder = encoder
        self.method = method
        self.n_iter = n_iter
        self.n_chains = n_chains
        self.temperature = temperature
        self.moves = moves
        self.word_priors = word_priors
        self.concentrations = concentrations
        self.type_prior = type_prior
        self.stem = stem
        self.stop_words = stop_words
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    @classmethod
    def paper(cls, variant: str = "MultiSeg-3", **params: Any) -> Self:
        """A published model: one chain of 100,000 iterations, with priors and ratios as printed.

        Parameters
        ----------
        variant : {"MultiSeg-1", "MultiSeg-2", "MultiSeg-2'", "MultiSeg-3"}
            1 has shared topics only, the same in every document. 2 lets documents differ in
            their topics, 2' adds local topics to 1, and 3 has both.
        **params
            Parameters that override the variant's.
        """
        check_choice("variant", variant, PAPER_VARIANTS)
        return cls(**PAPER_VARIANTS[variant] | params)

    def fit(self, X: Any, y: object = None) -> Self:
        """Find the topics of one set of documents.

        Parameters
        ----------
        X : sequence of documents
            Each a string, a list of unit strings, a list of token lists, or a `Document`.
        y : ignored
        """
        settings = Settings(**{field.name: getattr(self, field.name) for field in fields(Settings)})
        self._fitted = fit_set(check_documents(X, self.language), settings)
        self._comparison = None
        self.labels_ = _label_arrays(self._fitted.results)
        self.n_shared_topics_ = self._fitted.n_shared
        self.language_ = self._fitted.language
        self.trace_ = self._fitted.found.traces
        return self

    # Keywords and segment objects are made on first use: many callers only want labels.
    @property
    def segmentations_(self) -> list[Segmentation]:
        check_is_fitted(self)
        if self._comparison is None:
            self._comparison = compare(self._fitted)
        return list(self._comparison.segmentations)

    @property
    def keywords_(self) -> list[tuple[str, ...]]:
        check_is_fitted(self)
        return self._fitted.keywords[: self.n_shared_topics_]

    def fit_predict(self, X: Any, y: object = None) -> NDArray[np.object_]:
        """Fit one set of documents, and return `labels_`."""
        return self.fit(X).labels_

    def predict(self, X: Any) -> NDArray[np.object_]:
        """Label new documents, each alone, with the shared topics held fixed.

        Under the extended method, a document of the fitted set keeps its segments and needs no
        search. The published methods search it again, so the result can differ from `labels_`.

        Returns
        -------
        ndarray of shape (n_documents,), dtype=object
            An integer array for each document. Local segments are counted up from
            `n_shared_topics_` through all the documents, so no two documents share such a label.
        """
        documents = self._new_documents(X)
        return _label_arrays(self._fitted.place(documents, self.n_jobs))

    def segment(self, X: Any) -> list[Segmentation]:
        """Like `predict`, but return a `Segmentation` for each document."""
        documents = self._new_documents(X)
        if self._fitted.is_set(documents):
            return self.segmentations_
        return self._fitted.segment(documents, self.n_jobs)

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Describe documents by their topics.

        Returns
        -------
        ndarray of shape ``(n_documents, n_shared_topics_ + 1)``
            Each document's share of units in each shared topic, and then in local segments.
            An empty document has a row of zeros.
        """
        documents = self._new_documents(X)
        return self._fitted.shares(documents, self.n_jobs)

    def score(self, X: Any, y: object = None) -> float:
        """The log probability a token of held-out documents, unknown words included."""
        documents = self._new_documents(X)
        return self._fitted.score(documents, self.n_jobs)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The names of `transform`'s columns: "topic_0", "topic_1", ... and "local"."""
        check_is_fitted(self)
        return object_array([*(f"topic_{i}" for i in range(self.n_shared_topics_)), "local"])

    def _new_documents(self, X: Any) -> list[Document]:
        check_is_fitted(self)
        return check_documents(X, self.language)


def _label_arrays(results: Sequence[tuple[NDArray[np.int32], object]]) -> NDArray[np.object_]:
    return object_array(labels.astype(np.int64) for labels, _ in results)

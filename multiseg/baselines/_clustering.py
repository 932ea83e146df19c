"""k-means on tf-idf vectors: of single units, or of the segments that BayesSeg finds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn import cluster
from sklearn.feature_extraction.text import TfidfTransformer

from multiseg.baselines._bayes_seg import PRIOR, best_cuts, check_prior
from multiseg.baselines._on_sets import Bags, SetBaseline, Topics, split_like
from multiseg.common import check_number, draw_seed
from multiseg.estimators import counts_for


def _n_distinct(vectors: sparse.csr_array) -> int:
    rows = (slice(*bounds) for bounds in pairwise(vectors.indptr))
    return len({(vectors.indices[r].tobytes(), vectors.data[r].round(9).tobytes()) for r in rows})


class _Clustering(SetBaseline):
    """Clusters the rows of some matrices."""

    n_topics: int
    random_state: Any

    def _check_parameters(self) -> None:
        check_number("n_topics", self.n_topics, integer=True, at_least=1)

    def _learn(self, bags: Bags) -> Topics:
        counts = sparse.vstack(bags, format="csr")
        if not counts.shape[0]:
            counts = sparse.csr_array((1, counts.shape[1]))
        self._tf_idf = TfidfTransformer().fit(counts)
        vectors = self._tf_idf.transform(counts)
        self._k_means = cluster.KMeans(
            min(self.n_topics, _n_distinct(vectors)),
            n_init=1,
            max_iter=1000,
            random_state=draw_seed(self.random_state) % 2**32,
        ).fit(vectors)
        return _Clustering._assign(self, bags)

    def _assign(self, bags: Bags) -> Topics:
        counts = sparse.vstack(bags, format="csr")
        topics = self._k_means.predict(self._tf_idf.transform(counts)) if counts.shape[0] else []
        return split_like(np.array(topics, dtype=np.int64), bags)


class KMeans(_Clustering):
    """Cluster the units of a set by their tf-idf vectors, ignoring their order.

    Parameters
    ----------
    n_topics : int, default=8
        The number of clusters. A set with fewer distinct units gets fewer.
    language : str, default="auto"
        A code or English name, for stop words and stems.
    random_state : int, RandomState or Generator, optional
        Seeds k-means++.
    """

    def __init__(
        self, n_topics: int = 8, *, language: str = "auto", random_state: Any = None
    ) -> None:
        self.n_topics = n_topics
        self.language = language
        self.random_state = random_state


class BayesSegKMeans(_Clustering):
    """The paper's pipeline: cut each document with `BayesSeg`, then cluster the segments.

    Parameters
    ----------
    n_topics : int, default=8
        The number of clusters. A set with fewer distinct segments gets fewer.
    n_segments : int or sequence of int, optional
        The number of segments in every document, or in each; a document with fewer units gets
        one for each unit. By default `BayesSeg` decides.
    prior : float, default=0.2
        The Dirichlet prior of `BayesSeg`.
    language : str, default="auto"
        A code or English name, for stop words and stems.
    random_state : int, RandomState or Generator, optional
        Seeds k-means++.
    """

    def __init__(
        self,
        n_topics: int = 8,
        n_segments: int | Sequence[int] | None = None,
        *,
        prior: float = PRIOR,
        language: str = "auto",
        random_state: Any = None,
    ) -> None:
        self.n_topics = n_topics
        self.n_segments = n_segments
        self.prior = prior
        self.language = language
        self.random_state = random_state

    def _segments(self, bags: Bags) -> tuple[Bags, list[NDArray[np.int64]]]:
        """The term counts of each document's segments, and the segment of each of its units."""
        summed, members = [], []
        for bag, count in zip(bags, counts_for(self.n_segments, len(bags)), strict=True):
            units = np.arange(bag.shape[0], dtype=np.int32)
            cuts = best_cuts(bag, min(count or 0, len(units)) or None, self.prior)
            members.append(np.searchsorted(cuts, units, side="right"))
            shape = min(len(cuts) + 1, len(units)), len(units)
            places = members[-1].astype(np.int32), units
            summed.append(sparse.csr_array((np.ones(len(units)), places), shape=shape) @ bag)
        return summed, members

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_prior(self.prior)

    def _learn(self, bags: Bags) -> Topics:
        segments, members = self._segments(bags)
        return list(map(np.take, super()._learn(segments), members))

    def _assign(self, bags: Bags) -> Topics:
        segments, members = self._segments(bags)
        return list(map(np.take, super()._assign(segments), members))

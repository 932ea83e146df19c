"""From one document's cuts to its named segments."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.results import Segmentation, build_segmentation
from multiseg.text import Document, Terms
from multiseg.titles._names import Names, Titler


@dataclass(frozen=True)
class Cutting:
    """A method's result on one document.

    `cuts` holds the first unit of every segment but the first. `token_weights`, and `terms` if it
    is a function, are called only when a keyword or a title is read.
    """

    document: Document
    terms: Terms | Callable[[], Terms]
    cuts: NDArray[np.int64]
    gap_scores: NDArray[np.float64] | None = None
    token_weights: Callable[[], NDArray[np.float64]] | None = None

    def labels(self) -> NDArray[np.int64]:
        return np.searchsorted(np.sort(self.cuts), np.arange(len(self.document)), side="right")

    def names(self, titler: Titler | None = None, parent: Names | None = None) -> Names:
        return Names([self.document], self.labels(), self.terms, self.token_weights, titler, parent)

    def segmentation(
        self, titler: Titler | None = None, parent: Names | None = None
    ) -> Segmentation:
        names = self.names(titler, parent)
        return build_segmentation(
            self.document,
            self.labels(),
            names.keywords,
            titles=names.segment_titles(0),
            gap_scores=self.gap_scores,
        )

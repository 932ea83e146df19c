"""From one document's cuts to its named segments."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document, Segmentation, Terms, build_segmentation
from multiseg.titles._keywords import keywords


@dataclass(frozen=True)
class Cutting:
    """A method's result on one document.

    `cuts` holds the first unit of every segment but the first. `token_weights`, and `terms` if it
    is a function, are called only when keywords are wanted.
    """

    document: Document
    terms: Terms | Callable[[], Terms]
    cuts: NDArray[np.int64]
    gap_scores: NDArray[np.float64] | None = None
    token_weights: Callable[[], NDArray[np.float64]] | None = None

    def labels(self) -> NDArray[np.int64]:
        return np.searchsorted(np.sort(self.cuts), np.arange(len(self.document)), side="right")

    def segmentation(self) -> Segmentation:
        labels = self.labels()
        weights = self.token_weights() if self.token_weights else None
        names = keywords(self.terms() if callable(self.terms) else self.terms, labels, weights)
        return build_segmentation(self.document, labels, names, gap_scores=self.gap_scores)

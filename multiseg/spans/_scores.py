"""What a scorer says about a document, and what a decoder makes of it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._lattice import WIDTH, Lattice
from multiseg.text import Document, Terms

# Log odds this far from 0 give a probability of exactly 0 or 1.
CERTAIN = 40.0
LEAST_CHANCE = math.exp(-CERTAIN)
# What a barrier takes from a log weight, and from a gain.
_AGAINST_BARRIER, _BARRIER_COST = 8.0, 1000.0

Centrality = Callable[[Document, Terms, NDArray[np.int64]], NDArray[np.float64]]


def _no_scores(bounds: NDArray[np.int64]) -> NDArray[np.float32]:
    return np.zeros((len(bounds) - 1, WIDTH), dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Scores:
    """A scorer's evidence on one document. A segmentation's log weight is the sum of its scores.

    Attributes
    ----------
    gaps : ndarray of shape (n_units,)
        The log weight of a cut before each unit; the first entry is not used. Without `spans`,
        these are log odds. Minus infinity marks a gap that only a limit or a count may cut.
    spans : Lattice, optional
        The log weight of each span as one segment.
    centrality : callable, optional
        For keywords. Maps the document, its terms and its cuts to a weight for each token.
    barriers : ndarray of shape (n_units,), optional
        Scorers leave this out. It is positive before a unit where a cut would break a sentence,
        a row or code, or strand a heading. A decoder keeps their sum as low as limits allow.
    """

    gaps: NDArray[np.float64]
    spans: Lattice | None = None
    centrality: Centrality | None = None
    barriers: NDArray[np.float64] | None = None

    def barred(self, gains: NDArray[np.float64]) -> NDArray[np.float64]:
        """Gains for `best_cuts`, less a cost for each barrier that outweighs them."""
        if self.barriers is None:
            return gains
        gains = gains.copy()
        gains[::2, :-1] -= _BARRIER_COST * self.barriers
        return gains

    def as_lattice(self) -> tuple[Lattice, NDArray[np.float64]]:
        """The spans, which score 0 if there are none, and finite scores for the gaps."""
        gaps = np.where(np.isneginf(self.gaps), -2 * CERTAIN, self.gaps)
        if self.barriers is not None:
            gaps -= _AGAINST_BARRIER * (self.barriers > 0)
        gaps[0] = 0
        if self.spans is None:
            return Lattice.build(_no_scores(np.arange(len(gaps) + 1)), gaps, _no_scores), gaps
        return self.spans, gaps

    def spread(self, step: int, n_units: int) -> "Scores":
        """These scores, for a document whose units were scored in groups of `step`."""
        gaps = np.full(n_units, -np.inf)
        gaps[::step] = self.gaps
        if self.spans is None:
            return replace(self, gaps=gaps)
        rows = self.spans.rows.copy()
        rows[1:3] = np.minimum(rows[1:3] * step, n_units)
        return replace(self, gaps=gaps, spans=Lattice(rows, self.spans.scores))


class Scorer(ABC):
    """Turns documents into gap and span scores. Subclasses define `score`.

    Attributes
    ----------
    most_units : int or None
        A longer document is handed over with its units joined in small groups.
    """

    most_units: ClassVar[int | None] = 100_000

    @abstractmethod
    def score(self, documents: Sequence[Document]) -> list[Scores]:
        """Score some documents, none of them empty. No score may depend on another document."""


class Decoded(NamedTuple):
    """A decoder's result on one document.

    Attributes
    ----------
    cuts : ndarray of int
        The first unit of every segment but the first, in order.
    support : ndarray of shape (n_units - 1,)
        For each gap, the support for a cut there, from 0 to 1.
    """

    cuts: NDArray[np.int64]
    support: NDArray[np.float64]


class Decoder(ABC):
    """Turns scores into cuts that keep limits. Subclasses define `decode`."""

    @abstractmethod
    def decode(
        self, scores: Scores, allowed: NDArray[np.int64] | None = None, count: int | None = None
    ) -> Decoded | None:
        """Choose the cuts of one document.

        Parameters
        ----------
        scores : Scores
        allowed : ndarray of shape (2, n_units + 1), optional
            The segment ``(i, j)`` may be chosen if ``allowed[0, j] <= i <= allowed[1, j]``.
        count : int, optional
            The exact number of segments.

        Returns
        -------
        Decoded or None
            None if no way to cut keeps the limits and the count.
        """

    def prepare(self, scores: Scores) -> "Callable[..., Decoded | None]":
        """`decode` for these scores. A subclass may do here what does not depend on the limits."""
        return partial(self.decode, scores)

"""From one document's cuts, at every level, to its segments."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.results import Segment, Segmentation, build_segmentation, with_fields
from multiseg.scorers import cut_confidences
from multiseg.spans import Centrality, Contexts
from multiseg.text import Document, Places, Terms, analyze
from multiseg.titles import Cutting, Names, Titler


class Vocabulary:
    """A document's terms and their weights, which are found only if a name is read."""

    def __init__(self, document: Document, language: str, centrality: Centrality | None) -> None:
        self._document, self._language, self._centrality = document, language, centrality
        self._terms: Terms | None = None

    def __call__(self) -> Terms:
        if self._terms is None:
            self._terms = analyze([self._document], self._language)
        return self._terms

    def weights(self, cuts: NDArray[np.int64]) -> NDArray[np.float64] | None:
        return self._centrality and self._centrality(self._document, self(), cuts)


def _adopted(parents: Sequence[Segment], children: Sequence[Segment]) -> list[Segment]:
    firsts = np.searchsorted([child.start for child in children], [one.start for one in parents])
    bounds = [*firsts.tolist(), len(children)]
    return [
        with_fields(parent, children=tuple(children[first:last])) if last - first > 1 else parent
        for parent, first, last in zip(parents, bounds, bounds[1:], strict=False)
    ]


@dataclass(frozen=True, kw_only=True)
class Outcome(Cutting):
    """The engine's result on one document.

    Attributes
    ----------
    source : Document
        The document as it was given.
    finer : sequence of ndarray
        The cuts of each level below the first.
    starts : list of int or None
        With overlap, the offset at which each segment's text starts.
    tokens : sequence of list of (str, int)
        With a tokenizer, for each level, each segment's context and the count of both.
    is_learned : bool
        Whether `gap_scores` are the learned scorer's, from which a calibrated confidence follows.
    """

    terms: Vocabulary = field(kw_only=False)
    source: Document
    finer: Sequence[NDArray[np.int64]] = ()
    starts: list[int] | None = None
    tokens: Sequence[list[tuple[str, int]]] = ()
    titler: Titler | None = None
    is_learned: bool = False

    def unit_labels(self) -> NDArray[np.int64]:
        """A recording's labels are for its cues, whatever sentences they were made into."""
        if self.source.times is None or self.source is self.document:
            return self.labels()
        offsets = self.document.spans[self.cuts, 0]
        return np.searchsorted(offsets, self.source.spans.sum(axis=1) // 2, side="right")

    def _confidences(self, cuts: NDArray[np.int64]) -> NDArray[np.float64] | None:
        """For each gap that is cut, the confidence of the segment after it."""
        if not self.is_learned or self.gap_scores is None:
            return self.gap_scores
        confidences = self.gap_scores.copy()
        confidences[cuts - 1] = cut_confidences(self.gap_scores, cuts)
        return confidences

    def _levels(self, titler: Titler | None, names: Names | None) -> list[Sequence[Segment]]:
        levels: list[Sequence[Segment]] = []
        for cuts in (self.cuts, *self.finer):
            weights = partial(self.terms.weights, cuts)
            level = Cutting(self.document, self.terms, cuts, None, weights)  # type: ignore[arg-type]
            names = level.names(titler, names)
            levels.append(
                build_segmentation(
                    self.document,
                    level.labels(),
                    names.keywords,
                    titles=names.segment_titles(0),
                    gap_scores=self._confidences(cuts),
                )
            )
        return levels

    def _placed(self, segment: Segment, start: int, contexts: Contexts, places: Places) -> Segment:
        changes: dict[str, Any] = {"context": contexts.of(start, segment.start_char)}
        if start < segment.start_char:
            document, stop = self.document, segment.stop_char
            changes |= {"start_char": start, "text": document.text[start:stop]}
            if segment.pages:
                changes["pages"] = places.pages(start, document.spans[segment.stop - 1, 1])
        return with_fields(segment, **changes)

    def segmentation(
        self, titler: Titler | None = None, parent: Names | None = None
    ) -> Segmentation:
        contexts, places = Contexts(self.document), Places(self.document)
        below: list[Segment] = []
        for depth, level in reversed(list(enumerate(self._levels(titler or self.titler, parent)))):
            starts = self.starts or [segment.start_char for segment in level]
            placed = [
                self._placed(*pair, contexts, places) for pair in zip(level, starts, strict=True)
            ]
            for index, (context, count) in enumerate(self.tokens[depth] if self.tokens else ()):
                placed[index] = with_fields(placed[index], context=context, n_tokens=count)
            below = _adopted(placed, below) if below else placed
        return Segmentation(self.document, tuple(below), self.gap_scores)

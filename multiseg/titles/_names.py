"""The keywords and titles of some labelled documents, worked out when they are first read."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.text import Document, Terms, analyze
from multiseg.titles._choice import choose_titles
from multiseg.titles._headings import common_heading, own_headings
from multiseg.titles._keywords import keywords
from multiseg.titles._model import shipped_ranker
from multiseg.titles._roles import is_spoken, role_titles
from multiseg.titles._wording import Wording, tokens_within

Titler = Callable[[str], str | None]
Item = TypeVar("Item")


def check_titler(titler: object) -> None:
    if titler is not None and not callable(titler):
        raise ValueError(
            f"titler must be a function from a text to its title, or None, not {titler!r}"
        )


class _Later(Sequence[Item]):
    """A list that is made when it is first read."""

    def __init__(self, make: Callable[[], list[Item]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> list[Item]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._items,)


class Names:
    """Names for each label. Chunks for an index are seldom asked for theirs, so none is made early.

    Parameters
    ----------
    documents : sequence of Document
    labels : array-like of shape (n_units,)
        The label of each unit, from 0, through all the documents.
    terms : Terms or callable, optional
        The documents' terms, if they are at hand.
    weights : callable, optional
        Gives what each token counts for in keywords.
    titler : callable, optional
        The user's function from a label's text to its title. It is called at once, so that its
        errors arise where it was given.
    parent : Names, optional
        Those of the level above, whose titles are not repeated.
    language : str, default="auto"
    asked : container of int, optional
        The labels that the titler is asked about, if not all of them.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        labels: ArrayLike,
        terms: Terms | Callable[[], Terms] | None = None,
        weights: Callable[[], NDArray[np.floating] | None] | None = None,
        titler: Titler | None = None,
        parent: "Names | None" = None,
        language: str = "auto",
        asked: Container[int] | None = None,
    ) -> None:
        check_titler(titler)
        self._documents, self._labels = documents, np.asarray(labels, dtype=np.int64)
        self._given_terms, self._weights, self._language = terms, weights, language
        self._parent = parent
        self._chosen = {} if titler is None else self._ask(titler, asked)

    @property
    def keywords(self) -> Sequence[tuple[str, ...]]:
        """Each label's keywords, best first."""
        return _Later(lambda: self._keywords)

    @property
    def titles(self) -> Sequence[str]:
        """Each label's title."""
        return _Later(lambda: self._titles)

    def segment_titles(self, position: int) -> Sequence[str]:
        """For each run of one label in a document, its own heading or else its label's title."""

        def make() -> list[str]:
            runs = zip(self._runs[position], self._headings[position], strict=True)
            return [
                self._chosen.get(label) or own or self._titles[label] for (label, _), own in runs
            ]

        return _Later(make)

    @cached_property
    def _runs(self) -> list[list[tuple[int, int]]]:
        """For each document, the label and the first unit of each segment."""
        runs, offset = [], 0
        for document in self._documents:
            labels = self._labels[offset : offset + len(document)]
            firsts = np.flatnonzero(np.diff(labels, prepend=-1))
            runs.append(list(zip(labels[firsts].tolist(), firsts.tolist(), strict=True)))
            offset += len(document)
        return runs

    @cached_property
    def _headings(self) -> list[list[str]]:
        return [
            list(own_headings(document, [first for _, first in runs]))
            for document, runs in zip(self._documents, self._runs, strict=True)
        ]

    def _passages(self) -> dict[int, list[str]]:
        passages: dict[int, list[str]] = {}
        for document, runs in zip(self._documents, self._runs, strict=True):
            starts = [0, *(int(document.spans[first, 0]) for _, first in runs[1:])]
            for (label, _), start, stop in zip(runs, starts, [*starts[1:], None], strict=False):
                passages.setdefault(label, []).append(document.text[start:stop])
        return passages

    def _ask(self, titler: Titler, asked: Container[int] | None) -> dict[int, str]:
        chosen = {}
        for label, passages in sorted(self._passages().items()):
            if asked is not None and label not in asked:
                continue
            title = titler("\n\n".join(passages))
            if title is not None and not isinstance(title, str):
                raise ValueError(f"titler must return a string or None, not {type(title).__name__}")
            chosen[label] = " ".join((title or "").split())
        return chosen

    @cached_property
    def _terms(self) -> Terms:
        terms = self._given_terms
        if terms is None:
            return analyze(self._documents, self._language)
        return terms() if callable(terms) else terms

    @cached_property
    def _wording(self) -> Wording:
        return Wording.of(self._terms, self._documents)

    @cached_property
    def _keywords(self) -> list[tuple[str, ...]]:
        weights = self._weights() if self._weights else None
        return keywords(self._terms, self._labels, weights, wording=self._wording)

    def _settled(self) -> dict[int, str]:
        """The titles that need no phrase: the titler's, or else a heading, or else a role."""
        headings: dict[int, list[str]] = {}
        for runs, own in zip(self._runs, self._headings, strict=True):
            for (label, _), heading in zip(runs, own, strict=True):
                headings.setdefault(label, []).append(heading)
        roles = {}
        # Only the parts of one text have roles, and a subchapter leaves them to its chapter.
        if len(self._documents) == 1 and self._parent is None and is_spoken(self._documents[0]):
            passages = self._passages()
            found = role_titles(
                [" ".join(texts) for texts in passages.values()], self._terms.language
            )
            roles = {label: found[i] for i, label in enumerate(passages) if i in found}
        shared = {label: common_heading(own) for label, own in headings.items()}
        return {
            label: title
            for titles in (roles, shared, self._chosen)
            for label, title in titles.items()
            if title
        }

    @cached_property
    def _titles(self) -> list[str]:
        settled, above = self._settled(), []
        n_labels = int(self._labels.max(initial=-1)) + 1
        if len(settled) == n_labels:
            return [settled[label] for label in range(n_labels)]
        if self._parent is not None:
            parents = np.zeros(n_labels, dtype=np.int64)
            parents[self._labels] = self._parent._labels
            above = [self._parent._titles[label] for label in parents.tolist()]
        is_prose = ~tokens_within(self._wording.terms, _code_spans(self._documents))
        return choose_titles(
            self._wording, self._labels, is_prose, settled, above, shipped_ranker()
        )


def _code_spans(documents: Sequence[Document]) -> Iterator[tuple[int, int]]:
    """Where code lies in the documents' texts, joined by newlines."""
    offset = 0
    for document in documents:
        for block in document.blocks:
            if block.kind == "code":
                yield offset + block.start, offset + block.stop
        offset += len(document.text) + 1

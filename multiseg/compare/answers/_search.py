"""Answer every topic for every document of an analysed set."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from multiseg.compare.answers._evidence import Evidence
from multiseg.compare.answers._items import Item
from multiseg.compare.answers._model import Findings, Model
from multiseg.compare.answers._quotes import Quotes
from multiseg.compare.answers._template import changes_from, counterpart
from multiseg.index import AnalysedSet
from multiseg.models import sigmoid
from multiseg.results import Answer, AnswerStatus, Passage, passage_at, values_in
from multiseg.text import Document

# The model's card gives the reason for each of these.
_LEAST_PRESENT, _LEAST_RIGHT, _MOST_PRESENT = 0.5, 0.37, 0.09
_MOST_MENTIONED = 0.4
# No model is certain, so a cell at 0 or 1 is one that the user settled, or an empty document's.
_DOUBT = 0.02
_MOST_QUOTES, _HEADING_CHARS = 20, 60
# Topics are taken in groups that make at most so many pairs with the units, to bound the memory.
_MOST_PAIRS = 1_000_000


def answer_with(
    status: AnswerStatus, chance: float, quotes: Sequence[Passage], language: str, **more: object
) -> Answer:
    """An answer whose values are found when they are first read."""
    values = partial(values_in, tuple(quote.text for quote in quotes), language)
    return Answer(status, chance, tuple(quotes), values, **more)  # type: ignore[arg-type]


def _statuses(found: Findings) -> list[list[AnswerStatus]]:
    """By document and topic."""
    present, right = sigmoid(found.present), sigmoid(found.right)
    is_found = (present >= _LEAST_PRESENT) & (right >= _LEAST_RIGHT)
    is_absent = (present <= _MOST_PRESENT) & (found.mentions < _MOST_MENTIONED)
    return np.select([is_found, is_absent], ["found", "not in"], "unclear").tolist()


class Search:
    """Holds what all the topics share. No document of the set may be empty."""

    def __init__(self, analysed: AnalysedSet, model: Model) -> None:
        self._analysed, self._model, self._evidence = analysed, model, Evidence(analysed)
        self._quotes = Quotes(analysed, self._evidence.shape)

    def _terms(self, text: str) -> set[int]:
        return set(self._analysed.numbers_of(self._analysed.alike([Document.from_units([text])])))

    def _passages(self, rank: int, item: Item, best: int, others: Sequence[int]) -> list[Passage]:
        terms = partial(self._terms, " ".join([item.name, item.description, *item.examples[-2:]]))
        runs = zip(range(_MOST_QUOTES), self._quotes.runs(best, others), strict=False)
        outline = self._analysed.outlines[rank]
        return [passage_at(outline, *self._quotes.offsets(*run, terms)) for _, run in runs]

    def _only_names(self, rank: int, item: Item, best: int) -> bool:
        """Whether a quote is a heading that nothing marks as one, so that the answer follows it."""
        if self._quotes.stops[best] != best + 1 or self._evidence.shape.is_heading[best]:
            return False
        text = self._analysed.documents[rank].units[best - self._analysed.units_of(rank).start]
        return len(text) <= _HEADING_CHARS and text.casefold().endswith(item.name.casefold())

    def _against(
        self, rank: int, item: Item, reference: Passage, best: int, chance: float
    ) -> Answer:
        """A template's clause is answered by one whole clause, so that the two can be compared."""
        analysed, language = self._analysed, self._analysed.terms.languages[rank]
        (quote,) = self._passages(rank, item, best, [])
        clause = counterpart(analysed, rank, quote, self._terms(reference.text))
        spans, first = analysed.documents[rank].spans, analysed.document_starts[rank]
        inside = (spans[:, 0] >= clause.start_char) & (spans[:, 1] <= clause.stop_char)
        units = (first + np.flatnonzero(inside)).tolist() if clause != quote else []
        runs = self._quotes.runs(units[0], units[1:]) if units else ()
        bounds = [(spans[start - first, 0], spans[stop - first - 1, 1]) for _, start, stop in runs]
        quotes = [
            passage_at(
                analysed.outlines[rank],
                max(int(a), clause.start_char),
                min(int(b), clause.stop_char),
            )
            for a, b in bounds
        ]
        quotes.sort(key=lambda own: own.stop_char <= quote.start_char)
        changes = partial(changes_from, reference, clause, language)
        return answer_with("found", chance, quotes or [quote], language, changes=changes)

    def _answers(
        self, rank: int, items: Sequence[Item], found: Findings, statuses: Sequence[AnswerStatus]
    ) -> Iterator[Answer]:
        units, language = self._analysed.units_of(rank), self._analysed.terms.languages[rank]
        present = np.clip(sigmoid(found.present[rank]), _DOUBT, 1 - _DOUBT).tolist()
        for topic, (item, status) in enumerate(zip(items, statuses, strict=True)):
            best, chance, others = int(found.best[rank, topic]), round(present[topic], 4), []
            best += best + 1 in units and self._only_names(rank, item, best)
            if status == "found" and item.reference:
                yield self._against(rank, item, item.reference, best, chance)
                continue
            if status == "found":
                odds = found.extent[units.start : units.stop, topic]
                others = (
                    units.start + np.argsort(-odds, kind="stable")[: np.sum(odds > 0)]
                ).tolist()
            yield answer_with(status, chance, self._passages(rank, item, best, others), language)

    def rows(self, items: Sequence[Item]) -> list[list[Answer]]:
        """For each document, an answer for each topic."""
        rows: list[list[Answer]] = [[] for _ in self._analysed.documents]
        n_groups = min(-(-len(items) * self._analysed.terms.n_units // _MOST_PAIRS), len(items))
        for numbers in np.array_split(np.arange(len(items)), n_groups):
            group = [items[number] for number in numbers]
            found = self._model.findings(self._evidence, self._quotes, group)
            for rank, statuses in enumerate(_statuses(found)):
                rows[rank] += self._answers(rank, group, found, statuses)
        return rows

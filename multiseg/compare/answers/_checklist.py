"""A checklist's answers for one fitted set, and their place among its topics."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.common import one_line
from multiseg.compare.answers._items import Item
from multiseg.compare.answers._model import Model
from multiseg.compare.answers._search import Search, answer_with
from multiseg.compare.answers._settled import settle
from multiseg.compare.answers._template import changes_from
from multiseg.compare.answers._topics import claims_on, listed_labels, runs_of, with_answers
from multiseg.compare.corrections import Correction
from multiseg.results import Answer, Change, Passage, Segmentation, Topic, passage_at
from multiseg.sampler import FittedSet
from multiseg.text import Layout, Outline


def _named_units(position: int, own: Segmentation) -> NDArray[np.bool_]:
    """The units that the user placed, unlike those that only followed their topic into a merge."""
    is_named = np.zeros(len(own.document), dtype=bool)
    for entry in own.corrections:
        quotes = [] if entry.get("continues") else entry.get("passages", [])
        for quote in (*quotes, entry.get("passage"), entry.get("with")):
            source, start, stop = (quote or {}).get("units", (None, 0, 0))
            is_named[start:stop] |= source == position
    return is_named


def _joined(outline: Outline, quotes: Sequence[Passage]) -> Passage:
    """The first quote, with those that only blanks part from it."""
    text, start, stop = outline.text, quotes[0].start_char, quotes[0].stop_char
    for quote in sorted(quotes, key=lambda own: abs(own.start_char - quotes[0].start_char)):
        if not (text[stop : quote.start_char] + text[quote.stop_char : start]).strip():
            start, stop = min(start, quote.start_char), max(stop, quote.stop_char)
    return passage_at(outline, start, stop)


class Checklist:
    """Answers a checklist as it is made. `corrections` are those of the kind "answer".

    Attributes
    ----------
    fitted : FittedSet
        The set, with the units of each found answer on their listed topic.
    labels : dict of str to int or None
        Each listed topic's label there, or None if it holds no unit.
    """

    def __init__(
        self, fitted: FittedSet, items: Sequence[Item], corrections: Sequence[Correction]
    ) -> None:
        self._analysed, self._items = fitted.analysed, list(items)
        self._ranks = {position: rank for rank, position in enumerate(fitted.order)}
        cells, self._entries = settle(fitted, items, corrections)
        rounds = (entry.get("round", 1) for entry in self._entries)
        self._settled_in = dict(zip(cells, rounds, strict=True))
        quoted = {cell: self._passages(cell[0], runs) for cell, runs in cells.items()}
        for (_, topic), quotes in quoted.items():
            examples = *self._items[topic].examples, *(one_line(q.text) for q in quotes[:1])
            self._items[topic] = items[topic]._replace(examples=tuple(dict.fromkeys(examples)))

        found = Search(fitted.analysed, Model.shipped()).rows(self._items) if fitted.order else []
        self._rows = [[Answer("not in", 0.0)] * len(items) for _ in fitted.documents]
        for position, row in zip(fitted.order, found, strict=True):
            self._rows[position] = row
        for (position, topic), quotes in quoted.items():
            self._rows[position][topic] = self._confirmed(position, topic, quotes)

        self._laid: list[Any] = list(map(listed_labels, fitted.documents, self._rows))
        pairs = zip(self._laid, fitted.labels, strict=True)
        wanted = [np.where(laid < 0, own + len(items), laid) for laid, own in pairs]
        self.fitted, numbers = fitted.relabelled(wanted)
        self.labels = {item.name: numbers.get(number) for number, item in enumerate(items)}

    def _passages(self, position: int, runs: Sequence[tuple[int, int]]) -> list[Passage]:
        """Runs of units as quotes, without the headings that open them."""
        if not runs:
            return []
        rank = self._ranks[position]
        document, outline = self._analysed.documents[rank], self._analysed.outlines[rank]
        is_text, spans = Layout.of(document).heading_levels < 0, document.spans.tolist()
        firsts = [start + int(is_text[start:stop].argmax()) for start, stop in runs]
        ends = zip(firsts, runs, strict=True)
        return [
            passage_at(outline, spans[first][0], spans[stop - 1][1]) for first, (_, stop) in ends
        ]

    def _found(self, position: int, topic: int, quotes: list[Passage], chance: float) -> Answer:
        rank, reference = self._ranks[position], self._items[topic].reference
        language, changes = self._analysed.terms.languages[rank], list[Change]()
        if reference:
            clause = _joined(self._analysed.outlines[rank], quotes)
            changes += changes_from(reference, clause, language)
        return answer_with(
            "found", chance, quotes, language, changes=tuple(changes), confirmed=chance == 1
        )

    def _confirmed(self, position: int, topic: int, quotes: list[Passage]) -> Answer:
        if quotes:
            return self._found(position, topic, quotes, 1.0)
        own = self._rows[position][topic]
        return replace(
            self._unfound(position, own), status="not in", probability=0.0, confirmed=True
        )

    def _unfound(self, position: int, answer: Answer) -> Answer:
        """What the user took away is still the nearest passage."""
        language = self._analysed.terms.languages[self._ranks[position]] if answer.quotes else "en"
        return answer_with("unclear", min(answer.probability, 0.5), answer.quotes[:1], language)

    def follow(self, segmentations: Sequence[Segmentation], round: int) -> None:
        """Take in a round of other corrections, which moved passages to or from listed topics."""
        for position, own in enumerate(segmentations):
            self._follow(position, own, round)

    def _follow(self, position: int, own: Segmentation, round: int) -> None:
        labels, laid, row = own.labels, self._laid[position], self._rows[position]
        labels = np.where(labels < len(row), labels, -1)
        is_moved = labels != laid
        for topic in {*labels[is_moved].tolist(), *laid[is_moved].tolist()} - {-1}:
            if self._settled_in.get((position, topic), 0) >= round:
                continue
            is_claimed = claims_on(own.document, [row[topic]])[0] > 0
            kept = np.where(labels == topic, True, is_claimed & (laid != topic))
            if quotes := self._passages(position, runs_of(kept)):
                is_chosen = np.any(is_moved & (labels == topic) & _named_units(position, own))
                chance = 1.0 if is_chosen else max(row[topic].probability, 0.5)
                row[topic] = self._found(position, topic, quotes, chance)
            else:
                row[topic] = self._unfound(position, row[topic])
        self._laid[position] = labels

    def attach(
        self, segmentations: Sequence[Segmentation], topics: Sequence[Topic]
    ) -> tuple[tuple[Segmentation, ...], tuple[Topic, ...]]:
        """A comparison's parts, with the answers in its first topics."""
        described = [
            replace(
                topic, description=own.description, examples=own.examples, reference=own.reference
            )
            for topic, own in zip(topics, self._items, strict=False)
        ]
        entries = *self._entries, *segmentations[0].corrections
        segmentations = [replace(own, corrections=entries) for own in segmentations]
        return with_answers(segmentations, [*described, *topics[len(described) :]], self._rows)

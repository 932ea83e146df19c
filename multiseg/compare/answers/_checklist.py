"""Answer a checklist for one fitted set."""

from collections.abc import Sequence

import numpy as np

from multiseg.compare.answers._items import Item
from multiseg.compare.answers._judge import Judge
from multiseg.compare.answers._signals import Signals
from multiseg.compare.answers._topics import Row, listed_labels, runs_of, with_answers
from multiseg.results import CLAIM_THRESHOLD, Answer, Segmentation, Topic, passage_at
from multiseg.sampler import FittedSet
from multiseg.text import Outline


def _answers(fitted: FittedSet, items: Sequence[Item]) -> list[Row]:
    rows: list[Row] = [[Answer("not in", 0.0)] * len(items) for _ in fitted.documents]
    if searched := [fitted.documents[position] for position in fitted.order]:
        labels, judge = [fitted.labels[position] for position in fitted.order], Judge.shipped()
        signals = Signals(searched, fitted.analysed.terms, labels, items)
        found = zip(fitted.order, judge.chances(signals), signals.mentions(), strict=True)
        for position, chances, mentions in found:
            document, row = fitted.documents[position], []
            outline, spans = Outline(document), document.spans.tolist()
            for own, lacks in zip(chances.T, judge.lacks(chances, mentions).tolist(), strict=True):
                runs = runs_of(own > 0.5)
                status = "found" if runs else "not in" if lacks >= CLAIM_THRESHOLD else "unclear"
                runs = runs or [(own.argmax(), own.argmax() + 1)]
                quotes = tuple(passage_at(outline, spans[a][0], spans[b - 1][1]) for a, b in runs)
                row.append(Answer(status, round(1 - lacks, 4), quotes))
            rows[position] = row
    return rows


class Checklist:
    """The answers for a fitted set, and their place among its topics.

    Attributes
    ----------
    fitted : FittedSet
        The set, with the units of each found answer on their listed topic.
    labels : dict of str to int or None
        Each listed topic's label there, or None if it holds no unit.
    """

    def __init__(self, fitted: FittedSet, items: Sequence[Item]) -> None:
        self._rows = _answers(fitted, items)
        self._laid = list(map(listed_labels, fitted.documents, self._rows))
        pairs = zip(self._laid, fitted.labels, strict=True)
        wanted = [np.where(laid < 0, own + len(items), laid) for laid, own in pairs]
        self.fitted, numbers = fitted.relabelled(wanted)
        self.labels = {item.name: numbers.get(number) for number, item in enumerate(items)}

    def _corrected(self, own: Segmentation, laid: np.ndarray, row: Row) -> Row:
        """A source's answers, after corrections have moved passages to or from listed topics."""
        labels, row = own.labels, list(row)
        spans, outline = own.document.spans.tolist(), Outline(own.document)
        for number in np.unique([laid, labels], axis=None).tolist():
            if 0 <= number < len(row) and np.any((laid == number) != (labels == number)):
                runs = runs_of(labels == number)
                quotes = tuple(passage_at(outline, spans[a][0], spans[b - 1][1]) for a, b in runs)
                if np.any((labels == number) & (laid != number)):
                    row[number] = Answer("found", 1.0, quotes, confirmed=True)
                elif quotes:
                    row[number] = Answer("found", row[number].probability, quotes)
                else:
                    row[number] = Answer("unclear", 0.5, row[number].quotes[:1])
        return row

    def attach(
        self, segmentations: Sequence[Segmentation], topics: Sequence[Topic]
    ) -> tuple[tuple[Segmentation, ...], tuple[Topic, ...]]:
        """A comparison's parts, with the answers in its first topics."""
        rows = list(map(self._corrected, segmentations, self._laid, self._rows))
        return with_answers(segmentations, topics, rows)

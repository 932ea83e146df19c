"""Show the answers in the layer of topics too, where a unit has one label."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.results import (
    CLAIM_THRESHOLD,
    Answer,
    Segment,
    Segmentation,
    Topic,
    with_fields,
)
from multiseg.text import Document, Places

Row = Sequence[Answer]  # one source's answers, topic by topic
Labels = NDArray[np.int32]


def runs_of(is_chosen: NDArray[np.bool_]) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(is_chosen, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def claims_on(document: Document, row: Row) -> NDArray[np.float64]:
    """By topic and unit, how strongly a found answer claims the unit, or 0."""
    claims = np.zeros((len(row), len(document)))
    starts, stops = document.spans.T.tolist()
    headings = {block.start for block in document.blocks if block.kind == "heading"}
    for own, answer in zip(claims, row, strict=True):
        for rank, quote in enumerate(answer.quotes if answer.status == "found" else ()):
            start, stop = (
                bisect_right(stops, quote.start_char),
                bisect_left(starts, quote.stop_char),
            )
            # A heading goes with the text that it opens.
            start -= start > 0 and starts[start - 1] in headings
            strength = answer.probability + (rank == 0) + 2 * answer.confirmed
            np.maximum(own[start:stop], strength, out=own[start:stop])
    return claims


def listed_labels(document: Document, row: Row) -> Labels:
    """The listed topic with the best claim on each unit, or -1."""
    claims = claims_on(document, row)
    return np.where(claims.any(axis=0), claims.argmax(axis=0), -1).astype(np.int32)


def _passage(own: Segmentation, places: Places, topic: Topic, start: int, stop: int) -> Segment:
    """Some units as a segment of a listed topic, though another topic may hold them too."""
    around = next(segment for segment in own if start < segment.stop)
    if (around.start, around.stop, around.topic) == (start, stop, topic.id):
        return around
    document, times = own.document, own.document.times
    first, last = int(document.spans[start, 0]), int(document.spans[stop - 1, 1])
    return Segment(
        start, stop, first, last, document.text[first:last], topic.id, topic.shared,
        topic.keywords, around.confidence,
        None if times is None else float(times[start, 0]),
        None if times is None else float(times[start:stop, 1].max()),
        topic.title, places.headings(first), places.pages(first, last),
        places.speakers(start, stop),
    )  # fmt: skip


def _missing(answer: Answer) -> float:
    """Readers take a `missing_from` at the threshold for "not in", so "unclear" stays below it."""
    ceiling = 1 if answer.status == "not in" else CLAIM_THRESHOLD - 0.01
    return round(min(1 - answer.probability, ceiling), 4)


def with_answers(
    segmentations: Sequence[Segmentation], topics: Sequence[Topic], rows: Sequence[Row]
) -> tuple[tuple[Segmentation, ...], tuple[Topic, ...]]:
    """Give the first topics their answers, and make all that is said of them agree with those."""
    n_listed, rated = len(rows[0]), []
    holders = [sum(answer.status == "found" for answer in own) for own in zip(*rows, strict=True)]
    passages: list[dict[int, tuple[Segment, ...]]] = [{} for _ in range(n_listed)]

    def rate(segment: Segment, row: Row) -> Segment:
        chance = row[segment.topic].probability
        return with_fields(segment, topic_confidence=chance, shared=holders[segment.topic] > 1)

    for position, (own, row) in enumerate(zip(segmentations, rows, strict=True)):
        segments = (rate(s, row) if s.topic < n_listed else s for s in own)
        rated.append(own := replace(own, segments=tuple(segments)))
        places, labels = Places(own.document), own.labels
        for topic, answer, claims in zip(topics, row, claims_on(own.document, row), strict=False):
            if answer.status == "found":
                runs = runs_of((claims > 0) | (labels == topic.id))
                found = (_passage(own, places, topic, *run) for run in runs)
                passages[topic.id][position] = tuple(rate(s, row) for s in found)
    answered = list(topics)
    for number, answers in enumerate(zip(*rows, strict=True)):
        without = {i: answer for i, answer in enumerate(answers) if answer.status != "found"}
        answered[number] = replace(
            topics[number],
            passages=passages[number],
            missing_from={i: _missing(answer) for i, answer in without.items()},
            listed=True,
            nearest={i: answer.quotes[0] for i, answer in without.items() if answer.quotes},
            answers=answers,
        )
    final = tuple(answered)
    return tuple(replace(own, topics=final) for own in rated), final

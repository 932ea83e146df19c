"""A listed topic's answers as the page's script takes them. See `Answer` in script/types.d.ts."""

from typing import Any

from multiseg.common import one_line
from multiseg.report._source import units_of
from multiseg.results import Answer, Change, Passage, Result, Topic, departures, place_of
from multiseg.text import Document


def _quote(document: Document, passage: Passage) -> dict[str, Any]:
    start, stop = units_of(document, passage)
    data = {"start": start, "stop": stop, "place": place_of(passage, document)}
    is_whole = passage.text == document.text[document.spans[start, 0] : document.spans[stop - 1, 1]]
    return data | {"pages": passage.pages} | ({} if is_whole else {"text": one_line(passage.text)})


def _wording(change: Change) -> list[Any]:
    """The source's clause, with the reference's words put back where they differ."""
    pieces: list[Any] = []
    for text, edit in change.runs("new"):
        sides = [(edit.old, "old"), (text, "new")] if edit else []
        pieces += [(words, side, bool(edit and edit.alerts)) for words, side in sides if words]
        pieces += [] if edit else [text]
    return pieces


def _answer(topic: Topic, answer: Answer, document: Document) -> dict[str, Any]:
    data: dict[str, Any] = {
        "status": answer.status,
        "probability": round(answer.probability, 2),
        "confirmed": answer.confirmed,
        "quotes": [_quote(document, quote) for quote in answer.quotes],
        "values": list(map(one_line, answer.values)) if answer.status != "not in" else [],
    }
    if topic.reference:
        wording = [piece for change in answer.changes for piece in _wording(change)]
        data |= {
            "changes": departures(answer),
            "hasAlerts": bool(answer.alerts),
            "wording": wording,
        }
    return data


def answers_data(result: Result, topic: Topic) -> dict[str, Any]:
    documents = (segmentation.document for segmentation in result.segmentations)
    pairs = zip(topic.answers, documents, strict=True)
    return {
        "answers": [_answer(topic, answer, document) for answer, document in pairs],
        "description": topic.description,
        "examples": topic.examples,
        "reference": topic.reference and one_line(topic.reference.text),
    }

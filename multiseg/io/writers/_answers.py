"""A listed topic's answers, for a person at a terminal and for JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from multiseg.results import (
    CLAIM_THRESHOLD,
    Result,
    Topic,
    departures,
    excerpt,
    leading_values,
    place_of,
    shown_quotes,
)

_WIDTH, _QUOTE_CHARS = 100, 190


def answer_lines(
    topic: Topic, result: Result, names: Sequence[str], name_width: int
) -> Iterator[str]:
    for name, answer, own in zip(names, topic.answers, result.segmentations, strict=True):
        quotes, is_found = shown_quotes(answer), answer.status == "found"
        facts = [
            "confirmed" if answer.confirmed else f"{answer.probability:.2f}",
            "but check" * (is_found and answer.probability < CLAIM_THRESHOLD),
            place_of(quotes[0], own.document) if quotes else "",
            f"+{len(quotes) - 1} more" if len(quotes) > 1 else "",
            f"[{values}]" if (values := leading_values(answer)) else "",
        ]
        yield f"  {name:{name_width}}  {answer.status:7}  {'  '.join(filter(None, facts))}"
        if quotes:
            text = "nearest: " * (not is_found) + excerpt(quotes[0].text, _QUOTE_CHARS)
            yield from textwrap.wrap(
                text, _WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 6
            )
        if is_found and topic.reference:
            yield (
                f"      ! {departures(answer)}" if answer.alerts else f"      {departures(answer)}"
            )


def answer_fields(topic: Topic, names: Sequence[str]) -> dict[str, Any]:
    answers = [
        {
            "document": name,
            "status": answer.status,
            "probability": answer.probability,
            "confirmed": answer.confirmed,
            "quotes": list(map(vars, answer.quotes)),
            "values": answer.values,
            "changes": [edit._asdict() for change in answer.changes for edit in change.words],
        }
        for name, answer in zip(names, topic.answers, strict=True)
    ]
    return {"description": topic.description, "examples": topic.examples, "answers": answers}

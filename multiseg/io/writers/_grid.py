"""A checklist's answers as tables: the grid for CSV, and the sheets of a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from multiseg.common import one_line
from multiseg.io.writers._workbook import Cell, Sheet, Tone
from multiseg.results import (
    CLAIM_THRESHOLD,
    Answer,
    Passage,
    Result,
    Segment,
    Topic,
    cell_text,
    departures,
    excerpt,
    leading_values,
    place_of,
    shown_quotes,
    value_spans,
)
from multiseg.text import Document

_TONES: dict[str, Tone] = {"found": "good", "not in": "bad", "unclear": "doubt"}
# A sheet's row is as high as its fullest cell, and the sheet of quotes has the rest.
_CELL_CHARS = 420


def _pages(passages: Sequence[Passage | Segment]) -> tuple[int, ...]:
    return tuple(sorted({page for passage in passages for page in passage.pages}))


def _unlisted(result: Result, position: int) -> list[Segment]:
    n_listed = len(result.listed_topics)
    return [segment for segment in result.segmentations[position] if segment.topic >= n_listed]


def _first_columns(answer: Answer) -> list[Any]:
    """A cell's probability is that of what the cell says."""
    if answer.status == "found":
        return [cell_text(answer), _pages(answer.quotes), round(answer.probability, 2)]
    if answer.status == "not in":
        return ["(not in this document)", "", round(1 - answer.probability, 2)]
    return ["(no clear match)", "", ""]


def _last_columns(topic: Topic, position: int, document: Document) -> dict[str, str]:
    answer = topic.answers[position]
    quotes, is_found = shown_quotes(answer), answer.status == "found"
    return {
        "status": answer.status + " (confirmed)" * answer.confirmed,
        "values": "; ".join(map(one_line, answer.values)) if is_found else "",
        "place": place_of(quotes[0], document) if quotes else "",
        "nearest": one_line(quotes[0].text) if quotes and not is_found else "",
    } | ({"changes": departures(answer)} if topic.reference else {})


def grid_rows(result: Result) -> Iterator[Sequence[Any]]:
    """The column names, then a row for each source."""
    listed = result.listed_topics
    for position, (name, own) in enumerate(zip(result.names, result.segmentations, strict=True)):
        others = _unlisted(result, position)
        last = [
            (f"{topic.title}: {part}", text)
            for topic in listed
            for part, text in _last_columns(topic, position, own.document).items()
        ]
        if not position:
            first = [
                f"{t.title}{part}" for t in listed for part in ("", ": pages", ": probability")
            ]
            yield "document", *first, "other text", "other text: pages", *(key for key, _ in last)
        yield (
            name,
            *(cell for topic in listed for cell in _first_columns(topic.answers[position])),
            "\n\n".join(segment.text.strip() for segment in others),
            _pages(others),
            *(text for _, text in last),
        )


def _word(answer: Answer) -> str:
    return answer.status.capitalize() + " (confirmed)" * answer.confirmed


def _grid_cell(topic: Topic, answer: Answer, document: Document) -> Cell:
    """The status and the values in bold, then the first quote and its place."""
    head, quotes, is_found = _word(answer), shown_quotes(answer), answer.status == "found"
    if is_found and answer.probability < CLAIM_THRESHOLD:
        head += ", but check"
    if values := leading_values(answer):
        head += f": {values}"
    lines = [head, departures(answer) if topic.reference else ""]
    if quotes:
        more = f"{len(quotes) - 1} more under Quotes" * (len(quotes) > 1)
        place = "; ".join(filter(None, [place_of(quotes[0], document), more]))
        lines += ["Nearest: " * (not is_found) + excerpt(quotes[0].text, _CELL_CHARS)]
        lines += [place and f"[{place}]"]
    return Cell("\n".join(filter(None, lines)), _TONES[answer.status], [(0, len(head))])


def _quote_rows(topic: Topic, position: int, document: Document) -> Iterator[list[Any]]:
    answer = topic.answers[position]
    opening = [
        topic.title,
        Cell(_word(answer), _TONES[answer.status]),
        round(answer.probability, 2),
    ]
    for rank, quote in enumerate(shown_quotes(answer), 1):
        text = one_line(quote.text)
        marks = value_spans(text, answer.values)
        values = "; ".join(dict.fromkeys(text[start:stop] for start, stop in marks))
        number = rank if answer.status == "found" else "nearest"
        changes = [departures(answer, most=None) * (rank == 1)] if topic.reference else []
        yield [
            *opening,
            number,
            place_of(quote, document),
            values,
            Cell(text, marks=marks),
            *changes,
        ]
    if not shown_quotes(answer):
        yield opening


def answer_sheets(result: Result) -> Iterator[Sheet]:
    """The grid, a row for each quote, and the text that is on no listed topic."""
    listed, is_template = result.listed_topics, bool(result.listed_topics[0].reference)
    front = ["Set", "Document"] if result.set is not None else ["Document"]
    # One part's common folder may not be the next one's.
    names = result.names if result.is_part else result.short_names
    cells, quotes, others = [], [], []
    for position, (name, own) in enumerate(zip(names, result.segmentations, strict=True)):
        key, document = [result.set, name][-len(front) :], own.document
        cells.append([*key, *(_grid_cell(t, t.answers[position], document) for t in listed)])
        quotes += [[*key, *row] for t in listed for row in _quote_rows(t, position, document)]
        others += [
            [*key, place_of(s, document), s.text.strip()] for s in _unlisted(result, position)
        ]

    def sheet(name: str, columns: Iterable[tuple[str, int]], rows: list[list[Any]]) -> Sheet:
        header, widths = zip(*((title, 26) for title in front), *columns, strict=True)
        return Sheet(name, header, rows, widths, frozen_columns=len(front))

    yield sheet("Checklist", [(topic.title, 46) for topic in listed], cells)
    columns = {"Topic": 24, "Status": 12, "Probability": 13, "Quote no.": 11, "Place": 26}
    columns |= {"Values": 20, "Quote": 90} | ({"Changes": 50} if is_template else {})
    yield sheet("Quotes", columns.items(), quotes)
    rest = "Not in the reference" if is_template else "Other text"
    yield sheet(rest, [("Place", 26), ("Text", 120)], others)

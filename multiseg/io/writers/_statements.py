"""Statements as the opening of an outline, and as the rows that every table shares."""

from collections.abc import Iterator, Sequence
from itertools import islice
from textwrap import wrap
from typing import Any

from multiseg.common import one_line
from multiseg.io.writers._workbook import Cell, Sheet, Tone
from multiseg.results import (
    Findings,
    Result,
    Run,
    Side,
    Statement,
    counted,
    excerpt,
    marks_of,
    two_places,
)

STATEMENT_COLUMNS = (
    "document", "unit", "start_char", "stop_char", "status", "probability", "text",
    "match_document", "match_unit", "match", "differences",
)  # fmt: skip
_TONES: dict[str, Tone] = {"differs": "bad", "only here": "doubt", "shared": "good"}
# A row's matches are from this many sources, which even a large set has searched already.
_MATCHED_SOURCES = 3
# An outline gives this many of each kind, and so much of each. The page and the tables have all.
_MOST_DISPUTES, _MOST_RUNS, _MOST_SOURCES, _MOST_COMMON, _MOST_CHARS = 10, 5, 12, 5, 260
_CONTEXT = 70


def _differences(result: Result, statement: Statement) -> str:
    return "; ".join(
        f"{one_line(d.here.text)} | {one_line(d.there.text)} ({result.short_names[d.source]})"
        for d in statement.differences
    )


def _rows(result: Result, findings: Findings) -> Iterator[tuple[Statement, list[Any]]]:
    for name, own in zip(result.names, findings.statements, strict=True):
        for unit, s in enumerate(own):
            match: list[Any] = [None] * 3
            if s.differences:
                closest = [(s.differences[0].source, s.differences[0].match)]
            else:
                closest = [(source, s.matches[source][0]) for source in islice(s.matches, 1)]
            for source, found in closest:
                match = [
                    result.names[source],
                    findings.unit_at(source, found.start_char),
                    found.text,
                ]
            row = [name, unit, s.start_char, s.stop_char, s.status, s.probability, s.text, *match]
            yield s, [*row, _differences(result, s)]


def statement_rows(result: Result) -> Iterator[Sequence[Any]]:
    """A line of column names, then a row for each unit."""
    if result.findings is None and any(map(len, result.segmentations)):
        raise ValueError("statements need all the sources of one comparison, in their order")
    yield STATEMENT_COLUMNS
    if result.findings:
        yield from (row for _, row in _rows(result, result.findings))


def statement_fields(result: Result, position: int) -> list[dict[str, Any]]:
    """One source's statements for JSON. A match has only its place; its row has its text."""
    if (findings := result.findings) is None:
        return []

    def place(source: int, start_char: int) -> dict[str, Any]:
        return {"document": result.names[source], "unit": findings.unit_at(source, start_char)}

    return [
        {
            "unit": unit,
            **{key: getattr(s, key) for key in STATEMENT_COLUMNS[2:7]},
            "matches": [
                place(source, s.matches[source][0].start_char)
                for source in islice(s.matches, _MATCHED_SOURCES)
            ],
            "differences": [
                place(d.source, d.match.start_char)
                | {"kind": d.kind, "probability": d.probability}
                | {"here": vars(d.here), "there": vars(d.there)}
                for d in s.differences
            ],
        }
        for unit, s in enumerate(findings.statements[position])
    ]


def statement_sheets(result: Result) -> Iterator[Sheet]:
    """The rows of `statement_rows`, with colours, and the values that differ in bold."""
    if (findings := result.findings) is None:
        return
    opening = [] if result.set is None else [result.set]

    def cells(s: Statement, row: list[Any]) -> list[Any]:
        row[4], row[6] = Cell(s.status, _TONES.get(s.status, "")), Cell(s.text, marks=marks_of(s))
        if s.differences:
            match = s.differences[0].match
            spans = [d.there for d in s.differences if d.match is match]
            marks = [
                (p.start_char - match.start_char, p.stop_char - match.start_char) for p in spans
            ]
            row[9] = Cell(match.text, marks=marks)
        return [*opening, *row]

    header = [name.replace("_", " ").capitalize() for name in STATEMENT_COLUMNS]
    widths = [18] * len(opening) + [22, 7, 8, 8, 11, 13, 70, 22, 9, 70, 36]
    rows = (cells(*found) for found in _rows(result, findings))
    yield Sheet("Statements", ["Set"] * len(opening) + header, rows, widths, len(opening) + 1)


def _marked(side: Side) -> str:
    """A sentence with brackets round the words that differ, less what lies far from them."""
    text = side.text
    for start, stop in reversed(side.marks):
        text = f"{text[:start]}[{text[start:stop]}]{text[stop:]}"
    first = text.rfind(" ", 0, max(side.marks[0][0] - _CONTEXT, 0)) + 1
    last = text.find(" ", side.marks[-1][1] + 2 * len(side.marks) + _CONTEXT)
    return one_line("… " * bool(first) + (text[first:] if last < 0 else f"{text[first:last]} …"))


def _hanging(opening: str, text: str, width: int) -> list[str]:
    indent = " " * min(len(opening), width // 2)
    return wrap(
        text, max(width, len(opening) + 30), initial_indent=opening, subsequent_indent=indent
    )


def _more(n_all: int, n_shown: int) -> list[str]:
    return [f"  and {n_all - n_shown:,} more"] * (n_all > n_shown)


def _units(run: Run) -> str:
    return f"unit {run.stop}" if run.stop - run.start == 1 else f"units {run.start + 1}–{run.stop}"


def _run_lines(runs: Sequence[Run], most: int, width: int, *, with_chances: bool) -> Iterator[str]:
    """The longest runs, in the order of the text."""
    chosen = sorted(
        sorted(runs, key=lambda run: -len(run.text))[:most] if with_chances else runs[:most]
    )
    labels = [_units(r) + f" ({two_places(r.probability)})" * with_chances for r in chosen]
    for label, run in zip(labels, chosen, strict=True):
        opening = f"  {label:{max(map(len, labels))}}  "
        yield from _hanging(opening, excerpt(run.text, _MOST_CHARS), width)
    yield from _more(len(runs), most)


def finding_lines(result: Result, names: Sequence[str], width: int) -> Iterator[str]:
    """Where the sources differ, what only one says, and what all say."""
    if (findings := result.findings) is None or result.listed_topics or len(names) < 2:
        return
    if findings.disputes:
        yield "\nWhere they differ"
    for number, dispute in enumerate(findings.disputes[:_MOST_DISPUTES]):
        labels = [f"{names[side.position]}, unit {side.unit + 1}" for side in dispute.sides]
        chance = f"({two_places(dispute.probability)})"
        yield from [""] * bool(number)
        for label, side in zip(labels, dispute.sides, strict=True):
            yield from _hanging(
                f"  {chance} {label:{max(map(len, labels))}}  ", _marked(side), width
            )
            chance = " " * len(chance)
    yield from _more(len(findings.disputes), _MOST_DISPUTES)
    alone = [(name, runs) for name, runs in zip(names, findings.alone, strict=True) if runs]
    for name, runs in alone[:_MOST_SOURCES]:
        yield f"\nWhat only {name} says"
        yield from _run_lines(runs, _MOST_RUNS, width, with_chances=True)
    if len(alone) > _MOST_SOURCES:
        yield f"\nAnd text of their own in {counted(len(alone) - _MOST_SOURCES, 'more source')}"
    if common := findings.common:
        yield f"\nWhat all say, wholly or in part, as {names[common[0].position]} puts it"
        yield from _run_lines(common, _MOST_COMMON, width, with_chances=False)

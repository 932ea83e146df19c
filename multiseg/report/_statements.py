"""Statements as the page's script takes them. See `Findings` in script/statements.d.ts."""

from itertools import islice
from typing import Any

from multiseg.common import one_line
from multiseg.results import Findings, Side, Statement, percent

# A sentence shows its matches in every other source of a small set, and in a few of a large one.
_SMALL_SET, _FEW_SOURCES = 13, 4


def _statement(findings: Findings, statement: Statement) -> list[Any]:
    n_sources = len(findings.statements)
    sources = islice(statement.matches, None if n_sources <= _SMALL_SET else _FEW_SOURCES)
    found = [(d.source, d.match) for d in statement.differences]
    # With few sources there is room for a second match, which may hold the rest of the sentence.
    found += [(k, p) for k in sources for p in statement.matches[k][: 1 + (n_sources <= 3)]]
    matches = dict.fromkeys((k, findings.unit_at(k, passage.start_char)) for k, passage in found)
    differences = [
        (d.source, one_line(d.here.text), one_line(d.there.text)) for d in statement.differences
    ]
    place = statement.start_char, statement.stop_char
    return [statement.status, statement.probability, list(matches), *place, *differences]


def _side(side: Side) -> list[Any]:
    """The page has the text without Markdown's marks, so words are given with their occurrence."""
    words = [(side.text[a:b], side.text[:a].count(side.text[a:b])) for a, b in side.marks]
    return [side.position, side.unit, words]


def findings_data(findings: Findings) -> dict[str, Any]:
    return {
        "statements": [[_statement(findings, s) for s in own] for own in findings.statements],
        "disputes": [
            [percent(dispute.probability), list(map(_side, dispute.sides))]
            for dispute in findings.disputes
        ],
        "alone": [
            [run.position, run.start, run.stop, percent(run.probability)]
            for runs in findings.alone
            for run in runs
        ],
        "common": [[run.position, run.start] for run in findings.common],
    }

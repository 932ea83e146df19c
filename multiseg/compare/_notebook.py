"""A comparison as a table, with no style sheet or script, which notebooks strip or spread."""

import os
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from multiseg.common import one_line
from multiseg.results import (
    Findings,
    Run,
    Segment,
    Side,
    Topic,
    absence,
    counted,
    excerpt,
    hue,
    shown_quotes,
    standing,
)

_MOST_TOPICS = 60
_MOST_SOURCES = 8
_MOST_FINDINGS = 10
_CELL = '<{0} dir="auto" style="text-align:start;vertical-align:top{2}">{1}</{0}>'


def _passage(segment: Segment) -> str:
    claim = "" if segment.shared else f"<b>{standing(segment)}:</b> "
    return (
        f"<details><summary>{claim}{escape(excerpt(segment.text, 60))}</summary>"
        f"{escape(excerpt(segment.text, 2000))}</details>"
    )


def _cell(topic: Topic, position: int) -> str:
    if topic.answers:
        answer = topic.answers[position]
        quotes = "".join(f"<p>{escape(one_line(q.text))}</p>" for q in shown_quotes(answer)[:1])
        return f"<b>{answer.status}</b>{quotes}"
    if position in topic.passages:
        return "".join(map(_passage, topic.passages[position]))
    return f"<i>{absence(topic.missing_from.get(position))}</i>"


def _side(names: Sequence[str], side: Side) -> str:
    edges = [0, *(edge for mark in side.marks for edge in mark), len(side.text)]
    pieces = (escape(side.text[start:stop]) for start, stop in pairwise(edges))
    text = "".join(f"<mark>{piece}</mark>" if k % 2 else piece for k, piece in enumerate(pieces))
    return _CELL.format("td", f"<b>{escape(names[side.position])}</b><br>{text}", "")


def _run(names: Sequence[str], run: Run) -> str:
    cells = ("th", names[run.position]), ("td", excerpt(run.text, 400))
    return "".join(_CELL.format(tag, escape(text), "") for tag, text in cells)


def findings_html(names: Sequence[str], findings: Findings) -> str:
    """A table each of where the sources differ, what only one says, and what all say."""
    alone = sorted((run for runs in findings.alone for run in runs), key=lambda run: -len(run.text))
    tables = {
        "Where they differ": [
            "".join(_side(names, side) for side in dispute.sides) for dispute in findings.disputes
        ],
        "What only one says": [_run(names, run) for run in alone],
        "What all say, wholly or in part": [_run(names, run) for run in findings.common],
    }
    html = ""
    for title, rows in tables.items():
        more = f": {_MOST_FINDINGS} of {len(rows):,}" * (len(rows) > _MOST_FINDINGS)
        body = "".join(f"<tr>{row}</tr>" for row in rows[:_MOST_FINDINGS])
        html += f"<table><caption>{title}{more}</caption>{body}</table>" * bool(rows)
    return html


def notebook_html(names: Sequence[str], topics: Sequence[Topic]) -> str:
    """A row for each topic, and a column for each source."""
    shown = names[:_MOST_SOURCES]
    headings = ["topic", *(os.path.basename(name) or name for name in shown)]
    rows = ["".join(_CELL.format("th", escape(one_line(text)), "") for text in headings)]
    for topic in topics[:_MOST_TOPICS]:
        title = escape(one_line(topic.title or ", ".join(topic.keywords[:3])))
        cells = [_CELL.format("td", _cell(topic, i), "") for i in range(len(shown))]
        stripe = f";border-left:6px solid hsl({hue(topic.id)},60%,50%)"
        rows.append(_CELL.format("th", title, stripe) + "".join(cells))
    caption = f"{counted(len(names), 'source')}, {counted(len(topics), 'topic')}"
    if len(names) > _MOST_SOURCES or len(topics) > _MOST_TOPICS:
        caption += f"; the first {len(shown)} and {len(rows) - 1} are shown"
    return f"<table><caption>{caption}</caption>{''.join(f'<tr>{r}</tr>' for r in rows)}</table>"

"""What a source says on a listed topic, and the words in which outputs give it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from multiseg.common import one_line
from multiseg.results._changes import Change
from multiseg.results._deferred import defer
from multiseg.results._segments import Passage, Segment
from multiseg.results._wording import counted, excerpt
from multiseg.text import Document, Value, find_values, heading_number

AnswerStatus = Literal["found", "not in", "unclear"]

_VALUE_KINDS = ("amount", "date", "period", "percentage")
# A sum may have no currency, as in "a rent of 900". Other figures are counts, years and postcodes.
_SUM = re.compile(r"[1-9]\d\d|[1-9]\d*[., '’]\d[\d., '’]*|(?!19|20)[1-9]\d{3}")
# About 250 words. JSON and the workbook have every quote.
_CELL_CHARS = 1500
# A clause that was edited keeps most of the shorter version.
_LEAST_KEPT = 0.5
# Three edits of this length still make a line.
_EDIT_CHARS = 60


@dataclass(frozen=True)
class Answer:
    """One cell of a checklist's grid.

    Attributes
    ----------
    status : {"found", "not in", "unclear"}
    probability : float
        That the source speaks to the topic.
    quotes : tuple of Passage
        Best first, each a sentence or a short run of them. Unless the topic was found, the
        nearest one. A source without text has none.
    values : tuple of str
        The amounts, dates, periods and percentages in the quotes, as they are written.
    changes : tuple of Change
        With `against`, how the wording of a found clause departs from the reference's.
    confirmed : bool
        Whether the user's corrections settled it.
    """

    status: AnswerStatus
    probability: float
    quotes: tuple[Passage, ...] = ()
    values: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    confirmed: bool = False

    @property
    def alerts(self) -> tuple[str, ...]:
        """The kinds of alert among its `changes`, such as "number" and "negation"."""
        return tuple(dict.fromkeys(alert for change in self.changes for alert in change.alerts))


defer(Answer, "values", "changes")


def _is_wanted(value: Value) -> bool:
    is_sum = value.kind == "number" and not value.counts and _SUM.fullmatch(value.text) is not None
    return is_sum or value.kind in _VALUE_KINDS


def values_in(texts: Sequence[str], language: str) -> tuple[str, ...]:
    """The amounts, dates, periods and percentages of some texts, each once."""
    found = (value for text in texts for value in find_values(text, language))
    return tuple(dict.fromkeys(value.text for value in found if _is_wanted(value)))


def value_spans(text: str, values: Sequence[str]) -> list[tuple[int, int]]:
    """Where some values stand in a text, however its lines are broken."""
    longest_first = sorted(values, key=len, reverse=True)
    pattern = "|".join(r"\s+".join(map(re.escape, value.split())) for value in longest_first)
    return [found.span() for found in re.finditer(rf"(?<!\d)(?:{pattern})(?!\d)", text) if values]


def leading_values(answer: Answer) -> str:
    """Those of a found answer's first quote. Beside it, another quote's would mislead."""
    text = answer.quotes[0].text if answer.status == "found" else ""
    spans = value_spans(text, answer.values) if text else []
    return excerpt("; ".join(dict.fromkeys(text[start:stop] for start, stop in spans)), 60)


def shown_quotes(answer: Answer) -> tuple[Passage, ...]:
    """Beside "not in", the nearest sentence would be taken for an answer."""
    return () if answer.status == "not in" else answer.quotes


def cell_text(answer: Answer) -> str:
    """The best quotes, as many as a cell has room for."""
    texts = [one_line(quote.text) for quote in answer.quotes]
    n_shown = max(bisect_right(list(accumulate(map(len, texts))), _CELL_CHARS), 1)
    rest = [f"(and {counted(len(texts) - n_shown, 'more passage')})"] * (len(texts) > n_shown)
    return "\n\n".join(texts[:n_shown] + rest)


def place_of(passage: Passage | Segment, document: Document) -> str:
    """Its innermost headings and numbers, and its pages. The document's title is no place in it."""
    headings, opening = passage.headings, document.blocks[0].title if document.blocks else ""
    is_titled = len(headings) > 1 and headings[0] == opening and not heading_number(opening)
    path = " > ".join(excerpt(heading, 50) for heading in headings[is_titled:][-2:])
    pages = "–".join(map(str, dict.fromkeys(passage.pages[:1] + passage.pages[-1:])))
    return ", ".join(filter(None, [path, pages and f"p. {pages}"]))


def _is_worded_anew(change: Change) -> bool:
    """Whether two clauses were drafted apart, so that their edits would pair unrelated words."""
    if not change.old or not change.new:
        return False
    n_kept = len(change.old.text) - sum(len(edit.old) for edit in change.words)
    lengths = len(change.old.text), len(change.new.text)
    return max(lengths) > _EDIT_CHARS and n_kept < _LEAST_KEPT * min(lengths)


def departures(answer: Answer, most: int | None = 3) -> str:
    """How a found clause differs from the reference's, with the alerts first."""
    if answer.status != "found":
        return ""
    if not answer.changes:
        return "Same wording"
    if any(map(_is_worded_anew, answer.changes)):
        return "Differs throughout: read both"
    edits = sorted((e for c in answer.changes for e in c.words), key=lambda edit: not edit.alerts)
    parts = []
    for edit in edits[:most]:
        old, new = (
            f"“{excerpt(words, _EDIT_CHARS)}”" if words else "" for words in (edit.old, edit.new)
        )
        said = f"{old} → {new}" if old and new else f"added {new}" if new else f"removed {old}"
        parts.append(said + f" ({', '.join(edit.alerts)})" * bool(edit.alerts))
    rest = edits[len(parts) :]
    if rest:
        n_alerts = sum(bool(edit.alerts) for edit in rest)
        parts.append(f"and {len(rest):,} more" + f", {n_alerts:,} with alerts" * bool(n_alerts))
    return "Differs: " + "; ".join(parts) if parts else "Differs"

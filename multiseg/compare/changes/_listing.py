"""Turn links into changes, in the order in which a reader meets them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from multiseg.compare.changes._alerts import Alerts
from multiseg.compare.changes._contents import Contents
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._links import Link
from multiseg.compare.changes._matching import Linker
from multiseg.compare.changes._renumbering import Renumbering
from multiseg.compare.changes._sections import unmatched_sections
from multiseg.compare.changes._sentences import LONGEST_PIECE
from multiseg.compare.changes._tokens import Tokens
from multiseg.compare.changes._version import Version, versions
from multiseg.compare.changes._words import WordLevel
from multiseg.results import Change, Edit

_NOTE = re.compile(r"\[\d{1,3}\] |[⁰¹²³⁴-⁹]")


@dataclass
class _Run:
    link: Link
    is_changed: bool
    is_moved: bool


def _overlap(a: Edit, b: Edit) -> bool:
    return a.old_start < b.old_start + len(b.old) and b.old_start < a.old_start + len(a.old)


def _is_under(version: Version, first: range, later: range) -> bool:
    """Whether some sentences are the subclauses, or the table, of an earlier section."""
    (start, _), (later_start, _) = version.span(first), version.span(later)
    outer, inner = version.clauses.path(start), version.clauses.path(later_start)
    is_subclause = outer and inner and inner[-1].startswith(outer[-1].split()[0].rstrip(".") + ".")
    is_within = inner[: len(outer)] == outer and not version.opens_section[later.start]
    return bool(is_within or (inner != outer and (inner[: len(outer)] == outer or is_subclause)))


class Alignment:
    """Two streams of tokens, linked."""

    def __init__(self, old: Tokens, new: Tokens, language: str, formats: Formats) -> None:
        self.pair = self._old, self._new = versions(old, new, language)
        linker = Linker(*self.pair, language)
        self._links = linker.run()
        self._moved = {
            link.old.start
            for block in linker.moved()
            # A PDF's footnotes go wherever their page ends.
            if not (
                formats.has_pdf and _NOTE.match(old.shown.text, self._old.span(block[0].old)[0])
            )
            for link in block
        }
        self._words = WordLevel(*self.pair, language, formats)
        self._alerts = Alerts(*self.pair, language)
        self.contents = Contents(old.shown), Contents(new.shown)
        self.renumbering = Renumbering(
            self.pair, self.counterpart, self.contents[0].holds, language
        )

    def counterpart(self, offset: int) -> int | None:
        return self._words.counterpart(self._links, offset)

    def changes(self) -> list[Change]:
        placed = [*self._linked(), *self._removed(), *self._added()]
        return [change for _, change in sorted(placed, key=lambda entry: entry[0])]

    def _continues(self, run: _Run, following: _Run) -> bool:
        a, b = run.link, following.link
        if (a.old.stop, a.new.stop) != (b.old.start, b.new.start):
            return False
        if (run.is_changed, run.is_moved) != (following.is_changed, following.is_moved):
            return False
        is_long = len(self._new.token_range(a.new)) > LONGEST_PIECE
        return not run.is_changed or not (is_long or self._new.opens_paragraph[b.new.start])

    def _runs(self) -> list[_Run]:
        old, runs = self._old, list[_Run]()
        cited = old.tokens.at([edit.old_start for edit in self.renumbering.stale])
        stale = {self._links.of[0][s - 1] for s in np.searchsorted(old.bounds, cited, side="right")}
        for link in self._links:
            is_changed = self._words.differs(link) or (bool(stale) and link in stale)
            if not (is_changed or link.old.start in self._moved):
                continue
            run = _Run(link, is_changed, link.old.start in self._moved)
            if runs and self._continues(runs[-1], run):
                first = runs[-1].link
                runs[-1].link = Link(
                    *(range(a.start, b.stop) for a, b in zip(first, link, strict=True))
                )
            else:
                runs.append(run)
        return runs

    def _edits(self, link: Link, spans: list[tuple[int, int]]) -> tuple[Edit, ...]:
        edits = list(self._words.edits(link))
        plain = [e for e in edits if not (e.alerts or self.renumbering.cause(e))]
        if plain and not self.contents[1].holds(*spans[1]):
            marked = dict(zip(plain, self._alerts.marked(plain, spans), strict=True))
            edits = [marked.get(edit, edit) for edit in edits]
        stale = self.renumbering.stale_between(*spans[0])
        edits += [edit for edit in stale if not any(_overlap(edit, other) for other in edits)]
        return tuple(sorted(edits, key=lambda e: (e.old_start, e.new_start, len(e.old))))

    def _columns(self, side: int, sentences: range) -> tuple[str, ...]:
        """The names of the columns, if some sentences are whole rows of one table."""
        version = self.pair[side]
        if not version.has_cells[sentences.start]:
            return ()
        held = version.token_range(sentences)
        first, last = version.tokens.row_of(held[0]), version.tokens.row_of(held[-1])
        if first and last and first.columns is last.columns:
            return first.columns if version.span(sentences) == (first.start, last.stop) else ()
        return ()

    def _linked(self) -> Iterator[tuple[float, Change]]:
        for run in self._runs():
            old, new = self._old.passage(run.link.old), self._new.passage(run.link.new)
            spans = [(passage.start_char, passage.stop_char) for passage in (old, new)]
            edits = self._edits(run.link, spans) if run.is_changed else ()
            if edits or run.is_moved:
                columns = self._columns(0, run.link.old) and self._columns(1, run.link.new)
                yield run.link.new.start, Change(
                    "changed" if edits else "moved", old, new, edits, run.is_moved,
                    anchor=new.start_char, columns=columns,
                )  # fmt: skip

    def _own(self, side: int) -> Iterator[tuple[range, Change]]:
        """The text that only one version has, a section or a table at a time."""
        version = self.pair[side]
        sections = {s for run in unmatched_sections(self.pair, self._links, side) for s in run}
        in_row = version.tokens.cells[version.bounds[:-1], 0] >= 0
        runs: list[range] = []
        for run in self._links.free_runs(
            side, version.opens_section | (in_row != np.roll(in_row, 1))
        ):
            if (
                runs
                and runs[-1].stop == run.start
                and {runs[-1].start, run.start} <= sections
                and _is_under(version, runs[-1], run)
            ):
                runs[-1] = range(runs[-1].start, run.stop)
            else:
                runs.append(run)
        for run in runs:
            passage = version.passage(run)
            change = Change("added", None, passage) if side else Change("removed", passage, None)
            yield run, replace(
                change, is_section=run.start in sections, anchor=passage.start_char,
                columns=self._columns(side, run),
                duty=self._alerts.duty(side, passage.start_char, passage.stop_char),
            )  # fmt: skip

    def _added(self) -> Iterator[tuple[float, Change]]:
        return ((run.start, change) for run, change in self._own(1))

    def _removed(self) -> Iterator[tuple[float, Change]]:
        position = anchor = 0
        for run, change in self._own(0):
            # Sections that went together stay together.
            if before := run.start and self._links.of[0][run.start - 1]:
                position, anchor = before.new.stop, self._new.span(before.new)[1]
            yield position - 0.5, replace(change, anchor=anchor)

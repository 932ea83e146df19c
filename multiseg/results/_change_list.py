"""What every listing of changes says: its summary, its places, its folds and its context."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from multiseg.common import one_line
from multiseg.results._changes import CHANGE_KINDS, Change
from multiseg.results._wording import clock, counted
from multiseg.text import Document, Outline, depth, without_number

_NO_HEADING = "(no heading)"
_ALERT_NOUNS = {"struck": "struck passage", "duty": "new or dropped duty"}


def tally(changes: Iterable[Change]) -> str:
    """As "3 changed, 1 added"."""
    kinds = Counter(change.kind for change in changes)
    return ", ".join(f"{kinds[kind]:,} {kind}" for kind in CHANGE_KINDS if kinds[kind])


def alerts_of(changes: Iterable[Change]) -> list[str]:
    return list(dict.fromkeys(alert for change in changes for alert in change.alerts))


def _counted_alerts(count: int, alert: str) -> str:
    return counted(count, _ALERT_NOUNS.get(alert, alert)).replace("tys", "ties")


@dataclass(frozen=True, eq=False)
class ChangeList:
    """Some changes, and how they are to be listed. See `Changes.render`."""

    old: Document
    new: Document
    changes: Sequence[Change]
    alerts: bool = False
    context: int = 0
    unfold: bool = False

    @cached_property
    def chosen(self) -> list[Change]:
        return [change for change in self.changes if change.alerts or not self.alerts]

    @cached_property
    def listed(self) -> list[Change]:
        """Those that stand on their own."""
        return [change for change in self.chosen if not change.fold]

    @cached_property
    def folds(self) -> dict[str, list[Change]]:
        folds = defaultdict(list)
        for change in self.chosen:
            if change.fold:
                folds[change.fold].append(change)
        return folds

    @cached_property
    def sections(self) -> dict[str, list[Change]]:
        """The listed changes under each outermost heading."""
        sections = defaultdict(list)
        for change in self.listed:
            sections[self.section(change) or _NO_HEADING].append(change)
        return sections

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self.new)

    def section(self, change: Change) -> str:
        """A change's outermost heading, under the number that it has now."""
        passage = change.new or change.old
        names = [*self._below_title(passage.headings if passage else ())[:1], ""]
        if change.new is None:
            now = self._below_title(self._outline.path(max(change.anchor - 1, 0)))[:1]
            names[:0] = [name for name in now if without_number(name) == without_number(names[0])]
        return one_line(names[0])

    @property
    def revised(self) -> list[str]:
        """Which of "old" and "new" had tracked changes of its own."""
        return [age for age in ("old", "new") if getattr(self, age).had_revisions]

    @property
    def remarks(self) -> list[str]:
        accepted = "The {} version's own tracked changes were taken as accepted."
        return [accepted.format(age) for age in self.revised]

    def summary(self) -> str:
        return " ".join([self._counts(), *self.remarks])

    def _counts(self) -> str:
        if not self.changes:
            return "No changes."
        own = [change for change in self.changes if not change.fold]
        sentences = [f"{counted(len(own), 'passage')}: {tally(own)}."] if own else []
        if n_folded := len(self.changes) - len(own):
            sentences.append(f"{n_folded:,} {'more' if own else 'in all'} folded.")
        alerts = Counter(alert for change in own for alert, _ in change.notes)
        alerts.update(a for held in self.folds.values() for c in held for a in c.alerts)
        if alerts:
            watched = (_counted_alerts(count, alert) for alert, count in sorted(alerts.items()))
            sentences.append(f"Check {', '.join(watched)}.")
        if self.alerts:
            n_shown = len(self.chosen)
            sentences.append(
                f"Only those with alerts are shown: {n_shown:,}."
                if n_shown
                else "None has an alert."
            )
        return " ".join(sentences)

    @cached_property
    def _titles(self) -> set[str]:
        """A heading that stands over a whole document tells no place in it from another."""
        titles = set()
        for document in (self.old, self.new):
            found = [block for block in document.blocks if block.kind == "heading"]
            if found[1:] and all(0 < found[0].level < depth(other.level) for other in found[1:]):
                titles.add(found[0].title)
        return titles

    def _below_title(self, headings: tuple[str, ...]) -> tuple[str, ...]:
        return headings[len(headings) > 1 and headings[0] in self._titles :]

    def place(self, change: Change, *, in_old: bool = False, page: str = "p.") -> str:
        """Where a change is in the new version, or else in the old."""
        in_old = in_old or change.new is None
        document, passage = (self.old, change.old) if in_old else (self.new, change.new)
        if passage is None:
            return ""
        if document.times is not None:
            unit = document.spans[:, 0].searchsorted(passage.start_char, side="right") - 1
            return clock(document.times[max(int(unit), 0), 0])
        pages = "-".join(map(str, dict.fromkeys(passage.pages[:1] + passage.pages[-1:])))
        parts = " > ".join(self._below_title(passage.headings)), pages and f"{page} {pages}"
        return one_line(", ".join(filter(None, parts)))

    def label(self, change: Change) -> str:
        """As "moved and changed from 4. Damage"."""
        label = "moved and " * (change.moved and change.kind != "moved") + change.kind
        label += " row" if change.columns else " section" * change.is_section
        if change.moved and (origin := self.place(change, in_old=True)) not in (
            "",
            self.place(change),
        ):
            label += f" from {origin}"
        return label

    def around(self, change: Change) -> tuple[str, str]:
        """The `context` sentences before a change, and those after it."""
        document, passage = (self.new, change.new) if change.new else (self.old, change.old)
        if not self.context or passage is None or change.part != "body":
            return "", ""
        starts, stops = document.spans.T
        first = max(starts.searchsorted(passage.start_char) - self.context, 0)
        last = min(stops.searchsorted(passage.stop_char, side="right") + self.context, len(stops))
        before = document.text[starts[first] : passage.start_char] if first < len(starts) else ""
        return before.strip(), document.text[passage.stop_char : stops[last - 1]].strip()

"""Turn links into changes, in the order in which a reader meets them."""

from dataclasses import dataclass

from multiseg.compare.changes._links import Link
from multiseg.compare.changes._matching import Matcher
from multiseg.compare.changes._sections import unmatched_sections
from multiseg.compare.changes._sentences import LONGEST_PIECE
from multiseg.compare.changes._version import Version
from multiseg.compare.changes._words import WordLevel
from multiseg.results import Change


@dataclass
class _Run:
    link: Link
    is_changed: bool
    is_moved: bool


def _continues(run: _Run, following: _Run, new: Version) -> bool:
    a, b = run.link, following.link
    if (a.old.stop, a.new.stop) != (b.old.start, b.new.start):
        return False
    if (run.is_changed, run.is_moved) != (following.is_changed, following.is_moved):
        return False
    is_long = len(new.token_range(a.new)) > LONGEST_PIECE
    return not run.is_changed or not (is_long or new.opens_paragraph[b.new.start])


def list_changes(old: Version, new: Version, words: WordLevel) -> list[Change]:
    matcher = Matcher(old, new)
    links = matcher.run()
    staying = matcher.staying()
    runs: list[_Run] = []
    for link in links:
        run = _Run(link, words.differs(link), link not in staying)
        if runs and _continues(runs[-1], run, new):
            first = runs[-1].link
            runs[-1].link = Link(
                *(range(a.start, b.stop) for a, b in zip(first, link, strict=True))
            )
        else:
            runs.append(run)

    placed: list[tuple[float, Change]] = []
    for run in runs:
        edits = words.edits(run.link) if run.is_changed else ()
        if edits or run.is_moved:
            passages = old.passage(run.link.old), new.passage(run.link.new)
            change = Change("changed" if edits else "moved", *passages, edits, run.is_moved)
            placed.append((run.link.new.start, change))
    was_own, is_own = (
        {s for section in unmatched_sections((old, new), links, side) for s in section}
        for side in (0, 1)
    )
    for gone in links.free_runs(0, old.opens_section):
        before = links.of[0][gone.start - 1] if gone.start else None
        # Sections that went together stay together.
        if before is not None or not gone.start:
            position = (before.new.stop if before else 0) - 0.5
        change = Change("removed", old.passage(gone), None, is_section=gone.start in was_own)
        placed.append((position, change))
    for come in links.free_runs(1, new.opens_section):
        change = Change("added", None, new.passage(come), is_section=come.start in is_own)
        placed.append((come.start, change))
    return [change for _, change in sorted(placed, key=lambda entry: entry[0])]

"""From two documents to the bytes of their redline."""

import warnings
from collections.abc import Sequence
from itertools import count
from typing import Any

from multiseg.io.files import STDIN, located, open_bytes, read_limited, warn
from multiseg.io.readers.documents.word import (
    Margin,
    Package,
    R,
    Story,
    W,
    WordFile,
    assembled,
    make,
)
from multiseg.io.writers.redline._clean import clean_file
from multiseg.io.writers.redline._draft import Draft
from multiseg.io.writers.redline._properties import as_xml_text
from multiseg.io.writers.redline._stories import Tracker
from multiseg.text import Document

_FORMATS_WITH_MARGINS = ("docx", "pdf")


def _original(document: Document) -> WordFile | None:
    """The Word file that a document was read from, opened again."""
    if document.format != "docx":
        return None
    name = document.name
    if name in (None, STDIN, "<stdin>"):
        raise ValueError("a redline is made from the Word file itself; name it, and do not pipe it")
    with located(name), open_bytes(name) as (stream, _):
        file = WordFile(Package(read_limited(stream)))
        with warnings.catch_warnings(action="ignore"):
            found = assembled(file, name)
        if (found.text, found.asides) != (document.text, document.asides):
            raise ValueError("its text is not what was compared; compare the files again")
    return file


def _add_margin(tracker: Tracker, kind: str) -> Story:
    """An empty header or footer for all pages."""
    draft, body = tracker.draft, tracker.draft.file.body
    part, key = draft.add_part(kind)
    draft.roots[part].append(make("p"))
    if (section := next(body.element.iter(W + "sectPr"), None)) is None:
        body.element.append(section := make("sectPr"))
    reference = make(f"{kind}Reference", type="default")
    reference.set(R + "id", key)
    section.insert(0, reference)
    return draft.file.story(draft.roots[part], part)


def _track_margins(tracker: Tracker, kind: str, olds: Sequence[Margin]) -> None:
    news = [margin for margin in tracker.draft.file.margins if margin.kind == kind]
    waiting = [margin for margin in olds if margin.kind == kind]
    partners: dict[int, list[Story]] = {}

    def outline(margin: Margin, side: Any) -> list[Any]:
        return [*filter(None, map(side.outline, margin.story.blocks))]

    # Equal ones pair first, then those for the same pages, then any.
    for is_match in (
        lambda old, new: outline(old, tracker.old) == outline(new, tracker.new),
        lambda old, new: old.pages == new.pages,
        lambda old, new: True,
    ):
        for at, new in enumerate(news):
            if at not in partners and (old := next((o for o in waiting if is_match(o, new)), None)):
                partners[at] = [old.story]
                waiting.remove(old)
    stories = [margin.story for margin in news]
    # The words of a header that has no successor are shown in the last one.
    if left_over := [margin.story for margin in waiting if outline(margin, tracker.old)]:
        stories = stories or [_add_margin(tracker, kind)]
        partners.setdefault(len(stories) - 1, []).extend(left_over)
    for at, story in enumerate(stories):
        if at in partners:
            blocks = [block for partner in partners[at] for block in partner.blocks]
            tracker.compare(Story(None, "", blocks), story)
        elif outline(news[at], tracker.new):
            tracker.insert(story)


def _order_notes(draft: Draft, kind: str) -> None:
    """LibreOffice gives the first mark the first note, by its place and by its id, and so on."""
    if (notes := draft.roots.get(draft.file.part(kind + "s"))) is None:
        return
    by_id = {note.get(W + "id"): note for note in notes}
    rules = [note for note in notes if note.get(W + "type", "normal") != "normal"]
    taken = {note.get(W + "id") for note in rules}
    free, ids = (key for key in map(str, count(1)) if key not in taken), {}
    for mark in draft.file.body.element.iter(f"{W}{kind}Reference"):
        if (key := mark.get(W + "id")) not in ids:
            ids[key] = next(free)
        mark.set(W + "id", ids[key])
    notes[:] = [*rules, *(by_id[key] for key in ids if key in by_id)]
    for key in ids.keys() & by_id.keys():
        by_id[key].set(W + "id", ids[key])


def _embedded(file: WordFile) -> list[bytes]:
    """The documents that a file holds whole, in a format of their own."""
    package = file.package
    links = package.relationships(package.main).values() if file.embeds_documents else ()
    entries = (package.entry(target) for kind, target, _ in links if kind.endswith("/aFChunk"))
    return [package.read(entry) for entry in entries if entry]


def redline_bytes(old: Document, new: Document, author: str, margins_differ: bool = True) -> bytes:
    """A Word file that is `new` with its changes accepted, and `old` with them rejected.

    `margins_differ` says whether headers and footers do, which only the comparison can tell
    where a version is a PDF: its pages repeat them, each with its own number.
    """
    if not isinstance(author, str) or not author.strip():
        raise ValueError(f"author must be a name, not {author!r}")
    after = _original(new)
    before = _original(old) if after else None
    is_loose = after is not None and before is None
    draft = Draft(after or clean_file(new))
    before = before or clean_file(old, counts_clauses=is_loose)
    if _embedded(before) != _embedded(draft.file):
        raise ValueError(
            "a change lies in an embedded document, where Word tracks none; "
            "open and save both versions in Word, and compare them again"
        )
    tracker = Tracker(before, draft, as_xml_text(" ".join(author.split())), is_loose)
    tracker.compare(before.body, draft.file.body)
    have_margins = old.format in _FORMATS_WITH_MARGINS and new.format in _FORMATS_WITH_MARGINS
    if old.format == new.format == "docx" or (have_margins and margins_differ):
        for kind in ("header", "footer"):
            _track_margins(tracker, kind, before.margins)
    tracker.moves.mark(tracker.marks)
    tracker.marks.finish(list(draft.roots.values()))
    for kind in ("footnote", "endnote"):
        _order_notes(draft, kind)
    for age, document in (("old", old), ("new", new)):
        if document.had_revisions:
            draft.describe(f"The {age} version's own tracked changes were taken as accepted.")
            warn(document.name or age, "its own tracked changes were taken as accepted")
    return draft.to_bytes()

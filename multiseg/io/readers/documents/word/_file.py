"""A Word file's body, notes, headers and footers, with every tracked change accepted."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from multiseg.io.readers.documents.word._drawings import FLOATING
from multiseg.io.readers.documents.word._field_numbers import FieldNumbers
from multiseg.io.readers.documents.word._markup import (
    OFF,
    R,
    W,
    child,
    integer,
    is_on,
    value,
)
from multiseg.io.readers.documents.word._model import Cell, Paragraph, Row, Story, Table
from multiseg.io.readers.documents.word._numbering import Numbering
from multiseg.io.readers.documents.word._package import Package
from multiseg.io.readers.documents.word._revisions import accept_revisions, expand_simple_fields
from multiseg.io.readers.documents.word._runs import UNREAD, Runs
from multiseg.io.readers.documents.word._styles import Styles, fill_of

_MOST_COLUMNS = 63  # Word's own limit
_STORY_PARTS = ("header", "footer", "footnotes", "endnotes", "comments")


class Margin(NamedTuple):
    """A header or a footer. `pages` is "default", "first" or "even"."""

    kind: Literal["header", "footer"]
    pages: str
    story: Story


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """The elements of some kinds, through content controls."""
    for inner in element:
        if inner.tag in tags:
            yield inner
        elif inner.tag not in UNREAD:
            yield from _children(inner, *tags)


class WordFile:
    """`revised` names the parts that had tracked changes, and `missing` the kinds that are gone."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.revised: set[str] = set()
        self.missing: set[str] = set()
        self.embeds_documents = False
        self._prepared: set[str] = set()
        self._notes: dict[str, dict[str | None, Any]] = {}
        self._note_parts = {k: self.part(k + "s") for k in ("footnote", "endnote", "comment")}
        self._open: set[str] = set()
        self.styles = Styles(self._root(self.part("styles")))
        self._numbering = self.new_numbering()
        self._field_numbers = FieldNumbers(self._numbering, self.styles.language)
        root = self._root(package.main)
        body = child(root, W + "body")
        self.body = self.story(root if body is None else body, package.main)
        self.margins = list(self._margins())

    def part(self, kind: str) -> str:
        return self.package.related(self.package.main, kind)

    def new_numbering(self) -> Numbering:
        """The file's lists, with nothing counted yet."""
        return Numbering(self._root(self.part("numbering")), self.styles)

    def accept_unshown(self) -> None:
        """Accept the tracked changes of parts that nothing shows, such as a deleted note's."""
        for link in self.package.relationships(self.package.main).values():
            if link.type.rpartition("/")[2] in _STORY_PARTS:
                self._root(link.target)

    def _root(self, part: str) -> Any:
        root = self.package.root(part)
        if root is not None and part not in self._prepared:
            self._prepared.add(part)
            if accept_revisions(root):
                self.revised.add(part)
            expand_simple_fields(root)
        return root

    def referenced(self, kind: str, key: str | None) -> list[Story]:
        """A footnote, an endnote or a comment, the first time that it is asked for."""
        if kind not in self._notes:
            if (root := self._root(self._note_parts[kind])) is None:
                self.missing.add(kind)
            self._notes[kind] = {} if root is None else {note.get(W + "id"): note for note in root}
        # Word has no notes within notes, and a chain of them could be of any length.
        if kind in self._open or (note := self._notes[kind].pop(key, None)) is None:
            return []
        self._open.add(kind)
        story = self.story(note, self._note_parts[kind])
        self._open.remove(kind)
        return [story]

    def _margins(self) -> Iterator[Margin]:
        """Those that some page shows. A section inherits each one that it does not name."""
        has_even = is_on(self.package.root(self.part("settings")), "evenAndOddHeaders")
        current: dict[tuple[Any, str], str] = {}
        seen = set()
        for section in self.body.element.iter(W + "sectPr"):
            for kind in ("header", "footer"):
                for link in section.iterchildren(f"{W}{kind}Reference"):
                    part = self.package.target(self.package.main, link.get(R + "id"))
                    current[kind, link.get(W + "type", "default")] = part
            is_shown = {"first": is_on(section, "titlePg"), "even": has_even}
            for (shown_kind, pages), part in current.items():
                if is_shown.get(pages, True) and part not in seen:
                    seen.add(part)
                    if (root := self._root(part)) is None:
                        self.missing.add(shown_kind)
                    else:
                        yield Margin(shown_kind, pages, self.story(root, part))

    @cached_property
    def _has_backdrop(self) -> bool:
        """Whether the page's colour or a shape, even one in a header, could lie behind text."""
        links = self.package.relationships(self.package.main).values()
        margins = [link.target for link in links if link.type.endswith(("/header", "/footer"))]
        roots = (self.package.root(part) for part in (self.package.main, *margins))
        found = (root.iter(W + "background", *FLOATING) for root in roots if root is not None)
        return any(next(own, None) is not None for own in found)

    def is_on_bare_paper(self, run: Any, style: str | None) -> bool:
        """In doubt it is not: a table's style may shade any of its cells."""
        paragraph = next(run.iterancestors(W + "p"), None)
        holders = paragraph, *self.styles.lineage(style)
        return not (
            self._has_backdrop
            or next(run.iterancestors(W + "tc"), None) is not None
            or any(fill_of(child(child(holder, W + "pPr"), W + "shd")) for holder in holders)
        )

    def story(self, element: Any, part: str) -> Story:
        runs = Runs(self, part)
        blocks: list[Paragraph | Table] = []
        embedded = []
        for inner in _children(element, W + "p", W + "tbl", W + "altChunk"):
            if inner.tag == W + "p":
                blocks.append(self._paragraph(inner, part, runs))
            elif inner.tag == W + "tbl":
                blocks.append(self._table(inner, part))
            else:
                self.embeds_documents = True
                embedded.append((len(blocks), self.package.target(part, inner.get(R + "id"))))
        return Story(element, part, blocks, embedded)

    def _paragraph(self, element: Any, part: str, runs: Runs) -> Paragraph:
        properties = child(element, W + "pPr")
        paragraph = Paragraph(element, part, format := self.styles.format_of(properties))
        runs.fill(paragraph)
        if format.list_id is not None and self.takes_number(paragraph):
            paragraph.label = self._numbering.next_label(format)
            paragraph.depth = self._numbering.depth_of(format)
        self._field_numbers.fill(paragraph)
        return paragraph

    def takes_number(self, paragraph: Paragraph) -> bool:
        """Not if it is a drop cap, is hidden whole, or only holds a section's end."""
        if paragraph.format.is_drop_cap:
            return False
        if any(piece.text.strip() or piece.kind == "drawing" for piece in paragraph.pieces):
            return True
        properties = child(paragraph.element, W + "pPr")
        mark = self.styles.look_of(child(properties, W + "rPr"), paragraph.format.style)
        return not mark.is_hidden and child(properties, W + "sectPr") is None

    def _table(self, element: Any, part: str) -> Table:
        properties = child(element, W + "tblPr")
        look = child(properties, W + "tblLook")
        is_styled = (look is None or look.get(W + "firstRow") not in OFF) and (
            self.styles.sets_off_first_row(value(properties, "tblStyle"))
        )
        rows = [self._row(row, part, not at) for at, row in enumerate(_children(element, W + "tr"))]
        return Table(element, rows, is_styled)

    def _row(self, element: Any, part: str, is_first: bool) -> Row:
        properties = child(element, W + "trPr")
        column = min(integer(properties, "gridBefore", 0), _MOST_COLUMNS)
        cells: list[Cell] = []
        for cell in _children(element, W + "tc"):
            own = child(cell, W + "tcPr")
            span = integer(own, "gridSpan", 1)
            width = max(min(span, _MOST_COLUMNS - column), 1)
            # Whatever a cell holds, nothing of it shows under the merged cell from above.
            joins_above = not is_first and value(own, "vMerge") in ("", "continue")
            joins_left = bool(cells) and value(own, "hMerge") in ("", "continue")
            story = Story(cell, part, []) if joins_above or joins_left else self.story(cell, part)
            cells.append(Cell(column, width, story, joins_above, joins_left))
            column += width
        return Row(element, cells, is_on(properties, "tblHeader"))

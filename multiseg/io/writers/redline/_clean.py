"""A document of any format as a plain Word file, with its headings, lists and tables."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from multiseg.io.readers.documents.word import Package, R, W, WordFile, make
from multiseg.io.writers.redline._blank import N_HEADING_STYLES, TEXT_WIDTH, blank_file
from multiseg.io.writers.redline._draft import Draft
from multiseg.io.writers.redline._inline import Stretch, from_markdown, from_notation
from multiseg.io.writers.redline._lists import Lists
from multiseg.io.writers.redline._properties import link_runs, set_list, with_text
from multiseg.text import BULLET, MARKER, Block, Document, cell_spans, is_markdown, unwrapped

_MOST_COLUMNS = 63  # Word's own limit
# In the order that the schema gives them.
_LOOKS = {
    "code": ("rFonts", {"ascii": "Consolas", "hAnsi": "Consolas"}),
    "strong": ("b", {}),
    "em": ("i", {}),
    "s": ("strike", {}),
    "link": ("u", {"val": "single"}),
    "sup": ("vertAlign", {"val": "superscript"}),
    "sub": ("vertAlign", {"val": "subscript"}),
}
_FENCE = re.compile(r"\A(```|~~~).*\n|\n[ \t]*+(```|~~~)[`~]*+\Z")
_QUOTE_MARKS = re.compile(r"^(?: *> ?)++", re.MULTILINE)
_BEFORE_ITEM = re.compile(rf"\r?\n[ \t]*+(?={MARKER.pattern})")
_DOTTED_WITH_STOP = re.compile(r"^[ #]*+\d++(?:\.\d++)++\.\s", re.MULTILINE)


def _run(stretch: Stretch) -> Any:
    looks = stretch.looks | {"link"} if stretch.link else stretch.looks
    settings = dict(setting for look, setting in _LOOKS.items() if look in looks)
    run = make("r", make("rPr", *(make(name, **given) for name, given in settings.items())))
    for text in filter(None, re.split(r"([\t\n])", stretch.text.replace("\r", ""))):
        name = {"\t": "tab", "\n": "br"}.get(text)
        run.append(make(name) if name else with_text(make("t"), text))
    return run


def _paragraph(style: str, stretches: Iterable[Stretch]) -> Any:
    paragraph = make("p", make("pPr", make("pStyle", val=style)))
    for link, group in groupby((s for s in stretches if s.text), lambda stretch: stretch.link):
        before, after = link_runs(link) if link else ([], [])
        paragraph.extend([*before, *map(_run, group), *after])
    directions = (
        unicodedata.bidirectional(c) for text in paragraph.itertext(W + "t") for c in text
    )
    if next((d for d in directions if d in ("L", "R", "AL")), "L") != "L":
        paragraph[0].append(make("bidi"))
    return paragraph


class _Builder:
    def __init__(self, document: Document, counts_clauses: bool) -> None:
        self._document, self._counts_clauses = document, counts_clauses
        self.draft = Draft(blank_file())
        text = self._text = document.text
        self._lists = Lists(self.draft, "." if _DOTTED_WITH_STOP.search(text) else "")
        self._is_source = document.format not in ("html", "pdf", "docx")
        self._is_markdown = self._is_source and is_markdown(document)
        self._links = [link for link in document.links if link.start < link.stop]

    def _stretches(self, start: int, stop: int) -> Iterator[Stretch]:
        text = self._text
        if self._is_markdown:
            yield from from_markdown(_QUOTE_MARKS.sub("", text[start:stop]))
        elif self._is_source:
            yield Stretch(re.sub(r"\s*\n\s*", " ", text[start:stop]))
        else:
            at = bisect_left(self._links, (start,))
            for link in self._links[at : bisect_left(self._links, (stop,))]:
                yield from from_notation(text[start : link.start])
                start, first = min(link.stop, stop), max(link.start, start)
                yield from from_notation(text[first:start], link.target)
            yield from from_notation(text[start:stop])

    def _numbered(self, style: str, stretches: list[Stretch], depth: int, is_item: bool) -> Any:
        """A paragraph whose number or bullet, if it has one, Word counts."""
        text = stretches[0].text if stretches else ""
        found = MARKER.match(text) if is_item or self._counts_clauses else None
        label = found[0] if found else None
        if is_item and not found and (found := BULLET.match(text)):
            label = "-"
        if not (found and label):
            return _paragraph(style, stretches)
        stretches[0] = stretches[0]._replace(text=text[found.end() :].lstrip())
        paragraph = _paragraph(style, stretches)
        set_list(paragraph[0], *self._lists.place(label, depth))
        return paragraph

    def _paragraphs(self, block: Block) -> Iterator[Any]:
        kind, start, stop, level, title = block
        if kind == "code":
            code = self._text[start:stop]
            yield _paragraph(
                "SourceCode", [Stretch(_FENCE.sub("", code) if self._is_markdown else code)]
            )
        elif kind == "heading":
            style = f"Heading{min(level or 2, N_HEADING_STYLES)}"
            words = [Stretch(title)] if self._is_source and title else self._stretches(start, stop)
            yield self._numbered(style, list(words), 0, False)
        else:
            for at, span in enumerate(self._lines(block)):
                words = [stretch for stretch in self._stretches(*span) if stretch.text]
                style = "ListParagraph" if kind == "item" else "Normal"
                depth = max(level - 1, 0) + (at > 0 and self._is_markdown)
                yield self._numbered(style, words, depth, kind == "item")

    def _lines(self, block: Block) -> Iterable[tuple[int, int]]:
        """A block, cut at the line ends that its writer meant."""
        if self._is_source and not self._is_markdown:
            return unwrapped(self._text, block.start, block.stop)
        # Markdown knows no lettered items, and takes them for more lines of the item above.
        is_cut = self._is_markdown and block.kind == "item"
        cuts = _BEFORE_ITEM.finditer(self._text, block.start, block.stop) if is_cut else ()
        bounds = [block.start, *(edge for cut in cuts for edge in cut.span()), block.stop]
        return zip(bounds[::2], bounds[1::2], strict=True)

    def _cells(self, row: Block) -> list[list[Stretch]]:
        # The line of dashes under a header belongs to its block.
        text, cells = self._text, []
        end = row.start + len(text[row.start : row.stop].partition("\n")[0])
        looks = {"strong"} if row.level else set()
        for span in cell_spans(text, row.start, end):
            padded = text[slice(*span)]
            start = span[1] - len(padded.lstrip())
            words = self._stretches(start, start + len(padded.strip()))
            cells.append(
                [Stretch(w.text.replace("\\|", "|"), w.looks | looks, w.link) for w in words]
            )
        rest = [word for cell in cells[_MOST_COLUMNS:] for word in (Stretch(" | "), *cell)]
        return [*cells[: _MOST_COLUMNS - 1], cells[_MOST_COLUMNS - 1] + rest] if rest else cells

    def _table(self, rows: Sequence[Block]) -> Any:
        contents = [self._cells(row) or [[]] for row in rows]
        n_columns = max(map(len, contents))
        table = make(
            "tbl",
            make("tblPr", make("tblStyle", val="TableGrid"), make("tblW", w=5000, type="pct")),
            make(
                "tblGrid", *(make("gridCol", w=TEXT_WIDTH // n_columns) for _ in range(n_columns))
            ),
        )
        for row, cells in zip(rows, contents, strict=True):
            cells += [[]] * (n_columns - len(cells))
            properties = make("trPr", *[make("tblHeader")] * row.level)
            table.append(
                make("tr", properties, *(make("tc", _paragraph("TableText", c)) for c in cells))
            )
        return table

    def _blocks(self) -> Iterator[Block]:
        """The document's blocks, and any units that lie outside them."""
        position, blocks = 0, self._document.blocks
        for block in blocks or [Block("paragraph", *s) for s in self._document.spans.tolist()]:
            if self._text[position : block.start].strip():
                yield Block("paragraph", position, block.start)
            yield block
            position = block.stop
        if self._text[position:].strip():
            yield Block("paragraph", position, len(self._text))

    def body(self) -> Iterator[Any]:
        rows: list[Block] = []
        for block in self._blocks():
            if rows and (block.kind != "row" or block.level):
                yield self._table(rows)
                # Word joins two tables that no paragraph parts.
                yield make("p")
                rows = []
            if block.kind == "row":
                rows.append(block)
            else:
                yield from self._paragraphs(block)
        if rows:
            yield self._table(rows)
        if rows or not self._text.strip():
            yield make("p")

    def margins(self) -> Iterator[Any]:
        for kind in ("header", "footer"):
            # A running head is given once, with the number of the first page that has it.
            texts: dict[str, str] = {}
            for aside in self._document.asides:
                if aside.kind == kind:
                    key = aside.text.replace(str(aside.page), "#") if aside.page else aside.text
                    texts.setdefault(key, aside.text)
            if texts:
                part, key = self.draft.add_part(kind)
                self.draft.roots[part].extend(
                    _paragraph("Normal", from_notation(text)) for text in texts.values()
                )
                reference = make(f"{kind}Reference", type="default")
                reference.set(R + "id", key)
                yield reference


def clean_file(document: Document, *, counts_clauses: bool = False) -> WordFile:
    """With `counts_clauses`, Word counts numbered headings and paragraphs as well as items."""
    builder = _Builder(document, counts_clauses)
    body = builder.draft.edit(builder.draft.file.package.main)[0]
    body[0][:0] = list(builder.margins())
    body[:0] = list(builder.body())
    return WordFile(Package(builder.draft.to_bytes()))

"""A Word file's paragraphs and tables as a document's text, blocks, asides and links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from multiseg.io.files import limits, warn
from multiseg.io.readers.documents._notation import struck
from multiseg.io.readers.documents._parts import (
    Assembled,
    Merge,
    Part,
    assemble,
    is_layout,
    row_text,
)
from multiseg.io.readers.documents.word._embedded import embedded_parts
from multiseg.io.readers.documents.word._file import WordFile
from multiseg.io.readers.documents.word._markup import OFF, W
from multiseg.io.readers.documents.word._model import (
    PAGE_FIELDS,
    Paragraph,
    Piece,
    Row,
    Story,
    Table,
    paragraphs_of,
)
from multiseg.io.readers.documents.word._package import Package
from multiseg.io.readers.documents.word._styles import Look, written
from multiseg.text import AsideKind

# A longer cell is a sentence, and no column's name.
_LONGEST_NAME = 60


def _written(pieces: Sequence[Piece], texts: Sequence[str]) -> str:
    """The text, with its struck, raised and lowered stretches written as such."""
    if not any(p.look.is_struck or p.look.shift for p in pieces):
        return "".join(texts)
    # A note's mark is raised already, and a paragraph that is raised whole only stands higher.
    shown = [
        (piece.look.is_struck, piece.look.shift if piece.text else 0, text)
        for piece, text in zip(pieces, texts, strict=True)
        if text
    ]
    has_baseline = any(not shift for _, shift, _ in shown)
    whole = ""
    for is_struck, stretch in groupby(shown, lambda item: item[0]):
        words = ""
        for shift, group in groupby(stretch, lambda item: item[1] * has_baseline):
            words += written("".join(item[2] for item in group), Look(shift=shift))
        whole += "\n".join(map(struck, words.split("\n"))) if is_struck else words
    return whole


def _links(pieces: Sequence[Piece], texts: Sequence[str]) -> list[tuple[str, str]]:
    if not any(piece.link for piece in pieces):
        return []
    shown = (
        pair for pair in zip(pieces, texts, strict=True) if pair[1] or pair[0].kind == "drawing"
    )
    return [
        (" ".join("".join(text for _, text in group).split()), target)
        for target, group in groupby(shown, lambda pair: pair[0].link)
    ]


def _is_bold(row: Row) -> bool:
    pieces = (piece for paragraph in paragraphs_of([row]) for piece in paragraph.pieces)
    return all(piece.look.is_bold for piece in pieces if piece.text.strip())


def _is_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))


def _is_header(table: Table, rows: Sequence[tuple[Row, list[str]]]) -> bool:
    """Whether the first of some rows names the columns, to judge by it and the next."""
    row, texts = rows[0]
    if row.is_repeated or len(rows) == 1:
        return row.is_repeated
    next_row, below = rows[1]
    if _is_bold(row) and not _is_bold(next_row):
        return True
    if not all(_is_name(text) and len(text) <= _LONGEST_NAME for text in texts if text):
        return False
    # Two plain columns are as often labels and their values, unless all the values are figures.
    is_over_figures = not any(_is_name(later[-1]) for _, later in rows[1:])
    return table.styles_first_row or len(texts) > 2 or (is_over_figures and bool(below[-1]))


def _merges(table: Table) -> list[list[Merge]]:
    """For each row, the merged cells that start in it."""
    rows: list[list[Merge]] = []
    above: dict[int, Merge] = {}
    for row in table.rows:
        rows.append(own := list[Merge]())
        for cell in row.cells:
            if cell.joins_above and cell.column in above:
                above[cell.column].n_rows += 1
            elif cell.joins_left and own:
                own[-1].n_columns += cell.width
            else:
                own.append(Merge(cell.column, cell.width))
                above[cell.column] = own[-1]
    return [[merge for merge in own if merge.n_columns * merge.n_rows > 1] for own in rows]


def _joined(parts: Sequence[Part], separator: str) -> Part:
    links = [link for part in parts for link in part.links]
    return replace(parts[0], text=separator.join(part.text for part in parts), links=links)


class _Parts:
    def __init__(self, package: Package, name: str, may_embed: bool = True) -> None:
        self._package, self._name, self._may_embed = package, name, may_embed
        self._n_markup = package.n_markup
        self._n_notes = 0
        # Notes, comments and text boxes follow the paragraph or the table that they belong to.
        self._waiting: list[tuple[str, Piece]] = []
        self._is_in_margin = False

    def _texts(self, pieces: Sequence[Piece]) -> list[str]:
        texts = ["" if piece.text == "\xad" else piece.text for piece in pieces]
        for at, piece in enumerate(pieces):
            if piece.stories or piece.lettering or piece.pictures or piece.reading:
                is_counted = piece.element.get(W + "customMarkFollows", "0") in OFF
                if piece.kind in ("footnote", "endnote") and is_counted:
                    self._n_notes += 1
                    texts[at] = f"[{self._n_notes}]"
                self._waiting.append((texts[at], piece))
            elif self._is_in_margin and piece.fields and piece.fields[-1].name in PAGE_FIELDS:
                # The file holds the number of whichever page was drawn last.
                texts[at] = "#" if piece.element is piece.fields[-1].begin else ""
        return texts

    def _paragraph(self, paragraph: Paragraph, initial: list[Piece]) -> Part | None:
        pieces, format = initial + paragraph.pieces, paragraph.format
        texts = self._texts(pieces)
        text, links = _written(pieces, texts), _links(pieces, texts)
        if not text.strip():
            return None
        if format.is_code:
            return Part("code", text.rstrip().lstrip("\n"), links=links)
        lines = [text] if format.heading_level else text.split("\n")
        text = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
        text = f"{paragraph.label} {text}" if paragraph.label else text
        if paragraph.is_contents:
            return Part("paragraph", text, aside="contents")
        if format.heading_level:
            return Part("heading", text, format.heading_level, links=links)
        if paragraph.label is not None:
            return Part("item", text, paragraph.depth + 1, links=links)
        return Part("paragraph", text, links=links)

    def _table(self, table: Table) -> list[Part]:
        parts: list[Part] = []
        rows: list[tuple[Row, list[str]]] = []
        first = None
        for row, merged in zip(table.rows, _merges(table), strict=True):
            cells: list[list[Part]] = [[] for cell in row.cells[:1] for _ in range(cell.column)]
            for cell in row.cells:
                cells.append(list(self.of(cell.story, in_cell=True)))
                cells += [[] for _ in range(cell.width - 1)]
            inner = [part for cell in cells for part in cell]
            if is_layout(cells) or any(part.aside for part in inner):
                parts += inner
            elif inner:
                texts = [" ".join([part.text for part in cell]) for cell in cells]
                links = [link for part in inner for link in part.links]
                parts.append(Part("row", row_text(texts), links=links, merged=merged))
                # A title that spans the table stands above its names.
                if rows or len(row.cells) > 1:
                    first = first or parts[-1]
                    rows.append((row, texts))
        if first:
            first.level = int(_is_header(table, rows))
        return parts

    def _attached(self) -> Iterator[Part]:
        waiting, self._waiting = self._waiting, []
        for mark, piece in waiting:
            yield from (Part("paragraph", " ".join(line.split())) for line in piece.lettering)
            if piece.reading:
                yield Part("paragraph", piece.reading, aside="reading")
            inner = [part for story in piece.stories for part in self.of(story)]
            parts = [part for part in inner if part.aside != "picture"]
            yield from (Part("paragraph", own, aside="picture") for own in piece.pictures)
            yield from (part for part in inner if part.aside == "picture")
            if parts and piece.kind == "comment":
                parts = [replace(_joined(parts, "\n"), aside="comment")]
            elif parts and mark:
                parts[0].text = f"{mark} {parts[0].text}"
            yield from parts

    def _embedded(self, part: str) -> list[Part]:
        entry, parts = self._package.entry(part), None
        if entry and self._may_embed:
            # Each use counts, and so does all that an inner file unpacks to.
            data = self._package.read(entry)
            inner = Package(data) if part.lower().endswith(".docx") else None
            self._n_markup += inner.n_markup if inner else len(data)
            limits.check_unpacked_size(self._n_markup, self._n_markup)
            if inner:
                return list(_Parts(inner, self._name, may_embed=False).of(WordFile(inner).body))
            parts = embedded_parts(data, part, self._name)
        if parts is None:
            warn(self._name, "it embeds a document that was not read; save it again in Word")
        return parts or []

    def of(self, story: Story, in_cell: bool = False) -> Iterator[Part]:
        start = 0
        for stop, part in story.embedded:
            yield from self._blocks(story.blocks[start:stop], in_cell)
            yield from self._embedded(part)
            start = stop
        yield from self._blocks(story.blocks[start:], in_cell)

    def _blocks(self, blocks: list[Paragraph | Table], in_cell: bool) -> Iterator[Part]:
        initial: list[Piece] = []
        terms: list[Part] = []
        for block, after in zip(blocks, [*blocks[1:], None], strict=False):
            goes_on = isinstance(after, Paragraph) and not after.format.heading_level
            if isinstance(block, Table):
                yield from self._table(block)
            elif block.format.is_drop_cap and isinstance(after, Paragraph):
                # A drop cap is lowered to fit its frame.
                initial += (replace(p, look=p.look._replace(shift=0)) for p in block.pieces)
            else:
                part, initial = self._paragraph(block, initial), []
                if part and part.kind == "paragraph" and not part.aside:
                    terms.append(part)
                    part = None
                    if block.format.is_term and goes_on:
                        continue
                if terms:
                    yield terms[0] if len(terms) == 1 else _joined(terms, "\n")
                    terms = []
                if part:
                    yield part
            if self._waiting and not in_cell:
                yield from self._attached()

    def margins(self, file: WordFile, kind: AsideKind) -> Iterator[Part]:
        self._is_in_margin = True
        stories = (margin.story for margin in file.margins if margin.kind == kind)
        parts = {part.text: part for story in stories for part in self.of(story)}
        for text, part in parts.items():
            if part.aside == "picture":
                yield part
                continue
            if part.kind == "row":
                text = " ".join(text.replace("| ", "").removesuffix("|").split())
            is_number = "#" in text and not any(map(str.isalnum, text))
            yield replace(part, text=text, aside="page number" if is_number else kind)
        self._is_in_margin = False


def assembled(file: WordFile, name: str) -> Assembled:
    reader = _Parts(file.package, name)
    body: list[Part] = []
    # Many programs give each line of code a paragraph of its own.
    for is_code, run in groupby(reader.of(file.body), lambda p: p.kind == "code" and not p.aside):
        parts = list(run)
        body += [_joined(parts, "\n")] if is_code else parts
    if file.missing:
        warn(name, f"its {' and '.join(sorted(kind + 's' for kind in file.missing))} are missing")
    is_blank = all(part.aside == "picture" for part in body) and not file.embeds_documents
    if is_blank and next(file.body.element.iter(W + "drawing", W + "pict"), None) is not None:
        raise ValueError("it holds pictures but no text; if it is a scan, it needs OCR first")
    parts = [*reader.margins(file, "header"), *body, *reader.margins(file, "footer")]
    return assemble(parts)._replace(had_revisions=bool(file.revised))

"""Read a Word file as it would be with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.package import Package
from lxml import etree

from multiseg.io.files import limits, warn
from multiseg.io.readers.documents._parts import Part, is_layout, row_text
from multiseg.io.readers.documents._word_styles import Numbering, Styles, W, integer, value

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_TEXT = frozenset({W + "t", _MATH + "t"})
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS[W + "noBreakHyphen"] = "-"
_NOTES = {W + "footnoteReference": "footnote", W + "endnoteReference": "endnote"}
# A fallback repeats its text box for older programs, and ruby repeats its word as sounds.
_UNREAD = frozenset({
    W + "del", W + "moveFrom", W + "pPr", W + "rPr", W + "rt", W + "sdtPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
})  # fmt: skip
_RELATED = {
    "styles": RELATIONSHIP_TYPE.STYLES, "numbering": RELATIONSHIP_TYPE.NUMBERING,
    "footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES,
}  # fmt: skip
_MEDIA = re.compile(r"(?:media|embeddings|fonts)/[^/]*(?<!\.xml)\Z")
_MOST_COLUMNS = 63  # Word's own limit
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError),
    *(OpcError, etree.LxmlError, KeyError, AttributeError, TypeError, ValueError),
)


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """The elements of some kinds, through content controls and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD:
            yield from _children(child, *tags)


def _is_hidden(properties: Any) -> bool:
    return len(properties) > 0 and value(properties, "vanish") not in (None, "0", "false", "off")


def _is_removed(properties: Any) -> bool:
    return properties is not None and any(
        child.tag in (W + "del", W + "moveFrom") for child in properties
    )


class _Body:
    def __init__(self, roots: dict[str, Any]) -> None:
        self._styles, self._numbering = Styles(roots["styles"]), Numbering(roots["numbering"])
        self._notes = {
            (kind, note.get(W + "id")): note
            for kind in _NOTES.values()
            if roots[kind] is not None
            for note in roots[kind]
        }
        self._n_notes = 0
        # Footnotes and text boxes follow the paragraph or the table that they belong to.
        self._waiting: list[tuple[str, Any]] = []
        self.n_unread = 0

    def _gather(self, element: Any, pieces: list[str]) -> None:
        for child in element:
            tag = child.tag
            if tag in _TEXT:
                pieces.append(child.text or "")
            elif tag in _UNREAD:
                if tag == W + "rPr" and element.tag == W + "r" and _is_hidden(child):
                    return
            elif tag in _CHARACTERS:
                pieces.append(_CHARACTERS[tag])
            elif tag in _NOTES:
                note = self._notes.pop((_NOTES[tag], child.get(W + "id")), None)
                if note is not None:
                    self._n_notes += 1
                    pieces.append(f"[{self._n_notes}]")
                    self._waiting.append((f"[{self._n_notes}] ", note))
            elif tag == W + "txbxContent":
                self._waiting.append(("", child))
            else:
                self._gather(child, pieces)

    def _paragraph(self, properties: Any, text: str) -> Iterator[Part]:
        format = self._styles.format_of(properties)
        label = self._numbering.next_label(format)
        if format.is_contents or not text.strip():
            return
        if format.is_code:
            yield Part("code", text.rstrip().lstrip("\n"))
            return
        lines = [text] if format.heading_level else text.split("\n")
        text = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
        text = f"{label} {text}" if label else text
        if format.heading_level:
            yield Part("heading", text, format.heading_level)
        elif label is not None:
            yield Part("item", text, format.list_level + 1)
        else:
            yield Part("paragraph", text)

    def _table(self, table: Any) -> Iterator[Part]:
        for row in _children(table, W + "tr"):
            properties = row.find(W + "trPr")
            if _is_removed(properties):
                continue
            n_skipped = min(integer(properties, "gridBefore", 0), _MOST_COLUMNS)
            cells: list[list[Part]] = [[] for _ in range(n_skipped)]
            for cell in _children(row, W + "tc"):
                if cell.find(f"{W}tcPr/{W}cellDel") is None:
                    width = integer(cell.find(W + "tcPr"), "gridSpan", 1)
                    cells.append(list(self.parts(cell, in_cell=True)))
                    cells += [[] for _ in range(min(width - 1, _MOST_COLUMNS - len(cells)))]
            if is_layout(cells):
                yield from (part for cell in cells for part in cell)
            elif any(cells):
                is_header = value(properties, "tblHeader") not in (None, "0", "false", "off")
                texts = (" ".join(part.text for part in cell) for cell in cells)
                yield Part("row", row_text(texts), int(is_header))

    def _asides(self) -> Iterator[Part]:
        waiting, self._waiting = self._waiting, []
        for label, container in waiting:
            for part in self.parts(container):
                part.text, label = label + part.text, ""
                yield part

    def parts(self, container: Any, in_cell: bool = False) -> Iterator[Part]:
        pieces: list[str] = []
        for element in _children(container, W + "p", W + "tbl", W + "altChunk"):
            if element.tag == W + "p":
                self._gather(element, pieces)
                properties = element.find(W + "pPr")
                # With its mark deleted, a paragraph runs on into the next.
                if properties is not None and _is_removed(properties.find(W + "rPr")):
                    continue
                yield from self._paragraph(properties, "".join(pieces))
            else:
                self.n_unread += element.tag == W + "altChunk"
                yield from self._paragraph(None, "".join(pieces))
                yield from self._table(element)
            pieces = []
            if self._waiting and not in_cell:
                yield from self._asides()
        yield from self._paragraph(None, "".join(pieces))


def _root(part: Any) -> Any:
    return part.element if hasattr(part, "element") else parse_xml(part.blob)


def _check_archive(sizes: dict[str, int]) -> None:
    if "[Content_Types].xml" not in sizes or not any(n.lower().startswith("word/") for n in sizes):
        raise ValueError("it is a zip file, but no Word file; unpack it or export its text")
    # The sizes that an archive states can be trusted, since no more than that is unpacked.
    n_markup = sum(size for name, size in sizes.items() if not _MEDIA.search(name))
    limits.check_unpacked_size(n_markup, sum(sizes.values()))


@contextmanager
def _opening() -> Iterator[None]:
    """The libraries report a broken file with whatever error they meet first."""
    try:
        yield
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:100]
        raise ValueError(f"it is a damaged Word or zip file ({cause})") from None


def word_parts(data: bytes, name: str) -> list[Part]:
    with _opening(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    _check_archive(sizes)
    with _opening():
        package = Package.open(io.BytesIO(data))
    if any("purl.oclc.org" in (link.reltype or "") for link in package.rels.values()):
        raise ValueError("it is a Strict Open XML file; save it as an ordinary Word document")
    with _opening():
        main = package.main_document_part
        related = {r.reltype: r.target_part for r in main.rels.values() if not r.is_external}
        document = _root(main)
        roots = {key: _root(related[t]) if t in related else None for key, t in _RELATED.items()}
    body = _Body(roots)
    parts: list[list[Part]] = []
    for part in body.parts(document):
        # Many programs give each line of code a paragraph of its own.
        if part.kind == "code" and parts and parts[-1][0].kind == "code":
            parts[-1].append(part)
        else:
            parts.append([part])
    if body.n_unread:
        warn(name, "it embeds other documents, which were not read; save it again in Word")
    elif not parts and next(document.iter(W + "drawing", W + "pict"), None) is not None:
        raise ValueError("it holds pictures but no text; if it is a scan, it needs OCR first")
    return [replace(run[0], text="\n".join(part.text for part in run)) for run in parts]

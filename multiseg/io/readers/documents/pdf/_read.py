"""Read a PDF: its body in reading order, with its headings and pages, and its asides."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

import pypdfium2
import pypdfium2.raw as pdfium

from multiseg.io.files import limits, warn
from multiseg.io.readers.documents._parts import Part
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._characters import mend_characters
from multiseg.io.readers.documents.pdf._columns import in_reading_order
from multiseg.io.readers.documents.pdf._contents import set_contents_aside
from multiseg.io.readers.documents.pdf._headings import (
    Bookmark,
    heading_levels,
    mark_bookmarks,
    mark_tagged_headings,
    with_labels_joined,
)
from multiseg.io.readers.documents.pdf._line_numbers import set_line_numbers_aside
from multiseg.io.readers.documents.pdf._load import PageLoader
from multiseg.io.readers.documents.pdf._margins import set_margins_aside
from multiseg.io.readers.documents.pdf._page import Page
from multiseg.io.readers.documents.pdf._paragraphs import paragraphs
from multiseg.io.readers.documents.pdf._rows import add_stray_cells
from multiseg.io.readers.documents.pdf._size import Inventory
from multiseg.io.readers.documents.pdf._text import parts_of, with_asides

# PDFium may not be called from two threads at once, even for different files.
_LOCK = threading.Lock()
_MOST_BOOKMARKS = 50_000
# The notice that stands in for an XFA form has fewer characters, in all its languages.
_LONGEST_NOTICE = 3000


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise ValueError("it is an encrypted PDF; save a copy without the password") from None
        raise ValueError("it is a damaged or cut short PDF, or no PDF") from None


def _bookmarks(document: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for entry in islice(document.get_toc(), _MOST_BOOKMARKS):
        target = entry.get_dest()
        page = None if target is None else target.get_index()
        if page is not None and page < len(document):
            try:
                yield Bookmark(entry.get_title(), entry.level + 1, page)
            except UnicodeError:
                continue


def _decrypted(document: pypdfium2.PdfDocument) -> bytes:
    """A file that opens with no password may still be encrypted. Its copy stays packed."""
    copy = io.BytesIO()
    document.save(copy, flags=pdfium.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


def _pages(document: pypdfium2.PdfDocument, has_layers: bool, name: str) -> list[Page]:
    if document.get_formtype() != pdfium.FORMTYPE_NONE:
        # pypdfium2's own call would load each page's fields twice, and run an XFA form.
        settings = pdfium.FPDF_FORMFILLINFO(version=2, xfa_disabled=True)
        form = pdfium.FPDFDOC_InitFormFillEnvironment(document, settings)
    else:
        form = None
    pages, broken, n_chars, loader = [], [], 0, PageLoader(document, form, has_layers)
    try:
        for number in range(len(document)):
            try:
                pages.append(loader.load(number))
            except pypdfium2.PdfiumError:
                pages.append(Page(number))
                broken.append(number)
            n_chars += sum([len(line.text) for line in pages[-1].lines])
            limits.check_pdf_text(n_chars)
    finally:
        loader.close()
        pdfium.FPDFDOC_ExitFormFillEnvironment(form)
    if len(broken) == len(pages):
        raise ValueError("it is a damaged PDF: none of its pages can be read")
    if broken:
        warn(name, f"{_listed(broken)} damaged and could not be read")
    return pages


def _refuse_xfa(document: pypdfium2.PdfDocument, pages: Sequence[Page]) -> None:
    """Some XFA forms are drawn on their pages too, with ordinary fields, and those are read."""
    kind = document.get_formtype()
    if kind in (pdfium.FORMTYPE_XFA_FULL, pdfium.FORMTYPE_XFA_FOREGROUND):
        text = "".join(line.text for page in pages for line in page.lines)
        is_notice = len(pages) == 1 and len(text) < _LONGEST_NOTICE
        is_notice &= not text or any(word in text for word in ("Adobe", "Acrobat", "PDF", "viewer"))
        if kind == pdfium.FORMTYPE_XFA_FULL or (is_notice and not pages[0].has_fields):
            raise ValueError(
                "it is an XFA form, whose pages hold only a notice to use another viewer; "
                "open it in Adobe Reader and print it to a PDF"
            )


def _listed(pages: Sequence[int]) -> str:
    shown = ", ".join(str(page + 1) for page in pages[:5])
    more = f" and {len(pages) - 5:,} more" if len(pages) > 5 else ""
    return f"page {shown} is" if len(pages) == 1 else f"pages {shown}{more} are"


def _report_pictures(pages: Sequence[Page], name: str) -> None:
    scans = [
        number for number, page in enumerate(pages) if page.pictured > (0.6 if page.lines else 0)
    ]
    if not any(page.lines or page.stamps for page in pages):
        kind = "a scanned PDF, with pictures but" if scans else "a PDF that is blank or drawn, with"
        raise ValueError(f"it is {kind} no text; it needs OCR first")
    if scans:
        warn(
            name,
            f"{_listed(scans)} scanned or mostly picture, and any words in the picture need OCR",
        )


def _load(data: bytes, name: str) -> tuple[list[Page], list[Bookmark]]:
    inventory = Inventory(data)
    with _LOCK, closing(_open(data)) as document:
        limits.check_page_count(len(document))
        if pdfium.FPDF_GetSecurityHandlerRevision(document) >= 0:
            inventory = Inventory(_decrypted(document))
        inventory.check_pages(len(document))
        has_layers = inventory.has_layers
        del inventory
        pages = _pages(document, has_layers, name)
        _refuse_xfa(document, pages)
        return pages, list(_bookmarks(document))


def pdf_parts(data: bytes, name: str) -> tuple[list[Part], int]:
    """Its blocks and asides, and its number of pages."""
    pages, bookmarks = _load(data, name)
    if garbled := mend_characters(pages):
        warn(name, f"{_listed(garbled)} partly in a font that does not say which letters it draws")
    body = Body.of(pages)
    set_margins_aside(pages, body)
    set_line_numbers_aside(pages)
    _report_pictures(pages, name)
    for page in pages:
        page.lines = in_reading_order(page, body)
    set_contents_aside(pages, body)
    mark_tagged_headings(pages)
    mark_bookmarks(pages, bookmarks, body)
    add_stray_cells(pages, body)
    groups = with_labels_joined(list(paragraphs(pages, body)), body)
    parts = parts_of(groups, heading_levels(groups, body), body)
    return list(with_asides(parts, pages)), len(pages)

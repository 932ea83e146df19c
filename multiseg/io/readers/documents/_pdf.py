"""Read the body of a PDF in reading order, with its headings and pages."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

import pypdfium2
import pypdfium2.raw as pdfium

from multiseg.io.files import limits, warn
from multiseg.io.readers.documents._parts import Part
from multiseg.io.readers.documents._pdf_columns import in_reading_order
from multiseg.io.readers.documents._pdf_headings import Bookmark, heading_levels, mark_bookmarks
from multiseg.io.readers.documents._pdf_lines import HYPHEN, Page, read_page
from multiseg.io.readers.documents._pdf_margins import drop_running_heads
from multiseg.io.readers.documents._pdf_paragraphs import Body, paragraphs
from multiseg.io.readers.documents._pdf_text import parts_of

# PDFium may not be called from two threads at once, even for different files.
_LOCK = threading.Lock()
_MOST_BOOKMARKS = 50_000
# What comes of a font that does not say which characters its shapes stand for.
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_WARNED_SHARE, _REFUSED_SHARE = 0.03, 0.3
_TO_MEND = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\xa0\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]+")
# TeX draws an accent, and then the letter under it. An acute accent may also be an apostrophe.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_ACCENTED = re.compile(r"([¨ˆ˜ˇ]|´(?=[aeiıouAEIOU]))([a-zA-Zı])")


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


def _pages(document: pypdfium2.PdfDocument, name: str) -> list[Page]:
    limits.check_page_count(len(document))
    pages, broken, n_chars = [], [], 0
    for number in range(len(document)):
        try:
            with closing(document[number]) as source:
                pages.append(read_page(source, number))
        except pypdfium2.PdfiumError:
            pages.append(Page())
            broken.append(number)
        n_chars += sum(len(line.text) for line in pages[-1].lines)
        limits.check_pdf_text(n_chars)
    if len(broken) == len(pages):
        raise ValueError("it is a damaged PDF: none of its pages can be read")
    if broken:
        warn(name, f"{_listed(broken)} damaged and could not be read")
    return pages


def _listed(pages: Sequence[int]) -> str:
    shown = ", ".join(str(page + 1) for page in pages[:5])
    more = f" and {len(pages) - 5:,} more" if len(pages) > 5 else ""
    return f"page {shown} is" if len(pages) == 1 else f"pages {shown}{more} are"


def _mended(found: re.Match[str]) -> str:
    """Ligatures and other shapes of letters become the letters, and control codes go."""
    return unicodedata.normalize("NFKC", _UNREADABLE.sub("", found[0]).replace("\f", " "))


def _composed(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
    return letter if len(letter) == 1 else found[0]


def _mend_characters(pages: Sequence[Page], name: str) -> None:
    n_chars, n_unreadable, garbled = 0, 0, []
    for number, page in enumerate(pages):
        text = "".join(line.text for line in page.lines + page.stamps)
        n_own = len(_UNREADABLE.findall(text))
        n_chars, n_unreadable = n_chars + len(text), n_unreadable + n_own
        if n_own > _WARNED_SHARE * len(text) + 50:
            garbled.append(number)
        if _TO_MEND.search(text) or _ACCENTED.search(text):
            for lines in (page.lines, page.stamps):
                for line in lines:
                    line.text = _ACCENTED.sub(_composed, _TO_MEND.sub(_mended, line.text)).strip()
                lines[:] = [line for line in lines if line.text]
    if n_unreadable > _REFUSED_SHARE * n_chars:
        raise ValueError("its fonts do not say which letters they draw; it needs OCR first")
    if garbled:
        warn(name, f"{_listed(garbled)} partly in a font that does not say which letters it draws")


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


def pdf_parts(data: bytes, name: str) -> tuple[list[Part], int]:
    """Its blocks, and its number of pages."""
    with _LOCK, closing(_open(data)) as document:
        pages = _pages(document, name)
        bookmarks = list(_bookmarks(document))
    _mend_characters(pages, name)
    body = Body.of(pages)
    drop_running_heads(pages, body.style.size, body.leading * body.style.size)
    _report_pictures(pages, name)
    for page in pages:
        page.lines = in_reading_order(page.lines, body.width)
    mark_bookmarks(pages, bookmarks, body)
    groups = list(paragraphs(pages, body))
    parts = list(parts_of(groups, heading_levels(groups, body), body))
    for part in parts:
        part.text = part.text.replace(HYPHEN, "-")
    return parts, len(pages)

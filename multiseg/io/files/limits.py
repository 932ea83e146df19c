"""How much input is accepted. Each limit is far above real use and is checked before the work."""

import re
from itertools import islice

MAX_DOCUMENT_BYTES = 100_000_000  # of one file or one row, after decompression
MAX_HTML_BYTES = 20_000_000
MAX_PDF_PAGES = 10_000
MAX_PDF_CHARS = 40_000_000
MAX_PDF_BYTES = 500_000_000  # unpacked, without its pictures
MAX_PDF_STREAM_BYTES = 100_000_000  # of one font or other stream, unpacked
MAX_PDF_PAGE_BYTES = 25_000_000  # of one page's drawing, unpacked
MAX_PDF_PAGE_TEXT_BYTES = 2_000_000  # of the strings in that
MAX_WORD_MARKUP_BYTES = 100_000_000  # unpacked
MAX_WORD_BYTES = 300_000_000  # unpacked, with its pictures
MAX_UNITS = 2_000_000  # in one document
MAX_JSON_NESTING = 200
MAX_HTML_NESTING = 2000
MAX_JSON_VALUES = 10_000_000  # in one file or one line
MAX_CSV_SEPARATORS = 2_000_000  # in one row
MAX_SET_DOCUMENTS = 20_000
MAX_SET_CHARS = 200_000_000
MAX_SECONDS = 10**9  # of a caption's time

_STOPS = ".!?。！？។៕།။።۔։\n\r"
_UNIT_END = re.compile(rf"[{_STOPS}][\s{_STOPS}]*+")


def too_large(what: str) -> ValueError:
    return ValueError(
        f"{what} is over the limit of {MAX_DOCUMENT_BYTES / 1e6:,g} MB for one document; "
        "split it, or put a corpus in JSON Lines, one document a line"
    )


def check_nesting(depth: int, limit: int) -> None:
    if depth > limit:
        raise ValueError(f"its nesting is over the limit of {limit:,} levels")


def check_unit_count(n_units: int) -> None:
    if n_units > MAX_UNITS:
        raise ValueError(
            f"it is over the limit of {MAX_UNITS:,} units (sentences, lines or cues) "
            "for one document; split it"
        )


def check_html_size(n_bytes: int) -> None:
    if n_bytes > MAX_HTML_BYTES:
        raise ValueError(f"it is over the limit of {MAX_HTML_BYTES / 1e6:,g} MB for HTML")


def check_page_count(n_pages: int) -> None:
    if n_pages > MAX_PDF_PAGES:
        raise ValueError(f"it is over the limit of {MAX_PDF_PAGES:,} pages; split it")


def check_pdf_text(n_chars: int) -> None:
    if n_chars > MAX_PDF_CHARS:
        raise ValueError(f"it is over the limit of {MAX_PDF_CHARS:,} characters for PDF; split it")


def check_pdf_streams(n_bytes_in_one: int, n_bytes: int) -> None:
    if n_bytes_in_one > MAX_PDF_STREAM_BYTES or n_bytes > MAX_PDF_BYTES:
        raise ValueError(
            f"unpacked, it is over the limit of {MAX_PDF_BYTES / 1e6:,g} MB for a PDF without its "
            f"pictures, or {MAX_PDF_STREAM_BYTES / 1e6:,g} MB for one of its parts"
        )


def check_pdf_page(n_bytes: int, n_text_bytes: int) -> None:
    if n_bytes > MAX_PDF_PAGE_BYTES or n_text_bytes > MAX_PDF_PAGE_TEXT_BYTES:
        raise ValueError(
            f"unpacked, one of its pages is over the limit of {MAX_PDF_PAGE_BYTES / 1e6:,g} MB of "
            f"drawing, or {MAX_PDF_PAGE_TEXT_BYTES / 1e6:,g} MB of text"
        )


def check_unpacked_size(n_markup_bytes: int, n_bytes: int) -> None:
    if n_markup_bytes > MAX_WORD_MARKUP_BYTES or n_bytes > MAX_WORD_BYTES:
        raise ValueError(
            f"unpacked, it is over the limit of {MAX_WORD_MARKUP_BYTES / 1e6:,g} MB of text and "
            f"markup, or {MAX_WORD_BYTES / 1e6:,g} MB with pictures; split it"
        )


def check_set_size(n_documents: int, n_chars: int) -> None:
    if n_documents > MAX_SET_DOCUMENTS or n_chars > MAX_SET_CHARS:
        raise ValueError(
            f"one set is over the limit of {MAX_SET_DOCUMENTS:,} documents or "
            f"{MAX_SET_CHARS:,} characters; divide it, and align the parts with --sets"
        )


def check_raw_text(text: str) -> None:
    """Count the places where a unit could end, which is far cheaper than finding the units."""
    if len(text) > MAX_UNITS and sum(map(text.count, _STOPS)) > MAX_UNITS:
        check_unit_count(sum(1 for _ in islice(_UNIT_END.finditer(text), MAX_UNITS + 1)))

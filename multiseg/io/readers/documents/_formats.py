"""Recognise a page, a Word file or a PDF, and call its reader."""

import re

from multiseg.io.readers.documents._parts import Assembled, assemble

_HTML = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.{0,500}?-->\s*+)?<(?:!doctype\s++html|html[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_PDF = re.compile(rb"\s*+%PDF-\d")
# Readers of PDFs allow this much before the header, which some web servers add.
_PDF_HEADER_BYTES = 1024


def looks_like_html(head: str) -> bool:
    return _HTML.match(head) is not None


def binary_format(head: bytes, suffix: str) -> str | None:
    """The format that a file's first bytes show, whatever the file is called."""
    if _PDF.match(head) or (suffix == ".pdf" and b"%PDF-" in head[:_PDF_HEADER_BYTES]):
        return "pdf"
    return "docx" if head.startswith(b"PK\x03\x04") else None


def read_html(page: str, name: str) -> Assembled:
    from multiseg.io.readers.documents._html import html_parts

    parts = html_parts(page, name)
    code = [part.text for part in parts if part.kind == "code"]
    # Mail archives and standards put a whole plain text in one <pre>.
    if len(code) == 1 and len(code[0]) > max(2000, 0.9 * sum(len(part.text) for part in parts)):
        return Assembled("\n\n".join(part.text for part in parts), None, None)
    return assemble(parts)


def read_word(data: bytes, name: str) -> Assembled:
    from multiseg.io.readers.documents._word import word_parts

    return assemble(word_parts(data, name))


def read_pdf(data: bytes, name: str) -> Assembled:
    from multiseg.io.readers.documents._pdf import pdf_parts

    return assemble(*pdf_parts(data, name))

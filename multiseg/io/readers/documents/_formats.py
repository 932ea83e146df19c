"""Recognise a page, a Word file or a PDF, and call its reader."""

import re

from multiseg.io.files import decode, limits
from multiseg.io.readers.documents._parts import Assembled, assemble

_HTML = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.{0,500}?-->\s*+)?<(?:!doctype\s++html|html[\s>])",
    re.IGNORECASE | re.DOTALL,
)
# chardet reads every other label as the WHATWG Encoding standard does.
_ASCII_LABEL = re.compile(
    rb"(?i)(<meta[^<>]{0,200}charset ?= ?[\"']?)(?:(?:us-)?ascii|ansi_x3.4-1968)"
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


def _read_html(data: bytes, name: str, encoding: str | None) -> Assembled:
    from multiseg.io.readers.documents.html import html_parts

    limits.check_html_size(len(data))
    data = _ASCII_LABEL.sub(rb"\1windows-1252", data[:4096], count=1) + data[4096:]
    parts = html_parts(decode(data, name, encoding), name)
    code = [part.text for part in parts if part.kind == "code" and not part.aside]
    # Mail archives and standards put a whole plain text in one <pre>.
    found = assemble(parts)
    if len(code) == 1 and len(code[0]) > max(2000, 0.9 * len(found.text)):
        return found._replace(blocks=None)
    return found


def read(data: bytes, name: str, format: str, encoding: str | None) -> Assembled:
    """The text, the blocks and the pages of a file whose format is "html", "pdf" or "docx"."""
    if format == "pdf":
        from multiseg.io.readers.documents.pdf import pdf_parts

        return assemble(*pdf_parts(data, name))
    if format == "docx":
        from multiseg.io.readers.documents.word import Package, WordFile, assembled

        return assembled(WordFile(Package(data)), name)
    return _read_html(data, name, encoding)

"""Turn bytes into text. Unless the user names the encoding, chardet does."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from multiseg.io.files import limits
from multiseg.io.files._errors import warn

SAMPLE_BYTES = 1 << 16

# What people bring that holds text in a form that is not read here, and what they can do.
_ADVICE = {
    rb"PK\x03\x04": "a zip file, as Word, Excel and e-book files are; unpack it or export its text",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Word or Excel file; save it as .docx or CSV",
    rb"\{\\rtf\d": "a Word or other RTF file; save it as .docx or plain text",
    rb"%PDF-\d": "a PDF file, not text",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it, or use gzip, bzip2 or xz",
    rb"(?s).{257}ustar(\x00|  \x00)": "a tar archive; unpack it",
    rb"PAR1\x15": "a Parquet file; export it as JSON Lines or CSV",
}


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "ascii")
    except (LookupError, TypeError):
        raise ValueError(
            f"unknown encoding {encoding!r}; use a name such as utf-8, utf-16 or cp1252"
        ) from None


def preview(head: bytes) -> str:
    """The ASCII in a file's first bytes, in any encoding: enough to tell its format."""
    return head[:8192].replace(b"\0", b"").decode("ascii", "ignore")


def _refuse_other_formats(head: bytes) -> None:
    for signature, advice in _ADVICE.items():
        if re.match(signature, head):
            raise ValueError(f"it is {advice}")


def _guessed(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)
    encoding = found["encoding"]
    if encoding is None:
        raise ValueError("it is a binary file, not text; if it is text, give its encoding")
    is_declared = found["confidence"] == 1 or found["mime_type"] in ("text/html", "text/xml")
    if encoding != "utf-8" and not is_declared:
        warn(name, f"not UTF-8, so its encoding was guessed as {encoding}; give it if it is not")
    return encoding


def _invalid(error: UnicodeError, encoding: str | None) -> ValueError:
    if not isinstance(error, UnicodeDecodeError):
        return ValueError(f"it is not valid {encoding} ({error})")
    before = error.object[max(error.start - 30, 0) : error.start].decode(error.encoding, "ignore")
    return ValueError(f"it is not valid {encoding} after {before!r} ({error.reason})")


def _decoded(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The text of each block. Where no encoding is given, bytes that do not fit are replaced."""
    may_warn = encoding is None
    errors = "replace" if may_warn else "strict"
    if encoding is None:
        # Plain ASCII says nothing of the encoding, so chardet gets the first block that has more.
        for block in blocks:
            if not block.isascii() or b"\0" in block or b"\x1b$" in block:
                block += next(blocks, b"")
                encoding, blocks = _guessed(block, name), chain([block], blocks)
                break
            yield block.decode("ascii")
    decoder = codecs.getincrementaldecoder(encoding or "ascii")(errors)
    for block in chain(blocks, [b""]):
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            raise _invalid(error, encoding) from None
        if may_warn and text.count("\ufffd") > block.count("\ufffd".encode()):
            warn(name, f"some bytes are not {encoding} like the rest, and were read as \ufffd")
            may_warn = False
        if text:
            yield text


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a whole file, less a byte order mark, with its line ends untouched."""
    _refuse_other_formats(data)
    return "".join(_decoded(iter([data]), name, encoding)).removeprefix("\ufeff")


def decode_lines(
    stream: IO[bytes], head: bytes, name: str, encoding: str | None = None
) -> Iterator[str]:
    """The lines of a stream of any size, with their ends. `head` is a copy of its start."""
    _refuse_other_formats(head)
    # It holds a last carriage return back until it knows whether a line feed follows.
    line_ends = io.IncrementalNewlineDecoder(None, translate=False)
    parts: list[str] = []
    size = 0
    for piece in _decoded(iter(partial(stream.read, SAMPLE_BYTES), b""), name, encoding):
        for part in io.StringIO(line_ends.decode(piece), newline=""):
            parts.append(part)
            if (size := size + len(part)) > limits.MAX_DOCUMENT_BYTES:
                raise limits.too_large("a line")
            if part.endswith(("\n", "\r")):
                # Files that were joined end to end have a mark in the middle.
                yield "".join(parts).removeprefix("\ufeff")
                parts, size = [], 0
    if last := "".join(parts) + line_ends.decode("", final=True):
        yield last.removeprefix("\ufeff")

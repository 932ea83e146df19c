"""Turn bytes into text: by the byte order mark, else as UTF-8, else by a guess with a warning."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from multiseg.io.files import limits
from multiseg.io.files._errors import warn

SAMPLE_BYTES = 1 << 16

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    rb"\s*%PDF-\d": "a PDF file; extract its text first, as with pdftotext",
    rb"PK\x03\x04": "a Word, Excel or other zip file; save it as plain text or CSV, or unpack it",
    rb"\xd0\xcf\x11\xe0": "a Word or Excel file; save it as plain text or CSV",
    rb"\{\\rtf\d": "a Word or other RTF file; save it as plain text",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it, or use gzip, bzip2 or xz",
    rb"(?s).{257}ustar(\x00|  \x00)": "a tar archive; unpack it",
    rb"PAR1\x15": "a Parquet file; export it as JSON Lines or CSV",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a binary image, not text",
}
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NON_ASCII = re.compile(rb"[\x80-\xff]")
_STRAYS_AS_WESTERN = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(128, 256)}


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


def _guess(sample: bytes) -> str | None:
    import chardet  # slow to load, and most files never need it

    return chardet.detect(sample, prefer_superset=True)["encoding"]


def _evident_encoding(head: bytes, name: str, encoding: str | None) -> str | None:
    """The encoding that the start of a file settles, if it does. Refuses what is not text."""
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, head):
            raise ValueError(f"it is {kind}")
    if encoding is not None:
        return encoding
    for mark, marked in _MARKS.items():
        if head.startswith(mark):
            return marked
    n_controls = len(head) - len(head.translate(None, _CONTROLS))
    is_binary = n_controls > 0.05 * len(head) and not head.startswith(b"WEBVTT")
    # Wide encodings are full of control bytes, and the ISO 2022 ones would pass for ASCII.
    if is_binary or b"\x1b$" in head:
        guess = _guess(head) or ""
        if guess.lower().replace("-", "").startswith(("utf16", "utf32", "iso2022")):
            _warn_of_guess(name, guess)
            return guess
        if is_binary:
            raise ValueError("it is a binary file, not text")
    return None


def _warn_of_guess(name: str, guess: str) -> None:
    warn(name, f"not UTF-8, so its encoding was guessed as {guess}; give the encoding if it is not")


def _legacy_encoding(data: bytes, name: str) -> str | None:
    """A guess for bytes that are not UTF-8, or None where they are but for a few strays."""
    first = _NON_ASCII.search(data)
    start = max(0, first.start() - 1000) if first else 0
    sample = data[start : start + SAMPLE_BYTES]
    text = sample.decode("utf-8", "surrogateescape")
    n_strays = len(_STRAY_BYTE.findall(text))
    if len(text) - len(text.encode("ascii", "ignore")) >= 2 * n_strays:
        warn(name, "its encoding is UTF-8 with stray bytes, which were read as cp1252")
        return None
    guess = _guess(sample)
    if guess is None:
        raise ValueError("it is a binary file, or text in an unknown encoding; give the encoding")
    _warn_of_guess(name, guess)
    return guess


def _decode_as_guessed(data: bytes, guess: str | None) -> str:
    if guess is None:
        return data.decode("utf-8", "surrogateescape").translate(_STRAYS_AS_WESTERN)
    return data.decode(guess, "replace")


def _undecodable(error: UnicodeError, encoding: str | None) -> ValueError:
    return ValueError(f"it is not valid {encoding} ({getattr(error, 'reason', error)})")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a whole file, less a byte order mark, with its line ends untouched."""
    evident = _evident_encoding(data[:SAMPLE_BYTES], name, encoding)
    try:
        return data.decode(evident or "utf-8").removeprefix("\ufeff")
    except UnicodeError as error:
        if encoding is not None or evident not in (None, "utf-8"):
            raise _undecodable(error, evident) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    return _decode_as_guessed(data, _legacy_encoding(data, name))


def decode_lines(
    stream: IO[bytes], head: bytes, name: str, encoding: str | None = None
) -> Iterator[str]:
    """The lines of a stream of any size, with their ends. `head` is a copy of its start."""
    evident = _evident_encoding(head, name, encoding)
    may_guess = encoding is None and evident in (None, "utf-8")
    errors = "surrogateescape" if may_guess else "strict"
    reader = io.TextIOWrapper(stream, evident or "utf-8", errors, newline="")
    guesses: list[str | None] = []
    try:
        while line := reader.readline(limits.MAX_DOCUMENT_BYTES + 1):
            if len(line) > limits.MAX_DOCUMENT_BYTES:
                raise limits.too_large("a line")
            if may_guess and not line.isascii() and _STRAY_BYTE.search(line):
                data = line.encode("utf-8", "surrogateescape")
                if not guesses:
                    guesses.append(_legacy_encoding(head if data in head else head + data, name))
                line = _decode_as_guessed(data, guesses[0])
            # Files that were joined end to end have a mark in the middle.
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise _undecodable(error, evident) from None

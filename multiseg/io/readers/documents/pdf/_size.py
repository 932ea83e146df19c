"""Measure what a PDF unpacks to, before PDFium does it with no bound.

PDFium cannot be asked without unpacking, so the file's objects are found here by their keywords.
"""

import base64
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import pairwise

from multiseg.io.files import limits

# Most of a tagged file's objects are its tags, which draw nothing.
_OBJECT = re.compile(rb"obj(?<=[\d\s]obj)(?!\s*+<<\s*+/Type\s*+/StructElem)")
_FLATE_FIRST = re.compile(rb"/Filter[\s\[]*+/Fl")
_NUMBER = re.compile(rb"(\d{1,10})\s+\d+\s*\Z")
_STREAM = re.compile(rb">>\s*+stream[ \t]*+\r?\n?")
_REFERENCE = rb"(\d{1,10}+)\s++\d++\s*+R"
_REFERENCES = re.compile(_REFERENCE)
_NAMED = re.compile(rb"/([^\s/<>\[\]()]++)\s++" + _REFERENCE)
_FILTER = re.compile(rb"/Filter\s*+(\[[^\]]{0,1000}+\]|/\w++|\d++)")
_CONTENTS = re.compile(rb"/Contents\s*+(\[[^\]]*+|" + _REFERENCE + rb")")
_UNREAD = re.compile(rb"/Subtype\s*+/(?:Image|U3D|PRC)\b|/Type\s*+/EmbeddedFile\b")
_CALL = re.compile(rb"/([^\s/<>\[\]()]{1,127}+)\s++Do\b")
_STRING = re.compile(rb"\((?:[^\\)]++|\\.)*+|<[\s0-9A-Fa-f]++>|\sID\s.*?(?:\sEI\s|\Z)", re.DOTALL)
_PIECE = 1 << 16
# PDFium draws forms no deeper than this.
_DEEPEST_FORM = 40

Bytes = bytes | memoryview


def _inflated(data: Bytes) -> Iterator[bytes]:
    unpacker, most = zlib.decompressobj(), 16 * _PIECE
    for start in range(0, len(data), _PIECE):
        rest = data[start : start + _PIECE]
        while rest and not unpacker.eof:
            before = unpacker.copy()
            try:
                yield unpacker.decompress(rest, most)
                rest = unpacker.unconsumed_tail
            except zlib.error:
                # PDFium keeps what comes before the damage, so that is found in smaller steps.
                unpacker, most = before, most // 32
                if not most:
                    return
        if unpacker.eof:
            return


def _from_lzw(data: Bytes) -> Iterator[bytes]:
    first = [bytes([byte]) for byte in range(256)] + [b"", b""]
    table, last, bits, n_bits = first.copy(), b"", 0, 0
    for byte in data:
        bits, n_bits = (bits << 8 | byte) & 0xFFFFFF, n_bits + 8
        if n_bits >= (width := min((len(table) + 1).bit_length(), 12)):
            n_bits -= width
            code = bits >> n_bits & (1 << width) - 1
            if code == 257:
                return
            entry = table[code] if code < len(table) else last + last[:1]
            if code == 256:
                table = first.copy()
            elif last and len(table) < 4096:
                table.append(last + entry[:1])
            yield (last := entry)


def _from_runs(data: Bytes) -> Iterator[bytes]:
    at = 0
    while at < len(data) and (count := data[at]) != 128:
        stop = at + 2 + (count if count < 128 else 0)
        yield bytes(data[at + 1 : stop]) * (1 if count < 128 else 257 - count)
        at = stop


def _from_hex(data: Bytes) -> Iterator[bytes]:
    digits = re.sub(rb"[^0-9A-Fa-f]", b"", bytes(data).partition(b">")[0])
    yield bytes.fromhex(digits[: len(digits) // 2 * 2].decode())


def _from_base85(data: Bytes) -> Iterator[bytes]:
    try:
        yield base64.a85decode(re.split(rb"[^!-uz\s]", bytes(data), maxsplit=1)[0])
    except ValueError:
        return


_DECODERS: dict[bytes, Callable[[Bytes], Iterator[bytes]]] = {
    **dict.fromkeys((b"FlateDecode", b"Fl"), _inflated),
    **dict.fromkeys((b"LZWDecode", b"LZW"), _from_lzw),
    **dict.fromkeys((b"RunLengthDecode", b"RL"), _from_runs),
    **dict.fromkeys((b"ASCIIHexDecode", b"AHx"), _from_hex),
    **dict.fromkeys((b"ASCII85Decode", b"A85"), _from_base85),
}


def _n_text_bytes(drawing: Bytes) -> int:
    strings = (found.span() for found in _STRING.finditer(drawing))
    return sum(stop - start for start, stop in strings if drawing[start] in b"(<")


class Inventory:
    """A file's objects. Making it, and `check_pages`, raise an error at a limit."""

    def __init__(self, data: bytes) -> None:
        self._heads: dict[int, bytes] = {}
        self._streams: dict[int, memoryview] = {}
        self._sizes: dict[int, int] = {}
        self._calls: dict[int, dict[bytes, int]] = {}
        self._n_unpacked = 0
        starts, view = [found.end() for found in _OBJECT.finditer(data)], memoryview(data)
        streams = []
        for start, stop in pairwise([*starts, len(data)]):
            if found := _NUMBER.search(data, max(start - 24, 0), start - 3):
                number, stream = int(found[1]), _STREAM.search(data, start, stop)
                self._heads[number] = data[start : stream.start() if stream else stop]
                if stream:
                    end = data.find(b"endstream", stream.end(), stop)
                    streams.append(
                        (
                            number,
                            self._heads[number],
                            view[stream.end() :],
                            (stop if end < 0 else end) - stream.end(),
                        )
                    )
        for number, head, rest, length in streams:
            # Packed data ends itself, and may hold any keyword.
            self._streams[number] = rest if _FLATE_FIRST.search(head) else rest[:length]
            if not _UNREAD.search(head):
                self._measure(number, head)
        self.has_layers = any(b"/OCProperties" in head for head in self._heads.values())

    def _unpacked(self, number: int, head: bytes) -> Bytes:
        data: Bytes = self._streams[number]
        filters = found[1] if (found := _FILTER.search(head)) else b""
        if filters.isdigit():
            filters = self._heads.get(int(filters[:10]), b"")
        for name in re.findall(rb"/(\w+)", filters):
            if name in _DECODERS:
                result = bytearray()
                for piece in _DECODERS[name](data):
                    result += piece
                    limits.check_pdf_streams(len(result), self._n_unpacked + len(result))
                data = memoryview(result)
        self._n_unpacked += len(data)
        return data

    def _measure(self, number: int, head: bytes) -> None:
        data = self._unpacked(number, head)
        self._sizes[number] = len(data)
        if b"/ObjStm" in head and (first := re.search(rb"/First\s*(\d{1,9})", head)):
            index = list(map(int, re.findall(rb"\d{1,10}", data[: int(first[1])])))
            body = bytes(data[int(first[1]) :])
            spans = pairwise([*index[1::2], len(body)])
            for inner, (start, stop) in zip(index[::2], spans, strict=False):
                if inner not in self._streams:
                    self._heads[inner] = body[start:stop]
        elif b"/Length1" not in head and re.search(rb"Do\b", data):
            calls = self._calls[number] = {}
            for found in _CALL.finditer(data):
                calls[found[1]] = calls.get(found[1], 0) + 1

    def _forms(self, owner: int) -> dict[bytes, int]:
        """The streams that a page or a form can call by name."""
        names: dict[bytes, int] = {}
        queue = [owner]
        for number in queue:
            for name, target in _NAMED.findall(self._heads.get(number, b"")):
                if int(target) in self._sizes:
                    names.setdefault(name, int(target))
                elif name in (b"Resources", b"XObject", b"Parent") and len(queue) < 8:
                    queue.append(int(target))
        return names

    def _drawn(
        self,
        number: int,
        owner: int,
        size_of: Callable[[int], int],
        known: dict[int, int],
        depth: int = 0,
    ) -> int:
        """A stream's size with that of each form that it draws, as often as it draws it."""
        if number not in known:
            known[number] = total = size_of(number)
            if number in self._calls and depth < _DEEPEST_FORM:
                forms = self._forms(owner) | self._forms(number)
                for name, count in self._calls[number].items():
                    if name in forms:
                        total += count * self._drawn(forms[name], owner, size_of, known, depth + 1)
            known[number] = total
        return known[number]

    def _contents(self, head: bytes) -> Iterator[int]:
        for found in _CONTENTS.finditer(head):
            is_list = found[2] and int(found[2]) not in self._streams
            listed = self._heads.get(int(found[2]), b"") if is_list else found[1]
            for number in map(int, _REFERENCES.findall(listed)):
                if number in self._streams:
                    if number not in self._sizes:
                        self._measure(number, self._heads[number])
                    yield number

    def check_pages(self, n_pages: int) -> None:
        """Pages may share their streams, and draw one many times."""

        def text_size(number: int) -> int:
            return _n_text_bytes(self._unpacked(number, self._heads.get(number, b"")))

        sizes: list[int] = []
        known: dict[int, int] = {}
        known_text: dict[int, int] = {}
        for page in [number for number, head in self._heads.items() if b"/Contents" in head]:
            if streams := list(self._contents(self._heads[page])):
                size = sum(self._drawn(n, page, self._sizes.__getitem__, known) for n in streams)
                limits.check_pdf_page(size, 0)
                if size > limits.MAX_PDF_PAGE_TEXT_BYTES:
                    n_text = sum(self._drawn(n, page, text_size, known_text) for n in streams)
                    limits.check_pdf_page(size, n_text)
                sizes.append(size)
        limits.check_pdf_streams(0, sum(sizes) * n_pages // max(len(sizes), 1))

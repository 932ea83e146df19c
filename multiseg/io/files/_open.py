"""Find input files, and open them whether or not they are compressed."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import IO, Any

from multiseg.io.files import limits
from multiseg.io.files._decode import SAMPLE_BYTES

StrPath = str | os.PathLike[str]

STDIN = "-"
_COMPRESSORS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb"),  # noqa: SIM115
}
_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# What file managers and office programs leave beside people's documents.
_CLUTTER = re.compile(r"\.|~\$|.*~$|(?i:thumbs\.db|desktop\.ini|__macosx|__pycache__)$")


def suffix_of(path: StrPath) -> str:
    """The suffix that names a file's format: ".jsonl" for "A.JSONL.gz"."""
    stem, suffix = os.path.splitext(os.fspath(path).lower())
    return os.path.splitext(stem)[1] if suffix in _COMPRESSORS else suffix


def _natural_order(entry: os.DirEntry[str]) -> tuple[list[str], str]:
    """Sorts "part2" before "part10"."""
    parts = re.split("([0-9]+)", entry.name.lower())
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(parts)], entry.name


def list_folder(folder: str) -> list[os.DirEntry[str]]:
    """What a folder holds, in natural order, without hidden files."""
    with os.scandir(folder) as entries:
        return sorted((e for e in entries if not _CLUTTER.match(e.name)), key=_natural_order)


def walk(
    folder: str,
    on_error: Callable[[OSError], None],
    is_excluded: Callable[[str], bool] = lambda path: False,
) -> Iterator[str]:
    """Every file under a folder. Links are followed, but into no folder twice."""
    pending, seen = [(folder, True)], set()
    while pending:
        path, is_folder = pending.pop()
        if not is_folder:
            yield path
        elif (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            try:
                # A pipe or a device could block for ever. A broken link is reported when read.
                pending += [
                    (entry.path, entry.is_dir())
                    for entry in reversed(list_folder(path))
                    if (entry.is_dir() or entry.is_file() or not os.path.exists(entry.path))
                    and not is_excluded(entry.path)
                ]
            except OSError as error:
                on_error(error)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)  # type: ignore[attr-defined]


def _peek(stream: IO[bytes]) -> tuple[IO[bytes], bytes]:
    head = stream.read(SAMPLE_BYTES)
    return io.BufferedReader(_Rewound(head, stream), SAMPLE_BYTES), head


@contextmanager
def open_bytes(path: StrPath) -> Iterator[tuple[IO[bytes], bytes]]:
    """A file or standard input, decompressed, and a copy of its first bytes."""
    with ExitStack() as stack:
        raw = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
        stream, head = _peek(raw)
        opener = next((o for magic, o in _OPENERS.items() if re.match(magic, head)), None)
        if opener is None:
            yield stream, head
            return
        try:
            yield _peek(stack.enter_context(opener(stream)))
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise ValueError(f"its compressed data is damaged or cut short ({error})") from None


def compressing(file: IO[bytes], path: StrPath) -> AbstractContextManager[IO[bytes]]:
    """A stream into `file` that compresses if the path's suffix says so, and leaves it open."""
    return _COMPRESSORS.get(os.path.splitext(path)[1].lower(), nullcontext)(file)


def read_limited(stream: IO[bytes]) -> bytes:
    """All of a stream, which must be small enough for one document."""
    pieces, size = [], 0
    while piece := stream.read(1 << 20):
        size += len(piece)
        if size > limits.MAX_DOCUMENT_BYTES:
            raise limits.too_large("its size")
        pieces.append(piece)
    return b"".join(pieces)

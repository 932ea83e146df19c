"""Stream the documents in files, folders and standard input."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NoReturn

from multiseg.io._decode import check_encoding, decode, decode_lines
from multiseg.io._files import STDIN, StrPath, open_bytes, read_limited, suffix_of, walk
from multiseg.io._json import jsonl_records
from multiseg.io._record import ReadError, Record, located
from multiseg.text._document import Document, Unit

OnError = Callable[[Exception], None]


def _raise(error: Exception) -> NoReturn:
    raise error


def _file_records(
    path: StrPath, encoding: str | None, text_field: str | None
) -> Iterator[Record | Exception]:
    name = "<stdin>" if path == STDIN else os.fspath(path)
    try:
        with located(name), open_bytes(path) as (stream, head):
            if suffix_of(path) in (".jsonl", ".ndjson") or head.startswith(b'{"'):
                yield from jsonl_records(
                    decode_lines(stream, head, name, encoding), name, text_field
                )
            else:
                yield Record(name, decode(read_limited(stream), name, encoding))
    except (ReadError, OSError) as error:
        yield error


def iter_records(
    sources: Iterable[StrPath],
    *,
    encoding: str | None = None,
    text_field: str | None = None,
    on_error: OnError = _raise,
) -> Iterator[Record]:
    """Every document in files, folders and "-", one at a time and not yet split into units.

    `on_error` gets each bad file or line; if it returns, reading goes on.
    """
    check_encoding(encoding)
    for source in sources:
        is_folder = source != STDIN and os.path.isdir(source)
        for path in walk(os.fspath(source), on_error) if is_folder else [source]:
            for item in _file_records(path, encoding, text_field):
                if isinstance(item, Exception):
                    on_error(item)
                else:
                    yield item


def read_all(*sources: StrPath, encoding: str | None = None) -> Iterator[Document]:
    """Read every document in some files and folders."""
    return (record.document() for record in iter_records(sources, encoding=encoding))


def read(path: StrPath, encoding: str | None = None, *, unit: Unit = "sentence") -> Document:
    """Read one document from a file."""
    records = list(islice(iter_records([path], encoding=encoding), 2))
    if len(records) != 1:
        raise ReadError(f"{path}: it does not hold one document; use multiseg.io.read_all")
    return records[0].document(unit)

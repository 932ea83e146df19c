"""Stream the documents in files, folders and standard input."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, NoReturn

from multiseg.io.files import (
    STDIN,
    ReadError,
    StrPath,
    check_encoding,
    decode,
    decode_lines,
    located,
    open_bytes,
    preview,
    read_limited,
    suffix_of,
    walk,
    warn,
)
from multiseg.io.readers import _ass, _json, _srt, _vtt, documents
from multiseg.io.readers._csv import csv_records
from multiseg.io.readers._record import Record
from multiseg.text import Document, Unit

INPUT_FORMATS = ("text", "html", "pdf", "docx", "srt", "vtt", "ass", "json", "jsonl", "csv")

_FORMAT_OF_SUFFIX = {
    ".md": "text", ".markdown": "text", ".rst": "text", ".html": "html", ".htm": "html",
    ".xhtml": "html", ".srt": "srt", ".vtt": "vtt", ".json": "json", ".jsonl": "jsonl",
    ".ndjson": "jsonl", ".csv": "csv", ".tsv": "csv", ".ass": "ass", ".ssa": "ass",
}  # fmt: skip


_WHOLE_FILE_READERS: dict[str, Callable[[str, str], Record]] = {
    "text": lambda text, name: Record(name, text),
    "srt": _srt.read_srt,
    "vtt": _vtt.read_vtt,
    "ass": _ass.read_ass,
}
# What lies beside documents in a folder without being one.
_MEDIA_SUFFIXES = frozenset({
    ".avi", ".bmp", ".css", ".flac", ".gif", ".ico", ".jpeg", ".jpg", ".js", ".m4a", ".mkv",
    ".mov", ".mp3", ".mp4", ".ogg", ".opus", ".png", ".svg", ".ttf", ".wav", ".webm", ".webp",
    ".woff", ".woff2",
})  # fmt: skip


def _raise(error: Exception) -> NoReturn:
    raise error


@dataclass(frozen=True)
class Reader:
    """Reads records with one choice of options.

    `on_error` gets each bad file or row; if it returns, reading goes on. `is_excluded` keeps
    files in a folder from being read.
    """

    encoding: str | None = None
    text_field: str | None = None
    format: str | None = None
    on_error: Callable[[Exception], None] = _raise
    is_excluded: Callable[[str], bool] = lambda path: False

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        if self.format is not None and self.format not in INPUT_FORMATS:
            choices = ", ".join(INPUT_FORMATS)
            raise ValueError(f"format must be one of {choices}, or None, not {self.format!r}")

    def records(self, sources: Iterable[StrPath]) -> Iterator[Record]:
        for source in sources:
            is_folder = source != STDIN and os.path.isdir(source)
            for path in self.files_in(os.fspath(source)) if is_folder else [source]:
                for item in self._file_records(path):
                    if isinstance(item, Exception):
                        self.on_error(item)
                    else:
                        yield item

    def files_in(self, folder: str, subfolders: bool = True) -> Iterator[str]:
        def is_left_out(path: str) -> bool:
            return self.is_excluded(path) or (not subfolders and os.path.isdir(path))

        n_skipped, example = 0, ""
        for path in walk(folder, self.on_error, is_left_out):
            if suffix_of(path) in _MEDIA_SUFFIXES:
                n_skipped, example = n_skipped + 1, example or path
            else:
                yield path
        if n_skipped:
            more = f" and {n_skipped - 1:,} more" if n_skipped > 1 else ""
            warn(folder, f"skipped media, styles and scripts: {example}{more}")

    def _format_of(self, suffix: str, head: str) -> str:
        named = _FORMAT_OF_SUFFIX.get(suffix)
        if named in (None, "srt") and _vtt.looks_like_vtt(head):
            return "vtt"
        if named is not None:
            return named
        if _ass.looks_like_ass(head):
            return "ass"
        if _srt.looks_like_srt(head):
            return "srt"
        if suffix != ".txt":
            if _json.looks_like_json(head):
                return "json"
            if documents.looks_like_html(head):
                return "html"
        return "csv" if self.text_field and not suffix else "text"

    def _parse(
        self, stream: IO[bytes], head: bytes, name: str, format: str
    ) -> Iterable[Record | ReadError]:
        if format in ("html", "pdf", "docx"):
            found = documents.read(read_limited(stream), name, format, self.encoding)._asdict()
            return [Record(name, found.pop("text"), **found)]
        if format in _WHOLE_FILE_READERS:
            text = decode(read_limited(stream), name, self.encoding)
            return [_WHOLE_FILE_READERS[format](text, name)]
        lines = decode_lines(stream, head, name, self.encoding)
        if format == "csv":
            return csv_records(lines, name, self.text_field)
        return _json.json_records(lines, name, self.text_field, named_jsonl=format == "jsonl")

    def _file_records(self, path: StrPath) -> Iterator[Record | Exception]:
        name = "<stdin>" if path == STDIN else os.fspath(path)
        try:
            with located(name), open_bytes(path) as (stream, head):
                suffix = suffix_of(path)
                format = self.format or documents.binary_format(head, suffix)
                format = format or self._format_of(suffix, preview(head))
                for item in self._parse(stream, head, name, format):
                    yield (
                        replace(item, format=format, path=os.fspath(path))
                        if isinstance(item, Record)
                        else item
                    )
        except (ReadError, OSError) as error:
            yield error


def iter_records(
    sources: Iterable[StrPath],
    *,
    encoding: str | None = None,
    text_field: str | None = None,
    on_error: Callable[[Exception], None] = _raise,
) -> Iterator[Record]:
    """Every document in files, folders and "-", one at a time and not yet split into units."""
    return Reader(encoding, text_field, on_error=on_error).records(sources)


def read_all(
    sources: StrPath | Iterable[StrPath],
    encoding: str | None = None,
    *,
    format: str | None = None,
    text_field: str | None = None,
    unit: Unit = "sentence",
    language: str = "auto",
) -> Iterator[Document]:
    """Read every document in some files and folders, one at a time.

    Parameters
    ----------
    sources : path or iterable of paths
        Files, folders, or "-" for standard input. A folder is read with its subfolders, in
        order of name. JSON Lines and CSV give one document a row.
    encoding, format, text_field, unit, language
        As for `read`.

    Yields
    ------
    Document
    """
    paths = [sources] if isinstance(sources, str | os.PathLike) else sources
    records = Reader(encoding, text_field, format).records(paths)
    return (record.document(unit, language) for record in records)


def read(
    path: StrPath,
    encoding: str | None = None,
    *,
    format: str | None = None,
    text_field: str | None = None,
    unit: Unit = "sentence",
    language: str = "auto",
) -> Document:
    """Read one document from a file, which may be compressed with gzip, bzip2 or xz.

    Parameters
    ----------
    path : str or path-like
        The file, or "-" for standard input.
    encoding : str, optional
        By default it is detected, with a warning where it is a guess.
    format : {"text", "html", "pdf", "docx", "srt", "vtt", "ass", "json", "jsonl", "csv"}, optional
        By default the file's suffix and its first lines decide. Markdown is "text", and
        Whisper's transcripts are "json".
    text_field : str, optional
        The JSON field or CSV column that holds the text, if it is not called "text".
    unit : {"sentence", "paragraph"}, default="sentence"
        What raw text is split into. Captions have one unit a cue.
    language : str, default="auto"
        It decides which abbreviations end no sentence.

    Returns
    -------
    Document

    Raises
    ------
    OSError
        If the file cannot be opened.
    ValueError
        If it holds no text to read, is malformed or encrypted, is past a limit,
        or holds several documents.
    """
    if not isinstance(path, str | os.PathLike):
        raise ValueError(
            f"path must be one file's name, not {type(path).__name__}; "
            "for several, use multiseg.io.read_all(paths)"
        )
    if path != STDIN and os.path.isdir(path):
        raise ReadError(f"{path}: it is a folder; use multiseg.io.read_all(folder)")
    records = list(islice(Reader(encoding, text_field, format).records([path]), 2))
    if len(records) > 1:
        raise ReadError(f"{path}: it holds several documents; use multiseg.io.read_all(path)")
    return (records[0] if records else Record(os.fspath(path), "")).document(unit, language)

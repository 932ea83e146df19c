"""The output formats. Results are rendered one at a time, so a batch of any size can stream."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import IO, overload

from multiseg import report
from multiseg.common import VERSION
from multiseg.io import writers
from multiseg.io.files import StrPath, atomic_write, compressing, suffix_of
from multiseg.results import Piece, Result, Segmentation

_JSON_HEAD = f'{{"format": {writers.JSON_VERSION}, "version": "{VERSION}", "documents": [\n'
_APPENDIX_BYTES_IN_MEMORY = 1 << 22


@dataclass(frozen=True)
class Format:
    """A file is `head`, the pieces' bodies, `middle`, the pieces' appendices, and `tail`."""

    suffixes: tuple[str, ...]
    render: Callable[[Result], Piece]
    head: Callable[[str], str] = lambda title: ""
    separator: str = ""
    middle: str = ""
    tail: Callable[[], str] = lambda: ""
    is_chapters: bool = False
    repeats_header: bool = False  # every body opens with a line that the file needs once
    # For a format that is not text: makes the whole file from the pieces.
    package: Callable[[IO[bytes], Iterable[Piece]], None] | None = None


FORMATS = {
    "text": Format((".txt", ".text", ".md", ""), writers.render_text, separator="\n"),
    "json": Format(
        (".json",),
        writers.render_json,
        head=lambda title: _JSON_HEAD,
        separator=",\n",
        middle='\n], "topics": [\n',
        tail=lambda: "\n]}\n",
    ),
    "jsonl": Format((".jsonl", ".ndjson"), writers.render_jsonl),
    "csv": Format((".csv",), writers.render_table, repeats_header=True),
    "statements": Format((".statements.csv",), writers.render_statements, repeats_header=True),
    "html": Format(
        (".html", ".htm"),
        report.render_html,
        head=report.page_start,
        tail=report.page_end,
    ),
    "xlsx": Format((".xlsx",), writers.render_workbook, package=writers.write_workbook),
    "vtt": Format((".vtt",), writers.render_vtt, is_chapters=True),
    "youtube": Format((".txt", ".youtube"), writers.render_youtube, is_chapters=True),
    "ffmetadata": Format((".ffmetadata", ".ffmeta"), writers.render_ffmetadata, is_chapters=True),
    # A suffix names the first format that lists it: ".md" is text, and any ".json" is json.
    "podcast": Format((".chapters.json",), writers.render_podcast, is_chapters=True),
    "markdown": Format((".md", ".markdown"), writers.render_markdown, separator="\n"),
}


def choose_format(
    format: str | None, path: StrPath | None, allowed: Iterable[str] = FORMATS
) -> str:
    """The format that was asked for, or else the one that the path's suffix names."""
    allowed = list(allowed)
    if format is None:
        suffix = suffix_of(path or "")
        format = next((name for name in allowed if suffix in FORMATS[name].suffixes), None)
        if format is None:
            raise ValueError(f"{path}: its suffix names no format; choose {', '.join(allowed)}")
    if format not in allowed:
        raise ValueError(f"format must be one of {', '.join(allowed)}, or None, not {format!r}")
    return format


def assemble(file: IO[bytes], format: Format, pieces: Iterable[Piece], title: str) -> None:
    """Write pieces as one file."""
    if format.package:
        return format.package(file, pieces)
    separator = format.separator.encode()
    file.write(format.head(title).encode())
    with tempfile.SpooledTemporaryFile(_APPENDIX_BYTES_IN_MEMORY) as appendices:
        for number, (body, appendix) in enumerate(pieces):
            if number and format.is_chapters:
                raise ValueError("a file of chapters is for one recording; write each to its own")
            if number and format.repeats_header:
                body = body.partition("\n")[2]
            file.write(separator * (number > 0) + body.encode())
            if appendix:
                appendices.write(separator * (appendices.tell() > 0) + appendix.encode())
        file.write(format.middle.encode())
        appendices.seek(0)
        shutil.copyfileobj(appendices, file)
    file.write(format.tail().encode())


def _results(segmentations: Segmentation | Iterable[Segmentation]) -> list[Result]:
    items = [segmentations] if isinstance(segmentations, Segmentation) else list(segmentations)
    if not all(isinstance(item, Segmentation) for item in items):
        raise ValueError("write takes what segment(X) returns, or segmentations_, and not labels")
    for position, item in enumerate(items):
        if item.document.name is None:
            document = replace(item.document, name=f"document {position + 1}")
            items[position] = replace(item, document=document)
    if any(item.topics or any(segment.shared for segment in item) for item in items):
        return [Result(items, aligned=True)]
    return [Result([item]) for item in items]


@overload
def write(
    segmentations: Segmentation | Iterable[Segmentation],
    path: None = None,
    *,
    format: str | None = None,
) -> str: ...
@overload
def write(
    segmentations: Segmentation | Iterable[Segmentation],
    path: StrPath,
    *,
    format: str | None = None,
) -> None: ...
def write(
    segmentations: Segmentation | Iterable[Segmentation],
    path: StrPath | None = None,
    *,
    format: str | None = None,
) -> str | None:
    """Write results in any format of the command line.

    Parameters
    ----------
    segmentations : Segmentation or iterable of Segmentation
        If they come from a comparison, they are taken for one aligned set, and "text" and "html"
        compare them. Otherwise each document stands alone.
    path : str or path-like, optional
        The file, which is replaced only once the new one is complete. A last suffix of
        ".gz", ".bz2" or ".xz" compresses it.
    format : str, optional
        One of "text", "json", "jsonl", "csv", "xlsx", "html" and "markdown", or for the chapters
        of one document that has times, "vtt", "youtube", "ffmetadata" or "podcast". By default the
        path's suffix decides, and without a path it is "text". For a comparison, "statements" is
        CSV with a row for each sentence.

    Returns
    -------
    str or None
        The output, if there is no path.
    """
    chosen = FORMATS[choose_format(format, path)]
    if chosen.package and path is None:
        raise ValueError(f"{format} is not text, so it needs a path")
    results = _results(segmentations)
    if chosen.is_chapters:
        results = [Result([item]) for result in results for item in result.segmentations]
    pieces = map(chosen.render, results or [Result([])] * chosen.repeats_header)
    title = report.title_of(results[0]) if len(results) == 1 else "Segments"
    if path is None:
        buffer = io.BytesIO()
        assemble(buffer, chosen, pieces, title)
        return buffer.getvalue().decode()
    with atomic_write(path) as file, compressing(file, path) as stream:
        assemble(stream, chosen, pieces, title)
    return None

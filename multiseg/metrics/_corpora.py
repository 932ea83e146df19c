"""Read labelled corpora: JSON Lines, the TopicSeg layout and the Choi layout."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from multiseg.io.files import (
    ReadError,
    StrPath,
    check_encoding,
    decode,
    decode_lines,
    list_folder,
    located,
    open_bytes,
    read_limited,
    walk,
    warn,
)
from multiseg.io.readers import Record, find_field, jsonl_records
from multiseg.metrics._alignment import LOCAL_PREFIX

_CHOI_RULE = re.compile(r"\s*={4,}\s*")
_SPAN = re.compile(r"(\d{1,9})::(\d{1,9})-(\d{1,9})")


@dataclass(frozen=True)
class LabelledDocument:
    """A document with its true segmentation.

    Attributes
    ----------
    name : str
    units : list of str
    labels : list
        One a unit. Within a set, equal labels mean the same topic.
    """

    name: str
    units: list[str]
    labels: list[str | int]


# A document, after the name of its set.
Member = tuple[str, LabelledDocument]


def _lines(path: str, encoding: str | None) -> list[str]:
    with located(path), open_bytes(path) as (stream, _):
        text = decode(read_limited(stream), path, encoding)
    # `splitlines` would also split at form feeds, and so shift every later label.
    lines = re.split(r"\r\n?|\n", text)
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def _member_of(record: Record) -> Member:
    labels, set_name = (
        record.fields.get(find_field(record.fields, [key]) or key) for key in ("labels", "set")
    )
    units = record.content
    if isinstance(units, str) or not isinstance(labels, list):
        raise ValueError(f"document {record.name} needs a list of 'units' and a list of 'labels'")
    if len(labels) != len(units):
        raise ValueError(f"document {record.name} has {len(labels)} labels for {len(units)} units")
    if not all(isinstance(label, str | int) for label in labels):
        raise ValueError(f"document {record.name} has labels that are not strings or integers")
    return str(set_name), LabelledDocument(record.name, units, labels)


def _choi_document(path: str, encoding: str | None) -> LabelledDocument | None:
    lines = [line.strip() for line in _lines(path, encoding) if line.strip()]
    if not any(map(_CHOI_RULE.fullmatch, lines)):
        return None
    runs = groupby(lines, lambda line: bool(_CHOI_RULE.fullmatch(line)))
    segments = [list(run) for is_rule, run in runs if not is_rule]
    labels: list[str | int] = [label for label, run in enumerate(segments) for _ in run]
    return LabelledDocument(path, [unit for run in segments for unit in run], labels)


def _file_members(path: str, encoding: str | None) -> Iterator[Member]:
    with located(path), open_bytes(path) as (stream, head):
        # Dropping zeros and byte order marks finds the first character in UTF-16 too.
        if re.match(rb'\s*\{\s*"', head.translate(None, b"\0\xef\xbb\xbf\xfe\xff")):
            for record in jsonl_records(decode_lines(stream, head, path, encoding), path, None):
                if isinstance(record, ReadError):
                    raise record
                yield _member_of(record)
            return
    if document := _choi_document(path, encoding):
        yield path, document


def _topicseg_members(label_path: str, encoding: str | None) -> Iterator[Member]:
    folder, stem = os.path.split(os.path.splitext(label_path)[0])
    paths = {
        int(match[1]): entry.path
        for entry in list_folder(folder or ".")
        if (match := re.fullmatch(re.escape(stem) + r"\.(\d+)", entry.name))
    }
    units = {number: _lines(path, encoding) for number, path in paths.items()}
    topics: dict[int, list[str | None]] = {n: [None] * len(lines) for n, lines in units.items()}
    for line_number, line in enumerate(_lines(label_path, encoding), 1):
        fields = line.split()
        for span in fields[1:]:
            with located(f"{label_path}:{line_number}"):
                if not (match := _SPAN.fullmatch(span)):
                    raise ValueError(f"{span[:40]!r} is not a span of the form DOC::FIRST-LAST")
                number, first, last = map(int, match.groups())
                if number not in units:
                    raise ValueError(f"{span} needs the file {stem}.{number}, which is missing")
                if not first <= last < len(units[number]):
                    raise ValueError(f"{span} is outside the file's {len(units[number])} units")
            topics[number][first : last + 1] = [fields[0]] * (last + 1 - first)
    for number, path in paths.items():
        labels: list[str | int] = []
        for index, (topic, run) in enumerate(groupby(topics[number])):
            labels += [topic or f"{LOCAL_PREFIX}{number}:{index}" for _ in run]
        yield label_path, LabelledDocument(path, units[number], labels)


def _raise(error: OSError) -> None:
    raise error


def _members(path: str, encoding: str | None) -> Iterator[Member]:
    is_folder = os.path.isdir(path)
    files = list(walk(path, _raise)) if is_folder else [path]
    label_files = [file for file in files if file.lower().endswith(".label")]
    for file in label_files or files:
        members = list((_topicseg_members if label_files else _file_members)(file, encoding))
        if is_folder and not members:
            warn(file, "skipped, as it holds no labelled document")
        yield from members


def read_corpus(path: StrPath, *, encoding: str | None = None) -> list[list[LabelledDocument]]:
    """Read a labelled corpus, in whichever of three layouts it has.

    JSON Lines, plain or compressed
        One document a line, with ``units`` and ``labels``, and optionally ``id`` and ``set``.
        Documents with no ``set`` form one set.
    The TopicSeg layout
        ``SET.N`` is document N, one unit a line. A line of ``SET.label`` is a topic, then
        ``DOC::FIRST-LAST`` spans, zero-based and inclusive. Units in no span are local.
    The Choi layout
        One unit a line, with a row of ``=`` between segments. Each file is a set of its own.

    Parameters
    ----------
    path : str or path
        A file, or a folder of them.
    encoding : str, optional
        By default it is detected.

    Returns
    -------
    list of lists of LabelledDocument
        The sets, in the order in which they first appear.
    """
    check_encoding(encoding)
    sets: dict[str, list[LabelledDocument]] = {}
    for set_name, document in _members(os.fspath(path), encoding):
        sets.setdefault(set_name, []).append(document)
    if not sets:
        raise ReadError(
            f"{os.fspath(path)}: no labelled document; a corpus is JSON Lines with 'units' and "
            "'labels', a folder of SET.N and SET.label files, or text with rows of = between "
            "its segments"
        )
    return list(sets.values())

"""Cut the new version's runs where changes start and end, and copy the old version's."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any

from multiseg.io.readers.documents.word import Field, Paragraph, Piece, W, make
from multiseg.io.writers.redline._marks import Marks
from multiseg.io.writers.redline._properties import link_runs, with_text
from multiseg.io.writers.redline._tokens import Slice, Token


class Line:
    """The tokens of a paragraph, or of a few in a row."""

    def __init__(self, tokens: Sequence[Token], paragraphs: Sequence[Paragraph]) -> None:
        self.tokens, self.paragraphs = tokens, paragraphs
        pieces = [piece for paragraph in paragraphs for piece in paragraph.pieces]
        self._order = {piece: at for at, piece in enumerate(pieces)}
        self._frames: dict[Field, list[Piece]] = {}
        for piece in pieces:
            for field in piece.fields if piece.kind == "field" and not piece.text else ():
                self._frames.setdefault(field, []).append(piece)
        self._extents: dict[Field, range] = {}
        for at, token in enumerate(tokens):
            for field in (field for piece, _, _ in token.slices for field in piece.fields):
                self._extents[field] = range(self._extents.get(field, (at,))[0], at + 1)

    def whole_fields(self, span: range) -> set[Field]:
        """A field comes or goes with the whole of its result, and otherwise stays."""
        is_all = len(span) == len(self.tokens)
        touched = (f for at in span for piece, _, _ in self.tokens[at].slices for f in piece.fields)
        return {
            field
            for field in (self._frames if is_all else touched)
            if not field.spans_paragraphs
            and (is_all or (self._extents[field][0] in span and self._extents[field][-1] in span))
        }

    def slices(self, span: range) -> list[Slice]:
        """What some tokens are made of, with one slice for each piece."""
        found: dict[Piece, Slice] = {}
        for piece, start, stop in (part for at in span for part in self.tokens[at].slices):
            found[piece] = Slice(piece, found[piece].start if piece in found else start, stop)
        for field in self.whole_fields(span):
            found |= {piece: Slice(piece, 0, 0) for piece in self._frames.get(field, ())}
        return sorted(found.values(), key=lambda part: self._order[part.piece])

    def last_of_fields(self, at: int, kept: Sequence[Field]) -> Slice:
        """The end of a token, or that of the fields which end with it, other than some."""
        last = self.tokens[at].slices[-1]
        for field in last.piece.fields:
            is_ended = self._extents[field][-1] == at and not field.spans_paragraphs
            if is_ended and not any(field.code.split() == other.code.split() for other in kept):
                frames = (Slice(piece, 0, 0) for piece in self._frames.get(field, ()))
                return max([last, *frames], key=lambda part: self._order[part.piece])
        return last


def _start_run(element: Any) -> Any:
    """Let a run start with this child of one."""
    run, before = element.getparent(), element.getprevious()
    if before is None or before.tag == W + "rPr":
        return run
    later = make(
        "r", *map(deepcopy, run.findall(W + "rPr")), element, *list(element.itersiblings())
    )
    run.addnext(later)
    return later


def _cut_text(element: Any, at: int) -> Any:
    later = with_text(make("t"), element.text[at:])
    with_text(element, element.text[:at]).addnext(later)
    return later


def end_run(part: Slice) -> Any:
    """Let a run end with a slice. Later slices must be cut first, since this moves their text."""
    element = part.piece.element
    if element.getparent().tag != W + "r":
        return element
    if part.piece.kind == "text" and part.stop < len(element.text):
        _cut_text(element, part.stop)
    if (after := element.getnext()) is not None:
        _start_run(after)
    return element.getparent()


def _own_run(part: Slice) -> Any:
    element = part.piece.element
    if end_run(part) is element:
        return element
    return _start_run(_cut_text(element, part.start) if part.start else element)


def mark_inserted(slices: Sequence[Slice], marks: Marks) -> list[Any]:
    """Wrap slices of the new version, and give the wrappers in order."""
    wrappers: list[Any] = []
    for part in reversed(slices):
        run = _own_run(part)
        if not wrappers or run.getnext() is not wrappers[-1]:
            wrappers.append(marks.new("ins"))
            run.addnext(wrappers[-1])
        wrappers[-1].insert(0, run)
    return wrappers[::-1]


def copied_runs(
    line: Line, span: range, link_here: str, copy: Callable[[Piece], Any]
) -> Iterator[Any]:
    """Runs with some tokens of the old version, for a place that lies in a link or in none."""
    whole = line.whole_fields(span)

    def missing_link(part: Slice) -> str:
        is_copied = any(
            field.name == "HYPERLINK" for field in whole.intersection(part.piece.fields)
        )
        return "" if is_copied or part.piece.link == link_here else part.piece.link

    for link, parts in groupby(line.slices(span), missing_link):
        before, after = link_runs(link) if link else ([], [])
        yield from before
        for piece, start, stop in parts:
            element, run = piece.element, piece.element.getparent()
            if piece.kind == "text":
                element = with_text(make("t"), element.text[start:stop])
            else:
                element = copy(piece)
            if piece.kind == "equation":
                yield element
            else:
                yield make("r", *map(deepcopy, run.findall(W + "rPr")), element)
        yield from after

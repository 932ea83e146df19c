"""Paragraphs as words, blanks, signs and objects, each tied to the markup that it comes from."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from multiseg.io.readers.documents.word import (
    PAGE_FIELDS,
    Field,
    Paragraph,
    Piece,
    R,
    Row,
    Table,
    WordFile,
    paragraphs_of,
    written,
)

# Scripts without spaces have a token for each character, and raised figures stand alone.
_APART = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_SHIFTED = "²³¹\u2070-\u208e"
# To `re`, a combining mark is no letter, and most of India's scripts need them.
_MARKS = "\xad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
_LETTER = rf"(?:[^\W{_APART}{_SHIFTED}]|[{_MARKS}])"
_TOKEN = re.compile(
    rf"{_LETTER}++(?:(?:['’]|(?<=\d)[.,](?=\d)){_LETTER}++)*+|\s++|[{_SHIFTED}]++"
    r"|.[\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\ufe0f]*+"
)


class Slice(NamedTuple):
    piece: Piece
    start: int
    stop: int


@dataclass(slots=True)
class Token:
    """Tokens with equal keys need no revision. The end of a paragraph has no slices."""

    key: Hashable
    text: str
    slices: Sequence[Slice]
    paragraph: Paragraph

    @property
    def is_blank(self) -> bool:
        return self.text.isspace()


def _manner(piece: Piece) -> tuple[bool, int, str] | None:
    """What the pieces of one word have in common. An object is a token by itself."""
    if not piece.text or piece.kind in ("equation", "field"):
        return None
    return piece.look.is_struck, piece.look.shift, piece.link


def _page_field(piece: Piece) -> Field | None:
    """The page number that a piece is part of, whose figures are no change."""
    field = piece.fields[-1] if piece.fields else None
    return field if field and field.name in PAGE_FIELDS and not field.spans_paragraphs else None


class Tokenizer:
    """With `is_loose`, the other version is no Word file, and can have no tab, link or picture."""

    def __init__(self, file: WordFile, is_loose: bool) -> None:
        self.file, self._is_loose = file, is_loose
        self._tokens: dict[Paragraph, list[Token]] = {}

    def of(self, paragraph: Paragraph) -> list[Token]:
        if paragraph not in self._tokens:
            tokens = list(self._split(paragraph))
            if self._is_loose:
                for at in (-1, 0):
                    while tokens and tokens[at].is_blank:
                        del tokens[at]
            self._tokens[paragraph] = tokens
        return self._tokens[paragraph]

    def joined(self, paragraphs: Sequence[Paragraph]) -> list[Token]:
        tokens: list[Token] = []
        for paragraph in paragraphs:
            tokens += *self.of(paragraph), Token(paragraph, "\n", (), paragraph)
        return tokens[:-1]

    def words(self, block: Paragraph | Table | Row) -> list[str]:
        """Roughly what a block says, to judge likeness by."""
        tokens = (token for paragraph in paragraphs_of([block]) for token in self.of(paragraph))
        return [token.text.lower() for token in tokens if token.text[:1].isalnum()]

    def outline(self, block: Paragraph | Table | Row) -> Hashable:
        """It is equal for blocks with the same text, and empty for those with none."""
        if isinstance(block, Paragraph):
            return block.text.strip() or tuple(t.key for t in self.of(block) if not t.is_blank)
        return type(block).__name__, *(
            paragraph.text.strip() for paragraph in paragraphs_of([block])
        )

    def _key(self, text: str, piece: Piece) -> Hashable:
        if text.isspace():
            return " " if self._is_loose else (text, _manner(piece))
        text, link = (text.replace("\xad", ""), "") if self._is_loose else (text, piece.link)
        if piece.look.shift or piece.look.is_struck:
            text = written(text, piece.look)
        return (text, link) if link else text

    def _object_key(self, piece: Piece, part: str) -> Hashable:
        if piece.kind != "drawing":
            return (piece.kind,)
        package = self.file.package
        keys = (key for e in piece.element.iter() for name, key in e.items() if name.startswith(R))
        entries = (package.entry(package.target(part, key)) for key in keys)
        pictures = frozenset(entry.CRC for entry in entries if entry and "media/" in entry.filename)
        return piece.kind, len(piece.stories), tuple(piece.lettering) or pictures, piece.link

    def _is_compared(self, piece: Piece) -> bool:
        if piece.kind == "drawing":
            return bool(piece.stories or piece.lettering or not self._is_loose)
        return bool(piece.text) or piece.kind in ("footnote", "endnote", "note mark")

    def _split(self, paragraph: Paragraph) -> Iterator[Token]:
        for field, pieces in groupby(paragraph.pieces, _page_field):
            if field is None:
                yield from self._shown(filter(self._is_compared, pieces), paragraph)
            else:
                slices = [Slice(piece, 0, len(piece.text)) for piece in pieces]
                yield Token((field.name,), "#", slices, paragraph)

    def _shown(self, pieces: Iterable[Piece], paragraph: Paragraph) -> Iterator[Token]:
        for manner, group in groupby(pieces, _manner):
            if manner:
                yield from self._words(list(group), paragraph)
                continue
            for piece in group:
                key = piece.text or self._object_key(piece, paragraph.part)
                yield Token(key, piece.text, [Slice(piece, 0, len(piece.text))], paragraph)

    def _words(self, pieces: list[Piece], paragraph: Paragraph) -> Iterator[Token]:
        text = "".join([piece.text for piece in pieces])
        at = offset = start = 0
        for found in _TOKEN.finditer(text):
            stop, slices = found.end(), []
            while start < stop:
                piece = pieces[at]
                end = offset + len(piece.text)
                # Only plain text can be cut in two.
                stop = stop if piece.kind == "text" else max(stop, end)
                slices.append(Slice(piece, start - offset, min(stop, end) - offset))
                start = min(stop, end)
                if start == end:
                    at, offset = at + 1, end
            if slices:
                word = "".join([piece.text[first:last] for piece, first, last in slices])
                yield Token(self._key(word, slices[0].piece), word, slices, paragraph)

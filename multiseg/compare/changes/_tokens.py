"""A version as a stream of words and signs, which is the same however it is wrapped or saved."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._shown import CELL_WALL, Shown, is_within
from multiseg.index import ranges
from multiseg.text import FILLER, HIDDEN, Block, Document, Row

Integers = NDArray[np.int64]
HYPHEN, MINUS = "-", "−"
# Ends the key of a token that is struck out.
STRUCK = "\u0336"

_DASHES = "\\-\u2010-\u2015\u2212"
# Scripts without spaces can be wrapped anywhere, so each of their characters is a token.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U000323af"
)
# The two marks that override the order of letters are not among them: they can turn 100 into 001.
_INVISIBLE = f"\xad\u200b-\u200f\u202a-\u202c{HIDDEN}\u2066-\u2069\ufeff"
_WITHOUT_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)
_INSIDE_NUMBER = r"(?<=\d)(?:\.(?=\d)|,(?=\d{1,3}+(?!\d)))"
# Undoing these forms would turn 10² into 102. The others are ligatures, widths and joining forms.
_MEANINGFUL_FORMS = ("<super>", "<sub>", "<fraction>", "<circle>", "<font>", "<square>")
_MINUS = re.compile(rf"(?<![\w{_DASHES}])[-\u2013\u2212]{FILLER}*+[^\w\s]?\d")
# By code point. None above the ideographic space is a blank.
_IS_BLANK = np.char.isspace(np.arange(0x3002, dtype=np.uint32).view("U1"))
_INDENT = re.compile(r"\n([ \t]*+)(?=\S)")
_WRAPPED_DOTS = re.compile(r"(?:\.\.\.|…)\s++(?=\.\.\.|…)")
_INNER_BLANK = re.compile(r"\s++")
# Bullets that may be a form's answers: dots and squares, and the pictures of a symbol font.
_CHOICE = re.compile("[●○■▫\ue000-\uf8ff]")
_SIGN = re.compile(r"[-+] [^\w\s]?\d")
# So many tokens on each side tell a dash from the bullets around it.
_BULLET_CONTEXT = 2


def _pattern(text: str) -> re.Pattern[str]:
    # To `re`, a combining mark is no part of a word.
    others = () if text.isascii() else set(text)
    marks = "".join(sorted(c for c in others if unicodedata.category(c)[0] == "M")) + FILLER
    letter = f"[^\\W_{_UNSPACED}]"
    joint = rf"[{marks}]++|{_INSIDE_NUMBER}|(?:[{_INVISIBLE}]++['’]?|['’])(?={letter})"
    return re.compile(
        rf"({letter}++(?:(?:{joint}){letter}*+)*+|-{{2,}}+|\.{{3,}}+|_{{3,}}+"
        rf"|(?<![\w.])\.\d++|[^\s{CELL_WALL}{_INVISIBLE}][{marks}]*+)"
    )


def _key(token: str) -> str:
    if token[0] in "._" and token[:3] == token[0] * 3:
        return token[:3]  # a leader or a blank to write on, whose length is layout
    if token.isascii():
        return token
    plain = "".join(
        character
        if unicodedata.decomposition(character).startswith(_MEANINGFUL_FORMS)
        else unicodedata.normalize("NFKC", character)
        for character in _WITHOUT_INVISIBLE.sub("", token)
    )
    return unicodedata.normalize("NFC", plain).translate(PLAIN_SIGNS) or token


def _scanned(text: str) -> tuple[list[str], Integers, Integers]:
    """No token holds a blank, so each distinct run of characters between blanks is read once."""
    runs = text.split()
    number_of = dict(zip(dict.fromkeys(runs), count(), strict=False))
    numbers = np.fromiter(map(number_of.__getitem__, runs), np.int64, len(runs))
    distinct = " ".join(number_of)
    pieces = _pattern(distinct).split(distinct)
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    starts, stops, own_starts = ends[:-1:2], ends[1::2], _run_starts(distinct)
    key_of = {token: _key(token) for token in set(pieces[1::2])}
    keys = np.array(list(map(key_of.__getitem__, pieces[1::2])), object)
    for token in np.flatnonzero(keys == HYPHEN).tolist():
        if _MINUS.match(distinct, starts[token]):
            keys[token] = MINUS
    firsts = starts.searchsorted(np.append(own_starts, len(distinct)))
    tokens = ranges(firsts[numbers], firsts[numbers + 1])
    shifts = np.repeat(_run_starts(text) - own_starts[numbers], np.diff(firsts)[numbers])
    return keys[tokens].tolist(), starts[tokens] + shifts, stops[tokens] + shifts


def _run_starts(text: str) -> Integers:
    points = np.frombuffer(f" {text}".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_blank = _IS_BLANK.take(points, mode="clip")
    return np.flatnonzero(is_blank[:-1] & ~is_blank[1:])


def _code_blanks(shown: Shown, block: Block) -> Iterator[tuple[int, int, str]]:
    """The blanks inside a piece of code, each with its key: a line's end and its indent, or one."""
    text = shown.text
    first = text.rfind("\n", 0, block.start) + 1
    indents = _INDENT.findall("\n" + text[first : block.stop])
    least = min((len(indent.expandtabs(4)) for indent in indents), default=0)
    for blank in _INNER_BLANK.finditer(text, block.start + 1, block.stop):
        if text[blank.start() - 1].isspace() or blank.end() == block.stop:
            continue
        _, line_end, indent = blank[0].rpartition("\n")
        yield *blank.span(), line_end + indent.expandtabs(4)[least:] if line_end else " "


@dataclass(frozen=True, eq=False)
class Tokens:
    """Each token's key, by which it is compared, and its offsets in the document's text."""

    shown: Shown
    keys: list[str]
    starts: Integers
    stops: Integers

    @classmethod
    def of(cls, shown: Shown, *, is_code_exact: bool = False) -> Self:
        text = shown.text
        keys, starts, stops = _scanned(text)
        for start, stop in shown.struck:
            first, last = starts.searchsorted([start, stop])
            keys[first:last] = [key + STRUCK for key in keys[first:last]]
            if first < last:
                starts[first], stops[last - 1] = start, stop
        code = [block for block in shown.document.blocks if block.kind == "code"]
        if code and is_code_exact:
            for block in code:
                for token in range(*starts.searchsorted([block.start, block.stop])):
                    keys[token] = text[starts[token] : stops[token]]
            if blanks := [blank for block in code for blank in _code_blanks(shown, block)]:
                firsts, lasts, own = zip(*blanks, strict=True)
                places = starts.searchsorted(firsts)
                keys = np.insert(np.array(keys, object), places, own).tolist()
                starts, stops = np.insert(starts, places, firsts), np.insert(stops, places, lasts)
        tokens = cls(shown, keys, starts, stops)
        # A row of dots is one token, even where it is wrapped.
        rests = tokens.at([found.end() for found in _WRAPPED_DOTS.finditer(text)]).tolist()
        return tokens.without([token for token in rests if not tokens.is_in_code(token)])

    @property
    def document(self) -> Document:
        return self.shown.document

    @cached_property
    def cells(self) -> Integers:
        """Each token's row, as an index of `shown.rows`, and its column. Both are -1 in prose."""
        listed = [
            (*cell, number, column)
            for number, row in enumerate(self.shown.rows)
            for column, cell in enumerate(row.cells)
        ]
        table = np.array(listed, np.int64).reshape(-1, 4)
        cells = np.full((len(self), 2), -1)
        firsts, lasts = self.at(table[:, 0]), self.at(table[:, 1])
        cells[ranges(firsts, lasts)] = np.repeat(table[:, 2:], lasts - firsts, axis=0)
        return cells

    def row_of(self, token: int) -> Row | None:
        return self.shown.rows[number] if (number := self.cells[token, 0]) >= 0 else None

    @cached_property
    def opens_later_row(self) -> NDArray[np.bool_]:
        """Whether each token is the first of a row, and the one before is in a row too."""
        rows = self.cells[:, 0]
        before = np.append(-1, rows)[:-1]
        opens: NDArray[np.bool_] = (before >= 0) & (rows > before)
        return opens

    def is_in_code(self, token: int) -> bool:
        return is_within(self.document.blocks, int(self.starts[token]), "code")

    def at(self, offsets: Integers | Sequence[int]) -> Integers:
        """The first token at or after each offset."""
        return self.starts.searchsorted(offsets)

    def gap_before(self, token: int) -> str:
        """The text between a token and the one before."""
        start = self.stops[token - 1] if token else 0
        return self.document.text[start : self.starts[token] if token < len(self) else None]

    def without(self, tokens: Sequence[int]) -> Self:
        if not tokens:
            return self
        is_kept = np.ones(len(self), bool)
        is_kept[list(tokens)] = False
        keys = list(compress(self.keys, is_kept.tolist()))
        return replace(self, keys=keys, starts=self.starts[is_kept], stops=self.stops[is_kept])

    def __len__(self) -> int:
        return len(self.keys)


def _surroundings(tokens: Tokens, token: int, bullets: set[int]) -> tuple[str, ...]:
    """A token and its neighbours, as they would be with its line ends elsewhere."""
    near = range(max(token - _BULLET_CONTEXT, 0), min(token + _BULLET_CONTEXT + 1, len(tokens)))
    return tuple(tokens.keys[k] for k in near if k == token or k not in bullets)


def _without_answers(old: Shown, new: Shown, formats: Formats) -> Sequence[list[int]]:
    """Each version's bullets, less a kind that may say something and that both versions use."""
    bullets = [old.bullets, new.bullets]
    for kind in (_CHOICE, _SIGN) if formats.old == "text" else (_CHOICE,):
        found = [{at for at in s.bullets if kind.match(s.text, at)} for s in (old, new)]
        # A whole list with another dot is only set otherwise.
        signs = [
            {shown.text[at] for at in own} for shown, own in zip((old, new), found, strict=True)
        ]
        is_restyled = kind is _CHOICE and max(map(len, signs)) == 1 < min(map(len, found))
        if all(found) and not is_restyled:
            bullets = [sorted({*own} - said) for own, said in zip(bullets, found, strict=True)]
    return bullets


def token_pair(old: Shown, new: Shown, formats: Formats) -> tuple[Tokens, Tokens]:
    """Both versions' tokens. A bullet is one only if the other has that sign inside its line."""
    # Code keeps its blanks only within one format, and a PDF has none to keep.
    is_exact = formats.are_one and not formats.has_pdf
    pair = [Tokens.of(shown, is_code_exact=is_exact) for shown in (old, new)]
    marks = _without_answers(old, new, formats) if formats.are_one else (old.bullets, new.bullets)
    bullets = [set(t.at(own).tolist()) - {len(t)} for t, own in zip(pair, marks, strict=True)]
    signs = {tokens.keys[k] for tokens, own in zip(pair, bullets, strict=True) for k in own}
    in_lines = [
        {
            _surroundings(tokens, token, own)
            for token in compress(range(len(tokens)), map(signs.__contains__, tokens.keys))
            if token not in own
        }
        if signs
        else set()
        for tokens, own in zip(pair, bullets, strict=True)
    ]
    wanted = in_lines[1] - in_lines[0], in_lines[0] - in_lines[1]
    first, second = (
        tokens.without([k for k in own if _surroundings(tokens, k, own) not in dashes])
        for tokens, own, dashes in zip(pair, bullets, wanted, strict=True)
    )
    return first, second

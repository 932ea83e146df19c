"""Turn stretches of a document into Markdown's paragraphs, so that its text stays text."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from multiseg.common import one_line, printable
from multiseg.text import Block, Document, is_markdown, opens_with_mark

# A paragraph that runs longer is broken after a sentence, or at twice this wherever a unit ends.
_PARAGRAPH_CHARS = 500
_LONGEST_OWN_PARAGRAPH = 2000
_SENTENCE_ENDS = tuple(".?!…。？！؟।")
_MARKUP = re.compile(r"[\\`*\[\]<|~$#]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[-+>=:]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")
_BULLET = re.compile(r"^[-*+•]\s+")
# Escapes, code spans and autolinks are matched too, so that they are passed over.
_TAG = re.compile(
    r"\\.|(?<!`)(`+)(?!`)[^`\n]*\1(?!`)|<https?://[^\s<>]*>|(<)(?=[A-Za-z/!?])|\]([(:])"
)
# Any other scheme could run a script. A target that is all scheme so far is taken for one.
_SAFE_TARGET = re.compile(
    r"(?i)(?:https?|ftp|mailto|tel):|data:image/(?:gif|jpeg|png|webp)|[\w+.-]*+[^:&]"
)
_PASSED_OVER = re.compile(r"[\0- <>\\]")
_TARGET_CHARS = 200
_ITEM_NUMBER = re.compile(r"\d{1,9}[.)] ")


def escaped(text: str) -> str:
    """Text on one line, which Markdown shows as it is."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def _printable(text: str) -> str:
    return printable(re.sub("\r\n?|[\v\f]", "\n", text))


def _fenced(code: str) -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
    return f"{fence}\n{_printable(code)}\n{fence}"


def _table(rows: list[str]) -> str:
    cells = [
        list(map(escaped, row.removeprefix("|").removesuffix("|").split(" | "))) for row in rows
    ]
    # A renderer drops the cells that the first row has no column for.
    width = max(map(len, cells))
    cells[:1] = [cells[0] + [""] * (width - len(cells[0])), ["---"] * width]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _pieces(document: Document, start: int, stop: int) -> Iterator[Block]:
    """The blocks of a stretch, cut to fit it, and whatever lies between them."""
    blocks = document.blocks
    first = bisect_right(blocks, start, key=lambda block: block.stop)
    for block in blocks[first : bisect_left(blocks, stop, key=lambda block: block.start)]:
        if block.start > start:
            yield Block("paragraph", start, block.start)
        yield block._replace(start=max(block.start, start), stop=min(block.stop, stop))
        start = block.stop
    if start < stop:
        yield Block("paragraph", start, stop)


def _disarmed(match: re.Match[str]) -> str:
    if not match[3]:
        return "\\<" if match[2] else match[0]
    written = match.string[match.end() : match.end() + _TARGET_CHARS]
    ending = "/" * (len(written) < _TARGET_CHARS)
    is_safe = _SAFE_TARGET.match(_PASSED_OVER.sub("", html.unescape(written)) + ending)
    return match[0] if is_safe else f"]\\{match[3]}"


def _as_written(document: Document, start: int, stop: int) -> Iterator[str]:
    """Markdown keeps its markup. Its HTML and its links to scripts are shown and not run."""
    parts = []
    for piece in _pieces(document, start, stop):
        text = _printable(document.text[piece.start : piece.stop])
        if piece.kind != "code":
            text = _TAG.sub(_disarmed, text)
        elif not opens_with_mark(document, piece) and not document.text.endswith(
            ("    ", "\t"), 0, piece.start
        ):
            text = _fenced(text)  # front matter, which is no longer at the front
        parts.append(text)
    yield re.sub(r"\A\s*\n", "", "".join(parts)).rstrip()


def _prose(document: Document, piece: Block, unit_starts: list[int]) -> Iterator[str]:
    """A paragraph for each turn to speak, and for every few sentences of a long one."""
    text, speakers = document.text, document.speakers
    is_long = not document.blocks or piece.stop - piece.start > _LONGEST_OWN_PARAGRAPH
    first = max(bisect_right(unit_starts, piece.start) - 1, 0)
    breaks = [(first, piece.start)]
    for unit in range(first + 1, bisect_left(unit_starts, piece.stop)):
        length = unit_starts[unit] - breaks[-1][1] if is_long else 0
        ends_sentence = text.endswith(_SENTENCE_ENDS, *document.spans[unit - 1].tolist())
        is_new_turn = speakers and speakers[unit] != speakers[unit - 1]
        if is_new_turn or length > _PARAGRAPH_CHARS * (1 if ends_sentence else 2):
            breaks.append((unit, unit_starts[unit]))
    last_speaker = ""
    for (unit, start), (_, stop) in pairwise([*breaks, (0, piece.stop)]):
        if words := text[start:stop].strip():
            speaker = speakers[unit] if speakers else ""
            label, colon, speech = words.partition(":")
            if speaker and colon and label == speaker:
                yield f"**{escaped(speaker)}:** {escaped(speech)}"
            elif speaker and speaker != last_speaker and speaker not in words[: len(speaker) + 16]:
                yield f"**{escaped(speaker)}:** {escaped(words)}"
            else:
                yield escaped(words)
            last_speaker = speaker


def _as_text(document: Document, start: int, stop: int, unit_starts: list[int]) -> Iterator[str]:
    pieces = ((p, document.text[p.start : p.stop]) for p in _pieces(document, start, stop))
    for kind, run in groupby((pair for pair in pieces if pair[1].strip()), lambda p: p[0].kind):
        if kind == "row":
            yield _table([text.strip() for _, text in run])
        elif kind == "code":
            yield from (_fenced(text) for _, text in run)
        elif kind == "item":
            yield "\n".join(_item(text.strip()) for _, text in run)
        else:
            yield from (part for piece, _ in run for part in _prose(document, piece, unit_starts))


def _item(text: str) -> str:
    if number := _ITEM_NUMBER.match(text):
        return number[0] + escaped(text[number.end() :])
    return f"- {escaped(_BULLET.sub('', text))}"


def paragraphs(document: Document, stretches: list[tuple[int, int]]) -> list[list[str]]:
    """The Markdown blocks of each stretch, given by its offsets."""
    if is_markdown(document):
        return [list(_as_written(document, *stretch)) for stretch in stretches]
    unit_starts = document.spans[:, 0].tolist()
    return [list(_as_text(document, *stretch, unit_starts)) for stretch in stretches]

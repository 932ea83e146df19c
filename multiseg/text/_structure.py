"""From a text to its blocks, and from its blocks to units that never straddle them."""

from collections.abc import Iterator, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from multiseg.text._blocks import Block, Kind
from multiseg.text._lines import BLANK_LINES, paragraphs_in, unwrapped
from multiseg.text._markdown import looks_like_markdown, markdown_blocks
from multiseg.text._plain import plain_blocks
from multiseg.text._units import Span, sentence_spans, trimmed, with_plain_line_ends
from multiseg.text.outline import LONE_NUMBER

# Longer code is cut into its lines, and a longer row into its sentences.
_LONGEST_WHOLE_BLOCK = 2000


def find_blocks(text: str, named_markdown: bool = False) -> tuple[Block, ...]:
    """The structure of text that comes with none."""
    # Editors and pasted text put no-break spaces after "#" and list numbers.
    text = with_plain_line_ends(text).replace("\xa0", " ")
    is_markdown = looks_like_markdown(text, named_markdown)
    return tuple(markdown_blocks(text) if is_markdown else plain_blocks(text))


def check_blocks(blocks: Sequence[Block], n_chars: int) -> None:
    position, kinds = 0, get_args(Kind)
    for block in blocks:
        if not isinstance(block, Block) or block.kind not in kinds:
            raise ValueError(f"blocks must be Blocks of the kinds {kinds}, not {block!r}")
        if not position <= block.start < block.stop <= n_chars:
            raise ValueError(f"blocks must lie in the text, in order and apart, unlike {block!r}")
        position = block.stop


def _stretches(text: str, blocks: Sequence[Block]) -> Iterator[tuple[Kind, int, int]]:
    """Each block, trimmed, and any text that the blocks leave out."""
    position = 0
    for kind, start, stop, _, _ in [*blocks, Block("paragraph", len(text), len(text))]:
        if start > position and not text[position:start].isspace():
            yield from (("paragraph", *span) for span in paragraphs_in(text, position, start))
        if start < stop and not (text[start].isspace() or text[stop - 1].isspace()):
            yield kind, start, stop
        else:
            yield from ((kind, *span) for span in trimmed(text, start, stop))
        position = stop


def _lines(text: str, start: int, stop: int) -> Iterator[Span]:
    for line in text[start:stop].split("\n"):
        yield from trimmed(text, start, start + len(line))
        start += len(line) + 1


def _as_array(spans: list[Span]) -> NDArray[np.int64]:
    return np.array(spans, dtype=np.int64).reshape(-1, 2)


def _with_labels_joined(text: str, spans: NDArray[np.int64], runs: list[Span]) -> NDArray[np.int64]:
    """A number such as "3." that opens a run of prose belongs to the sentence after it."""
    short = np.flatnonzero(spans[:-1, 1] - spans[:-1, 0] < 10).tolist()
    stops = dict(runs) if short else {}
    labels = [
        index
        for index in short
        if stops.get(spans[index, 0], 0) > spans[index, 1]
        and LONE_NUMBER.fullmatch(text, *spans[index])
    ]
    for index in labels:
        spans[index + 1, 0] = spans[index, 0]
    return np.delete(spans, labels, axis=0) if labels else spans


def sentence_units(text: str, blocks: Sequence[Block], language: str) -> NDArray[np.int64]:
    """The sentences of prose, and each heading, table row and piece of code whole."""
    text = with_plain_line_ends(text)
    whole: list[Span] = []
    prose: list[Span] = []
    for kind, start, stop in _stretches(text, blocks):
        if kind not in ("paragraph", "item") and stop - start <= _LONGEST_WHOLE_BLOCK:
            whole.append((start, stop))
        elif kind == "code":
            for line in _lines(text, start, stop):
                (whole if line[1] - line[0] <= _LONGEST_WHOLE_BLOCK else prose).append(line)
        else:
            prose += unwrapped(text, start, stop)
    spans = _with_labels_joined(text, sentence_spans(text, language, prose), prose)
    if whole:
        spans = np.concatenate([spans, _as_array(whole)])
        spans = spans[np.argsort(spans[:, 0], kind="stable")]
    return spans


def paragraph_units(text: str, blocks: Sequence[Block]) -> NDArray[np.int64]:
    """Each block. In prose with no blank line, line ends part the paragraphs."""
    text = with_plain_line_ends(text)
    has_blank_lines = BLANK_LINES.search(text.strip()) is not None
    spans: list[Span] = []
    for kind, start, stop in _stretches(text, blocks):
        is_whole = has_blank_lines or kind != "paragraph"
        spans += [(start, stop)] if is_whole else unwrapped(text, start, stop)
    return _as_array(spans)

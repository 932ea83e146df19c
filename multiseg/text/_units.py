"""Split raw text into sentences or paragraphs, as character spans."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import sentencex
from numpy.typing import NDArray

from multiseg.text._scan import word_starts
from multiseg.text._stop_words import STOP_WORDS

Span = tuple[int, int]

# A longer "sentence" is taken for unpunctuated text, and is cut into pieces.
LONGEST_SENTENCE = 100
PIECE_WORDS = 15
# The sentence splitter sees this much at a time, which keeps its time linear on any input.
WINDOW_CHARS = 20_000
# Hard-wrapped text has its longest lines in this range.
WRAP_WIDTHS = range(30, 133)

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)+")
_LINE_MARKER = re.compile(r"\s*+(?:#{1,6}\s|[-*+•]\s|\d{1,3}[.)]\s|\||```)")
_LIKELY_END = re.compile(r"\.(?<=[a-z]{3}\.)\s++(?=(\w++)[\s,])")
_OTHER_LINE_ENDS = re.compile(r"\r(?!\n)|[\x0b\x0c\x85\u2028\u2029]")


def with_plain_line_ends(text: str) -> str:
    """The text with every line ending in a line feed, at unchanged offsets."""
    return _OTHER_LINE_ENDS.sub("\n", text).replace("\r", " ").replace("\0", " ")


def trimmed(text: str, start: int, stop: int) -> Iterator[Span]:
    """The span without the blanks around it; nothing if it is all blank."""
    piece = text[start:stop]
    if core := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield start, start + len(core)


def _between(text: str, cuts: list[int]) -> Iterator[Span]:
    for start, stop in pairwise(cuts):
        yield from trimmed(text, start, stop)


def _blocks(text: str) -> Iterator[Span]:
    return _between(text, [0, *(m.end() for m in _BLANK_LINES.finditer(text)), len(text)])


def unwrapped(text: str, start: int, stop: int) -> Iterator[Span]:
    """Cut a block at the line ends that its writer meant, not those that wrapping made."""
    lines = text[start:stop].split("\n")
    width = max(len(line.rstrip()) for line in lines)
    cuts, position = [start], start
    for line, following in pairwise(lines):
        position += len(line) + 1
        first_word = following.split(maxsplit=1)[0]
        is_full = width in WRAP_WIDTHS and len(line.rstrip()) + len(first_word) >= 0.8 * width
        runs_on = is_full or first_word[0].islower() or line.rstrip().endswith(",")
        if not runs_on or line.startswith("#") or _LINE_MARKER.match(following):
            cuts.append(position)
    return _between(text, [*cuts, stop])


def _sentences(text: str, start: int, stop: int, language: str) -> Iterator[Span]:
    cuts = [start]
    while start < stop:
        end = min(stop, start + WINDOW_CHARS)
        # Lone surrogates cannot cross into the splitter, and each becomes one "?".
        window = text[start:end].replace("\n", " ").encode("utf-8", "replace").decode()
        found = [
            start + b["start_index"] for b in sentencex.get_sentence_boundaries(language, window)
        ]
        found = [cut for cut in found if cut > start]
        cuts += found
        start = found[-1] if found and end < stop else end
    # The splitter takes words such as "fed." for abbreviations, even before "The".
    openers = STOP_WORDS.get(language, ())
    ends = _LIKELY_END.finditer(text, cuts[0], stop)
    cuts += [m.end() for m in ends if m[1].istitle() and m[1].lower() in openers]
    return _between(text, sorted({*cuts, stop}))


def _pieces(text: str, start: int, stop: int) -> Iterator[Span]:
    """A sentence as it is; unpunctuated text by its lines, or by a fixed number of words."""
    piece = text[start:stop]
    # Chinese and Japanese count a word a character, so their sentences hold more words.
    scale = 1 if 20 * piece.count(" ") > len(piece) else 2
    if len(piece) <= 2 * LONGEST_SENTENCE or len(word_starts(piece)) <= scale * LONGEST_SENTENCE:
        yield start, stop
        return
    line_starts = [start + m.end() for m in re.finditer("\n", piece)]
    for first, last in _between(text, [start, *line_starts, stop]):
        words = word_starts(text[first:last]) + first
        n_pieces = round(len(words) / (scale * PIECE_WORDS))
        n_pieces = n_pieces if n_pieces > 2 else 1
        cuts = words[np.arange(n_pieces) * len(words) // n_pieces].tolist()
        yield from _between(text, [*cuts, last])


def _as_array(spans: list[Span]) -> NDArray[np.int64]:
    return np.array(spans, dtype=np.int64).reshape(-1, 2)


def sentence_spans(text: str, language: str) -> NDArray[np.int64]:
    """Start and stop offsets of each sentence, heading or piece of unpunctuated text."""
    text = with_plain_line_ends(text)
    return _as_array(
        [
            piece
            for block in _blocks(text)
            for run in unwrapped(text, *block)
            for sentence in _sentences(text, *run, language)
            for piece in _pieces(text, *sentence)
        ]
    )


def paragraph_spans(text: str) -> NDArray[np.int64]:
    """Start and stop offsets of each paragraph. Without blank lines, line ends part them."""
    text = with_plain_line_ends(text)
    blocks = list(_blocks(text))
    return _as_array(list(unwrapped(text, *blocks[0])) if len(blocks) == 1 else blocks)

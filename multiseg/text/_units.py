"""Split raw text into sentences, as character spans."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np
import sentencex
from numpy.typing import NDArray

from multiseg.lang import detect_language, language_of
from multiseg.text._graphemes import is_attached
from multiseg.text._scan import word_starts
from multiseg.text._speakers import Turn, find_turns

Span = tuple[int, int]

# A longer "sentence" is taken for unpunctuated text, and is cut into pieces.
LONGEST_SENTENCE = 100
PIECE_WORDS = 15
# The sentence splitter sees this much at a time, which keeps its time linear on any input.
WINDOW_CHARS = 20_000

_LIKELY_END = re.compile(r"\.(?<=[a-z]{3}\.)\s++(?=(\w++)[\s,])")
_OTHER_LINE_ENDS = "\r\x0b\x0c\x85\u2028\u2029"
# The ends that the splitter does not know. Khmer's "។ល។" means "and so on". Thai and Lao have no
# full stop, and end a sentence with a space.
_OTHER_ENDS = re.compile(
    r"[។៕](?<!។ល។)(?!ល។)[។៕»”\")]*+|[།༎༏༐༑](?:\s*+[།༎])*+"
    r"| (?<=[\u0e01-\u0edf]{20} )(?=[ก-ฮเ-ไກ-ຮເ-ໄ])"
)
_HAS_OTHER_ENDS = re.compile("[\u0e01-\u0f11។៕]")
_AFTER_LABEL = re.compile(r"[ \t]{0,9}+\n?+(?=\S)")
_BURMESE_COMMA = re.compile(r"၊\s*+")


def with_plain_line_ends(text: str) -> str:
    """The text with every line ending in a line feed, at unchanged offsets."""
    text = text.replace("\r\n", " \n") if "\r" in text else text
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text.replace("\0", " ")


def trimmed(text: str, start: int, stop: int) -> Iterator[Span]:
    """The span without the blanks around it; nothing if it is all blank."""
    piece = text[start:stop]
    if core := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield start, start + len(core)


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces over some spans, which are in order."""
    pieces, position = list[str](), 0
    for start, stop in spans:
        pieces += text[position:start], " " * (stop - start)
        position = stop
    return "".join([*pieces, text[position:]]) if pieces else text


def _between(text: str, cuts: list[int]) -> list[Span]:
    """The `trimmed` spans from each cut to the next."""
    return [
        (first := stop - len(rest), first + len(rest.rstrip()))
        for start, stop in pairwise(cuts)
        if (rest := text[start:stop].lstrip())
    ]


def _sentence_starts(text: str, runs: list[Span], language: str) -> set[int]:
    # Lone surrogates cannot cross into the splitter, and each becomes one "?".
    flat = text.replace("\n", " ")
    flat = flat if flat.isascii() else flat.encode("utf-8", "replace").decode()
    cuts = []
    for start, stop in runs:
        cuts.append(start)
        while start < stop:
            end = min(stop, start + WINDOW_CHARS)
            boundaries = sentencex.get_sentence_boundaries(language, flat[start:end])
            found = [start + offset for b in boundaries if (offset := b["start_index"])]
            cuts += found
            start = found[-1] if found and end < stop else end
    starts = set(cuts)
    # The splitter takes words such as "fed." for abbreviations, even before "The".
    if openers := language_of(language).stop_words:
        missed = [m for m in _LIKELY_END.finditer(text) if m.end() not in starts]
        starts.update(m.end() for m in missed if m[1].istitle() and m[1].lower() in openers)
    if not text.isascii() and _HAS_OTHER_ENDS.search(text):
        starts.update(match.end() for match in _OTHER_ENDS.finditer(text))
    if "၊" in text:
        starts.difference_update(match.end() for match in _BURMESE_COMMA.finditer(text))
        starts.update(start for start, _ in runs)
    return starts


def _outside_graphemes(text: str, cuts: list[int]) -> list[int]:
    """Move each cut past the marks that follow it, as in an emoji made from "!!"."""
    moved = [0]
    for cut in cuts:
        if cut > moved[-1]:
            while cut < len(text) and text[cut] >= "\u0300" and is_attached(text[cut]):
                cut += 1
            moved.append(cut)
    return moved


def _by_turns(text: str, cuts: set[int], turns: list[Turn]) -> set[int]:
    """Start a unit at each speaker's label, and keep the label with what is said first."""
    for start, stop, _ in turns:
        gap = _AFTER_LABEL.match(text, stop)
        cuts.difference_update(range(start, (gap.end() if gap else stop) + 1))
    return cuts.union(turn.start for turn in turns)


def _pieces(text: str, start: int, stop: int) -> list[Span]:
    """A sentence as it is; unpunctuated text by its lines, or by a fixed number of words."""
    piece = text[start:stop]
    # Chinese and Japanese count a word a character, so their sentences hold more words.
    scale = 1 if 20 * piece.count(" ") > len(piece) else 2
    words = word_starts(piece) + start
    if len(words) <= scale * LONGEST_SENTENCE:
        return [(start, stop)]
    line_starts = [start + m.end() for m in re.finditer("\n", piece)]
    cuts = []
    bounds = np.searchsorted(words, [start, *line_starts, stop]).tolist()
    for first, last in pairwise(dict.fromkeys(bounds)):
        n_pieces = round((last - first) / (scale * PIECE_WORDS))
        n_pieces = n_pieces if n_pieces > 2 else 1
        cuts += [first + index * (last - first) // n_pieces for index in range(n_pieces)]
    return _between(text, [*words[cuts].tolist(), stop])


def _only(text: str, runs: list[Span]) -> str:
    """The text with blanks over whatever lies outside the runs."""
    edges = [0, *chain.from_iterable(runs), len(text)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    return blanked(text, [(start, stop) for start, stop in gaps if text[start:stop].strip()])


def _as_array(spans: list[Span]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(spans), np.int64, 2 * len(spans)).reshape(-1, 2)


def sentence_spans(text: str, language: str, runs: list[Span] | None = None) -> NDArray[np.int64]:
    """Start and stop offsets of each sentence, or piece of unpunctuated text, in runs of prose."""
    language = detect_language(text) if language == "auto" else language
    text = with_plain_line_ends(text)
    runs = list(trimmed(text, 0, len(text))) if runs is None else runs
    text = _only(text, runs)
    starts = _sentence_starts(text, runs, language)
    if turns := find_turns(text):
        starts = _by_turns(text, starts, turns)
    cuts = sorted(starts | {len(text)})
    spans = _as_array(_between(text, cuts if text.isascii() else _outside_graphemes(text, cuts)))
    # Where a span starts inside a word, it has up to two more of its own than are counted here.
    first, last = word_starts(text).searchsorted(spans).T
    is_long = (last - first + 2 > LONGEST_SENTENCE) & (
        spans[:, 1] - spans[:, 0] > 2 * LONGEST_SENTENCE
    )
    parts: list[NDArray[np.int64]] = []
    done = 0
    for index in np.flatnonzero(is_long).tolist():
        parts += spans[done:index], _as_array(_pieces(text, *spans[index].tolist()))
        done = index + 1
    return np.concatenate([*parts, spans[done:]])

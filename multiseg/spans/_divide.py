"""Split the units that are too long for a limit: at line ends, between words, or in a word."""

import math
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._barriers import Structure
from multiseg.spans._gauges import Gauge, Seconds, offsets_of
from multiseg.text import Document, grapheme_starts, split_units, word_starts

_LINE_STARTS = re.compile(r"(?:\r\n?+|\n)(?=[^\S\r\n]*+\S)")
_CLAUSE_ENDS = frozenset(",;:.?!|，；：、")


def _between_words(text: str, words: NDArray[np.int64], n_pieces: int) -> list[int]:
    """Even pieces, with each cut moved to a nearby end of a clause."""
    n_pieces = min(n_pieces, len(words))
    reach, cuts = len(words) // n_pieces // 3, []
    for ideal in (np.arange(1, n_pieces) * len(words) // n_pieces).tolist():
        near = sorted(range(ideal - reach, ideal + reach + 1), key=lambda word: abs(word - ideal))
        after_clause = (
            word
            for word in near
            if text[words[word - 1] : words[word]].rstrip()[-1:] in _CLAUSE_ENDS
        )
        cuts.append(int(words[next(after_clause, ideal)]))
    return cuts


def _cuts_in(text: str, n_pieces: int, by_lines: bool, within_words: bool) -> list[int]:
    if by_lines and (
        lines := [
            match.end() for match in _LINE_STARTS.finditer(text, len(text) - len(text.lstrip()))
        ]
    ):
        return lines
    if len(words := word_starts(text)) > 1:
        return _between_words(text, words, n_pieces)
    if not within_words:
        return []
    places = grapheme_starts(text)
    if len(places) == 1:
        places = np.arange(len(text))
    n_pieces = min(n_pieces, len(places))
    return places[np.arange(1, n_pieces) * len(places) // n_pieces].tolist()


def _split(document: Document, units: NDArray[np.int64], cuts: list[int]) -> Document:
    """Cut some units, whose blanks may have to be cut too."""
    offsets, spans = offsets_of(document), document.spans.copy()
    spans[units, 0], spans[units, 1] = offsets[units], offsets[units + 1]
    return split_units(replace(document, spans=spans), cuts)


def _divide_once(
    document: Document, gauge: Gauge, room: NDArray[np.float64], within_words: bool
) -> Document:
    lengths = gauge.unit_lengths(document)
    if not len(units := np.flatnonzero(lengths > room)):
        return document
    offsets, is_solid, cuts = offsets_of(document), Structure(document).is_solid, []
    for unit in units.tolist():
        start, text = int(offsets[unit]), document.text[offsets[unit] : offsets[unit + 1]]
        # Pieces of half the limit leave the decoding a choice.
        n_pieces = math.ceil(2 * lengths[unit] / room[unit])
        by_force = within_words and lengths[unit] > gauge.most
        cuts += [start + cut for cut in _cuts_in(text, n_pieces, is_solid[unit], by_force)]
    return _split(document, units, cuts) if cuts else document


def divided(document: Document, gauge: Gauge, longest: float | None = None) -> Document:
    """Split units until each fits the gauge, with the headings before it, as far as they can be.

    Given `longest`, split them to that length instead, but never inside a word.
    """
    within_words = longest is None and not isinstance(gauge, Seconds)
    while document.divisible:
        room = np.full(len(document), longest or gauge.most, dtype=float)
        if longest is None and document.blocks:
            structure, (opens, _) = Structure(document), gauge.totals(document)
            headings = opens[:-1] - opens[structure.heading_starts]
            is_prose = ~(structure.is_solid | structure.is_heading)
            room -= np.where(is_prose & (headings < 0.8 * room), headings, 0)
        finer = _divide_once(document, gauge, room, within_words)
        if len(finer) == len(document):
            break
        document = finer
    return document

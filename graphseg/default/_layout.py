"""What paragraphs, headings, punctuation and pauses say about each gap.

The labelled corpora hold none of these, so the weights here are reasoned and not fitted. They are
log odds, and leave the last word to the text.
"""

import re

import numpy as np
from numpy.typing import NDArray

from graphseg.default._batch import Batch
from graphseg.default._tokens import unit_edges
from multiseg.text import Document

_AT_PARAGRAPH, _INSIDE_PARAGRAPH = 0.5, -2.5
_AT_MARKED_HEADING, _FOR_EACH_LEVEL, _AT_PLAIN_HEADING = 5.0, -0.5, 2.0
_INSIDE_SENTENCE = -2.5
_KEEP_TOGETHER = -8.0
_FOR_LONG_PAUSE, _LONGEST_PAUSE = 1.0, 2.5
_HEADING_TOKENS = 10
# Lines this long on average are paragraphs, and were not wrapped.
_PARAGRAPH_CHARS = 160


def _character_set(characters: str) -> NDArray[np.bool_]:
    table = np.zeros(0x10000, dtype=bool)
    table[[ord(character) for character in characters]] = True
    return table


_ENDS_SENTENCE = _character_set(".?!…。？！؟।\"'”’»)]")
_ENDS_CLAUSE = _character_set(",;:，；：")
_IS_LOWER = _character_set("".join(filter(str.islower, map(chr, range(0x500)))))
_MARKS_ITEM = _character_set("-*+•|>")
_HEADING = re.compile(r"(#{1,6})[ \t]")
_FENCE = re.compile(r"(?<![^\r\n])[ ]{0,3}(?:```|~~~)")


def _pauses(times: NDArray[np.float64]) -> NDArray[np.float64]:
    """Evidence from silences that are long for this recording."""
    silences = np.log(np.maximum(times[1:, 0] - times[:-1, 1], 0) + 0.5)
    evidence = _FOR_LONG_PAUSE * np.clip(silences - np.median(silences), 0, _LONGEST_PAUSE)
    return evidence - np.log(np.exp(evidence).mean())


def _in_code(document: Document) -> NDArray[np.bool_]:
    """Whether each unit starts inside a fenced block of Markdown."""
    text = document.text
    fences = [match.end() for match in _FENCE.finditer(text)] if "```" in text else []
    return np.searchsorted(fences[: len(fences) // 2 * 2], document.spans[:, 0]) % 2 == 1


def _add_structure(
    evidence: NDArray[np.float64],
    document: Document,
    edges: NDArray[np.uint32],
    n_tokens: NDArray[np.int64],
) -> None:
    """Add the evidence of a text's paragraphs and headings."""
    first, last, line_ends = edges
    starts_line = np.append(True, line_ends[1:] > 0)
    starts_paragraph = line_ends > 1
    if not starts_paragraph.any() and len(document.text) > _PARAGRAPH_CHARS * starts_line.sum():
        starts_paragraph = line_ends > 0
    # A few stray breaks in a long text do not make its other gaps unlikely.
    share = starts_paragraph[1:].mean()
    inside = _INSIDE_PARAGRAPH * min(20 * share, 1) * (starts_paragraph.sum() > 1)
    evidence += np.where(starts_paragraph, _AT_PARAGRAPH * (1 - share), inside)

    in_code, ends_sentence = _in_code(document), _ENDS_SENTENCE[last]
    headings = np.zeros(len(document))
    if ends_sentence.mean() > 0.5:
        is_bare = starts_line & np.append(starts_line[1:], False) & (n_tokens <= _HEADING_TOKENS)
        is_bare &= ~(ends_sentence | _ENDS_CLAUSE[last] | _IS_LOWER[first] | _MARKS_ITEM[first])
        # Several bare lines in a row are a list.
        is_alone = np.convolve(is_bare, [1, 1, 1])[1:-1] == 1
        headings[is_bare & is_alone & (n_tokens > 0)] = _AT_PLAIN_HEADING
    for unit in np.flatnonzero(starts_line & (first == ord("#"))):
        if marks := _HEADING.match(document.text, document.spans[unit, 0]):
            headings[unit] = _AT_MARKED_HEADING + _FOR_EACH_LEVEL * len(marks[1])
    headings[in_code] = 0
    follows_heading = np.append(False, headings[:-1] > 0)
    evidence += np.where(in_code | follows_heading, _KEEP_TOGETHER, headings)


def layout_scores(batch: Batch) -> NDArray[np.float64]:
    """Log odds for a cut before each unit."""
    found = [unit_edges(document.text, document.spans) for document in batch.documents]
    edges = np.minimum(np.concatenate(found, axis=1), 0xFFFF)
    n_tokens = np.diff(batch.source.unit_starts)
    ends_sentence = _ENDS_SENTENCE[edges[1]]
    runs_on = _IS_LOWER[edges[0]] & (batch.means(ends_sentence) > 0.1)
    runs_on[1:] &= ~ends_sentence[:-1]
    evidence = _INSIDE_SENTENCE * (runs_on | (n_tokens == 0))
    for index, document in enumerate(batch.documents):
        units = slice(batch.starts[index], batch.starts[index + 1])
        if len(document) < 2:
            continue
        if document.times is not None:
            evidence[units][1:] += _pauses(document.times)
        elif document.divisible:
            _add_structure(evidence[units], document, edges[:, units], n_tokens[units])
    return evidence

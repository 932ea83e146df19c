"""What chapters of a recording need: whole sentences, and some length."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from multiseg.spans import IN_SENTENCE, Plan, Seconds
from multiseg.text import Document, sentence_spans, split_units

# No player's list has a use for a shorter chapter, and YouTube refuses one.
_SHORTEST_CHAPTER = 10.0
# A caption is on the screen for up to this long, so a sentence that starts this soon shows at once.
_CAPTION_SECONDS = 7.0
# Speech that runs on for longer without a full stop keeps its cues as units.
_LONGEST_SENTENCE_CHARS = 500
_FINISHED = re.compile(r"""(?:[.?!…。？！؟।۔።։♪\]][\s"'”’»)」』]*|\)\s*)\Z""")
_LINE_ENDS = str.maketrans("\r\n", "  ")


def _follows_a_sentence(text: str, starts: NDArray[np.int64]) -> NDArray[np.bool_]:
    found = [_FINISHED.search(text, max(start - 8, 0), start) for start in starts.tolist()]
    return np.array([match is not None for match in found], dtype=bool)


def _opens_turn(document: Document) -> NDArray[np.bool_]:
    speakers = np.array(document.speakers or [""] * len(document))
    return np.append(True, speakers[1:] != speakers[:-1])


def in_sentences(document: Document, language: str) -> Document:
    """A recording's cues as sentences, wherever it has punctuation."""
    if document.times is None or not document.divisible or len(document) == 0:
        return document
    text, cues = document.text, document.spans[:, 0]
    sentences = sentence_spans(text.translate(_LINE_ENDS), language)[:, 0]
    ends_with_cue = _follows_a_sentence(text, cues) & ~np.char.islower(
        [text[c : c + 1] for c in cues]
    )
    sure = np.union1d(
        sentences[_follows_a_sentence(text, sentences)], cues[ends_with_cue | _opens_turn(document)]
    )
    lengths = np.diff(sure, append=len(text))
    in_long_run = lengths[np.searchsorted(sure, cues, side="right") - 1] > _LONGEST_SENTENCE_CHARS
    is_punctuated = _FINISHED.search(text[-8:]) or len(sure) > _opens_turn(document).sum()
    wanted = np.union1d(sure, cues[in_long_run])
    if not is_punctuated or np.array_equal(wanted, cues):
        return document

    pieces = split_units(document, wanted)
    assert pieces.times is not None
    firsts = np.flatnonzero(np.isin(pieces.spans[:, 0], wanted))
    starts, stops = pieces.times[firsts, 0], np.maximum.reduceat(pieces.times[:, 1], firsts)
    shown = document.times[np.searchsorted(cues, pieces.spans[firsts, 0], side="right") - 1, 0]
    is_moved = (shown < starts) & (starts <= shown + _CAPTION_SECONDS)
    starts = np.where(is_moved, shown, starts)
    stops[:-1] = np.where(is_moved[1:], np.maximum(starts[1:], starts[:-1]), stops[:-1])
    lasts = np.append(firsts[1:], len(pieces)) - 1
    return replace(
        pieces,
        spans=np.column_stack([pieces.spans[firsts, 0], pieces.spans[lasts, 1]]),
        times=np.column_stack([starts, stops]),
        speakers=pieces.speakers and tuple(pieces.speakers[unit] for unit in firsts.tolist()),
    )


def for_chapters(plan: Plan) -> Plan:
    """The plan, with what a recording's chapters should keep to where its limits let them."""
    document = plan.document
    if document.times is None or not len(document):
        return plan
    opens = _follows_a_sentence(document.text, document.spans[:, 0]) | _opens_turn(document)
    # A few stray full stops in a recogniser's output say nothing of its other gaps.
    if opens.sum() * _LONGEST_SENTENCE_CHARS > len(document.text) and opens.sum() > 2:
        plan = plan.with_barriers(np.where(opens, 0.0, IN_SENTENCE))
    if plan.limits.min_seconds is not None or plan.limits.caps_length:
        return plan
    return plan.preferring(Seconds("max_seconds", least=_SHORTEST_CHAPTER))

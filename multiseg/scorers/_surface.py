"""What punctuation, paragraphs and speakers say about the gap before each unit."""

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document, Layout

Rows = list[NDArray[np.generic]]

_STOP, _QUESTION, _CLAUSE, _LOWER = 1, 2, 3, 4
_KINDS = np.zeros(0x10000, dtype=np.uint8)
for _kind, _characters in enumerate(
    (".!…。！।\"'”’»)]", "?？؟", ",;:，；：", filter(str.islower, map(chr, range(0x590)))), 1
):
    _KINDS[list(map(ord, _characters))] = _kind
# Rarer marks: a digit or a quote, bracket or bullet first; a colon or a quote or bracket last.
_MARKS = np.zeros(0x10000, dtype=np.uint8)
for _kind, _characters in enumerate(("0123456789§", "\"'“”„‘’«»「」()[]（）-–—•*", ":："), 1):
    _MARKS[list(map(ord, _characters))] = _kind
_SIDES, _WANTED = [0, 0, 1, 1], np.array([[1], [2], [2], [3]])

N_PARAGRAPHS, N_SPEAKERS = 5, 3
# These log odds are reasoned: no corpus marks code or tables, and none times its silences.
_KEEP_TOGETHER = -8.0
_FOR_LONG_PAUSE, _LONGEST_PAUSE = 1.0, 2.5


def previous(values: NDArray[np.generic]) -> NDArray[np.generic]:
    """Give each unit, on the last axis, the value of the one before it."""
    result = np.zeros_like(values)
    result[..., 1:] = values[..., :-1]
    return result


def punctuation(document: Document) -> tuple[Rows, Rows, NDArray[np.float32]]:
    """How each unit starts and ends against what is usual, and the same for rarer marks.

    Last come the shares that start in lower case, end no sentence, ask, and end as a clause does.
    """
    text, spans = document.text, zip(*document.spans.T.tolist(), strict=True)
    edges = "".join([text[a] + text[b - 1] if a < b else "  " for a, b in spans])
    codes = np.frombuffer(edges.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    codes = np.minimum(codes, 0xFFFF)
    first, last = _KINDS[codes].reshape(-1, 2).T
    is_open = (last != _STOP) & (last != _QUESTION)
    usual = [first == _LOWER, is_open, last == _QUESTION, last == _CLAUSE, is_open]
    rows = np.array([*usual, *(_MARKS[codes].reshape(-1, 2).T[_SIDES] == _WANTED)], np.float32)
    rows[4] = previous(rows[4]) * rows[0]  # a sentence that runs on
    shares = rows.sum(axis=1) / len(first)
    rows -= shares[:, None]
    return list(rows[: len(usual)]), list(rows[len(usual) :]), shares[:4]


def _runs(opens: NDArray[np.bool_], sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """At the start of each run of units, its size and that of the run before it; 0 elsewhere."""
    starts = np.flatnonzero(opens)
    totals = np.log(np.add.reduceat(sizes, starts) + 5.0)
    totals -= totals.mean()
    result = np.zeros((2, len(opens)))
    result[0, starts], result[1, starts[1:]] = totals, totals[:-1]
    return result


def paragraphs(layout: Layout, sizes: NDArray[np.int64]) -> Rows:
    opens = layout.opens_block
    share = (np.count_nonzero(opens) - 1) / max(len(opens) - 1, 1)
    if not 0 < share < 1:
        return [np.zeros(len(opens))] * N_PARAGRAPHS
    # A few stray breaks in a long text do not make its other gaps unlikely.
    inside = ~opens * min(20 * share, 1)
    return [opens * (1 - share), opens * -np.log(share), inside, *_runs(opens, sizes)]


def speakers(document: Document, sizes: NDArray[np.int64]) -> Rows:
    names = document.speakers or ()
    if len(set(names)) < 2:
        return [np.zeros(len(document))] * N_SPEAKERS
    changes = np.array([True, *map(str.__ne__, names, names[1:])])
    return [changes - changes.mean(), *_runs(changes, sizes)]


def reasoned_scores(document: Document, layout: Layout) -> NDArray[np.float64]:
    """Log odds against parting what belongs together, and for this recording's long silences."""
    scores = _KEEP_TOGETHER * layout.is_bound
    if (times := document.times) is not None and len(times) > 1:
        silences = np.log(np.maximum(times[1:, 0] - times[:-1, 1], 0) + 0.5)
        pauses = _FOR_LONG_PAUSE * np.clip(silences - np.median(silences), 0, _LONGEST_PAUSE)
        scores[1:] += pauses - np.log(np.exp(pauses).mean())
    return np.asarray(scores, dtype=np.float64)

"""What punctuation, paragraphs and speakers say about the gap before each unit."""

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers._features import centre, edge_marks
from multiseg.scorers._reading import Floats
from multiseg.text import Document, Layout

_QUESTIONS, _ENCLOSING = "?？؟", "\"'“”„‘’«»「」()[]（）-–—•*"
_FIRST, _LAST = 0, 1
# A feature for each of these, by the unit's first or last character.
_EDGES = (
    (_FIRST, "".join(filter(str.islower, map(chr, range(0x590))))),
    (_LAST, ".!…。！।\"'”’»)]" + _QUESTIONS),  # turned round below: the unit ends no sentence
    (_LAST, _QUESTIONS),
    (_LAST, ",;:，；："),
    (_FIRST, ""),  # a sentence that runs on, which takes two units to see
    (_FIRST, "0123456789§"),
    (_FIRST, _ENCLOSING),
    (_LAST, _ENCLOSING),
    (_LAST, ":："),
)
_IN_LOWER_CASE, _OPEN, _RUNS_ON, _N_USUAL = 0, 1, 4, 5
_MARKS = np.zeros((2, 0x10000), dtype=np.uint16)
for _bit, (_side, _characters) in enumerate(_EDGES):
    _MARKS[_side, list(map(ord, _characters))] |= 1 << _bit
_MARKS[_LAST] ^= 1 << _OPEN

N_PARAGRAPHS, N_SPEAKERS = 5, 3
# These log odds are reasoned: no corpus marks code or tables, and none times its silences.
_KEEP_TOGETHER = -8.0
_FOR_LONG_PAUSE, _LONGEST_PAUSE = 1.0, 2.5


def punctuation(document: Document) -> tuple[Floats, Floats, list[float]]:
    """How each unit starts and ends against what is usual, and the same for rarer marks.

    Last come the shares that start in lower case, end no sentence, ask, and end as a clause does.
    """
    rows = edge_marks(document.text, np.asarray(document.spans, np.int64), _MARKS, len(_EDGES))
    rows[_RUNS_ON, 1:] = rows[_OPEN, :-1] * rows[_IN_LOWER_CASE, 1:]
    shares, _ = centre(rows)
    return rows[:_N_USUAL], rows[_N_USUAL:], shares[:_RUNS_ON]


def _runs(opens: NDArray[np.bool_], sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """At the start of each run of units, its size and that of the run before it; 0 elsewhere."""
    starts = np.flatnonzero(opens)
    totals = np.log(np.add.reduceat(sizes, starts) + 5.0)
    totals -= totals.mean()
    result = np.zeros((2, len(opens)))
    result[0, starts], result[1, starts[1:]] = totals, totals[:-1]
    return result


def paragraphs(layout: Layout, sizes: NDArray[np.int64]) -> Floats:
    opens = layout.opens_block
    share = (np.count_nonzero(opens) - 1) / max(len(opens) - 1, 1)
    if not 0 < share < 1:
        return np.zeros((N_PARAGRAPHS, len(opens)), dtype=np.float32)
    # A few stray breaks in a long text do not make its other gaps unlikely.
    inside = ~opens * min(20 * share, 1)
    rows = [opens * (1 - share), opens * -np.log(share), inside, *_runs(opens, sizes)]
    return np.array(rows, dtype=np.float32)


def speakers(document: Document, sizes: NDArray[np.int64]) -> Floats:
    names = document.speakers or ()
    if len(set(names)) < 2:
        return np.zeros((N_SPEAKERS, len(document)), dtype=np.float32)
    changes = np.array([True, *map(str.__ne__, names, names[1:])])
    return np.array([changes - changes.mean(), *_runs(changes, sizes)], dtype=np.float32)


def reasoned_scores(document: Document, layout: Layout) -> NDArray[np.float64]:
    """Log odds against parting what belongs together, and for this recording's long silences."""
    scores = _KEEP_TOGETHER * layout.is_bound
    if (times := document.times) is not None and len(times) > 1:
        silences = np.log(np.maximum(times[1:, 0] - times[:-1, 1], 0) + 0.5)
        pauses = _FOR_LONG_PAUSE * np.clip(silences - np.median(silences), 0, _LONGEST_PAUSE)
        scores[1:] += pauses - np.log(np.exp(pauses).mean())
    return np.asarray(scores, dtype=np.float64)

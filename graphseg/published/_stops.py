"""Hard stops: gaps that no interval grows across, from discourse cues and from C99."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graphseg.published._c99 import c99_cuts, term_counts
from graphseg.published._mentions import Mentions
from multiseg.text import Terms

_OPENING = re.compile(
    r"""\W*(?:(?:ok|okay|so|now|and|well|all\ right|alright)\W+){0,3}
    (?: coming\ up | up\ next | next\ up | next, | moving\ on | turning\ (?:now\ )?to
      | in\ other\ news | welcome\ back | (?:the|our)\ next\ (?:topic|item|subject|story)
      | (?:let's|let\ me|let\ us|we'll|we\ will|we)\ (?:now\ )?
        (?:move\ on|turn\ (?:now\ )?to|go\ now\ to|switch\ to|talk\ about)
      | (?:chapter|part|section)\ \d{1,3}\s*(?:[:.]|$)
    )""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"\b(?:be right back|stay tuned|after the break|for joining us)\W*$")
_CUE_CHARS = 80
# C99 is quadratic, so it sees a long document in stretches of at most this many units.
_STRETCH_UNITS = 1500


def cue_gaps(terms: Terms) -> NDArray[np.int64]:
    """The units that open with an English cue, or that follow one which closes with a cue."""
    units = np.flatnonzero(np.diff(terms.unit_starts))
    starts = terms.starts[terms.unit_starts[units]].tolist()
    stops = terms.stops[terms.unit_starts[units + 1] - 1].tolist()
    gaps = []
    for unit, start, stop in zip(units.tolist(), starts, stops, strict=True):
        text = terms.text[start:stop].lower()
        if _OPENING.match(" ".join(text[:_CUE_CHARS].replace("’", "'").split())):
            gaps.append(unit)
        if _CLOSING.search(" ".join(text[-_CUE_CHARS:].split())):
            gaps.append(unit + 1)
    return np.array(gaps, dtype=np.int64)


def hard_stops(mentions: Mentions, kind: str | None) -> NDArray[np.uint8]:
    """Whether there is a stop before each of the graph's units, and after the last."""
    stop_before = np.zeros(mentions.n_units + 1, dtype=np.uint8)
    if kind in ("cues", "both") and mentions.source.language == "en":
        stop_before[np.searchsorted(mentions.kept_units, cue_gaps(mentions.source))] = 1
    if kind in ("c99", "both"):
        counts = term_counts(mentions.source)[mentions.kept_units]
        n_stretches = -(-mentions.n_units // _STRETCH_UNITS)
        for start, stop in pairwise(np.linspace(0, mentions.n_units, n_stretches + 1, dtype=int)):
            stop_before[start + c99_cuts(counts[start:stop])] = 1
    return stop_before

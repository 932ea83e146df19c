"""Score a long document a stretch at a time.

That bounds the memory, keeps the network among the lengths that it was fitted on, and keeps an edit
from moving the scores far away. Each stretch is read with margins, so no seam shows.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from multiseg.scorers._reading import terms_between
from multiseg.spans import WIDTH, Lattice, Scores
from multiseg.text import Document, Layout, Terms

# In units. A span is scored by the stretch that it ends in, so the margin before is the wider.
STRETCH, _BEFORE, _AFTER = 3000, 500, 150
# The lattice is the bulk of a long document's memory, so its coarser levels take over sooner.
NARROW_WIDTH = WIDTH // 2


class Stretch(NamedTuple):
    """Units ``first:last`` are read, to score ``start:stop``."""

    first: int
    start: int
    stop: int
    last: int

    def of(
        self, document: Document, terms: Terms, layout: Layout
    ) -> tuple[Document, Terms, Layout]:
        own = slice(self.first, self.last)
        times = None if document.times is None else document.times[own]
        speakers = document.speakers and document.speakers[own]
        return (
            replace(document, spans=document.spans[own], times=times, speakers=speakers),
            terms_between(terms, self.first, self.last),
            Layout(*(values[own] for values in vars(layout).values())),
        )


def stretches(n_units: int) -> Iterator[Stretch]:
    n_whole = max(round(n_units / STRETCH), 1)
    for start, stop in pairwise([*range(0, n_whole * STRETCH, STRETCH), n_units]):
        yield Stretch(max(start - _BEFORE, 0), start, stop, min(stop + _AFTER, n_units))


def joined(parts: Iterable[tuple[Stretch, Scores]], n_units: int) -> Scores:
    """The whole document's scores: its finest level, then each stretch's coarser ones.

    Each stretch's are copied as they come, so that none are held twice.
    """
    gaps, fine, coarse = [], [], []
    bands = np.empty((n_units, NARROW_WIDTH), dtype=np.float32)
    for (first, start, stop, last), scores in parts:
        lattice, own = scores.as_lattice()[0], slice(start - first, stop - first)
        gaps.append(scores.gaps[own])
        placed = lattice.rows + np.array([[0], [first], [first], [0], [0]])
        placed[4, (placed[2] <= start) | (placed[2] > stop)] = 0
        fine.append(placed[:, own])
        coarse.append(placed[:, last - first :])
        bands[start:stop] = lattice.scores[own]
        added = lattice.scores[last - first :]
        bands.resize((len(bands) + len(added), NARROW_WIDTH), refcheck=False)
        bands[-len(added) :] = added
    rows = np.hstack(fine + coarse)
    rows[0] = np.argsort(rows[2], kind="stable")
    return Scores(np.concatenate(gaps), Lattice(rows, bands))

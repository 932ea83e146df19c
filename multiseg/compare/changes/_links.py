"""Which sentences of the old version became which of the new."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Link(NamedTuple):
    """A run of sentences in each version."""

    old: range
    new: range


def one(sentence: int) -> range:
    return range(sentence, sentence + 1)


def in_order(links: Sequence[Link], weights: Sequence[float]) -> set[Link]:
    """The heaviest choice of links that do not cross. They come sorted by their old side."""
    # The best chains so far: one that ends later is kept only if it is heavier.
    ends: list[int] = []
    best: list[tuple[float, int]] = [(0.0, -1)]
    previous = []
    for index, (link, weight) in enumerate(zip(links, weights, strict=True)):
        place = bisect_left(ends, link.new.start)
        total = best[place][0] + weight
        previous.append(best[place][1])
        beaten = bisect_right(best, (total, index), place + 1)
        ends[place : beaten - 1] = [link.new.start]
        best[place + 1 : beaten] = [(total, index)]
    chain, index = set(), best[-1][1]
    while index >= 0:
        chain.add(links[index])
        index = previous[index]
    return chain


class Links:
    """Links that never share a sentence. Side 0 is the old version, and side 1 the new."""

    def __init__(self, n_old: int, n_new: int) -> None:
        self.of: tuple[list[Link | None], ...] = ([None] * n_old, [None] * n_new)

    def _mark(self, link: Link, value: Link | None) -> None:
        for side, sentences in zip(self.of, link, strict=True):
            side[sentences.start : sentences.stop] = [value] * len(sentences)

    def add(self, link: Link) -> None:
        self._mark(link, link)

    def add_pair(self, old: int, new: int) -> None:
        self.of[0][old] = self.of[1][new] = Link(range(old, old + 1), range(new, new + 1))

    def remove(self, link: Link) -> None:
        self._mark(link, None)

    def is_free(self, side: int, sentence: int) -> bool:
        return 0 <= sentence < len(self.of[side]) and self.of[side][sentence] is None

    def free(self, side: int) -> list[int]:
        return [sentence for sentence, link in enumerate(self.of[side]) if link is None]

    def free_runs(self, side: int, breaks: NDArray[np.bool_] | None = None) -> list[range]:
        """The runs of unlinked sentences. A new one starts wherever `breaks` is true."""
        runs: list[range] = []
        for sentence in self.free(side):
            if runs and runs[-1].stop == sentence and (breaks is None or not breaks[sentence]):
                runs[-1] = range(runs[-1].start, sentence + 1)
            else:
                runs.append(one(sentence))
        return runs

    def places(self, side: int) -> dict[int, tuple[int, int]]:
        """For each free sentence, the link before it and the link after it, by their old starts."""
        links, found = [*self.of[side], None], {}
        for run in self.free_runs(side):
            before, after = (
                k.old.start if k else -1 for k in (links[run.start - 1], links[run.stop])
            )
            found.update(dict.fromkeys(run, (before, after)))
        return found

    def gaps(self) -> list[Link]:
        """The unlinked runs that lie between the same two links in both versions."""
        old, new = self.places(0), self.places(1)
        run_at = {new[run.start]: run for run in self.free_runs(1)}
        pairs = ((run, run_at.get(old[run.start])) for run in self.free_runs(0))
        return [Link(gone, come) for gone, come in pairs if come]

    def blocks(self) -> list[list[Link]]:
        """The links, in runs that have no other link between them in either version."""
        links = list(self)
        ranks = np.argsort(np.argsort([link.new.start for link in links]))
        cuts = [0, *(np.flatnonzero(np.diff(ranks) != 1) + 1).tolist(), len(links)]
        return [links[start:stop] for start, stop in pairwise(cuts) if start < stop]

    def __iter__(self) -> Iterator[Link]:
        return (k for sentence, k in enumerate(self.of[0]) if k and k.old.start == sentence)

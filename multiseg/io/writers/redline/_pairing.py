"""Which paragraph, table or row of the old version stands for which of the new."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.process import cdist

from multiseg.io.writers.redline._swaps import common

# The share of their words that two blocks have in common, if one is an edit of the other. Where
# it also moved, its place is no evidence.
_LEAST_LIKENESS, _LEAST_MOVED_LIKENESS = 0.4, 0.7
# A shorter text that turns up elsewhere was as likely typed again.
_FEWEST_MOVED_WORDS = 3
# The share of a paragraph's words that must be found in its neighbour's partner, if it was
# split off or joined on.
_LEAST_SHARE_JOINED = 0.7
# With more pairs of blocks than this, phrases that occur once find the likely ones first.
_MOST_PAIRS = 250_000
_PHRASE = 3

Pair = tuple[int, int]


@dataclass(frozen=True)
class Side:
    """For each block: what equal blocks share, which is empty for a blank one, and its words."""

    outlines: Sequence[Hashable]
    words: Callable[[int], Sequence[str]]
    # Whether two blocks in a row may be the halves of one.
    can_join: Callable[[int, int], bool] = lambda first, second: False


@dataclass(slots=True)
class Step:
    """Blocks that stand for each other. One side is empty for a block that came or went."""

    old: list[int] = field(default_factory=list)
    new: list[int] = field(default_factory=list)


def _best_chain(likeness: NDArray[np.float64]) -> Iterator[Pair]:
    """The pairs, in order on both sides, with the most likeness in all. The last comes first."""
    best = np.zeros(np.add(likeness.shape, 1))
    for i, row in enumerate(likeness):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + row))
    i, j = likeness.shape
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            yield i, j


def _between(pairs: Sequence[Pair], old: Sequence[int], new: Sequence[int]) -> Iterator[Step]:
    """The positions that lie before each pair, and those after the last."""
    i = j = 0
    for a, b in [*pairs, (np.inf, np.inf)]:
        step = Step()
        while i < len(old) and old[i] <= a:
            step.old += [old[i]] * (old[i] != a)
            i += 1
        while j < len(new) and new[j] <= b:
            step.new += [new[j]] * (new[j] != b)
            j += 1
        yield step


class Pairing:
    """`steps` lead through both versions in order. `moves` pairs some that came and went."""

    def __init__(
        self, old: Side, new: Side, fits: Callable[[int, int], bool], can_move: bool = False
    ) -> None:
        self._old, self._new, self._fits = old, new, fits
        a, b = ([at for at, key in enumerate(side.outlines) if key] for side in (old, new))
        equal = common([old.outlines[i] for i in a], [new.outlines[j] for j in b])
        pairs = [(a[i], b[j]) for i, j in equal if fits(a[i], b[j])]
        self.moves: dict[int, int] = {}
        if can_move:
            self._move_equal(*self._left_over(pairs, a, b))
        a, b = self._left_over([], a, b)
        pairs = sorted([*pairs, *(p for gap in _between(pairs, a, b) for p in self._alike(gap))])
        if can_move:
            self._move_alike(*self._left_over(pairs, a, b))
        self.steps = list(self._steps(pairs))

    def _left_over(self, pairs: list[Pair], a: list[int], b: list[int]) -> tuple[list[int], ...]:
        taken = [*pairs, *self.moves.items()]
        olds, news = {i for i, _ in taken}, {j for _, j in taken}
        return [i for i in a if i not in olds], [j for j in b if j not in news]

    def _move_equal(self, a: list[int], b: list[int]) -> None:
        waiting: dict[Hashable, list[int]] = {}
        for j in reversed(b):
            waiting.setdefault(self._new.outlines[j], []).append(j)
        for i in a:
            places = waiting.get(self._old.outlines[i])
            follows = places and self.moves.get(i - 1) == places[-1] - 1
            if places and (follows or len(self._old.words(i)) >= _FEWEST_MOVED_WORDS):
                self.moves[i] = places.pop()

    def _move_alike(self, a: list[int], b: list[int]) -> None:
        taken = set()
        for i, j in self._sharing_phrases(a, b).items():
            if j not in taken and self._likeness(i, j) >= _LEAST_MOVED_LIKENESS:
                self.moves[i] = j
                taken.add(j)

    def _likeness(self, i: int, j: int) -> float:
        if not self._fits(i, j):
            return 0
        return Indel.normalized_similarity(self._old.words(i), self._new.words(j))

    def _sharing_phrases(self, a: list[int], b: list[int]) -> dict[int, int]:
        """For old blocks, the new one that alone has the most of their phrases."""

        def phrases(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
            return zip(*(words[n:] for n in range(_PHRASE)), strict=False)

        holders: dict[tuple[str, ...], int] = {}
        for j in b if a else ():
            for phrase in phrases(self._new.words(j)):
                holders[phrase] = j if holders.get(phrase, j) == j else -1
        found = {}
        for i in a if b else ():
            votes = Counter(
                j for p in phrases(self._old.words(i)) if (j := holders.get(p, -1)) >= 0
            )
            if votes:
                found[i] = votes.most_common(1)[0][0]
        return found

    def _alike(self, gap: Step) -> list[Pair]:
        a, b = gap.old, gap.new
        if not a or not b:
            return []
        if len(a) * len(b) > _MOST_PAIRS:
            likely = self._sharing_phrases(a, b)
            pairs = [(a[i], b[j]) for i, j in common([likely.get(i, -1) for i in a], b)]
            pairs = [pair for pair in pairs if self._likeness(*pair) >= _LEAST_LIKENESS]
            small = (g for g in _between(pairs, a, b) if len(g.old) * len(g.new) <= _MOST_PAIRS)
            return [*pairs, *(pair for inner in small for pair in self._alike(inner))]
        olds, news = [self._old.words(i) for i in a], [self._new.words(j) for j in b]
        likeness = cdist(olds, news, scorer=Indel.normalized_similarity, dtype=np.float64)
        likeness[likeness < _LEAST_LIKENESS] = 0
        for i, j in np.argwhere(likeness).tolist():
            likeness[i, j] *= self._fits(a[i], b[j])
        return [(a[i], b[j]) for i, j in _best_chain(likeness)]

    def _n_shared(self, step: Step) -> int:
        sides = (self._old, step.old), (self._new, step.new)
        a, b = ([word for at in places for word in side.words(at)] for side, places in sides)
        return LCSseq.similarity(a, b)

    def _join(self, step: Step, gap: Step, end: int) -> None:
        """Give a pair the blocks at one end of the gap beside it, if they were part of it."""
        moved = self.moves, self._moved_to
        for name, other, side, gone in zip(
            ("old", "new"), (step.new, step.old), (self._old, self._new), moved, strict=True
        ):
            own, free = getattr(step, name), getattr(gap, name)
            while free and len(other) == 1 and free[end] not in gone:
                at, before = free[end], self._n_shared(step)
                if not side.can_join(*((at, own[0]) if end else (own[-1], at))):
                    break
                own.insert(0 if end else len(own), at)
                if self._n_shared(step) - before < _LEAST_SHARE_JOINED * max(
                    len(side.words(at)), 1
                ):
                    own.remove(at)
                    break
                del free[end]

    def _unpaired(self, gap: Step) -> Iterator[Step]:
        """Blank blocks pair off, and so does a lone block with the one that took its place."""
        sides = (self._old, gap.old, self.moves), (self._new, gap.new, self._moved_to)
        olds, news = (
            [None if at in moved else bool(side.outlines[at]) for at in places]
            for side, places, moved in sides
        )
        is_lone = olds.count(True) == news.count(True) == 1
        pairs = [
            (gap.old[i], gap.new[j])
            for i, j in (common(olds, news) if olds and news else ())
            if (olds[i] is False or (olds[i] and is_lone)) and self._fits(gap.old[i], gap.new[j])
        ]
        for pair, rest in zip([*pairs, None], _between(pairs, gap.old, gap.new), strict=True):
            yield from (Step(old=[i]) for i in rest.old)
            yield from (Step(new=[j]) for j in rest.new)
            if pair:
                yield Step([pair[0]], [pair[1]])

    def _steps(self, pairs: list[Pair]) -> Iterator[Step]:
        self._moved_to = set(self.moves.values())
        gaps = list(_between(pairs, range(len(self._old.outlines)), range(len(self._new.outlines))))
        steps = [Step([i], [j]) for i, j in pairs]
        for step, before, after in zip(steps, gaps, gaps[1:], strict=False):
            if self._old.outlines[step.old[0]] != self._new.outlines[step.new[0]]:
                self._join(step, after, 0)
                self._join(step, before, -1)
        for gap, paired in zip(gaps, [*steps, None], strict=True):
            if gap.old or gap.new:
                yield from self._unpaired(gap)
            if paired:
                yield paired

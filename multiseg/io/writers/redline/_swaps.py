"""Which tokens differ between two paragraphs, in stretches that read well.

The listing of changes passes over blanks and the shapes of quotes. A redline cannot, since
rejecting it must give the old text back.
"""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from rapidfuzz.distance import LCSseq, Levenshtein

from multiseg.io.writers.redline._tokens import Token

# Tokens of the old version, and those of the new that stand in their place.
Swap = tuple[range, range]

# Taking the longest match first reads best, but costs the product of the lengths or more.
_MOST_PAIRS_READABLE = 250_000
# The longest common subsequence needs a bit for each pair.
_MOST_PAIRS_IN_MEMORY = 400_000_000
# Stray words such as "of the" between two changes are changed with them.
_LONGEST_BRIDGE = 6
_STOPS = frozenset(".;:!?。")


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The positions of as many equal items as can be kept in order."""
    codes: dict[Hashable, int] = {}
    a, b = ([codes.setdefault(key, len(codes)) for key in keys] for keys in (old, new))
    metric = LCSseq if len(a) * len(b) <= _MOST_PAIRS_IN_MEMORY else Levenshtein
    for block in metric.editops(a, b).as_matching_blocks():
        yield from ((block.a + n, block.b + n) for n in range(block.size))


def _gaps(matches: Sequence[tuple[int, int]], n_old: int, n_new: int) -> Iterator[Swap]:
    i = j = 0
    for a, b in [*matches, (n_old, n_new)]:
        if a > i or b > j:
            yield range(i, a), range(j, b)
        i, j = a + 1, b + 1


def _matches(old: Sequence[Token], new: Sequence[Token]) -> list[tuple[int, int]]:
    a, b = ([token.key for token in tokens] for tokens in (old, new))
    if len(a) * len(b) > _MOST_PAIRS_READABLE:
        return list(common(a, b))
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
    return [(block.a + n, block.b + n) for block in blocks for n in range(block.size)]


def _is_bridged(first: Swap, second: Swap, old: Sequence[Token]) -> bool:
    between = old[first[0].stop : second[0].start]
    sizes = [max(map(len, swap)) for swap in (first, second)]
    return (
        len(between) < min(sizes)
        and sum(len(token.text) for token in between) <= _LONGEST_BRIDGE
        and all(token.text and token.text not in _STOPS for token in between)
    )


def _slid(swap: Swap, floor: int, ceiling: int, old: Sequence[Token], new: Sequence[Token]) -> Swap:
    """Move words that only came or went so that they end a sentence, where that says the same."""
    if all(swap):
        return swap
    tokens, own = (old, swap[0]) if swap[0] else (new, swap[1])
    for direction, room in ((-1, swap[0].start - floor), (1, ceiling - swap[0].stop)):
        for n in range(min(room, len(own)) + 1):
            by = n * direction
            edge = by - (direction > 0)
            if n and tokens[own.start + edge].key != tokens[own.stop + edge].key:
                break
            if tokens[own.stop + by - 1].text in _STOPS:
                first, second = (range(side.start + by, side.stop + by) for side in swap)
                return first, second
    return swap


def _readable(old: Sequence[Token], new: Sequence[Token]) -> list[Swap]:
    found: list[Swap] = []
    for swap in _gaps(_matches(old, new), len(old), len(new)):
        while found and _is_bridged(found[-1], swap, old):
            a, b = found.pop()
            swap = range(a.start, swap[0].stop), range(b.start, swap[1].stop)
        found.append(swap)
    for at, swap in enumerate(found):
        floor = found[at - 1][0].stop if at else 0
        ceiling = found[at + 1][0].start if at + 1 < len(found) else len(old)
        found[at] = _slid(swap, floor, ceiling, old, new)
    return found


def swaps(old: Sequence[Token], new: Sequence[Token]) -> list[Swap]:
    """Blanks are matched last: there are so many that they would match in place of words."""
    places = [[at for at, token in enumerate(side) if not token.is_blank] for side in (old, new)]
    changed = _readable([old[at] for at in places[0]], [new[at] for at in places[1]])
    gone, come = ({at for swap in changed for at in swap[side]} for side in (0, 1))
    kept = zip(
        (place for at, place in enumerate(places[0]) if at not in gone),
        (place for at, place in enumerate(places[1]) if at not in come),
        strict=True,
    )
    found = []
    for a, b in _gaps(list(kept), len(old), len(new)):
        while a and b and old[a[0]].key == new[b[0]].key:
            a, b = a[1:], b[1:]
        while a and b and old[a[-1]].key == new[b[-1]].key:
            a, b = a[:-1], b[:-1]
        if a or b:
            found.append((a, b))
    return found


def kept_pairs(found: Sequence[Swap], n_old: int) -> Iterator[tuple[int, int]]:
    """The positions of the tokens between the swaps."""
    i = j = 0
    for a, b in [*found, (range(n_old, n_old), range(0))]:
        yield from ((i + n, j + n) for n in range(a.start - i))
        i, j = a.stop, b.stop

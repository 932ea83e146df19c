"""Cut two versions into sentences, at the same places wherever their words are the same."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.changes._numbers import Number
from multiseg.compare.changes._tokens import Integers, Tokens

_SENTENCE_ENDS = frozenset([*".?!:;。؟।", "..."])
_CLOSERS = frozenset("\"')]」』")
# So many tokens on each side of a cut tell it from other places.
_CONTEXT = 3
# A large odd multiplier, with which their codes mix into one number.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE = 1 << 17
# Fewer tokens than this are no sentence of their own inside another.
_SHORTEST_PART = 4
# The word level takes quadratic time, so no piece is longer than this, in tokens.
LONGEST_PIECE = 600


def _own_cuts(tokens: Tokens, numbers: Sequence[Number]) -> list[int]:
    """The first token of each sentence. A line end alone is no cut, since wrapping makes those."""
    document, keys = tokens.document, tokens.keys
    cuts = set(tokens.at(document.spans[:, 0]).tolist())
    if document.divisible:
        block_starts = set(tokens.at([block.start for block in document.blocks]).tolist())
        cuts = {
            cut
            for cut in cuts | block_starts
            if not 0 < cut < len(keys)
            or keys[cut - 1] in _SENTENCE_ENDS
            or keys[cut - 1] in _CLOSERS
            or (cut in block_starts and not keys[cut].islower())
            or tokens.gap_before(cut).count("\n") != 1
        }
        cuts.update(tokens.at([row.start for row in tokens.shown.rows]).tolist())
    # A clause's number belongs to the sentence after it.
    cuts -= set(tokens.at([number.stop for number in numbers]).tolist())
    cuts.update(tokens.at([number.start for number in numbers]).tolist())
    bounds = sorted(cuts | {0, len(keys)})
    return [cut for a, b in pairwise(bounds) for cut in range(a, b, LONGEST_PIECE)]


def _surroundings(codes: Integers) -> NDArray[np.uint64]:
    """A number for the tokens around each token's start."""
    padded = np.pad(codes + 1, _CONTEXT).astype(np.uint64)
    mixed = np.zeros(len(codes), np.uint64)
    for shift in range(2 * _CONTEXT):
        mixed = (mixed + padded[shift : shift + len(codes)]) * _MIXER
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _shared_cuts(shapes: Sequence[Integers], own: list[list[int]]) -> list[list[int]]:
    """Each version also gets a cut wherever either has one between the same words."""
    around = list(map(_surroundings, shapes))
    at_cuts = np.sort(np.concatenate([a[cuts] for a, cuts in zip(around, own, strict=True)]))
    # Their low bits rule most places out, which is quicker than a search for each.
    may_be_cut = np.zeros(_SIEVE, bool)
    may_be_cut[at_cuts % _SIEVE] = True
    bounds = []
    for mixed in around:
        places = np.flatnonzero(may_be_cut[mixed % _SIEVE])
        nearest = at_cuts.take(at_cuts.searchsorted(mixed[places]), mode="clip")
        bounds.append([*places[nearest == mixed[places]].tolist(), len(mixed)])
    return bounds


def wordings(codes: Integers, starts: Sequence[int], stops: Sequence[int]) -> list[bytes]:
    """Some runs of tokens, in a form that is quick to look up."""
    raw, size = codes.tobytes(), codes.itemsize
    return [raw[size * start : size * stop] for start, stop in zip(starts, stops, strict=False)]


def _with_run_ons_cut(
    tokens: Tokens, codes: Integers, bounds: list[int], own: list[bytes], other: list[bytes]
) -> list[int]:
    """Cut where a sentence that the other version has runs into another, as after a colon."""
    cuts, keys, size = set(bounds), tokens.keys, codes.itemsize
    # Only a sentence that this version lacks as such can be hidden in one of its own.
    known, n_bytes = set(other), _SHORTEST_PART * size
    missing = set(Counter(other) - Counter(own))
    # Their lengths, by their first words and by their last.
    lengths = defaultdict(set)
    for wording in missing:
        lengths[wording[:n_bytes]].add(len(wording) // size)
        lengths[wording[-n_bytes:]].add(len(wording) // size)
    for start, wording in zip(bounds, own, strict=False):
        if wording in known or not (wording[:n_bytes] in lengths or wording[-n_bytes:] in lengths):
            continue
        first, stop = start, start + len(wording) // size
        last_cuts = {stop - n for n in lengths.get(wording[-n_bytes:], ())}
        while (
            first_cuts := {
                first + n for n in lengths.get(codes[first : first + _SHORTEST_PART].tobytes(), ())
            }
            | last_cuts
        ):
            fitting = (
                cut
                for cut in sorted(first_cuts)
                if first + _SHORTEST_PART <= cut <= stop - _SHORTEST_PART
                and (keys[cut][0].isupper() or keys[cut - 1] in _SENTENCE_ENDS)
                and (codes[first:cut].tobytes() in known or codes[cut:stop].tobytes() in known)
            )
            if (cut := next(fitting, None)) is None or tokens.row_of(start):
                break
            cuts.add(first := cut)
    return sorted(cuts)


def sentence_bounds(
    pair: Sequence[Tokens], codes: Sequence[Integers], numbers: Sequence[Sequence[Number]]
) -> list[list[int]]:
    """For each version, the first token of each sentence, and then the number of tokens."""
    bounds = _shared_cuts(codes, list(map(_own_cuts, pair, numbers)))
    known = [wordings(own, cuts, cuts[1:]) for own, cuts in zip(codes, bounds, strict=True)]
    for turn, side in enumerate((0, 1, 0)):
        cuts = _with_run_ons_cut(
            pair[side], codes[side], bounds[side], known[side], known[1 - side]
        )
        if cuts != bounds[side]:
            bounds[side], known[side] = cuts, wordings(codes[side], cuts, cuts[1:])
        elif turn:
            break
    return bounds

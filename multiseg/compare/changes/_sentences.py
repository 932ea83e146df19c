"""Cut two versions into sentences, at the same places wherever their words are the same."""

from collections.abc import Iterator
from itertools import pairwise

from multiseg.compare.changes._tokens import Tokens
from multiseg.text import Outline

_SENTENCE_ENDS = frozenset([*".?!:;。؟।", "..."])
_CLOSERS = frozenset("\"')]」』")
# So many tokens on each side of a cut tell it from other places.
_CONTEXT = 3
# Fewer tokens than this are no sentence of their own inside another.
_SHORTEST_PART = 4
# The word level takes quadratic time, so no piece is longer than this, in tokens.
LONGEST_PIECE = 600


def _own_cuts(tokens: Tokens, clauses: Outline) -> set[int]:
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
            or tokens.gap_before(cut).count("\n") != 1
            or (cut in block_starts and not keys[cut].islower())
        }
    # A clause's number belongs to the sentence after it.
    cuts -= set(tokens.at([stop for _, stop in clauses.markers]).tolist())
    bounds = sorted(cuts | {0, len(keys)})
    return {cut for a, b in pairwise(bounds) for cut in range(a, b, LONGEST_PIECE)}


def _surroundings(keys: list[str]) -> Iterator[tuple[str, ...]]:
    padded = [""] * _CONTEXT + keys + [""] * (_CONTEXT - 1)
    return zip(*(padded[shift:] for shift in range(2 * _CONTEXT)), strict=False)


def _shared_cuts(pair: list[Tokens], own: list[set[int]]) -> list[list[int]]:
    """Each version also gets a cut wherever either has one between the same words."""
    at_cuts = {
        around
        for tokens, cuts in zip(pair, own, strict=True)
        for token, around in enumerate(_surroundings(tokens.keys))
        if token in cuts
    }
    return [
        [token for token, around in enumerate(_surroundings(tokens.keys)) if around in at_cuts]
        + [len(tokens)]
        for tokens in pair
    ]


def _with_run_ons_cut(keys: list[str], bounds: list[int], known: set[tuple[str, ...]]) -> list[int]:
    """Cut where a sentence that the other version has runs into another, as after a colon."""
    cuts = set(bounds)
    for start, stop in pairwise(bounds):
        if tuple(keys[start:stop]) not in known:
            for cut in range(start + _SHORTEST_PART, stop - _SHORTEST_PART + 1):
                may_open = keys[cut][0].isupper() or keys[cut - 1] in _SENTENCE_ENDS
                if may_open and (tuple(keys[start:cut]) in known or tuple(keys[cut:stop]) in known):
                    cuts.add(start := cut)
    return sorted(cuts)


def sentence_bounds(pair: list[Tokens], clauses: list[Outline]) -> list[list[int]]:
    """For each version, the first token of each sentence, and then the number of tokens."""
    bounds = _shared_cuts(pair, list(map(_own_cuts, pair, clauses)))
    for side in (0, 1, 0):
        other = pair[1 - side].keys
        known = {tuple(other[start:stop]) for start, stop in pairwise(bounds[1 - side])}
        bounds[side] = _with_run_ons_cut(pair[side].keys, bounds[side], known)
    return bounds

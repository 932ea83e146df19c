"""Find the passages that share a passage's rare terms, without comparing every pair."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

# A query looks at this many entries of the index, its rarest terms first.
_ENTRIES_A_QUERY = 300
_QUERIES_AT_ONCE = 2000


def _flat(bags: Sequence[Collection[int]]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    owners = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    return owners, np.fromiter(chain.from_iterable(bags), np.int64, len(owners))


def _before_in_run(owners: NDArray[np.int64], amounts: NDArray[np.int64]) -> NDArray[np.int64]:
    """The sum of the amounts before each, among those of its owner. Owners are sorted."""
    before = np.cumsum(amounts) - amounts
    return before - before[np.searchsorted(owners, owners)]


def rarity(bags: Sequence[Collection[int]]) -> list[float]:
    """Each term's weight: high if few bags hold it."""
    counts = np.bincount(_flat(bags)[1])
    return np.log1p((len(bags) + 10) / np.maximum(counts, 1)).tolist()


def mass(terms: Iterable[int], weights: list[float]) -> float:
    return sum(map(weights.__getitem__, terms))


def candidates(
    queries: Sequence[Collection[int]],
    targets: Sequence[Collection[int]],
    weights: list[float],
    n_best: int,
    sources: NDArray[np.int64] | None = None,
) -> list[tuple[int, int]]:
    """Pairs of a query and one of the `n_best` targets that share the most weight with it.

    With `sources`, the queries are the targets, and two of one source make no pair.
    """
    holders, terms = _flat(targets)
    holders = holders[np.argsort(terms, kind="stable")]
    counts = np.bincount(terms, minlength=len(weights))
    firsts, weight_of = np.cumsum(counts) - counts, np.array(weights)
    pairs: list[tuple[int, int]] = []
    for offset in range(0, len(queries), _QUERIES_AT_ONCE):
        owners, terms = _flat(queries[offset : offset + _QUERIES_AT_ONCE])
        order = np.lexsort((terms, counts[terms], owners))
        owners, terms = owners[order] + offset, terms[order]
        n_read = np.clip(_ENTRIES_A_QUERY - _before_in_run(owners, counts[terms]), 0, counts[terms])
        entries = np.repeat(firsts[terms] - np.cumsum(n_read) + n_read, n_read)
        found = holders[entries + np.arange(len(entries))]
        keys, inverse = np.unique(np.repeat(owners, n_read) << 32 | found, return_inverse=True)
        shared = np.bincount(inverse, np.repeat(weight_of[terms], n_read))
        owners, found = keys >> 32, keys & 0xFFFFFFFF
        order = np.lexsort((-shared, owners))
        if sources is not None:
            order = order[sources[owners[order]] != sources[found[order]]]
        order = order[_before_in_run(owners[order], np.ones_like(order)) < n_best]
        pairs += zip(owners[order].tolist(), found[order].tolist(), strict=True)
    return pairs

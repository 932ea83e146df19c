"""The evidence for a claim: what the search found, and what the sampler believes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._index import Floats, Index, Integers
from multiseg.compare.claims._search import MEASURES, Matches

# The evidence that one other document lacks what a segment says.
PAIR_FEATURES = (
    *MEASURES,
    *(f"usual {name}" for name in MEASURES),
    "words of matched segments",
    "meaning of matched segments",
    "room",
    "like its neighbours in words",
    "like its neighbours in meaning",
    "interrupts a topic",
    "weaker cut",
    "stronger cut",
    "pull",
    "contested",
    "copied",
    "holds the topic",
    "holds it in samples",
    "others that hold it",
    "matched here",
    "matched there",
    "size",
    "share of its document",
    "length of the other",
    "shared",
)
# The evidence that all the others lack it, from the log odds of each.
SEGMENT_FEATURES = ("lowest", "mean", "product", "shared")


def _partnered(samples: Sequence[NDArray[np.int32]], document: int, others: Integers) -> Floats:
    """For each unit and other document, the share of samples that give the other its topic."""
    own = samples[document]
    theirs = np.concatenate([samples[other] for other in others], axis=1)
    owners = np.repeat(np.arange(len(others)), [samples[other].shape[1] for other in others])
    total = np.zeros((own.shape[1], len(others)), dtype=np.float32)
    for row, their_row in zip(own, theirs, strict=True):
        labels, places = np.unique(row, return_inverse=True)
        found = np.minimum(np.searchsorted(labels, their_row), len(labels) - 1)
        is_common = labels[found] == their_row
        holds = np.zeros((len(labels), len(others)), dtype=bool)
        holds[found[is_common], owners[is_common]] = True
        total += holds[places]
    return total / np.float32(len(own))


def _room(closest: Integers, lengths: Integers, their_lengths: Integers) -> Floats:
    """How much lies between the passages closest to a segment's neighbours, against its length.

    Where they touch, the other document passes over the segment.
    """
    before = np.vstack([np.zeros_like(their_lengths), closest[:-1, :, 1]])
    after = np.vstack([closest[1:, :, 0], their_lengths])
    return np.minimum(np.abs(after - before) / (lengths + 1), 1).astype(np.float32)


def _surroundings(index: Index, document: int) -> Floats:
    """Signs that a segment is only a part of its neighbour, which the sampler cut too finely."""
    segments = index.segments_of(document)
    vectors, topics = index.segment_vectors[segments], index.topics[segments]
    words = np.pad(index.next_cosines[segments][:-1], 1)
    meaning = np.pad(np.einsum("sd,sd->s", vectors[:-1], vectors[1:]), 1, constant_values=-0.3)
    cuts = np.pad(index.cuts[index.firsts[segments][1:]], 1, constant_values=0.7)
    around = np.concatenate([[-1], topics, [-2]])
    rows = [
        np.maximum(words[:-1], words[1:]),
        np.maximum(meaning[:-1], meaning[1:]),
        around[:-2] == around[2:],
        np.sqrt(np.minimum(cuts[:-1], cuts[1:])),
        np.sqrt(np.maximum(cuts[:-1], cuts[1:])),
    ]
    return np.array(rows, dtype=np.float32)


def pair_features(
    index: Index,
    samples: Sequence[NDArray[np.int32]],
    document: int,
    others: Integers,
    matches: Matches,
) -> Floats:
    """`PAIR_FEATURES` for each of a document's segments and each of some other documents."""
    segments, units = index.segments_of(document), index.units_of(document)
    topics, firsts = index.topics[segments], index.firsts[segments] - units.start
    sizes = index.segment_sizes[segments, None] + 1.0
    lengths = index.lengths[segments, None]
    shares = sizes / sizes.sum()
    holds = np.zeros((len(topics), len(others)))
    their_sizes, matched_there = np.zeros((2, len(others)))
    for column, other in enumerate(others.tolist()):
        theirs = index.units_of(other)
        is_same = topics[:, None] == index.topics[index.segments_of(other)]
        holds[:, column] = is_same.any(axis=1)
        their_sizes[column] = index.sizes[theirs].sum() + 1
        their_lengths = index.lengths[index.segments_of(other)]
        matched_there[column] = is_same.any(axis=0) @ their_lengths / their_lengths.sum()
    usual = np.einsum("s,som->om", shares[:, 0], matches.measures)
    weights = shares * (holds + 0.02)
    matched = np.einsum("so,som->om", weights / weights.sum(axis=0), matches.measures[..., 3:5])
    columns = [
        *np.moveaxis(matches.measures, -1, 0),
        *usual.T,
        *matched.T,
        _room(matches.closest, lengths, np.diff(index.unit_starts)[others]),
        *_surroundings(index, document)[..., None],
        np.log((matches.pull + 5) / (shares * their_sizes + 5)),
        matches.contested,
        matches.copied / sizes,
        holds,
        np.add.reduceat(_partnered(samples, document, others), firsts) / lengths,
        (index.n_holders[topics, None] - 1 - holds) / max(index.n_documents - 2, 1),
        shares[:, 0] @ holds,
        matched_there,
        np.log(np.minimum(sizes, 400)),
        np.sqrt(shares),
        np.clip(np.log(their_sizes / sizes.sum()), -2, 2),
        index.n_holders[topics, None] > 1,
    ]
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)


def segment_features(log_odds: NDArray[np.floating], is_shared: NDArray[np.bool_]) -> Floats:
    """`SEGMENT_FEATURES`, from the log odds that each other document lacks each segment."""
    log_product = np.minimum(-np.logaddexp(0, -log_odds).sum(axis=1), -1e-6)
    product = log_product - np.log(-np.expm1(log_product))
    columns = [log_odds.min(axis=1), log_odds.mean(axis=1), np.maximum(product, -12), is_shared]
    return np.column_stack(columns).astype(np.float32)

"""Rank each sentence's candidates, and gather the evidence on how much of it they say."""

from typing import NamedTuple

import numpy as np

from multiseg.compare.statements._candidates import CANDIDATE_FEATURES, Candidates, Corpus
from multiseg.index import Floats, Integers
from multiseg.models import Network

N_MATCHES = 3
# The network is partly fitted on translations, where place and meaning count most. In ordering the
# matches, shared words get this much more weight, which helped on every corpus that was left out.
_WORDS_WEIGHT = 8
_N_ROUNDS = 4
LINK_FEATURES = (
    *CANDIDATE_FEATURES,
    "best link",
    "other links",
    "rivals' links",
    "one-to-one link",
    "one-to-one links around",
    "link before",
    "link after",
    "usual link",
    "usual words",
    "usual meaning",
    "room",
    "in the best match",
    "in it and beside it",
    "in the best three",
    "in the source",
    "terms found",
    "terms lacking",
    "specifics found",
    "specifics lacking",
    "specifics not in the source",
    "most nearly covered",
    "terms",
    "longer than the match",
    "topic held",
)


class Links(NamedTuple):
    """The rows of some `Candidates`, with their best matches first.

    Attributes
    ----------
    matches, chances : ndarray of shape (n_rows, N_MATCHES)
        Units or -1, and the probability that each is the sentence's counterpart.
    evidence : ndarray of shape (n_rows, N_MATCHES, len(CANDIDATE_FEATURES))
    features : ndarray of shape (n_rows, len(LINK_FEATURES))
    """

    matches: Integers
    chances: Floats
    evidence: Floats
    features: Floats


def _room(found: Candidates, best: Integers, chances: Floats) -> Floats:
    """How many units lie between the nearest sure matches, for each that lies between here.

    Where there are none, the other source passes over the sentence.
    """
    rows, is_sure = np.arange(len(best)), chances > 0.5
    before = np.maximum.accumulate(found.shifted(np.where(is_sure, rows, -1), -1, -1))
    after = found.shifted(np.where(is_sure, rows, len(rows)), 1, len(rows))
    after = np.minimum.accumulate(after[::-1])[::-1]
    is_between = (before >= found.bounds[found.pairs]) & (after < found.bounds[found.pairs + 1])
    theirs = best[np.minimum(after, len(rows) - 1)] - best[before] - 1
    room = np.clip(theirs / np.maximum(after - before - 1, 1), 0, 1)
    return np.where(is_between & (theirs >= -1), room, 0.5)


def _coverage(corpus: Corpus, found: Candidates, matches: Integers) -> list[Floats]:
    """The share of each sentence's terms in ever wider places, and how many are there or not."""
    analysed, best = corpus.analysed, matches[:, 0]
    own = analysed.sentences.take(found.units)
    first, stop = corpus.starts[corpus.owners[best]], corpus.starts[corpus.owners[best] + 1]
    starts = np.column_stack([np.maximum(best - 1, first), first, np.maximum(matches, 0)])
    stops = np.column_stack([np.minimum(best + 2, stop), stop, matches + 1])
    rows = own.term_rows
    held = analysed.matcher.holds(own.terms[:, None], starts[rows], stops[rows])
    in_three = held[:, 2:].any(axis=1)
    counts = [
        np.bincount(rows, is_held, len(own))
        for is_held in (held[:, 2], held[:, 0], in_three, held[:, 1])
    ]
    shares = [(count + 0.25) / (own.sizes + 0.5) for count in counts]
    is_specific, is_near = corpus.is_specific[own.terms], in_three | held[:, 0]
    specifics = [
        np.bincount(rows, is_specific & is_counted, len(own))
        for is_counted in (is_near, ~is_near, ~held[:, 1])
    ]
    return [*shares, *np.log1p([counts[0], own.sizes - counts[2], *specifics])]


def _one_to_one(odds: Floats, places: Integers) -> Floats:
    """The chance that each row has a counterpart, if no two rows can have the same one.

    This is belief propagation: a candidate's odds shrink as far as other rows lay claim to it.
    """
    free = odds
    for _ in range(_N_ROUNDS):
        claims = odds / (1 + free.sum(axis=1, keepdims=True) - free)
        free = odds / (1 + np.bincount(places.ravel(), claims.ravel())[places] - claims)
    return 1 - 1 / (1 + free.sum(axis=1))


def rank(corpus: Corpus, found: Candidates, ranker: Network) -> Links:
    """Order the candidates. They are rivals of one another, and of there being no counterpart."""
    is_copy, words = (
        found.features[..., CANDIDATE_FEATURES.index(x)] for x in ("is a copy", "words")
    )
    log_odds = np.clip(ranker.log_odds(found.features), -12, 12).astype(np.float64)
    log_odds[found.matches < 0] = -np.inf
    odds, merits = np.exp(log_odds), log_odds + _WORDS_WEIGHT * words + 100 * is_copy
    chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    places = found.places()
    rivals = np.bincount(places.ravel(), chances.ravel())[places] - chances
    rows = np.arange(len(odds))[:, None]
    order = rows, np.argsort(-merits, axis=1, kind="stable")[:, :N_MATCHES]
    matches, evidence, best = found.matches[order], found.features[order], chances[order][:, 0]
    named = dict(zip(CANDIDATE_FEATURES, evidence.transpose(2, 0, 1), strict=True))
    total, exclusive = chances.sum(axis=1), _one_to_one(odds, places)
    columns = [
        best,
        total - best,
        np.minimum(rivals[order][:, 0], 1),
        exclusive,
        found.shifted(exclusive, -1, 0.5) + found.shifted(exclusive, 1, 0.5),
        found.shifted(total, -1, 0.5),
        found.shifted(total, 1, 0.5),
        found.usual(total),
        found.usual(named["words"][:, 0]),
        found.usual(named["centred"][:, 0]),
        _room(found, matches[:, 0], best),
        *_coverage(corpus, found, matches),
        named["nearly covered"].max(axis=1),
        np.log1p(np.minimum(corpus.analysed.sentences.sizes[found.units], 60)),
        np.clip(corpus.log_lengths[found.units] - corpus.log_lengths[matches[:, 0]], -1, 1),
        corpus.topic_held(found.units, corpus.owners[matches[:, 0]]),
    ]
    features = np.column_stack([evidence[:, 0], *columns]).astype(np.float32)
    return Links(matches, chances[order], evidence, features)

"""Fit the probabilities of "only here" for a segment and "not in" for a topic.

A network judges whether one source lacks one segment. The two claims are then calibrated on what it
says of kinds of text that it was not fitted on, so that they hold on a user's kind too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.statements import (
    SEGMENT_FEATURES,
    Claims,
    Corpus,
    Judge,
    SetStatements,
    Verdicts,
    alone_features,
    missing_features,
)
from multiseg.models import Network
from training._logistic import Array, fit_cautiously, fit_logistic
from training.manifest import manifest
from training.statement_cases import Case

N_HIDDEN, PENALTY, N_FOLDS = 6, 6e-3, 5
# A pair that the sampler matched says less about the claims that are shown.
MATCHED_WEIGHT = 0.3
# How often an unmatched topic is truly absent varies far more with the kind of text than with any
# evidence in one set. So "not in" gets the probability that holds on all but this share of kinds.
# With a tenth, it was true under eight times in ten on three corpora that were left out.
HARDEST_KINDS = 0.03


@dataclass(frozen=True, eq=False)
class Evidence:
    """One aligned set. Rows are its segments, and columns the other sources."""

    corpus: str
    features: Array
    lacking: Array  # the share of the segment's units whose true topic the other lacks
    alone: Array  # the share whose true topic all the others lack
    lengths: NDArray[np.int64]
    absences: list[tuple[list[int], list[int], float]]  # rows, columns, truth

    @property
    def is_shared(self) -> NDArray[np.bool_]:
        return self.features[:, 0, SEGMENT_FEATURES.index("shared")] > 0


def gather(case: Case, judge: Judge) -> Evidence:
    n_sources = len(case.order)
    statements = SetStatements(case.analysed, case.samples, case.order, n_sources)
    statements.verdicts = verdicts = Verdicts(Corpus(case.analysed, case.samples), judge)
    claims = Claims(statements, case.labels)
    segments, features = claims.segments, []
    for source in range(n_sources):
        found = zip(verdicts.others(source), verdicts.of(source), strict=True)
        features.append(np.stack([segments.features(source, *own) for own in found], axis=1))
    truths = np.split(case.topics, case.analysed.document_starts[1:-1])
    is_lacking = np.array([~np.isin(case.topics, own) for own in truths]).T
    firsts, lengths = segments.bounds[:-1], segments.lengths
    lacking = np.add.reduceat(is_lacking * 1.0, firsts) / lengths[:, None]
    owners, absences = case.analysed.unit_documents[firsts], []
    for topic, holders in segments.holders.items():
        own = [segment for listed in holders.values() for segment in listed]
        rows = [segments.starts[s] + row for s, listed in claims.witnesses(topic) for row in listed]
        for other in sorted(set(range(n_sources)) - holders.keys()):
            columns = [other - (other > owners[row]) for row in rows]
            truth = float(np.average(lacking[own, other], weights=lengths[own]))
            absences.append((rows, columns, truth))
    return Evidence(
        case.corpus,
        np.concatenate(features),
        np.array([np.delete(row, owner) for row, owner in zip(lacking, owners, strict=True)]),
        np.add.reduceat((is_lacking.sum(axis=1) == n_sources - 1) * 1.0, firsts) / lengths,
        lengths,
        absences,
    )


def _weights(sets: Sequence[Evidence], sizes: Sequence[Array]) -> Array:
    """Longer segments count for more, and each corpus as much as any other."""
    weights = np.concatenate(sizes) ** 0.75
    corpora = np.repeat([own.corpus for own in sets], list(map(len, sizes)))
    numbers = np.unique(corpora, return_inverse=True)[1]
    return weights / np.bincount(numbers, weights)[numbers]


def fit_network(sets: Sequence[Evidence]) -> Network:
    values = np.concatenate([own.features.reshape(-1, len(SEGMENT_FEATURES)) for own in sets])
    truth = np.concatenate([own.lacking.ravel() for own in sets])
    sizes = [np.repeat(own.lengths / own.lacking.shape[1], own.lacking.shape[1]) for own in sets]
    is_matched = values[:, SEGMENT_FEATURES.index("holds the topic")] > 0
    weights = _weights(sets, sizes) * np.where(is_matched, MATCHED_WEIGHT, 1)
    return Network(*fit_logistic(values, truth, weights, n_hidden=N_HIDDEN, penalty=PENALTY))


def left_out_odds(sets: Sequence[Evidence]) -> list[Array]:
    """Each set's odds, from a network that saw nothing of its genre."""
    genres = [manifest()[f"multi/{own.corpus}"].genre for own in sets]
    folds = np.unique(genres, return_inverse=True)[1] % N_FOLDS
    networks = {
        fold: fit_network([own for own, k in zip(sets, folds, strict=True) if k != fold])
        for fold in set(folds)
    }
    return [networks[fold].log_odds(own.features) for own, fold in zip(sets, folds, strict=True)]


def fit_alone(sets: Sequence[Evidence], odds: Sequence[Array]) -> Network:
    values = [alone_features(found, own.is_shared) for own, found in zip(sets, odds, strict=True)]
    truth = np.concatenate([own.alone for own in sets])
    weights = _weights(sets, [own.lengths for own in sets])
    return Network(*fit_logistic(np.concatenate(values), truth, weights))


def fit_missing(sets: Sequence[Evidence], odds: Sequence[Array]) -> Network:
    values = [
        missing_features(found[rows, columns][:, None], own.lengths[rows])
        for own, found in zip(sets, odds, strict=True)
        for rows, columns, _ in own.absences
    ]
    truth = np.array([absence[2] for own in sets for absence in own.absences])
    weights = _weights(sets, [np.ones(len(own.absences)) for own in sets])
    corpora = [own.corpus for own in sets for _ in own.absences]
    return Network(*fit_cautiously(np.vstack(values), truth, weights, corpora, HARDEST_KINDS))


def fit_claims(cases: Sequence[Case], judge: Judge) -> Judge:
    sets = [gather(case, judge) for case in cases]
    odds = left_out_odds(sets)
    alone, missing = fit_alone(sets, odds), fit_missing(sets, odds)
    return replace(judge, segment=fit_network(sets), alone=alone, missing=missing)

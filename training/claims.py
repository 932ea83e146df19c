"""Fit the probabilities of "only here" and "not in". Run it after any change to the sampler.

A small network judges whether one document lacks what one segment says. The two claims are then
calibrated on what it says of sets that it was not fitted on.

    python -m training.claims CORPORA
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims import PAIR_FEATURES, Claims, Odds, segment_features
from multiseg.models import model_folder, save_model
from multiseg.sampler import Settings, fit_set
from training import labelled_sets as data
from training._logistic import Array, fit_logistic

# Each corpus's weight. Where sources give different subjects the same headings, labels count text
# as shared that no other source covers, so those corpora count for less.
CORPORA = {
    "news": 1.5,
    "biography": 1.5,
    "pep_versions": 1.5,
    "lecture": 1,
    "report": 0.5,
    "leaflets": 1,
    "udhr_crosslang": 0.5,
    "beigebook": 1,
    "factbook_big": 1,
    "cities": 0.5,
    "diseases_pt": 0.5,
    "peps": 0.5,
}
N_SETS, MOST_DOCUMENTS, N_FOLDS = 28, 8, 3
N_HIDDEN, PENALTY = 6, 8e-3
# The fitted curve is too high at its top: without this, about 65% of the text over .7 was unique.
CAUTION = 0.3
# A pair that the sampler matched says less about the claims that are shown.
MATCHED_WEIGHT = 0.2


@dataclass(frozen=True, eq=False)
class Case:
    """One aligned set. Rows are its segments, and columns the other documents."""

    corpus: str
    variation: str
    fold: int
    features: Array
    lacking: Array  # the share of the segment's units whose true topic the other lacks
    alone: Array  # the share whose true topic all the others lack
    lengths: Array
    absences: list[tuple[list[int], list[int], float, float]]  # rows, columns, truth, units

    @property
    def is_shared(self) -> NDArray[np.bool_]:
        return self.features[:, 0, PAIR_FEATURES.index("shared")] > 0


def make_case(corpus: str, variation: str, fold: int, members: data.Set) -> Case:
    documents = [member.document() for member in members]
    fitted = fit_set(documents, Settings(random_state=0))
    claims = Claims(fitted, fitted.analysed.terms)
    index, truths = claims.index, [members[position].labels for position in fitted.order]
    is_lacking = np.array([~np.isin(np.concatenate(truths), own) for own in truths]).T
    is_alone = is_lacking.sum(axis=1) == len(truths) - 1
    lacking = np.add.reduceat(is_lacking * 1.0, index.firsts[:-1]) / index.lengths[:, None]
    absences = []
    for topic in np.unique(index.topics).tolist():
        own = np.flatnonzero(index.topics == topic)
        rows = [segment for _, segments in claims.witnesses(topic) for segment in segments]
        for other in np.setdiff1d(np.arange(len(truths)), index.owners[own]).tolist():
            columns = [other - (other > index.owners[row]) for row in rows]
            truth = np.average(lacking[own, other], weights=index.lengths[own])
            absences.append((rows, columns, float(truth), float(index.lengths[own].mean())))
    return Case(
        corpus,
        variation,
        fold,
        np.concatenate([found.features for found in claims.findings]),
        np.array([np.delete(row, owner) for row, owner in zip(lacking, index.owners, strict=True)]),
        np.add.reduceat(is_alone * 1.0, index.firsts[:-1]) / index.lengths,
        index.lengths * 1.0,
        absences,
    )


def _variations(
    members: data.Set, strangers: data.Set, turn: int, random: np.random.Generator
) -> Iterator[tuple[str, data.Set]]:
    def few() -> data.Set:
        return data.some_of(members, int(random.integers(2, 5)), random)

    yield "plain", data.some_of(members, MOST_DOCUMENTS, random) if turn % 2 else few()
    yield "removed", data.with_sections_removed(few(), random)
    yield "brief", data.with_sections_removed([m.shortened(random) for m in few()], random)
    stranger = data.some_of(strangers, 1, random)[0].apart()
    if turn % 3 == 0:
        yield "inserted", data.with_section_inserted(few(), stranger, random)
    elif turn % 3 == 1:
        yield "copy", data.with_sections_removed(few()[:1] * 2, random)
    else:
        yield "unrelated", [few()[0].shortened(random), stranger]


def make_cases(corpora: Path, n_sets: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    found = {name: data.read_sets(corpora, name, "tune") for name in CORPORA}
    for name, sets in found.items():
        for turn in range(max(round(n_sets * CORPORA[name]), 1)):
            others = found[random.choice([other for other in CORPORA if other[:3] != name[:3]])]
            strangers, number = others[random.integers(len(others))], turn % len(sets)
            for variation, members in _variations(sets[number], strangers, turn, random):
                if len(members) > 1:
                    yield make_case(name, variation, number % N_FOLDS, members)


def _weights(cases: Sequence[Case], sizes: Sequence[Array]) -> Array:
    """Longer segments count for more, and a corpus as much as `CORPORA` says."""
    powers = [size**0.75 for size in sizes]
    corpora = np.repeat([case.corpus for case in cases], list(map(len, powers)))
    weights, (names, numbers) = np.concatenate(powers), np.unique(corpora, return_inverse=True)
    weights *= ([CORPORA[name] for name in names] / np.bincount(numbers, weights))[numbers]
    return weights / weights.sum()


def fit_network(cases: Sequence[Case]) -> Odds:
    """The odds for pairs, with no calibration yet."""
    values = np.concatenate([case.features.reshape(-1, len(PAIR_FEATURES)) for case in cases])
    truth = np.concatenate([case.lacking.ravel() for case in cases])
    n_others = [case.lacking.shape[1] for case in cases]
    sizes = [
        np.repeat(case.lengths / n ** (4 / 3), n) for case, n in zip(cases, n_others, strict=True)
    ]
    is_matched = values[:, PAIR_FEATURES.index("holds the topic")] > 0
    weights = _weights(cases, sizes) * np.where(is_matched, MATCHED_WEIGHT, 1)
    layers = fit_logistic(values, truth, weights, n_hidden=N_HIDDEN, penalty=PENALTY)
    return Odds(*layers, np.zeros(0), np.zeros(0))


def left_out_odds(cases: Sequence[Case]) -> list[Array]:
    """Each case's odds for pairs, from a network that did not see its set."""
    folds = {case.fold for case in cases}
    networks = {k: fit_network([c for c in cases if c.fold != k] or cases) for k in folds}
    return [networks[case.fold].lacks(case.features) for case in cases]


def absence_odds(case: Case, lacks: Array) -> Array:
    return np.array(
        [np.average(lacks[r, c], weights=case.lengths[r]) for r, c, *_ in case.absences]
    )


def calibrate(cases: Sequence[Case], odds: Sequence[Array]) -> tuple[Array, Array]:
    pairs = list(zip(cases, odds, strict=True))
    values = np.concatenate([segment_features(lacks, case.is_shared) for case, lacks in pairs])
    truth = np.concatenate([case.alone for case in cases])
    only = fit_logistic(values, truth, _weights(cases, [case.lengths for case in cases]))[1]
    values = np.concatenate([absence_odds(case, lacks) for case, lacks in pairs])[:, None]
    truth = np.array([absence[2] for case in cases for absence in case.absences])
    sizes = [np.array([a[3] for a in c.absences]) / c.lacking.shape[1] ** (4 / 3) for c in cases]
    missing = fit_logistic(values, truth, _weights(cases, sizes))[1]
    only[-1] -= CAUTION
    missing[-1] -= CAUTION
    return only, missing


def fit_odds(cases: Sequence[Case], out: Path) -> None:
    network = fit_network(cases)
    odds = Odds(network.hidden, network.output, *calibrate(cases, left_out_odds(cases)))
    save_model(model_folder("claims", out), asdict(odds), features=PAIR_FEATURES)


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    fit_odds(list(make_cases(corpora, 1 if quick else N_SETS)), out)


if __name__ == "__main__":
    fit(Path(sys.argv[1]), Path(__file__).parents[1])

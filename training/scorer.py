"""Fit the learned scorer: its wording, its network, and its models of count, confidence and trust.

Those three are fitted on what smaller runs of the network make of genres that they never saw.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from multiseg.lexicon import WordPieces
from multiseg.models import model_folder, save_model
from multiseg.scorers import Network
from multiseg.scorers._learned import weigh
from training.cases import Material
from training.confidence import fit_confidence, verdicts_on
from training.corpora import Example, fitting_examples
from training.count import Trial, fit_count, trials_of
from training.manifest import SPOKEN
from training.network import Case, Recipe, fit_network
from training.trust import fit_trust, marked_cases
from training.variations import UNRELATED

Fold = tuple[str, ...]

_N_FOLDS, _N_TRIALS, _FINAL_STEPS = 3, 400, 3200
# How many documents of each corpus the models of confidence and of trust get, within a size.
_N_DOCUMENTS, _MOST_UNITS = 20, 2000


def folds_of(material: Material) -> list[Fold]:
    """The genres, dealt out so that each fold has both speech and writing."""
    genres = {examples[0].genre for examples in material.corpora.values()}
    dealt = sorted(genres, key=lambda genre: (genre in SPOKEN, genre))
    return [tuple(dealt[first::_N_FOLDS]) for first in range(_N_FOLDS)]


def without(cases: Sequence[Case], genres: Collection[str]) -> list[Case]:
    return [case for case in cases if case.genre not in genres]


def count_trials(
    network: Network, cases: Sequence[Case], fold: Fold, n_trials: int = _N_TRIALS
) -> list[Trial]:
    """Documents of the genres that a network never saw, and half as many of those that it did."""
    # Excerpts of a section or two say nothing of how many sections authors write.
    cases = [c for c in cases if len(c.likelihood.bounds) > 3 or c.genre == UNRELATED]
    parts = ([c for c in cases if c.genre in fold], n_trials), (without(cases, fold), n_trials // 2)
    return [trial for part, n in parts if part for trial in trials_of(network, part, n)]


def sample_of(material: Material, fold: Fold, n_documents: int) -> Iterator[Example]:
    """Some documents of each corpus of some genres; fewer where they are long."""
    for examples in material.corpora.values():
        if examples[0].genre in fold:
            drawn = Random(1).sample(examples, min(len(examples), n_documents))
            sizes = np.cumsum([len(example.units) for example in drawn])
            n_fitting = np.searchsorted(sizes, _MOST_UNITS * n_documents / _N_DOCUMENTS)
            yield from drawn[: max(n_fitting, n_documents // 5, 1)]


def fit_folds(material: Material, cases: Sequence[Case], effort: float = 1) -> dict[Fold, Network]:
    """A network without each fold's genres. They share one model of the count."""
    recipe, n_trials = Recipe(n_steps=round(effort * Recipe.n_steps)), round(effort * _N_TRIALS)
    folds = {fold: fit_network(without(cases, fold), recipe) for fold in folds_of(material)}
    trials = [t for fold, own in folds.items() for t in count_trials(own, cases, fold, n_trials)]
    count = fit_count(trials)
    return {fold: replace(network, count=count) for fold, network in folds.items()}


def fit_scorer(
    material: Material, cases: Sequence[Case], folds: dict[Fold, Network], effort: float = 1
) -> Network:
    verdicts, marked = [], []
    for fold, network in folds.items():
        wording = material.wording(*fold)
        examples = list(sample_of(material, fold, round(effort * _N_DOCUMENTS)))
        marked += marked_cases(examples, material, wording, network)
        for index, example in enumerate(examples):
            if index % 2:
                example = replace(example, paragraph_starts=None, speakers=None)
            scores = weigh(material.evidence(example.document(), wording), network)
            verdicts += verdicts_on(scores, example.bounds)
    final = fit_network(cases, Recipe(n_steps=round(effort * _FINAL_STEPS)))
    return replace(
        final, count=network.count, confidence=fit_confidence(verdicts), trust=fit_trust(marked)
    )


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    examples, effort = fitting_examples(corpora), 0.04 if quick else 1
    if quick:
        examples = {name: found[:3] for name, found in examples.items()}
    material = Material(examples, WordPieces.load(model_folder("pieces", out)))
    cases = material.cases(n_joined=60) if quick else material.cases()
    network = fit_scorer(material, cases, fit_folds(material, cases, effort), effort)
    save_model(model_folder("wording", out), vars(material.wording()))
    save_model(model_folder("scorer", out), vars(network))

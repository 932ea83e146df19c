"""Fit the learned scorer: its wording, its network, and its model of the count."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from multiseg.lexicon import WordPieces
from multiseg.models import model_folder, save_model
from multiseg.scorers import Network
from multiseg.scorers._learned import weigh
from multiseg.spans import Scores
from training.cases import Material
from training.confidence import fit_confidence, verdicts_on
from training.corpora import Example, fitting_examples
from training.count import Trial, fit_count, trials_of
from training.network import Case, Recipe, fit_network
from training.variations import UNRELATED

FOLDS = (
    ("encyclopedia", "meetings"),
    ("textbooks", "podcasts", "dialogues"),
    ("manuals", "papers", "talks", "joined texts"),
)
_N_TRIALS, _FINAL_STEPS = 400, 4000


def without(cases: Sequence[Case], genres: Collection[str]) -> list[Case]:
    return [case for case in cases if case.genre not in genres]


def count_trials(
    network: Network, cases: Sequence[Case], fold: Collection[str], n_trials: int = _N_TRIALS
) -> list[Trial]:
    """As many documents of the genres that a network never saw as of those that it did."""
    # Excerpts of a section or two say nothing of how many sections authors write.
    cases = [c for c in cases if len(c.likelihood.bounds) > 3 or c.genre == UNRELATED]
    parts = [case for case in cases if case.genre in fold], without(cases, fold)
    return [trial for part in parts if part for trial in trials_of(network, part, n_trials)]


def unseen_scores(
    material: Material, network: Network, genres: Collection[str], n_documents: int
) -> Iterator[tuple[Example, Scores]]:
    """Documents of some genres, every other one without its paragraphs, and their scores."""
    for examples in material.corpora.values():
        if examples[0].genre in genres:
            for index, example in enumerate(examples[:: len(examples) // n_documents + 1]):
                if index % 2:
                    example = replace(example, paragraph_starts=None, speakers=None)
                yield example, weigh(material.evidence(example, material.wording(*genres)), network)


def fit_scorer(material: Material, cases: Sequence[Case], effort: float = 1) -> Network:
    recipe = Recipe(n_steps=round(effort * Recipe.n_steps))
    folds = {fold: fit_network(without(cases, fold), recipe) for fold in FOLDS}
    n_trials = round(effort * _N_TRIALS)
    count = fit_count(
        [t for f, net in folds.items() for t in count_trials(net, cases, f, n_trials)]
    )
    confidence = fit_confidence(
        verdicts
        for fold, network in folds.items()
        for example, scores in unseen_scores(material, replace(network, count=count), fold, 30)
        for verdicts in verdicts_on(scores, example.bounds)
    )
    network = fit_network(cases, replace(recipe, n_steps=round(effort * _FINAL_STEPS)))
    return replace(network, count=count, confidence=confidence)


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    material = Material(fitting_examples(corpora), WordPieces.load(model_folder("pieces", out)))
    cases = material.cases(n_joined=30) if quick else material.cases()
    network = fit_scorer(material, cases, effort=0.05 if quick else 1)
    save_model(model_folder("wording", out), vars(material.wording()))
    save_model(model_folder("scorer", out), vars(network))

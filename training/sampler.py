"""Fit the weights of MultiSegmenter's default on the tuning half of multi/, and sets made from it.

The method is an evolution strategy: each step scores some sets with the weights nudged one way and
then the opposite way. Every set gets its own nudge, so a step yields many slopes at once. It starts
from the shipped weights.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.models import model_folder, save_model
from multiseg.sampler.default._extended import ExtendedModel
from multiseg.sampler.default._guided import GuidedSearch
from multiseg.sampler.default._merging import Merger
from multiseg.sampler.default._survey import Survey
from multiseg.sampler.default._weights import Arrays, Weights, shipped_arrays, shipped_weights
from multiseg.sampler.search import Runner, opening_shares
from training.assembled_sets import assembled_sets
from training.derived_sets import Deriver
from training.finishing import fit_last_steps
from training.kinship import fit_kinship
from training.merging import Draft
from training.sets import LabelledSet, read_sets

# What each measure is worth on a corpus.
AS_IN_PAPER = {"paperF1": 0.7, "B3F1": 0.3, "WD": -0.25}
BY_B_CUBED = {"paperF1": 0.1, "B3F1": 0.9, "WD": -0.4}
WITH_OWN_TEXT = {"B3F1": 0.8, "WD": -0.3, "only": -1.0}
# For each corpus: its sets in a step, its weight, and its measures.
CORPORA = {
    "news": (8, 1.6, AS_IN_PAPER),
    "biography": (3, 1.4, AS_IN_PAPER),
    "report": (0.7, 0.3, AS_IN_PAPER),
    "lecture": (4, 1.2, AS_IN_PAPER),
    "beigebook": (1, 0.8, BY_B_CUBED),
    "cities": (1, 0.8, BY_B_CUBED),
    "diseases_pt": (2, 0.8, BY_B_CUBED),
    "factbook_big": (0.3, 0.4, BY_B_CUBED),
    "leaflets": (2, 0.8, BY_B_CUBED),
    "pep_versions": (3, 1.3, WITH_OWN_TEXT),
    "peps": (1, 0.4, BY_B_CUBED),
    "udhr_crosslang": (1.5, 0.9, AS_IN_PAPER),
    "digests": (2, 0.3, BY_B_CUBED),
    "long digests": (0.4, 0.2, BY_B_CUBED),
    "copies": (1.5, 0.15, BY_B_CUBED),
    "one document": (3, 0.25, BY_B_CUBED),
    "long documents": (0.8, 0.3, BY_B_CUBED),
    "briefs": (0.7, 0.3, BY_B_CUBED),
    "editions": (2, 0.8, BY_B_CUBED),
    "periodicals": (1.5, 0.8, BY_B_CUBED),
    "papers": (1.2, 0.7, BY_B_CUBED),
    "articles": (3, 1, BY_B_CUBED),
    "translations": (1, 0.4, BY_B_CUBED),
    "returning": (2.5, 1, BY_B_CUBED),
    "resumed": (3, 0.7, BY_B_CUBED),
    "sketches": (4, 1, BY_B_CUBED),
    "regrouped": (2, 0.8, BY_B_CUBED),
    "paragraphs": (1, 0.3, BY_B_CUBED),
    "headings": (1.5, 0.8, BY_B_CUBED),
    "headed": (3, 1.5, BY_B_CUBED),
}
# Weights with these in their names take a step of this size. The others stay positive, and are
# multiplied.
ADDED = {".copied": 0.5, ".mixed": 0.4, ".uneven": 0.25, ".": 0.15, "_by_": 0.1, "cue": 1.0}
ADDED |= {"_holder": 1.0, "crowding": 1.5, "_cut": 0.15, "centring": 0.15, "flattening": 0.12}
ADDED |= {"least_support": 0.4, "power": 0.12, "habit": 0.1}
MULTIPLIED = {
    "price": 0.15,
    "count": 0.2,
    "merge_chance": 0.15,
    "heading_cut": 0.35,
    "unheaded_cut": 0.35,
}
MULTIPLIED |= {"encoder_share": 0}  # it has no say on any of the sets
NUDGE, RATES, N_STEPS, N_ASSEMBLED = 0.5, (0.1, 0.07, 0.05), 150, 60


def nudged(weights: Weights, steps: NDArray[np.float64]) -> Weights:
    def moved(name: str, step: float) -> float:
        size = next((ADDED[part] for part in ADDED if part in name), None)
        if size is None or name in MULTIPLIED:
            return weights[name] * float(np.exp(MULTIPLIED.get(name, 0.3) * step))
        return weights[name] + size * step

    return Weights({name: moved(name, s) for name, s in zip(weights, steps.tolist(), strict=True)})


@dataclass(frozen=True, kw_only=True)
class TrialSearch(GuidedSearch):
    """The default search, with last steps that are not shipped yet."""

    trial_arrays: Arrays

    @property
    def arrays(self) -> Arrays:
        return self.trial_arrays


@dataclass
class Task:
    """Sets of one kind, and a running mean of the logarithm of their segment ratio."""

    sets: list[LabelledSet]
    per_step: float
    weight: float
    worth: Mapping[str, float]
    stray: float = 0.0

    def __post_init__(self) -> None:
        self.surveys: dict[int, Survey] = {}

    def survey(self, index: int) -> Survey:
        if index not in self.surveys:
            self.surveys[index] = self.sets[index].survey()
        return self.surveys[index]

    def measure(self, index: int, weights: Weights, arrays: Arrays, seed: int) -> dict[str, float]:
        model = ExtendedModel(self.survey(index), weights)
        search = TrialSearch(seed=seed, draft_seed=seed, trial_arrays=arrays)
        return self.sets[index].measure(search.search(model, model.evidence, Runner()).labels)

    def difference(self, pair: list[Weights], arrays: Arrays, random: np.random.Generator) -> float:
        """How much better one random set does with the first weights than with the second."""
        index, seed = int(random.integers(len(self.sets))), int(random.integers(2**32))
        a, b = (self.measure(index, weights, arrays, seed) for weights in pair)
        self.stray += 0.05 * (np.log(a["NR"] * b["NR"]) / 2 - self.stray)
        # Too many or too few segments only count once the corpus strays by a fifth.
        pull = -np.sign(self.stray) * np.clip(2 * (abs(self.stray) - 0.2), 0, 0.4)
        gain = sum(worth * (a[name] - b[name]) for name, worth in self.worth.items())
        return float(np.clip(gain + pull * np.log(a["NR"] / b["NR"]), -0.2, 0.2))


def tasks(folder: Path, half: str = "tune") -> dict[str, Task]:
    deriver = Deriver(folder, half)
    sets = deriver.corpora() | assembled_sets(folder, N_ASSEMBLED)
    # These have a few large sets, so parts of them stand in for more.
    for name, sizes in (("report", (15, 60)), ("factbook_big", (8, 30))):
        sets[name] = [LabelledSet.of(deriver.regrouped(name, *sizes)) for _ in range(8)]
    for name in CORPORA.keys() - sets.keys():
        sets[name] = list(map(LabelledSet.of, read_sets(folder, name, half)))
    # A small corpus may have too few passages for some derived sets.
    filled = {name: [own for own in sets[name] if own.documents] for name in CORPORA}
    return {name: Task(own, *CORPORA[name]) for name, own in filled.items() if own}


def climb(
    work: list[Task], start: Weights, arrays: Arrays, n_steps: int, rate: float, seed: int
) -> Iterator[Weights]:
    """After each step, the mean weights of the last quarter of the steps so far."""
    random, path, power = np.random.default_rng(seed), [], 0.0
    point, momentum = np.zeros((2, len(start)))
    # Few kinds of text are labelled, so a slope on a trait must earn its distance from zero.
    is_slope = np.array(["." in name for name in start])
    unit_step = np.array([*nudged(start, np.ones(len(start))).values()]) - [*start.values()]
    origin = np.where(is_slope, -np.array([*start.values()]) / (unit_step + 1e-12), 0)
    for step in range(n_steps):
        slope = np.zeros(len(start))
        for task in work:
            for _ in range(int(task.per_step + random.random())):
                nudge = random.normal(0, NUDGE, len(start))
                pair = [nudged(start, point + nudge), nudged(start, point - nudge)]
                slope += task.weight / task.per_step * task.difference(pair, arrays, random) * nudge
        momentum += 0.3 * (slope - momentum)
        power += (np.mean(slope**2) - power) / min(step + 1, 20)
        direction = momentum / np.sqrt(power + 1e-12) - 0.012 * (point - origin)
        point = point + rate * (1 - 0.7 * step / n_steps) * direction
        path.append(point)
        yield nudged(start, np.mean(path[-len(path) // 4 :], axis=0))


def drafts(work: list[Task], weights: Weights, seed: int, most: int) -> list[Draft]:
    """What the chains agree on, before any topics are joined, in some sets of each task."""
    found, search = [], GuidedSearch(seed=seed, draft_seed=seed)
    for task in work:
        n = min(len(task.sets), int(10 * task.per_step) + 4, most)
        for index in np.random.default_rng(seed).permutation(len(task.sets))[:n].tolist():
            model = ExtendedModel(task.survey(index), weights)
            walks = search.walks(model, model.evidence, Runner())
            labels, true = search.agreed(model, walks), task.sets[index].labels
            found.append(Draft(Merger(model), labels, opening_shares(walks), true, task.weight / n))
    return found


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    work = [*tasks(corpora).values()]
    weights, arrays = shipped_weights(), dict(shipped_arrays())
    # The score and the steps after it each suit the other, so they are fitted in turns.
    for seed, rate in enumerate(RATES[:1] if quick else RATES):
        *_, weights = climb(work, weights, arrays, 1 if quick else N_STEPS, rate, seed)
        seeds, most = ([0], 1) if quick else ([2 * seed, 2 * seed + 1], 99)
        arrays |= fit_last_steps([d for s in seeds for d in drafts(work, weights, s, most)])
    arrays["kinship"] = fit_kinship(corpora, 1 if quick else 25)
    rounded = {name: float(f"{value:.4g}") for name, value in weights.items()}
    save_model(model_folder("sampler", out), arrays, weights=rounded)

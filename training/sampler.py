"""Fit MultiSegmenter's default on the tuning half of multi/, and on sets made from it.

The small models before and after the chains are fitted directly. The score's weights come from an
evolution strategy: each step scores some sets with the weights nudged one way and then the opposite
way. Every set gets its own nudge, so a step yields many slopes at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.models import Network, model_folder
from multiseg.sampler.default._extended import ExtendedModel
from multiseg.sampler.default._grain import Grain
from multiseg.sampler.default._guided import GuidedSearch
from multiseg.sampler.default._merging import Merger
from multiseg.sampler.default._weights import Fitted, Weights
from multiseg.sampler.search import Runner, opening_shares
from training.finishing import Draft, fit_last_steps
from training.manifest import Corpus, fittable
from training.relatedness import fit_relatedness
from training.set_grain import CountFitter, fit_cuts
from training.set_tasks import Task, read_texts, set_tasks
from training.sets import LabelledSet
from training.starting_weights import SEARCHED, START

Floats = NDArray[np.float64]

# What each measure is worth. The last two are errors.
WORTH = {"B3F1": 0.6, "paperF1": 0.25, "cutF": 0.15, "WD": -0.2, "only": -0.1}
# A set's count is free to stray by a fifth. Beyond that, its logarithm costs this much.
FREE_STRAY, STRAY_COST = 0.2, 0.05
# One set's luck with one chain can be worth more than any nudge, so its say is capped.
MOST_GAIN = 0.15
# A unit step multiplies a weight by exp(0.3), and adds 0.15 to a slope: or 0.4, on a trait
# that only runs from 0 to 1. The count is known better than the rest, and takes smaller steps.
LOG_STEP, SLOPE_STEP, SHARE_STEP, FINE = 0.3, 0.15, 0.4, 0.5
SHARES = ("copied", "tracked", "mixed", "alone", "uneven")
FINE_NAMES = ("count", "merge_chance", "price")
# In unit steps: the spread of a nudge, the stride in each round, and the pull back to the start.
# Few kinds of text are labelled, so a weight must earn its distance from where it began.
NUDGE, STRIDES, PULL = 0.8, (0.07, 0.04), 0.04
# These set the CPU time: the steps of a round, and the terms in the sets of a step.
N_STEPS, TERMS_A_STEP, TERMS_OF_DRAFTS = 70, 70_000, 2_400_000
# What the work on any set costs, however small, counted in terms.
OVERHEAD = 700
# Sets of each made-up kind, of each corpus, and with strangers from each corpus.
N_DERIVED, MOST_SETS, N_STRANGERS = 20, 50, 15
QUICK_EFFORT = 0.0008

_STEPS = np.array(
    [
        (LOG_STEP if "." not in name else SHARE_STEP if name.endswith(SHARES) else SLOPE_STEP)
        * (FINE if name.partition(".")[0] in FINE_NAMES else 1)
        for name in SEARCHED
    ]
)


def weights_at(point: Floats) -> Weights:
    """The weights that lie these many unit steps from the start."""
    weights = Weights(START)
    for name, move in zip(SEARCHED, (point * _STEPS).tolist(), strict=True):
        moved = START.get(name, 0) + move if "." in name else START[name] * np.exp(move)
        weights[name] = float(f"{moved:.4g}")
    return weights


@dataclass(frozen=True, kw_only=True)
class TrialSearch(GuidedSearch):
    """The default search, with models that are not shipped yet."""

    trial: Fitted | None = None

    @property
    def fitted(self) -> Fitted:
        if self.trial is None:
            raise ValueError("the steps after the chains are not fitted yet")
        return self.trial


@dataclass(frozen=True, eq=False)
class Case:
    """A labelled set and its grain. It is drawn with `chance`, and then counts for `weight`."""

    labelled: LabelledSet
    grain: Grain
    chance: float
    weight: float

    @property
    def cost(self) -> int:
        return len(self.labelled.survey.evidence.terms) + OVERHEAD

    def worth(self, fitted: Fitted, seed: int) -> float:
        model = ExtendedModel(self.labelled.survey, self.grain, fitted.weights)
        search = TrialSearch(seed=seed, draft_seed=seed, trial=fitted)
        walks = search.walks(model, model.evidence, Runner())
        found = self.labelled.measure(search.vet(model, search.choose(model, walks)))
        stray = max(abs(np.log(found["NR"])) - FREE_STRAY, 0)
        return sum(worth * found[name] for name, worth in WORTH.items()) - STRAY_COST * stray

    def draft(self, weights: Weights, seed: int) -> Draft:
        """What the chains agree on, before any topics are joined."""
        model = ExtendedModel(self.labelled.survey, self.grain, weights)
        search = TrialSearch(seed=seed, draft_seed=seed)
        walks = search.walks(model, model.evidence, Runner())
        labels, true = search.agreed(model, walks), self.labelled.labels
        return Draft(Merger(model), labels, opening_shares(walks), true, self.weight)


def cases_of(tasks: Sequence[Task], counter: CountFitter, cuts: Network) -> list[Case]:
    """Small sets are drawn more often and count for less, which gives the most for the time.

    Every other set has the count of a model that never saw its genre, as most of users' sets do.
    """
    cases, count = [], counter.fit()
    for task in tasks:
        counts = count, counter.fit(task.genre)
        for number, own in enumerate(task.sets):
            grain = Grain.of(own.survey, counts[number % 2], cuts)
            weight = float(np.sqrt(len(own.survey.evidence.terms) / OVERHEAD + 1))
            cases.append(Case(own, grain, task.weight / len(task.sets) / weight, weight))
    return cases


def drawn(cases: Sequence[Case], n_terms: int, random: np.random.Generator) -> list[Case]:
    """Some cases that cost about this much, spread evenly over the tasks."""
    chances = np.array([case.chance for case in cases])
    edges = np.cumsum(chances) * n_terms / (chances @ [case.cost for case in cases])
    return [cases[i] for i in np.searchsorted(edges, np.arange(random.random(), edges[-1]))]


def climb(
    cases: Sequence[Case], fitted: Fitted, point: Floats, n_steps: int, stride: float, seed: int
) -> Floats:
    """The mean point of the last third of the steps."""
    random, path, power, momentum = np.random.default_rng(seed), [], 0.0, np.zeros(len(point))
    for step in range(n_steps):
        slope = np.zeros(len(point))
        for case in drawn(cases, TERMS_A_STEP, random):
            nudge, chain_seed = random.normal(0, NUDGE, len(point)), int(random.integers(2**32))
            ahead, behind = (
                case.worth(replace(fitted, weights=weights_at(there)), chain_seed)
                for there in (point + nudge, point - nudge)
            )
            slope += case.weight * np.clip(ahead - behind, -MOST_GAIN, MOST_GAIN) * nudge
        momentum += 0.5 * (slope - momentum)
        power += (np.mean(slope**2) - power) / min(step + 1, 20)
        point = point + stride * (momentum / np.sqrt(power + 1e-12) - PULL * point)
        path.append(point)
    return np.mean(path[-len(path) // 3 :], axis=0)


def fit_tasks(tasks: Sequence[Task], relatedness: Network, effort: float = 1) -> Fitted:
    counter, cuts = CountFitter(tasks), fit_cuts(tasks)
    cases, point = cases_of(tasks, counter, cuts), np.zeros(len(SEARCHED))

    def finished(seed: int, merging: Network | None) -> Fitted:
        weights, random = weights_at(point), np.random.default_rng(seed)
        some = drawn(
            cases,
            round(TERMS_OF_DRAFTS * effort**0.5 * (1 if seed == len(STRIDES) else 0.5)),
            random,
        )
        drafts = [case.draft(weights, int(random.integers(2**32))) for case in some]
        last_steps = fit_last_steps(drafts, merging)
        return Fitted(weights, counter.fit(), cuts, relatedness=relatedness, **last_steps)

    # The score and the steps after it each suit the other, so they are fitted in turns.
    fitted = finished(0, None)
    for seed, stride in enumerate(STRIDES, 1):
        point = climb(cases, fitted, point, max(round(N_STEPS * effort), 1), stride, seed)
        fitted = finished(seed, fitted.merging)
    return fitted


def fit_corpora(folder: Path, corpora: Sequence[Corpus], effort: float = 1) -> Fitted:
    """`effort` is the share of the search's steps. The other work shrinks more slowly."""
    texts, share = read_texts(folder, corpora), min(3 * effort**0.5, 1)
    n_derived, most, n_strangers = (ceil(share * n) for n in (N_DERIVED, MOST_SETS, N_STRANGERS))
    tasks = set_tasks(texts, n_derived, most)
    return fit_tasks(tasks, fit_relatedness(texts, tasks, n_strangers), effort)


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    fitted = fit_corpora(corpora, fittable("multi"), QUICK_EFFORT if quick else 1)
    fitted.save(model_folder("sampler", out))

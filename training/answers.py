"""Fit the model that answers a checklist.

Each network learns from the scores of networks that never saw its rows' corpus. So the second
look, and above all "not in", trust a score only as far as it holds on a new kind of text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from multiseg.compare.answers._context import Scores, cell_columns, extent_columns, second_look
from multiseg.compare.answers._evidence import Columns, Evidence
from multiseg.compare.answers._model import Model, stacked
from multiseg.compare.answers._quotes import Quotes
from multiseg.index import AnalysedSet
from multiseg.models import Network, model_folder, save_model
from training._logistic import fit_logistic
from training.checklists import Task, make_tasks
from training.manifest import Corpus, fittable

Floats = NDArray[np.float32]

N_HIDDEN, N_STEPS, CELLS_A_STEP = 16, 400, 128
# Hiding a quarter of the evidence at each step gained on corpora that were left out.
DROPOUT = 0.25
# A cell is fitted on its likeliest units, and on a sample that stands for the rest.
N_LIKELY, N_SAMPLED = 14, 8
# Where scores start: most units answer no topic.
START = -3
# What a corpus counts for, by its folder. People's labels count most; train/ has forty corpora.
SHARES = {"whole": 1, "multi": 0.13, "train": 0.016}
# A corpus with fewer cells counts for less.
FULL_SIZE = {"whole": 1, "multi": 250, "train": 40}
# The cells are weighed so that this share of them is filled, near that of three of the four
# corpora that people labelled. Each keeps its own level: a list of rare clauses should show as one.
FILLED = 0.6
# What a ranker's sum of odds counts for in its loss. With more, it ranked worse on new corpora.
PRESENCE_WEIGHT = 1 / 8


@dataclass(eq=False)
class Case:
    """A set and one checklist. `truth` is by unit and topic, and `is_judged` by document."""

    corpus: Corpus
    fold: int
    evidence: Evidence
    quotes: Quotes
    names: list[str]
    features: NDArray[np.float16]
    truth: NDArray[np.bool_]
    is_judged: NDArray[np.bool_]

    def columns(self) -> Columns:
        values = torch.from_numpy(self.features).float().numpy()  # NumPy converts far slower
        return dict(zip(self.names, np.moveaxis(values, -1, 0), strict=True))

    def scores(self, network: Network) -> Scores:
        values = torch.from_numpy(self.features).float().flatten(0, 1).numpy()
        found = network.log_odds(values).reshape(self.truth.shape)
        return Scores(found, self.evidence.shape.documents)


def _halved(columns: Columns) -> NDArray[np.float16]:
    return torch.from_numpy(stacked(columns)).half().contiguous().numpy()


def make_cases(tasks: Iterable[Task]) -> list[Case]:
    cases = []
    for corpus, members, checklists in tasks:
        evidence = Evidence(AnalysedSet([member.document for member in members]))
        quotes, fold = Quotes(evidence.analysed, evidence.shape), fold_of(corpus)
        for checklist in checklists:
            columns = evidence.columns(list(checklist.values()))
            truth = np.concatenate([member.truth(list(checklist)) for member in members])
            judged = np.array([[t not in member.doubtful for t in checklist] for member in members])
            cases.append(
                Case(corpus, fold, evidence, quotes, [*columns], _halved(columns), truth, judged)
            )
    return cases


def fold_of(corpus: Corpus) -> int:
    """Each corpus of whole/ has a fold, with its copies. The others are dealt out by genre."""
    wholes = [whole.key for whole in fittable("whole")]
    genres = sorted({other.genre for other in fittable("multi", "train")} | {corpus.genre})
    own = [fold for fold, key in enumerate(wholes) if key in (corpus.key, *corpus.copies)]
    return own[0] if own else genres.index(corpus.genre) % len(wholes)


def cell_weights(cases: Sequence[Case]) -> list[float]:
    """What each of a case's cells counts for: more in a short list, which has few of them."""
    sizes, totals = Counter[str](), defaultdict[str, float](float)
    weights = [case.truth.shape[1] ** -0.5 for case in cases]
    for case, weight in zip(cases, weights, strict=True):
        sizes[case.corpus.key] += int(case.is_judged.sum())
        totals[case.corpus.key] += weight * int(case.is_judged.sum())
    shares = {
        corpus.key: SHARES[corpus.kind] * min(sizes[corpus.key] / FULL_SIZE[corpus.kind], 1)
        for corpus in (case.corpus for case in cases)
    }
    keys = (case.corpus.key for case in cases)
    return [weight * shares[key] / totals[key] for key, weight in zip(keys, weights, strict=True)]


class Cells(NamedTuple):
    """Some units of each cell: their features, their truth, and how many units each stands for."""

    features: torch.Tensor
    truth: torch.Tensor
    counts: torch.Tensor


def _sampled(
    case: Case, guesses: Floats, random: np.random.Generator
) -> Iterable[tuple[np.ndarray, ...]]:
    topics = np.arange(case.truth.shape[1])
    for document, (start, stop) in enumerate(pairwise(case.evidence.shape.documents.bounds)):
        order, truth = np.argsort(-guesses[start:stop], axis=0), case.truth[start:stop]
        units = np.zeros((N_LIKELY + N_SAMPLED + 1, len(topics)), dtype=int)
        counts = np.zeros(units.shape, dtype=np.float32)
        n_likely = min(len(order), N_LIKELY)
        units[:n_likely], counts[:n_likely] = order[:n_likely], 1
        if n_rest := len(order) - n_likely:
            units[N_LIKELY:-1] = order[random.integers(N_LIKELY, len(order), N_SAMPLED)]
            counts[N_LIKELY:-1] = n_rest / N_SAMPLED
        # The last place takes a true unit, if the cell has some and none was drawn.
        units[-1] = (truth * (1 + random.random(truth.shape))).argmax(axis=0)
        counts[-1] = truth.any(axis=0) & ~(truth[units, topics] & (counts > 0)).any(axis=0)
        kept = case.is_judged[document]
        features = case.features[start + units.T, topics[:, None]]
        yield features[kept], (truth[units, topics] & (counts > 0)).T[kept], counts.T[kept]


def _fit_ranker(cells: Cells, weights: NDArray[np.float64], n_steps: int) -> Network:
    """Raise the true units' share of a cell's odds, and make their sum say whether it has any."""
    random, chances = np.random.default_rng(0), weights / weights.sum()
    torch.manual_seed(0)
    sample = cells.features[random.choice(len(weights), 1500, p=chances)].flatten(0, 1).float()
    mean, scale = sample.mean(0), sample.std(0) + 0.02
    layer = (torch.randn(len(mean), N_HIDDEN + 1) * 0.05).requires_grad_()
    biases = torch.zeros(N_HIDDEN + 1, requires_grad=True)
    top = (torch.randn(N_HIDDEN) * 0.1).requires_grad_()
    optimizer = torch.optim.AdamW([layer, biases, top], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, n_steps, pct_start=0.15)
    log_counts = torch.log(cells.counts + 1e-12)
    for rows in torch.tensor(random.choice(len(weights), (n_steps, CELLS_A_STEP), p=chances)):
        kept = (torch.rand(len(rows), 1, len(mean)) > DROPOUT) / (scale * (1 - DROPOUT))
        sums = ((cells.features[rows] - mean) * kept) @ layer + biases
        scores = sums[..., 0] + torch.tanh(sums[..., 1:]) @ top + START + log_counts[rows]
        truth = cells.truth[rows]
        total, is_present = scores.logsumexp(1), truth.any(1).float()
        ranking = is_present * (total - scores.masked_fill(~truth, -1e4).logsumexp(1))
        optimizer.zero_grad()
        presence = functional.binary_cross_entropy_with_logits(total, is_present)
        (ranking.mean() + PRESENCE_WEIGHT * presence).backward()
        optimizer.step()
        schedule.step()
    plain = layer.detach() / scale[:, None]
    plain = torch.vstack([plain, biases.detach() - mean @ plain])
    output = torch.cat([plain[:-1, 0], top.detach(), plain[-1:, 0] + START])
    return Network(plain[:, 1:].contiguous().numpy(), output.numpy())


def _look(cases: Sequence[Case], guesses: Iterable[Floats], n_steps: int) -> dict[int, Network]:
    """A ranker without each fold, and under -1 one of all."""
    random = np.random.default_rng(0)
    parts = [
        p for case, own in zip(cases, guesses, strict=True) for p in _sampled(case, own, random)
    ]
    cells = Cells(*(torch.from_numpy(np.concatenate(part)) for part in zip(*parts, strict=True)))
    sizes = [case.is_judged.sum() for case in cases]
    weights = np.repeat(cell_weights(cases), sizes)
    folds = np.repeat([case.fold for case in cases], sizes)
    return {
        f: _fit_ranker(cells, weights * (folds != f), n_steps)
        for f in [*np.unique(folds).tolist(), -1]
    }


def _rough(case: Case) -> Floats:
    """A guess at the likely units, before there is a network."""
    names = "text behind", "example behind", "heading named", "caption named"
    return case.features[..., [case.names.index(name) for name in names]].astype(
        np.float32
    ) @ np.float32([1, 1.5, 2, 1])


class Rows(NamedTuple):
    """What a small network is fitted on."""

    values: Floats
    truth: NDArray[np.bool_]
    weights: NDArray[np.float64]
    folds: NDArray[np.int64]

    def fit(self, n_hidden: int, penalty: float, without: int) -> Network:
        kept = self.folds != without
        rows = self.values[kept], self.truth[kept], self.weights[kept]
        return Network(*fit_logistic(*rows, n_hidden=n_hidden, penalty=penalty))


def _verdict_rows(
    cases: Sequence[Case], again: Sequence[Case], rankers: dict[int, Network]
) -> list[Rows]:
    """The rows for `present`, `right` and `extent`. `again` has the cases' second looks."""
    random, found = np.random.default_rng(0), ([], [], [])
    for case, second, weight in zip(cases, again, cell_weights(cases), strict=True):
        seen, shape = case.columns() | second.columns(), case.evidence.shape
        first, scores = Scores(seen["score"], shape.documents), second.scores(rankers[case.fold])
        seen["has a heading"] = seen["has a heading"] > 0
        best = case.quotes.best(scores.shares)
        sums = np.vstack([np.zeros_like(best[:1]), np.cumsum(case.truth, axis=0)])
        topics, judged = np.arange(best.shape[1]), case.is_judged
        is_present = np.diff(sums[shape.documents.bounds], axis=0) > 0
        is_right = sums[case.quotes.stops[best], topics] > sums[case.quotes.starts[best], topics]
        cells = stacked(cell_columns(shape, seen, first, scores, best))[judged]
        # Most units are plainly off the topic, so few of those are drawn, and each counts for more.
        odds = np.where(case.truth | (scores.behind > -3), 0.08, 0.008)
        units = (random.random(odds.shape) < odds) & (is_right & judged)[shape.documents.of_unit]
        extent = stacked(extent_columns(shape, seen, scores, best))[units]
        lengths = np.sqrt(np.diff(sums[shape.documents.bounds], axis=0) + 1)[
            shape.documents.of_unit
        ]
        ones = np.ones(len(cells))
        parts = (
            (cells, is_present[judged], ones),
            (cells, is_right[judged], ones),
            (extent, case.truth[units], 1 / (odds * lengths)[units]),
        )
        for rows, (values, truth, weights) in zip(found, parts, strict=True):
            rows.append((values, truth, weight * weights, np.full(len(truth), case.fold)))
    present, right, extents = (Rows(*map(np.concatenate, zip(*r, strict=True))) for r in found)
    rate = np.average(present.truth, weights=present.weights)
    weights = present.weights * np.where(present.truth, FILLED / rate, (1 - FILLED) / (1 - rate))
    return [present._replace(weights=weights), right._replace(weights=weights), extents]


def fit_models(cases: Sequence[Case], n_steps: int = N_STEPS) -> Callable[[int], Model]:
    """Gives the model without one fold, or for -1 that of all."""
    firsts = _look(cases, map(_rough, cases), n_steps)
    again, guesses = [], []
    for case in cases:
        scores = case.scores(firsts[case.fold])
        columns = second_look(case.evidence, case.columns(), scores)
        again.append(replace(case, names=[*columns], features=_halved(columns)))
        guesses.append(scores.values)
    seconds = _look(again, guesses, n_steps)
    present, right, extent = _verdict_rows(cases, again, seconds)

    def model(without: int) -> Model:
        verdicts = present.fit(0, 3e-3, without), right.fit(0, 3e-3, without)
        return Model(firsts[without], seconds[without], *verdicts, extent.fit(4, 1e-4, without))

    return model


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    cases = make_cases(make_tasks(corpora, 0.01 if quick else 1))
    model = fit_models(cases, 20 if quick else N_STEPS)(-1)
    save_model(model_folder("answers", out), model.arrays())

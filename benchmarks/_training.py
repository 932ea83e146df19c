"""Fit the weights of GraphSegmenter's default by likelihood, on the tuning half."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from _common import corpus_names, documents_of, load
from scipy.optimize import minimize

from graphseg.default._batch import Batch
from graphseg.default._cues import CLOSERS, OPENERS
from graphseg.default._evidence import Evidence, column_name
from graphseg.default._layout import layout_scores
from graphseg.default._reading import read_english
from multiseg import Document
from multiseg.spans._lattice import Lattice
from multiseg.spans._posterior import forward_backward
from multiseg.text._terms import terms_of_words

# A corpus of single documents counts 1. These add other kinds of text.
EXTRA_SHARES = {"cities": 0.4, "beigebook": 0.3, "biography": 0.15, "lecture": 0.1}
SHARES = EXTRA_SHARES | {"recognised speech": 0.5, "short": 3.0}
CUE_NAMES = [*OPENERS, *CLOSERS, "opener", "opener in speech"]
# Phrases of broadcasts and videos are rare in the corpora, so their weights start from a belief.
BELIEFS = {"shifts": 2.0, "next": 1.5, "signed off": 1.5, "now": 0.7}
PULL, PULL_OF_BELIEFS, PULL_TO_START = 1e-3, 0.05, 0.01


@dataclass
class Example:
    """A labelled document. `origin` is the corpus whose text it holds."""

    group: str
    origin: str
    units: list
    labels: list

    def bounds(self):
        changes = np.flatnonzero(np.array(self.labels[1:]) != np.array(self.labels[:-1])) + 1
        return np.r_[0, changes, len(self.units)]

    def segments(self):
        bounds = self.bounds()
        return [self.units[start:stop] for start, stop in pairwise(bounds)]


def as_recognised(example, rng):
    """Without case or punctuation, in runs of words that ignore its sentences."""
    pairs = zip(example.units, example.labels, strict=True)
    words = [(word, label) for unit, label in pairs for word in re.findall(r"[\w']+", unit.lower())]
    runs, start = [], 0
    while start < len(words):
        runs.append(words[start : (start := start + rng.randint(7, 20))])
    units = [" ".join(word for word, _ in run) for run in runs]
    labels = [run[len(run) // 2][1] for run in runs]
    return Example("recognised speech", example.origin, units, labels)


def varied(units, rng):
    """With most repeated terms left out, as by a writer who seldom uses a word twice."""
    seen, result = set(), []
    for unit in units:
        words = re.findall(r"\w+", unit.lower())[:14]
        terms = terms_of_words(words, "en")
        pairs = zip(words, terms, strict=True)
        result.append(" ".join(w for w, term in pairs if term not in seen or rng.random() < 0.3))
        seen.update(filter(None, terms))
    return result


def repetitive(units, rng):
    """As many terse sentences, which all draw on the few words of the first."""
    words = re.findall(r"\w+", " ".join(units))[: rng.randint(12, 50)]
    return [" ".join(rng.choices(words, k=rng.randint(4, 9))) for _ in units]


def short_examples(examples, rng, n_examples=420):
    """A few sentences on each of one to three subjects. The corpora have no text this short."""
    origins = ("choi", "news_concat", "clinical", "wiki50")
    pools = {
        origin: [s for e in examples if e.origin == origin for s in e.segments() if len(s) > 5]
        for origin in origins
    }
    for index in range(n_examples):
        origin = origins[index % len(origins)]
        # Chapters of one textbook are too close to each other to stand for unrelated subjects.
        n_subjects = 1 if origin == "clinical" else rng.choice([1, 2, 2, 3])
        units, labels = [], []
        for label, segment in enumerate(rng.sample(pools[origin], n_subjects)):
            size = min(len(segment), rng.randint(6, 30 if n_subjects == 1 else 16))
            # Loose facts on a subject, in no order, are still one subject.
            chosen = rng.sample(segment, size) if rng.random() < 0.5 else segment[:size]
            units += repetitive(chosen, rng) if index % 7 == 1 else chosen
            labels += [label] * size
        yield Example("short", origin, varied(units, rng) if index % 3 == 0 else units, labels)


def examples_from(folder, half="tune"):
    """The documents of a half, and those made from them."""
    rng, examples = random.Random(0), []
    for name in [*corpus_names(folder, "single"), *EXTRA_SHARES]:
        documents = documents_of(load(folder, name, half))
        documents = rng.sample(documents, 25) if name in EXTRA_SHARES else documents
        examples += [Example(name, name, d.units, d.labels) for d in documents]
    spoken = [e for e in examples if e.origin == "lectures_ai"]
    spoken += [e for e in examples if e.origin == "news_concat"][:5]
    return [*examples, *(as_recognised(e, rng) for e in spoken), *short_examples(examples, rng)]


class Case:
    """The features of every gap and every span of an example."""

    def __init__(self, example, lexicon="auto", encoder=None, cues=True):
        document, n = Document.from_units(example.units), len(example.units)
        batch = Batch.of([document], read_english([document], lexicon)[0])
        self.column = column_name(batch.tables, encoder is not None)
        evidence = Evidence(batch, encoder, width=n)
        self.example, self.bounds = example, example.bounds()
        self.names = [*evidence.span_names, *evidence.gaps]
        self.is_span = np.tri(n, dtype=bool)
        only = [{name: float(name == one) for name in self.names} for one in evidence.span_names]
        bands = [evidence.span_scores(weights)[0] for weights in only]
        self.rows = Lattice.build(bands[0], None, None).rows
        self.spans = np.array([band[self.is_span] for band in bands])
        gaps = evidence.gaps.items()
        self.gaps = np.array([values * (cues or name not in CUE_NAMES) for name, values in gaps])
        self.layout = layout_scores(batch)
        self.gaps[:, 0] = self.layout[0] = 0
        self.truth = self.features_of(self.bounds)

    def features_of(self, bounds):
        last, lengths = bounds[1:] - 1, np.diff(bounds)
        spans = self.spans[:, last * (last + 1) // 2 + lengths - 1]
        return np.r_[spans.sum(axis=1, dtype=float), self.gaps[:, bounds[:-1]].sum(axis=1)]

    def posterior(self, weights):
        scores = np.empty(self.is_span.shape, dtype=np.float32)
        scores[self.is_span] = weights[: len(self.spans)].astype(np.float32) @ self.spans
        opening = weights[len(self.spans) :] @ self.gaps + self.layout
        return forward_backward(self.rows, scores, opening, 0)

    def loss(self, weights):
        """The negative log likelihood of the true cuts, and its gradient."""
        log_total, cuts, spans = self.posterior(weights)
        expected = np.r_[self.spans @ spans[self.is_span], self.gaps @ cuts[:-1]]
        true_score = weights @ self.truth + self.layout[self.bounds[:-1]].sum()
        return log_total - true_score, expected - self.truth

    def curvature(self, weights, rng, n_samples=4):
        """The loss's Hessian, estimated from segmentations drawn from the posterior."""
        spans, samples = self.posterior(weights)[2], []
        for _ in range(n_samples):
            bounds = [len(spans)]
            while stop := bounds[-1]:
                totals = np.cumsum(spans[stop - 1, :stop])
                bounds.append(stop - 1 - int(np.searchsorted(totals, rng.random() * totals[-1])))
            samples.append(self.features_of(np.array(bounds[::-1])))
        return np.cov(np.array(samples).T)


def fit(cases, start=None, without=(), stay_near=False, n_rounds=3):
    """The weights by name. Those in `without` stay at 0; `stay_near` pulls the rest to `start`."""
    names = cases[0].names
    is_free = np.array([name not in without for name in names])
    # Within a group, a document counts by the root of its number of cuts.
    roots = Counter()
    for case in cases:
        roots[case.example.group] += len(case.bounds) ** 0.5
    shares = [
        SHARES.get(c.example.group, 1) / roots[c.example.group] / len(c.bounds) ** 0.5
        for c in cases
    ]
    beliefs = np.array([BELIEFS.get(name, 0) for name in names])
    pulls = np.where(beliefs, PULL_OF_BELIEFS, PULL)
    weights = np.array([(start or {"cut": -4}).get(name, 0.0) for name in names]) * is_free
    if stay_near:
        beliefs, pulls = weights, np.where(weights, np.maximum(pulls, PULL_TO_START), PULL)
    rng = np.random.default_rng(0)

    def objective(step, origin, basis):
        trial = origin + basis @ step
        total, gradient = pulls @ (trial - beliefs) ** 2 / 2, pulls * (trial - beliefs)
        for case, share in zip(cases, shares, strict=True):
            loss, slope = case.loss(trial)
            total, gradient = total + share * loss, gradient + share * slope
        return total, basis.T @ gradient

    for _ in range(n_rounds):
        # The features are strongly correlated, so the search runs in whitened coordinates.
        hessian = sum(s * c.curvature(weights, rng) for c, s in zip(cases, shares, strict=True))
        hessian = (hessian + np.diag(pulls))[np.ix_(is_free, is_free)]
        basis = np.eye(len(names))[:, is_free] @ np.linalg.inv(np.linalg.cholesky(hessian)).T
        step = minimize(
            objective, np.zeros(is_free.sum()), (weights, basis), "L-BFGS-B", jac=True,
            options={"maxiter": 15, "ftol": 1e-5},
        ).x  # fmt: skip
        weights = weights + basis @ step
    return dict(zip(names, weights.tolist(), strict=True))

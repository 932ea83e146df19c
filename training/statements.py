"""Fit the models behind statements, "only here" and "not in". Run it after the sampler's step.

Each model reads what the ones before it say: a sentence's counterpart; how much of the sentence the
other source has; whether a figure or a negation differs; and whether a source lacks a segment.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from multiseg.compare.statements import (
    CANDIDATE_FEATURES,
    FIGURE_FEATURES,
    LINK_FEATURES,
    NEGATION_FEATURES,
    SEGMENT_FEATURES,
    Corpus,
    Judge,
    find_candidates,
    rank,
)
from multiseg.models import Network, model_folder, save_model
from training import statement_cases as cases
from training._logistic import Array, fit_logistic
from training.statement_cases import Case
from training.statement_claims import fit_claims
from training.statement_contrasts import fit_contrasts

N_PAIRS, N_SETS = {"swipe": 400, "swissgov": 200, "condaqa": 200, "fever": 500}, 12
# Each corpus's weight. Independent reports are the hardest kind, and there are few labelled ones.
WEIGHTS = {"news": 2, "swipe": 1, "swissgov": 1, "thinned": 0.8, "clipped": 0.5}
WEIGHTS |= {"condaqa": 0.2, "fever": 0.1} | dict.fromkeys(cases.TRANSLATIONS, 0.15)
# A corpus with only a few rows for some model does not get its whole weight.
FEWEST_ROWS = 300
# With a lower penalty the networks learn the news by heart, and are too sure of other text.
N_HIDDEN, PENALTY, LINK_PENALTY = 5, 1e-2, 1e-3
# swipe calls some added sentences "shared", and some moved ones "only". A label that the words
# belie so plainly is left out.
FEWEST_SHARED_WORDS, MOST_UNIQUE_WORDS = 0.15, 0.6


def sentence_cases(corpora: Path, scale: float) -> Iterator[Case]:
    random = np.random.default_rng(0)
    for name, count in N_PAIRS.items():
        for pair in cases.pairs_of(corpora, name, max(round(count * scale), 3)):
            sources, statuses = cases.sides(pair)
            yield cases.with_statuses(cases.aligned(name, sources), statuses)
            if name == "swissgov":
                yield from cases.thinned(pair, random)
            if name == "condaqa":  # its paragraphs serve as copies too
                sources, statuses = [sources[0]] * 2, [["shared"] * len(sources[0])] * 2
            yield from cases.clipped(sources, statuses, random)
    yield from cases.labelled_news(corpora, random)


def translated(found: Sequence[Case]) -> Iterator[Case]:
    """Pairs of translations, whose topics tell which sentences the other has."""
    for case in found:
        if case.corpus in cases.TRANSLATIONS and len(case.order) == 2:
            a, b = np.split(case.topics, case.analysed.document_starts[1:2])
            is_shared = np.append(np.isin(a, b), np.isin(b, a))
            yield replace(case, statuses=np.where(is_shared, "shared", "only"))


def _weights(corpora: Sequence[str]) -> Array:
    counts = Counter(corpora)
    return np.array([WEIGHTS[name] / max(counts[name], FEWEST_ROWS) for name in corpora])


def _network(values: Array, truth: Any, weights: Array) -> Network:
    return Network(*fit_logistic(values, truth * 1.0, weights, n_hidden=N_HIDDEN, penalty=PENALTY))


def fit_link(searched: Sequence[tuple[Case, Corpus, Any]]) -> Network:
    values, truths, names = [], [], []
    for case, _, found in searched:
        for unit, links in case.links.items():
            is_there = found.matches[unit] >= 0
            truth = np.isin(found.matches[unit][is_there], links[:1])
            if truth.any() or not links:
                values.append(found.features[unit][is_there])
                truths.append(truth)
                names.append(case.corpus)
    starts = np.cumsum([0, *map(len, truths[:-1])])
    layers = fit_logistic(
        np.vstack(values), np.concatenate(truths) * 1.0, _weights(names),
        n_hidden=N_HIDDEN, penalty=LINK_PENALTY, starts=starts,
    )  # fmt: skip
    return Network(*layers)


def fit_statuses(searched: Sequence[tuple[Case, Corpus, Any]], link: Network) -> list[Network]:
    """`Judge.lacks` and `Judge.whole`, and then the same across languages."""
    values = np.vstack([rank(corpus, found, link).features for _, corpus, found in searched])
    statuses = np.concatenate([case.statuses for case, *_ in searched])
    names = np.concatenate([[case.corpus] * len(case.statuses) for case, *_ in searched])
    words = values[:, LINK_FEATURES.index("words")]
    is_belied = np.where(statuses == "only", words > MOST_UNIQUE_WORDS, words < FEWEST_SHARED_WORDS)
    is_known = statuses != ""
    is_known &= ~(is_belied & (names == "swipe") & np.isin(statuses, ["only", "shared"]))
    # A copy is shared by rule, so no model is asked about it.
    is_known &= values[:, LINK_FEATURES.index("is a copy")] == 0
    is_across, networks = values[:, LINK_FEATURES.index("other language")] > 0, []
    within, across = is_known & ~is_across, is_known & is_across
    for rows in (within, across if (statuses[across] != "only").any() else within):
        own, truth, weights = values[rows], statuses[rows], _weights(names[rows])
        has = truth != "only"
        networks.append(_network(own, ~has, weights))
        networks.append(_network(own[has], truth[has] == "shared", weights[has]))
    return networks


def fit_sentences(found: Sequence[Case]) -> Judge:
    """A judge of sentences. Its other models are placeholders."""
    corpora = [Corpus(case.analysed, case.samples) for case in found]
    both_ways = [(0, 1), (1, 0)]
    searched = [(c, o, find_candidates(o, both_ways)) for c, o in zip(found, corpora, strict=True)]
    link = fit_link(searched)
    return Judge(link, *fit_statuses(searched, link), *[link] * 5)


def save(judge: Judge, out: Path) -> None:
    arrays: dict[str, Any] = {}
    for field in fields(judge):
        arrays |= getattr(judge, field.name).arrays(field.name)
    features = {
        "link": CANDIDATE_FEATURES,
        "lacks": LINK_FEATURES,
        "figure": FIGURE_FEATURES,
        "negation": NEGATION_FEATURES,
        "segment": SEGMENT_FEATURES,
    }
    save_model(model_folder("statements", out), arrays, features=features)


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    scale = 0.02 if quick else 1
    sets = list(cases.topic_cases(corpora, 1 if quick else N_SETS))
    judge = fit_sentences([*sentence_cases(corpora, scale), *translated(sets)])
    save(fit_claims(sets, fit_contrasts(corpora, judge, scale)), out)

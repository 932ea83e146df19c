"""Fit whether a figure or a negation really differs between two alike sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from multiseg.compare.statements import (
    FIGURE_FEATURES,
    NEGATION_FEATURES,
    Contrast,
    Contrasts,
    Corpus,
    Judge,
    Verdicts,
)
from multiseg.lang import detect_language
from multiseg.models import Network
from multiseg.text import Document, find_values
from training import statement_cases as cases
from training._logistic import fit_logistic
from training.manifest import Row, manifest
from training.statement_cases import Case

# A corpus, a contrast in it, and whether that is a real difference.
Example = tuple[str, Contrast, bool]

N_PAIRS = {"fever": 700, "condaqa": 670, "swipe": 480, "swissgov": 160}
# What one example of each kind counts for. Changed figures are far commoner than real conflicts.
WEIGHTS = {"news": 2, "one source": 1, "changed": 0.6, "swipe": 0.7, "swissgov": 0.5}
# These were chosen by five-fold cross-validation.
FIGURE_PENALTY, NEGATION_PENALTY = 7e-3, 3e-3
NEAR_COPY = 0.7


def contrasts_in(case: Case, judge: Judge) -> list[Contrast]:
    corpus = Corpus(case.analysed, case.samples)
    verdicts = Verdicts(corpus, judge)
    judged = [(source, own) for source in range(len(case.order)) for own in verdicts.of(source)]
    return list(Contrasts(corpus).among(judged))


def _labelled(name: str, pair: dict, judge: Judge) -> Iterator[Example]:
    """A conflict is laid to a contrast only if its sentences have no other."""
    sources, statuses = cases.sides(pair)
    known = statuses[0] + statuses[1]
    found = contrasts_in(cases.unaligned(name, sources), judge)
    counts = Counter(frozenset(contrast.units) for contrast in found)
    for contrast in found:
        own = [known[unit] for unit in contrast.units]
        if own == ["conflict"] * 2 and counts[frozenset(contrast.units)] == 1:
            yield name, contrast, True
        elif "conflict" not in own and ("shared" in own or "only" in own):
            yield name, contrast, False


def _changed(
    sources: list[list[str]], judge: Judge, random: np.random.Generator
) -> Iterator[Example]:
    """With some of the last source's figures changed. One that agreed before now differs."""
    language = detect_language(" ".join(sources[-1]))
    altered = cases.with_other_figures(sources[-1], language, random)
    if altered == sources[-1]:
        return
    case = cases.unaligned("changed", [*sources[:-1], altered])
    before, now = (
        [u for own in (*sources[:-1], last) for u in own] for last in (sources[-1], altered)
    )
    languages = [case.analysed.terms.languages[owner] for owner in case.analysed.unit_documents]
    for contrast in contrasts_in(case, judge):
        places = list(zip(contrast.units, contrast.spans, strict=True))
        if contrast.kind != "negation" and any(
            before[u][a:b] != now[u][a:b] for u, (a, b) in places
        ):
            keys = [
                {v.key for v in find_values(before[unit], languages[unit]) if v.start == start}
                for unit, (start, _) in places
            ]
            if keys[0] & keys[1]:
                yield "changed", contrast, True


def _contrasts_between(rows: list[Row], judge: Judge) -> Iterator[tuple[str, Contrast]]:
    """Each contrast between some sources' sentences, under the name that the labels give it."""
    sentences = [
        [
            (f"{row['id']}:{number}", start, unit[start:stop])
            for number, unit in enumerate(row["units"])
            for start, stop in Document.from_text(unit).spans.tolist()
        ]
        for row in rows
    ]
    case = cases.unaligned("", [[text for *_, text in own] for own in sentences])
    places = [place for own in sentences for place in own]
    for contrast in contrasts_in(case, judge):
        sides = zip(contrast.units, contrast.spans, strict=True)
        names = sorted(f"{places[unit][0]}:{places[unit][1] + span[0]}" for unit, span in sides)
        yield " ".join(names), contrast


def _read(corpora: Path, judge: Judge, scale: float) -> Iterator[Example]:
    """The contrasts between independent sources, of which few are real."""
    for name, labels in cases.LABELS["differences"].items():
        sets = manifest()[f"multi/{name}"].fitting_sets(corpora)
        for rows in sets[: max(round(labels["sets"] * scale), 2)]:
            for key, contrast in _contrasts_between(rows, judge):
                yield name, contrast, key in labels["real"]


def examples(corpora: Path, judge: Judge, scale: float) -> Iterator[Example]:
    random = np.random.default_rng(0)
    for name, count in N_PAIRS.items():
        for pair in cases.pairs_of(corpora, name, max(round(count * scale), 40)):
            yield from _labelled(name, pair, judge)
            if name != "condaqa" and (name != "swissgov" or random.random() < 0.4):
                yield from _changed(cases.sides(pair)[0], judge, random)
    yield from _read(corpora, judge, scale)
    n_sets = max(round(25 * scale), 2)
    for rows in cases.news_sets(corpora)[:n_sets]:
        sources = [row["units"] for row in rows]
        for k in range(len(sources)):
            yield from _changed([*sources[:k], *sources[k + 1 :], sources[k]], judge, random)
    # A source seldom contradicts itself, so its own alike sentences count different things.
    pages = cases.pairs_of(corpora, "swissgov", max(round(150 * scale), 2))
    reports = [row["units"] for rows in cases.news_sets(corpora)[:n_sets] for row in rows]
    for units in (*(pair["a"]["sentences"] for pair in pages), *reports):
        if len(units) > 1:
            case = cases.unaligned("one source", [units[::2], units[1::2]])
            yield from (("one source", contrast, False) for contrast in contrasts_in(case, judge))


def _is_belied(name: str, contrast: Contrast, is_real: bool) -> bool:
    """Two sentences that are the same but for a figure do differ, whatever a wider label says."""
    is_copy = contrast.features[FIGURE_FEATURES.index("less of the rest found")] > NEAR_COPY
    return is_copy and not is_real and name not in cases.LABELS["differences"]


def fit_network(
    found: list[Example], names: tuple[str, ...], n_hidden: int, penalty: float
) -> Network:
    if not found:  # with nothing to learn from, nothing is claimed
        return Network(np.zeros((len(names) + 1, 0)), np.append(np.zeros(len(names)), -10))
    values = np.array([contrast.features for _, contrast, _ in found], dtype=np.float32)
    truth = np.array([is_real for *_, is_real in found], dtype=np.float32)
    weights = np.array([WEIGHTS.get(name, 1) for name, *_ in found], dtype=float)
    return Network(*fit_logistic(values, truth, weights, n_hidden=n_hidden, penalty=penalty))


def fit_contrasts(corpora: Path, judge: Judge, scale: float) -> Judge:
    found = list(examples(corpora, judge, scale))
    figures = [one for one in found if one[1].kind != "negation" and not _is_belied(*one)]
    negations = [one for one in found if one[1].kind == "negation"]
    return replace(
        judge,
        figure=fit_network(figures, FIGURE_FEATURES, n_hidden=4, penalty=FIGURE_PENALTY),
        negation=fit_network(negations, NEGATION_FEATURES, n_hidden=3, penalty=NEGATION_PENALTY),
    )

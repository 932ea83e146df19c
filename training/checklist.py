"""Fit the models that place units on a checklist's topics.

Checklists are made from the names of the true topics: whole or in part, with topics that no
document has, and with or without a description, which comes from a document that is set aside.

    python -m training.checklist CORPORA
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.answers import Item, Judge, Signals, absence_features
from multiseg.models import model_folder, save_model
from multiseg.sampler import Settings, fit_set
from multiseg.text import analyze
from training import labelled_sets as data
from training._logistic import Array, fit_logistic

NAMED = ("cities", "beigebook", "diseases_pt", "leaflets", "peps", "pep_versions", "factbook_big")
# Their topics have only numbers, as in a reference document with no headings.
NAMELESS = ("news", "biography", "udhr_crosslang")
N_SETS, N_UNITS = 56, 80
# The share of checklists that leave out some topics and list others in vain.
PARTIAL = 0.65
# The share that list their topics in the order in which the documents first have them.
IN_ORDER = 0.5
PENALTY = 2e-3
# These lists name absent topics more often than a complete list does. Without this, two thirds
# of the claims of absence were true on complete lists.
CAUTION = 0.5


@dataclass(frozen=True, eq=False)
class Case:
    corpus: str
    signals: Signals
    truths: list[NDArray[np.bool_]]  # for each document, by unit and topic


def _headed(member: data.Labelled, random: np.random.Generator) -> data.Labelled:
    """With its headings. Where those are lost, with some words of the text, and often the name."""
    headings = dict(member.headings)
    for start, stop in member.segments() if not headings or random.random() < 0.3 else ():
        words = [w for w in " ".join(member.units[start:stop]).split() if len(w) > 5] or ["Notes"]
        name = data.name_of(member.labels[start]).split() if random.random() < 0.65 else []
        more = random.choice(words, random.integers(3) + (not name)).tolist()
        headings[member.labels[start]] = " ".join(more + name)
    return member._replace(headings=headings).with_headings()


def _case(corpus: str, members: data.Set, decoys: list[str], random: np.random.Generator) -> Case:
    members = data.some_of(members, int(random.integers(2, 6)), random)
    topics = data.listable(members)
    texts: dict[str, list[str]] = {}
    if corpus in NAMELESS or random.random() < 0.45:
        reference = members.pop()
        for unit, label in zip(reference.units, reference.labels, strict=True):
            texts.setdefault(label, []).append(unit)
        if corpus in NAMELESS or random.random() < 0.6:
            topics = list(texts)
        else:
            texts = {label: [units[random.integers(len(units))]] for label, units in texts.items()}
    topics = random.permutation(topics or members[0].labels[:1]).tolist()
    if random.random() < PARTIAL:
        # The hard case: text that is on no listed topic, beside topics that have no text.
        absent = set(topics[: len(topics) // 4])
        members = [cut for member in members if (cut := member.without(absent)).units] or members
        topics = topics[: random.integers(len(absent) + 1, len(topics) + 1)]
        topics = list(dict.fromkeys(topics + decoys[: random.integers(4)]))
    if random.random() < IN_ORDER:
        order = data.listable(members)
        topics.sort(key=lambda t: order.index(t) if t in order else random.uniform(0, len(order)))
    if len(members) > 1 and random.random() < 0.4:
        members = data.with_sections_removed(members, random)
    if corpus in NAMED and random.random() < 0.5:
        members = [
            _headed(member, random) if random.random() < 0.8 else member for member in members
        ]
    items = [Item(data.name_of(topic), " ".join(texts.get(topic, ()))) for topic in topics]
    documents = [member.document() for member in members]
    truths = [np.array(member.labels)[:, None] == np.array(topics) for member in members]
    labels = fit_set(documents, Settings(random_state=0, n_chains=1)).labels
    return Case(corpus, Signals(documents, analyze(documents), labels, items), truths)


def make_cases(corpora: Path, n_sets: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    found = {name: data.read_sets(corpora, name, "tune") for name in NAMED + NAMELESS}
    for name, sets in found.items():
        for turn in range(n_sets if name in NAMED else -(-n_sets // 3)):
            lenders = [found[other] for other in (name, random.choice(NAMED)) if other in NAMED]
            decoys = [x for own in lenders for x in data.listable(own[random.integers(len(own))])]
            yield _case(name, sets[turn % len(sets)], random.permutation(decoys).tolist(), random)


def _fit_look(cases: Sequence[Case], features: Sequence[list[Array]]) -> Array:
    random = np.random.default_rng(0)
    values, truths, sizes = [], [], []
    for case, own in zip(cases, features, strict=True):
        truth = np.concatenate(case.truths)
        units = random.integers(len(truth), size=N_UNITS)
        values.append(np.concatenate(own)[units].reshape(-1, own[0].shape[-1]))
        truths.append(truth[units].ravel())
        sizes += [truth.shape[1]] * N_UNITS
    starts, weights = np.cumsum(sizes) - sizes, np.ones(len(sizes))
    rows = np.concatenate(values), np.concatenate(truths)
    return fit_logistic(*rows, weights, penalty=PENALTY, starts=starts)[1]


def fit_judge(cases: Sequence[Case]) -> Judge:
    features = [list(case.signals.first_features()) for case in cases]
    first = _fit_look(cases, features)
    for number, case in enumerate(cases):
        chances = [Judge.look(own, first) for own in features[number]]
        features[number] = list(case.signals.second_features(chances))
    second = _fit_look(cases, features)
    values = np.concatenate(
        [
            absence_features(Judge.look(own, second), mentions)
            for case, each in zip(cases, features, strict=True)
            for own, mentions in zip(each, case.signals.mentions(), strict=True)
        ]
    )
    is_lacking = np.concatenate([~truth.any(axis=0) for case in cases for truth in case.truths])
    absence = fit_logistic(values, is_lacking, np.ones(len(values)))[1]
    absence[-1] -= CAUTION
    return Judge(first, second, absence)


def fit(corpora: Path, out: Path, *, quick: bool = False) -> None:
    judge = fit_judge(list(make_cases(corpora, 1 if quick else N_SETS)))
    save_model(model_folder("checklist", out), asdict(judge))


if __name__ == "__main__":
    fit(Path(sys.argv[1]), Path(__file__).parents[1])

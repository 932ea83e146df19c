"""Fit the check of whether a document has to do with the rest of its set. sampler.py calls it."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._support import kinship_features
from multiseg.text import Document
from training._logistic import fit_logistic
from training.corpora import HALVES, read_examples
from training.derived_sets import Deriver
from training.sets import LabelledSet, read_sets, survey_of

RELATED = (
    "news biography report lecture beigebook cities diseases_pt factbook_big leaflets pep_versions "
    "peps udhr_crosslang"
)
STRANGERS = ("clinical", "committee", "lectures_ai", "wiki50")
# Corpora whose documents do share topics, so that a pair of them is no example of strangers.
NEIGHBOURS = (
    {"peps", "pep_versions"},
    {"cities", "factbook_big", "wiki50"},
    {"leaflets", "diseases_pt", "clinical"},
)
_MOST_UNITS = 150

Trial = tuple[list[Document], list[bool], str]


def trials(folder: Path, half: str, n_each: int) -> list[Trial]:
    """Sets, whether each of their documents belongs there, and the kind of set."""
    deriver = Deriver(folder, half)
    sets = {
        name: [LabelledSet.of(texts).documents for texts in read_sets(folder, name, half)]
        for name in RELATED.split()
    }
    sets["digests"] = [LabelledSet.of(deriver.digests(3, 9)).documents for _ in range(n_each)]
    pools = {name: [d for found in sets[name] for d in found] for name in RELATED.split()}
    for name in STRANGERS:
        examples = read_examples(Path(folder, "single", f"{name}.jsonl.xz"), HALVES[half])
        pools[name] = [Document.from_units(example.units[:_MOST_UNITS]) for example in examples]

    def strangers(name: str) -> list[Document]:
        others = [o for o in pools if o != name and not any({o, name} <= n for n in NEIGHBOURS)]
        return deriver.some(pools[deriver.some(others, 1)[0]], 1)

    found: list[Trial] = []
    for _ in range(n_each):
        for name, corpus in sets.items():
            own = deriver.some(deriver.some(corpus, 1)[0], deriver.some((2, 2, 3, 5), 1)[0])
            extra = (
                strangers(name)
                if len(own) > 2 and name != "digests" and deriver.random.random() < 0.4
                else []
            )
            found.append((own + extra, [True] * len(own) + [False] * len(extra), name))
        found += [
            (deriver.some(pools[n], 1) + strangers(n), [False, False], "unrelated") for n in pools
        ]
    return found


def fit_kinship(folder: Path, n_each: int) -> NDArray[np.floating]:
    found = trials(folder, "tune", n_each)
    rows = np.concatenate([kinship_features(survey_of(documents)) for documents, _, _ in found])
    belongs = np.concatenate([belongs for _, belongs, _ in found])
    return fit_logistic(rows[:, :-1], belongs, np.ones(len(rows)))[1]

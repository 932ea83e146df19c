"""The kinds of set on which the model for sets is fitted, and what each counts for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from training.derived_sets import Deriver
from training.manifest import Corpus
from training.sets import LabelledSet, Text, sections_of

# A genre's corpora together weigh the root of their number. Made-up sets are there so that their
# kind of input is not forgotten, and weigh less; but users often bring paragraphs and headings.
_DERIVED_WEIGHT = 0.25
_WEIGHTS = {"headings": 1.0, "paragraphs": 0.7, "periodicals": 0.7, "returning": 0.7}
_WEIGHTS |= {"sketches": 0.7, "one document": 0.4, "resumed": 0.4}
# A set with more documents stands for several, each of these numbers of them.
_LARGEST, _PARTS = 16, (2, 3, 4, 6, 8, 12, 20, 40)


@dataclass(frozen=True, eq=False)
class Task:
    """Sets of one kind. Those of one `genre` are left out together; a made-up kind is its own."""

    name: str
    genre: str
    weight: float
    sets: list[LabelledSet]


def read_texts(folder: Path, corpora: Sequence[Corpus]) -> dict[Corpus, list[list[Text]]]:
    return {
        corpus: [list(map(sections_of, rows)) for rows in corpus.fitting_sets(folder)]
        for corpus in corpora
    }


def set_tasks(texts: Mapping[Corpus, list[list[Text]]], n_derived: int, most: int) -> list[Task]:
    """A task for each corpus with `most` of its sets, and one for each made-up kind."""
    deriver, tasks = Deriver(texts), []
    n_of_genre = Counter(corpus.genre for corpus in texts)
    for corpus, sets in texts.items():
        drawn = [own for own in sets if len(own) <= _LARGEST]
        drawn += [deriver.some(own, n) for own in sets if len(own) > _LARGEST for n in _PARTS]
        found = list(map(LabelledSet.of, drawn[:most]))
        tasks.append(Task(corpus.name, corpus.genre, n_of_genre[corpus.genre] ** -0.5, found))
    for kind, found in deriver.kinds(n_derived).items():
        tasks.append(Task(kind, kind, _WEIGHTS.get(kind, _DERIVED_WEIGHT), found))
    return [task for task in tasks if task.sets]

"""Fit the check of whether a document has to do with the rest of its set. sampler.py calls it."""

from collections.abc import Mapping, Sequence

import numpy as np

from multiseg.models import Network
from multiseg.sampler.default._support import relatedness_features
from multiseg.text import Document
from training._logistic import fit_logistic
from training.derived_sets import Deriver
from training.manifest import Corpus
from training.set_tasks import Task
from training.sets import Text, survey_of

# Enough of a document to tell what it is about.
_MOST_UNITS = 100


def _document(text: Text) -> Document:
    return Document.from_units([unit for section in text for unit in section.units][:_MOST_UNITS])


def fit_relatedness(
    texts: Mapping[Corpus, list[list[Text]]], tasks: Sequence[Task], n_each: int
) -> Network:
    """Documents of one set are related, and those of two genres are not."""
    deriver, rows, belongs = Deriver(texts), [], list[bool]()
    for task in tasks:
        for own in task.sets[: n_each // 2]:
            if 1 < len(own.documents) < 7:
                rows.append(relatedness_features(own.survey))
                belongs += [True] * len(own.documents)
    for corpus, sets in texts.items():
        others = [other for other in texts if other.genre != corpus.genre]
        for trial in range(n_each if others else 0):
            # A related pair, three times a pair of strangers, and a set with one stranger.
            n_own, n_strangers = ((2, 0), (1, 1), (1, 1), (1, 1), (3, 1))[trial % 5]
            members = deriver.some(deriver.one(sets), n_own)
            strangers = deriver.some(deriver.texts[deriver.one(others)], n_strangers)
            rows.append(relatedness_features(survey_of(list(map(_document, members + strangers)))))
            belongs += [len(members) > 1] * len(members) + [False] * n_strangers
    return Network(*fit_logistic(np.vstack(rows), np.array(belongs), np.ones(len(belongs))))

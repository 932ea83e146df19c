from contextlib import nullcontext

import numpy as np
import pytest

from multiseg import Document
from multiseg.sampler import Constraints, GivenTopic, Settings, fit_set


def fit(documents, settings=None, **constraints):
    documents = [Document.from_units(units) for units in documents]
    settings = Settings(random_state=0, **settings or {})
    return fit_set(documents, settings, Constraints(**constraints))


@pytest.mark.parametrize("seed", range(40))
def test_constraints_that_some_labels_keep_all_hold(seed, cats, banks, volcanoes):
    random, pool = np.random.default_rng(seed), [*cats, *banks, *volcanoes, "So it is."]
    if seed % 10 == 9:
        pool = ["So it is."] * 37
    documents = [[pool[i] for i in np.sort(random.integers(37, size=12))] for _ in range(3)]
    wanted = np.repeat(random.integers(4, size=(3, 6)), 2, axis=1)
    gaps = [(d, u) for d in range(3) for u in range(1, 12) if random.random() < 0.3]
    cuts = [(d, u) for d, u in gaps if wanted[d, u] != wanted[d, u - 1]]
    joins = [gap for gap in gaps if gap not in cuts]
    shown = (random.random((3, 12)) < 0.2) | (wanted == 0)
    topics = [
        GivenTopic([(d, u, u + 1) for d, u in np.argwhere(shown & (wanted == k)).tolist()], k == 0)
        for k in range(4)
    ]
    settings = [{}, {"max_topics": 1}, {"segment_length": 4}][seed % 3]
    with pytest.warns(match="No usable") if seed % 10 == 9 else nullcontext():
        fitted = fit(documents, settings, cuts=cuts, joins=joins, topics=topics)
    found, given = np.array(fitted.labels), fitted.given_labels
    assert all(found[d, u] != found[d, u - 1] for d, u in cuts)
    assert all(found[d, u] == found[d, u - 1] for d, u in joins)
    assert found[shown].tolist() == [given[k] for k in wanted[shown]]
    assert ((found == given[0]) == (wanted == 0)).all()
    taken = [label for label in given if label is not None]
    assert len(taken) == len(set(taken))


def test_two_pinned_sentences_merge_whole_topics_in_untouched_documents(cats, banks, volcanoes):
    documents = [cats[i::3] + banks[i::3] + volcanoes[i::3] for i in range(3)]
    assert len(set(fit(documents).labels[2])) == 3
    fitted = fit(documents, topics=[GivenTopic([(0, 0, 8), (1, 0, 8)])])
    assert fitted.labels[2].tolist() == [0] * 8 + [1] * 4


def test_affinities_name_topics_and_one_that_fits_nothing_stays_empty(cats, banks):
    documents = [cats[:6] + banks[:6], [], banks[6:] + cats[6:]]
    affinities = [
        np.array([[-9, 9 if u in banks else -9] for u in d]).reshape(-1, 2) for d in documents
    ]
    fitted = fit(documents, topics=[GivenTopic(), GivenTopic()], affinities=affinities)
    assert fitted.given_labels == [None, fitted.labels[0][-1]]
    assert fitted.given_shares[2].tolist() == [[0, 1]] * 6 + [[0, 0]] * 6
    assert fitted.place([Document.from_units(banks[3:9])])[0][0][0] == fitted.given_labels[1]


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ({"cuts": [(0, 2)], "joins": [(0, 2)]}, "both want and forbid"),
        ({"cuts": [(0, 2)], "topics": [GivenTopic([(0, 1, 3)])]}, "two passages of one topic"),
        (
            {"joins": [(0, 2)], "topics": [GivenTopic([(0, 1, 2)]), GivenTopic([(0, 2, 3)])]},
            "one passage to two topics",
        ),
        ({"cuts": [(0, 12)]}, "has no units 12:13"),
        ({"cuts": [(0, 2)], "settings": {"method": "printed"}}, "need method='extended'"),
    ],
)
def test_constraints_that_cannot_hold_are_refused(constraints, message, cats):
    with pytest.raises(ValueError, match=message):
        fit([cats], **constraints)

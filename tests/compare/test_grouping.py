"""`group`, its linkage, and the warning that documents look like several sets."""

import warnings
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from multiseg import Document, align, group
from multiseg.compare.grouping._linkage import _LEAST_COSINE, link
from multiseg.compare.grouping._rows import Rows

EXAMPLES = Path(__file__).parents[2] / "examples"
PILE = sorted((EXAMPLES / "pile").iterdir())
SETS = [0, 1, 2, 0, 1, 3, 2, 0]


def rows_of(matrix):
    owners, terms = np.nonzero(matrix)
    return Rows(len(matrix), owners, terms, matrix[owners, terms]).normalized()


def test_every_kind_of_source_gives_the_same_sets():
    texts = [path.read_text() for path in PILE]
    for sources in (
        EXAMPLES / "pile",
        PILE,
        texts,
        map(Document.from_text, texts),
        np.array(texts),
    ):
        assert group(sources).tolist() == SETS


def test_the_order_of_the_pile_does_not_matter():
    order = np.random.default_rng(0).permutation(8)
    assert adjusted_rand_score(group([PILE[i] for i in order]), np.array(SETS)[order]) == 1


def test_one_set_stays_whole_and_unrelated_texts_stay_apart(cats, banks, volcanoes):
    assert group(EXAMPLES / "bridge").tolist() == [0, 0, 0]
    assert group([" ".join(text) for text in (cats, banks, volcanoes)]).tolist() == [0, 1, 2]


def test_texts_without_words_are_each_alone(cats):
    assert group([]).tolist() == []
    assert group(["", cats[0], "the", "", cats[0]]).tolist() == [0, 1, 2, 3, 1]


def test_more_copies_than_the_index_holds_are_one_set(cats, banks):
    assert group([cats[0], banks[0]] * 600).tolist() == [0, 1] * 600


def test_one_text_is_no_pile():
    with pytest.raises(ValueError, match="sequence of texts"):
        group("examples/pile")


@pytest.mark.parametrize("seed", range(5))
def test_rounds_give_what_plain_average_linkage_does(seed):
    rng = np.random.default_rng(seed)
    centres = rng.random((8, 1200)) < 0.025
    matrix = centres[rng.integers(8, size=50)] * rng.random((50, 1200))
    matrix += rng.random((50, 1200)) < 0.01
    plain = fcluster(linkage(matrix, "average", "cosine"), 1 - _LEAST_COSINE, "distance")
    assert 1 < plain.max() < 50
    assert adjusted_rand_score(link(rows_of(matrix)), plain) == 1


@pytest.mark.parametrize(("own", "expected"), [(0.17, [0, 0, 1, 1]), (4.67, [0, 0, 0, 0])])
def test_tight_sets_need_more_in_common_than_loose_ones(own, expected):
    """Both cases have a cosine of 0.15 between the pairs."""
    pair = 5.67 - own
    matrix = np.column_stack(
        [np.ones(4), np.repeat(np.eye(2), 2, axis=0) * pair**0.5, np.eye(4) * own**0.5]
    )
    assert link(rows_of(matrix)).tolist() == expected


def test_a_pile_given_as_one_set_gets_a_warning():
    with pytest.warns(UserWarning, match="8 documents look like 3 separate sets"):
        align(PILE)


def test_one_set_gets_no_warning():
    sources = sorted((EXAMPLES / "bridge").iterdir())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert align([*sources, sources[0]]).topics

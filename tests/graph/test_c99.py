from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse

from graphseg import C99
from graphseg.published._c99 import divide, local_ranks


def test_ranks_equal_their_definition():
    counts = np.random.default_rng(0).integers(3, size=(9, 6))
    directions = counts / np.linalg.norm(counts, axis=1, keepdims=True)
    cosines = (directions @ directions.T).round(9)
    ranks = local_ranks(sparse.csr_array(counts), mask=5)
    for i, j in np.ndindex(9, 9):
        around = cosines[max(i - 2, 0) : i + 3, max(j - 2, 0) : j + 3]
        n_lower = (around < cosines[i, j]).sum() if i != j else 0
        assert ranks[i, j] == pytest.approx(n_lower / (around.size - 1))


def test_each_cut_gives_the_greatest_inside_density():
    ranks = np.random.default_rng(0).random((12, 12))
    ranks += ranks.T

    def density(cuts):
        blocks = [ranks[a:b, a:b] for a, b in pairwise(sorted([0, *cuts, 12]))]
        return sum(block.sum() for block in blocks) / sum(block.size for block in blocks)

    made = []
    for cut, gain in zip(*divide(ranks, 11), strict=True):
        assert cut == max(set(range(1, 12)) - set(made), key=lambda new: density([*made, new]))
        assert gain == pytest.approx(density([*made, cut]) - density(made))
        made.append(cut)


def test_the_count_given(cats, banks, volcanoes):
    (labels,) = C99(3).fit_predict([cats + banks + volcanoes])
    assert labels.tolist() == [0] * 12 + [1] * 12 + [2] * 12


def test_the_automatic_count(cats, banks, volcanoes):
    mixed, repeated = C99().fit_predict([cats + banks + volcanoes, cats[:1] * 36])
    cuts = set(np.flatnonzero(np.diff(mixed)) + 1)
    assert cuts >= {12, 24}
    assert len(cuts) <= 3
    assert not repeated.any()


def test_refusals(cats):
    with pytest.raises(ValueError, match="odd"):
        C99(mask=4).fit([cats])
    with pytest.raises(ValueError, match="at most 5,000, not 6,000"):
        C99().fit([cats * 500])

"""The kernels that number words, against plain twins."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

from multiseg.text import WordList, _terms, picked, renumbered, terms_of_words
from multiseg.text._numbering import distinct_terms


def some_words(random, n_words):
    letters = [*"abé 银\0\ud800😀"]
    return ["".join(random.choice(letters, random.integers(6))) for _ in range(n_words)]


def test_a_word_list_numbers_as_a_dict_does():
    random, words, plain = np.random.default_rng(0), WordList(), {}
    for size in (0, 1, 5, 40, 17, 900):
        batch = some_words(random, size)
        assert words.find(batch).tolist() == [plain.get(word, -1) for word in batch]
        numbers = words.add(batch)
        assert numbers.tolist() == [plain.setdefault(word, len(plain)) for word in batch]
        assert picked(words.words, numbers) == batch
    assert pickle.loads(pickle.dumps(words)).find(plain).tolist() == list(plain.values())


def test_threads_share_the_known_terms(monkeypatch):
    random = np.random.default_rng(0)
    batches = [[f"w{n}cats" for n in random.integers(9000, size=400)] for _ in range(40)]
    monkeypatch.setattr(_terms, "_term_caches", {})
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(terms_of_words, batches, ["en"] * len(batches)))
    assert found == [[word[:-1] for word in batch] for batch in batches]


def test_renumbering():
    ids = np.random.default_rng(0).integers(-1, 30, 40, dtype=np.int32)
    order = [old for old in dict.fromkeys(ids.tolist()) if old >= 0]
    numbers, used = renumbered(ids, 30)
    assert used.tolist() == order
    assert numbers.tolist() == [order.index(old) if old >= 0 else -1 for old in ids]


@pytest.mark.parametrize("n_units", [0, 1, 30])
def test_distinct_terms(n_units):
    random = np.random.default_rng(n_units)
    bounds = np.cumsum([0, *random.integers(9, size=n_units)])
    terms = random.integers(-1, 7, bounds[-1], dtype=np.int32)
    indptr, bags = distinct_terms(bounds, terms, 7)
    found = [bags[a:b].tolist() for a, b in pairwise(indptr)]
    assert found == [sorted(set(terms[a:b]) - {-1}) for a, b in pairwise(bounds)]

"""The kernels for a gap's features, its wording and the network, against plain twins."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from multiseg import Document
from multiseg.scorers import Network, Reading, Wording, _features
from multiseg.scorers._surface import punctuation
from multiseg.scorers._wording import _GROUPED, phrase_slots, words_in_place, zone_sums
from multiseg.text import analyze

WORDS = ["oak", "oaks", "elm", "ash", "the", "über", "银行"]


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def reading(random):
    sizes = random.permutation([*range(0, 40, 3), *random.integers(4, size=26)])
    document = Document.from_units(" ".join(random.choice(WORDS, size)) for size in sizes)
    terms = analyze([document], "en")
    return Reading(document, terms, random.standard_normal((len(terms.words), 11), "f4") / 2)


def centred(rows):
    return rows - np.mean(rows, axis=-1, keepdims=True)


def test_centring(random):
    rows = random.standard_normal((3, 21), np.float32) + 2
    wanted = centred(rows), rows.mean(axis=1), rows.std(axis=1)
    for found, plain in zip((rows, *_features.centre(rows)), wanted, strict=True):
        assert_allclose(found, plain, atol=1e-5)


def test_topicality_goes_by_the_last_word_of_a_term(reading):
    terms, (vectors, lengths) = reading.terms, reading.word_vectors
    assert_allclose(lengths, np.linalg.norm(vectors, axis=1), atol=1e-5)
    last = dict(zip(terms.term_ids, lengths[terms.word_ids], strict=True))
    wanted = np.clip([last[term] for term in range(len(terms.vocabulary))], 0.05, 1.5) ** 0.5
    assert_allclose(reading.topicality(), wanted, atol=1e-6)


def test_meanings(reading):
    terms, (vectors, lengths) = reading.terms, reading.word_vectors
    capped = vectors * np.minimum(1.5 / lengths, 1)[:, None]
    units = zip(np.split(terms.word_ids, terms.unit_starts[1:-1]), reading.sizes, strict=True)
    for found, (words, size) in zip(reading.meanings(), units, strict=True):
        total = capped[words].sum(axis=0)
        assert_allclose(found, total / np.linalg.norm(total) if size else 0, atol=1e-5)


def test_size_features(reading):
    before, n_tokens = reading.indptr[:-1], np.diff(reading.terms.unit_starts)
    sides = before, len(reading.bags) - before
    edges = [np.exp(-side / reach) for side in sides for reach in (15, 100)]
    lengths = centred(np.array([np.log1p(n_tokens), reading.sizes / (n_tokens + 2)]))
    found = _features.size_features(reading.indptr, reading.terms.unit_starts)
    assert_allclose(found, [*edges, *lengths, reading.sizes == 0], atol=1e-5)


@pytest.mark.parametrize("by_log", [False, True])
def test_cosine_features(random, by_log):
    across, leans = cosines = random.uniform(-1, 1, (2, 4, 30)).astype(np.float32)
    levels = np.log(across.clip(0) + 0.02) / 4 if by_log else across
    own, spread = np.pad(centred(levels[:, 1:]), ((0, 0), (1, 0))), levels[2, 1:].std()
    rows, summary = _features.cosine_features(cosines, by_log)
    assert_allclose(rows, [*own, own[2] / (spread + 0.02), levels[2], *leans[1:]], atol=1e-5)
    assert_allclose(summary, [levels[1, 1:].mean(), levels[3, 1:].mean(), spread], atol=1e-5)


def test_punctuation():
    units = ["It rains,", "and pours.", "", "“Why?", "2 things:", "é (so)", "😀"]
    usual, rare, shares = punctuation(Document.from_units(units))
    # In lower case, open, asking, a clause, running on; a number, an opening, a closing, a colon.
    marked = [1, 5], [0, 2, 4, 6], [3], [0, 4], [1, 5], [4], [3], [5], [4]
    wanted = np.array([np.isin(range(len(units)), own) for own in marked])
    assert_allclose([*usual, *rare], centred(wanted), atol=1e-6)
    assert_allclose(shares, wanted[:4].mean(axis=1), atol=1e-6)


def test_echoes(reading, random):
    terms, signs = reading.terms, random.standard_normal((1, 40), np.float32)
    found = _features.echoes(terms.unit_starts, terms.word_ids, len(terms.words), signs)
    for n_words, rows in enumerate(np.split(found, 2), 1):
        keys = [unit.split()[:n_words] for unit in reading.document.units]
        for unit in range(1, 40):
            others = [i for i in range(1, 40) if i != unit and keys[i] == keys[unit]]
            wanted = centred(signs[0])[others].sum() / (len(others) + 2), np.log1p(len(others))
            assert_allclose(rows[:, unit], wanted, atol=1e-5)


def plain_slot(group, words):
    """The hashes are those that the shipped wording was counted with."""
    key = 0
    for word in [*words, None, None][:3]:
        value = 0xCBF29CE484222325
        for byte in (word or "").encode():
            value = ((value ^ value >> 29) + byte) * 0x9E3779B97F4A7C15 % 2**64
        key = key * 0x9E3779B1 + (value >> 32 | 1 if word else 0)
    return (key + group) * 0x9E3779B1 % 2**32 >> 14 if words[0] else 0


def test_wording(reading, random):
    terms, (vectors, lengths) = reading.terms, reading.word_vectors
    directions = dict(zip(terms.words, vectors / lengths[:, None], strict=True))
    odds = random.integers(-127, 128, (2**18, 3), dtype=np.int8)
    probes, numbers = random.standard_normal((11, 4, 3), np.float32), words_in_place(terms)
    slots, sums = phrase_slots(terms, numbers), zone_sums(reading, numbers)
    scores = Wording(odds, probes).scores(reading)
    for unit, words in enumerate(map(str.split, reading.document.units)):
        placed = [*words, *[None] * 24][:24] + [*[None] * 8, *words][-8:]
        own = [plain_slot(group, [placed[i] for i in places]) for group, places in _GROUPED]
        assert slots[unit].tolist() == own
        by_group = np.eye(4)[[group for group, _ in _GROUPED]].T @ odds[own] / 32
        zones = [list(filter(None, z)) for z in (placed[:1], placed[1:4], placed[-3:], placed)]
        plain = [sum(map(directions.get, z), np.zeros(11)) / max(len(z), 1) ** 0.5 for z in zones]
        assert_allclose(sums[unit], plain, atol=1e-5)
        by_vector = np.einsum("zd,dzr->r", plain, probes)
        assert_allclose(scores[:, :, unit].T, [*by_group, by_vector], atol=1e-4)


@pytest.mark.parametrize("n_gaps", [1, 9])
def test_the_network(random, n_gaps):
    shapes = (2, 6), (2, 4), (5, 2), (9, 40), (121, 32), 41, (3, 12), (n_gaps, 6), 4
    *arrays, gaps, profile = (random.standard_normal(shape, np.float32) for shape in shapes)
    network = Network(*arrays, None, None, None)

    def standardised(values, scales):
        return np.clip((values - scales[0]) / scales[1], -5, 5)

    summary = [*np.tanh([*standardised(profile, network.profile_scales), 1] @ network.document), 1]
    inputs = np.array([[*row, *summary] for row in standardised(gaps, network.gap_scales)])
    hidden = np.pad((inputs @ network.first).clip(0), ((1, 1), (0, 0)))
    last = np.array([[*hidden[u : u + 3].ravel(), 1] for u in range(n_gaps)]) @ network.second
    scores, span_weights = network(gaps, profile)
    assert_allclose(scores, np.hstack([last.clip(0), inputs]) @ network.gaps, atol=2e-3)
    assert_allclose(span_weights, summary @ network.spans, atol=1e-5)

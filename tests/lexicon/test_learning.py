"""Counting a lexicon, and looking things up in it."""

import json
import lzma
import pickle
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from click.testing import CliRunner

from multiseg import Document, Lexicon
from multiseg.cli import main
from multiseg.lexicon import _lexicon, _pairs
from multiseg.lexicon._resolve import own_tables, resolve_lexicon
from multiseg.lexicon._vectors import unit_vectors
from multiseg.text._terms import analyze


@pytest.fixture(scope="module")
def texts(cats, banks, volcanoes):
    return [" ".join(subject) for subject in (cats, banks, volcanoes)] * 4


def test_the_counting_kernels_equal_plain_loops():
    rng = np.random.default_rng(0)
    terms, positions = rng.integers(0, 9, 300).astype(np.int32), np.cumsum(rng.integers(0, 4, 300))
    expected, counted_at = np.zeros((2, 9, 9), dtype=int), {}
    for i, j in permutations(range(300), 2):
        if abs(positions[i] - positions[j]) < 7:
            pair = terms[i], terms[j]
            expected[0][pair] += 1
            if positions[i] - counted_at.get(pair, -40) >= 40:
                expected[1][pair] += 1
                counted_at[pair] = positions[i]

    indptr, occurrences = _pairs.index_occurrences(terms, 9)
    found = np.zeros((2, 6, 9), dtype=np.int32)
    _pairs.count_neighbours(terms, positions, indptr, occurrences, 3, 7, 40, *found)
    np.testing.assert_array_equal(occurrences, np.argsort(terms, kind="stable"))
    np.testing.assert_array_equal(found, expected[:, 3:])
    np.testing.assert_array_equal(_pairs.window_sizes(terms, positions, 9, 7), expected[0].sum(1))


@pytest.mark.parametrize("window", [5, 50])
def test_pmi_counts_stop_words_in_the_window_and_stays_inside_documents(texts, window):
    pairs = Counter()
    for text in texts:
        terms = analyze([Document.from_units([text])], "en")
        tokens = [(i, terms.vocabulary[t]) for i, t in enumerate(terms.term_ids) if t >= 0]
        pairs.update((a, b) for (i, a), (j, b) in permutations(tokens, 2) if abs(i - j) < window)
    sizes = [sum(n for (a, _), n in pairs.items() if a == term) for term in ("lava", "ash")]
    expected = np.log(pairs["lava", "ash"] * pairs.total() / np.prod(sizes))

    lexicon = Lexicon.learn(iter(texts), window=window, max_expressions=0)
    assert lexicon.pmi("Lava", "ashes") == pytest.approx(expected, abs=1 / 32)
    assert lexicon.pmi("owners", "bank") == lexicon.pmi("lava", "zebra") == 0


def test_batches_do_not_change_the_result(texts, tmp_path, monkeypatch):
    Lexicon.learn(texts).save(tmp_path / "one")
    monkeypatch.setattr(_lexicon, "_BATCH_CHARS", 900)
    Lexicon.learn(texts).save(tmp_path / "many")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "many").read_bytes()


def test_expressions_are_terms(texts):
    lexicon = Lexicon.learn(texts)
    assert "interest rates" in lexicon
    assert "rates interest" not in lexicon
    assert "dusk kitten" not in lexicon
    assert "interest rate" in dict(lexicon.related("inflation", 500))


def test_a_tagger_marks_the_nouns(texts):
    def tagger(text):
        return [(word, "VBZ" if word.startswith("hunt") else "NN") for word in text.split()]

    tables = Lexicon.learn(texts, tagger=tagger)._tables
    assert tables.is_noun(tables.rows(["hunt", "cat", "zebra"])).tolist() == [False, True, True]


def test_a_text_can_be_its_own_corpus(cats, banks):
    terms = analyze([Document.from_units((cats + banks) * 2)])
    tables = own_tables(terms)
    pmi = tables.pmi(tables.rows(["cat", "fur", "loan"])).toarray()
    assert pmi[0, 2] == 0
    assert tables.pmi(tables.rows(terms.vocabulary)).nnz > 0
    assert not own_tables(analyze([Document.from_units([])])).words


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        ("one text", {}, "sequence of documents"),
        ([], {}, "too little text"),
        (["the of and"], {}, "too little text"),
        (["cat cat"], {"window": 1}, "window must be"),
        (["cat cat"], {"language": "klingon"}, "language must be"),
    ],
)
def test_bad_arguments(documents, settings, message):
    with pytest.raises(ValueError, match=message):
        Lexicon.learn(documents, **settings)


def test_the_embedded_lexicon():
    english = Lexicon.english()
    tables = resolve_lexicon("auto", "en")
    assert english is Lexicon.english() is pickle.loads(pickle.dumps(english))
    assert tables is english._tables
    assert resolve_lexicon("auto", "de") is None
    assert "Wikipedia" in english.credit
    assert english.pmi("volcano", "lava") > 3 > english.pmi("volcano", "loan")
    assert tables.is_noun(tables.rows(["cat", "becom"])).tolist() == [True, False]
    volcano, lava, loan = tables.term_vectors(tables.rows(["volcano", "lava", "loan"]))
    assert volcano @ lava > 0.7 > 0.3 > volcano @ loan


def test_look_ups_for_one_text():
    tables = resolve_lexicon("auto", "en")
    terms = analyze([Document.from_units(["Zzyzxq in New York City health", "care", ""])], "en")
    rows = tables.rows(terms.vocabulary)
    first, lengths, found = tables.find_expressions(terms, rows)
    assert (first[0], lengths[0], tables.name(found[0])) == (2, 3, "new york citi")
    assert "health care" not in map(tables.name, found)

    dense = np.zeros((len(rows), len(rows)))
    for a, b in permutations(range(1, len(rows)), 2):
        stored = slice(*tables.indptr[rows[a] : rows[a] + 2])
        dense[a, b] = tables.levels[stored][tables.partners[stored] == rows[b]].sum() / 16
    np.testing.assert_array_equal(tables.pmi(rows).toarray(), dense + dense.T)

    weighted = (tables.vector_weights[rows, None] * tables.vectors[rows])[:, :8]
    expected = [weighted[1:5].sum(axis=0), weighted[5], np.zeros(8)]
    np.testing.assert_allclose(unit_vectors(tables, rows, terms.bags(), 8), expected, atol=1e-6)


def test_the_learn_command(texts, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "first.txt").write_text(texts[0], encoding="utf-8")
    rows = "".join(json.dumps({"text": text}) + "\n" for text in texts[1:])
    (tmp_path / "corpus" / "rest.jsonl.xz").write_bytes(lzma.compress(rows.encode()))
    command = ["learn", str(tmp_path / "corpus"), "--credit", "Ours", "-o", str(tmp_path / "found")]
    assert CliRunner().invoke(main, command).exit_code == 0
    Lexicon.learn(texts, credit="Ours").save(tmp_path / "expected")
    assert (tmp_path / "found").read_bytes() == (tmp_path / "expected").read_bytes()

    (tmp_path / "found").unlink()
    result = CliRunner().invoke(main, [*command, str(tmp_path / "absent.txt")])
    assert (result.exit_code, "absent.txt" in result.stderr) == (2, True)
    assert "lava" in Lexicon.load(tmp_path / "found")

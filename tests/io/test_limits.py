import gzip
import tracemalloc
import warnings

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from multiseg import read
from multiseg.io import read_all
from multiseg.io.files import limits


@pytest.mark.parametrize(
    ("name", "opening", "filler"),
    [
        ("a.txt.gz", b"", b"word "),
        ("a.jsonl.gz", b'{"text": "', b"word "),
        ("a.json.gz", b"[\n", b'"word word word word",\n'),
        ("a.csv.gz", b'id,text\n1,"', b"word word word word\n"),
    ],
)
def test_a_decompression_bomb_is_refused_early(saved, monkeypatch, name, opening, filler):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 200_000)
    path = saved(name, gzip.compress(opening) + gzip.compress(filler * 100_000) * 200)
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"limit of 0\.2 MB"):
        read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_a_corpus_may_be_larger_than_a_document(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 100)
    for name, header, row in [
        ("a.jsonl", "", '{"text": "Cats."}\n'),
        ("a.csv", "text\n", "Cats\n"),
    ]:
        assert len(list(read_all(saved(name, header + row * 99)))) == 99


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", "[" * 100_000), ("a.jsonl", '{"a":' * 300), ("a.html", "<div>" * 5000 + "Cats.")],
    ids=["json", "jsonl", "html"],
)
def test_deep_nesting_is_refused(saved, name, text):
    with pytest.raises(ValueError, match=r"nesting is over the limit of (200|2,000) levels"):
        read(saved(name, text))


def test_brackets_in_text_are_not_nesting(saved):
    assert read(saved("a.json", '{"text": "\\"' + "[" * 999 + '"}')).text == '"' + "[" * 999


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Cats purr. " * 11),
        ("a.txt", "cats\n" * 11),
        ("a.srt", "00:00:01,000 --> 00:00:02,000\nCats\n" * 11),
        ("a.json", '{"units": [' + '"a",' * 10 + '"a"]}'),
    ],
)
def test_too_many_units_are_refused(saved, monkeypatch, name, text):
    monkeypatch.setattr(limits, "MAX_UNITS", 10)
    with pytest.raises(ValueError, match="limit of 10 units"):
        read(saved(name, text))


def test_too_wide_a_row_is_refused(saved):
    with pytest.raises(ValueError, match="line 2 is over the limit of 2,000,000 separators"):
        read(saved("a.csv", "id,text\n" + "," * 2_000_001))


def test_too_many_json_values_are_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_JSON_VALUES", 10)
    with pytest.raises(ValueError, match="limit of 10 JSON values"):
        read(saved("a.json", "[" + "0," * 20 + "0]"))


PIECES = [
    *(b"WEBVTT", b"\n", b"\r", b"\n\n", b" ", b"\t", b"1", b"00:00:01,000", b"00:02.000", b" --> "),
    *(b"<", b">", b"<v a>", b"&#", b"{", b"}", b"[", b"]", b'"', b",", b";", b":", b"\\", b"\0"),
    *(b"text", b'"text"', b'"segments"', b'"start"', b'"end"', b"null", b"Cats purr.", b"\xe9"),
    *(b"\xff\xfe", b"\xef\xbb\xbf", b"\x1f\x8b", b"\\ud800"),
]


@pytest.mark.parametrize("suffix", ["txt", "srt", "vtt", "json", "jsonl", "csv"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_bytes_give_documents_or_an_error_that_names_the_file(saved, suffix, pieces):
    path = saved(f"a.{suffix}", b"".join(pieces))
    documents, message = [], str(path)
    with warnings.catch_warnings(action="ignore"):
        try:
            documents = list(read_all(path))
        except ValueError as error:
            message = str(error)
    assert message.startswith(str(path))
    assert all(unit.strip() for document in documents for unit in document.units)

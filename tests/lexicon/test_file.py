"""The lexicon file."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from multiseg import Lexicon
from multiseg.lexicon import _file
from multiseg.lexicon._resolve import resolve_lexicon

# Learned from the sample sentences in conftest.py.
FIXTURE = Path(__file__).with_name("format-1.npz")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lexicon.npz"


def with_member(path, name, content):
    with zipfile.ZipFile(FIXTURE) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.namelist():
            new.writestr(member, content if member == name else old.read(member))
    return path


def test_format_1_is_read_and_written_again(path):
    lexicon = Lexicon.load(FIXTURE)
    lexicon.save(path)
    assert (lexicon.language, lexicon.pmi("lava", "ash") > 1) == ("en", True)
    assert Lexicon.load(path).related("lava") == lexicon.related("lava")


def test_a_path_is_read_once_until_it_changes(path):
    Lexicon.load(FIXTURE).save(path)
    first = resolve_lexicon(path, "en")
    assert resolve_lexicon(str(path), "en") is first
    Lexicon.learn(["owl owl"]).save(path)
    assert resolve_lexicon(path, "en").words == ["owl"]


@pytest.mark.parametrize("size", [0, 1, 100, -1])
def test_a_truncated_file(path, size):
    path.write_bytes(FIXTURE.read_bytes()[:size])
    with pytest.raises(ValueError, match="is truncated"):
        Lexicon.load(path)


def test_a_newer_file(path):
    with pytest.raises(ValueError, match=r"newer lexicon \(format 2.*upgrade"):
        Lexicon.load(with_member(path, "lexicon.json", json.dumps({"format": 2})))


def test_other_files(path):
    np.savez(path, counts=np.arange(3))
    for other in (path, __file__):
        with pytest.raises(ValueError, match="is not a lexicon"):
            Lexicon.load(other)


def test_nothing_is_unpickled(path):
    content = io.BytesIO()
    np.save(content, np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="counts has the wrong type"):
        Lexicon.load(with_member(path, "counts.npy", content.getvalue()))


def test_a_file_that_unpacks_too_large(monkeypatch):
    monkeypatch.setattr(_file, "LARGEST_BYTES", 100)
    with pytest.raises(ValueError, match="more than the limit"):
        Lexicon.load(FIXTURE)


@pytest.mark.parametrize("name", ["partners", "indptr", "expressions"])
@pytest.mark.parametrize("value", [-5, 10**6])
def test_indices_out_of_range_never_reach_a_kernel(path, name, value):
    tables = Lexicon.load(FIXTURE)._tables
    array = getattr(tables, name).copy()
    array.flat[array.size // 2] = value
    Lexicon(replace(tables, **{name: array})).save(path)
    with pytest.raises(ValueError, match="damaged"):
        Lexicon.load(path)


def test_a_damaged_byte_is_refused_or_harmless(path):
    rng, expected = np.random.default_rng(0), Lexicon.load(FIXTURE).related("lava")
    for _ in range(200):
        content = bytearray(FIXTURE.read_bytes())
        content[rng.integers(len(content))] ^= int(rng.integers(1, 256))
        path.write_bytes(content)
        with suppress(ValueError):
            assert Lexicon.load(path).related("lava") == expected

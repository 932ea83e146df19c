import bz2
import gzip
import json
import lzma

import pytest

from multiseg.metrics import LabelledDocument, read_corpus

ROWS = [
    {"set": "x", "id": "a", "units": ["Café.", "Two."], "labels": ["t", "local:0"]},
    {"set": "y", "id": "b", "units": ["Three."], "labels": [0]},
    {"set": "x", "id": "c", "units": [], "labels": []},
]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines(tmp_path, pack, encoding):
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)
    (tmp_path / "corpus").write_bytes(pack(text.encode(encoding)))
    a, b, c = (LabelledDocument(row["id"], row["units"], row["labels"]) for row in ROWS)
    assert read_corpus(tmp_path / "corpus") == read_corpus(tmp_path) == [[a, c], [b]]


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


def test_topicseg_layout(tmp_path):
    labels = "7 0::1-2 1::0-0\n\n3 1::1-1\n"
    write(tmp_path, {"s.0": "a\nb\fb\nc\nd\n", "s.1": "e\nf", "s.10": "g\n", "s.label": labels})
    (documents,) = read_corpus(tmp_path)
    assert [d.units for d in documents] == [["a", "b\fb", "c", "d"], ["e", "f"], ["g"]]
    expected = [["local:0:0", "7", "7", "local:0:2"], ["7", "3"], ["local:10:0"]]
    assert [d.labels for d in documents] == expected
    assert read_corpus(tmp_path / "s.label") == [documents]


def test_choi_layout(tmp_path):
    rule = "=" * 10
    write(tmp_path, {"0.ref": f"{rule}\na \nb\n\n{rule}\nc\n{rule}\n", "README": "About."})
    with pytest.warns(UserWarning, match="README: skipped"):
        ((document,),) = read_corpus(tmp_path)
    assert (document.units, document.labels) == (["a", "b", "c"], [0, 0, 1])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no labelled document"),
        ({"a": '{"units": ["a"], "labels": [0, 1]}'}, "2 labels for 1 units"),
        ({"a": '{"units": ["a"], "labels": [null]}'}, "not strings or integers"),
        ({"a": '{"text": "a"}'}, "needs a list of 'units'"),
        ({"a": '{"units": [], "labels": []}\n{"units'}, "a:2: not valid JSON"),
        ({"s.0": "a", "s.label": "0 0::0-1"}, "label:1: 0::0-1 is outside"),
        ({"s.0": "a", "s.label": "0 1::0-0"}, "s.1, which is missing"),
        ({"s.0": "a", "s.label": "0 0:0"}, "DOC::FIRST-LAST"),
    ],
)
def test_faults_are_named(tmp_path, files, message):
    write(tmp_path, files)
    with pytest.raises(ValueError, match=message):
        read_corpus(tmp_path)

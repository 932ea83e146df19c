"""What users get wrong, in Python and on the command line, and what they are told."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from sklearn.feature_extraction.text import CountVectorizer

from graphseg import GraphSegmenter
from multiseg import Lexicon, MultiSegmenter, read

both_commands = pytest.mark.parametrize("command", ["graphseg split", "multiseg align"])
both_models = pytest.mark.parametrize("model", [GraphSegmenter, MultiSegmenter])


def only_line(result):
    (line,) = result.stderr.splitlines()
    return line


@both_models
def test_a_wrong_kind_of_x_is_shown_the_right_call(model, cats):
    frame = pytest.importorskip("pandas").DataFrame({"text": cats})
    for X, call in [
        (" ".join(cats), "pass [document]"),
        (frame, "X['text_column']"),
        ({"a": cats}, "list(X.values())"),
        (CountVectorizer().fit_transform(cats), "fit([text_1, text_2])"),
    ]:
        with pytest.raises(ValueError, match=re.escape(call)):
            model().fit(X)


@both_models
def test_sentences_passed_as_documents_get_a_warning(model, cats):
    with pytest.warns(UserWarning, match="Every document in X has one unit"):
        model().fit(cats)


@both_models
@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("language", "klingon", "any ISO 639 code"),
        *(("segment_length", value, "at least") for value in [float("nan"), -3, True]),
    ],
)
def test_a_bad_parameter_is_told_what_is_allowed(model, cats, name, value, allowed):
    with pytest.raises(ValueError, match=f"{name} must be .*{allowed}"):
        model(**{name: value}).fit([cats])


@both_commands
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--language klingon", "any ISO 639 code"),
        ("--segment-length nan", "not a finite number"),
        ("--segment-length -3", "x>=1"),
        ("--paper other", "must be one of"),
        ("--format pdf", "is not one of 'text', 'json'"),
        ("--encoding klingon", "unknown encoding"),
        ("--jobs 0", "at least 1"),
        ("--lexicon missing.npz", "missing.npz"),
        ("-o out.odt", "names no format"),
        ("-o missing/out.json", "folder does not exist"),
        ("-o articles/a.txt articles/a.txt", "also an input"),
        ("-o articles", "also an input"),
    ],
)
def test_a_bad_option_is_named(run, articles, command, options, cause):
    result = run(f"{command} articles {options}", status=2)
    assert (cause in result.stderr.splitlines()[-1], result.stdout) == (True, "")


@both_commands
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (random.Random(0).randbytes(4000), "binary"),
        (bytes(4000), "binary"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"PK\x03\x04word/document.xml", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
    ],
    ids=["missing", "random", "zeros", "pdf", "docx", "doc"],
)
def test_a_file_that_is_not_text_gets_one_line(run, command, content, cause):
    if content is not None:
        Path("paper.txt").write_bytes(content)
    Path("out.json").write_text("old")
    assert re.match(
        f"error: paper.txt: .*{cause}", only_line(run(f"{command} paper.txt -o out.json", 2))
    )
    assert Path("out.json").read_text() == "old"
    with pytest.raises((ValueError, OSError), match=cause):
        read("paper.txt")


@both_commands
def test_an_empty_folder_is_an_error(run, command):
    assert "no documents" in only_line(run(f"{command} .", status=2))


@both_commands
def test_one_bad_file_does_not_stop_the_others(run, articles, command):
    expected = run(f"{command} articles -f json").stdout
    Path("articles/a.pdf").write_bytes(b"%PDF-1.7")
    assert "a.pdf" in only_line(run(f"{command} articles -o out.json", status=2))
    assert Path("out.json").read_text() == expected


def test_one_document_that_the_model_refuses_does_not_stop_the_others(run, articles):
    Path("articles/a.txt").write_text("Cats purr.")
    result = run("graphseg split articles --n-segments 2 -f json", status=2)
    assert re.search("(?=.*a.txt)(?=.*n_segments)", only_line(result))
    assert [len(d["segments"]) for d in json.loads(result.stdout)["documents"]] == [2]


def test_chapters_need_times(run, articles):
    assert "a.txt: chapters need times" in only_line(
        run("graphseg split articles/a.txt -f youtube", 2)
    )


@both_commands
def test_a_truncated_lexicon_is_named(run, articles, cats, banks, command):
    Lexicon.learn([cats, banks]).save("own.npz")
    run(f"{command} articles --lexicon own.npz")
    os.truncate("own.npz", 300)
    assert re.search(
        "own.npz.*truncated", only_line(run(f"{command} articles --lexicon own.npz", 2))
    )


@both_commands
def test_a_newer_lexicon_is_named(run, articles, cats, banks, monkeypatch, command):
    with monkeypatch.context() as future:
        future.setattr("multiseg.lexicon._file.FORMAT", 99)
        Lexicon.learn([cats, banks]).save("own.npz")
    said = only_line(run(f"{command} articles --lexicon own.npz", status=2))
    assert re.search("own.npz.*newer", said)


@both_commands
def test_control_codes_never_reach_the_terminal(run, command):
    rows = [
        {"id": "\x1b[2Ja", "text": "Cats \x1b]0;x\x07 purr \x9b."},
        {"id": "\x1b[2Jb", "text": "The."},
    ]
    result = run(f"{command} - \x1b[2Jmissing", 2, "\n".join(map(json.dumps, rows)))
    assert ("purr" in result.stdout, "missing" in result.stderr) == (True, True)
    assert not re.search("[\x07\x1b\x9b]", result.output)


@pytest.mark.parametrize(("n_documents", "cause"), [(8, "File too large"), (400, "free space")])
def test_a_full_disk_leaves_the_old_output(start, corpus, n_documents, cause):
    resource = pytest.importorskip("resource")
    corpus(n_documents)
    Path("out.jsonl").write_text("old")
    process = start(
        "graphseg split corpus.jsonl -o out.jsonl -j 1",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    (line,) = process.communicate()[1].decode().splitlines()
    assert re.search(f"out.jsonl.*{cause}", line)
    assert (process.returncode, Path("out.jsonl").read_text()) == (2, "old")

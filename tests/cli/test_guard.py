"""No command replaces one of its inputs, by any route."""

import csv
import json
import os
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from multiseg.cli._checkpoint import open_checkpoint
from multiseg.cli._earlier import is_earlier_output
from multiseg.cli._jobs import Group
from multiseg.cli._sets import _by_field
from multiseg.io import FORMATS
from multiseg.io.readers import Reader, Record
from multiseg.text import Block


def captions(sentences, seconds=5, header="WEBVTT\n"):
    def clock(index):
        return f"00:{index * seconds // 60:02}:{index * seconds % 60:02}.000"

    cues = (f"\n{i + 1}\n{clock(i)} --> {clock(i + 1)}\n{s}\n" for i, s in enumerate(sentences))
    return header + "".join(cues)


def all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def files(run, cats, banks):
    Path("d/sub").mkdir(parents=True)
    row = json.dumps({"id": "b", "text": " ".join(banks + cats)}) + "\n"
    for name, text in {
        "c.jsonl": row,
        "d/b.jsonl": row,
        "d/post.txt": " ".join(cats + banks),
        "d/sub/post.txt": " ".join(banks),
        "d/talk.srt": captions(cats + banks, header=""),
        "d/talk.vtt": captions(cats + banks),
    }.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(
    "command",
    [
        "multiseg learn c.jsonl -o c.jsonl",
        "multiseg learn d -o d/b.jsonl",
        "multiseg align d -o d/post.txt",
        "multiseg align d --sets -o ./d/sub/../sub/post.txt",
        "multiseg align d --group -o d/post.txt",
        "multiseg align d --corrections c.jsonl -o c.jsonl",
        "multiseg diff d/post.txt d/sub/post.txt -o d/sub/../post.txt",
        "graphseg split d -o d/b.jsonl",
        "graphseg split d -o d/sub/",
        "graphseg split d -o d/",
        "graphseg split d/talk.srt -f vtt -o d/",
        "graphseg split d/post.txt -o d/sub/",
    ],
)
def test_a_command_is_refused_before_any_work(run, files, monkeypatch, command):
    before = all_files()
    monkeypatch.setattr(Reader, "_file_records", lambda *_: pytest.fail("it began to read"))
    (line,) = run(command, status=2).stderr.splitlines()
    assert "also an input" in line or "not an earlier output" in line
    assert all_files() == before


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    "arguments", ["d/post.txt -o link.txt", "d -o link.txt", "link.txt -o d/post.txt"]
)
def test_a_link_to_a_source_is_that_source(run, files, link, arguments):
    link("d/post.txt", "link.txt")
    before = all_files()
    assert "also an input" in run(f"graphseg split {arguments}", status=2).stderr
    assert all_files() == before


@pytest.mark.parametrize("command", ["graphseg split", "multiseg align"])
def test_a_lexicon_is_an_input(run, files, command):
    Path("x.npz").write_bytes((Path(__file__).parents[1] / "lexicon/format-1.npz").read_bytes())
    before = all_files()
    assert "input" in run(f"{command} d --lexicon x.npz -f json -o x.npz", status=2).stderr
    assert all_files() == before


@pytest.mark.parametrize(
    ("arguments", "stream", "mode"), [("- -o d/post.txt", "stdin", "rb"), ("d", "stdout", "ab")]
)
def test_a_redirected_stream_is_its_file(start, files, arguments, stream, mode):
    before = all_files()
    with open("d/post.txt", mode) as file:
        process = start(f"graphseg split {arguments}", **{stream: file})
        assert (b"also an input" in process.stderr.read(), process.wait()) == (True, 2)
    assert all_files() == before


def test_a_row_cannot_take_the_name_of_a_source(run, files):
    before = all_files()
    assert "also an input" in run("graphseg split d/b.jsonl -f jsonl -o d/", status=2).stderr
    assert all_files() == before


@pytest.mark.parametrize(
    "command",
    [
        "graphseg split d -o d/chunks.jsonl",
        "graphseg split d -o d/chunks.csv.gz",
        "graphseg split d -f json -o d/sub/",
        "graphseg split d -o d/new/",
        "multiseg align d -o d/aligned.txt",
        "multiseg align d -o d/aligned.html",
        "multiseg align d --group -f html -o d/sets/",
        "multiseg learn d -o d/words.npz",
    ],
)
def test_a_command_writes_over_its_own_earlier_output(run, files, command):
    run(command)
    first = all_files()
    assert "error" not in run(command).stderr
    assert all_files() == first


def test_sources_in_the_output_folder_are_read(run, files):
    run("graphseg split d -f json -o d/sub/")
    assert Path("d/sub/sub_post.json").exists()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_known_again(run, files, format):
    run(f"graphseg split d/talk.srt -f {format} -o out")
    assert is_earlier_output("out")


@pytest.mark.parametrize(
    "text",
    [
        captions(["cats purr when they are fed"] * 9, seconds=10),
        captions(["Cats purr when they are fed."] * 9, seconds=60),
        "00:00 cats purr\n00:04 when they are fed\n",
        "# Manual\n\n- [Cats](#cats)\n\n## Cats\n\nThey purr.\n",
        '{"document": "a", "text": "Cats purr."}\n',
        "document,text\r\na,Cats purr.\r\n",
        "The earthworm: 150 segments\n\nIt has no legs.\n",
        "<!DOCTYPE html>\n<html><title>Cats</title><p>They purr.",
    ],
)
def test_a_file_that_only_resembles_an_output_is_not_one(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    assert not is_earlier_output(str(tmp_path / "file"))


def test_rows_that_repeat_are_no_earlier_run(run, files, small_tasks):
    Path("same.jsonl").write_text(Path("c.jsonl").read_text() * 8)
    assert run("graphseg split same.jsonl -j 1 -o out.jsonl").stderr == ""


def test_a_failed_write_names_the_output(run, corpus, small_tasks, monkeypatch):
    corpus(8)
    connect = sqlite3.connect

    def on_a_full_disk(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 3")
        return database

    monkeypatch.setattr(sqlite3, "connect", on_a_full_disk)
    said = run("graphseg split corpus.jsonl -j 1 -o out.json", status=2).stderr
    assert said == "error: out.json: it could not be written; the disk is full\n"


RECORD = Record("a", "Cats purr.", fields={"set": "s"})
VARIANTS = [
    replace(RECORD, fields={"set": "s", "year": 2020}),
    replace(RECORD, blocks=[Block("heading", 0, 10, 1, "Cats purr.")]),
    replace(RECORD, page_starts=[0, 5]),
    replace(RECORD, speakers=["Ann"]),
]


def test_all_of_a_record_is_in_its_key(tmp_path):
    with open_checkpoint(str(tmp_path / "saved"), "", resume=True) as checkpoint:
        keys = {checkpoint.key([Group([record])]) for record in [RECORD, *VARIANTS]}
    assert len(keys) == 1 + len(VARIANTS)


def test_all_of_a_record_reaches_its_set():
    assert list(_by_field(VARIANTS, Reader())) == [Group(VARIANTS, "s")]


def test_no_text_becomes_a_formula_between_semicolons(run):
    Path("a.txt").write_text('a;=1+1;b; @c;"-2\n+3\t=4')
    output = run("graphseg split a.txt -f csv").stdout
    for separator in ",;\t":
        cells = [
            cell for row in csv.reader(output.splitlines(), delimiter=separator) for cell in row
        ]
        assert "1+1" in "".join(cells)
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("format", ["text", "json", "vtt", "youtube"])
@pytest.mark.parametrize(("name", "text"), [("a.json", "[]"), ("a.jsonl", "")])
def test_a_silent_recording_is_no_error(run, format, name, text):
    Path(name).write_text(text)
    run(f"graphseg split {name} -f {format} -o out")
    assert is_earlier_output("out")

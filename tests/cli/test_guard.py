"""No command replaces one of its inputs, by any route."""

import csv
import json
import os
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from multiseg.cli._checkpoint import open_checkpoint
from multiseg.cli._jobs import Group, Job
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


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "statements"])
def test_only_an_unchanged_output_of_the_same_source_is_replaced(run, files, format):
    command = f"graphseg split d/talk.srt -f {format} -o out/"
    run(command)
    run(command)
    (path,) = Path("out").glob("[!.]*")
    Path("talk.srt").write_bytes(Path("d/talk.srt").read_bytes())
    assert "another source" in run(command.replace("d/", ""), status=2).stderr
    path.write_bytes(path.read_bytes() + b"\n")
    before = all_files()
    said = run(command, status=2).stderr
    assert (path.name in said, "has changed" in said, "--force" in said) == (True,) * 3
    assert all_files() == before
    run(f"{command} --force")
    assert all_files() != before
    run(command)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("graphseg split corpus.jsonl -f json", "d7.json"),
        ("multiseg align corpus.jsonl --sets -f csv", "3.csv"),
        ("multiseg align articles", "articles.txt"),
        ("multiseg align articles --group", "index.txt"),
    ],
)
def test_a_copy_of_an_output_is_the_users_and_stops_the_run_before_any_work(
    run, corpus, articles, monkeypatch, command, name
):
    corpus(8)
    run(f"{command} -o first/")
    Path("out").mkdir()
    Path("out", name).write_bytes(Path("first", name).read_bytes())
    before = all_files()
    monkeypatch.setattr(Job, "run", lambda *_, **__: pytest.fail("it began to work"))
    assert "--force" in run(f"{command} -o out/", status=2).stderr
    assert all_files() == before


@pytest.mark.parametrize("arguments", ["d -o d/post.txt", "d -o d/sub/", "d/post.txt -o d/"])
def test_force_replaces_no_input(run, files, arguments):
    before = all_files()
    assert "also an input" in run(f"graphseg split {arguments} --force", status=2).stderr
    assert all_files() == before


def test_a_source_may_change_and_move_with_its_outputs(run, cats, monkeypatch):
    Path("old").mkdir()
    for size in range(1, 9):
        Path("old/a.txt").write_text(" ".join(cats[:size]))
        run("graphseg split old/a.txt -f json -o old/out/")
    assert len(Path("old/out/.multiseg-outputs").read_text().splitlines()) <= 4
    Path("old").rename("new")
    monkeypatch.chdir("new")
    run("graphseg split ./a.txt -f json -o out")


def test_other_piped_text_is_another_source(run):
    for _ in range(2):
        run("graphseg split -o out/", input="Cats purr.")
    assert "another source" in run("graphseg split -o out/", 2, input="Banks lend.").stderr


def test_a_ledger_of_format_1_opens_even_after_a_damaged_line(run):
    Path("out").mkdir()
    Path("a.txt").write_text("Cats purr.")
    Path("out/a.txt").write_bytes(b"An earlier result")
    ledger = Path(__file__).with_name("ledger-1.jsonl").read_bytes()
    Path("out/.multiseg-outputs").write_bytes(b'{"format": 1, "fi\n[]\n' + ledger)
    run("graphseg split a.txt -o out/")
    assert "Cats purr." in Path("out/a.txt").read_text()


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
    assert Path("out").exists()

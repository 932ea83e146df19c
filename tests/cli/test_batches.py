import json
import os
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from multiseg.cli._checkpoint import open_checkpoint
from multiseg.cli._jobs import Job, Outcome

COMMANDS = ["graphseg split corpus.jsonl", "multiseg align corpus.jsonl --sets"]


@pytest.fixture
def tasks_run(monkeypatch):
    """The tasks that this process runs. Ctrl-C comes in place of the fourth."""
    tasks, run_task = [], Job.run

    def run_counted(job, task, **hints):
        tasks.append(task)
        if len(tasks) == 4:
            raise KeyboardInterrupt
        return run_task(job, task, **hints)

    monkeypatch.setattr(Job, "run", run_counted)
    return tasks


def test_sets_come_from_subfolders_or_a_field_and_are_aligned_apart(run, corpus):
    for row in corpus(6):
        Path(f"sets/{row['set']}").mkdir(parents=True, exist_ok=True)
        Path(f"sets/{row['set']}/{row['id']}.json").write_text(json.dumps(row))
    by_field = run("multiseg align corpus.jsonl --sets -f json").stdout
    assert run("multiseg align sets --sets -f json").stdout == by_field
    together = json.loads(by_field)
    assert [d["set"] + d["name"] for d in together["documents"]][:4] == ["0d0", "0d3", "1d1", "1d4"]
    alone = json.loads(run("multiseg align sets/1 -f json").stdout)
    for part in ["documents", "topics"]:
        assert [item for item in together[part] if item.pop("set") == "1"] == alone[part]
    assert run("multiseg align sets --sets -f csv").stdout.startswith("set,document,")
    run("multiseg align sets --sets -f html -o reports/")
    assert sorted(os.listdir("reports")) == [".multiseg-outputs", "0.html", "1.html", "2.html"]


def test_a_document_in_no_set_is_named(run, articles):
    assert "a.txt: with --sets" in run("multiseg align articles --sets", status=2).stderr


def test_a_set_past_the_limit_is_refused(run, corpus, monkeypatch):
    monkeypatch.setattr("multiseg.io.files.limits.MAX_SET_DOCUMENTS", 2)
    corpus(5)
    assert "limit of 2 documents" in run("multiseg align corpus.jsonl", status=2).stderr
    result = run("multiseg align corpus.jsonl --sets", status=2)
    assert (result.stderr[:17], result.stdout[:14]) == ("error: 0: one set", "1: 2 documents")


@pytest.mark.parametrize("command", COMMANDS)
def test_processes_give_the_serial_result(run, corpus, small_tasks, command):
    corpus(24)
    assert run(f"{command} -f json -j 2").stdout == run(f"{command} -f json -j 1").stdout


def test_a_warning_in_a_batch_names_its_document(run, articles):
    Path("articles/c.txt").write_text("It is what it is.")
    (line,) = run("graphseg split articles").stderr.splitlines()
    assert re.match("warning: articles.c.txt: No usable word", line)


def test_input_is_read_only_a_little_ahead_of_the_work(run, corpus, small_tasks, tasks_run):
    corpus(100)
    with open("corpus.jsonl", "a") as file:
        file.write("a bad last line")
    assert run("graphseg split corpus.jsonl -j 1", status=130).stderr == ""


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("output", ["out.json", "out.csv.gz"])
def test_a_stopped_run_goes_on_without_repeating_work(
    run, corpus, small_tasks, tasks_run, command, output
):
    corpus(20)
    Path(output).write_text("old")
    run(f"{command} -j 1 -o {output}", status=130)
    assert Path(output).read_text() == "old"
    assert "resumed, with 6 results" in run(f"{command} -j 1 -o {output}").stderr
    assert not any(task in tasks_run[:3] for task in tasks_run[3:])
    assert sorted(os.listdir()) == ["corpus.jsonl", output]
    run(f"{command} -j 1 -o fresh-{output}")
    assert Path(output).read_bytes() == Path(f"fresh-{output}").read_bytes()


@pytest.mark.parametrize(("change", "n_kept"), [("--n-segments 3", 0), ("--no-resume", 0), ("", 4)])
def test_nothing_stale_is_reused(run, corpus, small_tasks, tasks_run, change, n_kept):
    corpus(10)
    run("graphseg split corpus.jsonl -j 1 -o out.json", status=130)
    edited = Path("corpus.jsonl").read_text().replace('"text": "', '"text": "New. ', 1)
    Path("corpus.jsonl").write_text(edited)
    run(f"graphseg split corpus.jsonl -j 1 -o out.json {change}")
    assert sum(map(len, tasks_run[4:])) == 10 - n_kept
    assert (
        Path("out.json").read_text()
        == run(f"graphseg split corpus.jsonl -j 1 -f json {change}").stdout
    )


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_killed_run_leaves_the_old_output_and_resumes(run, start, corpus, small_tasks, name):
    corpus(100)
    Path("out.jsonl").write_text("old")
    program = "import graphseg.cli as g, multiseg.cli as m; m._jobs.TASK_GROUPS = 2; g.main()"
    # Standard input stays open, so the run cannot finish before the signal comes.
    process = start("split - -o out.jsonl -j 2", ("-c", program), stdin=subprocess.PIPE)
    data = Path("corpus.jsonl").read_bytes()
    process.stdin.write(data)
    process.stdin.flush()
    while process.poll() is None and not Path(".out.jsonl.tmp").exists():
        time.sleep(0.02)
    process.send_signal(getattr(signal, name))
    # The workers hold this pipe too, so it ends only once they are gone.
    assert b"Traceback" not in process.stderr.read()
    assert (process.wait() != 0, Path("out.jsonl").read_text()) == (True, "old")

    assert "resumed" in run("graphseg split - -o out.jsonl -j 1", input=data).stderr
    assert sorted(os.listdir()) == ["corpus.jsonl", "out.jsonl"]
    assert Path("out.jsonl").read_text() == run("graphseg split corpus.jsonl -f jsonl -j 1").stdout


def test_two_runs_cannot_share_an_output(run, corpus, small_tasks):
    corpus(4)
    with open_checkpoint(".out.json.resume", "", resume=True):
        assert "another run" in run("graphseg split corpus.jsonl -o out.json", status=2).stderr


def test_a_damaged_checkpoint_is_named(run, corpus, small_tasks):
    corpus(4)
    Path(".out.json.resume").write_text("not a database " * 99)
    said = run("graphseg split corpus.jsonl -o out.json", status=2).stderr
    assert re.search(r"\.out\.json\.resume: .*delete it", said)


@pytest.mark.parametrize(
    ("version", "found"), [(1, [Outcome("a", "b", "c", ["d"], None)]), (2, None)]
)
def test_a_checkpoint_is_read_only_in_its_own_version(tmp_path, version, found):
    with closing(sqlite3.connect(tmp_path / "saved")) as database:
        database.executescript(f"""
            PRAGMA user_version = {version};
            CREATE TABLE tasks (key TEXT PRIMARY KEY, outcomes TEXT);
            INSERT INTO tasks VALUES ('k', '[["a", "b", "c", ["d"], null]]');
        """)
    with open_checkpoint(str(tmp_path / "saved"), "", resume=True) as checkpoint:
        assert checkpoint.get("k") == found

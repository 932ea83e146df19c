import json
import random
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import graphseg.cli
import multiseg.cli

PROGRAMS = {"multiseg": multiseg.cli.main, "graphseg": graphseg.cli.main}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run_command(line, status=0, input=None):
        program, *arguments = shlex.split(line)
        result = CliRunner().invoke(PROGRAMS[program], arguments, input, catch_exceptions=False)
        assert status in (None, result.exit_code), result.stderr
        return result

    return run_command


@pytest.fixture
def start(run):
    """Start a command line as a process of its own, in the same folder."""
    processes = []

    def start_command(line, python=("-m",), **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, *python, *shlex.split(line)]
        processes.append(subprocess.Popen(command, **pipes | options))
        return processes[-1]

    yield start_command
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def articles(run, cats, banks, volcanoes):
    """Two articles that share a subject, as articles/a.txt and articles/b.txt."""
    Path("articles").mkdir()
    Path("articles/a.txt").write_text(" ".join(cats + banks))
    Path("articles/b.txt").write_text(" ".join(banks[::-1] + volcanoes))


@pytest.fixture
def corpus(run, cats, banks, volcanoes):
    """Write corpus.jsonl, in which each set has two documents that lie far apart."""

    def write_corpus(n_documents):
        rng = random.Random(0)
        rows = []
        for number in range(n_documents):
            subjects = rng.sample([cats, banks, volcanoes], 2)
            text = " ".join(sentence for subject in subjects for sentence in rng.sample(subject, 8))
            rows.append({"id": f"d{number}", "set": number % (n_documents // 2), "text": text})
        Path("corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return rows

    return write_corpus


@pytest.fixture
def small_tasks(monkeypatch):
    """Make a batch out of a few documents, for commands that run in this process."""
    monkeypatch.setattr("multiseg.cli._jobs.TASK_GROUPS", 2)

"""--titler, on both commands."""

import json
import sys
from pathlib import Path

import pytest

MODULE = """
print("loading")
def shout(text):
    print("thinking")
    return "BANKS!" if text.lower().count("bank") > 3 else None
def broken(text):
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def module(articles, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my_titles.py").write_text(MODULE)
    yield
    sys.modules.pop("my_titles", None)


@pytest.mark.parametrize("command", ["graphseg split articles/a.txt", "multiseg align articles"])
def test_its_titles_are_used_and_its_printing_spoils_no_output(run, command):
    result = run(f"{command} --titler my_titles:shout -f jsonl")
    titles = {json.loads(line)["title"] for line in result.stdout.splitlines()}
    assert {"BANKS!"} < titles
    assert "thinking" in result.stderr


def test_it_reaches_other_processes(run, corpus, small_tasks):
    corpus(6)
    assert "BANKS!" in run("graphseg split corpus.jsonl --titler my_titles:shout -j 2").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("my_titles", "give MODULE:FUNCTION"),
        ("my_titles.py:shout", "give MODULE:FUNCTION"),
        ("no_titles:shout", "No module named 'no_titles'"),
        ("my_titles:whisper", "has no function whisper"),
        ("my_titles:broken", "my_titles:broken raised ZeroDivisionError"),
        ("my_titles:shout -f text -o my_titles.py", "also an input"),
    ],
)
def test_a_mistake_is_named(run, options, message):
    assert message in run(f"graphseg split articles/a.txt --titler {options}", status=2).stderr
    assert Path("my_titles.py").read_text() == MODULE

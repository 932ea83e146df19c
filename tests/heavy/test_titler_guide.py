"""The guide's titler runs as written, with its language model."""

import re
from pathlib import Path

import pytest

import graphseg

ROOT = Path(__file__).parents[2]


def test_the_guide_s_language_model_titles_the_chapters(monkeypatch):
    pytest.importorskip("transformers")
    monkeypatch.chdir(ROOT)
    (code,) = re.findall(r"(?ms)^```py\n(.*?)^```", Path("docs/chapters.md").read_text("utf-8"))
    exec(code, names := {})
    titles = [chapter.title for chapter in names["chapters"]]
    assert all(titles)
    assert titles != [chapter.title for chapter in graphseg.split(Path("examples/talk.srt"))]

"""Named encoders, with a real model. It needs the encoder extra, and downloads 90 MB."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import graphseg
import graphseg.cli
import multiseg
import multiseg.cli
from multiseg.lexicon import encode
from multiseg.lexicon._encoders import _OnnxEncoder

pytest.importorskip("onnxruntime")
hub = pytest.importorskip("huggingface_hub")

NAME = "Xenova/all-MiniLM-L6-v2"
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def folder(tmp_path):
    for file in ("tokenizer.json", "onnx/model.onnx"):
        (tmp_path / Path(file).name).symlink_to(hub.hf_hub_download(NAME, file))
    return tmp_path


def test_vectors_follow_meaning_and_not_their_batch():
    texts = ["A dog barks.", "The hound is howling.", "Taxes went up.", "", "word \ud800 " * 500]
    vectors = encode(NAME, texts)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    np.testing.assert_allclose(encode(NAME, texts[1:2])[0], vectors[1], atol=1e-5)


def test_a_folder_gives_what_its_name_gives(folder):
    np.testing.assert_allclose(encode(folder, ["A dog."]), encode(NAME, ["A dog."]), atol=1e-6)


def test_a_model_may_ask_for_its_first_token(folder):
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert encode(folder, ["A dog."])[0] @ encode(NAME, ["A dog."])[0] < 0.9


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"needs tokenizer\.json and"):
        encode(tmp_path, ["A dog."])
    (tmp_path / "tokenizer.json").write_text("{}")
    (tmp_path / "model.onnx").write_text("no model")
    with pytest.raises(ValueError, match="could not be loaded"):
        encode(tmp_path, ["A dog."])


@pytest.mark.parametrize(
    ("main", "command", "source"),
    [(multiseg.cli.main, "align", "bridge"), (graphseg.cli.main, "split", "handbook.md")],
)
def test_each_command_gives_it_the_text(main, command, source, monkeypatch):
    seen, run = [], _OnnxEncoder.__call__
    monkeypatch.setattr(_OnnxEncoder, "__call__", lambda e, t: seen.extend(t) or run(e, t))
    arguments = [command, str(EXAMPLES / source), "-f", "jsonl", "--encoder", NAME]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.stderr
    for line in result.stdout.splitlines():
        assert json.loads(line)["text"].split()[-1] in " ".join(seen)
    assert len(seen) > 20


def test_it_finds_the_subjects_and_stays_out_of_pickles(cats, banks, volcanoes):
    assert [s.start for s in graphseg.split(" ".join(cats + banks), encoder=NAME)] == [0, 12]
    model = multiseg.MultiSegmenter(encoder=NAME, random_state=0)
    first, second = model.fit_predict([cats + banks[:6], banks[6:] + volcanoes])
    assert first[0] != first[-1] == second[0] != second[-1]
    assert len(pickle.dumps(model)) < 1_000_000

"""A small version of `python -m training`, on made-up corpora, gives models that load and work."""

import json
import lzma
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from multiseg.models import load_model

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT))

from training.manifest import manifest  # noqa: E402

N_SETS, N_DOCUMENTS = 8, 3


def sectioned(draw, subjects, is_set):
    names = draw.sample(sorted(subjects), 3) * (1 if is_set else 2)
    names = names[is_set and draw.random() < 0.6 :]
    sections = [(name, draw.sample(subjects[name], draw.randint(8, 12))) for name in names]
    units = [unit for _, section in sections for unit in section]
    return {
        "language": "en",
        "units": units,
        "labels": [name for name, section in sections for _ in section],
        "titles": names,
        "paragraph_starts": list(range(0, len(units), 4)),
    }


def whole(draw, subjects):
    text, spans = "", []
    for name in draw.sample(sorted(subjects), 2):
        start, text = len(text), f"{text}{name}\n\n{' '.join(draw.sample(subjects[name], 6))}\n\n"
        spans.append({"topic": name, "start": start, "stop": len(text) - 2})
    return {"language": "en", "text": text, "spans": spans, "complete": True}


def pair(draw, subjects):
    (same, part, other, *_), *own = (
        draw.sample(s, 4) for s in draw.sample([*subjects.values()], 3)
    )
    a = [same, part, f"{other[:-1]} for 3 days.", own[0][0]]
    b = [same, " ".join(part.split()[:5]) + ".", f"{other[:-1]} for 9 days.", own[1][0]]
    return {
        "a": {"language": "en", "sentences": a},
        "b": {"language": "en", "sentences": b},
        "a_status": ["shared", "partly", "conflict", "only"],
        "b_status": ["shared", "shared", "conflict", "only"],
        "links": [[0, 0], [1, 1], [2, 2]],
    }


def write_corpus(corpus, folder, subjects):
    draw, path = random.Random(corpus.key), corpus.path(folder)
    path.parent.mkdir(exist_ok=True)
    if corpus.fit == "none":
        return path.write_text("Reading this would be an error.")
    if corpus.kind == "whole":
        topics = {name: sentences[0] for name, sentences in subjects.items()}
        path.with_name(f"{corpus.name}.topics.json").write_text(json.dumps(topics))
    make = {"whole": whole, "pairs": pair}.get(corpus.kind)
    with lzma.open(path, "wt", encoding="utf-8") as file:
        for number in range(N_SETS * N_DOCUMENTS):
            row = (
                make(draw, subjects) if make else sectioned(draw, subjects, corpus.kind == "multi")
            )
            print(
                json.dumps({"set": str(number // N_DOCUMENTS), "id": str(number), **row}), file=file
            )


@pytest.fixture(scope="module")
def corpora(tmp_path_factory, cats, banks, volcanoes):
    folder = tmp_path_factory.mktemp("corpora")
    subjects = {"Cat fur": cats, "Bank loans": banks, "Magma chamber": volcanoes}
    for corpus in manifest().values():
        write_corpus(corpus, folder, subjects)
    return folder


def train(*arguments):
    # With -P, the checkout's uncompiled packages do not hide the installed ones.
    program = "import sys; sys.path.append(sys.argv.pop()); import training.__main__ as t; t.main()"
    command = [sys.executable, "-P", "-c", program, *arguments, ROOT]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, corpora):
    out = tmp_path_factory.mktemp("out")
    result = train(corpora, "--quick", "--unchecked", "--out", out)
    assert result.returncode == 0, result.stderr
    return out / "multiseg" / "models"


def test_other_files_than_the_manifest_lists_are_refused(corpora, tmp_path):
    assert "another checksum" in train(corpora, "--out", tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_what_may_not_be_fitted_is_refused_and_halves_do_not_meet(corpora):
    for corpus in manifest().values():
        assert all(corpus.key in manifest()[key].copies for key in corpus.copies)
        if corpus.fit == "none":
            assert all(manifest()[key].fit == "none" for key in corpus.copies)
            with pytest.raises(ValueError, match="never fitted"):
                corpus.fitting_sets(corpora)
        else:
            halves = corpus.fitting_sets(corpora), corpus.checking_sets(corpora)
            fitted, checked = ([int(rows[0]["set"]) for rows in half] for half in halves)
            assert fitted == list(range(0, N_SETS, 1 if corpus.kind == "train" else 2))
            assert sorted(fitted + checked) == list(range(N_SETS))


def test_every_shipped_model_is_rebuilt(trained):
    def arrays_in(root):
        return {
            path.parent.name: set(load_model(path.parent)[0]) for path in root.glob("*/model.json")
        }

    assert arrays_in(trained) == arrays_in(ROOT / "multiseg" / "models")


def test_the_new_models_find_a_change_of_subject(trained, cats, banks):
    command = [sys.executable, "-P", "-m", "graphseg", "split", "--n-segments", "2", "-f", "jsonl"]
    environment = os.environ | {"MULTISEG_MODELS": str(trained)}
    lines = subprocess.check_output(
        command, input=" ".join(cats + banks), text=True, env=environment
    )
    assert json.loads(lines.splitlines()[1])["text"].startswith(banks[0])

"""A small version of `python -m training`, on made-up corpora, gives models that load and work."""

import json
import lzma
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from multiseg import Document
from multiseg.lexicon import WordPieces
from multiseg.models import load_model
from multiseg.scorers import Evidence, Network, Reading, Wording
from multiseg.scorers._learned import weigh
from multiseg.spans import LeastRisk
from multiseg.text import Layout, analyze

ROOT = Path(__file__).parents[2]
CORPORA = {
    "train": "wiki_en wiki_en_nested wiki_ko papers kubernetes textbook_es textbook_pl podcast_lex "
    "podcast_datatalks podcast_optech talks_bitcoin ami vcsum",
    "single": "choi clinical committee lectures_ai wiki50",
    "multi": "news biography report lecture beigebook cities diseases_pt peps pep_versions "
    "factbook_big leaflets udhr_crosslang",
}
NEVER_FITTED = {"train": "progit textbooks_en", "multi": "privacy fomc"}


def write_corpus(path, subjects):
    draw = random.Random(path.name)
    with lzma.open(path, "wt", encoding="utf-8") as file:
        for number in range(24):
            names = draw.sample(sorted(subjects), 3) * (1 if path.parent.name == "multi" else 2)
            sections = [(name, draw.sample(subjects[name], draw.randint(8, 12))) for name in names]
            if path.parent.name == "multi" and number % 3:
                del sections[0]
            units = [unit for _, section in sections for unit in section]
            row = {
                "set": str(number // 3),
                "id": str(number),
                "work": str(number // 6),
                "language": "en",
                "units": units,
                "labels": [name for name, section in sections for _ in section],
                "titles": [name for name, _ in sections],
                "paragraph_starts": list(range(0, len(units), 4)),
            }
            print(json.dumps(row), file=file)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, cats, banks, volcanoes):
    corpora, out = tmp_path_factory.mktemp("corpora"), tmp_path_factory.mktemp("out")
    subjects = {"Cat fur": cats, "Bank loans": banks, "Magma chamber": volcanoes}
    for kind, names in CORPORA.items():
        (corpora / kind).mkdir()
        for name in names.split():
            write_corpus(corpora / kind / f"{name}.jsonl.xz", subjects)
        for name in NEVER_FITTED.get(kind, "").split():
            (corpora / kind / f"{name}.jsonl.xz").write_text("Reading this would be an error.")
    # With -P, the checkout's uncompiled packages do not hide the installed ones.
    program = "import sys; sys.path.append(sys.argv.pop()); import training.__main__ as t; t.main()"
    arguments = corpora, "--quick", "--out", out, ROOT
    subprocess.run([sys.executable, "-P", "-c", program, *arguments], check=True)
    return out / "multiseg"


def test_every_shipped_model_but_the_lexicon_is_rebuilt(trained):
    def arrays_in(root):
        folders = (path.parent for path in root.rglob("model.json"))
        return {f.relative_to(root): set(load_model(f)[0]) for f in folders if f.name != "english"}

    assert arrays_in(trained) == arrays_in(ROOT / "multiseg")


def test_the_new_scorer_finds_a_change_of_subject(trained, cats, banks):
    network = Network(**load_model(trained / "models/scorer")[0])
    wording = Wording(**load_model(trained / "models/wording")[0])
    document = Document.from_units(cats + banks)
    reading = Reading(document, analyze([document]), WordPieces.load(trained / "lexicon/pieces"))
    scores = weigh(Evidence(reading, Layout.of(document), wording), network)
    assert np.array_equal(LeastRisk().decode(scores, count=2).cuts, [12])

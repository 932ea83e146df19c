"""The default for one document stays useful. Without its weights, it would fail these floors."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from graphseg import GraphSegmenter
from multiseg import metrics
from multiseg.scorers import _learned

_, *TEXTS = Path(__file__).with_name("texts.txt").read_text("utf-8").split("==\n")
SECTIONS = [[section.splitlines() for section in text.split("--\n")] for text in TEXTS]
UNITS = [[unit for section in text for unit in section] for text in SECTIONS]
LABELS = [[label for label, section in enumerate(text) for _ in section] for text in SECTIONS]


def meets_the_floor(**parameters):
    scores = metrics.score_documents(LABELS, GraphSegmenter(**parameters).fit_predict(UNITS))
    return scores["boundary_f1"] >= 0.65 and scores["window_diff"] <= 0.2


@pytest.mark.parametrize("lexicon", ["auto", None])
def test_the_default_meets_the_floor(lexicon):
    assert meets_the_floor(lexicon=lexicon)


def test_zeroed_weights_do_not(monkeypatch):
    network = _learned.shipped_network()
    zeroed = replace(network, gaps=np.zeros_like(network.gaps), spans=np.zeros_like(network.spans))
    monkeypatch.setattr(_learned, "shipped_network", lambda: zeroed)
    assert not meets_the_floor()

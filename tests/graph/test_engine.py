"""Any scorer with any decoder, and the estimator as a thin wrapper."""

import pickle
import subprocess
import sys
import warnings

import joblib
import numpy as np
import pytest

from graphseg import C99, ContinuityScorer, GraphScorer, GraphSegmenter, split
from multiseg import Document
from multiseg.spans import Chunks, Dips, LeastRisk, Scorer, Scores


class Given(Scorer):
    def __init__(self, gaps):
        self.gaps = gaps

    def score(self, documents):
        return [Scores(self.gaps) for _ in documents]


@pytest.fixture
def units(cats, banks, volcanoes):
    return cats + banks + volcanoes


AT_TWELVES = Given(np.where(np.arange(36) % 12, -6.0, 6.0))


@pytest.mark.parametrize("decoder", [LeastRisk(), Dips(), Chunks()], ids=repr)
@pytest.mark.parametrize("scorer", [GraphScorer(), ContinuityScorer(), AT_TWELVES], ids=type)
def test_any_scorer_with_any_decoder_keeps_any_limits(units, scorer, decoder):
    document, pair = Document.from_units(units), {"scorer": scorer, "decoder": decoder}
    if scorer is AT_TWELVES:
        assert [one.start for one in split(document, **pair)] == [0, 12, 24]
    assert len(split(document, 5, **pair)) == 5
    for count in (None, 8):
        found = split(document, count, min_words=30, max_words=80, **pair)
        assert all(30 <= len(one.text.split()) <= 80 for one in found)
        assert count in (None, len(found))
        assert scorer is not AT_TWELVES or count or {12, 24} <= {one.start for one in found}


def test_the_published_method_is_such_a_pair(units):
    found = split(Document.from_units(units), scorer=ContinuityScorer(), decoder=Dips(0.2))
    assert [found] == GraphSegmenter(decoding="threshold").fit([units]).segment([units])


@pytest.mark.parametrize("gaps", [np.zeros(3), np.full(36, np.nan), np.full(36, np.inf)])
def test_bad_scores_are_named(units, gaps):
    with pytest.raises(ValueError, match="a score for each of the 36 units"):
        split(Document.from_units(units), scorer=Given(gaps))


@pytest.mark.parametrize(
    "form", [list, " ".join, lambda units: Document.from_text(" ".join(units))]
)
def test_fit_then_segment_scores_once_and_never_gives_a_stale_result(units, form, monkeypatch):
    sizes, score = [], GraphScorer.score
    monkeypatch.setattr(GraphScorer, "score", lambda s, X: sizes.append(len(X)) or score(s, X))
    X = [form(units), form(units[:24])]
    model = GraphSegmenter().fit(X)
    found = model.segment(X)
    model.predict(X[::-1])
    assert sizes == [2]
    assert len(pickle.dumps(model)) < 3000
    assert pickle.loads(pickle.dumps(model)).segment(X) == found
    assert len(model.segment(X, 7)[0]) == 7
    assert len(model.set_params(n_segments=5).segment(X)[0]) == 5


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("model", [GraphSegmenter(), GraphSegmenter.paper(), C99()], ids=repr)
def test_the_multiprocessing_backend(units, model):
    X = [units, units[:24]]
    expected = model.fit(X).segment(X)
    with joblib.parallel_config("multiprocessing", n_jobs=2):
        assert model.fit(X).segment(X) == expected


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"min_strength": 0.3, "cut_threshold": 0.5}, "cut_threshold, min_strength .* published"),
        ({"decoding": "threshold", "encoder": len}, "encoder .* the default scorer"),
        ({"decoding": "threshold", "decoder": Dips(), "cut_threshold": 0.5}, "cut_threshold"),
        ({"soft_min": True}, "soft_min .* min_words"),
    ],
)
def test_an_ignored_parameter_warns(parameters, message):
    with pytest.warns(UserWarning, match=message):
        GraphSegmenter(**parameters).fit([""])


def test_a_used_parameter_does_not():
    with warnings.catch_warnings(action="error"):
        GraphSegmenter.paper("FE", lexicon=None, max_words=9).fit([""])


def test_neither_the_call_nor_the_command_imports_scikit_learn(units, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(units))
    program = (
        "import sys, pathlib, graphseg, graphseg.cli\n"
        "graphseg.split(pathlib.Path('a.txt'), max_words=50)[0].title\n"
        "graphseg.cli.main(['split', 'a.txt'], standalone_mode=False)\n"
        "sys.exit(str(found) if (found := {'sklearn', 'joblib'} & {*sys.modules}) else 0)"
    )
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")

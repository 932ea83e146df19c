import json

import pytest
from click.testing import CliRunner

import graphseg.cli
import multiseg.cli
from multiseg import MultiSegmenter, metrics


@pytest.fixture
def corpus(tmp_path, cats, banks):
    labels = ["cats"] * 6 + ["banks"] * 6
    rows = [
        {"set": 1, "units": cats[i : i + 6] + banks[i : i + 6], "labels": labels} for i in (0, 6)
    ]
    path = tmp_path / "corpus.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def run(program, *arguments):
    return CliRunner().invoke(program.cli.main, ["evaluate", *map(str, arguments)])


def scores(program, *arguments):
    result = run(program, *arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["scores"]


def test_the_command_scores_what_python_finds(corpus):
    (documents,) = metrics.read_corpus(corpus)
    model = MultiSegmenter.paper("MultiSeg-1", n_iter=300, random_state=3)
    found = model.fit_predict([document.units for document in documents])
    options = "--paper", "MultiSeg-1", "--seed", 3, "--params", '{"n_iter": 300}'
    expected = metrics.score_sets([[document.labels for document in documents]], [found])
    assert scores(multiseg, corpus, *options) == expected
    assert scores(multiseg, corpus).keys() == expected.keys()


def test_baselines_count_all_their_topics_as_shared(corpus):
    assert scores(multiseg, corpus, "--baseline", "fine")["alignment_precision"] == 1
    assert scores(multiseg, corpus, "--baseline", "Pipeline")["segment_ratio"] <= 1


@pytest.mark.parametrize("choice", [(), ("--paper", "SS+C"), ("--baseline", "C99")])
def test_the_choi_layout_with_the_count_given(tmp_path, cats, banks, choice):
    (tmp_path / "0.ref").write_text("\n".join(["=" * 10, *cats, "=" * 10, *banks]))
    assert scores(graphseg, tmp_path, "--count-given", *choice)["boundary_f1"] == 1


def test_both_output_formats(corpus):
    options = corpus, "--baseline", "BayesSeg", "--params", '{"n_segments": 1}'
    lines = run(graphseg, *options).stdout.splitlines()
    assert [line.split() for line in lines[:2]] == [["documents", "2"], ["pk", "0.333"]]
    saved = json.loads(run(graphseg, *options, "-f", "json").stdout)
    assert (saved["format"], saved["documents"], saved["scores"]["segment_ratio"]) == (1, 2, 0.5)


@pytest.mark.parametrize("program", [multiseg, graphseg])
def test_mistakes_are_named(program, corpus):
    baseline = "Fine" if program is multiseg else "C99"
    for arguments, message in [
        ([corpus.with_name("absent")], "absent: No such file"),
        ([corpus, "--params", "[1]"], "JSON object"),
        ([corpus, "--params", '{"colour": 1}'], "Invalid parameter 'colour'"),
        ([corpus, "--paper", "best"], "must be one of"),
        ([corpus, "--baseline", baseline, "--lexicon", "none"], "--lexicon does not apply"),
    ]:
        result = run(program, *arguments)
        assert result.exit_code == 2
        assert message in result.stderr

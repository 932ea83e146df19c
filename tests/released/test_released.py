"""What each release offered still works. Each folder's fixtures were made with its release."""

import inspect
import json
import lzma
import pickle
import pkgutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import multiseg
from multiseg.cli import main
from multiseg.io import write

HERE = Path(__file__).parent
RELEASES = ("d4c2c72", "9ed644b")
NAMES, FLAGS, ALL_RESULTS = (
    {release: json.loads((HERE / release / f"{name}.json").read_bytes()) for release in RELEASES}
    for name in ("names", "flags", "results")
)
ALL_PICKLES = {
    release: pickle.loads(lzma.decompress((HERE / release / "pickles.xz").read_bytes()))
    for release in RELEASES
}
RESULTS, PICKLES = ALL_RESULTS["d4c2c72"], ALL_PICKLES["d4c2c72"]
# CHANGELOG.md gives the upgrade step for each.
RESPELT = {"--n-jobs": "--jobs", "--text-column": "--text-field"}

pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle")


@pytest.fixture(scope="module")
def texts():
    folder = HERE.parents[1] / "examples" / "bridge"
    return [path.read_text("utf-8") for path in sorted(folder.glob("*.txt"))]


@pytest.mark.parametrize("release", RELEASES)
def test_every_call_that_worked_still_binds(release):
    for name, released in NAMES[release].items():
        home, _, last = name.rpartition(".")
        if ":" in home and last in getattr(pkgutil.resolve_name(home), "__annotations__", ()):
            continue  # a field; the class's own signature covers it
        found = pkgutil.resolve_name(name)
        if released is None:
            continue
        current = dict(inspect.signature(found).parameters)
        order = list(current)
        for place, (key, kind, *default) in enumerate(released):
            parameter = current.pop(key)
            assert kind == "KEYWORD_ONLY" or (order[place], parameter.kind.name) == (key, kind), (
                name
            )
            assert not default or [repr(parameter.default)] == default, (name, key)
        assert all(p.default is not p.empty or "VAR" in p.kind.name for p in current.values()), name


@pytest.mark.parametrize(("release", "command"), [(r, c) for r in RELEASES for c in FLAGS[r]])
def test_every_flag_and_choice_remains(release, command):
    program, name = command.split()
    options = pkgutil.resolve_name(f"{program}.cli:main").commands[name].params
    current = {flag: option for option in options for flag in option.opts + option.secondary_opts}
    for flag, choices in FLAGS[release][command].items():
        flag = RESPELT.get(flag, flag)
        assert set(choices) <= set(getattr(current[flag].type, "choices", ()))


@pytest.mark.parametrize(
    ("release", "name"),
    [(r, n) for r in RELEASES for n, found in ALL_RESULTS[r].items() if "labels" in found],
)
def test_a_fitted_estimator_keeps_its_results_and_goes_on_working(release, name, texts):
    model, expected = pickle.loads(ALL_PICKLES[release][name]), ALL_RESULTS[release][name]
    assert [labels.tolist() for labels in model.labels_] == expected["labels"]
    assert repr(model).startswith(type(model).__name__)
    if "keywords" in expected:
        assert list(map(list, model.keywords_)) == expected["keywords"]
        assert [s.labels.tolist() for s in model.segmentations_] == expected["labels"]
    (labels,) = pickle.loads(pickle.dumps(model)).predict(texts[:1])
    assert len(labels) == len(expected["labels"][0])
    if name == "MultiSegmenter.paper":
        assert [labels.tolist()] == expected["predicted"]
    elif name.startswith("MultiSegmenter"):
        assert labels[0] == expected["labels"][0][0]
    assert len(model.fit_predict(texts)) == 3


def test_the_other_estimators_go_on_working(texts):
    per_set, preparer, scorer = (
        pickle.loads(PICKLES[name]) for name in ("PerSet", "TextPreparer", "scorer")
    )
    assert [row.tolist() for row in per_set.labels_[0]] == RESULTS["MultiSegmenter"]["labels"]
    assert scorer(per_set, [texts], per_set.predict([texts])) == 0
    assert len(preparer.transform(texts)[0]) == 4


def test_documents_and_results_open_whole():
    document, talk, found, graph = (
        pickle.loads(PICKLES[name])
        for name in ("Document", "Document with times", "Segmentation", "TermGraph")
    )
    assert (document.name, document.blocks[0].title, document.metadata) == (
        "courier",
        "Bridges",
        {},
    )
    assert talk.blocks == ()
    assert "".join(segment.text for segment in found) == talk.text
    rows = json.loads(json.dumps(found.to_rows()))
    for row, expected in zip(rows, RESULTS["Segmentation"]["rows"], strict=True):
        assert expected.items() <= row.items()
    assert (found[0].headings, found[0].only_here, found[0].nearest) == ((), None, {})
    assert graph.to_networkx().number_of_edges() > 0


def test_lexicons_open_whole():
    lexicon, english = (pickle.loads(PICKLES[name]) for name in ("Lexicon", "Lexicon.english"))
    assert len(lexicon) == RESULTS["Lexicon"]["size"]
    assert list(map(list, lexicon.related("bridge", 3))) == RESULTS["Lexicon"]["related"]
    assert english.pmi("volcano", "lava") > 0


def stored(name):
    return pickle.loads(ALL_PICKLES["9ed644b"][name]), ALL_RESULTS["9ed644b"][name]


def plain(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("name", ["Comparison", "Comparison with a checklist", "Segmentation"])
def test_a_result_opens_whole_and_can_be_written(name, tmp_path):
    found, expected = stored(name)
    for row, old in zip(plain(found.to_rows()), expected["rows"], strict=True):
        assert old.items() <= row.items()
    topics = [[t.title, sorted(t.passages), sorted(t.missing_from.items())] for t in found.topics]
    assert plain(topics) == expected.get("topics", [])
    for suffix in ("txt", "json", "csv", "html", "xlsx"):
        write(getattr(found, "segmentations", found), tmp_path / f"a.{suffix}")
    assert expected["rows"][0]["title"] in (tmp_path / "a.txt").read_text("utf-8")


def test_changes_and_a_document_open_whole(tmp_path):
    (changes, expected), (document, held) = stored("Changes"), stored("Document")
    found = [[c.kind, c.alerts, [edit[:2] for edit in c.words]] for c in changes]
    assert plain(found) == expected["changes"]
    for suffix in ("txt", "md", "json", "html"):
        changes.save(tmp_path / f"a.{suffix}")
    assert len(json.loads((tmp_path / "a.json").read_bytes())["changes"]) == len(found)
    assert (document.text, document.asides, document.links) == (held["text"], (), ())


def test_a_pile_s_index_has_the_keys_that_it_had(tmp_path):
    pile = HERE.parents[1] / "examples" / "pile"
    CliRunner().invoke(main, ["align", str(pile), "--group", "-f", "json", "-o", f"{tmp_path}/"])
    old, new = (json.loads((f / "index.json").read_bytes()) for f in (HERE / "9ed644b", tmp_path))
    assert (new["format"], new["version"]) == (old["format"], multiseg.__version__)
    assert old["sets"][0].keys() <= new["sets"][0].keys()


def test_old_comparisons_of_many_sources_and_of_few_gain_statements():
    packed = Path(__file__).with_name("9ed644b") / "comparisons.xz"
    for comparison in pickle.loads(lzma.decompress(packed.read_bytes())):
        first, topic = comparison.segmentations[0], comparison.topics[-1]
        assert len(dict(first[0].nearest)) == first.n_sources - 1
        assert len(dict(topic.missing_from)) == first.n_sources - len(topic.passages)
        assert [s.text for s in comparison.statements[0]] == first.units

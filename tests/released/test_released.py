"""What d4c2c72 offered still works. The fixtures beside this file were made with that release."""

import inspect
import json
import lzma
import pickle
import pkgutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
NAMES, FLAGS, RESULTS = (
    json.loads((HERE / f"{name}.json").read_text("utf-8")) for name in ("names", "flags", "results")
)
PICKLES = pickle.loads(lzma.decompress((HERE / "pickles.xz").read_bytes()))
# CHANGELOG.md gives the upgrade step for each.
RESPELT = {"--n-jobs": "--jobs", "--text-column": "--text-field"}

pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle")


@pytest.fixture(scope="module")
def texts():
    folder = HERE.parents[1] / "examples" / "bridge"
    return [path.read_text("utf-8") for path in sorted(folder.glob("*.txt"))]


def test_every_call_that_worked_still_binds():
    for name, released in NAMES.items():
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


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_and_choice_remains(command):
    program, name = command.split()
    options = pkgutil.resolve_name(f"{program}.cli:main").commands[name].params
    current = {flag: option for option in options for flag in option.opts + option.secondary_opts}
    for flag, choices in FLAGS[command].items():
        flag = RESPELT.get(flag, flag)
        assert set(choices) <= set(getattr(current[flag].type, "choices", ()))


@pytest.mark.parametrize("name", [name for name in RESULTS if "labels" in RESULTS[name]])
def test_a_fitted_estimator_keeps_its_results_and_goes_on_working(name, texts):
    model, expected = pickle.loads(PICKLES[name]), RESULTS[name]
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

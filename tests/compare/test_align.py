import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import multiseg
from multiseg import Document, MultiSegmenter
from multiseg.compare.statements import _judge
from multiseg.io import write
from multiseg.results import CLAIM_THRESHOLD

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.filterwarnings("ignore:.*sets")


@pytest.fixture(scope="module")
def bridge():
    return multiseg.align(EXAMPLES / "bridge")


@pytest.fixture(scope="module")
def versions(cats, banks, volcanoes):
    return multiseg.align([" ".join(cats + banks), " ".join(cats + volcanoes + banks)])


def claims_of(comparison, order):
    """Every claim, with sources named by their place before they were put in `order`."""
    found = {}
    for source, segmentation in zip(order, comparison.segmentations, strict=True):
        for s in segmentation:
            missing = comparison.topics[s.topic].missing_from
            nearest = [(order[position], passage) for position, passage in s.nearest.items()]
            found[source, s.start] = s.only_here, nearest, {order[p]: v for p, v in missing.items()}
    return found


def test_topics_and_segments_agree(bridge):
    assert [topic.id for topic in bridge.topics] == list(range(len(bridge.topics)))
    for position, segmentation in enumerate(bridge.segmentations):
        for segment in segmentation:
            topic = bridge.topics[segment.topic]
            assert segment in topic.segments
            assert topic.shared == segment.shared == (len(topic.passages) > 1)
            assert sorted([*topic.passages, *topic.missing_from]) == [0, 1, 2]
            assert sorted([position, *segment.nearest]) == [0, 1, 2]
            for other, passage in segment.nearest.items():
                text = bridge.segmentations[other].document.text
                assert passage.text == text[passage.start_char : passage.stop_char]


def test_an_added_section_is_only_here_and_nothing_else_is(versions, volcanoes):
    segments = [s for segmentation in versions.segmentations for s in segmentation]
    claimed = [segment for segment in segments if segment.only_here >= CLAIM_THRESHOLD]
    assert "".join(segment.text for segment in claimed).strip() == " ".join(volcanoes)
    assert versions.topics[claimed[0].topic].missing_from[0] >= claimed[0].only_here
    assert "Only in document 2" in str(versions)


def test_the_nearest_passage_of_a_copy_is_the_copy(versions):
    for segment in versions.segmentations[0]:
        assert segment.nearest[1].text == segment.text.strip()


def test_the_order_of_the_sources_changes_no_claim(bridge):
    documents = [segmentation.document for segmentation in bridge.segmentations]
    for order in ([2, 1, 0], [1, 2, 0]):
        found = multiseg.align([documents[position].text for position in order])
        assert claims_of(found, order) == claims_of(bridge, [0, 1, 2])


def test_searching_in_parts_changes_no_claim(bridge, monkeypatch):
    monkeypatch.setattr(_judge, "_ROWS_AT_ONCE", 1)
    found = multiseg.align(EXAMPLES / "bridge")
    for ours, theirs in zip(found.to_rows(), bridge.to_rows(), strict=True):
        assert ours["only_here"] == pytest.approx(theirs["only_here"], abs=1e-3)


def test_labels_cost_no_search(bridge, monkeypatch):
    documents = [segmentation.document for segmentation in bridge.segmentations]
    with monkeypatch.context() as patch:
        patch.setattr(_judge, "find_candidates", None)
        assert len(multiseg.align(documents).topics) == len(bridge.topics)
        model = MultiSegmenter(random_state=0).fit(documents)
    assert tuple(model.segmentations_) == bridge.segmentations


@pytest.mark.filterwarnings("ignore:No usable word")
@pytest.mark.parametrize("topics", [None, ["Cats"]])
@pytest.mark.parametrize(
    "texts", [[""], ["", " "], ["Cats purr."], ["", "Cats purr."], ["?!", "..."]]
)
def test_next_to_no_text_gives_a_result_in_every_format(texts, topics, tmp_path):
    found = multiseg.align(texts, topics=topics)
    assert ["".join(s.text for s in own) for own in found.segmentations] == [
        t.strip() for t in texts
    ]
    for suffix in ("txt", "json", "jsonl", "csv"):
        found.save(tmp_path / f"out.{suffix}")
    assert len(json.loads((tmp_path / "out.json").read_text())["documents"]) == len(texts)


def test_json_words_each_claim_by_its_probability(versions):
    content = json.loads(write(versions.segmentations, format="json"))
    segments = [segment for document in content["documents"] for segment in document["segments"]]
    assert {(s["claim"], s["only_here"] >= 0.7) for s in segments} == {
        ("shared", False),
        ("only here", True),
    }
    absences = [absence for topic in content["topics"] for absence in topic["missing_from"]]
    assert {(a["document"], a["claim"]) for a in absences} == {("document 1", "not in")}


def test_part_of_a_comparison_names_no_other_source(bridge):
    content = json.loads(write(bridge.segmentations[::-1][:2], format="json"))
    assert not any(s["nearest"] for d in content["documents"] for s in d["segments"])
    assert {a["probability"] for t in content["topics"] for a in t["missing_from"]} == {None}


def test_a_comparison_pickles_and_displays(bridge, cats):
    copy = pickle.loads(pickle.dumps(bridge))
    assert (copy, str(copy)) == (bridge, str(bridge))
    hostile = Document.from_text(" ".join(["<script>x</script>.", *cats]), name="<b>")
    html = multiseg.align([hostile, " ".join(cats)], titler=lambda text: "<u>")._repr_html_()
    assert all(f"<{tag}>" not in html and f"&lt;{tag}&gt;" in html for tag in ("script", "u"))


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="no documents"):
        multiseg.align([])
    with pytest.raises(TypeError, match=r"align\(\) got an unexpected keyword argument 'topic'"):
        multiseg.align(["Cats purr."], topic=["Cats"])
    with pytest.raises((ValueError, ImportError), match=r"neither a folder|needs an extra"):
        multiseg.align(["Cats purr."], encoder="./absent")


def test_aligning_imports_neither_scikit_learn_nor_scipy():
    code = (
        "import sys, pathlib, multiseg; str(multiseg.align(pathlib.Path(sys.argv[1])));"
        "print({'sklearn', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-P", "-c", code, EXAMPLES / "bridge"]
    assert subprocess.check_output(command, text=True) == "set()\n"

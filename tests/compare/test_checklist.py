import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import multiseg
from multiseg.cli import main
from multiseg.compare import read_checklist

EXAMPLES = Path(__file__).parents[2] / "examples"
LEASES, CHECKLIST = EXAMPLES / "leases", EXAMPLES / "checklist.txt"


def headings(topic):
    return [
        " ".join(line.strip("# ") for s in own for line in s.text.splitlines() if line[:3] == "## ")
        for own in topic.passages.values()
    ]


@pytest.fixture(scope="module")
def leases():
    return multiseg.align(LEASES, topics=CHECKLIST)


def test_each_clause_goes_to_its_topic_whatever_its_heading(leases):
    assert {topic.title: headings(topic) for topic in leases.topics if topic.listed} == {
        "Rent": ["1. Rent", "Monthly payments", "A. Rent and charges"],
        "Deposit": ["2. Security deposit", "Deposit"],
        "Pets": ["4. Animals", "C. Pets"],
        "Termination": ["5. Termination", "Ending the lease", "D. Notice"],
        "Smoking": [],
    }
    assert [topic.listed for topic in leases.topics[:6]] == [True] * 5 + [False]
    assert list(leases.topics[4].nearest) == [0, 1, 2]


@pytest.mark.parametrize(("topic", "lease"), [(1, 2), (2, 1), (4, 0), (4, 1), (4, 2)])
def test_each_lease_is_said_to_lack_what_it_lacks(leases, topic, lease):
    assert leases.topics[topic].answers[lease].status == "not in"
    assert leases.topics[topic].missing_from[lease] >= 0.7


def test_a_source_that_uses_a_topics_name_is_never_said_to_lack_it(cats, banks):
    aside = " ".join([*banks[:6], "The bank lends to a vet for whiskers too.", *banks[6:]])
    (topic, *_) = multiseg.align([" ".join(cats), aside], topics=["Whiskers"]).topics
    assert topic.answers[1].status != "not in"
    assert topic.missing_from.get(1, 0) <= 0.5


def test_text_on_no_listed_topic_is_still_aligned(leases):
    others = [[s.text.split("\n")[0] for s in t.segments] for t in leases.topics if not t.listed]
    assert ["## 3. Repairs and maintenance", "## Upkeep", "## B. Repairs"] in others
    assert "parking space" in str(leases)


def test_the_order_of_the_sources_changes_nothing(leases):
    documents = [own.document for own in leases.segmentations]
    turned = multiseg.align(documents[::-1], topics=CHECKLIST)
    for ours, theirs in zip(leases.topics[:5], turned.topics[:5], strict=True):
        assert set(ours.segments) == set(theirs.segments)


def test_the_grid_has_a_row_for_each_source(leases, tmp_path):
    documents = [own.document for own in leases.segmentations]
    documents[0] = replace(documents[0], page_starts=np.array([0, documents[0].text.index("## 4")]))
    multiseg.align(documents, topics=CHECKLIST).save(tmp_path / "grid.csv")
    with open(tmp_path / "grid.csv", newline="", encoding="utf-8") as file:
        alder, birch, cedar = csv.DictReader(file)
    assert ("one cat" in alder["Pets"], alder["Pets: pages"]) == (True, "2")
    assert float(alder["Pets: probability"]) > 0.5
    assert cedar["Smoking"] == "(not in this document)"
    assert "parking space" in birch["other text"]


def test_the_command_writes_one_header_for_several_sets(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "lease.md").write_bytes((LEASES / "alder.md").read_bytes())
    arguments = ["align", str(tmp_path), "--sets", "--topics", str(CHECKLIST), "-f", "csv"]
    rows = csv.reader(CliRunner().invoke(main, arguments).stdout.splitlines(keepends=True))
    assert [row[0] for row in rows] == ["set", "a", "b"]


def test_a_reference_gives_its_sections_and_is_no_source():
    found = multiseg.align([LEASES / "birch.md", LEASES / "cedar.md"], against=LEASES / "alder.md")
    assert len(found.segmentations) == 2
    assert {topic.title: headings(topic) for topic in found.topics if topic.listed} == {
        "1. Rent": ["Monthly payments", "A. Rent and charges"],
        "2. Security deposit": ["Deposit"],
        "3. Repairs and maintenance": ["Upkeep", "B. Repairs"],
        "4. Animals": ["C. Pets"],
        "5. Termination": ["Ending the lease", "D. Notice"],
    }


def test_a_reference_without_headings_is_cut_by_topic(cats, banks):
    items = read_checklist(None, " ".join(cats + banks))
    assert [item.reference.text for item in items] == [" ".join(cats), " ".join(banks)]


def test_a_correction_overrules_the_checklist():
    passage = {"text": "## 4. Animals", "until": "left to bark."}
    move = {"kind": "move", "passage": passage, "topic": "smoking"}
    found = multiseg.align(LEASES, topics=CHECKLIST, corrections=[move])
    assert (found.topics[4].title, headings(found.topics[4])[0]) == ("Smoking", "4. Animals")
    assert found.topics[4].segments[0].topic_confidence == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_is_read_as_people_write_it(tmp_path, encoding):
    lines = [
        "# Ours",
        "- [ ] Fees: what it costs",
        "  > A fee: 5 a day.",
        "",
        "> # 2 is free",
        "2. Opt-out – saying no",
        "Law\twhose",
        "9:30 rule",
    ]
    (tmp_path / "list.txt").write_bytes("\r\n".join(lines).encode(encoding))
    assert [item[:3] for item in read_checklist(tmp_path / "list.txt", None)] == [
        ("Fees", "what it costs", ("A fee: 5 a day.", "# 2 is free")),
        ("Opt-out", "saying no", ()),
        ("Law", "whose", ()),
        ("9:30 rule", "", ()),
    ]


def test_an_example_may_be_a_line_of_its_topic_or_the_next_entry():
    one, other = (
        ["Pets: cats\n  > No dogs.\n>\n> No fish."],
        ["Pets: cats", "> No dogs.", ">No fish."],
    )
    assert read_checklist(one, None) == read_checklist(other, None)
    assert read_checklist(one, None)[0][:3] == ("Pets", "cats", ("No dogs.", "No fish."))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"topics": "list.txt"}, r"Path\('checklist.txt'\)"),
        ({"topics": ["> Alone.", "Fees"]}, "no topic above it"),
        (
            {"corrections": [{"kind": "answer", "topic": "A", "passages": ["Cats"]}]},
            "checklist too",
        ),
        ({"topics": []}, "has no topic"),
        ({"topics": ["Fees", "fees: again"]}, "'fees' twice"),
        ({"topics": [": nameless"]}, "has no name"),
        ({"topics": [f"Topic {i}" for i in range(201)]}, "limit of 200"),
        ({"topics": ["Fees"], "against": "Text."}, "not both"),
        ({"against": " "}, "has no text"),
        ({"topics": ["Fees"], "method": "printed"}, "published models"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        multiseg.align(["Cats purr."], **arguments)

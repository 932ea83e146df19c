import json
import random
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import multiseg
from multiseg import Document
from multiseg.cli import main
from multiseg.compare import read_corrections
from multiseg.compare.corrections import Finder
from multiseg.compare.corrections._labels import Relabelling
from multiseg.io import write
from multiseg.sampler import Settings, fit_set

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def pair(cats, banks, volcanoes):
    texts = {"a.txt": cats + banks[:6], "b.txt": banks[6:] + volcanoes}
    return [Document.from_text(" ".join(units), name=name) for name, units in texts.items()]


def at(comparison, words):
    (segment,) = (s for own in comparison.segmentations for s in own if words in s.text)
    return segment


def entry(kind, passage, **fields):
    return {"kind": kind, "passage": passage, **fields}


def test_every_kind_in_a_file_of_format_1_holds(pair):
    found = multiseg.align(pair, corrections=Path(__file__).with_name("corrections-1.json"))
    assert at(found, "Sharp claws").text.startswith("Sharp claws")
    assert at(found, "The central bank") == at(found, "Older cats")
    magma = found.topics[at(found, "Magma collects").topic]
    assert (magma.title, [s.stop - s.start for s in magma.segments]) == ("Magma", [2])
    assert at(found, "A young cat").title == "Sleep"
    assert at(found, "A caldera").topic == at(found, "Regulators").topic
    assert at(found, "Purring").title == at(found, "Geologists date").title == "Odds"
    assert at(found, "Purring").topic == at(found, "Geologists date").topic


def test_a_title_alone_moves_nothing(pair):
    before = multiseg.align(pair)
    after = multiseg.align(pair, corrections=[entry("title", "A caldera", title="Craters")])
    assert [row["stop"] for row in after.to_rows()] == [row["stop"] for row in before.to_rows()]
    assert after.topics[at(after, "A caldera").topic].title == "Craters"


def test_a_cut_or_a_join_moves_a_whole_side_and_nothing_else():
    def starts(*corrections):
        found = multiseg.align(EXAMPLES / "bridge", corrections=corrections)
        return [[segment.start for segment in own] for own in found.segmentations]

    *others, post = starts()
    assert starts(entry("no_cut", "The trouble lies")) == [*others, [s for s in post if s != 5]]
    assert starts(entry("cut", "Shuttle buses link")) == [*others, sorted([*post, 3])]


def test_a_merge_takes_in_the_passages_of_other_sources():
    found = multiseg.align(EXAMPLES / "bridge", corrections=EXAMPLES / "corrections.json")
    merged = found.topics[at(found, "Shop owners near").topic]
    assert (merged.title, list(merged.passages)) == ("Disruption", [0, 1, 2])


def test_moves_to_two_passages_of_one_topic_do_not_part_it(pair):
    moves = [
        entry("move", "A young cat sleeps", to="Each bank lends"),
        entry("move", "Geologists date old", to="Regulators tell banks"),
    ]
    found = multiseg.align(pair, corrections=moves)
    assert at(found, "A young cat").topic == at(found, "Geologists date").topic


def test_a_correction_survives_new_names_wrapping_and_edits_elsewhere(pair):
    cut = entry(
        "cut", {"text": "Sharp claws let the cat climb", "before": "coat.", "document": "a.txt"}
    )
    edited = "A new opening. " + pair[0].text.replace(
        "coat. Sharp claws let", "pelt. SHARP claws\nlet"
    )
    found = multiseg.align([pair[1].text, edited], corrections=[cut])
    assert at(found, "SHARP").text.startswith("SHARP")
    assert found.segmentations[0].corrections[0]["passage"]["units"] == [1, 6, 7]


def test_hints_choose_between_copies(cats):
    text = " ".join([*cats[:4], cats[0], *cats[4:]])
    copies = [Document.from_text(text, name=f"in/{name}") for name in "ab"]
    cut = entry("cut", {"text": cats[0], "before": "every meal.", "document": "b"})
    (applied,) = multiseg.align(copies, corrections=[cut]).segmentations[0].corrections
    assert applied["passage"]["units"] == [1, 4, 5]
    with pytest.warns(UserWarning, match="twice; quote more"):
        multiseg.align(copies, corrections=[entry("cut", cats[0])])


def test_one_that_no_longer_applies_warns_and_the_rest_hold(pair):
    corrections = [entry("cut", "Dogs bark"), entry("cut", "Sharp claws")]
    with pytest.warns(UserWarning, match='correction 1 .* no longer applies.*"Dogs bark"'):
        found = multiseg.align(pair, corrections=corrections)
    assert at(found, "Sharp claws").text.startswith("Sharp claws")


CLAWS, OWNERS = "Sharp claws", "Pet owners"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (entry("cut", CLAWS), entry("no_cut", CLAWS)),
        (entry("move", CLAWS, topic="A"), entry("move", CLAWS, topic="B")),
        (entry("title", CLAWS, title="A"), entry("title", CLAWS, title="B")),
        (entry("move", CLAWS, to=None), entry("move", "A caldera", to=CLAWS)),
        (entry("cut", OWNERS), entry("move", {"text": CLAWS, "until": "sofa."}, topic="A")),
        (entry("cut", OWNERS), entry("merge", OWNERS, **{"with": CLAWS})),
        ({"kind": "topic", "passages": [CLAWS]}, {"kind": "topic", "passages": [OWNERS, CLAWS]}),
    ],
)
def test_a_contradiction_names_both_and_no_other(pair, first, second):
    with pytest.raises(ValueError, match=r"contradict.*correction 1 \(.*correction 3 \(") as caught:
        multiseg.align(pair, corrections=[first, entry("cut", "Lava flows"), second])
    assert "correction 2" not in str(caught.value)


@pytest.mark.parametrize("topics", [None, ["Cats", "Banks"]])
def test_any_corrections_all_hold_or_are_refused(pair, topics):
    rng, n_held = random.Random(0), 0
    units = [unit for document in pair for unit in document.units[1:]]
    for _ in range(15):
        corrections = []
        for _ in range(rng.randint(2, 7)):
            kind, (one, other) = (
                rng.choice(["cut", "no_cut", "move", "merge"]),
                rng.sample(units, 2),
            )
            move = rng.choice([{"to": other}, {"to": None}, {"topic": rng.choice(["Cats", "New"])}])
            corrections.append(
                entry(kind, one, **{"move": move, "merge": {"with": other}}.get(kind, {}))
            )
        try:
            found = multiseg.align(pair, topics=topics, corrections=corrections)
        except ValueError as error:
            if "these corrections contradict each other" not in str(error):
                raise
            continue
        n_held += 1
        for correction in corrections:
            segment = at(found, correction["passage"])
            if correction["kind"] in ("cut", "no_cut"):
                assert segment.text.startswith(correction["passage"]) == (
                    correction["kind"] == "cut"
                )
            elif other := correction.get("to") or correction.get("with"):
                assert segment.topic == at(found, other).topic
            elif "topic" in correction:
                assert found.topics[segment.topic].title == correction["topic"]
            else:
                assert found.topics[segment.topic].segments == (segment,)
    assert n_held >= 8


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "are written as"),
        ('{"format": 2, "corrections": []}', "reads corrections of format 1"),
        ([{"kind": "split"}], "correction 1: .*'kind' is one of"),
        ([entry("move", "x")], "'move' takes 'passage' and 'to', or"),
        ([entry("cut", " ")], "must be some text"),
        ([entry("cut", {"txt": "x"})], "no 'txt'"),
        ([{"kind": "topic", "passages": "x"}], "must be a list"),
        ([{"kind": "topic", "passages": [], "continues": []}], "one or more"),
        ([entry("cut", "x", round=0)], "'round' must be a whole number"),
        ([entry("cut", {"text": "x", "units": [0, -1, 2]})], "three whole numbers"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    text = (
        content if isinstance(content, str) else json.dumps({"format": 1, "corrections": content})
    )
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(ValueError, match=rf"bad\.json.*{message}"):
        read_corrections(tmp_path / "bad.json")


def test_the_command_takes_several_files(tmp_path):
    more = {"format": 1, "corrections": [entry("title", "Repairs will cost", title="Coût")]}
    (tmp_path / "more.json").write_text(json.dumps(more, ensure_ascii=False), "utf-16")
    files = [
        "--corrections",
        EXAMPLES / "corrections.json",
        "--corrections",
        tmp_path / "more.json",
    ]
    printed = (
        CliRunner().invoke(main, list(map(str, ["align", EXAMPLES / "bridge", *files]))).stdout
    )
    assert ": Disruption\n" in printed
    assert ": Coût\n" in printed


def labels(comparison):
    return [own.labels.tolist() for own in comparison.segmentations]


@pytest.fixture(scope="module")
def trio(cats, banks, volcanoes):
    """Three sources with the same three topics, and the four units of each passage."""
    parts = [[own[4 * n : 4 * n + 4] for own in (cats, banks, volcanoes)] for n in range(3)]
    sources = [
        Document.from_text("\n\n".join(map(" ".join, own)), name=f"{n}.txt")
        for n, own in enumerate(parts)
    ]
    return sources, parts


def laid(seen, documents, *corrections):
    """What corrections make of given labels, written as one digit a unit."""
    finder = Finder(fit_set(documents, Settings(random_state=0)))
    read = read_corrections(corrections)
    found = finder.find_all(quote for one in read for quote in one.quotes)
    places = {one: {quote: found[quote].runs for quote in one.quotes} for one in read}
    given = [np.array(list(map(int, own))) for own in seen]
    change = Relabelling(places, given, max(map(max, given)) + 1, {}, 0)
    return ["".join(map(str, own)) for own in change.labels], change.titles


SEEN = ["000011112222"] * 3


def test_an_earlier_reports_file_moves_the_passages_and_not_their_topic(trio):
    sources, parts = trio
    text = [[" ".join(units) for units in own] for own in parts]
    # Most of the entry is on the topic that the passages leave. The one that stayed comes first.
    moved = {"kind": "topic", "passages": [text[0][0], text[0][1], text[1][1]]}
    left = {"kind": "topic", "passages": [text[2][1]]}
    expected = ["000000002222", "000000002222", "000011112222"]
    assert laid(SEEN, sources, moved, left)[0] == laid(SEEN, sources, left, moved)[0] == expected
    # Both open with that topic, and only one of them has another to take.
    moved["passages"] = [text[0][1], text[1][1], text[2][0]]
    assert laid(SEEN, sources, moved, left)[0] == expected


def test_a_move_to_a_passage_that_moves_follows_it(trio):
    sources, parts = trio
    first, second, third = parts[0][0][0], parts[1][1][0], parts[2][2][0]
    moves = entry("move", first, to=second), entry("move", second, to=third)
    assert laid(SEEN, sources, *moves)[0] == ["200011112222", "000021112222", SEEN[2]]


def test_a_cut_and_a_no_cut_move_a_cut(trio):
    sources, parts = trio
    corrections = entry("no_cut", parts[0][1][0]), entry("cut", parts[0][0][3])
    assert laid(SEEN, sources, *corrections)[0] == ["000111112222", *SEEN[1:]]


def test_two_titles_part_what_the_model_now_finds_to_be_one_topic(trio):
    sources, parts = trio
    titles = [entry("title", parts[n][0][1], title=title) for n, title in enumerate("AB")]
    assert laid(SEEN, sources, *titles) == ([SEEN[0], "333311112222", SEEN[2]], {0: "A", 3: "B"})


def test_a_title_on_a_quotation_across_a_cut_moves_nothing(trio):
    sources, parts = trio
    across = " ".join([parts[0][0][3], *parts[0][1][:2]])
    assert laid(SEEN, sources, entry("title", across, title="A")) == (SEEN, {1: "A"})


def test_a_later_round_may_undo_an_earlier_one(pair):
    rounds = [entry("no_cut", CLAWS, round=2), entry("cut", CLAWS)]
    assert labels(multiseg.align(pair, corrections=rounds)) == labels(multiseg.align(pair))


def test_an_edited_passage_is_found_again_in_its_own_source(trio):
    sources, parts = trio
    old = " ".join(parts[1][0][1:3])
    new = old.replace(" the ", " one ", 1).replace(".", ", as a rule.", 1)
    edited = Document.from_text(sources[1].text.replace(old, new), name="1.txt")
    copy = Document.from_text(sources[1].text, name="copy.txt")
    move = entry("move", {"text": old, "document": "1.txt"}, topic="Mine", note="Ask Ann")
    with pytest.warns(UserWarning, match="now applies to the edited wording"):
        found = multiseg.align([sources[0], copy, edited], corrections=[move])
    (mine,) = (topic for topic in found.topics if topic.title == "Mine")
    assert [(n, own.text.strip()) for n, (own,) in mine.passages.items()] == [(2, new)]
    # Neither the note nor the old wording travels in a report.
    with pytest.warns(UserWarning, match="edited wording"):
        page = write(multiseg.align([edited], corrections=[move]).segmentations, format="html")
    assert [words for words in ("Ask Ann", parts[1][0][1]) if words in page] == []


def test_other_sentences_on_its_subject_are_not_taken_for_a_removed_passage(trio):
    sources, parts = trio
    old = " ".join(parts[1][0][1:3])
    edited = Document.from_text(sources[1].text.replace(old, ""), name="1.txt")
    move = entry("move", {"text": old, "document": "1.txt"}, topic="Mine")
    with pytest.warns(UserWarning, match="no longer applies"):
        found = multiseg.align([sources[0], edited], corrections=[move])
    assert not any(segment.edited for own in found.segmentations for segment in own)


def test_the_titler_is_asked_about_a_new_topic_and_no_other_again(pair):
    asked = []

    def titler(text):
        asked.append(text)
        return f"Title {len(asked)}"

    n_before = len(multiseg.align(pair, titler=titler).topics)
    asked.clear()
    found = multiseg.align(pair, corrections=[entry("move", CLAWS, to=None)], titler=titler)
    assert asked[n_before:] == [at(found, CLAWS).text]
    assert at(found, CLAWS).title == f"Title {n_before + 1}"

import csv
import io
import json
import pickle
import random
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import multiseg.scorers
from multiseg import Document
from multiseg.cli import _parts, main
from multiseg.compare import _align
from multiseg.compare.answers import _search
from multiseg.index import _analysed
from multiseg.io import write
from multiseg.results import departures

EXAMPLES = Path(__file__).parents[2] / "examples"
LEASES, CHECKLIST = EXAMPLES / "leases", EXAMPLES / "checklist.txt"
TEMPLATE = """\
1. Payment. The buyer pays each invoice within 30 days of its date.

2. Delivery. The seller delivers the goods to the buyer's warehouse. The seller may not send part \
of an order.

3. This agreement is governed by the law of Ireland, and its courts decide every dispute.
"""
SIGNED = """\
1. Delivery. The seller delivers the goods to the buyer's warehouse. The seller may send part of \
an order.

2. Publicity. Each side may name the other in advertising, brochures and press releases.

3. Payment. The buyer pays each invoice within 90 days of its date.

4. This agreement is governed by the law of Ireland, and its courts decide every dispute.
"""


@pytest.fixture(scope="module")
def leases():
    return multiseg.align(LEASES, topics=CHECKLIST)


def listed(comparison):
    return [topic for topic in comparison.topics if topic.listed]


def check_agreement(comparison):
    """All that is said of a listed topic follows from its answers."""
    for topic in listed(comparison):
        for position, (answer, own) in enumerate(
            zip(topic.answers, comparison.segmentations, strict=True)
        ):
            spans = sorted((quote.start_char, quote.stop_char) for quote in answer.quotes)
            assert all(
                q.text == own.document.text[q.start_char : q.stop_char] for q in answer.quotes
            )
            assert sum(spans, ()) == tuple(sorted(sum(spans, ())))
            assert (position in topic.passages) == (answer.status == "found")
            assert (topic.missing_from.get(position, 0) >= 0.7) == (answer.status == "not in")
            for start, stop in spans if answer.status == "found" else ():
                (holder,) = (
                    s for s in topic.passages[position] if s.start_char <= start < s.stop_char
                )
                assert stop <= holder.stop_char
                assert holder.topic_confidence == answer.probability >= 0.5
            if answer.status != "found":
                assert answer.quotes == ((topic.nearest[position],) if len(own) else ())
            assert "".join(s.text for s in own) == own.document.text or not len(own)


def test_an_answer_is_the_clause_with_its_place_and_values(leases):
    answer = leases.topics[1].answers[0]
    assert answer.quotes[0].text.startswith("Before moving in")
    assert answer.quotes[0].text.endswith("any damage.")
    assert answer.quotes[0].headings[-1] == "2. Security deposit"
    assert answer.values == ("1,800", "thirty days")
    check_agreement(leases)
    assert pickle.loads(pickle.dumps(leases)).topics[1].answers[0] == answer


def test_the_text_is_analysed_once_and_the_set_fitted_once(monkeypatch):
    calls = []

    def counting(module, name):
        function = getattr(module, name)

        def count(documents, *others, **named):
            calls.extend([name] * any(document.name for document in documents))
            return function(documents, *others, **named)

        monkeypatch.setattr(module, name, count)

    counting(_align, "fit_set")
    counting(_analysed, "analyze")
    counting(multiseg.scorers, "cut_probabilities")
    entry = {"kind": "answer", "topic": "Pets", "passages": ["No dogs are allowed"]}
    multiseg.align(LEASES, topics=CHECKLIST, corrections=[entry])
    assert sorted(calls) == ["analyze", "cut_probabilities", "fit_set"]


def test_one_sentence_may_answer_two_topics(cats):
    both = "Smoking and barbecues are forbidden on the balcony."
    text = "\n\n".join([*cats[:5], both, *cats[5:]])
    found = multiseg.align([text], topics=["Smoking", "Barbecues"])
    assert [topic.answers[0].quotes[0].text for topic in listed(found)] == [both, both]
    assert [topic.passages[0][0].text.strip() for topic in listed(found)] == [both, both]
    check_agreement(found)


def test_a_quote_takes_in_its_list_and_no_more(cats):
    clause = "The fee does not cover:\n\n(a) postage;\n\n(b) customs duties; or\n\n(c) storage."
    text = "\n\n".join([*cats[:4], clause, *cats[4:]])
    (topic, *_) = multiseg.align([text], topics=["Customs duties"]).topics
    assert [quote.text for quote in topic.answers[0].quotes] == [clause]


def test_a_sentence_that_fills_pages_is_quoted_in_part(cats):
    filler = "; ".join(sentence.rstrip(".").lower() for sentence in cats * 8)
    text = f"{filler}; the tenant insures the flat against fire; {filler}."
    (topic, *_) = multiseg.align([text], topics=["Fire insurance"]).topics
    (quote,) = topic.answers[0].quotes
    assert "insures the flat against fire" in quote.text[:600]
    assert len(quote.text) <= 900


def test_an_example_finds_what_the_name_does_not():
    (topic, *_) = multiseg.align(
        LEASES, topics=["Item K\n> The owner mends the roof and repairs the heating."]
    ).topics
    assert [(a.status, a.quotes[0].headings[-1]) for a in topic.answers] == [
        ("found", "3. Repairs and maintenance"),
        ("found", "Upkeep"),
        ("found", "B. Repairs"),
    ]


def test_a_settled_cell_teaches_the_others_and_confirms_none():
    chosen = {"text": "The landlord keeps the roof", "until": "fall to the tenant."}
    entries = [
        {"kind": "answer", "topic": "item k", "passages": [chosen]},
        {"kind": "answer", "topic": "Pets", "document": "cedar.md", "passages": []},
    ]
    found = multiseg.align(LEASES, topics=["Item K", "Pets", "Rent"], corrections=entries)
    taught, pets, _ = listed(found)
    assert [(a.status, a.confirmed) for a in taught.answers] == [
        ("found", True),
        *[("found", False)] * 2,
    ]
    assert [a.quotes[0].headings[-1] for a in taught.answers[1:]] == ["Upkeep", "B. Repairs"]
    assert taught.examples == (taught.answers[0].quotes[0].text,)
    assert max(answer.probability for answer in taught.answers[1:]) < taught.answers[0].probability
    assert [(a.status, a.confirmed) for a in pets.answers[::2]] == [
        ("found", False),
        ("not in", True),
    ]
    check_agreement(found)


def test_a_merge_confirms_no_cell_of_a_source_that_it_does_not_quote():
    merge = {
        "kind": "merge",
        "passage": "The landlord keeps the roof",
        "with": "The tenant may keep",
    }
    found = multiseg.align(LEASES, topics=["Pets", "Rent"], corrections=[merge])
    assert [answer.confirmed for answer in found.topics[0].answers] == [True, False, False]
    check_agreement(found)


def test_an_answer_is_for_one_source_even_among_copies(cats):
    entry = {"kind": "answer", "topic": "Sleep", "passages": [cats[1]]}
    arguments = {"sources": [" ".join(cats)] * 2, "topics": ["Sleep"]}
    found = multiseg.align(**arguments, corrections=[entry | {"document": "document 2"}])
    assert [answer.confirmed for answer in found.topics[0].answers] == [False, True]
    for stale, cause in [
        (entry, "several sources"),
        (entry | {"topic": "Gone"}, "no topic 'Gone'"),
        (entry | {"document": "lost.txt", "passages": []}, "no source is named"),
    ]:
        with pytest.warns(UserWarning, match=cause):
            found = multiseg.align(**arguments, corrections=[stale])
        assert not any(answer.confirmed for answer in found.topics[0].answers)


def test_each_clause_of_a_template_shows_how_it_was_changed():
    found = multiseg.align([SIGNED], against=TEMPLATE)
    payment, delivery, law = (topic.answers[0] for topic in listed(found))
    assert [topic.title for topic in listed(found)][:2] == ["1. Payment", "2. Delivery"]
    (edit,) = payment.changes[0].words
    assert ("30" in edit.old, "90" in edit.new, "number" in edit.alerts) == (True, True, True)
    assert SIGNED[edit.new_start :].startswith(edit.new)
    assert "negation" in delivery.alerts
    assert (law.status, law.changes) == ("found", ())
    extra = [s.text for topic in found.topics if not topic.listed for s in topic.segments]
    assert "".join(extra).strip() == SIGNED.split("\n\n")[1]
    assert "not in the reference" in str(found)
    check_agreement(found)


def test_a_clause_that_was_drafted_apart_lists_no_edits():
    anew = SIGNED.replace(
        "The buyer pays each invoice within 90 days of its date.",
        "Every invoice falls due for settlement four weeks after being received, by post or email.",
    )
    found = multiseg.align([anew, SIGNED], against=TEMPLATE)
    apart, edited = (departures(answer) for answer in found.topics[0].answers)
    assert apart == "Differs throughout: read both"
    assert edited.startswith("Differs: “30")


def test_a_shared_prefix_is_no_answer(cats):
    clause = "Neither side may solicit the staff of the other."
    text = "\n\n".join(["This is a non-disclosure agreement.", *cats[:4], clause, *cats[4:]])
    topics = ["Non-solicitation"]
    has, lacks = multiseg.align([text, text.replace(clause, "")], topics=topics).topics[0].answers
    assert (has.status, has.quotes[0].text) == ("found", clause)
    assert lacks.probability < 0.5


def test_a_list_may_be_in_another_language():
    topics = [
        "Miete: wie viel monatlich zu zahlen ist",
        "Haustiere: Katzen, Hunde und andere Tiere",
    ]
    rent, pets = listed(multiseg.align(LEASES, topics=topics))
    assert [a.quotes[0].headings[-1] for a in (*rent.answers, *pets.answers[::2])] == [
        "1. Rent", "Monthly payments", "A. Rent and charges", "4. Animals", "C. Pets",
    ]  # fmt: skip
    assert "not in" not in [a.status for a in (*rent.answers, *pets.answers[::2])]


def test_every_format_has_the_same_answers(tmp_path):
    sums = Document.from_text("=SUM(A1) is the deposit, of €900.\n\nCats purr.", name="=x")
    found = multiseg.align([*sorted(LEASES.iterdir()), sums], topics=CHECKLIST)
    found.save(tmp_path / "grid.xlsx")
    book = openpyxl.load_workbook(tmp_path / "grid.xlsx")
    assert (book.sheetnames, book.active.freeze_panes) == (
        ["Checklist", "Quotes", "Other text"],
        "B2",
    )
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    table = list(csv.DictReader(io.StringIO(write(found.segmentations, format="csv"))))
    topics = json.loads(write(found.segmentations, format="json"))["topics"]
    fills, lines = {}, iter(str(found).splitlines())
    for topic in listed(found):
        for position, answer in enumerate(topic.answers):
            cell, entry = (
                book.active.cell(position + 2, topic.id + 2),
                topics[topic.id]["answers"][position],
            )
            assert table[position][f"{topic.title}: status"] == entry["status"] == answer.status
            assert cell.value.lower().startswith(answer.status)
            assert fills.setdefault(cell.fill.fgColor.rgb, answer.status) == answer.status
            assert any(f"  {answer.status:7}  {answer.probability:.2f}" in line for line in lines)
            assert entry["quotes"][0]["text"] == answer.quotes[0].text
            if answer.status == "found":
                assert answer.quotes[0].text in table[position][topic.title]
                assert answer.quotes[0].text in cell.value
    assert book.active.row_dimensions[2].height > 60
    assert table[3]["Deposit: values"] == "€900"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(12))
def test_any_set_gives_answers_that_agree(seed, cats, banks, monkeypatch):
    draw = random.Random(seed)
    monkeypatch.setattr(_search, "_MOST_PAIRS", draw.choice([10, 10**6]))
    pieces = [
        *cats,
        *banks,
        "# Cats",
        "## Loans",
        "1. Fees:",
        "(a) none;",
        "- a",
        "…",
        "猫が寝る。",
        "the",
    ]
    texts = [
        draw.choice([" ", "\n", "\n\n"]).join(draw.choices(pieces, k=draw.choice([0, 1, 2, 9, 30])))
        for _ in range(draw.randint(1, 4))
    ]
    topics = draw.sample(
        ["Cats", "Loans: interest", "The", "X\n> …", f"Y\n> {cats[0]}", "猫"], draw.randint(1, 4)
    )
    check_agreement(multiseg.align(texts, topics=topics))


def test_many_documents_are_answered_in_parts_that_resume(tmp_path, monkeypatch):
    monkeypatch.setattr(_parts, "_SET_DOCUMENTS", 3)
    monkeypatch.setattr(_parts, "_PART_DOCUMENTS", 3)
    monkeypatch.setattr("multiseg.cli._jobs.TASK_CHARS", 1)
    (folder := tmp_path / "in").mkdir()
    for number, path in enumerate(sorted(LEASES.iterdir()) * 3):
        (folder / f"{number}.md").write_bytes(path.read_bytes())
    sizes, fit_set = [], _align.fit_set

    def fit_or_stop(documents, settings):
        sizes.append(len(documents))
        if len(sizes) == 3:
            raise KeyboardInterrupt
        return fit_set(documents, settings)

    monkeypatch.setattr(_align, "fit_set", fit_or_stop)
    command = [
        "align",
        str(folder),
        "--topics",
        str(CHECKLIST),
        "-j1",
        "-o",
        str(tmp_path / "grid.csv"),
    ]
    assert CliRunner().invoke(main, command).exit_code == 130
    assert CliRunner().invoke(main, [*command, "--resume"]).exit_code == 0
    assert sizes == [3, 3, 3, 3]
    with open(tmp_path / "grid.csv", newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [Path(row["document"]).stem for row in rows] == list("012345678")
    assert [row["Pets: status"] == "found" for row in rows] == [True, False, True] * 3

"""What the other sources say of each sentence. The sentences were written for these tests."""

import csv
import io
import json
import pickle
import random
import re
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import multiseg
from multiseg import Document
from multiseg.compare.statements import Claims, SetStatements, _judge
from multiseg.index import AnalysedSet
from multiseg.io import write

BRIDGE = Path(__file__).parents[2] / "examples" / "bridge"
pytestmark = pytest.mark.filterwarnings("ignore:.*sets")

AROUND = {
    "en": "The storm reached the coast in the night and brought down power lines.",
    "de": "Der Sturm erreichte in der Nacht die Küste und riss die Stromleitungen herunter.",
    "fr": "La tempête a atteint la côte dans la nuit et a fait tomber les lignes électriques.",
    "pt": "A tempestade chegou à costa durante a noite e derrubou as linhas de energia.",
}


def judged(*sources, labels=None):
    """The claims on some lists of units. They have one topic, unless `labels` are given."""
    n_units = sum(map(len, sources))
    labels = np.array(labels or [0] * n_units, dtype=np.int32)
    analysed = AnalysedSet(list(map(Document.from_units, sources)))
    order = list(range(len(sources)))
    return Claims(SetStatements(analysed, labels[None], order, len(order)), labels)


def verdicts(a, b, languages="en en"):
    first, second = (AROUND[code] for code in languages.split())
    found = judged([first, a], [second, b]).statements
    return found.of(0)[1], found.of(1)[1]


@pytest.mark.parametrize(
    ("a", "b", "languages"),
    [
        ("The floods killed [40] people.", "The floods killed [55] people.", "en en"),
        ("A cat sleeps for [15 hours].", "A cat sleeps for [12 hours].", "en en"),
        (
            "Police said that [40] people were injured when the ferry hit the pier.",
            "When the ferry struck the pier, [fifty-five] people were injured, officials said.",
            "en en",
        ),
        ("Repairs will cost [$1.2 million].", "The repairs are to cost [$2,100,000].", "en en"),
        ("The rent is [€900] a month.", "The monthly rent is [€925].", "en en"),
        ("Give at least [30 days] of notice.", "Give at least [35 days] of notice.", "en en"),
        ("Give at least [30 days] of notice.", "Give at least [31 days] of notice.", "en en"),
        ("About [40] people were rescued.", "About [70] people were rescued.", "en en"),
        (
            "Der Mieter kann mit einer Frist von [einem Monat] kündigen.",
            "Der Mieter kann mit einer Frist von [drei Monaten] kündigen.",
            "de de",
        ),
        ("Give [thirty (30) days] of notice.", "Give [three months] of notice.", "en en"),
        ("The school reopens on [3 May].", "The school will reopen on [May 10].", "en en"),
        (
            "Tenants may [not] keep pets in the flat.",
            "Tenants may [keep] pets in the flat.",
            "en en",
        ),
        ("The guards at the gate were [unarmed].", "The guards at the gate were [armed].", "en en"),
        (
            "Die Miete für die Wohnung beträgt [1.200,50 €] im Monat.",
            "Die Miete für die Wohnung beträgt [1.250 €] im Monat.",
            "de de",
        ),
        (
            "O acidente com o avião deixou [17] mortos na cidade.",
            "A queda do avião deixou [14] mortos na cidade, segundo a polícia.",
            "pt pt",
        ),
        (
            "The government will spend [40 million euros] on the new hospital.",
            "Le gouvernement dépensera [55 millions d'euros] pour le nouvel hôpital.",
            "en fr",
        ),
    ],
)
def test_a_difference_is_marked_on_both_sides(a, b, languages):
    ours, theirs = verdicts(*(re.sub(r"[][]", "", text) for text in (a, b)), languages)
    marked = tuple(re.search(r"\[(.*)\]", text)[1] for text in (a, b))
    assert (ours.status, theirs.status) == ("differs", "differs")
    assert [(d.here.text, d.there.text, d.source) for d in ours.differences] == [(*marked, 1)]
    assert [(d.there.text, d.here.text, d.source) for d in theirs.differences] == [(*marked, 0)]
    assert ours.differences[0].match.text == theirs.text


@pytest.mark.parametrize(
    ("a", "b", "languages"),
    [
        ("The floods killed three people.", "The floods killed 3 people.", "en en"),
        ("Repairs will cost $1.2 million.", "Repairs will cost $1,200,000.", "en en"),
        ("Repairs will cost $1.2 million.", "Repairs will cost $1,213,400.", "en en"),
        ("About 40 people were rescued.", "In all, 43 people were rescued.", "en en"),
        ("Cases rose by about 2.7 percent.", "Cases rose by around three percent.", "en en"),
        (
            "Her parents sent Ada to St Mary's, a day school on Mill Road in Hove.",
            "Her parents sent Ada to St Mary's, a school on Mill Road in Hove, for six years.",
            "en en",
        ),
        (
            "Her father died in a car crash in 1982.",
            "Her father died in a car crash in the 1980s.",
            "en en",
        ),
        ("In 1759 he married Martha Custis.", "He married Martha Custis (1731–1802).", "en en"),
        ("The cable costs $19.99.", "The cable costs $20.", "en en"),
        ("The lease lasts one year.", "The lease lasts 12 months.", "en en"),
        ("The queue was 5 miles long.", "The queue was 8 km long.", "en en"),
        ("The school reopens on 3 May 2021.", "The school reopens in May.", "en en"),
        ("The floods destroyed 40 houses.", "The floods destroyed 55 cars.", "en en"),
        ("In the floods 40 people were killed.", "In the floods 55 people were injured.", "en en"),
        ("Rent is due as clause 4.2 says.", "Rent is due as clause 5.1 says.", "en en"),
        ("The crew was not able to land.", "The crew was unable to land.", "en en"),
        ("Guests may stay no more than 14 days.", "Guests may stay up to 14 days.", "en en"),
        (
            "The rent for the flat is €1,200.50 a month.",
            "Die Miete für die Wohnung beträgt 1.200,50 € im Monat.",
            "en de",
        ),
    ],
)
def test_another_spelling_or_another_thing_is_no_difference(a, b, languages):
    assert [(s.status == "differs", s.differences) for s in verdicts(a, b, languages)] == [
        (False, ())
    ] * 2


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (
            "The singer did not sign her first recording contract in 2014.",
            "In 2014 she signed her first recording contract with a small label, and toured.",
        ),
        (
            "The festival was broadcast on cable television.",
            "Though it sold out, the festival was never broadcast on cable television.",
        ),
        ("The old stone mill is a 1792 building.", "The old stone mill is a listed building."),
        (
            "The council approved the new harbour tunnel after a long debate, by 31 votes.",
            "The council approved the new harbour tunnel after a long debate.",
        ),
    ],
)
def test_a_sentence_whose_figure_or_negation_is_left_open_is_not_shared(ours, theirs):
    assert verdicts(ours, theirs)[0].status in ("differs", "partly", "unclear")


def test_a_sentence_is_shared_with_a_longer_one_but_not_the_reverse():
    short = "The council approved the new harbour tunnel after a long debate"
    longer = f"{short}, and the mayor promised that Northgate's tolls would pay for the digging."
    assert [s.status for s in verdicts(f"{short}.", longer)] == ["shared", "partly"]


def test_a_source_that_has_the_very_sentence_does_not_differ():
    rows = [f"The fee for the permit is {fee} euros." for fee in (5, 7, 9)]
    found = judged(rows, rows[::-1]).statements
    assert [(s.status, s.probability) for s in found.of(0)] == [("shared", 1)] * 3
    assert [s.matches[1][0].text for s in found.of(0)] == rows


@pytest.fixture(scope="module")
def reports():
    """The bridge, where one paper gives another figure; and an empty source."""
    texts = [path.read_text("utf-8") for path in sorted(BRIDGE.glob("*.txt"))]
    theirs = "Ferries are the quickest choice for commuters, with a boat every ten minutes"
    texts[2] = texts[2].replace(theirs, "The city has added ferries every 15 minutes")
    named = zip(["a", "empty", "b", "c"], [texts[0], "", *texts[1:]], strict=True)
    return multiseg.align([Document.from_text(text, name=name) for name, text in named])


def test_each_unit_has_a_statement_with_true_offsets(reports):
    documents = [own.document for own in reports.segmentations]
    for position, statements in enumerate(reports.statements):
        assert [s.text for s in statements] == documents[position].units
        for s in statements:
            assert documents[position].text[s.start_char : s.stop_char] == s.text
            assert sorted(s.matches) == sorted({0, 2, 3} - {position})
            assert set(s.also_in) <= set(s.matches)
            quoted = [(other, p) for other, passages in s.matches.items() for p in passages]
            quoted += [q for d in s.differences for q in ((position, d.here), (d.source, d.there))]
            assert all(documents[k].text[p.start_char : p.stop_char] == p.text for k, p in quoted)


def test_the_outline_opens_with_the_answers(reports):
    opening = " ".join(str(reports).split("Topic 1")[0].split())
    differ, alone, common = re.split("What only a says|What all say", opening)
    assert set(re.findall(r"\[(.*?)\]", differ)) == {"ten minutes", "15 minutes"}
    assert all(words in alone for words in ("Shop owners", "built in 1931", "A colony of bats"))
    assert "cables" in common
    assert "no match elsewhere: The city has added ferries" not in str(reports)
    assert "<mark>15 minutes</mark>" in reports._repr_html_()


def test_every_table_has_the_same_rows(reports, tmp_path):
    names = [own.document.name for own in reports.segmentations]
    expected = [
        (name, unit, s.status, s.probability, s.text)
        for name, own in zip(names, reports.statements, strict=True)
        for unit, s in enumerate(own)
    ]
    rows = list(csv.DictReader(io.StringIO(write(reports.segmentations, format="statements"))))
    assert [
        (r["document"], int(r["unit"]), r["status"], float(r["probability"]), r["text"])
        for r in rows
    ] == expected
    assert "ten minutes | 15 minutes (c)" in [row["differences"] for row in rows]
    documents = json.loads(write(reports.segmentations, format="json"))["documents"]
    keys = ("unit", "status", "probability", "text")
    assert [(d["name"], *map(s.get, keys)) for d in documents for s in d["statements"]] == expected
    reports.save(tmp_path / "out.xlsx")
    _, *cells = openpyxl.load_workbook(tmp_path / "out.xlsx")["Statements"].values
    assert [(*row[:2], *row[4:7]) for row in cells] == expected


def test_rows_need_a_whole_comparison_and_keep_text_as_text(reports):
    with pytest.raises(ValueError, match="all the sources"):
        write(reports.segmentations[:2], format="statements")
    found = multiseg.align(["=1+1 is a sum.\x1b[2J Cats purr.", "Cats purr."])
    table = write(found.segmentations, format="statements")
    assert "\x1b" not in table + str(found)
    assert ",'=1+1" in table


def test_statements_survive_a_pickle_and_ignore_the_order_of_the_sources(reports):
    assert pickle.loads(pickle.dumps(reports)).statements == reports.statements
    again = multiseg.align([own.document for own in reports.segmentations[::-1]])
    for ours, theirs in zip(reports.statements, again.statements[::-1], strict=True):
        assert [(s.status, s.probability) for s in ours] == [
            (s.status, s.probability) for s in theirs
        ]


def test_a_near_copy_that_the_sampler_left_alone_is_not_only_here(cats, banks, volcanoes):
    edited = [sentence.replace(" the ", " a ") for sentence in volcanoes]
    parts = [cats, volcanoes, edited, banks]
    labels = [topic for topic, part in enumerate(parts) for _ in part]
    claims = judged(cats + volcanoes, edited + banks, labels=labels)
    assert claims.only_here(0, 1) < 0.2 < 0.5 < claims.only_here(0, 0)
    assert claims.missing_from(1)[1] < 0.2


def test_a_large_set_searches_few_sources_yet_finds_a_copy(cats, banks, volcanoes, monkeypatch):
    rng, searched, search = random.Random(0), [], _judge.find_candidates
    monkeypatch.setattr(_judge, "find_candidates", lambda c, p: searched.extend(p) or search(c, p))
    sources = [rng.sample(cats, 4) + rng.sample(banks, 4) for _ in range(30)]
    sources[3] += volcanoes[:4]
    sources[17][4:4] = volcanoes[:4]
    sources[20].append("Tabby strays roam the harbour docks in Lisbon.")
    labels = [int(k == 3 and unit in volcanoes) for k, own in enumerate(sources) for unit in own]
    claims = judged(*sources, labels=labels)
    alone = [s.text for k in range(30) for s in claims.statements.of(k) if s.status == "only here"]
    assert alone == sources[20][-1:]
    assert len(searched) <= 5 * len(sources)
    for copy in (claims, pickle.loads(pickle.dumps(claims))):
        assert copy.only_here(3, 1) == 0
        nearest, missing = copy.nearest(3, 1), copy.missing_from(1)
        assert next(iter(nearest)) == next(iter(copy.statements.of(3)[-1].matches)) == 17
        assert sorted(dict(nearest)) == [k for k in range(30) if k != 3]
        assert missing[17] == 0 < missing[5]
        assert 3 not in missing
        assert 30 not in nearest

import pickle
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import graphseg
import multiseg
from multiseg import Document
from multiseg.titles import Names, _names, _phrases

RATES = [
    "So, um, now I want to talk about interest rates.",
    "The central bank raised interest rates twice, you know.",
    "When interest rates rise, people borrow less.",
]
REEFS = [
    "Okay, the next thing is the bleaching of coral reefs.",
    "Coral reefs turn white when the sea warms.",
    "I think we could lose most coral reefs.",
]
HELLO = ["Hello everyone, and welcome back to the show.", "My name is Kim."]
ADVERT = ["This episode is brought to you by Sockbox.", "Use code FEET for 10% off."]
GOODBYE = ["That's all for today.", "Thanks for watching, and see you next time."]


def names_of(*groups, timed=False, speakers=None, **options):
    units = [unit for group in groups for unit in group]
    times = [(5 * i, 5 * i + 5) for i in range(len(units))] if timed else None
    document = Document.from_units(units, times=times)
    document = replace(document, speakers=speakers or document.speakers)
    return Names([document], np.repeat(range(len(groups)), list(map(len, groups))), **options)


def titles_of(*groups, **options):
    return list(names_of(*groups, **options).titles)


def headings_of(text, *openings):
    """The titles of a text that is cut before each of some words."""
    document = Document.from_text(text)
    cuts = [text.index(opening) for opening in openings]
    labels = np.searchsorted(cuts, document.spans[:, 0], side="right")
    return list(Names([document], labels).segment_titles(0))


def test_a_title_is_the_phrase_that_the_passage_is_about():
    assert titles_of(RATES, REEFS) == ["Interest rates", "Coral reefs"]


def test_a_phrase_may_run_over_the_end_of_a_cue():
    cues = ["we measured the carbon", "footprint and then the carbon", "footprint again"]
    assert titles_of(cues, REEFS, timed=True)[0] == "Carbon footprint"


def test_a_verb_is_no_part_of_a_title():
    meals = ["What did the crew eat?", "The crew ate salted beef.", "Salted beef lasts for months."]
    assert titles_of(meals, REEFS)[0] == "Salted beef"


@pytest.mark.parametrize("noise", ["job_array_id", "jobs.py", "gonna queue"])
def test_code_and_slang_are_no_title(noise):
    lesson = [f"{noise} is next.", f"See {noise}.", f"A cluster scheduler reads {noise}."] * 2
    assert titles_of(lesson, REEFS)[0] == "Cluster scheduler"


def test_a_name_keeps_its_capitals_and_shouting_does_not():
    phone = ["The iPhone is here.", "We like the iPhone.", "It is an iPhone."]
    assert titles_of(phone, [unit.upper() for unit in REEFS]) == ["iPhone", "Coral reefs"]


def test_speakers_sounds_and_addresses_are_in_no_name():
    turns = ["[Music] Ann Lee: Bo Chan likes tulips.", "(applause) See https://seeds.example/a"] * 3
    names = names_of(turns, REEFS, timed=True, speakers=("Ann Lee", "Bo Chan") * 4 + ("Ann Lee",))
    assert "tulips" in names.titles[0].lower()
    words = " ".join([names.titles[0], *names.keywords[0]]).lower().split()
    assert not {"ann", "lee", "bo", "chan", "music", "applause", "https", "seeds"} & set(words)


def test_an_introduction_a_sponsor_and_an_ending_are_known():
    found = titles_of(HELLO, RATES, ADVERT, REEFS, GOODBYE, timed=True)
    assert found == ["Introduction", "Interest rates", "Sponsor", "Coral reefs", "Conclusion"]


def test_a_chapter_that_only_greets_in_passing_is_named_for_its_subject():
    offers = ["A free trial wins customers.", "A discount code or a free trial, then?"]
    found = titles_of(HELLO[:1] + RATES * 4, offers, REEFS * 4 + GOODBYE[1:], timed=True)
    assert found == ["Interest rates", "Free trial", "Coral reefs"]


def test_roles_are_named_in_the_language_spoken():
    hello, goodbye = ["Hola a todos y bienvenidos."], ["Gracias por ver el vídeo, nos vemos."]
    energy = ["La energía solar es barata.", "Hoy se usa la energía solar en las casas."]
    assert titles_of(hello, energy, goodbye) == ["Introducción", "Energía solar", "Conclusión"]


def test_chinese_names_are_whole_words():
    vehicles = [
        "我们今天讨论新能源汽车的发展。",
        "新能源汽车需要更好的电池。",
        "很多人购买新能源汽车。",
    ]
    hotels = ["酒店行业正在恢复。", "疫情影响了酒店行业。"]
    names = names_of(vehicles, hotels)
    assert names.titles[0].startswith("新能源汽车")
    assert names.titles[1] == "酒店行业"
    assert names.keywords[0][0] == "新能源汽车"
    assert not {"源汽", "店行", "车需", "业正"} & {*names.keywords[0], *names.keywords[1]}


def test_japanese_names_are_whole_words():
    energy = ["再生可能エネルギーについて話します。", "再生可能エネルギーは安くなりました。"]
    trains = ["新幹線に乗って食べました。", "新幹線はとても速いです。"]
    names = names_of(energy, trains)
    assert list(names.titles) == ["再生可能エネルギー", "新幹線"]
    assert names.keywords[1] == ("新幹線",)


def test_the_author_s_heading_wins():
    rates, reefs = " ".join(RATES), " ".join(REEFS)
    text = f"# Notes\n\n## Money *today*\n\n{rates}\n\n## The sea\n\nIt is wide. {reefs}\n"
    assert headings_of(text, "## The sea", "Okay") == ["Money today", "The sea", "Coral reefs"]
    assert headings_of(text) == ["Notes"]


def test_a_heading_late_in_a_segment_is_not_its_title():
    text = f"{' '.join(RATES)}\n\n## Fish\n\nThey swim.\n\nOkay, so they do."
    assert headings_of(text, "Okay")[0] == "Interest rates"


def test_a_topic_takes_the_heading_that_its_sources_share():
    texts = [
        "## 3. Fees\n\nPay monthly.",
        "## 7. FEES\n\nPay weekly.",
        "## Cost\n\nPay now.",
        "Pay.",
    ]
    documents = list(map(Document.from_text, texts))
    names = Names(documents, np.zeros(sum(map(len, documents)), int))
    assert list(names.titles) == ["Fees"]
    assert [names.segment_titles(d)[0] for d in range(4)] == ["3. Fees", "7. FEES", "Cost", "Fees"]


def test_a_subchapter_does_not_repeat_its_chapter():
    parent = names_of(RATES + RATES[1:], REEFS)
    children = titles_of(RATES, RATES[1:], REEFS, parent=parent)
    assert not set(children) & set(parent.titles)


@pytest.mark.parametrize("seed", range(40))
def test_any_text_gets_titles_that_differ_from_their_neighbours(seed):
    rng = random.Random(seed)
    pool = [
        *RATES[:2],
        "",
        "...",
        "the of",
        "it's",
        "7",
        "東京の天気",
        "ภาษาไทยง่าย",
        "a\ud800b",
        "x" * 99,
    ]
    groups = [rng.choices(pool, k=rng.randint(1, 3)) for _ in range(rng.randint(1, 6))]
    titles = titles_of(*groups, timed=seed % 2)
    assert len(titles) == len(groups)
    assert all(0 < len(title) <= 60 for title in titles)
    assert all(a != b for a, b in pairwise(titles))


def test_a_titler_gets_each_text_once_and_may_pass():
    seen = []

    def titler(text):
        seen.append(text)
        return " Loans\nand more " if "rates" in text else None

    assert titles_of(RATES, REEFS, titler=titler) == ["Loans and more", "Coral reefs"]
    assert seen == ["\n".join(RATES) + "\n", "\n".join(REEFS)]


@pytest.mark.parametrize(("titler", "message"), [("gpt", "be a function"), (len, "not int")])
def test_a_bad_titler_is_refused(titler, message):
    with pytest.raises(ValueError, match=message):
        names_of(RATES, titler=titler)


def test_the_public_calls_give_titles_and_take_a_titler(cats, banks):
    text = " ".join(cats + banks)
    assert all(s.title and s.title.lower() in s.text.lower() for s in graphseg.split(text))
    assert {s.title for s in graphseg.split(text, titler=lambda text: "Mine")} == {"Mine"}
    assert all(topic.title for topic in multiseg.align([text, text]).topics)
    assert {t.title for t in multiseg.align([text, text], titler=lambda _: "Mine").topics} == {
        "Mine"
    }


def test_nothing_is_named_until_it_is_read(cats, banks, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_names, "Wording", None)
        chunks = graphseg.split(" ".join(cats + banks), max_words=40)
        assert "".join(chunk.text for chunk in chunks) == chunks.document.text
    copy = pickle.loads(pickle.dumps(chunks))
    assert all(chunk.title and chunk.keywords for chunk in copy)


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("A seed. The seed. Some seeds.", "seed"),
        ("Its speed, this speed, that speeding.", "speed"),
        ("A hundred, one hundred, or hundreds.", "hundred"),
        ("It was infected, and infected. An infection.", "infection"),
    ],
)
def test_only_a_participle_yields_to_another_spelling(text, keyword):
    assert names_of([text], language="en").keywords[0] == (keyword,)


def test_titles_do_not_depend_on_how_many_phrases_are_weighed_at_once(cats, banks, monkeypatch):
    expected = titles_of(cats, RATES, banks, REEFS)
    monkeypatch.setattr(_phrases, "_SPANS_AT_ONCE", 7)
    assert titles_of(cats, RATES, banks, REEFS) == expected


def test_a_fixed_pair_of_words_is_not_parted():
    care = ["Affordable child care matters.", "Parents need child care.", "Fund child care now."]
    assert titles_of(care, REEFS)[0].lower().endswith("child care")


def test_someone_who_is_addressed_is_no_title():
    turns = ["Over to Janet.", "Janet, can you hear?", "Thank you, Janet.", "[at the blackboard]"]
    assert titles_of([*turns, "The exams were hard."], REEFS)[0] == "Exams"


def test_a_stutter_is_no_phrase():
    turns = ["The buttons buttons are big.", "I like the buttons buttons.", "Those buttons, yes."]
    assert titles_of(turns, REEFS)[0] == "Buttons"

"""GraphSegmenter's default on what users bring. The sample texts were written for this project."""

import pickle
import textwrap
import unicodedata
import warnings
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, strategies as st

from graphseg import GraphSegmenter
from graphseg.default import GraphScorer
from multiseg import Document, Lexicon

# Four sentences on each of two subjects, as three variants of each: twelve and twelve.
OTHER_SCRIPTS = {
    "de": (
        "Die Katze jagt {} Mäuse.|Das Fell der Katze glänzt {}.|Mäuse fliehen {} vor den Krallen.|"
        "Der Kater leckt {} Fell und Krallen.",
        "Die Bank erhöht {} die Zinsen.|Kredite kosten {} höhere Zinsen.|"
        "Sparer bringen {} Geld zur Bank.|Für Kredite fehlt {} das Geld.",
        ["nachts", "gern", "draußen", "jährlich", "plötzlich", "derzeit"],
    ),
    "ru": (
        "Кошка {} ловит мышей.|Шерсть кошки {} блестит.|Мыши {} боятся когтей.|"
        "Котёнок {} лижет шерсть и когти.",
        "Банк {} повышает проценты.|Кредиты {} приносят проценты.|"
        "Вкладчики {} несут деньги в банк.|На кредиты {} не хватает денег.",
        ["ночью", "утром", "зимой", "ежегодно", "внезапно", "сегодня"],
    ),
    "ar": (
        "القطة تصطاد الفئران {}.|فراء القطة ناعم {}.|الفئران تخاف من المخالب {}.|"
        "القطة تنظف الفراء والمخالب {}.",
        "البنك يرفع الفائدة {}.|القروض تكلف الفائدة {}.|العملاء يودعون المال في البنك {}.|"
        "المال لا يكفي القروض {}.",
        ["ليلا", "صباحا", "دائما", "سنويا", "فجأة", "حاليا"],
    ),
    "zh": (
        "小猫{}捕捉老鼠。|小猫的皮毛{}柔软。|老鼠{}害怕爪子。|小猫{}清理皮毛和爪子。",
        "银行{}提高利率。|贷款利率{}上涨。|客户{}把存款交给银行。|存款{}支持贷款。",
        ["夜里", "早晨", "冬天", "今年", "突然", "目前"],
    ),
    "ja": (
        "子猫は{}ネズミを追う。|子猫の毛皮は{}柔らかい。|ネズミは{}足音を恐れる。|"
        "子猫は{}毛皮をなめる。",
        "銀行は{}金利を上げる。|融資の金利は{}高い。|顧客は{}銀行に預金する。|預金は{}融資を支える。",
        ["夜中", "毎朝", "昼間", "今年", "突然", "現在"],
    ),
}


def paragraphs(sentences, size=4):
    return "\n\n".join(" ".join(sentences[i : i + size]) for i in range(0, len(sentences), size))


LAYOUTS = {
    "units": list,
    "tokens": lambda sentences: [sentence.split() for sentence in sentences],
    "one line": " ".join,
    "one a line": "\n".join,
    "CRLF": lambda sentences: paragraphs(sentences).replace("\n", "\r\n"),
    "CR": lambda sentences: paragraphs(sentences).replace("\n", "\r"),
    "paragraphs": paragraphs,
    "paragraphs across the change": lambda sentences: paragraphs(sentences, 5),
    "a paragraph each": lambda sentences: paragraphs(sentences, 1),
    "wrapped": lambda sentences: textwrap.fill(" ".join(sentences), 72),
    "capitals": lambda sentences: " ".join(sentences).upper(),
}


def segment(document, **parameters):
    return GraphSegmenter(**parameters).fit([""]).segment([document])[0]


def cuts(document, **parameters):
    return [found.start for found in segment(document, **parameters)[1:]]


@pytest.fixture
def pairs(cats, banks, volcanoes):
    return [first + second for first, second in permutations([cats, banks, volcanoes], 2)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_subjects_give_one_cut_and_one_gives_none(pairs, layout):
    for sentences in pairs:
        assert cuts(LAYOUTS[layout](sentences)) == [12]
        assert cuts(LAYOUTS[layout](sentences[:12])) == []


def test_unpunctuated_speech_is_cut_within_a_unit(pairs):
    for sentences in pairs:
        before, after = (
            " ".join(s).lower().replace(".", "") for s in np.split(np.array(sentences), 2)
        )
        first, second = found = segment(f"{before} {after}")
        assert abs(first.stop_char - len(before)) <= max(map(len, found.units))
        assert second.text.endswith(after[-20:])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("language", OTHER_SCRIPTS)
def test_other_languages(language, form):
    *subjects, adverbs = OTHER_SCRIPTS[language]
    sentences = [
        unicodedata.normalize(form, sentence.format(adverbs[3 * index + (round_ + place) % 3]))
        for index, subject in enumerate(subjects)
        for round_ in range(3)
        for place, sentence in enumerate(subject.split("|"))
    ]
    join = ("" if language in ("zh", "ja") else " ").join
    assert cuts(join(sentences)) == [12]
    assert cuts(join(sentences[:12])) == cuts(join(sentences[12:])) == []


def test_the_graph_joins_related_words_that_never_repeat():
    music = (
        "violin cello sonata|piano concerto orchestra|symphony composer flute|opera soprano aria"
    )
    space = (
        "galaxy nebula telescope|comet asteroid orbit|planet jupiter saturn|star supernova pulsar"
    )
    units = f"{music}|oboe clarinet bassoon|{space}".split("|")
    related, unrelated = (segment(units, n_segments=2, lexicon=one) for one in ("auto", None))
    assert related.gap_scores[4] > 0.6 > unrelated.gap_scores[4] + 0.1  # the vectors know a little


def test_the_graph_joins_names_that_the_vectors_hardly_know():
    novel = "frodo gandalf bilbo|sauron mordor hobbit|aragorn gondor rohan|saruman tolkien shire"
    music = "brahms haydn mozart|liszt chopin schumann|mahler bruckner wagner"
    units = f"{novel}|gollum baggins elves|{music}|schubert mendelssohn bach".split("|")
    related, unrelated = (segment(units, n_segments=2, lexicon=one) for one in ("auto", None))
    assert related.gap_scores[4] > 0.6 > 2 * unrelated.gap_scores[4]


def test_documents_with_little_in_them(cats):
    found = GraphSegmenter().fit_predict(["Cats purr.", "", "Banks lend."])
    assert [labels.tolist() for labels in found] == [[0], [], [0]]
    for repeats in (2, 36, 1000):
        assert cuts([cats[0]] * repeats) == []
    with pytest.warns(UserWarning, match="No usable word"):
        assert cuts(["And so it was.", "Okay.", "Now let us go."] * 20) == []


@pytest.mark.parametrize("filler", ["And so it was.", "Okay.", "", "..."])
def test_a_unit_of_stop_words_moves_no_cut(pairs, filler):
    for place in (3, 6, 9, 15, 18, 21):
        for units in pairs:
            assert cuts([*units[:place], filler, *units[place:]]) == [12 + (place < 12)]


def test_confidence_is_high_at_a_plain_cut_and_keywords_name_the_subject(cats, banks):
    first, second = found = segment(cats + banks)
    assert min(second.confidence, found.gap_scores[11]) > 0.9
    assert 0 <= np.delete(found.gap_scores, 11).max() < 0.3
    assert (first.keywords[0], second.keywords[0]) == ("cat", "bank")


def test_layout_tips_the_balance(cats):
    text = " ".join(cats[:6]) + "\n\n{}\n\n" + " ".join(cats[6:])
    (_, section) = segment(text.format("## Care"), n_segments=2)
    assert section.text.startswith("## Care")
    plain = segment(" ".join(cats)).gap_scores[5]
    assert segment(text.format("Care")).gap_scores[5] > 3 * plain
    fenced = segment(text.format("```\n# care\n```"))
    assert (len(fenced), fenced.units[6]) == (1, "```\n# care\n```")
    times = np.arange(12.0)[:, None] * 4 + [0, 4] + 6 * (np.arange(12)[:, None] > 5)
    assert segment(Document.from_units(cats, times=times)).gap_scores[5] > 3 * plain


def test_a_result_depends_on_neither_its_batch_nor_the_threads(pairs, cats):
    german = OTHER_SCRIPTS["de"][0].format(*"abcd").split("|") * 2
    documents = [*pairs, german, [], cats[:1], pairs[0] * 9, ["Okay.", *cats], " ".join(pairs[1])]
    alone = [segment(document) for document in documents]
    for n_jobs in (1, 2):
        together = GraphSegmenter(n_jobs=n_jobs).fit([""]).segment(documents)
        assert together == alone
        for one, other in zip(together, alone, strict=True):
            np.testing.assert_array_equal(one.gap_scores, other.gap_scores)


def test_segments_can_be_far_longer_than_the_finest_spans(cats, banks, volcanoes, monkeypatch):
    rng = np.random.default_rng(0)
    sizes = (700, 301, 999)
    subjects = zip((cats, banks, volcanoes), sizes, strict=True)
    units = [str(unit) for subject, size in subjects for unit in rng.choice(subject, size)]
    assert cuts(units) == cuts(units, n_segments=3) == [700, 1001]
    monkeypatch.setattr(GraphScorer, "most_units", 1000)
    assert cuts(units, n_segments=3) in ([700, 1000], [700, 1002])
    assert len(cuts(units, n_segments=1500)) == 1499


def test_an_encoder_is_further_evidence(cats):
    def encoder(units):
        return [[1, 0] if cats.index(unit) < 7 else [0, 1] for unit in units]

    assert cuts(cats, encoder=encoder) == [7]
    assert cuts(cats, encoder=encoder, lexicon=None) == [7]
    assert cuts(cats, encoder=lambda units: np.ones((len(units), 3))) == []


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (384, "function from a list of strings"),
        (lambda units: np.ones((2, 3)), r"shape \(2, 3\)"),
        (lambda units: np.full((len(units), 3), np.nan), "NaN"),
        (lambda units: units, "vector of numbers"),
    ],
)
def test_a_bad_encoder_is_named(cats, encoder, message):
    with pytest.raises(ValueError, match=message):
        GraphSegmenter(encoder=encoder).fit([cats])


def test_other_lexicons(pairs, tmp_path):
    Lexicon.learn(pairs).save(tmp_path / "own.npz")
    for lexicon in (None, "learn", tmp_path / "own.npz"):
        model = GraphSegmenter(lexicon=lexicon).fit(pairs)
        assert all(labels.tolist() == [0] * 12 + [1] * 12 for labels in model.labels_)


@pytest.mark.parametrize("embedded", [lambda: "auto", Lexicon.english])
def test_a_pickle_leaves_the_embedded_lexicon_out(pairs, embedded):
    saved = pickle.dumps(GraphSegmenter(lexicon=embedded()).fit(pairs[:1]))
    assert len(saved) < 5000
    assert pickle.loads(saved).predict(pairs[:1])[0].max() == 1


PIECES = ["cat", "Bank", "the", "猫", ".", ". ", " ", "\n", "\n\n", "# ", "```", "\r", "so", "7"]


@given(st.lists(st.sampled_from(PIECES), max_size=80), st.sampled_from([None, 1, 5]))
def test_any_text_is_covered(pieces, max_words):
    text = "".join(pieces)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No usable word")
        found = segment(text, max_words=max_words)
    assert "".join(one.text for one in found) == (text if found.units else "")
    assert all(one.start < one.stop and 0 <= one.confidence <= 1 for one in found)
    assert all(len(one.text.split()) <= (max_words or len(text)) for one in found)

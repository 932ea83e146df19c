"""Every language: its code, its sentence ends and its graphemes."""

import random
import unicodedata

import pytest
import regex

import graphseg
from multiseg import Document
from multiseg.lang import detect_language, detect_languages, language_code
from multiseg.text import analyze, grapheme_starts, scan, word_starts

GERMAN = (
    "Die Katzen schlafen im Garten, weil sie müde sind. Die Banken verleihen kein Geld mehr. " * 2
)
ENGLISH = (
    "The cats are sleeping in the garden, and they will not die there. Banks are lending. " * 2
)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        *((code, code) for code in ["bg", "sk", "bn", "kk", "ceb", "haw", "und"]),
        *[("deu", "de"), ("ger", "de"), ("cmn", "zh"), ("zh_Hant", "zh"), ("nob", "no")],
        *[("iw", "he"), ("in", "id"), ("Bulgarian", "bg"), ("Hebrew", "he"), ("other", "und")],
    ],
)
def test_any_iso_code_is_a_language(given, code):
    assert language_code(given) == code
    assert analyze([Document.from_text("Один. Два.", language=given)], given).language == code


@pytest.mark.parametrize("given", ["xx", "", "e", "engl", "12", None, 3])
def test_what_is_no_language_is_refused(given):
    with pytest.raises(ValueError, match="ISO 639"):
        language_code(given)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("bg", "Котките спят в градината, защото са много уморени след дългия ден."),
        ("sk", "Mačky spia v záhrade, pretože sú po dlhom dni veľmi unavené."),
        ("kk", "Мысықтар бақта ұйықтап жатыр, өйткені олар қатты шаршады."),
        ("bn", "বিড়ালগুলো বাগানে ঘুমাচ্ছে কারণ তারা খুব ক্লান্ত।"),
        ("he", "החתולים ישנים בגינה כי הם עייפים מאוד."),
        ("de", unicodedata.normalize("NFD", GERMAN) + "\0\x85\ud800\uffff"),
        ("zh", "kubelet 会把 Pod 的状态报告给 API server 然后由 scheduler 决定下一步的调度安排。"),
        ("en", "cat dog 42"),
        ("en", ""),
    ],
)
def test_detection(code, text):
    assert detect_language(text) == code


def test_detection_reads_all_through_a_text():
    assert detect_language(ENGLISH * 30 + GERMAN * 100) == "de"


def test_each_document_of_a_set_is_read_in_its_own_language():
    documents = [Document.from_text(text) for text in (GERMAN * 2, ENGLISH, "Katzen!")]
    terms = analyze(documents)
    assert (terms.language, terms.languages) == ("de", ("de", "en", "de"))
    indptr, ids = terms.bags()
    bounds = indptr[terms.document_starts]
    for document, language, start, stop in zip(
        documents, terms.languages, bounds, bounds[1:], strict=False
    ):
        alone = analyze([document], language)
        assert [terms.vocabulary[i] for i in ids[start:stop]] == [
            alone.vocabulary[i] for i in alone.bags()[1]
        ]
    assert "die" in terms.vocabulary


@pytest.mark.parametrize(
    ("gap", "sentences"),
    [
        ("", ["ឆ្មាដេក។", "វាស៊ីត្រី សាច់ ។ល។ រាល់ថ្ងៃ។", "ធនាគារឲ្យខ្ចីប្រាក់៕"]),
        (" ", ["བྱི་ལ་ཉལ།", "དངུལ་ཁང་གིས་དངུལ་གཡར། །", "བྱི་ལ་ཉལ།"]),
        (" ", ["ကြောင်အိပ်သည်။", "ဘဏ်၊ ငွေချေးသည်။"]),
        (" ", ["ድመቷ ተኛች።", "ባንኩ አበደረ።"]),
        (" ", ["แมวตัวเล็กนอนหลับอยู่ในสวนทั้งวัน", "ธนาคารให้กู้เงิน 5 บาท"]),
        (" ", ["Wow‼️", "Cats purr."]),
    ],
)
def test_sentences_end_with_their_script_s_own_sign(gap, sentences):
    assert Document.from_text(gap.join(sentences)).units == sentences


def test_graphemes():
    graphemes = ["e\u0301", "\r\n", "👩\u200d👩\u200d👧", "🇸🇪", "🇳🇴", "ឆ្មា", "แม", "น้ำ", "a"]
    starts = [len("".join(graphemes[:index])) for index in range(len(graphemes))]
    assert grapheme_starts("".join(graphemes)).tolist() == starts
    assert grapheme_starts("a\r\nb").tolist() == [0, 1, 3]


def test_no_unit_word_or_term_starts_inside_a_grapheme():
    rng = random.Random(0)
    pieces = [
        "ឆ្មា",
        "ដេ",
        "ក",
        "។",
        "น้ำ",
        "แม",
        "ว",
        "กู้",
        "ကြော",
        "င်",
        "བྱི",
        "་",
        "།",
        "葛\U000e0100",
        "か\u3099",
        "ｶﾞ",
        "‼️",
        "!\u0301",
    ]
    for _ in range(60):
        chosen = rng.sample(pieces, 4)
        text = "".join(rng.choices(chosen, k=rng.choice([20, 900])))
        allowed = {match.start() for match in regex.finditer(r"\X", text)}
        assert set(Document.from_text(text).spans[:, 0].tolist()) <= allowed
        assert set(word_starts(text).tolist()) <= allowed
        assert set(scan(text)[2].tolist()) <= allowed


@pytest.mark.parametrize("word", ["ឆ្មាដេក\u200b", "น้ำกู้", "བྱི་ལ་", "ကြောင်"])
def test_a_size_limit_holds_without_spaces(word):
    found = graphseg.split(word * 300, max_words=20)
    assert len(found) >= 10
    assert not any(unicodedata.category(segment.text[0])[0] == "M" for segment in found)


@pytest.mark.parametrize(
    "english",
    [
        "Fuel cells change chemical energy directly into electricity. Research programmes fund "
        "pilot plants in Basel, field trials, international conferences and reports on progress.",
        "Renée Müller-Świątek, former national wrestling champion, coached the Olympic team and "
        "later ran three provincial sports schools in Kraków, Łódź and Gdańsk.",
    ],
)
def test_terse_english_is_told_from_a_longer_translation(english):
    german = "Die Forschung wird vom Bund gefördert, und die Berichte erscheinen jedes Jahr. " * 4
    assert detect_languages([english, german]) == ("de", ("en", "de"))

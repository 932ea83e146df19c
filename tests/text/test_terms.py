import unicodedata

import numpy as np
import pytest

from multiseg import Document
from multiseg.text._terms import analyze
from multiseg.titles._keywords import keywords


def terms_of(text, language="auto"):
    terms = analyze([Document.from_text(text)], language)
    return [terms.vocabulary[i] for i in terms.bags()[1]]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The cats are sleeping in the garden."),
        ("de", "Die Katzen schlafen im Garten und sind müde."),
        ("fr", "Les chats dorment dans le jardin avec leurs petits."),
        ("es", "Los gatos duermen en el jardín con sus crías."),
        ("pt", "Os gatos dormem no jardim com os seus filhotes."),
        ("ru", "Кошки спят в саду, потому что они устали."),
        ("ar", "تنام القطط في الحديقة مع صغارها."),
        ("zh", "小猫在花园里睡觉。"),
        ("ja", "猫は庭で寝ています。"),
        ("el", "Οι γάτες κοιμούνται στον κήπο."),
        ("ko", "고양이가 정원에서 잔다."),
        ("cs", "Kočky spí v zahradě, protože jsou unavené."),
    ],
)
def test_language_is_detected(language, text):
    assert analyze([Document.from_text(text)]).language == language


def test_stop_words_go_and_stems_stay():
    assert terms_of("Um, the Cats weren't purring by the fire.") == ["cat", "pur", "fire"]


def test_a_language_can_be_named_in_several_ways():
    assert {tuple(terms_of("os gatos", name)) for name in ("pt", "pt-BR", "Portuguese")} == {
        ("gat",)
    }
    with pytest.raises(ValueError, match=r"any ISO 639 code .*not 'klingon'"):
        terms_of("os gatos", "klingon")


def test_decomposed_accents_give_the_same_terms():
    text = "Die Bären hören über Wälder."
    assert terms_of(unicodedata.normalize("NFD", text)) == terms_of(text)


def test_frequent_short_words_stop_where_there_is_no_list():
    text = " ".join(f"na kupu{i}." for i in range(20))
    assert terms_of(text, "other") == [f"kupu{i}" for i in range(20)]


def test_bags_follow_units_across_documents():
    terms = analyze([Document.from_units(u) for u in (["cat dog cat", "the"], [], ["dog"])], "en")
    assert terms.document_starts.tolist() == [0, 2, 2, 3]
    assert [a.tolist() for a in terms.bags()] == [[0, 3, 3, 4], [0, 1, 0, 1]]
    assert [a.tolist() for a in terms.bags(once=True)] == [[0, 2, 2, 3], [0, 1, 1]]


def test_keywords_are_words_and_phrases_as_written(cats):
    rates = ["Interest rates rose in New York.", "Traders in New York watch interest rates."]
    found = keywords(analyze([Document.from_units(cats + rates)]), np.repeat([0, 1], [12, 2]))
    assert found[0][0] == "cat"
    assert set(found[1][:2]) == {"interest rates", "New York"}


def test_a_keyword_is_not_a_participle_where_the_text_has_another_form():
    terms = analyze([Document.from_units(["Wounds were infected, and infected. An infection."])])
    assert keywords(terms, np.zeros(1, dtype=int))[0][0] == "infection"

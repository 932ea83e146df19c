"""Values are found with their offsets, and compared by what they come to."""

import random

import pytest

from multiseg.lang import language_of
from multiseg.text import Date, find_values

LANGUAGES = ["ar", "de", "en", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh"]


@pytest.mark.parametrize(
    ("language", "written", "kind", "value", "unit"),
    [
        ("en", "three", "number", 3, ""),
        ("en", "1.2 million", "number", 1_200_000, ""),
        ("en", "two hundred and forty-one thousand", "number", 241_000, ""),
        ("en", "a dozen", "number", 12, ""),
        ("en", "half a million", "number", 500_000, ""),
        ("en", "1,200", "number", 1200, ""),
        ("en", "10⁵", "number", 100_000, ""),
        ("en", "thirty (30) days", "period", 30, "day"),
        ("en", "30 (thirty) business days", "period", 30, "working day"),
        ("en", "two and a half years", "period", 2.5, "year"),
        ("en", "half an hour", "period", 0.5, "hour"),
        ("en", "a month", "period", 1, "month"),
        ("en", "90-day", "period", 90, "day"),
        ("en", "$5m", "amount", 5e6, "USD"),
        ("en", "5m", "amount", 5, "m"),
        ("en", "€1,200.50", "amount", 1200.5, "EUR"),
        ("en", "CHF 1'200", "amount", 1200, "CHF"),
        ("en", "five hundred dollars ($500)", "amount", 500, "USD"),
        ("en", "-5 °C", "amount", -5, "°C"),
        ("en", "0.125 mg", "amount", 0.125, "mg"),
        ("en", "five percent (5%)", "percentage", 5, "%"),
        ("en", "3rd", "ordinal", 3, ""),
        ("en", "March 3, 2021", "date", Date(2021, 3, 3), ""),
        ("en", "Wednesday, 3rd of March 2021", "date", Date(2021, 3, 3), ""),
        ("en", "Sept. 11", "date", Date(None, 9, 11), ""),
        ("en", "2021-03-04", "date", Date(2021, 3, 4), ""),
        ("en", "25/12/2021", "date", Date(2021, 12, 25), ""),
        ("en", "1998", "date", Date(1998), ""),
        ("en", "Friday", "date", Date(weekday=5), ""),
        ("en", "5:30 p.m.", "time", 17 * 60 + 30, ""),
        ("en", "doesn’t", "negation", 1, ""),
        ("de", "1.200,50 €", "amount", 1200.5, "EUR"),
        ("de", "1.200", "number", 1200, ""),
        ("de", "zweihundertfünfundzwanzig Tagen", "period", 225, "day"),
        ("de", "3,5 Mio. Euro", "amount", 3.5e6, "EUR"),
        ("de", "3. Mai 2020", "date", Date(2020, 5, 3), ""),
        ("de", "03.05.2020", "date", Date(2020, 5, 3), ""),
        ("fr", "quatre-vingt-dix-sept jours", "period", 97, "day"),
        ("fr", "vingt et un jours", "period", 21, "day"),
        ("fr", "2 millions d’euros", "amount", 2e6, "EUR"),
        ("fr", "1 200,50 $", "amount", 1200.5, "USD"),
        ("fr", "1er août 1990", "date", Date(1990, 8, 1), ""),
        ("fr", "n’est pas", "negation", 1, ""),
        ("es", "treinta y cinco por ciento", "percentage", 35, "%"),
        ("es", "dos mil millones", "number", 2e9, ""),
        ("es", "5 de mayo de 2020", "date", Date(2020, 5, 5), ""),
        ("pt", "R$ 1,5 bilhão", "amount", 1.5e9, "BRL"),
        ("pt", "cento e vinte dias", "period", 120, "day"),
        ("pt", "14h30", "time", 870, ""),
        ("it", "ventotto giorni", "period", 28, "day"),
        ("it", "duemilacinquecento euro", "amount", 2500, "EUR"),
        ("nl", "tweeëntwintig weken", "period", 22, "week"),
        ("pl", "dwudziestu pięciu dni", "period", 25, "day"),
        ("ru", "двести тысяч рублей", "amount", 200_000, "RUB"),
        ("ru", "5 мая 2020", "date", Date(2020, 5, 5), ""),
        ("ar", "٣٠ يومًا", "period", 30, "day"),
        ("ar", "خمسة وعشرون يوما", "period", 25, "day"),
        ("zh", "三万二千五百元", "amount", 32_500, "CNY"),
        ("zh", "百分之三十", "percentage", 30, "%"),
        ("zh", "十五个工作日", "period", 15, "working day"),
        ("zh", "二〇二〇年十二月五日", "date", Date(2020, 12, 5), ""),
        ("ja", "1万2000円", "amount", 12_000, "JPY"),
        ("ja", "2020年3月5日", "date", Date(2020, 3, 5), ""),
        ("sv", "1 200,5 kg", "amount", 1200.5, "kg"),
    ],
)
def test_a_value_is_read_whole(language, written, kind, value, unit):
    (found,) = find_values(f"xx {written} ;", language)
    assert (found.text, found.kind, found.value, found.unit) == (written, kind, value, unit)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "See clause 4.2(a), Sections 5 and 6, and version 1.10.12."),
        ("en", "4.2 Rent\n\n3. Pets\n(1) The tenant"),
        ("en", "It needs Python 3.11 or 2.4.10, an A320 and COVID-19 [12]."),
        ("en", "Theresa May may march, not only as one of them."),
        ("en", "Read https://example.org/2020/05/03 a second."),
        ("de", "Nach § 5 Abs. 2 ist ein Mieter einen Schritt weiter."),
        ("zh", "第三十条 一般非常十分重要"),
    ],
)
def test_names_are_no_values(language, text):
    assert [v for v in find_values(text, language) if v.kind != "ordinal"] == []


def test_a_number_says_what_it_counts():
    found = find_values("In 2008 some 2000 people and one dog paid €900 a month.")
    assert [(v.kind, v.counts) for v in found] == [
        ("date", ""), ("number", "people"), ("number", "dog"), ("amount", ""),
    ]  # fmt: skip


def test_a_range_shares_its_scale_and_unit():
    found = find_values("from 2 to 3 million euros in 10-20 days, between two and three weeks")
    assert [(v.value, v.unit) for v in found] == [
        (2e6, "EUR"), (3e6, "EUR"), (10, "day"), (20, "day"), (2, "week"), (3, "week"),
    ]  # fmt: skip


def test_keys_are_equal_for_equal_values_only():
    def key(text):
        return find_values(text)[0].key

    assert key("one year") == key("12 months")
    assert key("two weeks") == key("14 days")
    assert key("1.1 km") == key("1,100 metres")
    others = [
        "30 days",
        "30 months",
        "30 business days",
        "$30",
        "€30",
        "30%",
        "30 mg",
        "30 g",
        "30",
    ]
    assert len({key(text) for text in others}) == len(others)


@pytest.mark.parametrize("language", [*LANGUAGES, "und"])
def test_any_run_of_words_gives_ordered_exact_spans(language):
    known, rng = language_of(language), random.Random(0)
    pool = [
        *known.numbers, *known.scales, *known.months, *known.weekdays, *known.units,
        *sorted(known.negations | known.references | known.articles | known.number_links),
    ]  # fmt: skip
    signs = [*"()-/.,:$%½²'\n#§t年月十\u064b", "1", "12", "2020", "1.5", "0", "9" * 400, "10"]
    for _ in range(300):
        chosen = [rng.choice(rng.choice([pool or signs, signs])) for _ in range(8)]
        text = "".join(word + rng.choice(["", " "]) for word in chosen)
        stop = 0
        for value in find_values(text, language):
            assert stop <= value.start < value.stop, text
            assert text[value.start : value.stop] == value.text
            stop = value.stop

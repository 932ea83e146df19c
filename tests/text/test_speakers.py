"""Speakers and sound cues in plain transcripts."""

import pytest

import graphseg
from multiseg import Document
from multiseg.text import spoken_text

NAMES = ["Zelda Quill", "Igor Voss"]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize(
    "template",
    [
        "{}: {}",
        "{}:\n{}",
        "**{}:** {}",
        "[00:01:05] {}: {}",
        "{} (01:05): {}",
        "{} (host): {}",
        "[{}]: {}",
        "{}  1:05\n{}",
        "- {}: {}",
    ],
)
def test_speakers_are_found_and_name_no_segment(cats, banks, template, gap):
    text = gap.join(template.format(NAMES[i % 2], said) for i, said in enumerate(cats + banks))
    found = graphseg.split(text)
    assert found.document.speakers == tuple(NAMES * 12)
    assert spoken_text(found.document).split() == " ".join(cats + banks).split()
    assert [(s.start, s.speakers) for s in found] == [(0, tuple(NAMES)), (12, tuple(NAMES))]
    assert "".join(segment.text for segment in found) == text
    names = " ".join(" ".join([s.title, *s.keywords]) for s in found).lower()
    assert not any(word in names for word in " ".join(NAMES).lower().split())


@pytest.mark.parametrize(
    "names",
    [("SPEAKER_00", "SPEAKER_01"), ("spk_0", "spk_1"), ("Q", "A"), ("Dr. Li", "Jan de Wit")],
)
@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_turn_lasts_until_the_next(names, gap):
    text = gap.join(f"{name}: Cats purr. Banks lend." for name in names * 2)
    assert Document.from_text(text).speakers == tuple(n for n in names * 2 for _ in range(2))


def test_a_script_without_capitals():
    document = Document.from_text("张三：小猫睡觉。\n李四：银行贷款。\n" * 2)
    assert document.speakers == ("张三", "李四") * 2
    assert spoken_text(document).split() == ["小猫睡觉。", "银行贷款。"] * 2


def test_unpunctuated_turns_are_units():
    lines = [
        f"{name}: and so the cats went on sleeping in the garden all day" for name in NAMES * 3
    ]
    assert Document.from_text("\n".join(lines)).units == lines
    assert Document.from_units(lines).speakers == tuple(NAMES * 3)


def test_an_aside_is_no_speaker():
    lines = [f"{name}: Cats purr." for name in NAMES * 3]
    lines.insert(1, "Imagine: banks lend.")
    assert set(Document.from_text("\n".join(lines)).speakers) == set(NAMES)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            ("Journal: Cats\nLicence: open\nEditor: Ann\n" + "Cats purr. " * 200 + "\n") * 9,
            id="headers",
        ),
        "Area: 40 km\nClimate: dry\nCapital: Oda\nCurrency: pel\n",
        "Note: cats purr.\nWarning: they bite.\n" * 4,
        "There are two kinds: big and small.\nThe rule is this: feed them.\n" * 4,
        "https://example.org/a\nhttps://example.org/b\n" * 4,
        ("Cats purr all day long.\n" * 40 + "Kittens: they sleep.\nLions: they hunt.\n") * 2,
    ],
)
def test_labels_in_a_document_are_no_speakers(text):
    document = Document.from_text(text)
    assert (document.speakers, spoken_text(document)) == (None, text)


def test_a_name_that_is_also_a_word_stays_a_word():
    text = "Will: Ask Zelda.\nZelda: Will you read the will?\n" * 2
    said = " ".join(spoken_text(Document.from_text(text)).split())
    assert said == " ".join(["Ask . Will you read the will?"] * 2)


@pytest.mark.parametrize(
    ("text", "in_prose", "in_captions"),
    [
        ("[Music] Cats (applause) purr [inaudible 01:05]", "Cats purr", "Cats purr"),
        ("Cats [door slams] purr. (tyres screech)", None, "Cats purr."),
        ("Cats (the small ones) purr", None, "Cats (the small ones) purr"),
        ("See [music](music) now (music theory)", None, "See [music](music) now (music theory)"),
        ("猫（笑）[音楽]", "猫", "猫"),
    ],
)
def test_sound_cues(text, in_prose, in_captions):
    assert spoken_text(Document.from_text(text)).split() == (in_prose or text).split()
    assert spoken_text(Document.from_units([text], times=[(0, 1)])).split() == in_captions.split()

import re

from hypothesis import given, strategies as st

from multiseg.text._scan import scan, word_starts


@given(st.text(st.characters(max_codepoint=127), max_size=200))
def test_scan_matches_its_plain_twin(text):
    words, word_ids, starts, stops = scan(text)
    matches = list(re.finditer("[a-z0-9]+", text.lower()))
    assert list(zip(starts, stops, strict=True)) == [m.span() for m in matches]
    assert [words[i] for i in word_ids] == [m[0][:48] for m in matches]
    assert words == list(dict.fromkeys(m[0][:48] for m in matches))


@given(st.text(st.characters(max_codepoint=0xDFF), max_size=200))
def test_word_starts_matches_its_plain_twin(text):
    assert word_starts(text).tolist() == [m.start() for m in re.finditer(r"\S+", text)]


@given(st.text(st.characters(), max_size=100))
def test_any_text_scans_within_bounds(text):
    words, word_ids, starts, stops = scan(text)
    assert set(word_ids.tolist()) == set(range(len(words)))
    assert ((starts >= 0) & (starts < stops) & (stops <= len(text))).all()
    assert len(word_starts(text)) >= len(text.split())


def test_scripts_without_spaces_become_overlapping_runs():
    assert scan("银行贷款")[0] == ["银行", "行贷", "贷款"]
    assert scan("猫がミルクを飲む")[0] == ["猫", "が", "ミルク", "を", "飲", "む"]
    assert scan("ธนาคาร")[0] == ["ธนา", "นาค", "าคา", "คาร"]


def test_marks_stay_inside_their_word():
    assert scan("cafe\u0301 हिन्दी")[0] == ["cafe\u0301", "हिन्दी"]


def test_no_seam_shows_between_the_windows_of_a_long_text(monkeypatch):
    text = "The cat, the CAT.\n银行贷款 ธนาคารกรุงเทพ\u2003cafe\u0301 \u0301x  " * 9 + "end"
    whole = *scan(text), word_starts(text)
    for size in (1, 7, 50):
        monkeypatch.setattr("multiseg.text._scan.WINDOW_CHARS", size)
        assert list(map(list, (*scan(text), word_starts(text)))) == list(map(list, whole))

import json

import pytest
from hypothesis import given, strategies as st

from multiseg import read
from multiseg.io.readers._srt import read_srt
from multiseg.io.readers._vtt import read_vtt

pytestmark = pytest.mark.filterwarnings("error")

SRT = (
    "1\n00:00:01,000 --> 00:00:02,500\nCats purr\nand sleep.\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\n42\n\n"
    "3\n01:01:30,250 --> 01:01:32,000\nBanks lend.\n"
)
UNITS = ["Cats purr and sleep.", "42", "Banks lend."]
TIMES = [[1, 2.5], [3, 4], [3690.25, 3692]]


def vtt(*payloads):
    cues = (f"00:{i:02}.000 --> 00:{i + 1:02}.000\n{text}\n" for i, text in enumerate(payloads))
    return "WEBVTT\n\n" + "\n".join(cues)


@pytest.mark.parametrize("name", ["a.srt", "a.SRT", "a.txt", "a", "a.vtt"])
@pytest.mark.parametrize(
    "text",
    [
        SRT,
        "\ufeff\n\n" + SRT,
        SRT.replace("\n", "\r\n"),
        SRT.replace("\n", "\r"),
        SRT.replace("\n", "\r\r\n"),
        SRT.replace("\n", " \n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace(",", "."),
        SRT.replace(" --> ", "-->"),
        SRT.replace("2,500", "2,5 X1:10 X2:20"),
        SRT.replace("Banks", r"{\an8}<font color='red'><I>Banks</I></font>"),
        SRT[2:].replace("\n2\n", "\n").replace("\n3\n", "\n"),
        SRT.replace("\n3\n", "\n3\n00:00:05,000 --> 00:00:06,000\n\n4\n"),
        SRT + "\n4",
        SRT + "\n4\n01:01:3",
        SRT + "\n4\n01:01:33,000 --> 01",
        SRT + "\n4\n01:01:33,000 --> 01:01:34,000",
        SRT + "\x1a",
    ],
)
def test_srt_as_people_save_it(saved, name, text):
    document = read(saved(name, text))
    assert (document.units, document.times.tolist()) == (UNITS, TIMES)


def test_srt_cut_off_in_its_last_words(saved):
    assert read(saved("a.srt", SRT[:-4])).units[-1] == "Banks le"


def test_utf_16_captions_are_recognised_under_any_name(saved):
    assert read(saved("a.txt", SRT, "utf-16")).units == UNITS


def test_a_malformed_srt_time_loses_no_text(saved):
    with pytest.warns(UserWarning, match="malformed one at line 7"):
        document = read(saved("a.srt", SRT.replace("00:00:03,000", "00:xx:03,000")))
    assert (document.units, document.times[:, 0].tolist()) == (UNITS, [1, 1, 3690.25])


def test_prose_named_srt_is_kept(saved):
    with pytest.warns(UserWarning, match="no caption times"):
        assert read(saved("a.srt", "Cats purr.")).units == ["Cats purr."]


def test_markdown_about_captions_stays_text(saved):
    assert read(saved("a.md", SRT)).text == SRT


def test_what_whisper_prints(saved):
    document = read(saved("a.txt", "[00:01.000 --> 00:02.500]  Cats.\n[00:03.000 --> 00:04.000] B"))
    assert (document.units, document.times.tolist()) == (["Cats.", "B"], TIMES[:2])


@pytest.mark.parametrize(
    ("payloads", "units", "starts"),
    [
        (["a", "a\nb", "b\nc"], ["a", "b", "c"], [0, 1, 2]),
        (["a", "a b", "b c"], ["a", "b", "c"], [0, 1, 2]),
        (["a", "a\nb", "a\nb\nc", "b\nc\nd"], ["a", "b", "c", "d"], [0, 1, 2, 3]),
        (["we", "we go", "we go home"], ["we", "go", "home"], [0, 1, 2]),
        (
            [" \na<00:00.500><c> b</c>", "a b\n ", "a b\nc d", "c d\n ", "c d\ne"],
            ["a b", "c d", "e"],
            [0, 2, 4],
        ),
        (["No.", "No.", "No."], ["No.", "No.", "No."], [0, 1, 2]),
        (["No.", "No. Never.", "Why?"], ["No.", "No. Never.", "Why?"], [0, 1, 2]),
        (["a", "an", "ant"], ["a", "an", "ant"], [0, 1, 2]),
    ],
)
def test_rolling_repeats_go_and_spoken_ones_stay(saved, payloads, units, starts):
    document = read(saved("a.vtt", vtt(*payloads)))
    assert (document.units, document.times[:, 0].tolist()) == (units, starts)


@pytest.mark.parametrize(
    ("payload", "speech"),
    [
        ("x < 5 and y > 3", "x < 5 and y > 3"),
        ("if a<b and c>d", "if a<b and c>d"),
        ("so p <0.05", "so p <0.05"),
        ("Q&amp;A &lt;i&gt; &#233; R&D", "Q&A <i> é R&D"),
        ("<v Ann Lee><i>Hello</i> <c.loud.red>you</c></v>", "Hello you"),
        ("<v.first Ann>one<00:00:00.500> two<br>three", "one two three"),
        ("NOTE this down", "NOTE this down"),
        ("&#" + "9" * 5000, "&#" + "9" * 5000),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("suffix", ["vtt", "srt"])
def test_spoken_text_only_and_all_of_it(saved, suffix, payload, speech):
    text = vtt(payload) if suffix == "vtt" else f"1\n00:00:01,000 --> 00:00:02,000\n{payload}"
    assert read(saved(f"a.{suffix}", text)).units == [speech]


def test_vtt_headers_notes_styles_and_identifiers_are_not_speech(saved):
    text = (
        "WEBVTT - a talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE two\nlines\n\n"
        "REGION\nid:top\n\nintro\n00:01.000 --> 00:02.000 align:start\nHello\n\nNOTE end\n"
    )
    assert read(saved("a.txt", text)).units == ["Hello"]


@pytest.mark.parametrize(
    "block", ["00:00:61.000 --> 00:01:02.000\nlost", "0:05.x --> 0:06.000\nlost", "lost"]
)
def test_a_dropped_vtt_cue_gets_a_warning(saved, block):
    with pytest.warns(UserWarning, match="a.vtt: dropped a malformed cue at line 6"):
        assert read(saved("a.vtt", f"{vtt('kept')}\n{block}\n")).units == ["kept"]


def test_srt_under_a_vtt_header(saved):
    with pytest.warns(UserWarning, match="read as SRT"):
        assert read(saved("a.vtt", "WEBVTT\n\n" + SRT)).units == UNITS


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.vtt", "WEBVTT"), ("a.srt", ""), ("a.json", '{"text": "", "segments": []}')],
)
def test_no_cues_give_an_empty_document(saved, name, text):
    document = read(saved(name, text))
    assert (document.text, document.times.shape) == ("", (0, 2))


def test_cues_out_of_order_get_a_warning(saved):
    with pytest.warns(UserWarning, match="not in order of time"):
        assert read(saved("a.srt", SRT + "\n" + SRT)).units == UNITS * 2


CUES = [(start, stop, f" {text}") for (start, stop), text in zip(TIMES, UNITS, strict=True)]
WHISPER = [{"id": 0, "start": a, "end": b + 1e-9, "text": t, "tokens": [1]} for a, b, t in CUES]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        {"text": "all of it", "segments": WHISPER, "language": "en"},
        WHISPER,
        {"chunks": [{"timestamp": [a, b], "text": t} for a, b, t in CUES]},
        {
            "transcription": [
                {"offsets": {"from": a * 1000, "to": b * 1000}, "text": t} for a, b, t in CUES
            ]
        },
    ],
)
def test_whisper_json_is_the_same_as_its_srt(saved, value, indent):
    path = saved("a.json", json.dumps(value, indent=indent))
    document = read(path)
    assert (document.units, document.times.tolist(), document.name) == (UNITS, TIMES, str(path))


def test_whisper_tsv_is_the_same_as_its_srt(saved):
    rows = "".join(f"{a * 1000:.0f}\t{b * 1000:.0f}\t{t}\n" for a, b, t in CUES)
    document = read(saved("a.tsv", "start\tend\ttext\n" + rows))
    assert (document.units, document.times.tolist()) == (UNITS, TIMES)


@pytest.mark.parametrize("start", ["null", '"soon"', "NaN", "1e999", "-5", "9" * 400])
def test_a_bad_whisper_time_is_named(saved, start):
    text = f'{{"segments": [{{"start": {start}, "end": 2, "text": "a"}}]}}'
    with pytest.raises(ValueError, match=r"a\.json: .*seconds"):
        read(saved("a.json", text))


@given(st.lists(st.text("abc é猫.,-12", max_size=12), max_size=20))
def test_every_cue_comes_back(lines):
    speech = [f"w{index} {line}" for index, line in enumerate(lines)]
    expected = [" ".join(text.split()) for text in speech]
    assert read_vtt(vtt(*speech), "a").content == expected
    assert read_srt(vtt(*speech).removeprefix("WEBVTT"), "a").content == expected

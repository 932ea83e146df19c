"""Transcripts as the common tools write them. Every sample was written for these tests."""

import csv
import io
import json
import random
import warnings

import pytest

import graphseg
from multiseg import read
from multiseg.io import read_all
from multiseg.io.files import ReadError

pytestmark = pytest.mark.filterwarnings("error")

CUES = [
    (0.0, 2.5, "Ann Lee", 'Cats purr, and say "more".'),
    (2.5, 4.0, "Ann Lee", "They sleep all day."),
    (90.25, 93.0, "Bob Ray", "Banks lend money."),
]
UNITS = [text for *_, text in CUES]
TIMES = [[start, stop] for start, stop, *_ in CUES]
SPEAKERS = ("Ann Lee", "Ann Lee", "Bob Ray")


def clock(seconds, point="."):
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{rest:06.3f}".replace(".", point)


def vtt(cues):
    return "WEBVTT\n" + "".join(f"\n{clock(a)} --> {clock(b)}\n{text}\n" for a, b, text in cues)


def srt(cues):
    return "".join(
        f"{number}\n{clock(a, ',')} --> {clock(b, ',')}\n{text}\n\n"
        for number, (a, b, text) in enumerate(cues, 1)
    )


def timed(sentences, seconds=5):
    return [(seconds * i, seconds * (i + 1), text) for i, text in enumerate(sentences)]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table(rows, separator=","):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def ms(seconds):
    return round(1000 * seconds)


SHAPES = {
    "end": lambda a, b, who, text: {"start": a, "end": b, "speaker": who, "text": text},
    "duration": lambda a, b, who, text: {"text": text, "start": a, "duration": b - a, "voice": who},
    "unnamed ms": lambda a, b, who, text: {
        "start": ms(a),
        "end": ms(b),
        "speaker": who,
        "text": text,
    },
    "offset": lambda a, b, who, text: {
        "offset": ms(a),
        "duration": ms(b - a),
        "speaker": who,
        "text": text,
    },
    "named ms": lambda a, b, who, text: {
        "start_ms": ms(a),
        "end_ms": ms(b),
        "speaker": who,
        "text": text,
    },
    "podcast": lambda a, b, who, text: {"speaker": who, "startTime": a, "endTime": b, "body": text},
    "clocks": lambda a, b, who, text: {
        "Start Time": clock(a),
        "End Time": clock(b, ","),
        "Speaker Name": who,
        "Text": text,
    },
    "strings": lambda a, b, who, text: {
        "id": a,
        "start_time": f"{a}s",
        "end_time": str(b),
        "speaker_label": who,
        "transcript": text,
    },
}
CONTAINERS = {
    "list.json": json.dumps,
    "indented.json": lambda rows: json.dumps(rows, indent=2),
    "podcast.json": lambda rows: json.dumps({"version": "1.0.0", "segments": rows}),
    "nested.json": lambda rows: json.dumps({"results": {"utterances": rows}, "status": "done"}),
    "wrapped.json": lambda rows: json.dumps({"lines": rows}),
    "lines.jsonl": jsonl,
    "commas.csv": table,
    "semicolons.csv": lambda rows: table(rows, ";"),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_list_of_cues_is_one_timed_document(saved, shape, container):
    path = saved(container, CONTAINERS[container]([SHAPES[shape](*cue) for cue in CUES]))
    document = read(path)
    assert (document.units, document.times.tolist()) == (UNITS, TIMES)
    assert (document.speakers, document.name) == (SPEAKERS, str(path))


@pytest.mark.parametrize("quote", ['""', '\\"', '"'])
@pytest.mark.parametrize(("header", "comma"), [("start,end,text\n", ","), ("", ", ")])
def test_the_csv_of_whisper_cpp(saved, header, comma, quote):
    rows = (
        f'{ms(a)}{comma}{ms(b)}{comma}" ' + t.replace('"', quote) + '"\n' for a, b, _, t in CUES
    )
    document = read(saved("a.csv", header + "".join(rows)))
    assert (document.units, document.times.tolist()) == (UNITS, TIMES)


def test_youtube_events(saved):
    events = [{"tStartMs": 0, "dDurationMs": 99000, "id": 1}] + [
        {"tStartMs": ms(a), "dDurationMs": ms(b - a), "segs": [{"utf8": t[:4]}, {"utf8": t[4:]}]}
        for a, b, _, t in CUES
    ]
    document = read(saved("a.json", json.dumps({"pens": [{}], "events": events})))
    assert (document.units, document.times.tolist()) == (UNITS, TIMES)


def test_sbv_and_substation(saved):
    sbv = "".join(f"{clock(a)[1:]},{clock(b)[1:]}\n{text}\n\n" for a, b, _, text in CUES)
    ass = "[Script Info]\nTitle: a talk\n\n[Events]\nComment: 0,0:00:00.00,0:00:01.00,,,0,0,0,,no\n"
    for a, b, who, text in CUES[::-1]:
        text = text.replace(" ", "\\N", 1)
        ass += f"Dialogue: 0,{clock(a)[1:-1]},{clock(b)[1:-1]},Main,{who},0,0,0,,{{\\i1}}{text}\n"
    for document in read(saved("a.sbv", sbv)), read(saved("a.ass", ass)):
        assert (document.units, document.times.tolist()) == (UNITS, TIMES)
    assert document.speakers == SPEAKERS


def test_a_cue_without_an_end_lasts_until_the_next(saved):
    rows = [{"startTime": a, "body": text} for a, _, _, text in CUES]
    assert read(saved("a.jsonl", jsonl(rows))).times[:, 1].tolist() == [2.5, 90.25, 90.25]


@pytest.mark.parametrize("space", ["", " "])
def test_a_cue_for_each_word_gives_sentences(saved, cats, space):
    words = [space + word for word in " ".join(cats).split()]
    rows = [{"startTime": i / 2, "endTime": i / 2 + 0.4, "body": w} for i, w in enumerate(words)]
    document = read(saved("a.json", json.dumps({"segments": rows})))
    assert (document.units, document.times[1, 0]) == (cats, len(cats[0].split()) / 2)


def test_each_recording_is_a_document(saved):
    rows = [SHAPES["end"](*cue) | {"video_id": video} for video in "xy" for cue in CUES]
    found = [(d.name, d.units) for d in read_all(saved("a.jsonl", jsonl(rows)))]
    assert found == [("x", UNITS), ("y", UNITS)]


@pytest.mark.parametrize(
    "fields",
    [
        [{"start": "2020-01-05", "end": "2020-02-01"}, {"start": "2021-01-05", "end": None}],
        [{"timestamp": 1_700_000_000}, {"timestamp": 1_700_000_900}],
        [{"start": 1990, "end": 1992}, {"start": 1995, "end": 1996}],
        [{"start": 0, "end": 1000}, {"start": 1002, "end": 2102}],
        [{"start": 0, "duration": 70}, {"start": 0, "duration": 80}],
        [{"offset": 0, "duration": 70, "audio": "x"}, {"offset": 9, "duration": 80, "audio": "y"}],
        [{"start": 0, "stop": 12, "start_char": 0}, {"start": 12, "stop": 24, "start_char": 1000}],
        [{"from": "Ann"}, {"from": "Bob"}],
    ],
)
def test_documents_with_a_start_are_not_cues(saved, fields):
    texts = ["Cats purr." * 100, "Banks lend." * 100]
    rows = [row | {"text": text} for row, text in zip(fields, texts, strict=True)]
    found = [(d.text, d.times) for d in read_all(saved("a.jsonl", jsonl(rows)))]
    assert found == [(text, None) for text in texts]


def test_a_bad_cue_among_lines_is_named(saved):
    rows = [SHAPES["end"](*cue) for cue in CUES] + [{"start": "soon", "text": "Later."}]
    with pytest.raises(ReadError, match=r"a\.jsonl:4: a cue needs"):
        read(saved("a.jsonl", jsonl(rows)))


def test_empty_cues_do_not_hide_the_text_beside_them(saved):
    value = {"text": "Cats purr.", "segments": [{"start": 0, "end": 1, "text": ""}]}
    assert read(saved("a.json", json.dumps(value))).units == ["Cats purr."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "[]"),
        ("a.json", '{"text": " ", "segments": [], "language": "nn"}'),
        ("a.json", '{"version": "1.0.0", "segments": []}'),
        ("a.json", '{"result": {"language": "en"}, "transcription": []}'),
        ("a.json", '{"text": "", "chunks": []}'),
        ("a.csv", "start,end,text\n"),
        ("a.csv", 'start,end,text\n0,10000," [BLANK_AUDIO]"\n'),
        ("a.tsv", "start\tend\ttext\n"),
        ("a.srt", "\n"),
        ("a.vtt", "WEBVTT\n\n"),
    ],
)
def test_a_silent_recording_is_an_empty_document(saved, name, text):
    (document,) = read_all(saved(name, text))
    assert (document.text, document.times.shape) == ("", (0, 2))


@pytest.mark.parametrize(
    "timings",
    [
        ["0:0:0.0 --> 0:0:2.5", "0:0:2.50 --> 0:0:4.0", "0:1:30.25 --> 0:1:33.0"],
        ["0:00 --> 0:02.5", "00:02.500 --> 00:04.000", "1:30.25 --> 1:33 align:start"],
    ],
)
@pytest.mark.parametrize("blank", ["\n", " \n"])
def test_loose_vtt_times(saved, timings, blank):
    cues = (
        f"id-{a}\n{t}\n<v {who}>{text}</v>\n"
        for t, (a, _, who, text) in zip(timings, CUES, strict=True)
    )
    document = read(saved("a.vtt", "WEBVTT\n\n" + blank.join(cues)))
    assert (document.units, document.times.tolist(), document.speakers) == (UNITS, TIMES, SPEAKERS)


def test_words_outside_any_cue_get_a_warning(saved):
    with pytest.warns(UserWarning, match="no cues"):
        assert read(saved("a.vtt", "WEBVTT\nCats purr.\n")).units == []


def test_two_voices_in_one_cue(saved):
    document = read(saved("a.vtt", vtt([(0, 4, "<v Ann>Well?\n<v.loud B &amp; B>Hello.")])))
    assert (document.units, document.speakers) == (["Well?", "Hello."], ("Ann", "B & B"))
    assert document.times.tolist() == [[0, 2], [2, 4]]


@pytest.mark.parametrize("write", [srt, vtt])
@pytest.mark.parametrize(
    "mark", ["<u>{}</u>", '<font color="#00ff00">{}</font>', "<c.now>{}</c>", "{}"]
)
def test_highlighted_words_come_once(saved, write, mark):
    lines = ["Cats purr and purr.", "Yes.", "Banks lend money.", "Banks lend money."]
    lines = lines[: 3 if mark == "{}" else 4]  # without tags, a line said twice cannot be seen
    payloads = []
    for words in map(str.split, lines):
        for index, word in enumerate(words):
            payloads.append(" ".join([*words[:index], mark.format(word), *words[index + 1 :]]))
        payloads.append(" ".join(words))  # shown plain in the pause after its last word
    document = read(saved("a.txt", write(timed(payloads, 0.25))))
    assert document.units == lines
    assert document.times[:3].tolist() == [[0, 1.25], [1.25, 1.75], [1.75, 2.75]]


def test_a_line_in_italics_can_be_said_twice(saved):
    payloads = ["<i>Go on.</i>", "<i>Go on.</i>", "Go on.", "<v Ann>Yes.", "<v Bob>Yes."]
    assert read(saved("a.vtt", vtt(timed(payloads)))).units == ["Go on."] * 3 + ["Yes."] * 2


@pytest.mark.parametrize("write", [srt, vtt])
@pytest.mark.parametrize(
    ("payload", "speech"),
    [
        ("<ruby>猫<rt>ねこ</rt></ruby>が<ruby>寝<rp>(</rp><rt>ね<rp>)</ruby>る", "猫が寝る"),
        (r"Cats\Npurr\hloudly", "Cats purr loudly"),
        (r"open C:\Notes\home now", r"open C:\Notes\home now"),
    ],
)
def test_readings_and_escapes_leave_no_trace(saved, write, payload, speech):
    assert read(saved("a.txt", write([(0, 1, payload)]))).units == [speech]


def names_of(segmentation):
    return " ".join(" ".join([s.title, *s.keywords]) for s in segmentation).lower()


@pytest.mark.parametrize("template", ["<v {}>{}", "{}: {}", ">> {}: {}"])
def test_speakers_and_sounds_name_nothing(saved, cats, banks, template):
    who = ["Zelda Quill"] * 12 + ["Igor Voss", "Zelda Quill"] * 6
    said = [f"[Music] {text[:-1]}, Zelda. (applause)" for text in cats + banks]
    found = graphseg.split(saved("a.vtt", vtt(timed(map(template.format, who, said)))))
    assert [s.speakers for s in found] == [("Zelda Quill",), ("Igor Voss", "Zelda Quill")]
    assert "cat" in names_of(found)
    assert not [
        w for w in ["zelda", "quill", "igor", "voss", "music", "applause"] if w in names_of(found)
    ]


def test_a_chapter_starts_at_its_cue(saved, cats, banks):
    found = graphseg.split(saved("a.srt", srt(timed(cats + banks, 7.5))))
    assert [segment.start_time for segment in found] == [0, 90]


@pytest.mark.parametrize("index", [0, 5, 12, 22])
@pytest.mark.parametrize("shift", [(36000, 36000), (0, 36000), (-300, -300)])
def test_a_mistyped_time_spoils_no_chapter(saved, cats, banks, index, shift):
    cues = [(a + 300, b + 300, text) for a, b, text in timed(cats + banks)]
    sound = graphseg.split(saved("sound.srt", srt(cues)))
    if index == 0 and shift[0] < 0:
        index = 23  # an early first cue is no fault, and an early last one is
    cues[index] = (cues[index][0] + shift[0], cues[index][1] + shift[1], cues[index][2])
    with pytest.warns(UserWarning, match=f"cue {index + 1} at .*{cues[index][2][:9]}"):
        found = graphseg.split(saved("a.srt", srt(cues)))
    assert [(s.start, s.start_time) for s in found[1:]] == [
        (s.start, s.start_time) for s in sound[1:]
    ]
    assert found.document.times.max() <= 420


def test_a_row_can_give_its_units_speakers(saved):
    row = {"units": UNITS, "speakers": SPEAKERS}
    assert read(saved("a.jsonl", jsonl([row]))).speakers == SPEAKERS


def test_damaged_files_are_read_or_refused(saved):
    rng = random.Random(0)
    samples = [
        (name, write([shape(*cue) for cue in CUES]))
        for name, write in CONTAINERS.items()
        for shape in SHAPES.values()
    ]
    samples += [("a.vtt", vtt((a, b, f"<v {who}><u>{t}</u>") for a, b, who, t in CUES))] * 20
    scraps = [*'":,.-[]{}<>\\\n09', "null", "true", "1e999", "NaN", "[]", "{}", "-->", "<rt>", ""]
    n_read = 0
    for _ in range(600):
        name, text = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(scraps) + text[start + rng.choice([0, 1, 3, 9]) :]
        with warnings.catch_warnings(action="ignore"):
            try:
                documents = list(read_all(saved(name, text)))
            except ReadError:
                continue
        n_read += 1
        for document in documents:
            assert document.times is None or (document.times[:, 0] <= document.times[:, 1]).all()
            assert len(document.speakers or document) == len(document)
    assert n_read > 100


@pytest.mark.parametrize(
    ("start", "message"),
    [("NaN", "a.csv:4: a cue needs"), ("1,290.25", "thousands"), ("1\xa0290", "thousands")],
)
def test_a_time_that_cannot_be_read_is_named(saved, start, message):
    rows = [SHAPES["end"](*cue) for cue in CUES]
    rows[2]["start"] = start
    with pytest.raises(ReadError, match=message):
        read(saved("a.csv", table(rows)))

"""Tables and captions that can be read in two ways are read in the right one, or refused."""

import csv
import json
import threading
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import graphseg
import multiseg
from multiseg import read
from multiseg.io import read_all, write
from multiseg.io.readers._csv import csv_records

A, B = "The hull is larch on oak.", "The mast is one spruce pole."


@pytest.mark.parametrize(
    "table",
    [
        f";Body\ntext;{A}\ncontent;{B}\n",
        f"Transcript\n\nid,text\n1,{A}\n2,{B}\n",
        f"Exported:,May\nRows,2\nid,text\n1,{A}\n2,{B}\n",
        f"Boats,Harbour office\n\nid,text\n1,{A}\n2,{B}\n",
        f"sentences,body\n1,{A}\n1,{B}\n",
        f"start,end,text\n1990,1995,{A}\n1996,2020,{B}\n",
        f"start,end,text\n476,800,{A}\n800,1066,{B}\n",
        f"from,to,text\n20240101,20240301,{A}\n20240302,20240601,{B}\n",
        f"road,from,to,text\nA1,0.5,12.2,{A}\nA1,12.2,40.1,{B}\n",
        f"sku,from,to,text\nA7,10,49,{A}\nB2,50,99,{B}\n",
        f"start\tend\ttext\n1821\t1874\t{A}\n1875\t1931\t{B}\n",
        f"start,text\n1066,{A}\n1215,{B}\n",
        f"id,start,end,text\nhull,1,4,{A}\nmast,4,6,{B}\n",
    ],
)
def test_each_row_is_a_document(saved, table):
    found = list(read_all(saved("a.csv", table)))
    assert [(document.text, document.times) for document in found] == [(A, None), (B, None)]


def test_a_short_text_stays_in_its_field(saved):
    rows = f'{{"body": "Hi", "subject": "{A}"}}\n{{"text": "Yes", "body": "{A}"}}\n'
    assert [document.text for document in read_all(saved("a.jsonl", rows))] == ["Hi", "Yes"]


def test_ranges_of_pages_are_no_times(saved):
    table = f"start,end,text\n1,3,{A}\n4,9,{B}\n10,12,{A}\n"
    assert len(list(read_all(saved("a.csv", table)))) == 3


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", f"channel,note\nbody,Hi\ncall,{A}\n"),
        ("a.csv", f"content,body\n{A},{B}\n"),
        ("a.csv", f"text,content\nyes,{A}\nno,{B}\n"),
        ("a.csv", f"body,notes\nsedan,{A}\ncoupe,{B}\n"),
        ("a.csv", f"kind,message\n\ntext,hello\ncall,{B}\n"),
        ("a.jsonl", f'{{"body": "sedan", "notes": "{A}"}}\n' * 2),
        ("a.csv", f"units,note\nkg,{A}\n"),
        ("a.jsonl", f'{{"units": "kg", "note": "{A}"}}\n'),
    ],
)
def test_a_text_column_in_doubt_is_refused_with_the_columns(saved, name, table):
    with pytest.raises(ValueError, match=r"found: '\w+', '\w+'\).*--text-field"):
        list(read_all(saved(name, table)))


@pytest.mark.parametrize("last", ['A 9" nail', "No mark at all"])
def test_a_quotation_mark_in_tsv_swallows_no_row(saved, last):
    texts = ['"Mind the step, it says.', A, last]
    table = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [document.text for document in read_all(saved("a.tsv", table))] == texts
    assert read(saved("b.tsv", f'id\ttext\n1\t"{A}\n{B}"\n')).text == f"{A}\n{B}"


def test_a_thread_that_finishes_does_not_lower_the_limit_under_another():
    usual, is_inside, may_go_on, found = (
        csv.field_size_limit(),
        threading.Event(),
        threading.Event(),
        [],
    )

    def slow_lines():
        yield from ["text\n", *["a\n"] * 60]
        is_inside.set()
        may_go_on.wait(30)
        yield "word " * usual + "\n"

    def quick_lines():
        yield from ["text\n", *["a\n"] * 60]
        thread.start()
        is_inside.wait(30)

    thread = threading.Thread(target=lambda: found.extend(csv_records(slow_lines(), "a", None)))
    list(csv_records(quick_lines(), "b", None))
    may_go_on.set()
    thread.join()
    assert (len(found[-1].text), csv.field_size_limit()) == (5 * usual, usual)


def captions(cues, gap):
    times = (f"00:00:{3 * n:02}.000 --> 00:00:{3 * n + 3 - gap:02}.000" for n in range(20))
    return "".join(f"{time}\n{cue}\n\n" for time, cue in zip(times, cues, strict=False))


@pytest.mark.parametrize(("name", "head"), [("a.srt", ""), ("a.vtt", "WEBVTT\n\n")])
def test_what_only_looks_like_a_tag_is_speech(saved, name, head):
    cues = [
        "Vec<S> or Box<int>",
        "the <b> tag is <b>bold</b>",
        "use the <i> tag",
        "<i>far off",
        "a<i>b</i>",
    ]
    units = read(saved(name, head + captions(cues, 0))).units
    assert [units[0], *units[2:]] == ["Vec<S> or Box<int>", "use the <i> tag", "far off", "ab"]


def test_words_said_again_after_a_pause_are_kept(saved):
    cues = [A, B, "Go.", "Go. Now.", "Now. Please.", A, B, "So it is."]
    assert read(saved("a.srt", captions(cues, 1))).units == cues


def test_a_refrain_is_no_rolling_caption(saved):
    cues = ["Row, row", "Row, row your boat", "your boat gently"]
    assert read(saved("a.srt", captions(cues, 2))).units == cues


def test_captions_keep_what_is_raised_or_struck(saved):
    cues = ["10<sup>5</sup> is <s>not</s> enough"]
    assert read(saved("a.srt", captions(cues, 0))).units == ["10⁵ is ~~not~~ enough"]


@pytest.mark.parametrize("times", [(0, 2500, 5000), (0.0, 2500.0, 5000.0), (0, 2.5, 5)])
def test_whisper_s_table_may_have_been_saved_again(saved, times):
    table = "start\tend\ttext\n{0}\t{1}\t{A}\n{1}\t{2}\t{B}\n".format(*times, A=A, B=B)
    assert read(saved("a.tsv", table)).times.tolist() == [[0, 2.5], [2.5, 5]]


def test_a_timeline_is_no_transcript(saved):
    events = [{"start": 1821, "end": 1874, "text": A}, {"start": 1875, "end": 1900, "text": B}]
    found = read_all(saved("a.json", json.dumps({"events": events})))
    assert [(document.text, document.times) for document in found] == [(A, None), (B, None)]


def test_a_quotation_mark_swallows_no_row_that_is_short(saved):
    table = f'id\ttext\tn\n1\t"{A}\t3\n2\t{B}\n3\tIt is 12"\t4\n'
    assert len(list(read_all(saved("a.tsv", table)))) == 3


def test_a_voice_carries_on(saved):
    cues = ["Hello.", "<v Ann>One", "two", "<v Bo>Three</v>", "four"]
    found = read(saved("a.vtt", "WEBVTT\n\n" + captions(cues, 0)))
    assert found.speakers == ("", "Ann", "Ann", "Bo", "Bo")


@pytest.mark.parametrize("label", ["{} ({}): ", "[{1}] {0}: ", "{}  {}\n"])
def test_a_transcript_s_clocks_are_its_times_unless_they_give_the_time_of_day(label):
    def transcript(hour):
        clocks = (f"{hour:02}:{minute:02}:30" for minute in range(4))
        turns = zip(["Ann Lee", "Bo Dahl"] * 2, clocks, strict=True)
        return multiseg.Document.from_text("".join(f"{label.format(*t)}{A} {B}\n\n" for t in turns))

    found = transcript(0)
    assert {30, 90, 150, 210} <= set(found.times[:, 0])
    assert (found.times[:, 0] < found.times[:, 1]).all()
    assert write(graphseg.split(found), format="vtt").startswith("WEBVTT")
    assert transcript(14).times is None


@pytest.mark.parametrize(
    "link",
    [
        "[x](JavaScript:go())",
        "[x](<java\tscript:go()>)",
        "![x]( &#106;avascript&colon;go())",
        "[x](javascript\\:go())",
        "[x](" + "&#9;" * 90 + "vbscript:go)",
        "[x]\n\n[x]:\n  data:text/html,go",
    ],
)
def test_markdown_output_has_no_link_that_runs(saved, link):
    source = saved("a.md", f"# A\n\n[safe](https://example.org) [near](b.md#c) {link}\n")
    parser = MarkdownIt()
    parser.validateLink = lambda target: True
    page = parser.render(write(graphseg.split(source), format="markdown")).partition("safe")[2]
    assert (page.count("href="), "src=" in page, 'href="b.md#c"' in page) == (1, False, True)


@pytest.mark.parametrize(
    "name",
    [
        "a.PDF",
        "talks/the one.srt",
        r"C:\My Files\b.docx",
        "Terms and Conditions.html",
        "c.jsonl.gz",
    ],
)
def test_a_file_s_name_is_not_taken_for_its_text(name):
    calls = [
        graphseg.split,
        multiseg.align,
        lambda name: multiseg.align([A, name]),
        lambda name: multiseg.diff(name, Path(name)),
        lambda name: graphseg.GraphSegmenter().fit([name]),
    ]
    for call in calls:
        with pytest.raises(ValueError, match=r"Path\("):
            call(name)


@pytest.mark.parametrize(
    "text", ["The rest is in manual.pdf", "Oil it. Read a.pdf", "a.pdf\nb.pdf", "v1.2"]
)
def test_prose_that_names_a_file_is_text(text):
    assert graphseg.split(text)[0].text == text

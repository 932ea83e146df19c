import csv
import gzip
import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from multiseg import __version__, read
from multiseg.io import write
from multiseg.io._write import FORMATS
from multiseg.results import title_of

HOSTILE = "=SUM(A1) <script>x</script> a --> b\n\n[CHAPTER] #;\x1b[2J\x9b\x07 \ud800 $x^$ \\"


@pytest.fixture
def pair(cut):
    return [
        cut("in/a.txt", (0, ["Cats purr.", "Cats nap."]), (1, ["Banks lend."]), n_shared=1),
        cut("in/b.txt", (0, ["Les chats, l’été."]), n_shared=1),
    ]


@pytest.fixture
def talk(cut, cats, banks, volcanoes):
    titles = [("cats", "fur"), ("interest rates", "loans", "bank", "credit"), ()]
    return cut("talk", (0, cats), (1, banks), (2, volcanoes), seconds=200, titles=titles)


@pytest.fixture
def hostile(cut):
    runs = [(label, [HOSTILE]) for label in range(3)]
    return cut(HOSTILE, *runs, seconds=20, titles=[(HOSTILE[:45],), (HOSTILE[45:],), ("c",)])


def holds(found, released):
    """Format 1 may gain keys, and changes none."""
    if isinstance(released, dict):
        return all(holds(found[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(found) == len(released) and all(map(holds, found, released))
    return found == released


def test_json_keeps_to_format_1(pair):
    expected = Path(__file__).with_name("format-1.json").read_text("utf-8")
    assert holds(json.loads(write(pair, format="json")), json.loads(expected))


def test_the_three_tables_agree(pair):
    documents = json.loads(write(pair, format="json"))["documents"]
    rows = [
        {"document": d["name"], **segment, "metadata": d["metadata"]}
        for d in documents
        for segment in d["segments"]
    ]
    lines = write(pair, format="jsonl").splitlines()
    assert list(map(json.loads, lines)) == [row | {"version": __version__} for row in rows]
    table = list(csv.DictReader(io.StringIO(write(pair, format="csv"), newline="")))
    assert set(table[0]) ^ set(rows[0]) == {"level", "children", "nearest", "unmatched"}
    assert [row["claim"] for row in table] == ["shared", "no clear match", "shared"]
    assert [row["text"] for row in table] == [row["text"] for row in rows]


def test_text_lists_shared_topics_and_then_each_source(pair):
    assert write(pair).splitlines() == [
        "2 documents, 1 shared topic",
        "",
        "Topic 1: topic 0, more",
        "  a.txt  units 1–2  Cats purr. Cats nap.",
        "  b.txt  unit 1     Les chats, l’été.",
        "",
        "No clear match, from a.txt",
        "  unit 3     topic 1, more",
        "             Banks lend.",
    ]


def test_the_suffix_chooses_the_format(pair, tmp_path):
    write(pair, tmp_path / "out.JSONL.gz")
    written = gzip.decompress((tmp_path / "out.JSONL.gz").read_bytes())
    assert written.decode() == write(pair, format="jsonl")
    with pytest.raises(ValueError, match="names no format; choose text, json"):
        write(pair, tmp_path / "out.odt")
    with pytest.raises(ValueError, match="not labels"):
        write([[0, 0, 1]])


@pytest.mark.parametrize("format", ["json", "jsonl", "csv", "html", "text"])
def test_an_empty_document_adds_no_segment(cut, format):
    output = write([cut("empty"), cut(None, (0, ["Cats purr."])), cut("void")], format=format)
    # The page holds each text twice: as data, and for readers without scripts.
    assert (output.count("Cats purr."), "document 2" in output) == (1 + (format == "html"), True)
    if format == "json":
        assert [len(d["segments"]) for d in json.loads(output)["documents"]] == [0, 1, 0]


def test_youtube_chapters_start_at_zero(talk):
    expected = "00:00 Cats, fur\n41:40 Interest rates, loans, bank\n1:21:40 Chapter 3\n"
    assert write(talk, format="youtube") == expected


@pytest.mark.parametrize("lengths", [(1, 9, 9, 9), (9, 1, 9, 9), (9, 9, 9, 1)])
def test_youtube_chapters_last_ten_seconds(cut, lengths):
    talk = cut("talk", *enumerate(["word"] * n for n in lengths), seconds=2)
    with pytest.warns(UserWarning, match="joined 1 of its chapters"):
        starts = [int(line[3:5]) for line in write(talk, format="youtube").splitlines()]
    assert (len(starts), starts[0]) == (3, 0)
    assert all(b - a >= 10 for a, b in zip(starts, [*starts[1:], 56], strict=True))


def test_too_few_chapters_for_youtube_get_a_warning(cut, cats):
    with pytest.warns(UserWarning, match="at least 3, and this has 1"):
        write(cut("talk", (0, cats), seconds=5), format="youtube")


def test_titles_keep_a_name_s_capitals():
    assert title_of(("iPhone", "NASA"), 1) == "iPhone, NASA"


def test_vtt_chapters_cover_the_recording(talk, tmp_path):
    write(talk, tmp_path / "chapters.vtt")
    times = read(tmp_path / "chapters.vtt").times.tolist()
    assert times == [[0, 2500], [2500, 4900], [4900, 7200]]


def test_chapters_need_one_timed_document(pair, talk):
    with pytest.raises(ValueError, match=r"a\.txt: chapters need times"):
        write(pair[0], format="vtt")
    with pytest.raises(ValueError, match="one recording"):
        write([talk, talk], format="vtt")


@pytest.mark.skipif(not shutil.which("ffmpeg") or not shutil.which("ffprobe"), reason="no FFmpeg")
def test_ffmpeg_reads_the_chapters_and_their_titles(hostile, tmp_path):
    write(hostile, tmp_path / "talk.ffmeta")
    mux = "ffmpeg -v error -f lavfi -t 60 -i anullsrc=r=8000 -i talk.ffmeta -map_chapters 1"
    subprocess.run([*mux.split(), "-c:a", "flac", "talk.mka"], cwd=tmp_path, check=True)
    probe = ["ffprobe", "-v", "error", "-show_chapters", "-of", "json", "talk.mka"]
    chapters = json.loads(subprocess.check_output(probe, cwd=tmp_path))["chapters"]
    assert [float(chapter["start_time"]) for chapter in chapters] == [0, 30, 50]
    titles = [title_of(segment.keywords, 0) for segment in hostile]
    assert [chapter["tags"]["title"].strip() for chapter in chapters] == titles


# Statements need a comparison, and tests/compare/test_statements.py gives them a hostile one.
@pytest.mark.parametrize(
    "format", [name for name in FORMATS if not FORMATS[name].package and name != "statements"]
)
def test_no_control_code_reaches_any_output(hostile, format):
    assert not re.search("[\x00-\x09\x0b\x0e-\x1f\x7f-\x9f]", write(hostile, format=format))


def test_text_stays_text(hostile, tmp_path):
    assert json.loads(write(hostile, format="jsonl").split("\n")[2])["text"] == HOSTILE
    row = next(csv.DictReader(io.StringIO(write(hostile, format="csv"), newline="")))
    assert {row[column][:5] for column in ("document", "text", "keywords")} == {"'=SUM"}
    assert "<script>x" not in write(hostile, format="html") + hostile._repr_html_()
    assert not re.search("[<>]", write(hostile, format="youtube"))
    write(hostile, tmp_path / "a.vtt")
    assert read(tmp_path / "a.vtt").units == [title_of(s.keywords, 0) for s in hostile]


def test_rows_make_a_data_frame(pair):
    frame = pytest.importorskip("pandas").DataFrame(pair[0].to_rows())
    assert frame[["document", "stop", "shared"]].to_numpy().tolist() == [
        ["in/a.txt", 2, True],
        ["in/a.txt", 3, False],
    ]


def test_a_notebook_shows_a_short_table(cut):
    long = cut("long", *((label, ["word " * 9999]) for label in range(70)))
    table = long._repr_html_()
    assert (table.count("<details>"), "and 10 more" in table) == (60, True)
    assert repr(long).startswith("<Segmentation of 'long', 70 segments [0: topic 0, more | ")
    assert len(repr(long)) < 300


def test_a_plot_has_a_band_for_each_segment_and_the_scores(hostile):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    ax = hostile.plot(figure.subplots())
    figure.savefig(io.BytesIO())
    assert (len(ax.patches), ax.lines[0].get_ydata().tolist()) == (3, [0.9, 0.9])


def test_a_table_names_its_columns_once(cut):
    header = write([], format="csv")
    assert header.startswith("document,start,")
    assert write([cut("a", (0, ["A."])), cut("b", (0, ["B."]))], format="csv").count(header) == 1

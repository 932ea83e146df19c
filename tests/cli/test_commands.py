import csv
import json
import os
import re
from contextlib import suppress
from pathlib import Path

import pytest

from graphseg import GraphSegmenter
from multiseg import MultiSegmenter
from multiseg.io import read_all, write

EXAMPLES = Path(__file__).parents[2] / "examples"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs terminals and signals")


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def save_talk(name, sentences, seconds):
    def time(index):
        return f"00:{index * seconds // 60:02.0f}:{index * seconds % 60:06.3f}"

    cues = (f"{i + 1}\n{time(i)} --> {time(i + 1)}\n{s}\n" for i, s in enumerate(sentences))
    Path(name).write_text("\n".join(cues))


@pytest.mark.parametrize("format", ["text", "json", "jsonl", "csv", "html"])
def test_the_commands_write_what_python_does(run, articles, format):
    documents = list(read_all("articles"))
    expected = {
        "graphseg split": GraphSegmenter().fit(documents).segment(documents),
        "multiseg align --seed 3": MultiSegmenter(random_state=3).fit(documents).segmentations_,
    }
    for command, segmentations in expected.items():
        printed = run(f"{command} articles --format {format}")
        assert printed.stdout_bytes == write(segmentations, format=format).encode()
        assert run(f"{command} articles -o out.{format}").output == printed.stderr == ""
        assert Path(f"out.{format}").read_bytes() == printed.stdout_bytes


@pytest.mark.parametrize(
    ("line", "model"),
    [
        ("graphseg split --n-segments 5", GraphSegmenter(n_segments=5)),
        (
            "graphseg split --segment-length 4 --lexicon none",
            GraphSegmenter(segment_length=4, lexicon=None),
        ),
        ("graphseg split --paper FE --language und", GraphSegmenter.paper("FE", language="und")),
        ("multiseg align --paper MultiSeg-3", MultiSegmenter.paper("MultiSeg-3", random_state=0)),
        (
            "multiseg align --max-topics 1 --segment-length 4",
            MultiSegmenter(max_topics=1, segment_length=4, random_state=0),
        ),
    ],
)
def test_options_reach_the_model(run, articles, line, model):
    documents = list(read_all("articles"))
    expected = getattr(model.fit(documents), "segmentations_", None) or model.segment(documents)
    assert run(f"{line} articles -f json").stdout == write(expected, format="json")


@pytest.mark.parametrize("arguments", ["", "-", "- --text-field note"])
def test_standard_input(run, cats, arguments):
    text = f'id;note\n1;"{" ".join(cats)}"' if "note" in arguments else " ".join(cats)
    rows = rows_of(run(f"graphseg split {arguments} -f jsonl", input=text).stdout)
    assert "".join(row["text"] for row in rows) == " ".join(cats)


def test_chunks_keep_both_limits_and_point_into_the_file(run):
    Path("docs").mkdir()
    text = (EXAMPLES / "handbook.md").read_text("utf-8").replace("\n", "\r\n")
    Path("docs/handbook.md").write_bytes(text.encode("utf-8-sig"))
    for _ in range(2):  # the second run must not read the first one's output
        run("graphseg split docs/ --min-words 80 --max-words 120 -o docs/chunks.jsonl")
    rows = rows_of(Path("docs/chunks.jsonl").read_text("utf-8"))
    assert all(80 <= len(row["text"].split()) <= 120 for row in rows)
    assert all(text[row["start_char"] : row["stop_char"]] == row["text"] for row in rows)
    assert "".join(row["text"] for row in rows) == text


def test_a_chapter_starts_in_the_cue_where_its_subject_does(run, cats, banks):
    save_talk("talk.srt", cats + banks, 7.5)
    rows = rows_of(run("graphseg split talk.srt -f jsonl").stdout)
    assert [row["start_time"] for row in rows] == [0, 90]
    assert "00:01:30.000 --> 00:03:00.000" in run("graphseg split talk.srt -f vtt").stdout
    assert "START=90000" in run("graphseg split talk.srt -f ffmetadata").stdout

    youtube = run("graphseg split talk.srt -f youtube")
    times, titles = zip(*(line.split(" ", 1) for line in youtube.stdout.splitlines()), strict=True)
    assert (len(times), times[0], "01:30" in times) == (3, "00:00", True)
    assert "the fewest that YouTube shows" in youtube.stderr
    assert set(re.findall(r"\w+", " ".join(titles).lower())) <= set(
        re.findall(r"\w+", " ".join(cats + banks).lower())
    )


def test_min_seconds_holds(run, cats, banks, volcanoes):
    save_talk("talk.srt", cats + banks + volcanoes, 5)
    rows = rows_of(run("graphseg split talk.srt --min-seconds 70 -f jsonl").stdout)
    assert min(row["stop_time"] - row["start_time"] for row in rows) >= 70


def test_a_recording_too_short_for_youtube_gets_a_warning(run, cats):
    save_talk("talk.srt", cats, 1)
    result = run("graphseg split talk.srt -f youtube")
    assert (result.stdout.count("\n"), "at least 3" in result.stderr) == (1, True)


def test_a_folder_gets_a_file_for_each_result(run, cats):
    Path("talks/old").mkdir(parents=True)
    for name in ["a.srt", "a.txt", "old/a.srt"]:
        save_talk(f"talks/{name}", cats, 5)
    assert "-o out/" in run("graphseg split talks -f vtt", status=2).stderr
    run("graphseg split talks -f vtt -o out/")
    assert sorted(os.listdir("out")) == [".multiseg-outputs", "a-2.vtt", "a.vtt", "old_a.vtt"]


def test_no_name_leads_out_of_the_folder(run, cats):
    run("graphseg split -f csv -o out/", input=json.dumps({"id": "../../x", "text": cats}))
    with open("out/x.csv", newline="") as file:
        assert next(csv.DictReader(file))["document"] == "../../x"


@pytest.mark.parametrize("program", ["multiseg", "graphseg", "multiseg align", "graphseg split"])
def test_help_has_examples_and_needs_no_scikit_learn(start, program):
    process = start(f"{program} --help", python=("-X", "importtime", "-m"))
    shown, imports = process.communicate()
    assert (process.returncode, b"Examples:" in shown) == (0, True)
    assert (b"click" in imports, b"sklearn" in imports) == (True, False)


@posix_only
def test_a_closed_pipe_is_quiet(start, corpus):
    corpus(400)
    process = start("graphseg split corpus.jsonl -f jsonl -j 1")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_output_is_utf_8_in_any_locale(start):
    Path("a.txt").write_text("Кошка спит в café.", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    shown, said = start("graphseg split a.txt", env=os.environ | ascii_only).communicate()
    assert ("Кошка спит в café." in shown.decode(), said) == (True, b"")


@posix_only
def test_a_terminal_gets_a_progress_bar(start, articles):
    screen, terminal = os.openpty()
    process = start("multiseg align articles", stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, suppress(OSError):
        while piece := file.read(4096):
            shown += piece
    assert (b"Aligning" in shown, b"\x1b" in process.stdout.read()) == (True, False)

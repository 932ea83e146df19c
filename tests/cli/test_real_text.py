"""Text as users bring it, through the default models, in Python and on the command line."""

import json
import re
import textwrap
import unicodedata
import warnings
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from graphseg import GraphSegmenter
from multiseg import MultiSegmenter
from multiseg.io import read_all, write

# Sentences on two subjects in each language, written for this project.
SUBJECTS = json.loads(Path(__file__).with_name("two-subjects.json").read_text("utf-8"))


class Interface:
    """Segments texts, bytes or lists of units. Keeps what was said; raises what was refused."""

    def __init__(self, run, name):
        self.run, self.name, self.said = run, name, ""

    def _in_python(self, model, paths):
        with warnings.catch_warnings(record=True, action="always") as caught:
            documents = list(read_all(paths))
            found = getattr(model.fit(documents), "segmentations_", None) or model.segment(
                documents
            )
        self.said = " ".join(str(warning.message) for warning in caught)
        return write(found, format="json")

    def _segments(self, command, model, contents, options):
        paths = []
        for number, content in enumerate(contents):
            paths.append(f"{number}.json" if isinstance(content, list) else f"{number}.txt")
            content = json.dumps({"units": content}) if isinstance(content, list) else content
            Path(paths[-1]).write_bytes(content.encode() if isinstance(content, str) else content)
        if self.name == "python":
            output = self._in_python(model.set_params(**options), paths)
        else:
            flags = [f"--{name.replace('_', '-')} {value}" for name, value in options.items()]
            result = self.run(" ".join([command, *paths, *flags, "-f json"]), status=None)
            output, self.said = result.stdout, result.stderr
            if result.exit_code:
                raise ValueError(self.said)
        return [document["segments"] for document in json.loads(output)["documents"]]

    def split(self, *contents, **options):
        return self._segments("graphseg split", GraphSegmenter(), contents, options)

    def align(self, *contents, **options):
        return self._segments("multiseg align", MultiSegmenter(random_state=0), contents, options)


@pytest.fixture(params=["python", "command"])
def use(run, request):
    return Interface(run, request.param)


@pytest.fixture(params=["split", "align"])
def segment(use, request):
    return getattr(use, request.param)


def starts(segments):
    return [segment["start"] for segment in segments]


LAYOUTS = {
    "one line": " ".join,
    "one a line": "\n".join,
    "paragraphs": lambda s: "\n\n".join(" ".join(s[i : i + 4]) for i in range(0, len(s), 4)),
    "hard-wrapped": lambda s: textwrap.fill(" ".join(s), 72),
    "capitals": lambda s: " ".join(s).upper(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_subjects_get_one_cut_in_any_layout(segment, cats, banks, layout):
    assert starts(*segment(LAYOUTS[layout](cats + banks))) == [0, 12]


def test_unpunctuated_text_gets_one_cut_within_a_unit(segment, cats, banks):
    first, second = (re.sub(r"[^\w ]", "", " ".join(s).lower()) for s in (cats, banks))
    ((before, _),) = segment(f"{first} {second}")
    words_in_a_unit = len(before["text"].split()) / before["stop"]
    assert abs(len(before["text"].split()) - len(first.split())) <= words_in_a_unit


@pytest.mark.parametrize(
    ("line_end", "encoding", "form"),
    [
        ("\r\n", "utf-8-sig", "NFC"),
        ("\r", "utf-16", "NFC"),
        ("\n", "cp1252", "NFC"),
        ("\n", "utf-8", "NFD"),
    ],
)
def test_how_a_file_was_saved_changes_no_segment(use, line_end, encoding, form):
    sentences = [sentence for subject in SUBJECTS["de"] for sentence in subject]
    (plain,) = use.split("\n".join(sentences))
    (saved,) = use.split(unicodedata.normalize(form, line_end.join(sentences)).encode(encoding))
    assert [(s["start"], s["keywords"]) for s in saved] == [
        (s["start"], s["keywords"]) for s in plain
    ]
    assert ("guessed" in use.said) == (encoding == "cp1252")


@pytest.mark.parametrize("language", SUBJECTS)
def test_other_languages_get_the_right_cut(segment, language):
    first, second = SUBJECTS[language]
    blank = "" if language in ("zh", "ja") else " "
    assert starts(*segment(blank.join(first + second))) == [0, len(first)]


def test_an_empty_document_keeps_its_place(segment):
    assert list(map(len, segment("Cats purr.", "", "Banks lend."))) == [1, 0, 1]


@pytest.mark.parametrize("times", [1, 36])
def test_one_sentence_is_one_segment(segment, cats, times):
    assert starts(*segment(" ".join(cats[:1] * times))) == [0]


def test_only_stop_words_are_one_segment_with_a_warning(use, segment):
    assert starts(*segment("It is what it is. And so it was. " * 9)) == [0]
    assert "No usable word" in use.said


def test_a_unit_of_stop_words_moves_no_cut(segment, cats, banks, volcanoes):
    units = cats + banks + volcanoes
    assert starts(*segment(units)) == [0, 12, 24]
    assert starts(*segment([*units[:18], "And so it is.", *units[18:]])) == [0, 12, 25]


def test_what_is_shared(use, cats, banks, volcanoes):
    def shared(*documents):
        return {segment["shared"] for found in use.align(*documents) for segment in found}

    assert shared(cats + banks) == {False}
    assert shared(cats + banks, cats + banks) == {True}
    assert shared(cats, banks, volcanoes) == {False}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_segments_tile_any_text(segment, cats, banks, data):
    pieces = st.sampled_from([*cats, *banks, " ", "\r\n", "\n\n", "猫。"]) | st.text(max_size=5)
    text = f"{cats[0]} {banks[0]} " * 9 + "".join(data.draw(st.lists(pieces, max_size=30)))
    (segments,) = segment(text)
    assert "".join(s["text"] for s in segments) == text
    assert all(text[s["start_char"] : s["stop_char"]] == s["text"] != "" for s in segments)


def test_max_words_holds_without_any_sentence_end(use):
    (segments,) = use.split("word " * 500, max_words=64)
    sizes = [len(segment["text"].split()) for segment in segments]
    assert (max(sizes) <= 64, sum(sizes)) == (True, 500)


def test_a_document_under_min_words_is_whole_with_a_warning(use, cats, banks):
    assert starts(*use.split(" ".join(cats + banks), min_words=1000)) == [0]
    assert "min_words" in use.said


@pytest.mark.parametrize(
    "limits",
    [
        {"min_words": 50, "max_words": 40},
        {"n_segments": 2, "max_words": 40},
        {"n_segments": 9, "min_words": 50},
        {"n_segments": 25},
        {"max_words": 8},
    ],
    ids=str,
)
def test_limits_that_cannot_hold_are_named(use, cats, banks, limits):
    with pytest.raises(ValueError, match="".join(f"(?=.*{name})" for name in limits)):
        use.split(cats + banks, **limits)

"""Chunks for retrieval. The sample texts were written for this project."""

import base64
import json
import string
import unicodedata
from itertools import pairwise

import numpy as np
import pytest
from click.testing import CliRunner

from graphseg import split
from graphseg.cli import main
from multiseg.text import word_starts

pytestmark = pytest.mark.filterwarnings("ignore:No usable word")

HEADER = "| Animal | Habit |"
FENCE = "{0}\n# feed them\nfor cat in cats:\n\n    feed(cat). Then rest.\n{0}"


def words(text):
    return len(text.split())


@pytest.fixture
def text(cats, banks, volcanoes):
    return "\n\n".join(map(" ".join, (cats, banks, volcanoes)))


@pytest.fixture
def rows(cats):
    return [f"| cat {index} | {one} It is so. |" for index, one in enumerate(cats)]


@pytest.fixture
def manual(cats, banks, rows):
    parts = ["# Guide", "## Cats", " ".join(cats[:5]), FENCE.format("```"), "### Habits"]
    parts += ["\n".join([HEADER, "|---|---|", *rows]), "## Banks", " ".join(banks)]
    return "\n\n".join([*parts, FENCE.format("~~~")]) + "\n"


def word_pieces(text, **limits):
    """A tokenizer of letters and short words that adds two special tokens.

    It is made from its file's layout, which the library's versions share.
    """
    library = pytest.importorskip("tokenizers")
    letters = sorted(set(text) - set(string.whitespace))
    pieces = ["[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{letter}" for letter in letters)]
    pieces += sorted({word for word in text.split() if 1 < len(word) < 7 and word.isalpha()})
    model = {"type": "WordPiece", "vocab": {piece: i for i, piece in enumerate(pieces)}}
    model |= {"unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    settings = {
        "version": "1.0",
        "model": model | {"max_input_chars_per_word": 100},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1]},
    }
    return library.Tokenizer.from_str(json.dumps(settings | limits))


def compiled(tokenizer):
    """From the library's version 1 on, only a compiled tokenizer encodes."""
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@pytest.fixture
def tokenizer(text):
    """One that is set to truncate and pad."""
    cut = {"max_length": 16, "strategy": "LongestFirst", "direction": "Right", "stride": 0}
    pad = {"strategy": {"Fixed": 16}, "direction": "Right", "pad_to_multiple_of": None}
    pad |= {"pad_id": 0, "pad_type_id": 0, "pad_token": "[UNK]"}
    return word_pieces(text, truncation=cut, padding=pad)


@pytest.mark.parametrize("most", [5, 30, 120])
def test_tokens_are_counted_as_the_model_will(text, tokenizer, tmp_path, most):
    unlimited = compiled(word_pieces(text))
    text += " " + "at" * 45 + "-x" * 200
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    forms = tokenizer, compiled(tokenizer), tmp_path, str(tmp_path / "tokenizer.json")
    found, *others = (split(text, max_tokens=most, tokenizer=form) for form in forms)
    assert others == [found] * 3
    assert len(compiled(tokenizer).encode(text)) == 16
    assert most / 2 < max(len(unlimited.encode(one.text)) for one in found) <= most
    assert "".join(one.text for one in found) == text


def test_a_function_reads_the_text_once_and_then_checks_the_chunks(text):
    seen = []
    found = split(text * 5, max_tokens=60, tokenizer=lambda t: seen.append(t) or t.split())
    assert max(words(one.text) for one in found) <= 60
    assert sum(map(len, seen)) < 2.2 * len(text * 5)


def test_counts_that_do_not_add_up_still_keep_the_limit(text):
    def count(piece):
        return words(piece) ** 2

    assert max(count(one.text) for one in split(text, max_tokens=900, tokenizer=count)) <= 900


RUNS = {
    "encoded": base64.b64encode(np.random.default_rng(0).bytes(900)).decode(),
    "blanks": " " * 700,
    "line ends": "\r\n" * 400,
    "accents": unicodedata.normalize("NFD", "ééệ" * 150),
    "Thai": "น้ำที่นี่" * 80,
    "families": "👩‍👩‍👧" * 90,
}


@pytest.mark.parametrize("place", ["{0}{1}", "{1}{0}", "{1} {0} {1}"])
@pytest.mark.parametrize("name", RUNS)
def test_an_unbroken_run_is_split_to_fit_between_graphemes(cats, name, place):
    text = place.format(RUNS[name], cats[0])
    found = split(text, max_chars=101)
    assert "".join(one.text for one in found) == text
    for one in found:
        assert 0 < len(one.text) <= 101
        assert unicodedata.category(one.text[0])[0] != "M"
        assert not {"\u200d"} & {one.text[0], one.text[-1]}
        assert not one.text.endswith("\r")


def test_even_one_grapheme_gives_way_to_the_limit():
    assert max(len(one.text) for one in split("e" + "\u0301" * 99, max_chars=30)) <= 30


@pytest.mark.parametrize("most", range(130, 700, 47))
def test_code_and_rows_stay_whole_and_no_heading_ends_a_chunk(manual, rows, most):
    texts = [one.text for one in split(manual, max_chars=most)]
    assert max(map(len, texts)) <= most
    for whole in (*rows, FENCE.format("```"), FENCE.format("~~~")):
        assert any(whole in text for text in texts)
    assert not any(text.rstrip().splitlines()[-1].startswith("#") for text in texts)


def test_long_code_is_cut_at_line_ends():
    lines = [f"    total_{index} = add(total, {index})  # so far. More" for index in range(30)]
    found = split("```\n" + "\n".join(lines) + "\n```\n", max_chars=300)
    assert all(one.text.endswith("\n") and len(one.text) <= 300 for one in found)


def test_a_sentence_gives_way_before_a_heading_is_stranded(cats):
    first, *_ = split(f"## About the cats\n\n{cats[0]}", max_words=words(cats[0]))
    assert words(first.text) > 4


def test_context_holds_the_headings_and_a_split_tables_header(manual):
    found = split(manual, max_words=50)
    contexts = {one.context for one in found if one.text.startswith("| cat")}
    assert contexts == {f"Guide > Cats > Habits\n{HEADER}\n|---|---|"}
    assert found[-1].context == "Guide > Banks"
    assert not any(HEADER in one.context and HEADER in one.text for one in found)


@pytest.mark.parametrize(
    ("limits", "length"),
    [
        ({"max_words": 60, "overlap": 20}, words),
        ({"max_words": 30, "overlap": 4}, words),
        ({"max_chars": 300, "overlap": 90}, len),
        ({"max_tokens": 50, "tokenizer": str.split, "overlap": 15}, words),
    ],
)
def test_overlap_is_within_the_limit(text, limits, length):
    found, most = split(text, **limits), next(iter(limits.values()))
    assert (found[0].start_char, found[-1].stop_char) == (0, len(text))
    assert all(text[s.start_char : s.stop_char] == s.text and length(s.text) <= most for s in found)
    for before, after in pairwise(found):
        assert before.start_char < after.start_char
        assert 0 < length(text[after.start_char : before.stop_char]) <= limits["overlap"]
        assert text[after.start_char - 1].isspace()


def test_overlap_breaks_no_row(manual, rows):
    texts = [one.text for one in split(manual, max_words=30, overlap=15)]
    assert all(any(row in text for text in texts) for row in rows)
    lines = [line for text in texts for line in text.splitlines() if line.endswith("so. |")]
    assert set(lines) == set(rows)


def test_soft_min_gives_one_short_chunk(text):
    text = " ".join(text.split()[:130])
    with pytest.raises(ValueError, match="soft_min"):
        split(text, min_words=80, max_words=120)
    found = split(text, min_words=80, max_words=120, soft_min=True)
    short, long = sorted(words(one.text) for one in found)
    assert short < 80 <= long <= 120
    assert found[0].text.endswith((". ", ".\n"))
    assert len(split(text, min_words=500, soft_min=True)) == 1


def test_soft_min_changes_nothing_where_the_limits_hold(text):
    limits = {"min_words": 40, "max_words": 90}
    assert split(text, **limits, soft_min=True) == split(text, **limits)


def test_a_limit_that_does_not_bind_changes_nothing(text):
    assert split(text, max_words=5000) == split(text)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_tokens": 9}, "max_tokens needs a tokenizer"),
        ({"max_tokens": 9, "tokenizer": "absent/tokenizer.json"}, "there is no file"),
        ({"max_tokens": 9, "tokenizer": 7}, "tokenizer must be"),
        ({"max_tokens": 1, "tokenizer": lambda text: 2 + len(text)}, "a single character"),
        ({"max_words": 9, "overlap": 9}, "overlap=9 must be less than max_words=9"),
        ({"overlap": 2, "levels": 2}, "cannot overlap"),
        ({"max_seconds": 60}, "max_seconds needs times"),
    ],
)
def test_what_cannot_hold_is_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        split("Cats purr. Banks lend.", **parameters)


def test_the_command_gives_the_same_chunks(manual, tokenizer, tmp_path):
    (source := tmp_path / "manual.md").write_bytes(manual.encode())
    tokenizer.save(path := str(tmp_path / "tokenizer.json"))
    flags = "--max-tokens 150 --max-chars 400 --overlap 20 --min-words 9 --soft-min -f jsonl"
    result = CliRunner().invoke(main, ["split", str(source), "--tokenizer", path, *flags.split()])
    limits = {"max_tokens": 150, "max_chars": 400, "overlap": 20, "min_words": 9, "soft_min": True}
    rows = map(json.loads, result.stdout.splitlines())
    expected = [(one.text, one.context) for one in split(source, tokenizer=path, **limits)]
    assert [(row["text"], row["context"]) for row in rows] == expected


PIECES = [
    "cat ",
    "Bank",
    "猫",
    "น้ำ",
    ". ",
    " " * 9,
    "\n",
    "\n\n",
    "\n# ",
    "\n```\n",
    "| a |\n|-|\n",
]


@pytest.mark.filterwarnings("ignore:soft_min")
@pytest.mark.parametrize("seed", range(40))
def test_any_text_keeps_any_upper_limits(seed):
    rng = np.random.default_rng(seed)
    text = "".join(rng.choice(PIECES, rng.integers(0, 150))) + "end" + " " * rng.choice([0, 50])
    n_words, n_chars, n_bytes = map(int, rng.integers([3, 8, 12], [30, 120, 150]))
    limits = {"max_words": n_words, "min_words": int(rng.integers(n_words)), "soft_min": True}
    limits |= {"max_chars": n_chars} if rng.random() < 0.6 else {}
    limits |= {"max_tokens": n_bytes, "tokenizer": lambda t: [*t.encode()]} if seed % 3 == 0 else {}
    limits |= [{}, {"overlap": 2}, {"levels": 2}][rng.integers(3)]
    found, covered = split(text, **limits), 0
    for one in found:
        assert one.start_char <= covered < one.stop_char
        assert one.text == text[one.start_char : (covered := one.stop_char)]
        assert len(word_starts(one.text)) <= n_words
        assert len(one.text) <= limits.get("max_chars", np.inf)
        assert len(one.text.encode()) <= limits.get("max_tokens", np.inf)
        assert "".join(child.text for child in one.children) in ("", one.text)
    assert covered == len(text)

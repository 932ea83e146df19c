import bz2
import gzip
import io
import json
import lzma
import os
import sys

import pytest

from multiseg import read
from multiseg.io import read_all
from multiseg.io.readers._read import iter_records

pytestmark = pytest.mark.filterwarnings("error")

FRENCH = "Le café était fermé à cause de l’été très chaud. Les élèves déjeunèrent près du château."
RUSSIAN = "Кошка спит весь день и охотится вечером. Банк выдаёт кредиты и хранит вклады людей."
JAPANESE = "猫は一日中寝ていて、夕方になると狩りをします。銀行はお金を貸して、預金を管理します。"
ROWS = {"a": 'Cats purr, and "sleep".\nA lot.', "b": "Banks lend; they do."}


def texts(path, **options):
    return {document.name: document.text for document in read_all(path, **options)}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_text_is_decoded_with_its_line_ends_untouched(saved, encoding, line_end):
    text = f"# Été{line_end * 2}{FRENCH}{line_end}"
    document = read(saved("a.md", text, encoding))
    assert (document.text, len(document)) == (text, 3)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FRENCH, "cp1252"),
        ("A plain line. " * 9000 + FRENCH, "cp1252"),
        ("The cat’s bowl cost £5 at the café.", "cp1252"),
        (FRENCH, "utf-16-le"),
        (FRENCH, "utf-16-be"),
        (RUSSIAN, "utf-16-le"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "iso2022_jp"),
    ],
    ids=lambda text: text[:10],
)
def test_a_guessed_encoding_gets_a_warning(saved, text, encoding):
    path = saved("a.txt", text, encoding)
    with pytest.warns(UserWarning, match="a.txt: .*guessed"):
        assert read(path).text == text
    assert read(path, encoding).text == text


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl"])
def test_gbk_lines_that_are_also_utf_8_are_read_as_gbk(saved, name):
    rows = ["猫整天睡觉，到了晚上才出去捕猎。银行发放贷款，并且保管人们的存款。", "模式"] * 5
    assert rows[1].encode("gbk").decode("utf-8") != rows[1]
    lines = [f'{{"text": "{row}"}}' for row in rows] if name == "a.jsonl" else ["text", *rows]
    with pytest.warns(UserWarning, match="guessed as gb"):
        found = "\n".join(texts(saved(name, "\n".join(lines), "gbk")).values())
    assert found.removeprefix("text\n").split("\n") == rows


def test_a_stream_s_encoding_may_show_late(saved):
    rows = "text\r\n" + ("Cats purr. " * 100 + "\r\n") * 200 + "The cat’s café"
    with pytest.warns(UserWarning, match="guessed"):
        found = list(texts(saved("a.csv", rows, "cp1252")).values())
    assert (len(found), found[-1]) == (201, "The cat’s café")


def test_bytes_that_fit_no_more_are_reported(saved):
    data = ("text\n" + (FRENCH * 20 + "\n") * 100).encode() + b"caf\xe9 noir\n"
    with pytest.warns(UserWarning, match="some bytes are not utf-8"):
        assert list(texts(saved("a.csv", data)).values())[-1] == "caf\ufffd noir"


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("ascii", "a.txt: it is not valid ascii"), ("klingon", "unknown"), ("rot13", "unknown")],
)
def test_a_wrong_encoding_is_an_error(saved, encoding, message):
    with pytest.raises(ValueError, match=message):
        read(saved("a.txt", FRENCH), encoding)


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_files(saved, module):
    data = module.compress(json.dumps({"id": "a", "text": FRENCH}).encode())
    assert texts(saved("a.jsonl.gz", data)) == {"a": FRENCH}
    with pytest.raises(ValueError, match="damaged or cut short"):
        read(saved("a.jsonl.gz", data[:-20]))


LINES = "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in ROWS.items())
OBJECTS = [json.loads(line) for line in LINES.splitlines()]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "A.NDJSON", "a"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.encode("utf-16"),
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "\r"),
        "\n" + LINES.replace("\n", "\r\n \r\n"),
        LINES.replace('"text"', '"Text"').replace('"id"', '"title"'),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=1),
        json.dumps({"data": OBJECTS}, indent=1),
        "\n".join(json.dumps(row, indent=1) for row in OBJECTS),
    ],
)
def test_json_as_people_save_it(saved, name, content):
    assert texts(saved(name, content)) == ROWS


def test_a_list_of_units_is_kept_as_given(saved):
    document = read(saved("a.jsonl", '{"units": ["One. Two.", "Three"]}'))
    assert (document.units, document.divisible) == (["One. Two.", "Three"], False)


def test_a_bad_line_is_named_and_the_rest_are_read(saved):
    errors = []
    path = saved("a.jsonl", '{"text": \n{"words": "x"}\n{"text": 5}\n' + LINES)
    assert [r.name for r in iter_records([path], on_error=errors.append)] == ["a", "b"]
    causes = ["1: not valid JSON", "2: it has no 'text' field", "3: its 'text' is neither"]
    for error, cause in zip(errors, causes, strict=True):
        assert f"a.jsonl:{cause}" in str(error)


CSV = 'id,text\na,"Cats purr, and ""sleep"".\nA lot."\nb,"Banks lend; they do."\n'


def separated(separator):
    return CSV.replace("id,", f"id{separator}").replace(',"', f'{separator}"')


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        *map(separated, [";", "\t", "|", ", "]),
        CSV.encode("utf-8-sig"),
        separated("\t").encode("utf-16"),
        "sep=;\n" + separated(";"),
        "Notes, spring\nExported by Ann,\n\n" + CSV,
        "Text\n,\n" + CSV,
        CSV.replace("id,text", " ID , Text "),
        CSV.replace('"\n', '",,\r\n,,,\r\n\r\n'),
        CSV.replace('"\n', '"  \n'),
        CSV.replace("\nb", "\nid,text\nb"),
    ],
)
def test_csv_as_people_save_it(saved, content):
    assert texts(saved("a.csv", content)) == ROWS


def test_a_chosen_column(saved):
    path = saved("a.csv", "id,kind,Review Body\n1,text,Cats purr.\n")
    assert texts(path, text_field="review_body") == {"1": "Cats purr."}
    with pytest.raises(ValueError, match=r"no 'text'.*'kind', 'Review Body'.*--text-field"):
        texts(path)


def test_one_column_keeps_its_commas_and_quotation_marks(saved):
    rows = ["Cats purr, and sleep.", '"Banks lend," she said.', "x" * 200_000]
    assert list(texts(saved("a.csv", "\n".join(["text", *rows]))).values()) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\na,Cats purr, and sleep.\n", "a.csv:2: it has 3 cells"),
        ('id,text\na,"Cats purr.\nb,Banks lend.\n', "a.csv:2: a quotation mark"),
        ("id,text\n\na\n", "a.csv:3: it ends before"),
        ("text,text\na,b\n", "two columns"),
    ],
)
def test_an_ambiguous_table_is_not_guessed_at(saved, content, message):
    with pytest.raises(ValueError, match=message):
        texts(saved("a.csv", content))


@pytest.mark.parametrize("n_sentences", [2, 12])
def test_html_gives_its_main_text(saved, cats, n_sentences):
    sentences = ["Café cats & kittens nap.", *cats[:n_sentences]]
    body = "".join(f"<p>{s.replace('&', '&amp;').replace(' ', chr(10), 1)}</p>" for s in sentences)
    page = (
        "<!DOCTYPE html><html><head><meta charset=iso-8859-1><script>var x</script></head><body>"
        f"<nav><a href=/>Home</a></nav><article><h1>Cats</h1>{body}</article>"
        "<footer>Cookies</footer></body></html>"
    )
    for name, encoding in [("a.html", "cp1252"), ("a", "utf-8")]:
        assert read(saved(name, page, encoding)).units == ["Cats", *sentences]


def test_html_with_tags_left_open_loses_nothing(saved):
    assert read(saved("a.html", "<div><font>Cats purr." * 900)).units == ["Cats purr."] * 900


def test_a_folder_is_read_in_natural_order_without_clutter(saved, tmp_path):
    for name in ["p10.txt", "p2.md", "sub/a.txt", ".hidden", "~$draft.docx", "photo.png"]:
        saved(name, "Cats purr.")
    if os.name == "posix":
        (tmp_path / "sub" / "loop").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "pipe")
    with pytest.warns(UserWarning, match="skipped .*photo.png"):
        names = [os.path.relpath(name, tmp_path) for name in texts(tmp_path)]
    assert names == ["p2.md", "p10.txt", os.path.join("sub", "a.txt")]


@pytest.mark.parametrize(
    ("data", "options"), [(gzip.compress(LINES.encode()), {}), (CSV.encode(), {"format": "csv"})]
)
def test_standard_input(monkeypatch, data, options):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert texts("-", **options) == ROWS


def test_read_takes_one_document(saved, tmp_path):
    for path in [saved("a.jsonl", LINES), tmp_path, [tmp_path]]:
        with pytest.raises(ValueError, match="read_all"):
            read(path)
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "missing.txt")
    with pytest.raises(ValueError, match="format must be one of text, html"):
        read(tmp_path / "a.jsonl", format="odt")

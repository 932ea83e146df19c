import io

import openpyxl
import pytest

import graphseg
from multiseg.io import write
from multiseg.io.writers import Cell, Sheet, workbook_bytes


def cells(*values):
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes([Sheet("A", ["x"], [values])])))
    return book["A"][2]


@pytest.mark.parametrize(
    "text",
    ["=SUM(A1)", "{=A1}", "https://example.org", "007", "<r><t>x</t></r>", " a\nb ", "é😀<&"],
)
@pytest.mark.parametrize("marks", [(), [(0, 2)], [(1, 2)], [(0, 99)]])
def test_text_stays_text(text, marks):
    (cell,) = cells(Cell(text, "good", marks))
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)
    assert cell.alignment.wrap_text


def test_no_control_code_reaches_a_cell():
    assert cells("a\x1b[2J\ud800")[0].value == "a\ufffd[2J\ufffd"


def test_numbers_stay_numbers_and_a_long_text_says_that_it_was_cut():
    number, blank, long = cells(0.25, None, "😀" * 20_000)
    assert (number.value, blank.value) == (0.25, None)
    assert "too long for a cell" in long.value
    assert len(long.value.encode("utf-16-le")) <= 2 * 32_767


def test_the_sheets_of_several_results_join_under_one_frozen_header(tmp_path):
    found = [graphseg.split(text) for text in ("Cats purr.", "Banks lend.")]
    write(found, tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["Segments"]
    assert [row[-1] for row in sheet.values] == ["Text", "Cats purr.", "Banks lend."]
    assert sheet.freeze_panes == "B2"
    with pytest.raises(ValueError, match="needs a path"):
        write(found, format="xlsx")

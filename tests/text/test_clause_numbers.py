"""Clause numbers, in any script."""

import pytest

from multiseg import Document
from multiseg.text import ITEM_NUMBER, MARKER, Outline, heading_number, without_number


@pytest.mark.parametrize(
    "number",
    ["3. ", "٣. ", "(b) ", "(B) ", "(iv) ", "б) ", "(α) ", "(ก) ", "（一）", "一、", "①", "１．"],
)
def test_an_items_number_is_known_in_any_script(number):
    line = number + "words"
    assert ITEM_NUMBER.match(line)[0] == number
    assert MARKER.match(line)[0] == number.strip()
    assert without_number(line) == "words"


@pytest.mark.parametrize(
    "line", ["3 cats", "1999. A year", "(see) it", "一个人", "３．５倍", "A. Lee"]
)
def test_words_and_figures_are_no_number(line):
    assert not MARKER.match(line)
    assert without_number(line) == line


@pytest.mark.parametrize(
    ("line", "words", "depth", "is_sure"),
    [
        ("4.1 Rent", "Rent", 2, True),
        ("Статья 4. Аренда", "Аренда", 1, True),
        ("第四条 租金", "租金", 1, True),
        ("제4조 임대료", "임대료", 1, True),
        ("4 Rent", "Rent", 1, False),
        ("Annex B.2 Rent", "Rent", 2, False),
    ],
)
def test_a_headings_number(line, words, depth, is_sure):
    number = heading_number(line, is_heading=True)
    assert (line[number.stop :], number.depth) == (words, depth)
    assert (heading_number(line) == number) == is_sure


def test_a_chinese_clause_names_its_place():
    text = "第一条 菜园每天开放。\n\n第二条 工具用后放回。\n\n（一）铁锹挂在墙上。"
    assert Outline(Document.from_text(text)).path(text.index("铁锹")) == ("第二条", "（一）")

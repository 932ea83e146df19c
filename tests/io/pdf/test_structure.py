"""Headings, notes, tables and tags."""

import textwrap

import pytest

from multiseg.text import Layout

pytestmark = pytest.mark.filterwarnings("error")

HEADER = ["Plot", "State of the beds", "Rent"]
ROWS = [
    ["North", "Dug over in spring and sown with beans", "40"],
    ["South corner by the gate", "Fallow", ""],
    ["East", "", "-15"],
    ["West", "Under a sheet until the weeds have died", "1,200"],
]
XS = (70, 160, 290, 350)


def table(drawn, rows, top, rules):
    drawing, ys = [], [top]
    for row in rows:
        cells = [textwrap.wrap(text, width) for text, width in zip(row, (14, 24, 9), strict=True)]
        for x, lines in zip(XS, cells, strict=False):
            font = "B" if row is HEADER else "R"
            drawing += [
                drawn.at(x + 3, ys[-1] + 12 * n, t, font=font) for n, t in enumerate(lines, 1)
            ]
        ys.append(ys[-1] + 12 * max(map(len, cells)) + 6)
    drawing += [drawn.rule(XS[0], y, XS[-1], y) for y in ys if "across" in rules]
    return drawing + [drawn.rule(x, top, x, ys[-1]) for x in XS if "down" in rules]


@pytest.mark.parametrize("rules", ["across and down", "across", ""])
def test_a_table_over_two_pages_is_one_with_one_header(drawn, cats, rules):
    caption = drawn.at(70, 620, "Table 4: Plots", font="B")
    drawn.page(
        drawn.at(70, 80, "Plots", 16),
        drawn.prose(100, cats),
        caption,
        *table(drawn, [HEADER, *ROWS[:2]], 630, rules),
    )
    drawn.page(*table(drawn, [HEADER, *ROWS[2:]], 40, rules), drawn.prose(200, cats[:2]))
    document = drawn.read()
    assert drawn.blocks("row") == [f"| {' | '.join(row)} |" for row in [HEADER, *ROWS]]
    assert [block.level for block in document.blocks if block.kind == "row"] == [1, 0, 0, 0, 0]
    assert drawn.blocks("heading") == ["Plots"]
    assert not document.asides
    assert Layout.of(document).is_bound[document.units.index("| Plot | State of the beds | Rent |")]


@pytest.mark.parametrize("rules", ["across and down", "across", ""])
@pytest.mark.parametrize(
    ("first", "rest", "is_torn"),
    [
        (["North", "Dug over in spring and", "40"], ["", "sown with beans", ""], True),
        (["Upper Terraces", "Fallow", "40"], ["Extension", "", ""], True),
        (["North", "Dug over.", "40"], ["", "Sown with beans.", ""], True),
        (["North", "Fallow", "40"], ["Annex", "", ""], False),
        (["North", "Dug over in spring and", "40"], ["", "Total", "900"], False),
    ],
)
def test_a_row_that_a_page_tears_is_whole(drawn, rules, first, rest, is_torn):
    whole = [ROWS[0], ROWS[3], ["Lower Paddock", "Grazed", "75"]]
    drawn.page(*table(drawn, [HEADER, *whole, first], 560, rules))
    drawn.page(*table(drawn, [HEADER, rest, *whole], 40, rules))
    joined = [f"{a} {b}".strip() for a, b in zip(first, rest, strict=True)]
    rows = [*whole, *([joined] if is_torn else [first, rest]), *whole]
    assert drawn.blocks()[1:] == [f"| {' | '.join(row)} |" for row in rows]


def test_rules_between_rows_keep_a_cell_s_paragraphs_together(drawn):
    drawing = [drawn.rule(70, y, 400, y) for y in range(100, 301, 50)]
    for n, y in enumerate(range(115, 300, 50)):
        drawing += drawn.at(72, y, f"Plot {n}"), drawn.at(200, y, "It is dug.")
        drawing.append(drawn.at(200, y + 24, "It is sown."))
    drawn.page(*drawing)
    assert drawn.blocks() == [f"| Plot {n} | It is dug. It is sown. |" for n in range(4)]


@pytest.mark.parametrize(
    ("end", "start"), [("as Section", "29.1 requires."), ("(all)", "- or none.")]
)
def test_a_line_that_wraps_before_a_number_or_a_dash_is_no_item(drawn, end, start):
    line = f"7.4 The tenant keeps a record of the rents and of the repairs to the roof {end}"
    drawn.page(drawn.prose(100, [line, start]))
    assert drawn.blocks() == [f"{line} {start}"]


def test_one_word_that_always_wraps_at_its_hyphen_keeps_it(drawn):
    lines = [
        "The tenant lets the plot be inspected by the committee and by its sub-",
        "contractors.",
    ]
    drawn.page(*(drawn.prose(100 + 40 * n, lines) for n in range(12)))
    assert drawn.blocks() == ["".join(lines)] * 12


def test_a_rule_parts_figures_that_nearly_touch(drawn):
    rows = [
        f"BT /C 10 Tf 82 {y} Td [({a}) -100 ({b})] TJ ET"
        for y, a, b in ((700, 317, 25), (685, 604, 98))
    ]
    rules = [drawn.rule(80, y, 130, y) for y in (89, 104, 119)]
    drawn.page(*rows, *rules, drawn.rule(100.5, 89, 100.5, 119))
    assert drawn.blocks() == ["| 317 | 25 |", "| 604 | 98 |"]


@pytest.mark.parametrize(("label", "size"), [("Chapter 3", 14), ("PART II", 10), ("Kapitel 7", 20)])
def test_a_label_and_its_title_are_one_heading(drawn, cats, label, size):
    title = drawn.at(70, 140, "Night habits", 20)
    drawn.page(drawn.at(70, 100, label, size, "B"), title, drawn.prose(180, cats))
    assert drawn.blocks("heading") == [f"{label} Night habits"]


@pytest.mark.parametrize("word", ["Note", "TIP", "Hinweis"])
def test_a_box_of_advice_has_no_heading(drawn, cats, word):
    box = drawn.at(90, 300, word, 13, "B"), drawn.at(90, 320, "Keep the bowl full.")
    drawn.page(drawn.at(70, 100, "Food", 13, "B"), drawn.prose(120, cats), *box)
    assert drawn.blocks("heading") == ["Food"]
    assert drawn.blocks()[-1] == f"{word}\nKeep the bowl full."


@pytest.mark.parametrize("font", ["B", "R", "C"])
def test_a_term_stays_with_its_definition(drawn, cats, font):
    entry = drawn.at(70, 300, "queen", font=font), drawn.at(95, 313, "A grown female cat.")
    drawn.page(drawn.prose(100, cats), *entry)
    assert drawn.blocks()[-1] == "queen\nA grown female cat."


@pytest.mark.parametrize("size", [8, 10])
def test_a_footnote_follows_its_paragraph_and_a_power_stays(drawn, cats, size):
    def raised(y, before, mark, after):
        rest = f"/R 7 Tf 4 Ts ({mark}) Tj /R 10 Tf 0 Ts ({after}) Tj"
        return f"BT /R 10 Tf 70 {800 - y} Td ({before}) Tj {rest} ET"

    note = drawn.at(70, 700, "2 Water is extra.", size)
    area, rent = raised(100, "A plot is 90 m", 2, "."), raised(130, "Rent is due", 2, " in May.")
    drawn.page(area, rent, drawn.prose(160, cats), note)
    assert drawn.blocks()[:3] == [
        "A plot is 90 m².",
        "Rent is due[2] in May.",
        "[2] Water is extra.",
    ]


def test_tags_give_order_headings_cells_and_furniture(drawn):
    texts = [
        (70, 160, "Second."), (70, 130, "First."), (70, 100, "Plain title"),
        (70, 200, "Size"), (92, 200, "Rent"), (92, 214, "40"),
    ]  # fmt: skip
    marked = [f"/P <</MCID {n}>> BDC {drawn.at(*text)} EMC" for n, text in enumerate(texts)]
    head = f"/Artifact BMC {drawn.at(70, 40, 'Alder Ltd')} EMC"
    page = drawn.page(head, *marked, entries="/StructParents 0")
    root, owners = drawn.add(""), {}

    def element(parent, role, *children):
        own = drawn.add("")
        owners.update({child: own for child in children if isinstance(child, int)})
        kids = " ".join(str(c) if isinstance(c, int) else element(own, *c) for c in children)
        drawn.objects[int(own.split()[0]) - 1] = (
            f"<</Type/StructElem/S/{role}/P {parent}/Pg {page}/K[{kids}]>>"
        )
        return own

    rows = ("TR", ("TH", 3), ("TH", 4)), ("TR", ("TD",), ("TD", 5))
    top = element(root, "Document", ("Kop", 2), ("P", 1), ("P", 0), ("Table", *rows))
    parents = " ".join(owners[n] for n in range(len(texts)))
    tree = f"<</Type/StructTreeRoot/K[{top}]/RoleMap<</Kop/H2>>/ParentTree<</Nums[0[{parents}]]>>>>"
    drawn.objects[int(root.split()[0]) - 1] = tree
    drawn.catalog = f"/MarkInfo<</Marked true>>/StructTreeRoot {root}"
    assert drawn.blocks() == ["Plain title", "First.", "Second.", "| Size | Rent |", "|  | 40 |"]
    assert [block.level for block in drawn.read().blocks] == [2, 0, 0, 1, 0]
    assert drawn.asides("header") == ["Alder Ltd"]

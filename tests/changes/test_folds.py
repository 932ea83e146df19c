"""What follows from another change is folded, and nothing else is."""

import io
import json

import openpyxl
import pytest
from markdown_it import MarkdownIt

from multiseg import diff

CLAUSES = {
    "Membership": "Anyone in the parish can join Harwick.",
    "Dues": "Harwick collects the dues within 4 days, as Section {Weather} says.",
    "Launching": "Crews sign the log of Harwick, under Section 4 of the Rivers Act.",
    "Weather": "Nobody goes afloat while the red flag is flying.",
    "Breakages": "A snapped oar is reported, subject to Sections {Dues} and {Launching}.",
    "Visitors": "A guest rows only beside a member of Harwick.",
}
LOCKERS = {"Membership": "", "Lockers": "Padlocks are cut off in autumn."} | CLAUSES


def rules(clauses, cited=None, heading="## {}. {}"):
    numbers = {title: number for number, title in enumerate(cited or clauses, 1)}
    entries = "".join(f"- [{k}. {title}](#{k})\n" for k, title in enumerate(clauses, 1))
    body = (
        f"{heading.format(k, title)}\n\n{text.format(**numbers)}\n\n"
        for k, (title, text) in enumerate(clauses.items(), 1)
    )
    return f"# Club rules\n\n{entries}\n{''.join(body)}"


def listed(changes):
    return [(change.kind, change.notes) for change in changes if not change.fold]


def folds(changes):
    return list(dict.fromkeys(change.fold for change in changes if change.fold))


@pytest.mark.parametrize("heading", ["## {}. {}", "## {} {}", "## Section {}: {}", "## § {} {}"])
def test_a_new_clause_is_listed_and_what_follows_is_folded(heading):
    changes = diff(rules(CLAUSES, heading=heading), rules(LOCKERS, heading=heading))
    assert listed(changes) == [("added", ())]
    assert folds(changes) == [
        "The table of contents",
        "5 clauses renumbered: 2 → 3, …, 6 → 7",
        "3 cross-references updated to match",
    ]
    assert "Visitors" not in str(changes)
    assert "[-6-]{+7+}" in changes.render(unfold=True)


def test_a_figure_that_changes_like_a_clause_number_is_listed():
    changes = diff(rules(CLAUSES), rules(LOCKERS).replace("4 days", "5 days"))
    assert listed(changes) == [("added", ()), ("changed", (("number", "4 days → 5 days"),))]


def test_a_sum_that_opens_a_paragraph_is_no_clause_number():
    old, new = (f"{a} Million is due.\n\n{b} Million is held." for a, b in ((1.5, 7.5), (2.5, 8.5)))
    assert [(change.fold, change.alerts) for change in diff(old, new)] == [("", ("number",))] * 2


def test_a_reference_that_did_not_follow_has_an_alert():
    changes = diff(rules(CLAUSES), rules(LOCKERS).replace("Section 5 says", "Section 4 says"))
    assert listed(changes)[1:] == [("changed", (("reference", "still cites 4, which is now 5"),))]
    none_followed = diff(rules(CLAUSES), rules(LOCKERS, cited=CLAUSES))
    assert "3 cross-references did not follow their clauses [2 passages] (reference)" in str(
        none_followed
    )
    assert "still cites 2, which is now 3" in none_followed.render(alerts=True)


def test_a_reference_to_a_removed_clause_has_an_alert():
    fewer = {title: text for title, text in CLAUSES.items() if title != "Weather"}
    assert "still cites 4, which is gone" in str(diff(rules(CLAUSES), rules(fewer, cited=CLAUSES)))


def test_chinese_clauses_are_folded_with_their_references():
    def text(clauses):
        numbered = (f"第{k}条 {words}" for k, words in zip("一二三四五", clauses, strict=False))
        return "\n\n".join(numbered).format("一二三四五"[len(clauses) - 1])

    old = ["菜园每天开放。", "工具用后放回。", "违反第{}条的，停用一周。", "离开时请关门。"]
    changes = diff(text(old), text([old[0], "浇水只用雨水。", *old[1:]]), language="zh")
    assert listed(changes) == [("added", ())]


@pytest.mark.parametrize("name", ["Delmar", "Harwick Rowing"])
def test_a_new_name_is_one_line(name):
    changes = diff(rules(CLAUSES), rules(CLAUSES).replace("Harwick", name))
    assert (len(changes), listed(changes)) == (4, [])
    assert folds(changes) == [f"“Harwick” → “{name}”, 4 times"]
    assert not any(change.alerts for change in changes[1:])


def test_a_name_that_is_replaced_throughout_keeps_one_alert():
    old = "The law of Peru applies.\n\nThe courts of Peru decide.\n\nWe meet in Peru only."
    text = diff(old, old.replace("Peru", "Chile")).render(alerts=True)
    assert "“Peru” → “Chile”, 3 times" in text
    assert text.count("! Peru → Chile") == 1


@pytest.mark.parametrize("goods", [["tea", "salt", "rope"], ["tea, Harwick salt to Peru"]])
def test_every_replacement_is_on_show(goods):
    old = "\n\n".join(f"Then Harwick sends {own} to Peru by sea." for own in goods)
    old = old.replace("salt to Peru", "salt to Peru, Harwick rope to Peru and Harwick wool")
    text = str(diff(old, old.replace("Harwick", "Delmar").replace("Peru", "Chile")))
    assert "Delmar" in text
    assert "Chile" in text


SECTIONS = "\n\n## Rent\n\nPay it.\n\n## Deposit\n\nLodge it.\n\n## Term\n\nIt runs.\n"


@pytest.mark.parametrize(
    "text",
    [
        "# Lease\n\n- Rent: {}\n- Deposit: 70\n- Term: 90" + SECTIONS,
        "# Lease\n\n|Rent|{}|\n|-|-|\n|Deposit|1000|\n|Term|12|" + SECTIONS,
        "# Lease\n\n- Rent\n- Deposit\n- Term\n\nThe keys number {}" + SECTIONS,
        "# Plan\n\n## Within {0} Days\n\nPay it.\n\n## After {0}0 Days\n\nLodge it.",
        "Pay on:\n\n{0}. January 2030\n\n{0}. July 2030\n\nThat is all.",
        "The buyer pays within\n({0}) days, and the seller ships within\n({0}) weeks.",
    ],
)
def test_a_figure_that_looks_like_a_page_or_a_clause_number_is_listed(text):
    changes = diff(text.format(12), text.format(25))
    assert changes
    assert all(edit.alerts for change in changes for edit in change.words)
    assert folds(changes) == []


def test_contents_with_pages_are_folded():
    text = (
        "# Lease\n\nRent ..... 2\nDeposit ..... {}\nFormer title ..... 5\nTerm ..... 5" + SECTIONS
    )
    assert folds(changes := diff(text.format(3), text.format(4))) == ["The table of contents"]
    assert listed(changes) == []


def test_a_statutes_section_does_not_follow_our_clauses():
    changes = diff(rules(CLAUSES), rules(LOCKERS).replace("4 of the Rivers", "5 of the Rivers"))
    assert listed(changes)[1:] == [("changed", (("number", "4 → 5"),))]


@pytest.mark.parametrize("cited", ["Rule 10b-4", "Rule 4 under the Rivers Act"])
def test_another_texts_rule_is_not_stale(cited):
    old, new = (
        rules(own).replace("Section 4 of the Rivers Act", cited) for own in (CLAUSES, LOCKERS)
    )
    assert listed(diff(old, new)) == [("added", ())]


def test_an_items_letter_is_looked_up_in_its_own_clause():
    def text(fruit, first, second):
        items = "".join(f"({k}) {own}\n\n" for k, own in zip("abcd", fruit, strict=False))
        rest = "(a) The cap is low.\n\n(b) Fraud is apart.\n\n(c) No cap applies to paragraph ({})."
        return f"1. Goods\n\n{items.format(first)}2. Liability\n\n{rest.format(second)}"

    fruit = ["Apples are sold.", "Pears are weighed.", "Figs dry, unless paragraph ({}) applies."]
    old, more = text(fruit, "b", "b"), [fruit[0], "Plums are given away.", *fruit[1:]]
    assert listed(diff(old, text(more, "c", "b"))) == [("added", ())]
    assert [kind for kind, _ in listed(diff(old, text(more, "c", "c")))] == ["added", "changed"]
    assert "still cites (b), which is now (c)" in str(diff(old, text(more, "b", "b")))


def test_a_heading_that_ends_in_a_word_for_clause_cites_nothing():
    text = (
        "{0}## {1}. This Section\n\n{1}.1 Rent is due.\n\n{1}.2 Keys go back.\n\n## {2}. End\n\nGo."
    )
    changes = diff(text.format("", 1, 2), text.format("## 1. Lockers\n\nThey are cut.\n\n", 2, 3))
    assert listed(changes) == [("added", ())]


def test_a_number_that_wrapping_ran_into_a_line_is_not_gone():
    old = (
        "It is agreed:\n1. Rent.\n(a) It is due.\n2. Keys.\n(a) They go back.\n"
        "3. Pets stay out, as Sections 2 and 2(a) say.\n------------\nSigned."
    )
    new = old.replace("\n2.", " 2.").replace("\n--", " --").replace("Pets", "Dogs")
    assert [(e.old, e.new) for change in diff(old, new) for e in change.words] == [("Pets", "Dogs")]


def test_a_cited_number_that_opens_a_block_is_no_clause():
    old = "1.1 Rent is due.\n\n1.2 Keys go back as Section 1.1 says.\n\n1.3 Pets stay out."
    new = old.replace("Section ", "Section\n\n").replace("Pets", "Dogs")
    assert listed(diff(new, old)) == [("changed", ())]


def test_a_few_like_changes_of_duty_are_not_folded(cats):
    old = "\n\n".join(f"{sentence} The owner {k} shall pay." for k, sentence in enumerate(cats[:4]))
    assert (
        listed(diff(old, old.replace("shall", "may")))
        == [("changed", (("modal", "shall → may"),))] * 4
    )


TABLE = (
    "Fees follow. They are fixed.\n\n"
    "| Entry | In | Out |\n|-|-|-|\n| Tea | 75 | |\n{}\n\nThat is all. Go."
)
HALL = TABLE.format("| Hall | 400 | |")


def test_a_repeated_table_header_is_folded():
    changes = diff(HALL, TABLE.format("| Entry | In | Out |\n| Hall | 400 | |"))
    assert (listed(changes), folds(changes)) == ([], ["A table's header, where it is repeated"])


def test_a_row_is_shown_under_its_columns():
    changes = diff(HALL, TABLE.format("| Hall | | 400 |"))
    assert str(changes).splitlines()[-3:] == [
        "    | Entry | In      | Out     |",
        "    | Hall  | [-400-] | {+400+} |",
        "    ! 400: In → Out",
    ]
    page = MarkdownIt().enable("table").render(changes.render("markdown"))
    assert "<th>Out</th>" in page
    assert "<td><ins>400</ins></td>" in page


def test_alerts_and_context_choose_what_is_shown():
    changes = diff(HALL, HALL.replace("fixed", "not fixed").replace("Go.", "Run."))
    assert "Run" in str(changes)
    text = changes.render(alerts=True, context=1)
    assert "Run" not in text
    assert "    > Fees follow.\n    They are {+not+} fixed.\n    > | Entry" in text
    (record,) = json.loads(changes.render("json", alerts=True, context=1))["changes"]
    assert record["context"][0] == "Fees follow."
    with pytest.raises(ValueError, match="context must be"):
        changes.render(context=-1)


def test_the_summary_by_section_comes_first():
    new = rules(CLAUSES).replace("red", "blue").replace("4 days", "9 days")
    assert str(diff(rules(CLAUSES), new)).splitlines()[3:5] == [
        "  2. Dues: 1 changed (number)",
        "  4. Weather: 1 changed",
    ]


def test_the_workbook_has_a_row_for_each_change(tmp_path):
    new = rules(LOCKERS).replace("Padlocks", "=1+1 padlocks") + HALL.replace("400", "450")
    changes = diff(rules(CLAUSES) + HALL, new)
    changes.save(path := tmp_path / "changes.xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(path.read_bytes()))["Changes"].values)
    assert len(rows) == len(changes) + 1
    assert rows[2][2:7] == (
        "changed row", "Entry: Hall\nIn: 400", "Entry: Hall\nIn: 450", "number", "400 → 450"
    )  # fmt: skip
    with pytest.raises(ValueError, match="write it to a file"):
        changes.render("xlsx")

"""Accepting a redline gives the new version, rejecting it gives the old, and it reads well."""

import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from word_edits import edited, seeded_file, sentence
from word_markup import (
    box,
    cell,
    field,
    level,
    lists,
    note,
    note_mark,
    p,
    picture,
    r,
    row,
    section,
    style,
    table,
    unzipped,
    w,
    word_file,
)
from word_revisions import breaches, find, resolved, revisions, stories
from word_trials import faults, seen, write_trial

import multiseg
from multiseg.cli import main

DOCUMENTS = Path(__file__).parents[1] / "io" / "documents"
TOLL = "The ferry toll is paid to the keeper before each crossing."
LAMP = "A lamp burns on the north pier from dusk until dawn."
ROPE = "Worn ropes are replaced every spring at the cost of the owner."


@pytest.fixture
def redline(tmp_path):
    """The redline of two Word files, which is first checked in every way."""

    def make(old, new):
        paths = write_trial(tmp_path, "a", old, new)
        assert faults(paths) == []
        return paths[2].read_bytes()

    return make


def count(data, path):
    return sum(len(find(root, path)) for root in stories(data).values())


@pytest.mark.parametrize("seed", range(10))
def test_any_edits_can_be_accepted_and_rejected(redline, seed):
    rng = random.Random(seed)
    first = seeded_file(rng)
    second = edited(first, rng, 12) if seed % 10 else seeded_file(rng, 2)
    assert revisions(redline(*((first, second) if seed % 2 else (second, first))))


def test_only_the_changed_parts_of_the_new_file_are_written_again(redline):
    old = (DOCUMENTS / "handbook.docx").read_bytes()
    new = edited(old, random.Random(3), 1)
    before, after = unzipped(new), unzipped(redline(old, new))
    assert [name for name in after if after[name] != before[name]] == ["word/document.xml"]
    assert revisions(redline(new, new)) == []


LINK = '<w:hyperlink r:id="{}">{}</w:hyperlink>'.format
LINKS = [(key, "hyperlink", f"https://example.org/{key}") for key in "ab"]
HALF = "<m:oMath><m:r><m:t>{}</m:t></m:r></m:oMath>".format
WORDS = {
    "a word over two runs": (p("Pay 3", r("0 days.", w("b"))), p("Pay 14 days."), "del 30, ins 14"),
    "a figure is whole": (
        p("Pay 1,250.50 now."),
        p("Pay 1,250.75 now."),
        "del 1,250.50, ins 1,250.75",
    ),
    "a phrase is one change": (
        p("It lies north of the old mill today."),
        p("It lies well south of a new weir today."),
        "del north of the old mill, ins well south of a new weir",
    ),
    "a sentence that starts like the next": (
        p("The lock opens. The weir shuts."),
        p("The lock opens. The toll rises. The weir shuts."),
        "ins The toll rises. ",
    ),
    "no blanks": (p("渡船每天开三次"), p("渡船每天开五次"), "del 三, ins 五"),
    "raised": (
        p("It holds 105 l."),
        p("It holds 10", r("5", w("vertAlign", val="superscript")), " l."),
        "del 105, ins 105",
    ),
    "bold is no change": (p("Pay now."), p("Pay ", r("now.", w("b"))), ""),
    "a link's target": (
        p("See ", LINK("a", r("this")), "."),
        p("See ", LINK("b", r("this")), "."),
        "del this, ins this",
    ),
    "a link's last word": (
        p(LINK("a", r("the old map")), " helps"),
        p(LINK("a", r("the old")), " helps"),
        "del  map",
    ),
    "a reference": (
        p("See ", field("REF a", r("4")), "."),
        p("See ", field("REF a", r("5")), "."),
        "del 4, ins 5",
    ),
    "an equation": (p("So ", HALF("x=1")), p("So ", HALF("x=2")), "del , ins "),
    "a tick": (
        *(
            p(field("FORMCHECKBOX", form=w("checkBox", w("default", val=n))), " Hens")
            for n in (0, 1)
        ),
        "del , ins ",
    ),
    "a split": (p(f"{TOLL} {LAMP}"), p(TOLL) + p(LAMP), "del  "),
    "a join": (p(TOLL) + p(LAMP), p(f"{TOLL} {LAMP}"), "ins  "),
    "a text box": (
        p("A", box(p("Shut on Monday"))),
        p("A", box(p("Shut on Friday"))),
        "del Monday, ins Friday",
    ),
    "a moved paragraph": (
        p(TOLL) + p(LAMP) + p(ROPE) + p("End"),
        p(LAMP) + p(ROPE) + p(TOLL) + p("End"),
        f"moveFrom {TOLL}, moveTo {TOLL}",
    ),
    "a moved sentence": (
        p(f"{TOLL} {LAMP}") + p(ROPE),
        p(TOLL) + p(f"{ROPE} {LAMP}"),
        f"moveFrom  {LAMP}, moveTo  {LAMP}",
    ),
    "moved and edited": (
        p(TOLL) + p(LAMP) + p(ROPE),
        p(LAMP) + p(ROPE) + p(TOLL.replace("The", "Each")),
        f"del The, moveFrom {TOLL[3:]}, ins Each, moveTo {TOLL[3:]}",
    ),
}


@pytest.mark.parametrize("case", WORDS)
def test_what_is_marked(redline, case):
    old, new, marked = WORDS[case]
    found = revisions(redline(*(word_file(body, links=LINKS) for body in (old, new))))
    assert ", ".join(map(" ".join, found)) == marked


@pytest.mark.parametrize("is_added", [True, False])
def test_the_last_mark_of_a_story_is_never_tracked(redline, is_added):
    short = word_file(table(row("a", "b", p(TOLL))), p(LAMP))
    long = word_file(
        table(row("a", "b", p(TOLL) + p("More"))), p(LAMP), p(ROPE, more=w("keepNext"))
    )
    data = redline(*((short, long) if is_added else (long, short)))
    assert count(data, ".//w:p[not(following-sibling::w:p)]/w:pPr/w:rPr/*") == 0
    assert count(resolved(data, accept=not is_added), ".//w:p") == 4


def test_rows_and_columns_are_tracked_as_such(redline):
    rows = (
        ("Boat", "Toll", "Due"),
        ("Punt", "4", "May"),
        ("Barge", "9", "June"),
        ("Skiff", "2", "July"),
    )

    def file(picked, columns=(0, 1, 2)):
        return word_file(
            table(*(row(*(rows[n][c] for c in columns)) for n in picked), n_columns=len(columns)),
            p(),
        )

    data = redline(file([0, 1, 2]), file([0, 2, 3]))
    assert (count(data, ".//w:trPr/w:del"), count(data, ".//w:trPr/w:ins")) == (1, 1)
    assert count(redline(file([0, 1], (0, 2)), file([0, 1, 2])), ".//w:cellIns") == 3
    assert revisions(redline(file([0, 1]), file([0, 1], (0, 2)))) == [("del", "Toll"), ("del", "4")]
    merged = word_file(table(row(cell("Boat", w("gridSpan", val=2))), row("Punt", "4")), p())
    assert count(redline(merged, file([0, 1])), ".//w:tbl") == 2


def test_what_only_the_old_file_had_comes_along(redline):
    old = word_file(
        p("Tolls", style="Big"),
        p(TOLL, note_mark(2), picture("map")),
        p(LAMP, item=(1, 0)) + p(ROPE, item=(1, 0)),
        p("End"),
        section("footer1"),
        styles=style("Big", name="heading 2"),
        numbering=lists(level(0, "upperRoman", "Part %1", 3)),
        footnotes=note(2, "In crowns."),
        footer1=p("Draft"),
        links=[("map", "image", "media/map.png")],
        files={"word/media/map.png": b"a map"},
    )
    data = redline(old, word_file(p("End")))
    assert b"a map" in unzipped(data).values()
    assert {("del", "Draft"), ("del", " In crowns.")} <= set(revisions(data))


def test_the_old_files_hidden_text_and_comments_are_not_passed_on(redline):
    comment = w("r", w("commentReference", id=1))
    old = word_file(
        p(TOLL, r(" We would take less.", w("vanish")), comment),
        p("End"),
        comments=w("comment", p("Bluff"), id=1),
    )
    content = b"".join(unzipped(redline(old, word_file(p("End")))).values())
    assert TOLL.encode() in content
    assert not any(secret in content for secret in (b"take less", b"Bluff", b"commentReference"))


def test_lists_are_matched_whatever_their_ids(redline):
    rules = level(0, "decimal", "%1."), level(0, "decimal", "(%1)")
    old = word_file(*(p(text, item=(1, 0)) for text in (TOLL, LAMP, ROPE)), numbering=lists(*rules))
    new = word_file(p(LAMP, item=(2, 0)), p(ROPE, item=(2, 0)), numbering=lists(*rules[::-1]))
    assert count(redline(old, new), ".//w:pPrChange") == 0


def test_a_long_file_in_which_every_paragraph_changed_is_still_compared_by_word(
    redline, monkeypatch
):
    monkeypatch.setattr("multiseg.io.writers.redline._pairing._MOST_PAIRS", 100)
    rng = random.Random(0)
    texts = [sentence(rng) for _ in range(60)]
    old, new = (word_file(*(p(f"{text} {end}") for text in texts)) for end in ("Yes", "No"))
    assert set(revisions(redline(old, new))) == {("del", "Yes"), ("ins", "No")}


OLD = """# River terms

## 1. Tolls

The toll is **four** crowns, and is paid
at the [lock](https://example.org/lock).

1. Punts pay half.
2. Barges pay double.
3. Swimmers pay nothing.

| Boat | Toll |
|---|---|
| Punt | 2 |
| Barge | 8 |
"""
NEW = OLD.replace("four", "five").replace("2. Barges pay double.\n3.", "2.") + "| Skiff | 3 |\n"


def read_bytes(data, folder):
    (folder / "read.docx").write_bytes(data)
    return multiseg.read(folder / "read.docx")


def test_other_formats_give_a_clean_document(tmp_path):
    multiseg.diff(OLD, NEW).save(tmp_path / "redline.docx")
    data = (tmp_path / "redline.docx").read_bytes()
    assert breaches(data) == []
    assert revisions(data) == [
        ("del", "four"),
        ("ins", "five"),
        ("del", "Barges pay double."),
        ("ins", "Skiff"),
        ("ins", "3"),
    ]
    old = read_bytes(resolved(data, accept=False), tmp_path)
    assert old.text == (
        "River terms\n\n1. Tolls\n\nThe toll is four crowns, and is paid at the lock.\n\n"
        "1. Punts pay half.\n2. Barges pay double.\n3. Swimmers pay nothing.\n\n"
        "| Boat | Toll |\n| Punt | 2 |\n| Barge | 8 |"
    )
    assert [(b.kind, b.level) for b in old.blocks] == [
        (b.kind, b.level) for b in multiseg.Document.from_text(OLD).blocks
    ]
    assert "2. Swimmers" in seen(resolved(data, accept=True))[0]


@pytest.mark.parametrize("other", ["handbook.md", "handbook.html", "handbook-libreoffice.pdf"])
def test_one_text_in_two_formats_needs_no_revision(tmp_path, other):
    pair = DOCUMENTS / other, DOCUMENTS / "handbook.docx"
    for versions in (pair, pair[::-1]):
        multiseg.diff(*versions).save(tmp_path / "redline.docx")
        assert revisions((tmp_path / "redline.docx").read_bytes()) == []


def test_typed_numbers_are_matched_with_those_that_word_counts(tmp_path):
    new = word_file(
        p(TOLL, item=(1, 0)), p(ROPE, item=(1, 0)), numbering=lists(level(0, "decimal", "%1."))
    )
    old = f"1. {TOLL}\n\n2. {LAMP}\n\n3. {ROPE}"
    multiseg.diff(old, read_bytes(new, tmp_path)).save(tmp_path / "redline.docx")
    data = (tmp_path / "redline.docx").read_bytes()
    assert revisions(data) == [("del", LAMP)]
    assert seen(resolved(data, accept=False))[0].split() == old.split()


@pytest.mark.parametrize(
    ("old", "new"), [("", TOLL), (TOLL, ""), ("", ""), ("a <w:b/> \x01 & b", "a \ud800 **b**")]
)
def test_any_text_can_be_written(tmp_path, old, new):
    multiseg.diff(old, new).save(tmp_path / "redline.docx")
    data = (tmp_path / "redline.docx").read_bytes()
    for text, accept in ((old, False), (new, True)):
        assert seen(resolved(data, accept))[0] == text.replace("\x01", "�").replace("\ud800", "�")


def test_the_command_signs_the_revisions_and_says_that_earlier_ones_were_accepted(tmp_path):
    old, new, output = (tmp_path / f"{name}.docx" for name in ("old", "new", "redline"))
    old.write_bytes(word_file(p("Pay in ", w("ins", r("30"), author="Earlier"), " days.")))
    new.write_bytes(word_file(p("Pay in 14", w("del", r("0"), author="Earlier"), " days.")))
    arguments = ["diff", str(old), str(new), "-o", str(output), "--author", "Legal & <Co>"]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert result.stderr.count("taken as accepted") == 2
    data = output.read_bytes()
    assert revisions(data) == [("del", "30"), ("ins", "14")]
    assert count(data, ".//*[@w:author]") == count(data, ".//*[@w:author='Legal & <Co>']")
    assert unzipped(data)["docProps/core.xml"].count(b"taken as accepted") == 2


def test_a_change_in_an_embedded_document_is_refused(redline):
    def holding(page, *more):
        files, links = {"word/page.html": page}, [("page", "aFChunk", "page.html")]
        return word_file(p(TOLL, *more), '<w:altChunk r:id="page"/>', files=files, links=links)

    old = holding("<p>Punts pay half.</p>")
    assert revisions(redline(old, holding("<p>Punts pay half.</p>", "!"))) == [("ins", "!")]
    with pytest.raises(ValueError, match="embedded document"):
        redline(old, holding("<p>Punts pay double.</p>"))


def test_notes_are_numbered_in_the_order_of_their_marks(redline):
    notes = note(2, "In crowns.") + note(3, "At dusk.")
    old = word_file(p(TOLL, note_mark(2)), p(LAMP, note_mark(3)), footnotes=notes)
    data = redline(old, word_file(p(LAMP, note_mark(3)), footnotes=note(3, "At dusk.")))
    roots = stories(data)
    assert find(roots["word/document.xml"], ".//w:footnoteReference/@w:id") == ["1", "2"]
    assert find(roots["word/footnotes.xml"], "w:footnote/@w:id") == ["1", "2"]


def test_an_item_on_another_level_has_moved(redline):
    rules = lists(level(0, "decimal", "%1.") + level(1, "lowerLetter", "(%2)"))
    old, new = (
        word_file(p(TOLL, item=(1, 0)), p(LAMP, item=(1, depth)), p("End"), numbering=rules)
        for depth in (1, 0)
    )
    assert revisions(redline(old, new)) == [("moveFrom", LAMP), ("moveTo", LAMP)]


def test_a_file_that_changed_since_it_was_compared_is_refused(tmp_path):
    changes = multiseg.diff(TOLL, read_bytes(word_file(p(LAMP)), tmp_path))
    with pytest.raises(ValueError, match="author must be a name"):
        changes.save(tmp_path / "redline.docx", author=" ")
    read_bytes(word_file(p(ROPE)), tmp_path)
    with pytest.raises(ValueError, match=r"read\.docx.*not what was compared"):
        changes.save(tmp_path / "redline.docx")
    assert not (tmp_path / "redline.docx").exists()


def test_every_listing_says_that_tracked_changes_were_accepted(tmp_path):
    changes = multiseg.diff(TOLL, read_bytes(word_file(p(w("ins", r(TOLL)))), tmp_path))
    for format in ("text", "markdown", "html"):
        assert "own tracked changes were taken as accepted" in changes.render(format)
    assert '"accepted_revisions": ["new"]' in changes.render("json")


def test_lettered_lines_in_markdown_become_items(tmp_path):
    text = "# Tolls\n\n1. These pay:\n   (a) punts;\n   (b) barges that\n   carry grain."
    multiseg.diff(text, text).save(tmp_path / "redline.docx")
    assert seen((tmp_path / "redline.docx").read_bytes())[0].split("\n")[2:] == [
        "1. These pay:",
        "  (a) punts;",
        "  (b) barges that carry grain.",
    ]


def test_a_deleted_clause_keeps_its_bookmark_and_a_deleted_note_leaves_nothing(redline):
    named = p(w("bookmarkStart", id=1, name="_Ref7"), TOLL, w("bookmarkEnd", id=1))
    earlier = w("footnote", p(w("del", r("Old news"), author="Earlier")), id=2)
    new = word_file(p(LAMP, w("del", note_mark(2), author="Earlier")), footnotes=earlier)
    data = redline(word_file(named, p(LAMP)), new)
    assert count(data, ".//w:del/w:bookmarkStart[@w:name='_Ref7']") == 1
    assert count(data, ".//w:footnote | .//*[@w:author='Earlier']") == 0


def test_rejecting_keeps_sections_levels_and_items_that_have_no_number(redline):
    end = p(more=section("header1"))
    redline(
        *(
            word_file(*body, section(), header1=p("Draft"))
            for body in ([p(TOLL), end, p(LAMP)], [end, p(TOLL), p(LAMP)])
        )
    )
    parts = {
        "styles": style("Item", w("pPr", w("numPr", w("numId", val=1)))),
        "numbering": lists(level(0, "decimal", "%1.") + level(1, "decimal", "%2.")),
    }
    old = word_file(p(TOLL, style="Item", item=(0, 0)), p("Boats"), p(LAMP, item=(1, 1)), **parts)
    redline(old, word_file(p("Boats"), p(LAMP, item=(1, 0)), **parts))


def test_a_soft_hyphen_is_not_read_but_comes_back_with_its_word(redline):
    old = word_file(p("The cross", w("r", w("softHyphen")), "ing is free."))
    assert seen(old)[0] == "The crossing is free."
    assert count(redline(old, word_file(p("The trip is free."))), ".//w:del//w:softHyphen") == 1

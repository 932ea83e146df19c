"""A seeded Word file with some of everything, and seeded edits to any Word file."""

import re
from copy import deepcopy

from lxml import etree
from word_markup import (
    DECLARED,
    box,
    field,
    level,
    lists,
    note,
    note_mark,
    p,
    r,
    row,
    section,
    style,
    table,
    w,
    word_file,
)
from word_revisions import W, find, remove, resolved, stories, with_stories

WORDS = re.findall(
    r"\S+",
    "the the a of to keeper miller ferry barge lock weir toll rope lamp cargo grain timber pays "
    "mends checks carries moors signs shall may not before after within each spring dusk 12 250 "
    "3.5 crowns days Fähre мост 渡船",
)


def phrase(rng, n_words):
    return " ".join(rng.choices(WORDS, k=n_words))


def sentence(rng):
    return phrase(rng, rng.randint(5, 11)).capitalize() + "."


def seeded_file(rng, n_sections=3):
    notes, body = [], []

    def inline():
        kind = rng.randrange(12)
        if kind == 0:
            notes.append(note(len(notes) + 2, sentence(rng)))
            return note_mark(len(notes) + 1)
        words = " " + phrase(rng, 2)
        return {
            1: r(words, w("b")),
            2: r("2", w("vertAlign", val="superscript")),
            3: f'<w:hyperlink r:id="site">{r(words)}</w:hyperlink>',
            4: field("ADDIN toll", r(words)),
            5: w("sdt", w("sdtContent", r(words))),
            6: w("r", w("tab")) + r(words),
        }.get(kind, r(" " + sentence(rng)))

    def paragraph(**settings):
        return p(sentence(rng), *(inline() for _ in range(rng.randrange(4))), **settings)

    for number in range(1, n_sections + 1):
        body += p(phrase(rng, 3), style="Heading1", item=(1, 0)), paragraph(), p()
        body += (paragraph(item=(1, rng.choice([1, 1, 2]))) for _ in range(rng.randint(2, 4)))
        body += (paragraph(item=(2, 0)) for _ in range(rng.randrange(3)))
        if number % 2:
            body.append(table(*(row(*(phrase(rng, n) for n in (1, 4, 2))) for _ in range(4))))
        body.append(p(sentence(rng), box(p(sentence(rng)))) if number == 2 else paragraph())
    clauses = (
        level(0, "decimal", "%1."),
        level(1, "decimal", "%1.%2"),
        level(2, "lowerLetter", "(%3)"),
    )
    rules = (
        w("footnote", p(w("r", w(kind))), type=kind, id=key)
        for key, kind in enumerate(("separator", "continuationSeparator"))
    )
    return word_file(
        *body,
        section("header1", "footer1"),
        links=[("site", "hyperlink", "https://example.org/tolls")],
        styles=style("Heading1", w("rPr", w("b")), name="heading 1"),
        numbering=lists("".join(clauses), level(0, "bullet", "•")),
        footnotes="".join([*rules, *notes]),
        header1=p(sentence(rng)),
        footer1=p(phrase(rng, 3), " ", field("PAGE", r("1"))),
    )


def _parsed(markup):
    return etree.fromstring(f"<w:body {DECLARED}>{markup}</w:body>")[0]


def _pick(rng, root, path):
    found = find(root, f"({path})[not(ancestor::mc:AlternateContent)]")
    return rng.choice(found) if found else None


# Those that can go without taking a section's end, a comment or half a field with them.
WHOLE = (
    "[not(.//w:sectPr or .//w:commentReference or .//w:commentRangeStart or .//w:footnoteRef"
    " or .//w:endnoteRef)][count(.//w:fldChar[@w:fldCharType='begin'])"
    " = count(.//w:fldChar[@w:fldCharType='end'])]"
)
LOOSE = f".//w:p[.//w:t][following-sibling::w:p or preceding-sibling::*[1][self::w:p]]{WHOLE}"


def change_words(rng, root):
    if (text := _pick(rng, root, ".//w:t[. != '']")) is not None:
        words = text.text.split(" ")
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(3)] = rng.choices(WORDS, k=rng.randrange(4))
        text.text = " ".join(words)
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def cut_run(rng, root):
    """In the middle of a word, and perhaps with another look for its second half."""
    if (run := _pick(rng, root, ".//w:r[count(*[not(self::w:rPr)]) = 1][w:t != '']")) is not None:
        text = run.find(W + "t")
        at = rng.randrange(len(text.text))
        look = rng.choice(["", w("i"), w("strike"), w("vertAlign", val="subscript")])
        run.addnext(_parsed(r(text.text[at:], look)))
        text.text = text.text[:at]
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def drop_run(rng, root):
    if (
        run := _pick(
            rng, root, f"(.//w:p/w:r[not(w:instrText or w:fldChar)] | .//w:hyperlink){WHOLE}"
        )
    ) is not None:
        remove([run])


def add_paragraph(rng, root):
    """Beside a list's item, it is an item too."""
    if (model := _pick(rng, root, f".//w:p[.//w:t]{WHOLE}")) is not None:
        added = _parsed(w("p", r(sentence(rng))))
        added[:0] = map(deepcopy, find(model, "w:pPr"))
        rng.choice([model.addprevious, model.addnext])(added)


def drop_paragraph(rng, root):
    if (paragraph := _pick(rng, root, LOOSE)) is not None:
        remove([paragraph])


def move_paragraph(rng, root):
    if (paragraph := _pick(rng, root, LOOSE)) is not None:
        others = [o for o in paragraph.getparent().findall(W + "p") if o is not paragraph]
        rng.choice(others).addprevious(paragraph)
        if rng.random() < 0.3:
            change_words(rng, paragraph)


def split_paragraph(rng, root):
    plain = f".//w:p{WHOLE}[not(.//w:fldChar)]/w:r[preceding-sibling::w:r]"
    if (run := _pick(rng, root, plain)) is not None:
        paragraph, later = run.getparent(), _parsed(w("p"))
        later.extend([*map(deepcopy, find(paragraph, "w:pPr")), run, *run.itersiblings()])
        paragraph.addnext(later)


def join_paragraphs(rng, root):
    if (first := _pick(rng, root, f"{LOOSE}[following-sibling::*[1][self::w:p]]")) is not None:
        second = first.getnext()
        at = len(find(second, "w:pPr"))
        second[at:at] = [*find(first, "*[not(self::w:pPr)]"), _parsed(r(" "))]
        remove([first])


def indent_item(rng, root):
    if (depth := _pick(rng, root, ".//w:numPr/w:ilvl")) is not None:
        depth.set(W + "val", str(rng.randrange(3)))


def add_row(rng, root):
    if (model := _pick(rng, root, ".//w:tr[not(.//w:vMerge)]")) is not None:
        added = deepcopy(model)
        for cell in find(added, ".//w:tc"):
            cell[:] = [*find(cell, "w:tcPr"), _parsed(p(phrase(rng, 2)))]
        rng.choice([model.addprevious, model.addnext])(added)


def drop_row(rng, root):
    if (
        gone := _pick(rng, root, f".//w:tr[count(../w:tr) > 1][not(.//w:vMerge)]{WHOLE}")
    ) is not None:
        remove([gone])


EDITS = (
    *[change_words] * 3, cut_run, drop_run, add_paragraph, drop_paragraph, move_paragraph,
    split_paragraph, join_paragraphs, indent_item, add_row, drop_row,
)  # fmt: skip


def edited(data, rng, n_edits):
    data = resolved(data, accept=True)
    roots = stories(data)
    weights = [8 if "document" in name else 1 for name in roots]
    for root in rng.choices(list(roots.values()), weights, k=n_edits):
        rng.choice(EDITS)(rng, root)
    # A word processor drops a note with its mark.
    for kind in ("footnote", "endnote"):
        used = {key for root in roots.values() for key in find(root, f".//w:{kind}Reference/@w:id")}
        notes = [note for root in roots.values() for note in find(root, f"w:{kind}[not(@w:type)]")]
        remove(note for note in notes if note.get(W + "id") not in used)
    return with_stories(data, roots)

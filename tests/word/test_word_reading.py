"""A Word file's text holds all that a person sees in it, and nothing else."""

import pytest
from word_markup import (
    DECLARED,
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
    zipped,
)

from multiseg.io.readers import documents

UP, DOWN = (w("vertAlign", val=way) for way in ("superscript", "subscript"))
HIDE = w("rPr", w("vanish"))


def read(*body, **parts):
    return documents.read(word_file(*body, **parts), "a.docx", "docx", None)


def m(name, *content):
    inner = (c if c.startswith("<") else f"<m:r><m:t>{c}</m:t></m:r>" for c in content)
    return f"<m:{name}>{''.join(inner)}</m:{name}>"


def font(name):
    return w("rFonts", ascii=name, hAnsi=name)


def tick(*states):
    return field("FORMCHECKBOX", form=w("checkBox", *states))


def choice(*states):
    entries = (w("listEntry", val=name) for name in ("oak", "ash", "elm"))
    return field("FORMDROPDOWN", form=w("ddList", *states, *entries))


CONTROL = '<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>'
INLINE = {
    "a symbol": (["4 k", w("r", w("sym", font="Symbol", char="F057"))], "4 kΩ"),
    "a symbol font": (["x ", r("\xa3 p", font("Symbol")), r("\uf0b1", font("Symbol"))], "x ≤ π±"),
    "a tick in Wingdings": ([w("r", w("sym", font="Wingdings", char="F0FE")), " Yes"], "☒ Yes"),
    "a picture font is no letter": (["Go ", r("Q", font("Wingdings"))], "Go \uf051"),
    "a symbol in another font": ([w("r", w("sym", font="Arial", char="20B9")), "5"], "₹5"),
    "a symbol field": (["9 ", field('SYMBOL 176 \\f "Symbol" \\s 10'), "C"], "9 °C"),
    "raised over two runs": (["3·10", r("-", UP), r("12", UP, w("b"))], "3·10⁻¹²"),
    "lowered": (["CO", r("2", DOWN), " and V", r("max", DOWN)], "CO₂ and V_(max)"),
    "raised by position": (["8 m", r("3", w("position", val=6))], "8 m³"),
    "nudged": (["Lot 1", r("3", w("position", val=1))], "Lot 13"),
    "struck twice": (
        ["Pay ", r("ten ", w("dstrike")), r("or ", w("strike")), "six"],
        "Pay ~~ten or~~ six",
    ),
    "not struck": ([r("Pay", w("strike", val="false"))], "Pay"),
    "a fraction of sums": ([m("oMath", m("f", m("num", "a+b"), m("den", "2c")))], "(a+b)/(2c)"),
    "a mixed number": ([m("oMath", "2", m("f", m("num", "3"), m("den", "4")))], "2 3/4"),
    "a root": (
        [m("oMath", m("rad", m("deg", "3"), m("e", m("sSup", m("e", "x"), m("sup", "2")), "+1")))],
        "³√(x²+1)",
    ),
    "an integral": (
        [m("oMath", m("nary", m("sub", "0"), m("sup", "1"), m("e", m("d", m("e", "t")))))],
        "∫₀¹ (t)",
    ),
    "a matrix": (
        [m("oMath", m("m", *(m("mr", m("e", a), m("e", b)) for a, b in ("12", "34"))))],
        "[1, 2; 3, 4]",
    ),
    "a figure before a fraction": (
        ["3", m("oMath", m("f", m("num", "1"), m("den", "2")))],
        "3 1/2",
    ),
    "a figure after a root": ([m("oMath", m("rad", m("e", "2")), "3")], "√2 3"),
    "struck in an equation": ([m("oMath", m("r", w("rPr", w("strike")), "<m:t>x</m:t>"))], "~~x~~"),
    "a formula in a field": ([field(r"EQ \f(\r(3,x),2(a+b))")], "(³√x)/(2(a+b))"),
    "ruby in a field": ([field(r"EQ \* jc2 \o\ad(\s\up 9(ふね),船)")], "船"),
    "raised by points": (["8 m", r("3", w("position", val="3pt"))], "8 m³"),
    "white on white": (["Pay", r("less ", w("color", val="FFFFFF")), "ten"], "Pay ten"),
    "white on blue": ([r("Pay", w("color", val="FFFFFF"), w("shd", fill="0000FF"))], "Pay"),
    "blacked out": (["Pay ", r("ten", w("highlight", val="black"))], "Pay"),
    "a hidden box": (["A", box(p("B")).replace("width", "visibility:hidden;width")], "A"),
    "a box ticked by default": ([tick(w("default", val=1)), " Hens"], "☒ Hens"),
    "a box that was cleared": ([tick(w("default", val=1), w("checked", val=0)), " Hens"], "☐ Hens"),
    "a modern box": ([w("sdt", w("sdtPr", CONTROL), w("sdtContent", r("x"))), " Hens"], "☒ Hens"),
    "a first choice": ([choice()], "oak"),
    "a choice": ([choice(w("result", val=2), w("default", val=1))], "elm"),
    "a filled field": (
        [field("FORMTEXT", r("44"), form=w("textInput", w("default", val="0")))],
        "44",
    ),
    "a field within a code": (
        [
            field("IF", r("due")).replace(
                "</w:instrText></w:r>", "</w:instrText></w:r>" + field("REF a", r("7"))
            )
        ],
        "due",
    ),
    "a simple field": ([w("fldSimple", r("4.2"), instr="REF a")], "4.2"),
    "a button": ([field("MACROBUTTON NoMacro [Your name]")], "[Your name]"),
    "ruby": ([w("r", w("ruby", w("rt", r("ふね")), w("rubyBase", r("船"))))], "船"),
    "WordArt": (
        ["A", w("r", w("pict", '<v:shape><v:textpath string="VOID"/></v:shape>'))],
        "A\n\nVOID",
    ),
}


@pytest.mark.parametrize("case", INLINE)
def test_characters_keep_their_meaning(case):
    pieces, text = INLINE[case]
    assert read(p(*pieces)).text == text


def test_white_text_is_read_where_it_may_have_a_ground():
    white = r("Total", w("color", val="FFFFFF"))
    found = read(p(white, more=w("shd", fill="333333")), table(row(p(white), "9")))
    assert found.text == "Total\n\n| Total | 9 |"


def test_fields_count_clauses():
    number, legal = field("LISTNUM"), field("AUTONUMLGL")
    found = read(
        p("Pay ", number, " rent and ", number, " tax.", item=(1, 0)),
        p(field(r"LISTNUM LegalDefault \l 1 \s 4"), " Term"),
        p(field(r"LISTNUM \l 2"), " Start"),
        p(legal, " Plots", style="H"),
        p(legal, " Beds"),
        p(field(r"AUTONUM \* alphabetic \s)"), " Paths"),
        numbering=lists(level(0, "decimal", "%1.") + level(1, "lowerLetter", "(%2)")),
        styles=style("H", name="heading 1"),
    )
    assert found.text.split("\n\n") == [
        "1. Pay (a) rent and (b) tax.",
        "4. Term",
        "4.1. Start",
        "1. Plots",
        "1.1. Beds",
        "b) Paths",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<footer>Fee 40</footer>"),
        ("a.txt", "Fee 40"),
        (
            "a.mht",
            "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\nFee=2040",
        ),
        ("a.docx", word_file(p("Fee 40"))),
    ],
    ids=["html", "text", "mht", "word"],
)
def test_an_embedded_document_is_read_in_its_place(name, content):
    body = p("A"), '<w:altChunk r:id="k"/>', p("B")
    found = read(*body, links=[("k", "aFChunk", name)], files={f"word/{name}": content})
    assert found.text == "A\n\nFee 40\n\nB"


def test_a_picture_is_known_by_its_content():
    def pictures(name, content):
        files, links = {f"word/media/{name}": content}, [("k", "image", f"media/{name}")]
        return read(p("Signed"), p(picture("k")), links=links, files=files).pictures

    assert pictures("1.png", "Ann") == pictures("2.png", "Ann") != pictures("1.png", "Bob")
    assert [own.offset for own in pictures("1.png", "Ann")] == [6]


def test_styles_hide_strike_and_raise():
    styles = (
        style("Draft", HIDE)
        + style("Memo", w("basedOn", val="Draft"))
        + style("Secret", HIDE, kind="character")
        + style("Power", w("rPr", UP), kind="character")
        + style("Void", w("rPr", w("strike")))
    )
    found = read(
        p("Unseen.", r("Shown.", w("vanish", val=0)), style="Memo"),
        p(r("Hidden twice.", w("rStyle", val="Secret")), style="Draft"),
        p("5 cm", r("2", w("rStyle", val="Power")), r(" at most", w("rStyle", val="Secret"))),
        p("Gone.", style="Void"),
        styles=styles,
    )
    assert found.text.split("\n\n") == ["Shown.", "Hidden twice.", "5 cm²", "~~Gone.~~"]


def test_a_field_that_never_ends_hides_nothing():
    begin = w("r", w("fldChar", fldCharType="begin")) + w("r", w("instrText", "TOC"))
    assert read(p(begin), p("The weir is shut.")).text == "The weir is shut."


@pytest.mark.parametrize(
    ("format", "start", "labels"),
    [
        ("chineseCountingThousand", 109, "一百零九 一百一十"),
        ("taiwaneseCounting", 19, "十九 二十"),
        ("japaneseCounting", 110, "百十 百十一"),
        ("chineseLegalSimplified", 2, "贰 叁"),
        ("koreanCounting", 10, "십 십일"),
        ("ganada", 14, "하 가"),
        ("aiueoFullWidth", 5, "オ カ"),
        ("iroha", 1, "ｲ ﾛ"),
        ("ideographTraditional", 3, "丙 丁"),
        ("decimalEnclosedCircle", 20, "⑳ 21"),
        ("decimalFullWidth", 9, "９ １０"),
        ("russianUpper", 9, "И К"),
        ("hebrew1", 14, "יד טו"),
        ("arabicAbjad", 3, "ج د"),
        ("arabicAlpha", 3, "ت ث"),
        ("hindiNumbers", 9, "९ १०"),
        ("thaiLetters", 2, "ข ค"),
        ("ordinal", 112, "112th 113th"),
        ("ordinalText", 20, "Twentieth Twenty-first"),
        ("cardinalText", 12, "Twelve Thirteen"),
        ("upperLetter", 26, "Z AA"),
        ("decimalZero", 9, "09 10"),
        ("chicago", 4, "§ **"),
    ],
)
def test_numbers_in_every_script(format, start, labels):
    found = read(p("x", item=(1, 0)) * 2, numbering=lists(level(0, format, "%1", start)))
    assert found.text.split()[::2] == labels.split()


def test_numbers_in_words_follow_the_language_and_custom_formats_their_example():
    spanish = level(0, "ordinalText", "%1.", 2, w("rPr", w("lang", val="es-ES")))
    greek = level(0, "custom", "%1)", 3).replace('"custom"', '"custom" w:format="α, β, γ, ..."')
    found = read(p("x", item=(1, 0)), p("x", item=(2, 0)), numbering=lists(spanish, greek))
    assert found.text == "Segundo. x\nγ) x"


def labels(*items, numbering, **parts):
    body = (item if isinstance(item, str) else p("x", item=item) for item in items)
    return read(*body, numbering=numbering, **parts).text.split()[::2]


def test_a_level_restarts_only_after_the_level_that_it_names():
    third = level(2, "lowerRoman", "%3", more=w("lvlRestart", val=1))
    rule = lists(level(0, "decimal", "%1") + level(1, "lowerLetter", "%2") + third)
    items = [(1, depth) for depth in (0, 1, 2, 1, 2, 0, 1, 2)]
    assert labels(*items, numbering=rule) == ["1", "a", "i", "b", "ii", "2", "a", "i"]


def test_lists_with_one_rule_count_on_unless_they_restart():
    restart = w("lvlOverride", w("startOverride", val=7), ilvl=0)
    rule = lists(level(0, "decimal", "%1")) + "".join(
        w("num", w("abstractNumId", val=1), more, numId=key)
        for key, more in ((2, ""), (3, restart))
    )
    assert labels((1, 0), (2, 0), (3, 0), (3, 0), numbering=rule) == ["1", "2", "7", "8"]


def test_what_shows_no_number_takes_none():
    hidden = p(r("y", w("vanish")), item=(1, 0), more=HIDE)
    rule = lists(level(0, "decimal", "%1"))
    items = (1, 0), hidden, p(item=(1, 0), more=section()), (1, 0), p(item=(1, 0)), (1, 0)
    assert labels(*items, numbering=rule) == ["1", "2", "4"]


def test_a_level_that_names_a_style_numbers_it():
    second = level(1, "decimal", "%1.%2", more=w("pStyle", val="Sub") + w("isLgl"))
    styles = style("Sub", w("pPr", w("numPr", w("numId", val=1))))
    rule = lists(level(0, "upperRoman", "%1", 4) + second)
    assert labels((1, 0), p("x", style="Sub"), numbering=rule, styles=styles) == ["IV", "4.1"]


def test_a_drop_cap_joins_its_word_and_a_term_its_definition():
    cap = p(r("O", w("position", val=-9)), more=w("framePr", dropCap="margin"))
    term = p("Weir", style="Term") + p("A low dam.")
    found = read(cap, p("ars are kept dry."), term, styles=style("Term", name="Definition Term"))
    texts = [found.text[block.start : block.stop] for block in found.blocks]
    assert texts == ["Oars are kept dry.", "Weir\nA low dam."]


@pytest.mark.parametrize(
    ("name", "face", "kind"),
    [("Post Code", "Arial", "paragraph"), ("My code", "Consolas", "code"), ("Code", "", "code")],
)
def test_a_style_is_code_by_its_whole_name_or_its_font(name, face, kind):
    found = read(p("ab = 1", style="S"), styles=style("S", w("rPr", font(face)), name=name))
    assert [block.kind for block in found.blocks] == [kind]


def test_merged_cells_stay_in_their_columns():
    rows = (
        row(cell("Boat", w("vMerge", val="restart")), cell("Toll", w("gridSpan", val=2))),
        row(cell("Boat", w("vMerge")), "Day", "Night"),
        row("4", "9", more=w("gridBefore", val=1)),
    )
    assert read(table(*rows)).text == "| Boat | Toll |  |\n|  | Day | Night |\n|  | 4 | 9 |"


REPEATED = w("tblHeader")
HEADERS = {
    "names": ([row("Boat", "Toll", "Due"), row("Punt", "4", "May")], [1, 0]),
    "names over figures": ([row("Boat", "Toll"), row("Punt", "4")], [1, 0]),
    "bold years": ([row(p(r("2030", w("b"))), p(r("2031", w("b")))), row("4", "5")], [1, 0]),
    "labels and values": ([row("Keeper", "The miller"), row("Place", "North lock")], [0, 0]),
    "data only": ([row("Punt", "4", "5"), row("Barge", "none", "free")], [0, 0]),
    "a later row that repeats": ([row("Punt", "4"), row("Barge", "9", more=REPEATED)], [0, 0]),
    "every row repeats": (
        [row("Boat", "Toll", more=REPEATED), row("Punt", "4", more=REPEATED)],
        [1, 0],
    ),
    "a title above": (
        [row(cell("Tolls", w("gridSpan", val=2))), row("Boat", "Toll"), row("Punt", "4")],
        [0, 1, 0],
    ),
}


@pytest.mark.parametrize("case", HEADERS)
def test_a_header_is_the_first_row_of_names(case):
    rows, levels = HEADERS[case]
    assert [block.level for block in read(table(*rows)).blocks] == levels


def test_the_reading_over_a_word_lies_beside_the_body():
    found = read(p(w("r", w("ruby", w("rt", r("かみ")), w("rubyBase", r("上"))))))
    assert (found.text, [aside[:2] for aside in found.asides]) == ("上", [("reading", "かみ")])


def test_margins_comments_and_contents_lie_beside_the_body():
    begin, rest = field("TOC \\o", "|").split("|")
    found = read(
        p(begin, "Tolls\t2") + p("Locks\t3", rest),
        p("Pay at the lock.", w("r", w("commentReference", id=5))),
        section("header1", "header2:first", "header3:even", "footer1", more=w("titlePg")),
        header1=p("River terms, page ", field("PAGE", r("17"))),
        header2=p(box(p("Cover"))),
        header3=p("On no page, since odd and even are alike"),
        footer1=p("- ", w("fldSimple", r("3"), instr="PAGE"), " -"),
        comments=w("comment", p("Too dear."), id=5) + w("comment", p("Tied to nothing."), id=6),
    )
    assert found.text == "Pay at the lock."
    assert [aside[:3] for aside in found.asides] == [
        ("header", "River terms, page #", 0),
        ("header", "Cover", 0),
        ("contents", "Tolls 2", 0),
        ("contents", "Locks 3", 0),
        ("comment", "Too dear.", 16),
        ("page number", "- # -", 16),
    ]


def test_links_keep_their_targets():
    found = read(
        p("See here or ", f'<w:hyperlink r:id="a" w:anchor="top">{r("here")}</w:hyperlink>'),
        table(row("Map", p(field('HYPERLINK \\o "tip" "https://example.org/m"', r("north"))))),
        p(w("hyperlink", r("clause 4"), anchor="_Ref12")),
        links=[("a", "hyperlink", "https://example.org/")],
    )
    assert [tuple(link) for link in found.links] == [
        (12, 16, "https://example.org/#top"),
        (26, 31, "https://example.org/m"),
    ]


def test_notes_boxes_and_charts_follow_their_paragraph():
    def points(name, *values):
        listed = (f'<c:pt idx="{n}"><c:v>{v}</c:v></c:pt>' for n, v in enumerate(values))
        return f"<c:{name}>{''.join(listed)}</c:{name}>"

    series = points("tx", "Boats") + points("cat", "May", "June") + points("val", 31, 48)
    chart = w("r", w("drawing", '<c:chart r:id="c"/>'))
    found = read(
        p("Toll 25", note_mark(3, "endnote"), box(p("Boxed.")), chart),
        endnotes=note(3, "In crowns.", "endnote"),
        links=[("c", "chart", "chart.xml")],
        files={
            "word/chart.xml": f"<c:chartSpace {DECLARED}><c:ser>{series}</c:ser></c:chartSpace>"
        },
    )
    assert found.text == "Toll 25[1]\n\n[1] In crowns.\n\nBoxed.\n\nBoats: May 31; June 48"


def test_a_missing_part_is_no_refusal_and_missing_text_is_named():
    data = word_file(
        p("Moor here.", picture("gone"), note_mark(2), style="Lost"),
        section("header1"),
        links=[("gone", "image", "media/gone.png")],
        **dict.fromkeys(("styles", "numbering", "footnotes", "header1"), ""),
    )
    kept = {
        name: part for name, part in unzipped(data).items() if "document" in name or "_rels" in name
    }
    with pytest.warns(UserWarning, match="footnotes and headers are missing"):
        assert documents.read(zipped(kept), "a.docx", "docx", None).text == "Moor here."


def test_tracked_changes_are_accepted_and_reported():
    gone = w("rPr", w("del"))
    found = read(p("The lock ", w("del", r("never ")), more=gone), p(w("ins", r("opens."))))
    assert (found.text, found.had_revisions) == ("The lock opens.", True)
    assert not read(p("The lock opens.")).had_revisions

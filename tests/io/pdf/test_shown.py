"""A reader gets what a viewer shows, with its meaning, and nothing that it does not."""

import warnings

import pytest

from multiseg.io.files import ReadError

pytestmark = pytest.mark.filterwarnings("error")

PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
SEEN, OTHER = "The gate is green.", "The key is under the pot."


@pytest.mark.parametrize(
    ("drawing", "is_shown"),
    [
        ("q 1 0 0 1 0 -900 cm {} Q", False),
        ("q 0 0 50 50 re W n {} Q", False),
        ("q 0 400 500 200 re W n {} Q", True),
        ("3 Tr {}", False),
        (PICTURE + " 3 Tr {}", True),
        ("1 g {}", False),
        ("0 g 60 490 300 30 re f 1 g {}", True),
        ("{} 1 g 60 490 300 30 re f", False),
        ("1 g 60 490 300 30 re f 0 g {}", True),
        ("{} 60 490 300 30 re S", True),
        ("{} .8 .1 0 rg 60 490 300 30 re f", False),
        ("60 490 300 30 re f {}", False),
        ("60 490 300 30 re f 1 g 65 495 290 20 re f 0 g {}", True),
        (".995 g {}", False),
    ],
)
def test_only_what_shows_is_read(drawn, drawing, is_shown):
    drawn.page(drawn.at(70, 100, SEEN), drawing.format(drawn.at(70, 300, OTHER)))
    with warnings.catch_warnings(action="ignore"):  # of the picture
        assert drawn.blocks() == [SEEN, OTHER][: 1 + is_shown]


def test_a_figure_that_was_whited_out_and_typed_again_is_whole(drawn):
    old, new = drawn.at(70, 100, "Pay 100", font="C"), drawn.at(94, 100, "900", font="C")
    drawn.page(old, "1 g 93 696 30 14 re f 0 g", new)
    assert drawn.read().text.split() == ["Pay", "900"]


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        ("72 699 9 9 re S", "☐ Hens"),
        ("72 699 9 9 re S 73 700 m 80 707 l 73 707 m 80 700 l S", "☒ Hens"),
        ("72 699 9 9 re S 73 703 m 76 700 l 80 707 l S", "☒ Hens"),
        ("1 0 0 rg 72 699 9 9 re f 0 g", "Hens"),
    ],
)
def test_a_box_that_is_only_drawn_is_read(drawn, mark, expected):
    drawn.page(mark, drawn.at(86, 100, "Hens"))
    assert drawn.blocks() == [expected]


def test_a_column_of_drawn_boxes_is_read_far_from_its_labels(drawn):
    boxes = "300 699 9 9 re S 301 700 m 308 707 l S 300 679 9 9 re S"
    drawn.page(drawn.at(70, 100, "Hens"), drawn.at(70, 120, "Bees"), boxes)
    assert drawn.blocks() == ["| Hens | ☒ |", "| Bees | ☐ |"]


@pytest.mark.parametrize(("x", "before"), [(70, "Rate ="), (68, "Rate 12")])
def test_a_fraction_takes_its_place_in_the_line(drawn, x, before):
    pieces = (x, 100, before), (112, 93, "a+b"), (118, 108, "2"), (136, 100, "a year.")
    drawn.page(*(drawn.at(*piece, font="C") for piece in pieces), drawn.rule(111, 97, 131, 97))
    assert drawn.blocks() == [f"{before} (a+b)/2 a year."]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("/Subtype/Widget/FT/Tx/T(a)/V(.25)/AA<<>>/AP<</N {look}>>", "Share: 25%"),
        ("/Subtype/Widget/FT/Tx/T(a)/AP<</N {look}>>", "Share: 25%"),
        ("/Subtype/FreeText/AP<</N {look}>>", "Share: 25%"),
        ("/Subtype/FreeText/RC(<p>A &amp; B</p>)", "Share: A & B"),
        ("/Subtype/Stamp/Name/Approved", "Share: Approved"),
    ],
)
def test_a_field_or_a_note_is_read_as_it_is_drawn(drawn, entries, expected):
    look = drawn.form(drawn.at(0, 797, "25%"), box="[0 0 50 13]")
    own = drawn.add(f"<</Rect{drawn.box(105, 90, 155, 103)}{entries.format(look=look)}>>")
    drawn.catalog = f"/AcroForm<</Fields[{own}]>>" * ("Widget" in entries)
    drawn.page(drawn.at(70, 100, "Share:"), entries=f"/Annots[{own}]")
    assert drawn.blocks() == [expected]


def test_a_shape_that_is_laid_over_words_hides_them(drawn):
    look, box = drawn.form("0 0 200 20 re f", box="[0 0 200 20]"), drawn.box(60, 285, 260, 305)
    cover = drawn.add(f"<</Subtype/Square/IC[0]/Rect{box}/AP<</N {look}>>>>")
    drawn.page(drawn.at(70, 100, SEEN), drawn.at(70, 300, OTHER), entries=f"/Annots[{cover}]")
    assert drawn.blocks() == [SEEN]


def test_a_picture_is_known_by_its_content_and_listed_once(drawn, cats):
    for sentences, pixel in ((cats[:6], "a"), (cats[6:], "a"), (cats[:6], "b")):
        drawn.page(drawn.prose(100, sentences), f"BI /W 1 /H 1 /BPC 8 /CS /G ID {pixel} EI")
    first, second = drawn.read().pictures
    assert first.offset < second.offset
    assert first.identity != second.identity


def test_a_crop_box_may_cut_a_line(drawn):
    line = drawn.at(70, 100, "Shown words. Lost words.", font="C")
    drawn.page(line, entries="/CropBox[0 0 145 800]/Rotate 90")
    assert drawn.blocks() == ["Shown words."]


@pytest.mark.parametrize("settings", ["/OFF[{off}]", "/BaseState/OFF/ON[{on}]"])
def test_layers_that_are_off_are_not_read(drawn, settings):
    on, off = (drawn.add("<</Type/OCG/Name(Same)>>") for _ in range(2))
    settings = settings.format(on=on, off=off)
    drawn.catalog = f"/OCProperties<</OCGs[{on} {off}]/D<<{settings}>>>>"
    form = drawn.form(drawn.at(70, 200, "A form."), f"/OC {off}")
    drawn.page(
        f"/OC /A BDC {drawn.at(70, 100, SEEN)} EMC /F Do",
        f"/OC /B BDC {drawn.at(70, 100, OTHER)} {drawn.rule(70, 97, 150, 97)} EMC",
        resources=f"/Properties<</A {on}/B {off}>>/XObject<</F {form}>>",
    )
    assert drawn.blocks() == [SEEN]


def test_fields_give_their_values_where_they_stand(drawn):
    def field(entries, left, y, width=100):
        box = drawn.box(left, y - 10, left + width, y + 3)
        return drawn.add(f"<</Subtype/Widget/T({left}{y})/Rect{box}{entries}>>")

    looks = f"/AP<</N<</Yes {drawn.form('')}>>>>"
    fields = [
        field("/FT/Ch/Ff 131072/Opt[[(w)(weekly)][(m)(monthly)]]/V(m)", 110, 130),
        field("/FT/Tx/V<FEFF005A006F00EB>", 110, 100),
        field(f"/FT/Btn/V/Yes/AS/Yes{looks}", 110, 160, 10),
        field(f"/FT/Btn/V/Off/AS/Off{looks}", 170, 160, 10),
        field("/FT/Tx/Ff 8192/V(secret)", 110, 190),
        field("/FT/Tx/F 2/V(unseen)", 300, 190),
    ]
    typed = f"<</Subtype/FreeText/Rect{drawn.box(110, 210, 200, 223)}/Contents(4 May)>>"
    stamp = drawn.form(drawn.at(0, 798, "PAID"), box="[0 0 50 14]")
    stamp = drawn.add(f"<</Subtype/Stamp/Rect{drawn.box(70, 290, 120, 304)}/AP<</N {stamp}>>>>")
    labels = ["Name:", "Paid:", "Pets:", "PIN:", "Date:"]
    drawn.catalog = f"/AcroForm<</Fields[{' '.join(fields)}]>>"
    drawn.page(
        *(drawn.at(70, 100 + 30 * n, label) for n, label in enumerate(labels)),
        drawn.at(124, 160, "cats"),
        drawn.at(184, 160, "dogs"),
        entries=f"/Annots[{' '.join(fields)} {typed} {stamp}]",
    )
    words = " ".join(drawn.read().text.replace("|", " ").split())
    assert words == "Name: Zoë Paid: monthly Pets: ☒ cats ☐ dogs PIN: Date: 4 May PAID"


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([("About 10", 10, 0), ("-12", 7, 4), (" grams.", 10, 0)], "About 10⁻¹² grams."),
        ([("Pure H", 10, 0), ("2", 6, -1), ("O.", 10, 0)], "Pure H₂O."),
        ([("C", 10, 0), ("max", 7, -2)], "C_(max)"),
        ([("Area 40", 10, 0), ("2", 10, 4), (" in all.", 10, 0)], "Area 40² in all."),
        ([("Just 10", 10, 0), ("-5", 10, 4), (" in all.", 10, 0)], "Just 10⁻⁵ in all."),
        ([("The 4", 10, 0), ("th", 7, 4), (" day.", 10, 0)], "The 4th day."),
        ([("S", 10, 0), ("MALL", 8, 0), (" capitals.", 10, 0)], "SMALL capitals."),
    ],
)
def test_raised_and_lowered_characters_keep_their_meaning(drawn, pieces, expected):
    shown = " ".join(f"/R {size} Tf {rise} Ts ({text}) Tj" for text, size, rise in pieces)
    drawn.page(f"BT 70 700 Td {shown} ET")
    assert drawn.blocks() == [expected]


@pytest.mark.parametrize(
    ("mark", "annotation", "is_struck"),
    [
        ("118 703 m 154 703 l S", "", True),
        ("118 702.6 36 .5 re f", "", True),
        ("", "<</Subtype/StrikeOut/Rect[118 697 154 709]>>", True),
        ("", "<</Subtype/Ink/Rect[118 700 154 706]>>", True),
        ("118 698.5 m 154 698.5 l S", "", False),
        ("0 703 m 600 703 l S", "", False),
    ],
)
def test_struck_words_are_marked(drawn, mark, annotation, is_struck):
    line = drawn.at(70, 100, "Rent is thirty forty.", font="C")
    drawn.page(line, mark, entries=f"/Annots[{annotation}]")
    assert drawn.blocks() == [f"Rent is {'~~thirty~~' if is_struck else 'thirty'} forty."]


def test_libreoffice_s_one_symbol_font_has_both_greek_and_ticks(drawn):
    places = drawn.stream("2 beginbfchar <61> <F06D> <62> <F0FE> endbfchar")
    drawn.fonts += f"/O<</Type/Font/Subtype/Type1/BaseFont/OpenSymbol/ToUnicode {places}>>"
    drawn.page(drawn.at(70, 100, "ab", font="O"))
    assert drawn.blocks() == ["µ☒"]


def test_a_character_that_is_drawn_late_takes_its_place(drawn):
    line = "BT /C 10 Tf 70 700 Td [(Tick ) -600 ( if it applies.)] TJ ET"
    drawn.page(line, drawn.at(100, 100, "\xfe", 6, "W"))
    assert drawn.blocks() == ["Tick ☒ if it applies."]


@pytest.mark.parametrize("is_drawn_leftwards", [False, True])
def test_hebrew_is_read_from_the_right_and_its_figures_from_the_left(drawn, is_drawn_leftwards):
    letters = drawn.stream("1 beginbfrange <E0> <FA> <05D0> endbfrange")
    font = "/Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding"
    drawn.fonts += f"/H<<{font}/ToUnicode {letters}>>"
    # From the left, as the page shows it.
    seen = ".םוי לכב USB Key דעב 1,250 םלשמ רכושה".encode("cp1255").decode("latin-1")
    glyphs = [drawn.at(100 + 6 * n, 100, c, font="H") for n, c in enumerate(seen) if c != " "]
    drawn.page(*(glyphs[::-1] if is_drawn_leftwards else glyphs))
    assert drawn.blocks() == ["השוכר משלם 1,250 בעד USB Key בכל יום."]


@pytest.mark.parametrize("flag", ["/NeedsRendering true", ""])
def test_an_xfa_form_is_refused_with_the_cause(drawn, flag):
    drawn.catalog = f"/AcroForm<</Fields[]/XFA {drawn.stream('<xdp/>')}>>{flag}"
    drawn.page(drawn.at(70, 100, "Your viewer cannot show this form."))
    with pytest.raises(ReadError, match="XFA form"):
        drawn.read()


def test_a_scan_in_nested_forms_or_in_strips_is_named(drawn):
    strip = "q 1 0 0 .5 0 {} cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
    inner = drawn.form(strip.format(0) + " " + strip.format(0.5))
    outer = drawn.form("20 0 0 20 0 0 cm /I Do", forms=f"/I {inner}")
    drawn.page(drawn.at(70, 100, SEEN))
    stamp = drawn.at(70, 400, "Copy")
    drawn.page("q 30 0 0 40 0 0 cm /O Do Q", stamp, resources=f"/XObject<</O {outer}>>")
    with pytest.warns(UserWarning, match="page 2 is scanned"):
        drawn.read()

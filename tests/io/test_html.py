import random
import warnings

import pytest

from multiseg import read

pytestmark = pytest.mark.filterwarnings("error")

MENU = "<ul>" + "".join(f"<li><a href=/{n}>Part {n}</a></li>" for n in range(5)) + "</ul>"
IDS = ["authorization", "cookies", "related-work", "comments", "navigation", "advertisement"]
CLAUSES = (
    "ol{counter-reset:n} li{counter-increment:n}"
    r"li::before{content:'\A7  ' counters(n, '.', upper-roman)}"
)


@pytest.fixture
def blocks(saved):
    def read_blocks(page, *kinds):
        document = read(saved("a.html", page))
        found = [block for block in document.blocks if block.kind in kinds or not kinds]
        return [document.text[block.start : block.stop] for block in found]

    return read_blocks


@pytest.mark.parametrize("frame", ["article", "main", "body"])
@pytest.mark.parametrize("tag", ["section", "div class=section", "div"])
def test_an_id_loses_no_section(blocks, cats, frame, tag):
    end = tag.split()[0]
    sections = "".join(
        f"<{tag} id={id}><h2>{id}</h2><p>{text}</p></{end}>"
        for id, text in zip(IDS, cats, strict=False)
    )
    found = blocks(f"<nav>{MENU}</nav><{frame}>{sections}</{frame}>")
    assert found == [text for pair in zip(IDS, cats, strict=False) for text in pair]


@pytest.mark.parametrize("frame", ["<main>{}</main>", "{}"])
@pytest.mark.parametrize("tag", ["article", "div"])
@pytest.mark.parametrize(
    "advert",
    [
        "<aside class=promo>Buy shoes today.</aside>",
        "<div class='wide ad-slot'><h3>Sale</h3><p>Buy shoes today.</p></div>",
        "<div id=advert>Buy shoes today.</div>",
        "<div><a href=https://shoes.example/>Buy shoes today.</a></div><div class=ads>Ad</div>",
    ],
)
def test_two_containers_around_an_advert(blocks, cats, frame, tag, advert):
    first, second = (f"<{tag}><p>{'</p><p>'.join(part)}</p></{tag}>" for part in (cats, ["Bye."]))
    page = f"<div>{MENU}</div>{frame.format(first + advert + second)}<footer>Us</footer>"
    found = blocks(page)
    # One bare link within the text may well be its author's.
    is_kept = "href" in advert and ("main" in frame or tag == "div")
    assert found == [*cats, *["Buy shoes today."] * is_kept, "Bye."]


def test_a_title_in_the_article_s_header_is_a_heading(blocks):
    page = "<header><h1>Site</h1></header><article><header><h1>Cats</h1></header><p>They purr."
    assert blocks(page, "heading") == ["Cats"]
    assert blocks("<h1>Cats</h1><main><p>They purr.</p></main>") == ["Cats", "They purr."]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<pre>if x:\n    y()</pre>", ["if x:\n    y()"]),
        ("<pre>\r\n<div>a</div><div>  b<br>c</div></pre>", ["a\n  b\nc"]),
        ("<table><tr><td><td>b<td>c|d<tr><td>a<td><td>c", ["|  | b | c\\|d |", "| a |  | c |"]),
        (
            "<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td>e<td>f</table>",
            ["| a | b |  | c |", "|  | d | e | f |"],
        ),
        ("<table><tr><td><h2>A</h2><p>b</p><td>c</table>", ["A", "b", "c"]),
        ("<p>One\n  <b>sen</b>tence\r\nwraps.</p>", ["One sentence wraps."]),
        ("a<br>b<br> <br>c", ["a\nb", "c"]),
        ("<ol start=3 type=a><li><p>x<ul><li>y</ul><li>z</ol>", ["c. x", "- y", "d. z"]),
        ("<h2>Cats<a href=#cats>¶</a></h2><p>x", ["Cats", "x"]),
        ("<h2><button>Why?</button></h2><button>Copy</button><p>x", ["Why?", "x"]),
        ("<p>a<span hidden>b</span><ruby>c<rt>d</rt></ruby><script>e</script>", ["ac"]),
        ("<p>a</p><aside class=footnote>b</aside><div role=tabpanel hidden>c</div>", list("abc")),
    ],
)
def test_blocks(blocks, body, expected):
    assert blocks(f"<main>{body}</main>") == expected


@pytest.mark.parametrize(
    "page",
    [
        "<html><body><p>{}</p></body></html><p>{}</p>",
        "<title>x</title><main><p>{}<p>{}",
        "<main></main><div><p>{}<p>{}</div>",
        "<div class=sidebar><p>{}<p>{}</div><p><a href=/>Home</a>",
        "<nav><a href=/>Home</a><p>{}<p>{}",
        "<div hidden><p>{}<p>{}</div>",
    ],
)
def test_misleading_markup_loses_no_text(blocks, cats, banks, page):
    paragraphs = [" ".join(cats), " ".join(banks)]
    assert blocks(page.format(*paragraphs)) == paragraphs


def test_a_teaser_is_not_taken_for_the_page(blocks, cats):
    assert " ".join(cats) in blocks(f"<p>{' '.join(cats)}</p><article>Read on.</article>")


def test_an_unmarked_page_loses_its_menus_in_any_language(blocks):
    text = "猫は一日中寝ていて、夕方になると狩りをします。" * 4
    page = f"<div>Site</div>{MENU}<h1>猫</h1><p>{text}</p><p>以上。</p>{MENU}<div>2024</div>"
    assert blocks(page) == ["猫", text, "以上。"]


def test_dropping_much_is_reported(blocks, cats, banks):
    with pytest.warns(UserWarning, match=r"a.html: \d\d% of the page's visible text was set aside"):
        blocks(f"<main>{' '.join(cats)}</main><div class=sidebar>{' '.join(banks[:9])}</div>")
    with pytest.warns(UserWarning, match="no text"):
        assert blocks("<div id=app></div><script>draw()</script>") == []


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("iso-8859-1", b"\x93a\x94", "“a”"),
        ("iso-8859-1", b"\x93a\x81\x94", "“a”"),
        ("us-ascii", b"caf\xe9 au lait", "café au lait"),
        ("gb2312", "朱镕基".encode("gbk"), "朱镕基"),
        ("shift_jis", "①猫".encode("cp932"), "①猫"),
        ("euc-kr", "똠방".encode("cp949"), "똠방"),
        ("iso-8859-9", b"\x93\xf0a\x94", "“ğa”"),
        ("utf-16", "café".encode(), "café"),
        ("iso-8859-1", "café “au” lait".encode(), "café “au” lait"),
    ],
)
def test_a_declared_charset_means_what_it_means_to_a_browser(blocks, label, data, text):
    assert blocks(f"<meta charset={label}><p>".encode() + data + b"</p>") == [text]


def test_any_soup_of_tags_keeps_its_words(saved):
    rng = random.Random(0)
    names = ["p", "div", "pre", "table", "tr", "td", "th", "ul", "ol", "li", "h1", "h2", "br", "b"]
    names += ["section", "blockquote", "dl", "dd"]
    tags = [f"<{end}{name}>" for name in names for end in ("", "/")]
    tags += ["<td colspan=3>", "<td rowspan=2>", "<li value=x>", "&nbsp;"]
    for _ in range(300):
        words = [f"w{n}x" for n in range(rng.randint(1, 12))]
        page = "".join("".join(rng.choices(tags, k=3)) + word for word in words)
        with warnings.catch_warnings(action="ignore"):
            text = " ".join(read(saved("a.html", page)).units)
        assert [text.count(word) for word in words] == [1] * len(words), page


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("10<sup>-3</sup> m of CO<sub>2</sub>, x<sup>a+b</sup>", "10⁻³ m of CO₂, x^(a+b)"),
        ("the 1<sup>st</sup> law<sup><a href=#n>[4]</a></sup>", "the 1st law[4]"),
        ("Pay <del>five <s>or</s> six </del><ins>ten</ins>", "Pay ~~five or six~~ ten"),
        ("<del><p>a</p><p>b</p></del>", "~~a~~\n\n~~b~~"),
        ("<style>.old{text-decoration: line-through}</style><p class=old>a", "~~a~~"),
        ("2<span style='vertical-align:super'>8</span>", "2⁸"),
        ("<input type=checkbox checked>Yes<input type=radio>No", "☒ Yes ☐ No"),
        ("Rent<input value=900><input type=hidden value=x>", "Rent 900"),
        ("Term<select><option>1 year<option selected>2 years</select>.", "Term 2 years ."),
        ("Why<textarea>To move</textarea>", "Why To move"),
        ("<math><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac>", "a/(b+1)"),
        ("<math><msqrt><msup><mi>x</mi> <mn>2</mn></msup></msqrt></math>", "√(x²)"),
        ("<svg><title>t</title><text>Q1</text><text>40</text></svg>", "Q1 40"),
        ("<span aria-hidden=true>✓</span> Wi-Fi<i class=icon aria-hidden=true>home</i>", "✓ Wi-Fi"),
        ("<style>p.x, #y {display:none}</style><p class=x>a<p id=y>b<p>c", "c"),
        ("<p style='visibility:hidden'>a<p>b", "b"),
        ("<style>@media print {.x{display:none}}</style><p class=x>a<p>b", "a\n\nb"),
        ("<style>.x{display:none} .open .x{display:block}</style><p class=x>a<p>b", "a\n\nb"),
        ("<button aria-expanded=false aria-controls=p>Q</button><p id=p hidden>A", "Q\n\nA"),
        ("<p>a</p><aside>b</aside><aside role=complementary>c</aside>", "a\n\nb\n\nc"),
        (
            "<dl><dt>Rent<dd>What is paid.<dt>Term<dd><p>A year.",
            "Rent\nWhat is paid.\n\nTerm\nA year.",
        ),
        ("<ol reversed start=2><li>a<li>b", "2. a\n1. b"),
        ("<style>.h{font-size:0} .h b{font-size:9px}</style><p class=h>a <b>b</b>", "b"),
        ("<style>.h{height:0;overflow:hidden}</style>a<div class=h>b</div>", "a"),
        ("10<small style='position:relative;top:-.5em;font-size:75%'>5</small>", "10⁵"),
        ("e<sup>x<sup>2</sup></sup>", "e^(x²)"),
        ("<ol style=list-style:arabic-indic><li><h3>Rent</h3></ol>", "١. Rent"),
        (
            f"<style>{CLAUSES}</style><ol><li>a<ol><li>b<li>c</ol><li>d</ol>",
            "§ I a\n  § I.I b\n  § I.II c\n§ II d",
        ),
        ("<style>b::after{content:attr(title)}</style><b title=%>4</b>", "4%"),
        ("<style>i+b, u~s{display:none}</style><i>a</i><b>x</b><u>b</u><b>c</b><s>y</s>", "abc"),
        ("<style>li:nth-child(even){display:none}</style><ul><li>a<li>x<li>b</ul>", "- a\n- b"),
        ("<style>b:not(:first-child){display:none}</style><p><b>a</b><b>x</b>", "a"),
        ("<i class='icon-check' aria-hidden=true></i>Wi-Fi", "✓ Wi-Fi"),
        ("See <a href=#s4>§</a> 4", "See § 4"),
        ("<div role=row><span role=cell></span><span role=cell>450</span></div>", "|  | 450 |"),
        (
            "<b style=display:inline-block>12</b><b>450</b><b style=margin-left:1em>7</b>",
            "12 450 7",
        ),
        (
            "<table><tr><td><i class='fa fa-check'></i><td><img alt=No><td><button>$4</button>",
            "| ✓ | No | $4 |",
        ),
        ("Done<progress value=7 max=9>old</progress>", "Done 7/9"),
        (
            "<math><mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>",
            "₆¹⁴C",
        ),
        ("<ol reversed><li>a<li>b<li>c", "3. a\n2. b\n1. c"),
        ("<ol style='list-style:lower-greek'><li>a<li>b", "α. a\nβ. b"),
        ("<style>.a .b{display:none}</style><div class=a><p class=b>x</div><p class=b>y", "y"),
        ("<style>.d>li{text-decoration:line-through}</style><ul class=d><li>x", "- ~~x~~"),
        ("<style>del{text-decoration:none}</style><del>x</del>", "x"),
        ("<style>.sr{clip:rect(0,0,0,0)}</style>a<span class=sr>b</span>", "a"),
        ("a<i style=opacity:0>b</i><i style=font-size:0>c</i><i style=color:white>d</i>", "a"),
        ("<style>.owed::before{content:'-'}</style>Sum <b class=owed>500</b>", "Sum -500"),
        ("50 <font face=Symbol>m</font>g <b style=font-family:Wingdings>&#254;</b>", "50 µg ☒"),
        ("<select size=2><option>Oak<option selected>Elm</select>", "☐ Oak ☒ Elm"),
        ("<style>:root{--a:none;--b:var(--a)} b{display:var(--b)}</style>a<b>x</b>", "a"),
        ("<style>html{--s:'-'} b:before{content:var(--s, '+')}</style><b>4</b>", "-4"),
        ("<style>:root{--a:none}</style>a<b style='display:var(--a)'>x</b>", "a"),
        ("<style>:root{--a:none} .on{--a:inline} b{display:var(--a)}</style>a<b>b</b>", "ab"),
        ("<style>i{--a:none} b{display:var(--a, inline)}</style>a<b>b</b>", "ab"),
        ("<style>p{b,i{display:none; s{color:red}}}</style><b>a</b><p>b<i>x</i>", "a\n\nb"),
        ("<style>b{display:none; &.on{display:inline}}</style>a<b>b</b>", "ab"),
        ("<style>b{display:none; @media (width>9em){display:inline}}</style>a<b>b</b>", "ab"),
        ("<style>b{display:none} p>:has(i){display:inline}</style><p>a<b><i>b</i></b>", "ab"),
    ],
)
def test_text_is_read_as_it_shows(saved, body, expected):
    assert read(saved("a.html", f"<main>{body}</main>")).text == expected


@pytest.mark.parametrize(
    ("place", "left"),
    [
        *[(":last-child", "abcd"), (":not(:last-child)", "e"), (":nth-last-child(2)", "abce")],
        *[(":nth-child(n + 3)", "ab"), (":nth-child(-n+2)", "cde"), (":nth-child(3n-1)", "acd")],
        *[(":first-of-type", "ce"), (":last-of-type", "ab"), (":only-of-type", "abce")],
        *[(":nth-of-type(even)", "abd"), (":only-child", "abcde")],
    ],
)
def test_a_rule_may_ask_for_a_place_among_siblings(saved, place, left):
    body = "<div><hr></div><p><b>a</b><i>b</i><b>c</b><u>d</u><i>e</i></p>"
    assert read(saved("a.html", f"<style>p>{place}{{display:none}}</style>{body}")).text == left


def test_what_is_not_the_body_lies_beside_it(saved, cats):
    page = (
        "<div role=banner>Zoo</div><nav><a href=/>Home</a></nav>"
        f"<article><p>{' '.join(cats)}</p><button>Share</button></article>"
        "<p>Feeding costs 4 euros.</p><div id=comments>Nice!</div><footer>Open daily</footer>"
    )
    document = read(saved("a.html", page))
    assert document.text.endswith("Feeding costs 4 euros.")
    assert [aside[:2] for aside in document.asides] == [
        *[("header", "Zoo"), ("navigation", "Home"), ("navigation", "Share")],
        *[("comment", "Nice!"), ("footer", "Open daily")],
    ]
    assert document.asides[1].targets == ("/",)


@pytest.mark.parametrize(
    "doubtful",
    [
        "<h2>Fees</h2><p>40 a year</p>",
        "<aside>40 a year is the fee.</aside>",
        "<div class=menu>Soup is 40 a year.</div>",
        "<div class=share>A share is 40 a year.</div>",
    ],
)
def test_in_doubt_text_stays_in_the_body(saved, cats, doubtful):
    document = read(saved("a.html", f"<article><p>{' '.join(cats)}</p></article>{doubtful}"))
    assert "40 a year" in document.text
    assert not document.asides


def test_pictures_are_known_by_their_addresses(saved):
    page = "<nav><img src=logo></nav><main><p>Signed</p><img src=a.png><img src=t width=1></main>"
    assert read(saved("a.html", page)).pictures == ((6, "a.png"),)


def test_a_drawing_is_known_by_its_shapes_and_code_keeps_its_links(saved):
    page = "<main><svg><rect width={} /></svg><pre>see <a href=/a>it</a></pre></main>"
    first, same, other = (read(saved("a.html", page.format(width))) for width in (5, 5, 50))
    assert first.pictures == same.pictures != other.pictures
    assert first.links == ((4, 6, "/a"),)


def test_links_keep_their_words_and_targets(saved):
    page = "<main><p>See <a href=/a>the\n <b>fees</b></a>.<table><tr><td>x<td>or <a href=/b>y</a>"
    document = read(saved("a.html", page))
    found = [(document.text[start:stop], target) for start, stop, target in document.links]
    assert found == [("the fees", "/a"), ("y", "/b")]


def test_only_a_table_s_opening_rows_are_its_header(saved):
    page = "<table><tr><th>a<th>b<tr><td>1<td>2<tr><th>Total<th>3</table>"
    assert [block.level for block in read(saved("a.html", page)).blocks] == [1, 0, 0]

"""Write small Word files from their markup. Every text here was written for the project."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

OPEN = "http://schemas.openxmlformats.org"
KINDS = f"{OPEN}/officeDocument/2006/relationships"
NAMESPACES = {
    "w": f"{OPEN}/wordprocessingml/2006/main",
    "r": KINDS,
    "m": f"{OPEN}/officeDocument/2006/math",
    "mc": f"{OPEN}/markup-compatibility/2006",
    "a": f"{OPEN}/drawingml/2006/main",
    "c": f"{OPEN}/drawingml/2006/chart",
    "v": "urn:schemas-microsoft-com:vml",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
}
DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def w(name, /, *content, **attributes):
    written = "".join(f" w:{key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<w:{name}{written}>{''.join(content)}</w:{name}>"


def r(text, *looks):
    return w("r", w("rPr", *looks), f'<w:t xml:space="preserve">{escape(text)}</w:t>')


def p(*pieces, style=None, item=None, more=""):
    """A piece is markup if it starts with "<". `item` is a list's id and a level."""
    properties = w("pStyle", val=style) if style else ""
    properties += w("numPr", w("ilvl", val=item[1]), w("numId", val=item[0])) if item else ""
    runs = (piece if piece.startswith("<") else r(piece) for piece in pieces)
    return w("p", w("pPr", properties, more), *runs)


def cell(content, *properties):
    return w("tc", w("tcPr", *properties), content if content.startswith("<") else p(content))


def row(*cells, more=""):
    return w("tr", w("trPr", more), *(c if c.startswith("<w:tc>") else cell(c) for c in cells))


def table(*rows, n_columns=3):
    grid = w("tblGrid", w("gridCol", w=2400) * n_columns)
    return w("tbl", w("tblPr", w("tblW", w=0, type="auto")), grid, *rows)


def field(code, *result, form=""):
    def step(kind, *content):
        return w("r", w("fldChar", *content, fldCharType=kind))

    start = step("begin", form and w("ffData", form)) + w("r", w("instrText", escape(code)))
    return start + (step("separate") + "".join(result) if result else "") + step("end")


def note_mark(key, kind="footnote"):
    return w("r", w("rPr", w("vertAlign", val="superscript")), w(f"{kind}Reference", id=key))


def note(key, text, kind="footnote"):
    return w(kind, p(w("r", w(f"{kind}Ref")), " " + text), id=key)


def box(*paragraphs):
    content = w("txbxContent", *paragraphs)
    shape = f'<v:shape style="width:90pt;height:40pt"><v:textbox>{content}</v:textbox></v:shape>'
    return w("r", w("pict", shape))


def picture(key):
    shape = f'<v:shape style="width:9pt;height:9pt"><v:imagedata r:id="{key}"/></v:shape>'
    return w("r", w("pict", shape))


def style(key, *content, kind="paragraph", name=None):
    return w("style", w("name", val=name or key), *content, type=kind, styleId=key)


def level(depth, format, pattern, start=1, more=""):
    rule = w("start", val=start), w("numFmt", val=format), more, w("lvlText", val=pattern)
    return w("lvl", *rule, ilvl=depth)


def lists(*rules):
    """Each is some levels, and its id is its position from 1."""
    keyed = list(enumerate(rules, 1))
    return "".join(w("abstractNum", rule, abstractNumId=key) for key, rule in keyed) + "".join(
        w("num", w("abstractNumId", val=key), numId=key) for key, _ in keyed
    )


def section(*parts, more=""):
    """Each part is named as in "header1", or as in "header2:first"."""
    references = ""
    for part in parts:
        name, _, pages = part.partition(":")
        references += f'<w:{name[:6]}Reference w:type="{pages or "default"}" r:id="{name}"/>'
    return w("sectPr", references, more)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def word_file(*body, links=(), files=(), **parts):
    """`parts` are named as in "styles" or "header1". `links` are ids, kinds and targets."""

    def relationships(links):
        listed = "".join(
            f'<Relationship Id="{key}" Type="{KINDS}/{kind}" Target={quoteattr(target)}'
            + (' TargetMode="External"/>' if ":" in target else "/>")
            for key, kind, target in links
        )
        return f'<Relationships xmlns="{OPEN}/package/2006/relationships">{listed}</Relationships>'

    files, links = dict(files), list(links)
    types = (
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.'
        'relationships+xml"/><Default Extension="png" ContentType="image/png"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
    )
    for name, content in {"document": w("body", *body), **parts}.items():
        kind = name.rstrip("0123456789")
        root = {"header": "hdr", "footer": "ftr"}.get(kind, kind)
        files[f"word/{name}.xml"] = f"<w:{root} {DECLARED}>{content}</w:{root}>"
        links += [(name, kind, f"{name}.xml")] * (name != "document")
        kind = kind.replace("document", "document.main")
        types += f'<Override PartName="/word/{name}.xml" ContentType="{TYPE}.{kind}+xml"/>'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{OPEN}/package/2006/content-types">'
            f"{types}</Types>",
            "_rels/.rels": relationships([("main", "officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": relationships(links),
            **files,
        }
    )

"""A Word file with a few plain styles and no text."""

import io
import zipfile

from multiseg.io.readers.documents.word import Package, R, W, WordFile

TEXT_WIDTH = 9026  # of an A4 page within its margins, in twentieths of a point
N_HEADING_STYLES = 9

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_HEADING_SIZES = (32, 27, 24)  # in half points


def _style(name: str, paragraph: str, run: str = "") -> str:
    return (
        f'<w:style w:type="paragraph" w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/>'
        f"<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
    )


def _styles() -> str:
    headings = "".join(
        _style(
            f"heading {at + 1}",
            f'<w:keepNext/><w:spacing w:before="280" w:after="100"/><w:outlineLvl w:val="{at}"/>',
            f'<w:b/><w:sz w:val="{(_HEADING_SIZES[at:] or [22])[0]}"/>',
        )
        for at in range(N_HEADING_STYLES)
    )
    borders = "".join(
        f'<w:{side} w:val="single" w:sz="4" w:color="999999"/>'
        for side in ("top", "left", "bottom", "right", "insideH", "insideV")
    )
    return (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>'
        '<w:sz w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="140"/>'
        '</w:pPr></w:pPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" '
        f'w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>{headings}'
        + _style("List Paragraph", '<w:spacing w:after="80"/>')
        + _style("Table Text", '<w:spacing w:before="40" w:after="40"/>')
        + _style("Source Code", "", '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>')
        + '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr>'
        f'<w:tblBorders>{borders}</w:tblBorders><w:tblCellMar><w:left w:w="100" w:type="dxa"/>'
        '<w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>'
    )


def _relationships(*targets: tuple[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="{kind}" Type="{R[1:-1]}/{kind}" Target="{target}"/>'
        for kind, target in targets
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{links}</Relationships>'


def blank_file() -> WordFile:
    parts = {
        "document": '<w:body><w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" '
        'w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/>'
        "</w:sectPr></w:body>",
        "styles": _styles(),
        # Without this, Word opens the file in the mode of its 2007 version.
        "settings": '<w:compat><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    }
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{_TYPE}.{name.replace("document", "document.main")}+xml"/>'
        for name in parts
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        )
        archive.writestr("_rels/.rels", _relationships(("officeDocument", "word/document.xml")))
        archive.writestr(
            "word/_rels/document.xml.rels",
            _relationships(("styles", "styles.xml"), ("settings", "settings.xml")),
        )
        for name, content in parts.items():
            markup = f'<w:{name} xmlns:w="{W[1:-1]}" xmlns:r="{R[1:-1]}">{content}</w:{name}>'
            archive.writestr(f"word/{name}.xml", markup)
    return WordFile(Package(buffer.getvalue()))

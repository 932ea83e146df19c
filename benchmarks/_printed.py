"""Give a text headings, tables and page furniture, save it for Word, and print it to PDF.

Each seed chooses another look: fonts, sizes, numbering, rules, alignment and margins.
"""

import json
import random
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from multiseg import Document

FONTS = ("Liberation Serif", "Liberation Sans", "DejaVu Serif", "DejaVu Sans")
# The borders that each kind of table draws.
RULES = {
    "grid": ("top", "left", "bottom", "right", "insideH", "insideV"),
    "between rows": ("top", "bottom", "insideH"),
    "none": (),
}
EXPORTS = {
    "tagged": {"UseTaggedPDF": True, "ExportBookmarks": True},
    "untagged": {"UseTaggedPDF": False, "ExportBookmarks": False},
}
N_SECTIONS = 12


class Truth(NamedTuple):
    headings: list[str]
    # Each row's cells, with the kind of rules that its table has.
    rows: list[tuple[str, list[str]]]


def _xml(markup: str) -> Any:
    return parse_xml(re.sub(r"^<([\w:]+)", rf"<\1 {nsdecls('w')}", markup))


def _sentences(text: str) -> Iterator[str]:
    plain = " ".join(re.sub(r"[#*_`|<>~\[\]\\\0-\x1f]", " ", text).split())
    units = [unit for unit in Document.from_text(plain).units if 30 < len(unit) < 600]
    while True:
        yield from units


def _phrase(rng: random.Random, sentences: Iterator[str], most_words: int) -> str:
    words = re.findall(r"[^\W\d_]{2,14}\b", next(sentences)) or ["Other"]
    start = rng.randrange(max(len(words) - most_words, 1))
    return " ".join(words[start : start + rng.randint(1, most_words)]).capitalize()


def _add_table(file: Any, rng: random.Random, sentences: Iterator[str], truth: Truth) -> None:
    makers = [
        lambda: _phrase(rng, sentences, 3),
        lambda: f"{rng.randint(1, 99_999):,}",
        lambda: _phrase(rng, sentences, 14),
        lambda: rng.choice([f"{rng.random() * 100:.1f}%", f"-{rng.randint(1, 90)}", ""]),
    ]
    columns = [makers[0], *rng.choices(makers, k=rng.randint(1, 4))]
    rows = [[_phrase(rng, sentences, 2) for _ in columns]]
    rows += [[make() for make in columns] for _ in range(rng.choice([3, 5, 8, 40]))]
    kind, table = rng.choice(["grid", *RULES]), file.add_table(0, len(columns))
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in RULES[kind])
    table._tbl.tblPr.append(_xml(f"<w:tblBorders>{borders}</w:tblBorders>"))
    for texts in rows:
        for cell, text, make in zip(table.add_row().cells, texts, columns, strict=True):
            cell.paragraphs[0].add_run(text).bold = texts is rows[0]
            if make is makers[1]:
                cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
    table.rows[0]._tr.get_or_add_trPr().append(_xml("<w:tblHeader/>"))
    truth.rows.extend((kind, texts) for texts in rows)


def _set_look(file: Any, rng: random.Random, title: str) -> None:
    font, size = rng.choice(FONTS), rng.choice([10, 11, 12])
    sizes = rng.choice([(6, 3), (4, 1), (2, 0), (5, 2)])
    for name, more in zip(("Normal", "Heading 1", "Heading 2"), (0, *sizes), strict=True):
        style = file.styles[name]
        for fonts in style.element.xpath(".//w:rFonts"):
            fonts.getparent().remove(fonts)
        style.font.name, style.font.size = font, Pt(size + more)
    layout = file.styles["Normal"].paragraph_format
    layout.space_after, layout.line_spacing = Pt(rng.choice([4, 8])), rng.choice([1, 1.15, 1.5])
    text = file.styles.add_style("Text", WD_STYLE_TYPE.PARAGRAPH)
    text.base_style = file.styles["Normal"]
    text.paragraph_format.alignment = rng.choice([None, WD_ALIGN_PARAGRAPH.JUSTIFY])
    section = file.sections[0]
    section.left_margin = section.right_margin = Pt(rng.choice([56, 72, 90]))
    section.header.paragraphs[0].text = title
    foot = section.footer.paragraphs[0]
    foot.text = rng.choice(["", "Page ", "Confidential\t"])
    foot._p.append(_xml('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))


def _add_contents(file: Any, before: Any, headings: list[str]) -> None:
    """The pages are made up, as in a table that nobody has updated."""
    for name in ("TOC Heading", "toc 1"):
        if name not in file.styles:
            file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = file.styles["Normal"]
    tabs = file.styles["toc 1"].paragraph_format.tab_stops
    tabs.add_tab_stop(Pt(420), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    before.insert_paragraph_before("Contents", "TOC Heading")
    for index, heading in enumerate(headings):
        before.insert_paragraph_before(f"{heading}\t{2 + index // 2}", "toc 1")


def write_word(text: str, path: Path, seed: int) -> Truth:
    rng, sentences, file, truth = (
        random.Random(seed),
        _sentences(text),
        docx.Document(),
        Truth([], []),
    )
    _set_look(file, rng, _phrase(rng, sentences, 5))
    is_numbered, numbers = rng.random() < 0.6, [0, 0]
    for index in range(N_SECTIONS):
        level = rng.choice([1, 2]) if index else 1
        numbers = [numbers[0] + 1, 0] if level == 1 else [numbers[0], numbers[1] + 1]
        label = f"{numbers[0]}.{numbers[1] or ''} " if is_numbered else ""
        truth.headings.append(label + _phrase(rng, sentences, 7))
        file.add_heading(truth.headings[-1], level)
        for _ in range(rng.randint(1, 3)):
            file.add_paragraph(" ".join(next(sentences) for _ in range(rng.randint(1, 4))), "Text")
        if index % 4 == 1:
            file.add_paragraph(f"Table {index // 4 + 1}: {_phrase(rng, sentences, 6)}", "Caption")
            _add_table(file, rng, sentences, truth)
        elif index % 4 == 2:
            style = rng.choice(["List Bullet", "List Number"])
            for _ in range(3):
                file.add_paragraph(next(sentences), style)
    if seed % 2:
        _add_contents(file, file.paragraphs[0], truth.headings)
    file.save(str(path))
    return truth


def print_to_pdf(paths: Sequence[Path], folder: Path, export: str) -> None:
    """Print those that are not in `folder / export` yet."""
    paths = [path for path in paths if not (folder / export / f"{path.stem}.pdf").exists()]
    options = {
        key: {"type": "boolean", "value": str(on).lower()} for key, on in EXPORTS[export].items()
    }
    profile = f"-env:UserInstallation={(folder.resolve() / 'profile').as_uri()}"
    form = f"pdf:writer_pdf_Export:{json.dumps(options)}"
    command = ["soffice", profile, "--headless", "--convert-to", form, "--outdir", folder / export]
    if paths:
        subprocess.run([*command, *paths], check=True, capture_output=True)

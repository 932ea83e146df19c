"""Set a real contract's sentences out as numbered clauses, edit them, and save both for Word."""

import copy
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from multiseg import Document

OLD_NAME, NEW_NAME = "Harwick", "Delmar Freight"
N_EDITS = 20
# The contract's own numbers would stand beside ours.
_UNUSABLE = re.compile(r"(?i)\b(?:section|article|clause|paragraph|page)s?\b|[*_|\[\]~]|--|\d\.\d")
_CITATION = re.compile(r"<(\d+)>")


@dataclass
class Clause:
    """`paragraphs` cite other clauses as <key>."""

    key: int
    title: str
    paragraphs: list[list[str]]
    rows: list[list[str]] = field(default_factory=list)


def sentences_of(texts: Iterator[str], n_words: int) -> list[str]:
    found: dict[str, None] = {}
    while n_words > 0:
        for unit in Document.from_text(" ".join(next(texts).split()), language="en").units:
            is_prose = 60 < len(unit) < 600 and unit.isprintable() and unit[-1] == "."
            if is_prose and unit[:2].istitle() and not (_UNUSABLE.search(unit) or unit in found):
                found[unit] = None
                n_words -= len(unit.split())
    return list(found)


def _title(rng: random.Random, sentence: str) -> str:
    words = re.findall(r"\b[a-z]{6,14}\b", sentence) or ["general"]
    return " and ".join(word.title() for word in rng.sample(words * 2, 2))


def contract(sentences: Sequence[str], rng: random.Random) -> list[Clause]:
    clauses, left = [], list(sentences)[::-1]
    while len(left) > 30:
        paragraphs = [
            [left.pop() for _ in range(rng.randint(1, 3))] for _ in range(rng.randint(2, 9))
        ]
        clauses.append(Clause(len(clauses), _title(rng, paragraphs[0][0]), paragraphs))
    for clause in clauses:
        cited = rng.choice(clauses)
        rng.choice(clause.paragraphs).append(
            f"{OLD_NAME} shall keep a record of {_title(rng, clause.paragraphs[-1][0]).lower()} "
            f"as Section <{cited.key}> requires."
        )
    clauses[-2].rows = [["Item", "Days", "Fee"]] + [
        [
            f"{_title(rng, rng.choice(sentences))}",
            str(rng.randint(2, 90)),
            f"${rng.randint(10, 9999):,}",
        ]
        for _ in range(70)
    ]
    return clauses


def edited(
    clauses: list[Clause], spare: list[str], rng: random.Random
) -> tuple[list[Clause], list[str]]:
    """The new version, and for each edit some words that the listing must show."""
    clauses, marks = copy.deepcopy(clauses), []
    clauses.insert(1, Clause(-1, "Site Access", [[spare.pop()], [spare.pop()]]))
    marks.append("Site Access")
    row = rng.choice(clauses[-2].rows[1:])
    row[2] = "$12,345"
    marks.append("12,345")
    places = [p for clause in clauses if clause.key >= 0 for p in clause.paragraphs]
    swaps = [
        ("shall", "may"),
        ("any", "no"),
        ("written", "oral"),
        ("will", "will not"),
        ("all", "most"),
    ]
    for paragraph in rng.sample(places, len(places)):
        if len(marks) == N_EDITS:
            break
        old, new = swaps[len(marks) % len(swaps)]
        if len(marks) % 6 == 0:
            paragraph.append(spare.pop())
            marks.append(paragraph[-1][:50])
        elif len(marks) % 6 == 1 and len(paragraph) > 2:
            marks.append(paragraph.pop(1)[:50])
        elif len(marks) % 6 > 1 and f" {old} " in paragraph[0]:
            before, _, after = paragraph[0].partition(f" {old} ")
            paragraph[0] = f"{before} {new} {after}"
            marks.append(f"{new.split()[-1]}+}} {after[:20]}")
    return clauses, marks


def write_word(clauses: Sequence[Clause], name: str, path: Path) -> None:
    file, numbers = docx.Document(), {clause.key: k for k, clause in enumerate(clauses, 1)}
    contents = file.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    contents.base_style = file.styles["Normal"]
    stops = contents.paragraph_format.tab_stops
    stops.add_tab_stop(Pt(420), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    file.sections[0].header.paragraphs[0].text = "Services Agreement"
    foot = file.sections[0].footer.paragraphs[0]
    foot.text = "Confidential\tPage "
    page = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    foot._p.append(parse_xml(page))
    file.add_heading("Agreement for Services", 0)
    for number, clause in enumerate(clauses, 1):
        file.add_paragraph(f"{number}. {clause.title}\t{2 + number}", contents)
    end = file.add_paragraph()  # python-docx adds at the end in quadratic time
    heading = file.styles["Heading 1"]
    for number, clause in enumerate(clauses, 1):
        end.insert_paragraph_before(f"{number}. {clause.title}", heading)
        for k, sentences in enumerate(clause.paragraphs, 1):
            text = _CITATION.sub(lambda cited: f"{numbers[int(cited[1])]}.1", " ".join(sentences))
            end.insert_paragraph_before(f"{number}.{k}\t{text.replace(OLD_NAME, name)}")
        if clause.rows:
            table = file.add_table(0, 3, "Table Grid")
            for texts in clause.rows:
                for cell, text in zip(table.add_row().cells, texts, strict=True):
                    cell.text = text
            table.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
            end._p.addprevious(table._tbl)
    file.save(str(path))

"""Measure how much of a PDF or a Word file the readers keep. The exit status is 1 at a miss.

`words` reads files beside Poppler's or pandoc's text, and lists each word or figure that they
have and we have nowhere: in no body, aside or link.

`structure` gives whole documents headings and tables, prints them with LibreOffice, and counts the
headings and rows that come back, and the changes between each PDF and its own Word source.
"""

import argparse
import json
import lzma
import re
import subprocess
import tempfile
import unicodedata
import warnings
from collections import Counter
from itertools import islice
from pathlib import Path

from _common import HALVES, print_table
from _printed import EXPORTS, RULES, print_to_pdf, write_word

import multiseg
from multiseg.io.files import ReadError

N_DOCUMENTS, FEWEST_HEADINGS, FEWEST_ROWS = 20, 0.95, 0.9
PEERS = {
    ".pdf": ("pdftotext", "-q", "{}", "-"),
    ".docx": ("pandoc", "-t", "plain", "--wrap=none", "{}"),
}


def words(text: str) -> set[str]:
    """Letters and figures apart, so that x² is x and 2 however it is written."""
    spaced = re.sub("[⁰¹²³⁴-⁹ⁿⁱ]+|[₀-₉]+", r" \g<0> ", text)
    return set(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", spaced).casefold()))


def missing_words(path: Path) -> list[str]:
    command = [str(path) if word == "{}" else word for word in PEERS[path.suffix]]
    theirs = words(subprocess.run(command, capture_output=True, text=True).stdout)
    try:
        document = multiseg.read(path)
    except ReadError:
        return sorted(theirs)
    texts = [document.text, *(a.text for a in document.asides), *(k.target for k in document.links)]
    return sorted(theirs - words("\n".join(texts)))


def compare_words(folders: list[Path]) -> None:
    paths = [
        path for folder in folders for path in sorted(folder.iterdir()) if path.suffix in PEERS
    ]
    missing = {path: found for path in paths if (found := missing_words(path))}
    for path, found in missing.items():
        print(f"{path.name}, {len(found)}: {' '.join(found)}")
    print(f"{len(paths) - len(missing)} of {len(paths)} files lack nothing")


def whole_texts(corpora: Path, half: str) -> list[str]:
    """The first document of each set, from each corpus in turn."""
    by_corpus = []
    for path in sorted((corpora / "whole").glob("*.jsonl.xz")):
        sets: dict[str, str] = {}
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                sets.setdefault(record["set"], record["text"])
        by_corpus.append(list(sets.values())[HALVES[half]])
    texts = (own[n] for n in range(N_DOCUMENTS) for own in by_corpus if n < len(own))
    return list(islice(texts, N_DOCUMENTS))


def spelt(text: str) -> str:
    """A source's ligatures come back as their letters."""
    return unicodedata.normalize("NFKC", text)


def row_text(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def blocks(document: multiseg.Document, kind: str) -> Counter[str]:
    return Counter(document.text[b.start : b.stop] for b in document.blocks if b.kind == kind)


def compare_structure(corpora: Path, half: str, folder: Path, verbose: bool) -> bool:
    folder.mkdir(exist_ok=True)
    first_seed = N_DOCUMENTS * list(HALVES).index(half)
    truths = {
        folder / f"{seed}.docx": write_word(text, folder / f"{seed}.docx", seed)
        for seed, text in enumerate(whole_texts(corpora, half), first_seed)
    }
    table = {}
    for export in EXPORTS:
        print_to_pdf(list(truths), folder, export)
        right, total = Counter[str](), Counter[str]()
        for source, truth in truths.items():
            document = multiseg.read(folder / export / f"{source.stem}.pdf")
            wanted = {"headings": Counter(map(spelt, truth.headings))} | {
                rules: Counter(spelt(row_text(row)) for own, row in truth.rows if own == rules)
                for rules in RULES
            }
            for name, own in wanted.items():
                found = blocks(document, "heading" if name == "headings" else "row")
                for key in (name,) if name == "headings" else ("rows", f"rules: {name}"):
                    right[key] += (own & found).total()
                    total[key] += own.total()
                if verbose and own - found:
                    print(export, source.stem, name, list(own - found)[:3], (own - found).total())
            right["false headings"] += (blocks(document, "heading") - wanted["headings"]).total()
            changes = multiseg.diff(source, document)
            right["quiet in diff"] += not changes
            if verbose and changes:
                print(export, source.stem, len(changes), "changes")
        table[export] = {
            key: right[key] / total[key] if key in total else right[key] for key in right
        }
    print_table(
        f"{len(truths)} documents, {total['headings']} headings, {total['rows']:,} rows", table
    )
    return all(
        row["headings"] >= FEWEST_HEADINGS and row["rows"] >= FEWEST_ROWS for row in table.values()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("words").add_argument("folders", nargs="+", type=Path)
    structure = commands.add_parser("structure")
    structure.add_argument("corpora", type=Path, help="the folder that holds whole/")
    structure.add_argument("--half", choices=HALVES, default="check", help="which sets to use")
    structure.add_argument("--keep", type=Path, help="a folder that keeps the PDFs between runs")
    structure.add_argument("--verbose", action="store_true", help="list what is missed")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.command == "words":
        compare_words(arguments.folders)
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        if not compare_structure(arguments.corpora, arguments.half, folder, arguments.verbose):
            raise SystemExit("too few headings or rows came back")


if __name__ == "__main__":
    main()

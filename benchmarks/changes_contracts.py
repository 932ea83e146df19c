"""Seed 20 edits in long contracts, and count what else `multiseg.diff` lists. Needs LibreOffice.

Each contract has contents, a header, a footer, cross-references and a table over two pages. One
edit is a new second clause, and one party also gets a new name throughout.
"""

import json
import lzma
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from _common import HALVES, corpus_parser, least_seconds, print_table
from _contracts import NEW_NAME, OLD_NAME, contract, edited, sentences_of, write_word

import multiseg

WORDS_A_PAGE = 450
PAIRS = (".docx", ".docx"), (".pdf", ".pdf"), (".pdf", ".docx"), (".docx", ".pdf")


def write_versions(texts, n_pages, seed, folder):
    """Both versions' paths, without a suffix, and the words that show each edit."""
    rng, sentences = random.Random(seed), sentences_of(texts, n_pages * WORDS_A_PAGE)
    old = contract(sentences, rng)
    new, marks = edited(old, sentences_of(texts, 500), rng)
    paths = [folder / f"{n_pages}-{seed}-{age}" for age in ("old", "new")]
    for path, clauses, name in zip(paths, (old, new), (OLD_NAME, NEW_NAME), strict=True):
        if not path.with_suffix(".docx").exists():
            write_word(clauses, name, path.with_suffix(".docx"))
    return *paths, marks


def print_to_pdf(folder):
    files = [path for path in folder.glob("*.docx") if not path.with_suffix(".pdf").exists()]
    profile = f"-env:UserInstallation={(folder / 'profile').resolve().as_uri()}"
    if files:
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
        subprocess.run([*command, *files], check=True, capture_output=True)


def print_noise(versions):
    rows = {}
    for first, second in PAIRS:
        row, most = Counter(), 0
        for old, new, marks in versions:
            changes = multiseg.diff(old.with_suffix(first), new.with_suffix(second))
            listing = " ".join(str(changes).split())
            n_found = sum(mark in listing for mark in marks)
            n_folds = len({change.fold for change in changes} - {""})
            n_other = sum(not change.fold for change in changes) - n_found + n_folds
            row.update({"edits": len(marks), "listed": n_found, "folds": n_folds})
            most = max(most, n_other)
        rows[f"{first} to {second}"] = dict(row) | {"most other lines": most}
    print_table(f"{len(versions)} contracts", rows)
    own = [multiseg.diff(v[0].with_suffix(".pdf"), v[0].with_suffix(".docx")) for v in versions]
    print(f"\nChanges between each PDF and its own source: {list(map(len, own))}")


def print_speed(old, new):
    rows = {}
    for suffix in (".docx", ".pdf"):
        paths = old.with_suffix(suffix), new.with_suffix(suffix)
        reading = least_seconds(lambda paths=paths: list(map(multiseg.read, paths)))
        whole = least_seconds(lambda paths=paths: multiseg.diff(*paths))
        rows[suffix] = {"reading": reading, "diff, with reading": whole, "ratio": whole / reading}
    print_table("CPU seconds for 300 pages", rows)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--contracts", type=int, default=3, help="how many, of 40 pages each")
    parser.add_argument("--speed", action="store_true", help="time one of 300 pages instead")
    parser.add_argument("--keep", type=Path, help="a folder to keep the files in, and to reuse")
    arguments = parser.parse_args()
    with lzma.open(arguments.corpora / "whole" / "contracts.jsonl.xz", "rt") as file:
        texts = iter([json.loads(line)["text"] for line in file][HALVES[arguments.half]])
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        sizes = [300] if arguments.speed else [40] * arguments.contracts
        versions = [write_versions(texts, size, seed, folder) for seed, size in enumerate(sizes)]
        print_to_pdf(folder)
        if arguments.speed:
            print_speed(*versions[0][:2])
        else:
            print_noise(versions)


if __name__ == "__main__":
    main()

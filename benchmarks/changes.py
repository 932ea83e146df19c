"""Measure `multiseg.diff` beside difflib and `git diff --word-diff`.

It prints three tables: the sections that revisions added and removed, the edits of a seeded
script, and the time for two versions of 100 pages.
"""

import difflib
import json
import lzma
import re
import subprocess
import tempfile
import textwrap
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from _common import corpus_parser, documents_of, least_seconds, load, print_table, timed
from _edits import KINDS, edited

import multiseg
from multiseg.metrics import LabelledDocument

WORDS_A_PAGE = 500
KIND_OF_EDIT = {"inserted": "added", "deleted": "removed", "moved": "moved", "number": "changed"}


class Found(NamedTuple):
    """What a tool reports, with its offsets in each version."""

    kind: str
    old: tuple[int, int] | None
    new: tuple[int, int] | None


def ours(old, new, sections_only=False):
    found = []
    for change in multiseg.diff(old, new):
        spans = [p and (p.start_char, p.stop_char) for p in (change.old, change.new)]
        if change.kind != "changed" and (change.is_section or not sections_only):
            found.append(Found(change.kind, *spans))
        for edit in change.words:
            sides = (edit.old_start, edit.old), (edit.new_start, edit.new)
            found.append(Found("changed", *((at, at + len(words)) for at, words in sides)))
    return found


def _words(text):
    return [match.span() for match in re.finditer(r"\S+", text, re.ASCII)]


def _from_word_ranges(old, new, ranges):
    words, found = (_words(old), _words(new)), []
    for pair in ranges:
        a, b = (
            (w[i][0], w[j - 1][1]) if i < j else None for w, (i, j) in zip(words, pair, strict=True)
        )
        found.append(Found("changed" if a and b else "added" if b else "removed", a, b))
    return found


def with_difflib(old, new):
    a, b = ([text[i:j] for i, j in _words(text)] for text in (old, new))
    codes = difflib.SequenceMatcher(None, a, b).get_opcodes()
    return _from_word_ranges(old, new, [(c[1:3], c[3:]) for c in codes if c[0] != "equal"])


def with_git(old, new):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (("old", old), ("new", new)):
            Path(folder, name).write_text(text, encoding="utf-8")
        command = ["git", "diff", "--no-index", "--word-diff=porcelain", "-U999999", "old", "new"]
        output = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    i = j = 0
    ranges = []
    for line in output.decode().partition("@@\n")[2].split("\n"):
        n_words = len(_words(line[1:]))
        di, dj = n_words * (line[:1] in " -"), n_words * (line[:1] in " +")
        if line[:1] in "+-" and n_words:
            is_adjacent = ranges and (ranges[-1][0][1], ranges[-1][1][1]) == (i, j)
            (a, _), (b, _) = ranges.pop() if is_adjacent else ((i, i), (j, j))
            ranges.append(((a, i + di), (b, j + dj)))
        i, j = i + di, j + dj
    return _from_word_ranges(old, new, ranges)


TOOLS = {"multiseg.diff": ours, "difflib, by words": with_difflib, "git diff --word-diff": with_git}


def as_text(document: LabelledDocument, extra: dict, has_headings: bool):
    """A document in paragraphs, and each unit's offsets."""
    text, spans, titles = "", [], iter(extra["titles"])
    for i, unit in enumerate(document.units):
        opens_section = i == 0 or document.labels[i] != document.labels[i - 1]
        text += f"\n\n## {next(titles)}" if opens_section and has_headings else ""
        text += "\n\n" if opens_section or i in extra["paragraph_starts"] else " "
        spans.append((len(text), len(text) + len(unit)))
        text += unit
    return text + "\n", spans


def _cover(found, side, kind, size):
    covered = np.zeros(size, bool)
    for item in found:
        if item.kind == kind and (span := item[side + 1]):
            covered[slice(*span)] = True
    return covered


def section_scores(corpus, extras, tool, has_headings):
    """Precision and recall, in units, of the sections that only one version has."""
    truth, claimed = [], []
    for pair in corpus:
        texts = [as_text(document, extras[document.name], has_headings) for document in pair]
        found = tool(texts[0][0], texts[1][0])
        for side, kind in enumerate(("removed", "added")):
            text, spans = texts[side]
            covered = _cover(found, side, kind, len(text))
            claimed += [covered[a:b].mean() > 0.5 for a, b in spans]
            truth += [label.startswith("local:") for label in pair[side].labels]
    truth, claimed = np.array(truth), np.array(claimed)
    return truth[claimed].mean(), claimed[truth].mean()


def _is_given_back(edit, found, sizes):
    """Whether the tool reports most of the edit's text, as the right kind, in both versions."""
    kind = KIND_OF_EDIT[edit.kind]
    return all(
        span is None or _cover(found, side, kind, sizes[side])[slice(*span)].mean() >= 0.8
        for side, span in enumerate(edit[1:])
    )


def _is_false(item, edits):
    return not any(
        a and b and a[0] <= b[1] and b[0] <= a[1]
        for edit in edits
        for a, b in zip(item[1:], edit[1:], strict=True)
    )


def rewrapped(text, width):
    return "\n\n".join(textwrap.fill(p, width, break_long_words=False) for p in text.split("\n\n"))


def print_edits(documents, extras, strangers):
    counts, totals = defaultdict(Counter), Counter()
    for seed, document in enumerate(documents):
        starts = extras[document.name]["paragraph_starts"]
        old, new, edits = edited(document.units, starts, strangers, seed)
        totals.update(edit.kind for edit in edits)
        for name, tool in TOOLS.items():
            found = tool(old, new)
            counts[name].update(
                e.kind for e in edits if _is_given_back(e, found, (len(old), len(new)))
            )
            counts[name]["false"] += sum(_is_false(item, edits) for item in found)
            counts[name]["rewrapped"] += len(
                tool(rewrapped(old, 100), rewrapped(old, 40 + seed % 40))
            )
    rows = {
        name: {kind: count[kind] / totals[kind] for kind in KINDS}
        | {"all": sum(count[kind] for kind in KINDS) / totals.total()}
        | {"false reports": count["false"], "reports on rewrapping": count["rewrapped"]}
        for name, count in counts.items()
    }
    print_table(f"{totals.total()} edits in {len(documents)} texts", rows)


def print_speed(corpus, extras):
    texts = ["", ""]
    for pair in corpus:
        if len(texts[0].split()) + len(texts[1].split()) < 200 * WORDS_A_PAGE:
            texts = [
                t + as_text(d, extras[d.name], True)[0] for t, d in zip(texts, pair, strict=True)
            ]
    multiseg.align([text[:5000] for text in texts])
    aligning = timed(lambda: multiseg.align(texts, n_jobs=1))[1]
    rows = {
        "multiseg.align": aligning,
        "multiseg.diff": least_seconds(lambda: multiseg.diff(*texts)),
        "difflib, by words": timed(lambda: with_difflib(*texts))[1],
    }
    title = " and ".join(f"{len(text.split()):,}" for text in texts) + " words"
    print_table(title, {k: {"CPU seconds": s, "over align": s / aligning} for k, s in rows.items()})


def main():
    parser = corpus_parser(__doc__)
    arguments = parser.parse_args()
    corpus = load(arguments.corpora, "pep_versions", arguments.half)
    with lzma.open(arguments.corpora / "multi" / "pep_versions.jsonl.xz", "rt") as file:
        extras = {row["id"]: row for row in map(json.loads, file)}

    tools = {"multiseg.diff, is_section": lambda old, new: ours(old, new, True)} | TOOLS
    rows = {}
    for name, tool in tools.items():
        rows[name] = {}
        for has_headings in (True, False)[: 1 + (name in TOOLS)]:
            precision, recall = section_scores(corpus, extras, tool, has_headings)
            how = "with headings" if has_headings else "without"
            rows[name] |= {f"P {how}": precision, f"R {how}": recall}
    print_table("Sections added and removed", rows)

    others = documents_of(load(arguments.corpora, "peps", arguments.half))
    strangers = [unit for document in others for unit in document.units]
    print_edits([d for d in documents_of(corpus) if len(d.units) >= 25], extras, strangers)
    print_speed(load(arguments.corpora, "pep_versions"), extras)


if __name__ == "__main__":
    main()

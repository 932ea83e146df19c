"""Measure the readers: growth, memory, the cost of a PDF, refusals, fuzzing, and agreement.

With --pdf, those files are timed against PDFium's plain extraction, their pages repeated to 500.
With --against, another version's checkout reads the same files, and any given by --files.
With --markdown, each is saved as HTML, Word and PDF by pandoc, LibreOffice and Chromium, and the
copies are compared with it. The exit status is 1 if a check fails. Memory is measured on Linux.
"""

import argparse
import io
import json
import os
import random
import re
import runpy
import subprocess
import sys
import tempfile
import time
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import pypdfium2
from _common import print_table

import graphseg
from multiseg import Document, read
from multiseg.io import read_all
from multiseg.io.files import ReadError, limits

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "io" / "documents"
MOST_GROWTH, MOST_PDF_COST, MOST_MEMORY, HANG_SECONDS = 13, 3, 15, 5
MOST_SLOWDOWN, N_TURNS = 1.2, 7
PEAK = """
import re, sys, graphseg, multiseg
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
graphseg.split(multiseg.read(sys.argv[1])); before = peak()
document = multiseg.read(sys.argv[2]); reading = peak() - before
if sys.argv[2].endswith(".txt"): graphseg.split(document)
print(len(document.text), reading, peak() - before)
"""
TIMER = """
import sys, time, warnings, multiseg.io
warnings.simplefilter("ignore")
for path in sys.stdin:
    start = time.process_time()
    list(multiseg.io.read_all(path.strip()))
    print(time.process_time() - start, flush=True)
"""


def seconds(work: Callable[[], object], n_repeats: int = 3) -> float:
    times = []
    for _ in range(n_repeats):
        start = time.process_time()
        with suppress(ReadError):
            work()
        times.append(time.process_time() - start)
    return min(times)


def repeated_pages(path: Path, n_pages: int) -> bytes:
    source, result, buffer = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument.new(), io.BytesIO()
    result.import_pages(source, [page % len(source) for page in range(n_pages)])
    result.save(buffer)
    return buffer.getvalue()


def huge_pdf(n_megabytes: int) -> bytes:
    packer = zlib.compressobj()
    first, later = (packer.compress(b" " * 10**6) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "ab")
    stream = b"9999 0 obj <</Filter/FlateDecode>>stream\n%s\nendstream" % (
        first + later * n_megabytes
    )
    return (FIXTURES / "scanned.pdf").read_bytes() + stream


def word_file(change: Callable[[bytes], bytes], source: str = "handbook.docx") -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(FIXTURES / source) as old, zipfile.ZipFile(buffer, "w", 8) as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, change(data) if name == "word/document.xml" else data)
    return buffer.getvalue()


def samples(n: int) -> dict[str, bytes]:
    """The handbook `n` times over, in every format."""
    handbook = read(FIXTURES / "handbook.html")
    lines = [unit for unit in handbook.units if unit.endswith(".")] * n
    clocks = [
        f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
        for second in range(len(lines))
    ]
    cues = "".join(
        f"{t}.000 --> {t}.900\n{line}\n\n" for t, line in zip(clocks, lines, strict=True)
    )
    timed = [{"start": t, "end": t + 0.9, "text": line} for t, line in enumerate(lines)]
    body = re.compile(rb"(?s)(?<=<w:body>).*(?=<w:sectPr)")
    texts = {
        "txt": "\n\n".join(" ".join(lines[at : at + 5]) for at in range(0, len(lines), 5)),
        "md": (FIXTURES / "handbook.md").read_text("utf-8") * n,
        "html": "<main>" + (FIXTURES / "handbook.html").read_text("utf-8") * n,
        "unmarked.html": "<a href=/>Home</a>" + "<p>Call <code>f</code> on the text.</p>" * 100 * n,
        "srt": cues,
        "vtt": f"WEBVTT\n\n{cues}",
        "json": json.dumps({"segments": timed}),
        "jsonl": (json.dumps({"text": handbook.text}) + "\n") * n,
        "csv": "text\n" + f'"{handbook.text}"\n' * n,
    }
    return {name: text.encode() for name, text in texts.items()} | {
        "docx": word_file(lambda xml: body.sub(lambda found: found[0] * n, xml)),
        "pdf": repeated_pages(FIXTURES / "handbook-libreoffice.pdf", 3 * n),
    }


def saved(folder: Path, name: str, data: bytes) -> Path:
    (folder / name).write_bytes(data)
    return folder / name


def growth(folder: Path) -> Iterator[str]:
    rows, small, large = {}, samples(20), samples(200)
    for name in small:
        paths = saved(folder, f"a.{name}", small[name]), saved(folder, f"b.{name}", large[name])
        # The short file is read ten times over, so that both meet the same share of noise.
        turns = [
            [seconds(lambda own=own: list(read_all(own)), 1) for own in ([paths[0]] * 10, paths[1])]
            for _ in range(3)
        ]
        short, long = np.min(turns, axis=0) / (10, 1)
        n_chars = sum(len(document.text) for document in read_all(paths[1]))
        rows[name] = {"slowdown": long / short, "seconds a MB of text": long / n_chars * 1e6}
        if long > MOST_GROWTH * short:
            yield f"{name} takes {long / short:.1f} times as long on ten times the input"
    print_table("Ten times the input", rows)


def slowdown(folder: Path, other: str, given: list[Path]) -> Iterator[str]:
    """`other` is a PYTHONPATH. The versions take turns at each file, and their best times count."""

    def timed(timer: subprocess.Popen[str], path: Path) -> float:
        print(path.resolve(), file=timer.stdin, flush=True)
        return float(timer.stdout.readline())

    inputs = {name: [saved(folder, f"a.{name}", data)] for name, data in samples(60).items()}
    inputs |= {path.name: sorted(path.iterdir()) if path.is_dir() else [path] for path in given}
    rows, pipes = {}, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        timers = []
        for place in (other, str(FIXTURES.parents[2])):
            settings = {"env": os.environ | {"PYTHONPATH": place}, "cwd": folder, **pipes}
            timer = subprocess.Popen([sys.executable, "-c", TIMER], **settings)
            timers.append(stack.enter_context(timer))
        for name, paths in inputs.items():
            times = [[[timed(t, path) for t in timers] for _ in range(N_TURNS)] for path in paths]
            before, now = np.min(times, axis=1).sum(axis=0)
            rows[name] = {"before": before, "now": now, "ratio": now / before}
    print_table("Seconds beside the other version", rows)
    for name, row in rows.items():
        if row["ratio"] > MOST_SLOWDOWN:
            yield f"{name} takes {row['ratio']:.2f} times as long as before"


def memory(folder: Path) -> Iterator[str]:
    rows, small, large = {}, samples(1), samples(500)
    for name in ("txt", "md", "html", "unmarked.html", "docx", "pdf"):
        paths = saved(folder, f"a.{name}", small[name]), saved(folder, f"b.{name}", large[name])
        n_chars, peak, in_all = map(
            int, subprocess.check_output([sys.executable, "-c", PEAK, *paths]).split()
        )
        size = len(large[name])
        if name == "docx":
            size = sum(entry.file_size for entry in zipfile.ZipFile(paths[1]).infolist())
        limited = n_chars if name == "pdf" else size
        rows[name] = {"times the text": peak / n_chars, "times what is limited": peak / limited}
        if name == "txt":
            rows["txt, read and split"] = dict.fromkeys(rows[name], in_all / n_chars)
        if peak > MOST_MEMORY * limited:
            yield f"{name} takes {peak / limited:.1f} times its size in memory"
    print_table("Peak memory of reading", rows)


def pdf_cost(folder: Path, sources: list[Path]) -> Iterator[str]:
    def plain(path: Path) -> list[str]:
        return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]

    rows = {}
    for source in sources:
        path = saved(folder, "a.pdf", repeated_pages(source, 500))
        pairs = [[seconds(lambda f=f, p=path: f(p), 1) for f in (plain, read)] for _ in range(3)]
        theirs, ours = map(min, zip(*pairs, strict=True))
        rows[source.name] = {"PDFium": theirs, "read": ours, "ratio": ours / theirs}
        if ours > MOST_PDF_COST * theirs:
            yield f"{source.name} takes {ours / theirs:.1f} times the plain extraction"
    print_table("Seconds for 500 pages", rows)


def refusals(folder: Path) -> Iterator[str]:
    rows = {}
    for name, data in {
        "pages.pdf": repeated_pages(FIXTURES / "scanned.pdf", limits.MAX_PDF_PAGES + 1),
        "unpacked.pdf": huge_pdf(3000),
        "unpacked.docx": word_file(lambda xml: xml + b" " * limits.MAX_WORD_MARKUP_BYTES),
        "large.html": b"<p>a" * (limits.MAX_HTML_BYTES // 4 + 1),
        "deep.html": b"<div>" * 1_000_000,
    }.items():
        path, start = saved(folder, name, data), time.process_time()
        try:
            read(path)
            yield f"{name} was accepted"
        except ReadError as error:
            if "limit" not in str(error):
                yield str(error)
        rows[name] = {"seconds": time.process_time() - start}
    print_table("Refusals", rows)


def long_runs(folder: Path) -> Iterator[str]:
    """Eight times the length takes 8 times as long in linear time, and 64 in quadratic."""
    tags = [
        "<td>a",
        "<tr><td rowspan=9999 colspan=99>a",
        "<br>",
        "<br> ",
        "<li>",
        "</p>",
        "<b></b>",
    ]
    tags += ["<a href=a>a</a><p>", "<nav>a</nav>", "<div></div>", "<button></button>", "<h1>a</h1>"]
    marks = ["- a\n", "> ", "[", "*a", "|", "|a|\n", "a\n=\n", "a\n===\n", "```\n", "1. A\n", "= "]
    marks += ["---\na: b\n", "\n", "\n ", "1.", "A: b\n", "<h1>", "-"]
    cases = [("html", start, tag) for start in ("<table>", "<pre>", "<h1>") for tag in tags]
    cases += [("md", start, mark) for start in ("", "# a\n\n", "# ") for mark in marks]
    for suffix, start, run in cases:
        texts = (start + run * (n // len(run)) + "a" for n in (10_000, 80_000))
        paths = (saved(folder, f"a.{suffix}", text.encode()) for text in texts)
        short, long = (seconds(lambda path=path: read(path), 1) for path in paths)
        if long > 24 * max(short, 0.01):
            yield f"{suffix} with {start!r} and many {run!r}: {short:.2f} s, then {long:.2f} s"
    print(f"\nLong runs: {len(cases)} kinds")


def fuzzing(folder: Path, n_cases: int, seed: int) -> Iterator[str]:
    rng = random.Random(seed)

    def mutated(data: bytes) -> bytes:
        for _ in range(rng.randint(1, 8)):
            at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
            new = rng.choice([b"", rng.randbytes(1), b"-9", b"99999", data[other : other + 60]])
            data = data[:at] + new + data[at + rng.choice([0, 1, len(new), 30]) :]
        return data

    def shuffled(xml: bytes) -> bytes:
        """Still well formed, so that it reaches past the XML parser."""
        tags = sorted(set(re.findall(rb"<(w:\w+)", xml)))
        swaps = {rng.choice(tags): rng.choice(tags) for _ in range(3)}
        return re.sub(rb"(?<=[</])w:\w+", lambda found: swaps.get(found[0], found[0]), xml)

    files = [
        path
        for path in sorted(FIXTURES.iterdir())
        if path.suffix in (".md", ".html", ".pdf", ".docx")
    ]
    for case in range(n_cases):
        source = rng.choice(files)
        data = mutated(source.read_bytes())
        if source.suffix == ".docx" and case % 4:
            data = word_file(shuffled, source.name)
        path = saved(folder, f"a{source.suffix}", data)
        try:
            if seconds(lambda path=path: read(path), 1) > HANG_SECONDS:
                yield f"case {case}, from {source.name}, hangs"
        except Exception as error:
            yield f"case {case}, from {source.name}: {error!r}"
    print(f"\nFuzzing: {n_cases:,} cases")


def overlap(first: list[str], second: list[str]) -> float:
    return 2 * (Counter(first) & Counter(second)).total() / max(len(first) + len(second), 1)


def traits(document: Document) -> tuple[list[str], list[str], list[str]]:
    """Its words, its headings, and the first words of each chunk."""

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text)

    titles = [" ".join(words(b.title)) for b in document.blocks if b.kind == "heading"]
    cuts = [" ".join(words(s.text)[:3]) for s in graphseg.split(document, max_words=400)]
    return words(document.text), titles, cuts


def agreement(folder: Path, sources: list[Path]) -> None:
    tools = runpy.run_path(str(FIXTURES / "make.py"))
    found: dict[str, list[list[str]]] = {}
    for source in sources:
        # Link targets and comments are no words of a document, so its Markdown is saved without.
        bare = re.sub(r"(?s)<!--.*?-->", "", source.read_text("utf-8"))
        strip = saved(folder, "strip.lua", b"function Link(link) return link.content end")
        options = "pandoc", "-f", "gfm", "--lua-filter", strip, saved(folder, "in", bare.encode())
        tools["run"](*options, "-t", "gfm", "-o", folder / "a.md")
        for name in ("a.html", "a.docx"):
            tools["run"](*options, "-o", folder / name)
        tools["convert"](folder / "a.docx", folder / "a.LibreOffice.pdf", folder)
        page = (folder / "a.html").read_text("utf-8")
        tools["print_page"](page, "", folder / "a.Chromium.pdf", folder)
        for name in ("md", "html", "docx", "LibreOffice.pdf", "Chromium.pdf"):
            pooled = found.setdefault(name, [[], [], [], []])
            words, titles, cuts = traits(read(folder / f"a.{name}"))
            openings = tuple(" ".join(title.split()[:3]) for title in titles if title)
            at_heading = [cut for cut in cuts if cut.startswith(openings)]
            for pool, items in zip(pooled, (words, titles, cuts, at_heading), strict=True):
                pool += items
    rows = {
        name: {
            key: overlap(own[n], found["md"][n])
            for n, key in enumerate(("words", "headings", "cuts"))
        }
        | {"cuts at a heading": len(own[3]) / len(own[2])}
        for name, own in found.items()
    }
    print_table(f"Agreement with Markdown's {len(found['md'][0]):,} words (F1)", rows)


def main() -> None:
    checks = {"growth": growth, "memory": memory, "refusals": refusals, "runs": long_runs}
    names = [*checks, "pdf", "fuzzing"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    parser.add_argument("--pdf", nargs="+", type=Path, default=sorted(FIXTURES.glob("hand*.pdf")))
    parser.add_argument("--markdown", nargs="+", type=Path, default=[])
    parser.add_argument("--against", help="the PYTHONPATH of another version, which is built")
    parser.add_argument("--files", nargs="+", type=Path, default=[], help="files or folders")
    parser.add_argument("--cases", type=int, default=2000, help="how many files to fuzz")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    checks["pdf"] = lambda folder: pdf_cost(folder, arguments.pdf)
    checks["fuzzing"] = lambda folder: fuzzing(folder, arguments.cases, arguments.seed)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        failures = [failure for name in arguments.only for failure in checks[name](Path(folder))]
        if arguments.against:
            failures += slowdown(Path(folder), arguments.against, arguments.files)
        if arguments.markdown:
            agreement(Path(folder), arguments.markdown)
    if failures:
        raise SystemExit("\n".join(failures[:30]))


if __name__ == "__main__":
    main()

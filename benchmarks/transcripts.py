"""Measure the transcript readers, language detection, speakers, and the cost of finding units.

CORPORA holds single/, multi/ and train/.
The exit status is 1 if a reader's time grows faster than its input, or if fuzzing finds a fault.
"""

import argparse
import json
import lzma
import random
import tempfile
import textwrap
import time
import warnings
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from _common import least_seconds, print_table
from sklearn.feature_extraction.text import CountVectorizer

from multiseg import Document
from multiseg.io import read_all
from multiseg.io.files import ReadError
from multiseg.lang import detect_language, language_code
from multiseg.text import analyze

MOST_SLOWDOWN = 13  # for ten times the input
HANG_SECONDS = 5
SPOKEN = ("ami", "podcast", "talks", "vcsum", "committee", "lectures_ai", "tiage", "dialseg")
RUNS = [
    "[",
    "(a ",
    "Ann: ",
    "Ann Lee:\n",
    "a:",
    "Ann  0:05\n",
    "។",
    "། ",
    "\u0301",
    "<v ",
    "<ruby><rt>",
    "\\N",
    "{\\p1}",
    "C:\\",
]
SCRAPS = [
    *RUNS,
    *'":,.-]{}<>\\\n\r09\0',
    "null",
    "true",
    "1e999",
    "NaN",
    "[]",
    "{}",
    "-->",
    "9" * 5000,
    "",
]


def clock(seconds: float) -> str:
    return f"{seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"


def transcripts(n_cues: int) -> dict[str, str]:
    """One made-up conversation, in each form that is read."""
    cues = [
        (3.0 * i, 3.0 * i + 3, ["Ann Lee", "Bob Ray"][i % 2], f"Cats number {i} purr [Music].")
        for i in range(n_cues)
    ]
    rows = [{"start": a, "end": b, "speaker": who, "text": text} for a, b, who, text in cues]
    words = [{"startTime": i / 2, "endTime": i / 2 + 0.4, "body": f"w{i}"} for i in range(n_cues)]
    lit = ["<u>Cats</u> purr {}", "Cats <u>purr</u> {}"]
    return {
        "voices.vtt": "WEBVTT\n"
        + "".join(f"\n{clock(a)} --> {clock(b)}\n<v {who}>{text}\n" for a, b, who, text in cues),
        "names.srt": "".join(
            f"1\n{clock(a)} --> {clock(b)}\n{who}: {text}\n\n" for a, b, who, text in cues
        ),
        "highlights.srt": "".join(
            f"1\n{clock(i)} --> {clock(i + 1)}\n{lit[i % 2].format(i // 2)}\n\n"
            for i in range(n_cues)
        ),
        "shuffled.srt": "".join(
            f"1\n{clock(i * 7919 % 9000)} --> {clock(9000)}\nCats {i}\n\n" for i in range(n_cues)
        ),
        "styled.ass": "[Script Info]\n"
        + "".join(
            f"Dialogue: 0,{clock(a)},{clock(b)},,{who},0,0,0,,{{\\i1}}{text}\n"
            for a, b, who, text in cues
        ),
        "list.json": json.dumps(rows),
        "words.json": json.dumps({"segments": words}),
        "lines.jsonl": "\n".join(map(json.dumps, rows)),
        "table.csv": "start,end,speaker,text\n"
        + "".join(f'{a * 1000:.0f},{b * 1000:.0f},{who},"{text}"\n' for a, b, who, text in cues),
        "plain.txt": "\n".join(f"{who}: {text}" for _, _, who, text in cues),
    }


def to_terms(path: Path) -> None:
    """A refusal that names the file counts as reading it; any other error is a crash."""
    with suppress(ReadError):
        for document in read_all(path):
            analyze([document])


def growth_failures(folder: Path) -> list[str]:
    def seconds(name: str, small: str, large: str) -> tuple[float, float]:
        """The small text is read ten times, so that noise weighs the same on both timings."""
        paths = [folder / f"{size}-{name}" for size in ("small", "large")]
        for path, text in zip(paths, [small, large], strict=True):
            path.write_text(text, "utf-8")
        tenfold = least_seconds(lambda: [to_terms(paths[0]) for _ in range(10)])
        return tenfold / 10, least_seconds(lambda: to_terms(paths[1]))

    small, large = transcripts(1000), transcripts(10_000)
    times = {name: seconds(name, small[name], large[name]) for name in small}
    rows = {name: {"seconds": b, "slowdown": b / a} for name, (a, b) in times.items()}
    for name, opening in transcripts(4).items():
        if name in ("voices.vtt", "styled.ass", "plain.txt"):
            pairs = [
                seconds(name, *(opening.rstrip() + run * (n // len(run)) for n in (5000, 50_000)))
                for run in RUNS
            ]
            slowdown = max(b / a for a, b in pairs)
            rows[f"long runs in {name}"] = {
                "seconds": max(b for _, b in pairs),
                "slowdown": slowdown,
            }
    print_table("Ten times the input", rows)
    return [name for name, row in rows.items() if row["slowdown"] > MOST_SLOWDOWN]


def fuzzing_failures(folder: Path, n_cases: int, seed: int) -> list[str]:
    rng, samples, failures = random.Random(seed), list(transcripts(14).items()), []
    for _ in range(n_cases):
        name, text = rng.choice(samples)
        for _ in range(rng.randint(1, 6)):
            start, other = rng.randint(0, len(text)), rng.randint(0, len(text))
            scrap = rng.choice([rng.choice(SCRAPS), text[other : other + 40]])
            text = text[:start] + scrap + text[start + rng.choice([0, 0, 1, 5, 40]) :]
        (folder / name).write_text(text, "utf-8")
        began = time.process_time()
        try:
            to_terms(folder / name)
        except Exception as error:
            failures.append(f"{error!r} in {name}: {text!r}")
        if time.process_time() - began > HANG_SECONDS:
            failures.append(f"hang in {name}: {text!r}")
    print(f"\nFuzzing: {n_cases:,} cases, {len(failures)} crashes or hangs")
    return failures


def opening_rows(path: Path, count: int) -> list[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, count)]


def print_detection(corpora: Path) -> None:
    languages, counts = Counter(), Counter()
    folders = (corpora / name for name in ("single", "multi", "train"))
    for path in sorted(path for folder in folders for path in folder.glob("*.jsonl.xz")):
        is_spoken = path.name.startswith(SPOKEN)
        for row in opening_rows(path, 20 if is_spoken else 600):
            if "language" in row:
                languages[
                    language_code(row["language"]), detect_language("\n".join(row["units"]))
                ] += 1
            if not is_spoken:
                counts["written"] += 1
                counts["false"] += Document.from_units(row["units"]).speakers is not None
            elif (who := row.get("speakers")) and not who[0].isdigit():
                changes = [name != last for name, last in zip(who, [None, *who], strict=False)]
                turns = zip(who, changes, row["units"], strict=True)
                text = "".join(f"\n{n}: {u}" if is_new else f" {u}" for n, is_new, u in turns)
                counts["spoken"] += 1
                counts["found"] += set(Document.from_text(text).speakers or ()) - {""} == set(
                    who
                ) - {""}
    wrong = {pair: count for pair, count in languages.items() if pair[0] != pair[1]}
    n_languages = len({given for given, _ in languages})
    print(f"\nLanguage: {languages.total():,} documents in {n_languages} languages; wrong: {wrong}")
    print(f"Speakers: exactly the true set in {counts['found']} of {counts['spoken']} transcripts,")
    print(f"and some in {counts['false']} of {counts['written']:,} written documents")


def print_cost(corpora: Path) -> None:
    layouts = {
        "paragraphs": lambda units: "\n\n".join(
            " ".join(units[i : i + 4]) for i in range(0, len(units), 4)
        ),
        "a sentence a line": "\n".join,
        "wrapped": lambda units: textwrap.fill(" ".join(units), 72),
    }
    rows = {}
    for name, count in {
        "wiki50": 50,
        "clinical": 20,
        "news": 150,
        "podcast_lex": 4,
        "wiki_ko": 100,
    }.items():
        documents = [
            row["units"] for row in opening_rows(next(corpora.glob(f"[smt]*/{name}.*")), count)
        ]
        units = [unit for document in documents for unit in document]
        base = least_seconds(lambda units=units: CountVectorizer().fit_transform(units))
        rows[name] = {}
        for layout, join in layouts.items():
            texts = list(map(join, documents))
            rows[name][layout] = (
                least_seconds(lambda t=texts: list(map(Document.from_text, t))) / base
            )
        # Texts that were never seen, since detection keeps its last answers.
        fresh = iter([[f"{n} {text}" for text in texts] for n in range(9)])
        rows[name]["detection"] = (
            least_seconds(lambda f=fresh: list(map(detect_language, next(f)))) / base
        )
    print_table("Cost of units", rows)


def main() -> None:
    parts = ["growth", "fuzzing", "detection", "cost"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--cases", type=int, default=20_000, help="how many files to fuzz")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        if "growth" in arguments.only:
            failures += growth_failures(Path(folder))
        if "fuzzing" in arguments.only:
            failures += fuzzing_failures(Path(folder), arguments.cases, arguments.seed)
    if "detection" in arguments.only:
        print_detection(arguments.corpora)
    if "cost" in arguments.only:
        print_cost(arguments.corpora)
    if failures:
        raise SystemExit("\n".join(failure[:300] for failure in failures[:20]))


if __name__ == "__main__":
    main()

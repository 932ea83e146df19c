"""Check the readers on published captions, on long runs of one thing, and by fuzzing.

SAMPLES holds ``webvtt-spec/`` (the web-platform-tests cases, with ``cue-counts.json``) and
``captions/`` (any SRT and WebVTT files). The exit status is 1 if a check fails.
"""

import argparse
import json
import random
import re
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path

from _common import print_table

from multiseg import read
from multiseg.io import read_all
from multiseg.io.files._errors import ReadError

CUE = "00:00:01.000 --> 00:00:02.000\n"
# What comes before a long run, so that it lands inside each parser.
OPENINGS = {
    "txt": "Cats purr. ",
    "srt": f"1\n{CUE}",
    "vtt": f"WEBVTT\n\n{CUE}",
    "json": '{"text": "',
    "jsonl": '{"text": "a"}\n',
    "csv": "id,text\n1,",
    "html": "<p>",
}
RUNS = [
    *' \n\t0.,:;"\\([{<&',
    *[
        "0:",
        "<v ",
        "<0:",
        "</",
        "{\\",
        "&#1",
        "-->",
        "a ",
        "a\n",
        '" ',
        "1\n\n",
        CUE,
        f"{CUE}a b\n",
    ],
]
SEEDS = {
    "json": b'{"text": "a b", "segments": [{"start": 0.5, "end": 2, "text": "Cats purr."}]}',
    "jsonl": b'{"id": 1, "text": "Cats purr."}\n{"set": "a", "units": ["Banks", "lend."]}\n',
    "csv": b'Title\n\nid;text\n1;"Cats ""purr"".\nA lot."\n2;Banks lend.\n',
    "tsv": b"start\tend\ttext\n0\t2000\tCats purr.\n",
    "html": b"<html><meta charset=cp1252><body><p>Caf\xe9 <b>cats</b>.</p><table><tr><td>1",
}
TOKENS = [run.encode() for run in RUNS] + [b"\xff\xfe", b"\0", b"\r", b"9" * 5000, b"null", b"\xe9"]
# Linear time gives 8 and quadratic time 64.
GROWTH, MOST_SLOWDOWN = 8, 24
HANG_SECONDS = 5


def spec_failures(folder: Path) -> list[str]:
    """The cases whose cue count or cue text differs from the specification's."""
    counts = json.loads((folder / "cue-counts.json").read_text())
    failures = [name for name, count in counts.items() if len(read(folder / name)) != count]
    with_text = [path for path in folder.glob("*.json") if path.with_suffix(".vtt").exists()]
    for path in with_text:
        trees = [case["expectedTree"] for case in json.loads(path.read_text("utf-8"))]
        words = ["".join(re.findall(r'(?ms)^\| +"(.*?)"$', tree)).split() for tree in trees]
        cues = [(" ".join(cue), tree) for cue, tree in zip(words, trees, strict=True) if cue]
        units = read(path.with_suffix(".vtt")).units
        # Ruby text is left out on purpose, so such a cue must be shorter than the specification's.
        if len(units) != len(cues) or not all(
            len(unit) < len(text) if "<rt>" in tree else unit == text
            for unit, (text, tree) in zip(units, cues, strict=True)
        ):
            failures.append(path.name)
    print(f"WebVTT cases: {len(counts) + len(with_text)} files, {len(failures)} wrong")
    return failures


def caption_failures(folder: Path) -> list[str]:
    paths = sorted(folder.iterdir())
    failures = [p.name for p in paths if len(read(p)) != p.read_bytes().count(b"-->")]
    print(f"Captions: {len(paths)} files, {len(failures)} with a cue missing")
    return failures


def seconds_to_read(path: Path, data: bytes) -> float:
    """A refusal that names the file counts as reading it; any other error is a crash."""
    path.write_bytes(data)
    start = time.process_time()
    with suppress(ReadError):
        list(read_all(path))
    return time.process_time() - start


def growth_failures(folder: Path) -> list[str]:
    rows, failures = {}, []
    for suffix, opening in OPENINGS.items():
        times = []
        for run in RUNS:
            texts = (opening + run * (n * 50_000 // len(run)) + "x" for n in (1, GROWTH))
            short, long = (seconds_to_read(folder / f"a.{suffix}", t.encode()) for t in texts)
            times.append((long, long / max(short, 0.005)))
            if times[-1][1] > MOST_SLOWDOWN:
                failures.append(f"{suffix} with {run!r}")
        rows[suffix] = {"most seconds": max(times)[0], "most slowdown": max(t[1] for t in times)}
    print_table(f"400 kB runs, against {GROWTH} times less", rows)
    return failures


def mutated(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 6)):
        start, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        insertions = [b"", rng.randbytes(1), rng.choice(TOKENS), data[other : other + 40]]
        stop = start + rng.choice([0, 0, 1, 5, 40, len(data)])
        data = data[:start] + rng.choice(insertions) + data[stop:]
    return data


def fuzzing_failures(samples: Path, folder: Path, seconds: float, seed: int) -> list[str]:
    rng = random.Random(seed)
    captions = [(p.suffix[1:], p.read_bytes()[:800]) for p in sorted(samples.glob("*/*.[sv][rt]t"))]
    failures, n_cases, deadline = [], 0, time.process_time() + seconds
    while time.process_time() < deadline:
        suffix, data = rng.choice(rng.choice([captions, list(SEEDS.items())]))
        suffix, data = rng.choice([suffix, suffix, "txt", "dat"]), mutated(data, rng)
        n_cases += 1
        try:
            if seconds_to_read(folder / f"a.{suffix}", data) > HANG_SECONDS:
                failures.append(f"hang in {suffix}: {data!r}")
        except Exception as error:
            failures.append(f"{error!r} in {suffix}: {data!r}")
    print(f"\nFuzzing: {n_cases:,} cases, {len(failures)} crashes or hangs")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="how long to fuzz")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        failures = [
            *spec_failures(arguments.samples / "webvtt-spec"),
            *caption_failures(arguments.samples / "captions"),
            *growth_failures(Path(folder)),
            *fuzzing_failures(arguments.samples, Path(folder), arguments.seconds, arguments.seed),
        ]
    if failures:
        raise SystemExit("\n".join(failure[:300] for failure in failures[:20]))


if __name__ == "__main__":
    main()

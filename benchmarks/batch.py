"""Time `graphseg split` on 100,000 documents, kill it halfway, and resume. Needs Linux or macOS.

The documents are passages drawn from the single-document corpora. A run of a tenth as many
shows whether time a document, and memory, stay the same.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from _common import corpus_names, documents_of, load, print_table

DOCUMENT_WORDS = 200


def write_corpora(corpora: Path, sizes: dict[Path, int]) -> None:
    names = corpus_names(corpora, "single")
    units = [u for name in names for d in documents_of(load(corpora, name)) for u in d.units]
    for path, n_documents in sizes.items():
        rng = random.Random(0)
        with path.open("w") as file:
            for number in range(n_documents):
                position, words = rng.randrange(len(units)), []
                while len(words) < DOCUMENT_WORDS:
                    words += units[position % len(units)].split()
                    position += 1
                print(json.dumps({"id": number, "text": " ".join(words)}), file=file)


def split(corpus: Path, jobs: int, kill_at_bytes: float = float("inf")) -> dict[str, float]:
    """Run the command, and kill it once the output under way has grown to a size."""
    output, working = corpus.with_suffix(".ndjson"), corpus.with_name(f".{corpus.stem}.ndjson.tmp")
    command = [sys.executable, "-m", "graphseg", "split", corpus, "-o", output, "-j", str(jobs)]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=corpus.parent, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_kilobytes(process.pid))
            with suppress(FileNotFoundError):
                if working.stat().st_size > kill_at_bytes:
                    process.kill()
            time.sleep(0.25)
    if process.returncode > 0:
        raise SystemExit(f"the command failed with status {process.returncode}")
    return {"seconds": time.perf_counter() - start, "peak MB": peak / 1000}


def resident_kilobytes(pid: int) -> int:
    """The memory of a process and its workers together."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [list(map(int, line.split())) for line in table.splitlines()]
    return sum(size for *family, size in rows if pid in family)


def check_complete(corpus: Path) -> None:
    """Every document is in the output once, in order, with all of its text."""
    with corpus.open() as given, corpus.with_suffix(".ndjson").open(encoding="utf-8") as written:
        results = groupby(map(json.loads, written), key=lambda row: row["document"])
        for row, (name, segments) in zip(map(json.loads, given), results, strict=True):
            if (str(row["id"]), row["text"]) != (name, "".join(s["text"] for s in segments)):
                raise SystemExit(f"document {row['id']} is lost, repeated or changed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds single/")
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    n_large, n_small, jobs = arguments.documents, arguments.documents // 10, arguments.jobs
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.jsonl"), Path(folder, "large.jsonl")
        write_corpora(arguments.corpora, {small: n_small, large: n_large})
        rows = {f"{n_small:,} documents, --jobs {n}": split(small, n) for n in sorted({1, jobs})}
        half = 5 * small.with_suffix(".ndjson").stat().st_size
        rows[f"{n_large:,} documents, --jobs {jobs}, killed halfway"] = split(large, jobs, half)
        rows["the same, resumed"] = split(large, jobs)
        check_complete(large)
        print_table(f"graphseg split ({large.stat().st_size / 1e6:,.0f} MB in all)", rows)


if __name__ == "__main__":
    main()

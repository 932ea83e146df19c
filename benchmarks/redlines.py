"""Make a redline of each Word file in a folder against an edited copy, and check it.

    python benchmarks/redlines.py FOLDER [--libreoffice]

Each is accepted and rejected by the tests' own code, and with --libreoffice by LibreOffice too.
"""

import argparse
import random
import sys
import tempfile
import time
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "word"))

from word_edits import edited, seeded_file
from word_revisions import revisions
from word_trials import disagreements, faults, in_libreoffice, write_trial

from multiseg import read
from multiseg.io.writers.redline import redline_bytes

N_EDITS = 6


def report(title: str, found: dict[str, list[str]]) -> bool:
    wrong = {name: problems for name, problems in found.items() if problems}
    print(f"{title}: {len(found) - len(wrong)} of {len(found)}")
    for name, problems in wrong.items():
        print(f"  {name}: {'; '.join(problems)}")
    return not wrong


def check(folder: Path, work: Path, with_libreoffice: bool) -> bool:
    trials = {}
    for path in sorted(folder.glob("*.docx")):
        data = path.read_bytes()
        copy = edited(data, random.Random(path.name), N_EDITS)
        trials[path.name] = write_trial(work, path.stem, data, copy)
    n_marked = sum(len(revisions(paths[2].read_bytes())) for paths in trials.values())
    print(f"{len(trials)} redlines, with {n_marked:,} tracked stretches of words")
    holds = report("Right", {name: faults(paths) for name, paths in trials.items()})
    if with_libreoffice:
        opened = zip(trials, in_libreoffice(work, list(trials.values())), strict=True)
        holds &= report("LibreOffice agrees", {name: disagreements(*o) for name, o in opened})
    return holds


def speed(work: Path) -> None:
    for n_sections in (150, 600):
        rng, paths = random.Random(0), [work / "old.docx", work / "new.docx"]
        paths[0].write_bytes(data := seeded_file(rng, n_sections))
        paths[1].write_bytes(edited(data, rng, 20))
        start = time.process_time()
        old, new = (read(path, language="en") for path in paths)
        middle = time.process_time()
        redline_bytes(old, new, "Benchmark")
        reading, writing = middle - start, time.process_time() - middle
        print(
            f"{len(new.text.split()):,} words: {reading:.1f} s to read both, {writing:.1f} s more"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--libreoffice", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the files")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as temporary:
        work = (options.keep or Path(temporary)).resolve()
        holds = check(options.folder, work, options.libreoffice)
        speed(work)
    sys.exit(not holds)

"""Rebuild every shipped weight, in the order in which they depend on each other.

    pip install -e ".[train]"
    python -m training CORPORA

CORPORA holds train/, single/ and multi/; docs/model-card.md names the corpora. The weights are
written into the checkout, and each step reads those of the steps before it from there.
"""

import argparse
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import multiseg

ROOT = Path(__file__).resolve().parents[1]
STEPS = ("vectors", "scorer", "titles", "sampler", "claims", "checklist")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="run these steps")
    parser.add_argument("--quick", action="store_true", help="a small version, to try the scripts")
    parser.add_argument("--out", type=Path, default=ROOT, help="write under this folder instead")
    given = parser.parse_args()
    if given.out == ROOT and not Path(multiseg.__file__).resolve().is_relative_to(ROOT):
        parser.error("later steps would not see the new weights; install with `pip install -e .`")
    if len(given.only) == 1:
        start = time.process_time()
        import_module(f"training.{given.only[0]}").fit(given.corpora, given.out, quick=given.quick)
        print(f"{given.only[0]}: {time.process_time() - start:.0f} s of CPU", flush=True)
        return
    # A process maps the weights that it reads, so each step has its own.
    for step in (step for step in STEPS if step in given.only):
        command = [sys.executable, "-m", "training", *sys.argv[1:], "--only", step]
        if status := subprocess.run(command).returncode:
            raise SystemExit(status)


if __name__ == "__main__":
    main()

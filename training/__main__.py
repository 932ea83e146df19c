"""Rebuild every shipped weight, in the order in which they depend on each other.

    pip install -e ".[train]"
    python -m training CORPORA

CORPORA holds train/, single/ and multi/; docs/model-card.md names the corpora. The weights are
written into the checkout, and each step reads those of the steps before it from there.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import multiseg
from training import STEPS, run_step

ROOT = Path(__file__).resolve().parents[1]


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
    for step in (step for step in STEPS if step in given.only):
        # A process keeps the weights that it has read, so each step has its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds = pool.submit(run_step, step, given.corpora, given.out, given.quick).result()
        print(f"{step}: {seconds:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()

"""Rebuild every shipped weight, in the order in which they depend on each other.

    pip install -e ".[train]"
    python -m training CORPORA

CORPORA holds the files that training/manifest.toml lists. The weights are written into the
checkout. A whole run first deletes the old ones, so a step can read only what an earlier one made.
"""

import argparse
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from multiseg.models import model_folder
from training import STEPS, run_step
from training.manifest import departures

ROOT = Path(__file__).resolve().parents[1]
# Counted from unlabelled text, by a command of its own: see training/lexicon.py.
LEXICON = "english"


def _start_from_nothing(out: Path) -> None:
    """Leave only the lexicon and the cards under `out`, and have every step read from there."""
    lexicon = model_folder(LEXICON, out)
    if not lexicon.exists():
        shutil.copytree(model_folder(LEXICON), lexicon)
    for path in (*lexicon.parent.glob("*/*.npy"), *lexicon.parent.glob("*/model.json")):
        if path.parent != lexicon:
            path.unlink()
    os.environ["MULTISEG_MODELS"] = str(lexicon.parent.resolve())


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--only", nargs="+", choices=STEPS, help="run these steps, on the weights now in use"
    )
    parser.add_argument("--quick", action="store_true", help="a small version, to try the scripts")
    parser.add_argument("--out", type=Path, default=ROOT, help="write under this folder instead")
    parser.add_argument(
        "--unchecked", action="store_true", help="accept files that differ from the manifest's"
    )
    given = parser.parse_args()
    if not given.unchecked and (faults := list(departures(given.corpora))):
        parser.error("\n".join([*faults[:5], "To fit other files all the same, give --unchecked."]))
    if not given.only:
        _start_from_nothing(given.out)
    elif given.out == ROOT:
        os.environ["MULTISEG_MODELS"] = str(model_folder(LEXICON, ROOT).parent)
    for step in (step for step in STEPS if step in (given.only or STEPS)):
        # A process keeps the weights that it has read, so each step has its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds = pool.submit(run_step, step, given.corpora, given.out, given.quick).result()
        print(f"{step}: {seconds:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()

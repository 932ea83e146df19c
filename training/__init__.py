"""Scripts that rebuild the shipped weights. The packages never import them."""

import time
from importlib import import_module
from pathlib import Path

STEPS = ("vectors", "scorer", "titles", "sampler", "statements", "answers")


def run_step(step: str, corpora: Path, out: Path, quick: bool) -> float:
    """Run one script's `fit`, and return its CPU seconds."""
    import_module(f"training.{step}").fit(corpora, out, quick=quick)
    return time.process_time()

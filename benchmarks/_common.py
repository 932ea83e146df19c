"""What the benchmarks share: labelled corpora and their halves, the unit of cost, and tables.

A corpus folder holds ``multi/NAME.jsonl.xz`` and ``single/NAME.jsonl.xz``.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

from multiseg import Segmentation
from multiseg.metrics import LabelledDocument, read_corpus

Result = TypeVar("Result")
Corpus = list[list[LabelledDocument]]

# Settings are chosen on the even-numbered sets; the others show whether a gain is real.
HALVES = {"all": slice(None), "tune": slice(0, None, 2), "check": slice(1, None, 2)}
N_REPEATS = 3


def corpus_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the arguments ``corpora`` and ``--half``."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, help="the folder that holds multi/ and single/")
    parser.add_argument("--half", choices=HALVES, default="all", help="which sets to use")
    return parser


def corpus_names(folder: Path, kind: str) -> list[str]:
    """The corpora of one kind, "multi" or "single"."""
    return sorted(path.name.split(".")[0] for path in Path(folder, kind).glob("*.jsonl*"))


def load(folder: Path, name: str, half: str = "all") -> Corpus:
    """The sets of a corpus of either kind."""
    # whole/ has other corpora under some of the same names, and sorts last.
    for path in sorted(Path(folder).glob(f"*/{name}.jsonl*")):
        return read_corpus(path)[HALVES[half]]
    raise SystemExit(f"{folder} has no corpus named {name} under multi/ or single/")


def documents_of(corpus: Corpus) -> list[LabelledDocument]:
    return [document for documents in corpus for document in documents]


def units_of(documents: Iterable[LabelledDocument]) -> list[list[str]]:
    return [document.units for document in documents]


def labels_of(documents: Iterable[LabelledDocument]) -> list[list[str | int]]:
    return [document.labels for document in documents]


def true_cuts(document: LabelledDocument) -> np.ndarray:
    return np.array(document.labels[1:]) != np.array(document.labels[:-1])


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result of some work, and its CPU seconds with numerical libraries on one thread."""
    with threadpool_limits(1):
        start = time.process_time()
        result = work()
        return result, time.process_time() - start


def least_seconds(work: Callable[[], object]) -> float:
    return min(timed(work)[1] for _ in range(N_REPEATS))


def unit_of_cost(corpus: Corpus) -> float:
    """CPU seconds for scikit-learn to count the corpus's words. A cost is a multiple of this."""
    units = [unit for document in documents_of(corpus) for unit in document.units]
    return least_seconds(lambda: CountVectorizer().fit_transform(units))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) < 10 else f"{value:,.1f}"
    return str(value)


def print_table(
    title: str, rows: Mapping[str, Mapping[str, object]], columns: Sequence[str] | None = None
) -> None:
    """Print named rows as a Markdown table. By default it has every column that a row has."""
    columns = columns or list(dict.fromkeys(column for row in rows.values() for column in row))
    lines = [[title, *columns]]
    lines += [[name, *(_cell(row.get(c, "")) for c in columns)] for name, row in rows.items()]
    first, *widths = (max(3, *map(len, cells)) for cells in zip(*lines, strict=True))
    lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in widths)])
    print()
    for name, *cells in lines:
        print("|", " | ".join([name.ljust(first), *map(str.rjust, cells, widths)]), "|", flush=True)


def print_calibration(documents: Sequence[LabelledDocument], found: Sequence[Segmentation]) -> None:
    """Print how often a cut is exactly right, by the confidence that it was given."""
    pairs = [
        (segment.confidence, is_cut[segment.start - 1])
        for is_cut, segments in zip(map(true_cuts, documents), found, strict=True)
        for segment in segments[1:]
    ]
    confidence, is_right = np.array(pairs).T
    bins, rows, error = np.minimum(5 * confidence, 4).astype(int), {}, 0
    for index in np.unique(bins):
        chosen = bins == index
        mean, right = confidence[chosen].mean(), is_right[chosen].mean()
        name = f"{index / 5:.1f} to {(index + 1) / 5:.1f}"
        rows[name] = {"cuts": int(chosen.sum()), "mean confidence": mean, "share right": right}
        error += chosen.mean() * abs(mean - right)
    print_table("Confidence", rows)
    print(f"\nExpected calibration error: {error:.3f}")


def print_thread_gain(batch: str, labels_with: Callable[[int], Sequence[np.ndarray]]) -> None:
    """Time some work with ``n_jobs`` at 1 and at 2. It goes by the clock, so needs idle cores."""
    seconds, labels = {1: np.inf, 2: np.inf}, {}
    for n_jobs in [1, 2] * N_REPEATS:
        start = time.perf_counter()
        labels[n_jobs] = labels_with(n_jobs)
        seconds[n_jobs] = min(seconds[n_jobs], time.perf_counter() - start)
    is_same = all(map(np.array_equal, labels[1], labels[2]))
    print(
        f"\nTwo threads on {batch}: {seconds[1] / seconds[2]:.2f} times the throughput of one, "
        f"with {'identical' if is_same else 'DIFFERENT'} results"
    )

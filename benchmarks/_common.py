"""What the benchmarks share: labelled corpora and their halves, the unit of cost, and tables.

A corpus folder holds ``multi/NAME.jsonl.xz`` and ``single/NAME.jsonl.xz``.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

from multiseg.metrics import LabelledDocument, read_corpus

Result = TypeVar("Result")
Corpus = list[list[LabelledDocument]]

# Settings are chosen on the even-numbered sets; the others show whether a gain is real.
HALVES = {"all": slice(None), "tune": slice(0, None, 2), "check": slice(1, None, 2)}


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
    for path in Path(folder).glob(f"*/{name}.jsonl*"):
        return read_corpus(path)[HALVES[half]]
    raise SystemExit(f"{folder} has no corpus named {name} under multi/ or single/")


def documents_of(corpus: Corpus) -> list[LabelledDocument]:
    return [document for documents in corpus for document in documents]


def units_of(documents: Iterable[LabelledDocument]) -> list[list[str]]:
    return [document.units for document in documents]


def labels_of(documents: Iterable[LabelledDocument]) -> list[list[str | int]]:
    return [document.labels for document in documents]


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result of some work, and its CPU seconds with numerical libraries on one thread."""
    with threadpool_limits(1):
        start = time.process_time()
        result = work()
        return result, time.process_time() - start


def unit_of_cost(corpus: Corpus) -> float:
    """CPU seconds for scikit-learn to count the corpus's words. A cost is a multiple of this."""
    units = [unit for document in documents_of(corpus) for unit in document.units]
    return min(timed(lambda: CountVectorizer().fit_transform(units))[1] for _ in range(3))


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

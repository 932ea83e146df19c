"""MultiSegmenter's cost: the default, the published sampler, threads, and growth with size.

It needs Linux with glibc, and two idle cores.

    python benchmarks/multiseg_speed.py CORPORA
"""

import ctypes
import multiprocessing
import re
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from _common import (
    corpus_names,
    corpus_parser,
    documents_of,
    least_seconds,
    load,
    print_table,
    print_thread_gain,
    timed,
    unit_of_cost,
    units_of,
)
from multiseg_paper import SETTINGS

from multiseg import Document, MultiSegmenter, PerSet
from multiseg.text._terms import analyze

sys.path.append(str(Path(__file__).parents[1] / "tests" / "sampler"))
from plain_sampler import PlainSampler, Priors

N_PAPER_SETS = 20
N_TWIN_SETS, N_TWIN_ITERATIONS = 3, 5000


def fit_each(model, corpus):
    return [model.fit_predict(units_of(documents)) for documents in corpus]


def plain_seconds(documents):
    terms = analyze([Document.from_units(document.units) for document in documents])
    starts, tokens = (array.tolist() for array in terms.bags())
    units = [tokens[a:b] for a, b in pairwise(starts)]
    texts = [units[a:b] for a, b in pairwise(terms.document_starts)]
    twin = PlainSampler(texts, Priors(len(terms.vocabulary)), seed=0)
    return timed(lambda: [twin.iterate() for _ in range(N_TWIN_ITERATIONS)])[1]


def costs(corpora):
    rows = {}
    for name, corpus in corpora.items():
        seconds = least_seconds(partial(fit_each, MultiSegmenter(random_state=0), corpus))
        rows[name] = {"default": seconds / unit_of_cost(corpus)}
        if name in SETTINGS:
            sample = corpus[:N_PAPER_SETS]
            for column, settings in {"MultiSeg-3": {}, "with its settings": SETTINGS[name]}.items():
                model = MultiSegmenter.paper(random_state=0, **settings)
                rows[name][column] = timed(partial(fit_each, model, sample))[1] / unit_of_cost(
                    sample
                )
    print_table("Cost", rows)


def against_plain_python(corpora):
    rows = {}
    for name in ("news", "biography", "lecture"):
        sample, model = corpora[name][:N_TWIN_SETS], MultiSegmenter.paper(random_state=0)
        n = len(sample)
        compiled = 1e6 * timed(partial(fit_each, model, sample))[1] / (n * model.n_iter)
        plain = 1e6 * sum(map(plain_seconds, sample)) / (n * N_TWIN_ITERATIONS)
        rows[name] = {"compiled": compiled, "plain Python": plain, "ratio": plain / compiled}
    print_table("Microseconds an iteration", rows)


def resident_megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def fit_alone(documents):
    """Seconds and memory, as Linux counts it. The kernel's own blocks escape tracemalloc."""
    model = MultiSegmenter(random_state=0).fit([documents[0][:2]])
    # Loading the lexicon leaves free memory and a peak behind, which would hide a small fit.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_megabytes("VmRSS")
    seconds = timed(lambda: model.fit(documents).segmentations_)[1]
    peak = resident_megabytes("VmHWM")
    return {"seconds": seconds, "MB added": peak - before, "peak MB": peak}


def growth(corpora, workers):
    random = np.random.default_rng(0)
    sentences = [
        u for n in ("cities", "beigebook") for d in documents_of(corpora[n]) for u in d.units
    ]

    def passages(n_sentences):
        starts = random.integers(len(sentences) - 20, size=n_sentences // 20)
        return [sentence for start in starts for sentence in sentences[start : start + 20]]

    sizes = [(10, 100), (100, 100), (1000, 100), (4, 2000), (4, 20_000), (1, 8000), (1, 80_000)]
    rows = {
        f"{n:,} of {length:,}": workers.apply(fit_alone, ([passages(length) for _ in range(n)],))
        for n, length in sizes
    }
    print_table("Documents, of sentences", rows)


def main():
    arguments = corpus_parser(__doc__).parse_args()
    # A new process for each size, so that none reuses the memory of another.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as workers:
        folder = arguments.corpora
        corpora = {n: load(folder, n, arguments.half) for n in corpus_names(folder, "multi")}
        costs(corpora)
        against_plain_python(corpora)
        sets = [units_of(documents) for corpus in corpora.values() for documents in corpus]
        model = MultiSegmenter(random_state=0)
        print_thread_gain(
            f"{len(sets)} sets",
            lambda n_jobs: documents_of(PerSet(model, n_jobs=n_jobs).fit_predict(sets)),
        )
        growth(corpora, workers)


if __name__ == "__main__":
    main()

"""GraphSegmenter's default: its cost, its growth with size, and its gain from a second thread.

    python benchmarks/graph_speed.py CORPORA [--rivals] [--threads]

`--rivals` also runs ruptures on MiniLM's vectors. It needs ruptures and the `encoder` extra.
`--threads` measures only the gain from a second thread, which needs two idle cores.
"""

import tracemalloc
from functools import partial

import numpy as np
from _common import (
    corpus_names,
    corpus_parser,
    documents_of,
    labels_of,
    least_seconds,
    load,
    print_table,
    print_thread_gain,
    timed,
    unit_of_cost,
    units_of,
)

from graphseg import GraphSegmenter
from multiseg import metrics

MINILM = "Xenova/all-MiniLM-L6-v2"


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def one_by_one(documents):
    return [GraphSegmenter().fit_predict([units])[0] for units in documents]


def kernel_change_points(encoder, documents):
    import ruptures

    found = []
    for units in documents:
        n, vectors = len(units), np.asarray(encoder(units), dtype=float)
        stops = ruptures.KernelCPD("cosine").fit_predict(vectors, pen=0.1 * np.sqrt(n * np.log(n)))
        found.append(np.searchsorted(stops, np.arange(n), "right"))
    return found


def costs(corpora):
    rows = {}
    for name, corpus in corpora.items():
        units, unit = units_of(documents_of(corpus)), unit_of_cost(corpus)
        rows[name] = {
            "a call for each document": least_seconds(partial(one_by_one, units)) / unit,
            "one call": least_seconds(partial(GraphSegmenter().fit, units)) / unit,
        }
    mean = {column: np.mean([row[column] for row in rows.values()]) for column in rows[name]}
    print_table("Cost", rows | {"mean": mean})


def book_costs(folder):
    rows = {}
    for name in ("textbooks_en", "progit"):
        corpus = load(folder, name)
        units, unit = units_of(documents_of(corpus)), unit_of_cost(corpus)
        texts = [
            "\n\n".join(" ".join(own[i : i + 4]) for i in range(0, len(own), 4)) for own in units
        ]
        forms = {"given units": units, "raw text": texts}
        rows[name] = {
            form: least_seconds(partial(one_by_one, X)) / unit for form, X in forms.items()
        }
    print_table("Cost", rows)


def rival(folder):
    """On every fifth document of a corpus that is never fitted, since the encoder is slow."""
    from multiseg.lexicon._encoders import pretrained_encoder

    sample = load(folder, "textbooks_en")[::5]
    documents, unit, rows = documents_of(sample), unit_of_cost(sample), {}
    methods = {
        "GraphSegmenter": one_by_one,
        "ruptures with MiniLM": partial(kernel_change_points, pretrained_encoder(MINILM)),
        "no cuts": lambda documents: [[0] * len(units) for units in documents],
    }
    for name, method in methods.items():
        method(units_of(documents[:1]))
        found, seconds = timed(partial(method, units_of(documents)))
        scores = metrics.score_documents(labels_of(documents), found)
        rows[name] = {
            "WD": scores["window_diff"],
            "cutF": scores["boundary_f1"],
            "cost": seconds / unit,
        }
    print_table(f"{len(documents)} documents", rows)


def growth(documents):
    """One raw text, from sentence splitting to segments."""
    # Shuffled, so that each size sees the same kinds of text.
    order = np.random.default_rng(0).permutation(len(documents))
    whole = " ".join(unit for index in order for unit in documents[index])
    whole *= 10**7 // len(whole) + 1
    model, rows = GraphSegmenter().fit([""]), {}
    for size in (10**4, 10**5, 10**6, 10**7):
        texts = [whole[start : start + size] for start in range(0, 10**7, max(size, 2 * 10**6))]
        seconds = sum(timed(partial(model.segment, [text]))[1] for text in texts) / len(texts)
        peak = peak_megabytes(partial(model.segment, texts[:1]))
        rows[f"{size:,}"] = {"ms": 1000 * seconds, "peak MB allocated": peak}
    print_table("Characters", rows)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--rivals", action="store_true", help="also time other libraries")
    parser.add_argument("--threads", action="store_true", help="only compare two threads with one")
    arguments = parser.parse_args()
    names = corpus_names(arguments.corpora, "single")
    corpora = {name: load(arguments.corpora, name, arguments.half) for name in names}
    documents = [units for corpus in corpora.values() for units in units_of(documents_of(corpus))]
    print_thread_gain(
        f"{len(documents)} documents",
        lambda n_jobs: GraphSegmenter(n_jobs=n_jobs).fit_predict(documents),
    )
    if arguments.threads:
        return
    costs(corpora)
    book_costs(arguments.corpora)
    growth(documents)
    if arguments.rivals:
        rival(arguments.corpora)


if __name__ == "__main__":
    main()

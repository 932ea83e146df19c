"""MultiSegmenter's default: its quality, the calibration of its confidence, and its ablations.

    python benchmarks/multiseg_quality.py CORPORA [--half check] [--ablations] [--encoder CACHE]

An ablation switches one part off and leaves the other constants as they are.
"""

from dataclasses import replace

import numpy as np
from _common import (
    corpus_names,
    corpus_parser,
    documents_of,
    labels_of,
    load,
    print_calibration,
    print_table,
    units_of,
)
from _derived_sets import derived_corpora
from joblib import Parallel, delayed

from multiseg import Document, MultiSegmenter, metrics
from multiseg.sampler._fitted import FittedSet
from multiseg.sampler._settings import make_reader, make_search
from multiseg.sampler.default._weights import Weights
from multiseg.sampler.search._chains import Runner

COLUMNS = {
    "paperF1": "alignment_f1",
    "paperWD": "paper_window_diff",
    "B3F1": "b_cubed_f1",
    "WD": "window_diff",
    "cutF": "boundary_f1",
    "NR": "segment_ratio",
}
OF_THE_PAPER = ("news", "biography", "report", "lecture")
# The estimator's parameters, and the model's constants, that each ablation changes.
ABLATIONS = {
    "nothing": ({}, {}),
    "the lexicon": ({"lexicon": None}, {}),
    "shared words": ({}, {"link_weight": 0}),
    "opening terms": ({}, {"lead_weight": 0}),
    "repeats in a segment": ({}, {"repeat_weight": 0}),
    "a document's own background": ({}, {"centring": 0}),
    "the prior on neighbours": ({}, {"pair_weight": 0, "edge_weight": 0}),
    "cues": (
        {},
        {name: 0 for name in vars(Weights()) if name.startswith("cue")},
    ),
    "the prior on the number of segments": ({}, {"stiffness": 0}),
    "granularity from overlap": ({}, {"price_by_overlap": 0, "topic_by_overlap": 0}),
    "less cohesion in large sets": ({}, {"own_by_crowd": 0}),
    "the draft's cheap cuts": ({}, {"draft_price": 1, "draft_surplus": 0}),
    "two of the three chains": ({"n_chains": 1}, {}),
}


def align(documents, seed, parameters, constants):
    estimator = MultiSegmenter(random_state=seed, **parameters)
    texts, search = [Document.from_units(d.units) for d in documents], make_search(estimator)
    search = replace(search, weights=replace(search.weights, **constants))
    return [
        labels
        for labels, _ in FittedSet(texts, make_reader(estimator, texts), search, Runner()).results
    ]


def scores_of(corpus, n_seeds, parameters, constants):
    runs = [
        metrics.score_sets(
            map(labels_of, corpus), [align(s, seed, parameters, constants) for s in corpus]
        )
        for seed in range(n_seeds)
    ]
    return {column: float(np.mean([run[name] for run in runs])) for column, name in COLUMNS.items()}


def table(corpora, arguments, parameters=None, constants=None):
    work = (
        delayed(scores_of)(corpus, arguments.seeds, parameters or {}, constants or {})
        for corpus in corpora.values()
    )
    return dict(zip(corpora, Parallel(arguments.jobs, prefer="threads")(work), strict=True))


def headline(rows):
    def mean(column, names):
        return float(np.mean([rows[name][column] for name in names]))

    return {
        "paperF1 of four": mean("paperF1", OF_THE_PAPER),
        "paperWD of four": mean("paperWD", OF_THE_PAPER),
        "WD of all": mean("WD", rows),
        "B3F1 of the others": mean("B3F1", rows.keys() - OF_THE_PAPER),
    }


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--ablations", action="store_true", help="takes a few minutes")
    parser.add_argument("--encoder", metavar="CACHE", help="add MiniLM; a folder for its vectors")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    folder, half = arguments.corpora, arguments.half
    corpora = {name: load(folder, name, half) for name in corpus_names(folder, "multi")}
    rows = table(corpora, arguments)
    print_table("Default", rows)
    means = {"default": headline(rows)}
    if arguments.encoder:
        from _minilm import MiniLM

        rows = table(corpora, arguments, {"encoder": MiniLM(arguments.encoder)})
        print_table("With MiniLM", rows)
        means["with MiniLM"] = headline(rows)
    print_table("Means", means)
    print_table(
        "Derived sets", table(derived_corpora(folder, half), arguments), ["B3F1", "WD", "NR"]
    )

    sets = [documents for corpus in corpora.values() for documents in corpus]
    found = [MultiSegmenter(random_state=0).fit(units_of(s)).segmentations_ for s in sets]
    print_calibration(documents_of(sets), documents_of(found))
    if arguments.ablations:
        rows = {name: headline(table(corpora, arguments, *how)) for name, how in ABLATIONS.items()}
        print_table("Without", rows)


if __name__ == "__main__":
    main()

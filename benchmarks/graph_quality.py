"""GraphSegmenter's default: its quality, the calibration of its confidence, and its ablations.

    python benchmarks/graph_quality.py CORPORA [--half check] [--encoder] [--ablations]

An ablation fits all the other weights again on the tuning half, so it shows what only that
evidence gives. `--ablations` also scores each corpus with weights fitted on the others.
"""

import numpy as np
from _common import (
    corpus_names,
    corpus_parser,
    documents_of,
    labels_of,
    load,
    print_calibration,
    print_table,
    true_cuts,
    units_of,
)
from _training import CUE_NAMES, Case, examples_from, fit

from graphseg import GraphSegmenter
from graphseg.default import GraphScorer
from graphseg.default._evidence import fitted_weights
from multiseg import metrics

COLUMNS = {"WD": "window_diff", "cutF": "boundary_f1", "NR": "segment_ratio"}
# Each ablation, and a test for the names of the features that it leaves out.
ABLATIONS = {
    "nothing": lambda name: False,
    "connection strengths": lambda name: name.startswith("graph") or "relatedness" in name,
    "repeated words": lambda name: name.startswith("words") or "repetition" in name,
    "new and recurring terms": lambda name: name.startswith(("new terms", "names the", "echoes")),
    "cue phrases": lambda name: name in CUE_NAMES and not name.startswith("opener"),
    "opening words": lambda name: name.startswith("opener"),
    "span cohesion": lambda name: " sum" in name or " mean" in name,
    "weights by length": lambda name: name.endswith(("by size", "if short")),
}


def scores_of(documents, found):
    scores = metrics.score_documents(labels_of(documents), found)
    return {column: scores[name] for column, name in COLUMNS.items()}


def mean_of(rows):
    rows = list(rows)
    return {column: float(np.mean([row[column] for row in rows])) for column in rows[0]}


def quality(title, corpora, **parameters):
    model, rows = GraphSegmenter(**parameters).fit([""]), {}
    for name, documents in corpora.items():
        units, counts = units_of(documents), [int(true_cuts(d).sum()) + 1 for d in documents]
        given = [found.labels for found in model.segment(units, counts)]
        rows[name] = scores_of(documents, model.predict(units)) | {
            "WD, count given": scores_of(documents, given)["WD"],
            "WD of no cuts": scores_of(documents, [[0] * len(one) for one in units])["WD"],
        }
    print_table(title, rows | {"mean": mean_of(rows.values())})


def scores_with(weights, documents):
    model = GraphSegmenter(scorer=GraphScorer("en", weights=weights))
    return scores_of(documents, model.fit_predict(units_of(documents)))


def ablations(folder, corpora):
    cases, start = [Case(one) for one in examples_from(folder)], fitted_weights()["lexicon"]
    rows = {}
    for name, is_left_out in ABLATIONS.items():
        weights = fit(cases, start, without=set(filter(is_left_out, start)))
        rows[name] = mean_of(scores_with(weights, documents) for documents in corpora.values())
    print_table("Without", rows)
    rows = {
        name: scores_with(fit([c for c in cases if c.example.origin != name], start), documents)
        for name, documents in corpora.items()
    }
    print_table("Fitted without its corpus", rows | {"mean": mean_of(rows.values())})


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--ablations", action="store_true", help="takes a few minutes")
    parser.add_argument("--encoder", action="store_true", help="also score with MiniLM")
    parser.add_argument("--cache", help="a folder that keeps MiniLM's vectors between runs")
    arguments = parser.parse_args()
    corpora = {
        name: documents_of(load(arguments.corpora, name, arguments.half))
        for name in corpus_names(arguments.corpora, "single")
    }
    quality("Default", corpora)
    quality("lexicon=None", corpora, lexicon=None)
    documents = documents_of(corpora.values())
    print_calibration(documents, GraphSegmenter().fit([""]).segment(units_of(documents)))
    if arguments.encoder:
        from _minilm import MiniLM

        quality("With MiniLM", corpora, encoder=MiniLM(arguments.cache))
    if arguments.ablations:
        ablations(arguments.corpora, corpora)


if __name__ == "__main__":
    main()

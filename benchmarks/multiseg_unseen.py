"""MultiSegmenter's default on corpora that it was not fitted on. Each fold is a fit of its own.

PYTHONPATH=. python benchmarks/multiseg_unseen.py CORPORA --fold NAME NAME --fold NAME NAME
"""

import numpy as np
from _common import corpus_parser, labels_of, load, print_table, units_of
from multiseg_quality import COLUMNS

from multiseg import Document, metrics
from multiseg.sampler import FittedSet
from multiseg.sampler.search import Reader, Runner
from training.manifest import fittable
from training.sampler import TrialSearch, fit_corpora

# Ten corpora, parted so that agreements stay together, and so do statutes.
FOLDS = [
    ["contracts", "ndas", "treaties", "guidance_versions", "fables"],
    ["statutes_crosslang", "statute_versions_de", "notes", "birds", "histories"],
]


def labels_with(fitted, documents):
    reader = Reader("auto", "auto", None, stem=True, stop_words=True, once=True)
    texts, search = (
        list(map(Document.from_units, units_of(documents))),
        TrialSearch(seed=0, trial=fitted),
    )
    return FittedSet(texts, list(range(len(texts))), reader, search, Runner(1)).labels


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument(
        "--fold", nargs="+", action="append", metavar="NAME", help="left out together"
    )
    parser.add_argument("--effort", type=float, default=1, help="share of the search for weights")
    arguments, rows = parser.parse_args(), {}
    for fold in arguments.fold or FOLDS:
        others = [corpus for corpus in fittable("multi") if corpus.name not in fold]
        fitted = fit_corpora(arguments.corpora, others, arguments.effort)
        for name in fold:
            corpus = load(arguments.corpora, name, arguments.half)
            found = [labels_with(fitted, documents) for documents in corpus]
            scores = metrics.score_sets(map(labels_of, corpus), found)
            rows[name] = {column: scores[key] for column, key in COLUMNS.items()}
    rows["mean"] = {column: np.mean([row[column] for row in rows.values()]) for column in COLUMNS}
    print_table("Left out", rows)


if __name__ == "__main__":
    main()

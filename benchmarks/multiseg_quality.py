"""MultiSegmenter's default: its quality, its steadiness, and what it says of unrelated texts.

python benchmarks/multiseg_quality.py CORPORA --half check --also seeds unrelated confidence
"""

from collections import Counter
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
    timed,
    unit_of_cost,
    units_of,
)

from multiseg import MultiSegmenter, metrics
from multiseg.sampler.search import Runner

COLUMNS = {
    "paperF1": "alignment_f1",
    "paperWD": "paper_window_diff",
    "B3F1": "b_cubed_f1",
    "cutF": "boundary_f1",
    "WD": "window_diff",
    "NR": "segment_ratio",
}
N_FOR_SEEDS, N_UNRELATED, MOST_UNITS = 4, 200, 150
# The same kind of text, so that a pair from both is not unrelated.
TWINS = {"peps", "pep_versions"}


def fit(documents, seed=0):
    return MultiSegmenter(random_state=seed, n_jobs=1).fit(units_of(documents))


def own_text(corpus, models):
    """Precision and recall, in units, of the text whose topic a single document holds."""
    true, found = [], []
    for documents, model in zip(corpus, models, strict=True):
        held = [set(document.labels) for document in documents]
        true += [sum(label in h for h in held) == 1 for d in documents for label in d.labels]
        found += (np.concatenate(model.labels_) >= model.n_shared_topics_).tolist()
    both = np.sum(np.logical_and(true, found))
    return {"onlyP": both / max(sum(found), 1), "onlyR": both / max(sum(true), 1)}


def agreement(model, **changes):
    """B3F1 between a fit and the same search with other seeds."""
    fitted = model._fitted
    other = replace(fitted.search, **changes).fit(fitted.evidence, Runner(1))
    return metrics.b_cubed([fitted.found.labels], [other.labels]).f1


def row(corpus):
    fit(corpus[0][:2])  # loading the model is no part of the cost
    models, seconds = timed(lambda: list(map(fit, corpus)))
    scores = metrics.score_sets(map(labels_of, corpus), [model.labels_ for model in models])
    found = {column: scores[name] for column, name in COLUMNS.items()} | own_text(corpus, models)
    return found | {"cost": seconds / unit_of_cost(corpus)}, models


def steadiness(models):
    sample = [model for model in models[:N_FOR_SEEDS] if len(model.labels_) < 20] or models[:1]
    return {
        "another seed": np.mean([agreement(model, seed=1) for model in sample]),
        "other drafts too": np.mean([agreement(model, seed=1, draft_seed=1) for model in sample]),
    }


def unrelated(corpora):
    """Pairs of documents from two corpora, and whether they have no topic in common."""
    random, names, clean = np.random.default_rng(0), list(corpora), []
    pools = {name: documents_of(corpus) for name, corpus in corpora.items()}
    while len(clean) < N_UNRELATED:
        pair = random.choice(names, 2, replace=False).tolist()
        if set(pair) != TWINS:
            texts = [pools[n][random.integers(len(pools[n]))].units[:MOST_UNITS] for n in pair]
            model = MultiSegmenter(random_state=0).fit(texts)
            clean.append((" and ".join(sorted(pair)), model.n_shared_topics_ == 0))
    return clean


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these corpora alone")
    parser.add_argument(
        "--also", nargs="+", default=[], choices=["seeds", "unrelated", "confidence"]
    )
    arguments = parser.parse_args()
    names = arguments.only or corpus_names(arguments.corpora, "multi")
    corpora = {name: load(arguments.corpora, name, arguments.half) for name in names}
    results = {name: row(corpus) for name, corpus in corpora.items()}
    print_table("Default", {name: found for name, (found, _) in results.items()})
    if "seeds" in arguments.also:
        rows = {name: steadiness(models) for name, (_, models) in results.items()}
        rows["mean"] = {key: np.mean([r[key] for r in rows.values()]) for key in rows[names[0]]}
        print_table("Agreement", rows)
    if "unrelated" in arguments.also:
        failed = Counter(pair for pair, is_clean in unrelated(corpora) if not is_clean)
        print(f"\nOf {N_UNRELATED} pairs, {failed.total()} share a topic: {dict(failed)}")
    if "confidence" in arguments.also:
        found = [
            s for _, models in results.values() for m in models for s in m._fitted.segmentations
        ]
        print_calibration([d for corpus in corpora.values() for d in documents_of(corpus)], found)


if __name__ == "__main__":
    main()

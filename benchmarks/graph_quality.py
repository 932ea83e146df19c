"""The default for one document, on text that it was not fitted on.

    PYTHONPATH=. python benchmarks/graph_quality.py CORPORA [--encoder NAME] [--adapt]

That is the corpora of train/ that are never fitted, and the checking half of single/.
"""

import numpy as np
from _common import corpus_parser, print_table

import graphseg
from graphseg import GraphSegmenter
from multiseg import Document, metrics
from training.confidence import is_right
from training.corpora import examples_of
from training.manifest import fittable, never_fitted

COLUMNS = {"WD": "window_diff", "cutF": "boundary_f1", "NR": "segment_ratio"}
UNSEEN = [corpus.name for corpus in never_fitted("train")]
N_TAUGHT, N_DRAWS = 10, 5


def scores_of(examples, found):
    scores = metrics.score_documents([example.labels() for example in examples], found)
    return {column: scores[name] for column, name in COLUMNS.items()}


def as_text(example, **parameters):
    """The labels from one string in paragraphs, with each cut moved to the nearest unit."""
    breaks = set(example.paragraph_starts)
    pieces = [unit + ("\n\n" if i in breaks else " ") for i, unit in enumerate(example.units, 1)]
    starts = np.cumsum([0, *map(len, pieces[:-1])])
    found = graphseg.split("".join(pieces), **parameters)
    return np.isin(starts, [starts[np.abs(starts - s.start_char).argmin()] for s in found]).cumsum()


def quality(corpora, **parameters):
    rows, segmentations = {}, {}
    for name, examples in corpora.items():
        documents = [Document.from_units(example.units) for example in examples]
        segmentations[name] = [graphseg.split(document, **parameters) for document in documents]
        given = [
            graphseg.split(document, n_segments=len(example.bounds) - 1, **parameters).labels
            for document, example in zip(documents, examples, strict=True)
        ]
        rows[name] = scores_of(examples, [found.labels for found in segmentations[name]]) | {
            "WD, count given": scores_of(examples, given)["WD"],
            "WD of no cuts": scores_of(examples, [0 * labels for labels in given])["WD"],
        }
        if examples[0].paragraph_starts:
            rows[f"{name}, as text"] = scores_of(
                examples, [as_text(e, **parameters) for e in examples]
            )
    for title, names in {
        "mean of the unseen": UNSEEN,
        "mean of the unseen, as text": [f"{name}, as text" for name in UNSEEN],
        "mean of single/": [name for name in corpora if name not in UNSEEN],
    }.items():
        own = [rows[name] for name in names if name in rows]
        rows[title] = {column: float(np.mean([row[column] for row in own])) for column in own[0]}
    print_table("Corpus", rows)
    return segmentations


def calibration(examples, segmentations):
    cuts = [
        np.array([segment.start for segment in found[1:]], dtype=int) for found in segmentations
    ]
    right = np.concatenate([is_right(own, e.bounds) for own, e in zip(cuts, examples, strict=True)])
    stated = np.array([segment.confidence for found in segmentations for segment in found[1:]])
    bins, rows = np.digitize(stated, [0.55, 0.65, 0.75, 0.85]), {}
    for index, name in enumerate(("under .55", ".55 to .65", ".65 to .75", ".75 to .85", "above")):
        if (own := bins == index).any():
            rows[name] = {
                "cuts": own.sum(),
                "stated": stated[own].mean(),
                "right": right[own].mean(),
            }
    print_table("Confidence", rows)


def adaptation(corpora):
    rows = {}
    for name in (name for name in UNSEEN if len(corpora[name]) > 200):
        examples, draws = corpora[name], []
        before = GraphSegmenter().fit_predict([example.units for example in examples])
        for seed in range(N_DRAWS):
            order = np.random.default_rng(seed).permutation(len(examples))
            taught = [examples[index] for index in order[:N_TAUGHT]]
            # Translations of a labelled document would flatter.
            rest = [i for i in order if examples[i].work not in {e.work for e in taught}][:200]
            model = GraphSegmenter(adapt=True)
            model.fit([e.units for e in taught], [e.labels() for e in taught])
            tested = [examples[index] for index in rest]
            both = before[rest], model.predict([example.units for example in tested])
            draws.append([[scores_of(tested, own)[c] for own in both] for c in ("WD", "cutF")])
        names = "WD", "WD, adapted", "cutF", "cutF, adapted"
        rows[name] = dict(zip(names, np.mean(draws, axis=0).ravel(), strict=True))
    print_table("Ten labelled documents", rows)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--encoder", metavar="NAME", help="score with this sentence encoder")
    parser.add_argument("--adapt", action="store_true", help="also adapt to ten documents")
    given = parser.parse_args()
    corpora = {
        corpus.name: examples_of(corpus, corpus.checking_sets(given.corpora))
        for corpus in (*never_fitted("train"), *fittable("single"))
    }
    found = quality(corpora, encoder=given.encoder)
    calibration(*([item for name in UNSEEN for item in part[name]] for part in (corpora, found)))
    if given.adapt:
        adaptation(corpora)


if __name__ == "__main__":
    main()

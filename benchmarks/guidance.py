"""What a sentence encoder gains in B-cubed F1.

Run from the repository's root: python -m benchmarks.guidance CORPORA AID [NAME ...]
"""

import warnings
from collections.abc import Sequence

import numpy as np

import multiseg
from benchmarks._common import corpus_names, corpus_parser, print_table, timed
from multiseg.metrics import b_cubed
from training import labelled_sets as data

MOST_DOCUMENTS = 12
ENCODER = "Xenova/all-MiniLM-L6-v2"


def documents_of(members: data.Set) -> list[multiseg.Document]:
    return [multiseg.Document.from_units(m.units, name=str(i)) for i, m in enumerate(members)]


def labels_of(comparison: multiseg.Comparison) -> list[np.ndarray]:
    return [segmentation.labels for segmentation in comparison.segmentations]


def f1(pairs: Sequence[Sequence[float]]) -> float:
    precision, recall = np.mean([pair[:2] for pair in pairs], axis=0)
    return float(2 * precision * recall / (precision + recall))


def encoder(sets: list[data.Set]) -> dict[str, object]:
    row, seconds = {}, []
    for name, chosen in (("without", None), ("with", ENCODER)):
        model = multiseg.MultiSegmenter(encoder=chosen, random_state=0)
        model.fit(documents_of(sets[0])[:1])  # loading is no part of the cost
        found, cost = timed(lambda m=model: [m.fit_predict(documents_of(s)) for s in sets])
        pairs = zip(sets, found, strict=True)
        row[name] = f1([b_cubed([m.labels for m in members], own) for members, own in pairs])
        seconds.append(cost)
    return row | {"gain": row["with"] - row["without"], "times the CPU": seconds[1] / seconds[0]}


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("aid", choices=("encoder",))
    parser.add_argument("names", nargs="*", help="corpora to score (default: all)")
    parser.add_argument("--sets", type=int, default=15, help="the most sets of each corpus")
    parser.set_defaults(half="check")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    measure = {"encoder": encoder}
    rows = {}
    for name in arguments.names or corpus_names(arguments.corpora, "multi"):
        sets = data.read_sets(arguments.corpora, name, arguments.half)[: arguments.sets]
        rows[name] = measure[arguments.aid]([members[:MOST_DOCUMENTS] for members in sets])
    rows["mean"] = {"gain": float(np.mean([row["gain"] for row in rows.values()]))}
    print_table(arguments.aid.capitalize(), rows)


if __name__ == "__main__":
    main()

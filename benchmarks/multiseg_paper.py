"""Rebuild Tables 2 to 5 of Jeong and Titov (2010): means of five seeds, beside the printed figures.

Each cell is "ours (printed)". As in the paper, the baselines are told the true numbers of topics
and segments, and all their topics count as shared. The run fails if a Coarse or Fine figure is
further from the printed one than its last digit.
"""

from typing import Any

import numpy as np
from _common import Corpus, corpus_parser, labels_of, load, print_table, units_of
from joblib import Parallel, delayed

import multiseg
from multiseg import metrics
from multiseg.baselines._oracle import with_true_counts

COLUMNS = {
    "Prec": "alignment_precision",
    "Rec": "alignment_recall",
    "F1": "alignment_f1",
    "Pk": "paper_pk",
    "WD": "paper_window_diff",
    "NR": "paper_segment_ratio",
}
PRINTED = {
    "news": {
        "Coarse": (0.309, 1.00, 0.472, 0.335, 0.335, 0.41),
        "Fine": (1.00, 0.129, 0.228, 0.502, 0.755, 4.15),
        "K-means": (0.402, 0.718, 0.516, 0.436, 0.502, 1.76),
        "Pipeline": (0.393, 0.849, 0.537, 0.318, 0.326, 0.70),
        "HTMM": (0.378, 0.735, 0.499, 0.415, 0.467, 1.47),
        "MultiSeg-1": (0.554, 0.860, 0.674, 0.287, 0.307, 0.90),
        "MultiSeg-2": (0.624, 0.831, 0.713, 0.262, 0.288, 0.89),
        "MultiSeg-2'": (0.572, 0.789, 0.663, 0.275, 0.309, 1.09),
        "MultiSeg-3": (0.712, 0.769, 0.739, 0.236, 0.275, 1.14),
    },
    "biography": {
        "Coarse": (0.086, 1.00, 0.159, 0.233, 0.233, 0.19),
        "Fine": (1.00, 0.136, 0.239, 0.351, 0.501, 3.99),
        "K-means": (0.254, 0.500, 0.337, 0.312, 0.440, 2.89),
        "Pipeline": (0.338, 0.768, 0.470, 0.186, 0.208, 0.81),
        "HTMM": (0.208, 0.443, 0.283, 0.312, 0.431, 2.51),
        "MultiSeg-1": (0.335, 0.879, 0.485, 0.202, 0.213, 0.77),
        "MultiSeg-2": (0.548, 0.853, 0.667, 0.174, 0.191, 0.89),
        "MultiSeg-2'": (0.395, 0.684, 0.501, 0.175, 0.193, 0.85),
        "MultiSeg-3": (0.577, 0.769, 0.659, 0.168, 0.192, 0.97),
    },
    "report": {
        "Coarse": (0.375, 1.00, 0.546, 0.227, 0.227, 0.45),
        "Fine": (1.00, 0.003, 0.005, 0.755, 0.958, 9.63),
        "K-means": (0.609, 0.669, 0.638, 0.509, 0.594, 3.35),
        "Pipeline": (0.401, 0.772, 0.526, 0.254, 0.255, 0.76),
        "HTMM": (0.578, 0.677, 0.623, 0.450, 0.515, 2.58),
        "MultiSeg-1": (0.693, 0.916, 0.789, 0.089, 0.089, 0.90),
        "MultiSeg-2": (0.796, 0.858, 0.826, 0.075, 0.077, 1.05),
    },
    "lecture": {
        "Coarse": (0.061, 1.00, 0.115, 0.199, 0.199, 0.06),
        "Fine": (1.00, 0.227, 0.370, 0.313, 0.463, 2.93),
        "K-means": (0.454, 0.641, 0.531, 0.260, 0.357, 2.17),
        "Pipeline": (0.422, 0.763, 0.543, 0.173, 0.190, 0.91),
        "HTMM": (0.414, 0.599, 0.489, 0.228, 0.270, 1.14),
        "MultiSeg-1": (0.708, 0.828, 0.764, 0.138, 0.160, 1.04),
        "MultiSeg-2'": (0.772, 0.777, 0.775, 0.141, 0.172, 1.22),
    },
}
LAST_DIGIT = np.array([0.001] * 5 + [0.01])
UNSEEDED = ("Coarse", "Fine")

# What each corpus changes in `MultiSegmenter.paper`, as the authors' program also does.
SETTINGS: dict[str, dict[str, Any]] = {
    "news": {"stem": False, "stop_words": False},  # as in the paper's section 5.1
    "biography": {},
    "report": {},
    "lecture": {"stem": False, "stop_words": False, "word_priors": (0.04, 0.003)},
}


def run(row: str, corpus: Corpus, settings: dict[str, Any], seed: int) -> list[float]:
    is_baseline = not row.startswith("MultiSeg")
    found = []
    for documents in corpus:
        if is_baseline:
            model = with_true_counts(row, documents, seed)
        else:
            model = multiseg.MultiSegmenter.paper(row, random_state=seed, **settings)
        found.append(model.fit_predict(units_of(documents)))
    scores = metrics.score_sets(map(labels_of, corpus), found, all_shared=is_baseline)
    return [scores[name] for name in COLUMNS.values()]


def cell(column: str, ours: float, printed: float) -> str:
    digits = 2 if column == "NR" else 3
    return f"{ours:.{digits}f} ({printed:.{digits}f})"


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--names", nargs="+", choices=PRINTED, default=list(PRINTED))
    parser.add_argument("--rows", nargs="+", choices=PRINTED["news"], default=list(PRINTED["news"]))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--unchanged", action="store_true", help="use no corpus's own settings")
    args = parser.parse_args()
    wrong = []
    for name in args.names:
        corpus, table = load(args.corpora, name, args.half), {}
        settings = {} if args.unchanged else SETTINGS[name]
        for row, printed in PRINTED[name].items():
            if row in args.rows:
                seeds = range(1 if row in UNSEEDED else args.seeds)
                runs = Parallel(args.jobs)(delayed(run)(row, corpus, settings, s) for s in seeds)
                ours = np.mean(runs, axis=0)
                table[row] = dict(zip(COLUMNS, map(cell, COLUMNS, ours, printed), strict=True))
                if row in UNSEEDED and (np.abs(ours - printed) > LAST_DIGIT).any():
                    wrong.append(f"{name} {row}")
        print_table(name, table)
        if settings:
            print(f"\nSettings of the MultiSeg rows: {settings}")
    if wrong and args.half == "all":
        raise SystemExit(f"These rows differ from the paper's: {', '.join(wrong)}")


if __name__ == "__main__":
    main()

"""Rebuild Tables 2, 3 and 5 of Ambwani and Davis (2010) on public corpora.

Their own text is not public, so the printed means are shown for comparison only. Each cell is a
mean over documents and its standard deviation. WD is weighted, as in their section 4.3. The last
rows are one-tailed paired t-tests that a system is better than C99.
"""

import numpy as np
from _common import corpus_parser, documents_of, labels_of, load, print_table, units_of
from numpy.typing import NDArray
from scipy import stats

from graphseg import C99, GraphSegmenter
from multiseg import metrics
from multiseg.metrics import LabelledDocument
from multiseg.metrics._labels import count_segments

# Which way each score is better.
COLUMNS = {"Prec": "greater", "Rec": "greater", "F": "greater", "Pk": "less", "WD": "less"}
TABLE_2 = {
    "C99": (0.404, 0.569, 0.467, 0.338, 0.360),
    "SS": (0.566, 0.383, 0.448, 0.292, 0.317),
    "SS+C": (0.578, 0.535, 0.537, 0.262, 0.283),
    "FE": (0.265, 0.140, 0.176, 0.478, 0.536),
    "SN": (0.096, 0.112, 0.099, 0.570, 0.702),
}
TABLE_3 = {"C99": (0.530, 0.530, 0.530, 0.222, 0.231), "SS+C": (0.643, 0.643, 0.643, 0.192, 0.201)}
# The rows for all topic boundaries; these corpora do not rate their boundaries.
TABLE_5 = {"C99": (0.197, 0.186, 0.184, 0.476, 0.507), "SS+C": (0.315, 0.208, 0.240, 0.421, 0.462)}
TABLES = [
    ("Table 2", TABLE_2, ("news_concat", "choi"), False),
    ("Table 3", TABLE_3, ("news_concat", "choi"), True),
    ("Table 5", TABLE_5, ("lectures_ai", "committee"), False),
]


def run(
    system: str, documents: list[LabelledDocument], count_given: bool
) -> tuple[NDArray[np.float64], float]:
    """The scores of each document, and the ratio of segments found."""
    model = C99() if system == "C99" else GraphSegmenter.paper(system)
    truth, found = labels_of(documents), []
    for units, labels in zip(units_of(documents), truth, strict=True):
        model.set_params(n_segments=count_segments(labels) if count_given else None)
        found.extend(model.fit_predict([units]))
    scores = [
        (*metrics.boundary_scores(a, b), metrics.pk(a, b), metrics.window_diff(a, b, weighted=True))
        for a, b in zip(truth, found, strict=True)
    ]
    return np.array(scores), metrics.score_documents(truth, found)["segment_ratio"]


def main() -> None:
    args = corpus_parser(__doc__).parse_args()
    for title, printed, names, count_given in TABLES:
        for name in names:
            documents = documents_of(load(args.corpora, name, args.half))
            results = {system: run(system, documents, count_given) for system in printed}
            rows: dict[str, dict[str, object]] = {}
            for system, (scores, ratio) in results.items():
                cells = (f"{column.mean():.3f} ± {column.std(ddof=1):.3f}" for column in scores.T)
                rows[system] = {**dict(zip(COLUMNS, cells, strict=True)), "NR": f"{ratio:.2f}"}
                rows[f"{system}, printed"] = dict(zip(COLUMNS, printed[system], strict=True))
            for system in (system for system in printed if system.startswith("SS")):
                pairs = zip(COLUMNS.items(), results[system][0].T, results["C99"][0].T, strict=True)
                rows[f"p, {system} over C99"] = {
                    column: f"{stats.ttest_rel(ours, theirs, alternative=better).pvalue:.2g}"
                    for (column, better), ours, theirs in pairs
                }
            print_table(f"{title}: {name}, N = {len(documents)}", rows)


if __name__ == "__main__":
    main()

"""Choose the two constants that each published system of the graph model needs.

The choice is the lowest mean WindowDiff on the tuning halves of news_concat and choi, among the
settings that find 0.7 to 1.4 times the true segments on news_concat, if any do.
"""

from itertools import product

from _common import corpus_parser, documents_of, labels_of, load, print_table, units_of

from graphseg import GraphSegmenter
from multiseg import metrics

PMIS, THRESHOLDS = (1.5, 2.0, 2.5, 3.0, 3.5), (0.15, 0.2, 0.25, 0.3, 0.6)
# Fixed intervals use no PMI.
GRIDS = {
    "SS": (PMIS, THRESHOLDS),
    "SS+C": (PMIS, THRESHOLDS),
    "FE": (PMIS[-1:], (0.6, 0.65, 0.7, 0.75)),
    "SN": (PMIS[-1:], (0.05, 0.1, 0.2)),
}


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.set_defaults(half="tune")
    args = parser.parse_args()
    corpora = [documents_of(load(args.corpora, n, args.half)) for n in ("news_concat", "choi")]
    best = {}
    for system, grid in GRIDS.items():
        rows = []
        for pmi, threshold in product(*grid):
            model = GraphSegmenter.paper(system, interval_pmi=pmi, cut_threshold=threshold)
            news, choi = (
                metrics.score_documents(labels_of(corpus), model.fit_predict(units_of(corpus)))
                for corpus in corpora
            )
            error, ratio = (news["window_diff"] + choi["window_diff"]) / 2, news["segment_ratio"]
            rows.append({"interval_pmi": pmi, "cut_threshold": threshold, "WD": error, "NR": ratio})
        best[system] = min(rows, key=lambda row: (not 0.7 <= row["NR"] <= 1.4, row["WD"]))
    print_table("System", best)


if __name__ == "__main__":
    main()

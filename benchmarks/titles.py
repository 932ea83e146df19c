"""Compare titles with the published ones, with the true segments given.

    python benchmarks/titles.py CORPORA [--without GENRE ...] [--show N]

F1 is over stems, and averaged over the segments that have a title. The corpora are those that are
never fitted. With --without, a ranker is fitted without some genres of train/, and scored on them.
--show prints a sample of titles to read.
"""

import argparse
import random
import sys
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

from multiseg.titles import Names, _names
from training._title_words import Titled, stems_of, titled_in
from training.manifest import fittable, never_fitted, sets_in
from training.titles import fit_ranker


def mean_f1(found: list[list[str]], published: list[list[str]]) -> float:
    pairs = [(set(a), set(b)) for a, b in zip(found, published, strict=True) if b]
    return float(np.mean([2 * len(a & b) / (len(a) + len(b)) for a, b in pairs]))


def score(name: str, items: list[Titled], n_shown: int) -> None:
    stems: dict[str, list[list[str]]] = {"published": [], "keywords": [], "titles": []}
    rows, seconds = [], 0.0
    for item in items:
        names = Names([item.document], item.labels, language=item.language)
        start = time.process_time()
        titles = list(names.titles)
        seconds += time.process_time() - start
        keywords = [", ".join(words[:3]) for words in names.keywords]
        for key, texts in zip(stems, (item.titles, keywords, titles), strict=True):
            stems[key] += stems_of(texts, item.language)
        rows += zip(titles, item.titles, keywords, strict=True)
    old, new = (mean_f1(stems[key], stems["published"]) for key in ("keywords", "titles"))
    n_titles, cost = sum(map(bool, stems["published"])), 1000 * seconds / len(rows)
    print(f"| {name} | {n_titles} | {old:.3f} | {new:.3f} | {new / old:.2f} | {cost:.1f} |")
    for row in random.Random(n_shown).sample(rows, min(n_shown, len(rows))):
        print("    {:45} {:50.50} {}".format(*row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--without", nargs="+", metavar="GENRE", default=[])
    parser.add_argument("--show", type=int, default=0)
    arguments = parser.parse_args()
    ranker, corpora = _names.shipped_ranker(), never_fitted("train", "multi")
    if arguments.without:
        corpora = [corpus for corpus in fittable("train") if corpus.genre in arguments.without]
        ranker = fit_ranker(arguments.corpora, [c for c in fittable("train") if c not in corpora])
    print(
        "| Corpus | Titles | Three keywords | Title | Ratio | ms a segment |\n" + "|---" * 6 + "|"
    )
    with patch.object(_names, "shipped_ranker", lambda: ranker):
        for corpus in corpora:
            if items := titled_in(sets_in(corpus.path(arguments.corpora))):
                score(corpus.name, items, arguments.show)


if __name__ == "__main__":
    main()

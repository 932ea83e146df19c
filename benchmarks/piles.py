"""Measure `multiseg.group`: how right its sets are, when it warns, and its cost on a large pile."""

import json
import resource
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from _common import corpus_names, corpus_parser, documents_of, load, print_table
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

import multiseg
from multiseg.compare.grouping import warn_if_several_sets
from multiseg.index import AnalysedSet

# A corpus, how many of its sets go into a pile, and how many documents of each.
PILES = [
    ("news", None, None), ("news", 40, 3), ("news", 10, None), ("news", 3, None),
    ("biography", None, None), ("lecture", None, None), ("pep_versions", None, None),
    ("leaflets", None, None),
]  # fmt: skip
N_DRAWS = 5
N_LARGE, PARTS = 20_000, 3
GROUP_A_FILE = """import sys, pathlib, numpy, multiseg
numpy.save(sys.argv[2], multiseg.group(pathlib.Path(sys.argv[1])))"""


def texts_of(documents):
    return ["\n".join(document.units) for document in documents]


def pile(corpus, n_sets, n_each, rng):
    chosen = rng.permutation(len(corpus))[:n_sets]
    members = [(text, number) for number in chosen for text in texts_of(corpus[number][:n_each])]
    return zip(*(members[i] for i in rng.permutation(len(members))), strict=True)


def plain_linkage(texts, n_sets):
    vectors = TfidfVectorizer(stop_words="english").fit_transform(texts)
    distances = 1 - (vectors @ vectors.T).toarray()[np.triu_indices(len(texts), 1)]
    return fcluster(linkage(distances.clip(0), "average"), n_sets, "maxclust")


def is_warned_of(texts):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warn_if_several_sets(AnalysedSet([multiseg.Document.from_units([text]) for text in texts]))
    return bool(caught)


def print_quality(folder, half):
    rng, rows = np.random.default_rng(0), {}
    for name, n_sets, n_each in PILES:
        corpus, figures = load(folder, name, half), []
        for _ in range(N_DRAWS if n_sets else 1):
            texts, truth = pile(corpus, n_sets, n_each, rng)
            found, n_true = multiseg.group(texts), len(set(truth))
            scores = [adjusted_rand_score(truth, f) for f in (found, plain_linkage(texts, n_true))]
            figures.append([len(texts), found.max() + 1, *scores, is_warned_of(texts)])
        columns = ["documents", "sets found", "ARI", "ARI of tf-idf, count given", "warned"]
        title = f"{name}, {n_true} sets" + f" of at most {n_each}" * bool(n_each)
        rows[title] = dict(zip(columns, np.mean(figures, axis=0), strict=True))
    print_table("Pile", rows)

    sets = {name: load(folder, name, half) for name in corpus_names(folder, "multi")}
    warned = {name: sum(is_warned_of(texts_of(s)) for s in corpus) for name, corpus in sets.items()}
    print(
        f"\nTrue sets that get the warning: {sum(warned.values())} of", sum(map(len, sets.values()))
    )
    print({name: count for name, count in warned.items() if count})


def print_cost(folder):
    """Each training document is dealt out, a unit at a time, into a set of three."""
    with tempfile.TemporaryDirectory() as scratch:
        path, truth, n_words = Path(scratch, "pile.jsonl"), [], 0
        documents = (
            d
            for name in corpus_names(folder, "train")[::-1]
            for d in documents_of(load(folder, name))
        )
        with path.open("w") as file:
            for number, document in enumerate(documents):
                for part in range(min(PARTS, N_LARGE - len(truth))):
                    text = " ".join(document.units[part::PARTS])
                    print(json.dumps({"text": text}), file=file)
                    truth.append(number)
                    n_words += len(text.split())
        result = Path(scratch, "found.npy")
        subprocess.run([sys.executable, "-c", GROUP_A_FILE, path, result], check=True)
        found = np.load(result)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"\n{len(truth):,} documents of {n_words:,} words in all: {found.max() + 1:,} sets in "
        f"{usage.ru_utime + usage.ru_stime:.0f} CPU seconds and {usage.ru_maxrss / 1000:,.0f} MB"
    )


if __name__ == "__main__":
    parser = corpus_parser(__doc__)
    parser.add_argument("--large", action="store_true", help="measure the cost instead")
    arguments = parser.parse_args()
    if arguments.large:
        print_cost(arguments.corpora)
    else:
        print_quality(arguments.corpora, arguments.half)

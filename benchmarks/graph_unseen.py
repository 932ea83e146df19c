"""The learned scorer on genres that it was not fitted on. It trains many networks.

    PYTHONPATH=. python benchmarks/graph_unseen.py CORPORA

The first table leaves each genre out in turn: of the network, the wording and the model of the
count. The second fits without each kind of evidence, and scores the corpora that are never fitted.
"""

from dataclasses import replace

import numpy as np
from _common import corpus_parser, print_table

from multiseg import metrics
from multiseg.lexicon import word_pieces
from multiseg.scorers._evidence import N_LENGTHS, SPAN_SPACES
from multiseg.scorers._learned import shipped_network, weigh
from multiseg.spans import LeastRisk
from training.cases import Material
from training.corpora import fitting_examples, read_examples
from training.count import fit_count
from training.network import Recipe, fit_network
from training.scorer import count_trials, without

COLUMNS = {"WD": "window_diff", "cutF": "boundary_f1", "NR": "segment_ratio"}
KINDS = ("graph", "meaning", "words", "wording", "punctuation", "paragraphs", "speakers", "spans")
N_DOCUMENTS = 40


def bare(example):
    return replace(example, paragraph_starts=None, speakers=None)


def scores_of(network, examples, evidence):
    found = [
        np.searchsorted(LeastRisk().decode(weigh(own, network)).cuts, range(len(e.units)), "right")
        for e, own in zip(examples, evidence, strict=True)
    ]
    scores = metrics.score_documents([example.labels() for example in examples], found)
    return {column: scores[name] for column, name in COLUMNS.items()}


def sample_of(examples, n_documents=N_DOCUMENTS):
    return examples[:: len(examples) // n_documents + 1]


def each_genre_left_out(material, cases):
    networks = {
        genre: fit_network(without(cases, [genre]), Recipe())
        for genre in {case.genre for case in cases}
    }
    trials = [t for genre, own in networks.items() for t in count_trials(own, cases, [genre], 120)]
    rows = {}
    for genre, network in networks.items():
        network = replace(network, count=fit_count([t for t in trials if t.genre != genre]))
        found = []
        for corpus in (own for own in material.corpora.values() if own[0].genre == genre):
            examples = sample_of(corpus)
            evidence = [material.evidence(bare(e), material.wording(genre)) for e in examples]
            truth = [example.labels() for example in examples]
            no_cuts = metrics.score_documents(truth, [0 * own for own in truth])["window_diff"]
            found.append({"WD of no cuts": no_cuts} | scores_of(network, examples, evidence))
        rows[genre] = {
            column: float(np.mean([row[column] for row in found])) for column in found[0]
        }
    print_table("Left out", rows)


def used_without(kind, evidence):
    gaps, profile = (
        np.array([name != kind for name, rows in part.items() for _ in rows])
        for part in (evidence.gaps, evidence.profile)
    )
    cohesions = [kind != "spans" and not name.startswith(kind) for name in SPAN_SPACES]
    return gaps, profile, np.append([True] * N_LENGTHS, np.repeat(cohesions, 2))


def ablations(material, cases, folder):
    """Podcasts are left out of these networks, so that speech and speakers are unseen too."""
    paths = (folder / "train" / f"{name}.jsonl.xz" for name in ("progit", "textbooks_en"))
    books = [example for path in paths for example in sample_of(read_examples(path), 200)]
    spoken = (own for own in material.corpora.values() if own[0].genre == "podcasts")
    podcasts = [example for corpus in spoken for example in sample_of(corpus, 20)]
    tests = {"books": list(map(bare, books)), "books with paragraphs": books, "podcasts": podcasts}
    wording, cases = material.wording("podcasts"), without(cases, ["podcasts"])
    evidence = {name: [material.evidence(e, wording) for e in own] for name, own in tests.items()}

    def row(network):
        scores = {name: scores_of(network, own, evidence[name]) for name, own in tests.items()}
        return {f"{name}: {c}": own[c] for name, own in scores.items() for c in ("WD", "cutF")}

    rows, count = {}, shipped_network().count
    for kind in ("nothing", *KINDS):
        network = fit_network(cases, Recipe(), used_without(kind, evidence["books"][0]))
        rows[kind] = row(replace(network, count=count))
        if kind == "nothing":
            rows["the model of the count"] = row(network)
    print_table("Without", rows)


def main():
    folder = corpus_parser(__doc__).parse_args().corpora
    material = Material(fitting_examples(folder), word_pieces())
    cases = material.cases()
    each_genre_left_out(material, cases)
    ablations(material, cases, folder)


if __name__ == "__main__":
    main()

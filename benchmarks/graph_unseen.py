"""The learned scorer on genres that it was not fitted on. It takes about ten minutes.

    PYTHONPATH=. python benchmarks/graph_unseen.py CORPORA

It fits three small runs of the network, each without a third of the genres, and scores up to 20
documents of each corpus with the run that never saw its genre. The tables are by genre; by decoder;
by lexicon; and, for the first of those runs, without each kind of evidence.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from _common import corpus_parser, print_table

from multiseg import Lexicon, metrics
from multiseg.lexicon import word_pieces
from multiseg.scorers import Evidence
from multiseg.scorers._evidence import N_LENGTHS, SPAN_SPACES
from multiseg.scorers._learned import weigh
from multiseg.spans import LeastRisk
from training.cases import Material
from training.corpora import Example, fitting_examples
from training.network import Recipe, fit_network
from training.scorer import fit_folds, sample_of, without

COLUMNS = {"WD": "window_diff", "cutF": "boundary_f1", "NR": "segment_ratio"}
KINDS = ("words", "meaning", "wording", "echoes", "graph", "graph contrast")
DECODERS = (LeastRisk(0.5, 0.04, 0), LeastRisk(least_share=0), LeastRisk(), LeastRisk(4, 0.4))
N_DOCUMENTS = 20
# A lexicon is learned from this many of a corpus's units, in one language.
MOST_UNITS = 15_000


class Trial(NamedTuple):
    example: Example
    fold: tuple[str, ...]
    evidence: Evidence


def trial_of(material, example, fold, lexicon="auto"):
    bare = replace(example, paragraph_starts=None, speakers=None).document()
    return Trial(example, fold, material.evidence(bare, material.wording(*fold), lexicon=lexicon))


def row_of(trials, networks, decoder=DECODERS[2], *, is_counted=False):
    """Means over corpora. That of NR is geometric."""
    corpora = defaultdict(list)
    for example, fold, evidence in trials:
        count = len(example.bounds) - 1 if is_counted else None
        cuts = decoder.decode(weigh(evidence, networks[fold]), count=count).cuts
        found = np.searchsorted(cuts, range(len(example.units)), "right")
        corpora[example.corpus].append((example.labels(), found))
    scores = [metrics.score_documents(*zip(*own, strict=True)) for own in corpora.values()]
    errors, f1, ratios = np.array([[own[name] for own in scores] for name in COLUMNS.values()])
    return {
        "corpora": len(scores),
        "WD": errors.mean(),
        "cutF": f1.mean(),
        "NR": np.exp(np.log(ratios).mean()),
        "NR from 0.65 to 1.5": np.sum((ratios >= 0.65) & (ratios <= 1.5)),
    }


def by_genre(trials, networks):
    genres = sorted({trial.example.genre for trial in trials})
    rows = {g: row_of([t for t in trials if t.example.genre == g], networks) for g in genres}
    print_table("Left out", rows)


def by_decoder(trials, networks):
    rows = {str(decoder): row_of(trials, networks, decoder) for decoder in DECODERS}
    uncounted = {fold: replace(own, count=0 * own.count) for fold, own in networks.items()}
    rows["no model of the count"] = row_of(trials, uncounted)
    rows["the true count"] = row_of(trials, networks, is_counted=True)
    print_table("Decoder", rows)


def by_lexicon(material, trials, networks):
    """On the corpora that have one language. The learned lexicon is of the corpus's own text."""
    found = defaultdict(list)
    for name, examples in material.corpora.items():
        own = [trial for trial in trials if trial.example.corpus == name]
        language, *others = {trial.evidence.reading.terms.language for trial in own}
        if others:
            continue
        sizes = np.cumsum([len(example.units) for example in examples])
        texts = [example.units for example in examples[: sizes.searchsorted(MOST_UNITS) + 1]]
        lexicons = {
            "none": None,
            "learned": Lexicon.learn(texts, language=language, n_dimensions=1),
        }
        group = "English" if language == "en" else "others"
        for title, lexicon in lexicons.items():
            found[f"{group}, {title}"] += [trial_of(material, *t[:2], lexicon) for t in own]
        if language == "en":
            found["English, embedded"] += own
    print_table("Lexicon", {title: row_of(found[title], networks) for title in sorted(found)})


def used_without(kind, evidence):
    gaps, profile = (
        np.array([name != kind for name, rows in part.items() for _ in rows])
        for part in (evidence.gaps, evidence.profile)
    )
    cohesions = [not name.startswith(kind) for name in SPAN_SPACES]
    return gaps, profile, np.append([True] * N_LENGTHS, np.repeat(cohesions, 2))


def ablations(cases, trials, networks, kinds=KINDS):
    """Without "graph contrast", the graph scores gaps and no spans."""
    fold, whole = next(iter(networks.items()))
    trials = [t for t in trials if t.fold == fold and t.evidence.reading.terms.language == "en"]
    rows = {"nothing": row_of(trials, networks)}
    for kind in kinds:
        network = fit_network(
            without(cases, fold), Recipe(), used_without(kind, trials[0].evidence)
        )
        rows[kind] = row_of(trials, {fold: replace(network, count=whole.count)})
    print_table("Without, in English", rows)


def main():
    material = Material(
        fitting_examples(corpus_parser(__doc__).parse_args().corpora), word_pieces()
    )
    cases = material.cases()
    networks = fit_folds(material, cases)
    trials = [
        trial_of(material, example, fold)
        for fold in networks
        for example in sample_of(material, fold, N_DOCUMENTS)
    ]
    by_genre(trials, networks)
    by_decoder(trials, networks)
    by_lexicon(material, trials, networks)
    ablations(cases, trials, networks)


if __name__ == "__main__":
    main()

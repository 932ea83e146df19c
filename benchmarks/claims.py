"""How often "only here" and "not in" are true, on the checking half and on unfitted corpora.

Run from the repository's root: python -m benchmarks.claims CORPORA [--scale]
"""

import resource
import warnings
from collections.abc import Iterable
from itertools import cycle, islice

import numpy as np

import multiseg
from benchmarks._common import corpus_names, corpus_parser, print_table, timed
from multiseg.compare import compare
from multiseg.io import write
from multiseg.results import CLAIM_THRESHOLD
from multiseg.sampler import Settings, fit_set
from training import labelled_sets as data
from training.corpora import NEVER_FITTED


def outcomes(members: data.Set) -> tuple[list[tuple[float, bool]], list[tuple[float, bool]]]:
    """The probability and the truth of "only here" for each unit, and of each possible "not in".

    A source truly lacks a topic if it lacks the true topics of most of that topic's units.
    """
    comparison, holders = multiseg.align([m.document() for m in members]), data.holders(members)
    only = [
        (segment.only_here, holders[label] == 1)
        for member, segmentation in zip(members, comparison.segmentations, strict=True)
        for segment in segmentation
        for label in member.labels[segment.start : segment.stop]
    ]
    missing, held = [], [set(member.labels) for member in members]
    for topic in comparison.topics:
        places = ((p, s) for p, segments in topic.passages.items() for s in segments)
        labels = [label for p, s in places for label in members[p].labels[s.start : s.stop]]
        for position, chance in topic.missing_from.items():
            missing.append((chance, np.mean([x not in held[position] for x in labels]) > 0.5))
    return only, missing


def share(part: np.ndarray) -> float | str:
    return float(part.mean()) if len(part) else "-"


def scores(sets: Iterable[data.Set], pool: list) -> dict[str, float | str]:
    row: dict[str, float | str] = {}
    found = [outcomes(members) for members in sets if len(members) > 1]
    pool += found
    for kind, name in enumerate(("only here", "not in")):
        chances, truths = np.array([pair for both in found for pair in both[kind]]).reshape(-1, 2).T
        is_claimed = chances >= CLAIM_THRESHOLD
        row[f"{name}: claimed"] = share(is_claimed)
        row[f"{name}: true"] = share(truths[is_claimed])
        row[f"{name}: recall"] = share(is_claimed[truths > 0])
    return row


def print_calibration(title: str, pool: list) -> None:
    rows: dict[str, dict[str, object]] = {}
    for kind, name in enumerate(("only here", "not in")):
        chances, truths = np.array([pair for both in pool for pair in both[kind]]).T
        for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
            chosen = truths[(chances >= low) & (chances < high)]
            row = rows.setdefault(f"{low} to {min(high, 1)}", {})
            row |= {f"{name}: cases": len(chosen), f"{name}: true": share(chosen)}
    print_table(title, rows)


def print_scale(corpora) -> None:
    """The cost of claims for documents of 100 sentences, made of runs from real ones."""
    members = [m for sets in data.read_sets(corpora, "beigebook", "all") for m in sets]
    random, rows = np.random.default_rng(0), {}
    for size in (250, 1000):
        documents = []
        for member in islice(cycle(members), size):
            other = members[random.integers(len(members))]
            units = [*member.units[:50], *islice(cycle(other.units), 10, 10 + 100)][:100]
            documents.append(multiseg.Document.from_units(units))
        fitted, sampling = timed(lambda d=documents: fit_set(d, Settings(random_state=0)))
        found, claiming = timed(lambda f=fitted: compare(f))
        writing = timed(lambda c=found: write(c.segmentations, format="json"))[1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        rows[f"{size:,}"] = {"labels": sampling, "claims": claiming, "JSON": writing, "MB": peak}
    print_table("Documents", rows)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("names", nargs="*", help="corpora to score (default: all)")
    parser.add_argument("--scale", action="store_true", help="time 250 and 1,000 documents")
    parser.set_defaults(half="check")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.scale:
        return print_scale(arguments.corpora)
    plain, removed, pools = {}, {}, {False: [], True: []}
    for name in arguments.names or corpus_names(arguments.corpora, "multi"):
        random, is_unseen = np.random.default_rng(0), name in NEVER_FITTED
        sets = data.read_sets(arguments.corpora, name, arguments.half)[:25]
        plain[name] = scores(sets, pools[is_unseen])
        small = (data.some_of(members, 4, random) for members in islice(cycle(sets), 12))
        cut = [data.with_sections_removed(members, random) for members in small]
        removed[name] = scores(cut, pools[is_unseen])
    print_table("As they are", plain)
    print_table("Sections removed", removed)
    for is_unseen, pool in pools.items():
        if pool:
            print_calibration("Never fitted" if is_unseen else "Fitted kinds", pool)


if __name__ == "__main__":
    main()
